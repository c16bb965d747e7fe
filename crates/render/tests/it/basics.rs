//! Which way up, which side, and what is in front.

use alula_assets::{Color, Image, model::Cull, shapes};
use alula_math::{Transform, Vec3};
use alula_render::{Material, Quality, Sky};

use crate::studio::*;

#[test]
fn up_is_up_and_right_is_right() {
    let mut studio = Studio::new();
    studio.place(card(1.0), unlit(RED), [1.0, 1.0, 0.0]);
    studio.place(card(1.0), unlit(GREEN), [-1.0, 1.0, 0.0]);
    for perspective in [false, true] {
        if perspective {
            studio.look_from([0.0, 0.0, 3.5], [0.0; 3]);
        }
        let picture = studio.shoot();
        assert_color(picture.pixel(96, 32), RED);
        assert_color(picture.pixel(32, 32), GREEN);
        assert_color(picture.pixel(96, 96), Color::BLACK);
    }
}

#[test]
fn a_texture_starts_at_the_top_left() {
    let mut studio = Studio::new();
    let corners = [RED, GREEN, BLUE, GREY];
    let image = Image::from_fn(16, 16, |x, y| corners[(y / 8 * 2 + x / 8) as usize].to_srgb8());
    let texture = Some(studio.add_texture(&image).unwrap());
    studio.place(card(4.0), Material { texture, ..unlit(Color::WHITE) }, [0.0; 3]);
    let picture = studio.shoot();
    for ([x, y], color) in [[32, 32], [96, 32], [32, 96], [96, 96]].into_iter().zip(corners) {
        assert_color(picture.pixel(x, y), color);
    }
}

#[test]
fn each_culling_mode_and_winding_shows_its_side() {
    let mut studio = Studio::new();
    let (model, object) = studio.place(card(2.0), unlit(RED), [0.0; 3]);
    let cases = [
        (Cull::Back, false, [true, false]),
        (Cull::Front, false, [false, true]),
        (Cull::None, false, [true, true]),
        (Cull::Back, true, [false, true]),
    ];
    for (cull, clockwise, shown) in cases {
        *studio.material_mut(model, 0).unwrap() = Material { cull, clockwise, ..unlit(RED) };
        // A mirrored object shows the same side as before.
        for scale in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)] {
            studio.set_transform(object, &Transform::IDENTITY.with_scale(scale));
            let seen = [5.0, -5.0].map(|z| {
                studio.look_from([0.0, 0.0, z], [0.0; 3]);
                alike(studio.shoot().pixel(64, 64), RED)
            });
            assert_eq!(seen, shown, "{cull:?}, clockwise {clockwise}, scale {scale}");
        }
    }
}

#[test]
fn the_nearer_hides_the_farther_even_100_km_out() {
    let mut studio = Studio::new();
    let far = 100_000.0;
    let (_, red) = studio.place(card(0.01), unlit(RED), [far, far, far]);
    studio.place(card(0.02), unlit(GREEN), [far, far, far - 0.001]);
    studio.look_from([far, far, far + 0.2], [far; 3]);
    assert_color(studio.shoot().pixel(64, 64), RED);
    studio.set_transform(red, &[far, far, far - 0.002].into());
    assert_color(studio.shoot().pixel(64, 64), GREEN);
}

#[test]
fn every_preset_draws_a_sunlit_scene_under_a_blue_sky() {
    let mut studio = Studio::new();
    studio.environment = Default::default();
    assert_eq!(studio.environment.sky, Sky::Atmosphere);
    studio.place(shapes::plane([20.0; 2], 1), GREY, [0.0; 3]);
    studio.place(shapes::sphere(1.0, 32, 16), RED, [0.0, 1.0, 0.0]);
    studio.look_from([0.0, 2.0, 6.0], [0.0, 1.0, 0.0]);
    for quality in Quality::ALL {
        studio.settings = quality.into();
        studio.draw();
        let picture = studio.shoot();
        let (sky, ball) = (picture.pixel(64, 2), picture.at([0.0, 1.0, 1.0]));
        assert!(sky.b > 0.25 && sky.b > 1.3 * sky.r, "{quality}: {sky:?}");
        assert!(ball.r > 0.25 && ball.g < 0.1, "{quality}: {ball:?}");
        assert!(picture.at([-1.2, 0.0, -0.3]).g < 0.6 * picture.at([2.0, 0.0, 1.0]).g, "{quality}: no shadow");
    }
}
