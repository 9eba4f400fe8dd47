//! Who needs the instructor, by clocks that leave the breaks out.

use super::Class;
use super::event::LearnerId;
use super::state::Learner;

/// A step takes a minute or two.
const STUCK_MINUTES: u64 = 5;
const STUCK_MINUTES_ON_A_TASK: u64 = 12;
const STUCK_MISSES: usize = 3;
/// Someone who has had one step open for this long has left. If the whole class is silent for as long, it is on a break.
const AWAY_SECONDS: u64 = 30 * 60;
/// An agenda plans for lunch, but not for a silence of this length.
const NIGHT_SECONDS: u64 = 3 * 60 * 60;

/// The most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HelpReason {
    Asked { at: u64 },
    Missing { steps: usize },
    Failing { checks: usize },
    Stalled { minutes: u64 },
}

impl Class {
    /// After a break, the time on each open step starts again.
    pub(super) fn pass_time(&mut self, now: u64) {
        if now.saturating_sub(self.last_at) >= AWAY_SECONDS {
            for (_, since) in self.learners.values_mut().filter_map(|learner| learner.place.as_mut()) {
                *since = now;
            }
        }
        self.began_at = self.began_at.map(|began| began.saturating_add(self.night_before(now)));
        self.last_at = now;
    }

    fn night_before(&self, now: u64) -> u64 {
        Some(now.saturating_sub(self.last_at)).filter(|silence| *silence >= NIGHT_SECONDS).unwrap_or(0)
    }

    /// How long the class has run, to compare with its agenda.
    pub(super) fn minutes_in(&self, now: u64) -> Option<u64> {
        self.began_at.map(|began| now.saturating_sub(began).saturating_sub(self.night_before(now)) / 60)
    }

    pub(super) fn need(&self, id: LearnerId, learner: &Learner, now: u64) -> Option<HelpReason> {
        if let Some(at) = learner.hand {
            return Some(HelpReason::Asked { at });
        }
        if let Some(checks) = self.stuck_checks(id) {
            return Some(HelpReason::Failing { checks });
        }
        // In a live class, a run of misses would give away answers that have not been revealed.
        if self.is_live() || self.is_ended {
            return None;
        }
        let open = learner.place.filter(|(stop, _)| !self.has_answered(*stop, id));
        let seconds = open.map_or(0, |(_, since)| now.saturating_sub(since));
        let minutes = if seconds < AWAY_SECONDS { seconds / 60 } else { 0 };
        let is_task = open.is_some_and(|(stop, _)| self.agenda().is_task(stop));
        (learner.misses >= STUCK_MISSES)
            .then_some(HelpReason::Missing { steps: learner.misses })
            .or((minutes >= if is_task { STUCK_MINUTES_ON_A_TASK } else { STUCK_MINUTES })
                .then_some(HelpReason::Stalled { minutes }))
    }
}
