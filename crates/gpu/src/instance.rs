//! The Vulkan loader, the instance and the validation layer's messages.

use std::{
    ffi::{CStr, c_void},
    sync::{Arc, Mutex, PoisonError},
};

use ash::{ext, khr, vk};
use raw_window_handle::RawDisplayHandle;

use crate::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Where Homebrew and the Vulkan SDK put the loader. macOS looks in neither.
const UNSEARCHED_LOADERS: &[&str] = match cfg!(target_os = "macos") {
    true => &["/opt/homebrew/lib/libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib"],
    false => &[],
};

type Messages = Mutex<Vec<String>>;

pub(crate) struct Instance {
    pub entry: ash::Entry,
    pub raw: ash::Instance,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// Shared so that its address, which the callback holds, stays put.
    messages: Arc<Messages>,
}

impl Instance {
    pub(crate) fn new(display: Option<RawDisplayHandle>, validate: bool) -> Result<Self> {
        // SAFETY: the library found is the system's Vulkan loader, and `Instance` keeps it loaded.
        let entry = unsafe {
            UNSEARCHED_LOADERS
                .iter()
                .fold(ash::Entry::load(), |found, path| found.or_else(|_| ash::Entry::load_from(path)))
        };
        let entry = entry.map_err(|_| Error::NoDevice("the Vulkan loader was not found".into()))?;
        // SAFETY: a query with no preconditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }?;

        let mut extensions = Vec::new();
        let mut layers = Vec::new();
        let mut flags = vk::InstanceCreateFlags::empty();
        if let Some(display) = display {
            extensions.extend(ash_window::enumerate_required_extensions(display)?);
        }
        if has_extension(&offered, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }
        if validate {
            layers.push(VALIDATION_LAYER.as_ptr());
            extensions.extend([ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()]);
        }

        let application = vk::ApplicationInfo::default().engine_name(c"Alula").api_version(vk::API_VERSION_1_3);
        let mut checks = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let mut info = vk::InstanceCreateInfo::default()
            .flags(flags)
            .application_info(&application)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions);
        if validate {
            info = info.push_next(&mut checks);
        }
        // SAFETY: every name in `info` is a static C string.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(|result| match result {
            vk::Result::ERROR_LAYER_NOT_PRESENT => Error::NoValidationLayers,
            vk::Result::ERROR_INCOMPATIBLE_DRIVER | vk::Result::ERROR_EXTENSION_NOT_PRESENT => {
                Error::NoDevice("no Vulkan driver was found".into())
            }
            other => other.into(),
        })?;

        let mut instance = Self { entry, raw, messenger: None, messages: Arc::default() };
        if validate {
            instance.listen()?;
        }
        Ok(instance)
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        let api = ext::debug_utils::Instance::new(&self.entry, &self.raw);
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::ERROR | Severity::WARNING)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(record_message))
            .user_data(Arc::as_ptr(&self.messages).cast_mut().cast());
        // SAFETY: `messages` is dropped after the messenger is destroyed.
        let messenger = unsafe { api.create_debug_utils_messenger(&info, None) }?;
        self.messenger = Some((api, messenger));
        Ok(())
    }

    pub(crate) fn messages(&self) -> Vec<String> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces keep the instance alive, so none is left.
        unsafe {
            if let Some((api, messenger)) = &self.messenger {
                api.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

pub(crate) fn has_extension(offered: &[vk::ExtensionProperties], name: &CStr) -> bool {
    offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

unsafe extern "system" fn record_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `messages` is the pointer given in `listen`.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    let text = text.unwrap_or_default().to_string_lossy();
    tracing::error!("Vulkan validation: {text}");
    messages.lock().unwrap_or_else(PoisonError::into_inner).push(text.into_owned());
    vk::FALSE
}
