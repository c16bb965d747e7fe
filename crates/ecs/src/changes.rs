//! Which entities a renderer must look at again.

use hecs::Entity;

/// A set with one place for each entity id, so it needs no hashing and stays bounded if nobody empties it.
#[derive(Default)]
pub(crate) struct Changes {
    by_id: Vec<Option<Entity>>,
    ids: Vec<u32>,
}

impl Changes {
    /// An entity takes the place of a dead one with the same id.
    pub(crate) fn insert(&mut self, entity: Entity) {
        let id = entity.id() as usize;
        if id >= self.by_id.len() {
            self.by_id.resize(id + 1, None);
        }
        if self.by_id[id].replace(entity).is_none() {
            self.ids.push(entity.id());
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<Entity> {
        self.by_id[*self.ids.get(index)? as usize]
    }

    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.by_id.get(entity.id() as usize) == Some(&Some(entity))
    }

    pub(crate) fn clear(&mut self) {
        for id in self.ids.drain(..) {
            self.by_id[id as usize] = None;
        }
    }
}
