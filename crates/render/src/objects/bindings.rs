//! The third bind group, which `dressing.wgsl` describes.

use std::sync::LazyLock;

use ridgeline_scenery::{TEXTURE_PX, texture_image};
use ridgeline_terrain::{Grid, Texture};
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{
    BindingResource, BindingType, TextureFormat, TextureSampleType, TextureUsages, TextureViewDimension,
};

use super::Objects;
use super::choice::{Dressing, SHADOW_PX};
use crate::pass::{DEPTH_FORMAT, bind_group};
use crate::texture::{Texel, extent, mipmaps, upload};

/// Each of [`Texture::ALL`], with its mipmaps.
static SURFACES: LazyLock<Vec<Texel>> = LazyLock::new(|| {
    let levels =
        |texture| mipmaps(texture_image(texture).map(|[red, green, blue]| [red, green, blue, u8::MAX]));
    Texture::ALL.into_iter().flat_map(levels).flat_map(Grid::into_cells).collect()
});

/// The group's first `bindings`. The shadow pass takes one, since it draws into another.
pub(crate) fn layout(device: &wgpu::Device, bindings: u32) -> wgpu::BindGroupLayout {
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let types = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2),
        texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array),
        texture(TextureSampleType::Depth, TextureViewDimension::D2),
        BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..bindings).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// What every pass reads of the objects. For bare land each texture is one texel, and the uniform stays zero.
pub(crate) struct Bindings {
    pub(super) uniform: wgpu::Buffer,
    pub(super) shadow_map: wgpu::TextureView,
    surfaces: wgpu::TextureView,
    pub(crate) group: wgpu::BindGroup,
}

impl Bindings {
    /// How many the whole group has.
    pub(crate) const COUNT: u32 = 5;

    pub(crate) fn bare(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with(device, queue, 1, &[[0; 4]; Texture::ALL.len()], 1)
    }

    pub(super) fn dressed(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with(device, queue, TEXTURE_PX as u32, &SURFACES, SHADOW_PX)
    }

    pub(super) fn show(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, objects: &Objects) {
        let marks = upload(device, queue, TextureFormat::Rgba8Unorm, &objects.marks);
        self.group = group(device, &self.uniform, [&marks, &self.surfaces, &self.shadow_map]);
    }

    fn with(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        surface_px: u32,
        texels: &[Texel],
        shadow_px: u32,
    ) -> Self {
        let shadows = wgpu::TextureDescriptor {
            label: None,
            size: extent([shadow_px; 2]),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH_FORMAT,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        };
        let layers = wgpu::TextureDescriptor {
            size: wgpu::Extent3d {
                depth_or_array_layers: Texture::ALL.len() as u32,
                ..extent([surface_px; 2])
            },
            mip_level_count: surface_px.ilog2() + 1,
            format: TextureFormat::Rgba8UnormSrgb,
            usage: TextureUsages::TEXTURE_BINDING,
            ..shadows.clone()
        };
        let surfaces = device
            .create_texture_with_data(queue, &layers, TextureDataOrder::LayerMajor, texels.as_flattened())
            .create_view(&Default::default());
        let shadow_map = device.create_texture(&shadows).create_view(&Default::default());
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Dressing>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let unmarked = upload(device, queue, TextureFormat::Rgba8Unorm, &[Grid::filled([1, 1], [0_u8; 4])]);
        Self {
            group: group(device, &uniform, [&unmarked, &surfaces, &shadow_map]),
            uniform,
            shadow_map,
            surfaces,
        }
    }
}

fn group(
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
    bind_group(device, &layout(device, Bindings::COUNT), resources.chain([BindingResource::Sampler(&nearer)]))
}
