//! A mesh of the GLB with its levels of detail, on its way to an `ArrayMesh`.

use std::collections::BTreeMap;

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
use godot::classes::base_material_3d::{Feature, Flags, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D};
use godot::obj::NewAlloc;
use godot::prelude::*;
use paddock_gltf::{Channels, Document, Fault};

use crate::convert::Convert;
use crate::tree::add;

/// In metres. Where surfaces are joined, each gives its coarsest level that is within each of these.
const ERRORS: [f32; 7] = [0.002, 0.006, 0.02, 0.06, 0.2, 0.6, 2.0];
/// A share of a mesh's area.
const SPECK: f32 = 0.01;

#[derive(Clone, Default)]
struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// These are empty if it has none.
    tangents: Vec<Vec4>,
    uvs: [Vec<Vector2>; 2],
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
    fn read(document: &Document, primitive: &paddock_gltf::Primitive) -> Result<Self, Fault> {
        let geometry = document.geometry(primitive, &[], Channels([0, 1].map(|set| Some((set, Affine2::IDENTITY)))))?;
        let lods = document.lods(primitive, geometry.positions.len())?;
        let level = |at: usize| {
            let within = at.checked_sub(1).and_then(|at| lods.iter().rfind(|lod| lod.0 <= ERRORS[at]));
            within.map_or(&geometry.triangles, |lod| &lod.1).as_flattened().to_vec()
        };
        let tangents =
            primitive.attributes.get("TANGENT").map(|&accessor| document.floats::<4>(accessor)).transpose()?;
        let uvs = |uvs: &Vec<Vec2>| uvs.iter().map(|uv| Vector2::new(uv.x, uv.y)).collect();
        Ok(Self {
            tangents: tangents.into_iter().flatten().map(Vec4::from).collect(),
            uvs: [&geometry.uvs, &geometry.second_uvs].map(uvs),
            colours: geometry.colours.iter().map(|it| Color::from_rgba(it.x, it.y, it.z, it.w)).collect(),
            levels: std::array::from_fn(level),
            positions: geometry.positions,
            normals: geometry.normals,
        })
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
        let turned = |it: &Vec4| transform.transform_vector3(it.truncate()).normalize_or(Vec3::X).extend(it.w);
        extend(&mut self.tangents, &other.tangents.iter().map(turned).collect::<Vec<_>>(), counts, Vec4::X + Vec4::W);
        self.uvs.iter_mut().zip(&other.uvs).for_each(|(own, more)| extend(own, more, counts, Vector2::ZERO));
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
        let tangents: PackedFloat32Array = self.tangents.iter().flat_map(Vec4::to_array).collect();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        for (kind, count, array) in [
            (ArrayType::VERTEX, self.positions.len(), vectors(&self.positions).to_variant()),
            (ArrayType::NORMAL, self.normals.len(), vectors(&self.normals).to_variant()),
            (ArrayType::TANGENT, self.tangents.len(), tangents.to_variant()),
            (ArrayType::TEX_UV, self.uvs[0].len(), PackedVector2Array::from(&self.uvs[0][..]).to_variant()),
            (ArrayType::TEX_UV2, self.uvs[1].len(), PackedVector2Array::from(&self.uvs[1][..]).to_variant()),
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
    pub(super) fn read(document: &Document, mesh: &paddock_gltf::Mesh) -> Result<Self, Fault> {
        let mut own = Self { name: mesh.name.clone().unwrap_or_default(), ..Self::default() };
        for primitive in &mesh.primitives {
            let material = primitive.material.ok_or_else(|| Fault::damaged("a mesh has no material"))?;
            own.surfaces.entry(material).or_default().append(&Surface::read(document, primitive)?, Affine3A::IDENTITY);
        }
        Ok(own)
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
                // It lies on another surface.
                _ if material.get_name() == paddock_formats::livery::NUMBER => continue,
                _ => return None,
            }
            count += 1;
        }
        (whole.tangents, whole.uvs, whole.colours) = Default::default();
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
