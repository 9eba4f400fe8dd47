//! Draws a frame with ratatui: a header, a pane that scrolls, and a panel that stays in view.

use std::io::Write;

use anyhow::Result;
use console::{Term, measure_text_width, truncate_str};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute, SetForegroundColor};
use crossterm::terminal::{Clear, ClearType};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Modifier, Style};
use ratatui_core::text::{Line as Row, Span};
use ratatui_core::widgets::Widget;

use super::pane::Pane;
use super::prompt::take_terminal;
use super::screen::{Expects, Frame, Header, clock};
use crate::system::process::Cleanup;
use crate::view::ansi::{self, Piece};
use crate::view::{Line, Page, Tone, printable};

const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";
/// Longer lines of prose are hard to read.
const WIDEST: u16 = 100;
/// The header, one row of the pane, and the line under it.
const ROWS_ABOVE_A_PANEL: usize = 3;
/// A line that is found is shown with some of what comes before it.
const ROWS_ABOVE_A_MARK: usize = 3;

pub struct FullScreen {
    shown: Buffer,
    _terminal: Cleanup,
}

impl FullScreen {
    pub fn enter() -> Result<Self> {
        Ok(Self { shown: Buffer::default(), _terminal: take_terminal(ENTER, LEAVE)? })
    }

    /// A resize can spoil what is on the screen, even if it ends at the same size.
    pub fn forget_what_is_shown(&mut self) {
        self.shown = Buffer::default();
    }

    /// Writes the cells that have changed. ratatui's own backend does the same, but is slow to build.
    pub fn draw(&mut self, frame: &mut Frame, seconds_left: Option<u128>) -> Result<()> {
        let (rows, columns) = Term::stderr().size();
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        let mut output = Vec::new();
        if self.shown.area != buffer.area {
            queue!(output, Clear(ClearType::All))?;
            self.shown = buffer.clone();
        }
        // There is a margin of one column on each side.
        let area = Rect::new(1, 0, columns.min(WIDEST).saturating_sub(2), rows).intersection(buffer.area);
        render(frame, &clock(seconds_left), area, &mut buffer);
        let (mut cursor, mut pen) = (None, (Color::Reset, Modifier::empty()));
        for (x, y, cell) in self.shown.diff(&buffer) {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(output, MoveTo(x, y))?;
            }
            if std::mem::replace(&mut pen, (cell.fg, cell.modifier)) != pen {
                set_style(&mut output, cell.fg, cell.modifier)?;
            }
            queue!(output, Print(cell.symbol()))?;
        }
        queue!(output, SetAttribute(Attribute::Reset))?;
        self.shown = buffer;
        Ok(std::io::stderr().write_all(&output)?)
    }
}

/// This covers what `style` uses.
fn set_style(output: &mut Vec<u8>, colour: Color, modifier: Modifier) -> std::io::Result<()> {
    use crossterm::style::Color::{AnsiValue, DarkCyan, DarkGreen, DarkMagenta, DarkRed};
    queue!(output, SetAttribute(Attribute::Reset))?;
    for (_, attribute) in [
        (Modifier::BOLD, Attribute::Bold),
        (Modifier::DIM, Attribute::Dim),
        (Modifier::REVERSED, Attribute::Reverse),
    ]
    .iter()
    .filter(|(flag, _)| modifier.contains(*flag))
    {
        queue!(output, SetAttribute(*attribute))?;
    }
    match colour {
        Color::Cyan => queue!(output, SetForegroundColor(DarkCyan)),
        Color::Green => queue!(output, SetForegroundColor(DarkGreen)),
        Color::Red => queue!(output, SetForegroundColor(DarkRed)),
        Color::Magenta => queue!(output, SetForegroundColor(DarkMagenta)),
        Color::Indexed(index) => queue!(output, SetForegroundColor(AnsiValue(index))),
        _ => Ok(()),
    }
}

fn render(frame: &mut Frame, clock: &str, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut panel = rows(frame.panel, width);
    if let Expects::Choice(items, chosen) = frame.expects {
        // The list has as many items as there are rows for, and the chosen one is always among them.
        let room = height.saturating_sub(panel.len() + ROWS_ABOVE_A_PANEL).max(1);
        let first = chosen.map_or(0, |index| (index + 1).saturating_sub(room));
        panel.extend(items.iter().enumerate().skip(first).take(room).map(|(index, item)| {
            let row = format!("{} {}", if chosen == Some(index) { '>' } else { ' ' }, printable(item));
            Row::raw(truncate_str(&row, width.max(1), "…").into_owned())
        }));
    }
    let mut all = rows(&header_line(frame.header, clock, width).into(), width);
    all.extend(frame.pane.rows(width, height.saturating_sub(panel.len() + 2).max(1), frame.expects));
    all.extend(panel);
    // On a screen too small for it all, the keys matter most.
    for (row, place) in all.iter().skip(all.len().saturating_sub(height)).zip(area.rows()) {
        row.render(place, buffer);
    }
}

impl Pane {
    /// The rows in view, in at most `height`, and a line under them that says how many more there are.
    fn rows(&mut self, width: usize, height: usize, expects: Expects) -> Vec<Row<'static>> {
        let mut body = Vec::new();
        self.line_rows.clear();
        for (at, line) in ansi::lines(&self.page).iter().enumerate() {
            self.line_rows.push(body.len());
            let wrapped = line_rows(line, width).into_iter();
            body.extend(
                wrapped
                    .map(|row| if self.mark == Some(at) { row.style(Style::new().reversed()) } else { row }),
            );
        }
        // The blank row under the header is given up only when that saves scrolling.
        let is_full = body.len() == height && self.tab_bar.is_none();
        self.room = if is_full { height } else { (height - 1).max(1) };
        if let Some(mark) = self.mark.filter(|_| std::mem::take(&mut self.is_mark_new)) {
            self.scroll = self.line_rows.get(mark).map_or(0, |row| row.saturating_sub(ROWS_ABOVE_A_MARK));
        }
        self.scroll = self.scroll.min(body.len().saturating_sub(self.room));
        self.rows_below = body.len().saturating_sub(self.scroll + self.room);
        let note = match (self.scroll, self.rows_below) {
            (0, 0) => String::new(),
            (above, 0) => format!(" ↑ {above} more above "),
            (_, below) if expects == Expects::Search => format!(" ↓ {below} more below: Page Down "),
            (_, below) => format!(" ↓ {below} more below: Space "),
        };
        let rest = "─".repeat(width.saturating_sub(measure_text_width(&note) + 2));
        let rule = Line::new(Tone::Faint, "──").then(Tone::Key, note).then(Tone::Faint, rest);
        let [above, below] =
            [self.room < height, body.len() < self.room].map(|is_spare| is_spare.then(Row::default));
        let bar = self.tab_bar.as_ref().and_then(|bar| line_rows(bar, width).into_iter().next());
        let above = above.map(|blank| bar.unwrap_or(blank));
        let in_view = body.into_iter().skip(self.scroll).take(self.room);
        above.into_iter().chain(in_view).chain(below).chain(rows(&rule.into(), width)).collect()
    }
}

fn header_line(header: &Header, clock: &str, width: usize) -> Line {
    let room = width.saturating_sub(header.position.len() + clock.len());
    let title = printable(&header.title);
    Line::default()
        .column(Tone::Strong, truncate_str(&title, room.saturating_sub(1), "…"), room)
        .then(Tone::Faint, &header.position)
        .then(Tone::Strong, clock)
}

fn rows(page: &Page, width: usize) -> Vec<Row<'static>> {
    ansi::lines(page).iter().flat_map(|line| line_rows(line, width)).collect()
}

fn line_rows(line: &Line, width: usize) -> Vec<Row<'static>> {
    let (mut rows, mut row, has_colour) = (Vec::new(), Row::default(), console::colors_enabled_stderr());
    ansi::wrap(line, width, has_colour, |piece| match piece {
        Piece::Text(tone, text) => {
            row.push_span(Span::styled(text.to_owned(), style(if has_colour { tone } else { Tone::Plain })));
        }
        Piece::EndOfRow => rows.push(std::mem::take(&mut row)),
    });
    rows
}

fn style(tone: Tone) -> Style {
    let style = Style::new();
    match tone {
        Tone::Plain => style,
        Tone::Strong | Tone::Label => style.bold(),
        Tone::Faint | Tone::Comment => style.dim(),
        Tone::Code | Tone::Reference | Tone::Unknown => style.cyan(),
        Tone::Good => style.green(),
        Tone::Bad => style.red(),
        Tone::Key => style.cyan().bold(),
        Tone::Caution | Tone::Number => style.fg(Color::Indexed(ansi::AMBER)),
        Tone::Quoted => style.fg(Color::Indexed(ansi::BLUE)),
        Tone::Keyword => style.magenta(),
        Tone::Replace => style.magenta().bold(),
    }
}
