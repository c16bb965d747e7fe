//! Showing a heightmap: as a game would, or as a bare mesh.

use std::{path::Path, sync::Arc};

use alula::{
    formats::{file, heightmap::Sizing},
    math::Mat4,
    prelude::*,
    terrain::Terrain,
};

use crate::{
    hud::Facts,
    look::{self, Look},
    overlays,
};

/// Squares along each side of the bare mesh. More would be a solid blur as a wireframe.
const MESH_CELLS: u32 = 64;

pub(crate) struct LandView {
    /// The bare mesh, which is hidden while the landscape shows.
    pub(crate) entity: Entity,
    id: ModelId,
    mesh: Arc<Model>,
    landscape: Landscape,
    bounds: Aabb,
    facts: Facts,
}

pub(crate) fn is_land(path: &Path) -> bool {
    is_baked(path) || Heightmap::is_named_like_one(path)
}

fn is_baked(path: &Path) -> bool {
    file::extension_of(path) == "terrain"
}

impl LandView {
    pub(crate) fn open(cx: &mut Context, path: &Path) -> Result<Self> {
        let mut facts = Facts::default();
        let (terrain, landscape) = if is_baked(path) {
            let terrain = Terrain::open(path)?;
            (terrain.clone(), terrain.into())
        } else {
            let map = Heightmap::load(path)?;
            facts.warnings = Facts::first_of(&map.warnings);
            let field = map.into_field(Sizing { cell: cx.options.value("cell")?, height: cx.options.value("height")? });
            facts.lines.push(format!("{} × {} samples", field.width, field.height));
            let cannot_show = || format!("cannot show {}", path.display());
            // A landscape adds a coast, so the file's own ground is kept apart.
            (Terrain::new(&field).with_context(cannot_show)?, Landscape::from_field(field).with_context(cannot_show)?)
        };
        let bounds = terrain.bounds();
        facts.lines.push(format!("{:.2} × {:.2} km", bounds.size().x / 1000.0, bounds.size().z / 1000.0));
        facts.lines.push(format!("Up to {:.0} m", bounds.max.y));

        // A small map from high ground has been lowered to the sea.
        let lift = DVec3::Y * (landscape.terrain().bounds().max.y - bounds.max.y);
        let bounds = Aabb { min: bounds.min + lift, max: bounds.max + lift };

        let id = cx.add_mesh(bare_mesh(&terrain, lift.y), Color::hex(0xd8dcc8))?;
        cx.renderer.environment = Default::default();
        cx.renderer.environment.clouds.cover = 0.0;
        // From where all of a map is in sight, a real day's haze would hide it.
        cx.renderer.environment.haze = (5000.0 / bounds.size().length() as f32).min(1.0);
        Ok(Self { entity: cx.spawn(id, Transform::IDENTITY), id, mesh: cx.model(id)?, landscape, bounds, facts })
    }

    pub(crate) fn orbit(&self) -> OrbitCamera {
        OrbitCamera { yaw: 0.3, pitch: -0.6, ..OrbitCamera::new(self.bounds.center(), self.bounds.size().length()) }
    }

    pub(crate) fn show(&mut self, cx: &mut Context, look: &Look) -> Facts {
        let is_bare = look.wireframe || look.normals;
        cx.set_landscape((!is_bare).then(|| self.landscape.clone()));
        if is_bare {
            cx.world.remove::<Hidden>(self.entity);
            look.apply(cx, self.id, &self.mesh);
            look::light_as_studio(cx);
        } else {
            cx.world.insert(self.entity, Hidden);
            cx.renderer.environment.sky = Sky::Atmosphere;
            cx.renderer.environment.sun.set_hour(16.0);
        }
        if look.normals {
            let length = self.bounds.size().length() / f64::from(MESH_CELLS);
            overlays::normals(&mut cx.canvas, &self.mesh, &[Mat4::IDENTITY], &Transform::IDENTITY, length);
        }
        self.facts.clone()
    }
}

fn bare_mesh(terrain: &Terrain, lift: f64) -> Mesh {
    let size = terrain.bounds().size().as_vec3();
    let mut mesh = shapes::plane([size.x, size.z], MESH_CELLS);
    mesh.positions
        .iter_mut()
        .for_each(|point| point.y = (terrain.height(point.x.into(), point.z.into()) + lift) as f32);
    mesh.compute_normals();
    mesh
}
