//! Lines over a view, kept as a texture until they change.
//!
//! egui would otherwise turn every stroke into triangles, and fill them, on every frame of a drag.

use eframe::egui_wgpu::{RenderState, Renderer, RendererOptions, ScreenDescriptor};
use egui::emath::GuiRounding;
use egui::epaint::{ClippedPrimitive, ImageDelta, Primitive, Tessellator};
use egui::{Color32, ColorImage, Mesh, Painter, Rect, Shape, TextureId, TextureOptions};

use crate::widgets::WHOLE_TEXTURE;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Shapes without text, which depend only on a `Key`.
pub(crate) struct Overlay<Key> {
    graphics: RenderState,
    renderer: Renderer,
    texture: Option<TextureId>,
    drawn: Option<(Key, Rect, f32)>,
}

impl<Key: PartialEq> Overlay<Key> {
    pub(crate) fn new(graphics: &RenderState) -> Self {
        let options = RendererOptions { dithering: false, ..Default::default() };
        let mut renderer = Renderer::new(&graphics.device, FORMAT, options);
        // Plain shapes take their ink from the corner of the font texture.
        let white = ImageDelta::full(ColorImage::filled([1, 1], Color32::WHITE), TextureOptions::NEAREST);
        renderer.update_texture(&graphics.device, &graphics.queue, TextureId::default(), &white);
        Self { graphics: graphics.clone(), renderer, texture: None, drawn: None }
    }

    /// Fills the painter's clip rectangle.
    pub(crate) fn paint(
        &mut self,
        painter: &Painter,
        opacity: f32,
        key: Key,
        shapes: impl FnOnce(&Key) -> Vec<Shape>,
    ) {
        let pixels_per_point = painter.pixels_per_point();
        let view = painter.clip_rect().round_to_pixels(pixels_per_point);
        if !view.is_positive() {
            return;
        }
        let wanted = (key, view, pixels_per_point);
        if self.drawn.as_ref() != Some(&wanted) {
            self.redraw(shapes(&wanted.0), view, pixels_per_point);
            self.drawn = Some(wanted);
        }
        if let Some(texture) = self.texture {
            painter.image(texture, view, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(opacity));
        }
    }

    fn redraw(&mut self, shapes: Vec<Shape>, view: Rect, pixels_per_point: f32) {
        let mut tessellator = Tessellator::new(pixels_per_point, Default::default(), [1, 1], Vec::new());
        tessellator.set_clip_rect(view);
        let mut mesh = Mesh::default();
        shapes.into_iter().for_each(|shape| tessellator.tessellate_shape(shape, &mut mesh));
        if mesh.is_empty() {
            self.show(None);
            return;
        }
        mesh.translate(-view.min.to_vec2());
        let size_px = (view.size() * pixels_per_point).round();
        let screen =
            ScreenDescriptor { size_in_pixels: [size_px.x as u32, size_px.y as u32], pixels_per_point };
        let target = self.render(mesh, &screen);
        self.show(Some(&target));
    }

    fn show(&mut self, target: Option<&wgpu::TextureView>) {
        let RenderState { device, renderer, .. } = &self.graphics;
        let mut window = renderer.write();
        if let Some(old) = self.texture {
            window.free_texture(&old);
        }
        self.texture =
            target.map(|target| window.register_native_texture(device, target, wgpu::FilterMode::Nearest));
    }

    fn render(&mut self, mesh: Mesh, screen: &ScreenDescriptor) -> wgpu::TextureView {
        let RenderState { device, queue, .. } = &self.graphics;
        let [width, height] = screen.size_in_pixels;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("overlay"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let jobs = [ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) }];
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.update_buffers(device, queue, &mut encoder, &jobs, screen);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &jobs, screen);
        queue.submit([encoder.finish()]);
        view
    }
}
