//! Drawing a scene into a texture, in one pass.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use image::RgbaImage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, TextureFormat};

use crate::mesh::{MOST_TILES, TILE_INDICES, Tile, WALL_INDICES, tile_indices};
use crate::noise_tile::noise_tile;
use crate::offscreen::read_back;
use crate::pass::{Target, bind_group_layout, pipelines};
use crate::scene::Land;
use crate::texture::{extent, mipmaps, upload};
use crate::{Camera, Mode, RenderError, Scene};

/// A tile is split while its quads look wider than this. A wireframe's must be wide enough to see.
const QUAD_PX: f32 = 3.0;
const WIREFRAME_QUAD_PX: f32 = 20.0;

/// The shader's `Frame`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    clip_from_world: Mat4,
    forward: Vec4,
    right: Vec4,
    up: Vec4,
    eye_m: Vec3,
    mode: u32,
}

/// Draws scenes into a texture of its own.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    ground: wgpu::RenderPipeline,
    plain_ground: wgpu::RenderPipeline,
    walls: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    frame_buffer: wgpu::Buffer,
    land_buffer: wgpu::Buffer,
    index_buffer: wgpu::Buffer,
    tile_buffer: wgpu::Buffer,
    noise_tile: wgpu::TextureView,
    clamped: wgpu::Sampler,
    repeated: wgpu::Sampler,
    target: Target,
    drawn: Option<Drawn>,
}

/// What the target now shows.
struct Drawn {
    scene: Arc<Scene>,
    bindings: wgpu::BindGroup,
    camera: Camera,
}

impl Renderer {
    /// Compiles the shaders for `device`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let layout = bind_group_layout(device);
        let entry_points = [("ground", "ground"), ("ground", "plain"), ("walls", "walls"), ("sky", "sky")];
        let [ground, plain_ground, walls, sky] = pipelines(device, &layout, entry_points);
        let buffer = |usage: wgpu::BufferUsages, size: usize| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let sampler = |address_mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            layout,
            ground,
            plain_ground,
            walls,
            sky,
            frame_buffer: buffer(wgpu::BufferUsages::UNIFORM, size_of::<Frame>()),
            land_buffer: buffer(wgpu::BufferUsages::UNIFORM, size_of::<Land>()),
            index_buffer: device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&tile_indices()),
                usage: wgpu::BufferUsages::INDEX,
            }),
            // Each tile may have four walls.
            tile_buffer: buffer(wgpu::BufferUsages::VERTEX, 5 * MOST_TILES * size_of::<Tile>()),
            noise_tile: upload(device, queue, TextureFormat::Rgba8Unorm, &mipmaps(noise_tile())),
            clamped: sampler(wgpu::AddressMode::ClampToEdge),
            repeated: sampler(wgpu::AddressMode::Repeat),
            target: Target::new(device, [1, 1]),
            drawn: None,
        }
    }

    /// The `Rgba8Unorm` texture that was last drawn into. A new size replaces it.
    pub fn texture(&self) -> &wgpu::TextureView {
        &self.target.picture
    }

    /// A copy of what was last drawn. It waits for the graphics device.
    pub fn screenshot(&self) -> Result<RgbaImage, RenderError> {
        read_back(&self.device, &self.queue, self.target.picture.texture())
    }

    /// Draws `scene`, unless the texture already shows just that. Returns whether it drew.
    pub fn draw(&mut self, scene: &Arc<Scene>, camera: Camera, size_px: [u32; 2]) -> bool {
        let size_px = size_px.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        let resized = self.target.picture.texture().size() != extent(size_px);
        if resized {
            self.target = Target::new(&self.device, size_px);
        }
        let bindings = match &self.drawn {
            Some(drawn) if !Arc::ptr_eq(&drawn.scene, scene) => self.bind(scene),
            Some(drawn) if resized || drawn.camera != camera => drawn.bindings.clone(),
            Some(_) => return false,
            None => self.bind(scene),
        };

        let aspect = size_px[0] as f32 / size_px[1] as f32;
        let [right, up] = camera.half_view(aspect);
        let frame = Frame {
            clip_from_world: camera.clip_from_world(aspect, scene),
            forward: camera.forward().extend(0.0),
            right: right.extend(0.0),
            up: up.extend(0.0),
            eye_m: camera.eye_m(),
            mode: scene.mode as u32,
        };
        self.queue.write_buffer(&self.frame_buffer, 0, bytemuck::bytes_of(&frame));

        let quad_px = if scene.mode == Mode::Wireframe { WIREFRAME_QUAD_PX } else { QUAD_PX };
        let tiles =
            scene.mesh.tiles(frame.eye_m, frame.clip_from_world, quad_px * Camera::pixel_rad(size_px[1]));
        let walls =
            tiles.iter().filter(|_| !scene.land.has_open_sea()).flat_map(|&tile| scene.mesh.walls(tile));
        let instances: Vec<_> = tiles.iter().copied().chain(walls).collect();
        self.queue.write_buffer(&self.tile_buffer, 0, bytemuck::cast_slice(&instances));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = self.target.begin_pass(&mut encoder);
        pass.set_bind_group(0, &bindings, &[]);
        pass.set_index_buffer(self.index_buffer.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.tile_buffer.slice(..));
        pass.set_pipeline(if scene.mode == Mode::Natural { &self.ground } else { &self.plain_ground });
        pass.draw_indexed(0..TILE_INDICES, 0, 0..tiles.len() as u32);
        pass.set_pipeline(&self.walls);
        pass.set_vertex_buffer(0, self.tile_buffer.slice(size_of_val(&tiles[..]) as u64..));
        pass.draw_indexed(0..WALL_INDICES, 0, 0..(instances.len() - tiles.len()) as u32);
        pass.set_pipeline(&self.sky);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.drawn = Some(Drawn { scene: Arc::clone(scene), bindings, camera });
        true
    }

    fn bind(&self, scene: &Scene) -> wgpu::BindGroup {
        let Self { device, queue, .. } = self;
        queue.write_buffer(&self.land_buffer, 0, bytemuck::bytes_of(&scene.land));
        let heights =
            upload(device, queue, TextureFormat::R32Float, std::slice::from_ref(&scene.mesh.heights_m));
        let light_map = upload(device, queue, TextureFormat::Rgba8Unorm, &scene.light_map);
        let cover_map = upload(device, queue, TextureFormat::Rgba8Unorm, &scene.cover_map);
        let resources = [
            self.frame_buffer.as_entire_binding(),
            self.land_buffer.as_entire_binding(),
            BindingResource::TextureView(&heights),
            BindingResource::TextureView(&light_map),
            BindingResource::TextureView(&cover_map),
            BindingResource::TextureView(&self.noise_tile),
            BindingResource::Sampler(&self.clamped),
            BindingResource::Sampler(&self.repeated),
        ];
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}
