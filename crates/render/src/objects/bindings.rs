//! The third bind group, which `dressing.wgsl` describes.

use std::sync::LazyLock;

use ridgeline_scenery::{TEXTURE_PX, texture_image};
use ridgeline_terrain::{Grid, Texture};
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{
    BindingResource, BindingType, TextureFormat, TextureSampleType, TextureUsages, TextureViewDimension,
};

use super::Objects;
use super::choice::{DressingUniform, SHADOW_PX};
use crate::group;
use crate::pipelines::DEPTH_FORMAT;
use crate::texture::{Texel, descriptor, mipmaps, upload};

/// Each of [`Texture::ALL`], with its mipmaps.
static SURFACES: LazyLock<Vec<Texel>> = LazyLock::new(|| {
    let levels =
        |texture| mipmaps(texture_image(texture).map(|[red, green, blue]| [red, green, blue, u8::MAX]));
    Texture::ALL.into_iter().flat_map(levels).flat_map(Grid::into_cells).collect()
});

/// What every pass reads of the objects. For bare land each texture is one texel, and the uniform stays zero.
pub(crate) struct Bindings {
    pub(super) uniform: wgpu::Buffer,
    pub(super) shadow_map: wgpu::TextureView,
    surfaces: wgpu::TextureView,
    pub(crate) group: wgpu::BindGroup,
}

impl Bindings {
    pub(crate) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let sample_type = TextureSampleType::Float { filterable: true };
        let types = [
            group::UNIFORM,
            group::texture(sample_type),
            BindingType::Texture {
                sample_type,
                view_dimension: TextureViewDimension::D2Array,
                multisampled: false,
            },
            group::texture(TextureSampleType::Depth),
            BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        ];
        group::layout(device, &types)
    }

    pub(crate) fn bare(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with(device, queue, 1, &[[0; 4]; Texture::ALL.len()], 1)
    }

    pub(super) fn dressed(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with(device, queue, TEXTURE_PX as u32, &SURFACES, SHADOW_PX)
    }

    pub(super) fn show(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, objects: &Objects) {
        let marks = upload(device, queue, TextureFormat::Rgba8Unorm, &objects.marks);
        self.group = bound(device, &self.uniform, [&marks, &self.surfaces, &self.shadow_map]);
    }

    fn with(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        surface_px: u32,
        texels: &[Texel],
        shadow_px: u32,
    ) -> Self {
        let sampled = TextureUsages::TEXTURE_BINDING;
        let shadows = descriptor([shadow_px; 2], DEPTH_FORMAT, sampled | TextureUsages::RENDER_ATTACHMENT);
        let mut layers = descriptor([surface_px; 2], TextureFormat::Rgba8UnormSrgb, sampled);
        layers.size.depth_or_array_layers = Texture::ALL.len() as u32;
        layers.mip_level_count = surface_px.ilog2() + 1;
        let surfaces = device
            .create_texture_with_data(queue, &layers, TextureDataOrder::LayerMajor, texels.as_flattened())
            .create_view(&Default::default());
        let shadow_map = device.create_texture(&shadows).create_view(&Default::default());
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<DressingUniform>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let unmarked = upload(device, queue, TextureFormat::Rgba8Unorm, &[Grid::filled([1, 1], [0_u8; 4])]);
        Self {
            group: bound(device, &uniform, [&unmarked, &surfaces, &shadow_map]),
            uniform,
            shadow_map,
            surfaces,
        }
    }
}

fn bound(
    device: &wgpu::Device,
    uniform: &wgpu::Buffer,
    textures: [&wgpu::TextureView; 3],
) -> wgpu::BindGroup {
    let nearer = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    });
    let resources =
        [uniform.as_entire_binding()].into_iter().chain(textures.map(BindingResource::TextureView));
    group::bind(device, &Bindings::layout(device), resources.chain([BindingResource::Sampler(&nearer)]))
}
