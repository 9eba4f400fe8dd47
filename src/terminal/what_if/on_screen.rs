//! An experiment on the full screen: the keys of the editor, and those of the plan beside it.

use std::io::{Error, ErrorKind};

use anyhow::{Context, Result};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::bench::Bench;
use super::editor::EditorPane;
use super::layout::{self, Focus, ResultPane, View};
use crate::terminal::prompt::take_every_key;
use crate::terminal::screen::RawInput;
use crate::view::{Line, Page, Tone, glossary, what_if_page};

/// What needs the terminal as other screens have it.
enum Request {
    OwnEditor,
    Help,
    Leave,
}

struct Panes {
    editor: EditorPane,
    result: ResultPane,
    focus: Focus,
}

pub fn play(bench: &mut Bench) -> Result<()> {
    let mut panes = Panes {
        editor: EditorPane::open(bench.experiment.path(), &bench.experiment.files, bench.first_place())?,
        result: ResultPane::new(what_if_page::result(&bench.experiment)),
        focus: Focus::Editor,
    };
    loop {
        match panes.read(bench)? {
            Request::Leave => return Ok(()),
            Request::OwnEditor => bench.open_own_editor(&panes.editor.file().path)?,
            Request::Help => {
                let folder = what_if_page::folder(&bench.experiment.path());
                let top = [folder].into_iter().chain(bench.own_editors_keys()).collect();
                bench.screen.browse(bench.header, Page::of_parts([top, glossary::what_if_page()]))?;
            }
        }
    }
}

impl Panes {
    fn read(&mut self, bench: &mut Bench) -> Result<Request> {
        let _keys = take_every_key()?;
        loop {
            let (panel, command) = (&self.panel(bench), &bench.experiment.premise.plan_line());
            let status = bench.activity().or(self.editor.is_unsaved().then_some("Not saved yet"));
            let Self { editor, result, focus } = self;
            let mut view =
                View { header: bench.header, editor, result, focus: *focus, command, status, panel };
            let experiment = &mut bench.experiment;
            match bench
                .screen
                .wait_raw(&mut |buffer| layout::draw(&mut view, buffer), &mut || experiment.poll())?
            {
                RawInput::News => self.catch_up(bench),
                RawInput::Paste(text) => {
                    self.focus = Focus::Editor;
                    self.editor.edit(|file| file.paste(&text));
                }
                RawInput::Key(key) => {
                    if let Some(request) = self.press(key, bench)? {
                        return Ok(request);
                    }
                }
            }
        }
    }

    fn catch_up(&mut self, bench: &mut Bench) {
        let followed = self.editor.follow(&bench.experiment.files);
        if let Some(notice) = followed.unwrap_or_else(|error| Some(format!("{error:#}"))) {
            bench.notice = Some(notice);
        }
        // The last result stays until the next one is complete.
        if bench.activity().is_none() {
            self.result = ResultPane::new(what_if_page::result(&bench.experiment));
        }
    }

    fn press(&mut self, key: KeyEvent, bench: &mut Bench) -> Result<Option<Request>> {
        let was_asked = bench.take_question();
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        // In the plan, where nothing is typed, a letter needs no Ctrl.
        let is_in_plan = self.focus == Focus::Plan;
        let code = match key.code {
            KeyCode::Char(letter) if has_control || is_in_plan => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        match (code, has_control, is_in_plan) {
            (KeyCode::Char('c'), true, _) => {
                if let Err(error) = self.editor.save() {
                    bench.screen.say_afterwards(format!("Your last edits are not saved: {error:#}"));
                }
                return Err(Error::from(ErrorKind::Interrupted).into());
            }
            (KeyCode::Esc, ..) if was_asked => {}
            (KeyCode::Esc, ..) | (KeyCode::Char('q'), true, _) | (KeyCode::Char('q'), _, true) => {
                return Ok(self.save_any_typing(bench).then_some(Request::Leave));
            }
            (KeyCode::Char('o'), true, _) | (KeyCode::Char('e'), false, true) => {
                return Ok(self.save_any_typing(bench).then_some(Request::OwnEditor));
            }
            (KeyCode::Char('g'), true, _) | (KeyCode::Char('?'), _, true) | (KeyCode::F(1), ..) => {
                return Ok(Some(Request::Help));
            }
            (KeyCode::Char('s'), true, _) | (KeyCode::Char('s'), _, true) => _ = self.save(bench),
            (KeyCode::Char(letter @ ('n' | 'p')), true, _) => {
                self.editor.switch_file(letter == 'n');
                self.focus = Focus::Editor;
            }
            (KeyCode::Tab | KeyCode::BackTab, ..) => {
                self.focus = if is_in_plan { Focus::Editor } else { Focus::Plan };
            }
            (KeyCode::Char('a'), false, true) if self.editor.is_unsaved() => {
                bench.notice = Some(
                    "Nothing was applied. Press Ctrl-S to save, and read the new plan first.".to_owned(),
                );
            }
            (KeyCode::Char(letter), false, true) if letter != ' ' => {
                // A restart keeps the files, so they have to hold all that was typed.
                if !was_asked || self.save_any_typing(bench) {
                    bench.act(letter, was_asked);
                    if was_asked {
                        self.catch_up(bench);
                    }
                }
            }
            (KeyCode::PageUp | KeyCode::PageDown, ..) | (_, _, true) => self.result.scroll_by(code),
            _ => self.editor.edit(|file| file.press(key)),
        }
        Ok(None)
    }

    /// Returns whether the files are saved.
    fn save(&mut self, bench: &mut Bench) -> bool {
        let is_saved =
            bench.report(self.editor.save().context("Nothing is saved. Try again, or press Ctrl-C to quit"));
        if is_saved {
            bench.experiment.plan_again();
            self.catch_up(bench);
        }
        is_saved
    }

    fn save_any_typing(&mut self, bench: &mut Bench) -> bool {
        !self.editor.is_unsaved() || self.save(bench)
    }

    fn panel(&self, bench: &Bench) -> Page {
        let undo = bench.undo_label();
        let keys: Vec<(&str, &str)> = match self.focus {
            Focus::Editor => {
                [("Ctrl-S", "save and plan"), ("Tab", "go to the plan, to scroll, apply or undo")]
                    .into_iter()
                    .chain((self.editor.files.len() > 1).then_some(("Ctrl-N", "next file")))
                    .chain([("Ctrl-O", "your editor"), ("Ctrl-G", "help"), ("Esc", bench.way_out())])
                    .collect()
            }
            Focus::Plan => [("Tab", "go to the editor"), ("↑↓", "scroll"), ("a", "apply this plan")]
                .into_iter()
                .chain(undo.as_deref().map(|label| ("u", label)))
                .chain([("e", "your editor"), ("r", "restart"), ("?", "help"), ("Esc", bench.way_out())])
                .collect(),
        };
        let notice = bench.notice.iter().map(|notice| Line::new(Tone::Strong, notice));
        notice.chain([Line::of_keys(keys, Tone::Plain)]).collect()
    }
}
