//! The triangles that wheels can roll on, and the search for those near a wheel.

use glam::Vec3;
use paddock_formats::collision::CollisionMesh;
use paddock_vehicle::{GroundMaterial, Triangle, WheelContact, WheelProbe};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::{Aabb, Pose, SharedShape, TypedShape};

/// Facets round a curved solid.
const FACETS: u32 = 12;

pub(crate) struct Ground {
    faces: Vec<Triangle>,
    bvh: Bvh,
}

fn facets(shape: &SharedShape) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Ball(ball) => ball.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(FACETS),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        _ => Default::default(),
    }
}

impl Ground {
    /// `materials` are by the index of the surface.
    pub(super) fn new(
        meshes: &[CollisionMesh],
        solids: &[(Pose, SharedShape, u16)],
        materials: &[GroundMaterial],
    ) -> Self {
        let mut faces = Vec::new();
        let mut add = |corners: [Vec3; 3], surface: u16| {
            let material = materials.get(usize::from(surface)).copied();
            let face = Triangle { corners, material: material.unwrap_or(GroundMaterial::of(&super::PLAIN, surface)) };
            faces.extend(face.floor_normal().map(|_| face));
        };
        for mesh in meshes {
            for (triangle, surface) in mesh.triangles.iter().zip(&mesh.surfaces) {
                add(triangle.map(|index| mesh.positions[index as usize]), *surface);
            }
        }
        for (pose, shape, surface) in solids {
            let (positions, triangles) = facets(shape);
            for triangle in triangles {
                add(triangle.map(|index| pose.transform_point(positions[index as usize])), *surface);
            }
        }
        let bounds = faces.iter().map(|face| Aabb::from_points(face.corners));
        Self { bvh: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), faces }
    }

    /// Fills `nearby` with the faces that may lie between the corners `min` and `max`.
    pub(crate) fn gather(&self, min: Vec3, max: Vec3, nearby: &mut Vec<u32>) {
        nearby.clear();
        nearby.extend(self.bvh.intersect_aabb(&Aabb::new(min, max)));
    }

    /// The highest of the `nearby` faces that the wheel touches.
    pub(crate) fn touch(&self, nearby: &[u32], wheel: &WheelProbe) -> Option<WheelContact> {
        wheel.touch_triangles(nearby.iter().map(|&index| &self.faces[index as usize]))
    }
}
