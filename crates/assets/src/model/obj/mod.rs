//! Wavefront OBJ files and their MTL libraries. Their axes and winding are Alula's own.

mod geometry;
mod mtl;
mod statement;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use self::{geometry::Geometry, mtl::Library, statement::Statement};
use super::{Cause, FileSource, Mesh, Model, Node, Subset};

/// Reads a file and its libraries.
pub(super) fn read(bytes: &[u8], files: &dyn FileSource) -> Result<Model, Cause> {
    let text = statement::text_of(bytes);
    let mut reader = Reader::default();
    // Faces may come before the vertices and libraries that they use.
    statement::for_each(&text, |statement| {
        if statement.keyword == "mtllib" {
            reader.library.load(statement.rest, files);
        }
        reader.geometry.define(statement)
    })?;
    if reader.geometry.is_empty() {
        return Err("it is not an OBJ model: it has no vertices".into());
    }
    statement::for_each(&text, |statement| reader.follow(statement))?;
    let mut model = reader.finish();
    model.fetch_textures(files);
    model.blend_by_texture_alpha(0..model.materials.len());
    Ok(model)
}

#[derive(Default)]
struct Reader<'a> {
    geometry: Geometry,
    library: Library,
    parts: Vec<Part<'a>>,
    /// By object and group.
    part_places: HashMap<[&'a str; 2], usize>,
    warnings: BTreeSet<&'static str>,

    object: &'a str,
    group: &'a str,
    material: &'a str,
    smoothing_group: u32,
    /// The part and the material that those names stand for, once a face has needed them.
    target: Option<(usize, usize)>,
}

/// The faces of one group of one object.
struct Part<'a> {
    name: &'a str,
    /// By material.
    indices: BTreeMap<usize, Vec<u32>>,
}

impl<'a> Reader<'a> {
    fn follow(&mut self, statement: &Statement<'a>) -> Result<(), Cause> {
        match statement.keyword {
            "v" | "vt" | "vn" => self.geometry.pass(statement.keyword),
            "f" => return self.add_face(statement),
            "o" => (self.object, self.group, self.target) = (statement.rest, "", None),
            "g" => (self.group, self.target) = (statement.rest, None),
            "usemtl" => (self.material, self.target) = (statement.rest, None),
            "s" => {
                self.smoothing_group =
                    statement.words().next().map_or(0, |word| word.parse().unwrap_or((word == "on").into()))
            }
            "p" | "l" => _ = self.warnings.insert("points and lines are left out"),
            "curv" | "surf" => _ = self.warnings.insert("curves and curved surfaces are left out"),
            _ => {}
        }
        Ok(())
    }

    fn add_face(&mut self, face: &Statement) -> Result<(), Cause> {
        let (part, material) = *self.target.get_or_insert_with(|| {
            let part = *self.part_places.entry([self.object, self.group]).or_insert_with(|| {
                let name = if self.group.is_empty() { self.object } else { self.group };
                self.parts.push(Part { name, indices: BTreeMap::new() });
                self.parts.len() - 1
            });
            (part, self.library.choose(self.material))
        });
        let indices = self.parts[part].indices.entry(material).or_default();
        let before = indices.len();
        self.geometry.add_face(face, self.smoothing_group, self.library.tiling(material), indices)?;
        if indices.len() == before {
            self.warnings.insert("faces with under three corners are left out");
        }
        Ok(())
    }

    fn finish(mut self) -> Model {
        if self.geometry.triangulator.gave_up() {
            self.warnings.insert("some concave faces have too many corners to be cut up properly");
        }
        let vertices = self.geometry.into_vertices();
        let mut model = self.library.into_model();
        model.warnings.extend(self.warnings.into_iter().map(String::from));
        for part in self.parts {
            let (mut indices, mut subsets) = (Vec::new(), Vec::new());
            for (material, mut run) in part.indices.into_iter().filter(|(_, run)| !run.is_empty()) {
                subsets.push(Subset { indices: indices.len() as u32..(indices.len() + run.len()) as u32, material });
                indices.append(&mut run);
            }
            model.nodes.push(Node { name: part.name.into(), meshes: vec![model.meshes.len()], ..Node::default() });
            model.meshes.push(Mesh { name: part.name.into(), subsets, ..vertices.extract(&indices) });
        }
        model
    }
}
