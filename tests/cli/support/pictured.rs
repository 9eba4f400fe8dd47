//! The screen that the README's picture shows.

use super::{Sandbox, Terminal};

impl Sandbox {
    pub fn in_colour() -> Self {
        Self::new().env("NO_COLOR", "").env("CLICOLOR_FORCE", "1")
    }

    /// A wide terminal at a verdict with one wrong answer.
    pub fn pictured_verdict(&self) -> Terminal {
        let mut terminal = self.terminal("run two-consumers --step release");
        terminal.resize(146, 34).sees("[r]").press("rrr\r").sees("[2]").press("2\r");
        terminal.sees("✘ dashboard").sees("q quit");
        terminal
    }
}
