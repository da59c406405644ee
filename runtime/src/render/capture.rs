//! Draws a frame into memory.

use anyhow::{Context, Result, ensure};

use super::{Cost, Renderer, Scene};

impl Renderer {
    /// A texture to draw on, in place of a window.
    pub(crate) fn canvas(&self, size: [u32; 2]) -> Result<wgpu::Texture> {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        ensure!(size[0].max(size[1]) <= most, "this graphics adapter draws at most {most} pixels each way");
        Ok(self.gpu.target([size[0], size[1], 1], self.format, 1))
    }

    pub(crate) fn capture(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
        hud: &mut dyn FnMut(&egui::Painter),
    ) -> Result<(image::RgbImage, Cost)> {
        let texture = self.canvas(size)?;
        self.catch_up(scene, size);
        let cost = self.draw(scene, &texture, hud)?;
        let row = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.buffer(row as usize * size[1] as usize, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        // A failure shows as an error from `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).context("cannot read the picture back from the graphics adapter")?;
        let channels = if self.format == wgpu::TextureFormat::Bgra8Unorm { [2, 1, 0] } else { [0, 1, 2] };
        let pixel = |x: u32, y: u32| {
            image::Rgb(channels.map(|channel| bytes[y as usize * row as usize + 4 * x as usize + channel]))
        };
        Ok((image::RgbImage::from_fn(size[0], size[1], pixel), cost))
    }
}
