//! Turns a maze into one model of merged tiles, and the things that stand in it.

use std::f32::consts::FRAC_PI_2;

use alula::{math::IVec2, prelude::*};

use super::{maze::*, sounds::Sounds};

pub(crate) const GEMS: usize = 5;
pub(crate) const GEM_COLOR: Color = Color::linear(0.1, 0.9, 0.8);

/// It burns while it has a `Light`.
pub(crate) struct Torch(pub Voice);
pub(crate) struct Gem;
pub(crate) struct Gate;

pub(crate) fn firelight() -> Light {
    Light::point(Color::linear(1.0, 0.5, 0.18), 7.0).at([0.0, 0.1, 0.7])
}

/// Tiles face the first of the `WAYS`.
fn facing(cell: IVec2, side: usize) -> Transform {
    Transform::from_translation(center(cell)).with_rotation(Quat::from_rotation_y(side as f32 * FRAC_PI_2))
}

/// One gem is in the first hall. Each other is as far as it can be from those before.
fn choose_altars(maze: &Maze) -> Vec<IVec2> {
    let mut altars = vec![START + IVec2::new(-1, 1)];
    for _ in 1..GEMS {
        let moves = maze.distances(&altars);
        let has_wall = |&cell: &IVec2| cell != EXIT && WAYS.iter().any(|&way| !maze.is_open(cell + way));
        altars.extend(maze.cells().filter(has_wall).max_by_key(|cell| moves[cell]));
    }
    altars
}

/// Replaces all that is in the world.
pub(crate) fn build_level(cx: &mut Context, maze: &Maze, sounds: &Sounds) -> Result<()> {
    let old = cx.world.query_mut::<(&Collider, &Still, &ModelId)>().into_iter().next().map(|(.., &id)| id);
    old.inspect(|&stonework| cx.remove_model(stonework));
    cx.world.clear();
    cx.audio.stop(Bus::EFFECTS);
    let (torch, gem, gate) = (cx.load_model("torch.x")?, cx.load_model("gem.x")?, cx.load_model("gate.x")?);
    let mut altars = choose_altars(maze);
    let mut tiles = vec![("stairs.x", facing(EXIT, 0))];
    for cell in maze.cells() {
        tiles.push(("floor.x", facing(cell, 0)));
        let mut wants_torch = cell.element_sum() % 2 == 0 && cell != EXIT;
        for (side, way) in WAYS.into_iter().enumerate() {
            let (place, is_wall) = (facing(cell, side), !maze.is_open(cell + way));
            // Two open cells share one arch.
            tiles.extend((is_wall || side < 2).then_some(("arch.x", place)));
            if is_wall && altars.extract_if(.., |altar| *altar == cell).count() > 0 {
                tiles.push(("altar.x", place));
                let (place, light) = (place * Transform::from_xyz(0.0, 1.35, -0.9), Light::point(GEM_COLOR, 3.2));
                let gem = cx.world.spawn((Gem, gem, place, light));
                cx.play_on(gem, &sounds.hum).looped().reach(1.5).pitch(1.0 + 0.125 * altars.len() as f32);
            } else if is_wall && std::mem::take(&mut wants_torch) && (cell.y < 4 || cx.rng.f32() < 0.7) {
                tiles.push(("wall.x", place));
                let place = place * Transform::from_xyz(0.0, 2.05, -1.05);
                let voice = cx.audio.play(&sounds.crackle).at(place.translation).looped().reach(0.7);
                let voice = voice.pitch(0.8 + 0.4 * cx.rng.f32()).id();
                cx.world.spawn((Torch(voice), torch, Still::at(place), firelight()));
            } else if is_wall {
                let choices = ["niche.x", "niche.x", "banner.x", "barrels.x"];
                tiles.push((choices.get(cx.rng.usize(..9)).filter(|_| cell != EXIT).unwrap_or(&"wall.x"), place));
            }
        }
    }
    let corners = square(IVec2::ZERO, SIDE).filter(|&corner| square(corner - 1, 2).any(|cell| maze.is_open(cell)));
    tiles.extend(corners.map(|corner| ("pillar.x", center(corner).midpoint(center(corner - 1)).into())));

    let load = |(name, place): (_, Transform)| Ok((cx.assets.load::<Model>(name)?, place));
    let tiles = tiles.into_iter().map(load).collect::<Result<Vec<_>>>()?;
    let merged = Model::merge(tiles.iter().map(|(tile, place)| (&**tile, place.to_matrix_around(DVec3::ZERO))))?;
    let (walls, stonework) = (Collider::mesh(&merged), cx.add_model(merged)?);
    cx.world.spawn((stonework, Still::at(DVec3::ZERO), walls));
    cx.world.spawn((Gate, gate, facing(START, 0), Collider::mesh(&*cx.model(gate)?)));
    cx.world.spawn((Light::point(Color::hex(0x90b0ff), 7.0), Still::at(center(EXIT) + DVec3::Y * 2.6)));
    Ok(())
}
