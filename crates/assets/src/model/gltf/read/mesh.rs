//! Primitives become the subsets of one mesh.

use std::collections::HashMap;

use alula_math::{Mat4, Vec2, Vec3};

use super::{Reader, item, material::Mapping, schema};
use crate::{
    Color,
    model::{Cause, Influence, Joint, Mesh, Skin, Subset, gltf::gl},
};

impl Reader<'_> {
    pub(super) fn read_mesh(&mut self, index: usize, skin: Option<usize>) -> Result<Mesh, Cause> {
        let source = item(&self.root.meshes, index, "mesh")?;
        let is_weighted = source.primitives.iter().any(|primitive| primitive.attributes.contains_key("JOINTS_0"));
        let skin = skin.filter(|_| is_weighted).map(|skin| self.read_skin(skin)).transpose()?;
        let joints = skin.as_ref().map(|skin| skin.joints.len());
        let mut mesh = Mesh { name: source.name.clone(), skin, ..Mesh::default() };

        // Primitives often differ only in their indices and material.
        let mut shared = HashMap::new();
        for primitive in source.primitives.iter().filter(|primitive| primitive.attributes.contains_key("POSITION")) {
            let mode = primitive.mode.unwrap_or(gl::TRIANGLES);
            if !(gl::TRIANGLES..=gl::TRIANGLE_FAN).contains(&mode) {
                self.warn("points and lines are left out");
                continue;
            }
            let (material, mapping) = self.material_of(primitive)?;
            let key = (&primitive.attributes, &primitive.targets, mapping.key());
            let indices = if let Some(&(first, count)) = shared.get(&key) {
                shifted(self.read_triangles(primitive, mode, count)?, first)
            } else {
                let vertices = self.read_vertices(primitive, &source.weights, &mapping, joints)?;
                let indices = self.read_triangles(primitive, mode, vertices.positions.len())?;
                if vertices.normals.is_empty() {
                    self.data.spend::<(Vec3, Vec3, Vec2, Color, Influence)>(indices.len())?;
                    let flat = flat_shaded(&vertices, &indices);
                    let first = mesh.append_vertices(&flat);
                    shifted(flat.indices, first)
                } else {
                    let first = mesh.append_vertices(&vertices);
                    shared.insert(key, (first, vertices.positions.len()));
                    shifted(indices, first)
                }
            };
            let start = mesh.indices.len() as u32;
            mesh.indices.extend(indices);
            let end = u32::try_from(mesh.indices.len()).map_err(|_| "it has too many triangles")?;
            mesh.subsets.extend((start < end).then_some(Subset { indices: start..end, material }));
        }
        Ok(mesh)
    }

    fn read_triangles(&self, primitive: &schema::Primitive, mode: u32, vertices: usize) -> Result<Vec<u32>, Cause> {
        let mut list = match primitive.indices {
            Some(accessor) => self.data.integers::<1>(accessor)?.into_flattened(),
            None => self.data.spend::<u32>(vertices).map(|()| (0..vertices as u32).collect())?,
        };
        if let Some(index) = list.iter().find(|&&index| index as usize >= vertices) {
            return Err(format!("a triangle uses vertex {index}, but there are only {vertices}").into());
        }
        let corners = 0..list.len().saturating_sub(2);
        Ok(match mode {
            gl::TRIANGLE_STRIP => corners.flat_map(|i| [list[i], list[i + 1 + i % 2], list[i + 2 - i % 2]]).collect(),
            gl::TRIANGLE_FAN => corners.flat_map(|i| [list[0], list[i + 1], list[i + 2]]).collect(),
            _ => {
                list.truncate(list.len() / 3 * 3);
                list
            }
        })
    }

    fn read_vertices(
        &mut self,
        primitive: &schema::Primitive,
        morph_weights: &[f32],
        mapping: &Mapping,
        joints: Option<usize>,
    ) -> Result<Mesh, Cause> {
        let attributes = &primitive.attributes;
        let count = item(&self.root.accessors, attributes["POSITION"], "accessor")?.count;
        for (name, &accessor) in primitive.targets.iter().chain([attributes]).flatten() {
            let own = item(&self.root.accessors, accessor, "accessor")?.count;
            if own != count {
                return Err(format!("it has {count} positions but {own} of {name:?}").into());
            }
        }
        if !primitive.targets.is_empty() {
            self.warn("morph targets are frozen at their default weights");
        }

        let morphed = |name| -> Result<Vec<Vec3>, Cause> {
            let mut values: Vec<_> = self.attribute(attributes, name)?.into_iter().map(Vec3::from_array).collect();
            for (target, &weight) in primitive.targets.iter().zip(morph_weights).filter(|(_, weight)| **weight != 0.0) {
                let offsets = self.attribute(target, name)?.into_iter().map(Vec3::from_array);
                values.iter_mut().zip(offsets).for_each(|(value, offset)| *value += offset * weight);
            }
            Ok(values)
        };
        let uvs = self.attribute(attributes, &format!("TEXCOORD_{}", mapping.set))?;
        let colors = match attributes.get("COLOR_0") {
            Some(&accessor) if self.root.accessors[accessor].r#type == "VEC3" => {
                self.data.floats(accessor)?.into_iter().map(|[r, g, b]| Color::linear(r, g, b)).collect()
            }
            _ => self.attribute(attributes, "COLOR_0")?.into_iter().map(|[r, g, b, a]| Color { r, g, b, a }).collect(),
        };
        let mut mesh = Mesh {
            positions: morphed("POSITION")?,
            normals: morphed("NORMAL")?.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
            uvs: uvs.into_iter().map(|uv| mapping.transform.transform_point2(Vec2::from_array(uv))).collect(),
            colors,
            ..Mesh::default()
        };
        if let Some(joints) = joints {
            mesh.skin = Some(Skin { joints: Vec::new(), influences: self.read_influences(attributes, count, joints)? });
        }
        Ok(mesh)
    }

    /// Empty if there is no such attribute.
    fn attribute<const N: usize>(&self, attributes: &schema::Attributes, name: &str) -> Result<Vec<[f32; N]>, Cause> {
        attributes.get(name).map_or(Ok(Vec::new()), |&accessor| self.data.floats(accessor))
    }

    fn read_influences(
        &mut self,
        attributes: &schema::Attributes,
        count: usize,
        joints: usize,
    ) -> Result<Vec<Influence>, Cause> {
        let mut influences = vec![Influence::default(); count];
        for (set, &accessor) in (0..).map_while(|set| Some((set, attributes.get(&format!("JOINTS_{set}"))?))) {
            if set == 1 {
                self.warn("each vertex keeps only its four strongest bones");
            }
            let weights = self.attribute::<4>(attributes, &format!("WEIGHTS_{set}"))?;
            for ((influence, indices), weights) in
                influences.iter_mut().zip(self.data.integers::<4>(accessor)?).zip(weights)
            {
                for (joint, weight) in indices.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                    if joint as usize >= joints {
                        return Err(format!("a vertex uses joint {joint}, but its skin has only {joints}").into());
                    }
                    influence.offer(joint as u16, weight);
                }
            }
        }
        influences.iter_mut().for_each(Influence::normalize);
        Ok(influences)
    }

    fn read_skin(&self, index: usize) -> Result<Skin, Cause> {
        let skin = item(&self.root.skins, index, "skin")?;
        if !(1..=1 << 16).contains(&skin.joints.len()) {
            return Err(format!("skin {index} has {} joints, and must have 1 to 65536", skin.joints.len()).into());
        }
        self.data.spend::<Joint>(skin.joints.len())?;
        let matrices = skin.inverse_bind_matrices.map(|accessor| self.data.floats(accessor)).transpose()?;
        let joints = skin.joints.iter().enumerate().map(|(joint, &node)| {
            let matrix = matrices.as_ref().map(|all| item(all, joint, "inverse bind matrix")).transpose()?;
            let inverse_bind = matrix.map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Ok(Joint { node: *item(&self.node_places, node, "node")?, inverse_bind })
        });
        Ok(Skin { joints: joints.collect::<Result<_, Cause>>()?, influences: Vec::new() })
    }
}

fn shifted(indices: Vec<u32>, first: u32) -> Vec<u32> {
    indices.into_iter().map(|index| index + first).collect()
}

/// What glTF means by having no normals.
fn flat_shaded(vertices: &Mesh, indices: &[u32]) -> Mesh {
    let mut flat = Mesh { indices: (0..indices.len() as u32).collect(), ..vertices.gather(indices) };
    flat.compute_normals();
    flat
}
