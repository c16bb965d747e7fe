//! Objects: models placed in the world. Only those that changed are sent to the device.

mod batches;
mod casters;
mod joints;
mod record;

use std::ops::Range;

use alula_assets::{Color, model::Pose};
use alula_gpu::{Buffer, Gpu};
use alula_math::{Aabb, Mat4, Transform};
use foldhash::HashSet;

pub(crate) use self::{
    batches::Batch,
    record::{Record, split_position},
};
use self::{
    batches::{Batches, Style},
    casters::CasterBounds,
    joints::Joints,
};
use super::{models::Shape, storage::Mirror};
use crate::{ModelId, RenderError, Renderer, Result};

/// The most that one dispatch of the culling reaches on every device.
const MOST_OBJECTS: usize = 65_535 * 64;

/// Names an object in a [`Renderer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId {
    slot: u32,
    generation: u32,
}

/// What moving an object does not touch.
struct Details {
    model: ModelId,
    style: Style,
    visible: bool,
    /// Its place among its batch's members.
    place: u32,
    joints: Range<u32>,
    pose_radius: f32,
}

pub(crate) struct Objects {
    records: Mirror<Record>,
    /// Each slot's count of removals.
    generations: Vec<u32>,
    /// None for a free slot.
    details: Vec<Option<Details>>,
    free: Vec<u32>,
    /// The slots that are in no batch because they are hidden.
    hidden: HashSet<usize>,
    limit: usize,
    batches: Batches,
    joints: Joints,
    casters: CasterBounds,
}

impl Objects {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            records: Mirror::new(gpu)?,
            generations: Vec::new(),
            details: Vec::new(),
            free: Vec::new(),
            hidden: HashSet::default(),
            limit: MOST_OBJECTS.min(gpu.max_storage_bytes() / size_of::<Record>()),
            batches: Batches::default(),
            joints: Joints::new(gpu)?,
            casters: CasterBounds::default(),
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.slot_count() - self.free.len()
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.details.len()
    }

    pub(crate) fn record(&self, slot: u32) -> &Record {
        &self.records.items()[slot as usize]
    }

    pub(crate) fn batches(&self) -> &[Batch] {
        &self.batches.all
    }

    /// Around all that casts a shadow, as of the latest upload.
    pub(crate) fn caster_bounds(&self) -> Aabb {
        self.casters.whole()
    }

    pub(crate) fn buffer(&self) -> &Buffer {
        &self.records.buffer
    }

    pub(crate) fn joint_buffer(&self) -> &Buffer {
        self.joints.buffer()
    }

    pub(super) fn revision(&self) -> u64 {
        self.batches.revision
    }

    pub(super) fn id(&self, slot: u32) -> ObjectId {
        ObjectId { slot, generation: self.generations[slot as usize] }
    }

    /// Its joints' matrices, or none if it is not posed.
    pub(super) fn pose_of(&self, slot: u32) -> Vec<Mat4> {
        self.details[slot as usize].as_ref().map_or(Vec::new(), |details| self.joints.matrices(details.joints.clone()))
    }

    #[inline]
    fn slot(&self, id: ObjectId) -> Option<usize> {
        (self.generations.get(id.slot as usize) == Some(&id.generation)).then_some(id.slot as usize)
    }

    fn leave_batch(&mut self, slot: usize) {
        let batch = std::mem::replace(&mut self.records.change(slot).batch, Record::NO_BATCH);
        let Some(place) = self.details[slot].as_ref().map(|details| details.place) else { return };
        if batch != Record::NO_BATCH
            && let Some(moved) = self.batches.leave(batch, place)
            && let Some(moved) = &mut self.details[moved as usize]
        {
            moved.place = place;
        }
    }

    /// Moves an object to the batch that its details now call for. Without a shape it is in none.
    fn rebatch(&mut self, slot: usize, shape: Option<&Shape>) {
        self.leave_batch(slot);
        if let (Some(details), Some(shape)) = (self.details[slot].as_mut().filter(|it| it.visible), shape) {
            let (batch, place) = self.batches.join(slot as u32, details.model, details.style, shape);
            (self.records.change(slot).batch, details.place) = (batch, place);
            self.fit_pose(slot);
        }
    }

    /// Widens an object's batch to take in its pose.
    fn fit_pose(&mut self, slot: usize) {
        let batch = self.batches.all.get_mut(self.records.change(slot).batch as usize);
        if let (Some(batch), Some(details)) = (batch, &self.details[slot]) {
            batch.radius = batch.radius.max(details.pose_radius);
        }
    }

    /// Gives an object joints at rest, if it is to be posed or its shape cannot do without, and takes any others away.
    fn set_joints(&mut self, slot: usize, shape: &Shape, posed: bool) -> Result<()> {
        self.leave_batch(slot);
        let Some(details) = &mut self.details[slot] else { return Ok(()) };
        self.joints.remove(std::mem::take(&mut details.joints));
        (details.style.posed, details.pose_radius) = (false, 0.0);
        if posed || !shape.rest.is_empty() {
            details.joints = self.joints.add(shape)?;
            details.style.posed = true;
            self.records.change(slot).first_joint = details.joints.start;
        }
        self.rebatch(slot, Some(shape));
        Ok(())
    }

    /// Fits all objects of a model to its new shape.
    pub(super) fn reshape(&mut self, model: ModelId, shape: &Shape) -> Result<()> {
        let shown = self.batches.all.iter().filter(|batch| batch.model == model).flat_map(|batch| &batch.members);
        let is_of_model = |slot: &usize| self.details[*slot].as_ref().is_some_and(|details| details.model == model);
        let slots: Vec<_> =
            shown.map(|slot| *slot as usize).chain(self.hidden.iter().copied().filter(is_of_model)).collect();
        slots.iter().for_each(|slot| self.leave_batch(*slot));
        slots.iter().try_for_each(|slot| self.set_joints(*slot, shape, false))
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) -> Result<()> {
        let (bounds, batches) = (&mut self.casters, &self.batches.all);
        self.records.upload_beside(gpu, |records, changed_pages| bounds.update(records, changed_pages, batches))?;
        self.joints.upload(gpu)
    }
}

impl Renderer {
    /// Places a model in the world. From then on it costs the host nothing until it is changed.
    pub fn add_object(&mut self, model: ModelId, transform: &Transform) -> Result<ObjectId> {
        let shape = &self.scene.models.get(model).ok_or(RenderError::Removed("model"))?.geometry.shape;
        let objects = &mut self.scene.objects;
        if objects.count() == objects.limit {
            return Err(RenderError::TooMany { what: "objects", limit: objects.limit });
        }
        let slot = objects.free.pop().map_or(objects.slot_count(), |slot| slot as usize);
        if slot == objects.slot_count() {
            objects.records.reach(slot + 1);
            objects.generations.push(0);
            objects.details.push(None);
        }
        let record = objects.records.change(slot);
        *record = Record::new();
        record.set_transform(transform);
        let style = Style { posed: false, mirrored: record.is_mirrored(), faded: false, casts_shadow: true };
        objects.details[slot] = Some(Details { model, style, visible: true, place: 0, joints: 0..0, pose_radius: 0.0 });
        let id = objects.id(slot as u32);
        objects.set_joints(slot, shape, false).inspect_err(|_| self.remove_object(id))?;
        Ok(id)
    }

    /// Takes an object out of the world.
    pub fn remove_object(&mut self, object: ObjectId) {
        let objects = &mut self.scene.objects;
        let Some(slot) = objects.slot(object) else { return };
        objects.leave_batch(slot);
        if let Some(details) = objects.details[slot].take() {
            objects.joints.remove(details.joints);
            objects.generations[slot] = object.generation.wrapping_add(1);
            objects.free.push(object.slot);
            objects.hidden.remove(&slot);
        }
    }

    /// Moves an object. While its transform is not finite it is not drawn.
    #[inline]
    pub fn set_transform(&mut self, object: ObjectId, transform: &Transform) {
        let Some(slot) = self.scene.objects.slot(object) else { return };
        let record = self.scene.objects.records.change(slot);
        let was_mirrored = record.is_mirrored();
        record.set_transform(transform);
        if record.is_mirrored() != was_mirrored {
            self.restyle(object, |details| details.style.mirrored = !was_mirrored);
        }
    }

    /// Multiplies an object's colours, by up to 15. With an alpha below 1 it is seen through and casts no shadow.
    pub fn set_tint(&mut self, object: ObjectId, tint: Color) {
        let Some(slot) = self.scene.objects.slot(object) else { return };
        self.scene.objects.records.change(slot).set_tint(tint);
        self.restyle(object, |details| details.style.faded = tint.a < 1.0);
    }

    /// Shows or hides an object.
    pub fn set_visible(&mut self, object: ObjectId, visible: bool) {
        self.restyle(object, |details| details.visible = visible);
    }

    /// Whether an object casts a shadow, as it does at first. A floor need not.
    pub fn set_casts_shadow(&mut self, object: ObjectId, casts_shadow: bool) {
        self.restyle(object, |details| details.style.casts_shadow = casts_shadow);
    }

    /// Has an object show another model, at rest.
    pub fn set_model(&mut self, object: ObjectId, model: ModelId) -> Result<()> {
        let shape = &self.scene.models.get(model).ok_or(RenderError::Removed("model"))?.geometry.shape;
        let objects = &mut self.scene.objects;
        let Some(slot) = objects.slot(object) else { return Ok(()) };
        objects.details[slot].iter_mut().for_each(|details| details.model = model);
        objects.set_joints(slot, shape, false)
    }

    /// Moves an object's parts and bones to a pose of its model. The device does the skinning.
    pub fn set_pose(&mut self, object: ObjectId, pose: &Pose) -> Result<()> {
        let objects = &mut self.scene.objects;
        let Some(slot) = objects.slot(object) else { return Ok(()) };
        let Some((details, model)) =
            objects.details[slot].as_ref().and_then(|it| Some((it, self.scene.models.get(it.model)?)))
        else {
            return Ok(());
        };
        if !details.style.posed {
            objects.set_joints(slot, &model.geometry.shape, true)?;
        }
        let radius = objects.joints.pose(objects.records.items()[slot].first_joint, &model.geometry.shape, pose);
        objects.details[slot].iter_mut().for_each(|details| details.pose_radius = radius);
        objects.fit_pose(slot);
        Ok(())
    }

    fn restyle(&mut self, object: ObjectId, change: impl FnOnce(&mut Details)) {
        let objects = &mut self.scene.objects;
        let Some(slot) = objects.slot(object) else { return };
        let Some(details) = &mut objects.details[slot] else { return };
        let before = (details.style, details.visible);
        change(details);
        if (details.style, details.visible) != before {
            _ = if details.visible { objects.hidden.remove(&slot) } else { objects.hidden.insert(slot) };
            let shape = self.scene.models.get(details.model).map(|model| &model.geometry.shape);
            objects.rebatch(slot, shape);
        }
    }
}
