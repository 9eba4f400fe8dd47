//! A hands-on step: its task, and how the learner's work stands against each goal.

use std::path::Path;

use super::diff::{self, DiffExtent};
use super::engine_text::{Length, engine_text};
use super::gate_page::last_words;
use super::scene_page::{self, typed};
use super::{Line, Page, Tone, long_plan};
use crate::grade::Verb;
use crate::lab::{Prose, SetupEvent, Task, TaskKind};
use crate::runner::hosted::HostedTask;
use crate::runner::{CaseResult, Judgement, OpenTask, SetupShown, TrialError};
use crate::terraform::plan::Product;
use crate::text::Files;

pub struct TaskPage<'a> {
    pub task: &'a Task,
    pub prose: &'a Prose<'a>,
    pub happenings: &'a [SetupShown],
    pub workspace: &'a Path,
    pub product: Product,
    /// The files that the workspace began with.
    start: &'a Files,
    has_practice_backend: bool,
}

impl<'a> TaskPage<'a> {
    pub fn of(open: &'a OpenTask, prose: &'a Prose, happenings: &'a [SetupShown]) -> Self {
        let (task, product) = (open.judge.task(), open.judge.engine.release.product);
        let (start, has_practice_backend) =
            (&open.judge.start.files, open.judge.lab().has_practice_backend());
        Self {
            task,
            prose,
            happenings,
            workspace: open.workspace.path(),
            product,
            start,
            has_practice_backend,
        }
    }

    /// For a class, whose learners have no folder that they could open.
    pub fn hosted(task: &'a HostedTask, prose: &'a Prose) -> Self {
        Self {
            task: task.task(),
            prose,
            happenings: &[],
            workspace: Path::new(""),
            product: task.product(),
            start: task.start(),
            has_practice_backend: false,
        }
    }

    /// What goes under the goals: why the first unmet one is unmet, or the run that met them.
    pub fn findings(&self, judgement: &Judgement) -> Page {
        match (judgement.is_met(), &self.task.gate) {
            (true, None) => self.evidence(judgement, 0),
            (false, _) if !judgement.is_untouched => self.trouble(judgement),
            _ => Page::default(),
        }
    }

    /// The task leads until the learner starts work. After that, the result does.
    pub fn page(&self, judgement: Option<&Judgement>) -> Page {
        let mut page = Page::default();
        match judgement {
            Some(judgement) if judgement.is_met() && self.task.gate.is_some() => {
                page.append(self.report(judgement))
            }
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
        let mut page = Page::of_markdown(self.prose.story);
        page.gap().append(scene_page::happenings(self.happenings, DiffExtent::Whole)).gap();
        let (label, path) = match self.task.kind {
            TaskKind::Fix | TaskKind::Gate => ("Edit ", self.workspace.join(&self.task.edit)),
            TaskKind::Operate => ("Work in ", self.workspace.to_owned()),
        };
        page.add(Line::new(Tone::Faint, label).then(Tone::Strong, from_home(&path)));
        if self.has_practice_backend {
            page.add(Line::new(Tone::Faint, "Only planlab's shell has the backend's address and password."));
        }
        page
    }

    pub fn goals(&self, judgement: Option<&Judgement>) -> Page {
        let mut page = Page::default();
        if let Some(gate) = judgement
            .and_then(|judged| judged.gate.as_ref())
            .filter(|gate| gate.source.path != self.task.edit)
        {
            page.add(Line::new(
                Tone::Faint,
                format!("# judging {}, in place of {}", gate.source.path, self.task.edit),
            ));
        }
        let labels: Vec<String> =
            judgement.iter().flat_map(|judged| &judged.rulings).map(CaseResult::label).collect();
        let width = labels.iter().map(|label| label.len() + 2).max().unwrap_or(0);
        for (index, goal) in self.task.goals.iter().enumerate() {
            let shortfall = judgement.map(|judgement| &judgement.shortfalls[index]);
            let mark = match shortfall {
                None => Line::new(Tone::Faint, "· "),
                Some(None) => Line::new(Tone::Good, "✔ "),
                Some(Some(_)) => Line::new(Tone::Bad, "✘ "),
            };
            let label = labels.get(index);
            let line = mark.column(Tone::Strong, label.map_or("", String::as_str), width).inline(&goal.text);
            page.add(line.indented(2).hanging(2 + width));
            // Before any work, the reason is only the task again, and may give part of it away.
            let has_reasons =
                judgement.is_some_and(|judgement| judgement.obstacle.is_none() && !judgement.is_untouched);
            if let Some(shortfall) =
                shortfall.and_then(Option::as_ref).filter(|_| has_reasons && label.is_none())
            {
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
        let index = judgement.first_unmet().unwrap_or_default();
        let goal = &self.task.goals[index];
        if judgement.ignored_state {
            page.markdown("**The state in your folder has changed, but this step does not use it.** planlab plans your configuration with the state from the start of the step, which is what a teammate would have.", 0).gap();
        }
        let advice = self.prose.unmet.get(goal.name.as_str()).copied().unwrap_or_default();
        if let (Some(case), Some(gate), Some(policy)) =
            (self.cases(judgement).nth(index), &judgement.gate, self.task.policy())
        {
            return case.miss(gate, policy, advice);
        }
        let evidence = self.evidence(judgement, goal.trial);
        match &judgement.trials[goal.trial] {
            Err(TrialError { said: None, .. }) => &mut page,
            Ok(seen) if seen.failure().is_none() => page.markdown(advice, 0).gap().append(evidence),
            // An error may have nothing to do with the goal, so it comes before the advice.
            _ => page.append(evidence).gap().markdown(advice, 0),
        };
        page
    }

    /// What a trial did to a copy of the work, and what came of it.
    fn evidence(&self, judgement: &Judgement, trial: usize) -> Page {
        let mut page = Page::default();
        let seen = match &judgement.trials[trial] {
            Ok(seen) => seen,
            Err(TrialError { said, .. }) => {
                let said = said.as_deref().unwrap_or_default();
                return if judgement.gate.is_some() {
                    last_words(said)
                } else {
                    engine_text(said, Length::Brief)
                };
            }
        };
        if let Some(change) = &self.task.trials[trial].change {
            page.add(Line::new(Tone::Faint, "# planlab made this change in a copy, and ran this there:"));
            page.append(diff::changes(
                self.start,
                &self.start.clone().under(change),
                DiffExtent::EditedLines,
            ));
        } else if !seen.runs.is_empty() {
            page.add(Line::new(Tone::Faint, "# planlab ran this on a copy:"));
        }
        for setup in self.task.trials[trial].setup.iter().filter(|setup| setup.is_shown) {
            match &setup.event {
                SetupEvent::Run { command, .. } => page.add(typed(
                    &match &judgement.gate {
                        Some(gate) if command.verb == Verb::Gate => gate.line(command),
                        _ => command.line(self.product),
                    },
                    Tone::Plain,
                )),
                SetupEvent::Note(text) => page.add(scene_page::note(text)),
                SetupEvent::Console(order) => page.add(typed(&format!("planlab cloud {order}"), Tone::Plain)),
                _ => continue,
            };
        }
        for run in &seen.runs {
            page.add(typed(&run.line, Tone::Plain));
            if judgement.gate.is_some() {
                page.append(last_words(&run.output))
                    .add(Line::new(Tone::Faint, format!("(exit code {})", run.exit_code)).indented(2));
            } else if run.failed() {
                let errors = run.events.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
                let errors: Vec<String> = errors.map(ToString::to_string).collect();
                let text = if errors.is_empty() { run.output.clone() } else { errors.join("\n") };
                page.append(engine_text(&text, Length::Brief));
            } else if matches!(run.verb, Verb::Plain("output") | Verb::TEST) {
                page.append(engine_text(&run.output, Length::Brief));
            } else {
                page.append(
                    run.headline().map(|line| Line::new(Tone::Faint, line).indented(2)).into_iter().collect(),
                );
                page.append(long_plan::overview(&run.explanation));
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
