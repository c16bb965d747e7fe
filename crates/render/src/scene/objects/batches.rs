//! Objects grouped by what it takes to draw them.

use std::collections::HashMap;

use alula_math::Vec3;

use crate::{ModelId, scene::models::Shape};

/// What sets an object apart from others of its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub posed: bool,
    pub mirrored: bool,
    /// Its tint lets it be seen through.
    pub faded: bool,
    pub casts_shadow: bool,
}

/// The visible objects of one model and one style.
pub(crate) struct Batch {
    pub model: ModelId,
    pub style: Style,
    /// The objects' slots. A batch with none is free for reuse.
    pub members: Vec<u32>,
    /// A sphere around the model, in every pose that a member has had.
    pub center: Vec3,
    pub radius: f32,
}

#[derive(Default)]
pub(super) struct Batches {
    pub all: Vec<Batch>,
    pub revision: u64,
    by_kind: HashMap<(ModelId, Style), u32>,
    free: Vec<u32>,
}

impl Batches {
    /// Returns the batch, and the object's place among its members.
    pub(super) fn join(&mut self, slot: u32, model: ModelId, style: Style, shape: &Shape) -> (u32, u32) {
        let index = *self.by_kind.entry((model, style)).or_insert_with(|| {
            self.revision += 1;
            let batch = |members| Batch { model, style, members, center: shape.center, radius: shape.radius };
            let Some(index) = self.free.pop() else {
                self.all.push(batch(Vec::new()));
                return self.all.len() as u32 - 1;
            };
            self.all[index as usize] = batch(std::mem::take(&mut self.all[index as usize].members));
            index
        });
        let members = &mut self.all[index as usize].members;
        members.push(slot);
        (index, members.len() as u32 - 1)
    }

    /// Returns the object that has taken over that place, if any has.
    pub(super) fn leave(&mut self, index: u32, place: u32) -> Option<u32> {
        let batch = &mut self.all[index as usize];
        batch.members.swap_remove(place as usize);
        if batch.members.is_empty() {
            self.by_kind.remove(&(batch.model, batch.style));
            self.free.push(index);
            self.revision += 1;
        }
        batch.members.get(place as usize).copied()
    }
}
