//! From the player's hands to the aircraft's controls.

use alula::math::DVec3;
use alula_flight::{Controls, instructor};
use serde::{Deserialize, Serialize};

use super::{Orders, Plane, pilot::clear_of_ground, with_slope};
use crate::map::Map;

/// Seconds for a key to move the stick all the way. It is slow, so that a tap is a small correction.
const KEY_RAMP: f64 = 0.5;
/// The same for the stick to come back, or to follow a real one.
const STICK_RAMP: f64 = 0.1;
/// The same for the throttle.
const THROTTLE_RAMP: f64 = 1.6;
/// How far one notch of the mouse's wheel moves the throttle.
const THROTTLE_NOTCH: f64 = 0.1;

/// How the player flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// Point, and the instructor flies there. The stick takes over whenever it is moved.
    #[default]
    MouseAim,
    /// The stick asks for g and roll rate, and cannot stall the aircraft.
    Assisted,
    /// The stick moves the surfaces.
    Raw,
}

/// What the player does in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Commands {
    /// How the stick and `aim` are read.
    pub scheme: Scheme,
    /// Roll right, pitch up and yaw right, each from -1 to 1.
    pub stick: DVec3,
    /// Where the mouse last pointed, in the world. Only a change of it takes control from the stick.
    pub aim: DVec3,
    /// Moves the throttle, from -1 to 1.
    pub throttle: f64,
    /// Moves the throttle by this many steps, as the mouse's wheel does.
    pub notches: f64,
    /// The position of a throttle lever, from 0 to 1. Only a change of it counts.
    pub lever: f64,
    /// Moves the pitch trim of raw controls, from -1 to 1.
    pub trim: f64,
    /// From 0 to 1.
    pub brake: f64,
    /// Raises or lowers the gear.
    pub gear: bool,
    /// Moves the flaps to their next stop.
    pub flaps: bool,
    /// The trigger.
    pub guns: bool,
    /// Launches a missile.
    pub missile: bool,
    /// Drops flares.
    pub flares: bool,
    /// Picks another target.
    pub next_target: bool,
}

/// The levers in the player's cockpit, and who has the stick.
#[derive(Clone, Debug)]
pub struct Player {
    /// Where the throttle, flaps and gear are set.
    pub levers: Controls,
    /// Where the instructor is flying to, while the mouse has control.
    pub aim: Option<DVec3>,
    /// Whether the player has steered yet. Until then the instructor keeps the aircraft off the ground.
    pub has_steered: bool,
    /// Whether the instructor has taken over to bring the aircraft back onto the map.
    pub turning_back: bool,
    stick: DVec3,
    trim: f64,
    /// Whether the wheel has put the brakes on. It cannot be held, so they stay on until the throttle opens.
    brakes_latched: bool,
    last: Option<Commands>,
    first_course: DVec3,
}

impl Player {
    pub(super) fn new(plane: &Plane) -> Self {
        let surfaces = plane.aircraft.surfaces;
        Self {
            levers: Controls { pitch: 0.0, ..surfaces },
            aim: None,
            has_steered: false,
            turning_back: false,
            stick: DVec3::ZERO,
            trim: surfaces.pitch,
            brakes_latched: false,
            last: None,
            first_course: plane.course(),
        }
    }

    pub(super) fn orders(&mut self, commands: &Commands, plane: &Plane, map: &Map, dt: f64) -> Orders {
        let last = self.last.replace(*commands).unwrap_or(*commands);
        self.move_levers(commands, &last, plane, dt);
        let wanted = commands.stick.clamp(DVec3::NEG_ONE, DVec3::ONE);
        let keyed = wanted.abs().cmpeq(DVec3::ONE) & (wanted * self.stick).cmpge(DVec3::ZERO);
        let reach = dt / DVec3::select(keyed, DVec3::splat(KEY_RAMP), DVec3::splat(STICK_RAMP));
        self.stick += (wanted - self.stick).clamp(-reach, reach);
        if commands.scheme != Scheme::MouseAim || commands.stick != DVec3::ZERO {
            self.aim = None;
        } else if commands.aim != last.aim {
            self.aim = commands.aim.try_normalize();
        }
        self.has_steered |= self.aim.is_some() || commands.stick != DVec3::ZERO || plane.aircraft.on_ground();

        let homeward = with_slope(-plane.position(), 0.0);
        let (stray, heading_home) = (map.beyond_edge(plane.position()), plane.course().dot(homeward) > 0.9);
        self.turning_back = stray > Map::TURN_BACK || self.turning_back && !heading_home;
        let escort = |course| {
            instructor::fly_along(&plane.aircraft, clear_of_ground(plane, map, course, 45.0, 12.0), self.levers)
        };
        let stick = Controls { roll: self.stick.x, pitch: self.stick.y, yaw: self.stick.z, ..self.levers };
        let controls = match self.aim {
            _ if self.turning_back => {
                self.aim = self.aim.and(Some(homeward));
                escort(homeward)
            }
            _ if !self.has_steered => escort(self.first_course),
            Some(aim) if plane.mark.is_some() => instructor::point_along(&plane.aircraft, aim, self.levers),
            Some(aim) => instructor::fly_along(&plane.aircraft, aim, self.levers),
            None if commands.scheme == Scheme::Raw => Controls { pitch: stick.pitch + self.trim, ..stick },
            None => instructor::assist(&plane.aircraft, stick),
        };
        Orders { controls, guns: commands.guns, missile: commands.missile, flares: commands.flares }
    }

    fn move_levers(&mut self, commands: &Commands, last: &Commands, plane: &Plane, dt: f64) {
        let levers = &mut self.levers;
        let throttle = if commands.lever == last.lever { levers.throttle } else { commands.lever };
        levers.throttle =
            (throttle + commands.throttle * dt / THROTTLE_RAMP + commands.notches * THROTTLE_NOTCH).clamp(0.0, 1.0);
        let on_ground = plane.aircraft.on_ground();
        // Closing the throttle further brakes, and the brakes hold by themselves at a standstill.
        let idle = levers.throttle == 0.0;
        self.brakes_latched = idle && (self.brakes_latched || on_ground && commands.notches < 0.0);
        let holding = idle && (commands.throttle < 0.0 || self.brakes_latched || plane.velocity().length() < 2.0);
        levers.brake = commands.brake.max(f64::from(holding));
        if commands.gear && !on_ground && plane.aircraft.airframe().gear.retracts {
            levers.gear = 1.0 - levers.gear;
        }
        if commands.flaps {
            levers.flaps = (levers.flaps + 0.5) % 1.5;
        }
        self.trim = (self.trim + commands.trim * 0.15 * dt).clamp(-0.6, 0.6);
    }
}
