//! The marks of one sitting. They are part of the public JSON: add fields, never change one.

use serde::Serialize;

use crate::grade::{Mark, Score};
use crate::lab::Lab;

#[derive(Default, Serialize)]
pub struct Results {
    pub score: Score,
    verdicts: Vec<PlacedMark>,
}

#[derive(Serialize)]
struct PlacedMark {
    lab: String,
    step: String,
    #[serde(flatten)]
    mark: Mark,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    recorded: bool,
}

impl Results {
    pub fn add(&mut self, lab: &Lab, step: usize, marks: &[Mark]) {
        self.add_as(lab, step, &lab.steps[step].name, marks);
    }

    /// Those that were added since the score had this total.
    pub fn marks_since(&self, total: usize) -> Vec<Mark> {
        self.verdicts[total..].iter().map(|placed| placed.mark.clone()).collect()
    }

    /// A quiz has its own names for the steps.
    pub fn add_as(&mut self, lab: &Lab, step: usize, name: &str, marks: &[Mark]) {
        self.score.add(marks);
        let recorded = lab.steps[step].is_recorded();
        let placed = |mark: &Mark| PlacedMark {
            lab: lab.id.clone(),
            step: name.to_owned(),
            mark: mark.clone(),
            recorded,
        };
        self.verdicts.extend(marks.iter().map(placed));
    }
}
