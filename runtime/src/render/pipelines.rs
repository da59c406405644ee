//! The pipelines that draw geometry, and the layouts of what they bind.

use wgpu::{BindingType, ShaderStages, TextureSampleType, TextureViewDimension, VertexStepMode, vertex_attr_array};

use super::draws::Instance;
use super::gpu::Gpu;
use super::scene::Quad;
use super::shaders;
use crate::model::{Coverage, Influence, Shading, Vertex};

pub(super) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The fragment shader that only makes holes in what writes depth.
const CUT_OUT: &str = "cut_out";

/// One pipeline for scenery and one for figures.
type Pair = [wgpu::RenderPipeline; 2];

/// The pipelines of one pass.
pub(super) struct Variants {
    plain: Pair,
    /// For the parts that `needs_more`.
    full: Pair,
    needs_more: fn(Shading) -> bool,
}

impl Variants {
    pub(super) fn of(&self, shading: Shading, is_jointed: bool) -> &wgpu::RenderPipeline {
        &(if (self.needs_more)(shading) { &self.full } else { &self.plain })[usize::from(is_jointed)]
    }
}

pub(super) struct Pipelines {
    pub(super) view_layout: wgpu::BindGroupLayout,
    pub(super) lighting_layout: wgpu::BindGroupLayout,
    pub(super) page_layout: wgpu::BindGroupLayout,
    pub(super) probe_layout: wgpu::BindGroupLayout,
    pub(super) shadow: Variants,
    pub(super) probe: Variants,
    pub(super) depth: Variants,
    pub(super) opaque: Variants,
    pub(super) blended: Variants,
    pub(super) sky: wgpu::RenderPipeline,
    pub(super) quads: wgpu::RenderPipeline,
}

#[derive(Clone, Copy)]
struct Stages<'a> {
    vertex: &'a str,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    fragment: Option<&'a str>,
    /// If not, it shades only what an earlier pass left in front, and may read the probe.
    writes_depth: bool,
    blend: Option<wgpu::BlendState>,
    primitive: wgpu::PrimitiveState,
    samples: u32,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, samples: u32) -> Self {
        let module = gpu.shader(shaders::scene());
        let layouts = layouts(gpu);
        let create = |stages: Stages| pipeline(gpu, &module, &layouts, stages);
        let vertex = vertex_attr_array![0 => Float32x3, 1 => Sint16x4, 2 => Float32x4, 3 => Unorm8x4];
        let instance = vertex_attr_array![6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Uint32x2];
        let influence = vertex_attr_array![10 => Uint16x4, 11 => Unorm16x4];
        let quad = vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3,
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
        ];
        let pair = |stages: Stages| {
            let lit = stages.fragment.is_some();
            let buffers = [
                buffer::<Instance>(VertexStepMode::Instance, &instance),
                buffer::<Vertex>(VertexStepMode::Vertex, if lit { &vertex } else { &vertex[..1] }),
                buffer::<Influence>(VertexStepMode::Vertex, &influence),
            ];
            let [rigid, jointed] = if lit { ["rigid", "jointed"] } else { ["rigid_depth", "jointed_depth"] };
            [
                create(Stages { vertex: rigid, buffers: &buffers[..2], ..stages }),
                create(Stages { vertex: jointed, buffers: &buffers, ..stages }),
            ]
        };
        let both_sides = wgpu::PrimitiveState::default();
        let fronts = wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..both_sides };
        let strip = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..both_sides };
        let plain = Stages {
            vertex: "whole_screen",
            buffers: &[],
            fragment: None,
            writes_depth: false,
            blend: None,
            primitive: fronts,
            samples,
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let buffers = &[buffer::<Quad>(VertexStepMode::Instance, &quad)];
        let [view_layout, lighting_layout, page_layout, probe_layout] = layouts.clone();
        let depth = |stages: Stages| Variants {
            plain: pair(stages),
            full: pair(Stages { fragment: Some(CUT_OUT), ..stages }),
            needs_more: |shading| shading.coverage == Coverage::Cutout,
        };
        let lit = |[simple, mapped]: [&str; 2], stages: Stages| Variants {
            plain: pair(Stages { fragment: Some(simple), ..stages }),
            full: pair(Stages { fragment: Some(mapped), ..stages }),
            needs_more: |shading| shading.is_mapped,
        };
        Self {
            shadow: depth(Stages { primitive: both_sides, samples: 1, writes_depth: true, ..plain }),
            probe: lit(["reflected", "reflected_mapped"], Stages { writes_depth: true, ..plain }),
            depth: depth(Stages { writes_depth: true, ..plain }),
            opaque: lit(["opaque", "opaque_mapped"], plain),
            blended: lit(["blended", "blended_mapped"], Stages { blend, ..plain }),
            sky: create(Stages { fragment: Some("sky"), primitive: both_sides, ..plain }),
            quads: create(Stages {
                vertex: "quad",
                buffers,
                fragment: Some("fleck"),
                blend,
                primitive: strip,
                ..plain
            }),
            view_layout,
            lighting_layout,
            page_layout,
            probe_layout,
        }
    }
}

fn buffer<T>(step_mode: VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn layouts(gpu: &Gpu) -> [wgpu::BindGroupLayout; 4] {
    let layout = |visibility: ShaderStages, types: &[BindingType]| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    };
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let (uniform, smooth) = (buffer(wgpu::BufferBindingType::Uniform), TextureSampleType::Float { filterable: true });
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let lighting = [
        uniform,
        texture(TextureSampleType::Depth, TextureViewDimension::D2Array),
        BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        texture(smooth, TextureViewDimension::D2),
        texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2),
        texture(smooth, TextureViewDimension::D2),
        sampler,
    ];
    let (storage, layers) =
        (buffer(wgpu::BufferBindingType::Storage { read_only: true }), texture(smooth, TextureViewDimension::D2Array));
    [
        layout(ShaderStages::VERTEX, &[uniform, storage]),
        layout(ShaderStages::VERTEX_FRAGMENT, &lighting),
        layout(ShaderStages::VERTEX_FRAGMENT, &[layers, sampler, layers, storage]),
        layout(ShaderStages::FRAGMENT, &[texture(smooth, TextureViewDimension::Cube)]),
    ]
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layouts: &[wgpu::BindGroupLayout; 4],
    stages: Stages,
) -> wgpu::RenderPipeline {
    let lit = stages.fragment.is_some_and(|name| name != CUT_OUT);
    let is_bound = [true, lit, stages.fragment.is_some(), lit && !stages.writes_depth];
    let bind_group_layouts: Vec<_> =
        layouts.iter().zip(is_bound).map(|(it, is_bound)| is_bound.then_some(it)).collect();
    let bind_group_layouts = &bind_group_layouts[..is_bound.iter().rposition(|is| *is).map_or(0, |last| last + 1)];
    let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
    let target = wgpu::ColorTargetState { blend: stages.blend, ..LIGHT_FORMAT.into() };
    let targets = [Some(target)];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: stages.fragment.or(Some(stages.vertex)),
        layout: Some(&gpu.device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(stages.vertex),
            compilation_options: Default::default(),
            buffers: stages.buffers,
        },
        primitive: stages.primitive,
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(stages.writes_depth),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: stages.samples, ..Default::default() },
        fragment: stages.fragment.map(|_| wgpu::FragmentState {
            module,
            entry_point: stages.fragment,
            compilation_options: Default::default(),
            targets: &targets[..usize::from(lit)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
