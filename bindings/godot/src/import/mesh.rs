//! A mesh of the GLB with its levels of detail, on its way to an `ArrayMesh`.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use gltf::accessor::{DataType, Iter};
use godot::classes::base_material_3d::{Feature, Flags, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D};
use godot::obj::NewAlloc;
use godot::prelude::*;
use paddock_formats::bulk::Lod;

use crate::convert::Convert;
use crate::tree::add;

/// In metres. Where surfaces are joined, each gives its coarsest level that is within each of these.
const ERRORS: [f32; 6] = [0.002, 0.006, 0.02, 0.06, 0.2, 0.6];
/// A share of a mesh's area.
const SPECK: f32 = 0.01;

#[derive(Clone, Default)]
struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// These two are empty if it has none.
    uvs: Vec<Vector2>,
    colours: Vec<Color>,
    /// The full triangles, anticlockwise, and then those for each of `ERRORS`.
    levels: [Vec<u32>; ERRORS.len() + 1],
}

/// Surfaces by the index of their material.
#[derive(Clone, Default)]
pub(super) struct Mesh {
    pub(super) name: String,
    surfaces: BTreeMap<usize, Surface>,
}

impl Surface {
    fn read(file: &gltf::Gltf, primitive: &gltf::Primitive) -> Option<Self> {
        let buffer = |_: gltf::Buffer| file.blob.as_deref();
        let reader = primitive.reader(buffer);
        let full: Vec<u32> = reader.read_indices()?.into_u32().collect();
        let indices = |lod: &Lod| -> Option<Vec<u32>> {
            let accessor = file.accessors().nth(lod.indices)?;
            Some(match accessor.data_type() {
                DataType::U16 => Iter::<u16>::new(accessor, buffer)?.map(u32::from).collect(),
                _ => Iter::<u32>::new(accessor, buffer)?.collect(),
            })
        };
        let lods = Lod::of(primitive.extras().as_deref());
        let level = |at: usize| {
            let within = at.checked_sub(1).and_then(|at| lods.iter().rfind(|lod| lod.error <= ERRORS[at]));
            within.and_then(indices).unwrap_or_else(|| full.clone())
        };
        let colour = |[r, g, b, a]: [f32; 4]| Color::from_rgba(r, g, b, a);
        let surface = Self {
            positions: reader.read_positions()?.map(Vec3::from).collect(),
            normals: reader.read_normals()?.map(Vec3::from).collect(),
            uvs: reader.read_tex_coords(0).into_iter().flat_map(|it| it.into_f32()).map(Vector2::from_array).collect(),
            colours: reader.read_colors(0).into_iter().flat_map(|it| it.into_rgba_f32()).map(colour).collect(),
            levels: std::array::from_fn(level),
        };
        surface.levels.iter().flatten().all(|index| (*index as usize) < surface.positions.len()).then_some(surface)
    }

    /// `transform` may not mirror.
    fn append(&mut self, other: &Self, transform: Affine3A) {
        fn extend<T: Copy>(own: &mut Vec<T>, more: &[T], [before, after]: [usize; 2], blank: T) {
            if !own.is_empty() || !more.is_empty() {
                own.resize(before, blank);
                own.extend(more);
                own.resize(after, blank);
            }
        }
        let counts = [self.positions.len(), self.positions.len() + other.positions.len()];
        self.positions.extend(other.positions.iter().map(|point| transform.transform_point3(*point)));
        self.normals.extend(other.normals.iter().map(|it| transform.transform_vector3(*it).normalize_or(Vec3::Y)));
        extend(&mut self.uvs, &other.uvs, counts, Vector2::ZERO);
        extend(&mut self.colours, &other.colours, counts, Color::WHITE);
        for (own, more) in self.levels.iter_mut().zip(&other.levels) {
            own.extend(more.iter().map(|index| index + counts[0] as u32));
        }
    }

    fn add_to(&self, mesh: &mut Gd<ArrayMesh>) {
        // Godot's fronts are clockwise.
        let wound = |level: &[u32]| {
            level
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[a, b, c]| [a, c, b])
                .map(|it| it as i32)
                .collect::<PackedInt32Array>()
        };
        let vectors = |all: &[Vec3]| all.iter().map(|it| it.convert()).collect::<PackedVector3Array>();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        for (kind, count, array) in [
            (ArrayType::VERTEX, self.positions.len(), vectors(&self.positions).to_variant()),
            (ArrayType::NORMAL, self.normals.len(), vectors(&self.normals).to_variant()),
            (ArrayType::TEX_UV, self.uvs.len(), PackedVector2Array::from(&self.uvs[..]).to_variant()),
            (ArrayType::COLOR, self.colours.len(), PackedColorArray::from(&self.colours[..]).to_variant()),
            (ArrayType::INDEX, self.levels[0].len(), wound(&self.levels[0]).to_variant()),
        ] {
            if count > 0 {
                arrays.set(kind.ord() as usize, &array);
            }
        }
        let mut lods = VarDictionary::new();
        for (error, [finer, level]) in ERRORS.into_iter().zip(self.levels.array_windows()) {
            if !level.is_empty() && level.len() < finer.len() {
                lods.set(error, &wound(level));
            }
        }
        mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays).lods(&lods).done();
    }
}

impl Mesh {
    pub(super) fn read(file: &gltf::Gltf, mesh: &gltf::Mesh) -> Option<Self> {
        let mut own = Self { name: mesh.name().unwrap_or_default().to_owned(), ..Self::default() };
        for primitive in mesh.primitives() {
            let surface = Surface::read(file, &primitive)?;
            own.surfaces.entry(primitive.material().index()?).or_default().append(&surface, Affine3A::IDENTITY);
        }
        Some(own)
    }

    pub(super) fn append(&mut self, other: &Self, transform: Affine3A) {
        for (material, surface) in &other.surfaces {
            self.surfaces.entry(*material).or_default().append(surface, transform);
        }
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.surfaces.values().map(|surface| surface.levels[0].len() / 3).sum()
    }

    /// Leaves out the surfaces that are too small to see from afar, unless they glow.
    pub(super) fn drop_specks(&mut self, materials: &[Gd<Material>]) {
        let area = |surface: &Surface| {
            let corners =
                surface.levels[0].as_chunks().0.iter().map(|it: &[u32; 3]| it.map(|at| surface.positions[at as usize]));
            corners.map(|[a, b, c]| (b - a).cross(c - a).length()).sum::<f32>()
        };
        let least = SPECK * self.surfaces.values().map(area).sum::<f32>();
        let glows = |material: usize| {
            let material = materials.get(material).and_then(|it| it.clone().try_cast::<BaseMaterial3D>().ok());
            material.is_some_and(|it| it.get_feature(Feature::EMISSION) && it.get_emission() != Color::BLACK)
        };
        self.surfaces.retain(|material, surface| glows(*material) || area(surface) >= least);
    }

    pub(super) fn centre(&self) -> Vec3 {
        let points = self.surfaces.values().flat_map(|surface| &surface.positions);
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(*point), max.max(*point)));
        min.midpoint(max)
    }

    pub(super) fn to_godot(&self, materials: &[Gd<Material>]) -> Gd<ArrayMesh> {
        let mut mesh = ArrayMesh::new_gd();
        mesh.set_name(&self.name);
        for (number, (material, surface)) in (0..).zip(&self.surfaces) {
            surface.add_to(&mut mesh);
            let Some(material) = materials.get(*material) else { continue };
            mesh.surface_set_material(number, material);
            mesh.surface_set_name(number, &material.get_name());
            if let Some(mut material) =
                material.clone().try_cast::<BaseMaterial3D>().ok().filter(|_| !surface.colours.is_empty())
            {
                material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
            }
        }
        mesh
    }

    /// Its opaque surfaces as one, if that would cast the same shadow in fewer draw calls.
    pub(super) fn shadow_caster(&self, materials: &[Gd<Material>]) -> Option<Gd<ArrayMesh>> {
        let (mut whole, mut count) = (Surface::default(), 0);
        for (material, surface) in &self.surfaces {
            let material = materials.get(*material)?.clone().try_cast::<BaseMaterial3D>().ok()?;
            match material.get_transparency() {
                Transparency::DISABLED => whole.append(surface, Affine3A::IDENTITY),
                Transparency::ALPHA => continue,
                _ => return None,
            }
            count += 1;
        }
        (whole.uvs, whole.colours) = Default::default();
        (count > 1).then(|| {
            let mut mesh = ArrayMesh::new_gd();
            whole.add_to(&mut mesh);
            mesh
        })
    }

    /// A new node under `parent` that shows it.
    pub(super) fn add_instance(&self, parent: &Gd<Node>, name: &str, materials: &[Gd<Material>]) -> Gd<Node3D> {
        let mut shown = add::<MeshInstance3D>(parent, name);
        shown.set_mesh(&self.to_godot(materials));
        if let Some(caster) = self.shadow_caster(materials) {
            add_shadow::<MeshInstance3D>(shown.clone().upcast()).set_mesh(&caster);
        }
        shown.upcast()
    }
}

/// A child that casts the shadow of `shown` in its place.
pub(super) fn add_shadow<T: Inherits<GeometryInstance3D> + Inherits<Node> + NewAlloc>(
    mut shown: Gd<GeometryInstance3D>,
) -> Gd<T> {
    shown.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    let caster = add::<T>(&shown, "Shadow");
    caster.clone().upcast::<GeometryInstance3D>().set_cast_shadows_setting(ShadowCastingSetting::SHADOWS_ONLY);
    caster
}
