//! The matrices of all posed objects' joints.

use std::ops::Range;

use alula_assets::model::Pose;
use alula_gpu::{Buffer, Gpu};
use alula_math::{Mat4, Vec4};

use crate::{
    RenderError, Result,
    scene::{
        models::Shape,
        storage::{Mirror, Runs},
    },
};

/// The top three rows of a matrix.
type Rows = [Vec4; 3];

pub(super) struct Joints {
    rows: Mirror<Rows>,
    runs: Runs,
    limit: usize,
    /// Reused for each pose's node matrices.
    nodes: Vec<Mat4>,
}

impl Joints {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        let limit = gpu.max_storage_bytes() / size_of::<Rows>();
        Ok(Self { rows: Mirror::new(gpu)?, runs: Runs::new(), limit, nodes: Vec::new() })
    }

    /// Makes room for one object's joints, and puts them at rest.
    pub(super) fn add(&mut self, shape: &Shape) -> Result<Range<u32>> {
        let run = self.runs.take(shape.joints.len())?;
        if run.end as usize > self.limit {
            self.runs.give_back(run);
            return Err(RenderError::TooMany { what: "posed joints", limit: self.limit });
        }
        self.rows.reach(run.end as usize);
        for (joint, slot) in run.clone().enumerate() {
            self.write(slot as usize, shape.rest.get(joint).copied().unwrap_or_default());
        }
        Ok(run)
    }

    pub(super) fn remove(&mut self, run: Range<u32>) {
        self.runs.give_back(run);
    }

    /// Poses the joints, and returns how far from the shape's centre they may now put a vertex.
    pub(super) fn pose(&mut self, first: u32, shape: &Shape, pose: &Pose) -> f32 {
        pose.write_matrices(&mut self.nodes);
        let mut radius = 0.0_f32;
        for (slot, joint) in (first as usize..).zip(&shape.joints) {
            let Some(matrix) = self.nodes.get(joint.node).map(|node| *node * joint.offset) else { continue };
            if matrix.is_finite() && !joint.bounds.is_empty() {
                let half_size = joint.bounds.size().as_vec3() / 2.0;
                let reach = matrix.x_axis.abs() * half_size.x
                    + matrix.y_axis.abs() * half_size.y
                    + matrix.z_axis.abs() * half_size.z;
                let middle = matrix.transform_point3(joint.bounds.center().as_vec3()) - shape.center;
                radius = radius.max((middle.abs() + reach.truncate()).length_squared());
                self.write(slot, matrix);
            }
        }
        radius.sqrt()
    }

    fn write(&mut self, slot: usize, matrix: Mat4) {
        let rows = matrix.transpose();
        *self.rows.change(slot) = [rows.x_axis, rows.y_axis, rows.z_axis];
    }

    pub(super) fn matrices(&self, run: Range<u32>) -> Vec<Mat4> {
        let rows = &self.rows.items()[run.start as usize..run.end as usize];
        rows.iter().map(|&[x, y, z]| Mat4::from_cols(x, y, z, Vec4::W).transpose()).collect()
    }

    pub(super) fn buffer(&self) -> &Buffer {
        &self.rows.buffer
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) -> Result<()> {
        self.rows.upload(gpu)
    }
}
