//! The screen that follows an answer.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::history::Earlier;
use super::screen::{Header, Screen};
use super::verdict_pages::VerdictPages;
use crate::runner::{GradedStep, Scene};
use crate::view::{Line, Tone};

pub enum AfterVerdict {
    Next,
    Retry,
    Shell,
    Quit,
}

pub struct VerdictScreen<'a> {
    pub graded: &'a GradedStep,
    pub scene: &'a Scene,
    pub story: &'a str,
    /// After a quiz there is no retry, and no shell.
    pub is_final: bool,
}

impl VerdictScreen<'_> {
    pub fn read(&self, screen: &Screen, header: &Header) -> Result<AfterVerdict> {
        let pages = VerdictPages::new(self.graded, self.scene, self.story);
        let after = self.read_pages(screen, header, &pages)?;
        if matches!(after, AfterVerdict::Next | AfterVerdict::Quit) {
            screen.remember(header, Earlier::Verdict(Box::new(pages)));
        }
        Ok(after)
    }

    fn read_pages(&self, screen: &Screen, header: &Header, pages: &VerdictPages) -> Result<AfterVerdict> {
        let mut pane = pages.report();
        let missed = !self.graded.score().is_perfect() && !self.is_final;
        let keys = [("Enter", "next")]
            .into_iter()
            .chain(screen.look_back_key())
            .chain(pages.keys())
            .chain(missed.then_some(("r", "retry")))
            .chain((!self.is_final).then_some(("s", "shell")))
            .chain([("q", if self.is_final { "report" } else { screen.way_out() })]);
        let panel = Line::of_keys(keys, Tone::Plain).into();
        loop {
            match screen.read_key(header, &mut pane, &panel)? {
                KeyCode::Enter => return Ok(AfterVerdict::Next),
                KeyCode::Char('r') if missed => return Ok(AfterVerdict::Retry),
                KeyCode::Char('s') if !self.is_final => return Ok(AfterVerdict::Shell),
                KeyCode::Char('q') => return Ok(AfterVerdict::Quit),
                KeyCode::Left => screen.look_back()?,
                key => pages.show(screen, header, &mut pane, key)?,
            }
        }
    }
}
