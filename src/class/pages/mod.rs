//! What each browser is shown. The host draws everything, and maud escapes all that goes into it.

mod answer_html;
mod bars;
mod control;
mod controls;
mod form;
mod graph;
mod hands;
mod join_link;
mod learner;
mod learner_labs;
mod learner_top;
mod pager;
mod panes;
mod projector;
mod question_html;
mod reader;
mod room_result;
mod roster;
mod shell;
mod work;
mod work_html;
mod work_staff;

use maud::{Markup, html};
use serde::Serialize;

pub use answer_html::AnswerHtml;
pub use join_link::JoinLink;
pub use question_html::QuestionHtml;
pub use shell::{asset, shell};
pub use work::WorkView;
pub use work_html::{TaskHtml, failure_html, plan_html, verdict_html};

use super::{Class, Steps, keys};

/// A class at one moment.
pub struct ClassView<'a> {
    pub class: &'a Class,
    pub steps: &'a Steps,
    pub door: &'a JoinLink,
    pub now: u64,
    /// Whether the last write to the journal failed.
    pub is_unsaved: bool,
}

pub struct Drawing {
    /// When this changes, the page goes back to its top.
    place: String,
    /// For a screen reader to announce.
    status: String,
    /// A page redraws only those that change, so a half-filled form is left alone.
    parts: Vec<Markup>,
}

#[derive(Serialize)]
pub struct View {
    run: String,
    revision: u64,
    /// The same for views that look the same.
    pub tag: String,
    place: String,
    status: String,
    parts: Vec<String>,
}

impl View {
    pub fn new(Drawing { place, status, parts }: Drawing, run: &str, revision: u64) -> Self {
        let parts: Vec<String> = parts.into_iter().map(Markup::into_string).collect();
        Self { run: run.to_owned(), revision, tag: keys::digest(&parts.concat()), place, status, parts }
    }
}

impl ClassView<'_> {
    /// Such as "Release day · step 2 of 5". A lab's id is never shown, since it is often the answer.
    fn heading(&self, stop: usize) -> String {
        let (title, stops) = (&self.class.agenda().item_of(stop).title, self.class.agenda().around(stop));
        match stops.len() {
            1 => title.clone(),
            count => format!("{title} · step {} of {count}", stop - stops.start + 1),
        }
    }
}

/// A request, as a button or a form carries it.
fn request(request: &impl Serialize) -> String {
    serde_json::to_string(request).unwrap_or_default()
}

/// `id` lets it keep the focus when its part is redrawn.
fn button(id: &str, label: &str, sends: &impl Serialize) -> Markup {
    html! { button type="button" id=(id) data-send=(request(sends)) { (label) } }
}

fn fold(id: &str, summary: &str, inside: &Markup) -> Markup {
    html! { details id=(id) { summary id={ (id) "-summary" } { (summary) } (inside) } }
}

/// Lets the address of something in a module wrap after its dots.
fn breakable(text: &str) -> Markup {
    html! {
        @if text.contains("module.") { @for piece in text.split_inclusive('.') { (piece) wbr; } } @else { (text) }
    }
}

const WAITING: &str = "The host is running this step. It will be here in a moment.";
const FAILED: &str = "The host could not run this step.";
