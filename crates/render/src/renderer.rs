//! Drawing a scene into a texture, a sample of each pixel at a time.

use std::sync::Arc;

use image::RgbaImage;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, TextureFormat};

use crate::frame::{FrameUniform, Instances, MOST_INSTANCES, SAMPLES};
use crate::groves::GROVE_VERTICES;
use crate::insets::LAYER_SAMPLES;
use crate::mesh::{TILE_INDICES, TileInstance, WALL_INDICES, tile_indices};
use crate::objects::{Bindings, ObjectPass};
use crate::paint::Paints;
use crate::patterns::PATTERNS;
use crate::pipelines::Pipelines;
use crate::read_back::read_back;
use crate::scene::LandUniform;
use crate::target::RenderTarget;
use crate::texture::{extent, upload, upload_array, upload_layers};
use crate::{Camera, Mode, RenderError, RenderScene, group};

/// Draws scenes into a texture of its own.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    frame_buffer: wgpu::Buffer,
    land_buffer: wgpu::Buffer,
    paint_buffer: wgpu::Buffer,
    index_buffer: wgpu::Buffer,
    tile_buffer: wgpu::Buffer,
    patterns: [wgpu::TextureView; 4],
    clamped: wgpu::Sampler,
    repeated: wgpu::Sampler,
    target: RenderTarget,
    bare: Bindings,
    objects: Option<ObjectPass>,
    drawn: Option<Drawn>,
}

/// What the target now shows.
struct Drawn {
    scene: Arc<RenderScene>,
    bindings: wgpu::BindGroup,
    mode: Mode,
    camera: Camera,
    /// The last of [`SAMPLES`] that is in it.
    sample: usize,
}

impl Renderer {
    /// Compiles the shaders for `device`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let pipelines = Pipelines::new(device, Bindings::layout(device));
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
            frame_buffer: buffer(wgpu::BufferUsages::UNIFORM, size_of::<FrameUniform>()),
            land_buffer: buffer(wgpu::BufferUsages::UNIFORM, size_of::<LandUniform>()),
            paint_buffer: buffer(wgpu::BufferUsages::UNIFORM, size_of::<Paints>()),
            index_buffer: device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&tile_indices()),
                usage: wgpu::BufferUsages::INDEX,
            }),
            tile_buffer: buffer(wgpu::BufferUsages::VERTEX, MOST_INSTANCES * size_of::<TileInstance>()),
            patterns: PATTERNS
                .each_ref()
                .map(|levels| upload(device, queue, TextureFormat::Rgba8Unorm, levels)),
            clamped: sampler(wgpu::AddressMode::ClampToEdge),
            repeated: sampler(wgpu::AddressMode::Repeat),
            target: RenderTarget::new(device, &pipelines, [1, 1]),
            bare: Bindings::bare(device, queue),
            objects: None,
            pipelines,
            drawn: None,
        }
    }

    /// The `Rgba8Unorm` texture that was last drawn into. A new size replaces it.
    pub fn texture(&self) -> &wgpu::TextureView {
        &self.target.picture
    }

    /// Draws `scene` to the end, and waits for a copy of it.
    pub fn screenshot(
        &mut self,
        scene: &Arc<RenderScene>,
        mode: Mode,
        camera: Camera,
        size_px: [u32; 2],
    ) -> Result<RgbaImage, RenderError> {
        while self.draw(scene, mode, camera, size_px) {}
        read_back(&self.device, &self.queue, self.target.picture.texture())
    }

    /// Draws `scene`. The next three calls for the same view smooth its edges, and later ones do
    /// nothing. Returns whether it drew.
    pub fn draw(&mut self, scene: &Arc<RenderScene>, mode: Mode, camera: Camera, size_px: [u32; 2]) -> bool {
        let size_px = size_px.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        let resized = self.target.picture.texture().size() != extent(size_px);
        if resized {
            self.target = RenderTarget::new(&self.device, &self.pipelines, size_px);
        }
        let (bindings, sample) = match self.drawn.as_ref().filter(|drawn| Arc::ptr_eq(&drawn.scene, scene)) {
            None => (self.bind(scene), 0),
            Some(drawn) if resized || (drawn.mode, drawn.camera) != (mode, camera) => {
                (drawn.bindings.clone(), 0)
            }
            Some(drawn) if drawn.sample + 1 < SAMPLES.len() => (drawn.bindings.clone(), drawn.sample + 1),
            Some(_) => return false,
        };
        let drawn = Drawn { scene: Arc::clone(scene), bindings, mode, camera, sample };
        let frame = FrameUniform::new(scene, camera, size_px, sample);
        self.queue.write_buffer(&self.frame_buffer, 0, bytemuck::bytes_of(&frame));
        self.queue.write_buffer(
            &self.paint_buffer,
            0,
            bytemuck::bytes_of(&Paints::of(&scene.cover.painting, mode)),
        );
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.find(&mut encoder, &drawn, &frame.instances(scene, mode));
        self.shade(&mut encoder, &drawn);
        self.queue.submit([encoder.finish()]);
        self.drawn = Some(drawn);
        true
    }

    fn find(&self, encoder: &mut wgpu::CommandEncoder, drawn: &Drawn, instances: &Instances) {
        let (Instances { tiles, walls, groves, objects }, pipelines) = (instances, &self.pipelines);
        let all = [&tiles[..], walls, groves].concat();
        self.queue.write_buffer(&self.tile_buffer, 0, bytemuck::cast_slice(&all));
        let after = |count: usize| self.tile_buffer.slice((count * size_of::<TileInstance>()) as u64..);
        let objects = self.objects.as_ref().zip(objects.as_ref());
        if let Some((objects, choice)) = objects.filter(|_| drawn.sample == 0) {
            objects.cast(&self.queue, encoder, choice);
        }
        let mut pass = self.target.begin_finding(encoder);
        self.set_inputs(&mut pass, drawn);
        pass.set_index_buffer(self.index_buffer.slice(..), wgpu::IndexFormat::Uint16);
        let is_natural = drawn.mode == Mode::Natural;
        pass.set_pipeline(if is_natural { &pipelines.ground } else { &pipelines.plain_ground });
        pass.set_vertex_buffer(0, after(0));
        pass.draw_indexed(0..TILE_INDICES, 0, 0..tiles.len() as u32);
        pass.set_pipeline(&pipelines.walls);
        pass.set_vertex_buffer(0, after(tiles.len()));
        pass.draw_indexed(0..WALL_INDICES, 0, 0..walls.len() as u32);
        pass.set_pipeline(&pipelines.trees);
        pass.set_vertex_buffer(0, after(tiles.len() + walls.len()));
        pass.draw(0..GROVE_VERTICES, 0..groves.len() as u32);
        if let Some((objects, choice)) = objects {
            objects.find(&mut pass, choice);
        }
    }

    fn set_inputs(&self, pass: &mut wgpu::RenderPass<'_>, drawn: &Drawn) {
        let objects = self.objects.as_ref().filter(|_| drawn.scene.objects.is_some());
        pass.set_bind_group(0, &drawn.bindings, &[]);
        pass.set_bind_group(2, &objects.map_or(&self.bare, |objects| &objects.bindings).group, &[]);
    }

    fn shade(&self, encoder: &mut wgpu::CommandEncoder, drawn: &Drawn) {
        let Pipelines { painted, land, water, sky, backdrop, ocean, .. } = &self.pipelines;
        let below = if drawn.scene.land.has_open_sea() { ocean } else { backdrop };
        let mut pass = self.target.begin_shading(encoder, drawn.sample);
        self.set_inputs(&mut pass, drawn);
        for pipeline in [painted, land, water, sky, below] {
            pass.set_pipeline(pipeline);
            pass.draw(0..3, 0..1);
        }
    }

    fn bind(&mut self, scene: &RenderScene) -> wgpu::BindGroup {
        let (device, queue) = (&self.device, &self.queue);
        if let Some(objects) = &scene.objects {
            let pass = self.objects.get_or_insert_with(|| ObjectPass::new(device, queue, &self.pipelines));
            pass.show(device, queue, objects);
        }
        queue.write_buffer(&self.land_buffer, 0, bytemuck::bytes_of(&scene.land));
        let heights =
            upload(device, queue, TextureFormat::R32Float, std::slice::from_ref(scene.mesh.heights_m()));
        let maps = [&scene.maps.light, &scene.maps.cover, std::slice::from_ref(&scene.maps.streams)]
            .map(|levels| upload(device, queue, TextureFormat::Rgba8Unorm, levels));
        let inset_heights: Vec<_> = scene.mesh.layers().map(|layer| &layer.heights_m).collect();
        let inset_looks: Vec<_> = scene.mesh.layers().flat_map(|layer| &layer.looks).collect();
        let arrays = [
            upload_layers(device, queue, TextureFormat::R32Float, LAYER_SAMPLES, &inset_heights),
            upload_layers(device, queue, TextureFormat::Rgba8Unorm, LAYER_SAMPLES, &inset_looks),
            upload_array(device, queue, &scene.maps.materials),
        ];
        let buffers =
            [&self.frame_buffer, &self.land_buffer, &self.paint_buffer].map(|it| it.as_entire_binding());
        let samplers = [&self.clamped, &self.repeated].map(BindingResource::Sampler);
        let textures = [&heights]
            .into_iter()
            .chain(&maps)
            .chain(&self.patterns)
            .chain(&arrays)
            .map(BindingResource::TextureView);
        group::bind(device, &self.pipelines.inputs, buffers.into_iter().chain(samplers).chain(textures))
    }
}
