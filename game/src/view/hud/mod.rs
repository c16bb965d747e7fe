//! The head-up display. It is laid out on a screen 720 units tall.

mod gauges;
mod help;
mod map;
mod messages;
mod panel;
mod phrase;
mod sight;

use alula::{input::Input, prelude::*};

pub(super) use self::panel::Dial;
use super::{Viewpoint, chart::Chart, news::News, rig::Rig};
use crate::{
    settings::Settings,
    sim::{Plane, Sortie},
};

pub(crate) const INK: Color = Color::linear(0.93, 0.96, 1.0);
pub(crate) const AMBER: Color = Color::linear(1.0, 0.46, 0.045);
const RED: Color = Color::linear(1.0, 0.1, 0.06);
const BLUE: Color = Color::linear(0.2, 0.62, 1.0);
const SHADE: Color = Color::linear(0.004, 0.007, 0.012).with_alpha(0.72);

/// All that the HUD shows in one frame.
pub(super) struct Hud<'a> {
    pub sortie: &'a Sortie,
    pub settings: &'a Settings,
    pub input: &'a Input,
    pub camera: Camera,
    pub viewpoint: Viewpoint,
    /// Where each aircraft is drawn.
    pub drawn: &'a [Transform],
    /// Where the mouse points.
    pub aim: Option<DVec3>,
    /// The player's.
    pub rig: &'a Rig,
    pub chart: &'a Chart,
    /// Where the best run is drawn, while it can be seen.
    pub ghost: Option<DVec3>,
    /// Whether the list of controls is up.
    pub shows_help: bool,
    /// How many seconds ahead of the ghost the player was at the last gate.
    pub lead: Option<f64>,
    pub news: News,
    /// How long it lasts, if this is a replay.
    pub replay_seconds: Option<f64>,
}

impl Hud<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let scale = (canvas.size().y / 720.0).min(canvas.size().x / 1_000.0) * self.settings.hud_scale;
        canvas.scaled(scale, |canvas| {
            if self.viewpoint == Viewpoint::FlyBy {
                return self.messages(canvas);
            }
            self.sight(canvas);
            self.panel(canvas);
            self.gauges(canvas);
            self.map(canvas);
            self.messages(canvas);
        });
    }

    fn plane(&self) -> &Plane {
        self.sortie.own_plane()
    }

    /// Where a point of the world is on the canvas, unless it is behind the camera.
    fn project(&self, canvas: &Canvas, point: DVec3) -> Option<Vec2> {
        let size = canvas.size();
        self.camera.project(point, Viewport::sized(size.x, size.y)).filter(|at| at.abs().max_element() < 1e4)
    }

    /// Where a direction vanishes on the canvas.
    fn vanish(&self, canvas: &Canvas, direction: DVec3) -> Option<Vec2> {
        self.project(canvas, self.camera.position() + direction * 1e5)
    }
}

/// The scale at which a plate of that height stays in its corner, clear of the speed and the height.
fn fit_in_corner(canvas: &Canvas, height: f32) -> f32 {
    ((0.5 * canvas.size().y - 70.0) / (height + 20.0)).min(1.0)
}

fn text(size: f32) -> TextStyle {
    TextStyle::new(size).color(INK).anchor(Anchor::Center).outline(0.7, SHADE.with_alpha(0.4)).shadow()
}

/// Small spaced capitals.
fn caption() -> TextStyle {
    text(12.0).bold().spacing(0.1)
}

/// A line with a dark edge, which shows against both snow and forest.
fn stroke<const N: usize>(canvas: &mut Canvas, points: [Vec2; N], width: f32, color: Color) {
    canvas.polyline(points, width + 2.0, SHADE.with_alpha(0.85 * color.a));
    canvas.polyline(points, width, color);
}

fn ring(canvas: &mut Canvas, centre: Vec2, radius: f32, width: f32, color: Color) {
    canvas.circle_outline(centre, radius, width + 2.0, SHADE.with_alpha(0.85 * color.a));
    canvas.circle_outline(centre, radius, width, color);
}

fn bar(canvas: &mut Canvas, rect: Rect, share: f64, color: Color) {
    canvas.rounded_rect(rect, 2.0, INK.with_alpha(0.18));
    canvas.rounded_rect(Rect::new(rect.min.x, rect.min.y, rect.width() * share as f32, rect.height()), 2.0, color);
}
