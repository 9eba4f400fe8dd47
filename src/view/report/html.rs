//! The report as one HTML file, which loads nothing and runs nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, words};
use crate::grade::Concept;
use crate::learning::report::Tally;
use crate::view::html::phrase;

const STYLE: &str = concat!(include_str!("../../class/assets/theme.css"), include_str!("page.css"));
const TALLY: [&str; 2] = ["Right at first", "Right in the end"];

pub fn page(report: &Report) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (report.title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                h1 { bdi { (report.title) } }
                p.faint { (words::totals(report)) }
                (teach_again(report))
                @for note in &report.notes { p.note { "Note: " bdi { (note) } } }
                nav { a href="#by-concept" { "By concept" } a href="#by-question" { "By question" } a href="#by-learner" { "By learner" } }
                p.faint { "“At first” is a learner's first vote or try. “In the end” is after any discussion or retries." }
                (concepts(report)) (questions(report)) (learners(report))
            } }
        }
    }
}

fn teach_again(report: &Report) -> Markup {
    html! {
        h2 { (words::teach_again_title(report)) }
        @if report.teach_again.is_empty() { p { (words::NOTHING_TO_TEACH) } } @else {
            ol.again { @for (row, question) in report.to_teach_again() { li {
                h3 { (row.title) }
                p { (words::weakness(row)) }
                @if let Some(question) = question {
                    blockquote {
                        p.faint { "Most missed, in " bdi { (question.words.place) } }
                        p.strong { (phrase(&question.words.asked)) }
                        p { (words::right(question.tally)) ". " bdi { (words::answers(question)) } }
                    }
                }
                p { "To teach it: " code { "planlab host " (row.lab) } }
            } } }
        }
    }
}

fn concepts(report: &Report) -> Markup {
    let rows = html! { @for row in &report.concepts { tr {
        th scope="row" { (row.title) }
        td { (row.learners - row.learners_who_missed) " of " (row.learners) }
        (counts(row.tally))
        td { code { (row.lab) } @if let Some(topic) = &row.topic { br; span.faint { (phrase(topic)) } } }
    } } };
    table(
        "by-concept",
        "By concept, the weakest first",
        &[&["Concept", "Learners with all right"], &TALLY, &["Its lab"]],
        &rows,
    )
}

fn questions(report: &Report) -> Markup {
    let rows = html! { @for row in &report.questions { tr {
        th scope="row" {
            (phrase(&row.words.asked)) br;
            span.faint { (phrase(words::subject(row))) " · " bdi { (row.words.place) } }
        }
        (counts(row.tally))
        td.good { bdi { (row.words.right_answer) } }
        td { @if let Some((wrong, label)) = row.commonest_wrong.as_ref().zip(row.words.commonest_wrong.as_ref()) {
            (wrong.count) " said: " bdi { (label) }
        } }
    } } };
    let after = ["Right answer", "Commonest wrong answer"];
    table("by-question", "By question, the most missed first", &[&["Question"], &TALLY, &after], &rows)
}

fn learners(report: &Report) -> Markup {
    let rows = html! { @for row in &report.learners { tr {
        th scope="row" { bdi { (row.name) } }
        (counts(row.tally))
        td { (row.steps) @if row.assisted_steps > 0 { ", " (row.assisted_steps) " with help" } }
        td { (row.weakest.iter().copied().map(Concept::title).collect::<Vec<_>>().join("; ")) }
        td.faint { bdi { (row.source) } }
    } } };
    table("by-learner", "By learner", &[&["Name"], &TALLY, &["Steps", "Weakest concepts", "From"]], &rows)
}

/// On a phone it scrolls sideways, so the keyboard has to reach it.
fn table(id: &str, title: &str, columns: &[&[&str]], rows: &Markup) -> Markup {
    html! {
        h2 id=(id) { (title) }
        section.table aria-labelledby=(id) tabindex="0" { table {
            thead { tr { @for column in columns.concat() { th scope="col" { (column) } } } }
            tbody { (rows) }
        } }
    }
}

fn counts(tally: Tally) -> Markup {
    html! {
        @if let Some(percent) = tally.percent() {
            td.share { progress max="100" value=(percent) aria-hidden="true" {} " " (words::right(tally)) }
            td.share { (tally.right_last) " of " (tally.answered) " right" }
        } @else { td { "no answers" } td {} }
    }
}
