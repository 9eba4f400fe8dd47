//! A hands-on step at the terminal: it joins the workspace, its watcher, the screen and the log.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Next;
use super::session::{CurrentStep, Session};
use super::task_screen::{TaskRequest, TaskScreen};
use crate::grade::Score;
use crate::learning::progress::Help;
use crate::runner::{CheckedLab, OpenTask, Watch};
use crate::system::process::{Cancel, Editor};
use crate::view::{Length, TaskPage, verdict_page};

/// Nobody edits a file this quickly, so the editor has its own window, or has not opened.
const SHORTEST_EDIT: Duration = Duration::from_millis(700);

impl Session<'_> {
    pub(super) fn work(&mut self, checked: &CheckedLab, current: &CurrentStep) -> Result<Next> {
        let (environment, CurrentStep { lab, header, prose, scene }) = (self.environment, current);
        let pack =
            self.log.as_ref().context("a hands-on step needs a pack to keep its workspace under")?.pack();
        let task =
            OpenTask::open(environment.home, environment.engine, (pack, checked, scene.step), Some(scene))?;
        let (judge, folder, release) = (&task.judge, task.workspace.path(), &environment.engine.release);
        let (step, editor) = (judge.step(), Editor::find());
        let mut view = TaskScreen::new(
            TaskPage::of(&task, prose, &scene.happenings),
            &judge.start.files,
            editor.as_ref(),
        );
        view.notice.clone_from(&task.notice);
        self.parting.extend(task.notice.clone());
        let mut watch = Watch::new(judge.clone(), folder.to_owned());

        loop {
            let request = view.read(&self.screen, header, &mut watch)?;
            let marks = view
                .judgement
                .as_ref()
                .map_or_else(|| judge.refusal(None).marks(step), |judged| judged.marks(step));
            let done = match request {
                // Saves are not attempts: only meeting the goals, or giving up, is.
                TaskRequest::Judged if Score::of(&marks).is_perfect() => {
                    (watch.latest.iter().try_for_each(|work| task.keep_fix(work)))
                        .and_then(|()| self.record(|log| log.solved(lab, step, marks, release)))
                }
                TaskRequest::Judged => Ok(()),
                TaskRequest::Next | TaskRequest::Skip => {
                    self.results.add(lab, scene.step, &marks);
                    if matches!(request, TaskRequest::Skip) {
                        self.record(|log| log.attempted(lab, step, marks, release))?;
                    }
                    return Ok(Next::Continue);
                }
                TaskRequest::Quit => {
                    self.parting.push(format!("Your work stays in {}", folder.display()));
                    return Ok(Next::Quit);
                }
                TaskRequest::Hint => {
                    view.add_hint();
                    self.record(|log| log.helped(lab, step, Help::Hint))
                }
                TaskRequest::Edit => {
                    self.edit(editor.as_ref(), folder, &judge.task().edit).map(|reply| view.reply = reply)
                }
                TaskRequest::Shell => self.screen.suspended(|| environment.task_shell(&task, &view.page))?,
                TaskRequest::Restart => task.restart().map(|notice| view.notice = Some(notice)),
                TaskRequest::Plan => {
                    view.trial_in_view().zip(watch.latest.as_ref()).map_or(Ok(()), |(trial, work)| {
                        self.screen.browse(
                            header,
                            verdict_page::output(
                                &judge.replay(trial, work, &Cancel::default())?,
                                Length::Whole,
                            ),
                        )
                    })
                }
            };
            if let Err(error) = done {
                self.show_error(current, &error)?;
            }
        }
    }

    /// Returns what to tell the learner, if they may not have seen an editor.
    fn edit(&self, editor: Option<&Editor>, folder: &Path, file: &str) -> Result<Option<String>> {
        let path = folder.join(file);
        let Some(editor) = editor else { return Ok(Some(Editor::none_found(&path))) };
        let opened_at = Instant::now();
        self.screen.suspended(|| editor.open(folder, file))??;
        Ok((opened_at.elapsed() < SHORTEST_EDIT).then(|| {
            format!(
                "Your editor returned at once. If it has no window of its own, open {} in another editor.",
                path.display()
            )
        }))
    }
}
