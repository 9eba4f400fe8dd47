//! The control page's lists of people.

use std::ops::Range;

use maud::{Markup, html};

use super::{ClassView, button, fold};
use crate::class::InstructorAction;
use crate::class::attention::HelpReason;
use crate::class::event::LearnerId;
use crate::class::state::Learner;
use crate::learning::report::by_question;
use crate::text::counted;
use crate::view::html::phrase;

const MOST_MISSED: usize = 8;

impl ClassView<'_> {
    fn by_name(&self) -> Vec<(LearnerId, &Learner)> {
        let mut learners: Vec<_> = self.class.learners.iter().map(|(id, learner)| (*id, learner)).collect();
        learners.sort_by_cached_key(|(_, learner)| learner.name.to_lowercase());
        learners
    }

    /// For a narrow screen, where the list of who needs help is far down the page.
    pub(super) fn raised_hands(&self) -> Markup {
        let raised = self.class.learners.values().filter(|learner| learner.hand.is_some()).count();
        html! { @if raised > 0 { p.notice.raised { (counted(raised, "learner")) " asked for help. The list is below." } } }
    }

    pub(super) fn needs(&self) -> Markup {
        let needy = self
            .class
            .learners
            .iter()
            .filter_map(|(id, learner)| Some((self.class.need(*id, learner, self.now)?, *id, learner)));
        let mut needy: Vec<_> = needy.collect();
        needy.sort_by_key(|(need, ..)| *need);
        html! {
            @if !needy.is_empty() { div.box.needy {
                h2 { "Who needs you" }
                ul #needs .people {
                    @for (need, id, learner) in needy {
                        li {
                            span {
                                strong { bdi { (learner.name) } } " "
                                @match need {
                                    HelpReason::Asked { .. } => "asked for help",
                                    HelpReason::Missing { steps } => { "is stuck: " (steps) " steps in a row with a wrong answer" }
                                    HelpReason::Failing { checks } => { "is stuck: " (checks) " checks in a row with no further goal met" }
                                    HelpReason::Stalled { minutes } => { "is stuck: " (minutes) " minutes on one step" }
                                }
                                @if let Some((stop, _)) = learner.place { " " small.faint { (self.heading(stop)) } }
                            }
                            (button(&format!("helped-{id}"), "Helped", &InstructorAction::Helped { learner: id }))
                        }
                    }
                }
            } }
        }
    }

    /// For a self-paced class, where each of these has been revealed to those who answered it.
    pub(super) fn most_missed(&self) -> Markup {
        let (sheets, agenda) = (self.class.sheets(), self.class.agenda());
        let mut rows = by_question(&sheets, &[]);
        rows.retain(|row| row.commonest_wrong.is_some());
        rows.truncate(MOST_MISSED);
        html! {
            @if !rows.is_empty() { div.box {
                h2 { "Most missed" }
                ol #missed {
                    @for row in &rows {
                        @let stop = agenda.stops.iter().position(|stop| stop.step.as_ref() == Some(&row.step));
                        @let questions = stop.and_then(|stop| self.played(stop)).map_or(&[][..], |played| played.question_html.questions());
                        @let question = questions.iter().find(|question| question.topic.to_string() == row.question);
                        @let label = |text: &str| question.map_or_else(|| text.to_owned(), |question| question.label_of_stored(text));
                        li {
                            p.prompt { @if let Some(question) = question { (phrase(&question.prompt)) } @else { code { (row.question) } } }
                            p {
                                strong { (row.tally.right_first) " of " (row.tally.answered) " right." }
                                @if let Some(wrong) = &row.commonest_wrong { " Commonest wrong answer: " span.bad { (label(&wrong.answer)) " (" (wrong.count) ")" } }
                                " · Right answer: " span.good { (label(&row.right_answer)) }
                            }
                            p { small.faint { (stop.map(|stop| self.heading(stop)).unwrap_or_default()) } }
                        }
                    }
                }
            } }
        }
    }

    pub(super) fn grid(&self) -> Markup {
        let agenda = self.class.agenda();
        html! {
            p.legend.faint { "A sign for each step: ✓ all right, ✗ a wrong answer, ▶ working on it, · not yet." }
            div #grid-window .wide tabindex="0" role="region" aria-label="Learners by labs" {
                table #grid {
                    thead { tr { th scope="col" { "Learner" } @for (item, _) in agenda.labs() { th scope="col" { (item.title) } } } }
                    @for (id, learner) in self.by_name() {
                        @let need = self.class.need(id, learner, self.now);
                        @let has_asked = matches!(need, Some(HelpReason::Asked { .. }));
                        tr id={ "row-" (id) } .asked[has_asked].stuck[need.is_some() && !has_asked] {
                            th scope="row" {
                                bdi { (learner.name) }
                                @if need.is_some() { " " span.flag { @if has_asked { "help" } @else { "stuck" } } }
                            }
                            @for (_, stops) in agenda.labs() { td { (self.signs(id, learner, stops)) } }
                        }
                    }
                }
            }
        }
    }

    fn signs(&self, id: LearnerId, learner: &Learner, stops: Range<usize>) -> Markup {
        html! {
            @for stop in stops {
                @match self.class.votes(stop, id).map(|votes| votes.first.1.score().is_perfect()) {
                    Some(true) => span.good { "✓" },
                    Some(false) => span.bad { "✗" },
                    None if learner.place.is_some_and(|(at, _)| at == stop) => "▶",
                    None => "·",
                }
            }
        }
    }

    pub(super) fn people(&self) -> Markup {
        let list = html! {
            ul.people {
                @for (id, learner) in self.by_name() {
                    li {
                        span { bdi { (learner.name) } }
                        @if learner.is_released { span.faint { "may rejoin" } }
                        @else { (self.order_button(&format!("release-{id}"), "Let rejoin", &InstructorAction::Release { learner: id })) }
                        (self.order_button(&format!("remove-{id}"), "Remove", &InstructorAction::Remove { learner: id }))
                    }
                }
            }
        };
        fold("people", &counted(self.class.learners.len(), "learner"), &list)
    }
}
