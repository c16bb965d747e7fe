//! Keeps each particle's birth, from which the shader works out the rest of its life.
//!
//! Particles of one kind that are born near each other in space and time share a page. Pages, not particles, are
//! culled, sorted and retired, and a page's place in the world keeps the precision that 32 bits lack.

use std::{f32::consts::TAU, hash::BuildHasher, ops::Range};

use alula_assets::Color;
use alula_math::{DVec3, Frustum, Sphere, Vec3};
use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use foldhash::HashMap;

use super::{Emitter, ParticleShape, Particles};
use crate::TextureId;

/// As in `particles.wgsl`.
const PAGE_SLOTS: usize = 32;
/// Room for about a million particles. Any more are not born.
const MAX_PAGES: usize = 1 << 15;
/// A page takes births from one cube of this side, in metres, and for this share of a life.
const CELL: f64 = 8.0;
const OPEN_SHARE: f32 = 0.125;

/// The numbers that `particles.wgsl` knows shapes by.
const PUFF: u32 = 0;
const SPRITE: u32 = 1;
const DOT: u32 = 2;
const BEAM: u32 = 3;

/// One particle's start, measured from its page's origin and opening time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Birth {
    position: Vec3,
    time: f32,
    velocity: Vec3,
    life: f32,
}

/// What a page's particles have in common.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Kind {
    color: Color,
    glow: Vec3,
    glow_life: f32,
    /// The velocity that drag leads to, given the wind and the lift.
    final_velocity: Vec3,
    drag: f32,
    size: [f32; 2],
    swirl: f32,
    spin: f32,
    stretch: f32,
    shape: u32,
    life: f32,
    lift: f32,
}

impl Kind {
    fn new(particles: &Particles) -> Self {
        Self {
            color: particles.color,
            glow: Vec3::from_slice(&particles.glow.to_array()),
            glow_life: particles.glow_life.max(1e-3),
            final_velocity: Vec3::ZERO,
            // The formula for the path divides by it.
            drag: particles.drag.max(0.02),
            size: particles.size,
            swirl: particles.swirl,
            spin: particles.spin,
            stretch: particles.stretch,
            shape: match particles.shape {
                ParticleShape::Puff => PUFF,
                ParticleShape::Sprite(_) => SPRITE,
                ParticleShape::Dot => DOT,
            },
            life: particles.life,
            lift: particles.lift,
        }
    }

    /// The seconds' worth of its starting velocity that a particle has covered by that age.
    fn coasted(&self, age: f32) -> f32 {
        (1.0 - (-self.drag * age).exp()) / self.drag
    }
}

#[derive(Clone, Default)]
struct Page {
    key: u64,
    sprite: Option<TextureId>,
    /// How many slots are taken. A page with none is free.
    count: usize,
    origin: DVec3,
    opened: f64,
    /// The times of its first and last births, from `opened`.
    born: [f32; 2],
    /// The velocity of a particle in the middle of the crowd, and how far any other's position and velocity are off.
    drift: Vec3,
    position_spread: f32,
    velocity_spread: f32,
}

pub(super) struct Pool {
    pages: Vec<Page>,
    /// One for each page.
    pub kinds: Vec<Kind>,
    /// `PAGE_SLOTS` for each page.
    pub births: Vec<Birth>,
    /// For each page, the first slot that the GPU has not been sent.
    unsent: Vec<Option<u8>>,
    free: Vec<usize>,
    /// The pages that have room, by the hash of their kind and cell.
    open: HashMap<u64, usize>,
    random: Rng,
}

impl Default for Pool {
    fn default() -> Self {
        let (pages, kinds, births, unsent, free, open) = Default::default();
        Self { pages, kinds, births, unsent, free, open, random: Rng::with_seed(1) }
    }
}

impl Pool {
    /// Adds a particle that is already each of `ages` seconds old.
    pub(super) fn spawn(
        &mut self,
        style: &Particles,
        from: Emitter,
        wind: Vec3,
        now: f64,
        ages: impl Iterator<Item = f32>,
    ) {
        let sane = from.position.is_finite() && (from.velocity + wind).is_finite() && style.life > 0.0;
        let (kind, axis) = (Kind::new(style), from.direction.normalize_or(Vec3::Y));
        let sprite = if let ParticleShape::Sprite(texture) = style.shape { Some(texture) } else { None };
        let mut current = None;
        for age in ages.take_while(|_| sane) {
            let page = current.filter(|&page: &usize| self.pages[page].count < PAGE_SLOTS);
            let drift = from.velocity + axis * style.speed * (1.0 + style.spread.cos()) / 3.0;
            current = page.or_else(|| self.page_for(kind, sprite, from.position, now, drift, wind));
            let Some(page) = current else { return };

            let thrown = self.within_cone(axis, style.spread) * style.speed * (1.0 - 0.7 * self.random.f32());
            let offset = self.within_cone(axis, TAU / 2.0) * style.radius * self.random.f32().sqrt();
            let birth = Birth {
                position: (from.position - self.pages[page].origin).as_vec3() + offset - from.velocity * age,
                time: (now - self.pages[page].opened) as f32 - age,
                velocity: from.velocity + thrown,
                life: style.life.min(1e6) * (1.0 - 0.4 * self.random.f32()),
            };
            self.add(page, birth);
        }
    }

    /// A beam is a particle that is never older than 0, and whose velocity reaches its other end.
    pub(super) fn add_beam(&mut self, from: DVec3, to: DVec3, width: f32, glow: Color, now: f64) {
        let style = Particles { size: [width; 2], glow, life: 0.0, ..Particles::SPARKS };
        let kind = Kind { shape: BEAM, ..Kind::new(&style) };
        if (to - from).is_finite()
            && let Some(page) = self.page_for(kind, None, from, now, Vec3::ZERO, Vec3::ZERO)
        {
            let (position, velocity) = ((from - self.pages[page].origin).as_vec3(), (to - from).as_vec3());
            self.add(page, Birth { position, time: 0.0, velocity, life: 1.0 });
            self.pages[page].position_spread = self.pages[page].position_spread.max((position + velocity).length());
        }
    }

    /// Frees the pages whose particles have all died, and those of beams.
    pub(super) fn retire(&mut self, now: f64) {
        for (index, (page, kind)) in self.pages.iter_mut().zip(&self.kinds).enumerate() {
            if page.count > 0 && (kind.shape == BEAM || now - page.opened >= f64::from(page.born[1] + kind.life)) {
                page.count = 0;
                self.free.push(index);
                if self.open.get(&page.key) == Some(&index) {
                    self.open.remove(&page.key);
                }
            }
        }
        if self.free.len() == self.pages.len() {
            self.pages.clear();
            self.kinds.clear();
            self.births.clear();
            self.unsent.clear();
            self.free.clear();
        }
    }

    pub(super) fn count(&self, now: f64) -> usize {
        let alive = |(page, births): (&Page, &[Birth])| {
            let age = (now - page.opened) as f32;
            births[..page.count].iter().filter(|birth| birth.time + birth.life > age).count()
        };
        self.pages.iter().zip(self.births.chunks(PAGE_SLOTS)).map(alive).sum()
    }

    /// Lists the runs of `kinds` and of `births` that have changed since the last call.
    pub(super) fn take_changes(&mut self, kinds: &mut Vec<Range<usize>>, births: &mut Vec<Range<usize>>) {
        let add = |runs: &mut Vec<Range<usize>>, run: Range<usize>| match runs.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ => runs.push(run),
        };
        kinds.clear();
        births.clear();
        for (index, (unsent, page)) in self.unsent.iter_mut().zip(&self.pages).enumerate() {
            let Some(first) = unsent.take().map(usize::from).filter(|&first| first < page.count) else { continue };
            if first == 0 {
                add(kinds, index..index + 1);
            }
            add(births, index * PAGE_SLOTS + first..index * PAGE_SLOTS + page.count);
        }
    }

    /// Fills `list` with the particles that a camera at `eye` may see, from far to near.
    pub(super) fn sort(&self, eye: DVec3, frustum: &Frustum, now: f64, list: &mut DrawList) {
        list.pages.clear();
        list.places.clear();
        list.reach = 0.0;
        for (index, (page, kind)) in self.pages.iter().zip(&self.kinds).enumerate() {
            let (origin, age) = ((page.origin - eye).as_vec3(), (now - page.opened) as f32);
            list.places.push(origin.extend(age).into());
            if page.count == 0 {
                continue;
            }
            let ages = page.born.map(|born| (age - born).max(0.0));
            let coasted = ages.map(|age| kind.coasted(age));
            let [oldest, newest] =
                [0, 1].map(|end| origin + page.drift * coasted[end] + kind.final_velocity * (ages[end] - coasted[end]));
            let own_size = kind.size[0].max(kind.size[1])
                + kind.swirl * 2.0
                + kind.stretch * (page.drift.length() + kind.lift.abs() * ages[0]);
            let radius = page.position_spread + page.velocity_spread * coasted[0] + oldest.distance(newest) + own_size;
            let middle = oldest.midpoint(newest);
            if frustum.intersects_sphere(Sphere::new(eye + middle.as_dvec3(), radius.into())) {
                list.reach = list.reach.max(middle.length() + radius);
                let backwards = newest.length_squared() > oldest.length_squared();
                let nearness = !middle.length_squared().to_bits();
                list.pages.push(u64::from(nearness) << 32 | (index as u64) << 1 | u64::from(backwards));
            }
        }
        list.pages.sort_unstable();

        list.order.clear();
        list.runs.clear();
        for &entry in &list.pages {
            let (index, backwards) = (entry as u32 >> 1, entry & 1 == 1);
            let (page, first) = (&self.pages[index as usize], index * PAGE_SLOTS as u32);
            if list.runs.last().is_none_or(|&(_, sprite)| sprite != page.sprite) {
                list.runs.push((list.order.len() as u32, page.sprite));
            }
            let slots = first..first + page.count as u32;
            if backwards { list.order.extend(slots.rev()) } else { list.order.extend(slots) }
        }
    }

    fn page_for(
        &mut self,
        mut kind: Kind,
        sprite: Option<TextureId>,
        origin: DVec3,
        now: f64,
        drift: Vec3,
        wind: Vec3,
    ) -> Option<usize> {
        let key = self.open.hasher().hash_one((bytemuck::bytes_of(&kind), sprite, (origin / CELL).floor().as_ivec3()));
        let has_room = |page: &Page| page.count < PAGE_SLOTS && (now - page.opened) as f32 <= kind.life * OPEN_SHARE;
        if let Some(&index) = self.open.get(&key).filter(|&&index| has_room(&self.pages[index])) {
            return Some(index);
        }
        let index = self.free.pop().or_else(|| self.grow())?;
        kind.final_velocity = wind + Vec3::Y * kind.lift / kind.drag;
        self.kinds[index] = kind;
        self.pages[index] =
            Page { key, sprite, origin, opened: now, born: [f32::MAX, f32::MIN], drift, ..Page::default() };
        self.unsent[index] = Some(0);
        self.open.insert(key, index);
        Some(index)
    }

    fn grow(&mut self) -> Option<usize> {
        let index = Some(self.pages.len()).filter(|&count| count < MAX_PAGES)?;
        self.pages.push(Page::default());
        self.kinds.push(Kind::zeroed());
        self.births.extend([Birth::zeroed(); PAGE_SLOTS]);
        self.unsent.push(None);
        Some(index)
    }

    fn add(&mut self, index: usize, birth: Birth) {
        let page = &mut self.pages[index];
        self.births[index * PAGE_SLOTS + page.count] = birth;
        self.unsent[index].get_or_insert(page.count as u8);
        page.count += 1;
        page.born = [page.born[0].min(birth.time), page.born[1].max(birth.time)];
        page.position_spread = page.position_spread.max(birth.position.length());
        page.velocity_spread = page.velocity_spread.max(birth.velocity.distance(page.drift));
    }

    /// A random direction no more than `angle` from `axis`.
    fn within_cone(&mut self, axis: Vec3, angle: f32) -> Vec3 {
        let along = 1.0 - self.random.f32() * (1.0 - angle.min(TAU / 2.0).cos());
        let ((sine, cosine), (right, up)) = ((self.random.f32() * TAU).sin_cos(), axis.any_orthonormal_pair());
        axis * along + (right * cosine + up * sine) * (1.0 - along * along).max(0.0).sqrt()
    }
}

/// The particles of one view. The memory is reused from frame to frame.
#[derive(Default)]
pub(super) struct DrawList {
    /// For each page: its origin from the camera, and the time since it opened.
    pub places: Vec<[f32; 4]>,
    /// Indices into [`Pool::births`].
    pub order: Vec<u32>,
    /// Where in `order` each change of picture comes.
    pub runs: Vec<(u32, Option<TextureId>)>,
    /// No particle is more metres from the camera than this.
    pub reach: f32,
    pages: Vec<u64>,
}
