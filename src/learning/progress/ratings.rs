//! How learners rated their own answers to written questions. No figure of the engine's includes these.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Log;
use super::record::ProgressEvent;
use super::schedule::{DAY, day_by_day, start_of};

/// In the log, a written question's id follows this, in the place of a lab's.
const WRITTEN: &str = "written/";

/// How many of the points a candidate says that they made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    None,
    Some,
    All,
}

/// For each question's id, its ratings and their times, oldest first.
#[derive(Default)]
pub struct Ratings(HashMap<String, Vec<(u64, Rating)>>);

/// Where a question stands once it has been rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub latest: Rating,
    /// Zero or less once it is due.
    pub due_in_days: i64,
}

impl Rating {
    pub fn word(self) -> &'static str {
        ["none", "some", "all"][self as usize]
    }

    /// Out of two.
    pub fn points(self) -> usize {
        self as usize
    }
}

impl Rated {
    pub fn is_due(self) -> bool {
        self.due_in_days <= 0
    }
}

impl Ratings {
    pub(super) fn add(&mut self, lab: &str, at: u64, rating: Rating) {
        if let Some(id) = lab.strip_prefix(WRITTEN) {
            self.0.entry(id.to_owned()).or_default().push((at, rating));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` for a question that was never rated.
    pub fn of(&self, id: &str, now: u64) -> Option<Rated> {
        let (ratings, today) = (self.0.get(id)?, now / DAY);
        // A day's lowest rating counts, since a second try comes just after reading the answer.
        let card = day_by_day(ratings.iter().copied(), today, |day| match day.iter().min() {
            Some(Rating::All) => rs_fsrs::Rating::Good,
            Some(Rating::Some) => rs_fsrs::Rating::Hard,
            _ => rs_fsrs::Rating::Again,
        })?;
        Some(Rated { latest: ratings.last()?.1, due_in_days: (card.due - start_of(today)).num_days() })
    }
}

impl Log {
    /// Records a rating for the written question with this id.
    pub fn rated(&mut self, id: &str, rating: Rating) -> Result<()> {
        self.append_under(&format!("{WRITTEN}{id}"), |_| ProgressEvent::Rated { rating })
    }
}

#[cfg(test)]
impl Ratings {
    /// Each rating has its question's id and its day.
    pub fn on_days(given: &[(&str, u64, Rating)]) -> Self {
        let mut ratings = Self::default();
        for (id, day, rating) in given {
            ratings.add(&format!("{WRITTEN}{id}"), day * DAY, *rating);
        }
        ratings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn due_in_days(given: &[(u64, Rating)], today: u64) -> i64 {
        let given: Vec<_> = given.iter().map(|(day, rating)| ("q", *day, *rating)).collect();
        Ratings::on_days(&given).of("q", today * DAY).unwrap().due_in_days
    }

    #[test]
    fn a_better_answer_comes_back_later_and_later_again_once_it_is_repeated() {
        let first = [Rating::None, Rating::Some, Rating::All].map(|rating| due_in_days(&[(9, rating)], 9));
        assert_eq!(first, [1, 2, 3]);
        assert!(due_in_days(&[(9, Rating::All), (12, Rating::All)], 12) > 7);
    }

    #[test]
    fn neither_a_second_try_on_one_day_nor_a_wrong_clock_puts_a_question_off() {
        assert_eq!(due_in_days(&[(9, Rating::None), (9, Rating::All)], 9), 1);
        assert_eq!(due_in_days(&[(900, Rating::None)], 9), 1);
    }
}
