//! The answers in the log that say what a learner knows.

use std::borrow::Cow;

use super::Standing;
use crate::grade::Mark;
use crate::lab::{GENERATED, Pack};

/// Only the first attempt at a step counts: after that, the learner has seen its answers.
pub(super) struct FirstAttempt {
    pub at: u64,
    pub lab: String,
    pub step: String,
    pub is_assisted: bool,
    pub marks: Vec<Mark>,
}

/// Oldest first.
pub struct FirstAnswers<'a>(pub(super) Vec<Answered<'a>>);

pub(super) struct Answered<'a> {
    pub at: u64,
    /// The same for answers that were submitted together.
    pub attempt: usize,
    pub is_assisted: bool,
    pub is_generated: bool,
    pub mark: Cow<'a, Mark>,
}

impl Standing {
    pub fn evidence(&self, pack: &Pack) -> FirstAnswers<'_> {
        let mut answered = Vec::new();
        for (attempt, FirstAttempt { at, lab, step, is_assisted, marks }) in
            self.first_attempts.iter().enumerate()
        {
            answered.extend(marks.iter().filter(|mark| !mark.is_unanswered()).map(|mark| Answered {
                at: *at,
                attempt,
                is_assisted: *is_assisted,
                is_generated: lab.starts_with(GENERATED),
                // A log from before there were tags takes those that the step has now.
                mark: match mark.main_concept() {
                    Some(_) => Cow::Borrowed(mark),
                    None => Cow::Owned(mark.clone().or_tagged(pack.tags(lab, step))),
                },
            }));
        }
        FirstAnswers(answered)
    }
}
