//! Draws a page for a terminal: as lines, and those as rows of a given width.

use console::{Style, measure_text_width};

use super::prose;
pub use super::wrap::{Piece, wrap};
use crate::view::marks::{Given, MarkList, MarkRow};
use crate::view::page::Section;
use crate::view::{GLUE, Line, Page, Tone};

/// A mark with longer addresses than fit on one row of 80 columns has its answers below its caption.
const WIDEST_MARK: usize = 74;
/// A terminal's own yellow is hard to read on white, and its own blue on black. These two of the
/// 256 colours can be read on both.
pub const AMBER: u8 = 130;
pub const BLUE: u8 = 32;

pub fn lines(page: &Page) -> Vec<Line> {
    let mut lines = Vec::new();
    for section in page.sections() {
        match section {
            Section::Line(line) => lines.push(line.clone()),
            Section::Prose(text, indent) => lines.extend(prose::lines(text, *indent)),
            Section::Notice(title, text) => {
                lines.extend([Line::new(Tone::Strong, title)].into_iter().chain(prose::lines(text, 0)));
            }
            Section::Terms(terms) => {
                let width = widest(terms.iter().map(|(term, _)| term)) + 2;
                lines.extend(terms.iter().map(|(term, meaning)| {
                    Line::default().column(Tone::Key, term, width).inline(meaning).indented(2).hanging(width)
                }));
            }
            Section::Table(rows) => lines.extend(rows.iter().enumerate().map(|(index, cells)| {
                let tone = if index == 0 { Tone::Faint } else { Tone::Plain };
                cells.iter().enumerate().fold(Line::default(), |line, (column, cell)| {
                    line.column(tone, cell, widest(rows.iter().map(|row| &row[column])) + 2)
                })
            })),
            Section::Questions(prompts, choices) => {
                lines.extend(prompts.iter().map(|prompt| Line::default().inline(prompt)));
                lines.push(Line::new(Tone::Faint, choices.join(", ")).indented(2));
            }
            Section::Marks(list) => lines.extend(self::lines(&marks(list))),
        }
    }
    lines
}

/// A table of the marks, and then the remarks, with those on mistakes first.
fn marks(list: &MarkList) -> Page {
    let is_wrong = |row: &&MarkRow| row.is_right == Some(false);
    let caption_width = widest(list.rows.iter().map(|row| &row.caption)) + 3;
    let answer_width = widest(list.rows.iter().filter(is_wrong).map(|row| &row.right_answer)) + 3;
    let mut page = Page::default();
    for row in &list.rows {
        let said = match &row.given {
            Given::NothingToShow => String::new(),
            Given::NoAnswer => "no answer".to_owned(),
            Given::NotSure => "you said: not sure".to_owned(),
            Given::Wrong(answer) => format!("you said: {answer}"),
        };
        let miss = if row.given == Given::NotSure { Tone::Key } else { Tone::Bad };
        let sign = Line::new(if is_wrong(&row) { miss } else { Tone::Good }, row.sign());
        if caption_width + measure_text_width(&row.right_answer).max(measure_text_width(&said)) > WIDEST_MARK
        {
            page.add(sign.then(Tone::Plain, &row.caption).indented(2).hanging(2));
            page.add(Line::new(Tone::Strong, &row.right_answer).indented(6));
            page.append((!said.is_empty()).then(|| Line::new(miss, said).indented(6)).into_iter().collect());
            continue;
        }
        let line = sign.column(Tone::Plain, &row.caption, caption_width).column(
            Tone::Strong,
            &row.right_answer,
            answer_width,
        );
        page.add(line.then(miss, said.replace(' ', GLUE)).indented(2).hanging(2 + caption_width));
    }
    page.append(list.summary.iter().map(|line| Line::new(Tone::Faint, line).indented(4)).collect());
    page.gap().append(list.note.iter().map(|note| Line::new(Tone::Plain, note)).collect());
    for row in list.rows.iter().filter(is_wrong).chain(list.rows.iter().filter(|row| !is_wrong(row))) {
        let Some(remark) = &row.remark else { continue };
        let caption = if list.rows.len() > 1 { format!("`{}`: ", row.caption) } else { String::new() };
        page.gap().markdown(&format!("{}{caption}{remark}", row.sign()), 0);
    }
    page
}

fn widest<'t>(texts: impl Iterator<Item = &'t String>) -> usize {
    texts.map(|text| measure_text_width(text)).max().unwrap_or(0)
}

/// Adds a line's rows to `text`, each with its line end.
pub fn write_rows(text: &mut String, line: &Line, width: usize, has_colour: bool) {
    wrap(line, width, has_colour, |piece| match piece {
        Piece::Text(tone, part) if has_colour => text.push_str(&paint(tone, part)),
        Piece::Text(_, part) => text.push_str(part),
        Piece::EndOfRow => text.push('\n'),
    });
}

/// With no line end after the last row.
pub fn text(page: &Page, width: usize, has_colour: bool) -> String {
    let mut text = String::new();
    for line in lines(page) {
        write_rows(&mut text, &line, width, has_colour);
    }
    text.pop();
    text
}

/// With no colour, and no line broken.
pub fn plain(page: &Page) -> String {
    text(page, usize::MAX, false)
}

fn paint(tone: Tone, text: &str) -> String {
    let style = Style::new().force_styling(true);
    let style = match tone {
        Tone::Plain => return text.to_owned(),
        Tone::Strong | Tone::Label => style.bold(),
        Tone::Faint | Tone::Comment => style.dim(),
        Tone::Code | Tone::Reference | Tone::Unknown => style.cyan(),
        Tone::Good => style.green(),
        Tone::Bad => style.red(),
        Tone::Key => style.cyan().bold(),
        Tone::Caution | Tone::Number => style.color256(AMBER),
        Tone::Quoted => style.color256(BLUE),
        Tone::Keyword => style.magenta(),
        Tone::Replace => style.magenta().bold(),
    };
    style.apply_to(text).to_string()
}
