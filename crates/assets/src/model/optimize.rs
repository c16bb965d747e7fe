//! Reordering meshes to draw faster, with meshoptimizer.

use std::collections::HashMap;

use super::{Blend, Material, Mesh, Model, Subset};
use crate::Color;

impl Model {
    /// Makes every mesh cheaper to draw without changing how it looks: welds identical vertices, drops unused ones and
    /// triangles that repeat a corner, joins subsets that share a material, and orders triangles and vertices for the
    /// GPU's caches. Translucent triangles keep their order, which shows.
    pub fn optimize(&mut self) {
        for mesh in &mut self.meshes {
            *mesh = optimized(mesh, &self.materials);
        }
    }
}

fn optimized(mesh: &Mesh, materials: &[Material<usize>]) -> Mesh {
    let twins = first_twins(mesh);
    let is_ordered = |material: usize| materials[material].blend == Blend::Alpha;
    let mut groups: Vec<(usize, Vec<u32>)> = Vec::new();
    let mut group_of = HashMap::new();
    for subset in &mesh.subsets {
        let joins_last = groups.last().is_some_and(|(material, _)| *material == subset.material);
        if is_ordered(subset.material) && !joins_last {
            group_of.remove(&subset.material);
        }
        let group = *group_of.entry(subset.material).or_insert_with(|| {
            groups.push((subset.material, Vec::new()));
            groups.len() - 1
        });
        let welded = mesh.indices_of(subset).as_chunks().0.iter().map(|triangle| triangle.map(|i| twins[i as usize]));
        groups[group].1.extend(welded.filter(|[a, b, c]| a != b && b != c && c != a).flatten());
    }

    let (mut indices, mut subsets) = (Vec::with_capacity(mesh.indices.len()), Vec::new());
    for (material, mut group) in groups.into_iter().filter(|(_, group)| !group.is_empty()) {
        if !is_ordered(material) {
            group = meshopt::optimize_vertex_cache(&group, twins.len());
        }
        subsets.push(Subset { indices: indices.len() as u32..(indices.len() + group.len()) as u32, material });
        indices.append(&mut group);
    }
    Mesh { subsets, ..mesh.extract(&indices) }
}

/// For each vertex, the first one that is the same in every attribute.
fn first_twins(mesh: &Mesh) -> Vec<u32> {
    let key = |vertex: usize| {
        let influence = mesh.skin.as_ref().map(|skin| skin.influences[vertex]).unwrap_or_default();
        let [u, v] = mesh.uvs.get(vertex).copied().unwrap_or_default().to_array();
        let parts = [
            mesh.positions[vertex].extend(u).to_array(),
            mesh.normals.get(vertex).copied().unwrap_or_default().extend(v).to_array(),
            mesh.colors.get(vertex).unwrap_or(&Color::WHITE).to_array(),
            influence.joints.map(f32::from),
            influence.weights,
        ];
        // Bits are compared, and adding zero turns -0 into 0.
        parts.map(|part| part.map(|value| value + 0.0))
    };
    let keys: Vec<_> = (0..mesh.positions.len()).map(key).collect();
    let (count, classes) = meshopt::generate_vertex_remap(&keys, None);
    let mut first = vec![u32::MAX; count];
    for (vertex, &class) in classes.iter().enumerate().rev() {
        first[class as usize] = vertex as u32;
    }
    classes.iter().map(|&class| first[class as usize]).collect()
}
