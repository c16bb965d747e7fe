//! Which entities a renderer must look at again.

use hecs::Entity;

/// A set with one place for each entity id, so it needs no hashing and stays bounded if nobody empties it.
#[derive(Default)]
pub(crate) struct Changes {
    by_id: Vec<Option<Entity>>,
    ids: Vec<u32>,
}

impl Changes {
    /// Returns whether the entity was not yet in the set. It takes the place of a dead one with the same id.
    pub(crate) fn insert(&mut self, entity: Entity) -> bool {
        let id = entity.id() as usize;
        if id >= self.by_id.len() {
            self.by_id.resize(id + 1, None);
        }
        let before = self.by_id[id].replace(entity);
        if before.is_none() {
            self.ids.push(entity.id());
        }
        before != Some(entity)
    }

    pub(crate) fn get(&self, index: usize) -> Option<Entity> {
        self.by_id[*self.ids.get(index)? as usize]
    }

    pub(crate) fn clear(&mut self) {
        for id in self.ids.drain(..) {
            self.by_id[id as usize] = None;
        }
    }
}
