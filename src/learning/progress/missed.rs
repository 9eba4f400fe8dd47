//! The steps of labs that were missed, and that have not yet come back as a new variant and gone right.

use super::WeakSpot;
use crate::grade::{Kind, Mark};

#[derive(Clone)]
pub struct MissedStep {
    pub lab: String,
    pub step: String,
    /// Of the first wrong answer.
    pub spot: Option<WeakSpot>,
    pub kind: Kind,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct MissedSteps(pub Vec<MissedStep>);

impl MissedSteps {
    /// Goals are left out, because a drill has no hands-on work.
    pub fn note(&mut self, lab: &str, step: &str, marks: &[Mark]) {
        let mut wrong = marks.iter().filter(|mark| !mark.correct && !mark.is_unanswered());
        self.0.extend(wrong.find_map(|mark| {
            let (lab, step) = (lab.to_owned(), step.to_owned());
            Some(MissedStep { lab, step, kind: mark.kind()?, spot: WeakSpot::of(mark) })
        }));
    }

    pub fn clear_step(&mut self, lab: &str, step: &str) {
        self.0.retain(|miss| miss.lab != lab || miss.step != step);
    }

    pub fn clear_lab(&mut self, lab: &str) {
        self.0.retain(|miss| miss.lab != lab);
    }
}
