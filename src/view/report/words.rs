//! The sentences that the summary and the page share. A count always says what it counts.

use super::Report;
use crate::learning::report::{ConceptRow, QuestionRow, Tally};
use crate::text::counted;

pub const NOTHING_TO_TEACH: &str = "Nobody has missed a question, so there is nothing to teach again.";

pub fn right(tally: Tally) -> String {
    format!("{} of {} right", tally.right_first, tally.answered)
}

pub fn totals(report: &Report) -> String {
    let (right, answered) = (report.learners.iter()).fold((0, 0), |(right, answered), row| {
        (right + row.tally.right_first, answered + row.tally.answered)
    });
    format!(
        "{}. {right} of {} right at first.",
        counted(report.learners.len(), "learner"),
        counted(answered, "answer")
    )
}

pub fn teach_again_title(report: &Report) -> &'static str {
    [
        "What to teach again",
        "One thing to teach again",
        "Two things to teach again",
        "Three things to teach again",
    ][report.teach_again.len()]
}

pub fn weakness(row: &ConceptRow) -> String {
    let (learners, answers) = (counted(row.learners, "learner"), counted(row.tally.answered, "answer"));
    format!(
        "{} of {learners} had it all right. {} of {answers} right.",
        row.learners - row.learners_who_missed,
        row.tally.right_first
    )
}

/// The right answer, and the commonest wrong one.
pub fn answers(row: &QuestionRow) -> String {
    let wrong = row.commonest_wrong.as_ref().zip(row.words.commonest_wrong.as_ref());
    let wrong = wrong.map(|(wrong, label)| format!(" {} said: {label}.", wrong.count));
    format!("The right answer: {}.{}", row.words.right_answer, wrong.unwrap_or_default())
}

/// In Markdown. A drill belongs to no lab, so its subject is its concept.
pub fn subject(row: &QuestionRow) -> &str {
    row.topic.as_deref().or(row.concept.map(crate::grade::Concept::title)).unwrap_or_default()
}
