//! Moves through a list of choices.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::pane::Pane;
use super::screen::{Expects, Frame, Header, Screen};
use crate::view::Page;
use crate::view::home_page::Menu;

impl Screen {
    /// Returns the next key, or `None` if it only changed the choice.
    pub(super) fn choose(
        &self,
        (header, pane, panel): (&Header, &mut Pane, &Page),
        menu: &Menu,
        chosen: &mut usize,
        expects: Expects,
    ) -> Result<Option<KeyCode>> {
        let last = menu.choice_count().saturating_sub(1);
        *chosen = (*chosen).min(last);
        pane.page = menu.page(Some(*chosen));
        pane.point_to(menu.line_of(*chosen));
        *chosen = match self.read(&mut Frame { header, pane, panel, expects })? {
            KeyCode::Down | KeyCode::Tab => Some(*chosen + 1).filter(|next| *next <= last).unwrap_or(0),
            KeyCode::Up | KeyCode::BackTab => chosen.checked_sub(1).unwrap_or(last),
            key => return Ok(Some(key)),
        };
        Ok(None)
    }
}
