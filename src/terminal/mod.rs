//! Prompts and rendering. This shows questions and verdicts, and knows nothing about engines.

mod answer_sheet;
mod cause_tree;
mod diff;
mod engine_text;
mod glossary;
mod markdown;
mod output;
mod page;
mod prompt;
mod scene_page;
mod screen;
mod verdict_page;
mod verdict_view;
mod waiting;
mod wrap;

use std::io::IsTerminal;

pub use answer_sheet::{AnswerSheet, Request};
pub use cause_tree::cause_tree;
pub use engine_text::Length;
pub use output::{print, print_json, print_lines, printable, tell, write_out};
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
