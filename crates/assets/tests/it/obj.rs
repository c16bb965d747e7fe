use alula_assets::{
    Color, Model, ModelError,
    model::{Blend, Wrap},
};
use alula_math::{Vec2, Vec3};

const SQUARE: &str = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nvt 0 0\nvt 1 0.25\nvn 0 0 2\n";

fn read_with(obj: impl AsRef<[u8]>, mtl: &str) -> Result<Model, ModelError> {
    Model::from_bytes(obj.as_ref(), "a.obj", &|name: &str| (name == "my lib.mtl").then(|| mtl.to_owned()))
}

fn read(obj: impl AsRef<[u8]>) -> Model {
    read_with(obj, "").unwrap()
}

/// A square in a material called `m`.
fn painted(mtl: &str) -> Model {
    read_with(format!("{SQUARE}usemtl m\nf 1/1 2/2 3/2 4/1\nmtllib my lib.mtl"), mtl).unwrap()
}

#[test]
fn corners_take_every_form_and_share_vertices() {
    for face in ["1 2 3 4", "1/1 2/2 3/2 4/1", "1//1 2//1 3//1 4//1", "-4/-2/-1 -3/-1/-1 -2/2/1 -1/1/1", "1/0/ 2// 3 4"]
    {
        let model = read(format!("{SQUARE}f {face}\nv 9 9 9"));
        assert_eq!(model.meshes[0].normals, [Vec3::Z; 4], "{face}");
        assert_eq!(model.unskinned_extent().area, 1.5);
    }
    assert!(read(format!("f 1/1 2/2 3/2\n{SQUARE}")).meshes[0].uvs.contains(&Vec2::new(1.0, 0.75)));
}

#[test]
fn a_concave_face_is_not_overfilled() {
    assert_eq!(read("v 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5").unskinned_extent().area, 3.0);
}

#[test]
fn smoothing_groups_decide_missing_normals() {
    let roof = "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\n";
    for (first, second, vertices) in [("off", "0", 6), ("1", "2", 6), ("1", "1", 4)] {
        let mesh = &read(format!("{roof}s {first}\nf 1 2 3\ns {second}\nf 2 1 4")).meshes[0];
        assert_eq!((mesh.positions.len(), mesh.normals.contains(&Vec3::Y)), (vertices, vertices == 4));
    }
}

#[test]
fn objects_and_groups_become_nodes_and_materials_subsets() {
    let faces =
        "o left wing\nusemtl a\nf 1 2 3\nusemtl b #2\nf 1 3 4\nusemtl a\nf 1 2 4\no empty\no tail\ng fin\nf 2 3 4";
    let model = read(format!("{SQUARE}{faces}"));
    assert_eq!(model.nodes.iter().map(|node| &node.name).collect::<Vec<_>>(), ["left wing", "fin"]);
    assert_eq!(
        model.meshes[0].subsets.iter().map(|s| (s.material, s.indices.len())).collect::<Vec<_>>(),
        [(0, 6), (1, 3)]
    );
    assert_eq!(model.warnings, ["no library defines the materials [\"a\", \"b #2\"], which are left plain"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = format!("{SQUARE}o Flügel\nf 1/1/1 2/2/1 3/2/1 4/1/1\n");
    let expected = format!("{:?}", read(&clean));
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = clean.chars().map(|c| c as u8).collect();
    let edits = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n  "),
        (" ", "\t "),
        (".", ","),
        ("0\n", "0 # note\n"),
        (" 3/", " \\\r\n3/"),
        ("\nv", "\nV"),
        ("\nf", "\rF"),
        ("1.5", "+15e-1"),
    ];
    for bytes in edits.map(|(old, new)| clean.replace(old, new).into_bytes()).into_iter().chain([utf16, latin1]) {
        assert_eq!(format!("{:?}", read(&bytes)), expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn vertex_colours_may_be_fractions_or_bytes() {
    for orange in ["1 0.2 0", "255 51 0"] {
        let colors = &read(format!("v 0 0 0 1\nv 1 0 0 {orange}\nv 0 1 0\nf 1 2 3")).meshes[0].colors;
        assert_eq!(colors.iter().map(|c| c.to_srgb8()).collect::<Vec<_>>(), [[255; 4], [255, 51, 0, 255], [255; 4]]);
    }
}

#[test]
fn materials_follow_their_library() {
    let model = painted(
        "newmtl unused\nmap_Kd other.png\nnewmtl m\nKd 0 0 0\nKe 0.5\nTr 0.25\nPm 1\nPr 0.1\n\
        map_Kd -clamp on -s 2 4 1 -o 0.5 C:\\art\\2 old planks.png",
    );
    let material = &model.materials[0];
    assert_eq!((material.color, material.emissive), (Color::WHITE.with_alpha(0.75), Color::srgb(0.5, 0.5, 0.5)));
    assert_eq!(
        (material.blend, material.wrap[0], material.metallic, material.roughness),
        (Blend::Alpha, Wrap::Clamp, 1.0, 0.1)
    );
    assert_eq!(model.textures.iter().map(|texture| &texture.name).collect::<Vec<_>>(), ["C:\\art\\2 old planks.png"]);
    assert!(model.meshes[0].uvs.contains(&Vec2::new(2.5, 0.0)));
}

#[test]
fn blenders_conventions_are_undone() {
    let material =
        &painted("# Blender 4.2 MTL File\nnewmtl m\nNs 250\nKd 0.8 0.1 0\nmap_Bump -bm 1.0 n.png").materials[0];
    assert_eq!((material.color, material.roughness, material.normal_map), (Color::linear(0.8, 0.1, 0.0), 0.5, Some(0)));
}

#[test]
fn trouble_in_a_library_is_only_a_warning() {
    let model = painted("newmtl m\nKe spectral sun.rfl\nKd 1 0 0");
    assert_eq!(model.warnings, ["material library \"my lib.mtl\": line 2: \"spectral\" is not a number"]);
    assert_eq!(model.materials[0].color.to_srgb8(), [255, 0, 0, 255]);
    assert_eq!(
        read(format!("mtllib gone.mtl\n{SQUARE}f 1 2 3")).warnings,
        ["material library \"gone.mtl\": it is missing"]
    );
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (obj, expected) in [
        ("v 0 \\\n0 0\nf 1 2 1", "line 3: a face uses vertex 2, but they run from 1 to 1"),
        ("v 0 0 0\nf 1 -2 1", "line 2: a face uses vertex -2"),
        ("v 0 0 0\nf 1 1 1.5", "line 2: a face's vertex is not a whole number"),
        ("v 0 0 zero", "line 1: \"zero\" is not a number"),
        ("\nv 0 0", "line 2: `v` has 2 of its 3 numbers"),
        ("v 0 0 0\nf 1 1 99999999999999999999", "line 2: a face's vertex is not a whole number"),
        ("v 0 0 0\nvn 0 1 0\nf 1 1 1\nf 1 1 1//2", "line 4: a face uses normal 2"),
        ("<html>", "it is not an OBJ model"),
    ] {
        let message = read_with(obj, "").unwrap_err().to_string();
        assert!(message.contains("a.obj") && message.contains(expected), "{message}");
    }
}

#[test]
fn any_jumble_of_statements_fails_or_gives_a_sound_model() {
    let words = "\nf \nf \nv \nvt \nvn \ns \ng \nusemtl 1 1 2 3 4 -1 0 1/1 2//1 3/2/1 1e39 nan \\ # é"
        .split(' ')
        .collect::<Vec<_>>();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let jumble: Vec<_> = (0..10).map(|_| words[random.usize(..words.len())]).collect();
        if let Ok(model) = read_with(format!("{SQUARE}f {}", jumble.join(" ")), "") {
            assert!(model.unskinned_extent().area.is_finite());
            assert!(model.meshes.iter().flat_map(|mesh| &mesh.normals).all(|normal| normal.is_normalized()));
        }
    }
}

#[test]
fn a_point_cloud_says_that_it_draws_nothing() {
    assert_eq!(read(SQUARE).warnings, ["it has no faces, so there is nothing to draw"]);
}

#[test]
fn parts_share_smooth_normals_but_not_vertices() {
    let model = read("v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\ns 1\ng east\nf 1 2 3\ng west\nf 2 1 4\ng east\nf 1 2 3");
    let [east, west] = &model.meshes[..] else { panic!("{model:?}") };
    assert_eq!((&east.indices[..], &west.indices[..]), (&[0, 1, 2, 0, 1, 2][..], &[0, 1, 2][..]));
    assert_eq!(east.normals[0], west.normals[1]);
}

#[test]
fn numbers_that_overflow_once_combined_stay_finite() {
    let model = read_with(
        "mtllib my lib.mtl\nusemtl m\nv 0 0 0 3e38 0 0\nvt 3e38 0\nf 1/1 1/1 1/1",
        "newmtl m\nKd 3e38\nmap_Kd -s 9 9 a.png",
    );
    assert!(!format!("{:?}", model.unwrap()).contains("inf"));
}
