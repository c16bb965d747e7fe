//! Material libraries.

use std::collections::{BTreeSet, HashMap, HashSet};

use alula_math::{Vec2, Vec3};

use super::statement::{self, Statement, number, split_word};
use crate::{
    Color,
    model::{Cause, FileSource, Material, Model, Texture, Wrap, material::phong_roughness},
};

/// The most names that a file's libraries are looked for under.
const MAX_LIBRARIES: usize = 1000;

/// How a material moves texture coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tiling {
    scale: Vec2,
    offset: Vec2,
}

impl Tiling {
    const NONE: Self = Self { scale: Vec2::ONE, offset: Vec2::ZERO };

    pub(super) fn apply(self, uv: Vec2) -> Vec2 {
        uv * self.scale + self.offset
    }
}

/// All that a file's libraries define, and the part of it that its faces use.
#[derive(Default)]
pub(super) struct Library {
    sought: HashSet<String>,
    defined: HashMap<String, Definition>,
    /// Indices into `used`, by name.
    places: HashMap<String, usize>,
    used: Vec<String>,
    warnings: BTreeSet<String>,
}

/// A material as its statements leave it. Its textures are file names.
#[derive(Default)]
struct Definition {
    material: Material<String>,
    tiling: Option<Tiling>,
    /// Blender writes linear colours, its own scale of shininess, and normal maps as bump maps.
    from_blender: bool,
    opacity: Option<f32>,
    roughness: Option<f32>,
    shininess: Option<f32>,
    specular: Option<f32>,
    /// Maps that a [`Material`] has no place for.
    other_maps: Vec<String>,
}

impl Library {
    /// `names` is one name that may hold spaces, or several.
    pub(super) fn load(&mut self, names: &str, files: &dyn FileSource) {
        let words: Vec<_> = names.split_ascii_whitespace().collect();
        let are_several = words.iter().all(|word| word.to_lowercase().ends_with(".mtl"));
        for name in if are_several { words } else { vec![names.trim_matches('"')] } {
            if self.sought.len() == MAX_LIBRARIES {
                self.warnings.insert(format!("only the first {MAX_LIBRARIES} material libraries are read"));
            } else if self.sought.insert(name.into()) {
                match files.fetch(name) {
                    Ok(found) => self.read(name, &found.bytes),
                    Err(error) if error.kind() == std::io::ErrorKind::NotFound => self.warn(name, "it is missing"),
                    Err(error) => self.warn(name, error),
                }
            }
        }
    }

    fn warn(&mut self, library: &str, cause: impl std::fmt::Display) {
        self.warnings.insert(format!("material library {library:?}: {cause}"));
    }

    fn read(&mut self, name: &str, bytes: &[u8]) {
        let text = statement::text_of(bytes);
        let from_blender = text.trim_start().starts_with("# Blender");
        let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let mut definitions = Vec::new();
        for statement in statement::all(&text) {
            if statement.keyword.eq_ignore_ascii_case("newmtl") {
                let material = Material { name: statement.rest.into(), ..Material::default() };
                definitions.push(Definition { material, from_blender, ..Definition::default() });
            } else if let Some(Err(cause)) = definitions.last_mut().map(|last| last.follow(&statement, folder)) {
                self.warn(name, format_args!("line {}: {cause}", statement.line));
            }
        }
        self.defined.extend(definitions.into_iter().map(|definition| (definition.material.name.clone(), definition)));
    }

    /// The index that a material will have in the model. Its library may be named later.
    pub(super) fn choose(&mut self, name: &str) -> usize {
        *self.places.entry(name.into()).or_insert_with(|| {
            self.used.push(name.into());
            self.used.len() - 1
        })
    }

    /// A model with nothing but the used materials, their textures and the warnings, and each material's tiling.
    pub(super) fn into_model(mut self) -> (Model, Vec<Option<Tiling>>) {
        let (mut model, mut tilings, mut undefined) = (Model::default(), Vec::new(), Vec::new());
        let mut texture_places = HashMap::new();
        for name in self.used {
            let definition = self.defined.remove(&name).unwrap_or_else(|| {
                undefined.extend((!matches!(&*name, "" | "(null)" | "None" | "default")).then(|| name.clone()));
                Definition { material: Material { name, ..Material::default() }, ..Definition::default() }
            });
            tilings.push(definition.tiling);
            let unused = definition.other_maps.iter().filter(|map| Some(*map) != definition.material.texture.as_ref());
            self.warnings.extend(unused.map(|map| format!("a material has no place for the map {map:?}")));
            model.materials.push(definition.finish().map_textures(|name| {
                Some(*texture_places.entry(name.clone()).or_insert_with(|| {
                    model.textures.push(Texture { name: name.clone(), ..Texture::default() });
                    model.textures.len() - 1
                }))
            }));
        }
        model.warnings.extend(self.warnings);
        if !undefined.is_empty() {
            model.warnings.push(format!("no library defines the materials {undefined:?}, which are left plain"));
        }
        (model, tilings)
    }
}

impl Definition {
    fn follow(&mut self, statement: &Statement, folder: &str) -> Result<(), Cause> {
        let value = || statement.numbers(1).map(|([value], _)| value);
        let fraction = || value().map(|value| value.clamp(0.0, 1.0));
        let color = || {
            let ([r, g, b], count) = statement.numbers(1)?;
            let [r, g, b] = if count < 3 { [r; 3] } else { [r, g, b] };
            Ok::<_, Cause>(if self.from_blender { Color::linear(r, g, b) } else { Color::srgb(r, g, b) })
        };
        let map = || Map::parse(statement.rest, folder);
        let material = &mut self.material;
        match statement.keyword.to_lowercase().as_str() {
            "kd" => material.color = color()?,
            "ke" => material.emissive = color()?,
            "ks" => self.specular = Some(Vec3::from(statement.numbers(1)?.0).max_element()),
            "ns" => self.shininess = Some(value()?),
            "pr" => self.roughness = Some(fraction()?),
            "pm" => material.metallic = fraction()?,
            "d" => self.opacity = Some(fraction()?),
            // Writers disagree on which way `Tr` runs, but none means to hide a material.
            "tr" => self.opacity = self.opacity.or(Some(1.0 - fraction()?).filter(|opacity| *opacity > 0.0)),
            "map_kd" => {
                let Map { file, tiling, wrap } = map();
                (material.texture, material.wrap) = (file, [wrap; 2]);
                self.tiling = (tiling != Tiling::NONE).then_some(tiling);
            }
            "map_ke" => material.emissive_map = map().file,
            "norm" | "map_kn" => material.normal_map = map().file,
            "bump" | "map_bump" if self.from_blender => material.normal_map = map().file,
            other if other.starts_with("map_") || matches!(other, "bump" | "disp") => {
                self.other_maps.extend(map().file)
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Material<String> {
        let mut material = self.material;
        // A map is meant to show, though some writers put black beside it.
        for (color, map) in [(&mut material.color, &material.texture), (&mut material.emissive, &material.emissive_map)]
        {
            if map.is_some() && *color == Color::BLACK {
                *color = Color::WHITE;
            }
        }
        let color = material.color.with_alpha(self.opacity.unwrap_or(1.0));
        let roughness = self.roughness.unwrap_or(match self.shininess {
            Some(shininess) if self.from_blender => 1.0 - (shininess / 1000.0).clamp(0.0, 1.0).sqrt(),
            shininess => phong_roughness(shininess.unwrap_or(0.0), self.specular.unwrap_or(1.0)),
        });
        Material { color, roughness, blend: Material::<()>::from(color).blend, ..material }
    }
}

/// A texture statement: options, then a file name that may hold spaces.
struct Map {
    file: Option<String>,
    tiling: Tiling,
    wrap: Wrap,
}

impl Map {
    /// `folder` is the library's, as the model names it.
    fn parse(mut rest: &str, folder: &str) -> Self {
        let (mut tiling, mut wrap) = (Tiling::NONE, Wrap::Repeat);
        loop {
            let (option, after) = split_word(rest);
            let most_values = match option {
                "-o" | "-s" | "-t" => 3,
                "-mm" => 2,
                "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-imfchan" | "-texres" | "-type" => 1,
                _ => break,
            };
            let first;
            (first, rest) = split_word(after);
            let mut values = Vec::from_iter(number(first));
            for _ in 1..most_values {
                let (word, after) = split_word(rest);
                let Some(value) = number(word).filter(|_| !after.is_empty()) else { break };
                values.push(value);
                rest = after;
            }
            let pair = |absent| Vec2::from_array([0, 1].map(|index| values.get(index).copied().unwrap_or(absent)));
            match option {
                "-o" => tiling.offset = pair(0.0),
                "-s" => tiling.scale = pair(1.0),
                "-clamp" if first == "on" => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        let file = rest.trim_matches('"');
        Self { file: (!matches!(file, "" | ".")).then(|| format!("{folder}{file}")), tiling, wrap }
    }
}
