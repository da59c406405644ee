//! Reads a GLB's nodes, meshes and materials.

use anyhow::{Context, Result, anyhow, ensure};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use paddock_gltf::{Channels, Document, Skin, Tree};
use serde_json::Value;

use super::finish::{self, Finish};
use super::textures::{self, Page};
use super::{Aabb, Geometry, Influence, Shading, Vertex};

/// Over a file's meshes, each counted once. A GPU's buffers hold no more.
const MOST_TRIANGLES: usize = 50_000_000;

pub(crate) struct Source {
    pub(super) nodes: Vec<Node>,
    /// The nodes of the scene, each after its parent.
    pub(super) order: Vec<usize>,
    pub(super) meshes: Vec<Vec<Primitive>>,
    pub(super) skins: Vec<Skin>,
    /// Names and base colours, by [`Material::index`].
    pub(super) materials: Vec<(String, Vec3)>,
    finishes: Vec<Finish>,
    pages: Vec<Page>,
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
    shadings: [Option<Shading>; 2],
    channels: Channels,
    double_sided: bool,
}

pub(super) struct Primitive {
    pub(super) geometry: paddock_gltf::Geometry,
    pub(super) influences: Vec<Influence>,
    pub(super) material: Material,
    pub(super) bounds: Aabb,
}

impl Source {
    pub(crate) fn is_skinned(&self) -> bool {
        !self.skins.is_empty()
    }

    /// With `posed`, the nodes stand as at the start of the file's last animation that is no steering sweep.
    pub(crate) fn read(glb: &[u8], posed: bool) -> Result<Self> {
        let document = Document::from_glb(glb).map_err(|fault| anyhow!("{fault}: {}", fault.hint))?;
        let mut whole = document.materials();
        // For primitives that name no material.
        whole.push(Default::default());
        ensure!(whole.len() <= i16::MAX as usize, "it has more than {} materials", i16::MAX);
        let channels: Vec<_> = whole.iter_mut().map(paddock_gltf::Material::pack_channels).collect();
        let (pages, finishes) = textures::paged(&whole)?;
        let material = |index: usize| {
            let own = whole.get(index)?;
            let shadings = finish::shadings(own, finishes[index].1);
            let (colour, opacity, double_sided) = (own.colour, own.opacity, own.double_sided);
            Some(Material { index, colour, opacity, shadings, channels: channels[index], double_sided })
        };
        let (mut meshes, mut triangles) = (Vec::new(), 0_usize);
        for mesh in document.meshes()? {
            let primitives = mesh.primitives.iter().filter(|it| it.has_triangles()).map(|primitive| {
                triangles = triangles.saturating_add(document.size(primitive, &mesh.weights)?);
                ensure!(triangles <= MOST_TRIANGLES, "it has more than {MOST_TRIANGLES} triangles");
                let material =
                    material(primitive.material.unwrap_or(whole.len() - 1)).context("its material is missing")?;
                Primitive::read(&document, primitive, &mesh.weights, material)
            });
            let primitives: Result<Vec<_>> = primitives.collect();
            meshes.push(primitives.with_context(|| format!("in the mesh `{}`", mesh.name.unwrap_or_default()))?);
        }
        let mut nodes = document.all("nodes")?;
        // A sweep follows the pose that it belongs to, and starts at full lock.
        let is_pose = |animation: &&Value| !animation["name"].as_str().is_some_and(|name| name.ends_with(".sweep"));
        if let Some(animation) = document.list("animations").iter().rfind(is_pose).filter(|_| posed) {
            let channels = animation["channels"].as_array().into_iter().flatten();
            channels.for_each(|channel| _ = apply_first_key(&document, animation, channel, &mut nodes));
        }
        let tree = Tree::of(nodes)?;
        let node = |(index, node): (usize, &paddock_gltf::Node)| {
            ensure!(node.mesh.is_none_or(|mesh| mesh < meshes.len()), "the mesh of node {index} does not exist");
            let (world, group) = (Affine3A::from_mat4(tree.worlds[index]), node.extras["group"].as_str());
            Ok(Node {
                parent: tree.parents[index],
                world,
                mesh: node.mesh,
                skin: node.skin,
                group: group.map(str::to_owned),
            })
        };
        let names = document.list("materials").iter().map(|json| json["name"].as_str().unwrap_or_default()).chain([""]);
        Ok(Self {
            nodes: tree.nodes.iter().enumerate().map(node).collect::<Result<_>>()?,
            order: tree.shown(&document)?,
            skins: document.skins()?,
            materials: names.zip(&whole).map(|(name, material)| (name.to_owned(), material.colour)).collect(),
            finishes: finishes.into_iter().map(|(finish, _)| finish).collect(),
            meshes,
            pages,
        })
    }

    /// Geometry with no triangles yet.
    pub(super) fn take_materials(&mut self) -> Geometry {
        let (pages, finishes) = (std::mem::take(&mut self.pages), std::mem::take(&mut self.finishes));
        Geometry { pages, finishes, ..Geometry::default() }
    }
}

/// `None` for a channel that moves no node, or cannot be read.
fn apply_first_key(
    document: &Document,
    animation: &Value,
    channel: &Value,
    nodes: &mut [paddock_gltf::Node],
) -> Option<()> {
    let index = |value: &Value| value.as_u64().map(|index| index as usize);
    let sampler = &animation["samplers"][index(&channel["sampler"])?];
    let node = nodes.get_mut(index(&channel["target"]["node"])?)?;
    // A cubic key starts with its incoming tangent.
    let first = usize::from(sampler["interpolation"] == "CUBICSPLINE");
    let key = Vec4::from(*document.floats::<4>(index(&sampler["output"])?).ok()?.get(first)?);
    let (mut scale, mut rotation, mut translation) = node.parts();
    match channel["target"]["path"].as_str()? {
        "translation" => translation = key.truncate(),
        "rotation" => rotation = Quat::from_vec4(key.normalize_or(Vec4::W)),
        "scale" => scale = key.truncate(),
        _ => return None,
    }
    node.matrix = Some(Mat4::from_scale_rotation_translation(scale, rotation, translation));
    Some(())
}

fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

impl Material {
    pub(super) fn shadings(&self) -> impl Iterator<Item = Shading> + use<> {
        self.shadings.into_iter().flatten()
    }
}

impl Primitive {
    fn read(
        document: &Document,
        primitive: &paddock_gltf::Primitive,
        weights: &[f32],
        material: Material,
    ) -> Result<Self> {
        let mut geometry = document.geometry(primitive, weights, material.channels)?;
        geometry.lods = document.lods(primitive, geometry.positions.len())?;
        let influences = document.influences(primitive, geometry.positions.len(), usize::MAX)?.into_iter();
        let packed = |it: paddock_gltf::Influence| Influence {
            joints: it.joints,
            weights: it.weights.map(|weight| (weight * f32::from(u16::MAX) + 0.5) as u16),
        };
        let mut read = Self {
            influences: influences.map(packed).collect(),
            bounds: Aabb::around(geometry.positions.iter().copied()),
            geometry,
            material,
        };
        if read.geometry.normals.is_empty() {
            let corners = read.geometry.triangles.as_flattened().iter();
            read.influences = corners.filter_map(|&corner| read.influences.get(corner as usize).copied()).collect();
            read.geometry = read.geometry.shaded();
        }
        if material.double_sided {
            read.add_backs();
        }
        Ok(read)
    }

    /// Each triangle again, facing the other way, so that one pipeline serves both kinds of material.
    fn add_backs(&mut self) {
        self.geometry.append(&self.geometry.clone().reversed());
        self.influences.extend_from_within(..);
    }

    pub(super) fn vertices(&self, transform: &Affine3A, tint: Vec3) -> impl Iterator<Item = Vertex> {
        let (turn, geometry) = (transform.matrix3.inverse_or_zero().transpose(), &self.geometry);
        let tint = tint.extend(self.material.opacity);
        geometry.positions.iter().zip(&geometry.normals).enumerate().map(move |(index, (position, normal))| {
            let normal = (turn * *normal).normalize_or(Vec3::Y) * f32::from(i16::MAX);
            let colour = geometry.colours.get(index).map_or(tint, |colour| colour * tint);
            Vertex {
                position: transform.transform_point3(*position),
                normal: [normal.x as i16, normal.y as i16, normal.z as i16, self.material.index as i16],
                uvs: [&geometry.uvs, &geometry.second_uvs].map(|uvs| uvs.get(index).copied().unwrap_or_default()),
                colour: [colour.x.sqrt(), colour.y.sqrt(), colour.z.sqrt(), colour.w].map(byte),
            }
        })
    }
}
