//! A baked vehicle's GLB, read back as one mesh for each group, with its paint made fit for the game.

use std::io::Cursor;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;
use image::{ImageFormat, Rgba, RgbaImage};
use indexmap::IndexMap;
use paddock_pipeline::colour::{encoded, linear};
use paddock_pipeline::scene::{Geometry, Material, Mesh, Texture};

/// Texels along a side of a texture of one colour. Unity compresses in blocks of four.
const PLAIN_SIDE: u32 = 4;

pub(super) struct Meshes {
    pub(super) materials: IndexMap<String, Material>,
    /// In the vehicle's frame. `None` is what is in no group.
    pub(super) by_group: IndexMap<Option<String>, Mesh>,
}

impl Meshes {
    pub(super) fn read(glb: &[u8]) -> Result<Self, String> {
        let file = gltf::Gltf::from_slice(glb).map_err(|cause| cause.to_string())?;
        let blob = file.blob.as_deref().unwrap_or_default();
        let mut meshes = Self { materials: IndexMap::new(), by_group: IndexMap::new() };
        for node in file.scenes().flat_map(|scene| scene.nodes()) {
            meshes.add(&node, Affine3A::IDENTITY, None, blob);
        }
        Ok(meshes)
    }

    fn add(&mut self, node: &gltf::Node, parent: Affine3A, group: Option<String>, blob: &[u8]) {
        let transform = parent * Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        let extras = node.extras().as_ref().and_then(|raw| serde_json::from_str::<serde_json::Value>(raw.get()).ok());
        let group = extras.and_then(|extras| Some(extras["group"].as_str()?.to_owned())).or(group);
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let name = primitive.material().name().unwrap_or_default().to_owned();
            let mesh = self.by_group.entry(group.clone()).or_default();
            mesh.add(&name, &geometry(&primitive, blob).transformed(transform));
            self.materials.entry(name).or_insert_with(|| material(&primitive.material(), blob));
        }
        node.children().for_each(|child| self.add(&child, transform, group.clone(), blob));
    }

    /// The game replaces the colour of the first material with the dye's, which is white if there is none. So this
    /// moves the colour of `name` into its texture.
    pub(super) fn bake_colour(&mut self, name: &str) -> Result<(), image::ImageError> {
        let Some(material) = self.materials.get_mut(name) else { return Ok(()) };
        let mut image = match &material.texture {
            Some(texture) => image::load_from_memory(&texture.image)?.into_rgba8(),
            None => RgbaImage::from_pixel(PLAIN_SIDE, PLAIN_SIDE, Rgba([u8::MAX; 4])),
        };
        let tinted = material.colour.to_array().map(|tint| {
            std::array::from_fn::<u8, 256, _>(|byte| {
                (255.0 * encoded(tint * linear(byte as f32 / 255.0))).round() as u8
            })
        });
        for texel in image.pixels_mut() {
            texel.0.iter_mut().zip(&tinted).for_each(|(channel, tinted)| *channel = tinted[usize::from(*channel)]);
        }
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        let (tile, cutout) = material.texture.as_ref().map_or((Some(1.0), false), |old| (old.tile, old.cutout));
        material.texture = Some(Texture { image: png.into_inner().into(), tile, gain: 1.0, cutout });
        material.colour = Vec3::ONE;
        Ok(())
    }
}

pub(super) fn area(geometry: &Geometry) -> f32 {
    let corners = geometry.triangles.iter().map(|corners| corners.map(|corner| geometry.positions[corner as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn geometry(primitive: &gltf::Primitive, blob: &[u8]) -> Geometry {
    let reader = primitive.reader(|_| Some(blob));
    let indices: Vec<u32> = reader.read_indices().into_iter().flat_map(|indices| indices.into_u32()).collect();
    Geometry {
        positions: reader.read_positions().into_iter().flatten().map(Vec3::from).collect(),
        normals: reader.read_normals().into_iter().flatten().map(Vec3::from).collect(),
        uvs: reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).map(Vec2::from).collect(),
        colours: reader.read_colors(0).into_iter().flat_map(|each| each.into_rgb_f32()).map(Vec3::from).collect(),
        triangles: indices.as_chunks().0.to_vec(),
    }
}

fn material(read: &gltf::Material, blob: &[u8]) -> Material {
    let pbr = read.pbr_metallic_roughness();
    let [red, green, blue, opacity] = pbr.base_color_factor();
    let texture = pbr.base_color_texture().and_then(|info| {
        let gltf::image::Source::View { view, .. } = info.texture().source().source() else { return None };
        Some(Texture {
            image: blob.get(view.offset()..view.offset() + view.length())?.into(),
            // The UVs are already in repeats.
            tile: (info.texture().sampler().wrap_s() == WrappingMode::Repeat).then_some(1.0),
            gain: 1.0,
            cutout: read.alpha_mode() == AlphaMode::Mask,
        })
    });
    let strength = read.extension_value("KHR_materials_emissive_strength");
    let strength = strength.and_then(|extension| extension["emissiveStrength"].as_f64()).unwrap_or(1.0);
    Material {
        colour: Vec3::new(red, green, blue),
        opacity,
        roughness: pbr.roughness_factor(),
        metallic: pbr.metallic_factor(),
        emissive: Vec3::from(read.emissive_factor()) * strength as f32,
        texture,
        double_sided: read.double_sided(),
    }
}
