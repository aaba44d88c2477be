//! The one render pass: its bindings, its pipelines and its target.

use wgpu::{TextureFormat, TextureUsages};

use crate::mesh::Tile;
use crate::texture::extent;

/// The shader writes display values itself, as egui and PNG files expect.
const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES_PER_PIXEL: u32 = 4;

/// The bindings of `inputs.wgsl`, in order.
pub(crate) fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = |filterable| wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let types =
        [uniform, uniform, texture(false), texture(true), texture(true), texture(true), sampler, sampler];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// A pipeline for each pair of a vertex and a fragment entry point. Each instance is a [`Tile`].
pub(crate) fn pipelines<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    names: [(&str, &str); N],
) -> [wgpu::RenderPipeline; N] {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("view"),
        source: wgpu::ShaderSource::Wgsl(ridgeline_shaders::VIEW.into()),
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    let tiles = wgpu::VertexBufferLayout {
        array_stride: size_of::<Tile>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Uint32],
    };
    names.map(|(vertex, fragment)| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(&format!("{vertex}_vertex")),
                compilation_options: Default::default(),
                buffers: &[Some(tiles.clone())],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES_PER_PIXEL, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(&format!("{fragment}_fragment")),
                compilation_options: Default::default(),
                targets: &[Some(COLOUR_FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    })
}

/// The textures that a pass draws into.
pub(crate) struct Target {
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    pub(crate) picture: wgpu::TextureView,
}

impl Target {
    pub(crate) fn new(device: &wgpu::Device, size_px: [u32; 2]) -> Self {
        let attachment = |format, sample_count, other_uses| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: extent(size_px),
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | other_uses,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            samples: attachment(COLOUR_FORMAT, SAMPLES_PER_PIXEL, TextureUsages::empty()),
            depth: attachment(DEPTH_FORMAT, SAMPLES_PER_PIXEL, TextureUsages::empty()),
            picture: attachment(COLOUR_FORMAT, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC),
        }
    }

    pub(crate) fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let store = wgpu::StoreOp::Discard;
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&self.picture),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
