//! What each part of a material does.

use alula_assets::{
    Color, Image, Model, PixelFormat,
    model::{Blend, Subset, Wrap},
    shapes,
};
use alula_math::{Quat, Transform, Vec2, Vec3};
use alula_render::{Material, Quality};

use crate::studio::*;

fn sunlit(direction: [f32; 3]) -> Studio {
    let mut studio = Studio::new();
    (studio.environment.sun.direction, studio.environment.sun.color) = (direction.into(), Color::WHITE);
    studio
}

fn matt(color: Color) -> Material {
    Material { roughness: 1.0, ..color.into() }
}

fn textured(studio: &mut Studio, image: &Image) -> Material {
    Material { texture: Some(studio.add_texture(image).unwrap()), ..unlit(Color::WHITE) }
}

#[test]
fn light_multiplies_colour_texture_vertex_colour_and_tint() {
    let mut studio = sunlit([0.0, 3.0_f32.sqrt(), 1.0]);
    let texture = Some(studio.add_texture(&Image::filled(2, 2, Color::linear(1.0, 0.5, 1.0).to_srgb8())).unwrap());
    let mut mesh = card(2.0);
    mesh.colors = vec![Color::linear(1.0, 1.0, 0.25); mesh.positions.len()];
    let (_, object) = studio.place(mesh, Material { texture, ..matt(Color::linear(0.8, 0.8, 0.8)) }, [0.0; 3]);
    assert_color(studio.shoot().pixel(64, 64), Color::linear(0.4, 0.2, 0.1));
    studio.set_tint(object, Color::linear(0.5, 1.0, 3.0));
    assert_color(studio.shoot().pixel(64, 64), Color::linear(0.2, 0.2, 0.3));
}

#[test]
fn a_smooth_surface_has_a_tight_highlight_and_metal_colours_it() {
    let mut studio = sunlit([0.0, 0.0, 1.0]);
    let (model, _) = studio.place(shapes::sphere(1.8, 48, 24), RED, [0.0; 3]);
    let mut look = |roughness, metallic| {
        *studio.material_mut(model, 0).unwrap() = Material { roughness, metallic, ..RED.into() };
        let picture = studio.shoot();
        [picture.pixel(64, 64), picture.pixel(94, 64)]
    };
    let ([gloss, beside], [chalk, _], [metal, metal_beside]) = (look(0.25, 0.0), look(1.0, 0.0), look(0.4, 1.0));
    assert!(gloss.g > 0.5 && beside.g < 0.02 && chalk.g < 0.03, "{gloss:?} {beside:?} {chalk:?}");
    assert!(metal.r > 0.9 && metal.g < 0.6 && metal_beside.r < 0.3 * beside.r, "{metal:?} {metal_beside:?}");
}

#[test]
fn a_normal_map_turns_the_surface_as_its_colours_say() {
    let mut studio = sunlit([1.0, 0.0, 0.0]);
    let (model, _) = studio.place(card(2.0), matt(Color::WHITE), [0.0; 3]);
    for (texel, towards) in [([218, 128, 218, 255], Vec3::X), ([128, 218, 218, 255], Vec3::Y)] {
        let map = studio.add_data_texture(&Image::filled(2, 2, texel)).unwrap();
        studio.material_mut(model, 0).unwrap().normal_map = Some(map);
        let [facing, away] = [towards, -towards].map(|direction| {
            studio.environment.sun.direction = direction;
            studio.shoot().pixel(64, 64).g
        });
        assert!((facing - 0.71).abs() < 0.05 && away < 0.01, "{towards}: {facing}, {away}");
    }
}

#[test]
fn emissive_shows_in_the_dark_and_blooms_when_bright() {
    let mut studio = Studio::new();
    let (model, _) = studio.place(card(0.5), Material { emissive: GREEN, ..Color::BLACK.into() }, [0.0; 3]);
    assert_color(studio.shoot().pixel(64, 64), GREEN);

    studio.material_mut(model, 0).unwrap().emissive = GREEN.scaled(60.0);
    let plain = studio.shoot();
    (studio.settings.bloom, studio.environment.bloom) = (true, 0.1);
    let bloomed = studio.shoot();
    assert!(plain.pixel(64, 64).r > 0.5, "very bright green should bleach towards white");
    assert!(plain.pixel(76, 64).g == 0.0 && bloomed.pixel(76, 64).g > 0.1);
    assert!(bloomed.pixel(76, 64).g > 3.0 * bloomed.pixel(110, 64).g);
}

#[test]
fn tone_mapping_is_the_same_with_and_without_a_full_range_target() {
    let mut studio = Studio::new();
    for (index, x) in [-1.5, -0.5, 0.5, 1.5].into_iter().enumerate() {
        studio.place(card(1.0), unlit(Color::linear(0.3, 0.2, 0.1).scaled(3.0_f32.powi(index as i32))), [x, 0.0, 0.0]);
    }
    let direct = studio.shoot();
    assert!([16, 48, 80, 112].map(|x| direct.pixel(x, 64).g).is_sorted_by(|a, b| a + 0.03 < *b));
    (studio.settings.bloom, studio.environment.bloom) = (true, 1e-6);
    assert_eq!(studio.shoot().changes_from(&direct), 0);
}

#[test]
fn a_cutout_has_holes() {
    let mut studio = Studio::new();
    let material =
        textured(&mut studio, &Image::from_fn(16, 16, |x, _| RED.with_alpha(if x < 8 { 0.3 } else { 0.7 }).to_srgb8()));
    studio.place(card(4.0), Material { blend: Blend::Cutout(0.5), ..material }, [0.0, 0.0, 1.0]);
    studio.place(card(4.0), unlit(BLUE), [0.0; 3]);
    for multisampling in [false, true] {
        studio.settings.multisampling = multisampling;
        let picture = studio.shoot();
        assert_color(picture.pixel(32, 64), BLUE);
        assert_color(picture.pixel(96, 64), RED);
    }
}

#[test]
fn wrap_modes_decide_what_lies_past_the_edge() {
    let mut studio = Studio::new();
    let material = textured(&mut studio, &Image::from_fn(16, 1, |x, _| if x < 8 { RED } else { BLUE }.to_srgb8()));
    let mut mesh = card(4.0);
    mesh.uvs.iter_mut().for_each(|uv| *uv *= 2.0);
    let (model, _) = studio.place(mesh, material, [0.0; 3]);
    for (wrap, expected) in [(Wrap::Repeat, [RED, BLUE]), (Wrap::Mirror, [BLUE, RED]), (Wrap::Clamp, [BLUE, BLUE])] {
        studio.material_mut(model, 0).unwrap().wrap = [wrap; 2];
        let picture = studio.shoot();
        assert_color(picture.pixel(80, 64), expected[0]);
        assert_color(picture.pixel(112, 64), expected[1]);
    }
}

#[test]
fn mipmaps_average_fine_detail_in_linear_light() {
    let mut studio = Studio::new();
    let material = textured(
        &mut studio,
        &Image::from_fn(256, 256, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }),
    );
    studio.place(card(0.97), material, [0.0; 3]);
    let picture = studio.shoot();
    (54..74).for_each(|x| assert_color(picture.pixel(x, 64), GREY));
}

#[test]
fn anisotropic_filtering_keeps_stripes_on_a_slanted_floor() {
    let mut studio = Studio::new();
    let material = textured(
        &mut studio,
        &Image::from_fn(128, 128, |x, _| if x / 4 % 2 == 0 { GREY.to_srgb8() } else { [0, 0, 0, 255] }),
    );
    studio.place(card(4.0), material, Transform::from_rotation(Quat::from_rotation_x(-1.44)));
    studio.settings.anisotropy_in_software = true;
    let mut contrast = |anisotropy| {
        studio.settings.anisotropy = anisotropy;
        let picture = studio.shoot();
        picture.pixel(66, 64).g - picture.pixel(70, 64).g
    };
    let (plain, anisotropic) = (contrast(1), contrast(16));
    assert!(plain.abs() < 0.1 && anisotropic > 0.3, "{plain}, {anisotropic}");
}

#[test]
fn block_compressed_textures_show_their_own_mipmaps() {
    let mut studio = Studio::new();
    let block = |rgb565: u16| [rgb565.to_le_bytes(), [0; 2], [0; 2], [0; 2]].concat();
    let levels = vec![block(0xf800).repeat(64 * 64), block(0x001f).repeat(32 * 32)];
    let texture =
        Some(studio.add_texture(&Image { width: 256, height: 256, format: PixelFormat::Bc1, levels }).unwrap());
    let (_, object) = studio.place(card(16.0), Material { texture, ..unlit(Color::linear(0.6, 0.6, 0.6)) }, [0.0; 3]);
    assert_color(studio.shoot().pixel(64, 64), RED);
    studio.set_transform(object, &Transform::IDENTITY.with_uniform_scale(0.1));
    assert_color(studio.shoot().pixel(64, 64), BLUE);
}

#[test]
fn a_wireframe_shows_edges_alone() {
    let mut studio = Studio::new();
    studio.place(card(3.0), Material { wireframe: true, ..unlit(RED) }, [0.0; 3]);
    let drawn = studio.shoot().count(|color| alike(color, RED));
    assert!((400..700).contains(&drawn), "{drawn} pixels");
}

#[test]
fn alpha_mixes_and_additive_adds() {
    let mut studio = Studio::new();
    studio.place(card(4.0), unlit(BLUE), [0.0; 3]);
    studio.place(card(1.0), unlit(RED.with_alpha(0.5)), [-1.0, 0.0, 1.0]);
    studio.place(card(1.0), Material { blend: Blend::Additive, ..unlit(RED) }, [1.0, 0.0, 1.0]);
    let (_, faded) = studio.place(card(1.0), unlit(GREEN), [0.0, 1.0, 1.0]);
    studio.set_tint(faded, Color::WHITE.with_alpha(0.5));
    let picture = studio.shoot();
    assert_color(picture.at([-1.0, 0.0, 0.0]), Color::linear(0.3, 0.0, 0.3));
    assert_color(picture.at([1.0, 0.0, 0.0]), Color::linear(0.6, 0.0, 0.6));
    assert_color(picture.at([0.0, 1.0, 0.0]), Color::linear(0.0, 0.3, 0.3));
}

#[test]
fn two_translucent_objects_that_circle_each_other_are_sorted_at_every_angle() {
    let mut studio = Studio::new();
    let [red, blue] = [RED, BLUE].map(|color| studio.place(card(3.0), unlit(color.with_alpha(0.5)), [0.0; 3]).1);
    for step in 0..12 {
        let Vec2 { x, y: z } = Vec2::from_angle((step as f32 + 0.5) * std::f32::consts::TAU / 12.0);
        studio.set_transform(red, &Transform::from_translation(Vec3::new(x, 0.0, z)));
        studio.set_transform(blue, &Transform::from_translation(Vec3::new(-x, 0.0, -z)));
        let expected = if z > 0.0 { Color::linear(0.3, 0.0, 0.15) } else { Color::linear(0.15, 0.0, 0.3) };
        assert_color(studio.shoot().pixel(64, 64), expected);
    }
}

#[test]
fn a_copy_of_a_model_swaps_one_part_and_leaves_the_original() {
    let mut studio = Studio::new();
    let mut mesh = card(1.5);
    mesh.subsets = vec![Subset { indices: 0..3, material: 0 }, Subset { indices: 3..6, material: 1 }];
    let paint = |color| alula_assets::Material { unlit: true, ..alula_assets::Material::from(color) };
    let original = studio.add_model(&Model { materials: vec![paint(RED), paint(GREEN)], ..mesh.into() }).unwrap();
    let copy = studio.copy_model(original).unwrap();
    *studio.material_mut(copy, 1).unwrap() = unlit(BLUE);
    studio.add_object(original, &[-1.0, 0.0, 0.0].into()).unwrap();
    studio.add_object(copy, &[1.0, 0.0, 0.0].into()).unwrap();
    let halves =
        |picture: Picture| [RED, GREEN, BLUE].map(|paint| (picture.count(|color| alike(color, paint)) + 100) / 1152);
    assert_eq!(halves(studio.shoot()), [2, 1, 1]);
    studio.remove_model(original);
    assert_eq!(halves(studio.shoot()), [1, 0, 1]);
}

#[test]
fn multisampling_softens_edges_and_render_scale_keeps_the_picture() {
    let mut studio = Studio::new();
    studio.place(card(2.0), unlit(RED), Transform::from_rotation(Quat::from_rotation_z(0.3)));
    let between = |picture: &Picture| picture.count(|color| (0.1..0.5).contains(&color.r));
    let hard = studio.shoot();
    assert_eq!(between(&hard), 0);
    studio.settings = Quality::High.into();
    assert!(between(&studio.shoot()) > 100);

    studio.settings = Quality::Low.into();
    studio.settings.render_scale = 0.25;
    let coarse = studio.shoot();
    assert!(between(&coarse) > 400 && coarse.changes_from(&hard) < 2000);
}

#[test]
fn glass_keeps_its_highlight_and_what_has_faded_away_has_none() {
    let mut studio = sunlit([0.0, 0.0, 1.0]);
    let (_, glass) =
        studio.place(shapes::sphere(1.8, 48, 24), Material { roughness: 0.25, ..RED.with_alpha(0.1).into() }, [0.0; 3]);
    let picture = studio.shoot();
    assert!(picture.pixel(64, 64).g > 0.5);
    assert_color(picture.pixel(94, 64), RED.scaled(0.085));
    studio.set_tint(glass, Color::WHITE.with_alpha(0.0));
    assert_color(studio.shoot().pixel(64, 64), Color::BLACK);
}
