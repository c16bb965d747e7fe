//! What stands on the island, as one model in the world's own space.

mod airfield;
mod bridge;
mod buildings;

use std::{fs, path::Path};

use alula_assets::{Heightmap, Image};
use alula_math::{FloatExt, Mat4, Vec3, vec2};
use alula_terrain::Terrain;
use anyhow::Result;
use serde::Deserialize;

use super::builder::Builder;

/// What is needed here of `maps/island.toml`.
#[derive(Deserialize)]
struct Sites {
    runway: Long,
    strip: Long,
    apron: Long,
    bridge: Long,
    lighthouse: Round,
    villages: Vec<Round>,
}

#[derive(Deserialize)]
struct Long {
    ends: [Vec3; 2],
    #[serde(default)]
    width: f32,
}

#[derive(Deserialize)]
struct Round {
    centre: Vec3,
    radius: f32,
}

impl Long {
    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Puts the origin at the first end, and Z along the site.
    fn frame(&self) -> Mat4 {
        let way = self.ends[1] - self.ends[0];
        Mat4::from_translation(self.ends[0]) * Mat4::from_rotation_y(way.x.atan2(way.z))
    }
}

pub(crate) fn make(assets: &Path) -> Result<()> {
    let sites: Sites = toml::from_str(&fs::read_to_string(assets.join("maps/island.toml"))?)?;
    let terrain = Terrain::new(&Heightmap::load(assets.join("maps/island.png"))?.into_field(Default::default()))?;
    let ground = |point: Vec3| terrain.height(point.x.into(), point.z.into()) as f32;
    let mut model = Builder::new();
    for site in [&sites.runway, &sites.strip] {
        airfield::runway(model.part("paving", site.frame()), site.length(), site.width);
    }
    airfield::apron(&mut model, &sites.apron, &sites.runway);
    let (hut, span) = (sites.strip.frame() * Mat4::from_translation(Vec3::new(36.0, 0.0, 420.0)), sites.bridge.frame());
    airfield::hangar(model.part("hangar", hut), 7.0, 14.0);
    let depth = |along: f32| ground(span.transform_point3(Vec3::Z * along)) - span.w_axis.y;
    bridge::arch(model.part("bridge", span), sites.bridge.length(), depth);
    buildings::lighthouse(model.part("lighthouse", Mat4::from_translation(sites.lighthouse.centre)));
    for (seed, site) in sites.villages.iter().enumerate() {
        buildings::village(model.part("village", Mat4::from_translation(site.centre)), site.radius, seed as u64);
    }
    grain().save(assets.join("models/grain.png"))?;
    super::save(assets, "structures", model.finish("grain.png"))
}

/// Nearly white stains and grit, which repeat without a seam.
fn grain() -> Image {
    const SIDE: u32 = 256;
    let mut random = fastrand::Rng::with_seed(3);
    let lattice: Vec<f32> = (0..SIDE * SIDE).map(|_| random.f32() - 0.5).collect();
    Image::from_fn(SIDE, SIDE, |x, y| {
        let layer = |(cells, strength): (u32, f32)| {
            let at = vec2(x as f32, y as f32) * cells as f32 / SIDE as f32;
            let corner =
                |dx: u32, dy: u32| lattice[((at.y as u32 + dy) % cells * SIDE + (at.x as u32 + dx) % cells) as usize];
            let row = |dy: u32| corner(0, dy).lerp(corner(1, dy), at.x.fract());
            strength * row(0).lerp(row(1), at.y.fract())
        };
        let shade = 226.0 + [(3, 20.0), (7, 22.0), (19, 22.0), (61, 22.0), (SIDE, 30.0)].map(layer).iter().sum::<f32>();
        [shade as u8, shade as u8, shade as u8, 255]
    })
}
