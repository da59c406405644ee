//! Places props along the roads: features by distance, and scatter at random.

mod beside;
mod claims;
mod scatter;
mod spanning;

use glam::{DVec2, Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::{Light, Model};
use paddock_pipeline::scene::{Mesh, Pose};
use paddock_pipeline::{Diagnostic, Node, Result};

use self::claims::{Claim, Claims};
use super::context::Context;
use super::distance::{Reach, Ruler};
use super::footprint::Footprint;
use super::mesh::terrain::{Clearing, Terrain};
use super::network::Network;
use super::road::Station;
use super::spec::{FeatureSpec, Name};
use super::survey::{to_plan, to_world};
use super::verge::Verge;
use crate::prefabs::{Made, Prefabs};

/// Metres above the ground that are kept clear over a road.
const TRAFFIC_HEIGHT: f32 = 4.5;
/// Metres of ground that a rail takes up behind its face.
const RAIL_DEPTH: f64 = 0.3;
/// Far above real use: a 600 km road with the built-in dressing has about 400,000.
const MOST_PROPS: usize = 1_000_000;

struct Prop {
    model: Model,
    mesh: Mesh,
    /// In its own plan, where it faces -y.
    claim: Claim,
    /// Its mesh in the scene, once it has been placed.
    shared: Option<usize>,
}

/// A prop that has its place in plan.
struct Placed {
    label: String,
    prop: usize,
    at: DVec2,
    /// A unit vector, by which its plan is turned.
    turn: DVec2,
    scale: f64,
    /// `None` to stand on the terrain.
    height: Option<f64>,
}

pub(super) struct Dressing<'a> {
    network: &'a Network,
    props: Vec<Prop>,
    /// Gives indices into `props`.
    prefabs: Prefabs,
    claims: Claims,
    /// Props that wait for the terrain.
    waiting: Vec<Placed>,
    /// Ground to be levelled under large props.
    pub(super) pads: Vec<Clearing>,
    pub(super) lights: Vec<Light>,
    pub(super) counts: IndexMap<String, u32>,
    /// The sum of `counts`.
    total: usize,
    /// What each single or continuous feature covers, for the plan.
    pub(super) outlines: IndexMap<String, Vec<Footprint>>,
}

/// What a prop that stands behind the rails must keep beyond.
fn barrier(station: &Station, side: usize, verge: &Verge) -> f64 {
    let rail = if verge.rail_style.is_some() { verge.rail + RAIL_DEPTH } else { 0.0 };
    rail.max(verge.run_off).max(station.widths[side] + RAIL_DEPTH)
}

/// What every prop must keep beyond.
fn driven(_: &Station, _side: usize, verge: &Verge) -> f64 {
    verge.kerb
}

impl<'a> Dressing<'a> {
    pub(super) fn new(network: &'a Network, clearings: &[Clearing], prefabs: Prefabs) -> Self {
        let mut claims = Claims::default();
        let areas = clearings.iter().map(|clearing| clearing.area).chain(network.mouths());
        areas.for_each(|area| claims.take(Claim::solid(area)));
        let (props, waiting, pads, lights, counts, outlines) = Default::default();
        Self { network, props, prefabs, claims, waiting, pads, lights, counts, total: 0, outlines }
    }

    /// Places one feature of the road numbered `road`. Returns the stretch that it takes, unless it is a row.
    pub(super) fn add_feature(
        &mut self,
        context: &mut Context,
        (road, ruler): (usize, &Ruler),
        label: &Name,
        spec: &FeatureSpec,
    ) -> Result<Option<Reach>> {
        let misplaced =
            |what: &str, hint: &str| Err(Diagnostic::error(&label.span, format!("`{label}` {what}")).hint(hint).into());
        let is_row = spec.is_row();
        if spec.at.is_some() && (is_row || spec.from.is_some() || spec.to.is_some()) {
            return misplaced(
                "has both a place and a stretch",
                "give `at` for one prop, or `from`, `to` and `every` for many",
            );
        }
        if spec.at.is_none() && spec.from.is_none() && spec.to.is_none() && !is_row {
            return misplaced(
                "has no place",
                "give `at` for one prop, `from` and `to` for a run, or `every` for a row",
            );
        }
        if spec.within.is_some() && spec.at.is_none() {
            return misplaced("has `within` but no `at`", "`within` is how far one prop may move to find room");
        }
        if spec.ends.is_some() && (spec.side.is_some() || spec.at.is_some() || is_row) {
            return misplaced(
                "has `ends`, but is not one run over the road",
                "only a feature with `from` and `to` alone has ends",
            );
        }
        let prop = self.load(context, &spec.r#use, spec.with.as_ref())?;
        self.counts.insert(label.value.clone(), 0);
        let site = Site { road, ruler, label, prop };
        let reach = match spec.side {
            Some(hand) => self.add_beside(context, &site, spec, hand)?,
            None => self.add_spanning(context, &site, spec)?,
        };
        if self.counts[label.as_str()] == 0 && spec.r#where.is_none() {
            if label.span.is_in_project() {
                let warning = Diagnostic::warning(&label.span, format!("there is no room for `{label}`"));
                context.job.report(
                    warning.hint("it would land on a road, a bridge or another prop: move it, or give it `within`"),
                );
            } else {
                context.notes.push((road, format!("found no room for the {label}")));
            }
        }
        Ok(reach)
    }

    fn load(&mut self, context: &mut Context, name: &Name, with: Option<&Node>) -> Result<usize> {
        self.prefabs.get(name, with, || {
            let built = context.prop(name, with)?;
            let mesh = built.scene.merged(name.as_str());
            let points = || mesh.primitives.iter().flat_map(|primitive| &primitive.geometry.positions);
            let base =
                Footprint::around(DVec2::X, points().filter(|point| point.y < TRAFFIC_HEIGHT).copied().map(to_plan));
            let crown = (mesh.bounds().max.y >= TRAFFIC_HEIGHT)
                .then(|| Footprint::around(DVec2::X, points().copied().map(to_plan)));
            let made = Made::of(self.props.len(), &mesh);
            self.props.push(Prop { model: built.model, mesh, claim: Claim { base, crown }, shared: None });
            Ok(made)
        })
    }

    /// Counts one more prop of `label`, and gives the name of its node.
    fn count(&mut self, label: &Name) -> Result<String> {
        let count = self.counts.entry(label.value.clone()).or_default();
        *count += 1;
        let name = format!("{label}_{count}");
        self.total += 1;
        if self.total > MOST_PROPS {
            return Err(Diagnostic::error(&label.span, format!("a track may have at most {MOST_PROPS} props")).into());
        }
        Ok(name)
    }

    /// Adds to the scene every prop that has been placed since the last call.
    pub(super) fn stand(&mut self, context: &mut Context, terrain: &Terrain) {
        for placed in self.waiting.drain(..) {
            let (prop, scene) = (&mut self.props[placed.prop], &mut context.scene);
            let height = placed.height.or_else(|| terrain.height(placed.at)).unwrap_or_default();
            let rotation = Quat::from_rotation_y(libm::atan2(placed.turn.y, placed.turn.x) as f32);
            let (translation, scale) = (to_world(placed.at, height), placed.scale as f32);
            let mesh = *prop.shared.get_or_insert_with(|| scene.add_mesh(prop.mesh.clone()));
            scene.add_instance(placed.label, mesh, None, Pose { translation, rotation, scale });
            scene.collision.add_model(&prop.model, scale, rotation, translation);
            let place = |point: Vec3| translation + rotation * point * scale;
            self.lights
                .extend(prop.model.lights.values().map(|light| Light { position: place(light.position), ..*light }));
        }
    }
}

/// What all the props of one feature or scatter share.
struct Site<'a> {
    road: usize,
    ruler: &'a Ruler<'a>,
    label: &'a Name,
    prop: usize,
}

/// The distances to try for one prop: the one asked for, then ever further to either side.
fn tries(context: &Context, ruler: &Ruler, spec: &FeatureSpec, at: f64) -> impl Iterator<Item = f64> + use<> {
    let (step, length, closed) = (5.0 * ruler.road.step, ruler.road.length(), ruler.road.closed);
    let steps = (context.size(spec.within.as_ref(), 0.0, 0.0..=5000.0).min(length) / step) as usize;
    let moves = (0..=2 * steps).map(move |nth| nth.div_ceil(2) as f64 * if nth % 2 == 0 { step } else { -step });
    moves.map(move |by| at + by).filter(move |distance| closed || (0.0..=length).contains(distance))
}
