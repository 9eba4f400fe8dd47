//! The scenario that a placement asks about one concept.

use anyhow::Result;

use super::Syllabus;
use crate::grade::Concept;
use crate::learning::drill::{Dice, Difficulty, Drill, Recipe};
use crate::learning::progress::Met;

const MOST_LOOKS: usize = 40;

/// If it can, it needs no concept that the course teaches later, so that a miss is about this one.
pub fn question_on(concept: Concept, syllabus: &Syllabus, dice: &mut Dice) -> Result<Drill> {
    let met = Met::only(syllabus.concepts().take_while(|earlier| *earlier != concept).chain([concept]))
        .with_first_actions();
    let mut recipe =
        || Recipe { seed: dice.seed(), difficulty: Difficulty::Easy, concepts: vec![concept], review: false };
    for _ in 0..MOST_LOOKS {
        if let Some(drill) = Drill::generate_within(recipe(), &met)? {
            return Ok(drill);
        }
    }
    Drill::generate(recipe())
}
