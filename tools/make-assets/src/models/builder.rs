//! Turns surfaces into a model's named nodes and meshes.

use std::collections::BTreeMap;

use alula_assets::{
    Color, Material, Mesh, Model,
    model::{Cull, Node, Subset, Texture},
};
use alula_math::{Mat4, Vec2, Vec3};

use super::{
    livery::Region,
    surface::{Loft, Surface, Tube, steps},
};

/// The metres after which the grain of a matte face repeats.
const GRAIN: f32 = 12.0;

/// What a surface is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    /// Painted with its own part of the livery.
    Livery(Region),
    /// Plain paint, as sRGB digits.
    Paint(u32),
    /// Stone, tile or tarmac of that colour, grained by the model's picture.
    Matte(u32),
    /// Dull paint or cloth of that colour, seen from both sides.
    Lining(u32),
    /// A lamp of that colour.
    Lamp(u32),
    Dark,
    Steel,
    Glass,
    /// Glass that is hardly seen.
    Pane,
}

impl Finish {
    fn material(self) -> Material<usize> {
        let (name, rgb, roughness) = match self {
            Self::Livery(_) => ("livery", 0xffffff, 0.32),
            Self::Paint(rgb) => ("paint", rgb, 0.35),
            Self::Matte(rgb) => ("matte", rgb, 0.9),
            Self::Lining(rgb) => ("lining", rgb, 0.85),
            Self::Lamp(rgb) => ("lamp", rgb, 0.2),
            Self::Dark => ("dark", 0x1d1f23, 0.75),
            Self::Steel => ("steel", 0xb4b6ba, 0.35),
            Self::Glass => ("glass", 0x24435c, 0.06),
            Self::Pane => ("pane", 0x40b088, 0.06),
        };
        let color = Color::hex(rgb).with_alpha(match self {
            Self::Glass => 0.45,
            Self::Pane => 0.06,
            _ => 1.0,
        });
        Material {
            name: name.to_owned(),
            roughness,
            texture: matches!(self, Self::Livery(_) | Self::Matte(_)).then_some(0),
            metallic: if self == Self::Steel { 0.9 } else { 0.0 },
            emissive: if matches!(self, Self::Lamp(_)) { color } else { Color::BLACK },
            cull: if matches!(self, Self::Dark | Self::Lining(_)) { Cull::None } else { Cull::Back },
            ..color.into()
        }
    }

    /// All the livery's regions share one material.
    fn key(self) -> Self {
        if let Self::Livery(_) = self { Self::Livery(Region::Body) } else { self }
    }
}

/// One node. Surfaces are given in the model's space, wherever its pivot is.
pub(super) struct Part {
    name: String,
    pivot: Mat4,
    /// The space in which faces, blocks and beams are given. At first it is the pivot's.
    pub frame: Mat4,
    meshes: BTreeMap<Finish, Mesh>,
}

impl Part {
    /// Covers `surface` with a grid of quads.
    pub(super) fn sheet(&mut self, surface: &dyn Surface, us: &[f32], vs: &[f32], finish: Finish) {
        let across = |u: f32, v: f32| {
            // A little way in from the ends, where the surface may shrink to a point.
            let (u, v) = (u.clamp(0.002, 0.998), v.clamp(0.01, 0.99));
            let along = surface.point(u + 0.001, v) - surface.point(u - 0.001, v);
            along
                .normalize_or_zero()
                .cross(surface.point(u, v + 0.002) - surface.point(u, v - 0.002))
                .normalize_or(Vec3::Y)
        };
        let outward = |u: f32, v: f32| across(u, v).dot(surface.point(u, v) - surface.core(u, v));
        let facing = us.iter().flat_map(|u| vs.iter().map(|v| outward(*u, *v))).sum::<f32>().signum();
        let to_local = self.pivot.inverse();
        let mesh = self.meshes.entry(finish.key()).or_default();
        let (first, row) = (mesh.positions.len() as u32, vs.len() as u32);
        for (&u, &v) in us.iter().flat_map(|u| vs.iter().map(move |v| (u, v))) {
            mesh.positions.push(to_local.transform_point3(surface.point(u, v)));
            mesh.normals.push(to_local.transform_vector3(across(u, v) * facing));
            mesh.uvs.push(if let Finish::Livery(region) = finish { region.uv(u, v) } else { Vec2::ZERO });
        }
        for a in (0..us.len() as u32 - 1).flat_map(|ring| (0..row - 1).map(move |step| first + ring * row + step)) {
            let (b, c, d) = (a + row, a + row + 1, a + 1);
            mesh.indices.extend(if facing > 0.0 { [a, b, c, a, c, d] } else { [a, c, b, a, d, c] });
        }
    }

    /// Covers the whole of a loft, more finely the bigger it is.
    pub(super) fn loft(&mut self, loft: &Loft, finish: Finish) {
        let (cuts, sides) = match loft.point(0.0, 0.0).distance(loft.point(1.0, 0.0)) {
            ..1.2 => (1, 12),
            ..4.5 => (3, 24),
            _ => (4, 36),
        };
        self.sheet(loft, &loft.rings(cuts), &steps(0.0, 1.0, sides), finish);
    }

    /// A flat polygon with no dents, counter-clockwise from outside.
    pub(super) fn face(&mut self, corners: &[Vec3], finish: Finish) {
        let to_local = (self.pivot.as_dmat4().inverse() * self.frame.as_dmat4()).as_mat4();
        let normal = to_local.transform_vector3((corners[1] - corners[0]).cross(corners[2] - corners[0])).normalize();
        let mesh = self.meshes.entry(finish).or_default();
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners.iter().map(|corner| to_local.transform_point3(*corner)));
        mesh.normals.resize(mesh.positions.len(), normal);
        let (across, along) = normal.any_orthonormal_pair();
        let uv = |point: &Vec3| Vec2::new(point.dot(across), point.dot(along)) / GRAIN;
        mesh.uvs.extend(mesh.positions[first as usize..].iter().map(uv));
        mesh.indices.extend((first + 2..mesh.positions.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    /// A box that stands on `foot`.
    pub(super) fn block(&mut self, foot: Vec3, size: Vec3, finish: Finish) {
        self.cuboid(foot + Vec3::Y * 0.5 * size.y, Vec3::AXES.map(|axis| axis * 0.5 * size), finish);
    }

    /// A straight square bar.
    pub(super) fn beam(&mut self, from: Vec3, to: Vec3, half_width: f32, finish: Finish) {
        let along = 0.5 * (to - from);
        let across = Vec3::X.reject_from(along).normalize() * half_width;
        self.cuboid(from + along, [across, along.normalize().cross(across), along], finish);
    }

    fn cuboid(&mut self, centre: Vec3, half: [Vec3; 3], finish: Finish) {
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let (middle, u, v) = (centre + half[axis] * sign, half[(axis + 1) % 3] * sign, half[(axis + 2) % 3]);
            self.face(&[middle - u - v, middle + u - v, middle + u + v, middle - u + v], finish);
        }
    }

    /// A straight round bar.
    pub(super) fn bar(&mut self, from: Vec3, to: Vec3, radius: f32, finish: Finish) {
        self.sheet(&Tube(|u| (from.lerp(to, u), radius)), &[0.0, 1.0], &steps(0.0, 1.0, 8), finish);
    }
}

/// A model being put together. Its first part is the root.
pub(super) struct Builder {
    parts: Vec<Part>,
}

impl Builder {
    pub(super) fn new() -> Self {
        let mut builder = Self { parts: Vec::new() };
        builder.part("body", Mat4::IDENTITY);
        builder
    }

    pub(super) fn body(&mut self) -> &mut Part {
        &mut self.parts[0]
    }

    pub(super) fn part(&mut self, name: &str, pivot: Mat4) -> &mut Part {
        self.parts.push_mut(Part { name: name.to_owned(), pivot, frame: pivot, meshes: BTreeMap::new() })
    }

    /// A node with nothing in it, which shows the game where something is.
    pub(super) fn marker(&mut self, name: &str, at: Vec3) {
        self.part(name, Mat4::from_translation(at));
    }

    /// The model, whose livery or grain is the picture named `texture`.
    pub(super) fn finish(self, texture: &str) -> Model {
        let mut model = Model::default();
        let mut finishes: Vec<Finish> = self.parts.iter().flat_map(|part| part.meshes.keys().copied()).collect();
        finishes.sort();
        finishes.dedup();
        model.materials = finishes.iter().map(|finish| finish.material()).collect();
        if model.materials.iter().any(|material| material.texture.is_some()) {
            model.textures.push(Texture { name: texture.to_owned(), ..Default::default() });
        }
        for (index, part) in self.parts.into_iter().enumerate() {
            let mut whole = Mesh::default();
            for (finish, mesh) in part.meshes {
                let (first, start) = (whole.positions.len() as u32, whole.indices.len() as u32);
                whole.positions.extend(mesh.positions);
                whole.normals.extend(mesh.normals);
                whole.uvs.extend(mesh.uvs);
                whole.indices.extend(mesh.indices.iter().map(|index| index + first));
                let material = finishes.partition_point(|other| *other < finish);
                whole.subsets.push(Subset { indices: start..whole.indices.len() as u32, material });
            }
            let mut meshes = Vec::new();
            if !whole.indices.is_empty() {
                meshes.push(model.meshes.len());
                model.meshes.push(whole);
            }
            model.nodes.push(Node { name: part.name, parent: (index > 0).then_some(0), local: part.pivot, meshes });
        }
        model
    }
}
