//! Records a frame's passes.

use super::draws::{Draw, Draws};
use super::pipelines::Variants;
use super::{CAMERA, Cost, FIRST_SHADOW, PROBE, Renderer, gpu};

impl Renderer {
    /// The camera's depth, or a shadow map.
    fn depth_pass(&self, encoder: &mut wgpu::CommandEncoder, view: usize, draws: &Draws, cost: &mut Cost) {
        let (target, pipelines, group) = match view.checked_sub(FIRST_SHADOW) {
            Some(layer) => (&self.shared.shadow_layers[layer], &self.pipelines.shadow, "shadows"),
            None => (&self.screen.depth, &self.pipelines.depth, "depth"),
        };
        let (depth_stencil_attachment, timestamp_writes) = (Some(gpu::cleared_depth(target)), self.timer.pass(group));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment,
            timestamp_writes,
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_groups[view], &[]);
        self.issue(&mut pass, pipelines, &draws.opaque[view], cost);
    }

    pub(super) fn shadow_passes(&self, encoder: &mut wgpu::CommandEncoder, draws: &Draws, cost: &mut Cost) {
        (FIRST_SHADOW..draws.opaque.len()).for_each(|view| self.depth_pass(encoder, view, draws, cost));
    }

    pub(super) fn probe_pass(&mut self, encoder: &mut wgpu::CommandEncoder, draws: &Draws, cost: &mut Cost) {
        let mut pass = self.probe.begin(encoder, self.timer.pass("reflections"));
        pass.set_bind_group(0, &self.view_groups[PROBE], &[]);
        pass.set_bind_group(1, &self.lighting, &[]);
        self.issue(&mut pass, &self.pipelines.probe, &draws.opaque[PROBE], cost);
        drop(pass);
        self.probe.end(encoder);
    }

    pub(super) fn camera_passes(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        draws: &Draws,
        cost: &mut Cost,
    ) {
        let screen = &self.screen;
        self.depth_pass(encoder, CAMERA, draws, cost);
        screen.occlusion.iter().for_each(|pass| pass.run(encoder, picture, self.timer.pass("occlusion")));
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &screen.depth, depth_ops: None, stencil_ops: None };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(gpu::resolving(screen.samples.as_ref(), &screen.light))],
            depth_stencil_attachment: Some(depth),
            timestamp_writes: self.timer.pass("shading"),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_groups[CAMERA], &[]);
        pass.set_bind_group(1, &self.lighting, &[]);
        pass.set_bind_group(2, &self.quad_textures, &[]);
        pass.set_bind_group(3, &self.reflections, &[]);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        self.issue(&mut pass, &self.pipelines.opaque, &draws.opaque[CAMERA], cost);
        self.issue(&mut pass, &self.pipelines.blended, &draws.blended, cost);
        drop(pass);
        screen.post.iter().for_each(|pass| pass.run(encoder, picture, self.timer.pass("glow")));
        cost.draws += screen.occlusion.len() + 1 + screen.post.len();
    }

    /// wgpu drops a pipeline or a group that is already set, so each draw states all that it needs.
    fn issue(&self, pass: &mut wgpu::RenderPass, pipelines: &Variants, draws: &[Draw], cost: &mut Cost) {
        cost.draws += draws.len();
        for draw in draws {
            match draw {
                Draw::Mesh { model, part, instances } => {
                    let buffers = &self.buffers[model.0];
                    pass.set_pipeline(pipelines.of(part.shading, buffers.influences.is_some()));
                    pass.set_bind_group(2, &buffers.pages[part.shading.page], &[]);
                    pass.set_vertex_buffer(0, self.instances.slice(..));
                    pass.set_vertex_buffer(1, buffers.vertices.slice(..));
                    buffers.influences.iter().for_each(|influences| pass.set_vertex_buffer(2, influences.slice(..)));
                    pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
                    pass.draw_indexed(part.indices.clone(), 0, instances.clone());
                    cost.triangles += part.indices.len() / 3 * instances.len();
                }
                Draw::Quads(quads) => {
                    pass.set_pipeline(&self.pipelines.quads);
                    pass.set_bind_group(2, &self.quad_textures, &[]);
                    pass.set_vertex_buffer(0, self.quads.slice(..));
                    pass.draw(0..4, quads.clone());
                    cost.triangles += 2 * quads.len();
                }
            }
        }
    }
}
