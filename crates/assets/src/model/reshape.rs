//! Changing a whole model's size and which way is up.

use alula_math::{Mat3, Mat4, Quat, Vec3};

use super::Model;

/// A direction along one of the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Axis {
    X,
    Y,
    Z,
    NegX,
    NegY,
    NegZ,
}

impl Model {
    /// Makes the model `factor` times as large, which must be above 0. Vertices, nodes, skins and clips all change, so
    /// no node is left holding a scale.
    pub fn scale(&mut self, factor: f32) {
        self.change_space(Mat3::IDENTITY, factor);
    }

    /// Turns the model by quarter turns so that what pointed along `up` points along +Y. As with [`Model::scale`], no
    /// node is left holding the turn.
    pub fn stand_up(&mut self, up: Axis) {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        let [new_x, new_y, new_z] = match up {
            Axis::X => [y, -x, z],
            Axis::Y => [x, y, z],
            Axis::Z => [x, -z, y],
            Axis::NegX => [-y, x, z],
            Axis::NegY => [x, -y, -z],
            Axis::NegZ => [x, z, -y],
        };
        self.change_space(Mat3::from_cols(new_x, new_y, new_z), 1.0);
    }

    /// Re-expresses every space in the model. `turn` only swaps axes, which is what lets scale keys follow it.
    fn change_space(&mut self, turn: Mat3, factor: f32) {
        let (forwards, backwards) = (Mat4::from_mat3(turn), Mat4::from_mat3(turn.transpose()));
        let change = |matrix: &mut Mat4| {
            *matrix = forwards * *matrix * backwards;
            matrix.w_axis *= Vec3::splat(factor).extend(1.0);
        };
        let change_point = |point: &mut Vec3| *point = turn * *point * factor;

        self.nodes.iter_mut().for_each(|node| change(&mut node.local));
        for mesh in &mut self.meshes {
            mesh.positions.iter_mut().for_each(change_point);
            mesh.normals.iter_mut().for_each(|normal| *normal = turn * *normal);
            mesh.skin.iter_mut().flat_map(|skin| &mut skin.joints).for_each(|joint| change(&mut joint.inverse_bind));
        }
        for track in self.clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
            track.translation.values.iter_mut().for_each(change_point);
            track.rotation.values.iter_mut().for_each(|q| *q = Quat::from_vec4((turn * q.xyz()).extend(q.w)));
            track.scale.values.iter_mut().for_each(|scale| *scale = turn.abs() * *scale);
        }
    }
}
