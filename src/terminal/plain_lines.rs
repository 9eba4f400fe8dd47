//! Plays in plain lines, with no escape sequence: it prints what is new, and reads whole lines.

use std::collections::VecDeque;
use std::sync::Once;

use crossterm::event::KeyCode;

use super::screen::{Expects, Frame, clock};
use crate::view::{ansi, tell};

const HOW: &str = "Type a key, and then press Enter. For Enter, press only Enter. For ← type back, for → type forward, and for Esc type esc.";

#[derive(Default)]
pub struct PlainLines {
    /// The header, the page and the panel, as they were last printed.
    shown: [String; 3],
    line: String,
    /// Whether the Enter that ended the last line is still to be used, if a number needs it.
    has_spare_enter: bool,
}

impl PlainLines {
    pub fn start() -> Self {
        static SAID: Once = Once::new();
        SAID.call_once(|| tell(HOW));
        Self::default()
    }

    /// Prints nothing while the keys of a line are still being acted on.
    pub fn print(&mut self, frame: &Frame, seconds_left: Option<u128>, keys: &mut VecDeque<KeyCode>) {
        if keys.is_empty() && std::mem::take(&mut self.has_spare_enter) && frame.expects == Expects::Digits {
            keys.push_back(KeyCode::Enter);
        }
        if !keys.is_empty() {
            return;
        }
        let header = format!("== {} · {}", frame.header.title, frame.header.position);
        let now = [header, ansi::plain(&frame.pane.page), ansi::plain(frame.panel)];
        if now == self.shown {
            return;
        }
        // A hint adds to the end of a page, and only that part is news.
        let added =
            now[1].strip_prefix(&self.shown[1]).filter(|_| now[0] == self.shown[0]).unwrap_or(&now[1]);
        let header = if now[0] == self.shown[0] { "" } else { &now[0] };
        for part in [header, added.trim_start_matches('\n'), &(now[2].clone() + &clock(seconds_left))] {
            if !part.is_empty() {
                tell(&format!("\n{part}"));
            }
        }
        self.shown = now;
    }

    /// Gathers a line, and then turns it into the keys that it stands for.
    pub fn take(&mut self, key: KeyCode, expects: Expects, keys: &mut VecDeque<KeyCode>) {
        match key {
            KeyCode::Char(letter) => return self.line.push(letter),
            KeyCode::Enter => {}
            _ => return,
        }
        match std::mem::take(&mut self.line).trim() {
            "" => keys.push_back(KeyCode::Enter),
            "esc" => keys.push_back(KeyCode::Esc),
            text if matches!(expects, Expects::Text | Expects::Search) => {
                keys.extend(text.chars().map(KeyCode::Char).chain([KeyCode::Enter]));
            }
            "back" => keys.push_back(KeyCode::Left),
            "forward" => keys.push_back(KeyCode::Right),
            // A word that was not understood must not be taken for several commands.
            text if text.chars().count() == 1 || !text.contains(char::is_alphabetic) => {
                keys.extend(text.replace(' ', "/").chars().map(KeyCode::Char));
                self.has_spare_enter = true;
            }
            _ => tell(HOW),
        }
        // The panel is printed again, as the sign that planlab is waiting.
        self.shown[2].clear();
    }
}
