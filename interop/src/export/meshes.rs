//! A vehicle's scene as one mesh for each group, with its paint made fit for the game.

use std::io::Cursor;

use glam::{Affine3A, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use indexmap::IndexMap;
use paddock_pipeline::colour::{encoded, linear};
use paddock_pipeline::scene::{Geometry, Material, Mesh, Scene, Slot, Texture};

/// Texels along a side of a texture of one colour. Unity compresses in blocks of four.
const PLAIN_SIDE: u32 = 4;

pub(super) struct Meshes {
    pub(super) materials: IndexMap<String, Material>,
    /// In the vehicle's frame. `None` is what is in no group.
    pub(super) by_group: IndexMap<Option<String>, Mesh>,
}

impl Meshes {
    pub(super) fn of(scene: &Scene) -> Self {
        let mut meshes = Self { materials: IndexMap::new(), by_group: IndexMap::new() };
        let mut placed: Vec<(Affine3A, Option<&str>)> = Vec::with_capacity(scene.nodes.len());
        for node in &scene.nodes {
            let (parent, group) = node.parent.map_or((Affine3A::IDENTITY, None), |parent| placed[parent]);
            let transform =
                parent * Affine3A::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
            let group = node.extras.get("group").and_then(|name| name.as_str()).or(group);
            placed.push((transform, group));
            let primitives = node.mesh.iter().flat_map(|mesh| &scene.meshes[*mesh].primitives);
            for primitive in primitives.filter(|primitive| !primitive.geometry.triangles.is_empty()) {
                let material = scene.materials.get(&primitive.material).cloned().unwrap_or_default();
                let mut geometry = primitive.geometry.transformed(transform);
                if material.maps.is_empty() {
                    // They would only split vertices once the paint has a texture.
                    geometry.uvs.clear();
                }
                meshes.by_group.entry(group.map(str::to_owned)).or_default().add(&primitive.material, &geometry);
                meshes.materials.insert(primitive.material.clone(), material);
            }
        }
        meshes
    }

    /// The game replaces the colour of the first material with the dye's, which is white if there is none. So this
    /// moves the colour of `name` into its texture.
    pub(super) fn bake_colour(&mut self, name: &str) -> Result<(), image::ImageError> {
        let Some(material) = self.materials.get_mut(name) else { return Ok(()) };
        let mut image = match material.texture() {
            Some(texture) => image::load_from_memory(&texture.image)?.into_rgba8(),
            None => RgbaImage::from_pixel(PLAIN_SIDE, PLAIN_SIDE, Rgba([u8::MAX; 4])),
        };
        let tinted = material.base_colour().to_array().map(|tint| {
            std::array::from_fn::<u8, 256, _>(|byte| {
                (255.0 * encoded(tint * linear(byte as f32 / 255.0))).round() as u8
            })
        });
        for texel in image.pixels_mut() {
            texel.0.iter_mut().zip(&tinted).for_each(|(channel, tinted)| *channel = tinted[usize::from(*channel)]);
        }
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        let image = png.into_inner().into();
        let old = material.texture().cloned().unwrap_or_else(|| Texture::new(Default::default()));
        material.maps.insert(Slot::Colour, Texture { image, gain: 1.0, ..old });
        material.colour = Vec3::ONE;
        Ok(())
    }
}

pub(super) fn area(geometry: &Geometry) -> f32 {
    let corners = geometry.triangles.iter().map(|corners| corners.map(|corner| geometry.positions[corner as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}
