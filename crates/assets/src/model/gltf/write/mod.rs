//! From a [`Model`] to one glTF file that holds everything, textures too.

mod animation;
mod document;
mod material;
mod mesh;
mod nodes;

use self::document::Document;
use crate::model::{Cause, Model};

/// Which form of the file to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::model) enum Container {
    /// `.gltf`, with its data in base64.
    Text,
    /// `.glb`.
    Binary,
}

/// The file's bytes, and a line for each thing that it cannot hold.
pub(in crate::model) fn write(model: &Model, container: Container) -> Result<(Vec<u8>, Vec<String>), Cause> {
    let mut document = Document::default();
    material::add_all(&mut document, model)?;
    nodes::add_all(&mut document, model)?;
    for clip in &model.clips {
        animation::add(&mut document, clip).map_err(|cause| format!("clip {:?}: {cause}", clip.name))?;
    }
    document.finish(container)
}
