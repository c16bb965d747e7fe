//! What a pilot can move.

/// Stick, pedals and levers. Players, assists and computer pilots all fly through these alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1 (stick forward) to 1 (nose up).
    pub pitch: f64,
    /// From -1 (left) to 1 (right).
    pub roll: f64,
    /// From -1 (left) to 1 (right). Also steers on the ground.
    pub yaw: f64,
    /// From 0 (idle) to 1.
    pub throttle: f64,
    /// From 0 (up) to 1.
    pub flaps: f64,
    /// From 0 (up) to 1 (down). Fixed gear ignores it.
    pub gear: f64,
    /// Wheel brakes and air brake, from 0 to 1.
    pub brake: f64,
}

impl Controls {
    /// Moves each part toward `wanted` as fast as its actuator can.
    pub(crate) fn follow(&mut self, wanted: &Self, spool_time: f64, dt: f64) {
        let slew = |now: &mut f64, wanted: f64, lowest: f64, seconds: f64| {
            if !wanted.is_nan() {
                *now += (wanted.clamp(lowest, 1.0) - *now).clamp(-dt / seconds, dt / seconds);
            }
        };
        slew(&mut self.pitch, wanted.pitch, -1.0, 0.12);
        slew(&mut self.roll, wanted.roll, -1.0, 0.12);
        slew(&mut self.yaw, wanted.yaw, -1.0, 0.12);
        slew(&mut self.throttle, wanted.throttle, 0.0, spool_time);
        slew(&mut self.flaps, wanted.flaps, 0.0, 3.0);
        slew(&mut self.gear, wanted.gear, 0.0, 3.0);
        slew(&mut self.brake, wanted.brake, 0.0, 0.4);
    }
}
