//! Vulkan behind a small, safe API.
