//! An experiment in plain lines. The learner edits in an editor of their own.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::bench::Bench;
use crate::terminal::pane::Pane;
use crate::terminal::screen::{Expects, Frame, Input};
use crate::view::{Line, Page, Tone, what_if_page};

pub fn play(bench: &mut Bench) -> Result<()> {
    let mut pane = Pane::new(what_if_page::folder(&bench.experiment.path()).into());
    loop {
        // A result is printed once, when it is complete.
        if bench.activity().is_none() {
            pane.page = what_if_page::result(&bench.experiment);
        }
        let panel = &panel(bench);
        let mut frame = Frame { header: bench.header, pane: &mut pane, panel, expects: Expects::Command };
        let experiment = &mut bench.experiment;
        let mut news = || experiment.poll().map(|is_news| is_news.then_some(())).transpose();
        let key = match bench.screen.wait(&mut frame, &mut news)? {
            Input::Key(key) => key,
            Input::News(polled) => {
                polled?;
                continue;
            }
        };
        let was_asked = bench.take_question();
        match key {
            KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('e') => bench.open_own_editor(&bench.first_place().0)?,
            KeyCode::Char('f') => bench.notice = Some(what_if_page::folder(&bench.experiment.path()).text()),
            KeyCode::Char(key) => bench.act(key, was_asked),
            _ => {}
        }
    }
}

fn panel(bench: &Bench) -> Page {
    let (undo, edit) = (bench.undo_label(), format!("edit {}", bench.first_place().0));
    let keys = [("e", edit.as_str()), ("f", "folder"), ("a", "apply")]
        .into_iter()
        .chain(undo.as_deref().map(|label| ("u", label)))
        .chain([("r", "restart"), ("q", bench.way_out())]);
    let mut panel: Page = bench.notice.iter().map(|notice| Line::new(Tone::Strong, notice)).collect();
    match bench.activity() {
        Some(activity) => panel.add(Line::new(Tone::Strong, activity)),
        None => {
            panel.append(bench.own_editors_keys().into_iter().collect()).add(Line::of_keys(keys, Tone::Plain))
        }
    };
    panel
}
