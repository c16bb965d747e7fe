//! The rules. All of this runs in steps, so a quest can be recorded and replayed.

use std::{collections::HashSet, f32::consts::PI};

use alula::{math::IVec2, prelude::*};

use super::{level::*, maze::*, sounds::Sounds};

const FLAME: Particles = Particles { life: 0.6, glow: Color::linear(5.0, 2.6, 0.4), ..Particles::FIRE.scaled(0.24) };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Waiting,
    Playing,
    Escaped,
    Caught,
}

/// What the player would do to the thing in the sights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    TakeGem,
    TakeFlame,
    BurnWarden,
}

pub(crate) struct Quest {
    pub stage: Stage,
    pub maze: Maze,
    pub seen: HashSet<IVec2>,
    pub player: Entity,
    pub warden: Entity,
    pub offer: Option<(Deed, Entity)>,
    pub gems: usize,
    pub seconds: f32,
    pub has_flame: bool,
    walker: Walker,
    footsteps: Voice,
    warden_rises_at: f32,
}

impl Quest {
    pub(crate) fn new(cx: &mut Context, sounds: &Sounds, stage: Stage) -> Result<Self> {
        let maze = Maze::dig(&mut cx.rng);
        build_level(cx, &maze, sounds)?;
        let player = cx.world.spawn((Transform::from(center(START)),));
        cx.rig = Rig::FirstPerson(player, Eyes { yaw: PI - 0.08, ..Eyes::default() });

        let (model, lair) = (cx.load_model("warden.x")?, Transform::from(center(IVec2::splat(SIDE - 2))));
        let glow = Light::point(Color::hex(0xff6850), 4.2).at([0.0, 1.3, -1.0]);
        let warden = cx.world.spawn((model, lair, Animator::new(cx.model(model)?), glow));
        Ok(Self {
            stage,
            maze,
            seen: HashSet::new(),
            player,
            warden,
            offer: None,
            gems: 0,
            seconds: 0.0,
            has_flame: false,
            walker: Walker::default(),
            footsteps: cx.play_on(warden, &sounds.rattle).looped().reach(2.5).gain(0.0).id(),
            warden_rises_at: 0.0,
        })
    }

    pub(crate) fn step(&mut self, cx: &mut Context, sounds: &Sounds) {
        self.animate(cx);
        if self.stage == Stage::Playing {
            self.seconds += cx.time.delta();
            self.walk(cx);
            self.offer = self.offer(cx);
            self.offer.filter(|_| cx.input.pressed("play.use")).inspect(|&offer| self.act(cx, offer, sounds));
            self.hunt(cx);
            let [feet, warden] = [self.player, self.warden].map(|it| cx.world.transform(it).translation);
            let is_out = cell_at(feet) == EXIT;
            if is_out || self.seconds >= self.warden_rises_at + 0.5 && feet.distance(warden) < 1.1 {
                self.stage = if is_out { Stage::Escaped } else { Stage::Caught };
                cx.audio.voice(self.footsteps).stop();
                cx.audio.play(&sounds.bell).pitch(if is_out { 1.5 } else { 0.15 });
            }
        }
    }

    fn animate(&self, cx: &mut Context) {
        for (Torch(_), place, light) in cx.world.query_mut::<(&Torch, &Still, &mut Light)>() {
            let phase = (cx.time.seconds() + place.translation.element_sum()) as f32;
            light.intensity = 2.6 + 0.35 * (11.0 * phase).sin() + 0.25 * (17.3 * phase).sin();
            cx.renderer.effects.emit(&FLAME, place.translation, 45.0);
        }
        cx.world.query_mut::<(&Gem, &mut Transform)>().into_iter().for_each(|(_, gem)| gem.rotate_y(cx.time.delta()));
        for (_, gate) in cx.world.query_mut::<(&Gate, &mut Transform)>().into_iter().filter(|_| self.gems == GEMS) {
            gate.translation.y = (gate.translation.y + f64::from(cx.time.delta())).min(2.7);
        }
    }

    fn walk(&mut self, cx: &mut Context) {
        let velocity = 3.8 * cx.stride(cx.input.direction("play.right", "play.ahead"));
        let mut feet = cx.world.transform(self.player).translation;
        self.walker.walk(&mut feet, velocity, cx.time.delta(), cx.collisions.except(self.player));
        cx.world.transform_mut(self.player).translation = feet;
        self.seen.extend(square(cell_at(feet) - 1, 3));
        let (color, range) = if self.has_flame { (firelight().color, 5.5) } else { (Color::hex(0x3a4a70), 8.0) };
        cx.world.insert(self.player, Light::point(color, range).at([0.0, 1.3, 0.0]));
        if self.has_flame {
            let hand = feet + DVec3::Y * 1.2 + cx.stride(vec2(0.45, 0.85)).as_dvec3();
            let flame = Particles { life: 0.3, drag: 0.1, stretch: 0.0, ..FLAME.scaled(0.55) };
            cx.renderer.effects.emit(&flame, Emitter::at(hand).moving(velocity), 140.0);
        }
    }

    fn offer(&self, cx: &Context) -> Option<(Deed, Entity)> {
        let thing = cx.entity("sights")?;
        let deed = match (cx.world.transform(thing).translation.distance(cx.gaze()?.origin) < 3.2, self.has_flame) {
            (_, true) if thing == self.warden => Deed::BurnWarden,
            (true, false) if cx.world.has::<Torch>(thing) && cx.world.has::<Light>(thing) => Deed::TakeFlame,
            (true, _) if cx.world.has::<Gem>(thing) => Deed::TakeGem,
            _ => return None,
        };
        Some((deed, thing))
    }

    fn act(&mut self, cx: &mut Context, (deed, thing): (Deed, Entity), sounds: &Sounds) {
        let at = cx.world.transform(thing).translation;
        cx.audio.play(if deed == Deed::TakeGem { &sounds.bell } else { &sounds.whoosh }).at(at);
        self.has_flame ^= deed != Deed::TakeGem;
        match deed {
            Deed::TakeGem => {
                self.gems += 1;
                cx.world.despawn(thing);
                let sparks = Particles { glow: GEM_COLOR.scaled(6.0), spread: PI, ..Particles::SPARKS.scaled(0.25) };
                cx.renderer.effects.burst(&sparks, at, 80);
            }
            Deed::TakeFlame => put_out(cx, thing),
            Deed::BurnWarden => {
                self.warden_rises_at = self.seconds + 7.0;
                cx.renderer.effects.burst(&Particles::FIREBALL.scaled(0.16), at + DVec3::Y, 30);
                cx.world.get_mut::<Animator>(thing).into_iter().for_each(|animator| animator.play_once("fall"));
            }
        }
    }

    /// The warden always knows the way, puts out the torches that he passes, and is quicker for each gem taken.
    fn hunt(&mut self, cx: &mut Context) {
        let (is_up, speed) = (self.seconds >= self.warden_rises_at, 1.4 + 0.36 * self.gems as f32);
        cx.audio.voice(self.footsteps).gain(f32::from(is_up)).pitch(speed / 1.6);
        let Some(animator) = cx.world.get_mut::<Animator>(self.warden).filter(|_| is_up) else { return };
        animator.play("walk");
        animator.speed = speed / 1.6;

        let prey = cx.world.transform(self.player).translation.with_y(0.0);
        let body = cx.world.transform_mut(self.warden);
        let wanted = body.looking_at(self.maze.waypoint(body.translation, prey), Vec3::Y);
        body.rotation = body.rotation.slerp(wanted.rotation, 6.0 * cx.time.delta());
        body.translate(wanted.forward() * speed * cx.time.delta());
        let at = body.translation;
        let mut torches = cx.world.query_mut::<(Entity, &Still, &Torch, &Light)>().into_iter();
        if let Some((torch, ..)) = torches.find(|(_, place, ..)| cell_at(place.translation) == cell_at(at)) {
            put_out(cx, torch);
        }
    }
}

fn put_out(cx: &mut Context, torch: Entity) {
    cx.world.get::<Torch>(torch).inspect(|torch| cx.audio.voice(torch.0).stop());
    cx.world.remove::<Light>(torch);
}
