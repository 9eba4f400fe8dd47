//! A hands-on step: its task, and how the learner's work stands against each goal.

use std::path::Path;

use super::engine_text::{Length, engine_text};
use super::scene_page::{self, typed};
use super::{Line, Page, Tone, cause_tree};
use crate::lab::{Event, Prose, Task, TaskKind};
use crate::plan::Product;
use crate::runner::{Happening, Judgement};

pub struct TaskPage<'a> {
    pub task: &'a Task,
    pub prose: &'a Prose<'a>,
    pub happenings: &'a [Happening],
    pub workspace: &'a Path,
    pub product: Product,
}

impl TaskPage<'_> {
    /// The task leads until the learner starts work. After that, the result does.
    pub fn page(&self, judgement: Option<&Judgement>) -> Page {
        let mut page = Page::default();
        match judgement {
            Some(judgement) if judgement.is_met() => {
                page.append(self.report(judgement)).gap().append(self.evidence(judgement, 0))
            }
            Some(judgement) if !judgement.is_untouched => {
                page.append(self.report(judgement)).heading("The task").append(self.brief())
            }
            _ => page.append(self.brief()).gap().append(self.goals(judgement)),
        };
        page
    }

    /// The result alone, or the task if work has not started.
    pub fn report(&self, judgement: &Judgement) -> Page {
        let mut page = self.goals(Some(judgement));
        if judgement.is_met() {
            page.gap().markdown(self.prose.why, 0);
        } else if judgement.is_untouched {
            return self.page(Some(judgement));
        } else {
            page.gap().append(self.trouble(judgement));
        }
        page
    }

    pub fn brief(&self) -> Page {
        let mut page = scene_page::story(self.prose.story);
        page.gap().append(scene_page::happenings(self.happenings, false)).gap();
        let (label, path) = match self.task.kind {
            TaskKind::Fix => ("Edit ", self.workspace.join(&self.task.edit)),
            TaskKind::Operate => ("Work in ", self.workspace.to_owned()),
        };
        page.add(Line::new(Tone::Faint, label).then(Tone::Strong, from_home(&path)));
        page
    }

    pub fn goals(&self, judgement: Option<&Judgement>) -> Page {
        let mut page = Page::default();
        for (index, goal) in self.task.goals.iter().enumerate() {
            let shortfall = judgement.map(|judgement| &judgement.shortfalls[index]);
            let mark = match shortfall {
                None => Line::new(Tone::Faint, "· "),
                Some(None) => Line::new(Tone::Good, "✔ "),
                Some(Some(_)) => Line::new(Tone::Bad, "✘ "),
            };
            page.add(mark.inline(&goal.text).indented(2).hanging(2));
            // Before any work, the reason is only the task again, and may give part of it away.
            let has_reasons =
                judgement.is_some_and(|judgement| judgement.obstacle.is_none() && !judgement.is_untouched);
            if let Some(shortfall) = shortfall.and_then(Option::as_ref).filter(|_| has_reasons) {
                page.markdown(shortfall, 6);
            }
        }
        page
    }

    /// Why the first unmet goal is unmet.
    fn trouble(&self, judgement: &Judgement) -> Page {
        let mut page = Page::default();
        if let Some(obstacle) = &judgement.obstacle {
            return engine_text(obstacle, Length::Brief);
        }
        let goal = &self.task.goals[judgement.first_unmet().unwrap_or_default()];
        if judgement.ignored_state {
            page.markdown("**State in your workspace has changed, and that counts for nothing.** Your files are planned against the state that the step began with, as a teammate's would be.", 0).gap();
        }
        let advice = self.prose.unmet.get(goal.name.as_str()).copied().unwrap_or_default();
        let evidence = self.evidence(judgement, goal.trial);
        // An error may have nothing to do with the goal, so it comes before the advice.
        if judgement.trials[goal.trial].as_ref().is_ok_and(|seen| seen.failure().is_none()) {
            page.markdown(advice, 0).gap().append(evidence);
        } else {
            page.append(evidence).gap().markdown(advice, 0);
        }
        page
    }

    /// What a trial did to a copy of the work, and what came of it.
    fn evidence(&self, judgement: &Judgement, trial: usize) -> Page {
        let mut page = Page::default();
        let seen = match &judgement.trials[trial] {
            Ok(seen) => seen,
            Err(error) => return engine_text(error, Length::Brief),
        };
        if !seen.runs.is_empty() {
            page.add(Line::new(Tone::Faint, "# planlab ran this on a copy:"));
        }
        for setup in self.task.trials[trial].setup.iter().filter(|setup| setup.is_shown) {
            match &setup.event {
                Event::Run { command, .. } => {
                    page.add(typed(&format!("{} {command}", self.product.program()), Tone::Plain))
                }
                Event::Console(order) => page.add(typed(&format!("planlab cloud {order}"), Tone::Plain)),
                _ => continue,
            };
        }
        for run in &seen.runs {
            page.add(typed(&run.line, Tone::Plain));
            if run.failed() {
                let errors = run.events.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
                let errors: Vec<String> = errors.map(ToString::to_string).collect();
                let text = if errors.is_empty() { run.output.clone() } else { errors.join("\n") };
                page.append(engine_text(&text, Length::Brief));
            } else {
                page.append(
                    run.headline().map(|line| Line::new(Tone::Faint, line).indented(2)).into_iter().collect(),
                );
                page.append(cause_tree(&run.explanation).collect());
            }
        }
        page
    }
}

/// With `~` for the user's home, so that it fits on one row.
fn from_home(path: &Path) -> String {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    match home.and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", rest.display()),
        None => path.display().to_string(),
    }
}
