//! Reads an aircraft's file, and refuses what cannot fly.

use std::str::FromStr;

use alula_data::{TomlError, TomlFile};

use super::{Airframe, Engine};
use crate::gear;

impl FromStr for Airframe {
    type Err = TomlError;

    fn from_str(text: &str) -> Result<Self, TomlError> {
        Self::read(&TomlFile::new("aircraft", text.as_bytes())?)
    }
}

impl Airframe {
    /// Reads a file. An error gives the line, the key and the likely fix.
    pub fn read(file: &TomlFile) -> Result<Self, TomlError> {
        let airframe: Self = file.read()?;
        airframe.check(file).map(|()| airframe)
    }

    fn check(&self, file: &TomlFile) -> Result<(), TomlError> {
        let Self { mass, wing, lift, drag, pitch, roll, yaw, stall, limits, gear, .. } = self;
        let mut ranges = vec![
            ("mass.total", mass.total, 0.1, 1e6),
            ("mass.ixx", mass.ixx, 1e-4, 1e9),
            ("mass.iyy", mass.iyy, 1e-4, 1e9),
            ("mass.izz", mass.izz, 1e-4, 1e9),
            ("wing.area", wing.area, 0.01, 2_000.0),
            ("wing.span", wing.span, 0.1, 200.0),
            ("wing.chord", wing.chord, 0.01, 50.0),
            ("wing.tip_height", wing.tip_height, -50.0, 50.0),
            ("lift.zero", lift.zero, -0.2, 2.0),
            ("lift.flaps", lift.flaps, 0.0, 3.0),
            ("drag.zero", drag.zero, 0.001, 1.0),
            ("drag.induced", drag.induced, 0.0, 1.0),
            ("drag.flaps", drag.flaps, 0.0, 2.0),
            ("drag.gear", drag.gear, 0.0, 2.0),
            ("drag.brake", drag.brake, 0.0, 2.0),
            ("drag.wave", drag.wave, 0.0, 2.0),
            ("pitch.q", pitch.q, -100.0, 0.0),
            ("roll.p", roll.p, -2.0, -0.01),
            ("yaw.r", yaw.r, -5.0, 0.0),
            ("stall.angle", stall.angle, 5.0, 45.0),
            ("stall.negative_angle", stall.negative_angle, -45.0, -3.0),
            ("stall.width", stall.width, 1.0, 40.0),
            ("stall.wing_drop", stall.wing_drop, -4.0, 4.0),
            ("limits.elevator", limits.elevator, 1.0, 60.0),
            ("limits.aileron", limits.aileron, 1.0, 60.0),
            ("limits.rudder", limits.rudder, 1.0, 60.0),
            ("limits.max_g", limits.max_g, 1.2, 30.0),
            ("limits.min_g", limits.min_g, -30.0, 0.5),
            ("gear.travel", gear.travel, 0.1, 2.0),
            ("gear.max_sink", gear.max_sink, 0.5, 20.0),
        ];
        match self.engine {
            Some(Engine::Propeller { power_kw, efficiency, static_thrust, diameter }) => ranges.extend([
                ("engine.propeller.power_kw", power_kw, 0.01, 50_000.0),
                ("engine.propeller.efficiency", efficiency, 0.1, 1.0),
                ("engine.propeller.static_thrust", static_thrust, 0.1, 1e6),
                ("engine.propeller.diameter", diameter, 0.05, 15.0),
            ]),
            Some(Engine::Jet { thrust, ram }) => {
                ranges.extend([("engine.jet.thrust", thrust, 0.1, 1e7), ("engine.jet.ram", ram, -1.0, 3.0)])
            }
            Some(Engine::Rocket { thrust }) => ranges.push(("engine.rocket.thrust", thrust, 0.1, 1e7)),
            None => {}
        }
        if [lift.speed, drag.speed, pitch.speed] != [0.0; 3] {
            let speed = self.reference_speed;
            let speed =
                speed.ok_or_else(|| file.blame("reference_speed", "it is needed by the derivatives by `speed`"))?;
            ranges.push(("reference_speed", speed, 1.0, 1_000.0));
        }
        ranges.into_iter().try_for_each(|(key, value, low, high)| file.ensure_within(key, value, low, high))?;
        for (index, wheel) in gear.wheels.iter().enumerate() {
            file.ensure_within(&format!("gear.wheels.{index}.steering"), wheel.steering, -90.0, 90.0)?;
            wheel
                .at
                .iter()
                .try_for_each(|at| file.ensure_within(&format!("gear.wheels.{index}.at"), *at, -100.0, 100.0))?;
            let is_above = "the wheel is not below the centre of gravity: the axes are forward, right and down";
            file.ensure(wheel.at[2] > 0.0, &format!("gear.wheels.{index}.at"), is_above)?;
        }
        file.ensure(!self.name.trim().is_empty(), "name", "it is empty")?;
        let per_radian = format!("it is {}, but must be from 1 to 10: derivatives are per radian", lift.alpha);
        file.ensure((1.0..=10.0).contains(&lift.alpha), "lift.alpha", per_radian)?;
        let most_lift = lift.zero + lift.alpha * stall.angle.to_radians();
        file.ensure(most_lift > 0.0, "lift.zero", "it leaves the wing with no lift even at the stall")?;
        file.ensure(
            mass.ixz * mass.ixz < mass.ixx * mass.izz,
            "mass.ixz",
            "its square must be less than ixx times izz",
        )?;
        for (key, power) in
            [("pitch.elevator", pitch.elevator), ("roll.aileron", roll.aileron), ("yaw.rudder", yaw.rudder)]
        {
            file.ensure(power != 0.0, key, "it is missing or zero, so that control would do nothing")?;
        }
        let stands = gear::weight_shares(&gear.wheels).is_some();
        file.ensure(stands, "gear.wheels", "there must be three or more that stand round the centre of gravity")
    }
}
