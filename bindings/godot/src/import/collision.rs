//! A level's collision: one welded mesh with its surfaces, and the solids of its props.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    Shape3D, SphereShape3D, StaticBody3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use paddock_formats::collision::{Collision, Shape};
use paddock_vehicle::Transform;

use crate::convert::Convert;
use crate::tree;

pub(super) fn add(root: &Gd<Node>, collision: &Collision) {
    let mesh = collision.merged_mesh();
    if !mesh.triangles.is_empty() {
        let mut shape = ConcavePolygonShape3D::new_gd();
        let corners = mesh.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
        shape.set_faces(&corners.map(|index| mesh.positions[index as usize].convert()).collect());
        // A rail is one sheet, which stops a car from either side.
        shape.set_backface_collision_enabled(true);
        let mut node = tree::add::<CollisionShape3D>(&tree::add::<StaticBody3D>(root, "Ground"), "Mesh");
        node.set_shape(&shape);
        let runs =
            collision.surface_runs(&mesh).into_iter().map(|(name, count)| varray![name, count as i64].to_variant());
        node.set_meta("surfaces", &runs.collect::<VarArray>().to_variant());
    }
    let solids = tree::add::<StaticBody3D>(root, "Solids");
    for (number, solid) in collision.solids.iter().enumerate() {
        let (surface, (translation, rotation)) = (&collision.surfaces[usize::from(solid.surface)], solid.shape.frame());
        let mut node = tree::add::<CollisionShape3D>(&solids, &format!("{surface}_{number}"));
        node.set_shape(shape_of(&solid.shape).as_ref());
        node.set_transform(Transform { translation, rotation }.convert());
        node.set_meta("surface", &surface.to_variant());
    }
}

fn shape_of(shape: &Shape) -> Option<Gd<Shape3D>> {
    fn made<T: Inherits<Shape3D> + NewGd>(set: impl FnOnce(&mut Gd<T>)) -> Option<Gd<Shape3D>> {
        let mut shape = T::new_gd();
        set(&mut shape);
        Some(shape.upcast())
    }
    match *shape {
        Shape::Box { size, .. } => made::<BoxShape3D>(|it| it.set_size(size.convert())),
        Shape::Sphere { radius, .. } => made::<SphereShape3D>(|it| it.set_radius(radius)),
        Shape::Capsule { from, to, radius } => made::<CapsuleShape3D>(|it| {
            it.set_radius(radius);
            it.set_height(from.distance(to) + 2.0 * radius);
        }),
        Shape::Cylinder { from, to, radius } => made::<CylinderShape3D>(|it| {
            it.set_radius(radius);
            it.set_height(from.distance(to));
        }),
        Shape::Hull { ref points } => {
            made::<ConvexPolygonShape3D>(|it| it.set_points(&points.iter().map(|it| it.convert()).collect()))
        }
        #[allow(unreachable_patterns, reason = "the type is exhaustive beside a generator")]
        _ => None,
    }
}
