//! The vertex and index buffers that all models share.

use std::ops::Range;

use alula_gpu::{DrawIndexed, Gpu, IndexType};

use super::shape::{Influence, Shape, Vertex};
use crate::{Result, scene::storage::Pool};

/// A shape, and where the device has it.
pub(crate) struct Geometry {
    /// Kept for picking and posing. Of its indices, only the full level's.
    pub shape: Shape,
    pub vertices: Range<u32>,
    pub influences: Range<u32>,
    /// In words, each of which holds one index or two.
    indices: Range<u32>,
    pub index_type: IndexType,
}

impl Geometry {
    /// Draws one part at one level of detail, for no instance yet.
    pub(crate) fn draw(&self, part: usize, level: usize) -> DrawIndexed {
        let run = &self.shape.parts[part].levels[level];
        DrawIndexed {
            index_count: run.len() as u32,
            first_index: self.indices.start * (size_of::<u32>() / self.index_type.bytes()) as u32 + run.start,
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
        let mut geometry = Geometry { shape, vertices: 0..0, influences: 0..0, indices: 0..0, index_type };
        self.upload(gpu, &mut geometry).inspect_err(|_| self.remove(&geometry))?;
        let full_level = geometry.shape.parts.last().map_or(0, |part| part.levels[0].end);
        geometry.shape.indices.truncate(full_level as usize);
        geometry.shape.indices.shrink_to_fit();
        Ok(geometry)
    }

    fn upload(&mut self, gpu: &Gpu, geometry: &mut Geometry) -> Result<()> {
        let Shape { vertices, indices, influences, .. } = &geometry.shape;
        geometry.vertices = self.vertices.add(gpu, vertices)?;
        geometry.influences = self.influences.add(gpu, influences)?;
        geometry.indices = match geometry.index_type {
            IndexType::U32 => self.indices.add(gpu, indices)?,
            IndexType::U16 => {
                let pairs = indices.chunks(2).map(|pair| bytemuck::cast([pair[0] as u16, pair[pair.len() - 1] as u16]));
                self.indices.add(gpu, &pairs.collect::<Vec<u32>>())?
            }
        };
        Ok(())
    }

    pub(super) fn remove(&mut self, geometry: &Geometry) {
        self.vertices.remove(geometry.vertices.clone());
        self.influences.remove(geometry.influences.clone());
        self.indices.remove(geometry.indices.clone());
    }
}
