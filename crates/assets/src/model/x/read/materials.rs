//! `Material` objects and their parts.

use std::{borrow::Cow, collections::BTreeMap};

use alula_xfile::{Reader, Result};

use super::{Named, kind::Kind, lists, warnings::Warnings};
use crate::{
    Material, Model,
    model::{
        FileSource, Texture,
        x::{material::Phong, surface},
    },
};

/// A file's materials, in order.
#[derive(Default)]
pub(super) struct Materials<'a> {
    drafts: Vec<Draft<'a>>,
    textures: Vec<Texture>,
    texture_indices: BTreeMap<Cow<'a, str>, usize>,
}

struct Draft<'a> {
    named: Named<'a>,
    phong: Phong,
    material: Material<usize>,
    /// The colour texture of its effect, for when it names none itself.
    effect_texture: Option<Cow<'a, str>>,
    /// Alula wrote it, so nothing about it needs guessing.
    is_exact: bool,
}

impl<'a> Materials<'a> {
    /// Reads a material's own values, and returns its index.
    pub(super) fn read(&mut self, reader: &mut Reader<'a>, named: Named<'a>, warnings: &mut Warnings) -> Result<usize> {
        let mut values = Phong::DEFAULT_VALUES;
        if reader.floats(&mut values) < values.len() {
            lists::check_only_miscounted(reader, "the 11 numbers of a material")?;
            warnings.about("material", &named.label.name, "has fewer than 11 numbers");
        }
        let material = Material { name: named.label.name.as_ref().into(), ..Material::default() };
        self.drafts.push(Draft {
            named,
            phong: Phong::from_values(values),
            material,
            effect_texture: None,
            is_exact: false,
        });
        Ok(self.drafts.len() - 1)
    }

    /// Reads a child of the latest material.
    pub(super) fn read_part(&mut self, kind: Kind, reader: &mut Reader<'a>) -> Result<()> {
        let Some(latest) = self.drafts.len().checked_sub(1) else { return Ok(()) };
        match kind {
            Kind::Texture => {
                let texture = self.texture(lists::string(reader)?);
                let slot = &mut self.drafts[latest].material.texture;
                *slot = slot.or(texture);
            }
            Kind::NormalMap => self.drafts[latest].material.normal_map = self.texture(lists::string(reader)?),
            Kind::Surface => {
                let mut numbers = [0.0; _];
                reader.floats(&mut numbers);
                surface::apply(numbers, &mut self.drafts[latest].material);
                self.drafts[latest].is_exact = true;
                for map in 0..3 {
                    let name = lists::string(reader)?.filter(|name| name != surface::NO_MAP);
                    *surface::maps(&mut self.drafts[latest].material)[map] = self.texture(name);
                }
            }
            _ => {
                let parameter = lists::string(reader)?.unwrap_or_default().to_ascii_lowercase();
                if ["diffuse", "albedo", "colortex", "basetex"].iter().any(|word| parameter.contains(word)) {
                    self.drafts[latest].effect_texture = lists::string(reader)?;
                }
            }
        }
        Ok(())
    }

    /// The index of the texture with this name, if it names one.
    fn texture(&mut self, name: Option<Cow<'a, str>>) -> Option<usize> {
        let mut name = name?;
        // MikuMikuDance joins on a sphere map, or names one alone. Those are reflections, not colours.
        let is_sphere_map = |name: &str| {
            name.rsplit_once('.')
                .is_some_and(|(_, extension)| ["sph", "spa"].iter().any(|other| other.eq_ignore_ascii_case(extension)))
        };
        if name.contains('*') || is_sphere_map(&name) {
            name = name.split('*').find(|part| !is_sphere_map(part))?.to_owned().into();
        }
        (!name.trim().is_empty()).then_some(())?;
        Some(*self.texture_indices.entry(name).or_insert_with_key(|name| {
            self.textures.push(Texture { name: name.as_ref().into(), ..Texture::default() });
            self.textures.len() - 1
        }))
    }

    /// Whether Alula wrote the file.
    pub(super) fn are_exact(&self) -> bool {
        self.drafts.first().is_some_and(|draft| draft.is_exact)
    }

    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = &Named<'a>> {
        self.drafts.iter().map(|draft| &draft.named)
    }

    /// Gives `model` the materials and their textures.
    pub(super) fn finish(mut self, model: &mut Model, files: &dyn FileSource) {
        // Direct3D ignores alpha unless a game asks for it, so some exporters leave it at zero throughout.
        let has_no_alpha = self.drafts.iter().all(|draft| draft.phong.alpha == 0.0 && !draft.is_exact);
        let mut drafts = std::mem::take(&mut self.drafts);
        for Draft { phong, material, effect_texture, is_exact, .. } in &mut drafts {
            material.texture = material.texture.or_else(|| self.texture(effect_texture.take()));
            if has_no_alpha {
                phong.alpha = 1.0;
            }
            if *is_exact { phong.exact(material) } else { phong.as_meant(material) }
        }
        let guessed: Vec<_> = (0..drafts.len()).filter(|&index| !drafts[index].is_exact).collect();
        model.materials = drafts.into_iter().map(|draft| draft.material).collect();
        model.textures = self.textures;
        model.fetch_textures(files);
        model.blend_by_texture_alpha(guessed);
    }
}
