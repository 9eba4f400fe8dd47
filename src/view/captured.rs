//! Gives the book's captures their tones back. They are kept as plain text, so that people can read their diffs.

use similar::ChangeTag;

use super::diff::signed;
use super::engine_text::{Length, engine_text};
use super::scene_page::{note, typed};
use super::{Line, Page, Tone, highlight};

/// The width of the line numbers in a pull request's diff.
const GUTTER: usize = 5;

/// Commands, and what the engine printed for them.
pub fn output(text: &str) -> Page {
    let mut page = Page::default();
    for line in text.lines() {
        match line.strip_prefix("$ ") {
            Some(command) => page.add(typed(command, Tone::Strong)),
            None if line.is_empty() => page.gap(),
            None if line.starts_with("# ") => page.add(Line::new(Tone::Faint, line)),
            None => page.append(engine_text(line, Length::Whole)),
        };
    }
    page
}

/// Files with their edits marked, between notes and commands.
pub fn scene(text: &str) -> Page {
    let (mut page, mut path, mut gutter) = (Page::default(), "main.tf", 0);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(first) = code(line, gutter) {
            let mut rows = vec![first];
            while let Some(row) = lines.peek().and_then(|line| code(line, gutter)) {
                rows.push(row);
                lines.next();
            }
            page.append(file(path, &rows));
        } else if let Some(command) = line.strip_prefix("$ ") {
            page.add(typed(command, Tone::Strong));
            // A command's headline is indented as a line of a file is.
            if let Some(headline) = lines.next_if(|line| line.starts_with("  ")) {
                page.add(Line::new(Tone::Faint, headline));
            }
        } else if let Some(heading) = line.strip_prefix("── ") {
            (path, gutter) = (heading.split(' ').next().unwrap_or_default(), GUTTER);
            page.add(Line::new(Tone::Faint, "── ").then(Tone::Strong, heading));
        } else if let Some(text) = line.strip_prefix("# ").filter(|text| !text.starts_with("in state now")) {
            page.add(note(text));
        } else if line.is_empty() {
            page.gap();
        } else {
            path = file_named(line).unwrap_or(path);
            page.add(Line::new(Tone::Faint, line));
        }
    }
    page
}

/// From a line such as `  # app/main.tf (new)`.
fn file_named(line: &str) -> Option<&str> {
    let heading = line.strip_prefix("  # ")?;
    let path = heading.split(" (").next()?;
    (!path.contains(' ') && path.trim_end_matches('.').contains('.')).then_some(path)
}

/// A line of a file: its number, its sign and its text.
fn code(line: &str, gutter: usize) -> Option<(&str, ChangeTag, &str)> {
    let (number, rest) = line.split_at_checked(gutter)?;
    if file_named(line).is_some() || !number.chars().all(|char| char == ' ' || char.is_ascii_digit()) {
        return None;
    }
    let (sign, text) = rest.split_at_checked(rest.len().min(2))?;
    let tag = match sign {
        "+ " | "+" => ChangeTag::Insert,
        "- " | "-" => ChangeTag::Delete,
        "  " if text != "…" => ChangeTag::Equal,
        _ => return None,
    };
    Some((number, tag, text))
}

fn file(path: &str, rows: &[(&str, ChangeTag, &str)]) -> Page {
    let text: String = rows.iter().flat_map(|(_, _, text)| [*text, "\n"]).collect();
    let lines = highlight::source_lines(path, &text).into_iter().zip(rows);
    lines
        .map(|(line, (number, tag, _))| Line::new(Tone::Faint, number).followed_by(signed(*tag, line)))
        .collect()
}
