//! How text looks.

use alula_assets::Color;

use super::FontId;

/// Which point of a block of text, or of a [`Rect`](crate::Rect), a position names. It also aligns the lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    /// The start of the line that the first row of letters stands on: for mixing sizes in one row.
    BaselineLeft,
    Baseline,
    BaselineRight,
}

impl Anchor {
    /// How far across the block the point is, from 0 to 1.
    pub(crate) fn across(self) -> f32 {
        f32::from(self as u8 % 3) / 2.0
    }

    /// How far down the block the point is, from 0 to 1, unless it is on the baseline.
    pub(crate) fn down(self) -> Option<f32> {
        Some(f32::from(self as u8 / 3) / 2.0).filter(|&down| down <= 1.0)
    }
}

/// How text is set. Build one with `TextStyle::new(24.0).bold().anchor(Anchor::Center)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The font to try first. Characters that it lacks come from the first other font that has them.
    pub font: FontId,
    /// The height of the em. The built-in font's capitals are 0.7 of it.
    pub size: f32,
    /// The letters' colour. Its alpha also fades the outline and the shadow.
    pub color: Color,
    /// Which point of the text goes at the given position.
    pub anchor: Anchor,
    /// Lines longer than this are broken.
    pub wrap: f32,
    /// From one baseline to the next, in ems. Capitals sit in the middle of their line.
    pub line_height: f32,
    /// Extra room between letters, in ems.
    pub spacing: f32,
    /// The width and colour of a border round each letter.
    pub outline: Option<(f32, Color)>,
    /// The colour of a soft shadow.
    pub shadow: Option<Color>,
}

impl TextStyle {
    /// White text in the built-in font, hanging from its top left corner.
    pub const fn new(size: f32) -> Self {
        Self {
            font: FontId::REGULAR,
            size,
            color: Color::WHITE,
            anchor: Anchor::TopLeft,
            wrap: f32::INFINITY,
            line_height: 1.25,
            spacing: 0.0,
            outline: None,
            shadow: None,
        }
    }

    /// In another font.
    pub const fn font(self, font: FontId) -> Self {
        Self { font, ..self }
    }

    /// In the built-in bold font.
    pub const fn bold(self) -> Self {
        self.font(FontId::BOLD)
    }

    /// At another size.
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// In another colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Placed by another of its points.
    pub const fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Broken into lines no wider than `width`.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: width, ..self }
    }

    /// With baselines this many ems apart.
    pub const fn line_height(self, line_height: f32) -> Self {
        Self { line_height, ..self }
    }

    /// With this many ems added between letters. Around 0.1 suits short runs of capitals.
    pub const fn spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// With a border round each letter.
    pub const fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// With a soft dark shadow, which keeps light text readable over sky and snow.
    pub const fn shadow(self) -> Self {
        Self { shadow: Some(Color::BLACK.with_alpha(0.85)), ..self }
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(16.0)
    }
}

/// A number alone is a size.
impl From<f32> for TextStyle {
    fn from(size: f32) -> Self {
        Self::new(size)
    }
}
