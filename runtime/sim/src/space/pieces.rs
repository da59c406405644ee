//! Cuts colliders down to the part that is near a query.
//!
//! The error of a convex query grows with the size of the shapes in it. Against ground that is one slab or two
//! triangles a few hundred metres wide it is centimetres, which would stop a walk. A piece is never much larger
//! than the query, so its error stays far below a character's skin.

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{Cuboid, Shape, Triangle};
use rapier3d::prelude::{Collider, Pose};

/// Cuts lie this many metres outside the region asked for, so that nothing in it meets their edges.
const MARGIN: f32 = 0.5;
/// A triangle with no side longer than this is left whole.
const SMALL: f32 = 8.0;

/// Calls `visit` with convex shapes that, within `region`, add up to `collider`.
pub(super) fn visit_pieces(collider: &Collider, region: &Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
    let pose = collider.position();
    let near = region.transform_by(&pose.inverse());
    let kept = near.add_half_extents(Vec3::splat(MARGIN));
    if let Some(cuboid) = collider.shape().as_cuboid() {
        if let Some(part) = cuboid.local_aabb().intersection(&kept) {
            visit(&pose.prepend_translation(part.center()), &Cuboid::new(part.half_extents()));
        }
    } else if let Some(mesh) = collider.shape().as_trimesh() {
        let centre = near.center();
        let mut visit_triangle = |[a, b, c]: [Vec3; 3]| {
            visit(&pose.prepend_translation(centre), &Triangle::new(a - centre, b - centre, c - centre));
        };
        for Triangle { a, b, c } in mesh.bvh().intersect_aabb(&near).map(|index| mesh.triangle(index)) {
            if [a - b, b - c, c - a].iter().all(|side| side.length() < SMALL) {
                visit_triangle([a, b, c]);
                continue;
            }
            let mut outline = vec![a, b, c];
            kept.clip_polygon(&mut outline);
            let fan = outline.windows(2).skip(1).map(|side| [outline[0], side[0], side[1]]);
            fan.filter(|[a, b, c]| (b - a).cross(c - a).length() > 1e-6).for_each(&mut visit_triangle);
        }
    } else {
        visit(pose, collider.shape());
    }
}
