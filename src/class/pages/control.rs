//! The instructor's private page. It too gets no right answer before the reveal.

use maud::{Markup, html};

use super::bars::bars;
use super::form::{hands_form, question_list};
use super::pager::Pager;
use super::{ClassView, Drawing, WAITING, button, fold, request};
use crate::class::InstructorAction;
use crate::class::state::Phase;
use crate::class::steps::Slot;
use crate::view::html::prose;

/// A button for each file of the diff and each resource of the plan, in their own order.
fn entries(stop: usize, pager: &Pager) -> Markup {
    html! {
        ul.menu {
            @for (page, projected) in (1..).zip(&pager.pages) {
                @for (index, entry) in projected.entries.iter().enumerate() {
                    li { (button(&format!("entry-{page}-{index}"), entry, &InstructorAction::Turn { stop, page })) }
                }
            }
        }
    }
}

impl ClassView<'_> {
    pub fn control(&self) -> Drawing {
        let class = self.class;
        let stop = class.place.filter(|_| !class.is_ended);
        let status = self.status(stop);
        let top = html! {
            header {
                h1 { (class.agenda().title) }
                p {
                    @if !class.is_projector_only {
                        "Learners go to " strong { (self.door.address) } " with the code " strong { (self.door.code) } ". "
                    }
                    a #projector href={ "projector#" (self.door.code) } target="planlab-projector" { "Open the projector page" }
                }
                (self.projected_notice())
                @if self.is_unsaved { p.notice.bad { "The journal cannot be written, so answers are waiting on the learners' pages. Check the host's disk, and make room on it." } }
                @for (failed, reason) in self.failures() { p.notice { strong { (self.heading(failed)) " could not be run: " } (reason) } }
                @if class.began_at.is_none() && class.is_live() { (self.left_out()) }
            }
        };
        let open_step = stop.and_then(|stop| Some((stop, self.played(stop)?, &class.polls[stop])));
        let paged =
            open_step.and_then(|(stop, played, _)| Some((stop, played.question_html.pager.as_ref()?)));
        let lead = html! {
            @if class.is_live() {
                div.desk { nav.lead aria-label="Lead the class" { (self.lead()) } @if class.place.is_some() { (self.scroller()) } }
            }
            @if let Some((stop, pager)) = paged {
                div.paging {
                    (self.page_turner(stop, pager))
                    span #projected { "On the projector: " (pager.page(class.page).map_or("the overview", |page| &page.title)) }
                }
            }
        };
        // Apart from the votes, which would have it drawn again while it is being read.
        let pull_request = html! {
            @if let Some((stop, pager)) = paged { (fold("entries", "Put a file or a resource on the projector", &entries(stop, pager))) }
            @if let Some((stop, played, _)) = open_step && let Some(reader) = &played.question_html.reader {
                (fold("pull-request", "The pull request", &reader.named(&format!("question-{stop}"), None)))
            }
        };
        let hands = html! {
            @if let Some((stop, played, poll)) = open_step.filter(|(_, _, poll)| self.counts_hands(poll)) {
                div.box { h2 { "A show of hands" } (hands_form(stop, poll, played.question_html.questions())) }
            }
        };
        let main = html! {
            @if class.is_live() { (self.raised_hands()) }
            div.box {
                h2 #turnout { (status) }
                @if class.is_ended {
                    p { "For the results, run " code { "planlab report " (class.opening.id()) " --out report" } }
                    @for part in self.room_result() { (part) }
                } @else if class.is_live() && stop.is_none() {
                    p.faint { "The projector shows the first page. Press Begin when the room is ready." }
                }
                @if let Some(stop) = stop { (self.current(stop)) }
                @if !class.is_live() { (self.grid()) }
            }
            (self.other_work())
            @if !class.is_live() { (self.most_missed()) }
        };
        let side = html! {
            (self.needs())
            @if class.is_live() { div.box { (self.agenda()) } }
            div.box { h2 { "The class" } (self.switches()) (self.people()) }
            @if class.began_at.is_some() || !class.is_live() { (self.left_out()) }
        };
        Drawing { place: String::new(), status, parts: vec![top, lead, main, hands, pull_request, side] }
    }

    fn status(&self, stop: Option<usize>) -> String {
        let (class, joined) = (self.class, self.class.learners.len());
        let Some(stop) = stop else {
            return if class.is_ended {
                "The class has ended".to_owned()
            } else {
                format!("{joined} joined")
            };
        };
        let (poll, heading) = (&class.polls[stop], self.heading(stop));
        match poll.phase {
            _ if !class.agenda().is_step(stop) => heading,
            _ if class.agenda().is_task(stop) => format!("{heading}: {}", self.work_turnout(stop)),
            Phase::Open if class.is_projector_only => heading,
            Phase::Open if poll.round > 0 => {
                format!("{heading}: {} of {joined} have voted again", poll.turnout())
            }
            Phase::Open => format!("{heading}: {} of {joined} have answered", poll.turnout()),
            Phase::Closed => format!("{heading}: the vote is closed"),
            Phase::Revealed => format!("{heading}: revealed"),
        }
    }

    /// The first step of each item that failed.
    fn failures(&self) -> impl Iterator<Item = (usize, &str)> {
        self.class.agenda().labs().filter_map(|(_, mut stops)| {
            let stop = stops.find(|stop| self.steps.has_failed(*stop))?;
            if let Slot::Failed(reason) = self.steps.get(stop) { Some((stop, reason)) } else { None }
        })
    }

    fn current(&self, stop: usize) -> Markup {
        let (agenda, poll) = (self.class.agenda(), &self.class.polls[stop]);
        let item = agenda.item_of(stop);
        html! {
            @if !item.notes.is_empty() { div.notice { strong { "Notes" } (prose(&item.notes)) } }
            @if !item.debrief.is_empty() && self.is_item_revealed(stop) { div.notice { strong { "To sum up" } (prose(&item.debrief)) } }
            @if let Some(played) = self.played(stop) {
                @let (question_html, revealed) = (&played.question_html, (poll.phase == Phase::Revealed).then_some(&played.revealed));
                @if poll.phase == Phase::Open && !poll.votes.is_empty() { p.faint { "Only you can see these votes. If people disagree, let them discuss and vote again." } }
                @let votes = bars(poll, question_html.questions(), revealed);
                @if votes.0.is_empty() && !self.counts_hands(poll) { (question_list(poll.shown(question_html.questions()))) }
                div.votes { (votes) }
                @if let Some(revealed) = revealed { (revealed.why) }
                (fold("asked", "The story, the files and the questions", &html! {
                    @if question_html.reader.is_none() { (question_html.whole()) }
                    (question_list(question_html.questions()))
                }))
            } @else if !agenda.is_step(stop) {
                (prose(&item.text))
            } @else if let Some(task) = self.task(stop) {
                (self.current_work(stop, task))
            } @else if !self.steps.has_failed(stop) {
                p { (WAITING) }
            }
        }
    }

    fn agenda(&self) -> Markup {
        let (class, agenda) = (self.class, self.class.agenda());
        let clock = |minutes: u64| format!("{}:{:02}", minutes / 60, minutes % 60);
        let go = |stop| request(&InstructorAction::Go { stop });
        html! {
            h2 { "Agenda" @if let Some(minutes) = class.minutes_in(self.now) { span.faint { " · " (clock(minutes)) " in" } } }
            ol.menu.agenda {
                li { button #lobby type="button" data-send=(go(None)) aria-current=[class.place.is_none().then_some("step")] { "The join code" } }
                @for (index, item) in agenda.items.iter().enumerate() {
                    @let stops = agenda.stops_of(index);
                    @let is_current = class.place.is_some_and(|stop| stops.contains(&stop));
                    @let open = stops.clone().find(|stop| class.polls[*stop].phase != Phase::Revealed);
                    li {
                        button type="button" id={ "item-" (index) } data-send=(go(open.or(Some(stops.start)))) aria-current=[is_current.then_some("step")] {
                            span { @if open.is_none() { "✓ " } (item.title) }
                            @if item.minutes.is_some() { span.faint { (clock(agenda.minutes_before(index))) } }
                        }
                    }
                }
            }
        }
    }

    fn switches(&self) -> Markup {
        let class = self.class;
        let switch =
            |id, is_on: bool, [turn_on, turn_off]: [&str; 2], order: &dyn Fn(bool) -> InstructorAction| {
                self.order_button(id, if is_on { turn_off } else { turn_on }, &order(!is_on))
            };
        html! {
            p.switches {
                @if class.is_live() {
                    (switch("alone", class.is_projector_only, ["Nobody can connect: use hands", "Use phones again"], &|on| InstructorAction::ProjectorOnly { on, by_flag: false }))
                }
                (switch("lock", class.is_locked, ["Close joining", "Open joining"], &|on| InstructorAction::Lock { on }))
                (switch("end", class.is_ended, ["End the class", "Reopen the class"], &|on| InstructorAction::End { on }))
            }
        }
    }
}
