//! Skies made of pictures.

use alula_assets::{Color, Image, shapes};
use alula_math::{Transform, Vec3};
use alula_render::{Material, Sky};

use crate::studio::*;

/// Each face's way, and the way that is up in its picture.
const FACES: [[Vec3; 2]; 6] = [
    [Vec3::X, Vec3::Y],
    [Vec3::NEG_X, Vec3::Y],
    [Vec3::Y, Vec3::Z],
    [Vec3::NEG_Y, Vec3::NEG_Z],
    [Vec3::NEG_Z, Vec3::Y],
    [Vec3::Z, Vec3::Y],
];

#[test]
fn six_pictures_are_each_in_their_place_and_the_right_way_round() {
    let mut studio = Studio::new();
    let color = |face: usize| Color::hsl(face as f32 * 60.0, 0.6, 0.4);
    let faces = [0, 1, 2, 3, 4, 5]
        .map(|face| Image::from_fn(16, 16, |x, y| if x < 8 && y < 8 { GREY } else { color(face) }.to_srgb8()));
    studio.environment.sky = Sky::Box(studio.add_skybox(faces.each_ref()).unwrap());
    studio.camera.projection = Default::default();
    for (face, [way, up]) in FACES.into_iter().enumerate() {
        studio.camera.transform = Transform::IDENTITY.looking_to(way, up);
        let picture = studio.shoot();
        assert_color(picture.pixel(20, 20), GREY);
        [[108, 20], [20, 108]].into_iter().for_each(|[x, y]| assert_color(picture.pixel(x, y), color(face)));
    }
}

#[test]
fn a_panorama_surrounds_the_scene_and_lights_it() {
    let mut studio = Studio::new();
    // The colour of each way says which way it is.
    let color = |way: Vec3| Color::linear(0.3 + 0.3 * way.x, 0.3 + 0.3 * way.y, 0.3 + 0.3 * way.z);
    let panorama = Image::from_fn(256, 128, |x, y| {
        let (turn, drop) =
            (((x as f32 + 0.5) / 128.0 - 1.0) * std::f32::consts::PI, (y as f32 + 0.5) / 128.0 * std::f32::consts::PI);
        color(Vec3::new(turn.sin() * drop.sin(), drop.cos(), -turn.cos() * drop.sin())).to_srgb8()
    });
    studio.environment.sky = Sky::Box(studio.add_panorama(&panorama).unwrap());
    studio.camera.projection = Default::default();
    for [way, up] in FACES {
        studio.camera.transform = Transform::IDENTITY.looking_to(way, up);
        let picture = studio.shoot();
        let slanted = (way + 0.4 * up + 0.3 * way.cross(up)).normalize();
        assert_color(picture.at(slanted.as_dvec3().into()), color(slanted));
    }

    studio.place(shapes::cuboid(Vec3::ONE), Material { roughness: 1.0, ..Color::WHITE.into() }, [0.0; 3]);
    studio.look_from([3.0, 0.0, 0.0], [0.0; 3]);
    assert_color(studio.shoot().pixel(64, 64), color(Vec3::X * 2.0 / 3.0).scaled(1.04));
}

#[test]
fn polished_metal_mirrors_the_sky() {
    let mut studio = Studio::new();
    let faces = [RED, GREY, GREEN, GREY, GREY, BLUE].map(|color| Image::filled(64, 64, color.to_srgb8()));
    studio.environment.sky = Sky::Box(studio.add_skybox(faces.each_ref()).unwrap());
    studio.place(
        shapes::sphere(1.0, 48, 24),
        Material { roughness: 0.0, metallic: 1.0, ..Default::default() },
        [0.0; 3],
    );
    let picture = studio.shoot();
    for (at, color) in [([0.0; 3], BLUE), ([0.7, 0.0, 0.0], RED), ([0.0, 0.7, 0.0], GREEN)] {
        assert_color(picture.at(at), color);
    }
}
