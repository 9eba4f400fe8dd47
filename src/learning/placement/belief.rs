//! What the answers so far say about a learner, and which question would say the most next.
//!
//! A learner is taken to have a frontier: the first concept of the syllabus that they do not know. Beyond
//! it they know each concept with some chance. Bayes' rule weighs every frontier, allowing for slips and guesses.

use super::Syllabus;
use crate::grade::{Concept, Kind, Mark};
use crate::learning::progress::Placement;

const FEWEST_QUESTIONS: usize = 6;
pub const MOST_QUESTIONS: usize = 12;
const MOST_ON_A_CONCEPT: usize = 3;
/// The questions end early once one track is this likely to be the right one.
const SURE_ENOUGH: f64 = 0.9;
/// A concept beyond the frontier is marked as known if it is this likely to be.
const LIKELY_KNOWN: f64 = 0.8;
/// The chance of knowing a concept beyond the frontier, and how common it is taken to be.
const BREADTHS: [(f64, f64); 3] = [(0.03, 0.55), (0.3, 0.3), (0.7, 0.15)];
/// Someone who lacks one of the first concepts seldom knows a later one.
const FIRST_CONCEPTS: usize = 2;
/// How often someone who knows a concept still misses a scenario: one idea alone, and several together.
const SLIPS: [f64; 2] = [0.1, 0.25];
/// How often a scenario is expected to be guessed, before its questions are known.
const USUAL_GUESS: f64 = 0.2;

#[derive(Clone)]
pub struct Belief<'s> {
    syllabus: &'s Syllabus<'s>,
    slip: f64,
    /// In the order of the syllabus.
    evidence: Vec<Evidence>,
    /// The concept of each question so far.
    asked: Vec<Concept>,
}

/// How likely the answers on one concept are from someone who knows it, and from someone who does not.
#[derive(Clone, Copy)]
struct Evidence {
    known: f64,
    unknown: f64,
}

/// One sort of learner, and how likely this is to be it.
struct Candidate {
    frontier: usize,
    breadth: f64,
    weight: f64,
}

impl Candidate {
    fn chance_of_knowing(&self, position: usize, evidence: Evidence) -> f64 {
        if position <= self.frontier {
            return f64::from(u8::from(position < self.frontier));
        }
        self.breadth * evidence.known / evidence.given(self.breadth)
    }
}

impl Evidence {
    fn given(self, chance_of_knowing: f64) -> f64 {
        chance_of_knowing * self.known + (1.0 - chance_of_knowing) * self.unknown
    }
}

impl<'s> Belief<'s> {
    pub fn new(syllabus: &'s Syllabus<'s>) -> Self {
        let evidence = vec![Evidence { known: 1.0, unknown: 1.0 }; syllabus.concepts().len()];
        Self { syllabus, slip: SLIPS[0], evidence, asked: Vec::new() }
    }

    pub(super) fn for_quiz(syllabus: &'s Syllabus<'s>) -> Self {
        Self { slip: SLIPS[1], ..Self::new(syllabus) }
    }

    pub fn questions_asked(&self) -> usize {
        self.asked.len()
    }

    /// Takes the marks of the question that was asked on `concept`.
    pub fn answered(&mut self, concept: Concept, marks: &[Mark], is_assisted: bool) {
        self.asked.push(concept);
        self.observe(marks, is_assisted);
    }

    /// The marks on one concept in one scenario are one answer, since they stand or fall together.
    pub(super) fn observe(&mut self, marks: &[Mark], is_assisted: bool) {
        let mut is_miss_explained = false;
        let concepts: Vec<Concept> = self.syllabus.concepts().collect();
        // The latest concept that was missed explains the other misses, so it is looked at first.
        for (position, concept) in concepts.into_iter().enumerate().rev() {
            let own: Vec<&Mark> = marks
                .iter()
                .filter(|mark| mark.main_concept() == Some(concept) && !mark.is_unanswered())
                .collect();
            let is_right = !is_assisted && own.iter().all(|mark| mark.correct);
            if own.is_empty() || !is_right && std::mem::replace(&mut is_miss_explained, true) {
                continue;
            }
            let guess = own.iter().map(|mark| guess_chance(mark)).product::<f64>().max(0.1);
            self.weigh(position, is_right, guess);
            // A miss says more if the learner admits to it, and less if a part of the answer was right.
            if is_assisted || own.iter().any(|mark| mark.given().is_some_and(|given| given == "not-sure")) {
                self.evidence[position].known /= 2.0;
            } else if !is_right && own.iter().any(|mark| mark.correct) {
                self.evidence[position].known *= 2.0;
            }
        }
    }

    fn weigh(&mut self, position: usize, is_right: bool, guess: f64) {
        let Evidence { known, unknown } = &mut self.evidence[position];
        *known *= if is_right { 1.0 - self.slip } else { self.slip };
        *unknown *= if is_right { guess } else { 1.0 - guess };
    }

    /// The concept to ask about, or `None` when enough has been asked.
    pub fn next_concept(&self) -> Option<Concept> {
        let candidates = self.candidates();
        let best = self.by_track(&candidates, |_| 1.0).into_iter().fold(0.0, f64::max);
        let count = self.asked.len();
        if count >= MOST_QUESTIONS || count >= FEWEST_QUESTIONS && best >= SURE_ENOUGH {
            return None;
        }
        let is_open = |(_, concept): &(usize, Concept)| {
            self.asked.iter().filter(|asked| *asked == concept).count() < MOST_ON_A_CONCEPT
        };
        let doubts = (self.syllabus.concepts().enumerate().filter(is_open))
            .map(|(position, concept)| (self.doubt_after(&candidates, position), concept));
        doubts.min_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, concept)| concept)
    }

    /// What would be asked after a question on `concept`, if it went wrong and if it went right.
    pub fn likely_after(&self, concept: Concept) -> impl Iterator<Item = Concept> {
        [false, true].into_iter().filter_map(move |is_right| {
            let mut later = self.clone();
            later.asked.push(concept);
            later.weigh(self.syllabus.concepts().position(|own| own == concept)?, is_right, USUAL_GUESS);
            later.next_concept()
        })
    }

    /// The entropy that is expected to be left after a question: of the track, and a little of the lab in it.
    fn doubt_after(&self, candidates: &[Candidate], position: usize) -> f64 {
        let outcomes = [(1.0 - self.slip, USUAL_GUESS), (self.slip, 1.0 - USUAL_GUESS)];
        let doubt = |(known, unknown)| {
            let chance = |candidate: &Candidate| {
                Evidence { known, unknown }
                    .given(candidate.chance_of_knowing(position, self.evidence[position]))
            };
            entropy(&self.by_track(candidates, chance)) + 0.25 * entropy(&by_frontier(candidates, chance))
        };
        outcomes.into_iter().map(doubt).sum()
    }

    /// The middle one of the frontiers in the likeliest track. After a quiz the weights are spread
    /// widely, so there it is the middle one of all.
    pub(super) fn frontier(&self) -> usize {
        let mut weights = by_frontier(&self.candidates(), |_| 1.0);
        if !self.asked.is_empty() {
            let in_track = |frontier: usize| -> f64 {
                let is_same =
                    |other: &usize| self.syllabus.track_at(*other) == self.syllabus.track_at(frontier);
                (0..weights.len()).filter(is_same).map(|other| weights[other]).sum()
            };
            let totals: Vec<f64> = (0..weights.len()).map(in_track).collect();
            let best = totals.iter().copied().fold(0.0, f64::max);
            weights
                .iter_mut()
                .zip(totals)
                .filter(|(_, total)| *total < best)
                .for_each(|(weight, _)| *weight = 0.0);
        }
        let mut left = weights.iter().sum::<f64>() / 2.0;
        let is_middle = |weight: &f64| {
            left -= weight;
            left <= 0.0
        };
        let middle = weights.iter().position(is_middle).unwrap_or(0);
        // The questions look for the track. Inside it, nothing is passed over without a right answer to stand on.
        let is_in_its_track =
            |position: &usize| self.syllabus.track_at(*position) == self.syllabus.track_at(middle);
        let shown = self.evidence.iter().rposition(|evidence| evidence.known > evidence.unknown);
        middle.min(shown.map_or(0, |last| last + 1).max((0..middle).find(is_in_its_track).unwrap_or(middle)))
    }

    /// The concepts that were answered rightly, and that are likely to be known.
    pub(super) fn shown_to_be_known(&self) -> Vec<Concept> {
        let candidates = self.candidates();
        let is_shown = |&(position, _): &(usize, Concept)| {
            let evidence = self.evidence[position];
            let chance =
                |candidate: &Candidate| candidate.weight * candidate.chance_of_knowing(position, evidence);
            evidence.known > evidence.unknown && candidates.iter().map(chance).sum::<f64>() >= LIKELY_KNOWN
        };
        self.syllabus.concepts().enumerate().filter(is_shown).map(|(_, concept)| concept).collect()
    }

    /// The concepts that went wrong, except those of the first track. There a miss by someone who
    /// knows later concepts is a slip, and no reason to start at the beginning.
    pub(super) fn missed(&self) -> Vec<Concept> {
        let is_missed = |&(position, _): &(usize, Concept)| {
            let evidence = self.evidence[position];
            evidence.known < evidence.unknown && self.syllabus.track_at(position) != self.syllabus.track_at(0)
        };
        self.syllabus.concepts().enumerate().filter(is_missed).map(|(_, concept)| concept).collect()
    }

    pub fn placement(&self) -> Placement {
        self.syllabus.place(self.frontier(), &self.shown_to_be_known(), &[])
    }

    /// Their weights add up to 1. Before any answer, each track is as likely as any other.
    fn candidates(&self) -> Vec<Candidate> {
        let frontiers = 0..=self.evidence.len();
        let mut candidates = Vec::new();
        for frontier in frontiers.clone() {
            let track = self.syllabus.track_at(frontier);
            let in_track: f64 =
                frontiers.clone().filter(|other| self.syllabus.track_at(*other) == track).map(|_| 1.0).sum();
            for (breadth, share) in BREADTHS {
                let share =
                    if frontier < FIRST_CONCEPTS && breadth > BREADTHS[0].0 { share / 20.0 } else { share };
                let likelihood = |(position, evidence): (usize, &Evidence)| {
                    evidence.given(if position > frontier {
                        breadth
                    } else {
                        f64::from(u8::from(position < frontier))
                    })
                };
                let weight =
                    share / in_track * self.evidence.iter().enumerate().map(likelihood).product::<f64>();
                candidates.push(Candidate { frontier, breadth, weight });
            }
        }
        let total: f64 = candidates.iter().map(|candidate| candidate.weight).sum();
        candidates
            .into_iter()
            .map(|candidate| Candidate { weight: candidate.weight / total, ..candidate })
            .collect()
    }

    fn by_track(&self, candidates: &[Candidate], factor: impl Fn(&Candidate) -> f64) -> Vec<f64> {
        let track = |candidate: &Candidate| self.syllabus.track_at(candidate.frontier);
        totals(candidates.chunk_by(|left, right| track(left) == track(right)), factor)
    }
}

fn by_frontier(candidates: &[Candidate], factor: impl Fn(&Candidate) -> f64) -> Vec<f64> {
    totals(candidates.chunks(BREADTHS.len()), factor)
}

fn totals<'c>(groups: impl Iterator<Item = &'c [Candidate]>, factor: impl Fn(&Candidate) -> f64) -> Vec<f64> {
    groups.map(|group| group.iter().map(|candidate| candidate.weight * factor(candidate)).sum()).collect()
}

/// Of the weights once they are scaled to add up to 1, times their sum, which is how likely this outcome is.
fn entropy(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    weights.iter().filter(|weight| **weight > 0.0).map(|weight| -weight * (weight / total).log2()).sum()
}

/// People rule some choices out, so this is more than one in their number.
fn guess_chance(mark: &Mark) -> f64 {
    match mark.kind() {
        Some(Kind::Summary) => 0.2,
        Some(Kind::Action | Kind::RawActions | Kind::Reason | Kind::FirstFailure | Kind::ExitCode) => 0.35,
        _ => 0.5,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::lab::Pack;

    fn mark(concept: Concept, correct: bool) -> Mark {
        let mark = json!({"kind": "action", "subject": "a.b", "given": "create", "actual": "create", "correct": correct, "concepts": [concept]});
        serde_json::from_value(mark).unwrap()
    }

    #[test]
    fn someone_who_never_slips_or_guesses_is_placed_in_the_track_of_their_first_gap() {
        let pack = Pack::built_in().unwrap();
        let syllabus = Syllabus::of(&pack);
        for frontier in 0..syllabus.concepts().len() {
            let mut belief = Belief::new(&syllabus);
            while let Some(concept) = belief.next_concept() {
                let knows = syllabus.concepts().take(frontier).any(|known| known == concept);
                belief.answered(concept, &[mark(concept, knows), mark(concept, knows)], false);
            }
            let start = pack.lab(&belief.placement().start).unwrap();
            assert_eq!(Some(&*start.track), syllabus.track_at(frontier), "{frontier}: {:?}", belief.asked);
            assert!(belief.frontier() <= frontier, "{frontier}: {:?}", belief.asked);
        }
    }

    #[test]
    fn a_slip_on_the_basics_does_not_send_a_senior_back_to_them() {
        use Concept as C;
        let pack = Pack::built_in().unwrap();
        let syllabus = Syllabus::of(&pack);
        let mut belief = Belief::for_quiz(&syllabus);
        for scenario in [
            vec![(C::Moved, true), (C::UpdateReplace, false)],
            vec![(C::Review, true)],
            vec![(C::CreateBeforeDestroy, true), (C::Cascades, true), (C::Cascades, true)],
            vec![(C::Providers, false)],
            vec![(C::Review, true)],
            vec![(C::Target, true), (C::Count, true), (C::Drift, false)],
        ] {
            let marks: Vec<Mark> =
                scenario.into_iter().map(|(concept, correct)| mark(concept, correct)).collect();
            belief.observe(&marks, false);
        }
        let placement = syllabus.place(belief.frontier(), &belief.shown_to_be_known(), &belief.missed());
        let knows = |lab: &str| placement.known_labs.iter().any(|id| id == lab);
        assert_eq!(placement.start, "three-inputs");
        assert!(knows("update-in-place") && knows("rename") && !knows("provider-upgrade"), "{placement:?}");
    }
}
