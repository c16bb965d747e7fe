//! Text on the screen, as labels and as meshes.

use std::f32::consts::FRAC_PI_2;

use alula_assets::Color;
use alula_math::{Vec2, Vec3};
use alula_render::{Anchor, Canvas, Font, FontId, Rect, TextStyle};

use crate::studio::*;

const REGULAR: &[u8] = include_bytes!("../../fonts/AlulaSans-Regular.ttf");

impl Picture {
    /// The rectangle round the pixels that are mostly lit.
    fn extent(&self) -> Rect {
        let lit = self.pixels().zip(0..).filter(|(color, _)| color.r > 0.3);
        let places: Vec<_> =
            lit.map(|(_, at)| Vec2::new((at % self.image.width) as f32, (at / self.image.width) as f32)).collect();
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| places.iter().copied().reduce(pick).expect("nothing is lit"));
        Rect { min, max: max + 1.0 }
    }
}

/// The built-in font with its capitals filed under the Hebrew letters, and nothing else.
fn hebrew_font() -> Font {
    let word = |at: usize| usize::from(u16::from_be_bytes([REGULAR[at], REGULAR[at + 1]]));
    let entry = REGULAR.windows(4).position(|tag| tag == b"cmap").unwrap();
    let start = word(entry + 8) << 16 | word(entry + 10);
    // Glyph 1 is the space, and the rest of ASCII follows in order.
    let map: [u16; 11] = [0, 1, 3, 1, 0, 12, 6, 10 + 2 * 26, 0, 0x5d0, 26];
    let mut file = REGULAR.to_vec();
    let words: Vec<_> = map.into_iter().chain(34..60).flat_map(u16::to_be_bytes).collect();
    file[start..][..words.len()].copy_from_slice(&words);
    Font::from_bytes(file).unwrap()
}

#[test]
fn a_letter_is_upright_and_sharp_at_every_scale() {
    let mut studio = Studio::new();
    for scale in [0.5, 1.0, 1.25, 2.0] {
        let picture = studio.paint(scale, |canvas| {
            _ = canvas.text([8.0, 56.0], "L", TextStyle::new(40.0).anchor(Anchor::BaselineLeft))
        });
        let Rect { min, max } = picture.extent();
        assert_eq!((max.y, max.y - min.y), (56.0 * scale, 28.0 * scale));
        let (foot, baseline) = (max.x as u32 - 2, max.y as u32);
        assert_color(picture.pixel(foot, baseline - 1), Color::WHITE);
        assert_color(picture.pixel(foot, baseline), Color::BLACK);
        assert_color(picture.pixel(foot, min.y as u32), Color::BLACK);
    }
}

#[test]
fn anchors_place_text_and_the_returned_rectangle_holds_it() {
    let mut studio = Studio::new();
    for anchor in [Anchor::TopLeft, Anchor::Center, Anchor::BottomRight, Anchor::Baseline] {
        let mut taken = Rect::default();
        let style = TextStyle::new(20.0).anchor(anchor);
        let ink = studio.paint(1.0, |canvas| taken = canvas.text([64.0, 64.0], "HHH\r\nH", style)).extent();
        assert_eq!(taken.size(), studio.canvas.measure("HHH\nH", style));
        assert!(taken.center().distance(ink.center()) < 1.0, "{anchor:?}: {ink:?} in {taken:?}");
        assert!(anchor == Anchor::Baseline || taken.point(anchor).distance(Vec2::splat(64.0)) < 1e-3);
    }
}

#[test]
fn lines_break_between_words_and_then_between_letters() {
    let mut canvas = Canvas::new();
    let style = TextStyle::new(17.0);
    let room = canvas.measure("one two", style).x;
    assert_eq!(
        canvas.measure("one two   one two one", style.wrap(room)),
        canvas.measure("one two\none two\none", style)
    );
    let room = canvas.measure("000", style).x;
    assert_eq!(canvas.measure("0000000", style.wrap(room)), canvas.measure("000\n000\n0", style));
    assert_eq!(canvas.measure("abc", style.wrap(0.0)).y, canvas.measure("a\nb\nc", style).y);
}

#[test]
fn the_built_in_font_kerns_composes_and_has_even_digits() {
    let mut canvas = Canvas::new();
    let mut width = |text: &str| canvas.measure(text, 100.0).x;
    assert!(width("AV") < width("A") + width("V") - 4.0);
    assert_eq!(width("1111"), width("0478"));
    assert!(
        (canvas.measure("HHH", TextStyle::new(10.0).spacing(0.5)).x - canvas.measure("HHH", 10.0).x - 10.0).abs()
            < 1e-3
    );

    let font = Font::from_bytes(REGULAR).unwrap();
    let missing: String = (' '..='~').chain('\u{a0}'..='ÿ').filter(|&c| !font.covers(c)).collect();
    assert_eq!(missing, "\u{ad}", "a soft hyphen is never drawn");

    let mut studio = Studio::new();
    let [whole, parts] =
        ["É", "E\u{301}"].map(|text| studio.paint(1.0, |canvas| _ = canvas.text([9.0; 2], text, 60.0)));
    assert_eq!(whole.image, parts.image);
}

#[test]
fn right_to_left_text_is_reordered_and_found_in_another_font() {
    let mut studio = Studio::new();
    studio.size = [320, 80];
    let mut picture = |text: &str, font: Option<Font>| {
        font.map(|font| studio.canvas.add_font(font));
        studio.paint(1.0, |canvas| _ = canvas.text([2.0, 9.0], text, 48.0))
    };
    let wanted = picture("l 12 HEB l", None);
    let text = "l \u{5d1}\u{5d4}\u{5d7} 12 l";
    assert!(picture(text, None).changes_from(&wanted) > 50);
    assert_eq!(picture(text, Some(hebrew_font())).changes_from(&wanted), 0);
}

#[test]
fn outlines_and_shadows_go_round_the_letters() {
    let mut studio = Studio::new();
    let style = TextStyle::new(60.0).font(FontId::BOLD).color(BLUE);
    let mut picture = |style: TextStyle| studio.paint(1.0, |canvas| _ = canvas.text([30.0, 20.0], "H", style));
    let (plain, outlined) = (picture(style.color(Color::WHITE)), picture(style.outline(3.0, RED)));
    assert_eq!(outlined.extent(), plain.extent().shrunk(-3.0));
    assert!(plain.pixels().zip(outlined.pixels()).all(|(plain, outlined)| plain.r < 0.99 || alike(outlined, BLUE)));
    let shadow = picture(TextStyle { shadow: Some(Color::WHITE), ..style }).extent();
    assert!(shadow.center().y > plain.extent().center().y + 0.9);
}

#[test]
fn turned_text_keeps_its_ink() {
    let mut studio = Studio::new();
    let [level, turned] = [0.0, FRAC_PI_2].map(|angle| {
        studio
            .paint(1.0, |canvas| canvas.rotated([40.0, 20.0], angle, |canvas| _ = canvas.text([0.0; 2], "Turn", 30.0)))
    });
    assert!((turned.ink() / level.ink() - 1.0).abs() < 0.15);
    assert!((turned.extent().height() - level.extent().width()).abs() <= 2.0);
}

#[test]
fn text_stays_right_while_glyphs_come_and_go() {
    let mut studio = Studio::new();
    let write = |canvas: &mut Canvas| _ = canvas.text([4.0, 4.0], "steady", 24.0);
    let first = studio.paint(1.0, write);
    for size in (0..40u8).map(|step| 150.0 + 8.0 * f32::from(step)) {
        let picture = studio.paint(1.0, |canvas| {
            canvas.text([0.0, 0.0], "A\rW", TextStyle::new(size).color(Color::CLEAR));
            canvas.label([0.0; 3], "growing", TextStyle::new(size).color(Color::CLEAR));
            write(canvas);
        });
        assert_eq!(picture.image, first.image, "at {size}");
    }
    assert!(studio.stats().device_bytes < 20 << 20);

    // Each canvas has an atlas of its own.
    let mut other = Canvas::new();
    for _ in 0..3 {
        std::mem::swap(&mut studio.canvas, &mut other);
        assert_eq!(studio.paint(1.0, write).image, first.image);
    }
}

#[test]
fn labels_keep_their_size_and_hide_behind_things() {
    let mut studio = Studio::new();
    studio.look_from([0.0, 0.0, 5.0], [0.0; 3]);
    studio.place(card(1.0), unlit(BLUE), [0.0; 3]);
    let style = TextStyle::new(14.0).anchor(Anchor::Center);
    let mut picture = |at: [f64; 3]| studio.paint(1.0, |canvas| canvas.label(at, "H", style));
    let (near, far) = (picture([1.0, 1.0, 0.0]), picture([100.0, 100.0, -495.0]));
    assert_eq!(near.image, far.image);
    assert!(near.extent().min.x > 70.0 && near.extent().max.y < 58.0);
    assert!(picture([0.0, 0.0, 1.0]).ink() > 10.0);
    assert_eq!(picture([0.0, 0.0, -1.0]).ink() + picture([0.0, 0.0, 9.0]).ink(), 0.0);
}

#[test]
fn a_text_mesh_matches_flat_text_and_is_closed() {
    let mut studio = Studio::new();
    let style = TextStyle::new(2.0).bold().anchor(Anchor::Center);
    let flat = studio.paint(1.0, |canvas| _ = canvas.text([64.0, 64.0], "RB®", style.size(64.0)));
    let mesh = studio.canvas.text_mesh("RB®", style, 0.5);

    let (mut volume, mut front) = (0.0, 0.0);
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[triangle[corner] as usize]);
        let facing = (b - a).cross(c - a);
        assert!(facing.dot(mesh.normals[triangle[0] as usize]) >= -1e-7, "a triangle is inside out");
        volume += facing.dot(a + Vec3::ONE) / 6.0;
        front += facing.z.max(0.0) / 2.0;
    }
    assert!((volume - front * 0.5).abs() < 1e-3);

    studio.place(mesh, unlit(RED), [0.0; 3]);
    let solid = studio.paint(1.0, |_| {});
    let wrong = flat.pixels().zip(solid.pixels()).filter(|(flat, solid)| (flat.r - solid.r / RED.r).abs() > 0.95);
    let (wrong, covered) = (wrong.count(), solid.count(|color| color.r > 0.1));
    assert!(covered > 1000 && wrong < covered / 25, "{wrong} of {covered} pixels differ");
}

#[test]
fn bad_fonts_are_refused_by_name_or_drawn_without_harm() {
    let message = Font::load("no such.ttf").unwrap_err().to_string();
    assert!(message.contains("no such.ttf"), "{message}");
    let message = Font::load(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).unwrap_err().to_string();
    assert!(message.contains("Cargo.toml is not a TrueType"), "{message}");

    let mut random = fastrand::Rng::with_seed(7);
    let damaged = (0..60).filter_map(|round| {
        let mut file = REGULAR.to_vec();
        let reach = if round % 2 == 0 { 1500 } else { file.len() };
        (0..reach / 200).for_each(|_| file[random.usize(..reach)] = random.u8(..));
        Font::from_bytes(file).ok()
    });
    let written = damaged.map(|font| {
        let mut canvas = Canvas::new();
        canvas.begin([900, 100], 1.0);
        let style = TextStyle::new(20.0).font(canvas.add_font(font)).wrap(300.0).shadow();
        canvas.text_mesh("Quick 8", style, 1.0);
        canvas.text([0.0; 2], "The quick brown fox, 0123456789", style)
    });
    assert!(written.filter(|taken| taken.size().is_finite()).count() > 20);
}
