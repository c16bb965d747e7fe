//! Picture tests, on a real Vulkan device with validation on.

mod animation;
mod basics;
mod canvas;
mod effects;
mod landscape;
mod lights;
mod materials;
mod objects;
mod own_shaders;
mod shadows;
mod sky;
mod skybox;
mod studio;
mod text;
mod views;
