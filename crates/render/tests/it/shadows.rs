//! The shadows that objects cast in the sun.

use alula_assets::{Color, Image, model::Blend, shapes};
use alula_math::{DVec3, Quat, Transform, Vec3};
use alula_render::{Material, Quality};

use crate::studio::*;

fn sunny_floor(at: DVec3) -> Studio {
    let mut studio = Studio::new();
    studio.settings = Quality::High.into();
    studio.environment.sun = alula_render::Sun { direction: Vec3::new(1.0, 1.0, 0.0), ..Default::default() };
    studio.place(shapes::plane([1000.0; 2], 1), Material { roughness: 1.0, ..GREY.into() }, at);
    studio
}

#[test]
fn a_shadow_falls_away_from_the_sun_in_every_cascade_and_follows_its_caster() {
    for origin in [DVec3::ZERO, DVec3::splat(100_000.0)] {
        let mut studio = sunny_floor(origin);
        let (_, caster) = studio.place(shapes::cuboid(Vec3::ONE), RED, origin);
        for height in [6.0, 20.0, 60.0, 150.0] {
            let (size, at) = (height / 6.0, |x: f64, y: f64, z: f64| (origin + DVec3::new(x, y, z)).to_array());
            studio.look_from(at(0.0, height, 0.01), at(0.0, 0.0, 0.0));
            for z in [-size, size] {
                studio.set_transform(caster, &Transform::from(at(size, 2.0 * size, z)).with_uniform_scale(size as f32));
                let picture = studio.shoot();
                assert_color(picture.at(at(-size, 0.0, z)), Color::BLACK);
                assert!(picture.at(at(-size, 0.0, -z)).g > 0.3, "{height} m: the old shadow is still there");
            }
        }
    }
}

#[test]
fn a_caster_far_outside_the_view_still_casts_unless_told_not_to() {
    let mut studio = sunny_floor(DVec3::ZERO);
    let (_, caster) = studio.place(shapes::cuboid(Vec3::splat(2.0)), RED, [900.0, 900.0, 0.0]);
    studio.look_from([0.0, 5.0, 5.0], [0.0; 3]);
    assert_color(studio.shoot().at([0.0; 3]), Color::BLACK);
    studio.set_casts_shadow(caster, false);
    assert!(studio.shoot().at([0.0; 3]).g > 0.3);
}

#[test]
fn a_lit_surface_does_not_shade_itself_at_any_angle() {
    let mut studio = sunny_floor(DVec3::ZERO);
    studio.look_from([0.0, 4.0, 0.0], [3.0, 0.0, -9.0]);
    for (quality, rise) in
        [(Quality::Low, 0.08), (Quality::Low, 1.0), (Quality::High, 0.08), (Quality::High, 0.5), (Quality::High, 9.0)]
    {
        (studio.settings, studio.environment.exposure) = (quality.into(), 3.0);
        studio.environment.sun.direction = Vec3::new(1.0, rise, 0.4);
        let [with, without] = [200.0, 0.0].map(|distance| {
            studio.environment.sun.shadow_distance = distance;
            studio.shoot()
        });
        assert_eq!(with.changes_from(&without), 0, "{quality}, sun rising {rise}");
    }
}

#[test]
fn a_shadow_holds_still_while_the_camera_moves() {
    let mut studio = sunny_floor(DVec3::ZERO);
    studio.settings.shadow_size = 64;
    studio.place(
        shapes::cuboid([1.0, 0.1, 1.0]),
        RED,
        Transform::from_xyz(6.0, 6.0, 0.0).with_rotation(Quat::from_rotation_y(0.5)),
    );
    // Straight down and orthographic, so moving along the line of sight and by whole pixels changes only the cascades.
    studio.camera.transform = Transform::from_xyz(0.0, 3.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let first = studio.shoot();
    assert!(first.count(|color| (0.05..0.3).contains(&color.g)) > 100, "the edge should be soft");
    for pixels in 1..5 {
        studio.camera.transform.translate([1.0 / 32.0, 0.37, 0.0]);
        let moved = studio.shoot();
        for (x, y) in (0..128).flat_map(|y| (0..120).map(move |x| (x, y))) {
            assert_color(moved.pixel(x, y), first.pixel(x + pixels, y));
        }
    }
}

#[test]
fn the_sun_shines_through_a_cutout() {
    let mut studio = sunny_floor(DVec3::ZERO);
    let texture = Some(studio.add_texture(&Image::from_fn(16, 16, |x, _| [if x < 8 { 0 } else { 255 }; 4])).unwrap());
    let material = Material { texture, blend: Blend::Cutout(0.5), ..Default::default() };
    studio.place(shapes::plane([2.0; 2], 1), material, [9.0, 9.0, 0.0]);
    studio.look_from([0.0, 4.0, 0.1], [0.0; 3]);
    let picture = studio.shoot();
    assert!(picture.at([-0.5, 0.0, 0.0]).g > 0.3);
    assert_color(picture.at([0.5, 0.0, 0.0]), Color::BLACK);
}

#[test]
fn a_slope_whose_normals_were_smoothed_towards_the_sun_does_not_shade_itself() {
    let mut studio = Studio::new();
    studio.environment.sun = alula_render::Sun { direction: Vec3::new(1.0, 0.25, 0.0), ..Default::default() };
    let mut wing = shapes::plane([6.0; 2], 1);
    wing.normals.fill(studio.environment.sun.direction.normalize());
    studio.place(wing, Material { roughness: 1.0, ..GREY.into() }, [0.0; 3]);
    studio.look_from([0.0, 4.0, 0.1], [0.0; 3]);
    assert_eq!(studio.shoot().count(|color| color.g < 0.45), 0);
}

#[test]
fn a_simplified_model_is_not_shaded_by_the_finer_level_in_the_shadow_map() {
    let mut studio = Studio::new();
    (studio.settings, studio.size) = (Quality::Ultra.into(), [96, 96]);
    (studio.settings.model_error, studio.settings.shadow_size) = (1.0, 2048);
    studio.environment.sun = alula_render::Sun { direction: Vec3::new(0.3, 0.5, 1.0), ..Default::default() };
    studio.place(shapes::sphere(1.0, 64, 32), Material { roughness: 1.0, ..GREY.into() }, [0.0; 3]);
    for distance in [3.0, 5.0, 8.0] {
        studio.look_from([0.0, 0.0, distance], [0.0; 3]);
        let [with, without] = [20.0, 0.0].map(|reach| {
            studio.environment.sun.shadow_distance = reach;
            studio.shoot()
        });
        let darkened = with.pixels().zip(without.pixels()).filter(|(with, without)| with.g < without.g - 0.1);
        assert_eq!(darkened.count(), 0, "from {distance} m");
    }
}
