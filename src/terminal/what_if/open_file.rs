//! One file in the editor: its text, its cursor, and the keys that change them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, DataCursor, TextArea};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const INDENT: &str = "  ";
const MOST_UNDOS: usize = 2000;

pub struct OpenFile {
    pub path: String,
    area: TextArea<'static>,
    /// The file as it is on disk. A save keeps its line ends, and any byte order mark.
    pub on_disk: String,
    /// The first line and the first column in view. Drawing keeps the cursor there.
    pub corner: Option<(usize, usize)>,
}

impl OpenFile {
    pub fn new(path: &str, on_disk: &str) -> Self {
        let mut area = TextArea::new(lines_of(on_disk).map(str::to_owned).collect());
        area.set_max_histories(MOST_UNDOS);
        Self { path: path.to_owned(), area, on_disk: on_disk.to_owned(), corner: None }
    }

    /// Takes another text, and stays at the same place in it.
    pub fn reload(&mut self, on_disk: &str) {
        let cursor = self.cursor();
        *self = Self { corner: self.corner, ..Self::new(&self.path, on_disk) };
        self.go_to(cursor);
    }

    pub fn lines(&self) -> &[String] {
        self.area.lines()
    }

    /// A line, and a number of characters into it.
    pub fn cursor(&self) -> (usize, usize) {
        let DataCursor(line, column) = self.area.cursor();
        (line, column)
    }

    pub fn go_to(&mut self, (line, column): (usize, usize)) {
        let [line, column] = [line, column].map(|number| u16::try_from(number).unwrap_or(u16::MAX));
        self.area.move_cursor(CursorMove::Jump(line, column));
    }

    pub fn is_unsaved(&self) -> bool {
        !lines_of(&self.on_disk).eq(self.lines())
    }

    /// What a save writes.
    pub fn text(&self) -> String {
        let mark = if self.on_disk.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        mark.to_owned() + &self.lines().join(if self.on_disk.contains("\r\n") { "\r\n" } else { "\n" })
    }

    pub fn paste(&mut self, text: &str) {
        // A terminal sends each line end of a paste as a carriage return.
        self.area.insert_str(text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    pub fn press(&mut self, key: KeyEvent) {
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let has_alt = key.modifiers.contains(KeyModifiers::ALT);
        if let Some(motion) = motion(key.code, has_control, has_alt) {
            return self.area.move_cursor(motion);
        }
        match (key.code, has_control) {
            (KeyCode::Char(letter), false) if !has_alt => self.area.insert_char(letter),
            (KeyCode::Enter, _) => self.break_line(),
            (KeyCode::Backspace, _) if has_alt => _ = self.area.delete_word(),
            (KeyCode::Char('w'), true) => _ = self.area.delete_word(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => _ = self.area.delete_char(),
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => _ = self.area.delete_next_char(),
            (KeyCode::Char('k'), true) => self.delete_line(),
            (KeyCode::Char('z'), true) => _ = self.area.undo(),
            (KeyCode::Char('y'), true) => _ = self.area.redo(),
            _ => {}
        }
    }

    /// The new line is indented as this one is, and one level more inside a block that has just opened.
    fn break_line(&mut self) {
        let (line, column) = self.cursor();
        let before: String = self.lines()[line].chars().take(column).collect();
        let indent = &before[..before.len() - before.trim_start().len()];
        let more = if before.trim_end().ends_with(['{', '[', '(']) { INDENT } else { "" };
        self.area.insert_str(format!("\n{indent}{more}"));
    }

    fn delete_line(&mut self) {
        self.area.move_cursor(CursorMove::Head);
        self.area.delete_str(self.lines()[self.cursor().0].chars().count() + 1);
    }
}

fn motion(key: KeyCode, has_control: bool, has_alt: bool) -> Option<CursorMove> {
    Some(match key {
        KeyCode::Left if has_control || has_alt => CursorMove::WordBack,
        KeyCode::Right if has_control || has_alt => CursorMove::WordForward,
        // These are what Option and an arrow send on a Mac.
        KeyCode::Char('b') if has_alt => CursorMove::WordBack,
        KeyCode::Char('f') if has_alt => CursorMove::WordForward,
        KeyCode::Home if has_control => CursorMove::Top,
        KeyCode::End if has_control => CursorMove::Bottom,
        KeyCode::Up if has_control => CursorMove::ParagraphBack,
        KeyCode::Down if has_control => CursorMove::ParagraphForward,
        KeyCode::Char('a') if has_control => CursorMove::Head,
        KeyCode::Char('e') if has_control => CursorMove::End,
        KeyCode::Left => CursorMove::Back,
        KeyCode::Right => CursorMove::Forward,
        KeyCode::Up => CursorMove::Up,
        KeyCode::Down => CursorMove::Down,
        KeyCode::Home => CursorMove::Head,
        KeyCode::End => CursorMove::End,
        _ => return None,
    })
}

/// A text that ends with a line end has an empty last line, in which to add more.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_file_is_saved_as_one() {
        let mut file = OpenFile::new("main.tf", "\u{feff}locals {\r\n}\r\n");
        assert!(!file.is_unsaved());
        file.press(KeyCode::End.into());
        file.press(KeyCode::Enter.into());
        file.paste("a = \"é\"\r\n  b = 2");
        assert_eq!(file.text(), "\u{feff}locals {\r\n  a = \"é\"\r\n  b = 2\r\n}\r\n");
    }

    #[test]
    fn every_line_can_be_deleted_and_brought_back() {
        let text = "a\x1b[2J\n\t日本e\u{301}\n\nb";
        let mut file = OpenFile::new("main.tf", text);
        let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
        (0..6).for_each(|_| file.press(control('k')));
        assert_eq!(file.text(), "");
        (0..6).for_each(|_| file.press(control('z')));
        assert_eq!(file.text(), text);
    }
}
