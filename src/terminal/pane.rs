//! A page that scrolls, and in which a line can be found. On a wide screen it can have a second page beside it.

use crossterm::event::KeyCode;

use super::pane_rows::Wrapped;
use crate::view::{Line, Page, Sides, ansi};

#[derive(Default)]
pub struct Pane {
    pub page: Page,
    /// This stays in view above the page.
    pub tab_bar: Option<Line>,
    /// The first row in view. Drawing keeps it inside the page.
    pub scroll: usize,
    /// The commands that a question is about. They are drawn above the panel whenever the page does not show them.
    pub(super) pinned: Page,
    pub(super) beside: Option<Box<Pane>>,
    /// What replaces `page` while the other pane is beside it.
    pub(super) wide_page: Option<Page>,
    pub(super) arrangement: Arrangement,
    /// Which side has the keys that scroll. `None` if the last drawing had only one side.
    pub(super) focus: Option<Side>,
    /// The line that the learner is pointed to. The next drawing brings it into view.
    pub(super) mark: Option<usize>,
    pub(super) is_mark_new: bool,
    pub(super) wrapped: Wrapped,
    /// How many rows the last drawing had room for, and how many more there were below.
    pub(super) room: usize,
    pub(super) rows_below: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Beside,
}

/// Where a pane and the panel go, when there are two sides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// The panel is under both sides.
    #[default]
    Left,
    Right,
    /// The panel is under this pane alone, so the other side has the whole height.
    LeftWithPanel,
}

impl Pane {
    pub fn new(page: Page) -> Self {
        Self { page, ..Self::default() }
    }

    /// `whole` on a narrow screen, and its two sides on a wide one.
    pub fn divided(whole: Page, sides: Option<Sides>) -> Self {
        let Some(Sides { left, right }) = sides else { return Self::new(whole) };
        Self { wide_page: Some(left), ..Self::new(whole).with_beside(right) }
    }

    /// With a second page to its right, which only a wide screen shows.
    pub fn with_beside(mut self, page: Page) -> Self {
        self.set_beside(page);
        self
    }

    /// Changes the second page, and keeps how far it is scrolled.
    pub fn set_beside(&mut self, page: Page) {
        self.beside.get_or_insert_default().page = page;
    }

    /// Adds to the end of the page, and scrolls there.
    pub fn append(&mut self, addition: &Page) {
        for page in [&mut self.page].into_iter().chain(&mut self.wide_page) {
            page.gap().append(addition.clone());
        }
        self.scroll_to_end();
    }

    pub fn scroll_to_end(&mut self) {
        self.scroll = usize::MAX;
        self.focus = self.focus.and(Some(Side::Own));
    }

    pub(super) fn shown_page(&self) -> &Page {
        self.wide_page.as_ref().filter(|_| self.focus.is_some()).unwrap_or(&self.page)
    }

    pub(super) fn set_divided(&mut self, is_divided: bool) {
        if self.focus.is_some() != is_divided {
            self.focus = is_divided.then_some(Side::Own);
            // The lines are other lines now.
            self.mark.take_if(|_| self.wide_page.is_some());
        }
    }

    pub(super) fn overflows(&self) -> bool {
        self.scroll > 0 || self.rows_below > 0
    }

    /// The other side, if keys can reach it. Beside a tab is another tab, which has to be opened first.
    fn other_side(&self) -> Option<&Self> {
        self.beside.as_deref().filter(|_| self.focus.is_some() && self.tab_bar.is_none())
    }

    /// A side that is all in view leaves the keys to the other.
    pub(super) fn scrolled_side(&self) -> Side {
        let is_wanted = self.focus == Some(Side::Beside) || !self.overflows();
        if is_wanted && self.other_side().is_some_and(Self::overflows) { Side::Beside } else { Side::Own }
    }

    /// Returns the key if it does not scroll.
    pub(super) fn scroll_by(&mut self, key: KeyCode) -> Option<KeyCode> {
        let side = self.scrolled_side();
        if matches!(key, KeyCode::Tab | KeyCode::BackTab) && self.other_side().is_some_and(Self::overflows) {
            self.focus = Some(if side == Side::Own { Side::Beside } else { Side::Own });
            return None;
        }
        if let Some(beside) = self.beside.as_mut().filter(|_| side == Side::Beside) {
            return beside.scroll_by(key);
        }
        let leap = self.room.saturating_sub(2).max(1);
        self.scroll = match key {
            KeyCode::Down => self.scroll.saturating_add(1),
            KeyCode::Up => self.scroll.saturating_sub(1),
            KeyCode::Char(' ') if self.rows_below == 0 => 0,
            KeyCode::PageDown | KeyCode::Char(' ') => self.scroll.saturating_add(leap),
            KeyCode::PageUp => self.scroll.saturating_sub(leap),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Char(letter) => return Some(KeyCode::Char(letter.to_ascii_lowercase())),
            key => return Some(key),
        };
        None
    }

    /// Lines are numbered through this page, and then through the one beside it while that is shown.
    pub fn point_to(&mut self, line: Option<usize>) {
        (self.mark, self.is_mark_new) = (line, true);
        if self.other_side().is_some() {
            let own_lines = ansi::lines(self.shown_page()).len();
            let other = self.mark.take_if(|line| *line >= own_lines).map(|line| line - own_lines);
            self.beside.iter_mut().for_each(|beside| beside.point_to(other));
            self.focus = Some(if other.is_some() { Side::Beside } else { Side::Own });
        }
    }

    pub(super) fn marked(&self) -> Option<usize> {
        self.mark.or_else(|| Some(self.wrapped.line_rows.len() + self.other_side()?.mark?))
    }

    /// The positions of the lines that `is_wanted` accepts.
    pub fn find(&self, is_wanted: impl Fn(&Line) -> bool) -> Vec<usize> {
        let lines =
            [self].into_iter().chain(self.other_side()).flat_map(|pane| ansi::lines(pane.shown_page()));
        lines.enumerate().filter(|(_, line)| is_wanted(line)).map(|(at, _)| at).collect()
    }

    /// The marked line while it is in view.
    fn mark_in_view(&self) -> Option<usize> {
        let (in_view, rows) = (self.scroll..self.scroll + self.room, &self.wrapped.line_rows);
        let own = self.mark.filter(|mark| rows.get(*mark).is_none_or(|row| in_view.contains(row)));
        own.or_else(|| Some(rows.len() + self.other_side()?.mark_in_view()?))
    }

    /// On the side that scrolls.
    pub fn first_in_view(&self) -> usize {
        match self.other_side().filter(|_| self.scrolled_side() == Side::Beside) {
            Some(other) => self.wrapped.line_rows.len() + other.first_in_view(),
            None => self.wrapped.line_rows.partition_point(|row| *row < self.scroll),
        }
    }

    /// Points to the next of these lines, or the one before, and starts again after the last.
    pub fn step_through(&mut self, lines: &[usize], is_forward: bool) {
        if is_forward {
            self.point_from(lines, self.mark_in_view().map_or(self.first_in_view(), |mark| mark + 1));
        } else {
            let from = self.mark_in_view().unwrap_or(self.first_in_view());
            self.point_to(lines.iter().rfind(|line| **line < from).or(lines.last()).copied());
        }
    }

    /// Points to the first of these lines that is not above `from`, or else to the first of all.
    pub(super) fn point_from(&mut self, lines: &[usize], from: usize) {
        self.point_to(lines.iter().find(|line| **line >= from).or(lines.first()).copied());
    }
}
