//! Decides what each screen shows, as a `Page`. The modules of `draw` turn one into ANSI, HTML or Markdown.

#[cfg(feature = "book")]
pub mod captured;
pub mod cloud_page;
pub mod course_page;
pub mod diff;
mod draw;
mod engine_text;
pub mod explanation;
mod file_diffs;
mod gate_page;
pub mod glossary;
pub mod highlight;
pub mod home_page;
mod line;
mod long_plan;
mod marks;
mod page;
mod plan_tones;
pub mod progress_page;
pub mod pull_request;
pub mod quiz_page;
pub mod quiz_paper;
pub mod quiz_report;
pub mod report;
pub mod scene_page;
pub mod sides;
mod task_page;
mod timeline;
pub mod verdict_page;
pub mod what_if_page;

pub use draw::output::{print, print_json, print_lines, tell, tell_page, write_out};
pub use draw::{ansi, html, markdown};
pub use engine_text::Length;
pub use line::{GLUE, Line, Tone, printable};
pub use long_plan::objects_in_question;
pub use page::Page;
pub use sides::Sides;
pub use task_page::TaskPage;
