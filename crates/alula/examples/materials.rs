//! What a material can do: paint and metal from smooth to rough, then one of each other kind.

use alula::{formats::model::Subset, prelude::*};

struct Materials;

impl Game for Materials {
    fn start(cx: &mut Context) -> Result<Self> {
        let floor = cx.add_mesh(shapes::plane([400.0; 2], 1), Color::hex(0x5a5d63))?;
        cx.spawn_still(floor, Transform::IDENTITY);

        let dimples = Image::from_fn(32, 32, |x, y| {
            let lean = (vec2(x as f32, 31.0 - y as f32) - 15.5) / 24.0;
            let normal = if lean.length() < 0.55 { (-lean).extend(1.0).normalize() } else { Vec3::Z };
            (normal * 127.5 + 127.5).extend(255.0).to_array().map(|level| level as u8)
        });
        let lattice = Image::from_fn(32, 32, |x, y| [230, 190, 120, if x < 10 || y < 10 { 255 } else { 0 }]);
        let normal_map = Some(cx.renderer.add_data_texture(&dimples)?);
        let texture = Some(cx.renderer.add_texture(&lattice)?);

        let graded =
            |base: Material| [0.1, 0.25, 0.4, 0.6, 0.8, 1.0].map(|roughness| Material { roughness, ..base.clone() });
        let others = [
            Material { normal_map, roughness: 0.3, ..Color::WHITE.scaled(0.7).into() },
            Material { texture, blend: Blend::Cutout(0.5), cull: Cull::None, ..Default::default() },
            Material { roughness: 0.1, ..Color::hex(0x80c0ff).with_alpha(0.25).into() },
            Material { blend: Blend::Additive, unlit: true, ..Color::hex(0x20a050).into() },
            Material { emissive: Color::hex(0xff6010).scaled(12.0), ..Color::BLACK.into() },
            Material { wireframe: true, unlit: true, ..Color::WHITE.into() },
        ];
        let rows = [
            graded(Color::hex(0xb02020).into()),
            graded(Material { metallic: 1.0, ..Color::hex(0xffd78a).into() }),
            others,
        ];

        let mut ball = shapes::sphere(0.8, 32, 16);
        ball.uvs.iter_mut().for_each(|uv| *uv *= vec2(16.0, 8.0));
        for (z, row) in [-2.5, 0.0, 2.5].into_iter().zip(rows) {
            for (column, material) in row.into_iter().enumerate() {
                let model = cx.add_mesh(ball.clone(), material)?;
                cx.spawn_still(model, [column as f64 * 2.0 - 5.0, 0.8, z]);
            }
        }
        add_twins(cx)?;
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.0, pitch: -0.8, ..OrbitCamera::new([0.0, 0.0, 0.6], 8.0) });
        Ok(Self)
    }
}

/// A ball of two parts, and a copy of it in which one part wears a mirrored texture.
fn add_twins(cx: &mut Context) -> Result<()> {
    let mut ball = shapes::sphere(0.8, 32, 16);
    let end = ball.indices.len() as u32;
    ball.subsets = vec![Subset { indices: 0..end / 2, material: 0 }, Subset { indices: end / 2..end, material: 1 }];
    ball.uvs.iter_mut().for_each(|uv| *uv *= 8.0);
    let materials = vec![Color::hex(0x2060c0).into(), Color::WHITE.into()];
    let original = cx.add_model(Model { materials, ..ball.into() })?;

    let ramp = Image::from_fn(64, 1, |x, _| Color::hsl(x as f32 * 2.0, 0.8, 0.5).to_srgb8());
    let striped =
        Material { texture: Some(cx.renderer.add_texture(&ramp)?), wrap: [Wrap::Mirror; 2], ..Default::default() };
    let copy = cx.renderer.copy_model(original)?;
    *cx.renderer.material_mut(copy, 0).context("the ball has no such part")? = striped;
    cx.spawn_still(original, [-7.0, 0.8, -1.2]);
    cx.spawn_still(copy, [7.0, 0.8, -1.2]);
    Ok(())
}

fn main() -> ExitCode {
    alula::run::<Materials>("Materials")
}
