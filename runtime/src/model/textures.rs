//! Sorts a file's textures into arrays of one size each, and makes their mipmaps.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use image::{RgbaImage, imageops};
use paddock_gltf::{Material, Slot};

use super::finish::{Finish, MAPS};

/// Larger images are scaled down. Every adapter takes this size, and this many layers.
const LARGEST_SIDE: u32 = 2048;
pub(crate) const MOST_LAYERS: usize = 256;

/// The textures that one call can draw with: colours in sRGB, and maps of plain numbers.
pub(crate) struct Page {
    pub(crate) colours: Layers,
    pub(crate) numbers: Layers,
}

impl Default for Page {
    fn default() -> Self {
        Self { colours: Layers::of(Vec::new()), numbers: Layers::of(Vec::new()) }
    }
}

/// One texture array. All its layers have one size, whose sides are powers of two.
pub(crate) struct Layers {
    pub(crate) layers: Vec<RgbaImage>,
    is_linear: bool,
}

impl Layers {
    /// All `images` at the size of the largest.
    pub(crate) fn of(images: Vec<RgbaImage>) -> Self {
        let sizes = images.iter().map(|image| page_size(image.dimensions()));
        let size = sizes.fold((1, 1), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        let mut layers: Vec<_> = images.into_iter().take(MOST_LAYERS).map(|image| resized(image, size)).collect();
        if layers.is_empty() {
            layers.push(RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])));
        }
        Self { layers, is_linear: false }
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
            let next = |mip: &RgbaImage| match self.is_linear {
                true => imageops::thumbnail(mip, mip.width().div_ceil(2), mip.height().div_ceil(2)),
                false => halved(mip),
            };
            let mips =
                std::iter::successors(Some(layer.clone()), |mip| (mip.dimensions() != (1, 1)).then(|| next(mip)));
            mips.for_each(|mip| bytes.extend_from_slice(&mip));
        }
        bytes
    }
}

fn page_size((width, height): (u32, u32)) -> (u32, u32) {
    let side = |pixels: u32| pixels.next_power_of_two().min(LARGEST_SIDE);
    (side(width), side(height))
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

/// A page as it fills: the size and the images of its colours, and then of its numbers.
struct Sheaf {
    sizes: [(u32, u32); 2],
    images: [Vec<Arc<[u8]>>; 2],
}

/// A material's finish and its page.
type Paged = (Finish, usize);

/// The pages, of which there is at least one, and the materials. One with no texture is on the first.
pub(super) fn paged(materials: &[Material]) -> Result<(Vec<Page>, Vec<Paged>)> {
    let reader = |bytes| image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
    let (mut sheaves, mut finishes) = (Vec::<Sheaf>::new(), Vec::new());
    for material in materials {
        let maps = || material.maps.iter().filter(|(slot, _)| (**slot as usize) < MAPS);
        let array = |slot: Slot| usize::from(!slot.is_colour());
        let mut sizes = [(0, 0); 2];
        for (slot, map) in maps() {
            let (size, most) = (page_size(reader(map.image.clone())?.into_dimensions()?), &mut sizes[array(*slot)]);
            *most = (most.0.max(size.0), most.1.max(size.1));
        }
        let suits = |sheaf: &Sheaf| {
            let fits = |at: usize| {
                sheaf.images[at].len() + MAPS <= MOST_LAYERS && [sizes[at], (0, 0)].contains(&sheaf.sizes[at])
            };
            (0..2).all(|at| sizes[at] == (0, 0) || fits(at))
        };
        let page = sheaves.iter().position(suits).unwrap_or_else(|| {
            sheaves.push(Sheaf { sizes, images: Default::default() });
            sheaves.len() - 1
        });
        let mut layers = BTreeMap::new();
        for (&slot, map) in maps() {
            sheaves[page].sizes[array(slot)] = sizes[array(slot)];
            let images = &mut sheaves[page].images[array(slot)];
            let layer = images.iter().position(|known| Arc::ptr_eq(known, &map.image)).unwrap_or(images.len());
            images.extend((layer == images.len()).then(|| map.image.clone()));
            layers.insert(slot, layer as u32);
        }
        finishes.push((Finish::of(material, |slot| layers.get(&slot).copied()), page));
    }
    let page = |Sheaf { sizes, images }: Sheaf| {
        let [colours, numbers] = [0, 1].map(|at| {
            let decode = |bytes: &Arc<[u8]>| Ok(resized(reader(bytes.clone())?.decode()?.into_rgba8(), sizes[at]));
            images[at].iter().map(decode).collect::<Result<_>>().map(Layers::of).context("in an image")
        });
        Ok(Page { colours: colours?, numbers: Layers { is_linear: true, ..numbers? } })
    };
    Ok((sheaves.into_iter().map(page).collect::<Result<_>>()?, finishes))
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
        let page = Layers::of(vec![checks]);
        let bytes = page.bytes_with_mips();
        assert_eq!((page.mip_count(), bytes.len()), (3, 4 * (8 + 2 + 1)));
        assert_eq!(bytes[bytes.len() - 4..], [188, 188, 188, 255]);
    }
}
