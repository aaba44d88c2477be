//! The pipelines of the two render passes, which `pixels.wgsl` describes.

use wgpu::{BindGroupLayout, BindingType, RenderPipeline, TextureFormat, TextureSampleType};

use crate::group;
use crate::mesh::TileInstance;

/// The shader writes display values itself, as egui and PNG files expect.
pub(crate) const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const FINDINGS_FORMAT: TextureFormat = TextureFormat::R32Uint;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(crate) struct Pipelines {
    pub(crate) module: wgpu::ShaderModule,
    pub(crate) inputs: BindGroupLayout,
    pub(crate) findings: BindGroupLayout,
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
    pub(crate) fn new(device: &wgpu::Device, dressing: BindGroupLayout) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("view"),
            source: wgpu::ShaderSource::Wgsl(ridgeline_shaders::VIEW.into()),
        });
        let inputs = group::layout(device, &input_types());
        let findings = group::layout(device, &[group::texture(TextureSampleType::Uint)]);
        let tiles = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<TileInstance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Uint32, 3 => Uint32],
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

/// The bindings of `inputs.wgsl`, in order.
fn input_types() -> Vec<BindingType> {
    let [heights, image] =
        [false, true].map(|filterable| group::texture(TextureSampleType::Float { filterable }));
    let arrays = [false, true, true].map(|filterable| group::layers(TextureSampleType::Float { filterable }));
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    [[group::UNIFORM; 3].as_slice(), &[sampler; 2], &[heights], &[image; 7], &arrays].concat()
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
