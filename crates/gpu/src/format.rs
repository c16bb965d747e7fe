//! The formats of pixels and of vertex attributes. An image in one that a device lacks is refused.

use ash::vk;

/// How an image stores its pixels. `Srgb` formats are linear to shaders and sRGB in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are Vulkan's")]
pub enum Format {
    R8,
    Rgba8,
    Rgba8Srgb,
    Bgra8Srgb,
    Rgba16,
    Rgba16Float,
    Bc1,
    Bc1Srgb,
    Bc2,
    Bc2Srgb,
    Bc3,
    Bc3Srgb,
    Bc7,
    Bc7Srgb,
    Depth16,
    Depth32,
}

impl Format {
    /// Vulkan's name, the bytes in a block, and the pixels along a block's side.
    fn layout(self) -> (vk::Format, usize, u32) {
        use vk::Format as Vk;
        match self {
            Self::R8 => (Vk::R8_UNORM, 1, 1),
            Self::Rgba8 => (Vk::R8G8B8A8_UNORM, 4, 1),
            Self::Rgba8Srgb => (Vk::R8G8B8A8_SRGB, 4, 1),
            Self::Bgra8Srgb => (Vk::B8G8R8A8_SRGB, 4, 1),
            Self::Rgba16 => (Vk::R16G16B16A16_UNORM, 8, 1),
            Self::Rgba16Float => (Vk::R16G16B16A16_SFLOAT, 8, 1),
            Self::Bc1 => (Vk::BC1_RGBA_UNORM_BLOCK, 8, 4),
            Self::Bc1Srgb => (Vk::BC1_RGBA_SRGB_BLOCK, 8, 4),
            Self::Bc2 => (Vk::BC2_UNORM_BLOCK, 16, 4),
            Self::Bc2Srgb => (Vk::BC2_SRGB_BLOCK, 16, 4),
            Self::Bc3 => (Vk::BC3_UNORM_BLOCK, 16, 4),
            Self::Bc3Srgb => (Vk::BC3_SRGB_BLOCK, 16, 4),
            Self::Bc7 => (Vk::BC7_UNORM_BLOCK, 16, 4),
            Self::Bc7Srgb => (Vk::BC7_SRGB_BLOCK, 16, 4),
            Self::Depth16 => (Vk::D16_UNORM, 2, 1),
            Self::Depth32 => (Vk::D32_SFLOAT, 4, 1),
        }
    }

    /// The bytes that a picture of that size takes, with no padding.
    pub(crate) fn bytes_for(self, [width, height]: [u32; 2]) -> usize {
        let (_, bytes, side) = self.layout();
        width.div_ceil(side) as usize * height.div_ceil(side) as usize * bytes
    }

    pub(crate) fn raw(self) -> vk::Format {
        self.layout().0
    }

    pub(crate) fn is_compressed(self) -> bool {
        self.layout().2 > 1
    }

    pub(crate) fn is_depth(self) -> bool {
        matches!(self, Self::Depth16 | Self::Depth32)
    }

    pub(crate) fn aspect(self) -> vk::ImageAspectFlags {
        if self.is_depth() { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }
}

/// How a vertex attribute is stored. `Unorm` integers reach the shader as floats from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are WebGPU's")]
pub enum VertexFormat {
    Float32,
    Float32x2,
    Float32x3,
    Float32x4,
    Uint32,
    Uint32x2,
    Uint32x4,
    Unorm8x4,
    Unorm16x2,
    Unorm16x4,
    Unorm10x3,
}

impl VertexFormat {
    pub(crate) fn raw(self) -> vk::Format {
        use vk::Format as Vk;
        match self {
            Self::Float32 => Vk::R32_SFLOAT,
            Self::Float32x2 => Vk::R32G32_SFLOAT,
            Self::Float32x3 => Vk::R32G32B32_SFLOAT,
            Self::Float32x4 => Vk::R32G32B32A32_SFLOAT,
            Self::Uint32 => Vk::R32_UINT,
            Self::Uint32x2 => Vk::R32G32_UINT,
            Self::Uint32x4 => Vk::R32G32B32A32_UINT,
            Self::Unorm8x4 => Vk::R8G8B8A8_UNORM,
            Self::Unorm16x2 => Vk::R16G16_UNORM,
            Self::Unorm16x4 => Vk::R16G16B16A16_UNORM,
            Self::Unorm10x3 => Vk::A2B10G10R10_UNORM_PACK32,
        }
    }
}
