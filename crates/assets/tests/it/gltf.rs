use std::{fs, sync::Arc};

use alula_assets::{
    Color, Image, Material, Model, ModelError,
    model::{Blend, Cull, Texture, Wrap},
    shapes,
};
use alula_math::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::rig::{self, assert_same, drawn};

/// The model as it is read back, and what writing it lost.
fn round_trip(model: &Model, name: &str) -> (Model, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let losses = model.save(folder.path().join(name)).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    (Model::load(folder.path().join(name)).unwrap(), losses)
}

/// A file under construction, which starts as a square of four vertices in a strip.
struct File {
    json: Value,
    data: Vec<u8>,
}

impl File {
    fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "mode": 5, "attributes": { "POSITION": 0 } }] }],
            "buffers": [{ "uri": "my%20data.bin" }], "bufferViews": [], "accessors": [],
        });
        let mut file = Self { json, data: Vec::new() };
        file.add("VEC3", 5126, 4, &[0_f32, 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.]);
        file
    }

    /// Adds a view and an accessor, which share the index that is returned.
    fn add<T: bytemuck::Pod>(&mut self, shape: &str, component: u32, count: usize, values: &[T]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": size_of_val(values) }));
        self.data.extend(bytemuck::cast_slice::<T, u8>(values));
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors
            .push(json!({ "bufferView": accessors.len(), "type": shape, "componentType": component, "count": count }));
        accessors.len() - 1
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn animate(&mut self, interpolation: &str, xs: &[f32]) {
        let input = self.add("SCALAR", 5126, 2, &[0_f32, 2.0]);
        let output = self.add("VEC3", 5126, xs.len(), &xs.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
        self.json["animations"] = json!([{
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        }]);
    }

    fn read(&self) -> Result<Model, ModelError> {
        let files = |name: &str| (name == "my data.bin").then(|| self.data.clone());
        Model::from_bytes(self.json.to_string().as_bytes(), "a.gltf", &files)
    }
}

#[test]
fn what_is_written_draws_the_same_when_read() {
    for seed in 0..30 {
        let original = rig::model(seed);
        let (read, losses) = round_trip(&original, ["a.glb", "a.GLTF"][seed as usize % 2]);
        assert_eq!([losses, read.warnings.clone()].concat(), [""; 0]);
        assert!(original.nodes.iter().all(|node| read.find_node(&node.name).is_some()));
        assert_eq!((read.clips[0].name.as_str(), read.clips[0].duration), ("wave", 1.0));
        for seconds in [None, Some(0.2), Some(0.9)] {
            assert_same(drawn(&read, seconds), drawn(&original, seconds));
        }
    }
}

#[test]
fn materials_and_textures_survive() {
    let mut model = Model::from(shapes::plane([1.0, 1.0], 1));
    let texture = |i: u8| Texture {
        name: format!("t{i}.bmp"),
        image: Some(Arc::new(Image::filled(2, 1, [i, 9, 9, 99]))),
        path: None,
    };
    model.textures = (0..4).map(texture).collect();
    let fancy = Material {
        name: "fancy".into(),
        texture: Some(0),
        normal_map: Some(1),
        emissive_map: Some(2),
        roughness_map: Some(3),
        emissive: Color::linear(4.0, 2.0, 0.0),
        metallic: 0.25,
        blend: Blend::Cutout(0.3),
        cull: Cull::None,
        wrap: [Wrap::Clamp, Wrap::Mirror],
        pixelated: true,
        ..Color::hex(0x336699).into()
    };
    let opaque = Material { texture: Some(0), ..Material::default() };
    model.materials = vec![fancy, opaque, Material { unlit: true, ..Color::WHITE.with_alpha(0.5).into() }];

    let (read, _) = round_trip(&model, "a.glb");
    assert_eq!(read.materials, model.materials);
    assert_eq!(read.meshes[0].uvs[0], Vec2::ZERO);
    for (read, written) in read.textures.iter().zip(&model.textures) {
        assert_eq!((&read.name, &read.image), (&written.name, &written.image));
    }
}

#[test]
fn what_gltf_cannot_hold_is_reported() {
    let mut model = Model::from(shapes::plane([1.0, 1.0], 1));
    model.textures.push(Texture { name: "gone.png".into(), ..Texture::default() });
    model.materials[0] = Material { texture: Some(0), blend: Blend::Additive, ..Material::default() };
    model.materials.push(Color::linear(2.0, 0.0, 0.0).into());
    model.clips.push(Default::default());
    let losses = round_trip(&model, "a.glb").1.join("\n");
    assert!(["gone.png", "additive", "clamped", "moves nothing"].iter().all(|loss| losses.contains(loss)), "{losses}");
}

#[test]
fn nan_is_refused_and_no_file_is_left() {
    let mut model = Model::from(shapes::plane([1.0, 1.0], 1));
    model.meshes[0].positions[0].x = f32::NAN;
    let folder = tempfile::tempdir().unwrap();
    assert!(
        model.save(folder.path().join("a.glb")).unwrap_err().to_string().contains("mesh \"plane\": it holds a number")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn large_meshes_get_wide_indices() {
    let model = Model::from(shapes::plane([1.0, 1.0], 255));
    assert_eq!(drawn(&round_trip(&model, "a.glb").0, None), drawn(&model, None));
}

#[test]
fn strips_and_fans_keep_their_winding_and_are_shaded_flat() {
    let mut fan = File::square();
    fan.primitive()["indices"] = fan.add("SCALAR", 5121, 4, &[0_u8, 1, 3, 2]).into();
    fan.primitive()["mode"] = 6.into();
    for file in [File::square(), fan] {
        assert_eq!(file.read().unwrap().meshes[0].normals, [Vec3::Z; 6]);
    }
}

#[test]
fn interleaved_quantized_sparse_and_morphed_positions_are_unpacked() {
    let mut file = File::square();
    let packed = file.add("VEC3", 5122, 4, &[0_i16, 0, 0, 77, 32767, 0, 0, 77, 0, -32768, 0, 77, 0, 0, 0, 77]);
    file.json["bufferViews"][packed]["byteStride"] = 8.into();
    file.json["accessors"][packed]["normalized"] = true.into();
    let (places, offsets) = (file.add("SCALAR", 5123, 1, &[3_u16]), file.add("VEC3", 5126, 1, &[0_f32, 0.0, 8.0]));
    file.json["accessors"][offsets] = json!({ "type": "VEC3", "componentType": 5126, "count": 4, "sparse": {
        "count": 1, "indices": { "bufferView": places, "componentType": 5123 }, "values": { "bufferView": offsets },
    }});
    file.primitive()["attributes"]["POSITION"] = packed.into();
    file.primitive()["targets"] = json!([{ "POSITION": offsets }]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    let bounds = file.read().unwrap().bounds();
    assert_eq!([bounds.min.to_array(), bounds.max.to_array()], [[0.0, -1.0, 0.0], [1.0, 0.0, 4.0]]);
}

#[test]
fn a_texture_transform_moves_the_chosen_coordinates() {
    let mut file = File::square();
    file.primitive()["attributes"]["TEXCOORD_1"] = file.add("VEC2", 5126, 4, &[[1_f32, 0.0]; 4]).into();
    file.primitive()["material"] = 0.into();
    let transform = json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] });
    let used = json!({ "index": 0, "texCoord": 1, "extensions": { "KHR_texture_transform": transform } });
    file.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": used } }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["images"] = json!([{ "uri": "old%20wood.png" }]);
    let model = file.read().unwrap();
    assert!(model.meshes[0].uvs[0].abs_diff_eq(Vec2::new(0.0, 0.5), 1e-6));
    assert_eq!(model.textures[0].name, "old wood.png");
}

#[test]
fn steps_hold_and_splines_bend() {
    // The spline is t cubed.
    for (interpolation, xs, expected) in
        [("STEP", &[1.0, 5.0][..], 1.0), ("CUBICSPLINE", &[9., 0., 0., 12., 8., 9.], 3.375)]
    {
        let mut file = File::square();
        file.animate(interpolation, xs);
        let clip = &file.read().unwrap().clips[0];
        assert!(
            (clip.tracks[0].translation.sample(1.5, Vec3::lerp).unwrap().x - expected).abs() < 0.01,
            "{interpolation}"
        );
        assert_eq!(clip.duration, 2.0);
    }
}

#[test]
fn a_vertex_keeps_its_four_strongest_bones() {
    let mut file = File::square();
    for (set, joints, weights) in
        [(0, [0_u8, 1, 2, 3], [0.1_f32, 0.3, 0.05, 0.2]), (1, [4, 5, 99, 0], [0.2, 0.1, 0.0, 0.0])]
    {
        file.primitive()["attributes"][format!("JOINTS_{set}")] = file.add("VEC4", 5121, 4, &[joints; 4]).into();
        file.primitive()["attributes"][format!("WEIGHTS_{set}")] = file.add("VEC4", 5126, 4, &[weights; 4]).into();
    }
    file.json["skins"] = json!([{ "joints": [0, 0, 0, 0, 0, 0] }]);
    file.json["nodes"][0]["skin"] = 0.into();
    let influence = file.read().unwrap().meshes[0].skin.as_ref().unwrap().influences[0];
    assert_eq!((influence.joints, influence.weights.map(|w| (w * 8.0).round())), ([0, 1, 4, 3], [1.0, 3.0, 2.0, 2.0]));
}

#[test]
fn only_the_chosen_scene_is_drawn_and_parents_come_first() {
    let mut file = File::square();
    file.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0 }, { "children": [1], "translation": [5, 0, 0] }]);
    file.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [2] }]);
    file.json["scene"] = 1.into();
    assert_eq!(file.read().unwrap().bounds().min.x, 5.0);
}

#[test]
fn errors_name_the_cause() {
    let huge = json!({ "type": "VEC3", "componentType": 5126, "count": 1_u64 << 40 });
    for (place, value, expected) in [
        ("/asset/version", json!("1.0"), "it is glTF \"1.0\""),
        ("/buffers/0/uri", json!("lost.bin"), "\"lost.bin\" is missing"),
        ("/bufferViews/0/byteLength", json!(4000), "buffer 0 is cut short"),
        ("/accessors/0/count", json!(5), "accessor 0: its 5 elements run past the end"),
        ("/accessors/0/type", json!("VEC2"), "where VEC3 is needed"),
        ("/accessors/0", huge, "it unpacks to over 32 times its size"),
        ("/nodes/0/mesh", json!(7), "it uses mesh 7, but has only 1"),
        ("/nodes/0/mesh", json!("first"), "at line 1 column"),
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "a node is its own ancestor"),
        ("/nodes", json!([{ "children": [1, 1] }, {}]), "node 1 has two parents"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "export it again without"),
    ] {
        let mut file = File::square();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(place).unwrap() = value;
        let message = file.read().unwrap_err().to_string();
        assert!(message.contains("a.gltf") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_cut_or_damaged_file_fails_or_gives_a_sound_model() {
    let folder = tempfile::tempdir().unwrap();
    rig::model(1).save(folder.path().join("a.glb")).unwrap();
    let whole = fs::read(folder.path().join("a.glb")).unwrap();
    let read = |bytes: &[u8]| Model::from_bytes(bytes, "a.glb", &|_: &str| None::<Vec<u8>>);
    for len in (4..whole.len()).step_by(97) {
        assert!(read(&whole[..len]).unwrap_err().to_string().contains("cut short"));
    }

    let digits: Vec<_> = (0..whole.len()).filter(|&at| whole[at].is_ascii_digit()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut bytes = whole.clone();
        (0..3).for_each(|_| bytes[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'));
        if let Ok(model) = read(&bytes) {
            let triangles = drawn(&model, Some(0.5)).len();
            assert_eq!(Model::merge([(&model, Default::default())]).unwrap().unskinned_extent().triangles, triangles);
        }
    }
}
