//! Keeps the renderer's objects and lights in step with the world's entities.

use alula_assets::{Color, Pose};
use alula_ecs::{Animator, Drawn, Entity, Still, World};
use alula_render::{Light, LightId, ModelId, ObjectId, RenderError, Renderer, Result};

/// A component that multiplies a model's colours. An alpha below 1 fades it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint(pub Color);

/// A component that keeps a model from casting a shadow. A floor need not cast one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoShadow;

#[derive(Default)]
pub(super) struct Scene {
    /// How far the picture lags the latest step.
    pub seconds_behind: f32,
    /// By entity id. It is all that the pass over the movers reads, so it is kept apart from `shown`.
    objects: Vec<Option<ObjectId>>,
    shown: Vec<Option<Shown>>,
    lights: Vec<LightId>,
}

#[derive(Clone, Copy, PartialEq)]
struct Shown {
    entity: Entity,
    model: ModelId,
    is_posed: bool,
}

impl Scene {
    pub(super) fn update(&mut self, world: &mut World, renderer: &mut Renderer) -> Result<()> {
        let _span = tracing::debug_span!("scene").entered();
        let mut result = Ok(());
        world.drain_changes(|world, entity, drawn| match self.refresh(world, entity, drawn, renderer) {
            Ok(()) | Err(RenderError::Removed(_)) => {}
            Err(error) => result = Err(error),
        });
        result?;

        world.for_each_moving(|entity, transform| {
            if let Some(object) = self.object(entity) {
                renderer.set_transform(object, transform);
            }
        });
        for (entity, Tint(tint)) in world.query_mut::<(Entity, &Tint)>().without::<&Still>() {
            self.object(entity).inspect(|&object| renderer.set_tint(object, *tint));
        }
        for (entity, pose) in world.query_mut::<(Entity, &Pose)>().without::<&Still>() {
            self.object(entity).map_or(Ok(()), |object| renderer.set_pose(object, pose))?;
        }
        for (entity, animator) in world.query_mut::<(Entity, &mut Animator)>() {
            self.object(entity)
                .map_or(Ok(()), |object| renderer.set_pose(object, animator.pose(self.seconds_behind)))?;
        }
        self.update_lights(world, renderer);
        Ok(())
    }

    #[inline]
    fn object(&self, entity: Entity) -> Option<ObjectId> {
        self.objects.get(entity.id() as usize).copied().flatten()
    }

    pub(super) fn entity(&self, object: ObjectId) -> Option<Entity> {
        Some(self.shown[self.objects.iter().position(|&other| other == Some(object))?]?.entity)
    }

    /// Makes the object for an entity's id match the entity, which may be new, changed or dead.
    fn refresh(&mut self, world: &World, entity: Entity, drawn: Option<Drawn>, renderer: &mut Renderer) -> Result<()> {
        type Looks<'a> = (&'a ModelId, Option<&'a Tint>, Option<&'a Pose>, Option<&'a Animator>, Option<&'a NoShadow>);
        let mut query = world.hecs().query_one::<Looks>(entity);
        let looks = query.get().ok().zip(drawn);
        let wanted = looks.map(|((&model, _, pose, animator, _), _)| Shown {
            entity,
            model,
            is_posed: pose.is_some() || animator.is_some(),
        });

        let id = entity.id() as usize;
        if self.shown.get(id).copied().flatten() != wanted {
            self.objects.resize(self.objects.len().max(id + 1), None);
            self.shown.resize(self.objects.len(), None);
            self.objects[id].take().inspect(|&object| renderer.remove_object(object));
            self.shown[id] = wanted;
            self.objects[id] =
                looks.map(|((&model, ..), drawn)| renderer.add_object(model, &drawn.transform)).transpose()?;
        }
        let Some((object, ((_, tint, pose, _, no_shadow), drawn))) = self.object(entity).zip(looks) else {
            return Ok(());
        };
        renderer.set_transform(object, &drawn.transform);
        renderer.set_tint(object, tint.map_or(Color::WHITE, |tint| tint.0));
        renderer.set_casts_shadow(object, no_shadow.is_none());
        renderer.set_visible(object, !drawn.is_hidden);
        pose.map_or(Ok(()), |pose| renderer.set_pose(object, pose))
    }

    /// The renderer looks at every light in each frame anyway, so all are sent, and a torch can flicker in a query.
    fn update_lights(&mut self, world: &World, renderer: &mut Renderer) {
        let mut count = 0;
        for (entity, light) in world.query::<(Entity, &Light)>().iter() {
            let Some(place) = world.drawn_transform(entity).filter(|_| world.is_visible(entity)) else { continue };
            let light = light.at(place * light.transform);
            match self.lights.get(count).and_then(|&id| renderer.light_mut(id)) {
                Some(shown) => *shown = light,
                None => self.lights.push(renderer.add_light(light)),
            }
            count += 1;
        }
        self.lights.drain(count..).for_each(|id| renderer.remove_light(id));
    }
}
