//! Sorts a file's textures into arrays of one size each, and makes their mipmaps.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use gltf::texture::WrappingMode;
use image::{RgbaImage, imageops};

/// Larger images are scaled down. Every adapter takes this size, and this many layers.
const LARGEST_SIDE: u32 = 2048;
pub(crate) const MOST_LAYERS: usize = 256;

/// How a material's texture is laid on. The numbers are also in `mesh.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum Mapping {
    None = 0,
    Tiled = 1,
    Clamped = 2,
}

/// The layers of one texture array, in sRGB. All have one size, whose sides are powers of two.
pub(crate) struct Page {
    pub(crate) layers: Vec<RgbaImage>,
}

impl Page {
    /// All `images` at the size of the largest.
    pub(crate) fn of(images: Vec<RgbaImage>) -> Self {
        let sizes = images.iter().map(page_size);
        let size = sizes.fold((1, 1), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        let mut layers: Vec<_> = images.into_iter().take(MOST_LAYERS).map(|image| resized(image, size)).collect();
        if layers.is_empty() {
            layers.push(RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])));
        }
        Self { layers }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        self.layers[0].dimensions()
    }

    pub(crate) fn mip_count(&self) -> u32 {
        self.size().0.max(self.size().1).ilog2() + 1
    }

    /// Each layer in turn, followed by its mipmaps.
    pub(crate) fn bytes_with_mips(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for layer in &self.layers {
            let mips =
                std::iter::successors(Some(layer.clone()), |mip| (mip.dimensions() != (1, 1)).then(|| halved(mip)));
            mips.for_each(|mip| bytes.extend_from_slice(&mip));
        }
        bytes
    }
}

fn page_size(image: &RgbaImage) -> (u32, u32) {
    let side = |pixels: u32| pixels.next_power_of_two().min(LARGEST_SIDE);
    (side(image.width()), side(image.height()))
}

fn resized(image: RgbaImage, size: (u32, u32)) -> RgbaImage {
    if image.dimensions() == size { image } else { imageops::resize(&image, size.0, size.1, imageops::Triangle) }
}

/// The next mipmap. It averages light, weighted by opacity: averaging sRGB values would darken the distance.
fn halved(image: &RgbaImage) -> RgbaImage {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|value| egui::ecolor::linear_f32_from_gamma_u8(value as u8)));
    let (linear, (width, height)) = (&*LINEAR, image.dimensions());
    RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (mut light, mut weights, mut opacity) = ([0.0; 3], 0.0, 0);
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let pixel = image.get_pixel((2 * x + right).min(width - 1), (2 * y + down).min(height - 1));
            let weight = f32::from(pixel[3]) + 0.01;
            (0..3).for_each(|channel| light[channel] += linear[usize::from(pixel[channel])] * weight);
            weights += weight;
            opacity += u32::from(pixel[3]);
        }
        let [red, green, blue] = light.map(|sum| egui::ecolor::gamma_u8_from_linear_f32(sum / weights));
        image::Rgba([red, green, blue, ((opacity + 2) / 4) as u8])
    })
}

pub(super) struct Textures {
    /// Never empty. Materials with no texture are drawn with the first.
    pub(super) pages: Vec<Page>,
    /// The page and layer of each image, by its index in the file.
    slots: BTreeMap<usize, (usize, u8)>,
}

impl Textures {
    /// Reads the base colour images that are inside the file.
    pub(super) fn read(file: &gltf::Gltf, blob: &[u8]) -> Result<Self> {
        let used = file.materials().filter_map(|material| material.pbr_metallic_roughness().base_color_texture());
        let used: BTreeMap<_, _> =
            used.map(|info| info.texture().source()).map(|image| (image.index(), image)).collect();
        let mut by_size: BTreeMap<(u32, u32), Vec<(usize, RgbaImage)>> = BTreeMap::new();
        for (index, image) in used {
            let gltf::image::Source::View { view, .. } = image.source() else { continue };
            let bytes = blob.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
            let pixels = image::load_from_memory(bytes.with_context(|| format!("image {index} is cut short"))?);
            let pixels = pixels.with_context(|| format!("in image {index}"))?.into_rgba8();
            by_size.entry(page_size(&pixels)).or_default().push((index, pixels));
        }
        let mut sizes: Vec<_> = by_size.into_values().collect();
        sizes.sort_by_key(|images| std::cmp::Reverse(images.len()));
        let mut textures = Self { pages: Vec::new(), slots: BTreeMap::new() };
        for images in sizes.iter_mut().flat_map(|images| images.chunks_mut(MOST_LAYERS)) {
            let page = textures.pages.len();
            textures.slots.extend(images.iter().enumerate().map(|(layer, image)| (image.0, (page, layer as u8))));
            textures.pages.push(Page::of(images.iter_mut().map(|image| std::mem::take(&mut image.1)).collect()));
        }
        if textures.pages.is_empty() {
            textures.pages.push(Page::of(Vec::new()));
        }
        Ok(textures)
    }

    pub(super) fn slot(&self, texture: &gltf::Texture) -> Option<(usize, u8, Mapping)> {
        let &(page, layer) = self.slots.get(&texture.source().index())?;
        let clamped = texture.sampler().wrap_s() == WrappingMode::ClampToEdge;
        Some((page, layer, if clamped { Mapping::Clamped } else { Mapping::Tiled }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mipmap_of_black_and_white_keeps_half_the_light() {
        let checks = RgbaImage::from_fn(4, 2, |x, y| {
            let value = if (x + y) % 2 == 0 { 255 } else { 0 };
            image::Rgba([value, value, value, 255])
        });
        let page = Page::of(vec![checks]);
        let bytes = page.bytes_with_mips();
        assert_eq!((page.mip_count(), bytes.len()), (3, 4 * (8 + 2 + 1)));
        assert_eq!(bytes[bytes.len() - 4..], [188, 188, 188, 255]);
    }
}
