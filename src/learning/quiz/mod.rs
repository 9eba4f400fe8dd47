//! An interview: its paper, the written questions that it draws on, and its report.

mod answers;
mod draw;
mod marking;
mod paper;
mod readiness;
mod report;
mod study;
mod written;

use std::sync::Arc;

pub use answers::PaperAnswers;
pub use marking::mark;
pub use paper::{Level, Paper, PaperItem};
use paper::{REVIEW_STEP, step_name};
pub use readiness::{Readiness, TopicReadiness, TopicStatus};
pub use report::QuizReport;
pub use study::{StudyReport, StudyRequest, WrittenTally};
pub use written::{Group, WrittenQuestion};

use crate::lab::Lab;
use crate::learning::drill::is_real_size_review;
pub use crate::learning::progress::Rating;
use crate::runner::{GradedStep, Scene};

/// What became of one item of a paper.
pub enum QuizResponse {
    Graded { lab: Arc<Lab>, scene: Box<Scene>, graded: GradedStep },
    Spoken { question: &'static WrittenQuestion, notes: String, rating: Option<Rating> },
}

impl QuizResponse {
    pub fn is_real_size_review(&self) -> bool {
        matches!(self, Self::Graded { lab, .. } if is_real_size_review(lab))
    }

    /// How answers files and reports name the item at this position.
    pub fn step_name(&self, index: usize) -> String {
        if self.is_real_size_review() { REVIEW_STEP.to_owned() } else { step_name(index) }
    }
}
