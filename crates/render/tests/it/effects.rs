//! Particles, trails and beams.

use alula_assets::{Color, Image};
use alula_math::Vec3;
use alula_render::{Effects, Emitter, ParticleShape, Particles, Quality, Sky, Trail};

use crate::studio::*;

const STEP: f32 = 1.0 / 120.0;

/// A red dot that does not move or cool.
const DOT: Particles = Particles {
    life: 1000.0,
    size: [1.0, 1.0],
    glow: RED,
    speed: 0.0,
    radius: 0.0,
    drag: 0.0,
    lift: 0.0,
    stretch: 0.0,
    ..Particles::SPARKS
};

/// Calls `step` with the time, 120 times a second.
fn play(effects: &mut Effects, steps: std::ops::RangeInclusive<u16>, mut step: impl FnMut(&mut Effects, f64)) {
    for seconds in steps.map(|count| f64::from(count) / 120.0) {
        effects.set_time(seconds, STEP);
        step(effects, seconds);
    }
}

/// A still, opaque cloud of that colour, by one second from the start.
fn cloud(studio: &mut Studio, color: Color, at: [f64; 3]) {
    let puffs = Particles { shape: ParticleShape::Puff, life: 12.0, size: [2.0; 2], color, glow: Color::BLACK, ..DOT };
    studio.effects.burst(&puffs, at, 12);
}

#[test]
fn a_particle_follows_velocity_gravity_drag_and_wind_far_from_the_origin() {
    let mut studio = Studio::new();
    studio.camera.transform.translation.x = 1e7;
    studio.effects.burst(
        &Particles { lift: -4.0, ..DOT },
        Emitter::at([1e7 - 1.0, 0.0, 0.0]).moving([2.0, 1.0, 0.0]),
        1,
    );
    studio.effects.wind = Vec3::Y;
    studio.effects.burst(
        &Particles { drag: 50.0, glow: GREEN, ..DOT },
        Emitter::at([1e7, 0.0, 0.0]).moving([-50.0, 0.0, 0.0]),
        1,
    );
    studio.effects.set_time(1.0, STEP);
    let picture = studio.shoot();
    assert!(picture.at([1e7 + 1.0, -1.0, 0.0]).r > 0.5 && picture.at([1e7 - 1.0, 1.0, 0.0]).g > 0.5);
    assert!(picture.count(|color| !alike(color, Color::BLACK)) < 2000);
}

#[test]
fn particles_are_born_at_their_rate_whatever_the_step_and_then_die() {
    for steps in [7_u8, 120, 250] {
        let mut effects = Effects::default();
        for step in 1..=steps {
            effects.set_time(f64::from(step) / f64::from(steps), 1.0 / f32::from(steps));
            effects.emit(&Particles::SMOKE, [0.0; 3], 37.0);
        }
        assert_eq!(effects.particle_count(), 37);
    }
    let mut studio = Studio::new();
    studio.effects.explosion([0.0; 3], 1.0);
    studio.effects.set_time(0.2, STEP);
    assert!(studio.shoot().count(|color| color.r > 0.5 && color.r > color.b * 1.5) > 300, "no fire");
    studio.effects.set_time(9.0, STEP);
    assert_eq!((studio.effects.particle_count(), studio.shoot().ink()), (0, 0.0));
}

#[test]
fn smoke_is_sorted_from_either_side() {
    let mut studio = Studio::new();
    studio.environment.sky = Sky::Plain { background: Color::BLACK, ambient: Color::WHITE };
    cloud(&mut studio, RED, [0.0, 0.0, 1.0]);
    cloud(&mut studio, GREEN, [0.0, 0.0, -1.0]);
    studio.effects.set_time(1.0, STEP);
    for (side, color) in [(9.0, RED), (-9.0, GREEN)] {
        studio.look_from([0.0, 0.0, side], [0.0; 3]);
        assert_color(studio.shoot().at([0.0; 3]), color);
    }
}

#[test]
fn smoke_is_bright_on_the_side_of_the_sun() {
    let mut studio = Studio::new();
    cloud(&mut studio, GREY, [0.0; 3]);
    studio.effects.set_time(1.0, STEP);
    assert_eq!(studio.shoot().ink(), 0.0, "smoke shines in the dark");
    studio.environment.sun.color = Color::WHITE;
    for sun in [Vec3::X, Vec3::NEG_X, Vec3::Y] {
        studio.environment.sun.direction = sun;
        let picture = studio.shoot();
        let light = |side: f32| {
            (20..70_u8).map(|step| picture.at((sun * side * f32::from(step) / 100.0).as_dvec3().into()).r).sum::<f32>()
        };
        assert!(light(1.0) > light(-1.0) * 1.3, "{sun}");
    }
}

#[test]
fn far_smoke_is_hazed() {
    let mut studio = Studio::new();
    (studio.environment.sky, studio.environment.sun.color) = (Sky::Atmosphere, Color::WHITE);
    studio.look_from([0.0, 500.0, 0.0], [0.0, 500.0, -1.0]);
    let soot = Particles { color: Color::BLACK, speed: 0.0, lift: 0.0, swirl: 0.0, ..Particles::SMOKE };
    let places = [[-40.0, 500.0, -200.0], [4000.0, 500.0, -20_000.0]];
    studio.effects.burst(&soot.scaled(15.0), places[0], 20);
    studio.effects.burst(&soot.scaled(1500.0), places[1], 20);
    studio.effects.set_time(1.0, STEP);
    let picture = studio.shoot();
    let [near, far, sky] = [places[0], places[1], [0.0, 500.0, -1.0]].map(|place| picture.at(place).b);
    assert!(near < 0.02 && far > near + 0.03 && far < sky * 0.9, "{near}, {far}, {sky}");
}

#[test]
fn particles_fade_into_the_scene_and_hide_behind_it() {
    for (quality, perspective) in [(Quality::Low, false), (Quality::Low, true), (Quality::High, true)] {
        let brightness = [1.0, 0.1, -0.1, -3.0].map(|z| {
            let mut studio = Studio::new();
            studio.settings = quality.into();
            if perspective {
                studio.look_from([0.0, 0.0, 4.0], [0.0; 3]);
            }
            studio.place(card(4.0), unlit(BLUE), [0.0; 3]);
            studio.effects.burst(&DOT, [0.0, 0.0, z], 1);
            studio.shoot().at([0.0; 3])
        });
        assert!(brightness[0].r > 0.55 && (0.08..0.25).contains(&brightness[1].r), "{brightness:?}");
        brightness[2..].iter().for_each(|&seen| assert_color(seen, BLUE));
    }
}

#[test]
fn a_particle_can_show_a_games_own_picture() {
    let mut studio = Studio::new();
    let texture =
        studio.add_texture(&Image::from_fn(16, 16, |x, y| [255, 255, 255, 255 * u8::from(x < 8 && y < 8)])).unwrap();
    studio.effects.burst(
        &Particles {
            shape: ParticleShape::Sprite(texture),
            life: 10.0,
            size: [3.0; 2],
            spin: 0.0,
            glow_life: 1e6,
            ..DOT
        },
        [0.0; 3],
        1,
    );
    studio.effects.set_time(1.0, STEP);
    let picture = studio.shoot();
    assert_color(picture.at([-0.5, 0.5, 0.0]), RED);
    assert_color(picture.at([0.5, -0.5, 0.0]), Color::BLACK);
}

#[test]
fn a_hundred_thousand_are_all_drawn_and_only_births_are_sent() {
    let mut studio = Studio::new();
    let speck = Particles { size: [0.02; 2], glow: RED.scaled(0.02), radius: 0.4, ..DOT };
    studio.effects.burst(&speck, [-1.0, 0.0, 0.0], 99_000);
    studio.effects.burst(&Particles { glow: GREEN, ..speck }, [1.0, 0.0, 5.0], 1000);
    studio.draw();
    let picture = studio.shoot();
    assert_eq!(studio.effects.particle_count(), 100_000);
    assert!(picture.at([-1.0, 0.0, 0.0]).r > 0.05 && picture.at([1.0, 0.0, 0.0]).g > 0.05);
    assert!(studio.stats().bytes_sent < 100_000 * 5, "{}", studio.stats().bytes_sent);
}

#[test]
fn a_trail_follows_its_path_breaks_with_the_calls_and_fades() {
    let mut studio = Studio::new();
    let trail = Trail { life: 20.0, width: [0.3; 2], glow: RED, ..Trail::LIGHT };
    let path = |seconds: f64| [1.5 * (seconds * 3.0).cos(), 1.5 * (seconds * 3.0).sin(), 0.0];
    play(&mut studio.effects, 0..=180, |effects, seconds| {
        if !(0.6..0.9).contains(&seconds) {
            effects.trail("tip", &trail, path(seconds), 1.0);
        }
    });
    let picture = studio.shoot();
    for (seconds, lit) in [(0.3, true), (0.75, false), (1.2, true), (1.48, true), (1.55, false)] {
        assert_eq!(picture.at(path(seconds)).r > 0.3, lit, "at {seconds}");
    }
    assert_color(picture.at([0.0; 3]), Color::BLACK);

    studio.effects.set_time(1.4, STEP);
    assert_color(studio.shoot().at(path(1.45)), Color::BLACK);
    studio.effects.set_time(22.0, STEP);
    assert_eq!(studio.shoot().ink(), 0.0);
}

#[test]
fn a_beam_lasts_one_frame_and_may_pass_the_camera() {
    let mut studio = Studio::new();
    studio.look_from([0.0, 0.0, 5.0], [0.0; 3]);
    studio.effects.beam([1.0, 0.0, 50.0], [1.0, 0.0, -20.0], 0.3, RED);
    studio.effects.beam([-1.0, 1.0, 0.0], [-1.0, 1.0, 0.0], 1.0, GREEN);
    let picture = studio.shoot();
    assert!(picture.at([1.0, 0.0, 2.0]).r > 0.4 && picture.at([1.0, 0.0, 0.0]).r > 0.4);
    assert!(picture.at([-1.0, 1.0, 0.0]).g > 0.5);
    assert_color(picture.at([1.0, 0.5, 0.0]), Color::BLACK);
    studio.effects.set_time(0.0, 0.0);
    assert_eq!(studio.shoot().ink(), 0.0);
}

#[test]
fn nonsense_is_harmless_and_a_flood_is_capped() {
    let mut studio = Studio::new();
    let effects = &mut studio.effects;
    effects.set_time(1.0, STEP);
    effects.burst(&DOT, [f64::NAN; 3], 5);
    effects.burst(&Particles { life: f32::NAN, ..DOT }, [0.0; 3], 5);
    effects.emit(&DOT, [0.0; 3], f32::NAN);
    effects.beam([0.0; 3], [f64::INFINITY; 3], 1.0, RED);
    effects.trail(0, &Trail::SMOKE, [f64::NAN; 3], 1.0);
    assert_eq!(effects.particle_count(), 0);
    effects.burst(&Particles { size: [f32::NAN; 2], ..DOT }, [0.0; 3], 5);
    effects.trail(0, &Trail::SMOKE, [0.0; 3], 1.0);
    assert_eq!(studio.shoot().ink(), 0.0);

    studio.effects.burst(&DOT, [0.0; 3], u32::MAX);
    assert!((1_000_000..1_100_000).contains(&studio.effects.particle_count()));
}
