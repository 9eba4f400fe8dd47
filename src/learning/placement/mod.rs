//! Finds where someone should start, from a few graded answers.

mod belief;
mod questions;
#[cfg(test)]
mod simulation;
mod syllabus;

use anyhow::Result;

pub use belief::{Belief, MOST_QUESTIONS};
pub use questions::question_on;
pub use syllabus::Syllabus;

use super::progress::{Log, Placement};
use crate::grade::{Concept, Mark};
use crate::lab::Pack;

/// With fewer answered scenarios than this, a quiz says too little to place anyone.
const FEWEST_IN_A_QUIZ: usize = 4;

/// Counts a quiz as a placement, and returns the new one if the quiz has changed anything.
///
/// A paper is not chosen to find a start, so it only ever adds to what is known, and it says nothing
/// beyond the first concept that its level does not cover. It cannot ask again, so a miss stands.
pub fn count_quiz(
    (pack, log): (&Pack, &mut Log),
    scenarios: &[Vec<Mark>],
    covers: impl Fn(Concept) -> bool,
) -> Result<Option<Placement>> {
    let answered: Vec<_> =
        scenarios.iter().filter(|marks| marks.iter().any(|mark| !mark.is_unanswered())).collect();
    if answered.len() < FEWEST_IN_A_QUIZ {
        return Ok(None);
    }
    let syllabus = Syllabus::of(pack);
    let mut belief = Belief::for_quiz(&syllabus);
    for marks in answered {
        belief.observe(marks, false);
    }
    let uncovered = syllabus.concepts().position(|concept| !covers(concept)).unwrap_or(usize::MAX);
    let earlier = log.standing().placement();
    let reached =
        |placed: &Placement| syllabus.concepts().take_while(|own| placed.concepts.contains(own)).count();
    let frontier = belief.frontier().min(uncovered).max(earlier.map_or(0, reached));
    let mut shown = belief.shown_to_be_known();
    shown.extend(earlier.into_iter().flat_map(|placed| &placed.concepts));
    let mut placement = syllabus.place(frontier, &shown, &belief.missed());
    if placement.concepts.is_empty() || earlier.is_some_and(|earlier| earlier.concepts == placement.concepts)
    {
        return Ok(None);
    }
    for lab in earlier.into_iter().flat_map(|placed| &placed.known_labs) {
        if !placement.known_labs.contains(lab) {
            placement.known_labs.push(lab.clone());
        }
    }
    log.placed(&placement)?;
    Ok(Some(placement))
}
