//! The ground, and what covers it.

use std::path::Path;

use alula_assets::{
    Color, HeightField,
    heightmap::{Heightmap, Sizing},
};
use alula_math::{DVec2, DVec3, IVec2, Transform, UVec2, Vec2, Vec3, Viewport};
use alula_render::{Effects, Particles, Quality, Sky, View};
use alula_terrain::{Landscape, PropKind, Scenery, Terrain};

use crate::studio::{GREY, Picture, RED, Studio, alike, card, unlit};

fn shaped(samples: u32, cell: f64, height: impl Fn(DVec2) -> f64) -> Terrain {
    let place = |index: u32| (UVec2::new(index % samples, index / samples).as_dvec2() - f64::from(samples / 2)) * cell;
    let metres = (0..samples * samples).map(|index| height(place(index)) as f32).collect();
    Terrain::new(&HeightField { width: samples, height: samples, cell: DVec2::splat(cell), metres }).unwrap()
}

fn crags() -> Terrain {
    shaped(700, 10.0, |place| {
        let octave = |octave: i32| {
            let turned = DVec2::from_angle(octave.into()).rotate(place) * 0.001 * 2.1_f64.powi(octave);
            300.0 * 0.45_f64.powi(octave) * turned.x.sin() * (turned.y + 1.0).cos()
        };
        (0..8).map(octave).sum()
    })
}

/// Evenly lit grey ground against red.
fn bare(terrain: &Terrain) -> Studio {
    let mut studio = Studio::new();
    studio.size = [192, 108];
    studio.environment.sky = Sky::Plain { background: RED, ambient: Color::WHITE };
    studio.set_landscape(Landscape::new(terrain.clone(), Scenery::plain(GREY)));
    studio
}

fn outdoors(landscape: impl Into<Landscape>) -> Studio {
    let mut studio = Studio::new();
    studio.size = [128, 72];
    studio.environment = Default::default();
    studio.environment.clouds.cover = 0.0;
    studio.set_landscape(landscape.into());
    studio
}

fn is_red(color: Color) -> bool {
    color.g < 0.01
}

/// Stands a red wall at each depth, and checks that the ground hides it just where rays say so, to within a pixel.
fn check_depths(studio: &mut Studio, terrain: &Terrain, depths: [f64; 3]) {
    let (camera, [width, height]) = (studio.camera, studio.size);
    let viewport = Viewport::sized(width as f32, height as f32);
    // Three rays to a pixel each way.
    let depth_at = |index: u32| {
        let pixel = (UVec2::new(index % (3 * width), index / (3 * width)).as_vec2() + 0.5) / 3.0;
        terrain.cast_ray(camera.ray(pixel, viewport), 1e6).map_or(f64::INFINITY, |hit| -camera.to_view(hit.point).z)
    };
    let true_depths: Vec<f64> = (0..9 * width * height).map(depth_at).collect();
    for depth in depths {
        let place = camera.transform.with_translation(camera.transform.transform_point([0.0, 0.0, -depth]));
        let (_, wall) = studio.place(card(4.0 * depth as f32), unlit(RED), place);
        let picture = studio.shoot();
        studio.remove_object(wall);
        assert!((500..(width * height) as usize - 500).contains(&picture.count(is_red)), "no outline at {depth} m");
        for (x, y) in (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y))) {
            let mut around =
                (0..49).map(|ray| true_depths[((3 * y - 2 + ray / 7) * 3 * width + 3 * x - 2 + ray % 7) as usize]);
            let red = is_red(picture.pixel(x, y));
            assert!(around.any(|true_depth| (true_depth > depth) == red), "pixel {x}, {y} is wrong at {depth} m");
        }
    }
}

#[test]
fn depth_agrees_with_ray_casts_to_a_pixel() {
    let terrain = crags();
    let mut studio = bare(&terrain);
    studio.settings.terrain_error = alula_render::Settings::from(Quality::Ultra).terrain_error;
    studio.look_from([-900.0, terrain.height(-900.0, 2500.0) + 250.0, 2500.0], [600.0, 0.0, -900.0]);
    check_depths(&mut studio, &terrain, [700.0, 2000.0, 20_000.0]);
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn corpus_mountains_agree_with_ray_casts_to_a_pixel() {
    let corpus = Path::new(&std::env::var("ALULA_CORPUS").unwrap()).join("heightmaps");
    for name in ["osgearth/mt_fuji_90m.tif", "osgearth/mt_rainier_90m.tif", "graphhopper/N42E001.hgt"] {
        let terrain = Terrain::new(&Heightmap::load(corpus.join(name)).unwrap().into_field(Sizing::default())).unwrap();
        let mut studio = bare(&terrain);
        studio.settings.terrain_error = alula_render::Settings::from(Quality::Ultra).terrain_error;
        for (altitude, depths) in [(600.0, [2500.0, 9000.0, 2e5]), (10_000.0, [2e4, 4e4, 2e5])] {
            let ground = terrain.height(0.0, 30_000.0);
            studio.look_from([0.0, ground + altitude, 30_000.0], [9000.0, ground, 0.0]);
            check_depths(&mut studio, &terrain, depths);
        }
    }
}

#[test]
fn no_sample_slips_through_the_ground_along_a_flight() {
    let terrain = crags();
    let mut studio = bare(&terrain);
    (studio.size, studio.settings.multisampling, studio.settings.terrain_error) = ([320, 180], true, 8.0);
    for step in 0..16 {
        let (x, z) = (-400.0 + 53.7 * f64::from(step), 300.0 - 31.1 * f64::from(step));
        studio.look_from([x, 1100.0, z], [x + 250.0, 0.0, z - 200.0]);
        assert_eq!(studio.shoot().count(|color| color.r > color.g + 0.03), 0, "red shows at step {step}");
    }
}

#[test]
fn a_hill_in_the_north_east_is_drawn_there_and_lit_from_the_sun_s_side() {
    let hill = |place: DVec2| (400.0 - place.distance(DVec2::new(500.0, -500.0))).max(0.0);
    let mut studio = bare(&shaped(129, 20.0, hill));
    studio.environment.sky = Sky::Plain { background: RED, ambient: Color::BLACK };
    studio.look_from([0.0, 2500.0, 1.0], [0.0; 3]);
    studio.environment.sun.color = Color::WHITE;
    for (x, z) in [(1.0, 0.0), (0.0, 1.0)] {
        studio.environment.sun.direction = Vec3::new(x as f32, 0.3, z as f32);
        let picture = studio.shoot();
        let [sunny, shady] = [200.0, -200.0].map(|out| picture.at([500.0 + out * x, 200.0, -500.0 + out * z]).g);
        let level = picture.at([-500.0, 0.0, 500.0]).g;
        assert!(sunny > 2.0 * level && level > 0.1 && shady < 0.01, "{sunny} {level} {shady}");
    }
    studio.set_landscape(None);
    assert_eq!(studio.shoot().count(|color| !is_red(color)), 0);
}

#[test]
fn a_mountain_shades_the_land_and_what_flies_behind_it() {
    let ridge = shaped(129, 50.0, |place| 100.0 + (900.0 - 1.5 * place.x.abs()).max(0.0));
    let mut studio = outdoors(Landscape::new(ridge, Scenery { forest: 0.0, farmland: 0.0, ..Scenery::default() }));
    studio.environment.sun.direction = Vec3::new(-1.0, 0.4, 0.0);
    let facing_sun = |height| Transform::from_xyz(1200.0, height, 0.0).looking_to(Vec3::new(1.0, -1.0, -1.0), Vec3::Y);
    for height in [300.0, 900.0] {
        studio.place(card(250.0), GREY, facing_sun(height));
    }
    studio.look_from([1000.0, 2200.0, 3500.0], [1000.0, 0.0, 0.0]);
    let picture = studio.shoot();
    let [shaded, open] = [[1500.0, 100.0, 1000.0], [2900.0, 100.0, 1000.0]].map(|place| picture.at(place).g);
    assert!(open > 1.8 * shaded, "the ground: {open} and {shaded}");
    let [low, high] = [300.0, 900.0].map(|height| picture.at([1200.0, height, 0.0]).g);
    assert!(high > 2.0 * low, "the cards: {high} and {low}");
}

#[test]
fn the_sea_reaches_the_horizon_and_a_lake_keeps_its_own_level() {
    let crater = shaped(129, 40.0, |place| 500.0 - 0.5 * (place.length() - 900.0).abs());
    let scenery = Scenery { lakes: vec![DVec3::new(0.0, 400.0, 0.0)], forest: 0.0, ..Scenery::default() };
    let mut studio = outdoors(Landscape::new(crater, scenery));
    studio.look_from([0.0, 1800.0, 3200.0], [0.0, 400.0, 0.0]);
    let picture = studio.shoot();
    let is_water = |color: Color| color.b > 1.3 * color.g && color.b > 2.0 * color.r;
    assert!(is_water(picture.at([0.0, 400.0, 0.0])) && !is_water(picture.at([0.0, 400.0, 1100.0])));
    assert!(is_water(picture.at([6000.0, 0.0, -9000.0])), "past the map's edge");

    // Water hides what is sunk in it, and not what floats on it.
    for (height, shows) in [(330.0, false), (402.0, true)] {
        let flat = Transform::from_xyz(0.0, height, 0.0).looking_to(Vec3::NEG_Y, Vec3::Z);
        studio.place(card(300.0), unlit(RED), flat);
        assert_eq!(studio.shoot().at([0.0, height, 0.0]).r > 0.3, shows);
    }
}

#[test]
fn a_tree_is_drawn_where_it_is_collided_with_as_a_mesh_and_as_an_impostor() {
    let landscape =
        Landscape::new(shaped(65, 40.0, |_| 300.0), Scenery { forest: 0.4, farmland: 0.0, ..Scenery::default() });
    let plots = (0..16).map(|index| landscape.plot(IVec2::new(index % 4, index / 4) - 2));
    let mut trees = plots.flat_map(|plot| plot.props).filter(|prop| prop.kind != PropKind::Rock);
    let (south, up) = (DVec3::Z, DVec3::Y);
    let alone = |foot: DVec3| {
        [(15.0, 70.0), (-15.0, -200.0)].iter().all(|&(from, to)| {
            landscape.sweep_props(foot + up * 5.0 + south * from, foot + up * 5.0 + south * to, 8.0).is_none()
        })
    };
    let tree = trees.find(|tree| alone(tree.foot)).unwrap();
    let crown = tree.foot + up * 0.55 * f64::from(tree.height);

    let mut studio = outdoors(landscape.clone());
    studio.environment.sky = Sky::Plain { background: RED, ambient: Color::WHITE };
    studio.look_from((tree.foot + up * 2.0 + south * 30.0).into(), crown.into());
    let [impostor, mesh] = [Quality::Low, Quality::Medium].map(|quality| {
        studio.settings.quality = quality;
        let picture = studio.shoot();
        assert!(!is_red(picture.at(crown.into())), "no crown at {quality}");
        picture.count(is_red) as f32
    });
    assert!((impostor - mesh).abs() < 150.0, "they leave {impostor} and {mesh} pixels of sky");

    studio.look_from(crown.into(), (crown + up * 30.0 - south).into());
    assert_eq!(studio.shoot().count(|color| !is_red(color)), 0, "a crown hides the view from within it");
}

#[test]
fn clouds_show_overhead_and_shade_the_ground() {
    let scenery = Scenery { forest: 0.0, farmland: 0.0, ..Scenery::default() };
    let mut studio = outdoors(Landscape::new(shaped(129, 200.0, |_| 300.0), scenery));
    studio.look_from([0.0, 1500.0, 0.0], [0.0, 1500.0, -1000.0]);
    let clear = studio.shoot();
    studio.environment.clouds.cover = 0.8;
    let cloudy = studio.shoot();
    let count = |rows: std::ops::Range<u32>, test: fn(f32, f32) -> bool| {
        rows.flat_map(|y| (0..128).map(move |x| (x, y)))
            .filter(|&(x, y)| test(clear.pixel(x, y).r, cloudy.pixel(x, y).r))
            .count()
    };
    assert!(count(0..36, |clear, cloudy| cloudy > clear + 0.1) > 200);
    assert!(count(40..72, |clear, cloudy| cloudy < 0.7 * clear) > 100);
}

#[test]
fn clouds_hide_the_particles_and_ribbons_behind_them_and_no_others() {
    let ((mut studio, eye), way) = (above_clouds(), DVec3::new(0.0, -1.0, -0.1));
    let spark = |effects: &mut Effects, at: DVec3, size: f32| {
        let glow = Particles { life: 100.0, size: [size; 2], glow: RED, stretch: 0.0, ..Particles::SPARKS };
        effects.burst(&glow, at, 1);
        effects.set_time(1.0, 0.01);
    };
    let beam = |effects: &mut Effects, at: DVec3, size: f32| {
        effects.beam(at - DVec3::X * f64::from(size), at + DVec3::X * f64::from(size), size / 2.0, RED);
    };
    for (quality, add) in [(Quality::Low, spark as fn(&mut Effects, DVec3, f32)), (Quality::High, beam)] {
        studio.settings = quality.into();
        studio.effects.clear();
        let without = studio.shoot();
        // The pixels that an effect changes, where they show cloud and where they show ground.
        let [above, below] = [2000.0, 7500.0].map(|distance| {
            studio.effects = Effects::default();
            add(&mut studio.effects, eye + way * distance, 0.8 * distance as f32);
            let with = studio.shoot();
            let changed = || without.pixels().zip(with.pixels()).filter(|&(old, new)| !alike(old, new));
            (changed().filter(|(old, _)| old.r > 0.45).count(), changed().filter(|(old, _)| old.r < 0.25).count())
        });
        // The thin rims of clouds still let it show.
        assert!(above.0 > 40 && below.1 > 40 && 4 * below.0 < above.0, "{above:?} above, {below:?} below at {quality}");
    }
}

/// Looks down on a full layer of clouds.
fn above_clouds() -> (Studio, DVec3) {
    let scenery = Scenery { forest: 0.0, farmland: 0.0, ..Scenery::default() };
    let mut studio = outdoors(Landscape::new(shaped(129, 200.0, |_| 300.0), scenery));
    let eye = DVec3::new(6700.0, 9000.0, 6700.0);
    studio.look_from(eye.into(), (eye + DVec3::new(0.0, -1.0, -0.1)).into());
    studio.environment.clouds.cover = 1.0;
    (studio, eye)
}

#[test]
fn glass_is_drawn_over_the_clouds_behind_it_and_under_those_before_it() {
    let (mut studio, eye) = above_clouds();
    let without = studio.shoot();
    let [above, below] = [5000.0, 1000.0].map(|height| {
        let flat = Transform::from_translation(eye.with_y(height)).looking_to(Vec3::NEG_Y, Vec3::Z);
        let (_, pane) = studio.place(card(0.7 * (eye.y - height) as f32), unlit(RED), flat);
        studio.set_tint(pane, Color::WHITE.with_alpha(0.9));
        let with = studio.shoot();
        studio.remove_object(pane);
        without.pixels().zip(with.pixels()).filter(|(old, new)| old.r > 0.45 && new.g < 0.5 * old.g).count()
    });
    assert!(above > 100 && below == 0, "cloud is reddened in {above} pixels from above and {below} from below");
}

#[test]
fn the_edges_of_clouds_do_not_crawl() {
    let (mut studio, eye) = above_clouds();
    studio.environment.clouds.cover = 0.5;
    let mut pictures = (0..16).map(|step| {
        studio.look_from([eye.x + 1.5 * f64::from(step), 6500.0, eye.z], [eye.x, 2600.0, 4000.0]);
        studio.shoot()
    });
    let mut before = pictures.next().unwrap();
    let mut worst = 0.0_f32;
    for picture in pictures {
        let cloud = before.pixels().zip(picture.pixels()).filter(|(old, new)| old.r.min(new.r) > 0.3);
        assert!(cloud.clone().count() > 200);
        worst = cloud.fold(worst, |worst, (old, new)| worst.max((old.g - new.g).abs()));
        before = picture;
    }
    assert!(worst < 0.035, "a pixel jumped by {worst}");
}

#[test]
fn water_mirrors_a_plain_sky() {
    let mut studio = outdoors(shaped(33, 50.0, |_| -200.0));
    studio.environment.sun.color = Color::BLACK;
    studio.environment.sky = Sky::Plain { background: Color::BLACK, ambient: RED };
    studio.look_from([0.0, 20.0, 0.0], [0.0, 0.0, -500.0]);
    let sea = studio.shoot().at([0.0, 0.0, -300.0]);
    assert!(sea.r > 0.1 && sea.g < 0.01, "{sea:?}");
}

#[test]
fn streaming_ends_in_the_same_picture_as_a_fresh_start_for_each_view() {
    let landscape = Landscape::from(crags());
    let views = |studio: &Studio| {
        let mut behind = studio.camera;
        behind.look_from([2000.0, 900.0, 2000.0], [0.0; 3]);
        [View::from(studio.camera).within(Vec2::ZERO, [0.5, 1.0]), View::from(behind).within([0.5, 0.0], [0.5, 1.0])]
    };
    let [flown, fresh] = [0, 20].map(|first_step| -> Picture {
        let mut studio = outdoors(landscape.clone());
        for step in first_step..=20 {
            let x = 150.0 * f64::from(step) - 2500.0;
            studio.look_from([x, 520.0, 0.0], [x + 900.0, 0.0, 200.0]);
            studio.draw();
        }
        let views = views(&studio);
        studio.shoot_views(&views)
    });
    assert!(flown.changes_from(&fresh) < 20, "{} pixels differ", flown.changes_from(&fresh));
}

#[test]
fn odd_landscapes_weather_and_cameras_draw_without_complaint() {
    let sliver = HeightField {
        width: 300,
        height: 2,
        cell: DVec2::new(0.01, 5e4),
        metres: (0..600).map(|it| it as f32).collect(),
    };
    let speck = HeightField { width: 2, height: 2, cell: DVec2::splat(0.001), metres: vec![-5e5; 4] };
    for field in [sliver, speck] {
        let mut studio = outdoors(Terrain::new(&field).unwrap());
        studio.size = [32, 18];
        for (odd, eye) in [
            (f32::NAN, [0.0, 700.0, 0.0]),
            (f32::INFINITY, [1e12, 9.0, -1e12]),
            (-1.0, [3.0, -900.0, 0.0]),
            (0.0, [0.0, 1e9, 0.0]),
        ] {
            (studio.environment.haze, studio.environment.clouds.cover, studio.settings.terrain_error) = (odd, odd, odd);
            studio.environment.sun.direction = Vec3::splat(odd);
            studio.look_from(eye, [1.0; 3]);
            studio.shoot();
        }
        studio.environment.sun = Default::default();
        studio.look_from([0.0, 900.0, 0.0], [0.0, 2000.0, 100.0]);
        let sky = studio.shoot().pixel(16, 9);
        assert!(sky.b > sky.r && sky.b > 0.1, "{sky:?}");
    }
}
