//! A model flattened for drawing: one list of vertices, and one run of triangles for each material.

use std::{collections::BTreeMap, mem::offset_of, ops::Range};

use alula_assets::{Color, Mesh, Model, model::Subset};
use alula_gpu::{VertexAttribute, VertexFormat, VertexLayout};
use alula_math::{Aabb, Mat3, Mat4, Vec2, Vec3};
use bytemuck::{Pod, Zeroable};

use crate::{RenderError, Result};

/// The first half of `Input` in `material.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec3,
    /// Ten bits for each axis.
    normal: u32,
    pub uv: Vec2,
    /// Square roots, which spend the bits where the eye needs them.
    pub color: [u8; 4],
    /// The joint that carries it, in a model with no skin.
    pub joint: u32,
}

impl Vertex {
    pub(crate) const LAYOUT: VertexLayout<'static> = VertexLayout {
        stride: size_of::<Self>(),
        per_instance: false,
        attributes: &[
            VertexAttribute::new(0, VertexFormat::Float32x3, offset_of!(Self, position)),
            VertexAttribute::new(1, VertexFormat::Unorm10x3, offset_of!(Self, normal)),
            VertexAttribute::new(2, VertexFormat::Float32x2, offset_of!(Self, uv)),
            VertexAttribute::new(3, VertexFormat::Unorm8x4, offset_of!(Self, color)),
            VertexAttribute::new(4, VertexFormat::Uint32, offset_of!(Self, joint)),
        ],
    };

    fn new(position: Vec3, normal: Vec3, uv: Vec2, color: Option<&Color>, joint: u32) -> Self {
        let bits = (normal.normalize_or(Vec3::Y) * 511.5 + 512.0).as_uvec3();
        let color = color
            .map_or([u8::MAX; 4], |c| [c.r.sqrt(), c.g.sqrt(), c.b.sqrt(), c.a].map(|it| (it * 255.0 + 0.5) as u8));
        Self { position, normal: bits.x | bits.y << 10 | bits.z << 20, uv, color, joint }
    }

    pub(super) fn normal(&self) -> Vec3 {
        Vec3::from([0, 10, 20].map(|shift| (self.normal >> shift & 1023) as f32)) / 511.5 - 1.0
    }
}

/// An item of `influences` in `material.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Influence {
    joints: [u16; 4],
    /// They sum to 255.
    weights: [u8; 4],
}

impl Influence {
    fn new(joints: [u32; 4], weights: [f32; 4]) -> Self {
        let mut weights = weights.map(|weight| (weight * 255.0) as u8);
        let heaviest = (0..4).max_by_key(|&index| (weights[index], 4 - index)).unwrap_or(0);
        weights[heaviest] = 0;
        weights[heaviest] = weights.iter().fold(u8::MAX, |left, weight| left.saturating_sub(*weight));
        Self { joints: joints.map(|joint| joint as u16), weights }
    }
}

/// A node that carries vertices.
pub(crate) struct Joint {
    pub node: usize,
    /// From the vertices' space to the node's.
    pub offset: Mat4,
    /// Around the vertices that it moves.
    pub bounds: Aabb,
}

/// The triangles that share a material.
pub(crate) struct Part {
    /// Index into the model's materials, or one past them for triangles that have none.
    pub material: usize,
    pub center: Vec3,
    pub indices: Range<u32>,
}

/// Where a run of triangles came from.
pub(crate) struct Source {
    pub indices: Range<u32>,
    pub node: usize,
    pub mesh: usize,
    pub first_triangle: usize,
}

#[derive(Default)]
pub(crate) struct Shape {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// One for each vertex if any mesh has a skin, or else none.
    pub influences: Vec<Influence>,
    pub joints: Vec<Joint>,
    /// Each joint's matrix at rest, if the vertices are not already there. A skin cannot be moved there in advance.
    pub rest: Vec<Mat4>,
    pub parts: Vec<Part>,
    pub sources: Vec<Source>,
    pub center: Vec3,
    pub radius: f32,
}

impl Shape {
    pub(super) fn new(model: &Model) -> Result<Self> {
        let matrices = model.rest_matrices();
        let placed =
            model.nodes.iter().enumerate().flat_map(|(node, it)| it.meshes.iter().map(move |&mesh| (node, mesh)));
        let placed: Vec<_> = placed.filter(|(_, mesh)| *mesh < model.meshes.len()).collect();
        model.meshes.iter().try_for_each(|mesh| check(mesh, model))?;
        let skinned = placed.iter().any(|(_, mesh)| model.meshes[*mesh].skin.is_some());

        let mut shape = Self::default();
        let mut by_material = BTreeMap::<usize, Vec<_>>::new();
        let mut all_at_rest = !skinned;
        for (node, index) in placed {
            let mesh = &model.meshes[index];
            let rest = Some(matrices[node]).filter(|rest| mesh.skin.is_none() && rest.inverse().is_finite());
            all_at_rest &= rest.is_some();
            let first_vertex = shape.vertices.len() as u32;
            shape.add_vertices(mesh, node, rest.unwrap_or_default(), skinned);
            let whole = [Subset { indices: 0..mesh.indices.len() as u32, material: 0 }];
            for subset in if mesh.subsets.is_empty() { &whole } else { &*mesh.subsets } {
                let first_triangle = subset.indices.start as usize / 3;
                let source = Source { indices: subset.indices.clone(), node, mesh: index, first_triangle };
                let mirrored = rest.is_some_and(|rest| rest.determinant() < 0.0);
                by_material.entry(subset.material.min(model.materials.len())).or_default().push((
                    source,
                    first_vertex,
                    mirrored,
                ));
            }
        }
        if skinned && shape.joints.len() > 1 << 16 {
            return Err(RenderError::TooMany { what: "joints in one model", limit: 1 << 16 });
        }
        if !all_at_rest {
            shape.rest = shape.joints.iter().map(|joint| matrices[joint.node] * joint.offset).collect();
        }
        for (material, sources) in by_material {
            shape.add_part(model, material, sources);
        }
        shape.measure();
        Ok(shape)
    }

    fn add_vertices(&mut self, mesh: &Mesh, node: usize, to_model: Mat4, skinned: bool) {
        let first_joint = self.joints.len() as u32;
        let joint = |node, offset| Joint { node, offset, bounds: Aabb::EMPTY };
        match &mesh.skin {
            Some(skin) => self.joints.extend(skin.joints.iter().map(|it| joint(it.node, it.inverse_bind))),
            None => self.joints.push(joint(node, to_model.inverse())),
        }
        let with_normals = (mesh.normals.is_empty()).then(|| {
            let mut mesh = mesh.clone();
            mesh.compute_normals();
            mesh
        });
        let normals = with_normals.as_ref().map_or(&mesh.normals, |mesh| &mesh.normals);
        let turn = Mat3::from_mat4(to_model).inverse().transpose();
        for (index, position) in mesh.positions.iter().enumerate() {
            let normal = turn * normals.get(index).copied().unwrap_or_default();
            let uv = mesh.uvs.get(index).copied().unwrap_or_default();
            self.vertices.push(Vertex::new(
                to_model.transform_point3(*position),
                normal,
                uv,
                mesh.colors.get(index),
                first_joint,
            ));
        }
        match &mesh.skin {
            Some(skin) => self.influences.extend(
                skin.influences
                    .iter()
                    .map(|it| Influence::new(it.joints.map(|joint| first_joint + u32::from(joint)), it.weights)),
            ),
            None if skinned => {
                self.influences.resize(self.vertices.len(), Influence::new([first_joint; 4], [1.0, 0.0, 0.0, 0.0]))
            }
            None => {}
        }
    }

    fn add_part(&mut self, model: &Model, material: usize, sources: Vec<(Source, u32, bool)>) {
        let start = self.indices.len() as u32;
        for (mut source, first_vertex, mirrored) in sources {
            let first = self.indices.len() as u32;
            let own = &model.meshes[source.mesh].indices[source.indices.start as usize..source.indices.end as usize];
            for &[a, b, c] in own.as_chunks().0 {
                let corners = if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first_vertex + index);
                // A triangle with a corner that is nowhere is collapsed, so that the others keep their numbers.
                let sound = corners.iter().all(|index| self.vertices[*index as usize].position.is_finite());
                self.indices.extend(if sound { corners } else { [corners[0]; 3] });
            }
            source.indices = first..self.indices.len() as u32;
            self.sources.push(source);
        }
        let indices = start..self.indices.len() as u32;
        if !indices.is_empty() {
            self.parts.push(Part { material, center: Vec3::ZERO, indices });
        }
    }

    /// Finds the bounds of the whole, of each part and of each joint.
    fn measure(&mut self) {
        let positions = self.positions(&self.rest);
        let used = |indices: &Range<u32>| {
            let indices = self.indices[indices.start as usize..indices.end as usize].iter();
            indices.map(|index| positions[*index as usize]).filter(|position| position.is_finite())
        };
        let middle = |bounds: Aabb| if bounds.is_empty() { Vec3::ZERO } else { bounds.center().as_vec3() };
        let mut whole = Aabb::EMPTY;
        for part in &mut self.parts {
            let bounds = Aabb::from_points(used(&part.indices));
            (part.center, whole) = (middle(bounds), whole.union(bounds));
        }
        self.center = middle(whole);
        self.radius =
            used(&(0..self.indices.len() as u32)).map(|at| at.distance_squared(self.center)).fold(0.0, f32::max).sqrt();

        for index in 0..self.vertices.len() {
            let position = &mut self.vertices[index].position;
            if !position.is_finite() {
                *position = self.center;
                continue;
            }
            let position = position.as_dvec3();
            for (joint, _) in self.carriers(index) {
                self.joints[joint].bounds = self.joints[joint].bounds.including(position);
            }
        }
    }

    /// The joints that move a vertex, with their shares.
    pub(super) fn carriers(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (joints, weights) = match self.influences.get(vertex) {
            Some(influence) => (influence.joints.map(usize::from), influence.weights),
            None => ([self.vertices[vertex].joint as usize; 4], [u8::MAX, 0, 0, 0]),
        };
        joints
            .into_iter()
            .zip(weights)
            .filter(|(_, weight)| *weight > 0)
            .map(|(joint, weight)| (joint, f32::from(weight) / 255.0))
    }

    /// Where the vertices are when the joints have those matrices, or as stored if there are none.
    pub(crate) fn positions(&self, joints: &[Mat4]) -> Vec<Vec3> {
        let place = |(index, vertex): (usize, &Vertex)| match joints {
            [] => vertex.position,
            _ => {
                self.carriers(index).map(|(joint, share)| joints[joint].transform_point3(vertex.position) * share).sum()
            }
        };
        self.vertices.iter().enumerate().map(place).collect()
    }
}

fn check(mesh: &Mesh, model: &Model) -> Result<()> {
    let (vertices, indices) = (mesh.positions.len(), mesh.indices.len());
    let faults = [
        (mesh.indices.iter().any(|index| *index as usize >= vertices), "an index is past its last vertex"),
        (
            [mesh.normals.len(), mesh.uvs.len(), mesh.colors.len()].iter().any(|len| ![0, vertices].contains(len)),
            "its normals, texture coordinates and colours must be absent or as many as its positions",
        ),
        (
            mesh.subsets.iter().any(|it| it.indices.start > it.indices.end || it.indices.end as usize > indices),
            "a subset is past its last index",
        ),
        (
            mesh.skin.as_ref().is_some_and(|skin| {
                skin.influences.len() != vertices
                    || skin.joints.iter().any(|joint| joint.node >= model.nodes.len())
                    || skin
                        .influences
                        .iter()
                        .flat_map(|it| it.joints)
                        .any(|joint| usize::from(joint) >= skin.joints.len())
            }),
            "its skin names a vertex, joint or node that is not there",
        ),
    ];
    faults
        .iter()
        .find(|(found, _)| *found)
        .map_or(Ok(()), |(_, fault)| Err(RenderError::Mesh { name: mesh.name.clone(), fault }))
}
