//! Fits one pane into a width and a height: the rows in view, and under them what says how to see the rest.

use std::ops::Range;

use console::measure_text_width;
use ratatui_core::style::Style;
use ratatui_core::text::Line as Row;

use super::full_screen::{line_rows, rows};
use super::pane::Pane;
use crate::view::{Line, Page, Tone, ansi};

/// A line that is found is shown with some of what comes before it.
const ROWS_ABOVE_A_MARK: usize = 3;
/// A page of more rows than this keeps its blank lines, since it has to be scrolled anyway.
const LONGEST_TIGHTENED: usize = 50;
/// What the rule needs for itself and its note, beside a command.
const RULE_WITHOUT_COMMAND: usize = 34;

/// A page as rows. It is kept, so that scrolling a long plan does not wrap it again.
#[derive(Default)]
pub(super) struct Wrapped {
    page: Page,
    width: usize,
    /// Whether the blank lines are left out.
    is_tight: bool,
    rows: Vec<Row<'static>>,
    /// How many rows there are with the blank lines.
    loose_length: usize,
    /// The row at which each line begins.
    pub line_rows: Vec<usize>,
    /// The rows of the commands that are asked about.
    commands: Option<Range<usize>>,
    /// These two are as the last fitting left them.
    in_view: Range<usize>,
    has_top_row: bool,
}

impl Wrapped {
    fn new(page: &Page, width: usize, is_tight: bool) -> Self {
        let mut wrapped = Self { page: page.clone(), width, is_tight, ..Self::default() };
        for line in ansi::lines(page) {
            let (start, rows) = (wrapped.rows.len(), line_rows(&line, width));
            wrapped.line_rows.push(start);
            wrapped.loose_length += rows.len();
            if !is_tight || !line.is_blank() {
                wrapped.rows.extend(rows);
            }
            if line.is_command() {
                wrapped.commands.get_or_insert(start..start).end = wrapped.rows.len();
            }
        }
        wrapped
    }
}

impl Pane {
    /// Wraps the page, and keeps the scrolling inside it. `height` leaves out the rule, and
    /// includes the row under the header. Returns whether the commands have to be pinned.
    pub(super) fn fit(&mut self, width: usize, height: usize) -> bool {
        if self.wrapped.width != width || self.wrapped.page != *self.shown_page() {
            let top = self.wrapped.line_rows.partition_point(|row| *row < self.scroll);
            let is_resized = self.wrapped.width != width && self.scroll <= self.wrapped.rows.len();
            self.wrapped = Wrapped::new(self.shown_page(), width, false);
            if is_resized {
                self.scroll = self.wrapped.line_rows.get(top).copied().unwrap_or(0);
            }
        }
        let (has_question, has_tabs) = (!self.pinned.is_empty(), self.tab_bar.is_some());
        // Above a question, a page that does not fit gives up its blank lines.
        let is_tight = has_question
            && !has_tabs
            && (height + 1..=LONGEST_TIGHTENED).contains(&self.wrapped.loose_length);
        if self.wrapped.is_tight != is_tight {
            self.wrapped = Wrapped::new(self.shown_page(), width, is_tight);
        }
        let length = self.wrapped.rows.len();
        // Elsewhere, the blank row under the header is given up only when that saves scrolling.
        let is_full = !has_tabs && (length == height || is_tight && length > height);
        let room = if is_full { height } else { height.saturating_sub(1).max(1) };
        if let Some(mark) = self.mark.filter(|_| std::mem::take(&mut self.is_mark_new)) {
            self.scroll =
                self.wrapped.line_rows.get(mark).map_or(0, |row| row.saturating_sub(ROWS_ABOVE_A_MARK));
        }

        let top = self.scroll.min(length.saturating_sub(room));
        let commands = self.wrapped.commands.clone();
        // Commands that end a longer page are always pinned, so that they stay in one place while it scrolls.
        let ending = commands.as_ref().filter(|rows| has_question && rows.end == length && length > room);
        let are_in_view = commands.as_ref().is_some_and(|rows| rows.start >= top && rows.end <= top + room);
        let is_pinned = has_question && (ending.is_some() || !are_in_view);
        let pinned_rows = if is_pinned && self.command_in_rule(width).is_none() {
            rows(&self.pinned, width).len()
        } else {
            0
        };
        let length = ending.map_or(length, |rows| rows.start);
        self.room = room.saturating_sub(pinned_rows).max(1);
        self.wrapped.has_top_row = room < height;
        self.scroll = self.scroll.min(length.saturating_sub(self.room));
        self.rows_below = length.saturating_sub(self.scroll + self.room);
        self.wrapped.in_view = self.scroll..length - self.rows_below;
        is_pinned
    }

    /// The row under the header, unless it is given up, and then the rows in view.
    pub(super) fn body(&self, width: usize) -> Vec<Row<'static>> {
        let Wrapped { rows, line_rows: starts, in_view, has_top_row, .. } = &self.wrapped;
        let marked =
            self.mark.and_then(|mark| Some(*starts.get(mark)?..*starts.get(mark + 1).unwrap_or(&rows.len())));
        let shown = in_view.clone().map(|at| match &marked {
            Some(marked) if marked.contains(&at) => rows[at].clone().style(Style::new().reversed()),
            _ => rows[at].clone(),
        });
        let spare = (in_view.len() < self.room).then(Row::default);
        has_top_row.then(|| self.top_row(width)).into_iter().chain(shown).chain(spare).collect()
    }

    pub(super) fn top_row(&self, width: usize) -> Row<'static> {
        self.tab_bar.as_ref().and_then(|bar| line_rows(bar, width).into_iter().next()).unwrap_or_default()
    }

    /// The rule, which says how many more rows there are and which keys show them, and then what is pinned.
    pub(super) fn foot(&self, width: usize, is_pinned: bool, scrolling: Scrolling) -> Vec<Row<'static>> {
        let note = match (self.scroll, self.rows_below, scrolling) {
            (0, 0, _) => String::new(),
            (above, 0, Scrolling::With(_)) => format!(" ↑ {above} more above "),
            (above, 0, Scrolling::AfterTab) => format!(" ↑ {above} more above: Tab "),
            (_, below, Scrolling::With(key)) => format!(" ↓ {below} more below: {key} "),
            (_, below, Scrolling::AfterTab) => format!(" ↓ {below} more below: Tab "),
        };
        let command = self.command_in_rule(width).filter(|_| is_pinned);
        let mut rule = Line::new(Tone::Faint, "──");
        if let Some(command) = &command {
            rule = rule.then(Tone::Plain, " ").followed_by(command.clone()).then(Tone::Faint, " ──");
        }
        rule = rule.then(if scrolling == Scrolling::AfterTab { Tone::Faint } else { Tone::Key }, note);
        let rest = "─".repeat(width.saturating_sub(measure_text_width(&rule.text())));
        let mut foot = line_rows(&rule.then(Tone::Faint, rest), width);
        if is_pinned && command.is_none() {
            foot.extend(rows(&self.pinned, width));
        }
        foot
    }

    /// One short command is written in the rule, which saves a row.
    fn command_in_rule(&self, width: usize) -> Option<Line> {
        let [command] = <[Line; 1]>::try_from(ansi::lines(&self.pinned)).ok()?;
        (measure_text_width(&command.text()) + RULE_WITHOUT_COMMAND <= width).then_some(command)
    }
}

/// How the learner scrolls a pane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scrolling {
    With(&'static str),
    /// The other side has the keys.
    AfterTab,
}
