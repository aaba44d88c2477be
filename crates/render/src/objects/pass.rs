//! Drawing objects: into the shadow map, and then among the first pass's findings.

use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, RenderPipeline};

use super::choice::Draw;
use super::{Bindings, Instance, ObjectVertex, Objects, VisibleSet};
use crate::group;
use crate::pipelines::{FINDINGS_FORMAT, Pipelines, nearest_wins};

/// Made when a renderer first has objects to draw.
pub(crate) struct ObjectPass {
    casting: RenderPipeline,
    finding: RenderPipeline,
    uniform_alone: wgpu::BindGroup,
    pub(crate) bindings: Bindings,
    /// The vertices, the instances and the indices of the scene.
    buffers: Vec<wgpu::Buffer>,
}

impl ObjectPass {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, pipelines: &Pipelines) -> Self {
        let buffers = [
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<ObjectVertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![
                    0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3,
                    6 => Uint32
                ],
            }),
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![7 => Float32x3, 8 => Float32x4, 9 => Float32x3, 10 => Uint32],
            }),
        ];
        let (module, findings) = (&pipelines.module, [Some(FINDINGS_FORMAT.into())]);
        let pipeline = |vertex: &str, groups: &[Option<&wgpu::BindGroupLayout>], depth, fragment| {
            let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
                depth_stencil: Some(depth),
                multisample: Default::default(),
                fragment,
                multiview_mask: None,
                cache: None,
            })
        };
        let bindings = Bindings::dressed(device, queue);
        // The shadow pass draws into the shadow map, and so cannot bind the whole group.
        let uniform_layout = group::layout(device, &[group::UNIFORM]);
        let sunward =
            wgpu::DepthStencilState { depth_compare: Some(wgpu::CompareFunction::Less), ..nearest_wins() };
        let fragment = wgpu::FragmentState {
            module,
            entry_point: Some("objects_fragment"),
            compilation_options: Default::default(),
            targets: &findings,
        };
        let groups = [Some(&pipelines.inputs), None, Some(&Bindings::layout(device))];
        Self {
            casting: pipeline("shadows_vertex", &[None, None, Some(&uniform_layout)], sunward, None),
            finding: pipeline("objects_vertex", &groups, nearest_wins(), Some(fragment)),
            uniform_alone: group::bind(device, &uniform_layout, [bindings.uniform.as_entire_binding()]),
            bindings,
            buffers: Vec::new(),
        }
    }

    /// Draws `objects` from now on.
    pub(crate) fn show(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, objects: &Objects) {
        self.bindings.show(device, queue, objects);
        let contents: [(&[u8], _); 3] = [
            (bytemuck::cast_slice(&objects.vertices), BufferUsages::VERTEX),
            (bytemuck::cast_slice(&objects.instances), BufferUsages::VERTEX),
            (bytemuck::cast_slice(&objects.indices), BufferUsages::INDEX),
        ];
        let buffer = |(contents, usage)| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        self.buffers = contents.map(buffer).into();
    }

    /// Fills the shadow map, which serves for every sample of a view.
    pub(crate) fn cast(&self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, choice: &VisibleSet) {
        queue.write_buffer(&self.bindings.uniform, 0, bytemuck::bytes_of(&choice.dressing));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.bindings.shadow_map,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(2, &self.uniform_alone, &[]);
        self.draw(&mut pass, &self.casting, &choice.casting);
    }

    pub(crate) fn find(&self, pass: &mut wgpu::RenderPass<'_>, choice: &VisibleSet) {
        self.draw(pass, &self.finding, &choice.seen);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &RenderPipeline, draws: &[Draw]) {
        let ([vertices, instances, indices], [_, ..]) = (&self.buffers[..], draws) else { return };
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for Draw { indices, instances } in draws {
            pass.draw_indexed(indices.clone(), 0, instances.clone());
        }
    }
}
