//! A learner's list of labs, and how they did in each.

use std::ops::Range;

use maud::{Markup, html};

use super::ClassView;
use crate::class::event::LearnerId;
use crate::class::reach::Spot;
use crate::grade::Score;
use crate::lab::{GENERATED, Pack};
use crate::text::counted;

impl ClassView<'_> {
    /// Of the steps that this learner has answered, and may know the answers to.
    fn score_in(&self, id: LearnerId, stops: Range<usize>) -> Score {
        let revealed = stops.filter(|stop| self.class.is_revealed_to(id, *stop));
        let votes = revealed.filter_map(|stop| self.class.votes(stop, id));
        Score::of(votes.flat_map(|votes| &*votes.last.1.marks))
    }

    /// A sign for each step. A tick always means that every answer was right, and never only that the step is done.
    pub(super) fn step_marks(&self, id: LearnerId, stops: Range<usize>, here: Option<usize>) -> Markup {
        html! {
            span.pips {
                @for (number, stop) in (1..).zip(stops) {
                    @let (kind, words) = match self.score_in(id, stop..stop + 1) {
                        Score { total: 0, .. } => ("open", "no result"),
                        score if score.is_perfect() => ("right", "all right"),
                        Score { correct: 0, .. } => ("wrong", "none right"),
                        _ => ("partly", "partly right"),
                    };
                    @let words = format!("Step {number}: {words}");
                    span class={ "pip " (kind) @if here == Some(stop) { " here" } } role="img" aria-label=(words) title=(words) {}
                }
            }
        }
    }

    /// Once the class has ended, it has only the labs that there is something to look back at.
    pub(super) fn labs(&self, id: LearnerId) -> Markup {
        let class = self.class;
        html! {
            ol.menu.labs {
                @for (item, stops) in class.agenda().labs() {
                    @let done = stops.clone().filter(|stop| class.has_answered(*stop, id)).count();
                    @let score = self.score_in(id, stops.clone());
                    @let open = if class.is_ended { stops.clone().find(|stop| class.has_reached(id, *stop)) }
                        else { self.first_open(id, stops.clone()).or(Some(stops.start)) };
                    @if open.is_some() {
                        li {
                            (self.way_to(&format!("lab-{}", stops.start), open.map(Spot::Stop), &html! {
                                span {
                                    strong { (item.title) }
                                    span.faint {
                                        (done) " of " (counted(stops.len(), "step")) " answered"
                                        @if score.total > 0 { " · " (score) " answers right" }
                                    }
                                }
                                (self.step_marks(id, stops.clone(), None))
                            }))
                        }
                    }
                }
            }
        }
    }

    pub(super) fn total(&self, id: LearnerId) -> Markup {
        let score = self.score_in(id, 0..self.class.polls.len());
        html! { @if score.total > 0 { h2 #score { (score) " answers right" } } }
    }

    pub(super) fn practice(&self, id: LearnerId) -> Markup {
        let sheet = self.class.sheet(id, |stop| self.class.is_revealed_to(id, stop));
        let mut shaky: Vec<&str> = (sheet.attempts.iter())
            .filter(|attempt| attempt.step.pack == Pack::BUILT_IN && !attempt.step.lab.starts_with(GENERATED))
            .filter(|attempt| attempt.first.iter().any(|mark| !mark.correct))
            .map(|attempt| attempt.step.lab.as_str())
            .collect();
        shaky.dedup();
        html! {
            @if !shaky.is_empty() {
                div.card {
                    h2 { "Practise" }
                    p { "With planlab on your own machine, you can practise what you got wrong:" }
                    div.listing translate="no" { @for lab in shaky { div { "planlab run " (lab) } } }
                }
            }
        }
    }
}
