//! A step's questions, as a form to fill in and as a list to read.

use maud::{Markup, html};

use super::reader::word_for;
use super::{QuestionHtml, breakable, request};
use crate::class::InstructorAction;
use crate::class::ballot::on_offer;
use crate::class::event::{Act, Fields};
use crate::class::state::Poll;
use crate::class::vote_counts::hands_field;
use crate::grade::{Answer, Choice, Kind, Question};
use crate::view::html::{action_of, answer_label, draw, phrase};
use crate::view::pull_request::Part;
use crate::view::scene_page;

/// Which of a step's questions a learner's form has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormPart {
    First,
    FollowUps,
    All,
}

/// `given` is what the host holds, and `closing` is the button and the words beside it.
pub fn answer_form(
    (stop, round, part): (usize, u32, FormPart),
    question_html: &QuestionHtml,
    given: &[Option<Answer>],
    closing: &Markup,
) -> Markup {
    let is_shown =
        |question: &Question| part == FormPart::All || question.is_follow_up == (part == FormPart::FollowUps);
    // With one id, the outbox would take the second form for a correction of the first.
    let name = if part == FormPart::FollowUps { "follow-ups" } else { "answers" };
    html! {
        form.answers id={ (name) "-" (stop) "-" (round) } data-send=(request(&Act::Answer { stop, round, fields: Fields::new() })) {
            @for (index, (question, given)) in question_html.questions().iter().zip(given).enumerate() {
                @if is_shown(question) {
                    fieldset.after-block[question.topic.follows_a_block()] {
                        legend { (phrase(&question.prompt)) }
                        @if question.choices.is_empty() { (counts(index, question, given.as_ref())) }
                        @else if question.is_searched() { (finder(index, question, given.as_ref(), question_html.reader.is_some())) }
                        @else { (choices(index, question, given.as_ref())) }
                    }
                }
            }
            (closing)
        }
    }
}

fn choices(index: usize, question: &Question, given: Option<&Answer>) -> Markup {
    html! {
        @for (position, answer) in on_offer(question).enumerate() {
            @let label = question.label(&answer);
            label.choice.unsure[answer == Answer::NotSure].(action_of(&label).unwrap_or("other")) {
                input type="radio" id={ "q" (index) "-" (position) } name=(question.topic) value=(answer)
                    checked[given == Some(&answer)] required[!question.topic.follows_a_block()];
                span { (label) }
            }
        }
    }
}

/// A box for the answer, which `finder.js` fills from the plan, the diff, or the choices that match what is typed.
fn finder(index: usize, question: &Question, given: Option<&Answer>, has_reader: bool) -> Markup {
    let (part, what) = if question.topic.kind() == Kind::Edit {
        (Part::Diff, "the edit")
    } else {
        (Part::Plan, "its address")
    };
    let verb = if question.topic.follows_a_block() { "Block" } else { "Pick" };
    let (id, not_sure) = (format!("q{index}"), question.label(&Answer::NotSure));
    // These name no resource and no line, so nobody would think of typing them.
    let unplaced =
        question.choices.iter().map(|choice| &choice.label).filter(|label| !label.contains(['.', ':']));
    html! {
        div.finder data-part=(word_for(part)) data-verb=(verb) {
            label.faint for=(id) {
                @if has_reader { "Press " strong { (verb) } " beside it in the " (word_for(part)) ", or type" } @else { "Type" }
                " part of " (what) "."
            }
            input type="text" id=(id) name=(question.topic) value=[given.map(|given| question.label(given))]
                role="combobox" aria-autocomplete="list" aria-controls={ (id) "-matches" } aria-describedby={ (id) "-finding" }
                maxlength="1000" autocomplete="off" autocapitalize="off" spellcheck="false";
            p.finding id={ (id) "-finding" } role="status" {}
            ul id={ (id) "-matches" } role="listbox" aria-label="Matches" tabindex="-1" hidden {
                @for (position, choice) in question.choices.iter().enumerate() {
                    li id={ (id) "-" (position) } role="option" data-value=(choice.label) { (described(choice)) }
                }
                li id={ (id) "-not-sure" } role="option" data-value=(not_sure) { (not_sure) }
            }
            div.unplaced {
                @for label in unplaced.chain([&not_sure]) { button type="button" data-value=(label) { (label) } }
            }
        }
    }
}

fn described(choice: &Choice) -> Markup {
    html! { (breakable(&choice.label)) @if !choice.meaning.is_empty() { " " span.faint { (phrase(&choice.meaning)) } } }
}

fn counts(index: usize, question: &Question, given: Option<&Answer>) -> Markup {
    let numbers = match given {
        Some(Answer::Counts(counts)) => [counts.add, counts.change, counts.destroy].map(Some),
        _ => [None; 3],
    };
    html! {
        @for (number, (verb, action)) in numbers.into_iter().zip([("add", "action-create"), ("change", "action-update"), ("destroy", "action-destroy")]) {
            label.count.(action) {
                input type="number" inputmode="numeric" min="0" max="9999" id={ "q" (index) "-" (verb) } name=(question.topic) value=[number];
                "to " (verb)
            }
        }
        p.faint { "Leave all three empty if you are not sure." }
    }
}

pub fn given_list(questions: &[Question], given: &[Option<Answer>]) -> Markup {
    html! {
        ul.given {
            @for (question, given) in questions.iter().zip(given) {
                @if let Some(given) = given { li { (question.caption) ": " (answer_label(&question.label(given))) } }
            }
        }
    }
}

pub fn question_list<'q>(questions: impl IntoIterator<Item = &'q Question>) -> Markup {
    draw(&scene_page::questions(questions))
}

pub fn hands_form_id(stop: usize, round: u32) -> String {
    format!("hands-{stop}-{round}")
}

/// For the instructor to count a show of hands into, and to correct it.
pub fn hands_form(stop: usize, poll: &Poll, questions: &[Question]) -> Markup {
    let (round, counted) = (poll.round, poll.hands.get(&poll.round));
    html! {
        form.answers id=(hands_form_id(stop, round)) data-send=(request(&InstructorAction::Hands { stop, round, fields: Fields::new() })) {
            p { "Count everyone, including people who answered on a phone. For each question that you count, the hands replace the phone votes, so nobody is counted twice." }
            p.faint { "Reveal also sends the counts that you have typed. You can correct them afterwards." }
            @for (index, question) in questions.iter().enumerate() {
                fieldset {
                    legend { (phrase(&question.prompt)) }
                    @if question.choices.is_empty() { (super::hands::summary_rows(index, counted)) }
                    @if question.is_searched() {
                        p.faint { "Do not read out a list. Ask everyone to write an answer down, and then to say it. Find each one here, and count the hands for it." }
                        input.sieve type="search" id={ "sieve-" (index) } placeholder="Type part of an answer" aria-label="Find an answer"
                            autocomplete="off" autocapitalize="off" spellcheck="false";
                        p.finding role="status" {}
                    }
                    @for (position, choice) in question.choices.iter().enumerate() {
                        @let name = hands_field(index, position);
                        label.count {
                            input type="number" inputmode="numeric" min="0" max="9999" id={ "hands-" (name) } name=(name)
                                value=[counted.and_then(|fields| fields.get(&name))];
                            span { @if question.is_searched() { (described(choice)) } @else { (choice.label) } }
                        }
                    }
                }
            }
            p.notice.unsent { "These counts are not sent yet." }
            button #count-hands { @if counted.is_some() { "Correct the counts" } @else { "Show these counts on the projector" } }
        }
    }
}
