//! The textures that have the picture's size, and the passes that work on whole screens of them.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureFormat;

use super::gpu::{Gpu, onto};
use super::pipelines::{DEPTH_FORMAT, LIGHT_FORMAT};
use super::quality::Settings;
use super::shaders;
use super::shared::Shared;

/// How many times the glow is halved in size. More spread it wider.
const GLOW_LEVELS: u32 = 5;

const DISTANCE_FORMAT: TextureFormat = TextureFormat::R32Float;
const OPENNESS_FORMAT: TextureFormat = TextureFormat::Rg8Unorm;

/// One pipeline for each entry point of occlusion.wgsl and post.wgsl.
pub(super) struct Filters {
    distances: wgpu::RenderPipeline,
    openness: wgpu::RenderPipeline,
    smoothed: wgpu::RenderPipeline,
    brightest: wgpu::RenderPipeline,
    shrunk: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    picture: wgpu::RenderPipeline,
}

impl Filters {
    pub(super) fn new(gpu: &Gpu, samples: u32, output: TextureFormat) -> Self {
        let (occlusion, post) = (gpu.shader(shaders::occlusion(samples)), gpu.shader(shaders::post()));
        let filter = |module, entry, target: wgpu::ColorTargetState| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Self {
            distances: filter(&occlusion, "distances", DISTANCE_FORMAT.into()),
            openness: filter(&occlusion, "openness", OPENNESS_FORMAT.into()),
            smoothed: filter(&occlusion, "smoothed", OPENNESS_FORMAT.into()),
            brightest: filter(&post, "brightest", LIGHT_FORMAT.into()),
            shrunk: filter(&post, "shrunk", LIGHT_FORMAT.into()),
            spread: filter(&post, "spread", wgpu::ColorTargetState { blend, ..LIGHT_FORMAT.into() }),
            picture: filter(&post, "picture", output.into()),
        }
    }
}

/// A filter, with what it reads.
pub(super) struct Pass {
    pipeline: wgpu::RenderPipeline,
    inputs: wgpu::BindGroup,
    /// `None` is the picture itself.
    output: Option<wgpu::TextureView>,
    adds: bool,
}

impl Pass {
    pub(super) fn run(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) {
        let color_attachments = &[Some(onto(self.output.as_ref().unwrap_or(picture), self.adds))];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            timestamp_writes,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass.draw(0..3, 0..1);
    }
}

pub(super) struct Screen {
    pub(super) size: [u32; 2],
    pub(super) depth: wgpu::TextureView,
    /// What the main pass draws into when it is multisampled.
    pub(super) samples: Option<wgpu::TextureView>,
    pub(super) light: wgpu::TextureView,
    pub(super) distance: wgpu::TextureView,
    pub(super) openness: wgpu::TextureView,
    /// From depth to `distance` and `openness`.
    pub(super) occlusion: Vec<Pass>,
    /// From `light` to the picture.
    pub(super) post: Vec<Pass>,
}

impl Screen {
    pub(super) fn new(gpu: &Gpu, size: [u32; 2], settings: &Settings, filters: &Filters, shared: &Shared) -> Self {
        let target = |step: u32, format, samples| {
            gpu.target([size[0] / step, size[1] / step, 1], format, samples).create_view(&Default::default())
        };
        let pass = |pipeline: &wgpu::RenderPipeline, inputs: &[_], output: Option<&wgpu::TextureView>| Pass {
            inputs: gpu.bind(&pipeline.get_bind_group_layout(0), inputs),
            pipeline: pipeline.clone(),
            output: output.cloned(),
            adds: *pipeline == filters.spread,
        };
        let (depth, light) = (target(1, DEPTH_FORMAT, settings.samples), target(1, LIGHT_FORMAT, 1));
        let distance = target(1, DISTANCE_FORMAT, 1);
        let [noisy, openness] = [(); 2].map(|()| target(settings.occlusion_step, OPENNESS_FORMAT, 1));
        let glows: Vec<_> = (0..GLOW_LEVELS).map(|level| target(4 << level, LIGHT_FORMAT, 1)).collect();
        let frame = (0, shared.frame.as_entire_binding());
        let (distances, smooth) = ((2, TextureView(&distance)), (2, Sampler(&shared.clamped)));
        let roofs =
            [frame.clone(), distances.clone(), (3, TextureView(&shared.shadow_maps)), (4, Sampler(&shared.comparing))];
        let occlusion = vec![
            pass(&filters.distances, &[frame.clone(), (1, TextureView(&depth))], Some(&distance)),
            pass(&filters.openness, &roofs, Some(&noisy)),
            pass(&filters.smoothed, &[frame.clone(), distances, (5, TextureView(&noisy))], Some(&openness)),
        ];
        let lit = [frame, (1, TextureView(&light)), smooth.clone(), (3, TextureView(&glows[0]))];
        let mut post = vec![pass(&filters.brightest, &lit[..3], Some(&glows[0]))];
        for pair in glows.windows(2) {
            post.push(pass(&filters.shrunk, &[(1, TextureView(&pair[0])), smooth.clone()], Some(&pair[1])));
        }
        for pair in glows.windows(2).rev() {
            post.push(pass(&filters.spread, &[(1, TextureView(&pair[1])), smooth.clone()], Some(&pair[0])));
        }
        post.push(pass(&filters.picture, &lit, None));
        let samples = (settings.samples > 1).then(|| target(1, LIGHT_FORMAT, settings.samples));
        Self { size, depth, samples, light, distance, openness, occlusion, post }
    }
}
