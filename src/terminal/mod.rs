//! Prompts and rendering. This shows questions and verdicts, and knows nothing about engines.

mod answer_sheet;
mod diff;
mod engine_text;
mod glossary;
mod markdown;
mod page;
mod prompt;
mod scene_page;
mod screen;
mod verdict_page;
mod verdict_view;
mod waiting;
mod wrap;

use std::io::{ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result};
use console::Term;

pub use answer_sheet::{AnswerSheet, Request};
pub use engine_text::Length;
pub use page::{Line, Page, Tone};
pub use prompt::confirm;
pub use scene_page::story;
pub use screen::{Header, Screen};
pub use verdict_page::report;
pub use verdict_view::{AfterVerdict, VerdictView, lab_end};
pub use waiting::Waiting;

/// Prompts are drawn on standard error, so that `--json` can have standard output.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

pub fn print(page: &Page) -> Result<()> {
    let width = Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
    write_out(&(page.lay_out(width, console::colors_enabled()).join("\n") + "\n"))
}

/// A reader that stops early, such as `head`, is no error.
pub fn write_out(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}

/// A message on standard error. If that is closed there is nobody left to tell.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}

/// Text from files and engines may hold control characters, which must not steer the terminal.
pub fn printable(text: &str) -> String {
    let is_reordering = |char| matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_unsafe = |char: char| (char.is_control() && char != '\n') || is_reordering(char);
    text.replace('\t', "  ").replace(is_unsafe, "\u{fffd}")
}
