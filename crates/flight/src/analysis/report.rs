//! An airframe's figures as a page of text.

use std::fmt;

use super::{Linearisation, Modes, Speeds, Trim, TrimError};
use crate::{Airframe, Controls};

/// Speeds, trim and modes together. It displays as a table.
#[derive(Clone, Debug)]
pub struct Report {
    /// The airframe's name.
    pub name: String,
    /// Its performance.
    pub speeds: Speeds,
    /// The flight about which the modes are taken: level, or a glide if it cannot hold its height.
    pub trim: Trim,
    /// The steady roll rate in that flight, in rad/s.
    pub roll_rate: f64,
    /// Its modes in that flight.
    pub modes: Modes,
    /// What is possible, but more likely a slip in the file.
    pub warnings: Vec<&'static str>,
}

impl Report {
    /// The figures at a height, with modes at `airspeed` or else at cruising speed.
    pub fn of(airframe: &Airframe, airspeed: Option<f64>, height: f64) -> Result<Self, TrimError> {
        let speeds = Speeds::of(airframe, height);
        let airspeed = airspeed.unwrap_or(speeds.cruise());
        let trim = match speeds.top {
            Some(_) => Trim::level(airframe, airspeed, height)?,
            None => Trim::with_power(airframe, airspeed, height, Controls::default())?,
        };
        let modes = Linearisation::about(airframe, &trim).modes();
        let doubts = [
            (airframe.pitch.alpha >= 0.0, "`pitch.alpha` is not negative, so the nose will not return by itself"),
            (airframe.yaw.beta <= 0.0, "`yaw.beta` is not positive, so it will not turn into the wind"),
            (airframe.engine.is_some() && speeds.top.is_none(), "the engine is too weak for level flight"),
        ];
        let warnings = doubts.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)).collect();
        let (name, roll_rate) = (airframe.name.clone(), airframe.roll_rate(airspeed));
        Ok(Self { name, speeds, trim, roll_rate, modes, warnings })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, speeds, trim, modes, .. } = self;
        let speed = |speed: f64| format!("{speed:.1} m/s ({:.0} kt)", speed * 3600.0 / 1852.0);
        writeln!(f, "{name} at {:.0} m", trim.height)?;
        writeln!(f, "  stall          {}; {} with flaps", speed(speeds.stall), speed(speeds.stall_with_flaps))?;
        if let Some(top) = speeds.top {
            writeln!(f, "  top speed      {}", speed(top))?;
            writeln!(f, "  best climb     {:.1} m/s at {}", speeds.climb_rate, speed(speeds.climb_speed))?;
        }
        writeln!(f, "  best glide     {:.1} to 1 at {}", speeds.glide_ratio, speed(speeds.glide_speed))?;
        writeln!(f, "Trimmed at {}", speed(trim.airspeed))?;
        writeln!(f, "  alpha          {:.2}°", trim.alpha.to_degrees())?;
        writeln!(f, "  stick          {:+.3}", trim.controls.pitch)?;
        writeln!(f, "  throttle       {:.2}", trim.controls.throttle)?;
        writeln!(f, "  roll rate      {:.0}°/s", self.roll_rate.to_degrees())?;
        write!(f, "Modes")?;
        for (name, root) in [
            ("short period", modes.short_period),
            ("phugoid", modes.phugoid),
            ("Dutch roll", modes.dutch_roll),
            ("roll", modes.roll),
            ("spiral", modes.spiral),
        ] {
            write!(f, "\n  {name:<15}{:+.4}", root.real)?;
            match root.period() {
                Some(period) => {
                    write!(f, " ± {:.4}i  period {period:.2} s, damping {:.3}", root.imaginary, root.damping())?
                }
                None => write!(f, "{:11}time constant {:.2} s", "", 1.0 / root.magnitude())?,
            }
            if root.real > 0.0 {
                write!(f, ", unstable")?;
            }
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}"))
    }
}
