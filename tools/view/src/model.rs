//! Showing a model and playing its clips.

use std::{path::Path, sync::Arc};

use alula::{formats::Printable, input::Input, math::Mat4, prelude::*};

use crate::{
    hud::Facts,
    look::{self, Look},
    overlays,
};

/// Every model is scaled to this radius, so that one lens and one shadow range suit a ring and a mountain alike.
const RADIUS: f64 = 20.0;

pub(crate) struct ModelView {
    pub(crate) entity: Entity,
    id: ModelId,
    model: Arc<Model>,
    /// At rest, in the model's own units.
    bounds: Aabb,
    triangles: usize,
    placement: Transform,
    pose: Pose,
    matrices: Vec<Mat4>,
    /// At rest if there is none.
    clip: Option<usize>,
    seconds: f32,
    paused: bool,
}

pub(crate) fn bind(input: &mut Input) {
    input.bind("next_clip", Key::BracketRight.or(Key::Tab));
    input.bind("previous_clip", Key::BracketLeft);
    input.bind("pause", Key::Space);
    input.bind("scrub", axis(Key::Comma, Key::Period));
}

impl ModelView {
    pub(crate) fn open(cx: &mut Context, path: &Path) -> Result<Self> {
        let id = cx.load_model(path)?;
        let model = cx.model(id)?;
        cx.set_landscape(None);
        cx.renderer.environment.sun.shadow_distance = 6.0 * RADIUS as f32;
        let entity = cx.spawn(id, Transform::IDENTITY);
        let view = Self::new(entity, id, model);
        cx.world.insert(entity, view.placement);
        // A screenshot shows the rest pose unless it is asked for a clip.
        Ok(Self { clip: (!view.model.clips.is_empty() && !cx.options.headless).then_some(0), ..view })
    }

    fn new(entity: Entity, id: ModelId, model: Arc<Model>) -> Self {
        let matrices = model.rest_matrices();
        let extent = model.extent(&matrices);
        let origins = || Aabb::from_points(matrices.iter().map(|matrix| matrix.w_axis.truncate()).chain([Vec3::ZERO]));
        let bounds = if extent.bounds.is_empty() { origins() } else { extent.bounds };
        let scale = Some(RADIUS / bounds.bounding_sphere().radius).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let placement = Transform::from_translation(-bounds.center() * scale).with_scale(Vec3::splat(scale as f32));
        let (pose, triangles) = (Pose::rest(&model), extent.triangles);
        Self {
            entity,
            id,
            model,
            bounds,
            triangles,
            placement,
            pose,
            matrices,
            clip: None,
            seconds: 0.0,
            paused: false,
        }
    }

    /// Chooses a clip by its name or number, and a moment to hold it at.
    pub(crate) fn cue(&mut self, clip: Option<&str>, seconds: Option<f32>) -> Result<()> {
        let Some(wanted) = clip.or(seconds.map(|_| "1")) else { return Ok(()) };
        let clips = &self.model.clips;
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < clips.len());
        let names = || clips.iter().map(|clip| &clip.name).collect::<Vec<_>>();
        let index = self.model.find_clip(wanted).or_else(by_number);
        self.clip = Some(index.with_context(|| format!("there is no clip {wanted:?}; the model has {:?}", names()))?);
        (self.seconds, self.paused) = (seconds.unwrap_or(0.0), seconds.is_some());
        Ok(())
    }

    pub(crate) fn orbit(&self) -> OrbitCamera {
        // Modelling programs put a model's face towards +Z.
        let mut orbit = OrbitCamera { yaw: 0.6, ..OrbitCamera::framing(Sphere::new(DVec3::ZERO, RADIUS)) };
        // A sheet that faces away would not be seen at all.
        if self.facing().dot(orbit.transform().forward()) > 0.5 {
            orbit.yaw += std::f32::consts::PI;
        }
        orbit
    }

    /// The mean of the normals, which is short for a closed shape.
    fn facing(&self) -> Vec3 {
        let normals = self.model.placements().flat_map(|(node, mesh)| {
            mesh.normals.iter().map(move |&normal| self.matrices[node].transform_vector3(normal).normalize_or_zero())
        });
        let (sum, count) = normals.fold((Vec3::ZERO, 0_usize), |(sum, count), normal| (sum + normal, count + 1));
        sum / count.max(1) as f32
    }

    pub(crate) fn show(&mut self, cx: &mut Context, look: &Look) -> Facts {
        if let Some(edited) = cx.model(self.id).ok().filter(|current| !Arc::ptr_eq(current, &self.model)) {
            let clip = self.clip.filter(|&clip| clip < edited.clips.len());
            *self =
                Self { clip, seconds: self.seconds, paused: self.paused, ..Self::new(self.entity, self.id, edited) };
            cx.world.insert(self.entity, self.placement);
        }
        self.play(&cx.input, cx.time.delta());
        cx.world.insert(self.entity, self.pose.clone());
        look.apply(cx, self.id, &self.model);
        look::light_as_studio(cx);

        self.pose.write_matrices(&mut self.matrices);
        if look.normals {
            overlays::normals(&mut cx.canvas, &self.model, &self.matrices, &self.placement, RADIUS / 25.0);
        }
        if look.bones || self.triangles == 0 {
            overlays::node_tree(cx, &self.model, &self.matrices, &self.placement);
        }
        let mut facts = self.facts();
        if !look.bare {
            let spacing = overlays::grid(&mut cx.canvas, self.bounds, &self.placement);
            facts.lines.insert(2, format!("Grid squares of {spacing}"));
        }
        facts
    }

    fn play(&mut self, input: &Input, elapsed: f32) {
        let step = i64::from(input.pressed("next_clip")) - i64::from(input.pressed("previous_clip"));
        if step != 0 {
            // The rest pose comes before the first clip.
            let place = self.clip.map_or(0, |clip| clip as i64 + 1) + step;
            self.clip = (place.rem_euclid(self.model.clips.len() as i64 + 1) as usize).checked_sub(1);
            self.seconds = 0.0;
        }
        let scrub = input.axis("scrub");
        self.paused = (self.paused ^ input.pressed("pause")) || scrub != 0.0;

        self.pose.reset();
        let Some(clip) = self.clip.map(|clip| &self.model.clips[clip]) else { return };
        self.seconds = if self.paused || clip.duration <= 0.0 {
            (self.seconds + scrub * elapsed / 4.0).min(clip.duration).max(0.0)
        } else {
            (self.seconds + elapsed).rem_euclid(clip.duration)
        };
        self.pose.sample(clip, self.seconds);
    }

    fn facts(&self) -> Facts {
        let Model { nodes, materials, clips, warnings, .. } = &*self.model;
        let size = self.bounds.size();
        let decimals = (2.0 - size.max_element().log10().floor()).clamp(0.0, 6.0) as usize;
        let mut lines = vec![
            format!("Triangles {}   Materials {}   Nodes {}", self.triangles, materials.len(), nodes.len()),
            format!("{:.decimals$} × {:.decimals$} × {:.decimals$}", size.x, size.y, size.z),
        ];
        lines.extend((!clips.is_empty()).then(|| match self.clip.map(|index| (index + 1, &clips[index])) {
            Some((number, clip)) => {
                let name = Printable(&clip.name);
                format!("Clip {number} of {}: {name}   {:.2} / {:.2} s", clips.len(), self.seconds, clip.duration)
            }
            None => format!("Rest pose   Clips {}", clips.len()),
        }));
        Facts { lines, warnings: Facts::first_of(warnings), is_model: true, has_clips: !clips.is_empty() }
    }
}
