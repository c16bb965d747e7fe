//! Skinned animation. Space fades to the next clip: `cargo run --example animation -- [FILE]`.

use alula::{
    formats::model::{Clip, Influence, Joint, Keys, Node, Skin, Track},
    math::Mat4,
    prelude::*,
};

struct Animation {
    clips: std::iter::Cycle<std::vec::IntoIter<String>>,
}

impl Game for Animation {
    const FLAGS: &[Flag] = &[Flag::positional("file", "A model with clips")];

    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("next", Key::Space.or(Pad::South));
        let id = match cx.options.path("file") {
            Some(file) => cx.load_model(file)?,
            None => cx.add_model(tentacle())?,
        };
        let model = cx.model(id)?;
        let mut clips = model.clips.iter().map(|clip| clip.name.clone()).collect::<Vec<_>>().into_iter().cycle();
        let first = clips.next().context("that model has no clips")?;
        cx.rig = Rig::Orbit(OrbitCamera::framing(model.bounds().bounding_sphere()));
        cx.world.spawn((id, Transform::IDENTITY, Animator::new(model).playing(&first)));
        Ok(Self { clips })
    }

    fn step(&mut self, cx: &mut Context) {
        if let Some(clip) = cx.input.pressed("next").then(|| self.clips.next()).flatten() {
            cx.world.query_mut::<&mut Animator>().into_iter().for_each(|animator| animator.play(&clip));
        }
    }
}

/// A model with a skin and two clips, as a loader would make it: a spindle on a chain of nine bones.
fn tentacle() -> Model {
    let up = |bones: f32| Mat4::from_translation(Vec3::Y * bones / 4.0);
    let mut mesh = shapes::sphere(1.0, 24, 64);
    mesh.positions.iter_mut().for_each(|at| *at = *at * vec3(0.2, 1.0, 0.2) + Vec3::Y);
    mesh.colors = mesh.positions.iter().map(|at| Color::hsl(300.0 + 50.0 * at.y, 0.7, 0.55)).collect();
    mesh.compute_normals();
    let influence = |along: f32| Influence {
        joints: [along as u16, along as u16 + 1, 0, 0],
        weights: [1.0 - along.fract(), along.fract(), 0.0, 0.0],
    };
    mesh.skin = Some(Skin {
        joints: (0..9).map(|node| Joint { node, inverse_bind: up(-(node as f32)) }).collect(),
        influences: mesh.positions.iter().map(|at| influence((at.y * 4.0).clamp(0.0, 7.999))).collect(),
    });

    let clip = |name: &str, bend: fn(f32) -> f32| {
        let track = |node| {
            let values = [-1.0, 1.0, -1.0].map(|side| Quat::from_rotation_z(side * bend(node as f32))).into();
            Track { node, rotation: Keys { times: vec![0.0, 1.0, 2.0], values }, ..Default::default() }
        };
        Clip { name: name.into(), duration: 2.0, tracks: (0..9).map(track).collect() }
    };
    let mut model = Model::from(mesh);
    model.nodes.extend((0..8).map(|parent| Node { parent: Some(parent), local: up(1.0), ..Default::default() }));
    Model { clips: vec![clip("wave", |bone| 0.45 * (bone * 0.9).cos()), clip("curl", |bone| 0.08 * bone)], ..model }
}

fn main() -> ExitCode {
    alula::run::<Animation>("Animation")
}
