//! The smooth shapes that aircraft are made of, each a function from a unit square to space.
//!
//! X is right, Y up and Z aft, in metres from the centre of gravity.

use std::f32::consts::{PI, TAU};

use alula_math::{Vec3, Vec4, vec3};

/// A skin over the unit square: `u` runs along the shape and `v` round it.
pub(super) trait Surface {
    fn point(&self, u: f32, v: f32) -> Vec3;
    /// A point inside the shape, behind that of the skin. It tells which way the skin faces.
    fn core(&self, u: f32, v: f32) -> Vec3;
}

/// A body drawn through cross-sections, such as a fuselage.
#[derive(Clone)]
pub(super) struct Loft {
    /// Each is z, half the width, top, bottom, and squareness (2 is an ellipse), from front to back.
    sections: Vec<[f32; 5]>,
    offset: Vec3,
}

impl Loft {
    pub(super) fn new(sections: &[[f32; 5]]) -> Self {
        Self { sections: sections.to_vec(), offset: Vec3::ZERO }
    }

    /// A round body from pairs of z and radius.
    pub(super) fn round(profile: &[[f32; 2]]) -> Self {
        Self::new(&profile.iter().map(|&[z, radius]| [z, radius, radius, -radius, 2.0]).collect::<Vec<_>>())
    }

    /// An ellipsoid with those half sizes, or a rounded box if `squareness` is above 2.
    pub(super) fn blob(half: Vec3, squareness: f32) -> Self {
        let section = |z: f32| {
            let girth = (1.0 - z.abs().powf(squareness)).powf(squareness.recip());
            [z * half.z, girth * half.x, girth * half.y, -girth * half.y, squareness]
        };
        Self::new(&[-1.0, -0.92, -0.6, 0.0, 0.6, 0.92, 1.0].map(section))
    }

    pub(super) fn at(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    pub(super) fn u_at(&self, z: f32) -> f32 {
        let (front, back) = (self.sections[0][0], self.sections[self.sections.len() - 1][0]);
        (z - front) / (back - front)
    }

    /// Values of `u` with `cuts` steps between each pair of sections.
    pub(super) fn rings(&self, cuts: usize) -> Vec<f32> {
        let between = |pair: &[[f32; 5]]| steps(self.u_at(pair[0][0]), self.u_at(pair[1][0]), cuts).into_iter().skip(1);
        [0.0].into_iter().chain(self.sections.windows(2).flat_map(between)).collect()
    }

    /// The z at `u`, and the rest of the section there, from a cubic that never swings past its neighbours.
    fn section(&self, u: f32) -> (f32, Vec4) {
        let last = self.sections.len() - 1;
        let (z_of, shape) = (|i: usize| self.sections[i][0], |i: usize| Vec4::from_slice(&self.sections[i][1..]));
        let z = z_of(0) + (z_of(last) - z_of(0)) * u;
        let i = self.sections.partition_point(|section| section[0] <= z).clamp(1, last) - 1;
        let chord = |i: usize| (shape(i + 1) - shape(i)) / (z_of(i + 1) - z_of(i));
        let slope = |i: usize| {
            let (before, after) = (chord(i.max(1) - 1), chord(i.min(last - 1)));
            Vec4::select((before * after).cmpgt(Vec4::ZERO), 2.0 * before * after / (before + after), Vec4::ZERO)
        };
        let length = z_of(i + 1) - z_of(i);
        let t = (z - z_of(i)) / length;
        let bend = (slope(i) * (1.0 - t) - slope(i + 1) * t) * (length * t * (1.0 - t));
        (z, shape(i).lerp(shape(i + 1), t * t * (3.0 - 2.0 * t)) + bend)
    }
}

impl Surface for Loft {
    /// `v` starts at the keel, and is a half on top.
    fn point(&self, u: f32, v: f32) -> Vec3 {
        let (z, shape) = self.section(u);
        let [half_width, top, bottom, squareness] = shape.to_array();
        let (sin, cos) = (v * TAU).sin_cos();
        let reach = (sin.abs().powf(squareness) + cos.abs().powf(squareness)).powf(-squareness.recip());
        self.offset + vec3(half_width * sin * reach, 0.5 * (top + bottom - (top - bottom) * cos * reach), z)
    }

    fn core(&self, u: f32, _: f32) -> Vec3 {
        let (z, shape) = self.section(u);
        self.offset + vec3(0.0, 0.5 * (shape.y + shape.z), z)
    }
}

/// One side of a wing, or a fin, with NACA four-digit sections and a rounded tip.
#[derive(Clone)]
pub(super) struct Wing {
    /// Each is the leading edge's x, y and z, the chord, and the thickness as a share of it, from root to tip.
    ribs: Vec<[f32; 5]>,
    camber: f32,
    /// The share of the span over which the tip is rounded.
    rounding: f32,
}

impl Wing {
    pub(super) fn new(ribs: &[[f32; 5]], camber: f32, rounding: f32) -> Self {
        Self { ribs: ribs.to_vec(), camber, rounding }
    }

    /// The `v` on the upper side at a share of the chord. The lower side is at one minus that.
    pub(super) fn v_at(chord: f32) -> f32 {
        0.5 - (1.0 - 2.0 * chord).acos() / TAU
    }

    /// The share of the chord at `v`.
    pub(super) fn chord_at(v: f32) -> f32 {
        0.5 - 0.5 * ((v - 0.5) * TAU).cos()
    }

    /// The values of `u` from `from` to `to` at which the shape bends.
    pub(super) fn stations(&self, from: f32, to: f32) -> Vec<f32> {
        let tip = steps(0.0, 0.5 * PI, 7).into_iter().map(|angle| 1.0 - self.rounding * (1.0 - angle.sin()));
        let bends = (0..self.ribs.len()).map(|rib| self.u_of(rib)).chain(tip);
        let mut stations: Vec<f32> = bends.filter(|u| *u > from + 1e-3 && *u < to - 1e-4).chain([from, to]).collect();
        stations.sort_by(f32::total_cmp);
        stations
    }

    fn leading_edge(&self, rib: usize) -> Vec3 {
        Vec3::from_slice(&self.ribs[rib])
    }

    fn reach(&self, rib: usize) -> Vec3 {
        (self.leading_edge(rib) - self.leading_edge(0)).with_z(0.0)
    }

    fn u_of(&self, rib: usize) -> f32 {
        self.reach(rib).length() / self.reach(self.ribs.len() - 1).length()
    }

    /// The point on the camber line, and the step from there to the skin.
    fn section(&self, u: f32, v: f32) -> (Vec3, Vec3) {
        let last = self.ribs.len() - 1;
        let rib = (1..last).take_while(|rib| self.u_of(*rib) <= u).count();
        let t = (u - self.u_of(rib)) / (self.u_of(rib + 1) - self.u_of(rib));
        let [x, y, z, chord, thickness] =
            std::array::from_fn(|i| self.ribs[rib][i] * (1.0 - t) + self.ribs[rib + 1][i] * t);
        let fullness = (1.0 - ((u - 1.0) / self.rounding + 1.0).max(0.0).powi(2)).max(0.0).sqrt();
        let c = Self::chord_at(v);
        let half = 5.0 * thickness * (0.2969 * c.sqrt() - c * (0.126 + c * (0.3516 - c * (0.2843 - 0.1036 * c))));
        let up = Vec3::Z.cross(self.reach(last)).normalize();
        let along = 0.62 + (c - 0.62) * (0.3 + 0.7 * fullness);
        let middle = vec3(x, y, z + along * chord) + up * (4.0 * self.camber * along * (1.0 - along) * chord);
        (middle, up * (half * chord * fullness).copysign(0.5 - v))
    }
}

impl Surface for Wing {
    /// `v` starts at the trailing edge, and runs forward over the top.
    fn point(&self, u: f32, v: f32) -> Vec3 {
        let (middle, step) = self.section(u, v);
        middle + step
    }

    fn core(&self, u: f32, v: f32) -> Vec3 {
        self.section(u, v).0
    }
}

/// A round bar along a path, with a radius for each place on it.
pub(super) struct Tube<P>(pub P);

impl<P: Fn(f32) -> (Vec3, f32)> Surface for Tube<P> {
    fn point(&self, u: f32, v: f32) -> Vec3 {
        let (centre, radius) = self.0(u);
        let along = (self.0(u + 0.01).0 - self.0(u - 0.01).0).normalize();
        // No bar runs along this skew direction, so the rings never twist.
        let across = along.cross(vec3(0.31, 0.17, 0.93)).normalize();
        centre + (across * (v * TAU).cos() + along.cross(across) * (v * TAU).sin()) * radius
    }

    fn core(&self, u: f32, _: f32) -> Vec3 {
        self.0(u).0
    }
}

/// A surface moved by a function, such as a mirror.
pub(super) struct Moved<'a, F>(pub &'a dyn Surface, pub F);

impl<F: Fn(Vec3) -> Vec3> Surface for Moved<'_, F> {
    fn point(&self, u: f32, v: f32) -> Vec3 {
        self.1(self.0.point(u, v))
    }

    fn core(&self, u: f32, v: f32) -> Vec3 {
        self.1(self.0.core(u, v))
    }
}

/// `count` equal steps, with both ends.
pub(super) fn steps(from: f32, to: f32, count: usize) -> Vec<f32> {
    (0..=count).map(|step| from + (to - from) * step as f32 / count as f32).collect()
}
