//! The pictures on the menus.

use std::f32::consts::{FRAC_PI_2, PI};

use alula::{prelude::*, render::Paint};

use crate::{
    content::Medal,
    view::{AMBER, INK},
};

pub(super) const NIGHT: Color = Color::linear(0.003, 0.006, 0.012);

pub(super) fn text(size: f32) -> TextStyle {
    TextStyle::new(size).color(INK).shadow()
}

/// Darkens the left of the picture, for a menu to stand on.
pub(super) fn veil(canvas: &mut Canvas) {
    // Blending is in linear light, so the curve is squared to look even.
    let shade = |x: f32| {
        let clear = 0.5 - 0.5 * (PI * ((x - 280.0) / 560.0).clamp(0.0, 1.0)).cos();
        NIGHT.with_alpha(1.0 - (0.27 + 0.73 * clear).powi(2))
    };
    for strip in 0..21u8 {
        let [left, right] = [strip, strip + 1].map(|edge| canvas.snap([40.0 * f32::from(edge), 0.0]).x);
        canvas.rect([left, 0.0, right - left, canvas.size().y], Paint::Horizontal(shade(left), shade(right)));
    }
}

/// The game's name under a skyline.
pub(super) fn logo(canvas: &mut Canvas) {
    let skyline = [[0.0, 0.0], [96.0, 0.0], [150.0, -62.0], [190.0, -22.0], [216.0, -44.0], [262.0, 0.0], [392.0, 0.0]];
    canvas.polyline(skyline.map(|point| Vec2::new(72.0, 132.0) + Vec2::from(point)), 5.0, AMBER);
    canvas.text([268.0, 180.0], "RIDGELINE", text(66.0).bold().spacing(0.09).anchor(Anchor::Center));
}

pub(super) fn medal_name(medal: Medal) -> &'static str {
    match medal {
        Medal::Bronze => "Bronze",
        Medal::Silver => "Silver",
        Medal::Gold => "Gold",
    }
}

/// A medal with one, two or three stars, or the empty place for one.
pub(super) fn medal(canvas: &mut Canvas, centre: Vec2, radius: f32, medal: Medal, earned: bool) {
    let (stars, light, dark) = match medal {
        Medal::Bronze => (1u8, 0xe2a06a, 0x96552a),
        Medal::Silver => (2, 0xf1f4f8, 0x8f99a6),
        Medal::Gold => (3, 0xffe38a, 0xd2911a),
    };
    let ink = if earned { Color::hex(dark).scaled(0.3) } else { INK.with_alpha(0.35) };
    if earned {
        canvas.circle(centre, radius, Paint::Vertical(Color::hex(light), Color::hex(dark)));
    }
    canvas.circle_outline(centre, 0.86 * radius, 0.05 * radius, ink.with_alpha(0.35));
    for star in 0..stars {
        let size = radius * [0.5, 0.36, 0.32][usize::from(stars - 1)];
        let turn = 2.0 * PI * f32::from(star) / f32::from(stars) - if stars == 2 { 0.0 } else { FRAC_PI_2 };
        let middle = centre + Vec2::from_angle(turn) * 0.38 * radius * f32::from(stars > 1);
        let corner = |corner: u8| {
            Vec2::from_angle(PI * f32::from(corner) / 5.0 - FRAC_PI_2) * size * [1.0, 0.42][usize::from(corner % 2)]
        };
        canvas.polygon((0..10).map(|index| middle + corner(index)), ink);
    }
}
