//! The terminal front end: it draws views, reads keys, and passes on what the learner did.

mod answer_sheet;
mod course;
mod drills;
mod finder;
mod full_screen;
mod hands_on;
mod history;
mod home;
mod home_practice;
pub mod interview;
mod menu;
mod pane;
mod pane_rows;
mod placement;
mod plain_lines;
mod prediction;
mod prompt;
pub mod quiz_screens;
mod reader;
mod screen;
mod search;
mod session;
mod shell;
mod task_screen;
mod verdict_pages;
mod verdict_screen;
mod waiting;
pub mod what_if;

use std::io::IsTerminal;

pub use prompt::{ask_for_trust, confirm};
pub use session::Session;
pub use shell::Environment;
pub use waiting::Waiting;

/// What the learner wants after a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

/// Whether to print plain lines, for a terminal that cannot draw a screen, or for a screen reader.
pub fn is_plain() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        || std::env::var_os("PLANLAB_PLAIN").is_some_and(|value| !value.is_empty() && value != "0")
}

/// Prompts are drawn on standard error, so that `--json` can have standard output.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

/// At a prompt, Ctrl-C arrives as a key, and so as an error.
pub fn is_interruption(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::Interrupted)
}
