//! All that is retained from frame to frame, and the calls that change it.

mod lights;
mod models;
mod objects;
mod picking;
mod skybox;
mod storage;
mod textures;

use alula_gpu::Gpu;
use alula_terrain::Landscape;

pub use self::{
    lights::{Light, LightId, LightShape},
    models::{MaterialShader, ModelId},
    objects::ObjectId,
    picking::Hit,
    skybox::SkyboxId,
    textures::TextureId,
};
pub(crate) use self::{
    models::{LEVELS, StoredModel, Surface, Vertex},
    objects::{Batch, Record, split_position},
    storage::grow_buffer,
};
use crate::Result;

pub(crate) struct Scene {
    pub textures: textures::Textures,
    pub skyboxes: skybox::Skyboxes,
    pub models: models::Models,
    pub objects: objects::Objects,
    pub lights: lights::Lights,
    pub landscape: Option<Landscape>,
}

impl Scene {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            textures: textures::Textures::new(gpu)?,
            skyboxes: skybox::Skyboxes::new(gpu)?,
            models: models::Models::new(gpu)?,
            objects: objects::Objects::new(gpu)?,
            lights: lights::Lights::default(),
            landscape: None,
        })
    }

    /// Grows whenever the list of draws would differ. Moving an object does not change it.
    pub(crate) fn revision(&self) -> u64 {
        self.models.revision + self.objects.revision()
    }

    /// Sends the device what has changed. With `wait`, that includes all that is being made in the background.
    pub(crate) fn upload(&mut self, gpu: &Gpu, wait: bool) -> Result<()> {
        self.models.upload_levels(gpu, wait)?;
        self.objects.upload(gpu)
    }
}
