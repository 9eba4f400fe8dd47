//! The page for the room. It shows totals, and never a name.

use maud::{Markup, html};

use super::bars::{bars, tally};
use super::form::question_list;
use super::panes::{card, columns, pane, panes};
use super::{ClassView, Drawing, FAILED, WAITING};
use crate::class::event::Panel;
use crate::class::state::{Phase, Poll};
use crate::class::steps::PreparedStep;
use crate::grade::Answer;
use crate::view::html::{phrase, prose};

pub const DISCUSS: &str =
    "Find someone who answered differently. Try to convince each other, and vote again.";

impl ClassView<'_> {
    pub fn projector(&self) -> Drawing {
        let class = self.class;
        let stop = class.place.filter(|_| !class.is_ended);
        let title = stop.map_or_else(|| class.agenda().title.clone(), |stop| self.heading(stop));
        let (stage, status) = match stop {
            None if class.is_ended => (self.ending(), String::new()),
            None => (self.lobby(), self.joined()),
            Some(stop) => {
                let (stage, status) = self.stage(stop);
                (self.paged(stop, stage), status)
            }
        };
        let (stage, status) = self.projected_work().unwrap_or((stage, status));
        let top = html! {
            header {
                h1 { (title) }
                @if stop.is_some() && !class.is_projector_only && !class.is_locked {
                    p.door { (self.door.address) " · code " strong { (self.door.code) } }
                }
            }
        };
        let voting = stop.filter(|stop| self.played(*stop).is_some() && !class.is_projector_only);
        let voting = voting.map(|stop| &class.polls[stop]).filter(|poll| poll.phase == Phase::Open);
        let foot = html! {
            footer data-scroll=(class.scroll) {
                p #turnout { (status) }
                @if let Some(poll) = voting { progress value=(poll.turnout()) max=(class.learners.len().max(1)) aria-labelledby="turnout" {} }
                nav.lead aria-label="Lead the class" { (self.lead()) }
            }
        };
        let moment = stop.map(|stop| (stop, class.polls[stop].phase as u8, class.polls[stop].panel as u8));
        Drawing {
            place: format!("{moment:?} {} {}", class.page, class.projected.is_some()),
            status,
            parts: vec![top, stage, foot],
        }
    }

    fn joined(&self) -> String {
        let (class, count) = (self.class, self.class.learners.len());
        let is_through = |id: &&u32| class.agenda().steps().all(|stop| class.has_answered(stop, **id));
        match class.is_live() {
            _ if class.is_projector_only => String::new(),
            true => format!("{count} joined"),
            false => {
                format!("{count} joined · {} finished", class.learners.keys().filter(is_through).count())
            }
        }
    }

    fn lobby(&self) -> Markup {
        if self.class.is_projector_only {
            let words = "**You need no phone.** Read each change, decide what the plan will do, and put your hand up.";
            return panes(&html! { div.slide { (prose(words)) } }, None);
        }
        html! {
            div.lobby {
                (self.door.picture)
                div {
                    p { "Scan the code, or go to" }
                    p.address { (self.door.address) }
                    p { "and enter" }
                    p.code { (self.door.code) }
                    @if self.class.is_locked { p.notice { "Joining is closed." } }
                    @else if self.door.is_private { p.notice { "Only this computer can join. To open the class to the room, start it with " code { "--bind 0.0.0.0" } "." } }
                }
            }
        }
    }

    /// In a long pull request, the instructor can put a page of the diff or the plan in place of the stage.
    fn paged(&self, stop: usize, stage: Markup) -> Markup {
        let Some(question_html) = self.played(stop).map(|played| &played.question_html) else { return stage };
        let Some(pager) = &question_html.pager else { return stage };
        let first_question = self.class.polls[stop].shown(question_html.questions()).next();
        let page = pager.page(self.class.page);
        html! {
            div.paged {
                div.paging {
                    p { @if let Some(page) = page {
                        strong { (page.title) }
                        @if let Some(entry) = &page.continues { span.faint { " · continued: " (entry) } }
                    } }
                    (self.page_turner(stop, pager))
                }
                @if let Some(page) = page { (panes(&html! { div.page { (page.listing) } }, None)) } @else { (stage) }
                div.reminder {
                    @if let Some(question) = first_question.filter(|_| page.is_some()) { p.prompt { (phrase(&question.prompt)) } }
                    (pager.summary)
                }
            }
        }
    }

    /// The middle of the page, and the line under it.
    fn stage(&self, stop: usize) -> (Markup, String) {
        let (class, poll) = (self.class, &self.class.polls[stop]);
        let slide = |words: &str| (panes(&html! { div.slide { (prose(words)) } }, None), String::new());
        if let Some(task) = self.task(stop) {
            return self.work_stage(stop, task);
        }
        let played = match self.played(stop) {
            Some(played) => played,
            None if !class.agenda().is_step(stop) => return slide(&class.agenda().item_of(stop).text),
            None => return slide(if self.steps.has_failed(stop) { FAILED } else { WAITING }),
        };
        let (question_html, revealed) = (&played.question_html, &played.revealed);
        let questions = question_html.questions();
        let has_votes = || poll.spreads(questions).iter().any(|spread| !spread.bars.is_empty());
        let beside_scene = |asked: Markup, hints: Markup| match (&question_html.pager, &question_html.output)
        {
            (Some(pager), _) => columns(&[&pane(&pager.overview), &html! { (card(&asked)) (pane(&hints)) }]),
            // A hint has just appeared, so it goes first, where it is on the first screen.
            (None, Some(output)) => {
                let scene = html! { (hints) (question_html.story) (question_html.setting) };
                columns(&[&html! { (pane(&scene)) (card(&asked)) }, &pane(output)])
            }
            (None, None) => {
                columns(&[&pane(&question_html.whole()), &html! { (card(&asked)) (pane(&hints)) }])
            }
        };
        let answers = || html! { (card(&tally(poll, questions, revealed))) (pane(&revealed.picture)) };
        let marked_votes = || card(&bars(poll, questions, Some(revealed)));
        match (poll.phase, poll.panel) {
            (Phase::Open, _) => {
                let words = html! {
                    @if poll.round > 0 { p.notice { (DISCUSS) } }
                    (question_list(poll.shown(questions)))
                };
                let status = match (class.is_projector_only, poll.round) {
                    (true, _) => "Decide, and be ready to put your hand up".to_owned(),
                    (_, 0) => format!("{} of {} have answered", poll.turnout(), class.learners.len()),
                    _ => format!("{} of {} have voted again", poll.turnout(), class.learners.len()),
                };
                (beside_scene(words, question_html.first_hints(poll.hints)), status)
            }
            (Phase::Closed, _) if has_votes() => {
                let votes = bars(poll, questions, None);
                // The votes of a review fill a column, and would leave its story only a few lines.
                let stage = match question_html.output.as_ref().filter(|_| question_html.pager.is_none()) {
                    Some(output) => columns(&[&card(&votes), &pane(output)]),
                    None => beside_scene(votes, html! {}),
                };
                (stage, "How the room voted".to_owned())
            }
            (Phase::Closed, _) => {
                (beside_scene(question_list(questions), html! {}), "Nobody voted".to_owned())
            }
            (Phase::Revealed, Panel::Plan) => {
                let output = html! { (revealed.output) (revealed.source) };
                let result =
                    if question_html.pager.is_some() && has_votes() { marked_votes() } else { answers() };
                (columns(&[&pane(&output), &result]), "What really happened".to_owned())
            }
            (Phase::Revealed, Panel::Question) => {
                (beside_scene(tally(poll, questions, revealed), html! {}), "The question again".to_owned())
            }
            (Phase::Revealed, Panel::Evidence) => {
                (panes(&revealed.evidence, None), "The JSON that decided it".to_owned())
            }
            (Phase::Revealed, Panel::Why) => {
                let words = html! { (why(played)) (commonest_mistake(poll, played)) };
                let spread = if has_votes() { marked_votes() } else { answers() };
                (columns(&[&pane(&words), &spread]), "Why".to_owned())
            }
            (Phase::Revealed, Panel::Recap) => {
                let recap =
                    html! { div.slide { @if let Some(recap) = self.recap(stop, revealed) { (recap) } } };
                (panes(&recap, None), "To remember".to_owned())
            }
        }
    }
}

/// The lesson's explanation or, in a lab that has none, the engine's facts.
fn why(played: &PreparedStep) -> Markup {
    let key = &played.revealed.key;
    html! {
        (played.revealed.why)
        @for verdict in key.verdicts.iter().filter(|_| key.why.is_empty()) {
            (prose(&format!("`{}`: {}", verdict.question.caption, verdict.reason())))
        }
    }
}

/// The correction that most of the room needs.
fn commonest_mistake(poll: &Poll, played: &PreparedStep) -> Markup {
    let questions = played.question_html.questions();
    let spreads = poll.spreads(questions);
    let all = spreads
        .iter()
        .enumerate()
        .flat_map(|(index, spread)| spread.bars.iter().map(move |bar| (index, bar)));
    let wrong = all.filter(|(index, bar)| {
        let topic = &questions[*index].topic;
        bar.answer != Answer::NotSure
            && !topic.follows_a_block()
            && !played.revealed.is_right(&questions[*index], &bar.answer)
    });
    let Some((index, bar)) = wrong.max_by_key(|(_, bar)| (bar.now, bar.at_first)) else { return html! {} };
    let mut given = vec![None; questions.len()];
    given[index] = Some(bar.answer.clone());
    let (graded, question) = (played.judge(&given), &questions[index]);
    let position = graded.verdicts.iter().position(|verdict| verdict.question.topic == question.topic);
    html! {
        @if let Some(correction) = position.and_then(|position| graded.remark(position)) {
            div.notice { p { strong { "If you said “" (question.label(&bar.answer)) "” for " (question.caption) } } (prose(correction)) }
        }
    }
}
