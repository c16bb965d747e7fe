//! Our own map.

use alula::{
    TomlFile,
    formats::{Heightmap, heightmap::ReadOptions},
    math::{DVec2, DVec3, Vec3Swizzles},
    terrain::{Clearing, Landscape, Scenery, Terrain},
};
use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Map, Runway, solids};
use crate::content::built_in_model;

/// What the game needs of `maps/island.toml`.
#[derive(Deserialize)]
struct Sites {
    summit: DVec3,
    lake: Round,
    lighthouse: Round,
    villages: Vec<Round>,
    runway: Long,
    strip: Long,
    apron: Long,
    bridge: Long,
    valley: Winding,
    canyon: Winding,
    glen: Winding,
}

#[derive(Deserialize)]
struct Round {
    #[serde(default)]
    name: String,
    centre: DVec3,
    #[serde(default)]
    radius: f64,
}

#[derive(Deserialize)]
struct Long {
    ends: [DVec3; 2],
    #[serde(default)]
    width: f64,
    #[serde(default)]
    level_radius: f64,
}

#[derive(Deserialize)]
struct Winding {
    line: Vec<DVec3>,
}

impl Map {
    /// Ridgeline's island.
    pub fn island() -> Result<Self> {
        let file = |name: &str| alula_ridgeline_assets::file(name).with_context(|| format!("{name} is missing"));
        let sites: Sites = TomlFile::new("island.toml", file("maps/island.toml")?)?.read()?;
        let heights = Heightmap::from_bytes(file("maps/island.png")?, "island.png", &ReadOptions::default())?;
        let terrain = Terrain::new(&heights.into_field(Default::default()))?;

        let clear = |ends: [DVec3; 2], radius: f64| Clearing { ends: ends.map(DVec3::xz), radius, color: None };
        let mut clearings = vec![clear(sites.bridge.ends, 70.0), clear([sites.lighthouse.centre; 2], 60.0)];
        let (under, through) = (
            sites.bridge.ends[0].midpoint(sites.bridge.ends[1]),
            (sites.bridge.ends[1] - sites.bridge.ends[0]).cross(DVec3::Y),
        );
        clearings.push(clear([-1.0, 1.0].map(|way| under + through.normalize() * 420.0 * way), 75.0));
        clearings.extend(sites.villages.iter().map(|village| clear([village.centre; 2], village.radius)));
        clearings.push(clear(sites.apron.ends, sites.apron.level_radius));
        for Long { ends: [near, far], level_radius, .. } in [&sites.runway, &sites.strip] {
            // No tree stands under the last of the approach.
            let overrun = (*far - *near).normalize() * 450.0;
            clearings.push(clear([*near - overrun, *far + overrun], level_radius + 15.0));
        }
        let scenery = Scenery { lakes: vec![sites.lake.centre], clearings, ..Scenery::default() };

        let mut map = Self::new(Landscape::new(terrain, scenery));
        let mut name = |name: &str, line: &[DVec3]| {
            map.places.insert(name.to_lowercase(), line.iter().map(|point| point.xz()).collect::<Vec<DVec2>>())
        };
        name("summit", &[sites.summit]);
        name("lake", &[sites.lake.centre]);
        name("lighthouse", &[sites.lighthouse.centre]);
        name("valley", &sites.valley.line);
        name("canyon", &sites.canyon.line);
        name("glen", &sites.glen.line);
        name("bridge", &sites.bridge.ends);
        name("runway", &sites.runway.ends);
        name("strip", &sites.strip.ends);
        for village in &sites.villages {
            name(&village.name, &[village.centre]);
        }
        let runway = |(name, site): (&str, &Long)| Runway { name: name.to_owned(), ends: site.ends, width: site.width };
        map.runways = [("runway", &sites.runway), ("strip", &sites.strip)].map(runway).into();
        let structures = built_in_model("structures.x")?;
        map.solids = solids::of_model(&structures);
        map.structures = Some(structures.into());
        Ok(map)
    }
}
