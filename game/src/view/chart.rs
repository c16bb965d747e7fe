//! A relief picture of the land round the player, for the HUD's map.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use alula::{math::Vec3Swizzles, prelude::*};

use crate::{map::Map, sim::Sortie};

const PIXELS: usize = 384;
const SEA: Vec3 = Vec3::new(26.0, 62.0, 98.0);
/// From the lowest land on the sheet to the highest, in sRGB.
const TINTS: [Vec3; 3] = [Vec3::new(58.0, 104.0, 66.0), Vec3::new(132.0, 128.0, 84.0), Vec3::new(160.0, 148.0, 132.0)];

/// One picture at a time, with the next made on another thread as the player nears its edge.
#[derive(Default)]
pub(super) struct Chart {
    pub sheet: Option<(Area, TextureId)>,
    next: Option<(Area, JoinHandle<Image>)>,
}

/// A square that is twice as wide as what the HUD shows of it.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub centre: DVec3,
    /// The metres from the middle of the HUD's map to its edge.
    pub range: f64,
}

impl Chart {
    /// Keeps the picture under the player. The range grows with the aircraft's pace.
    pub(super) fn follow(&mut self, cx: &mut Context, sortie: &Sortie) -> Result<()> {
        let here =
            Area { centre: sortie.own_plane().position(), range: 45.0 * sortie.own_plane().kind.speeds().cruise() };
        let is_within = |area: Area, share: f64| {
            area.range == here.range && (area.centre - here.centre).xz().abs().max_element() < share * here.range
        };
        let shows = |share: f64| self.sheet.is_some_and(|(area, _)| is_within(area, share));
        if shows(0.6) {
            return Ok(());
        }
        let (area, survey) = self.next.take().filter(|(area, _)| is_within(*area, 0.6)).unwrap_or_else(|| {
            let map = Arc::clone(&sortie.map);
            (here, thread::spawn(move || relief(&map, here)))
        });
        if !shows(1.0) {
            self.clear(cx);
        }
        // A headless run waits, so that its pictures are always the same.
        if !survey.is_finished() && !cx.options.headless {
            self.next = Some((area, survey));
        } else if let Ok(picture) = survey.join() {
            self.clear(cx);
            self.sheet = Some((area, cx.renderer.add_texture(&picture)?));
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, cx: &mut Context) {
        std::mem::take(self).sheet.into_iter().for_each(|(_, texture)| cx.remove_texture(texture));
    }
}

/// Tints, shading and contours are all scaled to the land on the sheet, so that a plain shows as much as a mountain.
fn relief(map: &Map, area: Area) -> Image {
    let (landscape, side) = (&map.landscape, PIXELS + 1);
    let land = |index: usize| {
        let pixel = dvec2((index % side) as f64, (index / side) as f64);
        let at = area.centre.xz() + (pixel / PIXELS as f64 - 0.5) * 4.0 * area.range;
        let is_dry = landscape.terrain().contains(at.x, at.y) && landscape.water_level(at.x, at.y).is_none();
        is_dry.then(|| landscape.terrain().height(at.x, at.y) as f32)
    };
    let heights: Vec<Option<f32>> = (0..side * side).map(land).collect();
    let corners = |x: usize, y: usize| [0, 1, side].map(|offset| heights[y * side + x + offset]);

    let mut ranks: Vec<f32> = heights.iter().step_by(97).flatten().copied().collect();
    ranks.sort_by(f32::total_cmp);
    let rise = ranks.last().zip(ranks.first()).map_or(0.0, |(high, low)| high - low).max(20.0);
    let slope = |[here, east, south]: [Option<f32>; 3]| Some(east? + south? - 2.0 * here?);
    let slopes: Vec<f32> =
        (0..PIXELS * PIXELS).step_by(97).filter_map(|at| slope(corners(at % PIXELS, at / PIXELS))).collect();
    let mean = slopes.iter().sum::<f32>() / (slopes.len() + 1) as f32;
    let spread = (slopes.iter().map(|slope| (slope - mean).abs()).sum::<f32>() / (slopes.len() + 1) as f32).max(0.05);
    Image::from_fn(PIXELS as u32, PIXELS as u32, |x, y| {
        let color = match corners(x as usize, y as usize) {
            [Some(here), Some(east), Some(south)] => {
                let share = 2.0 * ranks.partition_point(|rank| *rank < here) as f32 / (ranks.len() + 1) as f32;
                let share = 0.5 * share * share * (rise / 400.0).min(1.0);
                let tint =
                    if share < 1.0 { TINTS[0].lerp(TINTS[1], share) } else { TINTS[1].lerp(TINTS[2], share - 1.0) };
                let light = 0.92 + 0.4 * (0.55 * (east + south - 2.0 * here - mean) / spread).tanh();
                // Contours are drawn only where they would not crowd.
                let interval = rise / 24.0;
                let level = |height: f32| (height / interval) as i32;
                let is_gentle = (east - here).hypot(south - here) < 0.3 * interval;
                let on_contour = is_gentle && (level(here) != level(east) || level(here) != level(south));
                tint * light * if on_contour { 0.7 } else { 1.0 }
            }
            [None, None, None] => SEA,
            _ => SEA * 2.0,
        };
        color.extend(255.0).to_array().map(|channel| channel as u8)
    })
}
