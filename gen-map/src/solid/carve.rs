//! Cutting one solid with another, through the Manifold library, whose results are always closed.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::{Vec2, Vec3};
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGL};

use super::mesh::Face;
use super::{Fault, Solid, area_vector, require};

/// Position, normal and UV.
const PROPERTIES: usize = 8;
/// Tells Manifold that the properties start with a normal, which it reverses on faces that a cutter leaves.
const HAS_NORMALS: u8 = 2;

/// A solid in the form that cutting needs. Every face keeps its material, normals and UVs, so a cut through a
/// smooth skin leaves no mark in its shading.
#[derive(Clone, Default)]
pub(crate) struct Carving(Manifold);

impl Carving {
    pub(crate) fn new(solid: &Solid) -> Result<Self, Fault> {
        let mut mesh = MeshGL { num_prop: PROPERTIES as u32, run_flags: vec![HAS_NORMALS], ..MeshGL::default() };
        let mut indices = HashMap::with_capacity_and_hasher(solid.faces.len(), FixedState::default());
        let mut first_at = vec![None; solid.positions.len()];
        for face in &solid.faces {
            for (corner, position) in solid.triangle(face).into_iter().enumerate() {
                let (normal, uv) = (face.normals[corner], face.uvs[corner]);
                let rest = [normal.x, normal.y, normal.z, uv.x, uv.y];
                let index = *indices.entry((face.corners[corner], rest.map(f32::to_bits))).or_insert_with(|| {
                    let index = (mesh.vert_properties.len() / PROPERTIES) as u32;
                    mesh.vert_properties.extend(position.to_array().into_iter().chain(rest));
                    let first = *first_at[face.corners[corner] as usize].get_or_insert(index);
                    if first != index {
                        mesh.merge_from_vert.push(index);
                        mesh.merge_to_vert.push(first);
                    }
                    index
                });
                mesh.tri_verts.push(index);
            }
            mesh.face_id.push(face.material);
        }
        let manifold = Manifold::from_mesh_gl(&mesh);
        require(manifold.status() == Error::NoError, || "it is not a closed solid, so it cannot be cut".to_owned())?;
        // Copies round a ring may overlap, and must be made one before they cut. A shell round a cavity stays whole.
        let shells: Vec<Self> = manifold.decompose().into_iter().map(Self).collect();
        let are_separate = shells.len() > 1 && shells.iter().all(|shell| shell.solid().volume() > 0.0);
        Ok(if are_separate { Self::united(&shells) } else { Self(manifold) })
    }

    /// Joining halves keeps each union small.
    pub(crate) fn united(all: &[Self]) -> Self {
        match all.split_at(all.len() / 2) {
            ([], rest) => rest.first().cloned().unwrap_or_default(),
            (first, second) => Self::united(first).joined(&Self::united(second)),
        }
    }

    pub(crate) fn without(&self, cutter: &Self) -> Self {
        Self(self.0.difference(&cutter.0))
    }

    pub(crate) fn within(&self, cutter: &Self) -> Self {
        Self(self.0.intersection(&cutter.0))
    }

    pub(crate) fn joined(&self, other: &Self) -> Self {
        Self(self.0.union(&other.0))
    }

    pub(crate) fn solid(&self) -> Solid {
        let mesh = self.0.get_mesh_gl(-1);
        let vertices: Vec<&[f32]> = mesh.vert_properties.chunks(PROPERTIES).collect();
        let merged: HashMap<u32, u32, FixedState> =
            mesh.merge_from_vert.iter().copied().zip(mesh.merge_to_vert.clone()).collect();
        let mut solid = Solid::default();
        let mut welded = Vec::with_capacity(vertices.len());
        for (index, vertex) in vertices.iter().enumerate() {
            // A vertex is merged into one that comes before it.
            welded.push(merged.get(&(index as u32)).map_or(solid.positions.len() as u32, |&to| welded[to as usize]));
            if welded[index] as usize == solid.positions.len() {
                solid.positions.push(Vec3::from_slice(vertex));
            }
        }
        for (index, &material) in mesh.face_id.iter().enumerate() {
            let corners = mesh.get_tri_verts(index).map(|corner| corner as usize);
            let own = area_vector(corners.map(|corner| Vec3::from_slice(vertices[corner]))).normalize_or(Vec3::Y);
            solid.faces.push(Face {
                corners: corners.map(|corner| welded[corner]),
                normals: corners.map(|corner| Vec3::from_slice(&vertices[corner][3..]).normalize_or(own)),
                uvs: corners.map(|corner| Vec2::from_slice(&vertices[corner][6..])),
                material,
            });
        }
        solid
    }
}
