//! Flat shapes and sprites.

use std::f32::consts::{FRAC_PI_2, PI};

use alula_assets::{Color, Image};
use alula_math::{Aabb, Transform};
use alula_render::{Canvas, Paint, Quality, Rect, Sprite};

use crate::studio::*;

impl Studio {
    /// A picture of a fresh canvas, at that many pixels to the logical one.
    pub(crate) fn paint(&mut self, scale: f32, draw: impl FnOnce(&mut Canvas)) -> Picture {
        self.canvas.begin(self.size, scale);
        draw(&mut self.canvas);
        self.shoot()
    }
}

impl Picture {
    /// The area, in pixels, that full red would need to give as much red light.
    pub(crate) fn ink(&self) -> f32 {
        self.pixels().map(|color| color.r).sum()
    }
}

#[test]
fn rectangles_are_crisp_in_order_and_from_the_top_left_at_any_scale() {
    let mut studio = Studio::new();
    for scale in [1, 2] {
        let picture = studio.paint(scale as f32, |canvas| {
            canvas.rect([10.0, 4.0, 20.0, 8.0], GREEN);
            canvas.rect([10.0, 4.0, 10.0, 8.0], RED);
        });
        assert_color(picture.pixel(10 * scale, 4 * scale), RED);
        assert_color(picture.pixel(30 * scale - 1, 12 * scale - 1), GREEN);
        assert_eq!(picture.count(|color| !alike(color, Color::BLACK)), (160 * scale * scale) as usize);
    }
}

#[test]
fn every_shape_covers_its_true_area_with_smooth_edges() {
    const INK: Color = Color::WHITE;
    const DENTED: [[f32; 2]; 4] = [[10.0, 10.0], [100.0, 50.0], [10.0, 90.0], [40.0, 50.0]];
    type Draw = fn(&mut Canvas);
    let shapes: [(Draw, f32); 11] = [
        (|canvas| canvas.line([10.0, 10.0], [90.0, 70.0], 3.0, INK), 300.0),
        (|canvas| canvas.line([10.0, 10.0], [90.0, 70.0], 0.4, INK), 40.0),
        (|canvas| canvas.polyline([[10.5, 10.5], [70.5, 10.5], [70.5, 50.5]], 6.0, INK), 600.0),
        (|canvas| canvas.circle([64.0, 64.0], 30.0, INK), PI * 900.0),
        (|canvas| canvas.circle_outline([64.0, 64.0], 40.0, 2.0, INK), PI * 160.0),
        (|canvas| canvas.arc([64.0, 64.0], 40.0, 0.3..1.8, 5.0, INK), 300.0),
        (|canvas| canvas.sector([64.0, 64.0], 40.0, 0.5..4.5, INK), 3200.0),
        (|canvas| canvas.rounded_rect([10.0, 10.0, 80.0, 40.0], 99.0, INK), 1600.0 + PI * 400.0),
        (|canvas| canvas.rect([10.0, 10.3, 100.0, 0.5], INK), 50.0),
        (|canvas| canvas.polygon(DENTED, INK), 2400.0),
        (|canvas| canvas.polygon(DENTED.into_iter().rev(), INK), 2400.0),
    ];
    let mut studio = Studio::new();
    for (index, (draw, area)) in shapes.into_iter().enumerate() {
        let picture = studio.paint(1.0, draw);
        let tolerance = if area > 100.0 { 0.02 } else { 0.2 };
        assert!((picture.ink() / area - 1.0).abs() < tolerance, "shape {index} covers {}, not {area}", picture.ink());
        assert!(picture.count(|color| (0.1..0.9).contains(&color.r)) > 50, "shape {index} is jagged");
    }
}

#[test]
fn gradients_and_opacity_blend_in_linear_light() {
    let picture = Studio::new().paint(1.0, |canvas| {
        canvas.rect([0.0, 0.0, 127.0, 20.0], Paint::Horizontal(RED, BLUE));
        canvas.rect([0.0, 21.0, 20.0, 101.0], Paint::Vertical(GREEN, Color::CLEAR));
        canvas.circle([60.5, 60.5], 30.0, Paint::Radial(RED, GREEN));
        canvas.faded(0.5, |canvas| canvas.rect([100.0, 100.0, 20.0, 20.0], GREEN.with_alpha(0.5)));
        canvas.shadow([100.5, 30.0, 40.0, 50.0], 0.0, 8.0, BLUE);
    });
    assert_color(picture.pixel(31, 10), RED.lerp(BLUE, 0.25));
    assert_color(picture.pixel(10, 96), GREEN.scaled(0.25));
    assert_color(picture.pixel(60, 60), RED);
    assert_color(picture.pixel(110, 110), GREEN.scaled(0.25));
    for (x, share) in [(91, 0.0), (100, 0.5), (110, 1.0)] {
        assert_color(picture.pixel(x, 55), BLUE.scaled(share));
    }
}

#[test]
fn clips_nest_and_turns_are_clockwise() {
    let picture = Studio::new().paint(2.0, |canvas| {
        canvas.clipped([-5.0, 0.0, 25.0, 20.0], |canvas| {
            canvas.clipped([10.0, 15.0, 900.0, 900.0], |canvas| canvas.rect(canvas.bounds(), RED));
            canvas.clipped([30.0, 30.0, 5.0, 5.0], |canvas| canvas.rect(canvas.bounds(), BLUE));
        });
        canvas.rotated([40.0, 40.0], FRAC_PI_2, |canvas| canvas.line([0.0, 0.0], [20.0, 0.0], 4.0, GREEN));
    });
    assert_eq!(picture.count(|color| color.r > 0.01), 200);
    assert_eq!(picture.count(|color| color.b > 0.01), 0);
    assert_color(picture.pixel(20, 30), RED);
    assert_color(picture.pixel(80, 110), GREEN);
}

#[test]
fn sprites_are_upright_cut_from_sheets_and_tinted() {
    let mut studio = Studio::new();
    let corners = [RED, GREEN, BLUE, Color::WHITE.with_alpha(0.5)];
    let texture = studio.add_texture(&Image::from_fn(2, 2, |x, y| corners[(y * 2 + x) as usize].to_srgb8())).unwrap();
    let picture = studio.paint(1.0, |canvas| {
        canvas.sprite([0.0, 0.0, 64.0, 64.0], Sprite { pixelated: true, ..texture.into() });
        canvas.sprite(
            [64.0, 64.0, 64.0, 64.0],
            Sprite { tint: GREEN, pixelated: true, ..Sprite::cell(texture, [2, 2], 3) },
        );
        canvas.sprite([64.0, 0.0, 63.0, 64.0], texture);
        canvas.rect([0.0, 100.0, 9.0, 9.0], BLUE);
    });
    for ([x, y], color) in [[31, 31], [32, 31], [31, 32], [32, 32]].into_iter().zip([RED, GREEN, BLUE, GREY]) {
        assert_color(picture.pixel(x, y), color);
    }
    assert_color(picture.pixel(70, 70), GREEN.scaled(0.5));
    assert_color(picture.pixel(95, 2), RED.lerp(GREEN, 0.5));
    assert_color(picture.pixel(4, 104), BLUE);
}

#[test]
fn the_canvas_is_untouched_by_the_scenes_exposure_and_scale() {
    let mut studio = Studio::new();
    studio.settings = Quality::High.into();
    (studio.settings.render_scale, studio.environment.exposure, studio.environment.bloom) = (0.25, 9.0, 0.5);
    let picture = studio.paint(1.0, |canvas| canvas.rect([3.0, 3.0, 1.0, 1.0], Color::WHITE));
    assert_eq!((picture.image.pixel(3, 3), picture.ink()), ([255; 4], 1.0));
}

#[test]
fn nonsense_draws_nothing() {
    let picture = Studio::new().paint(1.0, |canvas| {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            canvas.line([0.0, bad], [50.0, 50.0], 2.0, RED);
            canvas.line([0.0, 0.0], [50.0, 50.0], bad, RED);
            canvas.circle([50.0, 50.0], bad, RED);
            canvas.arc([bad, 50.0], 9.0, 0.0..bad, 2.0, RED);
            canvas.shadow([9.0, 9.0, 50.0, 50.0], 0.0, bad, RED);
            canvas.text([bad, 9.0], "text", 20.0);
            canvas.text([9.0, 9.0], "text", bad);
            canvas.label([f64::from(bad); 3], "text", 20.0);
            canvas.scaled(bad, |canvas| canvas.rect([0.0, 0.0, 9.0, 9.0], RED));
        }
        canvas.rect(Rect::new(50.0, 50.0, -20.0, 20.0), RED);
        canvas.circle([50.0, 50.0], -9.0, RED);
        canvas.polygon([[1.0, 1.0], [9.0, 9.0], [5.0, 5.0]], RED);
        canvas.polyline([[5.0, 5.0]; 3], 4.0, RED);
        canvas.scaled(0.0, |canvas| canvas.text([0.0, 0.0], "text", 20.0));
    });
    assert_eq!(picture.ink(), 0.0);
}

#[test]
fn debug_lines_go_behind_things_far_from_the_origin() {
    let mut studio = Studio::new();
    studio.camera.transform.translation.x = 1e7;
    studio.place(card(1.0), unlit(BLUE), [1e7 + 1.0, 1.0, 0.0]);
    let picture = studio.paint(1.0, |canvas| {
        canvas.line_3d([1e7 - 2.0, 1.01, -1.0], [1e7 + 2.0, 1.01, -1.0], RED);
        canvas.box_3d(Aabb::new([-0.49; 3], [0.49; 3]), &Transform::from_xyz(1e7, -1.0, 0.0), GREEN);
    });
    assert_color(picture.pixel(20, 31), RED);
    assert_eq!(picture.count(|color| alike(color, RED)), 96);
    assert!(picture.count(|color| alike(color, GREEN)).abs_diff(124) < 5);
}
