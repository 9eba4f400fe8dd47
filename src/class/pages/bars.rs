//! The spread of a room's answers.

use maud::{Markup, html};

use super::{AnswerHtml, breakable};
use crate::class::state::Poll;
use crate::class::vote_counts::{Bar, VoteCounts};
use crate::grade::{Answer, Kind, Question, shortened};
use crate::text::counted;
use crate::view::html::{action_of, phrase, sign};

/// A summary can be answered in as many ways as there are people.
const MOST_BARS: usize = 10;
/// An address in a module often takes two lines.
const MOST_SEARCHED_BARS: usize = 4;

/// With `revealed`, each answer is marked, and the right one is there even if nobody gave it.
pub fn bars(poll: &Poll, questions: &[Question], revealed: Option<&AnswerHtml>) -> Markup {
    let mut spreads = poll.spreads(questions);
    // If everyone approved, nobody named a culprit. A long plan has no other picture that would show it.
    let is_kept = |question: &Question| {
        revealed
            .is_some_and(|revealed| revealed.key.is_long && revealed.verdict_on(&question.topic).is_some())
    };
    spreads.retain(|spread| !spread.bars.is_empty() || is_kept(spread.question));
    html! { @for spread in spreads { (table(spread, poll.round > 0, revealed)) } }
}

fn table(mut spread: VoteCounts, has_revote: bool, revealed: Option<&AnswerHtml>) -> Markup {
    let (question, total) = (spread.question, spread.total().max(1));
    let verdict = revealed.and_then(|revealed| revealed.verdict_on(&question.topic));
    let is_right = |bar: &Bar| revealed.is_some_and(|revealed| revealed.is_right(question, &bar.answer));
    if let Some(verdict) = verdict {
        spread.bar(verdict.actual.answer.clone());
    }
    let most = if question.is_searched() { MOST_SEARCHED_BARS } else { MOST_BARS };
    let (shown, others): (Vec<_>, Vec<_>) =
        spread.bars.iter().enumerate().partition(|(position, bar)| *position < most || is_right(bar));
    // A file and a line tell the room nothing by themselves.
    let edit_named = |answer: &Answer| {
        question.choices.iter().find(|choice| question.topic.kind() == Kind::Edit && choice.answer == *answer)
    };
    html! {
        table.spread.searched[question.is_searched()] {
            caption { (breakable(&question.caption)) }
            @for (_, bar) in shown {
                tr.right[is_right(bar)].(action_of(&question.label(&bar.answer)).filter(|_| verdict.is_none()).unwrap_or_default()) {
                    th scope="row" {
                        @if verdict.is_some() { (sign(is_right(bar))) " " }
                        (breakable(&shortened(&question.label(&bar.answer))))
                        @if let Some(edit) = edit_named(&bar.answer) { " " span.faint { (phrase(&edit.meaning)) } }
                    }
                    td.bar { svg aria-hidden="true" { rect width={ (bar.now * 100 / total) "%" } height="100%" {} } }
                    td.number { (bar.now) @if has_revote { span.faint { " was " (bar.at_first) } } }
                }
            }
            @if !others.is_empty() {
                tr {
                    th scope="row" colspan="2" { (counted(others.len(), "other answer")) }
                    td.number { (others.iter().map(|(_, bar)| bar.now).sum::<usize>()) }
                }
            }
        }
    }
}

/// Each right answer, and how many gave it.
pub fn tally(poll: &Poll, questions: &[Question], revealed: &AnswerHtml) -> Markup {
    html! {
        table.key {
            @for spread in poll.spreads(questions) {
                @let question = spread.question;
                @if let Some(verdict) = revealed.verdict_on(&question.topic) {
                    @let right = spread.bars.iter().filter(|bar| revealed.is_right(question, &bar.answer));
                    tr {
                        th scope="row" { (breakable(&question.caption)) }
                        @let answer = shortened(&question.label(&verdict.actual.answer));
                        td { strong class=[action_of(&answer)] { (breakable(&answer)) } }
                        td.number { @if spread.total() > 0 { (right.map(|bar| bar.now - bar.marked_wrong).sum::<usize>()) " of " (spread.total()) " right" } }
                    }
                }
            }
        }
    }
}
