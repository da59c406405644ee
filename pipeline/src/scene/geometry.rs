use glam::{Affine3A, Vec2, Vec3};
use paddock_formats::model::Bounds;

/// Triangles whose fronts are anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// In metres along the surface, unless the material is a decal. The writer applies the material's tile size.
    /// Empty means zero throughout.
    pub uvs: Vec<Vec2>,
    /// Linear RGB that multiplies the material's colour. Empty means white throughout.
    pub colours: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    pub fn append(&mut self, other: &Self) {
        let base = self.positions.len();
        self.positions.extend_from_slice(&other.positions);
        self.normals.extend_from_slice(&other.normals);
        let total = self.positions.len();
        append_optional(&mut self.uvs, &other.uvs, base, total, Vec2::ZERO);
        append_optional(&mut self.colours, &other.colours, base, total, Vec3::ONE);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|corner| corner + base as u32)));
    }

    /// A moved copy. Fronts still face outward after a mirroring transform.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        let mirrors = transform.matrix3.determinant() < 0.0;
        Self {
            positions: self.positions.iter().map(|&point| transform.transform_point3(point)).collect(),
            normals: self.normals.iter().map(|&normal| (for_normals * normal).normalize_or(Vec3::Y)).collect(),
            uvs: self.uvs.clone(),
            colours: self.colours.clone(),
            triangles: self.triangles.iter().map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] }).collect(),
        }
    }

    /// A point at the origin if there are no vertices.
    pub fn bounds(&self) -> Bounds {
        bounds_of(self.positions.iter().copied())
    }
}

pub(super) fn bounds_of(mut points: impl Iterator<Item = Vec3>) -> Bounds {
    let first = points.next().unwrap_or_default();
    points.fold(Bounds { min: first, max: first }, |bounds, point| Bounds {
        min: bounds.min.min(point),
        max: bounds.max.max(point),
    })
}

/// Joins two attributes of which either may be absent.
fn append_optional<T: Copy>(own: &mut Vec<T>, other: &[T], base: usize, total: usize, absent: T) {
    if !own.is_empty() || !other.is_empty() {
        own.resize(base, absent);
        own.extend_from_slice(other);
        own.resize(total, absent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle() -> Geometry {
        let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
        Geometry { positions, normals: vec![Vec3::Z; 3], triangles: vec![[0, 1, 2]], ..Geometry::default() }
    }

    #[test]
    fn a_mirrored_triangle_is_wound_to_match_its_normal() {
        let mirrored = triangle().transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
        let [a, b, c] = mirrored.triangles[0].map(|corner| mirrored.positions[corner as usize]);
        assert_eq!((b - a).cross(c - a), mirrored.normals[0]);
    }

    #[test]
    fn colours_stay_with_their_vertices_when_only_one_side_has_them() {
        let mut joined = triangle();
        joined.append(&Geometry { colours: vec![Vec3::X; 3], ..triangle() });
        joined.append(&triangle());
        assert_eq!(joined.colours, [[Vec3::ONE; 3], [Vec3::X; 3], [Vec3::ONE; 3]].concat());
        assert_eq!(joined.triangles[2], [6, 7, 8]);
    }
}
