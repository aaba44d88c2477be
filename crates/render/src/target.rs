//! The textures that the two passes draw into.

use wgpu::TextureUsages;

use crate::group;
use crate::pipelines::{COLOUR_FORMAT, DEPTH_FORMAT, FINDINGS_FORMAT, Pipelines};
use crate::texture::descriptor;

pub(crate) struct RenderTarget {
    depth: wgpu::TextureView,
    findings: wgpu::TextureView,
    bound_findings: wgpu::BindGroup,
    pub(crate) picture: wgpu::TextureView,
}

impl RenderTarget {
    pub(crate) fn new(device: &wgpu::Device, pipelines: &Pipelines, size_px: [u32; 2]) -> Self {
        let attachment = |format, other_uses| {
            let usage = TextureUsages::RENDER_ATTACHMENT | other_uses;
            device.create_texture(&descriptor(size_px, format, usage)).create_view(&Default::default())
        };
        let findings = attachment(FINDINGS_FORMAT, TextureUsages::TEXTURE_BINDING);
        Self {
            depth: attachment(DEPTH_FORMAT, TextureUsages::empty()),
            bound_findings: group::bind(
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
