//! Breaks a styled line into rows.

use super::{Line, Tone};

/// A space that a row is never broken at.
pub const GLUE: &str = "\u{a0}";

type Cell = (Tone, char);

pub fn rows(line: &Line, width: usize, colour: bool) -> Vec<String> {
    let mut cells: Vec<Cell> = Vec::new();
    for (tone, text) in &line.spans {
        // Without colour, only backticks can set code apart from the words around it.
        let tick = (*tone == Tone::Code && !colour).then_some('`');
        cells.extend(tick.into_iter().chain(text.chars()).chain(tick).map(|char| (*tone, char)));
    }

    let mut rows = Vec::new();
    let mut rest = cells.as_slice();
    loop {
        let indent = (line.indent + if rows.is_empty() { 0 } else { line.hang }).min(width / 2);
        let (row, after) = rest.split_at(break_point(rest, width - indent));
        rows.push(paint(row, indent, colour));
        match after.iter().position(|(_, char)| *char != ' ') {
            Some(start) => rest = &after[start..],
            None => return rows,
        }
    }
}

/// The last space that fits, or the edge itself inside a word too long for any row.
fn break_point(cells: &[Cell], room: usize) -> usize {
    let mut used = 0;
    let overflow = cells.iter().position(|(_, char)| {
        used += if char.is_ascii() { 1 } else { console::measure_text_width(char.encode_utf8(&mut [0; 4])) };
        used > room
    });
    let Some(overflow) = overflow else {
        return cells.len();
    };
    let first_word = cells.iter().position(|(_, char)| *char != ' ').unwrap_or(0);
    let space = cells[..=overflow].iter().rposition(|(_, char)| *char == ' ');
    space.filter(|space| *space > first_word).unwrap_or(overflow.max(1))
}

fn paint(cells: &[Cell], indent: usize, colour: bool) -> String {
    let Some(last) = cells.iter().rposition(|(_, char)| *char != ' ') else {
        return String::new();
    };
    let runs = cells[..=last].chunk_by(|left, right| left.0 == right.0).map(|run| {
        let text = run.iter().map(|(_, char)| char).collect::<String>().replace(GLUE, " ");
        if colour { run[0].0.paint(&text) } else { text }
    });
    std::iter::once(" ".repeat(indent)).chain(runs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_break_at_spaces_and_hang() {
        let line = Line::new(Tone::Plain, "- one two ").then(Tone::Code, "three").hanging(2);
        assert_eq!(rows(&line, 10, false), ["- one two", "  `three`"]);
    }

    #[test]
    fn wide_characters_and_long_words_stay_inside_the_width() {
        assert_eq!(rows(&Line::new(Tone::Plain, "日本語日本"), 5, false), ["日本", "語日", "本"]);
        assert_eq!(rows(&Line::new(Tone::Plain, "ab"), 0, false), ["a", "b"]);
    }

    #[test]
    fn control_characters_are_defused() {
        assert_eq!(rows(&Line::new(Tone::Plain, "a\x1b[2Jb"), 80, false), ["a\u{fffd}[2Jb"]);
    }
}
