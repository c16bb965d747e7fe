//! Render passes and their draws.

use std::ops::Range;

use arrayvec::ArrayVec;
use ash::vk;
use bytemuck::{Pod, Zeroable};

use crate::{
    BufferSlice, Error, Gpu, Image, Pipeline, Rect, Resource, Result, TargetFormat,
    barrier::{Transition, barrier, transition},
    bindings::Bindings,
};

/// What an attachment holds when a pass begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    /// This colour. A depth attachment takes the first value.
    Clear([f32; 4]),
    /// What it held before.
    Keep,
    /// Anything: the pass covers every pixel.
    Undefined,
}

/// An image that a pass draws into.
#[derive(Clone, Copy)]
pub struct Attachment<'a> {
    /// The image.
    pub image: &'a Image,
    /// Its layer or cube face.
    pub layer: u32,
    /// What it starts with.
    pub load: Load,
    /// Whether anything after the pass needs what was drawn.
    pub store: bool,
    /// An image of one sample into which this one is averaged at the end. Depth takes its first sample.
    pub resolve: Option<&'a Image>,
}

impl<'a> Attachment<'a> {
    /// The first layer of `image`, stored.
    pub fn new(image: &'a Image, load: Load) -> Self {
        Self { image, layer: 0, load, store: true, resolve: None }
    }
}

/// A render pass to run.
#[derive(Clone, Copy, Default)]
pub struct PassDesc<'a> {
    /// Names it in [`Gpu::pass_times`].
    pub name: &'static str,
    /// Where colour goes.
    pub color: Option<Attachment<'a>>,
    /// Where depth goes.
    pub depth: Option<Attachment<'a>>,
    /// The only pixels that are cleared or drawn, if not all.
    pub area: Option<Rect>,
}

/// The width of indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IndexType {
    /// 16 bits.
    U16,
    /// 32 bits.
    U32,
}

impl IndexType {
    /// The size of one index.
    pub fn bytes(self) -> usize {
        if self == Self::U16 { 2 } else { 4 }
    }
}

/// One indexed draw, as an indirect buffer holds it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct DrawIndexed {
    /// How many indices.
    pub index_count: u32,
    /// How many instances.
    pub instance_count: u32,
    /// Where in the index buffer to start.
    pub first_index: u32,
    /// Added to each index.
    pub base_vertex: i32,
    /// Where in the instance buffers to start.
    pub first_instance: u32,
}

/// Records draws. What is set stays set until the pass ends, whatever the pipeline.
pub struct RenderPass<'a> {
    bindings: Bindings<'a>,
    target: TargetFormat,
    area: Rect,
    /// A bit for each vertex buffer that is set.
    vertex_buffers: u32,
    index_count: Option<usize>,
}

impl Gpu {
    /// Runs a render pass whose draws `record` makes. The viewport starts as the whole attachment.
    pub fn render<T, E: From<Error>>(
        &self,
        desc: &PassDesc<'_>,
        record: impl FnOnce(&mut RenderPass<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let first = desc.color.or(desc.depth).expect("a pass needs an attachment").image.desc();
        let format = |attachment: Option<Attachment<'_>>| attachment.map(|it| it.image.desc().format);
        let target = TargetFormat { color: format(desc.color), depth: format(desc.depth), samples: first.samples };
        let whole = Rect::sized(first.size);
        let area = desc.area.map_or(whole, |area| area.within(whole));
        assert!(!area.size.contains(&0), "{}: the area is empty", desc.name);
        assert!(target.color.is_none_or(|f| !f.is_depth()) && target.depth.is_none_or(|f| f.is_depth()));

        let mut layers = ArrayVec::<(&Image, u32), 4>::new();
        for attachment in desc.color.iter().chain(&desc.depth) {
            let own = attachment.image.desc();
            assert!((own.size, own.samples) == (first.size, first.samples), "{}: the attachments differ", desc.name);
            layers.push((attachment.image, attachment.layer));
            if let Some(resolve) = attachment.resolve {
                let to = resolve.desc();
                let fits = own.samples > 1 && (to.size, to.format, to.samples) == (own.size, own.format, 1);
                assert!(fits, "{}: {own:?} cannot be resolved into {to:?}", desc.name);
                layers.push((resolve, 0));
            }
        }
        let (color, depth) = (desc.color.map(|it| self.attach(&it)), desc.depth.map(|it| self.attach(&it)));
        let mut info =
            vk::RenderingInfo::default().render_area(area.raw()).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }

        self.timed_pass(desc.name, |commands| {
            let device = self.device();
            let entering = change_layouts(&layers, true);
            // SAFETY: no pass is open, the images were at rest, and they fit together.
            unsafe {
                barrier(device, commands, &entering);
                device.raw.cmd_begin_rendering(commands, &info);
            }
            let mut pass = RenderPass {
                bindings: Bindings::new(self, commands),
                target,
                area,
                vertex_buffers: 0,
                index_count: None,
            };
            pass.set_viewport(whole);
            let result = record(&mut pass);
            let leaving = change_layouts(&layers, false);
            // SAFETY: this ends the pass that began above.
            unsafe {
                device.raw.cmd_end_rendering(commands);
                barrier(device, commands, &leaving);
            }
            result
        })
    }

    fn attach(&self, attachment: &Attachment<'_>) -> vk::RenderingAttachmentInfo<'static> {
        let view = |image: &Image, layer: u32| {
            self.own(image.0.layer_views.get(layer as usize).expect("this image or layer cannot be drawn into"))
        };
        let (desc, layout) = (attachment.image.desc(), attachment.image.desc().attachment_layout());
        let (load, float32) = match attachment.load {
            Load::Clear(value) => (vk::AttachmentLoadOp::CLEAR, value),
            Load::Keep => (vk::AttachmentLoadOp::LOAD, [0.0; 4]),
            Load::Undefined => (vk::AttachmentLoadOp::DONT_CARE, [0.0; 4]),
        };
        let (clear, resolve_mode) = if desc.format.is_depth() {
            let depth_stencil = vk::ClearDepthStencilValue { depth: float32[0], stencil: 0 };
            (vk::ClearValue { depth_stencil }, vk::ResolveModeFlags::SAMPLE_ZERO)
        } else {
            (vk::ClearValue { color: vk::ClearColorValue { float32 } }, vk::ResolveModeFlags::AVERAGE)
        };
        let info = vk::RenderingAttachmentInfo::default()
            .image_view(view(attachment.image, attachment.layer))
            .image_layout(layout)
            .load_op(load)
            .clear_value(clear)
            .store_op(if attachment.store { vk::AttachmentStoreOp::STORE } else { vk::AttachmentStoreOp::DONT_CARE });
        attachment.resolve.map_or(info, |image| {
            info.resolve_mode(resolve_mode).resolve_image_view(view(image, 0)).resolve_image_layout(layout)
        })
    }
}

/// Takes the layers from rest to being drawn into, or back, and marks their images to match.
fn change_layouts(layers: &[(&Image, u32)], entering: bool) -> ArrayVec<Transition, 4> {
    let change = |&(image, layer): &(&Image, u32)| {
        assert!(image.0.busy.replace(entering) != entering, "this image is in use by a pass or by the display");
        let desc = image.desc();
        let (rest, drawn) = (desc.resting_layout(), desc.attachment_layout());
        let (from, to) = if entering { (rest, drawn) } else { (drawn, rest) };
        transition(image.0.raw, desc.range(0..1, layer..layer + 1), from, to)
    };
    layers.iter().map(change).collect()
}

impl RenderPass<'_> {
    /// What pipelines must draw into to be used in this pass.
    pub fn target(&self) -> TargetFormat {
        self.target
    }

    /// Chooses the shaders and state for the draws that follow.
    pub fn set_pipeline(&mut self, pipeline: &Pipeline) {
        assert_eq!(pipeline.0.target, Some(self.target), "{} was made for another target", pipeline.0.name);
        self.bindings.set_pipeline(pipeline);
    }

    /// Offers `resource` to shaders as `@group(0) @binding(slot)`. There are 32 slots.
    pub fn bind(&mut self, slot: u32, resource: impl Into<Resource>) {
        self.bindings.set_slot(slot, resource.into());
    }

    /// Sets the shaders' `var<immediate>`, of at most 128 bytes.
    pub fn set_constants<T: Pod>(&mut self, constants: &T) {
        self.bindings.set_constants(constants);
    }

    /// Maps clip space onto `rect`, and draws nothing outside it.
    pub fn set_viewport(&mut self, rect: Rect) {
        let device = self.bindings.gpu.device();
        let rect = rect.within(Rect::sized(device.limits().max_viewport_dimensions));
        let ([x, y], [width, height]) = (rect.origin.map(|at| at as f32), rect.size.map(|side| side.max(1) as f32));
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: the viewport is within the device's limits and is not empty.
        unsafe { device.raw.cmd_set_viewport(self.bindings.commands, 0, &[viewport]) };
        self.set_scissor(rect);
    }

    /// Draws nothing outside `rect`.
    pub fn set_scissor(&mut self, rect: Rect) {
        // SAFETY: the rectangle is within the pass's area.
        unsafe { self.device().cmd_set_scissor(self.bindings.commands, 0, &[rect.within(self.area).raw()]) };
    }

    /// Sets the buffer for the pipeline's vertex layout of that index.
    pub fn set_vertices(&mut self, index: u32, vertices: impl Into<BufferSlice>) {
        let slice = vertices.into();
        assert!(index < 16 && slice.range.start < slice.buffer.bytes(), "there is no such vertex buffer");
        let raw = self.bindings.gpu.raw_buffer(&slice);
        // SAFETY: the offset is within the buffer, and robust access covers reads past its end.
        unsafe { self.device().cmd_bind_vertex_buffers(self.bindings.commands, index, &[raw], &[slice.offset()]) };
        self.vertex_buffers |= 1 << index;
    }

    /// Sets the index buffer.
    pub fn set_indices(&mut self, indices: impl Into<BufferSlice>, width: IndexType) {
        let slice = indices.into();
        assert!(slice.range.start.is_multiple_of(width.bytes()) && slice.range.start < slice.buffer.bytes());
        let raw = self.bindings.gpu.raw_buffer(&slice);
        let index_type = if width == IndexType::U16 { vk::IndexType::UINT16 } else { vk::IndexType::UINT32 };
        // SAFETY: the offset is aligned and within the buffer.
        unsafe { self.device().cmd_bind_index_buffer(self.bindings.commands, raw, slice.offset(), index_type) };
        self.index_count = Some(slice.bytes() / width.bytes());
    }

    /// Draws those vertices once for each instance.
    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        let commands = self.prepare();
        let (vertex_count, instance_count) = (vertices.len() as u32, instances.len() as u32);
        // SAFETY: all that the pipeline uses is bound.
        unsafe { self.device().cmd_draw(commands, vertex_count, instance_count, vertices.start, instances.start) };
    }

    /// Draws those indices, with `base_vertex` added to each, once for each instance.
    pub fn draw_indexed(&mut self, indices: Range<u32>, base_vertex: i32, instances: Range<u32>) {
        assert!(self.index_count.is_some_and(|count| indices.end as usize <= count), "{indices:?} are not bound");
        let commands = self.prepare();
        let (count, copies) = (indices.len() as u32, instances.len() as u32);
        // SAFETY: all that the pipeline uses is bound, and the indices are within their buffer.
        unsafe { self.device().cmd_draw_indexed(commands, count, copies, indices.start, base_vertex, instances.start) };
    }

    /// Makes each [`DrawIndexed`] that `draws` holds.
    pub fn draw_indexed_indirect(&mut self, draws: &BufferSlice) {
        const STRIDE: usize = size_of::<DrawIndexed>();
        const MOST_AT_ONCE: usize = u16::MAX as usize;
        assert!(self.index_count.is_some() && draws.range.start.is_multiple_of(4));
        let (commands, raw) = (self.prepare(), self.bindings.gpu.raw_buffer(draws));
        for start in draws.range.clone().step_by(MOST_AT_ONCE * STRIDE) {
            let count = ((draws.range.end - start) / STRIDE).min(MOST_AT_ONCE) as u32;
            // SAFETY: all that the pipeline uses is bound, and the draws are within their buffer.
            unsafe { self.device().cmd_draw_indexed_indirect(commands, raw, start as u64, count, STRIDE as u32) };
        }
    }

    fn prepare(&mut self) -> vk::CommandBuffer {
        self.bindings.flush();
        self.bindings.gpu.0.draw_calls.update(|calls| calls.wrapping_add(1));
        let needed = self.bindings.pipeline.as_ref().map_or(0, |pipeline| pipeline.0.vertex_buffers);
        assert!(self.vertex_buffers.trailing_ones() as usize >= needed, "the pipeline needs {needed} vertex buffers");
        self.bindings.commands
    }

    fn device(&self) -> &ash::Device {
        &self.bindings.gpu.device().raw
    }
}
