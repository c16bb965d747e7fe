//! Keeps the ground's painted tiles on the device: fine ones nearby, and coarse ones to stand in for those that are late.

use alula_gpu::{Format, Gpu, Image, ImageDesc, ImageRegion, ImageShape, ImageUse};
use alula_math::UVec2;
use alula_terrain::{Ground, Landscape, Patch, TerrainMesh, Texels, TileKey};
use foldhash::HashMap;

use crate::{Result, workers::Workers};

/// A tile is painted once the eye is within this many times the distance at which it is needed.
const FORESIGHT: f32 = 1.2;
/// A frame waits for its tiles if it would show one this many levels too coarse, as after a cut.
const TOO_COARSE: i32 = 4;
/// It then waits only for those that would do from this many times as far away, and the picture sharpens soon after.
const AFTER_A_CUT: f32 = 4.0;

/// Which level of tile suits a distance.
#[derive(Clone, Copy)]
pub(super) struct TileLevels {
    /// The distance from which level 0 is fine enough. It doubles with each level.
    pub level_0_distance: f32,
    pub finest: i32,
}

pub(super) struct Tiles {
    pub colors: Image,
    pub normals: Image,
    root: TileKey,
    layers: HashMap<TileKey, u32>,
    /// What each layer in use holds, and the last frame that wanted it.
    holdings: Vec<(TileKey, u64)>,
    capacity: usize,
    missing: Vec<TileKey>,
    frame: u64,
    painters: Workers<TileKey, [Texels; TileKey::MIPMAPS as usize]>,
}

impl Tiles {
    pub(super) fn new(gpu: &Gpu, landscape: &Landscape, most_tiles: u32) -> Result<Self> {
        let root = TileKey { level: landscape.coarsest_tile_level(), at: UVec2::ZERO };
        let every_tile =
            (4_u64.pow((root.level - landscape.finest_tile_level(0.0)) as u32 + 1) / 3).min(most_tiles.into());
        let array = |layers| {
            let flat = ImageDesc::new([TileKey::SIDE; 2], Format::Rgba8, ImageUse::Texture);
            gpu.image(ImageDesc { shape: ImageShape::Array(layers), levels: TileKey::MIPMAPS, ..flat })
        };
        let normals = array(every_tile as u32)?;
        let plain = matches!(landscape.scenery().ground, Ground::Plain(_));
        let landscape = landscape.clone();
        Ok(Self {
            colors: if plain { normals.clone() } else { array(every_tile as u32)? },
            normals,
            root,
            layers: HashMap::default(),
            holdings: Vec::new(),
            capacity: every_tile as usize,
            missing: Vec::new(),
            frame: 0,
            painters: Workers::new("ground tiles", 4, move |key| landscape.paint(key)),
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        self.painters.forget();
    }

    /// Asks for the tiles under a mesh, and takes in those that are ready.
    pub(super) fn update(&mut self, gpu: &Gpu, mesh: &TerrainMesh, levels: TileLevels, wait: bool) -> Result<()> {
        self.missing.clear();
        let most_absent = self.list_missing(mesh.patches(), levels, if wait { 1.0 } else { FORESIGHT.recip() });
        let is_cut = !wait && (most_absent > TOO_COARSE || self.layers.is_empty());
        if is_cut {
            self.missing.clear();
            self.list_missing(mesh.patches(), levels, AFTER_A_CUT);
        } else if !wait {
            self.list_missing(mesh.hidden(), levels, FORESIGHT.recip());
        }

        // Coarse tiles come first, so a full cache loses only the finest detail.
        self.missing.sort_unstable_by_key(|key| -key.level);
        let room = self.capacity - self.holdings.iter().filter(|(_, frame)| *frame == self.frame).count();
        self.missing.iter().take(room).for_each(|&key| self.painters.want(key, -key.level as f32));
        self.painters.exchange(wait || is_cut, |key, mipmaps| {
            if self.holdings.len() < self.capacity {
                self.holdings.push((key, 0));
            }
            let oldest = (0..).zip(&mut self.holdings).min_by_key(|(_, (_, frame))| *frame);
            let Some((layer, holding)) = oldest.filter(|(_, (_, frame))| *frame < self.frame) else { return Ok(()) };
            self.layers.remove(&std::mem::replace(holding, (key, self.frame)).0);
            self.layers.insert(key, layer);
            for (level, Texels { colors, normals }) in (0..).zip(&mipmaps) {
                let region = ImageRegion { level, layer, rect: None };
                gpu.write_image(&self.normals, region, normals)?;
                if !colors.is_empty() {
                    gpu.write_image(&self.colors, region, colors)?;
                }
            }
            Ok(())
        })
    }

    /// Keeps the tiles that those patches would need at `farther` times their distance, and notes those that are not here.
    /// Gives the most levels that any patch lacks.
    fn list_missing(&mut self, patches: &[Patch], levels: TileLevels, farther: f32) -> i32 {
        let (mut previous, mut most_absent) = (None, 0);
        for patch in patches {
            let mut key = self.key(patch, patch.distance * farther, levels);
            if previous.replace(key) == Some(key) {
                continue;
            }
            let mut absent = 0;
            while key.level <= self.root.level {
                match self.layers.get(&key) {
                    Some(&layer) if self.holdings[layer as usize].1 == self.frame => break,
                    Some(&layer) => self.holdings[layer as usize].1 = self.frame,
                    None if self.missing.contains(&key) => absent += 1,
                    None => {
                        self.missing.push(key);
                        absent += 1;
                    }
                }
                key = key.parent();
            }
            most_absent = most_absent.max(absent);
        }
        most_absent
    }

    /// The best tile for a patch that is on the device, and its layer.
    pub(super) fn find(&self, patch: &Patch, levels: TileLevels) -> (TileKey, u32) {
        let wanted = self.key(patch, patch.distance, levels);
        let line = std::iter::successors(Some(wanted), |key| (key.level < self.root.level).then(|| key.parent()));
        line.into_iter().find_map(|key| Some((key, *self.layers.get(&key)?))).unwrap_or((self.root, 0))
    }

    fn key(&self, patch: &Patch, distance: f32, levels: TileLevels) -> TileKey {
        let level = (distance / levels.level_0_distance).log2().floor() as i32;
        TileKey::under(patch, level.clamp(levels.finest, self.root.level))
    }
}
