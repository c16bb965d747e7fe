//! Picture tests, on a real Vulkan device with validation on.

mod basics;
mod studio;
