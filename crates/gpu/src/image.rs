//! Textures and render targets.

use std::{any::Any, cell::Cell, ops::Range, rc::Rc};

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::{
    Error, Format, Gpu, Result,
    barrier::{Transition, barrier, transition},
    device::{Device, Garbage, Memory, Owned},
};

/// A rectangle of pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its top left pixel.
    pub origin: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl Rect {
    /// The whole of a picture of that size.
    pub fn sized(size: [u32; 2]) -> Self {
        Self { origin: [0; 2], size }
    }

    /// The part that is also in `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis].clamp(other.origin[axis], other.end(axis)));
        Self { origin, size: [0, 1].map(|axis| self.end(axis).min(other.end(axis)).saturating_sub(origin[axis])) }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis].min(other.origin[axis]));
        Self { origin, size: [0, 1].map(|axis| self.end(axis).max(other.end(axis)) - origin[axis]) }
    }

    fn end(self, axis: usize) -> u32 {
        self.origin[axis].saturating_add(self.size[axis])
    }

    pub(crate) fn raw(self) -> vk::Rect2D {
        let ([x, y], [width, height]) = (self.origin, self.size);
        vk::Rect2D { offset: vk::Offset2D { x: x as i32, y: y as i32 }, extent: vk::Extent2D { width, height } }
    }
}

/// How shaders see an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageShape {
    /// One picture.
    Flat,
    /// That many layers.
    Array(u32),
    /// Six square layers: +X, -X, +Y, -Y, +Z, -Z.
    Cube,
}

/// What an image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUse {
    /// Uploaded, then read by shaders.
    Texture,
    /// Drawn into, then read by shaders.
    Target,
    /// Drawn into and never read by shaders.
    Attachment,
}

/// An image to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageDesc {
    /// Width and height.
    pub size: [u32; 2],
    /// How pixels are stored.
    pub format: Format,
    /// What it is for.
    pub usage: ImageUse,
    /// How shaders see it.
    pub shape: ImageShape,
    /// Mipmap levels, the full size among them.
    pub levels: u32,
    /// Samples in each pixel. Every device has 1 and 4.
    pub samples: u32,
}

impl ImageDesc {
    /// One flat picture with no mipmaps.
    pub fn new(size: [u32; 2], format: Format, usage: ImageUse) -> Self {
        Self { size, format, usage, shape: ImageShape::Flat, levels: 1, samples: 1 }
    }

    /// The same with every mipmap level, down to one pixel.
    pub fn with_mipmaps(self) -> Self {
        Self { levels: self.size[0].max(self.size[1]).max(1).ilog2() + 1, ..self }
    }

    /// The width and height of a mipmap level.
    pub fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }

    pub(crate) fn layers(&self) -> u32 {
        match self.shape {
            ImageShape::Flat => 1,
            ImageShape::Array(layers) => layers,
            ImageShape::Cube => 6,
        }
    }

    pub(crate) fn view_type(&self) -> vk::ImageViewType {
        match self.shape {
            ImageShape::Flat => vk::ImageViewType::TYPE_2D,
            ImageShape::Array(_) => vk::ImageViewType::TYPE_2D_ARRAY,
            ImageShape::Cube => vk::ImageViewType::CUBE,
        }
    }

    pub(crate) fn attachment_layout(&self) -> vk::ImageLayout {
        match self.format.is_depth() {
            true => vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            false => vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL,
        }
    }

    /// The layout that the image has between commands.
    pub(crate) fn resting_layout(&self) -> vk::ImageLayout {
        match self.usage {
            ImageUse::Texture | ImageUse::Target => vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            ImageUse::Attachment => self.attachment_layout(),
        }
    }

    pub(crate) fn range(&self, levels: Range<u32>, layers: Range<u32>) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange {
            aspect_mask: self.format.aspect(),
            base_mip_level: levels.start,
            level_count: levels.len() as u32,
            base_array_layer: layers.start,
            layer_count: layers.len() as u32,
        }
    }

    fn usage_flags(&self) -> vk::ImageUsageFlags {
        use vk::ImageUsageFlags as Use;
        let attachment = if self.format.is_depth() { Use::DEPTH_STENCIL_ATTACHMENT } else { Use::COLOR_ATTACHMENT };
        let texture = Use::SAMPLED | Use::TRANSFER_SRC | Use::TRANSFER_DST;
        match self.usage {
            ImageUse::Texture => texture,
            ImageUse::Target => texture | attachment,
            ImageUse::Attachment => attachment,
        }
    }
}

/// Pixels on the device. Clones share them.
#[derive(Clone)]
pub struct Image(pub(crate) Rc<RawImage>);

pub(crate) struct RawImage {
    pub desc: ImageDesc,
    pub raw: vk::Image,
    /// The whole image, as shaders see it.
    pub view: Owned<vk::ImageView>,
    /// The top level of each layer, if the image can be drawn into.
    pub layer_views: Vec<Owned<vk::ImageView>>,
    /// Set while a pass draws into it, or while the display has it.
    pub busy: Cell<bool>,
    /// Whatever owns `raw`.
    _owner: Rc<dyn Any>,
}

impl Image {
    pub(crate) fn wrap(device: &Rc<Device>, raw: vk::Image, desc: ImageDesc, owner: Rc<dyn Any>) -> Result<Self> {
        let view = |view_type, range| -> Result<_> {
            let info = vk::ImageViewCreateInfo::default().image(raw).format(desc.format.raw());
            // SAFETY: the view matches the image's format and shape, and its range is within the image.
            let view =
                unsafe { device.raw.create_image_view(&info.view_type(view_type).subresource_range(range), None) }?;
            Ok(Owned::new(device, view, Garbage::View))
        };
        let drawn_layers =
            if matches!(desc.usage, ImageUse::Target | ImageUse::Attachment) { desc.layers() } else { 0 };
        Ok(Self(Rc::new(RawImage {
            desc,
            raw,
            view: view(desc.view_type(), desc.range(0..desc.levels, 0..desc.layers()))?,
            layer_views: (0..drawn_layers)
                .map(|layer| view(vk::ImageViewType::TYPE_2D, desc.range(0..1, layer..layer + 1)))
                .collect::<Result<_>>()?,
            busy: Cell::new(false),
            _owner: owner,
        })))
    }

    /// What it was made from.
    pub fn desc(&self) -> &ImageDesc {
        &self.0.desc
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.0.desc.size
    }

    /// Takes the whole image from one layout to another.
    pub(crate) fn transition(&self, from: vk::ImageLayout, to: vk::ImageLayout) -> Transition {
        let desc = self.desc();
        transition(self.0.raw, desc.range(0..desc.levels, 0..desc.layers()), from, to)
    }
}

impl Gpu {
    /// An image with nothing in it yet.
    pub fn image(&self, desc: ImageDesc) -> Result<Image> {
        let device = self.device();
        let cube = desc.shape == ImageShape::Cube;
        let info = vk::ImageCreateInfo::default()
            .flags(if cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { vk::ImageCreateFlags::empty() })
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format.raw())
            .extent(vk::Extent3D { width: desc.size[0], height: desc.size[1], depth: 1 })
            .mip_levels(desc.levels)
            .array_layers(desc.layers())
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage_flags());
        let well_formed = (1..=desc.with_mipmaps().levels).contains(&desc.levels)
            && desc.samples.is_power_of_two()
            && (desc.samples == 1 || desc.levels == 1)
            && (!cube || desc.size[0] == desc.size[1]);
        // Any sampler may filter any image that a shader can read.
        let filters = desc.usage == ImageUse::Attachment
            || desc.format.is_depth()
            || device.format_has(desc.format, vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR);
        if !well_formed || !filters || !self.can_make(&info) {
            let [width, height] = desc.size;
            return Err(Error::Unsupported(format!("an image of {width} x {height} pixels: {desc:?}")));
        }

        // SAFETY: the device can make this image; its memory is chosen by its own requirements, and bound once.
        let (handle, memory) = unsafe {
            let handle = Owned::new(device, device.raw.create_image(&info, None)?, Garbage::Image);
            let needs = device.raw.get_image_memory_requirements(handle.raw);
            let memory =
                Memory { allocation: device.allocate(needs, MemoryLocation::GpuOnly, false)?, device: device.clone() };
            device.raw.bind_image_memory(handle.raw, memory.allocation.memory(), memory.allocation.offset())?;
            (handle, memory)
        };
        let image = Image::wrap(device, handle.raw, desc, Rc::new((handle, memory)))?;
        let to_rest = image.transition(vk::ImageLayout::UNDEFINED, desc.resting_layout());
        // SAFETY: the upload commands are never inside a pass.
        unsafe { barrier(device, self.frame()?.uploads, &[to_rest]) };
        Ok(image)
    }

    fn can_make(&self, info: &vk::ImageCreateInfo<'_>) -> bool {
        let device = self.device();
        // SAFETY: a query on the live device.
        let most = unsafe {
            device.instance.raw.get_physical_device_image_format_properties(
                device.adapter.raw,
                info.format,
                info.image_type,
                info.tiling,
                info.usage,
                info.flags,
            )
        };
        most.is_ok_and(|most| {
            let needs = [
                (info.extent.width, most.max_extent.width),
                (info.extent.height, most.max_extent.height),
                (info.array_layers, most.max_array_layers),
            ];
            needs.iter().all(|(need, most)| (1..=*most).contains(need)) && most.sample_counts.contains(info.samples)
        })
    }
}
