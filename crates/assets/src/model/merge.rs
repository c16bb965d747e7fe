//! Joining placed models into one mesh for each material.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use alula_math::Mat4;

use super::{Material, Mesh, Model, Node, Subset, Texture};

/// The parts hold more than [`Model::MAX_MERGED_TRIANGLES`].
#[derive(Debug, thiserror::Error)]
#[error("the parts hold {triangles} triangles, and at most {} can be merged", Model::MAX_MERGED_TRIANGLES)]
pub struct MergeError {
    /// How many they hold.
    pub triangles: usize,
}

impl Model {
    /// The most triangles that [`Model::merge`] joins.
    pub const MAX_MERGED_TRIANGLES: usize = 100_000_000;

    /// Joins models, each moved by its matrix, into one with a single mesh for each material, as for a level built
    /// from tiles. Materials that look the same become one. Parts are frozen at rest, with a warning if they could move.
    ///
    /// ```
    /// # use alula_assets::{Model, shapes};
    /// # use alula_math::{Mat4, Vec3};
    /// let tile = Model::from(shapes::cuboid([1.0, 0.1, 1.0]));
    /// let path = Model::merge((0..100).map(|x| (&tile, Mat4::from_translation(Vec3::X * x as f32))))?;
    /// assert_eq!(path.meshes.len(), 1);
    /// # Ok::<(), alula_assets::model::MergeError>(())
    /// ```
    pub fn merge<'a>(parts: impl IntoIterator<Item = (&'a Model, Mat4)>) -> Result<Self, MergeError> {
        let parts: Vec<_> = parts.into_iter().collect();
        let triangles =
            parts.iter().flat_map(|(part, _)| part.placements()).map(|(_, mesh)| mesh.indices.len() / 3).sum();
        if triangles > Self::MAX_MERGED_TRIANGLES {
            return Err(MergeError { triangles });
        }

        let mut merger = Merger::default();
        // A level places a few tiles many times, so each is taken apart once.
        let mut known = HashMap::new();
        for (part, matrix) in parts {
            for piece in known.entry(std::ptr::from_ref(part)).or_insert_with(|| merger.take_apart(part)) {
                append(&mut merger.model.meshes[piece.material], &piece.mesh, matrix * piece.matrix);
            }
        }
        let mut merged = merger.model;
        for (material, mesh) in merged.meshes.iter_mut().enumerate() {
            mesh.subsets = vec![Subset { indices: 0..mesh.indices.len() as u32, material }];
        }
        merged.nodes =
            vec![Node { name: "merged".into(), meshes: (0..merged.meshes.len()).collect(), ..Node::default() }];
        Ok(merged)
    }
}

#[derive(Default)]
struct Merger {
    model: Model,
    /// The model's materials by their colour's bits and their texture, which tell nearly all of them apart.
    lookalikes: HashMap<([u32; 4], Option<usize>), Vec<usize>>,
}

impl Merger {
    /// Cuts `part` into pieces, and adopts their materials.
    fn take_apart(&mut self, part: &Model) -> Vec<Piece> {
        let warning = "a merged model holds no skins or animations; the parts are frozen at rest".to_owned();
        let moves = !part.clips.is_empty() || part.meshes.iter().any(|mesh| mesh.skin.is_some());
        if moves && !self.model.warnings.contains(&warning) {
            self.model.warnings.push(warning);
        }

        let matrices = part.rest_matrices();
        let mut materials = HashMap::new();
        let mut pieces = Vec::new();
        for (node, mesh) in part.placements() {
            for subset in mesh.subsets.iter().filter(|subset| !subset.indices.is_empty()) {
                let material = match materials.entry(subset.material) {
                    Entry::Occupied(adopted) => *adopted.get(),
                    Entry::Vacant(slot) => *slot.insert(self.adopt_material(part, subset.material)),
                };
                let mut mesh = mesh.extract(mesh.indices_of(subset));
                if mesh.normals.is_empty() {
                    mesh.compute_normals();
                }
                let mut matrix = matrices[node];
                if let Some(skin) = mesh.skin.take() {
                    mesh.transform_vertices(0, skin.vertex_matrices(&matrices));
                    matrix = Mat4::IDENTITY;
                }
                pieces.push(Piece { mesh, matrix, material });
            }
        }
        pieces
    }

    /// The index of the material that looks like one of `part`'s. A new one comes with an empty mesh.
    fn adopt_material(&mut self, part: &Model, index: usize) -> usize {
        let own = &part.materials[index];
        let adopted = own.map_textures(|&texture| Some(self.adopt_texture(&part.textures[texture])));
        let Model { materials, meshes, .. } = &mut self.model;
        let lookalikes = self.lookalikes.entry((bytemuck::cast(adopted.color), adopted.texture)).or_default();
        let looks_same = |known: &Material<usize>| *known == Material { name: known.name.clone(), ..adopted };
        lookalikes.iter().copied().find(|&known| looks_same(&materials[known])).unwrap_or_else(|| {
            lookalikes.push(materials.len());
            materials.push(adopted);
            meshes.push(Mesh { name: own.name.clone(), ..Mesh::default() });
            materials.len() - 1
        })
    }

    /// Textures go by their pixels, since two parts may give one picture two names, or two pictures one name.
    fn adopt_texture(&mut self, texture: &Texture) -> usize {
        let is_same = |known: &Texture| match (&known.image, &texture.image) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a == b,
            (None, None) => known.name == texture.name,
            _ => false,
        };
        self.model.textures.iter().position(is_same).unwrap_or_else(|| {
            self.model.textures.push(texture.clone());
            self.model.textures.len() - 1
        })
    }
}

/// The triangles of one subset, and their place within their part.
struct Piece {
    mesh: Mesh,
    matrix: Mat4,
    /// Index into the merged model's materials and meshes alike.
    material: usize,
}

fn append(target: &mut Mesh, source: &Mesh, matrix: Mat4) {
    let first = target.append_vertices(source);
    target.transform_vertices(first as usize, std::iter::repeat(matrix));
    let mirrors = matrix.determinant() < 0.0;
    let triangles = source.triangles().map(|[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] });
    target.indices.reserve(source.indices.len());
    triangles.for_each(|triangle| target.indices.extend(triangle.map(|vertex| vertex + first)));
}
