//! `alula-view`: an orbit viewer for models and heightmaps.

mod hud;
mod land;
mod look;
mod model;
mod overlays;

use std::path::Path;

use alula::{formats::Printable, prelude::*};

use self::{land::LandView, look::Look, model::ModelView};

struct Viewer {
    name: String,
    subject: Option<Subject>,
    look: Look,
}

enum Subject {
    Model(ModelView),
    Land(LandView),
}

impl Game for Viewer {
    const FLAGS: &[Flag] = &[
        Flag::positional("file", "A model, a heightmap or a baked .terrain; or drop one on the window"),
        Flag::value("assets", "DIR", "Also look for textures in this folder tree"),
        Flag::value("yaw", "DEGREES", "Look from this far round: 0 is from +Z, 90 from +X"),
        Flag::value("pitch", "DEGREES", "Look from this far above the level"),
        Flag::switch("wireframe", "Draw only the triangles' edges"),
        Flag::value("cull", "SIDE", "Leave out the back, the front or none; by default, what each material says"),
        Flag::switch("normals", "Draw the normals"),
        Flag::switch("bones", "Draw the node tree"),
        Flag::value("clip", "NAME|NUMBER", "Play this clip; the first is 1"),
        Flag::value("time", "SECONDS", "Hold the clip at this moment"),
        Flag::value("cell", "METRES", "The distance between a heightmap's samples"),
        Flag::value("height", "METRES", "From the lowest to the highest of a heightmap that has no scale"),
        Flag::switch("bare", "Leave out the text and the grid"),
    ];
    const HEADLESS_SECONDS: f64 = 0.0;

    fn configure(options: &mut Options) -> Result<Launch> {
        options.headless |= options.screenshot.is_some();
        ensure!(options.has("file") || !options.headless, UsageError("name the file to show".into()));
        Look::of(options)?;
        Ok(Launch::Play)
    }

    fn start(cx: &mut Context) -> Result<Self> {
        look::bind(&mut cx.input);
        model::bind(&mut cx.input);
        // What is shown is the file itself, never a simplified stand-in.
        cx.renderer.settings.model_error = 0.0;
        cx.assets.hot_reload = !cx.options.headless;
        if let Some(folder) = cx.options.path("assets") {
            ensure!(folder.is_dir(), "--assets names {}, which is not a folder", folder.display());
            cx.assets.add_folder(folder);
        }
        let mut viewer = Self { name: String::new(), subject: None, look: Look::of(&cx.options)? };
        if let Some(path) = cx.options.path("file") {
            viewer.open(cx, &path)?;
        }
        if let Some(Subject::Model(model)) = &mut viewer.subject {
            model.cue(cx.options.text("clip"), cx.options.value("time")?)?;
        }
        Ok(viewer)
    }

    fn frame(&mut self, cx: &mut Context) {
        if let Some(path) = cx.window.dropped_files().last().cloned()
            && let Err(error) = self.open(cx, &path)
        {
            cx.notify(format_args!("{error:#}"));
        }
        if cx.input.pressed("quit") {
            cx.quit();
        }
        if cx.input.pressed("reframe") {
            self.reframe(cx);
        }
        self.look.follow(&cx.input);
        let facts = match &mut self.subject {
            Some(Subject::Model(model)) => model.show(cx, &self.look),
            Some(Subject::Land(land)) => land.show(cx, &self.look),
            None => return hud::invite(&mut cx.canvas),
        };
        if !self.look.bare {
            hud::describe(&mut cx.canvas, &self.name, &facts);
        }
        if !self.look.bare && !cx.options.headless {
            hud::list_keys(&mut cx.canvas, &self.look, &facts);
        }
    }
}

impl Viewer {
    /// After a failure, what was shown stays.
    fn open(&mut self, cx: &mut Context, path: &Path) -> Result<()> {
        let subject = if land::is_land(path) {
            Subject::Land(LandView::open(cx, path)?)
        } else {
            Subject::Model(ModelView::open(cx, path)?)
        };
        if let Some(old) = self.subject.replace(subject).as_ref().map(Subject::entity) {
            let model = cx.world.remove::<ModelId>(old);
            cx.world.despawn(old);
            // The same file, opened again, is the same model.
            let is_shown = cx.world.query_mut::<&ModelId>().into_iter().any(|shown| Some(*shown) == model);
            model.filter(|_| !is_shown).into_iter().for_each(|model| cx.remove_model(model));
        }
        self.name = Printable(&path.file_name().unwrap_or_default().to_string_lossy()).to_string();
        cx.window.title = format!("{} - Alula", self.name);
        self.reframe(cx);
        Ok(())
    }

    fn reframe(&self, cx: &mut Context) {
        let mut orbit = match &self.subject {
            Some(Subject::Model(model)) => model.orbit(),
            Some(Subject::Land(land)) => land.orbit(),
            None => return,
        };
        orbit.yaw = self.look.yaw.unwrap_or(orbit.yaw);
        orbit.pitch = self.look.pitch.unwrap_or(orbit.pitch);
        // The lens is set by the picture's height, so a narrow one needs more room.
        orbit.distance /= f64::from(cx.viewport().aspect().min(1.0));
        cx.camera.transform = orbit.transform();
        cx.rig = Rig::Orbit(orbit);
    }
}

impl Subject {
    fn entity(&self) -> Entity {
        match self {
            Self::Model(model) => model.entity,
            Self::Land(land) => land.entity,
        }
    }
}

fn main() -> ExitCode {
    alula::run::<Viewer>("Alula Viewer")
}
