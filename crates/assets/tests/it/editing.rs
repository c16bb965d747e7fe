//! Scaling, turning, merging and optimising.

use std::sync::Arc;

use alula_assets::{
    Color, Image, Model,
    model::{Axis, Texture},
    shapes,
};
use alula_math::{Mat4, Quat, Vec3};

use crate::rig::{self, assert_same, drawn};

fn moved(triangles: Vec<(Color, [Vec3; 3])>, matrix: Mat4) -> Vec<(Color, [Vec3; 3])> {
    let order = |[a, b, c]: [Vec3; 3]| if matrix.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
    triangles.into_iter().map(|(color, corners)| (color, order(corners.map(|p| matrix.transform_point3(p))))).collect()
}

#[test]
fn scaling_and_standing_up_carry_skins_and_clips_along() {
    let axes =
        [(Axis::X, Vec3::X), (Axis::Y, Vec3::Y), (Axis::Z, Vec3::Z), (Axis::NegX, -Vec3::X), (Axis::NegZ, -Vec3::Z)];
    let turns = axes.map(|(axis, up)| (axis, Quat::from_rotation_arc(up, Vec3::Y)));
    for (seed, (axis, turn)) in (0..).zip(turns.into_iter().chain([(Axis::NegY, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0))]))
    {
        let original = rig::model(seed);
        let mut changed = original.clone();
        changed.scale(2.5);
        changed.stand_up(axis);
        let matrix = Mat4::from_scale_rotation_translation(Vec3::splat(2.5), turn, Vec3::ZERO);
        for seconds in [None, Some(0.7)] {
            assert_same(drawn(&changed, seconds), moved(drawn(&original, seconds), matrix));
        }
    }
}

#[test]
fn a_merge_draws_what_its_parts_did_with_one_mesh_for_each_material() {
    for seed in 0..10 {
        let (a, b) = (rig::model(seed), rig::model(seed + 100));
        let random = &mut fastrand::Rng::with_seed(seed);
        let parts = [&a, &b, &a].map(|part| (part, rig::matrix(random)));
        let merged = Model::merge(parts).unwrap();

        assert_eq!((merged.meshes.len(), merged.materials.len()), (2, 2));
        assert!(merged.meshes.iter().all(|mesh| [0, mesh.positions.len()].contains(&mesh.colors.len())));
        assert!(merged.warnings[0].contains("frozen at rest"));
        assert_same(drawn(&merged, None), parts.iter().flat_map(|(part, at)| moved(drawn(part, None), *at)).collect());
    }
}

#[test]
fn merged_normals_stay_square_to_their_faces_under_a_skewing_mirror() {
    let matrix = Mat4::from_scale(Vec3::new(-3.0, 1.0, 0.5)) * Mat4::from_rotation_z(0.6);
    let mesh = &Model::merge([(&Model::from(shapes::cuboid(Vec3::ONE)), matrix)]).unwrap().meshes[0];
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|i| mesh.positions[i as usize]);
        assert!(mesh.normals[triangle[0] as usize].abs_diff_eq((b - a).cross(c - a).normalize(), 1e-5));
    }
}

#[test]
fn merging_tells_textures_apart_by_their_pixels() {
    let tiles = [("a.png", 1), ("A.PNG", 1), ("a.png", 2)].map(|(name, grey)| {
        let mut tile = Model::from(shapes::plane([1.0, 1.0], 1));
        tile.textures.push(Texture {
            name: name.into(),
            image: Some(Arc::new(Image::filled(1, 1, [grey; 4]))),
            path: None,
        });
        tile.materials[0].texture = Some(0);
        tile
    });
    let merged = Model::merge(tiles.iter().map(|tile| (tile, Mat4::IDENTITY))).unwrap();
    assert_eq!(merged.meshes.iter().map(|mesh| mesh.triangles().len()).collect::<Vec<_>>(), [4, 2]);
}

#[test]
fn too_large_a_merge_is_refused_before_it_is_made() {
    let tile = Model::from(shapes::plane([1.0, 1.0], 100));
    assert_eq!(Model::merge(vec![(&tile, Mat4::IDENTITY); 6000]).unwrap_err().triangles, 120_000_000);
}

#[cfg(feature = "optimize")]
mod optimizing {
    use alula_assets::{Mesh, model::Blend};

    use super::*;

    /// A grid's triangles in random order, with no vertex shared.
    fn soup() -> Model {
        let grid = shapes::plane([1.0, 1.0], 16);
        let mut triangles: Vec<_> = grid.triangles().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut triangles);
        let positions: Vec<_> = triangles.iter().flatten().map(|&i| grid.positions[i as usize]).collect();
        Mesh { indices: (0..positions.len() as u32).collect(), positions, ..Mesh::default() }.into()
    }

    #[test]
    fn changes_nothing_that_shows() {
        for seed in 0..10 {
            let original = rig::model(seed);
            let mut optimized = original.clone();
            optimized.optimize();
            assert_eq!(optimized.meshes[0].subsets.len(), 2);
            assert_eq!(optimized.meshes[0].positions.len(), 24, "a cube's hard edges are kept");
            assert_same(drawn(&optimized, Some(0.5)), drawn(&original, Some(0.5)));
        }
    }

    #[test]
    fn welds_a_soup_and_orders_it_for_the_cache() {
        let mut model = soup();
        model.optimize();
        let mesh = &model.meshes[0];
        assert_eq!(mesh.positions.len(), 17 * 17);
        assert!(meshopt::analyze_vertex_cache(&mesh.indices, mesh.positions.len(), 16, 0, 0).acmr < 0.8);
    }

    #[test]
    fn keeps_translucent_triangles_in_order() {
        let mut model = soup();
        model.materials[0].blend = Blend::Alpha;
        let before = drawn(&model, None);
        model.optimize();
        assert_eq!(drawn(&model, None), before);
    }
}
