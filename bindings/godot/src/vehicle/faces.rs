//! The triangles of Godot's collision shapes, shared by every vehicle that rolls on them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{BoxShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, Shape3D};
use godot::prelude::*;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::shape::Cuboid;
use parry3d::transformation::try_convex_hull;

use crate::convert::Convert;

thread_local! {
    /// By shape. An entry is emptied when its shape changes, and goes some time after the shape has.
    static KNOWN: RefCell<HashMap<InstanceId, Option<Rc<Faces>>>> = RefCell::default();
}

/// In the shape's frame.
pub(super) struct Faces {
    corners: Vec<[Vec3; 3]>,
    bvh: Bvh,
}

impl Faces {
    /// `None` for a curved shape, a height map or an endless plane, which rays find well enough.
    pub(super) fn of(shape: &Gd<Shape3D>) -> Option<Rc<Self>> {
        let id = shape.instance_id();
        let known = KNOWN.with_borrow(|known| known.get(&id).cloned());
        if let Some(Some(faces)) = known {
            return Some(faces);
        }
        let corners = triangles(shape)?;
        let bounds = corners.iter().map(|corners| Aabb::from_points(*corners));
        let faces = Rc::new(Self { bvh: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), corners });
        if known.is_none() {
            shape.signals().changed().connect(move || KNOWN.with_borrow_mut(|known| _ = known.insert(id, None)));
        }
        KNOWN.with_borrow_mut(|known| {
            if known.len().is_power_of_two() || faces.corners.len() > 1000 {
                known.retain(|id, _| id.lookup_validity());
            }
            known.insert(id, Some(faces.clone()));
        });
        Some(faces)
    }

    /// Those that may lie in the box, each with its index.
    pub(super) fn within<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        self.bvh.intersect_aabb(bounds).map(|index| (index as usize, self.corners[index as usize]))
    }
}

fn triangles(shape: &Gd<Shape3D>) -> Option<Vec<[Vec3; 3]>> {
    let points = |packed: PackedVector3Array| packed.as_slice().iter().map(|it| it.convert()).collect::<Vec<Vec3>>();
    if let Ok(mesh) = shape.clone().try_cast::<ConcavePolygonShape3D>() {
        return Some(points(mesh.get_faces()).as_chunks().0.to_vec());
    }
    let (positions, indices) = match shape.clone().try_cast::<BoxShape3D>() {
        Ok(block) => Cuboid::new(block.get_size().convert() / 2.0).to_trimesh(),
        Err(other) => try_convex_hull(&points(other.try_cast::<ConvexPolygonShape3D>().ok()?.get_points())).ok()?,
    };
    Some(indices.into_iter().map(|corners| corners.map(|index| positions[index as usize])).collect())
}
