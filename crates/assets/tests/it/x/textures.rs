//! Finding textures, and writing them beside a model.

use std::{fs, path::Path, sync::Arc};

use alula_assets::{Color, Image, Material, model::Blend};

use super::*;

fn naming(texture: &str) -> String {
    file(&format!(
        r#"Mesh {{ TRIANGLE MeshMaterialList {{ 1; 1; 0; Material {{ RED TextureFilename {{ "{texture}"; }} }} }} }}"#
    ))
}

/// A one-pixel picture, told apart from others by its red.
fn put_image(path: &Path, red: u8) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, Image::filled(1, 1, [red, 0, 0, 255]).encode_png().unwrap()).unwrap();
}

fn red_of(model: &Model) -> Option<u8> {
    model.textures[0].image.as_ref().map(|image| image.pixel(0, 0)[0])
}

fn found(folders: &Folders, texture: &str) -> Option<u8> {
    red_of(&Model::from_bytes(naming(texture).as_bytes(), "test.x", folders).unwrap())
}

#[test]
fn textures_are_found_however_the_author_spelled_them() {
    let folder = tempfile::tempdir().unwrap();
    for (path, red) in
        [("Wall.png", 1), ("Maps/Day/wall.PNG", 2), ("maps/night/wall.png", 3), ("画像/木.png", 4), ("Tür.png", 5)]
    {
        put_image(&folder.path().join(path), red);
    }
    let folders = Folders::default().and(folder.path());
    let names = [
        ("WALL.PNG", 1),
        (r"C:\\Documents and Settings\\me\\wall.png", 1),
        (r"..\art\wall.png ", 1),
        ("wall.bmp", 1),
        (r".\maps\day\Wall.png", 2),
        ("D:/game/maps/Night/wall.png", 3),
        (r"E:\木.png", 4),
        ("TÜR.png", 5),
    ];
    for (name, red) in names {
        assert_eq!(found(&folders, name), Some(red), "{name}");
    }
    let model = folder.path().join("model.x");
    fs::write(&model, encoding_rs::SHIFT_JIS.encode(&naming(r"画像\木.png")).0).unwrap();
    assert_eq!(red_of(&Model::load(model).unwrap()), Some(4));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_name_that_an_archive_left_in_shift_jis_is_found() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let folder = tempfile::tempdir().unwrap();
    put_image(&folder.path().join(OsStr::from_bytes(&encoding_rs::SHIFT_JIS.encode("屋根.png").0)), 1);
    assert_eq!(found(&Folders::default().and(folder.path()), "屋根.png"), Some(1));
}

#[test]
fn nothing_outside_the_folders_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    let (secret, models) = (folder.path().join("private/secret.png"), folder.path().join("models"));
    put_image(&secret, 9);
    fs::create_dir(&models).unwrap();
    #[cfg(unix)]
    for (target, link) in [(secret.as_path(), "link.png"), (secret.parent().unwrap(), "linked")] {
        std::os::unix::fs::symlink(target, models.join(link)).unwrap();
    }
    let folders = Folders::default().and(&models);
    for name in ["../private/secret.png", secret.to_str().unwrap(), "link.png", "linked/secret.png"] {
        assert_eq!(found(&folders, name), None, "{name}");
    }
    assert_eq!(found(&folders.and(folder.path()), "../private/secret.png"), Some(9));
}

#[test]
fn a_missing_or_broken_texture_is_a_warning() {
    assert_warns(&from_bytes(naming("a\u{1b}.png").as_bytes()).unwrap(), r#"texture "a\u{1b}.png" was not found"#);
    let model = Model::from_bytes(naming("a.png").as_bytes(), "test.x", &|_: &str| Some(b"junk")).unwrap();
    assert_warns(&model, r#"texture "a.png" is left out"#);
    assert_eq!((red_of(&model), drawn(&model).len()), (None, 1));
}

#[test]
fn an_embedded_textures_alpha_sets_the_blending() {
    let blend = |alpha: fn(u32) -> u8| {
        let png = Image::from_fn(8, 1, |x, _| [9, 9, 9, alpha(x)]).encode_png().unwrap();
        let files = |name: &str| (name == "a.png").then_some(&png[..]);
        Model::from_bytes(naming(r"art\a.png").as_bytes(), "test.x", &files).unwrap().materials[0].blend
    };
    assert_eq!([blend(|_| 255), blend(|_| 0)], [Blend::Opaque; 2]);
    assert_eq!(blend(|x| if x < 3 { 0 } else { 255 }), Blend::Cutout(0.5));
    assert_eq!(blend(|x| x as u8 * 30), Blend::Alpha);
}

#[test]
fn saving_takes_the_textures_along_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let [source, target] = ["in/model.x", "out/model.x"].map(|path| folder.path().join(path));
    put_image(&folder.path().join("in/maps/a.png"), 1);
    put_image(&folder.path().join("out/a.png"), 2);
    fs::write(&source, naming("a.png")).unwrap();
    let mut model = Model::load(source).unwrap();
    for _ in 0..2 {
        model.save(&target).unwrap();
        assert_eq!(red_of(&Model::load(&target).unwrap()), Some(1));
        assert_eq!(target.parent().unwrap().read_dir().unwrap().count(), 3);
    }
    assert_eq!(Image::load(folder.path().join("out/a.png")).unwrap().pixel(0, 0)[0], 2);

    model.textures[0].image = Some(Arc::new(Image::filled(1, 1, [3, 0, 0, 255])));
    model.textures[0].name = "../../escape.png".into();
    model.save(&target).unwrap();
    assert_eq!(red_of(&Model::load(&target).unwrap()), Some(3));
    assert!(target.with_file_name("escape.png").exists());
}

#[test]
fn a_texture_is_found_though_its_one_short_name_misleads_about_the_code_page() {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let folder = tempfile::tempdir().unwrap();
    let names = [
        (WINDOWS_1252, "Château.png"),
        (WINDOWS_1250, "dřevo.png"),
        (WINDOWS_1251, "дом.png"),
        (GBK, "木头.png"),
        (BIG5, "地面.png"),
        (EUC_KR, "벽.png"),
        (SHIFT_JIS, "ﾃｸｽﾁｬ.png"),
    ];
    (0..).zip(names).for_each(|(red, (_, name))| put_image(&folder.path().join(name), red));
    let folders = Folders::default().and(folder.path());
    for (red, (code_page, name)) in (0..).zip(names) {
        let model = Model::from_bytes(&code_page.encode(&naming(name)).0, "test.x", &folders).unwrap();
        assert_eq!(red_of(&model), Some(red), "{name}");
    }
    assert_eq!(found(&folders, "石头.png"), None);
}

#[test]
fn what_only_a_missing_texture_made_sense_of_is_drawn_neutral() {
    let png = Image::filled(1, 1, [9, 9, 9, 255]).encode_png().unwrap();
    for values in ["0.1;0;0;1;; 90; 1;1;1;; 0;0;0;;", "0;0;0;1;; 0; 0;0;0;; 1;1;1;;", "1;1;1;1;; 0; 0;0;0;; 0.8;0;0;;"]
    {
        let text = naming("a.png").replace(RED, values);
        let whole = Model::from_bytes(text.as_bytes(), "test.x", &|_: &str| Some(&png[..])).unwrap();
        assert_eq!(whole.drawn_materials().collect::<Vec<_>>(), whole.materials);

        let bare = from_bytes(text.as_bytes()).unwrap();
        assert_eq!(bare.materials, whole.materials);
        let grey = Material { roughness: 1.0, ..Color::linear(0.5, 0.5, 0.5).into() };
        assert_eq!(bare.drawn_materials().next().unwrap(), grey, "{values}");

        // glTF cannot name a texture that it lacks, so it gets what is drawn.
        let folder = tempfile::tempdir().unwrap();
        bare.save(folder.path().join("a.glb")).unwrap();
        assert_eq!(Model::load(folder.path().join("a.glb")).unwrap().materials[0], grey);
    }
}

#[test]
fn models_saved_at_once_keep_their_own_textures_of_one_name() {
    let (folder, start) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(8));
    let path = |red: u8| folder.path().join(format!("{red}.x"));
    let save = |red: u8| {
        let mut model = from_bytes(naming("wall.png").as_bytes()).unwrap();
        model.textures[0].image = Some(Arc::new(Image::filled(1, 1, [red, 0, 0, 255])));
        start.wait();
        model.save(path(red)).unwrap();
    };
    std::thread::scope(|scope| (0..8).for_each(|red| _ = scope.spawn(move || save(red))));
    assert!((0..8).all(|red| red_of(&Model::load(path(red)).unwrap()) == Some(red)));
}
