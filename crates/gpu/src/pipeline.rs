//! Graphics and compute pipelines.

use std::rc::Rc;

use ash::vk;

use crate::{
    Error, Format, Gpu, Image, Result, VertexFormat,
    bindings::{CONSTANT_BYTES, SLOTS, SlotKinds},
    device::{Garbage, Owned},
    shader::Shader,
};

/// What a pipeline draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// The colour attachment's format, if there is one.
    pub color: Option<Format>,
    /// The depth attachment's format, if there is one.
    pub depth: Option<Format>,
    /// Samples in each pixel.
    pub samples: u32,
}

impl TargetFormat {
    /// That of a pass that draws into `image` alone.
    pub fn of(image: &Image) -> Self {
        let (format, samples) = (Some(image.desc().format), image.desc().samples);
        Self { color: format.filter(|f| !f.is_depth()), depth: format.filter(|f| f.is_depth()), samples }
    }
}

/// One input of a vertex shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexAttribute {
    /// The shader's `@location`.
    pub location: u32,
    /// How it is stored.
    pub format: VertexFormat,
    /// Bytes from the start of the vertex.
    pub offset: usize,
}

impl VertexAttribute {
    /// The fields in order, for use with [`std::mem::offset_of`].
    pub const fn new(location: u32, format: VertexFormat, offset: usize) -> Self {
        Self { location, format, offset }
    }
}

/// The contents of one vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexLayout<'a> {
    /// Bytes from one item to the next.
    pub stride: usize,
    /// There is an item for each instance, not for each vertex.
    pub per_instance: bool,
    /// What is in an item.
    pub attributes: &'a [VertexAttribute],
}

/// What vertices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// A triangle of each three.
    #[default]
    Triangles,
    /// A triangle of each vertex and the two before it.
    TriangleStrip,
    /// A one-pixel line of each two.
    Lines,
    /// The edges of a triangle of each three. A device that cannot draw edges fills them.
    Wireframe,
}

/// Which side of a triangle is not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// Both sides are drawn.
    #[default]
    None,
    /// The back.
    Back,
    /// The front.
    Front,
}

/// How a new depth must compare with the stored one. With reversed depth, greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Compare {
    Always,
    Greater,
    GreaterOrEqual,
    LessOrEqual,
}

impl Compare {
    pub(crate) fn raw(self) -> vk::CompareOp {
        match self {
            Self::Always => vk::CompareOp::ALWAYS,
            Self::Greater => vk::CompareOp::GREATER,
            Self::GreaterOrEqual => vk::CompareOp::GREATER_OR_EQUAL,
            Self::LessOrEqual => vk::CompareOp::LESS_OR_EQUAL,
        }
    }
}

/// How a pipeline uses the depth attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Depth {
    /// The test that a fragment must pass.
    pub compare: Compare,
    /// Stores the depth of those that pass.
    pub write: bool,
    /// Flattens what is beyond the near and far planes onto them, as shadow casters need.
    pub clamp: bool,
    /// Lessens each depth by as much as it changes across this many pixels, so that a slope does not shade itself.
    pub slope_bias: u8,
}

impl Depth {
    /// Neither tests nor writes.
    pub const OFF: Self = Self { compare: Compare::Always, write: false, clamp: false, slope_bias: 0 };
    /// Is hidden by what is nearer, and hides nothing.
    pub const TEST: Self = Self { compare: Compare::GreaterOrEqual, ..Self::OFF };
    /// Is hidden by what is nearer, and hides what is farther.
    pub const WRITE: Self = Self { write: true, ..Self::TEST };
    /// Draws into a shadow map.
    pub const SHADOW: Self = Self { clamp: true, slope_bias: 1, ..Self::WRITE };
}

/// How a fragment meets the colour already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Replaces it.
    #[default]
    Replace,
    /// Replaces it in as many of the pixel's samples as alpha says.
    Coverage,
    /// Goes over it. The shader has multiplied colour by alpha; an alpha of 0 simply adds.
    Premultiplied,
}

/// A graphics pipeline to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineDesc<'a> {
    /// Names it in messages.
    pub name: &'static str,
    /// SPIR-V with one entry point.
    pub vertex: &'a [u32],
    /// SPIR-V with one entry point, or none to draw depth alone.
    pub fragment: Option<&'a [u32]>,
    /// The value of specialization constant 0, by which one shader serves as many.
    pub variant: u32,
    /// One for each vertex buffer.
    pub layouts: &'a [VertexLayout<'a>],
    /// What it draws into.
    pub target: TargetFormat,
    /// What vertices make.
    pub topology: Topology,
    /// Which side is left out.
    pub cull: Cull,
    /// Fronts are clockwise in the picture.
    pub clockwise: bool,
    /// How depth is used.
    pub depth: Depth,
    /// How colour is stored.
    pub blend: Blend,
}

impl<'a> PipelineDesc<'a> {
    /// Two-sided opaque triangles that ignore depth and have no vertex buffers.
    pub fn new(name: &'static str, vertex: &'a [u32], fragment: &'a [u32], target: TargetFormat) -> Self {
        Self {
            name,
            vertex,
            fragment: Some(fragment),
            variant: 0,
            layouts: &[],
            target,
            topology: Topology::Triangles,
            cull: Cull::None,
            clockwise: false,
            depth: Depth::OFF,
            blend: Blend::Replace,
        }
    }
}

/// Compiled shaders and the state that goes with them. Clones share it.
#[derive(Clone)]
pub struct Pipeline(pub(crate) Rc<RawPipeline>);

pub(crate) struct RawPipeline {
    pub name: &'static str,
    pub handle: Owned<vk::Pipeline>,
    pub layout: Owned<vk::PipelineLayout>,
    pub slots: SlotKinds,
    /// None for a compute pipeline.
    pub target: Option<TargetFormat>,
    pub vertex_buffers: usize,
    _set_layout: Owned<vk::DescriptorSetLayout>,
}

const GRAPHICS_STAGES: vk::ShaderStageFlags =
    vk::ShaderStageFlags::from_raw(vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw());
const VARIANT: [vk::SpecializationMapEntry; 1] = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];

impl Pipeline {
    pub(crate) fn bind_point(&self) -> vk::PipelineBindPoint {
        self.0.target.map_or(vk::PipelineBindPoint::COMPUTE, |_| vk::PipelineBindPoint::GRAPHICS)
    }

    pub(crate) fn stages(&self) -> vk::ShaderStageFlags {
        self.0.target.map_or(vk::ShaderStageFlags::COMPUTE, |_| GRAPHICS_STAGES)
    }
}

impl Gpu {
    /// Compiles a graphics pipeline.
    pub fn pipeline(&self, desc: &PipelineDesc<'_>) -> Result<Pipeline> {
        let _span = tracing::debug_span!("compile pipeline", name = desc.name).entered();
        if !self.can_draw_into(desc.target) {
            return Err(Error::Unsupported(format!("{:?}", desc.target)));
        }
        let mut slots = [None; SLOTS];
        let vertex = Shader::new(self, desc.vertex, &mut slots)?;
        let fragment = desc.fragment.map(|spirv| Shader::new(self, spirv, &mut slots)).transpose()?;
        let (_set_layout, layout) = self.layout(&slots, GRAPHICS_STAGES)?;

        let variant = vk::SpecializationInfo::default().map_entries(&VARIANT).data(bytemuck::bytes_of(&desc.variant));
        let mut stages = vec![stage(&vertex, vk::ShaderStageFlags::VERTEX, &variant)];
        stages.extend(fragment.as_ref().map(|shader| stage(shader, vk::ShaderStageFlags::FRAGMENT, &variant)));
        let (buffers, attributes) = vertex_input(desc.layouts);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match desc.topology {
            Topology::Triangles | Topology::Wireframe => vk::PrimitiveTopology::TRIANGLE_LIST,
            Topology::TriangleStrip => vk::PrimitiveTopology::TRIANGLE_STRIP,
            Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
        });
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = rasterization(desc, self.device().adapter.features.fill_mode_non_solid != 0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(desc.target.samples))
            .alpha_to_coverage_enable(desc.blend == Blend::Coverage);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(desc.depth.write || desc.depth.compare != Compare::Always)
            .depth_write_enable(desc.depth.write)
            .depth_compare_op(desc.depth.compare.raw());
        let blending = desc.target.color.map(|_| blending(desc));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(blending.as_slice());
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let color = desc.target.color.map(Format::raw);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(color.as_slice())
            .depth_attachment_format(desc.target.depth.map_or(vk::Format::UNDEFINED, Format::raw));
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout.raw)
            .push_next(&mut rendering);
        // SAFETY: the layout was made from these shaders, and all that `info` points to is alive.
        let made = unsafe { self.device().raw.create_graphics_pipelines(self.0.pipeline_cache.raw(), &[info], None) };
        let handle = Owned::new(self.device(), made.map_err(|(_, error)| error)?[0], Garbage::Pipeline);
        let (name, target, vertex_buffers) = (desc.name, Some(desc.target), desc.layouts.len());
        Ok(Pipeline(Rc::new(RawPipeline { name, handle, layout, slots, target, vertex_buffers, _set_layout })))
    }

    /// Compiles a compute pipeline. See [`PipelineDesc`] for the arguments.
    pub fn compute_pipeline(&self, name: &'static str, spirv: &[u32], variant: u32) -> Result<Pipeline> {
        let mut slots = [None; SLOTS];
        let shader = Shader::new(self, spirv, &mut slots)?;
        let (_set_layout, layout) = self.layout(&slots, vk::ShaderStageFlags::COMPUTE)?;
        let variant = vk::SpecializationInfo::default().map_entries(&VARIANT).data(bytemuck::bytes_of(&variant));
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage(&shader, vk::ShaderStageFlags::COMPUTE, &variant))
            .layout(layout.raw);
        // SAFETY: the layout was made from this shader.
        let made = unsafe { self.device().raw.create_compute_pipelines(self.0.pipeline_cache.raw(), &[info], None) };
        let handle = Owned::new(self.device(), made.map_err(|(_, error)| error)?[0], Garbage::Pipeline);
        Ok(Pipeline(Rc::new(RawPipeline { name, handle, layout, slots, target: None, vertex_buffers: 0, _set_layout })))
    }

    fn can_draw_into(&self, TargetFormat { color, depth, samples }: TargetFormat) -> bool {
        use vk::FormatFeatureFlags as Can;
        // Every device has these two counts.
        [1, 4].contains(&samples)
            && color.is_none_or(|color| self.device().format_has(color, Can::COLOR_ATTACHMENT_BLEND))
            && depth.is_none_or(|depth| self.device().format_has(depth, Can::DEPTH_STENCIL_ATTACHMENT))
    }

    fn layout(
        &self,
        slots: &SlotKinds,
        stages: vk::ShaderStageFlags,
    ) -> Result<(Owned<vk::DescriptorSetLayout>, Owned<vk::PipelineLayout>)> {
        let device = self.device();
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(stages);
        let bindings: Vec<_> = (0..)
            .zip(slots)
            .filter_map(|(slot, kind)| Some(binding.binding(slot).descriptor_type((*kind)?.descriptor_type())))
            .collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR)
            .bindings(&bindings);
        // SAFETY: there are no more bindings than any device can push.
        let set =
            Owned::new(device, unsafe { device.raw.create_descriptor_set_layout(&info, None) }?, Garbage::SetLayout);
        let constants = [vk::PushConstantRange::default().stage_flags(stages).size(CONSTANT_BYTES as u32)];
        let sets = [set.raw];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
        // SAFETY: every device has room for these constants.
        let layout = unsafe { device.raw.create_pipeline_layout(&info, None) }?;
        Ok((set, Owned::new(device, layout, Garbage::PipelineLayout)))
    }
}

fn stage<'a>(
    shader: &'a Shader,
    stage: vk::ShaderStageFlags,
    variant: &'a vk::SpecializationInfo<'a>,
) -> vk::PipelineShaderStageCreateInfo<'a> {
    let info = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(shader.module.raw);
    info.name(&shader.entry).specialization_info(variant)
}

fn vertex_input(
    layouts: &[VertexLayout<'_>],
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let buffers = (0..).zip(layouts).map(|(binding, layout)| vk::VertexInputBindingDescription {
        binding,
        stride: layout.stride as u32,
        input_rate: if layout.per_instance { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX },
    });
    let attributes = (0..).zip(layouts).flat_map(|(binding, layout)| {
        layout.attributes.iter().map(move |attribute| vk::VertexInputAttributeDescription {
            location: attribute.location,
            binding,
            format: attribute.format.raw(),
            offset: attribute.offset as u32,
        })
    });
    (buffers.collect(), attributes.collect())
}

fn rasterization(desc: &PipelineDesc<'_>, draws_edges: bool) -> vk::PipelineRasterizationStateCreateInfo<'static> {
    let edges = desc.topology == Topology::Wireframe && draws_edges;
    vk::PipelineRasterizationStateCreateInfo::default()
        .depth_clamp_enable(desc.depth.clamp)
        .depth_bias_enable(desc.depth.slope_bias > 0)
        .depth_bias_slope_factor(-f32::from(desc.depth.slope_bias))
        .polygon_mode(if edges { vk::PolygonMode::LINE } else { vk::PolygonMode::FILL })
        .cull_mode(match desc.cull {
            Cull::None => vk::CullModeFlags::NONE,
            Cull::Back => vk::CullModeFlags::BACK,
            Cull::Front => vk::CullModeFlags::FRONT,
        })
        .front_face(if desc.clockwise { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE })
        .line_width(1.0)
}

fn blending(desc: &PipelineDesc<'_>) -> vk::PipelineColorBlendAttachmentState {
    vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(desc.blend == Blend::Premultiplied)
        .src_color_blend_factor(vk::BlendFactor::ONE)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .src_alpha_blend_factor(vk::BlendFactor::ONE)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .color_write_mask(desc.fragment.map_or(vk::ColorComponentFlags::empty(), |_| vk::ColorComponentFlags::RGBA))
}
