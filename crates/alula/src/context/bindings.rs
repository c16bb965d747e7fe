//! Keeps the player's controls in their save.

use alula_data::likeliest;

use super::Context;
use crate::saves::BINDINGS;

impl Context {
    pub(crate) fn store_bindings(&mut self) {
        if *self.input.saved_bindings() != self.stored_bindings {
            self.stored_bindings = self.input.saved_bindings().clone();
            self.saves.save(BINDINGS, &self.stored_bindings);
        }
    }

    /// Tells the player of misspelt actions. Other unknown ones may yet be declared, as `slot2` may be after `slot1`.
    pub(crate) fn check_bindings(&mut self) {
        let digits = |name: &str| name.replace(|letter: char| !letter.is_ascii_digit(), "");
        for name in self.stored_bindings.actions() {
            let candidates = self.input.actions().filter(|action| digits(action) == digits(name));
            if let Some(meant) = likeliest(name, candidates)
                && !self.input.actions().any(|action| action.eq_ignore_ascii_case(name))
            {
                let problem = format!("there is no such action; did you mean `{meant}`?");
                self.saves.blame(BINDINGS, name, problem);
            }
        }
    }
}
