//! Builds a model from boxes, rods and balls.

use alula_assets::{
    Color, Material, Mesh, Model,
    model::{MergeError, Node, Subset, Texture},
    shapes,
};
use alula_math::{Mat4, Quat, Vec3, vec2};

/// The width of a tile, and of a picture of stonework, in metres.
pub(super) const CELL: f32 = 3.0;

/// What a piece is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stuff {
    Bricks,
    Flags,
    Rock,
    Iron,
    Gold,
    Wood,
    Cloth,
    Bone,
    Hollow,
    Ember,
    Crystal,
    Moonlight,
}

impl Stuff {
    /// With the two pictures from `first_texture` on, if it is stonework.
    fn material(self, first_texture: usize) -> Material<usize> {
        let (rgb, roughness, metallic, glow) = match self {
            Self::Bricks | Self::Rock => (0xffffff, 0.8, 0.0, 0.0),
            Self::Flags => (0xffffff, 0.45, 0.0, 0.0),
            Self::Iron => (0x55555c, 0.45, 0.6, 0.0),
            Self::Gold => (0xd8a840, 0.4, 0.6, 0.0),
            Self::Wood => (0x5a3d26, 0.8, 0.0, 0.0),
            Self::Cloth => (0x70161a, 1.0, 0.0, 0.0),
            Self::Bone => (0xcfc4a4, 0.6, 0.0, 0.0),
            Self::Hollow => (0x080606, 1.0, 0.0, 0.0),
            Self::Ember => (0xff3010, 1.0, 0.0, 1.0),
            Self::Crystal => (0x90fff0, 0.15, 0.0, 0.9),
            Self::Moonlight => (0xb8d0ff, 1.0, 0.0, 1.0),
        };
        let texture = matches!(self, Self::Bricks | Self::Flags | Self::Rock).then_some(first_texture);
        Material {
            name: format!("{self:?}").to_lowercase(),
            roughness,
            metallic,
            texture,
            normal_map: texture.map(|first| first + 1),
            emissive: Color::hex(rgb).scaled(glow),
            ..Color::hex(rgb).into()
        }
    }
}

/// A model in the making. Pieces go on its latest node, in that node's space.
pub(super) struct Kit(pub Model);

impl Kit {
    pub(super) fn new(name: &str) -> Self {
        Self(Model { nodes: vec![Node { name: name.into(), ..Node::default() }], ..Model::default() })
    }

    /// Starts a node at a place in its parent.
    pub(super) fn joint(&mut self, name: &str, parent: usize, at: [f32; 3]) -> usize {
        let local = Mat4::from_translation(at.into());
        self.0.nodes.push(Node { name: name.into(), parent: Some(parent), local, ..Node::default() });
        self.0.nodes.len() - 1
    }

    pub(super) fn add(&mut self, stuff: Stuff, mut mesh: Mesh, place: Mat4) {
        let Model { nodes, meshes, materials, textures, .. } = &mut self.0;
        let wanted = stuff.material(textures.len());
        let material = materials.iter().position(|known| known.name == wanted.name).unwrap_or_else(|| {
            let files = ["", "-normals"].map(|ending| format!("{}{ending}.jpg", wanted.name));
            let files = files.into_iter().filter(|_| wanted.texture.is_some());
            textures.extend(files.map(|name| Texture { name, ..Texture::default() }));
            materials.push(wanted);
            materials.len() - 1
        });

        // Short numbers keep the text small.
        let round = |vector: Vec3| (vector * 1000.0).round() / 1000.0;
        let for_normals = place.inverse().transpose();
        mesh.positions.iter_mut().for_each(|at| *at = round(place.transform_point3(*at)));
        mesh.normals.iter_mut().for_each(|way| *way = round(for_normals.transform_vector3(*way).normalize()));
        // Stonework is projected along the nearest axis, so that its courses run on from piece to piece.
        let project = |(at, normal): (&Vec3, &Vec3)| match normal.abs().max_position() {
            0 => vec2(at.z, -at.y) / CELL,
            1 => vec2(at.x, at.z) / CELL,
            _ => vec2(at.x, -at.y) / CELL,
        };
        let is_stone = materials[material].texture.is_some();
        mesh.uvs = mesh.positions.iter().zip(&mesh.normals).filter(|_| is_stone).map(project).collect();
        mesh.subsets = vec![Subset { indices: 0..mesh.indices.len() as u32, material }];
        nodes.last_mut().into_iter().for_each(|node| node.meshes.push(meshes.len()));
        meshes.push(mesh);
    }

    /// A box that stands on `foot`.
    pub(super) fn block(&mut self, stuff: Stuff, foot: [f32; 3], size: [f32; 3]) {
        self.add(stuff, shapes::cuboid(size), Mat4::from_translation(Vec3::from(foot) + Vec3::Y * size[1] / 2.0));
    }

    pub(super) fn rod(&mut self, stuff: Stuff, from: [f32; 3], to: [f32; 3], radius: f32) {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let place = Mat4::from_rotation_translation(turn, from.midpoint(to));
        self.add(stuff, shapes::cylinder(radius, from.distance(to), 5), place);
    }

    pub(super) fn ball(&mut self, stuff: Stuff, center: [f32; 3], radii: [f32; 3]) {
        let place = Mat4::from_scale_rotation_translation(radii.into(), Quat::IDENTITY, center.into());
        self.add(stuff, shapes::icosphere(1.0, u32::from(radii[0] > 0.08)), place);
    }

    /// A flat polygon with no dents, counter-clockwise from outside.
    pub(super) fn face(&mut self, stuff: Stuff, corners: &[[f32; 3]]) {
        let indices = (2..corners.len() as u32).flat_map(|last| [0, last - 1, last]).collect();
        let mut mesh = Mesh { positions: corners.iter().map(|&at| at.into()).collect(), indices, ..Mesh::default() };
        mesh.compute_normals();
        self.add(stuff, mesh, Mat4::IDENTITY);
    }

    /// It looks along Z, the way of the sign of `facing`.
    pub(super) fn skull(&mut self, [x, y, z]: [f32; 3], facing: f32, eyes: Stuff) {
        self.ball(Stuff::Bone, [x, y + 0.16, z], [0.11, 0.115, 0.125]);
        self.block(Stuff::Bone, [x, y, z + 0.05 * facing], [0.11, 0.1, 0.11]);
        self.block(Stuff::Hollow, [x, y + 0.03, z + 0.06 * facing], [0.114, 0.016, 0.1]);
        for side in [-0.045, 0.045] {
            self.ball(eyes, [x + side, y + 0.145, z + 0.096 * facing], [0.031; 3]);
        }
    }

    /// With one mesh for each material.
    pub(super) fn merged(&self) -> Result<Model, MergeError> {
        Model::merge([(&self.0, Mat4::IDENTITY)])
    }
}
