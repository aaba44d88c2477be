//! The 3D view without a window.

use std::sync::{Arc, mpsc};

use image::RgbaImage;
use ridgeline_terrain::Terrain;

use crate::{Camera, Look, Renderer, Scene};

/// The longest side of a picture. Anti-aliasing takes 36 bytes of graphics memory for each pixel.
const MOST_PX: u32 = 4096;

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics adapter was found; install or update your graphics driver. No graphics card is \
         needed: on Debian or Ubuntu, run `sudo apt install mesa-vulkan-drivers libvulkan1`"
    )]
    NoAdapter,
    /// The size asked for is empty or too large.
    #[error("a picture cannot be {0}×{1}; each side must be from 1 to {MOST_PX} pixels")]
    Size(u32, u32),
    /// The driver refused or lost the work.
    #[error("the graphics adapter failed ({0}); try a smaller picture, or update your graphics driver")]
    Device(String),
}

fn device_error(error: impl ToString) -> RenderError {
    RenderError::Device(error.to_string())
}

/// The whole of `terrain` in 3D, as the editor first shows it.
pub fn picture(
    terrain: &Terrain,
    look: impl Into<Look>,
    size_px: [u32; 2],
) -> Result<RgbaImage, RenderError> {
    let [width, height] = size_px;
    if !size_px.iter().all(|side| (1..=MOST_PX).contains(side)) {
        return Err(RenderError::Size(width, height));
    }
    let (device, queue) = pollster::block_on(open_device())?;
    let out_of_memory = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let scene = Arc::new(Scene::new(terrain, look));
    let mut renderer = Renderer::new(&device, &queue);
    renderer.draw(&scene, Camera::overview(&scene, width as f32 / height as f32), size_px);
    match pollster::block_on(out_of_memory.pop()) {
        Some(error) => Err(device_error(error)),
        None => renderer.screenshot(),
    }
}

async fn open_device() -> Result<(wgpu::Device, wgpu::Queue), RenderError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = instance.request_adapter(&Default::default()).await.map_err(|_| RenderError::NoAdapter)?;
    let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    adapter.request_device(&descriptor).await.map_err(device_error)
}

pub(crate) fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<RgbaImage, RenderError> {
    let bytes_per_row = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(bytes_per_row * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    queue.submit([encoder.finish()]);

    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)?;
    mapped.recv().map_err(device_error)?.map_err(device_error)?;
    let bytes = buffer.get_mapped_range(..).map_err(device_error)?;
    let mut image = RgbaImage::new(texture.width(), texture.height());
    for (row, padded) in
        image.chunks_mut(4 * texture.width() as usize).zip(bytes.chunks(bytes_per_row as usize))
    {
        row.copy_from_slice(&padded[..row.len()]);
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::tests::cone;
    use crate::{Climate, Mode, Palette};

    #[test]
    fn an_island_has_blue_sea_green_slopes_and_a_white_top() {
        let image = picture(&cone([65, 65], -200.0), Climate::Temperate, [150, 100]).unwrap();
        let count = |is: fn(u8, u8, u8) -> bool| image.pixels().filter(|p| is(p[0], p[1], p[2])).count();
        assert!(count(|red, green, blue| blue > green && green > red) > 5000);
        assert!(count(|red, green, blue| green > red && green > blue) > 500);
        assert!(count(|red, green, blue| red.min(green).min(blue) > 215) > 10);
    }

    #[test]
    fn each_mode_and_each_setting_of_the_look_changes_the_picture() {
        let (device, queue) = pollster::block_on(open_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue);
        let usual = Look::from(Climate::Temperate);
        let palettes =
            [Palette { snow_line: 0.1, ..usual.palette }, Palette { meadow: [200, 0, 0], ..usual.palette }];
        let looks = (Mode::ALL.map(|mode| Look { mode, ..usual }).into_iter())
            .chain(palettes.map(|palette| Look { palette, ..usual }))
            .chain([Look { exaggeration: 3.0, ..usual }]);
        let mut pictures: Vec<RgbaImage> = Vec::new();
        for look in looks {
            let scene = Arc::new(Scene::new(&cone([65, 65], 100.0), look));
            renderer.draw(&scene, Camera::overview(&scene, 1.5), [150, 100]);
            let picture = renderer.screenshot().unwrap();
            let changed = |other: &RgbaImage| {
                other.pixels().zip(picture.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 12).count()
            };
            assert!(pictures.iter().all(|other| changed(other) > 200), "{look:?}");
            pictures.push(picture);
        }
    }

    #[test]
    fn it_draws_only_when_something_has_changed() {
        let (device, queue) = pollster::block_on(open_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue);
        let [first, second] =
            [[9, 9], [2, 2]].map(|size| Arc::new(Scene::new(&cone(size, 0.0), Climate::Arid)));
        let [here, there] = [1.0, 0.5].map(|aspect| Camera::overview(&first, aspect));
        for (scene, camera, side_px) in
            [(&first, here, 8), (&first, there, 8), (&first, there, 9), (&second, there, 9)]
        {
            assert!(renderer.draw(scene, camera, [side_px; 2]));
            assert!(!renderer.draw(scene, camera, [side_px; 2]));
        }
    }

    #[test]
    fn an_impossible_size_is_refused() {
        let refusal = picture(&cone([9, 9], 0.0), Climate::Lush, [0, 100]).unwrap_err();
        assert!(refusal.to_string().contains("from 1 to 4096"));
    }
}
