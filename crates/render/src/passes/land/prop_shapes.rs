//! The meshes of trees and rocks, one metre tall, and the picture of their foliage.

use std::{f32::consts::TAU, ops::Range};

use alula_assets::shapes;
use alula_gpu::{Gpu, Image};
use alula_math::{Vec2, Vec3, Vec4};
use bytemuck::{Pod, Zeroable};
use fastrand::Rng;

use super::patterns;
use crate::Result;

/// The parts of the foliage picture, side by side.
#[derive(Clone, Copy)]
enum Skin {
    Needles,
    Leaves,
    Solid,
}

const SKIN_SIDE: usize = 128;
const SKINS: usize = 4;

/// `Vertex` in `props.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// That of the whole crown, not of the leaf, so that a tree is lit as one body.
    pub normal: Vec3,
    /// The place in the foliage picture, and how much light gets in this far.
    pub surface: Vec3,
}

/// The triangles of each `PropKind`, in its order.
pub(super) fn meshes() -> (Vec<Vertex>, [Range<u32>; 3]) {
    let (mut builder, mut rng) = (Builder(Vec::new()), Rng::with_seed(4));
    let ranges = [Builder::conifer, Builder::broadleaf, Builder::rock].map(|build| {
        let start = builder.0.len() as u32;
        build(&mut builder, &mut rng);
        start..builder.0.len() as u32
    });
    (builder.0, ranges)
}

struct Builder(Vec<Vertex>);

impl Builder {
    /// `light` gives each corner's normal and shade.
    fn quad(&mut self, corners: [Vec3; 4], skin: Skin, light: impl Fn(Vec3) -> (Vec3, f32)) {
        self.0.extend([0, 1, 2, 2, 1, 3].map(|index: usize| {
            let (normal, shade) = light(corners[index]);
            let across = (skin as usize as f32 + 0.02 + 0.96 * (index % 2) as f32) / SKINS as f32;
            Vertex { position: corners[index], normal, surface: Vec3::new(across, (index / 2) as f32, shade) }
        }));
    }

    fn trunk(&mut self, radius: f32, top: f32) {
        let ring = |side: i32| Vec2::from_angle(side as f32 / 5.0 * TAU);
        for side in 0..5 {
            let corner = |side, radius: f32, height| Vec3::new(ring(side).x * radius, height, ring(side).y * radius);
            let corners =
                [(radius, -0.05), (0.2 * radius, top)].map(|(r, y)| [corner(side, r, y), corner(side + 1, r, y)]);
            let [[a, b], [c, d]] = corners;
            self.quad([a, b, c, d], Skin::Solid, |at| (at.with_y(0.0).normalize(), 0.4));
        }
    }

    /// Drooping boughs in a spiral.
    fn conifer(&mut self, rng: &mut Rng) {
        const BOUGHS: i32 = 72;
        self.trunk(0.013, 0.97);
        for bough in 0..BOUGHS {
            let down = (bough as f32 / BOUGHS as f32).powf(0.85);
            let (root, length) = (Vec3::Y * (1.0 - 0.76 * down), (0.018 + 0.2 * down) * (0.62 + 0.5 * rng.f32()));
            let (sin, cos) = (2.4 * bough as f32 + rng.f32()).sin_cos();
            let along = (Vec3::new(cos, -0.55 + 0.35 * rng.f32(), sin)) * length - Vec3::Y * 0.025;
            let side = Vec3::new(-sin, rng.f32() - 0.5, cos) * (0.5 * length + 0.008);
            self.quad([root - side, root + side, root + along - side, root + along + side], Skin::Needles, |at| {
                let out = at.with_y(0.0) / length;
                ((out + Vec3::Y * 0.55).normalize(), (0.22 + 0.78 * out.length().min(1.0)) * (1.0 - 0.6 * down))
            });
        }
    }

    /// Sprays of leaves around a few lobes.
    fn broadleaf(&mut self, rng: &mut Rng) {
        self.trunk(0.024, 0.7);
        let heart = Vec3::Y * 0.54;
        let mut direction = || Vec3::new(rng.f32() - 0.5, rng.f32() - 0.5, rng.f32() - 0.5).normalize_or(Vec3::Y);
        for lobe in 0..14 {
            let (up, (sin, cos)) = (1.0 - lobe as f32 / 6.6, (2.4 * lobe as f32).sin_cos());
            let out = (1.0 - 0.7 * up * up).sqrt() * (lobe as f32).min(1.0);
            let centre = heart + Vec3::new(cos * out, 1.2 * up, sin * out) * 0.23 + 0.04 * direction();
            for _ in 0..7 {
                let way = direction();
                let (across, along) = (way + 0.7 * direction()).normalize_or(Vec3::Y).any_orthonormal_pair();
                let corners = [-across - along, across - along, along - across, across + along];
                self.quad(corners.map(|corner| centre + way * 0.075 + corner * 0.095), Skin::Leaves, |at| {
                    let normal =
                        ((at - heart).normalize() + 1.3 * (at - centre).normalize() + 0.3 * Vec3::Y).normalize();
                    (normal, (0.05 + 2.3 * at.distance(heart)).min(1.0) * (0.25 + 0.75 * at.y))
                });
            }
        }
    }

    /// A ball with slices taken off it.
    fn rock(&mut self, rng: &mut Rng) {
        let cuts: Vec<_> =
            (0..16).map(|_| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize_or(Vec3::Y)).collect();
        let cut = |point: Vec3| cuts.iter().fold(point, |point, &cut| point - cut * (point.dot(cut) - 0.62).max(0.0));
        let ball = shapes::icosphere(0.85, 2);
        for triangle in ball.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| cut(ball.positions[triangle[corner] as usize]) + Vec3::Y * 0.15);
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
            self.0.extend(corners.map(|position| {
                let across =
                    (Skin::Solid as usize as f32 + 0.5 + 0.35 * (position.x + 0.3 * position.y)) / SKINS as f32;
                let surface =
                    Vec3::new(across, 0.5 + 0.35 * (position.z + 0.5 * position.y), (0.6 + 0.6 * position.y).min(1.0));
                Vertex { position, normal, surface }
            }));
        }
    }
}

/// Brightness in red and coverage in alpha, for each [`Skin`].
pub(super) fn foliage(gpu: &Gpu) -> Result<Image> {
    let mut rng = Rng::with_seed(5);
    let mut texels: Vec<Vec4> = (0..SKINS * SKIN_SIDE * SKIN_SIDE)
        .map(|index| match index / SKIN_SIDE % SKINS >= Skin::Solid as usize {
            true => Vec4::new(0.65 + 0.35 * rng.f32(), 0.0, 0.0, 1.0),
            false => Vec4::new(0.75, 0.0, 0.0, 0.0),
        })
        .collect();
    let mut dab = |skin: Skin, centre: Vec2, radius: f32, brightness: f32| {
        let (centre, radius) = (centre * SKIN_SIDE as f32, radius * SKIN_SIDE as f32);
        let [low, high] =
            [centre - radius, centre + radius].map(|it| it.as_uvec2().min([SKIN_SIDE as u32 - 1; 2].into()));
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x as usize, y as usize))) {
            if centre.distance(Vec2::new(x as f32, y as f32) + 0.5) <= radius {
                texels[(y * SKINS + skin as usize) * SKIN_SIDE + x] = Vec4::new(brightness, 0.0, 0.0, 1.0);
            }
        }
    };
    for twig in 0..64 {
        let along = 0.85 * twig as f32 / 64.0;
        let length = (0.2 + 1.1 * along).min(1.5 * (0.95 - along)) * (0.65 + 0.35 * rng.f32());
        let (way, brightness) = (Vec2::new(if twig % 2 == 0 { 0.72 } else { -0.72 }, 0.55), 0.5 + 0.3 * rng.f32());
        for step in (0..24).map(|step| step as f32 / 24.0) {
            let place = Vec2::new(0.5, along) + way * length * step;
            dab(Skin::Needles, place, 0.022 * (1.0 - 0.5 * step) * (0.6 + 0.6 * rng.f32()), brightness + 0.25 * step);
        }
    }
    for _ in 0..330 {
        let place = 0.5 + Vec2::from_angle(rng.f32() * TAU) * 0.44 * rng.f32().powf(0.62);
        dab(Skin::Leaves, place, 0.018 + 0.014 * rng.f32(), 0.5 + 0.5 * rng.f32());
    }
    patterns::texture(gpu, [(SKINS * SKIN_SIDE) as u32, SKIN_SIDE as u32], texels.into_iter())
}
