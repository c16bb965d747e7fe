//! A game's own material, vertex data and full-screen pass.
//!
//! An example has no build script, so this one compiles its WGSL as it starts. `docs/rendering.md` shows how a game
//! does that at build time, and carries no compiler.

use alula::{
    math::Vec4,
    prelude::*,
    render::{Effect, MaterialShader, Spirv},
};

struct OwnShaders;

fn compile(source: &str, entry: &str) -> Result<Spirv> {
    let found = alula_shaders::compile(entry, source)?.into_iter().find(|it| it.name == entry);
    Ok(found.context("there is no such entry point")?.spirv.leak())
}

impl Game for OwnShaders {
    fn start(cx: &mut Context) -> Result<Self> {
        let cloth = shapes::plane([3.0, 2.0], 48);
        let freedom: Vec<f32> = cloth.uvs.iter().map(|uv| uv.x).collect();
        let flag = cx.add_mesh(cloth, Material { cull: Cull::None, ..Color::hex(0xe8e4d8).into() })?;
        let wgsl = include_str!("own_shaders.wgsl");
        let shader = MaterialShader { vertex: Some(compile(wgsl, "flutter")?), fragment: compile(wgsl, "stripes")? };
        cx.renderer.set_shader(flag, 0, shader);
        cx.renderer.set_shader_parameters(flag, 0, [Color::hex(0xc02818).to_array().into(); 4]);
        cx.renderer.set_vertex_data(flag, &freedom)?;
        cx.spawn_still(flag, Transform::from_xyz(0.0, 3.0, 0.0).with_rotation(Quat::from_rotation_x(1.57)));

        let fragment = compile(include_str!("own_effect.wgsl"), "vignette")?;
        cx.renderer.environment.effects.push(Effect { fragment, parameters: [Vec4::splat(0.8); 4] });

        let pole = cx.add_mesh(shapes::cylinder(0.05, 4.2, 16), Color::hex(0x9098a0))?;
        let lawn = cx.add_mesh(shapes::plane([400.0; 2], 1), Color::hex(0x4d6038))?;
        cx.spawn_still(pole, [-1.55, 2.1, 0.0]);
        cx.spawn_still(lawn, Transform::IDENTITY);
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.2, pitch: -0.15, ..OrbitCamera::new([-0.5, 2.0, 0.0], 5.5) });
        Ok(Self)
    }
}

fn main() -> ExitCode {
    alula::run::<OwnShaders>("Own shaders")
}
