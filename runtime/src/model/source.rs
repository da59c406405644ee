//! Reads a GLB's nodes, meshes and materials.

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use paddock_formats::bulk::Lod;

use super::textures::{Mapping, Page, Textures};
use super::{Aabb, BRIGHTEST_EMISSION, Influence, Vertex};

pub(crate) struct Source {
    pub(super) nodes: Vec<Node>,
    /// The nodes of the scene, each after its parent.
    pub(super) order: Vec<usize>,
    pub(super) meshes: Vec<Vec<Primitive>>,
    /// For each joint of each skin, its node and its inverse bind matrix.
    pub(super) skins: Vec<Vec<(usize, Affine3A)>>,
    /// Names and base colours, by [`Material::index`].
    pub(super) materials: Vec<(String, Vec3)>,
    pub(super) pages: Vec<Page>,
}

pub(super) struct Node {
    pub(super) parent: Option<usize>,
    /// Its transform in the file's frame.
    pub(super) world: Affine3A,
    pub(super) mesh: Option<usize>,
    pub(super) skin: Option<usize>,
    /// The moving group of a vehicle that it stands for.
    pub(super) group: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Material {
    pub(super) index: usize,
    pub(super) colour: Vec3,
    opacity: f32,
    surface: [u8; 4],
    emission: [u8; 4],
    pub(super) page: usize,
    pub(super) blended: bool,
}

pub(super) struct Primitive {
    pub(super) positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colours: Vec<Vec4>,
    pub(super) influences: Vec<Influence>,
    /// Each level's error and indices, from fine to coarse.
    details: Vec<(f32, Vec<u32>)>,
    pub(super) material: Material,
    pub(super) bounds: Aabb,
}

impl Source {
    pub(crate) fn is_skinned(&self) -> bool {
        !self.skins.is_empty()
    }

    /// With `posed`, the nodes stand as at the start of the file's last animation that is no steering sweep.
    pub(crate) fn read(glb: &[u8], posed: bool) -> Result<Self> {
        let file = super::checks::open(glb)?;
        let blob = file.blob.as_deref().unwrap_or_default();
        let textures = Textures::read(&file, blob)?;
        let mut materials: Vec<_> = file
            .materials()
            .map(|material| {
                let colour = Vec4::from(material.pbr_metallic_roughness().base_color_factor());
                (material.name().unwrap_or_default().to_owned(), colour.truncate())
            })
            .collect();
        // For primitives that name no material.
        materials.push((String::new(), Vec3::ONE));
        let mut meshes = Vec::new();
        for mesh in file.meshes() {
            let triangles = mesh.primitives().filter(|primitive| primitive.mode() == gltf::mesh::Mode::Triangles);
            let primitives = triangles.map(|primitive| {
                let material = Material::read(&primitive.material(), materials.len() - 1, &textures);
                Primitive::read(&file, blob, &primitive, material)
            });
            let primitives: Result<Vec<_>> = primitives.collect();
            meshes.push(primitives.with_context(|| format!("in the mesh `{}`", mesh.name().unwrap_or_default()))?);
        }
        let skins = file.skins().map(|skin| {
            let mut binds = skin.reader(|_| Some(blob)).read_inverse_bind_matrices().into_iter().flatten();
            let mut next = || binds.next().map_or(Mat4::IDENTITY, |bind| Mat4::from_cols_array_2d(&bind));
            skin.joints().map(|joint| (joint.index(), Affine3A::from_mat4(next()))).collect()
        });
        let (nodes, order) = read_nodes(&file, blob, posed)?;
        Ok(Self { nodes, order, meshes, skins: skins.collect(), materials, pages: textures.pages })
    }
}

fn read_nodes(file: &gltf::Gltf, blob: &[u8], posed: bool) -> Result<(Vec<Node>, Vec<usize>)> {
    #[derive(serde::Deserialize)]
    struct Extras {
        group: String,
    }
    let mut locals: Vec<_> = file.nodes().map(|node| node.transform()).collect();
    // A sweep follows the pose that it belongs to, and starts at full lock.
    let poses = file.animations().filter(|animation| !animation.name().is_some_and(|name| name.ends_with(".sweep")));
    if let Some(animation) = poses.last().filter(|_| posed) {
        apply_first_keys(&animation, blob, &mut locals);
    }
    let nodes = file.nodes().zip(locals).map(|(node, local)| Node {
        parent: None,
        world: Affine3A::from_mat4(Mat4::from_cols_array_2d(&local.matrix())),
        mesh: node.mesh().map(|mesh| mesh.index()),
        skin: node.skin().map(|skin| skin.index()),
        group: node.extras().as_ref().and_then(|text| Some(serde_json::from_str::<Extras>(text.get()).ok()?.group)),
    });
    let mut nodes: Vec<Node> = nodes.collect();
    let scene = file.default_scene().or_else(|| file.scenes().next()).context("it has no scene")?;
    let mut waiting: Vec<_> = scene.nodes().collect();
    let mut order = Vec::new();
    while let Some(node) = waiting.pop() {
        ensure!(order.len() < nodes.len(), "its nodes do not form a tree");
        order.push(node.index());
        let world = nodes[node.index()].world;
        for child in node.children() {
            let entry = &mut nodes[child.index()];
            (entry.parent, entry.world) = (Some(node.index()), world * entry.world);
            waiting.push(child);
        }
    }
    Ok((nodes, order))
}

fn apply_first_keys(animation: &gltf::Animation, blob: &[u8], locals: &mut [gltf::scene::Transform]) {
    use gltf::animation::{Interpolation, util::ReadOutputs};
    for channel in animation.channels() {
        let local = &mut locals[channel.target().node().index()];
        let (mut translation, mut rotation, mut scale) = local.clone().decomposed();
        // A cubic key starts with its incoming tangent.
        let first = usize::from(channel.sampler().interpolation() == Interpolation::CubicSpline);
        match channel.reader(|_| Some(blob)).read_outputs() {
            Some(ReadOutputs::Translations(mut keys)) => translation = keys.nth(first).unwrap_or(translation),
            Some(ReadOutputs::Rotations(keys)) => rotation = keys.into_f32().nth(first).unwrap_or(rotation),
            Some(ReadOutputs::Scales(mut keys)) => scale = keys.nth(first).unwrap_or(scale),
            _ => {}
        }
        *local = gltf::scene::Transform::Decomposed { translation, rotation, scale };
    }
}

fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

impl Material {
    fn read(material: &gltf::Material, default_index: usize, textures: &Textures) -> Self {
        let pbr = material.pbr_metallic_roughness();
        let colour = Vec4::from(pbr.base_color_factor());
        let slot = pbr.base_color_texture().and_then(|info| textures.slot(&info.texture()));
        let (page, layer, mapping) = slot.unwrap_or((0, 0, Mapping::None));
        let strength = material.extension_value("KHR_materials_emissive_strength");
        let strength = strength.and_then(|extension| extension.get("emissiveStrength")?.as_f64()).unwrap_or(1.0);
        // Only base colour textures are read, and a factor that was meant to scale another would be too strong.
        let emission = Vec3::from(material.emissive_factor()) * f32::from(material.emissive_texture().is_none());
        let metallic = pbr.metallic_factor() * f32::from(pbr.metallic_roughness_texture().is_none());
        let peak = emission.max_element().max(1e-6);
        let [red, green, blue] = (emission / peak).to_array().map(byte);
        let blended = material.alpha_mode() == gltf::material::AlphaMode::Blend;
        Self {
            index: material.index().unwrap_or(default_index),
            colour: colour.truncate(),
            opacity: if blended { colour.w } else { 1.0 },
            surface: [byte(pbr.roughness_factor()), byte(metallic), layer, mapping as u8],
            emission: [red, green, blue, byte((peak * strength as f32 / BRIGHTEST_EMISSION).sqrt())],
            page,
            blended: blended || material.alpha_mode() == gltf::material::AlphaMode::Mask,
        }
    }
}

impl Primitive {
    fn read(file: &gltf::Gltf, blob: &[u8], primitive: &gltf::Primitive, material: Material) -> Result<Self> {
        let reader = primitive.reader(|_| Some(blob));
        let positions: Vec<Vec3> =
            reader.read_positions().context("its positions are cut short")?.map(Vec3::from).collect();
        let all = || (0..positions.len() as u32).collect();
        let mut details = vec![(0.0, reader.read_indices().map_or_else(all, |indices| indices.into_u32().collect()))];
        for lod in Lod::of(primitive.extras().as_deref()) {
            let indices = file.accessors().nth(lod.indices).and_then(|accessor| read_indices(accessor, blob));
            details.push((lod.error, indices.context("a level of detail is cut short")?));
        }
        let in_range = details.iter().flat_map(|(_, indices)| indices).all(|&index| (index as usize) < positions.len());
        ensure!(in_range, "a triangle names a vertex that does not exist");
        let joints = reader.read_joints(0).into_iter().flat_map(|joints| joints.into_u16());
        let weights = reader.read_weights(0).into_iter().flat_map(|weights| weights.into_u16());
        let mut read = Self {
            normals: reader.read_normals().into_iter().flatten().map(Vec3::from).collect(),
            uvs: reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).map(Vec2::from).collect(),
            colours: reader.read_colors(0).into_iter().flat_map(|rgba| rgba.into_rgba_f32()).map(Vec4::from).collect(),
            influences: joints.zip(weights).map(|(joints, weights)| Influence { joints, weights }).collect(),
            bounds: Aabb::around(positions.iter().copied()),
            positions,
            details,
            material,
        };
        if read.normals.len() != read.positions.len() {
            read.make_normals();
        }
        if primitive.material().double_sided() {
            read.add_backs();
        }
        Ok(read)
    }

    fn make_normals(&mut self) {
        self.normals = vec![Vec3::ZERO; self.positions.len()];
        for corners in self.details[0].1.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| self.positions[corners[corner] as usize]);
            corners.iter().for_each(|&corner| self.normals[corner as usize] += (b - a).cross(c - a));
        }
    }

    /// Each triangle again, facing the other way, so that one pipeline serves both kinds of material.
    fn add_backs(&mut self) {
        let count = self.positions.len();
        self.positions.extend_from_within(..);
        self.uvs.extend_from_within(..);
        self.colours.extend_from_within(..);
        self.influences.extend_from_within(..);
        self.normals.extend_from_within(..);
        self.normals[count..].iter_mut().for_each(|normal| *normal = -*normal);
        for (_, indices) in &mut self.details {
            indices.truncate(indices.len() / 3 * 3);
            let backs: Vec<u32> = indices.iter().rev().map(|index| index + count as u32).collect();
            indices.extend(backs);
        }
    }

    pub(super) fn indices_within(&self, error: f32) -> &[u32] {
        let coarsest = self.details.iter().rposition(|detail| error > 0.0 && detail.0 <= error);
        &self.details[coarsest.unwrap_or(0)].1
    }

    pub(super) fn vertices(&self, transform: &Affine3A, tint: Vec3) -> impl Iterator<Item = Vertex> {
        let turn = transform.matrix3.inverse_or_zero().transpose();
        let tint = tint.extend(self.material.opacity);
        self.positions.iter().zip(&self.normals).enumerate().map(move |(index, (position, normal))| {
            let normal = (turn * *normal).normalize_or(Vec3::Y) * f32::from(i16::MAX);
            let colour = self.colours.get(index).map_or(tint, |colour| colour * tint);
            Vertex {
                position: transform.transform_point3(*position),
                normal: [normal.x as i16, normal.y as i16, normal.z as i16, self.material.index as i16],
                uv: self.uvs.get(index).copied().unwrap_or_default(),
                colour: [colour.x.sqrt(), colour.y.sqrt(), colour.z.sqrt(), colour.w].map(byte),
                surface: self.material.surface,
                emission: self.material.emission,
            }
        })
    }
}

fn read_indices(accessor: gltf::Accessor, blob: &[u8]) -> Option<Vec<u32>> {
    use gltf::accessor::{DataType, Iter};
    super::checks::indices(&accessor).ok()?;
    match accessor.data_type() {
        DataType::U16 => Some(Iter::<u16>::new(accessor, |_| Some(blob))?.map(u32::from).collect()),
        DataType::U32 => Some(Iter::<u32>::new(accessor, |_| Some(blob))?.collect()),
        _ => None,
    }
}
