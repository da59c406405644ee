//! The scenery as seen from near the player, for paint and glass to mirror. One face of the cube is drawn each frame.

use glam::Vec3;

use super::gpu::Gpu;
use super::pipelines::{DEPTH_FORMAT, LIGHT_FORMAT};
use super::quality::Settings;

/// Each face's direction and its up, in the order of a cube map's layers. A cube map is seen from outside, so the
/// shader mirrors Z when it looks one up, and the two Z faces change places here.
pub(super) const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::Z),
    (Vec3::NEG_Y, Vec3::NEG_Z),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::Z, Vec3::Y),
];

pub(super) struct Probe {
    /// Premultiplied. It is clear where there is sky.
    pub(super) cube: wgpu::TextureView,
    /// Drawn here and then copied, since Mesa 22 resolves samples into the first layer whichever is asked for.
    face: wgpu::TextureView,
    samples: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    /// The face that the next frame draws.
    pub(super) next: usize,
}

impl Probe {
    pub(super) fn new(gpu: &Gpu, settings: &Settings) -> Self {
        let side = settings.probe_size;
        let cube = gpu.target([side, side, 6], LIGHT_FORMAT, 1);
        let target = |format| gpu.target([side, side, 1], format, settings.samples).create_view(&Default::default());
        let dimension = Some(wgpu::TextureViewDimension::Cube);
        Self {
            face: gpu.target([side, side, 1], LIGHT_FORMAT, 1).create_view(&Default::default()),
            cube: cube.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }),
            samples: (settings.samples > 1).then(|| target(LIGHT_FORMAT)),
            depth: target(DEPTH_FORMAT),
            next: 0,
        }
    }

    pub(super) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(super::gpu::resolving(self.samples.as_ref(), &self.face))],
            depth_stencil_attachment: Some(super::gpu::cleared_depth(&self.depth)),
            timestamp_writes,
            ..Default::default()
        })
    }

    /// Stores the face that was drawn, and moves on to the next.
    pub(super) fn end(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (face, origin) = (self.face.texture(), wgpu::Origin3d { x: 0, y: 0, z: self.next as u32 });
        let layer = wgpu::TexelCopyTextureInfo { origin, ..self.cube.texture().as_image_copy() };
        encoder.copy_texture_to_texture(face.as_image_copy(), layer, face.size());
        self.next = (self.next + 1) % FACES.len();
    }
}
