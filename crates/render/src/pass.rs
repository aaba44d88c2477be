//! The two render passes, which `pixels.wgsl` describes: their bindings, pipelines and targets.

use wgpu::{BindGroupLayout, RenderPipeline, TextureFormat, TextureSampleType, TextureUsages};

use crate::mesh::Tile;
use crate::objects;
use crate::texture::extent;

/// The shader writes display values itself, as egui and PNG files expect.
const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const FINDINGS_FORMAT: TextureFormat = TextureFormat::R32Uint;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(crate) struct Pipelines {
    pub(crate) module: wgpu::ShaderModule,
    /// The bindings of `inputs.wgsl`, in order.
    pub(crate) inputs: BindGroupLayout,
    findings: BindGroupLayout,
    // The first pass. Each instance is a `Tile`.
    pub(crate) ground: RenderPipeline,
    pub(crate) plain_ground: RenderPipeline,
    pub(crate) trees: RenderPipeline,
    pub(crate) walls: RenderPipeline,
    // The second.
    pub(crate) painted: RenderPipeline,
    pub(crate) land: RenderPipeline,
    pub(crate) water: RenderPipeline,
    pub(crate) sky: RenderPipeline,
    pub(crate) backdrop: RenderPipeline,
    pub(crate) ocean: RenderPipeline,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("view"),
            source: wgpu::ShaderSource::Wgsl(ridgeline_shaders::VIEW.into()),
        });
        let [inputs, findings] = layouts(device);
        let dressing = objects::layout(device, objects::Bindings::COUNT);
        let tiles = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Tile>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Uint32],
        })];
        let pipeline = |vertex: &str, fragment: &str| {
            let shades = vertex == "pixel";
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&inputs), shades.then_some(&findings), Some(&dressing)],
                ..Default::default()
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&format!("{vertex}_vertex")),
                    compilation_options: Default::default(),
                    buffers: if shades { &[] } else { &tiles },
                },
                primitive: Default::default(),
                depth_stencil: (!shades).then(nearest_wins),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(&format!("{fragment}_fragment")),
                    compilation_options: Default::default(),
                    targets: &[Some(if shades { averaged_colour() } else { FINDINGS_FORMAT.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            ground: pipeline("ground", "ground"),
            plain_ground: pipeline("ground", "plain"),
            trees: pipeline("trees", "trees"),
            walls: pipeline("walls", "walls"),
            painted: pipeline("pixel", "painted"),
            land: pipeline("pixel", "land"),
            water: pipeline("pixel", "water"),
            sky: pipeline("pixel", "sky"),
            backdrop: pipeline("pixel", "backdrop"),
            ocean: pipeline("pixel", "ocean"),
            module,
            inputs,
            findings,
        }
    }
}

fn layouts(device: &wgpu::Device) -> [BindGroupLayout; 2] {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let [heights, image] = [false, true].map(|filterable| texture(TextureSampleType::Float { filterable }));
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let inputs = [[uniform; 3].as_slice(), &[sampler; 2], &[heights], &[image; 7]].concat();
    [inputs, vec![texture(TextureSampleType::Uint)]].map(|types| {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    })
}

pub(crate) fn bind_group<'a>(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) fn nearest_wins() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// Each new sample counts for the blend constant's share.
fn averaged_colour() -> wgpu::ColorTargetState {
    let share = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    let blend = wgpu::BlendState { color: share, alpha: wgpu::BlendComponent::REPLACE };
    wgpu::ColorTargetState { blend: Some(blend), ..COLOUR_FORMAT.into() }
}

/// The textures that the passes draw into.
pub(crate) struct Target {
    depth: wgpu::TextureView,
    findings: wgpu::TextureView,
    bound_findings: wgpu::BindGroup,
    pub(crate) picture: wgpu::TextureView,
}

impl Target {
    pub(crate) fn new(device: &wgpu::Device, pipelines: &Pipelines, size_px: [u32; 2]) -> Self {
        let attachment = |format, other_uses| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: extent(size_px),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | other_uses,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let findings = attachment(FINDINGS_FORMAT, TextureUsages::TEXTURE_BINDING);
        Self {
            depth: attachment(DEPTH_FORMAT, TextureUsages::empty()),
            bound_findings: bind_group(
                device,
                &pipelines.findings,
                [wgpu::BindingResource::TextureView(&findings)],
            ),
            findings,
            picture: attachment(COLOUR_FORMAT, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC),
        }
    }

    pub(crate) fn begin_finding<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attached(
                &self.findings,
                wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            ))],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// What is shaded is averaged with the `earlier_samples` in the picture.
    pub(crate) fn begin_shading<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        earlier_samples: usize,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attached(&self.picture, wgpu::LoadOp::Load))],
            ..Default::default()
        });
        let share = 1.0 / (earlier_samples + 1) as f64;
        pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: 1.0 });
        pass.set_bind_group(1, &self.bound_findings, &[]);
        pass
    }
}

fn attached(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
