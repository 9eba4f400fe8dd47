//! How the room did, for the last page. It has totals, and no names.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::ClassView;
use super::panes::panes;
use crate::class::state::Phase;
use crate::class::vote_counts::Bar;
use crate::grade::{Concept, Score};
use crate::text::counted;
use crate::view::html::prose;

const MOST_NAMED: usize = 3;
/// A concept went well if this many answers in a hundred were right.
const GOOD_PERCENT: usize = 70;
/// In the ranking, each concept starts with this many average answers, so that one stray answer does not put it first.
const STARTING_ANSWERS: usize = 8;

#[derive(Default)]
struct Totals {
    first: Score,
    /// After any second votes.
    last: Score,
    /// First votes.
    concepts: BTreeMap<Concept, Score>,
}

fn percent(score: Score) -> usize {
    (score.correct * 100 + score.total / 2) / score.total.max(1)
}

impl Totals {
    fn add_first(&mut self, concept: Option<Concept>, score: Score) {
        self.first += score;
        if let Some(concept) = concept.filter(|_| score.total > 0) {
            *self.concepts.entry(concept).or_default() += score;
        }
    }

    /// What went best, and what to look at again. No concept is in both.
    fn extremes(&self) -> [Vec<(Concept, Score)>; 2] {
        let mut ranked: Vec<_> = self.concepts.iter().map(|(concept, score)| (*concept, *score)).collect();
        let start = STARTING_ANSWERS * percent(self.first);
        ranked
            .sort_by_key(|(_, score)| (score.correct * 100 + start) * 100 / (score.total + STARTING_ANSWERS));
        let good = ranked.iter().rev().filter(|(_, score)| percent(*score) >= GOOD_PERCENT);
        let best: Vec<_> = good.take(MOST_NAMED).copied().collect();
        let missed = ranked.iter().filter(|row| !row.1.is_perfect() && !best.contains(row));
        let again = missed.take(MOST_NAMED).copied().collect();
        [best, again]
    }
}

impl ClassView<'_> {
    /// The marks of a step that was not revealed would give its answers away.
    fn finished_steps(&self) -> impl Iterator<Item = usize> {
        let class = self.class;
        class.agenda().steps().filter(move |stop| {
            class.polls[*stop].phase == Phase::Revealed
                || class.learners.keys().any(|id| class.is_revealed_to(*id, *stop))
        })
    }

    fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for stop in self.finished_steps() {
            let poll = &self.class.polls[stop];
            // Hands have no stored marks, so they are judged now.
            let Some(played) = (!poll.hands.is_empty()).then(|| self.played(stop)).flatten() else {
                for votes in poll.votes.values() {
                    totals.last.add(&*votes.last.1.marks);
                    for mark in &*votes.first.1.marks {
                        totals.add_first(mark.main_concept(), Score::of([mark]));
                    }
                }
                continue;
            };
            for spread in poll.spreads(played.question_html.questions()) {
                let Some(verdict) = played.revealed.verdict_on(&spread.question.topic) else { continue };
                let right =
                    spread.bars.iter().filter(|bar| played.revealed.is_right(spread.question, &bar.answer));
                let score = |count: fn(&Bar) -> usize| Score {
                    correct: right.clone().map(count).sum(),
                    total: spread.bars.iter().map(count).sum(),
                };
                let (first, last) = (score(|bar| bar.at_first), score(|bar| bar.now));
                totals.add_first(verdict.mark().main_concept(), if first.total > 0 { first } else { last });
                totals.last += last;
            }
        }
        totals
    }

    /// The score, and then the concepts. Both are empty if nobody answered.
    pub(super) fn room_result(&self) -> [Markup; 2] {
        let totals = self.totals();
        let ([best, again], first, last) = (totals.extremes(), totals.first, totals.last);
        [
            html! {
                @if first.total > 0 {
                    h2 { "How the room did" }
                    p.room-score { strong { (percent(first)) "%" } " " span { (first) " answers were right the first time." } }
                    @if percent(last) != percent(first) { p { "After discussion, " strong { (percent(last)) "%" } " were right." } }
                }
            },
            html! { (concepts("What went best", &best, false)) (concepts("What to look at again", &again, true)) },
        ]
    }

    pub(super) fn ending(&self) -> Markup {
        let steps = counted(self.finished_steps().count(), "step");
        let words = prose(&format!(
            "**That was {steps}.** To continue by yourself, run `planlab`, and `planlab drill` for five minutes a day."
        ));
        match self.room_result() {
            [score, _] if score.0.is_empty() => panes(&html! { div.slide { (words) } }, None),
            [score, concepts] => panes(&html! { (score) (words) }, Some(&concepts)),
        }
    }
}

fn concepts(heading: &str, rows: &[(Concept, Score)], names_labs: bool) -> Markup {
    html! {
        @if !rows.is_empty() {
            h2 { (heading) }
            ul.room-concepts.again[names_labs] {
                @for (concept, score) in rows {
                    li {
                        strong { (concept.title()) } " " span { (score) " right" }
                        @if names_labs { " " code { "planlab run " (concept.lab()) } }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stray_answer_does_not_outrank_the_room() {
        let mut totals = Totals::default();
        for (concept, correct, total) in [
            (Concept::Drift, 0, 1),
            (Concept::Count, 2, 14),
            (Concept::Moved, 1, 1),
            (Concept::State, 27, 28),
        ] {
            totals.add_first(Some(concept), Score { correct, total });
        }
        let named = totals.extremes().map(|rows| rows.iter().map(|row| row.0).collect::<Vec<_>>());
        assert_eq!(named, [[Concept::State, Concept::Moved], [Concept::Count, Concept::Drift]]);
    }
}
