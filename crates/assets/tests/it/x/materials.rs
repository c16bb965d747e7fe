//! Subsets, and materials as their authors saw them.

use alula_assets::{
    Color, Material,
    model::{Blend, Subset},
};

use super::*;

fn material(values: &str) -> Material<usize> {
    read(&format!("Material {{ {values} }}")).materials.remove(0)
}

fn textured(values: &str) -> Material<usize> {
    material(&format!(r#"{values} TextureFilename {{ "a.png"; }}"#))
}

#[test]
fn faces_are_grouped_by_material_wherever_it_is_declared() {
    let model = read(
        "Material before { RED }
        Frame { Material beside { RED } Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 5; 3;0,1,2;, 4;0,1,2,3;, 3;1,2,3;, 3;0,1,3;, 3;0,2,3;;
            MeshMaterialList { 4; 4; 1,0,1,3;; {after} Material inside { RED } {beside} {before} } } }
        Material after { RED }",
    );
    let subset =
        |indices, name| Subset { indices, material: model.materials.iter().position(|m| m.name == name).unwrap() };
    assert_eq!(model.meshes[0].subsets, [subset(0..6, "after"), subset(6..12, "inside"), subset(12..18, "before")]);
    assert_eq!(model.meshes[0].indices[6..12], [0, 2, 1, 1, 3, 2]);
}

#[test]
fn a_face_with_no_material_gets_a_plain_one() {
    for list in [
        "",
        "MeshMaterialList { 0; 0; }",
        "MeshMaterialList { 1; 1; 0; {nobody} }",
        "MeshMaterialList { 1; 1; 5; {red} }",
    ] {
        let model = read(&format!("Material red {{ RED }} Mesh {{ TRIANGLE {list} }}"));
        assert_eq!(model.materials[model.meshes[0].subsets[0].material].color, Color::WHITE);
        assert_eq!(model.warnings.len(), usize::from(list.contains("1;")));
    }
}

#[test]
fn colours_are_decoded_from_display_space() {
    let material = material("0.5;0.25;1;0.5;; 0; 0;0;0;; 0.5;0;0;;");
    assert_eq!(material.color, Color::srgb(0.5, 0.25, 1.0).with_alpha(0.5));
    assert_eq!((material.emissive, material.blend), (Color::srgb(0.5, 0.0, 0.0), Blend::Alpha));
}

#[test]
fn only_a_strong_tight_highlight_is_glossy() {
    let roughness = |power, strength| material(&format!("1;1;1;1;; {power}; {strength};0;0;; 0;0;0;;")).roughness;
    assert_eq!([roughness(0.0, 1.0), roughness(100.0, 0.0)], [1.0; 2]);
    assert!(roughness(100.0, 1.0) < 0.4 && roughness(10.0, 1.0) > 0.6 && roughness(100.0, 0.1) > 0.8);
}

#[test]
fn leftover_diffuse_colours_do_not_darken_a_texture_but_a_tint_does() {
    for leftover in
        ["0;0;0;1;; 0; 0;0;0;;", "0.588;0.588;0.588;1;; 9; 0;0;0;;", "0.537;0.196;0.196;1;; 25; 0.898;0.898;0.898;;"]
    {
        assert_eq!(textured(&format!("{leftover} 0;0;0;;")).color, Color::WHITE);
    }
    assert_eq!(textured(RED).color, Color::linear(1.0, 0.0, 0.0));
}

#[test]
fn emission_shows_the_texture() {
    assert_eq!(textured("1;1;1;1;; 0; 0;0;0;; 0.3;0.3;0.3;;").emissive_map, Some(0));
    let screen = textured("0;0;0;1;; 5; 0;0;0;; 1;1;1;;");
    assert_eq!((screen.unlit, screen.color, screen.emissive), (true, Color::WHITE, Color::BLACK));
}

#[test]
fn zero_alpha_hides_a_material_only_in_a_file_that_uses_alpha() {
    let clear = "Material { 1;0;0;0;; 0; 0;0;0;; 0;0;0;; }";
    assert_eq!(read(&clear.repeat(2)).materials[0].color.a, 1.0);
    assert_eq!(read(&format!("{clear} Material {{ RED }}")).materials[0].color.a, 0.0);
}

#[test]
fn textures_are_taken_from_effects_and_parted_from_sphere_maps() {
    let texture = |child: &str| read(&format!("Material {{ RED {child} }}")).textures.pop().map(|texture| texture.name);
    assert_eq!(texture(r#"TextureFilename { "a.bmp*b.sph"; }"#).unwrap(), "a.bmp");
    assert_eq!(
        texture(r#"EffectInstance { "a.fx"; EffectParamString { "g_DiffuseMap"; "b.dds"; } }"#).unwrap(),
        "b.dds"
    );
    assert_eq!([texture(r#"TextureFilename { "b.SPA"; }"#), texture(r#"TextureFilename { ""; }"#)], [None, None]);
}
