//! Entities and their components.

use std::{any::TypeId, num::NonZero, sync::Mutex, thread};

use alula_math::Transform;
use hecs::{Component, DynamicBundle, Entity, Query, QueryBorrow, QueryMut, Ref};

use crate::{Collider, Drawn, Parent, Still, changes::Changes, hierarchy::Children};

/// Fewer entities than this are not worth handing to another thread.
const BATCH: u32 = 8192;

/// A [`hecs::World`] that also knows where things are, what belongs to what, and what has changed.
///
/// An entity is placed by a [`Transform`] if it moves or by [`Still`] if it seldom does, and may have a
/// [`Parent`]. Any other `Send + Sync` type is a component too. A system is a loop over
/// [`query_mut`](Self::query_mut). A dead entity is never an error, but for the two methods that must return its place.
#[derive(Default)]
pub struct World {
    pub(crate) entities: hecs::World,
    pub(crate) changes: Changes,
    /// Rises whenever a still collider may have changed.
    pub(crate) still_collider_revision: u64,
    /// By entity id: each mover's transform before the latest step.
    pub(crate) previous: Vec<Transform>,
    pub(crate) blend: f32,
    /// Entities still to visit in a walk down the hierarchy, each with its parent. Kept, so that walks don't allocate.
    pub(crate) stack: Vec<(Entity, Option<Drawn>)>,
}

impl World {
    /// Makes an entity from a tuple of components.
    pub fn spawn(&mut self, components: impl DynamicBundle) -> Entity {
        let (is_mover, has_parent) = (components.has::<Transform>(), components.has::<Parent>());
        let entity = self.entities.spawn(components);
        self.settle(entity, is_mover, has_parent);
        entity
    }

    /// Removes an entity and all that descend from it.
    pub fn despawn(&mut self, entity: Entity) {
        self.unlink(entity);
        self.note_collider(entity);
        self.stack.push((entity, None));
        while let Some((entity, _)) = self.stack.pop() {
            if let Ok(children) = self.entities.query_one_mut::<&Children>(entity) {
                self.stack.extend(children.0.iter().map(|&child| (child, None)));
            }
            if self.entities.despawn(entity).is_ok() {
                self.changes.insert(entity);
            }
        }
    }

    /// Removes every entity that has a `T`, and their descendants.
    pub fn despawn_all<T: Component>(&mut self) {
        let doomed: Vec<_> = self.query_mut::<Entity>().with::<&T>().into_iter().collect();
        doomed.into_iter().for_each(|entity| self.despawn(entity));
    }

    /// Removes every entity.
    pub fn clear(&mut self) {
        // `hecs::World::clear` would hand out the old handles again.
        let doomed: Vec<_> = self.query_mut::<Entity>().into_iter().collect();
        self.still_collider_revision += 1;
        for entity in doomed {
            self.entities.despawn(entity).ok();
            self.changes.insert(entity);
        }
    }

    /// Whether the entity is alive.
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.contains(entity)
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.entities.len() as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    /// Gives an entity a component, in place of any of the same type.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) {
        self.insert_all(entity, (component,));
    }

    /// Gives an entity a tuple of components. A [`Transform`] replaces a [`Still`], and the reverse.
    pub fn insert_all(&mut self, entity: Entity, components: impl DynamicBundle) {
        let (is_mover, has_parent) = (components.has::<Transform>(), components.has::<Parent>());
        self.note_collider(entity);
        if has_parent {
            self.unlink(entity);
        }
        if is_mover {
            self.entities.remove_one::<Still>(entity).ok();
        } else if components.has::<Still>() {
            self.entities.remove_one::<Transform>(entity).ok();
        }
        if self.entities.insert(entity, components).is_ok() {
            self.settle(entity, is_mover, has_parent);
        }
    }

    /// Takes a component away from an entity.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        if TypeId::of::<T>() == TypeId::of::<Parent>() {
            self.unlink(entity);
        }
        self.note_collider(entity);
        let component = self.entities.remove_one(entity).ok()?;
        self.changes.insert(entity);
        Some(component)
    }

    /// Whether the entity has a `T`.
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.entities.satisfies::<&T>(entity)
    }

    /// One of an entity's components.
    pub fn get<T: Component>(&self, entity: Entity) -> Option<Ref<'_, T>> {
        self.entities.get::<&T>(entity).ok()
    }

    /// One of an entity's components, to change. Unlike a query, this tells the renderer to look at the entity again.
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        if TypeId::of::<T>() == TypeId::of::<Collider>() || TypeId::of::<T>() == TypeId::of::<Still>() {
            self.note_collider(entity);
        }
        let component = self.entities.query_one_mut::<&mut T>(entity).ok()?;
        self.changes.insert(entity);
        Some(component)
    }

    /// Every entity that has the components in `Q`, such as `(Entity, &mut Transform, &Speed)`.
    pub fn query_mut<Q: Query>(&mut self) -> QueryMut<'_, Q> {
        self.entities.query_mut()
    }

    /// Like [`query_mut`](Self::query_mut), for when the loop's body reads the world too. Call `.iter()` on the result.
    ///
    /// # Panics
    ///
    /// While it is in use, if something else borrows a component that either of the two borrows mutably.
    pub fn query<Q: Query>(&self) -> QueryBorrow<'_, Q> {
        self.entities.query()
    }

    /// Runs `work` on each result of a query, on all cores if there are many thousands.
    pub fn par_for_each<Q: Query>(&mut self, work: impl Fn(Q::Item<'_>) + Sync)
    where
        for<'a> Q::Item<'a>: Send,
    {
        let batches = self.query_mut::<Q>().into_iter().len() / BATCH as usize;
        if batches < 4 {
            return self.query_mut::<Q>().into_iter().for_each(work);
        }
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(batches / 2);
        let batches = Mutex::new(self.query_mut::<Q>().into_iter_batched(BATCH));
        let run = || std::iter::from_fn(|| batches.lock().ok()?.next()).for_each(|batch| batch.for_each(&work));
        thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(run)));
            run();
        });
    }

    /// The hecs world inside, for the rest of its read-only API.
    pub fn hecs(&self) -> &hecs::World {
        &self.entities
    }

    /// Call it on both sides of a change that can make or unmake a still collider.
    pub(crate) fn note_collider(&mut self, entity: Entity) {
        self.still_collider_revision += u64::from(self.entities.satisfies::<(&Still, &Collider)>(entity));
    }

    fn settle(&mut self, entity: Entity, is_mover: bool, has_parent: bool) {
        self.note_collider(entity);
        self.changes.insert(entity);
        if has_parent {
            self.link(entity);
        }
        if is_mover || has_parent {
            self.forget_previous(entity);
        }
    }
}
