//! Lakes: ellipses with a wandering shore, in a basin that is pressed into the land.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use paddock_formats::level::Water;
use paddock_pipeline::scene::{Geometry, Mesh, Scene};
use paddock_pipeline::{Diagnostic, Named, Result};

use super::corners;
use super::spec::LakeSpec;
use crate::track::context::Context;
use crate::track::footprint::Footprint;
use crate::track::noise::Noise;
use crate::track::road::Road;
use crate::track::series::{mix, smoothstep};
use crate::track::spec::Name;
use crate::track::survey::{rotor, to_world};

const MOST_LAKES: usize = 32;
const LARGEST: f32 = 5000.0;
/// Metres.
const DEPTH: f64 = 3.0;
/// The share of its radius by which the shore may come in from the ellipse.
const BAYS: f64 = 0.28;
/// Rise over run at the water's edge.
const BEACH: f64 = 0.12;
/// The least and the most metres over which the land comes to the water's height.
const BASIN: [f64; 2] = [25.0, 400.0];

pub(in crate::track) struct Lake {
    pub(in crate::track) name: Name,
    pub(in crate::track) bounds: Footprint,
    /// The height of its water, once it is known.
    pub(super) level: Option<f64>,
    depth: f64,
    pub(in crate::track) material: u16,
    noise: Noise,
}

pub(super) fn read(context: &mut Context, specs: &Named<LakeSpec>) -> Result<Vec<Lake>> {
    if let Some((name, _)) = specs.get_index(MOST_LAKES) {
        return Err(Diagnostic::error(&name.span, format!("a terrain may have at most {MOST_LAKES} lakes")).into());
    }
    let lake = |(name, spec): (&Name, &LakeSpec)| {
        Ok(Lake {
            name: name.clone(),
            bounds: Footprint::around(DVec2::X, corners(&spec.along, &spec.across, LARGEST)?),
            level: spec.up.as_ref().map(|up| context.size(Some(up), 0.0, -10e3..=10e3)),
            depth: context.size(spec.depth.as_ref(), DEPTH, 0.1..=200.0),
            material: context.material(spec.material.as_ref(), "lake"),
            noise: Noise::named(name),
        })
    };
    specs.iter().map(lake).collect()
}

impl Lake {
    fn level(&self) -> f64 {
        self.level.unwrap_or_default()
    }

    /// The shore in a direction from the middle, were the ellipse a unit circle.
    fn radius(&self, direction: DVec2) -> f64 {
        1.0 - BAYS * (0.5 + 0.6 * self.noise.rough(direction * 1.3)).clamp(0.0, 1.0)
    }

    /// About how many metres `point` is from the water. It is negative in it.
    pub(in crate::track) fn ashore(&self, point: DVec2) -> f64 {
        let outside = self.bounds.distance(point);
        if outside > BASIN[1] {
            return outside;
        }
        let (direction, out) = ((point - self.bounds.centre) / self.bounds.half).normalize_and_length();
        (out - self.radius(direction)) * (direction * self.bounds.half).length()
    }

    /// Points about `spacing` apart, `ashore` metres from the water's edge.
    pub(in crate::track) fn outline(&self, ashore: f64, spacing: f64) -> impl Iterator<Item = DVec2> {
        let count = (TAU * self.bounds.half.max_element() / spacing).clamp(24.0, 600.0) as u32;
        (0..count).map(move |nth| {
            let direction = rotor(TAU * f64::from(nth) / f64::from(count));
            let (outward, reach) = (direction * self.bounds.half).normalize_and_length();
            self.bounds.centre + outward * (reach * self.radius(direction) + ashore.max(-0.4 * reach))
        })
    }

    /// The height at `point` of land that would be at `height` with no lake.
    pub(super) fn press(&self, point: DVec2, height: f64) -> f64 {
        let ashore = self.ashore(point);
        if ashore < 0.0 {
            return self.level()
                - self.depth.min(-ashore * BEACH.max(3.0 * self.depth / self.bounds.half.min_element()));
        }
        let basin = (3.0 * (height - self.level()).abs()).clamp(BASIN[0], BASIN[1]);
        // Vehicles wade anywhere in the ellipse, so no dry land in it may be below the water.
        let (direction, out) = ((point - self.bounds.centre) / self.bounds.half).normalize_and_length();
        let beyond = (out - 1.0) * (direction * self.bounds.half).length();
        let (beach, lowest) = (self.level() + BEACH * ashore.min(BASIN[0]), height.min(self.level()));
        mix(beach, height.max(self.level()), smoothstep(ashore / basin))
            + (lowest - self.level()) * smoothstep(beyond.min(ashore) / basin)
    }

    /// A road may cross on a causeway, but not under the water.
    pub(super) fn check(&self, road: &Road) -> Result<()> {
        let mut low = road.stations.iter().filter(|station| station.height < self.level());
        let Some(station) = low.find(|station| self.ashore(station.at) < station.widest()) else { return Ok(()) };
        let cause = format!(
            "the road at {:.0} m is {:.1} m under `{}`",
            station.distance,
            self.level() - station.height,
            self.name
        );
        Err(Diagnostic::error(&self.name.span, cause).hint("move the lake, or give it a lower `up`").into())
    }

    /// Two lakes may make one, if their water is at one height.
    pub(super) fn check_beside(&self, other: &Self) -> Result<()> {
        let runs_into = |own: &Self, other: &Self| own.outline(0.0, 5.0).any(|point| other.ashore(point) < 0.0);
        if self.level == other.level || !(runs_into(self, other) || runs_into(other, self)) {
            return Ok(());
        }
        let cause =
            format!("`{}`, at {:.1} m, runs into `{}`, at {:.1} m", self.name, self.level(), other.name, other.level());
        Err(Diagnostic::error(&self.name.span, cause).hint("move them apart, or give both the same `up`").into())
    }

    pub(in crate::track) fn water(&self) -> Water {
        let position = to_world(self.bounds.centre, self.level() - self.depth);
        Water { position, heading: 0.0, size: self.bounds.half.as_vec2() * 2.0, depth: self.depth as f32, round: true }
    }

    /// Adds its surface, which reaches a little under the beach.
    pub(in crate::track) fn add_to(&self, scene: &mut Scene, spacing: f64) {
        let points = std::iter::once(self.bounds.centre).chain(self.outline(2.0, spacing));
        let positions: Vec<Vec3> = points.map(|point| to_world(point, self.level())).collect();
        let count = positions.len() as u32 - 1;
        let geometry = Geometry {
            normals: vec![Vec3::Y; positions.len()],
            uvs: positions.iter().map(|position| position.xz()).collect::<Vec<Vec2>>(),
            triangles: (0..count).map(|nth| [0, 1 + nth, 1 + (nth + 1) % count]).collect(),
            positions,
            ..Geometry::default()
        };
        let mut mesh = Mesh::named(format!("lake_{}", self.name));
        mesh.add(&scene.collision.surfaces[usize::from(self.material)], &geometry);
        scene.add_shape(mesh.name.clone(), None, mesh);
    }
}
