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

use super::pane::{Arrangement, Side};
use super::pane_rows::Scrolling;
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
/// From this many columns, a pane shows the page that is beside it.
const NARROWEST_DIVIDED: u16 = 120;
/// The engine wraps its own sentences at this width.
const WIDEST_CODE: usize = 78;
const NARROWEST_PROSE: usize = 54;
const DIVIDER: &str = " │ ";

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

    pub fn draw(&mut self, frame: &mut Frame, seconds_left: Option<u128>) -> Result<()> {
        self.paint(&mut |buffer| render(frame, &clock(seconds_left), buffer))
    }

    /// Writes the cells that have changed. ratatui's own backend does the same, but is slow to build.
    pub fn paint(&mut self, fill: &mut dyn FnMut(&mut Buffer)) -> Result<()> {
        let (rows, columns) = Term::stderr().size();
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        let mut output = Vec::new();
        if self.shown.area != buffer.area {
            queue!(output, Clear(ClearType::All))?;
            self.shown = buffer.clone();
        }
        fill(&mut buffer);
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

fn render(frame: &mut Frame, clock: &str, buffer: &mut Buffer) {
    let is_divided = buffer.area.width >= NARROWEST_DIVIDED && frame.pane.beside.is_some();
    frame.pane.set_divided(is_divided);
    // There is a margin of one column on each side.
    let columns = buffer.area.width.min(if is_divided { 2 * WIDEST } else { WIDEST }).saturating_sub(2);
    let area = Rect::new(1, 0, columns, buffer.area.height).intersection(buffer.area);
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut all = rows(&header_line(frame.header, clock, width).into(), width);
    if is_divided {
        all.extend(two_sides(frame, width, height));
    } else {
        let panel = panel_rows(frame, width, height);
        let is_pinned = frame.pane.fit(width, room_above(&panel, height));
        all.extend(frame.pane.body(width));
        all.extend(frame.pane.foot(width, is_pinned, scrolling(frame.expects)));
        all.extend(panel);
    }
    // On a screen too small for it all, the keys matter most.
    for (row, place) in all.iter().skip(all.len().saturating_sub(height)).zip(area.rows()) {
        row.render(place, buffer);
    }
}

/// The height less the header, the rule and the panel.
fn room_above(panel: &[Row], height: usize) -> usize {
    height.saturating_sub(panel.len() + 2).max(1)
}

fn scrolling(expects: Expects) -> Scrolling {
    let has_no_space = matches!(expects, Expects::Search | Expects::Text | Expects::Choice(..));
    Scrolling::With(if has_no_space { "Page Down" } else { "Space" })
}

fn panel_rows(frame: &Frame, width: usize, height: usize) -> Vec<Row<'static>> {
    let mut panel = rows(frame.panel, width);
    if let Expects::Choice(items, chosen) = frame.expects {
        // The list has as many items as there are rows for, and the chosen one is always among them.
        let taken = panel.len() + ROWS_ABOVE_A_PANEL + rows(&frame.pane.pinned, width).len();
        let room = height.saturating_sub(taken).max(1);
        let first = chosen.map_or(0, |index| (index + 1).saturating_sub(room));
        panel.extend(items.iter().enumerate().skip(first).take(room).map(|(index, item)| {
            let row = format!("{} {}", if chosen == Some(index) { '>' } else { ' ' }, printable(item));
            Row::raw(truncate_str(&row, width.max(1), "…").into_owned())
        }));
    }
    panel
}

/// Everything under the header, on a screen that is wide enough for both of a pane's sides.
fn two_sides(frame: &mut Frame, width: usize, height: usize) -> Vec<Row<'static>> {
    let both = width - measure_text_width(DIVIDER);
    // Prose wraps better than code, so beside a step's text the code gets more than half if it needs it.
    let is_beside_prose = frame.pane.wide_page.is_some();
    let side =
        if is_beside_prose { (both - WIDEST_CODE).max(NARROWEST_PROSE).min(both / 2) } else { both / 2 };
    let other_side = if is_beside_prose { both - side } else { side };
    // A list of choices, with what each means, needs the whole width.
    let has_panel =
        frame.pane.arrangement == Arrangement::LeftWithPanel && !matches!(frame.expects, Expects::Choice(..));
    let mut panel = panel_rows(frame, if has_panel { side } else { width }, height);
    let (pane, room) = (&mut *frame.pane, room_above(&panel, height));
    let is_pinned = pane.fit(side, room);
    if let Some(other) = &mut pane.beside {
        other.fit(other_side, if has_panel { room_above(&[], height) } else { room });
    }
    let Some(other) = &pane.beside else { return panel };
    let keys =
        |side| if pane.scrolled_side() == side { scrolling(frame.expects) } else { Scrolling::AfterTab };
    let (mut own, own_foot) = (pane.body(side), pane.foot(side, is_pinned, keys(Side::Own)));
    let (mut others, other_foot) =
        (other.body(other_side), other.foot(other_side, false, keys(Side::Beside)));
    if !has_panel {
        let length = own.len().max(others.len());
        own.resize(length.min(room + 1 - own_foot.len().min(room)).max(own.len()), Row::default());
        others.resize(length, Row::default());
    }
    own.extend(own_foot);
    if has_panel {
        own.append(&mut panel);
    }
    others.extend(other_foot.into_iter().filter(|_| !has_panel || other.overflows()));
    let (mut left, mut right) = (own, others);
    if pane.arrangement == Arrangement::Right {
        std::mem::swap(&mut left, &mut right);
    }
    let length = left.len().max(right.len());
    left.resize(length, Row::default());
    right.resize(length, Row::default());
    let mut all: Vec<Row> =
        left.into_iter().zip(right).map(|(left, right)| joined(left, right, side)).collect();
    // One bar of tabs stands above both sides.
    if pane.tab_bar.is_some() {
        all[0] = pane.top_row(width);
    }
    all.extend(panel);
    all
}

fn joined(left: Row<'static>, right: Row<'static>, side: usize) -> Row<'static> {
    let padding = Span::raw(" ".repeat(side.saturating_sub(left.width())));
    let tone = if console::colors_enabled_stderr() { Tone::Faint } else { Tone::Plain };
    let spans = |row: Row<'static>| row.spans.into_iter().map(move |span| span.patch_style(row.style));
    spans(left).chain([padding, Span::styled(DIVIDER, style(tone))]).chain(spans(right)).collect()
}

fn header_line(header: &Header, clock: &str, width: usize) -> Line {
    let room = width.saturating_sub(header.position.len() + clock.len());
    let title = printable(&header.title);
    Line::default()
        .column(Tone::Strong, truncate_str(&title, room.saturating_sub(1), "…"), room)
        .then(Tone::Faint, &header.position)
        .then(Tone::Strong, clock)
}

pub(super) fn rows(page: &Page, width: usize) -> Vec<Row<'static>> {
    ansi::lines(page).iter().flat_map(|line| line_rows(line, width)).collect()
}

pub(super) fn line_rows(line: &Line, width: usize) -> Vec<Row<'static>> {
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
