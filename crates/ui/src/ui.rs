//! Runs a menu for one frame.

use alula_input::Input;
use alula_math::Vec2;
use alula_render::{Canvas, Rect};

use crate::{
    Menu, Theme,
    actions::{self, Actions},
    look::Look,
    page::{Mode, Page},
    row::Rows,
};

/// What the player has just done in a menu, for the game to make a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The focus went to another row.
    Moved,
    /// A value changed.
    Changed,
    /// A button or an item was chosen.
    Chose,
    /// The menu was left.
    Back,
}

/// All of a game's menus.
#[derive(Default)]
pub struct Ui {
    /// How they look.
    pub theme: Theme,
    pages: Vec<Page>,
    rows: Rows,
    frame: u64,
    seconds: f32,
    /// Counts up for the caret's blinking.
    clock: f32,
    actions: Actions,
    until_repeat: f32,
    cursor: Option<Vec2>,
    cursor_moved: bool,
    feedback: Option<Feedback>,
}

impl Ui {
    /// Declares the `ui.*` actions, which a game may bind to other controls.
    pub fn new(input: &mut Input) -> Self {
        actions::bind(input);
        Self::default()
    }

    /// Reads the actions for a frame that lasts `seconds`. The `alula` crate does this for a game.
    pub fn begin_frame(&mut self, input: &mut Input, seconds: f32) {
        self.actions = Actions::read(input, seconds, &mut self.until_repeat);
        input.enable(actions::CONTEXT, self.pages.iter().any(|page| page.shown == Some(self.frame)));
        // A menu that the game has closed must not go on to take the player's next key.
        for page in self.pages.iter_mut().filter(|page| page.shown != Some(self.frame)) {
            if let Mode::Listening { .. } = std::mem::take(&mut page.mode) {
                input.stop_listening();
            }
        }
        // A window that opens under a resting pointer has not been pointed at.
        self.cursor_moved = self.cursor.is_some() && self.cursor != input.cursor();
        self.cursor = input.cursor();
        (self.frame, self.seconds, self.feedback) = (self.frame + 1, seconds, None);
        self.clock =
            if input.text().is_empty() && self.actions.across == 0 { (self.clock + seconds).fract() } else { 0.0 };
    }

    /// Shows the rows that `build` lists, and lets the player use them. Each `name` keeps its own focus.
    ///
    /// The panel is as wide as `area` and in the middle of it, and scrolls if it is too tall. A menu ignores the frame
    /// in which it appears, so the press that opened it does nothing more.
    pub fn menu<R>(
        &mut self,
        input: &mut Input,
        canvas: &mut Canvas,
        name: &str,
        area: impl Into<Rect>,
        build: impl FnOnce(&mut Menu<'_>) -> R,
    ) -> R {
        input.enable(actions::CONTEXT, true);
        let page = match self.pages.iter().position(|page| page.name == name) {
            Some(index) => &mut self.pages[index],
            None => self.pages.push_mut(Page::named(name)),
        };
        let opening = page.shown.replace(self.frame).is_none_or(|shown| shown + 1 != self.frame);
        let actions = if opening { Actions::default() } else { self.actions };
        let (cursor, pointed) = (self.cursor.map(|pixel| canvas.to_local(pixel)), self.cursor_moved && !opening);
        let focus = page.focus;
        page.start_frame(opening, self.seconds);
        page.navigate(&actions, cursor, pointed, &self.theme);
        if page.focus != focus {
            self.feedback = Some(Feedback::Moved);
        }

        self.rows.clear();
        let mut menu = Menu {
            input,
            theme: &self.theme,
            rows: &mut self.rows,
            feedback: &mut self.feedback,
            was_browsing: page.mode == Mode::Browsing,
            page,
            actions,
            cursor,
            pointed,
            seconds: self.seconds,
            targets: 0,
            enabled: true,
            mode_claimed: false,
        };
        let result = build(&mut menu);
        menu.finish();

        let pinned = page.lay_out(&mut self.rows, area.into(), &self.theme, canvas);
        Look { theme: &self.theme, rows: &self.rows, page, caret_lit: self.clock < 0.6 }.draw(canvas, pinned);
        result
    }

    /// What the player has done in this frame's menus so far.
    pub fn feedback(&self) -> Option<Feedback> {
        self.feedback
    }

    /// Whether the player is typing or choosing a control, so that the game's own shortcuts should wait.
    pub fn is_capturing(&self) -> bool {
        self.pages.iter().any(|page| page.mode != Mode::Browsing)
    }
}
