//! The screen of a hands-on step, which redraws itself as the learner saves.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::history::Earlier;
use super::pane::Pane;
use super::screen::{Expects, Frame, Header, Input, Screen};
use crate::lab::TaskKind;
use crate::runner::{Judgement, Watch, WatchEvent};
use crate::system::process::Editor;
use crate::text::Files;
use crate::view::{Line, Page, TaskPage, Tone, diff, glossary, scene_page};

pub enum TaskRequest {
    /// The work has just been judged.
    Judged,
    Edit,
    Shell,
    Hint,
    Plan,
    Restart,
    Next,
    Skip,
    Quit,
}

pub struct TaskScreen<'a> {
    pub page: TaskPage<'a>,
    pub judgement: Option<Judgement>,
    /// A message from planlab, shown above the page until the next save.
    pub notice: Option<String>,
    /// What a key did, or why it did nothing. It is shown in the panel until the next key.
    pub reply: Option<String>,
    start: &'a Files,
    editor: Option<&'a Editor>,
    hints_shown: usize,
    is_judging: bool,
    pane: Pane,
}

impl<'a> TaskScreen<'a> {
    pub fn new(page: TaskPage<'a>, start: &'a Files, editor: Option<&'a Editor>) -> Self {
        Self {
            page,
            judgement: None,
            notice: None,
            reply: None,
            start,
            editor,
            hints_shown: 0,
            is_judging: true,
            pane: Pane::default(),
        }
    }

    pub fn add_hint(&mut self) {
        self.hints_shown += 1;
        self.pane.scroll_to_end();
    }

    pub fn read(&mut self, screen: &Screen, header: &Header, watch: &mut Watch) -> Result<TaskRequest> {
        loop {
            self.pane.page = self.whole_page();
            let mut files = Page::default();
            files.heading("Your files").append(self.files(watch));
            self.pane.set_beside(files);
            let panel = &self.panel(screen);
            let mut frame = Frame { header, pane: &mut self.pane, panel, expects: Expects::Command };
            let key = match screen.wait(&mut frame, &mut || watch.poll())? {
                Input::Key(key) => key,
                Input::News(WatchEvent::Judging) => {
                    self.is_judging = true;
                    continue;
                }
                Input::News(WatchEvent::Judged(judgement)) => {
                    self.reply.take_if(|_| !judgement.is_untouched);
                    self.notice.take_if(|_| !judgement.is_untouched);
                    if self.judgement.is_none() && judgement.is_met() {
                        self.notice =
                            Some("This is your earlier work. Press r to start the step again.".to_owned());
                    }
                    (self.judgement, self.is_judging, self.pane.scroll) = (Some(judgement), false, 0);
                    return Ok(TaskRequest::Judged);
                }
            };
            self.reply = None;
            return Ok(match key {
                KeyCode::Enter if self.is_met() => {
                    screen.remember(header, Earlier::Work(self.page.page(self.judgement.as_ref())));
                    TaskRequest::Next
                }
                KeyCode::Left if screen.look_back_key().is_some() => {
                    screen.look_back()?;
                    continue;
                }
                KeyCode::Char('e') => TaskRequest::Edit,
                KeyCode::Char('s') => TaskRequest::Shell,
                KeyCode::Char('h') if self.has_hints() => TaskRequest::Hint,
                KeyCode::Char('p') if self.has_output() && self.page.task.gate.is_none() => TaskRequest::Plan,
                KeyCode::Char('r') => TaskRequest::Restart,
                KeyCode::Char('n') if !self.is_met() => TaskRequest::Skip,
                KeyCode::Char('q') => TaskRequest::Quit,
                key => {
                    match key.as_char().and_then(|key| self.side_page(key, watch)) {
                        Some(page) => screen.browse(header, page)?,
                        None if !super::is_plain() && screen.navigate(header, &mut self.pane, key)? => {}
                        None => self.reply = Some(self.what_to_press().to_owned()),
                    }
                    continue;
                }
            });
        }
    }

    /// What a key shows, if it is one that only shows something.
    fn side_page(&self, key: char, watch: &Watch) -> Option<Page> {
        Some(match (key, &self.judgement) {
            ('p', Some(judgement)) if self.has_output() => self.page.in_full(judgement),
            ('v', Some(judgement)) if self.has_cases() => self.page.every_case(judgement),
            ('v', _) => self.files(watch),
            ('?', _) => glossary::task_page(),
            _ => return None,
        })
    }

    fn files(&self, watch: &Watch) -> Page {
        let now = watch.latest.as_ref().map_or(self.start, |latest| &latest.snapshot.files);
        diff::work(self.start, now, &self.page.task.edit)
    }

    fn what_to_press(&self) -> &'static str {
        match self.page.task.kind {
            _ if self.is_met() => "Press Enter to go on.",
            _ if self.is_judging => "Wait for the check to end. Enter goes on when every goal is met.",
            TaskKind::Operate => "A goal is not met yet. Press s for a shell, or n to skip this step.",
            TaskKind::Fix | TaskKind::Gate => {
                "A goal is not met yet. Edit the file, or press n to skip this step."
            }
        }
    }

    fn has_cases(&self) -> bool {
        self.judgement.as_ref().is_some_and(|judgement| !judgement.rulings.is_empty())
    }

    /// The trial that the learner would want to see in full.
    pub fn trial_in_view(&self) -> Option<usize> {
        let task = self.page.task;
        let unmet = self.judgement.as_ref()?.first_unmet().map(|goal| task.goals[goal].trial);
        unmet.into_iter().chain(0..task.trials.len()).find(|trial| !task.trials[*trial].commands.is_empty())
    }

    fn is_met(&self) -> bool {
        self.judgement.as_ref().is_some_and(Judgement::is_met)
    }

    fn has_hints(&self) -> bool {
        self.hints_shown < self.page.prose.hints.len() && !self.is_met()
    }

    fn has_output(&self) -> bool {
        self.trial_in_view().is_some()
            && self.judgement.as_ref().is_some_and(|judged| judged.obstacle.is_none())
    }

    fn whole_page(&self) -> Page {
        let mut page: Page = self.notice.iter().map(|notice| Line::new(Tone::Strong, notice)).collect();
        page.gap().append(self.page.page(self.judgement.as_ref()));
        let hints = if self.is_met() { &[] } else { self.page.prose.hints.as_slice() };
        for (number, hint) in (1..=self.hints_shown).zip(hints) {
            page.gap().append(scene_page::hint(hint, number, hints.len()));
            if number == hints.len() {
                page.gap().add(Line::new(
                    Tone::Faint,
                    "Do you need more help? In the shell, `planlab solution` shows one way.",
                ));
            }
        }
        page
    }

    fn panel(&self, screen: &Screen) -> Page {
        let status = match (self.page.task.kind, self.editor.is_some()) {
            _ if self.is_judging => "Checking…",
            _ if self.is_met() => "Every goal is met.",
            (TaskKind::Fix | TaskKind::Gate, true) => "Press e, or use any editor. Each save is checked.",
            (TaskKind::Fix | TaskKind::Gate, false) => "Open the file in any editor. Each save is checked.",
            (TaskKind::Operate, _) => "Press s for a shell in your folder. Type exit to come back.",
        };
        let keys = [
            ("Enter", "next", self.is_met()),
            ("←", "earlier", screen.look_back_key().is_some()),
            ("e", "edit", true),
            ("s", "shell", true),
            ("v", if self.has_cases() { "cases" } else { "files" }, true),
            ("p", "plan", self.has_output()),
            ("h", "hint", self.has_hints()),
            ("r", "restart", true),
            ("n", "skip", !self.is_met()),
            ("q", screen.way_out(), true),
        ];
        let keys =
            keys.into_iter().filter_map(|(key, action, is_offered)| is_offered.then_some((key, action)));
        let is_editing = !self.is_met() && self.page.task.kind != TaskKind::Operate;
        let how = self
            .editor
            .and_then(|editor| editor.keys)
            .filter(|_| is_editing)
            .map(|keys| Line::new(Tone::Faint, keys));
        [Line::new(Tone::Strong, status)]
            .into_iter()
            .chain(how)
            .chain(self.reply.iter().map(|reply| Line::new(Tone::Caution, reply)))
            .chain([Line::of_keys(keys, Tone::Plain)])
            .collect()
    }
}
