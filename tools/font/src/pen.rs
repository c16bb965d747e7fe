//! Turns the middle line of a stroke into the ink round it.

use std::f64::consts::TAU;

use alula_math::{DVec2, FloatExt, dvec2};

use crate::Outline;

const SAMPLES_IN_A_CURVE: u32 = 40;
/// Above 1, curves are fuller than circles, which opens up the letters at small sizes.
const FULLNESS: f64 = 1.06;

/// A pen that draws upright strokes `stem` wide and level ones `bar` thick.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub stem: f64,
    pub bar: f64,
}

/// A point that a stroke passes through.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub point: DVec2,
    pub direction: Option<DVec2>,
    /// Multiplies the pen's width.
    pub weight: f64,
    pub end: End,
}

/// How a stroke stops, if it stops at this knot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    /// Square across the stroke, at the knot.
    Exact,
    /// Flush with the far side of the pen's square.
    Square,
    /// Flush with the near side of the pen's square.
    AtBar,
}

/// A point of the middle line.
#[derive(Clone, Copy)]
struct Sample {
    point: DVec2,
    direction: DVec2,
    weight: f64,
}

impl Pen {
    /// A polygon that may cross itself. All that it winds round is ink.
    pub(crate) fn draw(self, knots: &[Knot]) -> Outline {
        let (first, last) = (knots[0], knots[knots.len() - 1]);
        if knots.len() == 1 {
            let radius = (self.stem * 0.5 + 17.0) * first.weight;
            return vec![
                (0..96).map(|i| first.point + DVec2::from_angle(f64::from(i) * TAU / 96.0) * radius).collect(),
            ];
        }
        let mut samples = sample(knots);
        let end = samples.len() - 1;
        let closed = first.point == last.point;

        // Cutting one end of a slanted line changes its slope, and so the cut at the other.
        for _ in 0..8 {
            for (index, next, knot) in [(0, 1, first), (end, end - 1, last)] {
                if knot.end != End::Exact && !closed {
                    samples[index].point = self.end_point(knot, samples[next].point);
                    let direction = (samples[index.max(next)].point - samples[index.min(next)].point).normalize();
                    (samples[index].direction, samples[next].direction) = (direction, direction);
                }
            }
        }

        let mut sides: Vec<_> = samples.iter().map(|&sample| self.side(sample)).collect();
        for (index, knot) in [(0, first), (end, last)] {
            let direction = samples[index].direction;
            if knot.end != End::Exact && !closed && is_slanted(direction) {
                sides[index] = sides[index] - direction * sides[index].y / direction.y;
            }
        }
        // Where two pieces meet at an angle, both sides run on until they meet.
        for (before, after) in (0..end).map(|index| (index, index + 1)).chain(closed.then_some((end, 0))) {
            let (from, to) = (samples[before], samples[after]);
            let turn = from.direction.perp_dot(to.direction);
            if from.point == to.point && turn.abs() > 1e-3 {
                sides[before] =
                    sides[before] + from.direction * (sides[after] - sides[before]).perp_dot(to.direction) / turn;
                sides[after] = sides[before];
            }
        }
        let edge = |sign: f64| samples.iter().zip(&sides).map(move |(sample, side)| sample.point + side * sign);
        vec![edge(-1.0).chain(edge(1.0).rev()).collect()]
    }

    /// From the middle line to the left edge.
    fn side(self, Sample { direction, weight, .. }: Sample) -> DVec2 {
        direction.perp() * self.bar.lerp(self.stem, direction.y.powi(2)) * weight / 2.0
    }

    /// Where the middle line must stop for a line that comes from `inner` to end flush with the pen's square.
    fn end_point(self, knot: Knot, inner: DVec2) -> DVec2 {
        let (half, outward) = (dvec2(self.stem, self.bar) / 2.0, knot.point - inner);
        if !is_slanted(outward.normalize()) {
            return knot.point + outward.normalize().round() * half * knot.weight;
        }
        let rise = outward.y.signum() * if knot.end == End::AtBar { -half.y } else { half.y };
        let direction = (outward + DVec2::Y * rise).normalize();
        let cut = self.side(Sample { point: knot.point, direction, weight: knot.weight }).length() / direction.y.abs();
        knot.point + dvec2(outward.x.signum() * (half.x - cut), rise)
    }
}

fn is_slanted(direction: DVec2) -> bool {
    direction.abs().min_element() > 0.02
}

/// The middle line itself, as a polygon.
pub(crate) fn trace(knots: &[Knot]) -> Vec<DVec2> {
    sample(knots).iter().map(|sample| sample.point).collect()
}

fn sample(knots: &[Knot]) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (from, to) in knots.iter().zip(&knots[1..]) {
        let Some((leave, arrive)) = from.direction.zip(to.direction) else {
            let direction = (to.point - from.point).normalize();
            samples.extend([from, to].map(|knot| Sample { point: knot.point, direction, weight: knot.weight }));
            continue;
        };
        let [leave, arrive] = handles(to.point - from.point, leave, arrive);
        let hull = [from.point, from.point + leave, to.point - arrive, to.point];
        samples.extend((0..=SAMPLES_IN_A_CURVE).map(|step| {
            let t = f64::from(step) / f64::from(SAMPLES_IN_A_CURVE);
            let [a, b, c] = [0, 1, 2].map(|i| hull[i].lerp(hull[i + 1], t));
            let (near, far) = (a.lerp(b, t), b.lerp(c, t));
            let weight = from.weight.lerp(to.weight, t * t * (3.0 - 2.0 * t));
            Sample { point: near.lerp(far, t), direction: (far - near).normalize(), weight }
        }));
    }
    samples
}

/// The handles of a cubic that spans `chord` like an arc of an ellipse, or gently if it has to bend both ways.
fn handles(chord: DVec2, leave: DVec2, arrive: DVec2) -> [DVec2; 2] {
    let turn = leave.perp_dot(arrive);
    let to_corner = dvec2(chord.perp_dot(arrive), leave.perp_dot(chord)) / turn;
    let lengths = if turn.abs() > 0.05 && to_corner.min_element() > 0.0 {
        let half_cosine = ((1.0 + leave.dot(arrive)) / 2.0).sqrt();
        to_corner * FULLNESS * 4.0 / 3.0 * half_cosine / (1.0 + half_cosine)
    } else {
        DVec2::splat(chord.length() / 3.0)
    };
    [leave * lengths.x, arrive * lengths.y]
}
