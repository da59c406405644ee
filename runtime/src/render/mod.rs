//! The renderer. It knows nothing of the game: a [`Scene`] goes in and a picture comes out.
//!
//! A frame is: shadow maps; one face of the reflection probe; depth; ambient occlusion from that depth; one pass
//! that shades each pixel of sky or solid once, then marks, glass and particles; glow and the tone curve; the HUD.

mod capture;
mod draws;
mod gpu;
mod noise;
mod overlay;
mod passes;
mod pipelines;
mod probe;
mod quality;
mod scene;
mod screen;
mod shaders;
mod shared;
mod timer;
mod uniform;
mod views;

use anyhow::Result;
use glam::Mat4;
use wgpu::BufferUsages;

use self::draws::Draws;
pub(crate) use self::gpu::Gpu;
use self::overlay::Overlay;
use self::pipelines::Pipelines;
use self::probe::Probe;
pub(crate) use self::quality::Quality;
use self::quality::Settings;
pub(crate) use self::scene::{Beam, Camera, Figure, ModelId, Presence, Quad, Scene};
use self::screen::{Filters, Screen};
use self::shared::Shared;
use self::timer::{PassTimes, Timer};
use self::uniform::FrameUniform;
use self::views::View;
use crate::model::{Layout, Model};

/// The order of a frame's views.
const CAMERA: usize = 0;
const PROBE: usize = 1;
const FIRST_SHADOW: usize = 2;

/// What a frame asked of the GPU, over all its passes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub(crate) draws: usize,
    pub(crate) triangles: usize,
}

struct Buffers {
    vertices: wgpu::Buffer,
    influences: Option<wgpu::Buffer>,
    indices: wgpu::Buffer,
    pages: Vec<wgpu::BindGroup>,
}

pub(crate) struct Renderer {
    gpu: Gpu,
    /// Of the picture: eight bits a channel, not sRGB, since the shaders encode that themselves.
    format: wgpu::TextureFormat,
    quality: Quality,
    settings: Settings,
    pipelines: Pipelines,
    filters: Filters,
    shared: Shared,
    overlay: Overlay,
    screen: Screen,
    probe: Probe,
    timer: Timer,
    lighting: wgpu::BindGroup,
    reflections: wgpu::BindGroup,
    /// Both by [`ModelId`].
    layouts: Vec<Layout>,
    buffers: Vec<Buffers>,
    quad_textures: wgpu::BindGroup,
    /// One for each view.
    view_matrices: Vec<wgpu::Buffer>,
    view_groups: Vec<wgpu::BindGroup>,
    instances: wgpu::Buffer,
    figures: wgpu::Buffer,
    quads: wgpu::Buffer,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu, format: wgpu::TextureFormat, quality: Quality) -> Result<Self> {
        let mut settings = quality.settings();
        if gpu.is_software() {
            // A software driver's anisotropic filter is several times slower than all the rest of a frame.
            settings.anisotropy = 1;
        }
        let pipelines = Pipelines::new(&gpu, settings.samples);
        let filters = Filters::new(&gpu, settings.samples, format);
        gpu.check()?;
        let shared = Shared::new(&gpu, &settings);
        let screen = Screen::new(&gpu, [1, 1], &settings, &filters, &shared);
        let probe = Probe::new(&gpu, &settings);
        let matrix = |_| gpu.buffer(size_of::<Mat4>(), BufferUsages::UNIFORM);
        Ok(Self {
            overlay: Overlay::new(&gpu, format),
            timer: Timer::new(&gpu),
            lighting: shared.bind_lighting(&gpu, &pipelines, &screen),
            reflections: gpu.bind(&pipelines.probe_layout, &[(0, wgpu::BindingResource::TextureView(&probe.cube))]),
            layouts: Vec::new(),
            buffers: Vec::new(),
            quad_textures: shared.bind_quads(&gpu, &pipelines, Vec::new()),
            view_matrices: (0..FIRST_SHADOW + shared.shadow_layers.len()).map(matrix).collect(),
            view_groups: Vec::new(),
            instances: gpu.buffer(1024, BufferUsages::VERTEX),
            figures: gpu.buffer(1024, BufferUsages::STORAGE),
            quads: gpu.buffer(1024, BufferUsages::VERTEX),
            gpu,
            format,
            quality,
            settings,
            pipelines,
            filters,
            shared,
            screen,
            probe,
        })
    }

    pub(crate) fn quality(&self) -> Quality {
        self.quality
    }

    /// It must be given its models and textures again after this.
    pub(crate) fn start_afresh(&mut self, quality: Quality) -> Result<()> {
        (self.layouts, self.buffers) = Default::default();
        if quality != self.quality {
            let before = std::mem::replace(self, Self::new(self.gpu.clone(), self.format, quality)?);
            self.overlay = before.overlay;
        }
        Ok(())
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn add(&mut self, model: Model) -> ModelId {
        let (gpu, geometry) = (&self.gpu, model.geometry);
        let jointed = matches!(model.layout, Layout::Jointed { .. });
        let finishes = gpu.filled_buffer(&geometry.finishes, BufferUsages::STORAGE);
        self.buffers.push(Buffers {
            vertices: gpu.filled_buffer(&geometry.vertices, BufferUsages::VERTEX),
            influences: jointed.then(|| gpu.filled_buffer(&geometry.influences, BufferUsages::VERTEX)),
            indices: gpu.filled_buffer(&geometry.indices, BufferUsages::INDEX),
            pages: geometry
                .pages
                .iter()
                .map(|page| self.shared.bind_page(gpu, &self.pipelines, page, &finishes))
                .collect(),
        });
        self.layouts.push(model.layout);
        ModelId(self.layouts.len() - 1)
    }

    /// Puts `model` in the place of an earlier one, whose memory is freed.
    pub(crate) fn replace(&mut self, earlier: ModelId, model: Model) {
        self.add(model);
        self.buffers.swap_remove(earlier.0);
        self.layouts.swap_remove(earlier.0);
    }

    pub(crate) fn overlay(&mut self) -> &mut Overlay {
        &mut self.overlay
    }

    pub(crate) fn layout(&self, model: ModelId) -> &Layout {
        &self.layouts[model.0]
    }

    pub(crate) fn set_quad_textures(&mut self, images: Vec<image::RgbaImage>) {
        self.quad_textures = self.shared.bind_quads(&self.gpu, &self.pipelines, images);
    }

    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        picture: &wgpu::Texture,
        hud: &mut dyn FnMut(&egui::Painter),
    ) -> Result<Cost> {
        let size = [picture.width(), picture.height()];
        let draws = self.prepare(scene, size);
        let picture = picture.create_view(&Default::default());
        let (mut encoder, mut cost) = (self.gpu.device.create_command_encoder(&Default::default()), Cost::default());
        self.timer.start_frame();
        self.shadow_passes(&mut encoder, &draws, &mut cost);
        self.probe_pass(&mut encoder, &draws, &mut cost);
        self.camera_passes(&mut encoder, &picture, &draws, &mut cost);
        cost.draws += self.overlay.draw(&self.gpu, &mut encoder, (&picture, size), self.timer.pass("hud"), hud);
        self.timer.end_frame(&self.gpu, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| cost)
    }

    /// Of the frames that the GPU has finished since this was last asked. It waits for none.
    pub(crate) fn pass_times(&mut self) -> Vec<PassTimes> {
        self.timer.finished(&self.gpu)
    }

    /// Does for the probe what the frames before this one would have done, for a picture that has none before it.
    fn catch_up(&mut self, scene: &Scene, size: [u32; 2]) {
        for face in 1..probe::FACES.len() {
            let draws = self.prepare(scene, size);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            if face == 1 {
                self.shadow_passes(&mut encoder, &draws, &mut Cost::default());
            }
            self.probe_pass(&mut encoder, &draws, &mut Cost::default());
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    /// Plans the frame and fills its buffers.
    fn prepare(&mut self, scene: &Scene, size: [u32; 2]) -> Draws {
        let (gpu, settings) = (&self.gpu, &self.settings);
        let size = size.map(|side| (side * settings.supersampling).min(gpu.device.limits().max_texture_dimension_2d));
        if self.screen.size != size {
            self.screen = Screen::new(gpu, size, settings, &self.filters, &self.shared);
            self.lighting = self.shared.bind_lighting(gpu, &self.pipelines, &self.screen);
        }
        let seen = View::camera(&scene.camera, size, settings);
        let shadows = View::shadows(&scene.camera, size[0] as f32 / size[1] as f32, scene.sky.sun.direction, settings);
        let frame = FrameUniform::new(scene, size, &seen, &shadows, settings);
        gpu.queue.write_buffer(&self.shared.frame, 0, bytemuck::bytes_of(&frame));
        let mirrored = View::probe(scene.camera.position, scene.focus, probe::FACES[self.probe.next], settings);
        let views = [&seen, &mirrored].into_iter().chain(&shadows);
        for (view, buffer) in views.clone().zip(&self.view_matrices) {
            gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&view.to_clip));
        }
        let draws = Draws::plan(scene, &self.layouts, views);
        gpu.refill(&mut self.instances, &draws.instances);
        gpu.refill(&mut self.quads, &draws.quads);
        if gpu.refill(&mut self.figures, &draws.figures) || self.view_groups.is_empty() {
            let bind = |matrix: &wgpu::Buffer| {
                gpu.bind(
                    &self.pipelines.view_layout,
                    &[(0, matrix.as_entire_binding()), (1, self.figures.as_entire_binding())],
                )
            };
            self.view_groups = self.view_matrices.iter().map(bind).collect();
        }
        draws
    }
}
