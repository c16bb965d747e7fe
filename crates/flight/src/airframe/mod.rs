//! An aircraft type, as its TOML file describes it. Each struct here is one table of the file.
//!
//! Derivatives are per radian, with p and r scaled by b/2V and q and alpha-dot by c/2V, as textbooks print them. One
//! that is left out is zero. Control derivatives may follow either sign convention.

mod reading;

use alula_math::DVec3;
use serde::Deserialize;

use crate::{GRAVITY, MassProperties};

/// An aircraft type. Get one from [`Airframe::read`], or from text with [`str::parse`].
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Airframe {
    /// What pilots call it.
    pub name: String,
    /// The speed, in m/s, at which the derivatives were measured. Needed only with derivatives by speed.
    pub reference_speed: Option<f64>,
    /// Mass and inertia.
    pub mass: Mass,
    /// The sizes that scale the derivatives.
    pub wing: Wing,
    /// CL.
    pub lift: Longitudinal,
    /// CD.
    pub drag: Drag,
    /// Cm.
    pub pitch: Longitudinal,
    /// CY.
    pub side: Lateral,
    /// Cl.
    pub roll: Lateral,
    /// Cn.
    pub yaw: Lateral,
    /// Where and how the wing stalls.
    #[serde(default)]
    pub stall: Stall,
    /// How far the controls move, and how hard the instructor pulls.
    #[serde(default)]
    pub limits: Limits,
    /// Absent in a glider.
    pub engine: Option<Engine>,
    /// The undercarriage.
    #[serde(default)]
    pub gear: Gear,
    /// A table that is left for a game to read.
    #[serde(default, rename = "game")]
    _game: serde::de::IgnoredAny,
}

/// Mass in kg, and inertia in kg m² about the forward (x), right (y) and down (z) axes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mass {
    /// The flying mass.
    pub total: f64,
    /// In roll.
    pub ixx: f64,
    /// In pitch.
    pub iyy: f64,
    /// In yaw.
    pub izz: f64,
    /// The product of inertia.
    #[serde(default)]
    pub ixz: f64,
}

/// The wing's size.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wing {
    /// S, in m².
    pub area: f64,
    /// b, in metres.
    pub span: f64,
    /// c, the mean chord, in metres.
    pub chord: f64,
    /// How far the tips are above the centre of gravity, in metres.
    #[serde(default)]
    pub tip_height: f64,
}

/// A coefficient of lift or pitch, and its derivatives.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Longitudinal {
    /// At zero angle of attack.
    pub zero: f64,
    /// By angle of attack.
    pub alpha: f64,
    /// By the rate of change of angle of attack.
    pub alpha_dot: f64,
    /// By pitch rate.
    pub q: f64,
    /// By the change of speed, as a share of [`Airframe::reference_speed`].
    pub speed: f64,
    /// By elevator angle.
    pub elevator: f64,
    /// Added by full flaps.
    pub flaps: f64,
}

/// The drag coefficient and its derivatives.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drag {
    /// At zero lift and angle of attack.
    pub zero: f64,
    /// By the square of the lift coefficient.
    pub induced: f64,
    /// By angle of attack, for data that has no drag polar.
    pub alpha: f64,
    /// By the change of speed, as a share of [`Airframe::reference_speed`].
    pub speed: f64,
    /// Added by full flaps.
    pub flaps: f64,
    /// Added by lowered retractable gear.
    pub gear: f64,
    /// Added by the air brake.
    pub brake: f64,
    /// Added between Mach 0.8 and 1.1.
    pub wave: f64,
}

/// The derivatives of side force, roll or yaw.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lateral {
    /// By sideslip.
    pub beta: f64,
    /// By roll rate.
    pub p: f64,
    /// By yaw rate.
    pub r: f64,
    /// By aileron angle.
    pub aileron: f64,
    /// By rudder angle.
    pub rudder: f64,
}

/// The stall, in degrees of angle of attack.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stall {
    /// Where the flow starts to leave the wing.
    pub angle: f64,
    /// The same when pushing, as a negative angle.
    pub negative_angle: f64,
    /// How much further it takes to leave entirely. Less is sharper.
    pub width: f64,
    /// How much sooner the left wing stalls than the right.
    pub wing_drop: f64,
}

impl Default for Stall {
    fn default() -> Self {
        Self { angle: 15.0, negative_angle: -12.0, width: 10.0, wing_drop: 0.3 }
    }
}

/// The travel of the controls, and the loads that the instructor keeps to.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Degrees each way.
    pub elevator: f64,
    /// Degrees each way.
    pub aileron: f64,
    /// Degrees each way.
    pub rudder: f64,
    /// The hardest pull, in g.
    pub max_g: f64,
    /// The hardest push, in g.
    pub min_g: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { elevator: 25.0, aileron: 18.0, rudder: 20.0, max_g: 3.8, min_g: -1.5 }
    }
}

/// What pushes the aircraft along its forward axis: the table `engine.propeller`, `engine.jet` or `engine.rocket`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Engine {
    /// Nearly constant power, so thrust falls with speed.
    Propeller {
        /// Shaft power at sea level, in kW.
        power_kw: f64,
        /// The share of it that becomes thrust at high speed.
        efficiency: f64,
        /// Thrust at rest at sea level, in newtons.
        static_thrust: f64,
        /// In metres. An idle or dead propeller drags by its size.
        diameter: f64,
    },
    /// Thrust that falls with density and grows with speed.
    Jet {
        /// At rest at sea level, in newtons.
        thrust: f64,
        /// The share that is added by Mach 1.
        #[serde(default)]
        ram: f64,
    },
    /// The same thrust everywhere, as textbook examples assume.
    Rocket {
        /// In newtons.
        thrust: f64,
    },
}

/// The undercarriage. Springs, dampers and tyres are sized from the weight that each wheel bears.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    /// Whether [`Controls::gear`](crate::Controls::gear) raises it.
    pub retracts: bool,
    /// How far a strut moves, in metres.
    pub travel: f64,
    /// The fastest touchdown that it bears, in m/s.
    pub max_sink: f64,
    /// None, or three or more round the centre of gravity.
    pub wheels: Vec<Wheel>,
}

impl Default for Gear {
    fn default() -> Self {
        Self { retracts: false, travel: 0.25, max_sink: 5.0, wheels: Vec::new() }
    }
}

/// One wheel.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wheel {
    /// The bottom of the unloaded tyre: metres forward, right and down from the centre of gravity.
    pub at: [f64; 3],
    /// Degrees that full pedal turns it.
    #[serde(default)]
    pub steering: f64,
    /// Whether it has a brake.
    #[serde(default)]
    pub brake: bool,
}

impl Airframe {
    /// In newtons.
    pub fn weight(&self) -> f64 {
        self.mass.total * GRAVITY
    }

    /// The mass and the inertia tensor.
    pub fn mass_properties(&self) -> MassProperties {
        let Mass { total, ixx, iyy, izz, ixz } = self.mass;
        MassProperties::new(total, DVec3::new(ixx, iyy, izz), ixz)
    }

    /// The height of the centre of gravity above unloaded wheels, in metres. Without wheels, it is a guess.
    pub fn stance(&self) -> f64 {
        self.gear.wheels.iter().map(|wheel| wheel.at[2]).reduce(f64::max).unwrap_or(0.1 * self.wing.span)
    }

    /// The slowest level flight in air of that density, with flaps from 0 to 1.
    pub fn stall_speed(&self, density: f64, flaps: f64) -> f64 {
        let lift = self.lift.zero + self.lift.alpha * self.stall.angle.to_radians() + self.lift.flaps * flaps;
        (2.0 * self.weight() / (density * self.wing.area * lift)).sqrt()
    }

    /// The steady roll rate at full aileron, in rad/s.
    pub fn roll_rate(&self, airspeed: f64) -> f64 {
        (self.roll.aileron * self.limits.aileron.to_radians() / self.roll.p).abs() * 2.0 * airspeed / self.wing.span
    }

    /// The aileron, elevator and rudder angles that roll right, pitch up and yaw right the hardest.
    pub(crate) fn full_deflection(&self) -> DVec3 {
        let signs = DVec3::new(self.roll.aileron, self.pitch.elevator, self.yaw.rudder).signum();
        DVec3::new(self.limits.aileron, self.limits.elevator, self.limits.rudder) * signs * 1f64.to_radians()
    }
}
