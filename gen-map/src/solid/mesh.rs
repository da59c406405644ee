//! A closed surface of triangles, and what can be done to one.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use foldhash::fast::FixedState;
use glam::{Affine3A, Mat3, Vec2, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::Geometry;
use serde::{Deserialize, Serialize};

use super::{Fault, require};

/// Vertices compared at one position. The tip of a cone has many, which the GLB's writer welds later.
const LONGEST_CHAIN: usize = 16;

/// Faces share their positions, so every edge has exactly two faces, and keep their own normals and UVs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solid {
    #[serde(with = "paddock_formats::bulk::raw")]
    pub positions: Vec<Vec3>,
    #[serde(with = "paddock_formats::bulk::raw")]
    pub faces: Vec<Face>,
}

/// Anticlockwise seen from outside.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Face {
    pub corners: [u32; 3],
    pub normals: [Vec3; 3],
    /// In metres along the surface.
    pub uvs: [Vec2; 3],
    /// An index into a list that the solid's owner keeps.
    pub material: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// Zero takes the face's own normal.
    pub normal: Vec3,
    pub uv: Vec2,
}

/// Gathers triangles into a solid, joining corners that are in exactly the same place.
#[derive(Default)]
pub(super) struct Builder {
    solid: Solid,
    indices: HashMap<[u32; 3], u32, FixedState>,
}

/// Adding zero makes -0 and 0 the same key.
fn bits(vector: Vec3) -> [u32; 3] {
    (vector + Vec3::ZERO).to_array().map(f32::to_bits)
}

/// Twice the triangle's area, along its normal.
pub(crate) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

pub(crate) fn overlap(a: Bounds, b: Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vec3>) -> Option<Bounds> {
    let single = points.into_iter().map(|point| Bounds { min: point, max: point });
    single.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
}

impl Builder {
    /// A triangle with two corners in one place is left out: its neighbours then meet along its one edge.
    pub(super) fn triangle(&mut self, vertices: [Vertex; 3]) {
        let [a, b, c] = vertices.map(|vertex| vertex.position);
        if a == b || b == c || c == a {
            return;
        }
        let corners = [a, b, c].map(|position| {
            *self.indices.entry(bits(position)).or_insert_with(|| {
                self.solid.positions.push(position);
                self.solid.positions.len() as u32 - 1
            })
        });
        let own = area_vector([a, b, c]).normalize_or(Vec3::Y);
        let normals = vertices.map(|vertex| vertex.normal.try_normalize().filter(|n| n.dot(own) > 0.0).unwrap_or(own));
        self.solid.faces.push(Face { corners, normals, uvs: vertices.map(|vertex| vertex.uv), material: 0 });
    }

    /// A triangle of a flat face, with UVs measured in its plane.
    pub(super) fn flat(&mut self, corners: [Vec3; 3], normal: Vec3) {
        let right = Vec3::Y.cross(normal).try_normalize().unwrap_or(Vec3::X);
        let down = right.cross(normal);
        let uv = |position: Vec3| Vec2::new(position.dot(right), position.dot(down));
        self.triangle(corners.map(|position| Vertex { position, normal, uv: uv(position) }));
    }

    pub(super) fn finish(self) -> Solid {
        self.solid
    }
}

impl Solid {
    pub(crate) fn triangle(&self, face: &Face) -> [Vec3; 3] {
        face.corners.map(|index| self.positions[index as usize])
    }

    pub(crate) fn added_to(&self, key: Key) -> Key {
        key.with(&self.positions).with(&self.faces)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        bounds_of(self.positions.iter().copied()).unwrap_or_default()
    }

    /// Whether some triangle is no higher than the rounding of its coordinates.
    pub(super) fn has_flat_face(&self) -> bool {
        self.faces.iter().map(|face| self.triangle(face)).any(|[a, b, c]| {
            let rounding = f32::EPSILON * a.abs().max(b.abs()).max(c.abs()).max_element();
            area_vector([a, b, c]).length() <= rounding * a.distance(b).max(b.distance(c)).max(c.distance(a))
        })
    }

    /// Negative if the faces look inward.
    pub(crate) fn volume(&self) -> f32 {
        let origin = self.positions.first().copied().unwrap_or_default();
        let cone = |face: &Face| {
            let [a, b, c] = self.triangle(face).map(|corner| (corner - origin).as_dvec3());
            a.dot(b.cross(c))
        };
        (self.faces.iter().map(cone).sum::<f64>() / 6.0) as f32
    }

    /// A transform that mirrors also turns the faces over, so that they still look outward. Textures scale with it.
    pub(crate) fn transformed(mut self, transform: Affine3A) -> Self {
        if transform == Affine3A::IDENTITY {
            return self;
        }
        let linear = Mat3::from(transform.matrix3);
        let for_normals = linear.inverse().transpose();
        let mirrors = linear.determinant() < 0.0;
        let is_squashed = (linear.x_axis.length() - linear.y_axis.length())
            .abs()
            .max((linear.y_axis.length() - linear.z_axis.length()).abs())
            > 1e-4;
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        if linear == Mat3::IDENTITY {
            return self;
        }
        for face in &mut self.faces {
            if mirrors {
                face.corners.swap(1, 2);
                face.normals.swap(1, 2);
                face.uvs.swap(1, 2);
            }
            for normal in &mut face.normals {
                *normal = (for_normals * *normal).normalize_or(*normal);
            }
            // Squashing a coarse solid can tip a smooth normal past its face.
            if is_squashed {
                let own = area_vector(face.corners.map(|corner| self.positions[corner as usize])).normalize_or_zero();
                face.normals =
                    face.normals.map(|moved| if moved.dot(own) < 0.01 { own.normalize_or(moved) } else { moved });
            }
        }
        self
    }

    /// Moves the surface outward by `distance`, keeping creases sharp. It is right while `distance` is small beside
    /// the radius of whatever curves towards it.
    pub(crate) fn grown(mut self, distance: f32) -> Result<Self, Fault> {
        let before: Vec<Vec3> = self.faces.iter().map(|face| area_vector(self.triangle(face))).collect();
        let mut normals: Vec<Vec<Vec3>> = vec![Vec::new(); self.positions.len()];
        for face in &self.faces {
            for (corner, normal) in face.corners.into_iter().zip(face.normals) {
                let known = &mut normals[corner as usize];
                if known.iter().all(|other| other.dot(normal) < 0.999) {
                    known.push(normal);
                }
            }
        }
        for (position, normals) in self.positions.iter_mut().zip(normals) {
            // The shortest step that goes `distance` along every normal, by damped least squares.
            let outer = |n: &Vec3| Mat3::from_cols(n * n.x, n * n.y, n * n.z);
            let system = normals.iter().map(outer).sum::<Mat3>() + Mat3::IDENTITY * 0.004;
            *position +=
                system.as_dmat3().inverse().mul_vec3(normals.iter().sum::<Vec3>().as_dvec3()).as_vec3() * distance;
        }
        let turned =
            self.faces.iter().zip(&before).filter(|(face, was)| area_vector(self.triangle(face)).dot(**was) < 0.0);
        let (turned, all): (f32, f32) =
            (turned.map(|(_, was)| was.length()).sum(), before.iter().map(|was| was.length()).sum());
        require(turned < 0.1 * all && self.volume() > 0.0, || "shrinking it that far turns it inside out".to_owned())?;
        Ok(self)
    }

    /// Gives each face its own normal.
    pub(crate) fn faceted(mut self) -> Self {
        for index in 0..self.faces.len() {
            let normal = area_vector(self.triangle(&self.faces[index])).normalize_or(Vec3::Y);
            self.faces[index].normals = [normal; 3];
        }
        self
    }

    pub(crate) fn painted(mut self, material: u32) -> Self {
        self.faces.iter_mut().for_each(|face| face.material = material);
        self
    }

    /// Takes in another solid as a separate shell.
    pub(crate) fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.faces.extend(other.faces.iter().map(|face| Face { corners: face.corners.map(|i| i + first), ..*face }));
    }

    /// Stretches one copy of a picture over each side of the solid, upright and reading from the left.
    pub(crate) fn with_decal_uvs(mut self) -> Self {
        let Bounds { min, max } = self.bounds();
        for index in 0..self.faces.len() {
            let corners = self.triangle(&self.faces[index]);
            let normal = area_vector(corners);
            let side = normal.abs().max_position();
            self.faces[index].uvs = corners.map(|corner| {
                let share = (corner - min) / (max - min).max(Vec3::splat(f32::EPSILON));
                let (u, v) = [(1.0 - share.z, 1.0 - share.y), (share.x, share.z), (share.x, 1.0 - share.y)][side];
                Vec2::new(if normal[side] > 0.0 { u } else { 1.0 - u }, v)
            });
        }
        self
    }

    /// Adds the faces of one material to `geometry`, measured from `origin`.
    pub(crate) fn draw(&self, material: u32, origin: Vec3, geometry: &mut Geometry) {
        // The vertices at one position are few, so each position heads a chain of them.
        let (mut latest, mut earlier) = (vec![None; self.positions.len()], vec![None; geometry.positions.len()]);
        for face in self.faces.iter().filter(|face| face.material == material) {
            let corners = self.triangle(face).map(|corner| corner - origin);
            // Cutting can leave a sliver that rounds to nothing.
            if area_vector(corners) == Vec3::ZERO {
                continue;
            }
            let triangle = [0, 1, 2].map(|corner| {
                let (normal, uv) = (face.normals[corner], face.uvs[corner]);
                let latest = &mut latest[face.corners[corner] as usize];
                let is_same = |&index: &usize| geometry.normals[index] == normal && geometry.uvs[index] == uv;
                std::iter::successors(*latest, |&index| earlier[index])
                    .take(LONGEST_CHAIN)
                    .find(is_same)
                    .unwrap_or_else(|| {
                        earlier.push(latest.replace(geometry.positions.len()));
                        geometry.positions.push(corners[corner]);
                        geometry.normals.push(normal);
                        geometry.uvs.push(uv);
                        geometry.positions.len() - 1
                    }) as u32
            });
            geometry.triangles.push(triangle);
        }
    }

    /// The same as [`Self::from_geometry`], but quick, as it joins no corners.
    pub(crate) fn unwelded(geometry: &Geometry) -> Self {
        let (used, triangles) = geometry.renumbered(geometry.triangles.iter().copied());
        let face = |corners: [u32; 3]| Face { corners, normals: [Vec3::Y; 3], uvs: [Vec2::ZERO; 3], material: 0 };
        let positions = used.iter().map(|&vertex| geometry.positions[vertex as usize]).collect();
        Self { positions, faces: triangles.into_iter().map(face).collect() }
    }

    /// The triangles of a drawn mesh, which need not be closed.
    pub(crate) fn from_geometry(geometry: &Geometry) -> Self {
        let mut builder = Builder::default();
        for triangle in &geometry.triangles {
            builder.triangle(triangle.map(|index| Vertex {
                position: geometry.positions[index as usize],
                normal: geometry.normals.get(index as usize).copied().unwrap_or_default(),
                uv: geometry.uvs.get(index as usize).copied().unwrap_or_default(),
            }));
        }
        builder.finish()
    }
}
