//! Models: geometry on the device, and the materials that it wears.

mod geometry;
mod levels;
mod shape;
mod simplifier;

use std::{collections::HashMap, ops::Index, rc::Rc};

use alula_assets::{Material, Mesh, Model};
use alula_gpu::{Buffer, Gpu, IndexType, RenderPass};
use alula_math::Vec4;
use slotmap::SlotMap;

pub(crate) use self::shape::{Shape, Vertex};
use self::{
    geometry::{Geometry, Pools},
    levels::Original,
    simplifier::Simplifier,
};
use super::textures::{Meaning, limit_staging};
use crate::{RenderError, Renderer, Result, Spirv, TextureId};

/// The most levels of detail that a model has, its own among them.
pub(crate) const LEVELS: usize = 8;

slotmap::new_key_type! {
    /// Names a model in a [`Renderer`].
    pub struct ModelId;
}

/// A game's own shaders for one of a model's materials. They include `"material"` and build on its functions.
#[derive(Clone, Copy, Debug)]
pub struct MaterialShader {
    /// Replaces the vertex shader, in shadows too. Objects are still culled by the model's own bounds.
    pub vertex: Option<Spirv>,
    /// Replaces the fragment shader.
    pub fragment: Spirv,
}

#[derive(Clone, Default)]
pub(crate) struct Surface {
    pub material: Material<TextureId>,
    pub shader: Option<MaterialShader>,
    pub parameters: [Vec4; 4],
}

/// Copies of a model share its geometry and its textures, and the last to go frees them.
#[derive(Clone)]
pub(crate) struct StoredModel {
    pub geometry: Rc<Geometry>,
    pub vertex_data: Option<Buffer>,
    /// One for each of the model's materials, then one for triangles that have none.
    surfaces: Vec<Surface>,
    textures: Rc<Vec<TextureId>>,
}

impl StoredModel {
    pub(crate) fn surface(&self, part: usize) -> &Surface {
        &self.surfaces[self.geometry.shape.parts[part].material.min(self.surfaces.len() - 1)]
    }

    /// How far each level strays from the full one: infinitely, for those that are not to be used.
    pub(crate) fn level_errors(&self) -> [f32; LEVELS] {
        let mut errors = [f32::INFINITY; LEVELS];
        errors[0] = 0.0;
        let shows_every_vertex =
            |it: &Surface| it.material.wireframe || it.shader.is_some_and(|it| it.vertex.is_some());
        if !self.surfaces.iter().any(shows_every_vertex) {
            errors[1..].iter_mut().zip(self.geometry.errors()).for_each(|(slot, error)| *slot = error);
        }
        errors
    }
}

pub(crate) struct Models {
    stored: SlotMap<ModelId, StoredModel>,
    pools: Pools,
    simplifier: Simplifier,
    pub(super) revision: u64,
}

impl Index<ModelId> for Models {
    type Output = StoredModel;

    fn index(&self, model: ModelId) -> &StoredModel {
        &self.stored[model]
    }
}

impl Models {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { stored: SlotMap::default(), pools: Pools::new(gpu)?, simplifier: Simplifier::default(), revision: 0 })
    }

    /// Uploads the levels of detail that have been made since the last call. With `wait`, none is left to come.
    pub(super) fn upload_levels(&mut self, gpu: &Gpu, wait: bool) -> Result<()> {
        self.simplifier.collect(wait, |geometry, levels| {
            self.revision += 1;
            self.pools.add_levels(gpu, geometry, levels)
        })
    }

    fn make_levels(&mut self, gpu: &Gpu, geometry: &Rc<Geometry>) -> Result<()> {
        let Some(original) = Original::of(&geometry.shape) else { return Ok(()) };
        if !original.is_large() {
            return self.pools.add_levels(gpu, geometry, original.simplify());
        }
        self.simplifier.add(original, geometry);
        self.upload_levels(gpu, false)
    }

    pub(crate) fn get(&self, model: ModelId) -> Option<&StoredModel> {
        self.stored.get(model)
    }

    pub(crate) fn bind_geometry(&self, pass: &mut RenderPass<'_>, indices: IndexType) {
        pass.set_vertices(0, &self.pools.vertices.buffer);
        pass.set_indices(&self.pools.indices.buffer, indices);
    }

    pub(crate) fn influence_buffer(&self) -> &Buffer {
        &self.pools.influences.buffer
    }

    fn surface_mut(&mut self, model: ModelId, material: usize) -> Option<&mut Surface> {
        self.stored.get_mut(model)?.surfaces.get_mut(material)
    }
}

impl Renderer {
    /// Sends a model and its textures to the device, and makes its levels of detail: a large one's in the background.
    pub fn add_model(&mut self, model: &Model) -> Result<ModelId> {
        let stored = self.store(model)?;
        Ok(self.scene.models.stored.insert(stored))
    }

    /// Adds a model of one mesh and one material, which may be just a [`Color`](alula_assets::Color).
    pub fn add_mesh(&mut self, mesh: Mesh, material: impl Into<Material<TextureId>>) -> Result<ModelId> {
        let mut stored = self.store(&mesh.into())?;
        stored.surfaces = vec![Surface { material: material.into(), ..Default::default() }];
        Ok(self.scene.models.stored.insert(stored))
    }

    /// Another model with the same geometry and textures, whose materials can be changed apart.
    pub fn copy_model(&mut self, model: ModelId) -> Result<ModelId> {
        let copy = self.scene.models.get(model).ok_or(RenderError::Removed("model"))?.clone();
        Ok(self.scene.models.stored.insert(copy))
    }

    /// Gives a model, and all objects that show it, other geometry and materials. Their poses return to rest.
    pub fn replace_model(&mut self, id: ModelId, model: &Model) -> Result<()> {
        self.scene.models.get(id).ok_or(RenderError::Removed("model"))?;
        let stored = self.store(model)?;
        self.swap_model(id, stored)
    }

    /// Gives a model other triangles and keeps its materials. It makes no levels of detail, so it suits every frame.
    pub fn update_mesh(&mut self, id: ModelId, mesh: Mesh) -> Result<()> {
        let old = self.scene.models.get(id).ok_or(RenderError::Removed("model"))?.clone();
        let materials = vec![Material::default(); old.surfaces.len()];
        let shape = Shape::new(&Model { materials, ..mesh.into() })?;
        let geometry = Rc::new(self.scene.models.pools.add(&self.gpu, shape)?);
        let stored = StoredModel { geometry, ..old };
        drop(old.geometry);
        self.swap_model(id, stored)
    }

    /// Frees a model. Objects that show it are no longer drawn.
    pub fn remove_model(&mut self, model: ModelId) {
        if let Some(stored) = self.scene.models.stored.remove(model) {
            self.release(stored);
        }
    }

    /// One of a model's materials, by its index in [`Model::materials`].
    pub fn material(&self, model: ModelId, index: usize) -> Option<&Material<TextureId>> {
        self.scene.models.get(model)?.surfaces.get(index).map(|surface| &surface.material)
    }

    /// One of a model's materials, to change or to swap, for all objects that show the model.
    pub fn material_mut(&mut self, model: ModelId, index: usize) -> Option<&mut Material<TextureId>> {
        self.scene.models.revision += 1;
        self.scene.models.surface_mut(model, index).map(|surface| &mut surface.material)
    }

    /// The index of a model's material of that name.
    pub fn find_material(&self, model: ModelId, name: &str) -> Option<usize> {
        self.scene.models.get(model)?.surfaces.iter().position(|surface| surface.material.name == name)
    }

    /// Draws one of a model's materials with a game's own shaders, or with Alula's again.
    pub fn set_shader(&mut self, model: ModelId, material: usize, shader: impl Into<Option<MaterialShader>>) {
        self.scene.models.revision += 1;
        if let Some(surface) = self.scene.models.surface_mut(model, material) {
            surface.shader = shader.into();
        }
    }

    /// Sets what that material's shaders read as `material.parameters`.
    pub fn set_shader_parameters(&mut self, model: ModelId, material: usize, parameters: [Vec4; 4]) {
        if let Some(surface) = self.scene.models.surface_mut(model, material) {
            surface.parameters = parameters;
        }
    }

    /// Gives a model's shaders a storage array in slot 23, which they look up by `vertex.index`.
    ///
    /// Vertices are counted through the meshes in the order of [`Model::placements`].
    pub fn set_vertex_data<T: bytemuck::Pod>(&mut self, model: ModelId, data: &[T]) -> Result<()> {
        let stored = self.scene.models.stored.get_mut(model).ok_or(RenderError::Removed("model"))?;
        stored.vertex_data = Some(self.gpu.buffer_with(data)?);
        Ok(())
    }

    fn store(&mut self, model: &Model) -> Result<StoredModel> {
        let _span = tracing::debug_span!("add model").entered();
        limit_staging(&self.gpu)?;
        let geometry = Rc::new(self.scene.models.pools.add(&self.gpu, Shape::new(model)?)?);
        let mut failure = self.scene.models.make_levels(&self.gpu, &geometry).err();

        let mut uploaded = HashMap::new();
        let mut upload = |index: &usize, meaning| {
            let image = model.textures.get(*index)?.image.as_ref()?;
            let add = || self.scene.textures.add(&self.gpu, image, meaning).map_err(|error| failure = Some(error)).ok();
            *uploaded.entry((*index, meaning)).or_insert_with(add)
        };
        let surfaces = model.drawn_materials().map(|own| {
            let colors = Material { normal_map: None, roughness_map: None, ..own.clone() };
            let mut material = colors.map_textures(|index| upload(index, Meaning::Colors));
            material.normal_map = own.normal_map.and_then(|index| upload(&index, Meaning::Numbers));
            material.roughness_map = own.roughness_map.and_then(|index| upload(&index, Meaning::Numbers));
            Surface { material, ..Default::default() }
        });
        let surfaces = surfaces.chain([Surface::default()]).collect();
        let textures = Rc::new(uploaded.into_values().flatten().collect());
        let stored = StoredModel { geometry, vertex_data: None, surfaces, textures };
        match failure {
            None => Ok(stored),
            Some(error) => {
                self.release(stored);
                Err(error)
            }
        }
    }

    fn swap_model(&mut self, id: ModelId, stored: StoredModel) -> Result<()> {
        let old = std::mem::replace(&mut self.scene.models.stored[id], stored);
        self.release(old);
        self.scene.objects.reshape(id, &self.scene.models[id].geometry.shape)
    }

    fn release(&mut self, stored: StoredModel) {
        self.scene.models.revision += 1;
        if let Some(geometry) = Rc::into_inner(stored.geometry) {
            self.scene.models.pools.remove(&geometry);
        }
        Rc::into_inner(stored.textures).into_iter().flatten().for_each(|texture| self.remove_texture(texture));
    }
}
