//! A vehicle recipe's `motion`.

mod assists;
mod corners;
mod electric;
mod flight;
mod hover;
mod lint;
mod pedals;
mod turret;
mod walker;
mod wheeled;

use indexmap::IndexMap;
use paddock_formats::model::Model;
use paddock_formats::motion::Motion;
use paddock_formats::setup::RunningGear;
use paddock_formats::traits::Traits;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::{Job, Node, Result};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum MotionSpec {
    /// It stays put.
    Fixed,
    /// It drives on its `wheels`.
    Wheeled(Box<wheeled::WheeledSpec>),
    /// It stays where it is put, and turns some of its groups.
    Turret(turret::TurretSpec),
    /// It moves on legs.
    Walker(Box<walker::WalkerSpec>),
    /// It floats over the ground, as high as its model stands above `ground`.
    Hover(Box<hover::HoverSpec>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Written(#[schemars(with = "MotionSpec")] Node);

/// `wheels` and `model` are already in the baked frame.
pub(super) fn bake(
    job: &Job,
    Written(node): &Written,
    wheels: &IndexMap<String, Wheel>,
    model: &Model,
    (traits, has_body): (&Traits, bool),
) -> Result<(Motion, Option<RunningGear>)> {
    Ok(match node.decode()? {
        MotionSpec::Fixed => (Motion::Fixed, None),
        MotionSpec::Turret(spec) => (Motion::Turret(spec.bake(model)?), None),
        MotionSpec::Walker(spec) => (Motion::Walker(Box::new(spec.bake(model)?)), None),
        MotionSpec::Hover(spec) => (Motion::Hover(spec.bake(node.span(), model)?), None),
        MotionSpec::Wheeled(spec) => {
            let (car, gear) = spec.bake(job, node.span(), wheels, model, (traits, has_body))?;
            (Motion::Wheeled(Box::new(car)), Some(gear))
        }
    })
}
