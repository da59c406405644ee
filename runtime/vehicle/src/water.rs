//! Where vehicles wade.

use glam::Vec3;
use paddock_formats::level::Water;

use crate::Transform;

/// Metres under water's bed at which a vehicle is no longer in it.
const UNDER_BED: f32 = 0.5;

/// How far `point` is under the surface of any of `waters`, for [`crate::Conditions::water_depth`].
pub fn water_depth(waters: &[Water], point: Vec3) -> f32 {
    let depth = |water: &Water| {
        let local = Transform::upright(water.position, water.heading).local(point);
        let out = glam::Vec2::new(local.x, local.z).abs() * 2.0 / water.size;
        let is_within = if water.round { out.length() } else { out.max_element() } <= 1.0 && local.y > -UNDER_BED;
        is_within.then_some(water.depth - local.y)
    };
    waters.iter().filter_map(depth).fold(0.0, f32::max)
}
