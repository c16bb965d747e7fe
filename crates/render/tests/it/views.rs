//! Several cameras, and cameras that draw into textures.

use alula_assets::Color;
use alula_math::{Camera, Transform};
use alula_render::{Frame, Material, Quality, View};

use crate::studio::*;

fn looking_at(studio: &Studio, x: f64) -> View {
    Camera { transform: Transform::from_xyz(x, 0.0, 10.0), ..studio.camera }.into()
}

#[test]
fn views_share_the_picture_and_later_ones_go_on_top() {
    let mut studio = Studio::new();
    for (x, color) in [(0.0, RED), (100.0, GREEN), (200.0, BLUE)] {
        studio.place(card(20.0), unlit(color), [x, 0.0, 0.0]);
    }
    let views = [
        looking_at(&studio, 0.0).within([0.0, 0.0], [0.5, 0.9]),
        looking_at(&studio, 100.0).within([0.5, 0.0], [0.5, 0.9]),
        looking_at(&studio, 200.0).within([0.4, 0.0], [0.2, 0.2]),
    ];
    for quality in [Quality::Low, Quality::High] {
        studio.settings = quality.into();
        let picture = studio.shoot_views(&views);
        for ([x, y], color) in [([63, 64], RED), ([64, 64], GREEN), ([64, 10], BLUE), ([64, 125], Color::BLACK)] {
            assert_color(picture.pixel(x, y), color);
        }
    }
}

#[test]
fn a_view_draws_into_a_texture_that_the_scene_shows_even_to_itself() {
    let mut studio = Studio::new();
    let target = studio.add_target([64, 64]).unwrap();
    studio.place(card(2.0), unlit(RED), [-1.0, 1.0, 0.0]);
    studio.place(card(2.0), Material { texture: Some(target), ..unlit(Color::WHITE) }, [1.0, -1.0, 0.0]);
    let views = [studio.camera.into(), View::from(studio.camera).onto(target)];
    let first = studio.shoot_views(&views);
    assert_color(first.at([0.5, -0.5, 0.0]), RED);
    assert_color(first.at([1.25, -1.25, 0.0]), Color::BLACK);
    assert_color(studio.shoot_views(&views).at([1.25, -1.25, 0.0]), RED);
}

#[test]
fn odd_sizes_and_broken_cameras_do_no_harm() {
    let mut studio = Studio::new();
    studio.place(card(20.0), unlit(RED), [0.0; 3]);
    (studio.settings, studio.environment.bloom) = (Quality::High.into(), 0.01);
    for size in [[1, 1], [3, 201], [127, 2]] {
        studio.size = size;
        assert_color(studio.shoot().pixel(0, 0), if size[0] == 127 { Color::BLACK } else { RED });
    }
    let frame = Frame { size: [0, 9], views: &[], canvas: &mut studio.canvas, seconds: 0.0 };
    assert!(!studio.renderer.draw(frame).unwrap());
    studio.camera.transform.translation.x = f64::NAN;
    assert_color(studio.shoot().pixel(64, 1), Color::BLACK);
}
