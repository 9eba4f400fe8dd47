//! When FSRS says that something should come back, be it a concept or a written question.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use rs_fsrs::{Card, FSRS, Parameters, Rating};

pub(super) const DAY: u64 = 24 * 60 * 60;

/// Each answer comes with its time. A day's answers make one review, since FSRS measures memory across days.
pub(super) fn day_by_day<Answer>(
    answers: impl IntoIterator<Item = (u64, Answer)>,
    today: u64,
    rate: impl Fn(&[Answer]) -> Rating,
) -> Option<Card> {
    let mut days: BTreeMap<u64, Vec<Answer>> = BTreeMap::new();
    for (at, answer) in answers {
        // A wrong clock must not put anything off until its date comes round.
        days.entry((at / DAY).min(today)).or_default().push(answer);
    }
    let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
    days.into_iter().fold(None, |card: Option<Card>, (day, answers)| {
        Some(fsrs.next(card.unwrap_or_default(), start_of(day), rate(&answers)).card)
    })
}

pub(super) fn start_of(day: u64) -> DateTime<Utc> {
    i64::try_from(day * DAY).ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0)).unwrap_or_default()
}
