//! The pieces of a hands-on step that are drawn once: its task, a verdict, and a plan.

use anyhow::Result;
use maud::{Markup, html};

use super::fold;
use crate::grade::Observation;
use crate::runner::hosted::HostedTask;
use crate::runner::{CaseResult, Judgement, Scene};
use crate::terraform::plan::Release;
use crate::view::diff::DiffExtent;
use crate::view::html::{draw, phrase, prose};
use crate::view::{Length, TaskPage, scene_page, verdict_page};

pub struct TaskHtml {
    pub hints: Vec<Markup>,
    pub(super) story: Markup,
    /// What happened before the step, and the plans that a gate is tried on.
    pub(super) setting: Markup,
    pub(super) goals: Vec<Markup>,
    pub(super) why: Markup,
    /// For a lab's last step.
    pub(super) recap: Option<Markup>,
    pub(super) has_plan: bool,
}

impl TaskHtml {
    pub fn new(task: &HostedTask, scene: &Scene, at_start: &Judgement, release: &Release) -> Self {
        let (words, lab) = (task.prose(), task.lab());
        let hint = |(number, text): (usize, &&str)| draw(&scene_page::hint(text, number, words.hints.len()));
        let happenings = scene_page::happenings(&scene.happenings, DiffExtent::AroundEdits);
        let cases = TaskPage::hosted(task, &words).every_case(at_start);
        let recap =
            Some(lab.recap(release)).filter(|recap| !recap.is_empty() && scene.step + 1 == lab.steps.len());
        Self {
            hints: (1..).zip(&words.hints).map(hint).collect(),
            story: html! { div.story { (prose(words.story)) } },
            setting: html! {
                (draw(&happenings))
                @if !cases.is_empty() { (fold("cases", "The plans that your gate is tried on", &draw(&cases))) }
            },
            goals: task.task().goals.iter().map(|goal| phrase(&goal.text)).collect(),
            why: prose(words.why),
            recap: recap.map(prose),
            has_plan: task.task().gate.is_some() || trial_to_show(task, at_start).is_some(),
        }
    }
}

/// A goal that has not been judged has no sign.
pub(super) fn goal_row(is_met: Option<bool>, words: &Markup) -> Markup {
    html! {
        li.met[is_met == Some(true)].unmet[is_met == Some(false)] { (goal_sign(is_met)) div { (words) } }
    }
}

pub(super) fn goal_sign(is_met: Option<bool>) -> Markup {
    html! {
        @match is_met {
            Some(true) => span.good role="img" aria-label="Met:" { "✓" },
            Some(false) => span.bad role="img" aria-label="Not met:" { "✗" },
            None => span.faint role="img" aria-label="To do:" { "○" },
        }
    }
}

/// The goals, and the lesson's words for the first that is unmet.
pub fn verdict_html(task: &HostedTask, judgement: &Judgement) -> Markup {
    let words = task.prose();
    let page = TaskPage::hosted(task, &words);
    // Before any work, a reason is only the task again, and may give part of it away.
    let is_judged = judgement.obstacle.is_none() && !judgement.is_untouched;
    html! {
        h2 { "Goals" }
        ul.goals {
            @for (index, (goal, shortfall)) in task.task().goals.iter().zip(&judgement.shortfalls).enumerate() {
                @let label = judgement.rulings.get(index).map(CaseResult::label);
                @let is_met = (is_judged || shortfall.is_none()).then_some(shortfall.is_none());
                (goal_row(is_met, &html! {
                    (phrase(&goal.text))
                    @if let Some(label) = label { p { strong { (label) } } }
                    @else if let Some(shortfall) = shortfall.as_ref().filter(|_| is_judged) { (prose(shortfall)) }
                }))
            }
        }
        (draw(&page.findings(judgement)))
    }
}

/// That of the first unmet goal, if it runs a command, or else the first that does.
fn trial_to_show(task: &HostedTask, judgement: &Judgement) -> Option<usize> {
    let task = task.task();
    let unmet = judgement.first_unmet().map(|goal| task.goals[goal].trial);
    unmet.into_iter().chain(0..task.trials.len()).find(|trial| !task.trials[*trial].commands.is_empty())
}

pub fn plan_html(
    task: &HostedTask,
    judgement: &Judgement,
    replay: impl FnOnce(usize) -> Result<Observation>,
) -> Result<Markup> {
    let page = match trial_to_show(task, judgement).filter(|_| task.task().gate.is_none()) {
        Some(trial) => verdict_page::output(&replay(trial)?, Length::Whole),
        None => TaskPage::hosted(task, &task.prose()).in_full(judgement),
    };
    Ok(html! { h2 { "The plan, for your saved work" } (draw(&page)) })
}

pub fn failure_html(reason: &str) -> Markup {
    html! { div.notice { strong { "The host could not run this." } pre { (reason) } } }
}
