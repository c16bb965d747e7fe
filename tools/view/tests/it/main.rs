//! Tests that run the real viewer and look at its screenshots.

use std::{fs, process::Command};

use alula::{
    formats::model::{Axis, Clip, Keys, Track},
    prelude::*,
};

/// A folder that holds `sign.glb`: a red triangle that faces +Z, fills the lower left of its box, and has a clip that
/// turns its back.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
        let mut sign = Model::from(Mesh { positions, indices: vec![0, 1, 2], ..Mesh::default() });
        sign.materials[0].color = Color::hex(0xff0000);
        let rotation = Keys { times: vec![0.0, 1.0], values: vec![Quat::IDENTITY, Quat::from_rotation_y(3.0)] };
        sign.clips.push(Clip {
            name: "turn".into(),
            duration: 1.0,
            tracks: vec![Track { rotation, ..Track::default() }],
        });
        let desk = Self(tempfile::tempdir().unwrap());
        sign.save(desk.0.path().join("sign.glb")).unwrap();
        desk
    }

    /// The screenshot, or the exit status and the message.
    fn view(&self, line: &str) -> Result<Image, (i32, String)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alula-view"));
        command.args("--screenshot out.png --size 128x128 --quality low --bare --validate".split(' '));
        let output = command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        match output.status.code().unwrap() {
            0 => Ok(Image::load(self.0.path().join("out.png")).unwrap()),
            status => Err((status, message)),
        }
    }

    /// The pixels of the sign, seen from the level.
    fn red(&self, flags: &str) -> Vec<Vec2> {
        pixels(&self.view(&format!("sign.glb --pitch 0 {flags}")).unwrap(), |[r, g, ..]| r > g + 60)
    }
}

fn pixels(image: &Image, wanted: impl Fn([i32; 4]) -> bool) -> Vec<Vec2> {
    let all = (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y)));
    all.filter(|&(x, y)| wanted(image.pixel(x, y).map(i32::from))).map(|(x, y)| vec2(x as f32, y as f32)).collect()
}

#[test]
fn a_model_is_framed_upright_and_can_be_a_wireframe() {
    let desk = Desk::new();
    let solid = desk.red("--yaw 0");
    let middle = solid.iter().sum::<Vec2>() / solid.len() as f32;
    assert!(solid.len() > 2000 && middle.x < 56.0 && middle.y > 72.0, "{} pixels round {middle}", solid.len());
    assert!((50..solid.len() / 4).contains(&desk.red("--yaw 0 --wireframe").len()));
}

#[test]
fn culling_decides_which_side_shows() {
    let desk = Desk::new();
    let shows = ["--yaw 180", "--yaw 180 --cull none", "--yaw 0 --cull front"].map(|flags| !desk.red(flags).is_empty());
    assert_eq!(shows, [false, true, false]);
}

#[test]
fn a_sheet_that_faces_away_is_shown_from_its_front() {
    let desk = Desk::new();
    let path = desk.0.path().join("sign.glb");
    let mut sign = Model::load(&path).unwrap();
    sign.stand_up(Axis::NegY);
    sign.save(&path).unwrap();
    assert!(!desk.red("").is_empty());
}

#[test]
fn a_clip_is_held_at_a_moment() {
    let desk = Desk::new();
    assert!(!desk.red("--yaw 0 --clip 1 --time 0.1").is_empty());
    assert!(desk.red("--yaw 0 --clip turn --time 1").is_empty());
}

#[test]
fn normals_and_bones_are_drawn() {
    let desk = Desk::new();
    let picture = desk.view("sign.glb --yaw 70 --normals --bones").unwrap();
    assert!(!pixels(&picture, |[r, _, b, _]| b > r + 50).is_empty(), "a normal along +Z is blue");
    assert!(!pixels(&picture, |[r, g, b, _]| r > 200 && g > b + 80).is_empty(), "a node is amber");
}

#[test]
fn a_heightmap_is_a_landscape_or_a_bare_mesh() {
    let desk = Desk::new();
    let hill =
        (0..64 * 64).map(|i| (250.0 - 7.0 * vec2((i % 64) as f32, (i / 64) as f32).distance(vec2(32.0, 32.0))) as u8);
    fs::write(desk.0.path().join("hill.raw"), hill.collect::<Vec<_>>()).unwrap();
    let [land, mesh] = ["hill.raw", "hill.raw --wireframe"].map(|line| desk.view(line).unwrap());
    let is_sea = |[r, _, b, _]: [i32; 4]| b > r + 40;
    let sea = [&land, &mesh].map(|image| pixels(image, is_sea).len());
    assert!((2000..128 * 128 - 500).contains(&sea[0]) && sea[1] == 0, "an island in the sea, then no sea: {sea:?}");
    assert!(pixels(&mesh, |[r, ..]| r > 150).len() > 1000);
}

#[test]
fn a_small_map_from_high_ground_is_in_the_middle_of_the_picture() {
    let desk = Desk::new();
    let header = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 40\n";
    fs::write(desk.0.path().join("plot.asc"), format!("{header}1700 1704 1708\n1702 1709 1711\n1701 1705 1712\n"))
        .unwrap();
    let [_, green, blue, _] = desk.view("plot.asc").unwrap().pixel(64, 64);
    assert!(green > blue, "the middle shows the sea");
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    for (line, status, cause) in [
        ("gone.x", 1, "gone.x"),
        ("sign.glb --clip run", 1, "the model has [\"turn\"]"),
        ("sign.glb --cull left", 2, "back, front or none"),
        ("", 2, "name the file"),
    ] {
        let (found, message) = desk.view(line).unwrap_err();
        assert!(found == status && message.contains(cause), "{line}: {found}, {message}");
    }
}
