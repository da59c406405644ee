//! What a level offers to vehicles and their keepers: lifts, water, items and depots.

use glam::{Quat, Vec2};
use indexmap::IndexMap;
use paddock_formats::level::{Lift, Water};
use paddock_formats::upkeep::{Depot, Item};
use paddock_pipeline::scene::{Scene, SceneNode};
use paddock_pipeline::{Diagnostic, Job, Kind, Named};
use serde_json::json;

use super::land::{self, Land};
use super::spec::{DepotSpec, ItemSpec, LiftSpec, WaterSpec};
use crate::checks::Checks;
use crate::palette::Palette;

/// Of lifts, and of items. Every lift is in each player's snapshot, and every item in one menu.
const MOST: usize = 32;
const MOST_FLOORS: usize = 16;

fn check_count<T>(specs: &Named<T>, what: &str, checks: &mut Checks) {
    if let Some((name, _)) = specs.get_index(MOST) {
        checks.fault(Diagnostic::error(&name.span, format!("a level has at most {MOST} {what}")));
    }
}

/// Each leaves an empty node in `scene`, for engines that read only the GLB.
pub(super) fn lifts(
    job: &Job,
    specs: &Named<LiftSpec>,
    palette: &Palette,
    land: &Land,
    scene: &mut Scene,
    checks: &mut Checks,
) -> IndexMap<String, Lift> {
    check_count(specs, "lifts", checks);
    let mut lifts = IndexMap::new();
    for (name, spec) in specs.iter().take(MOST) {
        let built = job
            .load(&spec.prop, Kind::Prop)
            .and_then(|recipe| crate::prop::build(job, &recipe, palette, Default::default()));
        let Some(model) = checks.ok(built).map(|built| built.model) else { continue };
        if model.colliders.is_empty() {
            let error = Diagnostic::error(&spec.prop.span, format!("`{}` has nothing to stand on", spec.prop));
            checks.fault(error.hint("a lift's prop needs a collider"));
        }
        let lift = Lift {
            asset: job.need(&spec.prop, Kind::Prop),
            position: land.position(land::checked(spec.at.as_ref(), checks)),
            heading: spec.heading.0,
            floors: floors(spec, checks),
            speed: checks.or(&spec.speed, 1.5, 0.1..=20.0),
            acceleration: checks.or(&spec.acceleration, 1.5, 0.1..=20.0),
            bounds: model.bounds,
            colliders: model.colliders.into_values().collect(),
        };
        lift.colliders.iter().for_each(|collider| _ = scene.collision.surface(&collider.surface));
        let extras = json!({ "lift": name.value, "prop": lift.asset, "floors": lift.floors });
        scene.add_node(SceneNode {
            translation: lift.position,
            rotation: Quat::from_rotation_y(lift.heading),
            extras: extras.as_object().cloned().unwrap_or_default(),
            ..SceneNode::named(format!("lift_{name}"))
        });
        lifts.insert(name.value.clone(), lift);
    }
    lifts
}

fn floors(spec: &LiftSpec, checks: &mut Checks) -> IndexMap<String, f32> {
    if !(2..=MOST_FLOORS).contains(&spec.floors.len()) {
        checks.fault(Diagnostic::error(&spec.floors.span, format!("a lift has from 2 to {MOST_FLOORS} floors")));
    }
    let mut floors: IndexMap<String, f32> = IndexMap::new();
    for (name, written) in &spec.floors.value {
        let height = checks.within(written, -1000.0..=1000.0);
        if floors.last().is_some_and(|(_, below)| height <= *below) {
            let error = Diagnostic::error(&written.span, "this floor is no higher than the one before it");
            checks.fault(error.hint("list the lowest first"));
        }
        floors.insert(name.value.clone(), height);
    }
    floors
}

pub(super) fn water(specs: &Named<WaterSpec>, land: &Land, checks: &mut Checks) -> IndexMap<String, Water> {
    let mut bake = |spec: &WaterSpec| Water {
        position: land.position(land::checked(spec.at.as_ref(), checks)),
        heading: spec.heading.0,
        size: Vec2::from([&spec.width, &spec.length].map(|side| checks.within(side, 0.1..=100_000.0))),
        depth: checks.within(&spec.depth, 0.01..=1000.0),
        round: spec.round,
    };
    specs.iter().map(|(name, spec)| (name.value.clone(), bake(spec))).collect()
}

pub(super) fn items(specs: &Named<ItemSpec>, checks: &mut Checks) -> IndexMap<String, Item> {
    check_count(specs, "kinds of item", checks);
    let mut bake = |spec: &ItemSpec| Item {
        fuel: spec.fuel.as_ref().map(|fuel| checks.within(fuel, 0.01..=100_000.0)),
        repairs: spec.repairs.as_ref().map(|share| checks.within(share, 0.01..=1.0)),
        food: spec.food.as_ref().map(|share| checks.within(share, 0.01..=1.0)),
        storage: spec.storage.as_ref().map(|count| checks.within(count, 1.0..=1000.0) as u32),
        carried: checks.or(&spec.carried, 0.0, 0.0..=1000.0) as u32,
    };
    specs.iter().map(|(name, spec)| (name.value.clone(), bake(spec))).collect()
}

pub(super) fn depots(specs: &Named<DepotSpec>, land: &Land, checks: &mut Checks) -> IndexMap<String, Depot> {
    let mut bake = |spec: &DepotSpec| Depot {
        position: land.position(land::checked(spec.at.as_ref(), checks)),
        reach: checks.or(&spec.reach, 4.0, 0.1..=100_000.0),
    };
    specs.iter().map(|(name, spec)| (name.value.clone(), bake(spec))).collect()
}
