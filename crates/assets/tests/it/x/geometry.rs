//! Frames, faces and vertex attributes.

use std::f32::consts::TAU;

use alula_assets::Color;
use alula_math::{Vec2, Vec3, vec2, vec3};

use super::*;

const MIRROR_X: &str = "FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }";

fn polygon(outline: &[Vec2]) -> Model {
    let positions: String = outline.iter().map(|point| format!("{};{};1;,", point.x, point.y)).collect();
    let corners: String = (0..outline.len()).map(|corner| format!("{corner},")).collect();
    read(&format!("Mesh {{ {0}; {positions} 1; {0}; {corners} }}", outline.len()))
}

#[test]
fn z_is_negated_and_the_front_stays_the_front() {
    let model = read("Mesh { TRIANGLE }");
    assert_eq!(drawn(&model), [[vec3(0.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), vec3(0.0, 1.0, -1.0)]]);
    assert_eq!(model.meshes[0].normals, [Vec3::Z; 3]);
    assert!(model.warnings.is_empty());
}

#[test]
fn winding_is_judged_in_world_space_even_for_a_mesh_placed_both_ways() {
    let model = read(&format!(
        "Mesh m {{ TRIANGLE }} Frame {{ {MIRROR_X} {{m}} }} Frame {{ {{m}} }} Frame {{ {MIRROR_X} Mesh {{ TRIANGLE }} }}"
    ));
    assert_eq!(drawn(&model).into_iter().map(facing).collect::<Vec<_>>(), [-Vec3::Z, Vec3::Z, -Vec3::Z]);
    assert_eq!(model.placements().map(|(_, mesh)| mesh.normals[0].z).collect::<Vec<_>>(), [-1.0, 1.0, -1.0]);
}

#[test]
fn no_mesh_is_lost_among_nested_frames() {
    let step = moved(1.0);
    let model = read(&format!(
        "Frame a {{ Frame a {{ {step} Frame {{ Mesh {{ TRIANGLE }} {step} }} }} Mesh {{ TRIANGLE }} Mesh {{ TRIANGLE }} {step} }}
        Mesh {{ TRIANGLE }}"
    ));
    assert_eq!(drawn(&model).iter().map(|triangle| triangle[0].x).collect::<Vec<_>>(), [1.0, 1.0, 3.0, 0.0]);
}

#[test]
fn meshes_and_frames_are_drawn_once_for_each_reference() {
    let (one, ten, twenty) = (moved(1.0), moved(10.0), moved(20.0));
    let model = read(&format!(
        "Frame {{ {ten} {{wheel}} }} Frame {{ {twenty} {{wheel}} {{tyre}} }} Frame wheel {{ {one} {{tyre}} }} Mesh tyre {{ TRIANGLE }}"
    ));
    assert_eq!(drawn(&model).iter().map(|triangle| triangle[0].x).collect::<Vec<_>>(), [11.0, 20.0, 21.0]);
    assert_eq!(model.meshes.len(), 1);
}

#[test]
fn any_part_may_be_given_by_reference() {
    let model = read(
        r#"FrameTransformMatrix place { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; } TextureFilename skin { "a.png"; }
        Frame { {place} Mesh { TRIANGLE {uvs} MeshMaterialList { 1; 1; 0; Material { RED {skin} } } } } Mesh { TRIANGLE }
        MeshTextureCoords uvs { 3; 0;0;, 0;1;, 1;0;; }"#,
    );
    assert_eq!((drawn(&model)[0][0].x, model.materials[0].texture), (5.0, Some(0)));
    assert_eq!([model.meshes[0].uvs.len(), model.meshes[1].uvs.len()], [3, 0]);
}

#[test]
fn concave_faces_are_covered_exactly_once() {
    let mut random = fastrand::Rng::with_seed(1);
    let comb = [(0, 0), (0, 3), (1, 3), (1, 1), (2, 1), (2, 3), (3, 3), (3, 1), (4, 1), (4, 3), (5, 3), (5, 0), (2, 0)];
    let keyhole = [(0, 0), (0, 3), (3, 3), (3, 0), (0, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1)];
    let dart = [(0, 0), (2, 3), (4, 0), (2, 1)];
    let fixed =
        [&comb[..], &keyhole, &dart].map(|outline| outline.iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect());
    let star = |corners| {
        (0..corners).map(|i| Vec2::from_angle(-TAU * i as f32 / corners as f32) * (0.1 + random.f32())).collect()
    };
    for mut outline in fixed.into_iter().chain((5..40).map(star)).collect::<Vec<Vec<Vec2>>>() {
        let area = -outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>() / 2.0;
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            let extent = polygon(&outline).unskinned_extent();
            assert_eq!(extent.triangles, outline.len() - 2);
            assert!((extent.area as f32 - area).abs() < 1e-4, "{} for {area}: {outline:?}", extent.area);
        }
    }
}

#[test]
fn a_huge_tangled_face_is_fanned_out_with_a_warning() {
    let mut random = fastrand::Rng::with_seed(1);
    let model = polygon(&(0..100_000).map(|_| vec2(random.f32(), random.f32())).collect::<Vec<_>>());
    assert_eq!(model.unskinned_extent().triangles, 99_998);
    assert_warns(&model, "too many corners");
}

#[test]
fn normals_with_their_own_indices_split_only_the_vertices_that_need_it() {
    let model = read(
        "Mesh { 4; 0;0;0;, 0;1;0;, 1;0;0;, 0;0;1;; 2; 3;0,1,2;, 3;0,3,1;;
            MeshNormals { 3; 0;0;-2;, -1;0;0;, 0;0;-2;; 2; 3;0,0,0;, 3;1,1,2;; }
            MeshTextureCoords { 4; 0.5;0.5;, 0;1;, 1;0;, 1;1;; } }",
    );
    let mesh = &model.meshes[0];
    assert_eq!(mesh.indices, [0, 2, 1, 4, 1, 3]);
    assert_eq!(mesh.normals, [Vec3::Z, Vec3::Z, Vec3::Z, -Vec3::X, -Vec3::X]);
    assert_eq!((mesh.positions[4], mesh.uvs[4]), (Vec3::ZERO, vec2(0.5, 0.5)));
}

#[test]
fn missing_normals_keep_corners_sharp_and_gentle_bends_smooth() {
    let hinge = |far: &str| read(&format!("Mesh {{ 4; 0;0;0;, 0;1;0;, 1;0;0;, {far}; 2; 3;0,1,2;, 3;0,3,1;; }}"));
    assert_eq!(hinge("0;0;1;").meshes[0].normals.len(), 6);
    assert_eq!(hinge("-1;0;0.5;").meshes[0].normals.len(), 4);
}

#[test]
fn useless_normals_are_worked_out_anew() {
    for normals in
        ["1; 0;0;0;; 1; 3;0,0,0;;", "2; 1.#QNAN0;0;0;, 0;0;-1;; 1; 3;0,1,1;;", "1; 1;0;0;; 1; 3;0,0,7;;", "0;; 0;;", ""]
    {
        assert_eq!(read(&format!("Mesh {{ TRIANGLE MeshNormals {{ {normals} }} }}")).meshes[0].normals, [Vec3::Z; 3]);
    }
}

#[test]
fn vertex_colours_are_linear_and_placeholders_are_dropped() {
    let colors =
        |entries| read(&format!("Mesh {{ TRIANGLE MeshVertexColors {{ {entries} }} }}")).meshes.remove(0).colors;
    assert_eq!(
        colors("1; 2;0.5;0;1;0.25;;"),
        [Color::WHITE, Color::WHITE, Color::srgb(0.5, 0.0, 1.0).with_alpha(0.25)]
    );
    assert_eq!(colors("3; 0;1;0;0;0;, 1;1;0;0;0;, 2;1;0;0;0;;"), [Color::linear(1.0, 0.0, 0.0); 3]);
    assert_eq!(colors("3; 0;0;0;0;0;, 1;0;0;0;0;, 2;0;0;0;0;;"), []);
}

#[test]
fn decl_data_and_fvf_data_supply_what_the_mesh_lacks() {
    let vertex =
        format!("0,{},0, {}, {},{},", (-1.0_f32).to_bits(), 0xff00_00ff_u32, 0.25_f32.to_bits(), 0.5_f32.to_bits());
    let data = format!("18; {}", vertex.repeat(3));
    for part in
        [format!("DeclData {{ 3; 2;0;3;0;, 4;0;10;0;, 1;0;5;0;; {data} }}"), format!("FVFData {{ {}; {data} }}", 0x152)]
    {
        let mesh = read(&format!("Mesh {{ TRIANGLE {part} }}")).meshes.remove(0);
        assert_eq!(
            (mesh.normals[2], mesh.uvs[2], mesh.colors[2]),
            (-Vec3::Y, vec2(0.25, 0.5), Color::linear(0.0, 0.0, 1.0))
        );
        let own_uvs = "MeshTextureCoords { 3; 0;0;, 0;1;, 1;0;; }";
        assert_eq!(read(&format!("Mesh {{ TRIANGLE {part} {own_uvs} }}")).meshes[0].uvs[2], Vec2::X);
    }
}
