//! What the log adds up to. Labs and steps that no longer exist are never asked about.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::evidence::FirstAttempt;
use super::missed::{MissedStep, MissedSteps};
use super::record::{LogRecord, ProgressEvent};
use super::{AttemptKind, Help, Ratings};
use crate::grade::{Concept, Score};
use crate::lab::{GENERATED, Lab, Step};
use crate::learning::drill::Difficulty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    New,
    Started,
    /// Every step has been answered, but not every step has been answered rightly.
    Played,
    Done,
}

/// Attempts at steps, by sort. A reset keeps these: a step can be seen for the first time only once.
#[derive(Clone, Copy, Default, Serialize)]
pub struct AttemptCounts {
    pub first: usize,
    pub retry: usize,
    pub assisted: usize,
    /// The questions of first attempts.
    #[serde(skip)]
    pub first_score: Score,
}

/// What a placement or a quiz found. It is part of the public JSON: add fields, never change one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// The id of the lab to start at.
    pub start: String,
    pub known_labs: Vec<String>,
    /// Those that are known.
    pub concepts: Vec<Concept>,
    /// Of drills on those concepts.
    pub difficulty: Difficulty,
}

#[derive(Default)]
pub struct Standing {
    pub ratings: Ratings,
    labs: HashMap<String, LabHistory>,
    latest_lab: Option<String>,
    placement: Option<Placement>,
    missed: MissedSteps,
    /// Oldest first.
    pub(super) first_attempts: Vec<FirstAttempt>,
    pub(super) chosen: Vec<Concept>,
}

#[derive(Default)]
struct LabHistory {
    steps: HashMap<String, StepHistory>,
    /// The step last opened or answered, and whether it was answered.
    place: Option<(String, bool)>,
    tally: AttemptCounts,
    /// The learner's own word, which counts for more than a placement's.
    said_known: Option<bool>,
}

#[derive(Clone, Copy, Default)]
struct StepHistory {
    ever_attempted: bool,
    helped_since_attempt: bool,
    hints: usize,
    best: Best,
}

/// The best that a step has gone since its lab was last reset.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Best {
    #[default]
    Unanswered,
    Missed,
    Passed,
}

impl LabHistory {
    /// Returns whether it is the first at this step.
    fn add_attempt(&mut self, name: &str, attempt: AttemptKind, score: Score) -> bool {
        self.place = Some((name.to_owned(), true));
        match attempt {
            AttemptKind::First => {
                self.tally.first += 1;
                self.tally.first_score += score;
            }
            AttemptKind::Retry => self.tally.retry += 1,
            AttemptKind::Assisted => self.tally.assisted += 1,
        }
        let step = self.steps.entry(name.to_owned()).or_default();
        step.helped_since_attempt = false;
        step.best = step.best.max(if score.is_perfect() { Best::Passed } else { Best::Missed });
        !std::mem::replace(&mut step.ever_attempted, true)
    }
}

impl Standing {
    pub(super) fn apply(&mut self, LogRecord { at, lab: id, event, .. }: LogRecord) {
        if let ProgressEvent::Rated { rating } = event {
            return self.ratings.add(&id, at, rating);
        }
        let is_generated = id.starts_with(GENERATED);
        if matches!(event, ProgressEvent::Opened { .. } | ProgressEvent::Attempted { .. }) && !is_generated {
            self.latest_lab = Some(id.clone());
        }
        let lab = self.labs.entry(id.clone()).or_default();
        let concepts_of = |ids: Vec<String>| ids.into_iter().filter_map(|id| Concept::with_id(&id));
        match event {
            ProgressEvent::Opened { step } => lab.place = Some((step, false)),
            ProgressEvent::Helped { step, with } => {
                let step = lab.steps.entry(step).or_default();
                step.helped_since_attempt = true;
                step.hints += usize::from(with == Help::Hint);
            }
            ProgressEvent::Attempted { step, attempt, verdicts, scripted, .. } => {
                // A retry that follows its verdict at once only repeats the answers that were just shown.
                let is_afresh = scripted || lab.place.as_ref().is_some_and(|(_, answered)| !answered);
                let score = Score::of(&verdicts);
                let is_first = lab.add_attempt(&step, attempt, score);
                if is_first && !is_generated {
                    self.missed.note(&id, &step, &verdicts);
                } else if is_afresh && score.is_perfect() && !is_generated {
                    self.missed.clear_step(&id, &step);
                }
                if is_first {
                    let is_assisted = attempt == AttemptKind::Assisted;
                    self.first_attempts.push(FirstAttempt {
                        at,
                        lab: id,
                        step,
                        is_assisted,
                        marks: verdicts,
                    });
                }
            }
            ProgressEvent::Reset => {
                (lab.place, lab.said_known) = (None, None);
                for step in lab.steps.values_mut() {
                    step.hints = 0;
                    step.best = Best::Unanswered;
                }
                self.missed.clear_lab(&id);
                if let Some(placement) = &mut self.placement {
                    placement.known_labs.retain(|known| *known != id);
                }
                // After a reset of every lab, the course starts at its beginning.
                self.placement.take_if(|placement| placement.known_labs.is_empty());
            }
            ProgressEvent::Known { known } => {
                lab.said_known = Some(known);
                if known {
                    self.missed.clear_lab(&id);
                    self.latest_lab.take_if(|latest| *latest == id);
                }
            }
            ProgressEvent::Placed { known_labs, concepts, difficulty } => {
                self.latest_lab.take_if(|latest| known_labs.contains(latest));
                let concepts = concepts_of(concepts).collect();
                self.placement = Some(Placement { start: id, known_labs, concepts, difficulty });
            }
            ProgressEvent::Revisited { step, passed: true } => self.missed.clear_step(&id, &step),
            ProgressEvent::Revisited { passed: false, .. } | ProgressEvent::Rated { .. } => {}
            ProgressEvent::Chose { concepts } => self.chosen.extend(concepts_of(concepts)),
        }
    }

    /// Whether nothing at all has been recorded.
    pub fn is_new(&self) -> bool {
        self.labs.is_empty() && self.ratings.is_empty()
    }

    /// The id of each lab that has been opened or answered, generated ones included.
    pub fn labs_seen(&self) -> impl Iterator<Item = &str> {
        self.labs.keys().map(String::as_str)
    }

    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// Oldest first.
    pub fn missed_steps(&self) -> &[MissedStep] {
        &self.missed.0
    }

    /// Whether the course passes over it, because the learner, a placement or a quiz says that they know it.
    pub fn is_known(&self, lab: &Lab) -> bool {
        let said = self.labs.get(&lab.id).and_then(|history| history.said_known);
        said.unwrap_or_else(|| self.placement().is_some_and(|placed| placed.known_labs.contains(&lab.id)))
    }

    pub fn is_finished(&self, lab: &Lab) -> bool {
        self.is_known(lab) || matches!(self.status(lab), Status::Played | Status::Done)
    }

    pub fn has_attempted(&self, lab: &Lab, step: &Step) -> bool {
        self.step(lab, step).ever_attempted
    }

    pub fn status(&self, lab: &Lab) -> Status {
        if self.steps(lab).all(|step| step.best == Best::Passed) {
            Status::Done
        } else if self.steps(lab).all(|step| step.best > Best::Unanswered) {
            Status::Played
        } else if self.labs.get(&lab.id).is_some_and(|history| history.place.is_some()) {
            Status::Started
        } else {
            Status::New
        }
    }

    pub fn steps_passed(&self, lab: &Lab) -> usize {
        self.steps(lab).filter(|step| step.best == Best::Passed).count()
    }

    pub fn has_passed(&self, lab: &Lab, step: &Step) -> bool {
        self.step(lab, step).best == Best::Passed
    }

    /// Whether the learner opened this step last in its lab, and has not answered it since.
    pub(super) fn is_open(&self, lab: &Lab, step: &Step) -> bool {
        self.labs.get(&lab.id).is_some_and(|history| history.place == Some((step.name.clone(), false)))
    }

    pub fn tally(&self, lab: &Lab) -> AttemptCounts {
        self.labs.get(&lab.id).map(|history| history.tally).unwrap_or_default()
    }

    pub fn hints_seen(&self, lab: &Lab, step: &Step) -> usize {
        self.step(lab, step).hints
    }

    pub(super) fn next_attempt(&self, lab: &Lab, step: &Step) -> AttemptKind {
        match self.step(lab, step) {
            StepHistory { helped_since_attempt: true, .. } => AttemptKind::Assisted,
            StepHistory { ever_attempted: true, .. } => AttemptKind::Retry,
            _ => AttemptKind::First,
        }
    }

    /// Where the learner left this lab, or else its first unanswered or missed step.
    pub fn resume_step(&self, lab: &Lab) -> usize {
        self.left_at(lab)
            .or_else(|| self.steps(lab).position(|step| step.best == Best::Unanswered))
            .or_else(|| self.steps(lab).position(|step| step.best == Best::Missed))
            .unwrap_or(0)
    }

    /// The lab left midway, or else the first not yet finished, or else one with misses.
    ///
    /// Someone who was placed in a later track finishes that one before the rest of the essentials.
    pub fn next_lab<'a>(&self, course: &[&'a Arc<Lab>]) -> Option<&'a Arc<Lab>> {
        let first = |wanted: &dyn Fn(&Lab) -> bool| course.iter().copied().find(|lab| wanted(lab));
        let start = self.placement().and_then(|placed| first(&|lab| lab.id == placed.start));
        let own_track = self.placed_track(course);
        first(&|lab| self.is_left_midway(lab))
            .or(start.filter(|start| !self.is_finished(start)))
            .or_else(|| first(&|lab| Some(&lab.track) == own_track && !self.is_finished(lab)))
            .or_else(|| first(&|lab| !self.is_finished(lab)))
            .or_else(|| first(&|lab| self.status(lab) == Status::Played && !self.is_known(lab)))
    }

    /// The track that the learner was placed in, unless it is the first, where the essentials lead.
    pub fn placed_track<'a>(&self, course: &[&'a Arc<Lab>]) -> Option<&'a String> {
        let start =
            course.iter().find(|lab| self.placement().is_some_and(|placed| placed.start == lab.id))?;
        Some(&start.track).filter(|track| **track != course[0].track)
    }

    fn is_left_midway(&self, lab: &Lab) -> bool {
        self.latest_lab.as_ref() == Some(&lab.id) && self.left_at(lab).is_some()
    }

    fn left_at(&self, lab: &Lab) -> Option<usize> {
        let (name, answered) = self.labs.get(&lab.id)?.place.as_ref()?;
        Some(lab.step_index(name).ok()? + usize::from(*answered)).filter(|next| *next < lab.steps.len())
    }

    fn step(&self, lab: &Lab, step: &Step) -> StepHistory {
        self.labs.get(&lab.id).and_then(|history| history.steps.get(&step.name)).copied().unwrap_or_default()
    }

    fn steps(&self, lab: &Lab) -> impl Iterator<Item = StepHistory> {
        lab.steps.iter().map(move |step| self.step(lab, step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_starts_a_lab_again_and_keeps_its_first_score() {
        let (pack, mut standing) = (crate::lab::Pack::built_in().unwrap(), Standing::default());
        let lab = pack.lab("first-plan").unwrap();
        let mut apply = |event| {
            standing.apply(LogRecord {
                format: 1,
                at: 0,
                pack: pack.name.clone(),
                lab: lab.id.clone(),
                imported: None,
                event,
            });
            (standing.resume_step(lab), standing.tally(lab).first_score.to_string())
        };
        let (step, verdicts) = (lab.steps[0].name.clone(), vec![crate::grade::Mark::of_goal("goal", true)]);
        let attempt = ProgressEvent::Attempted {
            objects: None,
            seconds: None,
            step,
            attempt: AttemptKind::First,
            scripted: false,
            engine: String::new(),
            verdicts,
        };
        assert_eq!(apply(attempt), (1, "1 of 1".to_owned()));
        assert_eq!(apply(ProgressEvent::Reset), (0, "1 of 1".to_owned()));
    }
}
