//! Getting a picture back from the graphics device.

use std::sync::mpsc;

use image::RgbaImage;

/// The longest side of a picture. Drawing takes 12 bytes of graphics memory for each pixel.
pub(crate) const MOST_PX: u32 = 4096;

const WITHOUT_A_CARD: &str = if cfg!(target_os = "linux") {
    ". No graphics card is needed: on Debian or Ubuntu, run `sudo apt install mesa-vulkan-drivers libvulkan1`"
} else {
    ""
};

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// The machine has no graphics driver that wgpu can use.
    #[error("no graphics adapter was found; install or update your graphics driver{WITHOUT_A_CARD}")]
    NoAdapter,
    /// The size asked for is empty or too large.
    #[error("a picture cannot be {0}×{1}; each side must be from 1 to {MOST_PX} pixels")]
    Size(u32, u32),
    /// The driver refused or lost the work.
    #[error("the graphics adapter failed ({0}); try a smaller picture, or update your graphics driver")]
    Device(String),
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

pub(crate) fn device_error(error: impl ToString) -> RenderError {
    RenderError::Device(error.to_string())
}
