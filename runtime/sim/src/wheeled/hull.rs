//! A convex hull that gives what parry's does, sooner.
//!
//! In every step of a fast body, rapier's guard against tunnelling asks each collider for its mass properties and for
//! three bounding boxes. parry works out the first afresh each time, which took a quarter of a race's whole time.

use glam::{Mat3, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{
    ConvexPolyhedron, FeatureId, PolygonalFeatureMap, Shape, ShapeType, SharedShape, SubShapeId, SupportMap, TypedShape,
};
use rapier3d::prelude::{MassProperties, Pose};
use wide::f32x4;

#[derive(Clone)]
pub(super) struct Hull {
    shape: ConvexPolyhedron,
    /// At a density of one.
    mass: MassProperties,
    thickness: f32,
    /// The X, Y and Z of each four points.
    points: Vec<[f32x4; 3]>,
}

impl Hull {
    /// Any other kind of shape stays as it is.
    pub(super) fn quickened(shape: SharedShape) -> SharedShape {
        let Some(shape) = shape.as_convex_polyhedron().cloned() else { return shape };
        let lanes =
            |four: &[Vec3], axis: usize| f32x4::from_array(std::array::from_fn(|lane| four[lane % four.len()][axis]));
        let points = shape.points().chunks(4).map(|four| [0, 1, 2].map(|axis| lanes(four, axis))).collect();
        SharedShape::new(Self { mass: shape.mass_properties(1.0), thickness: shape.ccd_thickness(), points, shape })
    }
}

impl Shape for Hull {
    fn mass_properties(&self, density: f32) -> MassProperties {
        if density == 1.0 { self.mass } else { self.shape.mass_properties(density) }
    }

    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        let rows = Mat3::from_quat(pose.rotation).transpose().to_cols_array_2d().map(|row| row.map(f32x4::splat));
        let (mut min, mut max) = ([f32x4::splat(f32::MAX); 4], [f32x4::splat(f32::MIN); 4]);
        for [x, y, z] in &self.points {
            for (axis, row) in rows.iter().enumerate() {
                let turned = *x * row[0] + *y * row[1] + *z * row[2];
                (min[axis], max[axis]) = (min[axis].fast_min(turned), max[axis].fast_max(turned));
            }
        }
        let corner = |axes: [f32x4; 4], pick: fn(f32x4, f32x4) -> f32x4| {
            let [a, b, c, d] = f32x4::transpose(axes);
            Vec3::from_slice(&pick(pick(a, b), pick(c, d)).to_array()) + pose.translation
        };
        Aabb::new(corner(min, f32x4::fast_min), corner(max, f32x4::fast_max))
    }

    fn ccd_thickness(&self) -> f32 {
        self.thickness
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vec3, subdivisions: u32) -> Option<Box<dyn Shape>> {
        self.shape.scale_dyn(scale, subdivisions)
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.shape.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.shape.compute_local_bounding_sphere()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.shape.ccd_angular_thickness()
    }

    fn is_convex(&self) -> bool {
        true
    }

    fn shape_type(&self) -> ShapeType {
        self.shape.shape_type()
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.shape.as_typed_shape()
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.shape.as_support_map()
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        self.shape.as_polygonal_feature_map()
    }

    fn feature_normal_at_point(&self, part: SubShapeId, feature: FeatureId, point: Vec3) -> Option<Vec3> {
        self.shape.feature_normal_at_point(part, feature, point)
    }
}

impl PointQuery for Hull {
    fn project_local_point(&self, point: Vec3, solid: bool) -> PointProjection {
        self.shape.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        self.shape.project_local_point_and_get_feature(point)
    }
}

impl RayCast for Hull {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, reach: f32, solid: bool) -> Option<RayIntersection> {
        self.shape.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

#[test]
fn its_box_is_parrys() {
    use rand::{Rng, SeedableRng};
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let mut point = || Vec3::from(random.random::<[f32; 3]>()) * 4.0 - 2.0;
    for count in 4..40 {
        let plain = SharedShape::convex_hull(&(0..count).map(|_| point()).collect::<Vec<_>>()).unwrap();
        let pose = Pose::from_parts(point() * 500.0, glam::Quat::from_scaled_axis(point()));
        let (ours, theirs) = (Hull::quickened(plain.clone()).compute_aabb(&pose), plain.compute_aabb(&pose));
        // A float's step is 0.06 mm at a kilometre.
        assert!(ours.mins.abs_diff_eq(theirs.mins, 1e-4) && ours.maxs.abs_diff_eq(theirs.maxs, 1e-4), "{count}");
    }
}
