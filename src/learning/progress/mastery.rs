//! How well each concept is known, and when FSRS says that it should come back.

use std::collections::BTreeMap;

use rs_fsrs::{Card, Rating};
use serde::Serialize;

use super::evidence::{Answered, FirstAnswers};
use super::schedule::{DAY, day_by_day, start_of};
use crate::grade::{Concept, Score};

/// How many of the latest answers count towards a level.
const RECENT: usize = 10;
/// With fewer answers than this, the missing ones count as wrong: one lucky guess is not mastery.
const CONVINCING: f64 = 5.0;
const ENOUGH_TO_BE_LEARNT: usize = 3;

pub struct Mastery {
    pub concept: Concept,
    /// Of the latest answers.
    pub recent: Score,
    /// Whether each of those was right, oldest first.
    pub latest: Vec<bool>,
    /// From 0 to 1.
    pub level: f64,
    /// Zero or less once it is due. `None` for a concept that has never been asked about.
    pub due_in_days: Option<i64>,
}

/// How the latest answers went, in words. It depends on nothing else, so it always agrees with their count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Learnt,
    GoodStart,
    Learning,
    NeedsPractice,
    NotAsked,
}

impl Mastery {
    pub fn stage(&self) -> Stage {
        let Score { correct, total } = self.recent;
        match () {
            () if total == 0 => Stage::NotAsked,
            () if correct * 2 < total => Stage::NeedsPractice,
            () if self.is_shaky() => Stage::Learning,
            () if correct < ENOUGH_TO_BE_LEARNT => Stage::GoodStart,
            () => Stage::Learnt,
        }
    }

    pub fn is_due(&self) -> bool {
        self.due_in_days.is_some_and(|days| days <= 0)
    }

    /// More than one in four of the latest answers are wrong.
    pub fn is_shaky(&self) -> bool {
        self.recent.correct * 4 < self.recent.total * 3
    }
}

impl FirstAnswers<'_> {
    /// Every concept, in the order of learning.
    pub fn mastery(&self, now: u64) -> Vec<Mastery> {
        let mut answers: BTreeMap<Concept, Vec<&Answered>> =
            Concept::all().map(|concept| (concept, Vec::new())).collect();
        for answered in &self.0 {
            answered.mark.concepts().for_each(|concept| answers.entry(concept).or_default().push(answered));
        }
        answers.into_iter().map(|(concept, answers)| assess(concept, &answers, now / DAY)).collect()
    }
}

fn assess(concept: Concept, answers: &[&Answered], today: u64) -> Mastery {
    let latest = &answers[answers.len().saturating_sub(RECENT)..];
    let recent = Score::of(latest.iter().map(|answered| &*answered.mark));
    let rights = latest.iter().map(|answered| answered.mark.correct).collect();
    let Some(card) = schedule(answers, today) else {
        return Mastery { concept, recent, latest: rights, level: 0.0, due_in_days: None };
    };
    let right = latest.iter().filter(|answered| answered.mark.correct);
    let earned: f64 = right.map(|answered| if answered.is_assisted { 0.5 } else { 1.0 }).sum();
    let possible = latest.iter().map(|_| 1.0).sum::<f64>().max(CONVINCING);
    Mastery {
        concept,
        recent,
        latest: rights,
        // A sum of nothing is -0.
        level: (earned / possible * card.get_retrievability(start_of(today))).abs(),
        due_in_days: Some((card.due - start_of(today)).num_days()),
    }
}

fn schedule(answers: &[&Answered], today: u64) -> Option<Card> {
    day_by_day(answers.iter().map(|answered| (answered.at, *answered)), today, rate)
}

fn rate(answers: &[&Answered]) -> Rating {
    let score = Score::of(answers.iter().map(|answered| &*answered.mark));
    match () {
        () if score.correct * 4 < score.total * 3 => Rating::Again,
        () if !score.is_perfect() || answers.iter().any(|answered| answered.is_assisted) => Rating::Hard,
        () => Rating::Good,
    }
}
