//! Draws what the engine printed.

use super::wrap::GLUE;
use super::{Line, Page, Tone};

/// Lessons tell the learner to look for these, so a row never breaks inside one.
const PHRASES: [&str; 2] = ["(known after apply)", "# forces replacement"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Whole,
    /// Without the refresh lines and the legend, which would push the changes off a small screen.
    Brief,
}

pub fn engine_text(output: &str, length: Length) -> Page {
    let mut lines: Vec<&str> = output.lines().collect();
    if length == Length::Brief {
        let find = |words| lines.iter().position(|line| line.contains(words));
        if let (Some(first), Some(last)) =
            (find(" used the selected providers"), find(" will perform the following actions:"))
            && first <= last
        {
            lines.drain(first..=last);
        }
        lines.retain(|line| line.starts_with(' ') || !line.contains(": Refreshing state..."));
    }

    let mut page = Page::default();
    for line in lines {
        let text = line.trim_start();
        if text.is_empty() {
            page.gap();
            continue;
        }
        let tone = match text.split(' ').next() {
            Some("+") => Tone::Good,
            Some("-" | "Error:") => Tone::Bad,
            Some("Plan:" | "-/+" | "+/-" | "Warning:") => Tone::Strong,
            _ => Tone::Plain,
        };
        let depth = line.len() - text.len();
        let glued = PHRASES
            .iter()
            .fold(line.to_owned(), |line, phrase| line.replace(phrase, &phrase.replace(' ', GLUE)));
        page.add(Line::new(tone, glued).hanging(if depth == 0 { 0 } else { depth + 4 }));
    }
    page
}
