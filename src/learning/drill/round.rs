//! The series of drills that depend on a seed alone.

use std::collections::VecDeque;

use super::{Dice, Difficulty, Recipe, review};
use crate::grade::Concept;

/// This many reviews in a row are each about another general rule.
const DISTINCT_REVIEWS: usize = 8;

/// What the learner has asked for, which overrides what the log suggests.
pub struct DrillOptions {
    pub seed: u64,
    pub difficulty: Option<Difficulty>,
    pub concepts: Vec<Concept>,
}

impl DrillOptions {
    /// Leaves every choice to the learner's log.
    pub fn fresh() -> Self {
        Self { seed: super::fresh_seed(), difficulty: None, concepts: Vec::new() }
    }

    /// An endless series that depends on the wishes alone. Each concept leads in turn.
    pub fn seeded(&self) -> impl Iterator<Item = Recipe> {
        // Not the scenario's own dice, whose first throws would tie the difficulty to the twist.
        let mut dice = Dice::new(!self.seed);
        (0..).map(move |turn| {
            let (seed, difficulty) = (dice.seed(), dice.one_of(&Difficulty::ALL));
            let mut concepts = self.concepts.clone();
            concepts.rotate_left(turn % self.concepts.len().max(1));
            Recipe {
                seed: if turn == 0 { self.seed } else { seed },
                difficulty: self.difficulty.unwrap_or(difficulty),
                concepts,
                review: false,
            }
        })
    }
}

/// An endless series of pull requests, which starts with the seed's own.
pub fn reviews(seed: u64) -> impl Iterator<Item = Recipe> {
    let (mut dice, mut recent) = (Dice::new(!seed), VecDeque::new());
    let is_fresh = move |seed: &u64| {
        let lesson = review::main_lesson(*seed);
        let is_fresh = !recent.contains(&lesson);
        if is_fresh {
            recent.push_front(lesson);
            recent.truncate(DISTINCT_REVIEWS - 1);
        }
        is_fresh
    };
    [seed]
        .into_iter()
        .chain(std::iter::repeat_with(move || dice.seed()))
        .filter(is_fresh)
        .map(Recipe::of_review)
}
