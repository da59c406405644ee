//! Opens the graphics device, and wraps the parts of wgpu that every pass repeats.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use wgpu::util::DeviceExt;

use crate::model::Layers;

const NO_ADAPTER: &str = if cfg!(target_os = "linux") {
    "no graphics adapter was found. Install your graphics card's Vulkan driver. With no card, on Debian or Ubuntu: \
    `sudo apt install mesa-vulkan-drivers libvulkan1`"
} else {
    "no graphics adapter was found. Install your graphics card's driver: it needs Vulkan, Metal or Direct3D 12"
};

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first error that the device reported. wgpu would otherwise panic with it.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn instance() -> wgpu::Instance {
        let quiet = wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        wgpu::Instance::new(quiet.with_env())
    }

    pub(crate) fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| anyhow!(NO_ADAPTER))?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| format!("cannot open the graphics adapter {}", adapter.get_info().name))?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(on_loss.set(format!("the device was lost: {cause}"))));
        Ok(Self { adapter, device, queue, fault })
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(anyhow!("the graphics driver failed: {fault}")))
    }

    /// Until it has done all that it has been given.
    pub(crate) fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }

    pub(crate) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(super) fn shader(&self, source: String) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub(super) fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(super) fn filled_buffer<T: bytemuck::Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // wgpu cannot bind an empty buffer.
        let contents = if items.is_empty() { &[0; 4] } else { bytemuck::cast_slice(items) };
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Writes `items` to the start of `buffer`, or of a larger one that takes its place. True if it was replaced.
    pub(super) fn refill<T: bytemuck::Pod>(&self, buffer: &mut wgpu::Buffer, items: &[T]) -> bool {
        let outgrown = size_of_val(items) as u64 > buffer.size();
        if outgrown {
            *buffer = self.buffer(size_of_val(items).next_power_of_two(), buffer.usage());
        }
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
        outgrown
    }

    /// A texture to draw into and then read.
    pub(super) fn target(&self, size: [u32; 3], format: wgpu::TextureFormat, samples: u32) -> wgpu::Texture {
        let copied = if samples == 1 {
            wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST
        } else {
            wgpu::TextureUsages::empty()
        };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING | copied;
        self.device.create_texture(&wgpu::TextureDescriptor { sample_count: samples, ..describe(size, format, usage) })
    }

    pub(super) fn upload(&self, page: &Layers, format: wgpu::TextureFormat) -> wgpu::Texture {
        let size = [page.size().0, page.size().1, page.layers.len() as u32];
        let plain = describe(size, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let descriptor = wgpu::TextureDescriptor { mip_level_count: page.mip_count(), ..plain };
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        self.device.create_texture_with_data(&self.queue, &descriptor, order, &page.bytes_with_mips())
    }

    pub(super) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[(u32, wgpu::BindingResource)],
    ) -> wgpu::BindGroup {
        let entries = resources.iter().cloned().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries: Vec<_> = entries.collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn describe(
    size: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0].max(1), height: size[1].max(1), depth_or_array_layers: size[2] },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(super) fn array_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

/// Draws onto `view`: over what is there if `keep`, and otherwise from nothing.
pub(super) fn onto(view: &wgpu::TextureView, keep: bool) -> wgpu::RenderPassColorAttachment<'_> {
    let load = if keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) };
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// Draws afresh into `view`, by way of `samples` if there are any.
pub(super) fn resolving<'a>(
    samples: Option<&'a wgpu::TextureView>,
    view: &'a wgpu::TextureView,
) -> wgpu::RenderPassColorAttachment<'a> {
    let mut colour = onto(samples.unwrap_or(view), false);
    if samples.is_some() {
        (colour.resolve_target, colour.ops.store) = (Some(view), wgpu::StoreOp::Discard);
    }
    colour
}

/// Depth is reversed, so 0 is the farthest.
pub(super) fn cleared_depth(view: &wgpu::TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

pub(super) fn layer_views(texture: &wgpu::Texture) -> Vec<wgpu::TextureView> {
    let layer = |base_array_layer| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    };
    (0..texture.depth_or_array_layers()).map(layer).collect()
}
