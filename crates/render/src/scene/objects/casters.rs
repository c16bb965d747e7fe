//! A box around all that casts a shadow, kept by pages so that only what moved is read again.

use alula_math::{Aabb, Vec3A};

use super::{Batch, Record};
use crate::scene::storage::{PAGE, page_of};

/// The least and the greatest corner.
type Corners = [Vec3A; 2];

const NOTHING: Corners = [Vec3A::INFINITY, Vec3A::NEG_INFINITY];

pub(super) struct CasterBounds {
    pages: Vec<Corners>,
    whole: Corners,
}

impl Default for CasterBounds {
    fn default() -> Self {
        Self { pages: Vec::new(), whole: NOTHING }
    }
}

impl CasterBounds {
    pub(super) fn whole(&self) -> Aabb {
        Aabb { min: self.whole[0].as_dvec3(), max: self.whole[1].as_dvec3() }
    }

    pub(super) fn update(&mut self, records: &[Record], changed_pages: &[usize], batches: &[Batch]) {
        let union = |[min, max]: Corners, [low, high]: Corners| [min.min(low), max.max(high)];
        self.pages.resize(records.len().div_ceil(PAGE), NOTHING);
        for &page in changed_pages {
            let casters = records[page_of(records, page)].iter().filter_map(|record| {
                let batch = batches.get(record.batch as usize).filter(|batch| batch.style.casts_shadow)?;
                let reach = (batch.center.abs().element_sum() + batch.radius) * record.scale.abs().max_element();
                Some([Vec3A::from(record.position) - reach, Vec3A::from(record.position) + reach])
            });
            self.pages[page] = casters.fold(NOTHING, union);
        }
        if !changed_pages.is_empty() {
            self.whole = self.pages.iter().copied().fold(NOTHING, union);
        }
    }
}
