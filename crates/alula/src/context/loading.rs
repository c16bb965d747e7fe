//! From files to things that can be drawn and played, and again when the files change.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use alula_assets::{Image, Mesh, Model, Pose};
use alula_audio::Sound;
use alula_ecs::Animator;
use alula_render::{Font, FontId, Material, ModelId, TextureId};
use alula_terrain::Landscape;
use anyhow::{Context as _, Result};
use serde::de::DeserializeOwned;

use super::Context;
use crate::{Asset, Live, Toml};

/// The assets behind what the renderer holds.
#[derive(Default)]
pub(super) struct Loaded {
    models: BTreeMap<ModelId, Live<Model>>,
    textures: BTreeMap<TextureId, Live<Image>>,
    landscape: Option<Live<Landscape>>,
}

fn find<Id: Copy, T: Asset>(held: &BTreeMap<Id, Live<T>>, wanted: &T) -> Option<Id> {
    held.iter().find(|(_, live)| std::ptr::eq(&***live, wanted)).map(|(&id, _)| id)
}

/// See [`Assets`](crate::Assets) for where names are looked for. Loading a name twice gives the same thing.
impl Context {
    /// Loads a model with its textures. The result is a component: an entity that has it is drawn.
    pub fn load_model(&mut self, name: impl AsRef<Path>) -> Result<ModelId> {
        self.load_model_named(name.as_ref())
    }

    fn load_model_named(&mut self, name: &Path) -> Result<ModelId> {
        let model = self.assets.load::<Model>(name)?;
        let id = find(&self.loaded.models, &model).map_or_else(|| self.renderer.add_model(&model), Ok);
        let id = id.with_context(|| format!("cannot use {}", name.display()))?;
        self.loaded.models.entry(id).or_insert(model);
        Ok(id)
    }

    /// Adds a model that was built or changed in code.
    pub fn add_model(&mut self, model: impl Into<Arc<Model>>) -> Result<ModelId> {
        let model = Live::new(model);
        let id = self.renderer.add_model(&model)?;
        self.loaded.models.insert(id, model);
        Ok(id)
    }

    /// Adds a model of one mesh, such as one of the [`shapes`](alula_assets::shapes), and a material or a colour.
    pub fn add_mesh(&mut self, mesh: Mesh, material: impl Into<Material>) -> Result<ModelId> {
        let id = self.renderer.add_mesh(mesh.clone(), material)?;
        self.loaded.models.insert(id, Live::new(Model::from(mesh)));
        Ok(id)
    }

    /// A model's nodes, meshes and clips: for its bounds, a `Pose`, an `Animator` or a `Collider`.
    pub fn model(&self, id: ModelId) -> Result<Arc<Model>> {
        self.loaded.models.get(&id).map(Live::snapshot).context("that model was removed, or not added by the context")
    }

    /// Frees a model. Entities that have it are no longer drawn.
    pub fn remove_model(&mut self, id: ModelId) {
        self.loaded.models.remove(&id);
        self.renderer.remove_model(id);
    }

    /// Loads a picture, for a material or a sprite.
    pub fn load_texture(&mut self, name: impl AsRef<Path>) -> Result<TextureId> {
        self.load_texture_named(name.as_ref())
    }

    fn load_texture_named(&mut self, name: &Path) -> Result<TextureId> {
        let image = self.assets.load::<Image>(name)?;
        let id = find(&self.loaded.textures, &image).map_or_else(|| self.renderer.add_texture(&image), Ok);
        let id = id.with_context(|| format!("cannot use {}", name.display()))?;
        self.loaded.textures.entry(id).or_insert(image);
        Ok(id)
    }

    /// Frees a texture.
    pub fn remove_texture(&mut self, id: TextureId) {
        self.loaded.textures.remove(&id);
        self.renderer.remove_texture(id);
    }

    /// Loads a WAV or Ogg Vorbis file, for `cx.audio.play(&sound)`.
    pub fn load_sound(&mut self, name: impl AsRef<Path>) -> Result<Live<Sound>> {
        self.assets.load(name)
    }

    /// Loads a TrueType or OpenType font for [`canvas`](Self::canvas), which also takes missing characters from it.
    pub fn load_font(&mut self, name: impl AsRef<Path>) -> Result<FontId> {
        let font = self.assets.load::<Font>(name)?;
        Ok(self.canvas.add_font(Font::clone(&font)))
    }

    /// Loads tuning data from a TOML file. Read its fields where they are used, and edits show as the game runs.
    pub fn load_data<T: DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: impl AsRef<Path>,
    ) -> Result<Live<Toml<T>>> {
        self.assets.load(name)
    }

    /// Loads any heightmap, or a baked `.terrain`, and makes it the ground, with water and forests.
    pub fn load_landscape(&mut self, name: impl AsRef<Path>) -> Result<Landscape> {
        let landscape = self.assets.load::<Landscape>(name)?;
        self.show_landscape(Some(landscape.clone()));
        Ok(Landscape::clone(&landscape))
    }

    /// Makes a landscape the ground that is drawn and collided with, or takes the ground away.
    pub fn set_landscape(&mut self, landscape: impl Into<Option<Landscape>>) {
        self.show_landscape(landscape.into().map(Live::new));
    }

    /// The ground, if there is any.
    pub fn landscape(&self) -> Option<&Landscape> {
        self.loaded.landscape.as_deref()
    }

    fn show_landscape(&mut self, landscape: Option<Live<Landscape>>) {
        self.collisions.terrain = landscape.as_ref().map(|landscape| landscape.terrain().clone());
        self.renderer.set_landscape(landscape.as_deref().cloned());
        self.loaded.landscape = landscape;
    }

    pub(super) fn reload(&mut self) {
        self.assets.update();
        self.reload_shaders();
        if self.assets.hot_reload
            && let Err(error) = self.replace_edited()
        {
            self.notify(format_args!("{error:#}"));
        }
    }

    fn replace_edited(&mut self) -> Result<()> {
        for (&id, model) in &mut self.loaded.models {
            if let Some(old) = model.take_change() {
                self.renderer.replace_model(id, model)?;
                let users = self.world.query_mut::<(&ModelId, Option<&mut Animator>, Option<&mut Pose>)>();
                for (_, animator, pose) in users.into_iter().filter(|(other, ..)| **other == id) {
                    animator.into_iter().for_each(|animator| animator.set_model(model.snapshot()));
                    // The game holds indices into a pose, which must not run off its end.
                    let pose = pose.filter(|_| model.nodes.len() >= old.nodes.len());
                    pose.into_iter().for_each(|pose| *pose = Pose::rest(model));
                }
            }
        }
        for (&id, image) in &mut self.loaded.textures {
            if image.changed() {
                self.renderer.replace_texture(id, image)?;
            }
        }
        if self.loaded.landscape.as_mut().is_some_and(Live::changed) {
            self.show_landscape(self.loaded.landscape.clone());
        }
        Ok(())
    }
}
