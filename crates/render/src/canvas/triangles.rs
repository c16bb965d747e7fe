//! The coloured triangles that everything on a canvas becomes. Edges are smoothed by a strip that fades to nothing.

use alula_math::{Vec2, Vec4};
use bytemuck::{Pod, Zeroable};
use earcut::Earcut;

use crate::text::Atlas;

/// A corner sharper than this (a turn of about 125 degrees) is cut off, not drawn out to a point.
const MITER_LIMIT: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    /// In the screen's own pixels.
    pub position: Vec2,
    /// In pixels of the atlas, or in 65535ths of a sprite's texture.
    pub uv: [u16; 2],
    /// Linear and premultiplied.
    pub color: [u16; 4],
}

pub(super) fn pack(color: Vec4) -> [u16; 4] {
    (color * f32::from(u16::MAX) + 0.5).to_array().map(|channel| channel as u16)
}

#[derive(Default)]
pub(crate) struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    earcut: Earcut<f32>,
    ears: Vec<u32>,
}

impl Triangles {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// A textured quadrilateral: its corners clockwise from the top left, and the texture's opposite corners.
    pub(super) fn quad(&mut self, corners: [Vec2; 4], [[left, top], [right, bottom]]: [[u16; 2]; 2], color: [u16; 4]) {
        let first = self.vertices.len() as u32;
        let vertex = |corner: usize, uv| Vertex { position: corners[corner], uv, color };
        self.vertices.extend_from_slice(&[
            vertex(0, [left, top]),
            vertex(1, [right, top]),
            vertex(2, [right, bottom]),
            vertex(3, [left, bottom]),
        ]);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
    }

    /// Fills a polygon. `colors` has one for each point; with a `hub`, the polygon is a fan round that point and colour.
    pub(super) fn fill(&mut self, path: &[Vec2], colors: &[Vec4], hub: Option<(Vec2, Vec4)>) {
        let count = path.len();
        let sides = || (0..count).map(|index| (path[index] - path[0], path[(index + 1) % count] - path[0]));
        let area = sides().map(|(from, to)| from.perp_dot(to)).sum::<f32>() / 2.0;
        let perimeter: f32 = sides().map(|(from, to)| from.distance(to)).sum();
        if count < 3 || area == 0.0 {
            return;
        }
        // A sliver has no room for the inner half of its smooth edge, so it is drawn fainter instead.
        // Its sides are taken to be those of the rectangle with the same area and perimeter.
        let length = perimeter / 4.0 + (perimeter.powi(2) / 16.0 - area.abs()).max(0.0).sqrt();
        let thickness = (area.abs() / length).min(1.0);
        let (inset, strength) = (thickness / 2.0, thickness * length.min(1.0));

        let first = self.vertices.len() as u32;
        let mut convex = true;
        for (index, (&point, &color)) in path.iter().zip(colors).enumerate() {
            let before = (point - path[(index + count - 1) % count]).normalize_or_zero();
            let after = (path[(index + 1) % count] - point).normalize_or_zero();
            convex &= before.perp_dot(after) * area.signum() > -1e-4;
            let inward = miter(before, after).clamp_length_max(MITER_LIMIT) * area.signum();
            self.push(point + inward * inset, color * strength);
            self.push(point - inward * (1.0 - inset), Vec4::ZERO);
            self.join(first + 2 * index as u32, first + 2 * ((index + 1) % count) as u32, 1);
        }

        let (inner, count) = (|index: u32| first + 2 * index, count as u32);
        if let Some((center, color)) = hub {
            self.push(center, color * strength);
            self.indices.extend((0..count).flat_map(|index| [count, index, (index + 1) % count].map(inner)));
        } else if convex {
            self.indices.extend((2..count).flat_map(|index| [0, index - 1, index].map(inner)));
        } else {
            self.earcut.earcut(path.iter().map(Vec2::to_array), &[], &mut self.ears);
            self.indices.extend(self.ears.iter().copied().map(inner));
        }
    }

    /// Draws a line along a path, with square-cut ends unless it is closed.
    pub(super) fn stroke(&mut self, path: &[Vec2], closed: bool, width: f32, color: Vec4) {
        let count = path.len();
        if count < 2 || width <= 0.0 {
            return;
        }
        // A line thinner than a pixel is a fainter one.
        let (color, core) = (color * width.min(1.0), (width.max(1.0) - 1.0) / 2.0);
        let first = self.vertices.len() as u32;
        let mut section = |point: Vec2, side: Vec2, color: Vec4| {
            let start = self.vertices.len() as u32;
            self.push(point - side * (core + 1.0), Vec4::ZERO);
            self.push(point - side * core, color);
            self.push(point + side * core, color);
            self.push(point + side * (core + 1.0), Vec4::ZERO);
            if start > first {
                self.join(start - 4, start, 3);
            }
        };
        for (index, &point) in path.iter().enumerate() {
            let before = (point - path[(index + count - 1) % count]).normalize_or_zero();
            let after = (path[(index + 1) % count] - point).normalize_or_zero();
            let corner = miter(before, after);
            if !closed && index == 0 {
                section(point - after * 0.5, after.perp(), Vec4::ZERO);
                section(point + after * 0.5, after.perp(), color);
            } else if !closed && index == count - 1 {
                section(point - before * 0.5, before.perp(), color);
                section(point + before * 0.5, before.perp(), Vec4::ZERO);
            } else if before.dot(after) > 2.0 / MITER_LIMIT.powi(2) - 1.0 {
                section(point, corner, color);
            } else {
                section(point, before.perp(), color);
                section(point, after.perp(), color);
            }
        }
        if closed {
            self.join(self.vertices.len() as u32 - 4, first, 3);
        }
    }

    pub(super) fn push(&mut self, position: Vec2, color: Vec4) {
        self.vertices.push(Vertex { position, uv: Atlas::SOLID, color: pack(color) });
    }

    /// Spans the gap between two rows of vertices, which start at `from` and `to`, with that many quadrilaterals.
    pub(super) fn join(&mut self, from: u32, to: u32, quads: u32) {
        self.indices
            .extend((0..quads).flat_map(|i| [from + i, to + i, to + i + 1, from + i, to + i + 1, from + i + 1]));
    }
}

/// From a corner to where the two lines that run one unit beside its sides meet.
fn miter(before: Vec2, after: Vec2) -> Vec2 {
    (before + after).perp() / (1.0 + before.dot(after)).max(1e-4)
}
