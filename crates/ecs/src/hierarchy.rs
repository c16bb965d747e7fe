//! Parents and children.

use hecs::Entity;

use crate::World;

/// Makes an entity's transform relative to another's. It is hidden and despawned along with that one.
///
/// Give it through [`World::spawn`] or [`World::insert`]. A parent that is dead, or that descends from the entity
/// itself, is refused with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent(pub Entity);

/// Keeps an entity and its descendants from being drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;

pub(crate) struct Children(pub Vec<Entity>);

/// Where a child is listed, so that it can leave without a search.
pub(crate) struct Link {
    pub parent: Entity,
    index: usize,
}

impl World {
    /// The entity's parent.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get::<Link>(entity).map(|link| link.parent)
    }

    /// Its parent, its parent's parent, and so on.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&ancestor| self.parent(ancestor))
    }

    /// Its children, in no set order.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let children = self.get::<Children>(entity);
        (0..).map_while(move |index| children.as_ref()?.0.get(index).copied())
    }

    /// Adds or removes [`Hidden`].
    pub fn set_visible(&mut self, entity: Entity, visible: bool) {
        if visible {
            self.remove::<Hidden>(entity);
        } else if !self.has::<Hidden>(entity) {
            self.insert(entity, Hidden);
        }
    }

    /// Whether the entity is alive, and neither it nor an ancestor is [`Hidden`].
    pub fn is_visible(&self, entity: Entity) -> bool {
        self.contains(entity) && !self.has::<Hidden>(entity) && !self.ancestors(entity).any(|up| self.has::<Hidden>(up))
    }

    /// Lists the entity among the children of its [`Parent`].
    pub(crate) fn link(&mut self, entity: Entity) {
        let Some(parent) = self.get::<Parent>(entity).map(|parent| parent.0) else { return };
        let makes_a_loop =
            parent == entity || self.has::<Children>(entity) && self.ancestors(parent).any(|up| up == entity);
        if makes_a_loop || !self.contains(parent) {
            tracing::warn!("{parent:?} cannot be the parent of {entity:?}: it is dead, or descends from it");
            self.entities.remove_one::<Parent>(entity).ok();
            return;
        }
        let index = match self.entities.query_one_mut::<&mut Children>(parent) {
            Ok(Children(children)) => {
                children.push(entity);
                children.len() - 1
            }
            Err(_) => {
                self.entities.insert_one(parent, Children(vec![entity])).ok();
                0
            }
        };
        self.entities.insert_one(entity, Link { parent, index }).ok();
    }

    pub(crate) fn unlink(&mut self, entity: Entity) {
        if !self.has::<Link>(entity) {
            return;
        }
        if let Ok(Link { parent, index }) = self.entities.remove_one(entity)
            && let Ok(Children(siblings)) = self.entities.query_one_mut::<&mut Children>(parent)
        {
            siblings.swap_remove(index);
            if let Some(&moved) = siblings.get(index)
                && let Ok(link) = self.entities.query_one_mut::<&mut Link>(moved)
            {
                link.index = index;
            }
        }
        self.forget_previous(entity);
    }
}
