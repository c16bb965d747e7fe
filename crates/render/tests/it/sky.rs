//! The atmosphere through the day.

use alula_assets::Color;
use alula_math::Transform;

use crate::studio::{Studio, card, unlit};

fn at_hour(hour: f32) -> Studio {
    let mut studio = Studio::new();
    studio.environment = Default::default();
    studio.environment.sun.set_hour(hour);
    studio
}

#[test]
fn the_sky_is_blue_at_noon_red_in_the_west_at_sunset_and_starry_at_night() {
    let mut studio = at_hour(12.0);
    studio.look_from([0.0; 3], [-1.0, 0.4, -0.4]);
    let noon = studio.shoot();
    let (high, low) = (noon.pixel(64, 5), noon.at([-100.0, 1.0, -40.0]));
    assert!(high.b > 2.0 * high.r && low.r > 2.0 * high.r, "{high:?} {low:?}");

    studio.environment.sun.set_hour(19.0);
    let (sunset, sun) = (studio.shoot(), studio.environment.sun.direction.as_dvec3() * 100.0);
    let glow = sunset.at([sun.x, 3.0, sun.z + 25.0]);
    assert!(sun.x < -80.0 && sunset.at(sun.into()).r > 0.9 && glow.r > 2.0 * glow.b, "{sun} {glow:?}");

    studio.environment.sun.set_hour(24.0);
    let stars = studio.shoot().count(|color| color.g > 0.08);
    assert!((5..400).contains(&stars), "{stars}");
}

#[test]
fn distance_turns_black_to_blue_and_haze_thickens_it() {
    let mut studio = at_hour(12.0);
    studio.look_from([0.0; 3], [0.0, 0.0, -1.0]);
    for (x, distance) in [(-0.3, 100.0), (0.3, 15_000.0)] {
        studio.place(
            card(0.3 * distance as f32),
            unlit(Color::BLACK),
            Transform::from_xyz(x * distance, 0.0, -distance),
        );
    }
    let clear = studio.shoot();
    let [near, far] = [-0.3, 0.3].map(|x| clear.at([x, 0.0, -1.0]));
    assert!(near.b < 0.01 && far.b > 0.15 && far.b > 1.5 * far.r, "{near:?} {far:?}");
    studio.environment.haze = 8.0;
    assert!(studio.shoot().at([0.3, 0.0, -1.0]).r > 1.5 * far.r);
}
