//! Grids as textures.

use bytemuck::Pod;
use glam::Vec4;
use ridgeline_terrain::Grid;
use wgpu::{TextureFormat, TextureUsages};

/// Four channels, each 0 to 1 in the shader.
pub(crate) type Texel = [u8; 4];

pub(crate) fn texel(channels: Vec4) -> Texel {
    (channels * 255.0 + 0.5).to_array().map(|level| level as u8)
}

/// `image`, then each halving of it down to one texel.
pub(crate) fn mipmaps(image: Grid<Texel>) -> Vec<Grid<Texel>> {
    std::iter::successors(Some(image), |image| (image.size() != [1, 1]).then(|| halved(image))).collect()
}

fn halved(image: &Grid<Texel>) -> Grid<Texel> {
    let size = image.size().map(|texels| (texels / 2).max(1));
    Grid::from_fn(size, |x, y| {
        // An odd side loses its spare texel in the middle, so that both edges stay in place.
        let first = |index: usize, from: usize, to: usize| (index * from + to / 2) / to;
        let (west, north) = (first(x, image.columns(), size[0]), first(y, image.rows(), size[1]));
        let at = |x: usize, y: usize| image[(x.min(image.columns() - 1), y.min(image.rows() - 1))];
        let block = [at(west, north), at(west + 1, north), at(west, north + 1), at(west + 1, north + 1)];
        std::array::from_fn(|channel| {
            ((block.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8
        })
    })
}

/// A texture of `levels`, the largest first.
pub(crate) fn upload<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    format: TextureFormat,
    levels: &[Grid<T>],
) -> wgpu::TextureView {
    let size_px = levels[0].size().map(|texels| texels as u32);
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        mip_level_count: levels.len() as u32,
        ..descriptor(size_px, format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
    });
    for (level, mip_level) in levels.iter().zip(0..) {
        write(queue, wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() }, level);
    }
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// A texture with a layer of `side` for each of `images`, which may be smaller. There are always two, since
/// OpenGL takes one layer for no array.
pub(crate) fn upload_layers<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    format: TextureFormat,
    side: usize,
    images: &[&Grid<T>],
) -> wgpu::TextureView {
    let side_px = if images.is_empty() { 1 } else { side as u32 };
    let mut descriptor =
        descriptor([side_px; 2], format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
    descriptor.size.depth_or_array_layers = images.len().max(2) as u32;
    let texture = device.create_texture(&descriptor);
    for (image, z) in images.iter().zip(0..) {
        write(
            queue,
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z },
                ..texture.as_image_copy()
            },
            image,
        );
    }
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..Default::default()
    })
}

/// A texture with a layer for each of `images`, which are of one size and have their mipmaps.
pub(crate) fn upload_array(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    images: &[Vec<Grid<Texel>>],
) -> wgpu::TextureView {
    let (size_px, usage) = (
        images[0][0].size().map(|texels| texels as u32),
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    );
    let mut descriptor = descriptor(size_px, TextureFormat::Rgba8Unorm, usage);
    (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) =
        (images.len() as u32, images[0].len() as u32);
    let texture = device.create_texture(&descriptor);
    for (levels, z) in images.iter().zip(0..) {
        for (level, mip_level) in levels.iter().zip(0..) {
            let origin = wgpu::Origin3d { x: 0, y: 0, z };
            write(queue, wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() }, level);
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

fn write<T: Pod>(queue: &wgpu::Queue, place: wgpu::TexelCopyTextureInfo<'_>, image: &Grid<T>) {
    let bytes_per_row = Some(size_of_val(image.row(0)) as u32);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
    queue.write_texture(
        place,
        bytemuck::cast_slice(image.cells()),
        layout,
        extent(image.size().map(|texels| texels as u32)),
    );
}

/// One flat image, with no mipmaps.
pub(crate) fn descriptor(
    size_px: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: extent(size_px),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
