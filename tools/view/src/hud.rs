//! The text over the picture.

use alula::{formats::Printable, prelude::*};

use crate::look::Look;

const MARGIN: f32 = 14.0;
const MOST_WARNINGS: usize = 3;

/// What there is to say of the subject.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    pub(crate) lines: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) is_model: bool,
    pub(crate) has_clips: bool,
}

impl Facts {
    /// As many of the warnings as there is room for.
    pub(crate) fn first_of(warnings: &[String]) -> Vec<String> {
        let shown =
            warnings.iter().take(MOST_WARNINGS).map(|warning| format!("{:.160}", Printable(warning).to_string()));
        let more = warnings.len().checked_sub(MOST_WARNINGS).filter(|&more| more > 0);
        shown.chain(more.map(|more| format!("and {more} more, which `inspect` lists"))).collect()
    }
}

pub(crate) fn invite(canvas: &mut Canvas) {
    let style = TextStyle::new(24.0).anchor(Anchor::Center).shadow();
    canvas.text(canvas.size() / 2.0, "Drop a model or a heightmap here", style);
}

pub(crate) fn describe(canvas: &mut Canvas, name: &str, facts: &Facts) {
    let plain = TextStyle::new(14.0).shadow().wrap(canvas.size().x - 2.0 * MARGIN);
    let lines = facts.lines.iter().map(|line| (line, plain));
    let warnings = facts.warnings.iter().map(|warning| (warning, plain.color(Color::hex(0xffd07a))));
    let mut top = MARGIN + canvas.text([MARGIN; 2], name, TextStyle::new(20.0).bold().shadow()).height();
    for (text, style) in lines.chain(warnings) {
        top += canvas.text([MARGIN, top], text, style).height();
    }
}

/// The keys that apply, along the bottom. Those whose switch is on are lit.
pub(crate) fn list_keys(canvas: &mut Canvas, look: &Look, facts: &Facts) {
    let (cull_name, cull) = look.cull();
    let cull_label = format!("cull: {cull_name}");
    let keys = [
        (true, "Drag", "turn", false),
        (true, "Wheel", "zoom", false),
        (true, "F", "frame", false),
        (true, "X", "wireframe", look.wireframe),
        (true, "N", "normals", look.normals),
        (facts.is_model, "C", &cull_label, cull.is_some()),
        (facts.is_model, "B", "bones", look.bones),
        (facts.has_clips, "[ ]", "clip", false),
        (facts.has_clips, "Space", "pause", false),
        (facts.has_clips, ", .", "scrub", false),
        (true, "H", "hide", false),
    ];
    let style = TextStyle::new(14.0).anchor(Anchor::BottomLeft).shadow();
    let mut at = vec2(MARGIN, canvas.size().y - MARGIN);
    for (_, key, label, is_on) in keys.into_iter().filter(|(applies, ..)| *applies) {
        let size = canvas.measure(format_args!("{key}  {label}"), style.bold());
        if at.x + size.x > canvas.size().x {
            at = vec2(MARGIN, at.y - size.y);
        }
        let style = style.color(Color::hex(if is_on { 0x8fe3a1 } else { 0xe6e9ee }));
        at.x += canvas.text(at, key, style.bold()).width() + 5.0;
        at.x += canvas.text(at, label, style).width() + MARGIN;
    }
}
