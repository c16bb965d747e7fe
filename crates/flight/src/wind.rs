//! Steady wind with gusts.

use alula_math::DVec3;

/// A steady wind with gusts that depend only on place and time, so that a flight can be repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    /// The mean motion of the air, in m/s.
    pub steady: DVec3,
    /// The most that a gust adds along each level axis, in m/s. Vertical gusts are half as strong.
    pub gusts: f64,
}

impl Wind {
    /// Still air.
    pub const CALM: Self = Self { steady: DVec3::ZERO, gusts: 0.0 };

    /// A wind that blows from a compass bearing in degrees.
    pub fn from_bearing(degrees: f64, speed: f64, gusts: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { steady: DVec3::new(-sin, 0.0, cos) * speed, gusts }
    }

    /// The motion of the air at a place and a time in seconds.
    pub fn at(&self, position: DVec3, time: f64) -> DVec3 {
        if self.gusts == 0.0 {
            return self.steady;
        }
        // Unrelated wavelengths, from 800 m down to 70 m, never fall into a pattern that a pilot could notice.
        let carried = position - self.steady * time;
        let (x, z) = (carried.x, carried.z);
        let long = DVec3::new(x * 0.7 + z, z * 0.6 - x * 1.3, x * 1.9 - z * 1.5) / 1_000.0 + time * 0.083;
        let middle = DVec3::new(z * 3.1 - x * 2.3, x * 2.9 + z * 3.7, x * 4.1 + z * 1.7) / 1_000.0 + time * 0.21;
        let short = DVec3::new(x * 9.7 + z * 6.1, z * 11.3 - x * 8.9, z * 12.7 - x * 5.3) / 1_000.0 + time * 0.47;
        let gust = wave(long) * 0.55 + wave(middle) * 0.3 + wave(short) * 0.15;
        self.steady + gust * DVec3::new(1.0, 0.5, 1.0) * self.gusts
    }
}

/// Nearly a sine of `turns`, at a fraction of the cost.
fn wave(turns: DVec3) -> DVec3 {
    let phase = (turns - turns.floor()) * 2.0 - 1.0;
    phase * (1.0 - phase.abs()) * 4.0
}
