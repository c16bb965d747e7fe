//! A game's own materials, vertex data and full-screen passes.

use alula_assets::Color;
use alula_math::{Vec3, Vec4};
use alula_render::{Effect, MaterialShader, Spirv};

use crate::studio::*;

fn compile<const N: usize>(source: &str) -> [Spirv; N] {
    let entries = alula_shaders::compile("own", source).unwrap();
    std::array::from_fn(|index| &*entries[index].spirv.clone().leak())
}

#[test]
fn a_material_moves_vertices_by_its_own_data_and_its_shadow_follows() {
    let [vertex, fragment] = compile(
        r#"#include "material"
        @group(0) @binding(23) var<storage> shifts: array<f32>;
        @vertex fn shift(input: Input) -> Fragment {
            var vertex = read_vertex(input);
            vertex.position.x += shifts[vertex.index];
            return place(vertex, input);
        }
        @fragment fn glow(fragment: Fragment) -> @location(0) vec4f {
            var surface = surface_at(fragment, true);
            surface.emissive = material.parameters[1].rgb;
            return shade(surface);
        }"#,
    );
    let mut studio = Studio::new();
    studio.environment.sun = alula_render::Sun { direction: Vec3::new(0.0, 1.0, 1.0), ..Default::default() };
    studio.place(card(8.0), GREY, [0.0; 3]);
    let (model, _) = studio.place(card(1.0), Color::BLACK, [0.0, 1.0, 2.0]);
    studio.set_shader(model, 0, MaterialShader { vertex: Some(vertex), fragment });
    studio.set_shader_parameters(model, 0, [Vec4::ZERO, GREEN.to_array().into(), Vec4::ZERO, Vec4::ZERO]);
    studio.set_vertex_data(model, &[0.5_f32; 4]).unwrap();

    let picture = studio.shoot();
    assert!(picture.at([0.8, 1.0, 2.0]).g > 0.55 && picture.at([-0.3, 1.0, 0.0]).r > 0.3);
    assert!(picture.at([0.7, -1.0, 0.0]).r < 0.05 && picture.at([-0.3, -1.0, 0.0]).r > 0.3);
}

#[test]
fn effects_run_in_order_on_the_whole_picture() {
    let [flip, add] = compile(
        r#"#include "effect"
        @fragment fn flip(pixel: Pixel) -> @location(0) vec4f { return vec4f(scene_at(1.0 - pixel.uv).brg, 1.0); }
        @fragment fn add(pixel: Pixel) -> @location(0) vec4f { return vec4f(scene_at(pixel.uv), 1.0) + effect.parameters[0]; }"#,
    );
    let mut studio = Studio::new();
    studio.place(card(1.0), unlit(RED), [1.0, 1.0, 0.0]);
    studio.environment.effects = vec![Effect::new(flip), Effect { fragment: add, parameters: [Vec4::X * 0.2; 4] }];
    let picture = studio.shoot();
    assert_color(picture.at([-1.0, -1.0, 0.0]), Color::linear(0.2, 0.6, 0.0));
    assert_color(picture.at([1.0, 1.0, 0.0]), Color::linear(0.2, 0.0, 0.0));
}
