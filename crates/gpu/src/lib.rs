//! Vulkan behind a small, safe API.
//!
//! A [`Gpu`] records one frame at a time: uploads, then passes, then [`Gpu::submit`]. Two frames are in flight.
//!
//! - Resources are cheap to clone, and are destroyed once the last clone is dropped and the device is done with them.
//! - An upload takes effect before all passes of the frame in which it is made.
//! - Passes run in order and see each other's results. Barriers and image layouts are not the caller's concern.
//! - Shaders name their resources by slot, all in group 0. A pass holds a table of slots, and each draw takes what its
//!   pipeline uses.
//!
//! What a driver can refuse is an [`Error`]. Misuse, such as drawing with an empty slot, panics before it reaches the
//! driver. SPIR-V and the contents of indirect buffers are trusted as code is.

#![allow(unsafe_code, reason = "this crate is where Vulkan is called")]

mod adapter;
mod barrier;
mod bindings;
mod buffer;
mod compute;
mod device;
mod error;
mod format;
mod frame;
mod gpu;
mod image;
mod instance;
mod pass;
mod pipeline;
mod pipeline_cache;
mod sampler;
mod shader;
mod stream;
mod swapchain;
mod timing;
mod transfer;

pub use self::{
    adapter::{DeviceInfo, DeviceKind},
    bindings::Resource,
    buffer::{Buffer, BufferSlice},
    compute::ComputePass,
    error::{Error, Result},
    format::{Format, VertexFormat},
    gpu::{Gpu, GpuOptions, SOFTWARE_MALLOC},
    image::{Image, ImageDesc, ImageShape, ImageUse, Rect},
    pass::{Attachment, DrawIndexed, IndexType, Load, PassDesc, RenderPass},
    pipeline::{
        Blend, Compare, Cull, Depth, Pipeline, PipelineDesc, TargetFormat, Topology, VertexAttribute, VertexLayout,
    },
    sampler::{Address, Sampler, SamplerDesc},
    swapchain::{Swapchain, Window},
    timing::PassTime,
    transfer::ImageRegion,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
