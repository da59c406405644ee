//! Where one material lies just over another, as a window does on its wall. If either surface moves through the other,
//! the whole window goes, however short the move.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Primitive;
use super::surface::{Surface, area_of};

/// The cosine of the widest angle between two surfaces that are layers.
const PARALLEL: f32 = 0.9;
/// In metres. Surfaces that are closer than this are in no order to begin with.
const TOUCHING: f32 = 1e-4;

/// A triangle is tagged with its primitive, in the low bits, and with the axis that it most nearly faces.
const OWNERS: usize = 26;
const SIDES: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
/// A normal is within 55 degrees of its nearest axis, so one that is [`PARALLEL`] to it is within 81. This is the cosine.
const NEAR_SIDE: f32 = 0.15;

/// A point of one surface, with another over or under it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Clearance {
    pub(super) point: Vec3,
    /// To midway between the two, as both may move.
    pub(super) room: Vec3,
    /// Of the angle between them.
    sine: f32,
    /// Of the narrower of their pieces, which is the most that could be hidden or bared.
    pub(super) width: f32,
    /// The corners of the triangle that `point` is on.
    pub(super) triangle: [u32; 3],
}

impl Clearance {
    /// The metres over which the wrong material shows, if the surface is moved to `moved`.
    pub(super) fn error(&self, moved: Vec3) -> f32 {
        let (towards, room) = self.room.normalize_and_length();
        let beyond = (moved - self.point).dot(towards) - room;
        if beyond > 0.0 { self.width.min(beyond / self.sine) } else { 0.0 }
    }
}

/// For each primitive of a mesh, its clearances of up to `reach` metres.
pub(super) fn clearances(primitives: &[Primitive], reach: f32) -> Vec<Vec<Clearance>> {
    let mut found = vec![Vec::new(); primitives.len()];
    if primitives.len() < 2 {
        return found;
    }
    // With each vertex's primitive, and the first vertex of that.
    let (mut positions, mut indices, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    for (owner, primitive) in primitives.iter().enumerate().filter(|(_, primitive)| !primitive.is_crowded) {
        let first = positions.len() as u32;
        indices.extend(primitive.full.indices.iter().map(|index| first + index));
        positions.extend(&primitive.positions);
        owners.resize(positions.len(), (owner, first));
    }
    let whole = Surface::tagged(&positions, &indices, |corners, area| {
        let axis = area.abs().max_position();
        1 << (owners[corners[0] as usize].0 % OWNERS) | 1 << (OWNERS + axis + 3 * usize::from(area[axis] < 0.0))
    });
    let faces = whole.triangles.iter().enumerate().map(|(index, corners)| {
        let (owner, first) = owners[corners[0] as usize];
        (owner, corners.map(|corner| corner - first), area_of(whole.corners(index)).normalize())
    });
    let faces: Vec<_> = faces.collect();
    for (index, &(owner, triangle, normal)) in faces.iter().enumerate() {
        let point = whole.corners(index).into_iter().sum::<Vec3>() / 3.0;
        let is_layer = |other: usize| faces[other].0 != owner && faces[other].2.dot(normal) > PARALLEL;
        // A move across a wider gap is an error of the piece's whole width already.
        let reach = reach.min(2.0 * primitives[owner].pieces.of(triangle[0]).width());
        let others = ((1 << OWNERS) - 1) ^ if primitives.len() <= OWNERS { 1 << owner } else { 0 };
        let sides = (OWNERS..).zip(SIDES).map(|(bit, side)| u32::from(side.dot(normal) > NEAR_SIDE) << bit).sum();
        for way in [normal, -normal] {
            let ray = (point + way * TOUCHING, way, reach);
            let Some((hit, gap)) = whole.hit(ray, [others, sides], is_layer) else { continue };
            let (other, other_triangle, other_normal) = faces[hit];
            let widths =
                [(owner, triangle), (other, other_triangle)].map(|(it, at)| primitives[it].pieces.of(at[0]).width());
            let (room, sine) = (way * (gap + TOUCHING) / 2.0, normal.cross(other_normal).length());
            let clearance = Clearance { point, room, sine, width: widths[0].min(widths[1]), triangle };
            found[owner].push(clearance);
            found[other].push(Clearance {
                point: point + 2.0 * room,
                room: -room,
                triangle: other_triangle,
                ..clearance
            });
        }
    }
    found
}
