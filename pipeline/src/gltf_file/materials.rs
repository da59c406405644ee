//! A user's materials, with every image checked and in a format that all hosts read.

use std::collections::BTreeMap;
use std::sync::Arc;

use paddock_gltf::{Alpha, Channels, Fault, Material, Slot, Texture, media_type};
use serde_json::Value;

use super::{LeftOut, Opened, specular};
use crate::picture;

/// Over all the images of a file: 64 of 4,096 pixels square.
const MOST_TEXELS: usize = 1 << 30;

/// A material, and how to read the UVs of a mesh that wears it.
#[derive(Clone, Debug, Default)]
pub struct Finish {
    pub material: Material,
    pub channels: Channels,
    /// Why it lacks the colour texture that it should have.
    pub fault: Option<Fault>,
}

#[derive(Clone)]
struct Picture {
    bytes: Arc<[u8]>,
    has_alpha: bool,
    texels: usize,
}

/// Reads each image once, when a material first needs it.
pub struct Materials<'a> {
    file: &'a Opened,
    /// `None` for one in a format that has no decoder here.
    pictures: BTreeMap<usize, Result<Option<Picture>, Fault>>,
    texels: usize,
    pub left_out: LeftOut,
}

impl<'a> Materials<'a> {
    pub fn of(file: &'a Opened) -> Self {
        Self { file, pictures: BTreeMap::new(), texels: 0, left_out: LeftOut::of(&file.document) }
    }

    /// `has_vertex_colours` is whether a mesh that wears it may bring an alpha of its own.
    pub fn read(&mut self, index: usize, has_vertex_colours: bool) -> Result<Finish, Fault> {
        let materials = self.file.document.list("materials");
        let json = materials.get(index).ok_or_else(|| Fault::damaged(format!("materials[{index}] does not exist")))?;
        let (mut fault, mut has_alpha, mut texels) = (None, has_vertex_colours, 0);
        let mut texture = |slot: Slot, info: &Value| {
            let picture = match self.picture(info) {
                Err(cause) if slot == Slot::Colour => return fault.replace(cause).and(None),
                Err(cause) => return self.left_out.0.insert(format!("a texture, as {cause}")).then_some(()).and(None),
                Ok(picture) => picture?,
            };
            has_alpha |= slot == Slot::Colour && picture.has_alpha;
            texels = picture.texels.max(texels);
            Some(Texture { tile: None, ..Texture::read(&self.file.document, info, picture.bytes) })
        };
        let mut material = Material::read(json, &mut texture);
        let older = specular::Older::read(json, &mut texture);
        // Restating it makes two more images.
        self.texels += if older.is_some() { 2 * texels } else { 0 };
        if self.texels > MOST_TEXELS {
            return Err(Fault::too_large("texels in its images", MOST_TEXELS));
        }
        older.into_iter().for_each(|older| older.restate(&mut material));
        // Exporters mark whole models as blended. With no alpha anywhere that looks the same, and sorts worse.
        if material.alpha == Alpha::Blend && material.opacity == 1.0 && !has_alpha {
            material.alpha = Alpha::Opaque;
        }
        let count = material.maps.len();
        let channels = material.pack_channels();
        self.left_out.0.extend((material.maps.len() < count).then(|| "maps on a third set of UVs".to_owned()));
        Ok(Finish { material, channels, fault })
    }

    /// The best of a texture's images that can be read.
    fn picture(&mut self, info: &Value) -> Result<Option<Picture>, Fault> {
        let (mut fault, file) = (None, self.file);
        for source in file.document.sources(info) {
            if !self.pictures.contains_key(&source) {
                let picture = self.decode(source);
                self.pictures.insert(source, picture);
            }
            match self.pictures[&source].clone() {
                Ok(Some(picture)) => return Ok(Some(picture)),
                Ok(None) => {}
                Err(cause) => fault = Some(cause),
            }
        }
        self.left_out.0.extend(fault.is_none().then(|| "textures that are not PNG, JPEG or WebP".to_owned()));
        fault.map_or(Ok(None), Err)
    }

    fn decode(&mut self, index: usize) -> Result<Option<Picture>, Fault> {
        if let Some(fault) = self.file.missing_images.get(&index) {
            return Err(fault.clone());
        }
        let bytes =
            self.file.document.image(index).ok_or_else(|| Fault::damaged(format!("image {index} has no data")))?;
        if matches!(media_type(bytes), Some("image/ktx2" | "image/avif")) || self.texels > MOST_TEXELS {
            return Ok(None);
        }
        let unusable = |cause| Fault::new(format!("image {index}: {cause}"), "save it again as a PNG or a JPEG");
        let pixels = picture::decode(bytes).map_err(unusable)?;
        let texels = pixels.len() / 4;
        self.texels += texels;
        let has_alpha = pixels.pixels().any(|pixel| pixel[3] < u8::MAX);
        Ok(Some(Picture { bytes: picture::for_gltf(bytes), has_alpha, texels }))
    }
}
