//! Listing the machine's devices and choosing one.

use std::fmt;

use ash::{khr, vk};

use crate::{
    Error, Result,
    instance::{Instance, has_extension},
    swapchain::Surface,
};

/// What sort of device it is. The first is the most preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeviceKind {
    /// A graphics card.
    Discrete,
    /// A GPU that shares the processor's memory.
    Integrated,
    /// A virtual machine's GPU, or one that does not say.
    Other,
    /// A driver that draws on the processor.
    Software,
}

/// One of the machine's devices.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    /// Its place in the driver's list.
    pub index: usize,
    /// The driver's name for it.
    pub name: String,
    /// What sort of device it is.
    pub kind: DeviceKind,
    /// What it lacks, if it cannot be used.
    pub lacks: Option<&'static str>,
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.index, self.name)?;
        self.lacks.map_or(Ok(()), |lack| write!(f, " (lacks {lack})"))
    }
}

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub properties: vk::PhysicalDeviceProperties,
    pub features: vk::PhysicalDeviceFeatures,
    pub extensions: Vec<vk::ExtensionProperties>,
    pub queue_family: u32,
    pub timestamp_bits: u32,
    pub largest_heap: u64,
}

impl Adapter {
    pub(crate) fn all(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Self>> {
        // SAFETY: a query on a live instance.
        let devices = match unsafe { instance.raw.enumerate_physical_devices() } {
            // The loader's way to say that no installed driver found its hardware.
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
            devices => devices?,
        };
        devices.into_iter().enumerate().map(|(index, raw)| Self::describe(&instance.raw, raw, index, surface)).collect()
    }

    pub(crate) fn choose(instance: &Instance, surface: Option<&Surface>, wanted: Option<&str>) -> Result<Self> {
        let mut adapters = Self::all(instance, surface)?;
        let index = choose(&adapters.iter().map(|adapter| adapter.info.clone()).collect::<Vec<_>>(), wanted)?;
        Ok(adapters.swap_remove(index))
    }

    fn describe(api: &ash::Instance, raw: vk::PhysicalDevice, index: usize, surface: Option<&Surface>) -> Result<Self> {
        // SAFETY: queries on a device that this instance listed.
        let (properties, features, memory, extensions, families) = unsafe {
            (
                api.get_physical_device_properties(raw),
                api.get_physical_device_features(raw),
                api.get_physical_device_memory_properties(raw),
                api.enumerate_device_extension_properties(raw)?,
                api.get_physical_device_queue_family_properties(raw),
            )
        };
        let family = (0..).zip(&families).find(|(index, family)| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                && surface.is_none_or(|surface| surface.suits(raw, *index))
        });
        let needs = [
            ("Vulkan 1.3", properties.api_version >= vk::API_VERSION_1_3),
            ("a queue that draws to this display", family.is_some()),
            ("VK_KHR_swapchain", surface.is_none() || has_extension(&extensions, khr::swapchain::NAME)),
            ("VK_KHR_push_descriptor", has_extension(&extensions, khr::push_descriptor::NAME)),
            ("multi-draw indirect", features.multi_draw_indirect & features.draw_indirect_first_instance != 0),
            ("depth clamping", features.depth_clamp != 0),
        ];
        let info = DeviceInfo {
            index,
            name: properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned(),
            kind: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
                vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
                vk::PhysicalDeviceType::CPU => DeviceKind::Software,
                _ => DeviceKind::Other,
            },
            lacks: needs.iter().find(|(_, met)| !met).map(|(need, _)| *need),
        };
        let (queue_family, timestamp_bits) =
            family.map_or((0, 0), |(index, family)| (index, family.timestamp_valid_bits));
        let largest_heap = memory.memory_heaps_as_slice().iter().map(|heap| heap.size).max().unwrap_or(0);
        Ok(Self { raw, info, properties, features, extensions, queue_family, timestamp_bits, largest_heap })
    }
}

/// The best usable device among those that `wanted` names, by index or by part of the name.
fn choose(devices: &[DeviceInfo], wanted: Option<&str>) -> Result<usize> {
    let listed = |devices: &[&DeviceInfo]| devices.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    let mut candidates: Vec<_> = devices.iter().collect();
    if candidates.is_empty() {
        return Err(Error::NoDevice("no driver found a device".into()));
    }
    if let Some(wanted) = wanted {
        let found = listed(&candidates);
        match wanted.parse::<usize>() {
            // A larger number is a model, as in "4090".
            Ok(index) if index < 16 => candidates.retain(|device| device.index == index),
            _ => candidates.retain(|device| device.name.to_lowercase().contains(&wanted.to_lowercase())),
        }
        if candidates.is_empty() {
            return Err(Error::NoSuchDevice { wanted: wanted.into(), found });
        }
    }
    let best = candidates.iter().filter(|device| device.lacks.is_none()).min_by_key(|device| device.kind);
    best.map(|device| device.index).ok_or_else(|| Error::NoDevice(format!("found only {}", listed(&candidates))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine() -> Vec<DeviceInfo> {
        let devices = [
            ("llvmpipe", DeviceKind::Software, None),
            ("Old Card", DeviceKind::Discrete, Some("Vulkan 1.3")),
            ("Laptop Graphics", DeviceKind::Integrated, None),
            ("Big Card 4090", DeviceKind::Discrete, None),
        ];
        (0..)
            .zip(devices)
            .map(|(index, (name, kind, lacks))| DeviceInfo { index, name: name.into(), kind, lacks })
            .collect()
    }

    #[test]
    fn discrete_beats_integrated_beats_software() {
        let devices = machine();
        assert_eq!([4, 3, 2].map(|count| choose(&devices[..count], None).unwrap()), [3, 2, 0]);
    }

    #[test]
    fn a_name_or_an_index_overrides_the_order() {
        assert_eq!(["0", "LAPTOP", "card", "4090"].map(|name| choose(&machine(), Some(name)).unwrap()), [0, 2, 3, 3]);
    }

    #[test]
    fn refusals_name_the_cause() {
        let message = |devices: &[DeviceInfo], wanted| choose(devices, wanted).unwrap_err().to_string();
        assert!(message(&machine(), Some("9")).contains("2: Laptop Graphics"));
        assert!(message(&machine(), Some("old")).contains("Old Card (lacks Vulkan 1.3)"));
        assert!(message(&[], None).contains("Install"));
    }
}
