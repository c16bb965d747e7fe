//! Draws what can be seen through, from far to near. The order is found on the host.

use std::ops::Range;

use alula_gpu::RenderPass;
use alula_math::Sphere;

use super::surface::Run;
use crate::{Result, scene::Record, view::Stage};

/// One part of one object.
#[derive(Clone, Copy)]
struct Item {
    /// Of the part's middle: along the line of sight, and straight from the camera.
    depth: f32,
    distance: f32,
    run: u32,
    level: u32,
    object: u32,
}

#[derive(Default)]
pub(crate) struct Translucent {
    runs: Vec<Run>,
    /// The scene's revision when `runs` was made.
    revision: u64,
    items: Vec<Item>,
    instances: Vec<Record>,
}

impl Translucent {
    /// `clouds` draws those that are beyond a distance, and gives the distance of the next, so that the two take turns.
    pub(crate) fn draw(
        &mut self,
        stage: &Stage<'_>,
        pass: &mut RenderPass<'_>,
        mut clouds: impl FnMut(&mut RenderPass<'_>, f32) -> Result<f32>,
    ) -> Result<()> {
        if std::mem::replace(&mut self.revision, stage.scene.revision()) != self.revision {
            self.runs.clear();
            self.runs.extend(Run::all(stage.scene).filter(Run::is_translucent));
        }
        self.gather(stage);
        self.items.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then((a.object, a.run).cmp(&(b.object, b.run))));
        self.instances.clear();
        let (objects, eye) = (&stage.scene.objects, stage.camera.position());
        self.instances.extend(self.items.iter().map(|item| objects.record(item.object).seen_from(eye)));
        let instances = stage.gpu.stream(&self.instances)?;

        let mut first = 0;
        while let Some((farthest, rest)) = self.items[first..].split_first() {
            let next_cloud = clouds(pass, farthest.distance)?;
            let end = first + 1 + rest.iter().take_while(|item| item.distance >= next_cloud).count();
            pass.set_vertices(1, &instances);
            self.draw_items(stage, pass, first..end)?;
            first = end;
        }
        clouds(pass, f32::MIN).map(drop)
    }

    fn draw_items(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, range: Range<usize>) -> Result<()> {
        let mut first = range.start as u32;
        for items in self.items[range].chunk_by(|a, b| a.run == b.run) {
            let run = &self.runs[items[0].run as usize];
            run.apply(stage, pass)?;
            for items in items.chunk_by(|a, b| a.level == b.level) {
                let draw = run.model(stage.scene).geometry.draw(run.part, items[0].level as usize);
                let end = first + items.len() as u32;
                pass.draw_indexed(draw.first_index..draw.first_index + draw.index_count, draw.base_vertex, first..end);
                first = end;
            }
        }
        Ok(())
    }

    fn gather(&mut self, stage: &Stage<'_>) {
        self.items.clear();
        let (camera, frustum) = (&stage.camera, stage.camera.frustum(stage.aspect()));
        for (index, run) in (0..).zip(&self.runs) {
            let (model, batch) = (run.model(stage.scene), &stage.scene.objects.batches()[run.batch as usize]);
            let (middle, errors) = (model.geometry.shape.parts[run.part].center, model.level_errors());
            for &object in &batch.members {
                let transform = stage.scene.objects.record(object).transform();
                let bounds = Sphere::new(batch.center, batch.radius.into()).transformed(&transform);
                if bounds.radius > 0.0 && frustum.intersects_sphere(bounds) {
                    let depth = (-camera.to_view(bounds.center).z - bounds.radius).max(0.0);
                    let pixel = camera.metres_per_pixel(depth, stage.viewport()) as f32;
                    let allowed = pixel * stage.settings.model_error / transform.scale.abs().max_element();
                    let level = errors[1..].iter().filter(|error| **error <= allowed).count() as u32;
                    let middle = camera.to_view(transform.transform_point(middle)).as_vec3();
                    self.items.push(Item { depth: -middle.z, distance: middle.length(), run: index, level, object });
                }
            }
        }
    }
}
