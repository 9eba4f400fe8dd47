//! Decides what a request about a hands-on step may add to the journal.

use std::sync::Arc;

use super::PreparedTask;
use crate::class::event::{Act, ClassEvent, LearnerId};
use crate::class::rules::{Decision, ELSEWHERE, Refusal, untimely};
use crate::class::state::Phase;
use crate::class::steps::Slot;
use crate::class::{Class, InstructorAction, Steps};

/// Bounds what one learner can add to the journal in one step.
const MOST_CHANGES: usize = 1000;

impl Class {
    pub fn task<'s>(&self, stop: usize, steps: &'s Steps) -> Result<&'s Arc<PreparedTask>, Refusal> {
        if !self.agenda().is_task(stop) {
            return Err(Refusal::Invalid("That is not a hands-on step.".to_owned()));
        }
        match (steps.task(stop), steps.get(stop)) {
            (Some(task), _) => Ok(task),
            (_, Slot::Failed(_)) => untimely("The host could not run this step."),
            _ => Err(Refusal::NotYet("That step is not ready. The host is still running it.")),
        }
    }

    /// A learner in a live class can finish a step after the class has left it.
    pub fn may_see_task(&self, learner: LearnerId, stop: usize, steps: &Steps) -> Result<(), Refusal> {
        if !self.learners.contains_key(&learner) {
            return untimely("You are no longer in this class.");
        }
        self.task(stop, steps)?;
        let is_reached = if self.is_live() {
            self.has_reached(learner, stop) || self.progress(stop, learner).is_some()
        } else {
            self.may_open(learner, stop, steps)
        };
        if is_reached { Ok(()) } else { untimely(ELSEWHERE) }
    }

    pub(super) fn allow_change(&self, learner: LearnerId, stop: usize, steps: &Steps) -> Result<(), Refusal> {
        self.may_see_task(learner, stop, steps)?;
        if self.is_ended {
            untimely("This class has ended.")
        } else if self.progress(stop, learner).is_some_and(|progress| progress.changes >= MOST_CHANGES) {
            untimely("You have saved or run commands too many times in this step. Your last work counts.")
        } else {
            Ok(())
        }
    }

    /// For the hints and the skip of a self-paced class, on a step that the learner may open.
    pub(in crate::class) fn allow_at_task(
        &self,
        learner: LearnerId,
        act: &Act,
        stop: usize,
        steps: &Steps,
    ) -> Decision {
        let (task, progress) = (self.task(stop, steps)?, self.progress(stop, learner));
        match *act {
            _ if self.is_ended => untimely("This class has ended."),
            Act::Hints { count, .. } => {
                let is_new = self.hints_shown(stop, learner) < count.min(task.html.hints.len());
                Ok(is_new.then_some(ClassEvent::Hinted { learner, stop }))
            }
            _ if self.has_answered(stop, learner) => Ok(None),
            _ => {
                let check = progress.and_then(|progress| progress.check.as_ref());
                let marks = check.map_or(&task.at_start.marks, |check| &check.marks).clone();
                Ok(Some(ClassEvent::Skipped { learner, stop, marks }))
            }
        }
    }

    /// Whether an order about the hands-on step that the class is on changes anything. `None` for any other order.
    pub(in crate::class) fn is_due_at_task(&self, order: &InstructorAction) -> Option<bool> {
        let here = self.place.filter(|stop| self.agenda().is_task(*stop))?;
        let poll = &self.polls[here];
        match *order {
            InstructorAction::Reveal { stop } if stop == here => Some(poll.phase != Phase::Revealed),
            InstructorAction::Show { stop, .. } if stop == here => Some(poll.phase == Phase::Revealed),
            InstructorAction::Hints { stop, count } if stop == here => Some(poll.hints < count),
            _ => None,
        }
    }
}
