//! Which written questions to study, in which order, and how many are due.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::{Group, Level, Rating, WrittenQuestion};
use crate::grade::Concept;
use crate::lab::Pack;
use crate::learning::drill::{Dice, fresh_seed};
use crate::learning::progress::{Knowledge, Log, Rated, Ratings, now};

/// What a learner asked to study. The default is every question.
#[derive(Default)]
pub struct StudyRequest {
    pub level: Option<Level>,
    pub group: Option<Group>,
    pub subject: Option<String>,
    pub count: Option<usize>,
}

/// The written questions, each counted under its latest rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct WrittenTally {
    pub all: usize,
    pub some: usize,
    pub none: usize,
    pub due: usize,
    /// Of the first to come back. It is zero or less if any is due, and `None` if nothing is rated.
    pub next_due_in_days: Option<i64>,
}

/// What a sitting of study came to.
pub struct StudyReport {
    pub rated: Vec<(&'static WrittenQuestion, Rated)>,
    /// Of the whole bank.
    pub tally: WrittenTally,
}

impl StudyRequest {
    /// The same questions in the same order for everyone.
    pub fn shuffled(&self, seed: u64) -> Result<Vec<&'static WrittenQuestion>> {
        Ok(self.cut(self.matching(seed)?))
    }

    /// Due questions, then new ones, and then the rest.
    pub fn scheduled(&self, pack: &Pack, log: &Log) -> Result<Vec<&'static WrittenQuestion>> {
        let (mut questions, now) = (self.matching(fresh_seed())?, now());
        let knowledge = Knowledge::of(pack, log.standing());
        let met = knowledge.scheduled().map(|known| known.concept);
        put_in_order(&mut questions, &log.standing().ratings, &met.collect(), now);
        Ok(self.cut(questions))
    }

    fn cut(&self, mut questions: Vec<&'static WrittenQuestion>) -> Vec<&'static WrittenQuestion> {
        questions.truncate(self.count.unwrap_or(usize::MAX));
        questions
    }

    fn matching(&self, seed: u64) -> Result<Vec<&'static WrittenQuestion>> {
        let is_wanted = |question: &&WrittenQuestion| {
            self.level.is_none_or(|level| question.level == level)
                && self.group.is_none_or(|group| question.group == group)
                && self.subject.as_ref().is_none_or(|subject| question.is_about(subject))
        };
        let questions = Dice::new(seed).shuffled(WrittenQuestion::all().iter().filter(is_wanted));
        if let Some(subject) = self.subject.as_ref().filter(|_| questions.is_empty()) {
            ensure!(
                !WrittenQuestion::all().iter().any(|question| question.is_about(subject)),
                "the questions on “{subject}” are at another level or in another group. Leave out --level and --group"
            );
            let subjects = WrittenQuestion::by_subject();
            let titles: Vec<&str> = subjects.iter().map(|questions| questions[0].subject.as_str()).collect();
            bail!(
                "no written question mentions “{subject}”. Try another word, or one of these subjects: {}",
                titles.join("; ")
            );
        }
        Ok(questions)
    }
}

/// Questions that are equal in this order keep the order that they had.
fn put_in_order(questions: &mut [&WrittenQuestion], ratings: &Ratings, met: &HashSet<Concept>, now: u64) {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Turn {
        Due(i64),
        NewOnMetConcept(Level),
        /// With its place in the order of learning, so that a newcomer starts at the beginning.
        New(Level, usize),
        Later(i64),
    }
    questions.sort_by_cached_key(|question| match ratings.of(&question.id, now) {
        Some(rated) if rated.is_due() => Turn::Due(rated.due_in_days),
        Some(rated) => Turn::Later(rated.due_in_days),
        None if question.concepts.first().is_some_and(|concept| met.contains(concept)) => {
            Turn::NewOnMetConcept(question.level)
        }
        None => {
            Turn::New(question.level, question.concepts.first().map_or(usize::MAX, |first| *first as usize))
        }
    });
}

impl WrittenTally {
    /// It parses the bank only if something is rated. A question that the bank no longer has is not counted.
    pub fn of(ratings: &Ratings, now: u64) -> Self {
        if ratings.is_empty() {
            return Self::default();
        }
        let rated: Vec<Rated> =
            WrittenQuestion::all().iter().filter_map(|question| ratings.of(&question.id, now)).collect();
        let count = |rating| rated.iter().filter(|rated| rated.latest == rating).count();
        Self {
            all: count(Rating::All),
            some: count(Rating::Some),
            none: count(Rating::None),
            due: rated.iter().filter(|rated| rated.is_due()).count(),
            next_due_in_days: rated.iter().map(|rated| rated.due_in_days).min(),
        }
    }

    pub fn rated(self) -> usize {
        self.all + self.some + self.none
    }
}

impl StudyReport {
    /// `questions` are those that were rated in the sitting.
    pub fn new(questions: &[&'static WrittenQuestion], ratings: &Ratings, now: u64) -> Self {
        let rated = questions.iter().filter_map(|question| Some((*question, ratings.of(&question.id, now)?)));
        Self { rated: rated.collect(), tally: WrittenTally::of(ratings, now) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_TEN: u64 = 10 * 24 * 60 * 60;

    fn ratings() -> Ratings {
        Ratings::on_days(&[
            ("the-symbols", 10, Rating::All),
            ("why-lock", 8, Rating::Some),
            ("lineage-and-serial", 2, Rating::None),
            ("no-longer-in-the-bank", 1, Rating::None),
        ])
    }

    #[test]
    fn due_questions_come_first_and_then_new_ones_on_what_was_answered() {
        let mut questions: Vec<&WrittenQuestion> = WrittenQuestion::all().iter().collect();
        put_in_order(&mut questions, &ratings(), &[Concept::Drift].into(), DAY_TEN);
        let [first, second, new @ .., last] = &questions[..] else { panic!("the bank is too small") };
        assert_eq!([&first.id, &second.id, &last.id], ["lineage-and-serial", "why-lock", "the-symbols"]);
        assert_eq!(new[0].concepts[0], Concept::Drift);
        assert!(new.is_sorted_by_key(|new| (new.concepts.first() != Some(&Concept::Drift), new.level)));
    }

    #[test]
    fn the_tally_leaves_out_a_question_that_is_gone() {
        let expected = WrittenTally { all: 1, some: 1, none: 1, due: 2, next_due_in_days: Some(-7) };
        assert_eq!(WrittenTally::of(&ratings(), DAY_TEN), expected);
    }
}
