//! From overlapping polygons to the few quadratic curves that a TrueType file holds.

use alula_math::DVec2;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

use crate::Outline;

/// How far a curve may stray from the polygon, in thousandths of an em.
const TOLERANCE: f64 = 0.35;
/// A polygon that turns by more than this many radians has a corner there.
const CORNER: f64 = 0.25;

/// A point of a TrueType contour.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub position: DVec2,
    pub on_curve: bool,
}

/// The outline of all that the polygons cover, with no overlaps.
pub(crate) fn merge(polygons: &Outline) -> Outline {
    // On a coarse grid, edges that should be flush are exactly so.
    let snap = |point: &DVec2| ((point * 64.0).round() / 64.0).to_array();
    let polygons: Vec<Vec<_>> = polygons.iter().map(|polygon| polygon.iter().map(snap).collect()).collect();
    let contours = polygons.simplify_shape(FillRule::NonZero).into_iter().flatten();
    contours.map(|contour| contour.into_iter().map(DVec2::from).collect()).collect()
}

/// Lines and curves that follow a polygon, clockwise round ink as TrueType wants.
pub(crate) fn fit(polygon: &[DVec2]) -> Vec<Point> {
    let mut points: Vec<_> = polygon.iter().rev().copied().collect();
    points.dedup_by(|a, b| a.distance(*b) < 0.4);
    let count = points.len();
    let turn = |points: &[DVec2], i: usize| {
        (points[i] - points[(i + count - 1) % count]).angle_to(points[(i + 1) % count] - points[i]).abs()
    };
    if count < 3 {
        return Vec::new();
    }
    let start = (0..count).find(|&i| turn(&points, i) > CORNER).unwrap_or(0);
    points.rotate_left(start);
    points.push(points[0]);

    let mut contour = Vec::new();
    let mut from = 0;
    while from < count {
        let corner = (from + 1..count).find(|&i| turn(&points, i) > CORNER).unwrap_or(count);
        let longest = (from + 1..=corner).rev().find_map(|to| Some((to, fit_piece(&points[from..=to])?)));
        let (to, control) = longest.unwrap_or((from + 1, None));
        contour.push(Point { position: points[from], on_curve: true });
        contour.extend(control.map(|position| Point { position, on_curve: false }));
        from = to;
    }
    contour
}

/// The control point of one curve through all the points, or no point if a line will do. `None` if neither will.
fn fit_piece(points: &[DVec2]) -> Option<Option<DVec2>> {
    let last = points.len() - 1;
    let (from, to) = (points[0], points[last]);
    let chord = (to - from).try_normalize()?;
    if points.iter().all(|point| chord.perp_dot(point - from).abs() < TOLERANCE / 4.0) {
        return Some(None);
    }
    let (leave, arrive) = (points[1] - from, to - points[last - 1]);
    let control = from + leave * (to - from).perp_dot(arrive) / leave.perp_dot(arrive);
    let area = (control - from).perp_dot(to - from);
    // In the triangle's barycentric coordinates, the parabola is where b * b = 4 * a * c.
    let near = |point: DVec2| {
        let level = |point: DVec2| {
            let (b, c) = ((point - from).perp_dot(to - from) / area, (control - from).perp_dot(point - from) / area);
            b * b - 4.0 * (1.0 - b - c) * c
        };
        let slope = DVec2::from([DVec2::X, DVec2::Y].map(|axis| level(point + axis) - level(point - axis))) / 2.0;
        level(point).abs() < TOLERANCE * slope.length()
    };
    let between = (control - from).dot(leave) > 0.0 && (to - control).dot(arrive) > 0.0;
    (between && points.windows(2).all(|side| near(side[0]) && near(side[0].midpoint(side[1])))).then_some(Some(control))
}
