//! Loading and saving models, in whichever format a file has.

use std::path::Path;

use super::{Cause, FileSource, Folders, MAX_FILE_BYTES, Model, ModelError, XEncoding, gltf, obj, x};
use crate::file;

/// How many vertices and triangles a model may place, counting a mesh once for each use.
const MAX_PLACED: usize = 200_000_000;

impl Model {
    /// The extensions of the files that [`Model::load`] reads.
    pub const EXTENSIONS: &[&str] = &["x", "gltf", "glb", "obj"];

    /// Reads a model, with the textures that can be found in its folder tree.
    ///
    /// # Errors
    /// Fails if the file is missing, broken or past a limit. A missing texture only adds to [`Model::warnings`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Self::load_with(&path, &Folders::beside(path.as_ref()))
    }

    /// Like [`Model::load`], with textures from `files`, such as `Folders::beside(path).and("assets")`.
    pub fn load_with(path: impl AsRef<Path>, files: &dyn FileSource) -> Result<Self, ModelError> {
        let path = path.as_ref();
        let bytes = file::read(path, MAX_FILE_BYTES).map_err(|cause| ModelError::reading(path, cause))?;
        Self::from_bytes(&bytes, path, files)
    }

    /// Like [`Model::load_with`], for a file that is already in memory. `name` is for messages, and its extension
    /// settles the format where the contents do not.
    pub fn from_bytes(bytes: &[u8], name: impl AsRef<Path>, files: &dyn FileSource) -> Result<Self, ModelError> {
        let name = name.as_ref();
        decode(bytes, &file::extension_of(name), files).map_err(|cause| ModelError::reading(name, cause))
    }

    /// Writes the model in the format that the extension of `path` names, and returns a line for each thing that the
    /// format cannot hold. After a failure, whatever was at `path` is untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, ModelError> {
        let path = path.as_ref();
        self.write(path, &file::extension_of(path), XEncoding::Text).map_err(|cause| ModelError::writing(path, cause))
    }

    /// Like [`Model::save`], as a `.x` file in any of its encodings. Textures go into the same folder.
    pub fn save_x(&self, path: impl AsRef<Path>, encoding: XEncoding) -> Result<Vec<String>, ModelError> {
        let path = path.as_ref();
        self.write(path, "x", encoding).map_err(|cause| ModelError::writing(path, cause))
    }

    /// The model as a `.x` file that names its textures without holding them.
    pub fn to_x(&self, encoding: XEncoding) -> Result<Vec<u8>, ModelError> {
        let texture_names: Vec<_> = self.textures.iter().map(|texture| texture.name.clone()).collect();
        x::write(self, &texture_names, encoding).map_err(|cause| ModelError::writing(Path::new("a .x file"), cause))
    }

    fn write(&self, path: &Path, extension: &str, encoding: XEncoding) -> Result<Vec<String>, Cause> {
        let (bytes, losses) = match extension {
            "x" => {
                // Before any texture is written.
                x::check(self)?;
                (x::write(self, &self.store_textures(file::folder_of(path))?, encoding)?, x::losses(self))
            }
            "glb" => gltf::write(self, gltf::Container::Binary)?,
            "gltf" => gltf::write(self, gltf::Container::Text)?,
            other => return Err(format!("no model format has the extension {other:?}").into()),
        };
        file::write(path, &bytes)?;
        Ok(losses)
    }
}

fn decode(bytes: &[u8], extension: &str, files: &dyn FileSource) -> Result<Model, Cause> {
    let model = match extension {
        _ if bytes.is_empty() => Err("the file is empty".into()),
        _ if bytes.starts_with(gltf::MAGIC) => gltf::read(bytes, files),
        _ if alula_xfile::Header::is_present(bytes) => x::read(bytes, files),
        "x" => x::read(bytes, files),
        "gltf" | "glb" => gltf::read(bytes, files),
        "obj" => obj::read(bytes, files),
        _ => Err(format!("no model format has the extension {extension:?}").into()),
    }?;
    if model.placements().map(|(_, mesh)| mesh.positions.len() + mesh.indices.len() / 3).sum::<usize>() > MAX_PLACED {
        return Err(format!("it places more than {MAX_PLACED} vertices and triangles").into());
    }
    Ok(model)
}
