//! Finds text in a pane, and jumps between a plan's resources or a diff's files.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::pane::Pane;
use super::screen::{Expects, Frame, Header, Screen};
use crate::text::counted;
use crate::view::{Line, Page, Tone};

impl Screen {
    /// Deals with `/`, `[` and `]`. Returns whether the key was one of those.
    pub fn navigate(&self, header: &Header, pane: &mut Pane, key: KeyCode) -> Result<bool> {
        match key {
            KeyCode::Char('/') => self.search(header, pane)?,
            KeyCode::Char(bracket @ ('[' | ']')) => {
                pane.step_through(&pane.find(Line::starts_entry), bracket == ']');
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Follows the text as it is typed. The pane stays where the search ends.
    fn search(&self, header: &Header, pane: &mut Pane) -> Result<()> {
        let (mut typed, mut found) = (String::new(), Vec::new());
        let (start, first_line) = (pane.scroll, pane.first_in_view());
        loop {
            let panel = &panel(&typed, &found, pane);
            let key = self.read(&mut Frame { header, pane, panel, expects: Expects::Search })?;
            if matches!(key, KeyCode::Enter | KeyCode::Down | KeyCode::Up) {
                // A resize may have changed which lines are shown.
                found = matches(pane, &typed);
            }
            match key {
                KeyCode::Esc => return Ok(()),
                KeyCode::Backspace | KeyCode::Enter if typed.is_empty() => return Ok(()),
                KeyCode::Enter | KeyCode::Down | KeyCode::Up => pane.step_through(&found, key != KeyCode::Up),
                KeyCode::Backspace | KeyCode::Char(_) => {
                    edit(&mut typed, key);
                    (found, pane.scroll) = (matches(pane, &typed), start);
                    pane.point_from(&found, first_line);
                }
                _ => {}
            }
        }
    }
}

fn matches(pane: &Pane, typed: &str) -> Vec<usize> {
    let wanted = typed.to_lowercase();
    pane.find(|line| !wanted.is_empty() && line.text().to_lowercase().contains(&wanted))
}

pub fn edit(typed: &mut String, key: KeyCode) {
    match key {
        KeyCode::Char(letter) => typed.push(letter),
        _ => drop(typed.pop()),
    }
}

fn panel(typed: &str, found: &[usize], pane: &Pane) -> Page {
    let result = match found.iter().position(|line| Some(*line) == pane.marked()) {
        _ if typed.is_empty() => String::new(),
        Some(position) => format!("   {} of {}", position + 1, counted(found.len(), "line")),
        None => "   not found".to_owned(),
    };
    let mut panel: Page = Line::new(Tone::Strong, "Search: ")
        .then(Tone::Key, format!("{typed}_"))
        .then(Tone::Plain, result)
        .into();
    panel.add(Line::of_keys([("Enter", "next"), ("↑", "previous"), ("Esc", "close")], Tone::Faint));
    panel
}
