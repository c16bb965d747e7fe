//! Bones and weights.

use alula_math::vec3;

use super::*;

fn bone(name: &str, weights: &str) -> String {
    format!(r#"SkinWeights {{ "{name}"; {weights} IDENTITY }}"#)
}

/// How far along x each of the first triangle's corners has moved.
fn shifts(model: &Model) -> [f32; 3] {
    let [a, c, b] = drawn(model)[0];
    [a.x, b.x, c.x - 1.0]
}

#[test]
fn weights_are_normalised_and_a_vertex_with_none_follows_the_meshs_frame() {
    let (a, b) = (bone("a", "2; 0,1; 2,0.1;"), bone("b", "1; 0; 6;"));
    let model = read(&format!(
        "Frame {{ {} Mesh {{ TRIANGLE {a} {b} }} }} Frame a {{ {} }} Frame b {{ {} }}",
        moved(100.0),
        moved(4.0),
        moved(8.0)
    ));
    assert_eq!(shifts(&model), [7.0, 4.0, 100.0]);
    assert_eq!(model.bones(), [1, 2]);
}

#[test]
fn a_vertex_keeps_its_four_strongest_bones() {
    let bones: String = [1, 8, 2, 8, 8, 8]
        .iter()
        .enumerate()
        .map(|(i, weight)| bone(&format!("b{i}"), &format!("1; 0; {weight};")))
        .collect();
    let frames: String = (0..6).map(|i| format!("Frame b{i} {{ {} }}", moved(i as f32))).collect();
    assert_eq!(shifts(&read(&format!("{frames} Mesh {{ TRIANGLE {bones} }}")))[0], 3.25);
}

#[test]
fn a_bone_with_no_frame_holds_only_the_vertices_that_have_no_other() {
    let lost = r#"SkinWeights { "lost"; 2; 0,1; 0.5,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 9,0,0,1;; }"#;
    let model =
        read(&format!("Frame a {{ {} }} Mesh {{ TRIANGLE {lost} {} }}", moved(4.0), bone("a", "2; 0,7; 0.5,1;")));
    assert_eq!((shifts(&model), model.bones().len()), ([4.0, 0.0, 0.0], 2));
    assert_warns(&model, r#"bone "lost" has no frame"#);
    assert_warns(&model, "vertices that its mesh lacks");
}

#[test]
fn a_bone_with_no_frame_and_a_matrix_that_cannot_be_inverted_gets_a_finite_node() {
    let model = read(r#"Mesh { TRIANGLE SkinWeights { "a"; 1; 0; 1; 1e-40,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; } }"#);
    assert!(model.nodes.iter().all(|node| node.local.is_finite()));
}

#[test]
fn two_characters_in_one_file_each_follow_their_own_bones() {
    let character =
        |x| format!("Frame {{ Mesh {{ TRIANGLE {} }} Frame hip {{ {} }} }}", bone("hip", "3; 0,1,2; 1,1,1;"), moved(x));
    let model = read(&(character(1.0) + &character(2.0)));
    assert_eq!(drawn(&model).iter().map(|triangle| triangle[0].x).collect::<Vec<_>>(), [1.0, 2.0]);
}

#[test]
fn a_skin_under_a_mirror_faces_as_it_does_in_world_space_with_bones_that_do_not_mirror() {
    let mirror = "FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }";
    let model = read(&format!("Frame root {{ {mirror} Mesh {{ TRIANGLE {} }} }}", bone("root", "3; 0,1,2; 1,1,1;")));
    assert_eq!(drawn(&model), [[vec3(0.0, 0.0, -1.0), vec3(-1.0, 0.0, -1.0), vec3(0.0, 1.0, -1.0)]]);
    assert_eq!(model.unskinned_extent().bounds, model.bounds());
    let joint = model.meshes[0].skin.as_ref().unwrap().joint_matrices(&model.rest_matrices()).next().unwrap();
    assert!(joint.determinant() > 0.0);
    assert_eq!(joint.transform_vector3(model.meshes[0].normals[0]), facing(drawn(&model)[0]));
}
