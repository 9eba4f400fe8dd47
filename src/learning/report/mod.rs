//! What a group of learners answered, added up by learner, by concept and by question.

mod joining;
mod learner_answers;
pub mod submitted;
mod totals;
mod wording;

use serde::Serialize;

pub use joining::join;
pub use learner_answers::{LONGEST_NAME, LearnerAnswers, StepAttempts, StepId, name_key, tidy_name};
pub use totals::{ConceptRow, QuestionRow, Tally, by_question};
use totals::{LearnerRow, by_concept, by_learner};

use crate::grade::Concept;

const MOST_TO_TEACH_AGAIN: usize = 3;

#[derive(Serialize)]
pub struct Report {
    pub title: String,
    /// What was passed over, and why.
    pub notes: Vec<String>,
    /// The weakest concepts that anybody missed.
    pub teach_again: Vec<Concept>,
    pub learners: Vec<LearnerRow>,
    pub concepts: Vec<ConceptRow>,
    pub questions: Vec<QuestionRow>,
}

impl Report {
    pub fn new(
        title: String,
        sheets: &[LearnerAnswers],
        packs: &[crate::lab::Pack],
        notes: Vec<String>,
    ) -> Self {
        let concepts = by_concept(sheets, packs);
        let missed = concepts.iter().filter(|row| row.learners_who_missed > 0);
        Self {
            title,
            notes,
            teach_again: missed.take(MOST_TO_TEACH_AGAIN).map(|row| row.id).collect(),
            learners: by_learner(sheets),
            concepts,
            questions: by_question(sheets, packs),
        }
    }

    /// Each concept to teach again, with its most missed question.
    pub fn to_teach_again(&self) -> impl Iterator<Item = (&ConceptRow, Option<&QuestionRow>)> {
        let rows = self.concepts.iter().filter(|row| self.teach_again.contains(&row.id));
        rows.map(|row| (row, self.questions.iter().find(|question| question.concept == Some(row.id))))
    }
}
