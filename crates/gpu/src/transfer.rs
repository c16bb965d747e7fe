//! Staged uploads, mipmap generation and read-back.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use crate::{
    Buffer, BufferSlice, Error, Gpu, Image, ImageUse, Rect, Result,
    barrier::{barrier, transition},
};

const SOURCE: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;
const DESTINATION: vk::ImageLayout = vk::ImageLayout::TRANSFER_DST_OPTIMAL;

/// Part of an image. The default is the whole top level of the first layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageRegion {
    /// The mipmap level.
    pub level: u32,
    /// The layer or cube face.
    pub layer: u32,
    /// The pixels, if not all.
    pub rect: Option<Rect>,
}

impl Gpu {
    /// Writes `items` at that byte of `buffer`.
    pub fn write_buffer<T: Pod>(&self, buffer: &Buffer, offset: usize, items: &[T]) -> Result<()> {
        self.copy_buffer(&self.stream(items)?, buffer, offset)
    }

    /// Brings those runs of `buffer` up to date from `mirror`, a copy of it on the host. The runs rise and are apart.
    pub fn update_buffer<T: Pod>(&self, buffer: &Buffer, mirror: &[T], runs: &[Range<usize>]) -> Result<()> {
        assert!(size_of_val(mirror) <= buffer.bytes(), "the mirror is larger than its buffer");
        assert!(runs.is_sorted_by(|a, b| a.end <= b.start), "the runs overlap or are out of order");
        let runs = runs.iter().filter(|run| !run.is_empty());
        if runs.clone().next().is_none() {
            return Ok(());
        }
        let staged = self.stream_parts(runs.clone().map(|run| bytemuck::cast_slice(&mirror[run.clone()])))?;
        let mut src_offset = staged.offset();
        let copies = runs.map(|run| {
            let [dst_offset, size] = [run.start, run.len()].map(|items| (items * size_of::<T>()) as u64);
            src_offset += size;
            vk::BufferCopy { src_offset: src_offset - size, dst_offset, size }
        });
        self.copy_regions(&staged, buffer, copies)
    }

    /// Copies `source` to that byte of another buffer, as an upload.
    pub fn copy_buffer(&self, source: &BufferSlice, destination: &Buffer, offset: usize) -> Result<()> {
        let dst_offset = destination.slice(offset..offset + source.bytes()).offset();
        let copy = vk::BufferCopy { src_offset: source.offset(), dst_offset, size: source.bytes() as u64 };
        self.copy_regions(source, destination, (copy.size > 0).then_some(copy).into_iter())
    }

    fn copy_regions(
        &self,
        source: &BufferSlice,
        destination: &Buffer,
        copies: impl Iterator<Item = vk::BufferCopy>,
    ) -> Result<()> {
        let (from, to) = (self.raw_buffer(source), self.own(&destination.0.handle));
        assert_ne!(from, to, "a buffer cannot be copied into itself");
        let commands = self.frame()?.uploads;
        // SAFETY: the callers keep each region within both buffers.
        unsafe {
            barrier(self.device(), commands, &[]);
            copies.for_each(|copy| self.device().raw.cmd_copy_buffer(commands, from, to, &[copy]));
        }
        Ok(())
    }

    /// Writes `pixels`, top row first with no padding, into `region`.
    pub fn write_image<T: Pod>(&self, image: &Image, region: ImageRegion, pixels: &[T]) -> Result<()> {
        let (mut copy, bytes) = self.plan_copy(image, region);
        assert_eq!(size_of_val(pixels), bytes, "the pixels do not fill {region:?} of {:?}", image.desc());
        if bytes == 0 {
            return Ok(());
        }
        let staged = self.stream(pixels)?;
        copy.buffer_offset = staged.offset();
        let (device, commands, resting) = (self.device(), self.frame()?.uploads, image.desc().resting_layout());
        let part = image.desc().range(region.level..region.level + 1, region.layer..region.layer + 1);
        // SAFETY: the region is within the image, and the staged bytes fill it.
        unsafe {
            barrier(device, commands, &[transition(image.0.raw, part, resting, DESTINATION)]);
            device.raw.cmd_copy_buffer_to_image(
                commands,
                staged.buffer.0.handle.raw,
                image.0.raw,
                DESTINATION,
                &[copy],
            );
            barrier(device, commands, &[transition(image.0.raw, part, DESTINATION, resting)]);
        }
        Ok(())
    }

    /// Fills each smaller level of a colour image from the one above, as an upload.
    pub fn generate_mipmaps(&self, image: &Image) -> Result<()> {
        let (device, desc) = (self.device(), image.desc());
        _ = self.plan_copy(image, ImageRegion::default());
        if !device.format_has(desc.format, vk::FormatFeatureFlags::BLIT_SRC | vk::FormatFeatureFlags::BLIT_DST)
            || desc.format.is_depth()
        {
            return Err(Error::Unsupported(format!("generated mipmaps in {:?}", desc.format)));
        }
        let layers = |level| subresource(image, level, 0..desc.layers());
        let corners = |level: u32| {
            let [x, y] = desc.level_size(level).map(|side| side as i32);
            [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
        };
        let written =
            |level| transition(image.0.raw, desc.range(level..level + 1, 0..desc.layers()), DESTINATION, SOURCE);
        let commands = self.frame()?.uploads;
        // SAFETY: each blit reads a level in the source layout and writes the next in the destination layout.
        unsafe {
            barrier(device, commands, &[image.transition(desc.resting_layout(), DESTINATION)]);
            barrier(device, commands, &[written(0)]);
            for level in 1..desc.levels {
                let blit = vk::ImageBlit {
                    src_subresource: layers(level - 1),
                    src_offsets: corners(level - 1),
                    dst_subresource: layers(level),
                    dst_offsets: corners(level),
                };
                device.raw.cmd_blit_image(
                    commands,
                    image.0.raw,
                    SOURCE,
                    image.0.raw,
                    DESTINATION,
                    &[blit],
                    vk::Filter::LINEAR,
                );
                barrier(device, commands, &[written(level)]);
            }
            barrier(device, commands, &[image.transition(SOURCE, desc.resting_layout())]);
        }
        Ok(())
    }

    /// Finishes the frame and returns the pixels of `region`, top row first.
    pub fn read_image(&self, image: &Image, region: ImageRegion) -> Result<Vec<u8>> {
        let (copy, bytes) = self.plan_copy(image, region);
        let (device, resting) = (self.device(), image.desc().resting_layout());
        // SAFETY: the region is within the image, and the buffer has room for it.
        self.read_back(bytes, |commands, buffer| unsafe {
            barrier(device, commands, &[image.transition(resting, SOURCE)]);
            device.raw.cmd_copy_image_to_buffer(commands, image.0.raw, SOURCE, buffer, &[copy]);
            barrier(device, commands, &[image.transition(SOURCE, resting)]);
        })
    }

    /// Finishes the frame and returns those bytes.
    pub fn read_buffer(&self, source: impl Into<BufferSlice>) -> Result<Vec<u8>> {
        let (device, source) = (self.device(), source.into());
        let from = self.raw_buffer(&source);
        let copy = vk::BufferCopy { src_offset: source.offset(), dst_offset: 0, size: source.bytes() as u64 };
        // SAFETY: the slice is within its buffer, and the other has room for it.
        self.read_back(source.bytes(), |commands, buffer| unsafe {
            barrier(device, commands, &[]);
            device.raw.cmd_copy_buffer(commands, from, buffer, &[copy]);
            barrier(device, commands, &[]);
        })
    }

    fn read_back(&self, bytes: usize, copy: impl FnOnce(vk::CommandBuffer, vk::Buffer)) -> Result<Vec<u8>> {
        let buffer = Buffer::new(self.device(), bytes, MemoryLocation::GpuToCpu)?;
        if bytes > 0 {
            copy(self.between_passes()?, buffer.0.handle.raw);
        }
        self.finish()?;
        let mapped = buffer.0.memory.allocation.mapped_slice();
        Ok(mapped.ok_or_else(|| Error::Driver("read-back memory is not mapped".into()))?[..bytes].to_vec())
    }

    /// Checks that `region` can be copied, and gives the copy and its size in bytes.
    fn plan_copy(&self, image: &Image, region: ImageRegion) -> (vk::BufferImageCopy, usize) {
        let desc = image.desc();
        self.own(&image.0.view);
        assert!(desc.usage != ImageUse::Attachment && desc.samples == 1, "{desc:?} cannot be copied");
        assert!(region.level < desc.levels && region.layer < desc.layers(), "{desc:?} has no {region:?}");
        let whole = Rect::sized(desc.level_size(region.level));
        let rect = region.rect.unwrap_or(whole);
        assert!(rect.within(whole) == rect, "{desc:?} has no {region:?}");
        assert!(rect == whole || !desc.format.is_compressed(), "compressed levels are copied whole");
        let vk::Rect2D { offset, extent } = rect.raw();
        let copy = vk::BufferImageCopy {
            image_subresource: subresource(image, region.level, region.layer..region.layer + 1),
            image_offset: vk::Offset3D { x: offset.x, y: offset.y, z: 0 },
            image_extent: vk::Extent3D { width: extent.width, height: extent.height, depth: 1 },
            ..Default::default()
        };
        (copy, desc.format.bytes_for(rect.size))
    }
}

fn subresource(image: &Image, mip_level: u32, layers: Range<u32>) -> vk::ImageSubresourceLayers {
    let aspect_mask = image.desc().format.aspect();
    vk::ImageSubresourceLayers {
        aspect_mask,
        mip_level,
        base_array_layer: layers.start,
        layer_count: layers.len() as u32,
    }
}
