//! Finds the patches that nearer ground hides, which in a valley is most of them.

use alula_math::{Aabb, DVec3, Vec2};

const BEARINGS: usize = 1024;
/// Ground nearer than this many metres might be cut by the camera's near plane.
const NEAREST_COVER: f32 = 20.0;

/// For each bearing from the eye, the slope below which all is known to be hidden.
pub(crate) struct Horizon {
    eye: DVec3,
    slopes: [f32; BEARINGS],
}

impl Horizon {
    /// The eye is above the ground.
    pub(crate) fn new(eye: DVec3) -> Self {
        Self { eye, slopes: [f32::NEG_INFINITY; BEARINGS] }
    }

    /// Whether any of a patch's box may be seen. If so, the solid ground under the box hides what comes later.
    ///
    /// Along any bearing, patches come near to far.
    pub(crate) fn admit(&mut self, bounds: Aabb) -> bool {
        let (low, high) = ((bounds.min - self.eye).as_vec3(), (bounds.max - self.eye).as_vec3());
        let (first, last) = (Vec2::new(low.x, low.z), Vec2::new(high.x, high.z));
        let (near, far) = (first.max(-last).max(Vec2::ZERO).length(), first.abs().max(last.abs()).length());
        if near < NEAREST_COVER {
            return true;
        }
        let (middle, turn) = (bearing(first + last), BEARINGS as f32);
        let corners = [first, last, first.with_x(last.x), first.with_y(last.y)].map(|corner| {
            let bearing = bearing(corner);
            turn + bearing
                + turn * f32::from(i8::from(bearing < middle - 0.5 * turn) - i8::from(bearing > middle + 0.5 * turn))
        });
        let [from, to] =
            [f32::min, f32::max].map(|pick| pick(pick(corners[0], corners[1]), pick(corners[2], corners[3])) as usize);

        let top = high.y / if high.y > 0.0 { near } else { far };
        if (from..=to).all(|bearing| top < self.slopes[bearing % BEARINGS]) {
            return false;
        }
        let foot = low.y / if low.y > 0.0 { far } else { near };
        for bearing in from + 1..to {
            let slope = &mut self.slopes[bearing % BEARINGS];
            *slope = slope.max(foot);
        }
        true
    }
}

/// Grows from 0 to [`BEARINGS`] around the compass, as an angle does but with no trigonometry.
fn bearing(way: Vec2) -> f32 {
    let across = way.x / way.abs().element_sum();
    (if way.y < 0.0 { 3.0 + across } else { 1.0 - across }) * (BEARINGS / 4) as f32
}
