//! The instructor's buttons, on the control page and at the foot of their own projector page.

use maud::{Markup, html};

use super::form::hands_form_id;
use super::pager::Pager;
use super::{AnswerHtml, ClassView, request};
use crate::class::InstructorAction;
use crate::class::event::Panel;
use crate::class::state::{Phase, Poll};
use crate::class::steps::{PreparedStep, Slot};
use crate::view::pull_request::Part;

impl ClassView<'_> {
    /// The keys are as `aria-keyshortcuts` names them. A presenter's clicker sends the Page keys.
    pub(super) fn keyed(&self, id: &str, label: &str, keys: &str, order: &InstructorAction) -> Markup {
        let sign = match keys.split(' ').next() {
            Some("ArrowRight") => "→",
            Some("ArrowLeft") => "←",
            Some("ArrowDown") => "↓",
            Some("ArrowUp") => "↑",
            _ => keys,
        };
        html! {
            button.primary[id == "next"] type="button" id=(id) data-send=(request(order))
                data-send-first=[self.counts_needed_by(order)] data-confirm=[self.warning(order)]
                aria-keyshortcuts=[Some(keys).filter(|keys| !keys.is_empty())] {
                (label) @if !keys.is_empty() { " " kbd aria-hidden="true" { (sign) } }
            }
        }
    }

    /// What to ask before an order that stops people from answering, or cannot be undone.
    pub(super) fn warning(&self, order: &InstructorAction) -> Option<String> {
        let class = self.class;
        let name = |learner| class.learners.get(&learner).map(|learner| &learner.name);
        Some(match *order {
            InstructorAction::End { on: true } => {
                "End the class for everyone? Nobody can answer or join after that, unless you reopen it."
                    .to_owned()
            }
            InstructorAction::Reveal { stop } if !class.is_projector_only => {
                let (poll, joined) = (&class.polls[stop], class.learners.len());
                let missing = joined.saturating_sub(poll.turnout());
                (poll.is_open_in(0) && missing > 0).then(|| {
                    format!(
                        "Reveal now? {missing} of {joined} have not answered, and a reveal cannot be undone."
                    )
                })?
            }
            InstructorAction::Release { learner } => format!(
                "Sign {} out? They can join again under the same name, and keep their answers.",
                name(learner)?
            ),
            InstructorAction::Remove { learner } => {
                format!(
                    "Remove {}, and all their answers, from the class? This cannot be undone.",
                    name(learner)?
                )
            }
            _ => return None,
        })
    }

    /// A button with no key.
    pub(super) fn order_button(&self, id: &str, label: &str, order: &InstructorAction) -> Markup {
        self.keyed(id, label, "", order)
    }

    /// The control page's buttons for what does not fit the projector. On a page of a pull request, the arrows turn the page.
    pub(super) fn scroller(&self) -> Markup {
        let (class, has_keys) = (self.class, self.class.page == 0 && self.class.is_live());
        let scroll = |id, label, keys, by: i32| {
            let order = InstructorAction::Scroll { to: class.scroll.saturating_add(by) };
            self.keyed(id, label, if has_keys { keys } else { "" }, &order)
        };
        html! {
            div.scroller role="group" aria-labelledby="scroller-label" {
                span #scroller-label .faint { "Scroll the projector" }
                (scroll("scroll-up", "Up", "ArrowUp", -1)) (scroll("scroll-down", "Down", "ArrowDown", 1))
            }
        }
    }

    /// Whether the control page has a form for a show of hands.
    pub(super) fn counts_hands(&self, poll: &Poll) -> bool {
        self.class.is_projector_only || poll.hands.contains_key(&poll.round)
    }

    /// The form whose typed counts must be sent before this order, because it shows them or ends their round.
    fn counts_needed_by(&self, order: &InstructorAction) -> Option<String> {
        let (InstructorAction::Close { stop, .. }
        | InstructorAction::Vote { stop, .. }
        | InstructorAction::Reveal { stop }
        | InstructorAction::Show { stop, .. }) = *order
        else {
            return None;
        };
        let poll = &self.class.polls[stop];
        self.counts_hands(poll).then(|| hands_form_id(stop, poll.round))
    }

    pub(super) fn played(&self, stop: usize) -> Option<&PreparedStep> {
        match self.class.agenda().is_step(stop).then(|| self.steps.get(stop)) {
            Some(Slot::Ready(played)) => Some(played),
            _ => None,
        }
    }

    /// Whether all of an item's steps have been revealed, so that words about all of them spoil none.
    pub(super) fn is_item_revealed(&self, stop: usize) -> bool {
        let is_done = |stop: usize| {
            !self.class.agenda().is_step(stop) || self.class.polls[stop].phase == Phase::Revealed
        };
        self.class.agenda().around(stop).all(is_done)
    }

    pub(super) fn recap<'r>(&self, stop: usize, revealed: &'r AnswerHtml) -> Option<&'r Markup> {
        revealed.recap.as_ref().filter(|_| self.is_item_revealed(stop))
    }

    /// The buttons that turn the projector's pages of a long pull request.
    pub(super) fn page_turner(&self, stop: usize, pager: &Pager) -> Markup {
        let now = self.class.page;
        let turn =
            |id, label, keys, page| self.keyed(id, label, keys, &InstructorAction::Turn { stop, page });
        let [up, down] = if now > 0 { ["ArrowUp", "ArrowDown"] } else { [""; 2] };
        html! {
            nav.lead.turner aria-label="Pages of the pull request" {
                (turn("overview", "Overview", "O", 0))
                @if let Some(page) = pager.first_of(Part::Diff) { (turn("to-diff", "Diff", "D", page)) }
                @if let Some(page) = pager.first_of(Part::Plan) { (turn("to-plan", "Plan", "P", page)) }
                (turn("page-back", "Previous page", up, now.saturating_sub(1)))
                (turn("page-on", "Next page", down, pager.pages.len().min(now + 1)))
            }
        }
    }

    pub(super) fn lead(&self) -> Markup {
        let class = self.class;
        let next = |label, order| self.keyed("next", label, "ArrowRight PageDown", &order);
        let back = |order| self.keyed("back", "Back", "ArrowLeft PageUp", &order);
        if !class.is_live() {
            return html! {};
        }
        if class.is_ended {
            return back(InstructorAction::End { on: false });
        }
        let Some(stop) = class.place else { return next("Begin", InstructorAction::Go { stop: Some(0) }) };
        let (onward, order) = if stop + 1 < class.polls.len() {
            ("Next", InstructorAction::Go { stop: Some(stop + 1) })
        } else {
            ("End the class", InstructorAction::End { on: true })
        };
        if let Some(task) = self.task(stop) {
            return self.work_lead(stop, task, (onward, order));
        }
        let earlier = InstructorAction::Go { stop: stop.checked_sub(1) };
        let Some(played) = self.played(stop) else {
            // One press too many must not skip a step that is about to appear.
            let is_coming = class.agenda().is_step(stop) && !self.steps.has_failed(stop);
            return html! { @if !is_coming { (next(onward, order)) } (back(earlier)) };
        };

        let poll = &class.polls[stop];
        let (round, show) = (poll.round, |panel| InstructorAction::Show { stop, panel });
        let has_spread = poll.turnout() > 0 || !class.is_projector_only;
        let questions = played.question_html.questions();
        let has_more_to_ask = poll.shown(questions).count() < questions.len();
        html! {
            @match (poll.phase, poll.panel) {
                (Phase::Open, _) => {
                    @if has_spread {
                        (next("Close the vote, and show the votes", InstructorAction::Close { stop, round }))
                        (self.keyed("reveal", "Reveal now", "R", &InstructorAction::Reveal { stop }))
                    } @else if has_more_to_ask {
                        (next("Continue", InstructorAction::FollowUp { stop }))
                        (self.keyed("reveal", "Reveal now", "R", &InstructorAction::Reveal { stop }))
                    } @else {
                        (next("Reveal", InstructorAction::Reveal { stop }))
                    }
                    @if poll.hints < played.question_html.hints.len() {
                        (self.keyed("hint", "Show a hint", "H", &InstructorAction::Hints { stop, count: poll.hints + 1 }))
                    }
                    (back(earlier))
                }
                (Phase::Closed, _) => {
                    (next("Reveal", InstructorAction::Reveal { stop }))
                    (self.keyed("again", "Discuss, and vote again", "V", &InstructorAction::Vote { stop, round: round + 1 }))
                    (back(earlier))
                }
                (Phase::Revealed, Panel::Plan) => {
                    (next("Show why", show(Panel::Why)))
                    (self.keyed("question", "Show the question", "Q", &show(Panel::Question)))
                    (self.keyed("json", "Show the JSON", "J", &show(Panel::Evidence)))
                    (back(earlier))
                }
                (Phase::Revealed, Panel::Question | Panel::Evidence) => {
                    (next("Show the result", show(Panel::Plan))) (back(earlier))
                }
                (Phase::Revealed, Panel::Why) => {
                    @if self.recap(stop, &played.revealed).is_some() { (next("Show the recap", show(Panel::Recap))) }
                    @else { (next(onward, order)) }
                    (back(show(Panel::Plan)))
                }
                (Phase::Revealed, Panel::Recap) => { (next(onward, order)) (back(show(Panel::Why))) }
            }
        }
    }
}
