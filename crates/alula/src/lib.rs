//! A small, fast game framework on Vulkan.
