//! Wheels on the ground, and the parts that must never touch it.

use alula_math::{DMat3, DVec2, DVec3};

use crate::{Airframe, Controls, Footing, GRAVITY, Ground, Impact, Loads, RigidBody, airframe::Wheel};

/// The share of its travel that a strut gives up to the parked weight.
pub(crate) const SAG: f64 = 0.35;
/// Damping ratios. A strut comes back more slowly than it gives, which is what stops a bounce.
const COMPRESSION_DAMPING: f64 = 0.6;
const REBOUND_DAMPING: f64 = 1.3;
/// The natural frequency of a tyre's sideways give, in rad/s, and how far it rolls to shed that give, in metres.
const TYRE_FREQUENCY: f64 = 11.0;
const RELAXATION_LENGTH: f64 = 0.6;
const BRAKE_GRIP: f64 = 0.55;

/// What one wheel is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WheelState {
    /// How far the strut is pushed in, in metres. Zero off the ground.
    pub compression: f64,
    /// How fast the tyre slides sideways, in m/s.
    pub skid: f64,
    /// How far the tyre is stretched along and across its track. Being a spring, it holds a parked aircraft still.
    stretch: DVec2,
    share: f64,
}

/// The share of the weight on each wheel, or `None` if the aircraft would tip over.
pub(crate) fn weight_shares(wheels: &[Wheel]) -> Option<Vec<f64>> {
    // The most even shares that sum to one and have no moment.
    let levers = || wheels.iter().map(|wheel| DVec3::new(1.0, wheel.at[0], wheel.at[1]));
    let normal: DMat3 = levers().map(|lever| DMat3::from_cols(lever, lever * lever.y, lever * lever.z)).sum();
    if !wheels.is_empty() && normal.determinant() < 1e-9 {
        return None;
    }
    levers().map(|lever| Some(lever.dot(normal.inverse().x_axis)).filter(|share| *share > 0.01)).collect()
}

pub(crate) fn unloaded_wheels(airframe: &Airframe) -> Vec<WheelState> {
    let shares = weight_shares(&airframe.gear.wheels).unwrap_or_default();
    shares.into_iter().map(|share| WheelState { share, ..Default::default() }).collect()
}

/// Finds whether any part of the structure is in the ground. Its outline is estimated from the span and the gear.
pub(crate) fn strike(airframe: &Airframe, body: &RigidBody, gear_down: bool, ground: &impl Ground) -> Option<Impact> {
    let (span, tip, stance) = (airframe.wing.span, -airframe.wing.tip_height, airframe.stance());
    let outline = [
        (DVec3::new(0.0, -0.5 * span, tip), Impact::WingTip),
        (DVec3::new(0.0, 0.5 * span, tip), Impact::WingTip),
        (DVec3::new(0.3 * span, 0.0, 0.1 * stance), Impact::Ground),
        (DVec3::new(-0.45 * span, 0.0, -stance), Impact::Ground),
        (DVec3::new(0.0, 0.0, 0.4 * stance), if gear_down { Impact::Ground } else { Impact::Belly }),
    ];
    outline.into_iter().find_map(|(at, impact)| {
        let point = body.position + body.to_world(at);
        let surface = ground.surface(point);
        (point.y < surface.height).then(|| match surface.footing {
            Footing::Water => Impact::Water,
            _ if -body.velocity.dot(surface.normal) > 2.0 * airframe.gear.max_sink => Impact::Ground,
            _ => impact,
        })
    })
}

/// Works the struts and tyres for one step, and sums what they do to the body.
pub(crate) fn support(
    airframe: &Airframe,
    body: &RigidBody,
    surfaces: &Controls,
    states: &mut [WheelState],
    ground: &impl Ground,
    dt: f64,
) -> Result<Loads, Impact> {
    let gear = &airframe.gear;
    let strut_frequency = (GRAVITY / (SAG * gear.travel)).sqrt();
    let mut loads = Loads::default();
    for (wheel, state) in gear.wheels.iter().zip(states) {
        let arm = DVec3::from(wheel.at);
        let point = body.position + body.to_world(arm);
        let surface = ground.surface(point);
        let depth = (surface.height - point.y) * surface.normal.y;
        if depth <= 0.0 {
            state.lift_off();
            continue;
        }
        let velocity = body.velocity + body.to_world(body.rates.cross(arm));
        let sink_rate = -velocity.dot(surface.normal);
        let (grip, rolling) = match surface.footing {
            Footing::Paved => (0.8, 0.02),
            Footing::Rough => (0.6, 0.06),
            Footing::Water => return Err(Impact::Water),
        };
        if sink_rate > gear.max_sink {
            return Err(if sink_rate > 3.0 * gear.max_sink {
                Impact::Ground
            } else {
                Impact::GearCollapsed { sink_rate }
            });
        }

        let mass = airframe.mass.total * state.share;
        let squeeze = depth + 6.0 * (depth - gear.travel).max(0.0);
        let damping = if sink_rate > 0.0 { COMPRESSION_DAMPING } else { REBOUND_DAMPING };
        let load = (mass * strut_frequency * (strut_frequency * squeeze + 2.0 * damping * sink_rate)).max(0.0);

        // Steering is geared down with speed, or full pedal would roll the aircraft over.
        let gearing = 1.0 / (1.0 + velocity.length_squared() / 60.0);
        let (sin, cos) = (wheel.steering.to_radians().copysign(arm.x) * surfaces.yaw * gearing).sin_cos();
        let along = body.to_world(DVec3::new(cos, sin, 0.0)).reject_from_normalized(surface.normal).normalize_or_zero();
        let across = along.cross(surface.normal);
        let slip = DVec2::new(velocity.dot(along), velocity.dot(across));

        let braking = if wheel.brake { surfaces.brake * BRAKE_GRIP } else { 0.0 };
        let limit = DVec2::new((rolling + braking).min(grip), grip) * load;
        let stiffness = mass * TYRE_FREQUENCY * TYRE_FREQUENCY;
        let shed = DVec2::new(1.0, 1.0 + slip.x.abs() * dt / RELAXATION_LENGTH);
        state.stretch = ((state.stretch + slip * dt) / shed).clamp(-limit / stiffness, limit / stiffness);
        let damper = slip * mass * TYRE_FREQUENCY / (1.0 + 0.2 * slip.x.abs());
        let friction = (state.stretch * stiffness + damper).clamp(-limit, limit);
        (state.compression, state.skid) = (depth, slip.y.abs());

        let force = body.to_body(surface.normal * load - along * friction.x - across * friction.y);
        loads += Loads { force, moment: arm.cross(force) };
    }
    Ok(loads)
}

impl WheelState {
    pub(crate) fn lift_off(&mut self) {
        *self = Self { share: self.share, ..Default::default() };
    }
}
