//! Where entities are, and where they are drawn between two steps.

use std::ops::Deref;

use alula_math::Transform;
use hecs::{Entity, Or};

use crate::{
    Hidden, World,
    hierarchy::{Children, Link},
};

/// The place of an entity that seldom moves. It stands in for a [`Transform`], and costs nothing in a frame.
///
/// A query cannot change it, so no move goes unnoticed: use [`World::transform_mut`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Still(Transform);

impl Still {
    /// Still at that place.
    pub fn at(transform: impl Into<Transform>) -> Self {
        Self(transform.into())
    }
}

impl Deref for Still {
    type Target = Transform;

    fn deref(&self) -> &Transform {
        &self.0
    }
}

/// How an entity appears in a frame, with its ancestors taken into account.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drawn {
    /// Where it is in the world.
    pub transform: Transform,
    /// Whether it or an ancestor is [`Hidden`].
    pub is_hidden: bool,
}

impl World {
    /// Where an entity is within its parent.
    ///
    /// # Panics
    ///
    /// If it is dead, or has neither a [`Transform`] nor a [`Still`]. [`global_transform`](Self::global_transform)
    /// never panics.
    #[track_caller]
    pub fn transform(&self, entity: Entity) -> Transform {
        let Some(transform) = self.local(entity, 1.0) else { no_place(entity) };
        transform
    }

    /// Where an entity is within its parent, to change. It is drawn gliding there, unless it is [`Still`].
    ///
    /// # Panics
    ///
    /// As [`transform`](Self::transform) does.
    #[track_caller]
    pub fn transform_mut(&mut self, entity: Entity) -> &mut Transform {
        self.note_collider(entity);
        match self.entities.query_one_mut::<Or<&mut Transform, &mut Still>>(entity) {
            Ok(Or::Left(transform) | Or::Both(transform, _)) => transform,
            Ok(Or::Right(still)) => {
                self.changes.insert(entity);
                &mut still.0
            }
            Err(_) => no_place(entity),
        }
    }

    /// Moves an entity within its parent at once, where a changed transform would be drawn gliding there. Use it for
    /// jumps, and for anything that a frame places.
    pub fn teleport(&mut self, entity: Entity, transform: impl Into<Transform>) {
        if self.entities.satisfies::<Or<&Transform, &Still>>(entity) {
            *self.transform_mut(entity) = transform.into();
            self.forget_previous(entity);
        }
    }

    /// Where an entity is in the world after the latest step. One with no place of its own is at its parent's.
    pub fn global_transform(&self, entity: Entity) -> Option<Transform> {
        self.global(entity, 1.0)
    }

    /// Where an entity is drawn in this frame, between the last two steps. Aim cameras and labels at this.
    pub fn drawn_transform(&self, entity: Entity) -> Option<Transform> {
        self.global(entity, self.blend)
    }

    fn global(&self, entity: Entity, blend: f32) -> Option<Transform> {
        let own = self.contains(entity).then(|| self.local(entity, blend).unwrap_or_default())?;
        Some(self.ancestors(entity).filter_map(|up| self.local(up, blend)).fold(own, |below, above| above * below))
    }

    fn local(&self, entity: Entity, blend: f32) -> Option<Transform> {
        let moving = self.get::<Transform>(entity).map(|now| blended(&self.previous, entity, &now, blend));
        moving.or_else(|| self.get::<Still>(entity).map(|still| still.0))
    }

    pub(crate) fn forget_previous(&mut self, entity: Entity) {
        if let Some(previous) = self.previous.get_mut(entity.id() as usize)
            && let Ok(transform) = self.entities.query_one_mut::<&Transform>(entity)
        {
            *previous = *transform;
        }
    }
}

/// What a main loop calls. A game on the `alula` crate needs none of it.
impl World {
    /// Notes where the movers are, to blend from. Only the last step before a frame needs it first.
    pub fn remember(&mut self) {
        for (entity, transform) in self.entities.query_mut::<(Entity, &Transform)>() {
            let id = entity.id() as usize;
            if id >= self.previous.len() {
                self.previous.resize(id + 1, Transform::IDENTITY);
            }
            self.previous[id] = *transform;
        }
    }

    /// Draws the movers that far from where [`remember`](Self::remember) saw them, at 0, to where they are, at 1.
    pub fn set_blend(&mut self, blend: f32) {
        self.blend = blend;
    }

    /// Visits what has been spawned, despawned or changed through a call since the last time, with its descendants.
    ///
    /// There is one visit for each [`Entity::id`], with its latest holder, so ids can index a renderer's objects. A dead
    /// entity comes with `None`.
    pub fn drain_changes(&mut self, mut visit: impl FnMut(&Self, Entity, Option<Drawn>)) {
        let mut index = 0;
        while let Some(entity) = self.changes.get(index) {
            let children = self.entities.query_one_mut::<&Children>(entity);
            children.into_iter().flat_map(|children| &children.0).for_each(|&child| self.changes.insert(child));
            index += 1;
        }

        // Walking down from the topmost changes keeps a deep hierarchy linear.
        for index in 0..index {
            let Some(entity) = self.changes.get(index) else { break };
            match self.entities.query_one_mut::<Option<&Link>>(entity).map(|link| link.map(|link| link.parent)) {
                Err(_) => visit(self, entity, None),
                Ok(Some(parent)) if self.changes.contains(parent) => {}
                Ok(parent) => self.stack.push((entity, parent.and_then(|parent| self.drawn(parent)))),
            }
            while let Some((entity, drawn)) = self.walk() {
                visit(self, entity, Some(drawn));
            }
        }
        self.changes.clear();
    }

    /// Visits each mover and each descendant of one, once, with where it is drawn. Other entities cost nothing.
    pub fn for_each_moving(&mut self, mut visit: impl FnMut(Entity, &Transform)) {
        let loners = self.entities.query_mut::<(Entity, &Transform)>().without::<&Link>().without::<&Children>();
        if self.blend >= 1.0 || self.previous.is_empty() {
            loners.into_iter().for_each(|(entity, transform)| visit(entity, transform));
        } else {
            let (previous, blend) = (&self.previous, self.blend);
            loners.into_iter().for_each(|(entity, now)| visit(entity, &blended(previous, entity, now, blend)));
        }
        self.start_at_topmost_movers();
        while let Some((entity, drawn)) = self.walk() {
            visit(entity, &drawn.transform);
        }
    }

    /// Puts each mover that has relatives, but no mover above it, on the stack.
    fn start_at_topmost_movers(&mut self) {
        let mut stack = std::mem::take(&mut self.stack);
        let roots = self.entities.query_mut::<Entity>().with::<(&Transform, &Children)>().without::<&Link>();
        stack.extend(roots.into_iter().map(|root| (root, None)));
        for (entity, link) in self.entities.query::<(Entity, &Link)>().with::<&Transform>().iter() {
            if !self.has::<Transform>(link.parent) && !self.ancestors(link.parent).any(|up| self.has::<Transform>(up)) {
                stack.push((entity, self.drawn(link.parent)));
            }
        }
        self.stack = stack;
    }

    /// Takes the next entity from the stack, and puts its children there.
    fn walk(&mut self) -> Option<(Entity, Drawn)> {
        type Member<'a> = (Option<&'a Transform>, Option<&'a Still>, Option<&'a Children>, Option<&'a Hidden>);
        let (entity, parent) = self.stack.pop()?;
        let (moving, still, children, hidden) = self.entities.query_one_mut::<Member>(entity).ok()?;
        let moving = moving.map(|now| blended(&self.previous, entity, now, self.blend));
        let local = moving.or(still.map(|still| still.0)).unwrap_or_default();
        let drawn = Drawn {
            transform: parent.map_or(local, |parent| parent.transform * local),
            is_hidden: hidden.is_some() || parent.is_some_and(|parent| parent.is_hidden),
        };
        self.stack.extend(children.into_iter().flat_map(|children| &children.0).map(|&child| (child, Some(drawn))));
        Some((entity, drawn))
    }

    fn drawn(&self, entity: Entity) -> Option<Drawn> {
        self.drawn_transform(entity).map(|transform| Drawn { transform, is_hidden: !self.is_visible(entity) })
    }
}

#[inline]
fn blended(previous: &[Transform], entity: Entity, now: &Transform, blend: f32) -> Transform {
    match previous.get(entity.id() as usize) {
        Some(previous) if blend < 1.0 => previous.lerp(now, blend),
        _ => *now,
    }
}

#[track_caller]
fn no_place(entity: Entity) -> ! {
    panic!("{entity:?} is dead, or has neither a `Transform` nor a `Still`; check `world.contains` first")
}
