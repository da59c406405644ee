//! Places props along the roads: features by distance, and scatter at random.

mod beside;
mod claims;
mod grandstands;
mod scatter;
mod spanning;
pub(super) mod spec;

use glam::{DVec2, Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::{Light, Model};
use paddock_formats::track::Track;
use paddock_pipeline::scene::{Mesh, Pose};
use paddock_pipeline::{Diagnostic, Node, Result, Spanned};

use self::claims::{Claim, Claims};
use self::spec::FeatureSpec;
use super::context::Context;
use super::distance::{Reach, Ruler};
use super::footprint::Footprint;
use super::land::Clearing;
use super::layout::Layout;
use super::mesh::terrain::Terrain;
use super::network::Network;
use super::qualified;
use super::road::Station;
use super::spec::{Name, Spec};
use super::survey::{to_plan, to_world};
use super::verge::Verge;
use crate::model::Take;
use crate::prefabs::{Made, Prefabs};

/// Metres above the ground that are kept clear over a road.
const TRAFFIC_HEIGHT: f32 = 4.5;
/// Metres of ground that a rail takes up behind its face.
const RAIL_DEPTH: f64 = 0.3;
/// What is within this many metres of the ground is a prop's foot.
const FOOT_HEIGHT: f32 = 0.15;
/// Far above real use: a 600 km road with the built-in dressing has about a million.
const MOST_PROPS: usize = 2_000_000;

struct Prop {
    model: Model,
    mesh: Mesh,
    /// In its own plan, where it faces -y.
    claim: Claim,
    /// Metres from its origin to the furthest of its foot, and to its lowest point.
    foot: f64,
    root: f64,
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
    /// Metres from the road, if it is never seen from nearer.
    nearest_view: f32,
    collides: bool,
}

/// One that a map has, on the main road.
pub(super) struct Tunnel {
    pub(super) reach: Reach,
    /// Metres from the road to its top.
    pub(super) roof: f64,
}

pub(super) struct Dressing<'a> {
    layout: &'a Layout,
    network: &'a Network,
    spec: &'a Spec,
    props: Vec<Prop>,
    /// Gives indices into `props`.
    prefabs: Prefabs,
    claims: Claims,
    /// The ground under a map's buildings. These keep clear of the road and its rails, so they bar nothing that spans it.
    built_on: Claims,
    pub(super) tunnels: Vec<Tunnel>,
    /// Features that wait for the terrain.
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
    pub(super) fn new(layout: &'a Layout, spec: &'a Spec, clearings: &[Clearing]) -> Self {
        let network = &layout.network;
        let prefabs = Prefabs::expecting(spec.roads.iter().flat_map(|(_, road)| {
            let features = road.features.values().map(|feature| (&feature.r#use, feature.with.as_ref()));
            features.chain(road.scatter.values().map(|scatter| (&scatter.r#use, scatter.with.as_ref())))
        }));
        let mut claims = Claims::default();
        let areas = clearings.iter().map(|clearing| clearing.area).chain(network.mouths());
        areas.for_each(|area| claims.take(Claim::solid(area)));
        let (props, waiting, pads, lights, counts, outlines, built_on, tunnels) = Default::default();
        Self {
            layout,
            network,
            spec,
            props,
            prefabs,
            claims,
            built_on,
            tunnels,
            waiting,
            pads,
            lights,
            counts,
            total: 0,
            outlines,
        }
    }

    fn label(&self, road: usize, name: &Name) -> Name {
        Spanned { value: qualified(self.spec.roads[road].0.as_ref(), name), span: name.span.clone() }
    }

    fn is_free(&self, claim: &Claim) -> bool {
        self.claims.is_free(claim) && self.built_on.is_free(claim)
    }

    pub(super) fn keep_off(&mut self, building: Footprint) {
        self.built_on.take(Claim::solid(building));
    }

    /// Finds a place in plan for each feature that `is_wanted`. Faults are reported, so that one run shows them all.
    pub(super) fn add_features(
        &mut self,
        context: &mut Context,
        track: &mut Track,
        is_wanted: impl Fn(&FeatureSpec) -> bool,
    ) {
        let roads = self.spec.roads.iter().enumerate();
        let features = roads.flat_map(|(index, (_, road))| road.features.iter().map(move |it| (index, it)));
        let mut features: Vec<_> = features.filter(|(_, (_, feature))| is_wanted(feature)).collect();
        features.sort_by_key(|(_, (_, feature))| feature.precedence());
        let rulers: Vec<Ruler> = (0..self.spec.roads.len()).map(|road| self.layout.ruler(road)).collect();
        for (road, (name, feature)) in features {
            let (ruler, label) = (&rulers[road], self.label(road, name));
            match self.add_feature(context, (road, ruler), &label, feature) {
                Ok(reach) => track.sections.extend(reach.map(|reach| (label.value, reach.section(ruler.road)))),
                Err(errors) => context.job.report(errors),
            }
        }
    }

    /// Places one feature of the road numbered `road`. Returns the stretch that it takes, unless it is a row.
    fn add_feature(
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
        if spec.side.is_none() && (spec.turn.is_some() || spec.mirror.is_some()) {
            return misplaced("is turned or mirrored, but stands over the road", "give it a `side`");
        }
        let prop = self.load(context, &spec.r#use, (spec.with.as_ref(), Take::default()))?;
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

    fn load(&mut self, context: &mut Context, name: &Name, (with, take): (Option<&Node>, Take)) -> Result<usize> {
        self.prefabs.get(name, (with, take), || {
            let built = context.prop(name, with, take)?;
            let mesh = built.scene.merged(match take {
                Take { is_mirrored: true, .. } => format!("{name}_mirrored"),
                Take { variant: 0, .. } => name.value.clone(),
                Take { variant, .. } => format!("{name}_variant_{}", variant + 1),
            });
            let points = || mesh.primitives.iter().flat_map(|primitive| &primitive.geometry.positions);
            let base =
                Footprint::around(DVec2::X, points().filter(|point| point.y < TRAFFIC_HEIGHT).copied().map(to_plan));
            let crown = (mesh.bounds().max.y >= TRAFFIC_HEIGHT)
                .then(|| Footprint::around(DVec2::X, points().copied().map(to_plan)));
            let foot = points()
                .filter(|point| point.y < FOOT_HEIGHT)
                .map(|point| to_plan(*point).length())
                .fold(0.0, f64::max);
            let (made, root) = (Made::of(self.props.len(), &mesh), f64::from(-mesh.bounds().min.y).max(0.0));
            self.props.push(Prop { model: built.model, mesh, claim: Claim { base, crown }, foot, root, shared: None });
            Ok(made)
        })
    }

    /// Counts one more prop of `label`, and gives the name of its node.
    fn count(&mut self, label: &Name) -> Result<String> {
        let count = &mut self.counts[label.as_str()];
        *count += 1;
        let name = format!("{label}_{count}");
        self.total += 1;
        if self.total > MOST_PROPS {
            return Err(Diagnostic::error(&label.span, format!("a track may have at most {MOST_PROPS} props")).into());
        }
        Ok(name)
    }

    /// Adds to the scene the features that have waited for the terrain.
    pub(super) fn stand_features(&mut self, context: &mut Context, terrain: &Terrain) {
        for placed in std::mem::take(&mut self.waiting) {
            self.stand(context, Placed { height: placed.height.or_else(|| terrain.height(placed.at)), ..placed });
        }
    }

    fn stand(&mut self, context: &mut Context, placed: Placed) {
        let (prop, scene) = (&mut self.props[placed.prop], &mut context.scene);
        let rotation = Quat::from_rotation_y(libm::atan2(placed.turn.y, placed.turn.x) as f32);
        let (translation, scale) = (to_world(placed.at, placed.height.unwrap_or_default()), placed.scale as f32);
        let mesh = *prop.shared.get_or_insert_with(|| scene.add_mesh(prop.mesh.clone()));
        let node = scene.add_instance(placed.label, mesh, None, Pose { translation, rotation, scale });
        scene.nodes[node].nearest_view = placed.nearest_view;
        if placed.collides {
            scene.collision.add_model(&prop.model, scale, rotation, translation);
        }
        let place = |point: Vec3| translation + rotation * point * scale;
        self.lights.extend(prop.model.lights.values().map(|light| Light { position: place(light.position), ..*light }));
    }
}

/// What all the props of one feature share.
#[derive(Clone, Copy)]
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
