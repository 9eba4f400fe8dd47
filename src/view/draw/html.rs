//! Draws a page as HTML, for a class. maud escapes all that goes into it.

use std::borrow::Cow;
use std::sync::LazyLock;

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};
use regex_bites::Regex;

use crate::view::line::Anchor;
use crate::view::marks::{Given, MarkList, MarkRow};
use crate::view::page::Section;
use crate::view::{Line, Page, Tone, highlight};

/// A pack's words stay words: its HTML is shown as text, and it can load nothing.
fn events(text: &str) -> impl Iterator<Item = Event<'_>> {
    let (mut is_link_kept, mut is_hcl) = (false, false);
    TextMergeStream::new(Parser::new(text)).filter_map(move |event| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref label))) => {
            is_hcl = highlight::is_hcl_label(label);
            Some(event)
        }
        Event::End(TagEnd::CodeBlock) => {
            is_hcl = false;
            Some(event)
        }
        Event::Text(code) if is_hcl => {
            let lines =
                html! { @for line in highlight::hcl(&code) { (spans(&line, &|text| text.into())) "\n" } };
            Some(Event::Html(lines.into_string().into()))
        }
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_link_kept = ["https://", "http://"].iter().any(|scheme| dest_url.starts_with(scheme));
            is_link_kept.then_some(event)
        }
        Event::End(TagEnd::Link) => is_link_kept.then_some(event),
        other => Some(other),
    })
}

fn rendered<'a>(events: impl Iterator<Item = Event<'a>>) -> Markup {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

pub fn prose(text: &str) -> Markup {
    rendered(events(text))
}

pub fn phrase(text: &str) -> Markup {
    rendered(
        events(text)
            .filter(|event| !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))),
    )
}

/// Nothing at all for an empty page.
pub fn draw(page: &Page) -> Markup {
    sections(page, &|text| text.into())
}

/// With each random id cut to its start, which tells it from the others and saves wrapping its line.
pub fn draw_narrow(page: &Page) -> Markup {
    static ID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("([0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}").expect("the pattern is valid")
    });
    sections(page, &|text| ID.replace_all(text, "${1}…"))
}

fn sections(page: &Page, shorten: &dyn Fn(&str) -> Cow<str>) -> Markup {
    html! {
        @for group in page.groups() {
            @match &group[0] {
                Section::Line(_) => div.listing translate="no" {
                    @for line in group.iter().filter_map(Section::line) { (row(line, shorten)) }
                },
                Section::Prose(text, _) => (prose(text)),
                Section::Notice(title, text) => div.notice { strong { (title) } (prose(text)) },
                Section::Terms(terms) => dl.terms { @for (term, meaning) in terms { dt { (term) } dd { (phrase(meaning)) } } },
                Section::Table(rows) => table {
                    tr { @for cell in &rows[0] { th { (cell) } } }
                    @for cells in &rows[1..] { tr { @for cell in cells { td { (cell) } } } }
                },
                Section::Questions(prompts, choices) => div.questions {
                    @for prompt in prompts { p.prompt { (phrase(prompt)) } }
                    ul.offered { @for choice in choices { li class=[action_of(choice)] { (choice) } } }
                },
                Section::Marks(list) => (marks(list)),
            }
        }
    }
}

fn marks(list: &MarkList) -> Markup {
    html! {
        ul.marks[list.rows.iter().any(|row| row.is_right.is_some())] {
            @for row in &list.rows {
                li.right[row.is_right == Some(true)].unsure[row.given == Given::NotSure] {
                    (mark(row))
                    @if let Some(remark) = &row.remark { (prose(remark)) }
                }
            }
        }
        @if let Some(summary) = &list.summary { p.faint { (summary) } }
        @if let Some(note) = &list.note { p { (note) } }
    }
}

/// A cross stands beside what the learner said, and never beside the right answer.
fn mark(row: &MarkRow) -> Markup {
    let right_answer = answer_label(&row.right_answer);
    html! {
        @if row.is_right == Some(false) {
            p.caption { (row.caption) }
            p.said {
                @match &row.given {
                    Given::Wrong(given) => { (sign(false)) " You said: " (answer_label(given)) },
                    Given::NotSure => { span.term aria-hidden="true" { "?" } " You said: " strong { "not sure" } },
                    Given::NoAnswer => { (sign(false)) " No answer." },
                    Given::NothingToShow => { (sign(false)) " You were not asked this, because you did not block the change." },
                }
            }
            p.truth { "Right answer: " (right_answer) }
        } @else {
            p { @if row.is_right.is_some() { (sign(true)) " " } (row.caption) ": " (right_answer) }
        }
    }
}

/// The class that gives an answer the colour of its symbol in a plan, if it is an action.
pub fn action_of(label: &str) -> Option<&'static str> {
    match label.split_once(' ')? {
        ("+", _) => Some("action-create"),
        ("~", _) => Some("action-update"),
        ("-/+" | "+/-", _) => Some("action-replace"),
        ("-", _) => Some("action-destroy"),
        ("<=", _) => Some("action-read"),
        (".", _) | ("no", "change") => Some("action-no-change"),
        _ => None,
    }
}

pub fn answer_label(label: &str) -> Markup {
    html! { strong class=[action_of(label).map(|action| format!("chip {action}"))] { (label) } }
}

pub fn sign(is_right: bool) -> Markup {
    html! {
        @if is_right { span.good role="img" aria-label="Right:" { "✓" } }
        @else { span.bad role="img" aria-label="Wrong:" { "✗" } }
    }
}

fn row(line: &Line, shorten: &dyn Fn(&str) -> Cow<str>) -> Markup {
    let margin = line.gutters[0].clone() + &" ".repeat(line.indent);
    let start = line.spans.iter().flat_map(|(_, text)| text.chars());
    let depth = margin.chars().count() + start.take_while(|char| matches!(char, ' ' | '+' | '-')).count();
    // The style sheet has these three, since the pages allow no inline styles.
    let hang = ["hang-4", "hang-8", "hang-12"][(depth.saturating_sub(1) / 4).min(2)];
    // A plan indents its symbols, so only the lines of a diff start like this.
    let kind = line.spans.iter().take(2).find_map(|(tone, text)| match tone {
        _ if line.anchor == Some(Anchor::File) => Some(" file"),
        Tone::Good if text == "+ " => Some(" added"),
        Tone::Bad if text.starts_with("- ") => Some(" removed"),
        _ => None,
    });
    html! {
        div class={ (hang) (kind.unwrap_or_default()) } data-answer=[line.answer()] { (margin) (spans(line, shorten)) }
    }
}

fn spans(line: &Line, shorten: &dyn Fn(&str) -> Cow<str>) -> Markup {
    html! {
        @for (tone, text) in &line.spans {
            @match class_of(*tone) {
                Some(class) => span class=(class) { (shorten(text)) },
                None => (shorten(text)),
            }
        }
    }
}

/// `theme.css` has a rule for each.
fn class_of(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Plain => None,
        Tone::Strong | Tone::Label => Some("strong"),
        Tone::Faint => Some("faint"),
        Tone::Code | Tone::Key => Some("term"),
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
        Tone::Caution => Some("amber"),
        Tone::Replace => Some("purple strong"),
        Tone::Unknown => Some("teal"),
        Tone::Keyword => Some("hcl-keyword"),
        Tone::Quoted => Some("hcl-string"),
        Tone::Number => Some("hcl-number"),
        Tone::Reference => Some("hcl-reference"),
        Tone::Comment => Some("hcl-comment"),
    }
}
