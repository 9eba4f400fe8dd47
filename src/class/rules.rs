//! Decides what a request may add to the journal. `Ok(None)` is a request that has been met already.

use super::ballot::{Ballot, read_form};
use super::event::{Act, ClassEvent, Fields, LearnerId};
use super::state::Phase;
use super::steps::{PreparedStep, Slot};
use super::{Class, InstructorAction, Steps, keys};
use crate::learning::report::{name_key, tidy_name};

pub const MOST_LEARNERS: usize = 1000;
/// Bounds what one learner can add to the journal.
const MOST_CHANGES: usize = 50;
const MOST_HANDS: usize = 9999;
pub const ELSEWHERE: &str = "The class is on another step now.";

/// Each holds words for the person who asked.
pub enum Refusal {
    /// The key or the code is wrong.
    Unknown(&'static str),
    Invalid(String),
    /// It would be fine at another time.
    Untimely(String),
    /// The same request will be taken soon, so its sender should keep it and send it again.
    NotYet(&'static str),
    TooLarge,
    TooFast,
    NotSaved,
}

pub type Decision = Result<Option<ClassEvent>, Refusal>;

pub fn untimely<T>(words: &str) -> Result<T, Refusal> {
    Err(Refusal::Untimely(words.to_owned()))
}

fn played(steps: &Steps, stop: usize) -> Result<&PreparedStep, Refusal> {
    match steps.get(stop) {
        Slot::Ready(played) => Ok(played),
        Slot::Waiting if steps.task(stop).is_some() => {
            untimely("This is a hands-on step, so it has no vote.")
        }
        Slot::Waiting => Err(Refusal::NotYet("That step is not ready. The host is still running it.")),
        Slot::Failed(_) => untimely("The host could not run this step."),
    }
}

impl Class {
    pub(super) fn admit(&self, name: &str, key: &str) -> Decision {
        if !keys::is_learners_key(key) {
            return Err(Refusal::Invalid("This browser sent no usable key. Reload the page.".to_owned()));
        }
        let key = keys::digest(key);
        if self.seats.contains_key(&key) {
            return Ok(None);
        }
        let typed = name;
        let name = tidy_name(typed)
            .map_err(|error| Refusal::Invalid(format!("That name cannot be used: {error}.")))?;
        let folded = name_key(&name);
        // An older journal can hold two spellings of one name, and either of the two may be let rejoin.
        let namesake = (self.learners.iter())
            .filter(|(_, learner)| name_key(&learner.name) == folded)
            .min_by_key(|(_, learner)| (!learner.is_released, learner.name != typed));
        let learner = match namesake {
            Some((id, learner)) if learner.is_released => *id,
            Some(_) => {
                return untimely(
                    "Somebody has that name. Add an initial. If it is you, on another browser, ask the instructor to let you rejoin.",
                );
            }
            None if self.is_ended => return untimely("This class has ended."),
            None if self.is_locked => return untimely("Joining is closed. Ask the instructor to open it."),
            None if self.learners.len() >= MOST_LEARNERS => {
                return untimely(&format!(
                    "The class is full, at {MOST_LEARNERS} people. Share a neighbour's screen."
                ));
            }
            None => self.next_id,
        };
        Ok(Some(ClassEvent::Joined { learner, name, key }))
    }

    pub(super) fn allow(&self, learner: LearnerId, act: &Act, steps: &Steps) -> Decision {
        let Some(own) = self.learners.get(&learner) else {
            return untimely("You are no longer in this class.");
        };
        match *act {
            Act::Answer { stop, round, ref fields } => self.accept(learner, (stop, round), fields, steps),
            Act::Hand { up } => Ok((own.hand.is_some() != up).then_some(ClassEvent::Hand { learner, up })),
            Act::Open { .. } | Act::Hints { .. } | Act::Skip { .. } if self.is_live() => {
                untimely("The instructor leads this class.")
            }
            Act::Open { stop: Some(stop) } | Act::Hints { stop, .. } | Act::Skip { stop }
                if !self.may_open(learner, stop, steps) =>
            {
                untimely("Answer the step before that one first.")
            }
            Act::Open { stop } => {
                Ok((own.place.map(|(stop, _)| stop) != stop).then_some(ClassEvent::Opened { learner, stop }))
            }
            Act::Skip { stop } => self.allow_at_task(learner, act, stop, steps),
            Act::Hints { stop, .. } if self.agenda().is_task(stop) => {
                self.allow_at_task(learner, act, stop, steps)
            }
            Act::Hints { stop, count } => {
                let taken = own.hints.get(&stop).copied().unwrap_or(0);
                let is_new = taken < count.min(played(steps, stop)?.question_html.hints.len());
                Ok(is_new.then_some(ClassEvent::Hinted { learner, stop }))
            }
        }
    }

    /// A step's story often gives away the one before it.
    pub(super) fn may_open(&self, learner: LearnerId, stop: usize, steps: &Steps) -> bool {
        let is_behind = |earlier| self.has_answered(earlier, learner) || steps.has_failed(earlier);
        self.agenda().is_step(stop) && (self.agenda().around(stop).start..stop).all(is_behind)
    }

    fn accept(
        &self,
        learner: LearnerId,
        (stop, round): (usize, u32),
        fields: &Fields,
        steps: &Steps,
    ) -> Decision {
        let is_reached = if self.is_live() {
            self.place == Some(stop) && self.agenda().is_step(stop)
        } else {
            self.may_open(learner, stop, steps)
        };
        let votes = self.agenda().is_step(stop).then(|| self.votes(stop, learner)).flatten();
        if !is_reached && votes.is_none() {
            return untimely(ELSEWHERE);
        }
        let (played, poll) = (played(steps, stop)?, &self.polls[stop]);
        let questions = played.question_html.questions();
        let fixed = votes.and_then(|votes| votes.fixed_in(round));
        // The form of follow-up questions sends only its own answers.
        let mut fields = fields.clone();
        for (question, answer) in fixed.iter().flat_map(|ballot| &ballot.given) {
            fields.entry(question.clone()).or_insert_with(|| answer.clone());
        }
        let given = read_form(&fields, questions).map_err(Refusal::Invalid)?;
        let ballot = Ballot::new(questions, &given, played.judge(&given).marks());
        let keeps = |fixed: &Ballot| {
            fixed.given.iter().all(|(question, answer)| ballot.given.get(question) == Some(answer))
        };
        // A reply that was lost makes the page send the same again, perhaps after the class has moved on.
        if votes.is_some_and(|votes| votes.last.0 == round && votes.last.1.answers(questions) == given) {
            Ok(None)
        } else if !is_reached {
            untimely(ELSEWHERE)
        } else if self.is_ended {
            untimely("This class has ended.")
        } else if self.is_revealed_to(learner, stop) {
            untimely("The answer has been revealed, so yours can no longer change.")
        } else if !poll.is_open_in(round) {
            untimely("That vote had closed, so this answer was not counted.")
        } else if !fixed.is_none_or(keeps) {
            untimely("Your first answers are already submitted, so they can no longer change.")
        } else if ballot.is_partial && self.has_answered(stop, learner) {
            Err(Refusal::Invalid(
                "Choose an answer for every question. You can choose “not sure”.".to_owned(),
            ))
        } else if votes.is_some_and(|votes| votes.changes >= MOST_CHANGES) {
            untimely("You have changed this answer too many times. Your last answer counts.")
        } else {
            Ok(Some(ClassEvent::Answered { learner, stop, round, ballot }))
        }
    }

    pub(super) fn permit(&self, order: InstructorAction, steps: &Steps) -> Decision {
        if let Some(is_due) = self.is_due_at_task(&order) {
            return Ok(is_due.then_some(ClassEvent::Ordered { order }));
        }
        let poll = |stop: usize| {
            if !self.is_live() || self.place != Some(stop) || !self.agenda().is_step(stop) {
                return untimely(ELSEWHERE);
            }
            played(steps, stop).map(|_| &self.polls[stop])
        };
        let is_due = match order {
            InstructorAction::Go { stop }
                if !self.is_live() || stop.is_some_and(|stop| stop >= self.polls.len()) =>
            {
                return Err(Refusal::Invalid("The class cannot be led there.".to_owned()));
            }
            InstructorAction::Go { stop } => self.place != stop || self.is_ended,
            InstructorAction::Hands { ref fields, .. }
                if !fields.values().all(|count| is_hand_count(count)) =>
            {
                return Err(Refusal::Invalid(format!("Count hands in whole numbers, up to {MOST_HANDS}.")));
            }
            InstructorAction::Hands { stop, round, ref fields } => {
                let poll = poll(stop)?;
                poll.is_open_in(round) || (round <= poll.round && poll.hands.get(&round) != Some(fields))
            }
            InstructorAction::Close { stop, round } => poll(stop)?.is_open_in(round),
            InstructorAction::Vote { stop, round } => {
                poll(stop).map(|poll| poll.phase == Phase::Closed && poll.round + 1 == round)?
            }
            InstructorAction::Reveal { stop } => poll(stop)?.phase != Phase::Revealed,
            InstructorAction::Show { stop, .. } => poll(stop)?.phase == Phase::Revealed,
            InstructorAction::Hints { stop, count } => poll(stop)?.hints < count,
            InstructorAction::FollowUp { stop } => !poll(stop)?.shows_follow_ups,
            InstructorAction::Turn { stop, page } => {
                poll(stop)?;
                if page > played(steps, stop)?.question_html.page_count() {
                    return Err(Refusal::Invalid("This step has no such page.".to_owned()));
                }
                self.page != page
            }
            InstructorAction::Scroll { to } => self.scroll.abs_diff(to) == 1,
            InstructorAction::ProjectorOnly { on, .. } => self.is_projector_only != on,
            InstructorAction::PutAway => self.projected.is_some(),
            InstructorAction::Lock { on } => self.is_locked != on,
            InstructorAction::End { on } => self.is_ended != on,
            InstructorAction::Helped { learner }
            | InstructorAction::Project { learner, .. }
            | InstructorAction::Release { learner }
            | InstructorAction::Remove { learner } => self.learners.contains_key(&learner),
        };
        Ok(is_due.then_some(ClassEvent::Ordered { order }))
    }
}

fn is_hand_count(text: &str) -> bool {
    text.is_empty() || text.parse::<usize>().is_ok_and(|count| count <= MOST_HANDS)
}
