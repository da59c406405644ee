//! Deals a model's triangles out to the body, the steering and each wheel.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::scene::Geometry;

use super::layout::Layout;
use super::names::Sense;
use super::sorting::{Fate, Sorting};

/// How far past a written wheel's size a triangle may reach and still be of it, as a share.
const SLACK: f32 = 1.05;

/// The triangles of one material that move as one.
#[derive(Clone)]
pub(super) struct Share {
    /// Never a caliper, which is the body's by now.
    pub fate: Fate,
    /// An index into the file's materials.
    pub material: usize,
    pub geometry: Geometry,
    /// Whether its names say that it is glass.
    pub is_window: bool,
}

/// In the order of their fates. Where the recipe has `written` wheels, each takes the triangles inside it, joined to
/// others or not, and the wheels that were found count for nothing.
pub(super) fn shares(layout: Layout, sorting: &Sorting, written: &[&Wheel]) -> Vec<Share> {
    let Layout { mut islands, labels, turns, wheels, .. } = layout;
    let mut shares: BTreeMap<(Fate, usize, bool, bool), Geometry> = BTreeMap::new();
    let mut fates = sorting.fates.iter();
    for own in islands.all.chunk_by(|a, b| a.patch == b.patch) {
        let (index, patch) = (own[0].patch, &mut islands.contents.patches[own[0].patch]);
        let geometry = std::mem::take(&mut patch.geometry);
        let may_turn = turns[index].unwrap_or(labels[index].sense != Some(Sense::Caliper));
        let cut_out = |corners: [u32; 3]| {
            let points = corners.map(|corner| geometry.positions[corner as usize]);
            let wheel = written.iter().position(|wheel| may_turn && points.iter().all(|point| holds(wheel, *point)));
            wheel.map_or(Fate::Body, Fate::Wheel)
        };
        let mut dealt: BTreeMap<Fate, Vec<[u32; 3]>> = BTreeMap::new();
        for (island, &fate) in own.iter().zip(&mut fates) {
            let triangles = &geometry.triangles[island.triangles.clone()];
            if written.is_empty() || matches!(fate, Fate::Steering | Fate::Fitting(_)) {
                dealt.entry(fate).or_default().extend_from_slice(triangles);
            } else {
                triangles.iter().for_each(|&corners| dealt.entry(cut_out(corners)).or_default().push(corners));
            }
        }
        for (fate, triangles) in dealt {
            let (fate, transform) = match fate {
                Fate::Wheel(wheel) if written.is_empty() => (fate, wheels[wheel].straightening()),
                Fate::Caliper(wheel) => (Fate::Body, wheels[wheel].straightening()),
                _ => (fate, Affine3A::IDENTITY),
            };
            let share =
                shares.entry((fate, patch.material, geometry.normals.is_empty(), labels[index].is_glass)).or_default();
            let mut part = geometry.subset(triangles);
            part.transform(transform);
            share.append(&part);
        }
    }
    shares
        .into_iter()
        .map(|((fate, material, _, is_window), geometry)| Share { fate, material, geometry, is_window })
        .collect()
}

fn holds(wheel: &Wheel, point: Vec3) -> bool {
    let offset = point - wheel.hub;
    offset.x.abs() <= SLACK * wheel.width / 2.0 && offset.with_x(0.0).length() <= SLACK * wheel.radius
}
