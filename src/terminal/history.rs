//! The verdicts of this sitting, and the screen that goes back through them. It records nothing.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::pane::Pane;
use super::screen::{Header, Screen};
use super::verdict_pages::VerdictPages;
use crate::view::{Line, Page, Tone};

#[derive(Default)]
pub struct History(Vec<(Header, Earlier)>);

pub enum Earlier {
    Verdict(Box<VerdictPages>),
    /// The goals of a hands-on step that were met, and the explanation.
    Work(Page),
}

impl Screen {
    pub(super) fn remember(&self, header: &Header, earlier: Earlier) {
        let header = Header { title: header.title.clone(), position: header.position.clone() };
        self.history.borrow_mut().0.push((header, earlier));
    }

    /// For a line of keys, if there is a verdict to go back to.
    pub fn look_back_key(&self) -> Option<(&'static str, &'static str)> {
        (!self.history.borrow().0.is_empty()).then_some(("←", "earlier"))
    }

    /// Shows the latest verdict, and lets the learner move through the others. With none, it returns at once.
    pub fn look_back(&self) -> Result<()> {
        let history = &self.history.borrow().0;
        let mut at = history.len().saturating_sub(1);
        // Going on from the latest verdict leads back to the present.
        while let Some((header, earlier)) = history.get(at) {
            let (mut pane, pages) = match earlier {
                Earlier::Verdict(pages) => (pages.report(), Some(pages)),
                Earlier::Work(page) => (Pane::new(page.clone()), None),
            };
            let keys = [("Enter", "return")]
                .into_iter()
                .chain((at > 0).then_some(("←", "earlier")))
                .chain((at + 1 < history.len()).then_some(("→", "later")))
                .chain(pages.into_iter().flat_map(|pages| pages.keys()));
            let mut panel: Page =
                Line::new(Tone::Strong, format!("Earlier verdict {} of {}", at + 1, history.len())).into();
            panel.add(Line::of_keys(keys, Tone::Plain));
            at = loop {
                match (self.read_key(header, &mut pane, &panel)?, pages) {
                    (KeyCode::Enter | KeyCode::Esc | KeyCode::Char('q'), _) => return Ok(()),
                    (KeyCode::Left, _) if at > 0 => break at - 1,
                    (KeyCode::Right, _) => break at + 1,
                    (key, Some(pages)) => pages.show(self, header, &mut pane, key)?,
                    (_, None) => {}
                }
            };
        }
        Ok(())
    }
}
