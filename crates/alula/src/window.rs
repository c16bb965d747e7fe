//! The window, as a game sees it.

use std::path::PathBuf;

use alula_math::{UVec2, Viewport};

use crate::Options;

pub(crate) const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

/// The window. Change a field, and the real one follows before the next frame. A headless game has one too.
#[derive(Clone, Debug)]
pub struct Window {
    /// The text in its title bar.
    pub title: String,
    /// Whether it fills the screen. The action `window.fullscreen`, F11 by default, switches this.
    pub fullscreen: bool,
    /// Whether frames wait for the display's refresh.
    pub vsync: bool,
    /// What the pointer does.
    pub cursor: Cursor,
    /// Whether the system's input method is on. Set it while a text field is open, for Chinese, Japanese and Korean.
    pub text_entry: bool,
    pub(crate) size: UVec2,
    pub(crate) wanted_size: Option<UVec2>,
    pub(crate) scale: f32,
    pub(crate) has_focus: bool,
    pub(crate) dropped_files: Vec<PathBuf>,
}

/// What the pointer does over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// It is seen and moves freely.
    #[default]
    Free,
    /// It is unseen, for a game that draws its own.
    Hidden,
    /// It is unseen and cannot leave, for mouse look. It is let go while another window has the focus.
    Captured,
}

impl Window {
    pub(crate) fn new(title: &str, options: &Options) -> Self {
        Self {
            title: title.to_owned(),
            fullscreen: options.fullscreen,
            vsync: !options.no_vsync,
            cursor: Cursor::Free,
            text_entry: false,
            size: options.size.unwrap_or(DEFAULT_SIZE),
            wanted_size: None,
            scale: 1.0,
            has_focus: options.headless,
            dropped_files: Vec::new(),
        }
    }

    /// Takes the real window's size, and says whether it has any area. If not, the old size stays.
    pub(crate) fn follow(&mut self, size: [u32; 2]) -> bool {
        let has_area = !size.contains(&0);
        if has_area {
            self.size = size.into();
        }
        has_area
    }

    /// The picture's width and height in pixels. While minimised it keeps the size that it had.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Asks for another size in pixels, which the desktop may refuse.
    pub fn resize(&mut self, size: impl Into<UVec2>) {
        self.wanted_size = Some(size.into().max(UVec2::ONE));
    }

    /// All of the picture.
    pub fn viewport(&self) -> Viewport {
        Viewport::sized(self.size.x as f32, self.size.y as f32)
    }

    /// Pixels for each of the canvas's points: 2 on a typical high-density display.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Whether the keyboard goes to this window, which it doesn't at first. A game may want to pause when that ends.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// The files that were dropped on it since the last frame.
    pub fn dropped_files(&self) -> &[PathBuf] {
        &self.dropped_files
    }
}
