//! Lights other than the sun.

use alula_assets::Color;
use alula_math::{DVec3, Transform, Vec3};
use alula_render::{Light, Material, Sky};

use crate::studio::*;

fn white_wall() -> Studio {
    let mut studio = Studio::new();
    studio.place(card(40.0), Material { roughness: 1.0, ..Color::WHITE.into() }, [0.0; 3]);
    studio
}

#[test]
fn ambient_light_reaches_what_nothing_else_does() {
    let mut studio = white_wall();
    studio.environment.sky = Sky::Plain { background: Color::BLACK, ambient: BLUE.scaled(0.5) };
    assert_color(studio.shoot().pixel(64, 64), BLUE.scaled(0.51));
}

#[test]
fn a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range() {
    let mut studio = white_wall();
    let light = studio.add_light(Light { intensity: 0.5, ..Light::point(Color::WHITE, 50.0).at([0.0, 0.0, 1.0]) });
    assert_color(studio.shoot().at([0.0; 3]), GREY);
    studio.light_mut(light).unwrap().transform.translation.z = 2.0;
    assert_color(studio.shoot().at([0.0; 3]), GREY.scaled(0.25));
    studio.light_mut(light).unwrap().range = 2.4;
    let picture = studio.shoot();
    assert!(picture.at([0.0; 3]).g > 0.01 && picture.at([1.4, 0.0, 0.0]).g == 0.0);
    studio.remove_light(light);
    assert_eq!(studio.shoot().count(|color| color.g > 0.0), 0);
}

#[test]
fn a_spot_lights_its_cone_and_a_directional_light_everything() {
    let mut studio = white_wall();
    let aimed = Transform::from_xyz(0.0, 0.0, 3.0).looking_at([1.0, 1.0, 0.0], Vec3::Y);
    studio.add_light(Light::spot(RED, 12.0, 0.2).at(aimed));
    studio.add_light(Light::directional(BLUE).at([500.0, 0.0, -9.0]));
    let picture = studio.shoot();
    assert!(picture.at([1.0, 1.0, 0.0]).r > 0.3);
    assert_color(picture.at([0.0; 3]), BLUE);
    assert_color(picture.at([-1.9, -1.9, 0.0]), BLUE);
}

#[test]
fn many_lights_sum_as_they_should_at_every_pixel() {
    let mut studio = white_wall();
    let mut random = fastrand::Rng::with_seed(7);
    let mut spread = |reach: f64| (random.f64() * 2.0 - 1.0) * reach;
    let lights: Vec<_> =
        (0..256).map(|_| (DVec3::new(spread(12.0), spread(12.0), 0.8 + spread(0.3)), 2.0 + spread(1.0))).collect();
    for &(at, range) in &lights {
        studio.add_light(Light { intensity: 0.06, ..Light::point(Color::WHITE, range as f32).at(at) });
    }
    studio.look_from([0.0, -9.0, 3.0], [1.0, -3.0, 0.0]);
    let picture = studio.shoot();

    let viewport = alula_math::Viewport::sized(128.0, 128.0);
    for (x, y) in (30..128).flat_map(|y| (0..128).map(move |x| (x, y))) {
        let ray = studio.camera.ray([x as f32 + 0.5, y as f32 + 0.5].into(), viewport);
        let point = ray.at(-ray.origin.z / ray.direction.z);
        let light = |&(at, range): &(DVec3, f64)| {
            let distance = at.distance(point);
            0.06 * at.z / distance.powi(3) * (1.0 - (distance / range).powi(4)).max(0.0).powi(2)
        };
        let (seen, expected) = (f64::from(picture.pixel(x, y).g), lights.iter().map(light).sum::<f64>());
        assert!((seen - expected).abs() < 0.003 + 0.12 * expected, "at {x}, {y}: {seen}, not {expected}");
    }
}
