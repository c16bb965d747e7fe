//! Scenes that each strain one part of the framework.

use std::{collections::VecDeque, f32::consts::TAU};

use alula::{
    formats::model::{Clip, Influence, Joint, Keys, Node, Skin, Track},
    math::Mat4,
    prelude::*,
};

use super::{Built, add_floor, add_palette, scatter, scatter_on_floor, unit};

const BONES: usize = 32;
const CHAIN_DEPTH: u32 = 100;

pub(super) fn crowd(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 4.0 * (size as f32).sqrt();
    add_floor(cx, side)?;
    let figure = cx.add_model(figure())?;
    for index in 0..size {
        let mut animator = Animator::new(cx.model(figure)?).playing("sway");
        animator.seek(unit(index, 1));
        cx.world.spawn((figure, scatter_on_floor(index, side, 0.0), animator));
    }
    Ok(Built::still(side, 12.0))
}

/// A spindle of 3,000 triangles, two metres tall, that sways on a chain of bones.
fn figure() -> Model {
    let mut mesh = shapes::sphere(1.0, 24, 64);
    let bone_length = 2.0 / (BONES - 1) as f32;
    mesh.positions.iter_mut().for_each(|at| *at = *at * vec3(0.3, 1.0, 0.3) + Vec3::Y);
    let influences = mesh.positions.iter().map(|at| {
        let along = (at.y / bone_length).clamp(0.0, BONES as f32 - 1.001);
        Influence {
            joints: [along as u16, along as u16 + 1, 0, 0],
            weights: [1.0 - along.fract(), along.fract(), 0.0, 0.0],
        }
    });
    let up = |bones: f32| Mat4::from_translation(Vec3::Y * bones * bone_length);
    let joints = (0..BONES).map(|node| Joint { node, inverse_bind: up(-(node as f32)) }).collect();
    mesh.skin = Some(Skin { joints, influences: influences.collect() });

    let mut model = Model::from(mesh);
    model.nodes.extend((1..BONES).map(|bone| Node { parent: Some(bone - 1), local: up(1.0), ..Default::default() }));
    let times: Vec<_> = (0..=30).map(|key| key as f32 / 30.0).collect();
    let track = |node| {
        let values = times.iter().map(|time| Quat::from_rotation_z(0.1 * (time * TAU + node as f32 * 0.3).sin()));
        Track { node, rotation: Keys { times: times.clone(), values: values.collect() }, ..Default::default() }
    };
    model.clips = vec![Clip { name: "sway".into(), duration: 1.0, tracks: (0..BONES).map(track).collect() }];
    model
}

pub(super) fn models(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 4.0 * (size as f32).sqrt();
    add_floor(cx, side)?;
    (0..size).try_for_each(|index| add_ring(cx, index, side).map(drop))?;
    Ok(Built::still(side, 12.0))
}

pub(super) fn turnover(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 4.0 * (size as f32).sqrt();
    let mut rings = (0..size).map(|index| add_ring(cx, index, side)).collect::<Result<VecDeque<_>>>()?;
    let update = move |cx: &mut Context, _| {
        if let Some((entity, model, texture)) = rings.pop_front() {
            cx.world.despawn(entity);
            cx.remove_model(model);
            texture.into_iter().for_each(|texture| cx.remove_texture(texture));
        }
        match add_ring(cx, size + cx.time.steps() as u32, side) {
            Ok(ring) => rings.push_back(ring),
            Err(error) => cx.fail(error),
        }
    };
    Ok(Built { side, eye_height: 12.0, update: Box::new(update) })
}

/// A torus with a mesh and a texture of its own.
fn add_ring(cx: &mut Context, index: u32, side: f32) -> Result<(Entity, ModelId, Option<TextureId>)> {
    let material = chequered(cx, Color::hsl(index as f32 * 37.0, 0.7, 0.5))?;
    let texture = material.texture;
    let model = cx.add_mesh(shapes::torus(0.8, 0.2 + 0.3 * unit(index, 1), 24 + index % 24, 16), material)?;
    Ok((cx.spawn_still(model, scatter_on_floor(index, side, 0.5)), model, texture))
}

fn chequered(cx: &mut Context, color: Color) -> Result<Material> {
    let pixels = [color, Color::WHITE].map(Color::to_srgb8);
    let image = Image::from_fn(256, 256, |x, y| pixels[((x ^ y) >> 4 & 1) as usize]);
    Ok(Material { texture: Some(cx.renderer.add_texture(&image)?), ..Default::default() })
}

pub(super) fn glass(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 8.0 * (size as f32).cbrt();
    for (index, &model) in (0..size).zip(add_palette(cx, 0.5)?.iter().cycle()) {
        cx.spawn_still(model, scatter(index, side).0.as_dvec3());
    }
    Ok(Built::still(side, 0.0))
}

pub(super) fn churn(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 8.0 * (size as f32).cbrt();
    let palette = add_palette(cx, 1.0)?;
    let mut places = (0..).map(move |index| (palette[index as usize % 64], scatter(index, side).0.as_dvec3()));
    let mut alive: VecDeque<_> = places.by_ref().take(size as usize).map(|(model, at)| cx.spawn(model, at)).collect();
    let update = move |cx: &mut Context, _| {
        for (model, at) in places.by_ref().take(size.div_ceil(60) as usize) {
            alive.pop_front().into_iter().for_each(|oldest| cx.world.despawn(oldest));
            alive.push_back(cx.spawn(model, at));
        }
    };
    Ok(Built { side, eye_height: 0.0, update: Box::new(update) })
}

pub(super) fn chains(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 8.0 * (size as f32).cbrt();
    let mut parent = None;
    for (index, &model) in (0..size).zip(add_palette(cx, 1.0)?.iter().cycle()) {
        parent = Some(match parent.filter(|_| index % CHAIN_DEPTH != 0) {
            Some(parent) => cx.world.spawn((model, Transform::from_xyz(0.0, 1.0, 0.0), Parent(parent))),
            None => cx.spawn(model, scatter(index, side).0.as_dvec3()),
        });
    }
    let update = |cx: &mut Context, lap: f32| {
        let bend = Quat::from_rotation_z(0.06 + 0.03 * (lap * TAU).sin()) * Quat::from_rotation_y(0.05);
        cx.world.query_mut::<&mut Transform>().into_iter().for_each(|transform| transform.rotation = bend);
    };
    Ok(Built { side, eye_height: 0.0, update: Box::new(update) })
}

/// The lights are as dense whatever their number, so a pixel should cost the same in a larger room.
pub(super) fn lamps(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 3.0 * (size as f32).sqrt();
    let material = Material { cull: Cull::Front, ..chequered(cx, Color::srgb(0.6, 0.6, 0.6))? };
    let room = cx.add_mesh(shapes::cuboid([side, 8.0, side]), material)?;
    cx.spawn_still(room, [0.0, 4.0, 0.0]);
    let sun = &mut cx.renderer.environment.sun;
    (sun.color, sun.shadow_distance) = (Color::BLACK, 0.0);
    for index in 0..size {
        let light = Light::point(Color::hsl(index as f32 * 37.0, 0.8, 0.6), 3.0).at([1.0, 0.0, 0.0]);
        cx.world.spawn((light, scatter_on_floor(index, side, 0.8)));
    }
    let update = |cx: &mut Context, _| {
        cx.world.query_mut::<&mut Transform>().into_iter().for_each(|transform| transform.rotate_y(0.05));
    };
    Ok(Built { side, eye_height: 5.0, update: Box::new(update) })
}
