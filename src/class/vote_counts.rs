//! How a room answered a step.

use super::ballot::on_offer;
use super::state::Poll;
use crate::grade::{Answer, Question};
use crate::terraform::plan::Counts;

/// How many different summaries a show of hands can have.
pub const MOST_SPOKEN: usize = 5;

pub struct VoteCounts<'a> {
    pub question: &'a Question,
    /// Those that got a vote in either round, in the order of the choices. Where no list of
    /// choices is shown, the commonest comes first.
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub answer: Answer,
    pub now: usize,
    pub at_first: usize,
    /// How many of `now` were marked wrong on a phone. A rule that is broken is still wrong beside another culprit.
    pub marked_wrong: usize,
}

impl VoteCounts<'_> {
    pub fn total(&self) -> usize {
        self.bars.iter().map(|bar| bar.now).sum()
    }

    pub fn bar(&mut self, answer: Answer) -> &mut Bar {
        let at = self.bars.iter().position(|bar| bar.answer == answer).unwrap_or_else(|| {
            self.bars.push(Bar { answer, now: 0, at_first: 0, marked_wrong: 0 });
            self.bars.len() - 1
        });
        &mut self.bars[at]
    }
}

/// The name of the field in which hands are counted for a choice.
pub fn hands_field(question: usize, choice: usize) -> String {
    format!("{question}.{choice}")
}

/// The name of a field in one row of a show of hands on a summary.
pub fn spoken_field(question: usize, row: usize, part: &str) -> String {
    format!("{question}.{row}.{part}")
}

impl Poll {
    /// Someone who does not vote again keeps their earlier answer.
    pub fn spreads<'a>(&self, questions: &'a [Question]) -> Vec<VoteCounts<'a>> {
        let mut spreads = self.phone_spreads(questions);
        let last_on_phones = self.votes.values().map(|votes| votes.last.0).max().unwrap_or(0);
        for (index, spread) in spreads.iter_mut().enumerate() {
            // People who have voted on a phone put their hands up too, so hands replace those votes.
            let counted = |round: &u32| self.hands_for(*round, index, spread.question);
            let now = self.hands.range(last_on_phones..).rev().find_map(|(round, _)| counted(round));
            let at_first = counted(&0);
            if let Some(hands) = now {
                spread.bars.iter_mut().for_each(|bar| (bar.now, bar.marked_wrong) = (0, 0));
                for (answer, count) in hands {
                    spread.bar(answer).now += count;
                }
            }
            if let Some(hands) = at_first {
                spread.bars.iter_mut().for_each(|bar| bar.at_first = 0);
                for (answer, count) in hands {
                    spread.bar(answer).at_first += count;
                }
            }
            spread.bars.retain(|bar| bar.now + bar.at_first > 0);
            if spread.question.choices.is_empty() || spread.question.is_searched() {
                spread.bars.sort_by_key(|bar| (std::cmp::Reverse(bar.now), bar.answer.to_string()));
            }
        }
        spreads
    }

    /// Each starts with a bar for every choice, in order.
    fn phone_spreads<'a>(&self, questions: &'a [Question]) -> Vec<VoteCounts<'a>> {
        let empty = |question| VoteCounts {
            question,
            bars: on_offer(question)
                .map(|answer| Bar { answer, now: 0, at_first: 0, marked_wrong: 0 })
                .collect(),
        };
        let mut spreads: Vec<VoteCounts> = questions.iter().map(empty).collect();
        for votes in self.votes.values() {
            let answers = votes.first.1.answers(questions).into_iter().zip(votes.last.1.answers(questions));
            for (spread, (first, last)) in spreads.iter_mut().zip(answers) {
                if let Some(first) = first.filter(|_| votes.first.0 == 0) {
                    spread.bar(first).at_first += 1;
                }
                if let Some(last) = last {
                    let question = spread.question.topic.to_string();
                    let is_wrong =
                        votes.last.1.marks.iter().any(|mark| !mark.correct && mark.question() == question);
                    let bar = spread.bar(last);
                    bar.now += 1;
                    bar.marked_wrong += usize::from(is_wrong);
                }
            }
        }
        spreads
    }

    /// The hands for each answer, if any were counted for this question in this round.
    fn hands_for(&self, round: u32, index: usize, question: &Question) -> Option<Vec<(Answer, usize)>> {
        let fields = self.hands.get(&round)?;
        let number = |name: String| fields.get(&name).and_then(|text| text.parse::<u16>().ok()).unwrap_or(0);
        let chosen = on_offer(question).enumerate();
        let chosen = chosen.map(|(choice, answer)| (answer, number(hands_field(index, choice)).into()));
        let spoken = (0..MOST_SPOKEN).filter(|_| question.choices.is_empty()).map(|row| {
            let part = |part| number(spoken_field(index, row, part));
            let [add, change, destroy] = ["add", "change", "destroy"].map(|name| part(name).into());
            (Answer::Counts(Counts { add, change, destroy }), part("hands").into())
        });
        let counts: Vec<(Answer, usize)> = chosen.chain(spoken).filter(|(_, count)| *count > 0).collect();
        (!counts.is_empty()).then_some(counts)
    }
}
