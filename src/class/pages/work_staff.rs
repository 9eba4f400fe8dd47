//! Hands-on steps on the control page and the projector.

use maud::{Markup, html};

use super::panes::{card, columns, pane, panes};
use super::work_html::{goal_row, goal_sign};
use super::{ClassView, Drawing, button, fold};
use crate::class::InstructorAction;
use crate::class::event::{LearnerId, Panel};
use crate::class::state::Phase;
use crate::class::work::{Check, Desk, DeskState, PreparedTask, Sample};
use crate::text::{Files, counted};
use crate::view::diff::{self, DiffExtent};
use crate::view::html::{draw, phrase};

/// The projector has room for about this many.
const MOST_COMMANDS: usize = 12;

/// The files that can be edited, at the start and in this sample.
fn before_and_after(task: &PreparedTask, sample: &Sample) -> [Files; 2] {
    let mut before = Files::default();
    for file in task.hosted.files().into_iter().filter(|file| file.is_editable) {
        before.insert(file.path, file.text.unwrap_or_default().into_bytes());
    }
    let mut after = before.clone();
    for (path, text) in &sample.files {
        match text {
            Some(text) => after.insert(path, text.as_bytes()),
            None => after.remove(path),
        }
    }
    [before, after]
}

fn changes(task: &PreparedTask, sample: &Sample) -> Markup {
    let [before, after] = before_and_after(task, sample);
    html! {
        @if sample.files.is_empty() { p.faint { "No file has been edited." } }
        @else { (draw(&diff::changes(&before, &after, DiffExtent::AroundEdits))) }
    }
}

fn sample_goals(task: &PreparedTask, sample: &Sample) -> Markup {
    html! { ul.goals { @for (goal, is_met) in task.html.goals.iter().zip(&sample.met) { (goal_row(Some(*is_met), goal)) } } }
}

impl ClassView<'_> {
    /// The hands-on step at this stop, once it is ready.
    pub(super) fn task(&self, stop: usize) -> Option<&PreparedTask> {
        self.steps.task(stop).map(|task| &**task)
    }

    /// The last check of each learner who has begun.
    fn checks(&self, stop: usize) -> impl Iterator<Item = &Check> {
        let works = self.class.polls[stop].works.values();
        works.filter_map(|progress| progress.check.as_ref()).filter(|check| !check.is_untouched)
    }

    /// How many have met each goal, and how many have begun.
    pub(super) fn goal_counts(&self, stop: usize, task: &PreparedTask) -> (Vec<usize>, usize) {
        let met = |goal: usize| {
            self.checks(stop).filter(|check| check.marks.get(goal).is_some_and(|mark| mark.correct)).count()
        };
        ((0..task.html.goals.len()).map(met).collect(), self.checks(stop).count())
    }

    pub(super) fn goal_tally(&self, stop: usize, task: &PreparedTask) -> Markup {
        let (counts, begun) = self.goal_counts(stop, task);
        html! {
            ul.goals {
                @for (goal, count) in task.html.goals.iter().zip(counts) {
                    li { div { (goal) } @if begun > 0 { span.goal-count { (count) " of " (begun) " met it" } } }
                }
            }
        }
    }

    pub(super) fn work_turnout(&self, stop: usize) -> String {
        let (learners, begun) = (&self.class.learners, self.class.polls[stop].works.len());
        let done = learners.keys().filter(|id| self.class.has_solved(stop, **id)).count();
        format!("{begun} of {} have begun, and {done} met every goal", learners.len())
    }

    /// The projector's middle, and the line under them.
    pub(super) fn work_stage(&self, stop: usize, task: &PreparedTask) -> (Markup, String) {
        let (poll, html) = (&self.class.polls[stop], &task.html);
        match (poll.phase, poll.panel, &html.recap) {
            (Phase::Revealed, Panel::Recap, Some(recap)) => {
                (panes(&html! { div.slide { (recap) } }, None), "To remember".to_owned())
            }
            (Phase::Revealed, ..) => {
                let why = html! { @if html.why.0.is_empty() { (html.story) } @else { (html.why) } };
                (columns(&[&pane(&why), &card(&self.goal_tally(stop, task))]), self.work_turnout(stop))
            }
            _ => {
                let goals = html! {
                    h2 { "Do this in your own browser" }
                    ul.goals { @for goal in &html.goals { (goal_row(None, goal)) } }
                    @for hint in html.hints.iter().take(poll.hints) { (hint) }
                };
                (columns(&[&pane(&html.story), &card(&goals)]), self.work_turnout(stop))
            }
        }
    }

    /// One learner's work in place of the stage, if the instructor has put any there.
    pub(super) fn projected_work(&self) -> Option<(Markup, String)> {
        let (stop, _, sample) = self.class.projected.as_ref()?;
        let task = self.task(*stop)?;
        let commands = &sample.commands[sample.commands.len().saturating_sub(MOST_COMMANDS)..];
        let work = html! {
            (changes(task, sample))
            @if !commands.is_empty() { div.listing translate="no" { @for line in commands { div.hang-4 { "$ " (line) } } } }
        };
        Some((columns(&[&pane(&work), &card(&sample_goals(task, sample))]), "One person's work".to_owned()))
    }

    /// The buttons that lead a live class through the step.
    pub(super) fn work_lead(
        &self,
        stop: usize,
        task: &PreparedTask,
        (onward, order): (&str, InstructorAction),
    ) -> Markup {
        let (poll, show) = (&self.class.polls[stop], |panel| InstructorAction::Show { stop, panel });
        let next = |label, order| self.keyed("next", label, "ArrowRight PageDown", &order);
        let back = |order| self.keyed("back", "Back", "ArrowLeft PageUp", &order);
        let earlier = InstructorAction::Go { stop: stop.checked_sub(1) };
        html! {
            @if poll.phase != Phase::Revealed {
                (next("Reveal the explanation", InstructorAction::Reveal { stop }))
                @if poll.hints < task.html.hints.len() {
                    (self.keyed("hint", "Show a hint", "H", &InstructorAction::Hints { stop, count: poll.hints + 1 }))
                }
                (back(earlier))
            } @else if poll.panel == Panel::Recap {
                (next(onward, order)) (back(show(Panel::Why)))
            } @else {
                @if task.html.recap.is_some() && self.is_item_revealed(stop) { (next("Show the recap", show(Panel::Recap))) }
                @else { (next(onward, order)) }
                (back(earlier))
            }
        }
    }

    pub(super) fn projected_notice(&self) -> Markup {
        let owner = self.class.projected.as_ref().and_then(|(_, id, _)| self.class.learners.get(id));
        html! {
            @if let Some(owner) = owner {
                p #projected-work .notice {
                    "The work of " bdi { (owner.name) } " is on the projector, without the name. "
                    (button("put-away", "Take it off", &InstructorAction::PutAway))
                }
            }
        }
    }

    /// For the step that a live class is on.
    pub(super) fn current_work(&self, stop: usize, task: &PreparedTask) -> Markup {
        html! {
            (self.goal_tally(stop, task))
            @if self.class.polls[stop].phase == Phase::Revealed { (task.html.why) }
            (self.work_table(stop))
            (fold("task", "The task", &html! { (task.html.story) (task.html.setting) }))
        }
    }

    /// Every other hands-on step that somebody has open, or has worked on.
    pub(super) fn other_work(&self) -> Markup {
        let class = self.class;
        let here = class.place.filter(|_| !class.is_ended);
        let is_open = |stop: usize| class.learners.keys().any(|id| class.present(*id).stop() == Some(stop));
        let others: Vec<_> = (class.agenda().steps())
            .filter_map(|stop| Some((stop, self.task(stop)?)))
            .filter(|(stop, _)| {
                Some(*stop) != here && (is_open(*stop) || !class.polls[*stop].works.is_empty())
            })
            .collect();
        html! {
            @if !others.is_empty() {
                div #hands-on .box {
                    h2 { "Hands-on work" }
                    @for (stop, task) in others {
                        @let summary = format!("{}: {}", self.heading(stop), self.work_turnout(stop));
                        (fold(&format!("work-{stop}"), &summary, &html! { (self.goal_tally(stop, task)) (self.work_table(stop)) }))
                    }
                }
            }
        }
    }

    /// Whoever is stuck comes first, and whoever has finished comes last.
    fn work_table(&self, stop: usize) -> Markup {
        let class = self.class;
        let is_here = |id: LearnerId| class.present(id).stop() == Some(stop);
        let mut rows: Vec<_> = (class.learners.iter())
            .filter(|(id, _)| is_here(**id) || class.progress(stop, **id).is_some())
            .map(|(id, learner)| (*id, learner, is_here(*id) && class.need(*id, learner, self.now).is_some()))
            .collect();
        rows.sort_by_cached_key(|(id, learner, needs_help)| {
            (!needs_help, class.has_solved(stop, *id), learner.name.to_lowercase())
        });
        html! {
            table.work-table {
                thead { tr { th { "Learner" } th { "Goals" } th { "Progress" } th { "Work" } } }
                @for (id, learner, needs_help) in rows {
                    @let progress = class.progress(stop, id);
                    tr id={ "work-" (stop) "-" (id) } {
                        th scope="row" { bdi { (learner.name) } }
                        td.goal-signs {
                            @for mark in progress.and_then(|own| own.check.as_ref()).iter().flat_map(|check| &*check.marks) { (goal_sign(Some(mark.correct))) " " }
                        }
                        td { @if needs_help { strong.bad { "Needs help" } " · " } (self.standing(stop, id)) }
                        td {
                            @if progress.is_some() {
                                button type="button" id={ "read-" (stop) "-" (id) } data-read={ "control/work/" (stop) "/" (id) } { "Read" span.unseen { " the work of " (learner.name) } }
                            }
                        }
                    }
                }
            }
        }
    }

    fn standing(&self, stop: usize, id: LearnerId) -> String {
        match self.class.progress(stop, id) {
            Some(progress) if self.class.has_solved(stop, id) => {
                let is_met = progress.check.as_ref().is_some_and(|check| check.score().is_perfect());
                if is_met { "finished" } else { "finished, and has changed it since" }.to_owned()
            }
            None => "not begun".to_owned(),
            Some(_) if !self.class.is_live() && self.class.has_answered(stop, id) => "skipped".to_owned(),
            Some(progress) if progress.is_unchecked() => "being checked".to_owned(),
            Some(progress) => format!("working, after {}", counted(progress.changes, "change")),
        }
    }

    /// One learner's work, for the instructor's dialog.
    pub fn work_in_full(&self, desk: &Desk, state: &DeskState, sample: &Sample) -> Drawing {
        let Desk { learner, stop, ref task, .. } = *desk;
        let [before, after] = before_and_after(task, sample);
        let page = html! {
            h2 { bdi { (self.class.learners.get(&learner).map_or("", |learner| &learner.name)) } " · " (self.heading(stop)) }
            p { (button("project", "Put on the projector, without the name", &InstructorAction::Project { stop, learner, sample: None })) }
            p.faint { "The room sees these changes, the commands and the goals as they are now. Check that the text itself holds no name." }
            h3 { "Changes from the start" }
            (changes(task, sample))
            @if !state.history.is_empty() {
                h3 { "Commands" }
                @for past in &*state.history { details { summary { code { (past.line) } } pre { (past.output) } } }
            }
            @if state.verdict.judgement.is_untouched { h3 { "Goals" } (sample_goals(task, sample)) } @else { (state.verdict.html) }
            (fold("all-files", "The files in full", &draw(&diff::work(&before, &after, &task.hosted.task().edit))))
        };
        Drawing { place: String::new(), status: String::new(), parts: vec![page] }
    }

    pub(super) fn left_out(&self) -> Markup {
        let steps = &self.class.agenda().left_out;
        let list = html! { ul { @for step in steps { li { (phrase(&step.to_string())) } } } };
        html! { @if !steps.is_empty() { div #left-out .notice { strong { "Hands-on steps that are left out" } (list) } } }
    }
}
