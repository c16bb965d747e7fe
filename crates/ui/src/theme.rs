//! The colours and sizes of menus.

use alula_assets::Color;
use alula_render::{Anchor, FontId, TextStyle};

/// How menus look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// Behind the rows. With [`Color::CLEAR`] there is no panel, and text gets a shadow instead.
    pub panel: Color,
    /// Labels and values.
    pub text: Color,
    /// Hints and other lesser text.
    pub muted: Color,
    /// The row in focus, and whatever is switched on.
    pub accent: Color,
    /// A control that two actions share.
    pub warning: Color,
    /// For most text.
    pub font: FontId,
    /// For titles, headings and the row in focus.
    pub bold_font: FontId,
    /// The size of a label. Every other length is in proportion.
    pub size: f32,
    /// The radius of the panel's corners.
    pub rounding: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            panel: Color::hex(0x0c121b).with_alpha(0.965),
            text: Color::hex(0xeef2f6),
            muted: Color::hex(0x97a5b6),
            accent: Color::hex(0xffb43c),
            warning: Color::hex(0xff7a66),
            font: FontId::REGULAR,
            bold_font: FontId::BOLD,
            size: 20.0,
            rounding: 10.0,
        }
    }
}

impl Theme {
    /// The room between the panel's sides and its text.
    pub(crate) fn margin(&self) -> f32 {
        self.size * 1.6
    }

    pub(crate) fn row_height(&self) -> f32 {
        self.size * 2.2
    }

    /// Text at `share` of a label's size, placed by the middle of its left side.
    pub(crate) fn plain(&self, share: f32) -> TextStyle {
        let style = TextStyle::new(self.size * share).font(self.font).color(self.text).anchor(Anchor::Left);
        if self.panel.a < 0.5 { style.shadow() } else { style }
    }

    pub(crate) fn strong(&self, share: f32) -> TextStyle {
        self.plain(share).font(self.bold_font)
    }

    /// For paragraphs and hints.
    pub(crate) fn prose(&self, width: f32) -> TextStyle {
        self.plain(0.8).color(self.muted).anchor(Anchor::TopLeft).line_height(1.4).wrap(width)
    }

    /// A faint wash, for tracks, rules and boxes.
    pub(crate) fn wash(&self, strength: f32) -> Color {
        self.text.with_alpha(0.03 * strength)
    }
}
