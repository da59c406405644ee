//! Between glam's types and Godot's. Their axes and units are the same.

use glam::{Affine3A, Mat3, Quat, Vec3};
use godot::prelude::*;
use paddock_vehicle::Transform;

pub(crate) trait Convert<To> {
    fn convert(self) -> To;
}

impl Convert<Vector3> for Vec3 {
    fn convert(self) -> Vector3 {
        Vector3::from_array(self.into())
    }
}

impl Convert<Vec3> for Vector3 {
    fn convert(self) -> Vec3 {
        self.to_array().into()
    }
}

impl Convert<Affine3A> for Transform3D {
    fn convert(self) -> Affine3A {
        let [x, y, z] = self.basis.to_cols().map(Convert::convert);
        Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), self.origin.convert())
    }
}

impl Convert<Transform3D> for Affine3A {
    fn convert(self) -> Transform3D {
        let [x, y, z, origin] = self.to_cols_array_2d().map(Vector3::from_array);
        Transform3D::from_cols(x, y, z, origin)
    }
}

impl Convert<Transform3D> for Transform {
    fn convert(self) -> Transform3D {
        self.affine().convert()
    }
}

/// Without its scale.
pub(crate) fn rigid(transform: Transform3D) -> Transform {
    let [x, y, z] = transform.basis.to_cols().map(|axis| axis.convert().normalize());
    Transform {
        translation: transform.origin.convert(),
        rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize(),
    }
}

/// As a `MultiMesh`'s buffer has it: by rows.
pub(crate) fn instance_rows(columns: [Vec3; 4]) -> impl Iterator<Item = f32> {
    (0..3).flat_map(move |row| columns.map(|column| column[row]))
}
