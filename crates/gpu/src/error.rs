//! What can go wrong, in words that a player can act on.

use ash::vk;

const INSTALL: &str = if cfg!(target_os = "macos") {
    "Install MoltenVK and the Vulkan loader: brew install molten-vk vulkan-loader"
} else if cfg!(windows) {
    "Install the current driver for your graphics card."
} else {
    "Install the Vulkan driver for your graphics card. On Debian or Ubuntu: \
     sudo apt-get install libvulkan1 mesa-vulkan-drivers"
};

/// The result of a call that reaches the driver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the GPU could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No loader, no driver, or no device that can do all that is needed.
    #[error("no usable Vulkan 1.3 device: {0}. {INSTALL}")]
    NoDevice(String),
    /// The device that was asked for by name or index is not there.
    #[error("no GPU matches {wanted:?}; the devices are: {found}")]
    NoSuchDevice {
        /// The name or index asked for.
        wanted: String,
        /// The devices that there are.
        found: String,
    },
    /// Validation was asked for and its layer is not installed.
    #[error(
        "the Vulkan validation layers are not installed. On Debian or Ubuntu: sudo apt-get install vulkan-validationlayers"
    )]
    NoValidationLayers,
    /// The device or the host has no memory left.
    #[error("the GPU is out of memory; try a lower quality or a smaller window")]
    OutOfMemory,
    /// The driver reset or the device was removed.
    #[error("the GPU stopped responding; start the program again, and update the graphics driver if it recurs")]
    DeviceLost,
    /// Something is beyond what this device can do.
    #[error("this GPU cannot use {0}")]
    Unsupported(String),
    /// The window cannot be drawn to.
    #[error("the window cannot be drawn to: {0}")]
    Window(String),
    /// The window went away while it was being set up.
    #[error("the window cannot be drawn to: its surface was lost")]
    SurfaceLost,
    /// Any other refusal by the driver.
    #[error("the Vulkan driver failed: {0}")]
    Driver(String),
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => Self::OutOfMemory,
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            vk::Result::ERROR_SURFACE_LOST_KHR => Self::SurfaceLost,
            other => Self::Driver(other.to_string()),
        }
    }
}

impl From<gpu_allocator::AllocationError> for Error {
    fn from(error: gpu_allocator::AllocationError) -> Self {
        match error {
            gpu_allocator::AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Driver(other.to_string()),
        }
    }
}

impl From<raw_window_handle::HandleError> for Error {
    fn from(error: raw_window_handle::HandleError) -> Self {
        Self::Window(error.to_string())
    }
}
