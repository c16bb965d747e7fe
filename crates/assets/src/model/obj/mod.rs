//! Wavefront OBJ files and their MTL libraries. Their axes and winding are Alula's own.

mod geometry;
mod meshes;
mod mtl;
mod statement;

use std::collections::{BTreeSet, HashMap};

use self::{geometry::Geometry, meshes::Run, mtl::Library, statement::Statement};
use super::{Cause, FileSource, Mesh, Model, Node, polygon::Triangulator};

/// Reads a file and its libraries.
pub(super) fn read(bytes: &[u8], files: &dyn FileSource) -> Result<Model, Cause> {
    let text = statement::text_of(bytes);
    let mut reader = Reader::default();
    for statement in statement::all(&text) {
        reader.follow(&statement, files).map_err(|cause| format!("line {}: {cause}", statement.line))?;
    }
    reader.geometry.check()?;
    let mut model = reader.finish();
    model.zero_overflows();
    model.fetch_textures(files);
    model.blend_by_texture_alpha(0..model.materials.len());
    Ok(model)
}

#[derive(Default)]
struct Reader<'a> {
    geometry: Geometry,
    library: Library,
    runs: Vec<Run>,
    /// The name of each group of each object that has faces.
    parts: Vec<&'a str>,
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

impl<'a> Reader<'a> {
    fn follow(&mut self, statement: &Statement<'a>, files: &dyn FileSource) -> Result<(), Cause> {
        match statement.short_keyword(&mut [0; _]) {
            b"v" => self.geometry.add_position(statement)?,
            b"vt" => self.geometry.uvs.push(statement.numbers(1)?.0.into()),
            b"vn" => self.geometry.normals.push(statement.numbers(3)?.0.into()),
            b"f" if self.geometry.add_face(statement)? => self.add_to_run(self.geometry.face_ends.len() - 1),
            b"f" => _ = self.warnings.insert("faces with under three corners are left out"),
            b"o" => (self.object, self.group, self.target) = (statement.rest, "", None),
            b"g" => (self.group, self.target) = (statement.rest, None),
            b"usemtl" => (self.material, self.target) = (statement.rest, None),
            b"mtllib" => self.library.load(statement.rest, files),
            b"s" => {
                let (word, _) = statement::split_word(statement.rest);
                self.smoothing_group = word.parse().unwrap_or(word.eq_ignore_ascii_case("on").into());
            }
            b"p" | b"l" => _ = self.warnings.insert("points and lines are left out"),
            b"curv" | b"surf" => _ = self.warnings.insert("curves and curved surfaces are left out"),
            _ => {}
        }
        Ok(())
    }

    fn add_to_run(&mut self, face: usize) {
        let (part, material) = *self.target.get_or_insert_with(|| {
            let part = *self.part_places.entry([self.object, self.group]).or_insert_with(|| {
                self.parts.push(if self.group.is_empty() { self.object } else { self.group });
                self.parts.len() - 1
            });
            (part, self.library.choose(self.material))
        });
        let smoothing_group = self.smoothing_group;
        match self.runs.last_mut() {
            Some(run) if (run.part, run.material, run.smoothing_group) == (part, material, smoothing_group) => {
                run.faces.end += 1;
            }
            _ => self.runs.push(Run { part, material, smoothing_group, faces: face..face + 1 }),
        }
    }

    fn finish(mut self) -> Model {
        if self.runs.is_empty() {
            self.warnings.insert("it has no faces, so there is nothing to draw");
        }
        let (mut model, tilings) = self.library.into_model();
        let mut triangulator = Triangulator::default();
        let meshes = meshes::build(self.geometry, self.runs, &tilings, &mut triangulator);
        model.warnings.extend(self.warnings.into_iter().chain(triangulator.warning()).map(String::from));
        for (name, mesh) in self.parts.into_iter().zip(meshes) {
            model.nodes.push(Node { name: name.into(), meshes: vec![model.meshes.len()], ..Node::default() });
            model.meshes.push(Mesh { name: name.into(), ..mesh });
        }
        model
    }
}
