//! How textures are filtered and wrapped.

use std::rc::Rc;

use ash::vk;

use crate::{
    Compare, Gpu, Result,
    device::{Garbage, Owned},
};

/// What is read outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Address {
    /// The nearest edge.
    #[default]
    Clamp,
    /// Copies of the texture.
    Repeat,
    /// Copies that are flipped in turn.
    Mirror,
}

/// A sampler to make. The default is trilinear and clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SamplerDesc {
    /// Along U and V.
    pub address: [Address; 2],
    /// Magnifies without blending texels.
    pub pixelated: bool,
    /// Reads the nearest mipmap alone, which halves the fetches.
    pub nearest_level: bool,
    /// The most taps along a slanted surface. Below 2, or on a device without it, there is no anisotropic filtering.
    pub anisotropy: u8,
    /// Makes it a shadow sampler, which gives 1 where the reference compares so with the stored depth.
    pub compare: Option<Compare>,
}

/// A way to read textures. Clones share it.
#[derive(Clone)]
pub struct Sampler(pub(crate) Rc<Owned<vk::Sampler>>);

impl Gpu {
    /// Makes a sampler. Devices allow only a few thousand, so share them.
    pub fn sampler(&self, desc: SamplerDesc) -> Result<Sampler> {
        let device = self.device();
        let [u, v] = desc.address.map(|address| match address {
            Address::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Address::Repeat => vk::SamplerAddressMode::REPEAT,
            Address::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(if desc.pixelated { vk::Filter::NEAREST } else { vk::Filter::LINEAR })
            .min_filter(vk::Filter::LINEAR)
            .mipmap_mode(if desc.nearest_level {
                vk::SamplerMipmapMode::NEAREST
            } else {
                vk::SamplerMipmapMode::LINEAR
            })
            .address_mode_u(u)
            .address_mode_v(v)
            .anisotropy_enable(
                desc.anisotropy > 1 && !desc.pixelated && device.adapter.features.sampler_anisotropy != 0,
            )
            .max_anisotropy(f32::from(desc.anisotropy).min(device.limits().max_sampler_anisotropy))
            .compare_enable(desc.compare.is_some())
            .compare_op(desc.compare.map_or(vk::CompareOp::NEVER, Compare::raw))
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: anisotropy is asked for only within what the device has.
        let raw = unsafe { device.raw.create_sampler(&info, None) }?;
        Ok(Sampler(Rc::new(Owned::new(device, raw, Garbage::Sampler))))
    }
}
