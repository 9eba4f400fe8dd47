//! Draws the editor and the plan: side by side on a wide screen, and one above the other on a narrow one.

use console::truncate_str;
use crossterm::event::KeyCode;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::Line as Row;
use ratatui_core::widgets::Widget;

use super::editor::EditorPane;
use super::open_file::OpenFile;
use crate::terminal::full_screen::rows;
use crate::terminal::screen::Header;
use crate::text::columns;
use crate::view::{Line, Page, Tone, highlight, printable};

const SIDE_BY_SIDE_FROM: u16 = 116;
const WIDEST_EDITOR: u16 = 90;
/// On a narrow screen, the editor keeps this many rows while the plan is read.
const SMALLEST_EDITOR: u16 = 4;
/// The lines that stay in view above and below the cursor.
const CONTEXT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Editor,
    Plan,
}

pub struct View<'a> {
    pub header: &'a Header,
    pub editor: &'a mut EditorPane,
    pub result: &'a mut ResultPane,
    pub focus: Focus,
    pub command: &'a str,
    /// Why the plan that is shown may not be the plan of the text that is shown.
    pub status: Option<&'a str>,
    pub panel: &'a Page,
}

pub struct ResultPane {
    page: Page,
    /// The page's rows at this width. A long plan is not wrapped again for each key.
    wrapped: (u16, Vec<Row<'static>>),
    scroll: usize,
    room: usize,
}

impl ResultPane {
    pub fn new(page: Page) -> Self {
        Self { page, wrapped: (0, Vec::new()), scroll: 0, room: 0 }
    }

    pub fn scroll_by(&mut self, key: KeyCode) {
        let (leap, last) =
            (self.room.saturating_sub(2).max(1), self.wrapped.1.len().saturating_sub(self.room));
        self.scroll = match key {
            KeyCode::Down => self.scroll + 1,
            KeyCode::Up => self.scroll.saturating_sub(1),
            KeyCode::Char(' ') if self.scroll == last => 0,
            KeyCode::PageDown | KeyCode::Char(' ') => self.scroll + leap,
            KeyCode::PageUp => self.scroll.saturating_sub(leap),
            KeyCode::Home => 0,
            KeyCode::End => last,
            _ => self.scroll,
        }
        .min(last);
    }

    /// Returns a note on what is out of view.
    fn draw(&mut self, area: Rect, buffer: &mut Buffer) -> String {
        if self.wrapped.0 != area.width {
            self.wrapped = (area.width, rows(&self.page, area.width.into()));
        }
        self.room = area.height.into();
        let last = self.wrapped.1.len().saturating_sub(self.room);
        self.scroll = self.scroll.min(last);
        draw_rows(&self.wrapped.1[self.scroll..], area, buffer);
        match (self.scroll, last - self.scroll) {
            (0, 0) => String::new(),
            (above, 0) => format!(" ↑ {above} more above: Page Up "),
            (_, below) => format!(" ↓ {below} more below: Page Down "),
        }
    }
}

pub fn draw(view: &mut View, buffer: &mut Buffer) {
    // There is a margin of one column on each side.
    let mut rest =
        Rect { x: 1, width: buffer.area.width.saturating_sub(2), ..buffer.area }.intersection(buffer.area);
    let panel = rows(view.panel, rest.width.into());
    // On a screen too small for it all, the keys matter most.
    let panel_area = cut_bottom(&mut rest, u16::try_from(panel.len()).unwrap_or(u16::MAX));
    draw_rows(&panel[panel.len().saturating_sub(panel_area.height.into())..], panel_area, buffer);
    let (header, foot) = (cut_top(&mut rest, 1), cut_bottom(&mut rest, 1));
    let room = usize::from(header.width).saturating_sub(columns(&view.header.position));
    let title =
        Line::default().column(Tone::Strong, shortened(&view.header.title, room.saturating_sub(1)), room);
    draw_line(title.then(Tone::Faint, &view.header.position), header, buffer);

    let [mut editor, mut result] = split(rest, view.focus, buffer);
    draw_line(file_bar(view, editor.width.into()), cut_top(&mut editor, 1), buffer);
    draw_file(view.editor.file(), view.focus == Focus::Editor, editor, buffer);
    draw_line(command_bar(view, result.width.into()), cut_top(&mut result, 1), buffer);
    let note = view.result.draw(result, buffer);
    let start = "─".repeat(usize::from(result.x.saturating_sub(foot.x)) + 2);
    draw_line(ruled(Line::new(Tone::Faint, start).then(Tone::Key, note), foot.width.into()), foot, buffer);
}

/// The editor's area and the plan's, with a line between them if they are side by side.
fn split(mut area: Rect, focus: Focus, buffer: &mut Buffer) -> [Rect; 2] {
    if buffer.area.width < SIDE_BY_SIDE_FROM {
        let half = area.height / 2;
        return [
            cut_top(&mut area, if focus == Focus::Editor { half } else { half.min(SMALLEST_EDITOR) }),
            area,
        ];
    }
    let width = (area.width / 20 * 9 + area.width % 20 / 2).min(WIDEST_EDITOR);
    for row in area.rows() {
        draw_line(Line::new(Tone::Faint, "│"), Rect { x: area.x + width + 1, width: 1, ..row }, buffer);
    }
    [
        Rect { width, ..area },
        Rect { x: area.x + width + 3, width: area.width.saturating_sub(width + 3), ..area },
    ]
}

fn file_bar(view: &View, width: usize) -> Line {
    let (files, current) = (&view.editor.files, view.editor.current);
    let name = |file: &OpenFile| format!("{}{}", file.path, if file.is_unsaved() { "*" } else { "" });
    let tone = if view.focus == Focus::Editor { Tone::Key } else { Tone::Strong };
    let all = files.iter().enumerate().fold(Line::new(Tone::Faint, "── "), |line, (index, file)| {
        if index == current {
            line.then(tone, format!("[{}] ", name(file)))
        } else {
            line.then(Tone::Faint, format!("{} ", name(file)))
        }
    });
    if columns(&all.text()) <= width {
        return ruled(all, width);
    }
    let line = Line::new(Tone::Faint, "── ").then(tone, format!("[{}] ", name(&files[current])));
    ruled(line.then(Tone::Faint, format!("file {} of {} ", current + 1, files.len())), width)
}

fn command_bar(view: &View, width: usize) -> Line {
    let status = view.status.map(|status| format!("{status} ")).unwrap_or_default();
    let command = shortened(view.command, width.saturating_sub(columns(&status) + 9));
    let line = Line::new(Tone::Faint, "── ");
    let line = match view.focus {
        Focus::Plan => line.then(Tone::Key, format!("[{command}] ")),
        Focus::Editor => line.then(Tone::Strong, format!("{command} ")),
    };
    let line =
        if status.is_empty() { line } else { line.then(Tone::Faint, "── ").then(Tone::Caution, status) };
    ruled(line, width)
}

fn draw_file(file: &mut OpenFile, has_cursor: bool, area: Rect, buffer: &mut Buffer) {
    let (line, characters) = file.cursor();
    let (count, height) = (file.lines().len(), usize::from(area.height));
    let digits = count.to_string().len().max(2);
    let width = usize::from(area.width).saturating_sub(digits + 1);
    if height == 0 || width < 3 {
        return;
    }
    let column = columns(&printable(&file.lines()[line].chars().take(characters).collect::<String>()));
    let (top, left) = file.corner.unwrap_or((line.saturating_sub(height / 2), 0));
    let context = CONTEXT.min((height - 1) / 2);
    let top = top.min(line.saturating_sub(context)).max((line + context + 1).saturating_sub(height));
    let top = top.min(count.saturating_sub(height));
    // The last column is kept for the sign that a line goes on.
    let to_show = |column: usize| (column + 2).saturating_sub(width);
    let most = to_show(columns(&printable(&file.lines()[line]))).min(column);
    let left = if to_show(column) == 0 { 0 } else { left.min(most).max(to_show(column)) };
    file.corner = Some((top, left));

    let text = file.lines().join("\n") + "\n";
    let lines = highlight::source_lines(&file.path, &text).into_iter().enumerate().skip(top);
    for ((index, source), row) in lines.zip(area.rows()) {
        let tone = if index == line { Tone::Strong } else { Tone::Faint };
        draw_line(Line::new(tone, format!("{:>digits$}", index + 1)), row, buffer);
        let place = |column: usize| (row.right() - u16::try_from(width + left - column).unwrap_or(1), row.y);
        let mut at = 0;
        for coloured in rows(&source.highlighted().unbroken().into(), width) {
            for grapheme in coloured.styled_graphemes(Style::new()) {
                let size = columns(grapheme.symbol);
                if at + size >= left + width {
                    buffer[place(left + width - 1)].set_symbol("…").set_style(Style::new().dim());
                    break;
                }
                if at >= left {
                    let (x, y) = place(at);
                    buffer.set_stringn(x, y, grapheme.symbol, size, grapheme.style);
                }
                at += size;
            }
        }
        if has_cursor && index == line {
            buffer[place(column)].set_style(Style::new().not_dim().reversed());
        }
    }
}

fn shortened(text: &str, width: usize) -> String {
    truncate_str(&printable(text), width.max(1), "…").into_owned()
}

fn ruled(line: Line, width: usize) -> Line {
    let rest = width.saturating_sub(columns(&line.text()));
    line.then(Tone::Faint, "─".repeat(rest))
}

fn draw_line(line: Line, area: Rect, buffer: &mut Buffer) {
    draw_rows(&rows(&line.unbroken().into(), area.width.into()), area, buffer);
}

fn draw_rows(rows: &[Row], area: Rect, buffer: &mut Buffer) {
    for (row, place) in rows.iter().zip(area.rows()) {
        row.render(place, buffer);
    }
}

fn cut_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

fn cut_bottom(area: &mut Rect, height: u16) -> Rect {
    let mut bottom = *area;
    *area = cut_top(&mut bottom, area.height.saturating_sub(height));
    bottom
}
