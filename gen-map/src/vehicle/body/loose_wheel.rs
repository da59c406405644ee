//! A wheel from a file of its own, and the arches of a body that it goes in.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::scene::{Geometry, Material};
use paddock_pipeline::{Diagnostic, Result, Spanned};

use super::disc::{self, Disc};
use super::heightmap::Heightmap;
use super::islands::Islands;
use super::sorting::Fate;
use super::split::Share;
use super::stance::Stance;
use crate::imported::Contents;

/// An arch rises from the sill by at least this share of the body's height.
const LOWEST_ARCH: f32 = 0.12;
/// In arch radii: the wheels that are taken to be at the body's own scale, and the size that any other is given.
const OWN_SIZE: std::ops::RangeInclusive<f32> = 0.65..=1.1;
const USUAL_SIZE: f32 = 0.9;

pub(super) struct LooseWheel {
    /// About the origin, with its outer face towards +X. Each has its material's index.
    parts: Vec<(usize, Geometry)>,
    radius: f32,
    width: f32,
}

impl LooseWheel {
    /// Its materials join the body's `materials`, as `wheel.NAME`.
    pub(super) fn of(
        contents: Contents,
        file: &Spanned<String>,
        materials: &mut indexmap::IndexMap<String, Material>,
    ) -> Result<Self> {
        let count = contents.patches.len();
        let islands = Islands::new(contents, &vec![false; count]);
        let discs = [disc::round_things(&islands, |_| true).0, disc::clusters(&islands, |_| true)].concat();
        let Some(disc) = discs.into_iter().reduce(|a, b| if b.radius > 1.1 * a.radius { b } else { a }) else {
            let error = Diagnostic::error(&file.span, format!("nothing in `{file}` is shaped like a wheel"));
            return Err(error.hint("name a file that has one wheel, and no more").into());
        };
        // A file may have a row of wheels to choose from.
        let holds = |(out, along): (f32, f32)| out < disc.radius && along.abs() < disc.width;
        let own = || islands.all.iter().filter(|island| holds(disc.place_of(island.centre)));
        // The spokes and the cap are on the outer side.
        let places = own().flat_map(|island| islands.points(island)).map(|point| disc.place_of(point));
        let outward: f32 = places.filter(|(out, _)| *out < 0.6 * disc.radius).map(|(_, along)| along).sum();
        let turn = Quat::from_rotation_arc(disc.axis * outward.signum(), Vec3::X);
        let centred = Affine3A::from_rotation_translation(turn, turn * -disc.hub);
        let (own, mut parts): (Vec<_>, _) = (own().collect(), Vec::new());
        for alike in own.chunk_by(|a, b| a.patch == b.patch) {
            let patch = &islands.contents.patches[alike[0].patch];
            let triangles = alike.iter().flat_map(|island| &patch.geometry.triangles[island.triangles.clone()]);
            let name = format!("wheel.{}", islands.contents.material_name(patch.material));
            let material = materials.insert_full(name, islands.contents.materials[patch.material].clone()).0;
            parts.push((material, patch.geometry.subset(triangles.copied()).transformed(centred)));
        }
        Ok(Self { parts, radius: disc.radius, width: disc.width.max(0.01 * disc.radius) })
    }

    /// A copy for the wheel with this index, at its size.
    pub(super) fn shares(&self, index: usize, wheel: &Wheel) -> impl Iterator<Item = Share> {
        let scale = Vec3::new(wheel.width / self.width, wheel.radius / self.radius, wheel.radius / self.radius);
        let turn = Quat::from_rotation_y(if wheel.hub.x < 0.0 { std::f32::consts::PI } else { 0.0 });
        let place = Affine3A::from_scale_rotation_translation(scale, turn, wheel.hub);
        let copy = move |(material, geometry): &(usize, Geometry)| Share {
            fate: Fate::Wheel(index),
            material: *material,
            geometry: geometry.transformed(place).shaded(),
            is_window: false,
        };
        self.parts.iter().map(copy)
    }

    /// The axles of a body that has no wheels, where its sides have arches. `map` is in the frame of `stance`, from
    /// `origin`.
    pub(super) fn axles(&self, map: &Heightmap, stance: &Stance, origin: Vec3) -> Vec<Vec<Disc>> {
        let half_width = |along| map.row(along).map(|(across, _)| across.abs()).fold(0.0, f32::max);
        let median = |mut all: Vec<f32>| {
            all.sort_by(f32::total_cmp);
            all.get(all.len() / 2).copied().unwrap_or(0.0)
        };
        // Most of the length is as wide as the body, and only a little as wide as the mirrors.
        let side = median(map.stations().map(half_width).collect());
        let edge = |along: f32| {
            let outer = map.row(along).filter(|(across, _)| across.abs() > 0.85 * side.min(half_width(along)));
            Some(Vec2::new(along, outer.map(|(_, [bottom, _])| bottom).reduce(f32::min)?))
        };
        let skirt: Vec<Vec2> = map.stations().filter_map(edge).collect();
        let (sill, height) = (median(skirt.iter().map(|it| it.y).collect()), map.bounds.max.y - map.bounds.min.y);
        let peak = |run: &[Vec2]| run.iter().map(|it| it.y).fold(f32::MIN, f32::max);
        let inner = &skirt[skirt.len() / 16..skirt.len() - skirt.len() / 16];
        let level = sill + (0.45 * (peak(inner) - sill)).max(0.5 * LOWEST_ARCH * height);
        let runs: Vec<&[Vec2]> = skirt.chunk_by(|a, b| (a.y > level) == (b.y > level)).collect();
        let is_arch = |run: &&&[Vec2]| {
            peak(run) > level.max(sill + LOWEST_ARCH * height) && run.len() as f32 * map.cell > 0.15 * height
        };
        let frame = Mat3::from_cols(stance.up.cross(stance.along), stance.up, stance.along);
        // One that is open at an end of the body is only the slope of a bumper.
        let closed = runs.get(1..runs.len().saturating_sub(1)).unwrap_or_default();
        let arches: Vec<(f32, f32, f32)> = closed
            .iter()
            .rev()
            .filter(is_arch)
            .map(|run| {
                let (half_chord, rise) = (run.len() as f32 * map.cell / 2.0, peak(run) - level);
                let radius = ((half_chord * half_chord + rise * rise) / (2.0 * rise)).min(1.3 * half_chord);
                (run[0].x.midpoint(run[run.len() - 1].x), peak(run), radius)
            })
            .collect();
        let arch = arches.iter().map(|arch| arch.2).fold(f32::MAX, f32::min);
        let radius = if OWN_SIZE.contains(&(self.radius / arch)) { self.radius } else { USUAL_SIZE * arch };
        let (width, top) =
            (self.width * radius / self.radius, arches.iter().map(|arch| arch.1).fold(f32::MAX, f32::min));
        let up = (top - 1.1 * radius).min(map.bounds.min.y + 0.55 * radius);
        let axle = |&(along, ..): &(f32, f32, f32)| {
            let across = half_width(along).min(1.05 * side) - 0.55 * width;
            let wheel = |across| Disc {
                hub: origin + frame * Vec3::new(across, up, along),
                axis: frame.x_axis,
                radius,
                width,
                patch: 0,
            };
            vec![wheel(across), wheel(-across)]
        };
        if arches.len() < 2 { Vec::new() } else { arches.iter().map(axle).collect() }
    }
}
