//! What many passes bind, whatever the picture's size.

use wgpu::BindingResource::{Sampler, TextureView};

use super::gpu::{Gpu, array_view, layer_views};
use super::noise;
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::quality::Settings;
use super::screen::Screen;
use super::uniform::FrameUniform;
use crate::model::{Finish, Layers, Page};

pub(super) struct Shared {
    pub(super) frame: wgpu::Buffer,
    pub(super) shadow_maps: wgpu::TextureView,
    /// The overhead map, then each cascade.
    pub(super) shadow_layers: Vec<wgpu::TextureView>,
    pub(super) comparing: wgpu::Sampler,
    pub(super) clamped: wgpu::Sampler,
    repeating: wgpu::Sampler,
    anisotropic: wgpu::Sampler,
    noise: wgpu::TextureView,
}

impl Shared {
    pub(super) fn new(gpu: &Gpu, settings: &Settings) -> Self {
        let layers = settings.cascade_ends.len() as u32 + 1;
        let shadows = gpu.target([settings.shadow_size, settings.shadow_size, layers], DEPTH_FORMAT, 1);
        let (linear, repeat) = (wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat);
        let clamped = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let repeating = wgpu::SamplerDescriptor { address_mode_u: repeat, address_mode_v: repeat, ..clamped.clone() };
        let anisotropy_clamp = settings.anisotropy;
        let mipmap_filter = wgpu::MipmapFilterMode::Linear;
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        let sampler = |descriptor| gpu.device.create_sampler(&descriptor);
        let noise = gpu.upload(&Layers::of(vec![noise::texture()]), wgpu::TextureFormat::Rgba8Unorm);
        Self {
            frame: gpu.buffer(size_of::<FrameUniform>(), wgpu::BufferUsages::UNIFORM),
            shadow_maps: array_view(&shadows),
            shadow_layers: layer_views(&shadows),
            comparing: sampler(wgpu::SamplerDescriptor { compare, ..clamped.clone() }),
            anisotropic: sampler(wgpu::SamplerDescriptor { anisotropy_clamp, mipmap_filter, ..repeating.clone() }),
            repeating: sampler(wgpu::SamplerDescriptor { mipmap_filter, ..repeating }),
            clamped: sampler(clamped),
            noise: noise.create_view(&Default::default()),
        }
    }

    /// Group 1 of lighting.wgsl.
    pub(super) fn bind_lighting(&self, gpu: &Gpu, pipelines: &Pipelines, screen: &Screen) -> wgpu::BindGroup {
        let resources = [
            (0, self.frame.as_entire_binding()),
            (1, TextureView(&self.shadow_maps)),
            (2, Sampler(&self.comparing)),
            (3, TextureView(&screen.openness)),
            (4, TextureView(&screen.distance)),
            (5, TextureView(&self.noise)),
            (6, Sampler(&self.repeating)),
        ];
        gpu.bind(&pipelines.lighting_layout, &resources)
    }

    /// Group 2 of lighting.wgsl.
    pub(super) fn bind_page(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        page: &Page,
        finishes: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let colours = array_view(&gpu.upload(&page.colours, wgpu::TextureFormat::Rgba8UnormSrgb));
        let numbers = array_view(&gpu.upload(&page.numbers, wgpu::TextureFormat::Rgba8Unorm));
        let resources = [
            (0, TextureView(&colours)),
            (1, Sampler(&self.anisotropic)),
            (2, TextureView(&numbers)),
            (3, finishes.as_entire_binding()),
        ];
        gpu.bind(&pipelines.page_layout, &resources)
    }

    /// The same for particles, which have no materials.
    pub(super) fn bind_quads(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        images: Vec<image::RgbaImage>,
    ) -> wgpu::BindGroup {
        let page = Page { colours: Layers::of(images), ..Page::default() };
        self.bind_page(gpu, pipelines, &page, &gpu.buffer(size_of::<Finish>(), wgpu::BufferUsages::STORAGE))
    }
}
