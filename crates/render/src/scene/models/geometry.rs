//! The vertex and index buffers that all models share.

use std::{cell::OnceCell, ops::Range};

use alula_gpu::{DrawIndexed, Gpu, IndexType};

use super::{
    levels::{Level, Levels},
    shape::{Influence, Shape, Vertex},
};
use crate::{Result, scene::storage::Pool};

/// A shape, and where the device has it.
pub(crate) struct Geometry {
    /// Kept for picking and posing.
    pub shape: Shape,
    pub vertices: Range<u32>,
    pub influences: Range<u32>,
    /// In words, each of which holds one index or two.
    indices: Range<u32>,
    pub index_type: IndexType,
    /// The coarser levels of detail and their words, once they have been made.
    coarser: OnceCell<(Vec<Level>, Range<u32>)>,
}

impl Geometry {
    /// How far each level after the first strays from it.
    pub(crate) fn errors(&self) -> impl Iterator<Item = f32> {
        self.coarser.get().into_iter().flat_map(|(levels, _)| levels).map(|level| level.error)
    }

    pub(crate) fn level_count(&self) -> usize {
        1 + self.errors().count()
    }

    /// Draws one part at one level of detail, for no instance yet.
    pub(crate) fn draw(&self, part: usize, level: usize) -> DrawIndexed {
        let (run, words) = match self.coarser.get().filter(|_| level > 0) {
            Some((levels, words)) => (&levels[level - 1].parts[part], words),
            None => (&self.shape.parts[part].indices, &self.indices),
        };
        DrawIndexed {
            index_count: run.len() as u32,
            first_index: words.start * (size_of::<u32>() / self.index_type.bytes()) as u32 + run.start,
            base_vertex: self.vertices.start as i32,
            ..Default::default()
        }
    }
}

pub(super) struct Pools {
    pub vertices: Pool<Vertex>,
    pub indices: Pool<u32>,
    pub influences: Pool<Influence>,
}

impl Pools {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { vertices: Pool::new(gpu)?, indices: Pool::new(gpu)?, influences: Pool::new(gpu)? })
    }

    pub(super) fn add(&mut self, gpu: &Gpu, shape: Shape) -> Result<Geometry> {
        let index_type = if shape.vertices.len() <= usize::from(u16::MAX) { IndexType::U16 } else { IndexType::U32 };
        let coarser = OnceCell::new();
        let mut geometry = Geometry { shape, vertices: 0..0, influences: 0..0, indices: 0..0, index_type, coarser };
        self.upload(gpu, &mut geometry).inspect_err(|_| self.remove(&geometry))?;
        Ok(geometry)
    }

    pub(super) fn add_levels(&mut self, gpu: &Gpu, geometry: &Geometry, made: Levels) -> Result<()> {
        let words = self.add_indices(gpu, &made.indices, geometry.index_type)?;
        geometry.coarser.get_or_init(|| (made.levels, words));
        Ok(())
    }

    fn upload(&mut self, gpu: &Gpu, geometry: &mut Geometry) -> Result<()> {
        let Shape { vertices, indices, influences, .. } = &geometry.shape;
        geometry.vertices = self.vertices.add(gpu, vertices)?;
        geometry.influences = self.influences.add(gpu, influences)?;
        geometry.indices = self.add_indices(gpu, indices, geometry.index_type)?;
        Ok(())
    }

    fn add_indices(&mut self, gpu: &Gpu, indices: &[u32], index_type: IndexType) -> Result<Range<u32>> {
        if index_type == IndexType::U32 {
            return self.indices.add(gpu, indices);
        }
        let pairs = indices.chunks(2).map(|pair| bytemuck::cast([pair[0] as u16, pair[pair.len() - 1] as u16]));
        self.indices.add(gpu, &pairs.collect::<Vec<u32>>())
    }

    pub(super) fn remove(&mut self, geometry: &Geometry) {
        self.vertices.remove(geometry.vertices.clone());
        self.influences.remove(geometry.influences.clone());
        self.indices.remove(geometry.indices.clone());
        geometry.coarser.get().into_iter().for_each(|(_, words)| self.indices.remove(words.clone()));
    }
}
