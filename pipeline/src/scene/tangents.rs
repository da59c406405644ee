//! Tangents for a normal map, by MikkTSpace, as glTF asks.

use std::collections::HashMap;

use bevy_mikktspace::{Ops, TangentSpace};
use glam::{Vec2, Vec3, Vec4};

use super::{Geometry, Material, Slot};

/// A mesh whose vertices have been split wherever their tangents differ.
pub struct Tangents {
    /// For each new vertex, the one that it is a copy of.
    pub vertices: Vec<u32>,
    /// A unit vector, then the sign of the bitangent.
    pub tangents: Vec<Vec4>,
    pub triangles: Vec<[u32; 3]>,
}

struct Libm;

impl Ops for Libm {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acosf(x)
    }
}

struct Corners<'a> {
    geometry: &'a Geometry,
    uvs: &'a [Vec2],
    tangents: Vec<Vec4>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.geometry.triangles[face][corner] as usize
    }
}

impl bevy_mikktspace::Geometry<Libm> for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.geometry.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.normals[self.vertex(face, corner)].normalize_or(Vec3::Y).into()
    }

    /// glTF's V runs down, and its normal maps have green up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.uvs.get(self.vertex(face, corner)).copied().unwrap_or_default();
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[3 * face + corner] = space.map_or(Vec4::W, |space| space.tangent_encoded().into());
    }
}

impl Tangents {
    /// `None` unless `material` has a normal map. `geometry` must have normals.
    pub fn of(geometry: &Geometry, material: &Material) -> Option<Self> {
        let map = material.maps.get(&Slot::Normal).or(material.maps.get(&Slot::ClearCoatNormal))?;
        let uvs = if map.channel == 0 { &geometry.uvs } else { &geometry.second_uvs };
        let mut corners = Corners { geometry, uvs, tangents: vec![Vec4::W; 3 * geometry.triangles.len()] };
        bevy_mikktspace::generate_tangents(&mut corners).ok()?;
        let (mut split, mut places) = (Self { vertices: vec![], tangents: vec![], triangles: vec![] }, HashMap::new());
        for (triangle, tangents) in geometry.triangles.iter().zip(corners.tangents.as_chunks::<3>().0) {
            let placed = [0, 1, 2].map(|corner| {
                let (vertex, tangent) = (triangle[corner], tangents[corner]);
                // A face with no area on the texture has no direction, and any will do.
                let any = geometry.normals[vertex as usize].normalize_or(Vec3::Y).any_orthonormal_vector();
                let tangent = tangent.truncate().normalize_or(any).extend(tangent.w);
                *places.entry((vertex, tangent.to_array().map(f32::to_bits))).or_insert_with(|| {
                    split.vertices.push(vertex);
                    split.tangents.push(tangent);
                    split.vertices.len() as u32 - 1
                })
            });
            split.triangles.push(placed);
        }
        Some(split)
    }
}
