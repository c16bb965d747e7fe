//! The cameras, and the mouse's aim.

use std::str::FromStr;

use alula::{prelude::*, terrain::Prop};
use alula_data::is_same_name;

use super::rig::Rig;
use crate::{
    settings::Settings,
    sim::{Event, Mark, Scheme, Sortie},
};

/// Radians of aim for each count of the mouse.
const MOUSE_ANGLE: f32 = 0.0014;

/// Where the player watches from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewpoint {
    /// Behind the aircraft.
    #[default]
    Chase,
    /// The pilot's seat.
    Cockpit,
    /// Beside its path, as it goes past.
    FlyBy,
    /// Circling slowly, behind the menus.
    Showcase,
}

impl Viewpoint {
    /// The one that the camera key goes to.
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Chase => Self::Cockpit,
            Self::Cockpit => Self::FlyBy,
            Self::FlyBy | Self::Showcase => Self::Chase,
        }
    }
}

impl FromStr for Viewpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = [("chase", Self::Chase), ("cockpit", Self::Cockpit), ("fly-by", Self::FlyBy)];
        let found = names.into_iter().find(|(name, _)| is_same_name(name, text));
        found.map(|(_, viewpoint)| viewpoint).ok_or("expected chase, cockpit or fly-by")
    }
}

/// Moves the camera. All its turning is in quaternions, so nothing flips at the vertical.
#[derive(Debug, Default)]
pub struct Director {
    /// The view in use.
    pub viewpoint: Viewpoint,
    /// The mouse's aim along -Z and the top of the screen along Y, while the mouse has control.
    aim: Option<Quat>,
    /// The step after which the mouse last moved. The sortie knows of that only from the next step on.
    aimed_at: Option<u64>,
    /// The way the chase camera faces.
    rotation: Option<Quat>,
    /// The turn of the head, to the right and up.
    glance: Vec2,
    fly_by: Option<DVec3>,
    jolt: f32,
    /// How many metres the load presses the pilot into the seat.
    sag: f32,
    /// Seconds since the player's aircraft was wrecked.
    aftermath: f32,
    clock: f32,
}

impl Director {
    /// Jumps to a new flight.
    pub(super) fn cut(&mut self) {
        *self = Self { viewpoint: self.viewpoint, ..Self::default() };
    }

    /// Where the mouse points, while it has control.
    pub(crate) fn aim(&self) -> Option<DVec3> {
        self.aim.map(|aim| (aim * Vec3::NEG_Z).as_dvec3())
    }

    /// Lets a step's events shake the camera.
    pub(super) fn feel(&mut self, sortie: &Sortie) {
        for event in &sortie.events {
            let jolt = match *event {
                Event::Shot(0) => 0.22,
                Event::Hit { victim: Mark::Plane(0), .. } => 0.8,
                Event::Touchdown(0, sink_rate) => 0.25 * sink_rate,
                Event::Explosion(at, _) => 1.5 - at.distance(sortie.own_plane().position()) / 120.0,
                _ => 0.0,
            };
            self.jolt = self.jolt.max(jolt as f32);
        }
    }

    /// How hard the aircraft is shaking, from 0 to about 1.
    pub(super) fn tremor(&self, sortie: &Sortie) -> f32 {
        let (plane, readings) = (sortie.own_plane(), sortie.own_plane().aircraft.readings());
        let buffet =
            ((readings.stall_approach - 0.75) * 1.6).clamp(0.0, 0.7) * (readings.dynamic_pressure / 600.0).min(1.0);
        let wheels = if plane.aircraft.on_ground() { (plane.velocity().length() / 250.0).min(0.15) } else { 0.0 };
        self.jolt + if plane.is_flying() { (buffet + wheels) as f32 } else { 0.0 }
    }

    /// Reads the mouse and the look controls. The aim goes to later steps as an action.
    pub(super) fn read_controls(&mut self, cx: &mut Context, sortie: &Sortie, settings: &Settings, in_control: bool) {
        let dt = cx.time.delta();
        let flip = Vec2::new(1.0, if settings.invert_mouse { -1.0 } else { 1.0 });
        let mouse =
            Vec2::new(cx.input.axis("mouse.x"), cx.input.axis("mouse.y")) * flip * MOUSE_ANGLE * settings.sensitivity;
        let free_look = cx.input.held("flight.free_look");
        if free_look {
            self.glance = (self.glance + 1.6 * mouse).clamp(Vec2::new(-3.1, -1.3), Vec2::new(3.1, 1.3));
        } else {
            let stick = cx.input.direction("flight.look_x", "flight.look_y") * Vec2::new(2.8, 1.2);
            self.glance = self.glance.lerp(stick, approach(9.0, dt));
        }

        let plane = sortie.own_plane();
        let facing = self.rotation.unwrap_or(plane.transform().rotation);
        if self.aimed_at != Some(cx.time.steps()) {
            self.aim = sortie.player.aim.map(|aim| turned_to(self.aim.unwrap_or(facing), aim));
        }
        if mouse != Vec2::ZERO && !free_look && in_control && settings.scheme == Scheme::MouseAim {
            let aim = self.aim.unwrap_or_else(|| turned_to(facing, plane.course()));
            self.aim = Some(aim * Quat::from_rotation_y(-mouse.x) * Quat::from_rotation_x(mouse.y));
            self.aimed_at = Some(cx.time.steps());
            cx.input.set_vector("aim", self.aim().unwrap_or_default());
        }
        self.aim = self.aim.map(|aim| levelled(aim, approach(3.0, dt)));
    }

    /// Where the camera goes in this frame. `plane` is where the player's aircraft is drawn.
    pub(super) fn camera(
        &mut self,
        cx: &Context,
        sortie: &Sortie,
        viewpoint: Viewpoint,
        plane: Transform,
        rig: &Rig,
        settings: &Settings,
    ) -> Camera {
        let dt = if cx.time.paused { 0.0 } else { cx.time.delta() };
        let (player, centre) = (sortie.own_plane(), plane.translation);
        let span = rig.size;
        self.clock += dt;
        self.jolt *= 1.0 - approach(7.0, dt);
        self.aftermath = if player.wreck.is_some() { self.aftermath + dt } else { 0.0 };

        let watched = sortie.objective().filter(|_| cx.input.held("flight.target_view"));
        // On the stick, the camera leans only part of the way into a bank, which is easier on the eyes.
        let on_stick = plane.rotation
            * Quat::from_rotation_z(-0.8 * plane.right().y)
            * Quat::from_rotation_x(-0.5 * player.aircraft.readings().alpha.clamp(-0.3, 0.3) as f32);
        let (wanted, rate) = match (watched, self.aim) {
            _ if player.wreck.is_some() => (
                Transform::IDENTITY
                    .looking_to(plane.forward().with_y(0.0).normalize_or(Vec3::X).with_y(-0.4), Vec3::Y)
                    .rotation,
                2.0,
            ),
            (Some(point), _) => {
                (levelled(turned_to(self.rotation.unwrap_or(plane.rotation), point - centre), 0.5), 9.0)
            }
            (None, Some(aim)) => (aim, 9.0),
            (None, None) => (on_stick, 5.5),
        };
        let rotation = self.rotation.map_or(wanted, |from| from.slerp(wanted, approach(rate, dt)).normalize());
        self.rotation = Some(rotation);
        let head = Quat::from_rotation_y(-self.glance.x) * Quat::from_rotation_x(self.glance.y);

        let pace = (player.velocity().length() / player.aircraft.stall_speed()).clamp(1.5, 4.0) as f32;
        let mut field_of_view = (settings.field_of_view + 3.0 * (pace - 2.5)).to_radians();
        let mut eye = match viewpoint {
            Viewpoint::Chase => {
                let retreat = 1.0 + 4.0 * approach(1.5, self.aftermath);
                let offset = Vec3::new(0.0, 0.38, 1.42 + 0.04 * pace) * span * retreat;
                Transform::from_translation(centre + (rotation * head * offset).as_dvec3())
                    .with_rotation(rotation * head)
            }
            Viewpoint::Cockpit => {
                let looking = if watched.is_some() { 1.0 } else { 0.7 * f32::from(self.aim.is_some()) };
                let turn = Quat::from_rotation_arc(Vec3::NEG_Z, plane.rotation.inverse() * rotation * Vec3::NEG_Z);
                let pressed = 0.003 * (player.aircraft.readings().g.clamp(-4.0, 9.0) as f32 - 1.0);
                self.sag += (pressed - self.sag) * approach(5.0, dt);
                // Wider and a little down, to take in the instruments.
                field_of_view = (settings.field_of_view + 10.0).to_radians();
                let gaze = Quat::IDENTITY.slerp(turn, looking) * head * Quat::from_rotation_x(-0.07);
                plane * Transform::from_translation(rig.eye - Vec3::Y * self.sag).with_rotation(gaze)
            }
            Viewpoint::FlyBy => {
                let speed = player.velocity().length().max(12.0);
                let beside = (plane.right() * 1.8 + Vec3::Y * 0.5).as_dvec3() * f64::from(span);
                let post = self.fly_by.filter(|post| post.distance(centre) < 2.6 * speed + 30.0);
                let post = *self.fly_by.insert(post.unwrap_or_else(|| {
                    // It stands above the trees, unless the aircraft is among them.
                    let post = centre + player.course() * 2.4 * speed + beside;
                    let lowest =
                        sortie.map.surface_height(post) + player.aircraft.readings().clearance.min(Prop::TALLEST);
                    post.with_y(post.y.max(lowest))
                }));
                field_of_view = (2.0 * (1.2 * span / post.distance(centre) as f32).atan()).min(field_of_view);
                Transform::from_translation(post).looking_at(centre, Vec3::Y)
            }
            Viewpoint::Showcase => {
                let swing = Quat::from_rotation_y(0.75 + 0.5 * (0.11 * self.clock).sin()) * Quat::from_rotation_x(-0.1);
                let rotation =
                    Transform::IDENTITY.looking_to((rotation * Vec3::NEG_Z).with_y(0.0), Vec3::Y).rotation * swing;
                field_of_view = 0.72;
                Transform::from_translation(centre + (rotation * Vec3::new(-0.42, 0.2, 1.9) * span).as_dvec3())
                    .with_rotation(rotation)
            }
        };
        if viewpoint != Viewpoint::Cockpit {
            eye.translation.y = eye.translation.y.max(sortie.map.surface_height(eye.translation) + 1.2);
        }
        let wave = |hertz: f32| (self.clock * hertz).sin() * 0.6 + (self.clock * hertz * 1.73).sin() * 0.4;
        let shake = 0.007
            * self.tremor(sortie)
            * settings.shake
            * f32::from(matches!(viewpoint, Viewpoint::Chase | Viewpoint::Cockpit));
        eye.rotate_local(Quat::from_scaled_axis(Vec3::new(wave(53.0), wave(41.0), wave(31.0)) * shake));
        // A tall window sees as much from side to side as a square one does.
        let narrowness = (cx.canvas.size().y / cx.canvas.size().x.max(1.0)).clamp(1.0, 2.0);
        let field_of_view = 2.0 * ((0.5 * field_of_view).tan() * narrowness).atan();
        Camera { transform: eye, projection: Projection::perspective(field_of_view) }
    }
}

/// The share of a gap that closes in `dt` seconds at `rate` a second, whatever the frame rate.
fn approach(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}

/// Turns a view by the shortest way to look along `direction`.
fn turned_to(view: Quat, direction: DVec3) -> Quat {
    Quat::from_rotation_arc(view * Vec3::NEG_Z, direction.as_vec3().normalize_or(Vec3::Y)) * view
}

/// Rolls a view that `share` of the way to upright. Near the vertical, where upright means nothing, it is left alone.
fn levelled(view: Quat, share: f32) -> Quat {
    let sky = view.inverse() * Vec3::Y;
    (view * Quat::from_rotation_z(-sky.x.atan2(sky.y) * share * sky.truncate().length_squared())).normalize()
}
