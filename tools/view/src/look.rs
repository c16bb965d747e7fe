//! How the subject is shown, as the command line and the keys set it.

use alula::{formats::model::Cull, input::Input, prelude::*};

/// In the order that the key steps through them. `None` leaves it to each material.
const CULLS: [(&str, Option<Cull>); 4] =
    [("material", None), ("none", Some(Cull::None)), ("front", Some(Cull::Front)), ("back", Some(Cull::Back))];

pub(crate) struct Look {
    pub(crate) wireframe: bool,
    pub(crate) normals: bool,
    pub(crate) bones: bool,
    pub(crate) bare: bool,
    /// Where the camera starts, in the terms of [`OrbitCamera`].
    pub(crate) yaw: Option<f32>,
    pub(crate) pitch: Option<f32>,
    /// Index into [`CULLS`].
    cull: usize,
}

pub(crate) fn bind(input: &mut Input) {
    let keys = [("wireframe", Key::X), ("cull", Key::C), ("normals", Key::N), ("bones", Key::B), ("bare", Key::H)];
    for (action, key) in keys.into_iter().chain([("reframe", Key::F), ("quit", Key::Escape)]) {
        input.bind(action, key);
    }
}

impl Look {
    pub(crate) fn of(options: &Options) -> Result<Self, UsageError> {
        let angle = |name| match options.value::<f32>(name)? {
            Some(degrees) if !degrees.is_finite() => Err(UsageError(format!("--{name} takes a number of degrees"))),
            degrees => Ok(degrees.map(f32::to_radians)),
        };
        let cull = options.text("cull").map_or(Some(0), |side| CULLS.iter().position(|(name, _)| *name == side));
        Ok(Self {
            wireframe: options.has("wireframe"),
            normals: options.has("normals"),
            bones: options.has("bones"),
            bare: options.has("bare"),
            yaw: angle("yaw")?,
            pitch: angle("pitch")?.map(|above| -above),
            cull: cull.ok_or_else(|| UsageError("--cull takes back, front or none".into()))?,
        })
    }

    pub(crate) fn follow(&mut self, input: &Input) {
        self.wireframe ^= input.pressed("wireframe");
        self.normals ^= input.pressed("normals");
        self.bones ^= input.pressed("bones");
        self.bare ^= input.pressed("bare");
        self.cull = (self.cull + usize::from(input.pressed("cull"))) % CULLS.len();
    }

    /// Its name, and the side that overrides the materials' own.
    pub(crate) fn cull(&self) -> (&'static str, Option<Cull>) {
        CULLS[self.cull]
    }

    /// Gives the renderer's copies of a model's materials this look.
    pub(crate) fn apply(&self, cx: &mut Context, id: ModelId, model: &Model) {
        for (index, own) in model.materials.iter().enumerate() {
            let wanted = (self.wireframe || own.wireframe, self.cull().1.unwrap_or(own.cull));
            // Asking to change a material costs an upload.
            if cx.renderer.material(id, index).is_some_and(|shown| (shown.wireframe, shown.cull) != wanted)
                && let Some(shown) = cx.renderer.material_mut(id, index)
            {
                (shown.wireframe, shown.cull) = wanted;
            }
        }
    }
}

/// A plain backdrop, with a light that stays over the viewer's shoulder so that no side is ever in the dark.
pub(crate) fn light_as_studio(cx: &mut Context) {
    let environment = &mut cx.renderer.environment;
    environment.sky = Sky::Plain { background: Color::hex(0x47505c), ambient: Color::linear(0.36, 0.37, 0.4) };
    environment.sun.direction = cx.camera.transform.rotation * vec3(-0.5, 0.6, 0.8);
}
