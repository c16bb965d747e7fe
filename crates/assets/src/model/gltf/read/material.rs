//! Materials, and the pictures that they use.

use std::{collections::HashMap, sync::Arc};

use alula_math::{Affine2, Vec2};

use super::{Reader, data::Resource, item, schema};
use crate::{
    Color, Image,
    model::{
        Blend, Cause, Cull, Material, Texture, Wrap,
        gltf::{gl, wrap_code},
    },
};

/// The most bytes that a file's embedded pictures may unpack to.
const MAX_PIXEL_BYTES: u64 = 8 << 30;

/// Which texture coordinates a material uses, and how it moves them. A mesh has one set, so the move is applied to it.
#[derive(Default, PartialEq)]
pub(super) struct Mapping {
    pub(super) set: u32,
    pub(super) transform: Affine2,
}

impl Mapping {
    fn of(texture: &schema::TextureUse) -> Self {
        let moved = &texture.extensions.transform;
        let scale = moved.scale.map_or(Vec2::ONE, Vec2::from);
        // The angle is anticlockwise with V pointing down.
        let transform = Affine2::from_scale_angle_translation(scale, -moved.rotation, moved.offset.into());
        Self { set: moved.tex_coord.unwrap_or(texture.tex_coord), transform }
    }

    pub(super) fn key(&self) -> impl Eq + std::hash::Hash + use<> {
        (self.set, self.transform.to_cols_array().map(f32::to_bits))
    }
}

impl schema::Material {
    fn surface(&self) -> &schema::Surface {
        self.extensions.glossy.as_ref().unwrap_or(&self.pbr_metallic_roughness)
    }

    /// Colour, normal, emissive and roughness maps. The first that is present sets the wrapping and mapping of all.
    fn textures(&self) -> [Option<&schema::TextureUse>; 4] {
        let surface = self.surface();
        [&surface.base_color_texture, &self.normal_texture, &self.emissive_texture, &surface.metallic_roughness_texture]
            .map(Option::as_ref)
    }
}

/// The pictures that have been read.
#[derive(Default)]
struct Pictures {
    /// From the file's images to the model's textures.
    places: HashMap<usize, usize>,
    pixel_bytes: u64,
}

impl Reader<'_> {
    pub(super) fn read_materials(&mut self) -> Result<(), Cause> {
        let mut pictures = Pictures::default();
        for (index, source) in self.root.materials.iter().enumerate() {
            let material =
                self.read_material(source, &mut pictures).map_err(|cause| format!("material {index}: {cause}"))?;
            self.model.materials.push(material);
        }
        Ok(())
    }

    /// A primitive that names no material gets a plain one, after the file's own.
    pub(super) fn material_of(&mut self, primitive: &schema::Primitive) -> Result<(usize, Mapping), Cause> {
        let Some(index) = primitive.material else {
            self.model.materials.resize_with(self.root.materials.len() + 1, Material::default);
            return Ok((self.root.materials.len(), Mapping::default()));
        };
        let mut mappings =
            item(&self.root.materials, index, "material")?.textures().into_iter().flatten().map(Mapping::of);
        let first = mappings.next().unwrap_or_default();
        if mappings.any(|other| other != first) {
            self.warn("a material's textures all take the coordinates of its first");
        }
        Ok((index, first))
    }

    fn read_material(&mut self, source: &schema::Material, pictures: &mut Pictures) -> Result<Material<usize>, Cause> {
        let mut maps = [None; 4];
        let mut sampler = None;
        for (map, used) in maps.iter_mut().zip(source.textures()) {
            let Some(used) = used else { continue };
            let texture = item(&self.root.textures, used.index, "texture")?;
            *map = texture.source.map(|image| self.read_image(image, pictures)).transpose()?;
            sampler
                .get_or_insert(texture.sampler.map(|index| item(&self.root.samplers, index, "sampler")).transpose()?);
        }
        if source.occlusion_texture.is_some() {
            self.warn("occlusion maps are left out");
        }

        let sampler = sampler.flatten();
        let wrap =
            |code| [Wrap::Mirror, Wrap::Clamp].into_iter().find(|&wrap| wrap_code(wrap) == code).unwrap_or_default();
        let surface = source.surface();
        let [roughness, metallic] = match source.extensions.glossy {
            Some(_) => [1.0 - surface.glossiness_factor.unwrap_or(1.0), 0.0],
            None => [surface.roughness_factor, surface.metallic_factor].map(|factor| factor.unwrap_or(1.0)),
        };
        let [texture, normal_map, emissive_map, roughness_map] = maps;
        let [r, g, b] = source.emissive_factor;
        Ok(Material {
            name: source.name.clone(),
            color: surface.base_color_factor.map_or(Color::WHITE, bytemuck::cast),
            texture,
            normal_map,
            emissive: Color::linear(r, g, b).scaled(source.extensions.glow.emissive_strength.unwrap_or(1.0)),
            emissive_map,
            roughness,
            metallic,
            roughness_map,
            unlit: source.extensions.unlit.is_some(),
            blend: match source.alpha_mode.as_str() {
                "BLEND" => Blend::Alpha,
                "MASK" => Blend::Cutout(source.alpha_cutoff.unwrap_or(0.5)),
                _ => Blend::Opaque,
            },
            cull: if source.double_sided { Cull::None } else { Cull::Back },
            wrap: sampler.map_or_else(Default::default, |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
            pixelated: sampler.is_some_and(|sampler| sampler.mag_filter == gl::NEAREST),
            ..Material::default()
        })
    }

    /// The index of an image among the model's textures.
    fn read_image(&mut self, index: usize, pictures: &mut Pictures) -> Result<usize, Cause> {
        if let Some(&place) = pictures.places.get(&index) {
            return Ok(place);
        }
        let source = item(&self.root.images, index, "image")?;
        let mut name = if source.name.is_empty() { format!("image{index}") } else { source.name.clone() };
        let decoded = match (source.buffer_view, source.uri.as_deref().map(Resource::of).transpose()?) {
            (Some(view), _) => Some(Image::decode(self.data.view(view)?, &name)),
            (None, Some(Resource::Embedded(bytes))) => Some(Image::decode(&bytes, &name)),
            (None, Some(Resource::File(file))) => {
                name = file;
                None
            }
            (None, None) => return Err(format!("image {index} has no data").into()),
        };
        let image =
            decoded.and_then(|image| image.inspect_err(|error| self.warn(&format!("embedded texture {error}"))).ok());
        pictures.pixel_bytes += image.iter().map(|image| image.levels[0].len() as u64).sum::<u64>();
        if pictures.pixel_bytes > MAX_PIXEL_BYTES {
            return Err(format!("the textures unpack to over {} GiB", MAX_PIXEL_BYTES >> 30).into());
        }
        self.model.textures.push(Texture { name, image: image.map(Arc::new), ..Texture::default() });
        pictures.places.insert(index, self.model.textures.len() - 1);
        Ok(self.model.textures.len() - 1)
    }
}
