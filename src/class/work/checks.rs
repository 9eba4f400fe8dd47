//! The jobs that run a learner's work on the engine. All of them wait in the fair queue.

use std::sync::Arc;

use anyhow::Result;
use maud::Markup;

use super::{Check, Desk, DeskState, Verdict};
use crate::class::event::{ClassEvent, LearnerId};
use crate::class::pages::{failure_html, plan_html};
use crate::class::rules::Refusal;
use crate::class::{Class, Room};
use crate::system::process::{Cancel, QueueFull, Work};
use crate::view;

impl From<QueueFull> for Refusal {
    fn from(full: QueueFull) -> Self {
        Self::Untimely(full.to_string())
    }
}

/// The reason can name the host's files, so only the host's terminal gets it.
fn hosts_failure(error: &anyhow::Error) -> Markup {
    view::tell(&format!("error: {error:#}"));
    failure_html("Tell the instructor. The reason is in their terminal.")
}

impl Room {
    /// Has the work checked as it is after the journal's change number `change`.
    pub(super) fn ask_for_check(self: &Arc<Self>, desk: &Desk, state: &mut DeskState, change: usize) {
        state.change = state.change.max(change);
        state.asked += 1;
        state.extra = None;
        self.queue_checks(desk.learner);
    }

    /// A newer check takes the place of a learner's older one, so each covers all their steps.
    pub(super) fn queue_checks(self: &Arc<Self>, learner: LearnerId) {
        let room = self.clone();
        let job = move |cancel: &Cancel| {
            room.tell_of_work();
            room.desks.of(learner).iter().for_each(|desk| room.check(desk, cancel));
        };
        // The queue refuses only commands.
        let _ = self.desks.queue.submit(learner, Work::Judging, job);
        self.tell_of_work();
    }

    fn check(self: &Arc<Self>, desk: &Arc<Desk>, cancel: &Cancel) {
        let (asked, change) = match &*desk.state() {
            state if state.ended == state.asked => return,
            state => (state.asked, state.change),
        };
        let judged = desk.work.judge(cancel);
        if cancel.is_cancelled() {
            return;
        }
        let verdict = judged.map(|judgement| Verdict::new(&desk.task.hosted, judgement));
        desk.state().ended = asked;
        // The next learner's check need not wait for the disk.
        self.desks.runtime.spawn(self.clone().publish(desk.clone(), (asked, change), verdict));
    }

    /// A verdict is shown only once the journal has it.
    async fn publish(
        self: Arc<Self>,
        desk: Arc<Desk>,
        (asked, change): (u64, usize),
        verdict: Result<Verdict>,
    ) {
        let verdict = match verdict {
            Ok(verdict) => (self.record_check(&desk, change, &verdict).await.map(|()| verdict))
                .map_err(|_| anyhow::anyhow!("the result of a check could not be added to the journal")),
            failed => failed,
        };
        let mut state = desk.update();
        if state.shown < asked {
            (state.shown, state.has_failed) = (asked, verdict.is_err());
            match verdict {
                Ok(verdict) => state.verdict = verdict.into(),
                Err(error) => state.extra = Some(hosts_failure(&error)),
            }
        }
        self.tell_of_work();
    }

    async fn record_check(&self, desk: &Desk, change: usize, verdict: &Verdict) -> Result<(), Refusal> {
        let Desk { learner, stop, .. } = *desk;
        let check =
            Check { change, marks: verdict.marks.clone(), is_untouched: verdict.judgement.is_untouched };
        let decide = |class: &Class| {
            let last = class.progress(stop, learner).and_then(|progress| progress.check.as_ref());
            let is_news = last.is_none_or(|last| last.change <= change && *last != check);
            let is_due = is_news && class.learners.contains_key(&learner);
            Ok(is_due.then_some(ClassEvent::Judged { learner, stop, check }))
        };
        self.recorder.record(None, decide).await
    }

    pub(super) fn queue_command(
        self: &Arc<Self>,
        desk: &Arc<Desk>,
        change: usize,
        line: String,
    ) -> Result<(), Refusal> {
        let (room, own, typed) = (self.clone(), desk.clone(), line.clone());
        let mut state = desk.update();
        self.desks.queue.submit(desk.learner, Work::Command, move |cancel| {
            room.run_command(&own, change, &typed, cancel);
        })?;
        state.typed.push((change, line));
        state.contents += 1;
        // This stops a check that is running, since the command makes it out of date.
        self.queue_checks(desk.learner);
        Ok(())
    }

    fn run_command(self: &Arc<Self>, desk: &Desk, change: usize, line: &str, cancel: &Cancel) {
        // A reset takes back the commands that were waiting.
        if !desk.state().typed.iter().any(|(own, _)| *own == change) {
            return;
        }
        self.tell_of_work();
        let ran = desk.work.run(line, cancel);
        let _turn = desk.take_turn();
        let (mut state, failure) = match ran.and_then(|_| desk.reread()) {
            Ok(state) => (state, None),
            Err(error) => (desk.update(), Some(hosts_failure(&error))),
        };
        state.typed.retain(|(own, _)| *own != change);
        state.contents += 1;
        self.ask_for_check(desk, &mut state, change);
        state.extra = failure;
    }

    pub(super) fn queue_plan(self: &Arc<Self>, desk: &Arc<Desk>) -> Result<(), Refusal> {
        let (room, own) = (self.clone(), desk.clone());
        let job = move |cancel: &Cancel| {
            room.tell_of_work();
            let verdict = own.state().verdict.clone();
            let plan =
                plan_html(&own.task.hosted, &verdict.judgement, |trial| own.work.replay(trial, cancel));
            let mut state = own.update();
            (state.extra, state.wants_plan) =
                (Some(plan.unwrap_or_else(|error| failure_html(&format!("{error:#}")))), false);
            room.tell_of_work();
        };
        let mut state = desk.update();
        if !state.wants_plan {
            self.desks.queue.submit(desk.learner, Work::Command, job)?;
            (state.extra, state.wants_plan) = (None, true);
        }
        Ok(())
    }

    /// Checks the work that the last host had saved and not checked, in the steps that are ready.
    pub(in crate::class) fn resume_checks(self: &Arc<Self>) {
        let class = self.class();
        for stop in class.agenda().steps().filter(|stop| self.steps.task(*stop).is_some()) {
            for (&learner, _) in
                class.polls[stop].works.iter().filter(|(_, progress)| progress.is_unchecked())
            {
                let room = self.clone();
                // A failure shows when the learner opens the step.
                self.desks.runtime.spawn(async move { drop(room.desk(learner, stop).await) });
            }
        }
    }
}
