//! Paints the HUD over the picture, through egui.

use super::gpu::{Gpu, onto};

/// The HUD is laid out on a screen this many points high, so it keeps its share of any window at any DPI.
const HEIGHT: f32 = 720.0;

pub(crate) struct Overlay {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    /// For the next frame, with places in pixels.
    pub(crate) events: Vec<egui::Event>,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            context: crate::fonts::context(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
            events: Vec::new(),
        }
    }

    pub(crate) fn is_typed_in(&self) -> bool {
        self.context.text_edit_focused()
    }

    /// Returns the number of draw calls.
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (picture, size): (&wgpu::TextureView, [u32; 2]),
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
        paint: &mut dyn FnMut(&egui::Painter),
    ) -> usize {
        let pixels = egui::vec2(size[0] as f32, size[1] as f32);
        // In steps, since each new scale draws the glyphs afresh.
        let pixels_per_point = ((pixels.y.min(pixels.x * 0.75) / HEIGHT * 8.0).round() / 8.0).max(0.5);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / pixels_per_point));
        // A slider misses a press that is over within its frame, as a touchpad's tap is.
        let press = self.events.iter().position(|it| matches!(it, egui::Event::PointerButton { pressed: true, .. }));
        let mut events: Vec<_> = self.events.drain(..press.map_or(self.events.len(), |at| at + 1)).collect();
        for event in &mut events {
            if let egui::Event::PointerMoved(pos) | egui::Event::PointerButton { pos, .. } = event {
                *pos = *pos / pixels_per_point;
            }
        }
        let mut input = egui::RawInput { screen_rect, events, ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output =
            self.context.run_pass(input, |context| paint(&context.layer_painter(egui::LayerId::background())));
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        let meshes = self.context.tessellate(output.shapes, pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point };
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &meshes, &screen);
        let color_attachments = &[Some(onto(picture, true))];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            timestamp_writes,
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        meshes.len()
    }
}
