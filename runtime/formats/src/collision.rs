//! What wheels and feet meet: convex solids, and welded triangle meshes.

use std::borrow::Cow;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::bulk::Bulk;
use crate::model::Model;
use crate::{Error, Out, require};

/// A convex solid. Capsules and cylinders run from `from` to `to`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Shape {
    Box { centre: Vec3, size: Vec3, rotation: Quat },
    Sphere { centre: Vec3, radius: f32 },
    Capsule { from: Vec3, to: Vec3, radius: f32 },
    Cylinder { from: Vec3, to: Vec3, radius: f32 },
    Hull { points: Vec<Vec3> },
}

impl Shape {
    /// The shape after a uniform scale, a rotation and a translation, in that order.
    pub fn placed(&self, scale: f32, turn: Quat, translation: Vec3) -> Self {
        let place = |point: &Vec3| turn * (*point * scale) + translation;
        match self {
            Self::Box { centre, size, rotation } => {
                Self::Box { centre: place(centre), size: size * scale, rotation: turn * *rotation }
            }
            Self::Sphere { centre, radius } => Self::Sphere { centre: place(centre), radius: radius * scale },
            Self::Capsule { from, to, radius } => {
                Self::Capsule { from: place(from), to: place(to), radius: radius * scale }
            }
            Self::Cylinder { from, to, radius } => {
                Self::Cylinder { from: place(from), to: place(to), radius: radius * scale }
            }
            Self::Hull { points } => Self::Hull { points: points.iter().map(place).collect() },
        }
    }

    /// Where it stands in an engine whose shapes are about their own origin, with capsules and cylinders along Y.
    pub fn frame(&self) -> (Vec3, Quat) {
        match *self {
            Self::Box { centre, rotation, .. } => (centre, rotation.normalize()),
            Self::Sphere { centre, .. } => (centre, Quat::IDENTITY),
            Self::Capsule { from, to, .. } | Self::Cylinder { from, to, .. } => {
                (from.midpoint(to), Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)))
            }
            Self::Hull { .. } => (Vec3::ZERO, Quat::IDENTITY),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let has_volume = match self {
            Self::Box { size, .. } => size.min_element() > 0.0,
            Self::Sphere { radius, .. } | Self::Capsule { radius, .. } => *radius > 0.0,
            Self::Cylinder { from, to, radius } => *radius > 0.0 && from != to,
            Self::Hull { points } => points.len() >= 4,
        };
        require(has_volume, || "it has no volume".to_owned())
    }
}

/// Everything static in a level or a track, in its frame. It is bulk data, so it is kept in the GLB.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collision {
    /// Names of palette materials. Meshes and solids refer to them by index.
    pub surfaces: Vec<String>,
    pub meshes: Vec<CollisionMesh>,
    pub solids: Vec<Solid>,
}

/// Triangles that share their vertices, so that a wheel feels no seam. Their fronts are anticlockwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CollisionMesh {
    #[serde(with = "crate::bulk::raw")]
    pub positions: Vec<Vec3>,
    #[serde(with = "crate::bulk::raw")]
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    #[serde(with = "crate::bulk::raw")]
    pub surfaces: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    pub shape: Shape,
    pub surface: u16,
}

/// The array that holds an [`Outline`] as JSON. Mesh `N` is in `collision.N.positions`, `.triangles` and `.surfaces`.
const OUTLINE: &str = "collision";

#[derive(Serialize, Deserialize)]
struct Outline<'a> {
    surfaces: Cow<'a, [String]>,
    meshes: usize,
    solids: Cow<'a, [Solid]>,
}

impl Collision {
    /// The index of the material `name` in [`Collision::surfaces`], to which it is added if need be.
    pub fn surface(&mut self, name: &str) -> u16 {
        let index = self.surfaces.iter().position(|known| known == name).unwrap_or_else(|| {
            self.surfaces.push(name.to_owned());
            self.surfaces.len() - 1
        });
        index as u16
    }

    pub fn add_solid(&mut self, shape: Shape, surface: &str) {
        let surface = self.surface(surface);
        self.solids.push(Solid { shape, surface });
    }

    /// Adds a model's colliders, scaled, then turned, then moved.
    pub fn add_model(&mut self, model: &Model, scale: f32, rotation: Quat, translation: Vec3) {
        for collider in model.colliders.values() {
            self.add_solid(collider.shape.placed(scale, rotation, translation), &collider.surface);
        }
    }

    pub fn append(&mut self, mut other: Self) {
        let renumbered: Vec<u16> = other.surfaces.iter().map(|name| self.surface(name)).collect();
        let of_solids = other.solids.iter_mut().map(|solid| &mut solid.surface);
        for surface in other.meshes.iter_mut().flat_map(|mesh| &mut mesh.surfaces).chain(of_solids) {
            *surface = renumbered[usize::from(*surface)];
        }
        self.meshes.append(&mut other.meshes);
        self.solids.append(&mut other.solids);
    }

    /// All its meshes as one, with the triangles of each surface together.
    pub fn merged_mesh(&self) -> CollisionMesh {
        let (mut positions, mut faces) = (Vec::new(), Vec::new());
        for mesh in &self.meshes {
            let first = positions.len() as u32;
            positions.extend(&mesh.positions);
            faces.extend(mesh.surfaces.iter().copied().zip(mesh.triangles.iter().map(|it| it.map(|at| first + at))));
        }
        faces.sort_by_key(|(surface, _)| *surface);
        let (surfaces, triangles) = faces.into_iter().unzip();
        CollisionMesh { positions, triangles, surfaces }
    }

    /// Each stretch of `mesh`'s triangles that has one surface: that one's name, and how many there are.
    pub fn surface_runs(&self, mesh: &CollisionMesh) -> Vec<(&str, usize)> {
        mesh.surfaces.chunk_by(PartialEq::eq).map(|run| (&*self.surfaces[usize::from(run[0])], run.len())).collect()
    }

    /// The named arrays from which [`Collision::from_glb`] reads it back.
    #[doc(hidden)]
    pub fn to_arrays(&self) -> Vec<(String, Cow<'_, [u8]>)> {
        if self.meshes.is_empty() && self.solids.is_empty() {
            return Vec::new();
        }
        let outline =
            Outline { surfaces: Cow::from(&self.surfaces), meshes: self.meshes.len(), solids: Cow::from(&self.solids) };
        let mut arrays = vec![(OUTLINE.to_owned(), serde_json::to_vec(&outline).unwrap_or_default().into())];
        for (index, mesh) in self.meshes.iter().enumerate() {
            let parts: [(_, &[u8]); 3] = [
                ("positions", bytemuck::cast_slice(&mesh.positions)),
                ("triangles", bytemuck::cast_slice(&mesh.triangles)),
                ("surfaces", bytemuck::cast_slice(&mesh.surfaces)),
            ];
            arrays.extend(parts.map(|(part, bytes)| (format!("{OUTLINE}.{index}.{part}"), bytes.into())));
        }
        arrays
    }

    /// The collision that a level's or a track's GLB holds, with every index checked. It is empty if there is none.
    pub fn from_glb(glb: &[u8]) -> Result<Self, String> {
        let bulk = Bulk::read(glb)?;
        if !bulk.contains(OUTLINE) {
            return Ok(Self::default());
        }
        let outline: Outline = serde_json::from_slice(bulk.bytes(OUTLINE)?).map_err(|error| error.to_string())?;
        let mesh = |index| {
            Ok(CollisionMesh {
                positions: bulk.array(&format!("{OUTLINE}.{index}.positions"))?,
                triangles: bulk.array(&format!("{OUTLINE}.{index}.triangles"))?,
                surfaces: bulk.array(&format!("{OUTLINE}.{index}.surfaces"))?,
            })
        };
        let meshes = (0..outline.meshes).map(mesh).collect::<Result<_, String>>()?;
        let collision = Self { surfaces: outline.surfaces.into_owned(), meshes, solids: outline.solids.into_owned() };
        collision.validate().map_err(|cause| format!("its collision is wrong: {cause}"))?;
        Ok(collision)
    }

    /// That of the level or the track `name`.
    pub fn load(out: &Out, name: &str) -> Result<Self, Error> {
        let file = format!("map/{name}.glb");
        Self::from_glb(&out.bytes(&file)?).map_err(|cause| out.damaged(&file, cause))
    }

    fn validate(&self) -> Result<(), String> {
        let known = |surface: &u16| usize::from(*surface) < self.surfaces.len();
        for mesh in &self.meshes {
            let in_range = mesh.triangles.iter().flatten().all(|&corner| (corner as usize) < mesh.positions.len());
            require(in_range, || "a triangle names a missing vertex".to_owned())?;
            require(mesh.positions.iter().all(|point| point.is_finite()), || "a vertex is not finite".to_owned())?;
            let surfaced = mesh.surfaces.len() == mesh.triangles.len() && mesh.surfaces.iter().all(known);
            require(surfaced, || "a triangle has no surface".to_owned())?;
        }
        for solid in &self.solids {
            require(known(&solid.surface), || "a solid has no surface".to_owned())?;
            solid.shape.validate()?;
        }
        Ok(())
    }
}
