//! The top of a learner's page: the way to earlier steps and back, the call for help, and the heading.

use maud::{Markup, html};

use super::{ClassView, button, request};
use crate::class::event::{Act, LearnerId};
use crate::class::reach::Spot;
use crate::class::state::Phase;

impl ClassView<'_> {
    /// `trail.js` reads the header's data to keep the browser's history.
    pub(super) fn learner_top(&self, id: LearnerId, spot: Spot) -> Markup {
        let (class, learner) = (self.class, &self.class.learners[&id]);
        let [previous, next] = class.neighbours(id, spot);
        let heading = spot.stop().map_or_else(|| class.agenda().title.clone(), |stop| self.heading(stop));
        let (title, step) = heading.split_at(heading.rfind("· step ").unwrap_or(heading.len()));
        let is_up = learner.hand.is_some() && !class.is_ended;
        html! {
            header data-spot=(spot) data-past[spot != class.present(id)] data-opens[class.is_led_by_learners()] {
                div.topbar {
                    nav aria-label="Steps" {
                        (self.way_to("earlier", previous, &html! { span aria-hidden="true" { "←" } span.word { "Previous" } }))
                        (self.way_to("later", next, &html! { span.word { "Next" } span aria-hidden="true" { "→" } }))
                        @if spot != Spot::Start && class.is_led_by_learners() { (button("menu", "All labs", &Act::Open { stop: None })) }
                    }
                    p.who { bdi { (learner.name) } }
                    @if !class.is_ended { (button("hand", if is_up { "Cancel help" } else { "Ask for help" }, &Act::Hand { up: !is_up })) }
                }
                @if is_up { p #helping .strip role="status" { "You asked for help. The instructor can see it." } }
                (self.way_back(id, spot))
                div.title {
                    h1 #heading tabindex="-1" { (title) span.of { (step) } }
                    @if let Some(stops) = spot.stop().map(|stop| class.agenda().around(stop)).filter(|stops| stops.len() > 1) {
                        (self.step_marks(id, stops, spot.stop()))
                    }
                }
            }
        }
    }

    /// With no spot, the button is there but does nothing, so that its neighbours do not move.
    pub(super) fn way_to(&self, id: &str, spot: Option<Spot>, label: &Markup) -> Markup {
        let opens = self.class.is_led_by_learners();
        let send = spot.filter(|_| opens).map(|spot| request(&Act::Open { stop: spot.stop() }));
        html! {
            button type="button" id=(id) disabled[spot.is_none()] data-send=[send] data-look=[spot.filter(|_| !opens)] { (label) }
        }
    }

    fn way_back(&self, id: LearnerId, spot: Spot) -> Markup {
        let (class, present) = (self.class, self.class.present(id));
        let is_asking = |stop: usize| {
            class.agenda().is_step(stop)
                && class.polls[stop].phase == Phase::Open
                && !class.has_answered(stop, id)
        };
        let (to, label) = match class.learners[&id].working_on {
            Some(stop) if class.is_led_by_learners() => {
                let is_back = spot.stop().is_some_and(|here| here != stop && class.has_answered(here, id));
                (is_back.then_some(Spot::Stop(stop)), "Return to your step")
            }
            _ if spot == present => (None, ""),
            _ if class.is_ended => (Some(present), "Return to your results"),
            _ => (Some(present), "Return to the class"),
        };
        html! {
            @if to.is_some() {
                div #looking-back .strip {
                    p role="status" {
                        "You are looking back."
                        @if class.is_live() && present.stop().is_some_and(is_asking) { " " strong { "A question is open now." } }
                    }
                    (self.way_to("present", to, &html! { (label) }))
                }
            }
        }
    }
}
