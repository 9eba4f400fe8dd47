//! What the journal says of each learner's work on a hands-on step.
//!
//! As at a terminal, a save is not an attempt. Only meeting the goals is one, or stopping short of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::class::ballot::Ballot;
use crate::class::event::{Fields, LearnerId};
use crate::class::state::Phase;
use crate::class::{Class, InstructorAction};
use crate::grade::{Mark, Score};

const STUCK_CHECKS: usize = 4;
/// A command that only looks around is followed by a check too.
const STUCK_WITH_COMMANDS: usize = 10;

/// The goals, as one check of a learner's work found them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// How many saves, commands and resets came before it.
    pub change: usize,
    #[serde(deserialize_with = "crate::grade::stored_marks")]
    pub marks: Arc<[Mark]>,
    pub is_untouched: bool,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub changes: usize,
    pub check: Option<Check>,
    /// Checks in a row that met no more goals than an earlier one, since they were last helped.
    pub misses: usize,
    most_met: usize,
    has_commands: bool,
    /// The change that was waiting for its check when the step closed. That check still counts.
    due: Option<usize>,
}

/// A learner's work at one moment, with nothing in it that says whose it is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sample {
    /// Those that differ from the start. `None` is a deleted one.
    pub files: BTreeMap<String, Option<String>>,
    pub commands: Vec<String>,
    /// By goal.
    pub met: Vec<bool>,
}

impl Check {
    pub fn score(&self) -> Score {
        Score::of(&*self.marks)
    }
}

impl Progress {
    pub fn is_unchecked(&self) -> bool {
        self.check.as_ref().map_or(0, |check| check.change) < self.changes
    }
}

impl Class {
    pub fn progress(&self, stop: usize, learner: LearnerId) -> Option<&Progress> {
        self.polls.get(stop)?.works.get(&learner)
    }

    pub fn hints_shown(&self, stop: usize, learner: LearnerId) -> usize {
        let own = self.learners.get(&learner).and_then(|learner| learner.hints.get(&stop));
        self.polls[stop].hints.max(own.copied().unwrap_or(0))
    }

    /// Whether this learner has met all of a step's goals, now or earlier.
    pub fn has_solved(&self, stop: usize, learner: LearnerId) -> bool {
        self.votes(stop, learner).is_some_and(|votes| votes.last.1.score().is_perfect())
    }

    fn progress_mut(&mut self, stop: usize, learner: LearnerId) -> Option<&mut Progress> {
        self.learners.get(&learner)?;
        Some(self.polls.get_mut(stop)?.works.entry(learner).or_default())
    }

    pub(in crate::class) fn note_change(
        &mut self,
        stop: usize,
        learner: LearnerId,
        is_command: bool,
    ) -> Option<()> {
        let progress = self.progress_mut(stop, learner)?;
        progress.changes += 1;
        progress.has_commands |= is_command;
        Some(())
    }

    pub(in crate::class) fn note_check(
        &mut self,
        stop: usize,
        learner: LearnerId,
        check: &Check,
    ) -> Option<()> {
        let (score, progress) = (check.score(), self.progress_mut(stop, learner)?);
        let is_advance = score.correct > progress.most_met || score.is_perfect();
        progress.misses = if is_advance { 0 } else { progress.misses + 1 };
        progress.most_met = progress.most_met.max(score.correct);
        progress.check = Some(check.clone());
        let is_due = progress.due.take_if(|due| *due <= check.change).is_some() && !check.is_untouched;
        if is_due || score.is_perfect() {
            let is_late = !is_due && self.polls[stop].phase == Phase::Revealed;
            self.attempt(stop, learner, check.marks.clone(), is_late);
        }
        Some(())
    }

    /// In a self-paced class. The learner goes on to the lab's next step, or else to the list of labs.
    pub(in crate::class) fn note_skip(
        &mut self,
        (stop, learner): (usize, LearnerId),
        marks: Arc<[Mark]>,
        at: u64,
    ) -> Option<()> {
        self.progress_mut(stop, learner)?.misses = 0;
        self.attempt(stop, learner, marks, false);
        let next = Some(stop + 1).filter(|next| self.agenda().around(stop).contains(next));
        self.learners.get_mut(&learner)?.place = next.map(|next| (next, at));
        Some(())
    }

    /// Does the part of an order that is about hands-on work.
    pub(in crate::class) fn obey_at_tasks(&mut self, order: &InstructorAction) {
        if order.changes_the_stage() {
            self.projected = None;
        }
        match *order {
            InstructorAction::Project { stop, learner, sample: Some(ref sample) } => {
                self.projected = Some((stop, learner, sample.clone()));
            }
            InstructorAction::Reveal { stop } if self.agenda().is_task(stop) => self.close_work(stop),
            InstructorAction::End { on: true } => {
                (0..self.polls.len()).for_each(|stop| self.close_work(stop));
            }
            InstructorAction::Helped { learner } => {
                for progress in self.polls.iter_mut().filter_map(|poll| poll.works.get_mut(&learner)) {
                    progress.misses = 0;
                }
            }
            InstructorAction::Remove { learner } => {
                self.polls.iter_mut().for_each(|poll| drop(poll.works.remove(&learner)));
                self.projected.take_if(|(_, owner, _)| *owner == learner);
            }
            _ => {}
        }
    }

    /// How many checks in a row have met no further goal, if that is enough to call the learner stuck.
    pub(in crate::class) fn stuck_checks(&self, learner: LearnerId) -> Option<usize> {
        let stop = self.present(learner).stop().filter(|stop| !self.has_solved(*stop, learner))?;
        let progress = self.progress(stop, learner)?;
        let most = if progress.has_commands { STUCK_WITH_COMMANDS } else { STUCK_CHECKS };
        Some(progress.misses).filter(|misses| *misses >= most)
    }

    /// At a reveal or the class's end, whoever has begun and not finished stops with the goals that they have.
    fn close_work(&mut self, stop: usize) {
        let learners: Vec<LearnerId> = self.polls[stop].works.keys().copied().collect();
        for learner in learners {
            let is_open = self.votes(stop, learner).is_none();
            let Some(progress) = self.progress_mut(stop, learner).filter(|_| is_open) else { continue };
            progress.due = progress.is_unchecked().then_some(progress.changes);
            let check = progress.check.clone().filter(|check| !check.is_untouched && progress.due.is_none());
            if let Some(check) = check {
                self.attempt(stop, learner, check.marks, false);
            }
        }
    }

    /// `is_late` work came after the explanation was shown.
    fn attempt(&mut self, stop: usize, learner: LearnerId, marks: Arc<[Mark]>, is_late: bool) {
        if self.has_solved(stop, learner) {
            return;
        }
        let is_assisted = is_late || self.hints_shown(stop, learner) > 0;
        // A second round leaves the first attempt as it was.
        let round = u32::from(self.votes(stop, learner).is_some());
        let ballot = Ballot { given: Fields::new(), marks, is_partial: false };
        self.polls[stop].vote(learner, round, ballot, is_assisted);
    }
}
