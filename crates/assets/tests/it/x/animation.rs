//! Keys, clips and poses.

use alula_assets::Pose;
use alula_math::{Quat, Transform, vec3};

use super::*;

fn animated(keys: &str) -> Model {
    read(&format!(
        "AnimTicksPerSecond {{ 10; }} AnimationSet go {{ Animation {{ {keys} {{a}} }} }} Frame a {{ {} }}",
        moved(7.0)
    ))
}

fn matrix_at(model: &Model, seconds: f32) -> Mat4 {
    let (mut pose, mut matrices) = (Pose::rest(model), Vec::new());
    pose.sample(&model.clips[0], seconds);
    pose.write_matrices(&mut matrices);
    matrices[0]
}

#[test]
fn every_type_of_key_means_what_the_same_frame_matrix_means() {
    // Scale by 2, 3 and 4, turn x to y, y to z and z to x, and move.
    let matrix = "0,2,0,0, 0,0,3,0, 4,0,0,0, 5,6,7,1;;";
    let expected = read(&format!("Frame {{ FrameTransformMatrix {{ {matrix} }} }}")).nodes[0].local;
    assert_eq!(expected.transform_point3(Vec3::Y), vec3(5.0, 6.0, -10.0));
    let parts = "AnimationKey { 0; 1; 0;4; 0.5,-0.5,-0.5,-0.5;;; } AnimationKey { 1; 1; 0;3; 2,3,4;;; } AnimationKey { 2; 1; 0;3; 5,6,7;;; }";
    for keys in [
        parts.into(),
        format!("AnimationKey {{ 3; 1; 0;16; {matrix} }}"),
        format!("AnimationKey {{ 4; 1; 0;16; {matrix} }}"),
    ] {
        assert!(matrix_at(&animated(&keys), 0.0).abs_diff_eq(expected, 1e-5), "{keys}");
    }
}

#[test]
fn matrix_keys_may_mirror_or_flatten() {
    for matrix in [
        "0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1;;",
        "0,1,0,0, 0,0,0,0, 1,0,0,0, 0,0,0,1;;",
        "0,0,0,0, 0,0,0,0, 0,0,0,0, 1,2,3,1;;",
    ] {
        let expected = read(&format!("Frame {{ FrameTransformMatrix {{ {matrix} }} }}")).nodes[0].local;
        assert!(
            matrix_at(&animated(&format!("AnimationKey {{ 4; 1; 0;16; {matrix} }}")), 0.0).abs_diff_eq(expected, 1e-5)
        );
    }
}

#[test]
fn keys_are_sorted_blended_and_held_at_the_ends() {
    let model = animated("AnimationKey { 1; 4; 20;3; 9,9,9;;, 4294967295;3; 1,1,1;;, 20;3; 5,5,5;;, 10;3; 3,3,3;;; }");
    assert_eq!((&model.clips[0].tracks[0].scale.times[..], model.clips[0].duration), (&[0.0, 1.0, 2.0][..], 2.0));
    assert_eq!([-1.0, 0.5, 1.5, 9.0].map(|seconds| matrix_at(&model, seconds).x_axis.x), [1.0, 2.0, 4.0, 5.0]);
    assert_eq!(matrix_at(&model, 1.0).w_axis.x, 7.0);
}

#[test]
fn a_missing_tick_rate_is_guessed_from_the_keys() {
    for (last_tick, rate) in [(30, 30), (1000, 1000), (4800, 4800)] {
        let keys: String = (0..=30).map(|key| format!("{};3;0,0,0;;,", last_tick * key / 30)).collect();
        let model =
            read(&format!("Frame a {{ }} AnimationSet {{ Animation {{ {{a}} AnimationKey {{ 2; 31; {keys} }} }} }}"));
        assert_eq!(model.clips[0].duration, 1.0);
        assert_warns(&model, &format!("so {rate} ticks a second is assumed"));
    }
}

#[test]
fn sets_get_distinct_names_and_one_track_for_each_frame() {
    let model = read(
        "Frame a { } Animation turn { {a} AnimationKey { 0; 1; 0;4;1,0,0,0;;; } }
        AnimationSet { {turn} Animation { {a} AnimationKey { 2; 1; 0;3;1,2,3;;; } } } AnimationSet go { {turn} } AnimationSet go { }",
    );
    assert_eq!(model.clips.iter().map(|clip| &clip.name).collect::<Vec<_>>(), ["clip1", "go", "go_3"]);
    let [track] = &model.clips[0].tracks[..] else { panic!("{:?}", model.clips[0]) };
    assert_eq!((track.rotation.times.len(), track.translation.times.len()), (1, 1));
}

#[test]
fn a_clip_in_a_file_of_its_own_moves_another_files_frames() {
    let animation = |frame| format!("Animation {{ {{{frame}}} AnimationKey {{ 2; 1; 0;3;5,0,0;;; }} }}");
    let clips = read(&format!("AnimationSet attack {{ {} {} }}", animation("wing"), animation("arm")));
    assert!(clips.warnings.is_empty());
    let mut model = read("Frame body { Frame arm { Mesh { TRIANGLE } } }");
    model.add_clips(&clips);
    let (mut pose, mut matrices) = (Pose::rest(&model), Vec::new());
    pose.sample(&model.clips[model.find_clip("attack").unwrap()], 0.0);
    pose.write_matrices(&mut matrices);
    assert_eq!(drawn_at(&model, &matrices)[0][0].x, 5.0);
    assert_warns(&model, "1 nodes that the model lacks");
}

#[test]
fn poses_blend_and_leave_a_sheared_node_as_it_is() {
    let model = read(&format!(
        "Frame {{ {} Frame {{ FrameTransformMatrix {{ 1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1;; }} }} }}",
        moved(2.0)
    ));
    let (mut pose, mut other, mut matrices) = (Pose::rest(&model), Pose::rest(&model), Vec::new());
    other.set(0, Transform::from_xyz(6.0, 0.0, 0.0));
    pose.blend(&other, 0.25);
    pose.write_matrices(&mut matrices);
    assert_eq!(matrices[1].transform_point3(Vec3::Y), vec3(4.0, 1.0, 0.0));

    pose.turn(0, Quat::from_rotation_y(1.0));
    assert_eq!(pose.local(0), Transform::from_xyz(2.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)));
    pose.reset();
    pose.write_matrices(&mut matrices);
    assert_eq!(matrices, model.rest_matrices());
}
