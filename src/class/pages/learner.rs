//! One learner's page, live or at their own pace.

use maud::{Markup, html};

use super::answer_html::excerpt;
use super::form::{FormPart, answer_form, given_list, question_list};
use super::projector::DISCUSS;
use super::{ClassView, Drawing, FAILED, WAITING, button, fold, request};
use crate::class::event::{Act, LearnerId};
use crate::class::reach::Spot;
use crate::class::state::Phase;
use crate::class::steps::PreparedStep;
use crate::grade::{Question, Score};
use crate::text::counted;
use crate::view::html::{draw, phrase, prose};
use crate::view::{objects_in_question, scene_page, verdict_page};

/// What is under the heading: a word for the place, the status, and two columns.
struct LearnerBody(&'static str, String, Markup, Markup);

impl LearnerBody {
    fn plain(place: &'static str, words: Markup) -> Self {
        Self(place, String::new(), words, html! {})
    }
}

/// What stays in view of the questions on a phone, and leads through the tabs until the plan has been open.
fn dock_bar(status: &str, questions: &[Question], hints: usize) -> Markup {
    let first = questions.iter().find(|question| !question.is_follow_up);
    html! {
        div.dock-bar {
            p {
                @if let Some(first) = first.filter(|_| status.is_empty()) { (phrase(&first.prompt)) }
                @else { span.status { (status.trim_end_matches(" You said:")) } span.unsent { "This change is not sent yet." } }
                @if hints > 0 { " " span.faint { "(" (counted(hints, "hint")) ")" } }
            }
            button #read-on .primary type="button" {}
            button #dock-toggle type="button" aria-controls="sheet" {}
        }
    }
}

impl ClassView<'_> {
    /// `wanted` is an earlier spot to look at. One that the learner has not reached gives the present.
    pub fn learner(&self, id: LearnerId, wanted: Option<Spot>) -> Drawing {
        let class = self.class;
        if !class.learners.contains_key(&id) {
            return Drawing { place: String::new(), status: String::new(), parts: Vec::new() };
        }
        let may_look = |spot: &Spot| match *spot {
            Spot::Start => class.is_live(),
            Spot::Stop(stop) => !class.is_led_by_learners() && class.has_reached(id, stop),
            Spot::End => false,
        };
        let spot = wanted.filter(may_look).unwrap_or_else(|| class.present(id));
        let is_past = spot != class.present(id);
        let LearnerBody(place, status, first, second) = match spot {
            Spot::End => LearnerBody::plain(
                "end",
                html! { div.card.calm { p { "The class has ended." } (self.total(id)) } (self.labs(id)) (self.practice(id)) },
            ),
            Spot::Start if class.is_live() => LearnerBody::plain(
                "lobby",
                html! {
                    div.card.calm {
                        h2 { "You have joined." }
                        @if !is_past { p.faint { @if class.began_at.is_some() { "The next" } @else { "The first" } " question will appear here." } }
                        p { "You will see a change to some Terraform, and say what its plan will do. Wrong answers are fine: they help you to learn." }
                    }
                },
            ),
            Spot::Start => LearnerBody::plain(
                "menu",
                html! {
                    p { "Each step shows a change to some Terraform. Say what will happen, and see what the real engine did." }
                    (self.labs(id)) (self.total(id)) (self.practice(id))
                },
            ),
            Spot::Stop(stop) => self.step(id, stop, is_past),
        };
        let round = spot.stop().map(|stop| class.polls[stop].round);
        let place = format!("{place} {:?} {round:?}", spot.stop());
        Drawing { place, status, parts: vec![self.learner_top(id, spot), first, second] }
    }

    fn step(&self, id: LearnerId, stop: usize, is_past: bool) -> LearnerBody {
        let class = self.class;
        if let Some(task) = self.task(stop) {
            return LearnerBody::plain("work", super::work::frame(stop, task));
        }
        match self.played(stop) {
            Some(played) if class.is_revealed_to(id, stop) => self.verdict(id, stop, played),
            Some(played) if is_past => self.left_question(id, stop, played),
            Some(played) => self.question(id, stop, played),
            None if !class.agenda().is_step(stop) => LearnerBody::plain(
                "slide",
                html! { div.card.slide { (prose(&class.agenda().item_of(stop).text)) } },
            ),
            None if self.steps.has_failed(stop) => LearnerBody::plain(
                "failed",
                html! { div.card.calm { p { (FAILED) } (self.onward(id, stop)) } },
            ),
            None => LearnerBody::plain("waiting", html! { div.card.calm.busy { p { (WAITING) } } }),
        }
    }

    /// A step that the class left before its reveal. This takes nothing from `played` but what is posed.
    fn left_question(
        &self,
        id: LearnerId,
        stop: usize,
        PreparedStep { question_html, .. }: &PreparedStep,
    ) -> LearnerBody {
        let (questions, status) =
            (question_html.questions(), "The answer to this step has not been revealed.");
        let scene = if let Some(reader) = &question_html.reader {
            reader.named(&format!("question-{stop}"), None)
        } else {
            html! { (question_html.whole()) (question_html.references) }
        };
        let sheet = html! {
            div.card.sheet {
                p.notice { (status) }
                (question_list(questions.iter().filter(|question| !question.is_follow_up)))
                @if let Some(votes) = self.class.votes(stop, id) {
                    p { "You said:" } (given_list(questions, &votes.last.1.answers(questions)))
                }
            }
        };
        LearnerBody("left", status.to_owned(), scene, sheet)
    }

    /// This takes nothing from `played` but what is posed.
    fn question(
        &self,
        id: LearnerId,
        stop: usize,
        PreparedStep { question_html, .. }: &PreparedStep,
    ) -> LearnerBody {
        let (class, poll, questions) = (self.class, &self.class.polls[stop], question_html.questions());
        let last = class.votes(stop, id).map(|votes| &votes.last);
        let given = last.map_or_else(|| vec![None; questions.len()], |(_, ballot)| ballot.answers(questions));
        let hints = if class.is_live() {
            poll.hints
        } else {
            class.learners[&id].hints.get(&stop).copied().unwrap_or(0)
        };
        let fixed = class.votes(stop, id).and_then(|votes| votes.fixed_in(poll.round));
        let part = match fixed {
            Some(_) => FormPart::FollowUps,
            None if poll.round == 0 && last.is_none() => FormPart::First,
            None => FormPart::All,
        };
        let send = if class.is_live() { "Send my answer" } else { "Check my answer" };
        let (status, label) = match last {
            Some(_) if poll.phase == Phase::Closed => ("Voting is closed. You said:", ""),
            None if poll.phase == Phase::Closed => {
                ("Voting is closed. Decide on your own answer before the result is shown.", "")
            }
            Some((round, ballot)) if *round == poll.round && ballot.is_partial => {
                (scene_page::FOLLOW_UP, send)
            }
            Some((round, _)) if *round == poll.round => {
                ("Your answer is sent. You can change it until voting closes.", "Change my answer")
            }
            Some(_) => ("Your earlier answer counts until you vote again.", "Vote again"),
            None => ("", send),
        };
        let discuss = html! { @if poll.round > 0 && poll.phase == Phase::Open { p.notice { (DISCUSS) } } };
        let help = html! {
            (question_html.first_hints(hints))
            @if !class.is_live() && hints < question_html.hints.len() { (button("hint", "Show a hint", &Act::Hints { stop, count: hints + 1 })) }
        };
        let said = html! { @if !status.is_empty() { p #said .notice.settled[class.has_answered(stop, id) && last.is_some_and(|(round, _)| *round == poll.round)] { (status) } } };
        let sheet = if poll.phase == Phase::Closed {
            html! { (said) (given_list(questions, &given)) }
        } else {
            let is_complete = class.has_answered(stop, id);
            let closing = html! {
                @if is_complete { (said) p.notice.unsent { "This change is not sent yet." } }
                button #send .primary { (label) }
            };
            html! {
                @if !is_complete { (said) }
                @if let Some(fixed) = fixed { (given_list(questions, &fixed.answers(questions))) }
                (answer_form((stop, poll.round, part), question_html, &given, &closing))
            }
        };
        let Some(reader) = &question_html.reader else {
            let scene = html! { (discuss) (question_html.whole()) (question_html.references) };
            // The instructor's hint comes unasked, so it goes where it is seen. One that is asked for stays by its button.
            let [upper, lower] = if class.is_live() { [help, sheet] } else { [sheet, help] };
            let sheet = html! { div.card.sheet { (upper) (lower) } };
            return LearnerBody("question", status.to_owned(), scene, sheet);
        };
        let is_unbegun = last.is_none() && poll.phase == Phase::Open;
        // The reader is a part of its own that never changes, so no news makes a browser draw it again.
        let dock = html! {
            div.dock.unbegun[is_unbegun] {
                (dock_bar(status, questions, hints))
                div #sheet {
                    (discuss) div.asked { (sheet) } (help)
                    div.rules { (draw(&scene_page::rules(&question_html.scene.policy))) }
                }
            }
        };
        LearnerBody("question", status.to_owned(), reader.named(&format!("question-{stop}"), None), dock)
    }

    fn verdict(&self, id: LearnerId, stop: usize, played: &PreparedStep) -> LearnerBody {
        let (question_html, revealed, votes) =
            (&played.question_html, &played.revealed, self.class.votes(stop, id));
        let own = votes.map(|votes| played.judge(&votes.last.1.answers(question_html.questions())));
        let score = votes.map(|votes| votes.last.1.score());
        let status = match score {
            Some(score) => format!("{score} right"),
            None => "You did not answer this one".to_owned(),
        };
        let at_first = votes.map(|votes| votes.first.1.score()).filter(|first| Some(*first) != score);
        let recap = if self.class.is_live() { self.recap(stop, revealed) } else { revealed.recap.as_ref() };
        let words = html! {
            div.card.verdict {
                h2 #score .good[score.is_some_and(Score::is_perfect)] { (status) }
                @if let Some(score) = at_first { p.faint { "Your first vote had " (score) " right." } }
                @match &own {
                    Some(graded) => (draw(&verdict_page::marks(graded))),
                    None => (draw(&verdict_page::right_answers(&revealed.key.verdicts))),
                }
                @if !revealed.why.0.is_empty() { h2 { "Why" } (revealed.why) }
            }
            @if let Some(recap) = recap { div.card.recap { h2 { "To remember" } (recap) } }
            (self.onward(id, stop))
        };
        // A plan can break the rules in several places, and a learner is shown the one nearest to their answer.
        let graded = own.as_ref().unwrap_or(&revealed.key);
        let evidence = fold("evidence", "The JSON that decided it", &revealed.evidence);
        let proof = html! {
            h2.eyebrow { "What the engine did" }
            (revealed.picture) (excerpt(graded).as_ref().unwrap_or(&revealed.output)) (revealed.source)
            @if let Some(reader) = question_html.reader.as_ref().filter(|_| question_html.pager.is_some()) {
                @let start = objects_in_question(graded).first().map(ToString::to_string).unwrap_or_default();
                (fold("asked", "The whole plan, and the diff", &reader.named(&format!("verdict-{stop}"), Some(&start))))
                (evidence)
            } @else {
                (revealed.references) (evidence) (fold("asked", "The question again", &question_html.whole()))
            }
        };
        LearnerBody("verdict", status, words, proof)
    }

    pub(super) fn first_open(&self, id: LearnerId, mut stops: impl Iterator<Item = usize>) -> Option<usize> {
        stops.find(|stop| {
            !self.class.has_answered(*stop, id)
                && !self.steps.has_failed(*stop)
                && self.class.may_open(id, *stop, self.steps)
        })
    }

    /// The next step of this lab, or else the next that is unanswered.
    pub(super) fn onward(&self, id: LearnerId, stop: usize) -> Markup {
        if !self.class.is_led_by_learners() {
            return html! {};
        }
        let (label, next) = if self.class.agenda().around(stop).contains(&(stop + 1)) {
            ("Next step", Some(stop + 1))
        } else {
            self.first_open(id, stop..self.class.polls.len())
                .map_or(("See how you did", None), |next| ("Next lab", Some(next)))
        };
        html! { button #next .primary type="button" data-send=(request(&Act::Open { stop: next })) { (label) } }
    }
}
