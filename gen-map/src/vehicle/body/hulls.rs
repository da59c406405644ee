//! The colliders of a body: a hull for its nose, its middle and its tail, clear of the road.

use glam::Vec3;
use paddock_formats::collision::Shape;
use paddock_formats::vehicle::Wheel;

use crate::model::{points_within, wrapped};
use crate::solid::Solid;

/// Metres left under the body at full bump.
const CLEARANCE: f32 = 0.05;
/// How the underside rises past an axle, so that it clears the foot of a ramp: 14 degrees.
const APPROACH: f32 = 0.25;
/// How it rises to each side where the wheels are in one line, so that it clears the road in a lean: 45 degrees.
const LEAN: f32 = 1.0;

/// `solids` are all of the model but its wheels. The top of each wheel is wrapped too, so that it stops at a wall.
pub(super) fn around(solids: &[&Solid], wheels: &[&Wheel]) -> Vec<Shape> {
    let places = || wheels.iter().map(|wheel| wheel.hub.z);
    let (rear, front) = (places().reduce(f32::min).unwrap_or(0.0), places().reduce(f32::max).unwrap_or(0.0));
    let bump = wheels.iter().map(|wheel| wheel.bump).reduce(f32::max);
    let ground = wheels.iter().map(|wheel| wheel.hub.y - wheel.radius).fold(f32::MAX, f32::min);
    let lean = if wheels.iter().all(|wheel| wheel.hub.x == 0.0) { LEAN } else { 0.0 };
    let lifted = |point: Vec3| {
        let overhang = (point.z - front).max(rear - point.z).max(0.0);
        let floor = bump.map(|bump| ground + bump + CLEARANCE + (APPROACH * overhang).max(lean * point.x.abs()));
        point.with_y(point.y.max(floor.unwrap_or(f32::MIN)))
    };
    let tyres = wheels.iter().flat_map(|wheel| {
        let rim = [Vec3::Z, Vec3::Y, Vec3::NEG_Z].map(|towards| wheel.hub + towards * wheel.radius);
        rim.into_iter().flat_map(|point| [-0.5, 0.5].map(|side| point + Vec3::X * side * wheel.width))
    });
    let tyres: Vec<Vec3> = tyres.collect();
    let slice = |[from, to]: [f32; 2]| {
        let planes = [(Vec3::NEG_Z, -from), (Vec3::Z, to)];
        let own = tyres.iter().copied().filter(|point| (from..=to).contains(&point.z));
        let points = solids.iter().flat_map(|solid| points_within(solid, &planes)).chain(own);
        wrapped(&points.map(lifted).collect::<Vec<_>>())
    };
    // Further than any model reaches.
    let far = 1e4;
    [[front, far], [rear, front], [-far, rear]].into_iter().filter_map(slice).collect()
}
