//! A graded step: the marks, the reasons, what the engine printed, and the JSON behind it.

use super::engine_text::{Length, engine_text};
use super::explanation::cause_tree;
use super::marks::MarkList;
use super::page::Section;
use super::scene_page::{recorded, typed};
use super::timeline::timeline;
use super::{Line, Page, Tone, cloud_page, long_plan};
use crate::cloud::model::Reply;
use crate::grade::{Needs, Observation, Verb, Verdict};
use crate::runner::GradedStep;

const DATED: [&str; 2] = [
    "The engine did not do what this lesson expected.",
    "The marks follow the engine, so the lesson text may be out of date.",
];

const OTHER_FIX: [&str; 2] = [
    "Your fix gives another result than the lesson's fix does.",
    "The marks follow the engine, for your fix. The text below is about the lesson's fix.",
];
/// In a large stack, a field such as the list of addresses in state would fill a screen.
const LONGEST_EVIDENCE: usize = 300;
/// More breaches than this are counted.
const MOST_BREACHES: usize = 5;

pub fn report(graded: &GradedStep, length: Length) -> Page {
    // A long plan would bury the rest. The verdict shows its entry, and a key opens all of it.
    let is_left_out = graded.has_long_plan() && length == Length::Brief;
    let output = if is_left_out { Page::default() } else { output(&graded.observation, length) };
    Page::of_parts([explained(graded), output, what_decided(graded)])
}

pub(super) fn explained(graded: &GradedStep) -> Page {
    Page::of_parts([marks(graded), why(graded), aftermath(graded), causes(graded)])
}

/// One learner's marks, each with the correction for their mistake.
pub fn marks(graded: &GradedStep) -> Page {
    Section::Marks(MarkList::of(graded)).into()
}

pub fn right_answers<'v>(verdicts: impl IntoIterator<Item = &'v Verdict>) -> Page {
    Section::Marks(MarkList::key(verdicts)).into()
}

/// The lesson's explanation.
pub fn why(graded: &GradedStep) -> Page {
    let [title, text] = if graded.is_on_own_fix { OTHER_FIX } else { DATED };
    let dated = graded.lesson_is_dated.then(|| Section::Notice(title.to_owned(), text.to_owned()).into());
    Page::of_parts(dated.into_iter().chain([Page::of_markdown(&graded.why)]))
}

pub fn causes(graded: &GradedStep) -> Page {
    match graded.observation.planned() {
        Some((run, _)) if graded.is_long => long_plan::causes(graded, run),
        Some((run, _)) if graded.asked_next.is_empty() => cause_tree(&run.explanation).collect(),
        _ => Page::default(),
    }
}

/// What the questions were about, where the engine's text does not show it.
pub fn aftermath(graded: &GradedStep) -> Page {
    let (seen, mut page) = (&graded.observation, Page::default());
    let asks = |needs| graded.verdicts.iter().any(|verdict| verdict.question.topic.kind().needs() == needs);
    let is_throttled = seen.calls.iter().any(|call| call.reply == Reply::Throttled);
    if let Some(run) = seen.runs.last().filter(|_| asks(Needs::Timeline) || is_throttled) {
        page.append(timeline(&run.events.timeline.main_work()));
    }
    if !seen.breaches.is_empty() {
        page.heading("Review rules that are broken");
    }
    for breach in seen.breaches.iter().take(MOST_BREACHES) {
        let line = Line::new(Tone::Key, &breach.rule).then(Tone::Plain, format!("  {}: ", breach.culprit));
        page.add(line.inline(&breach.offence).indented(2).hanging(2));
    }
    if let Some(more @ 1..) = seen.breaches.len().checked_sub(MOST_BREACHES) {
        page.add(Line::new(Tone::Faint, format!("and {more} more")).indented(2));
    }
    if asks(Needs::Calls) {
        page.heading("API calls that the cloud received").append(cloud_page::calls(&seen.calls));
    }
    if asks(Needs::Cloud) && !graded.is_long {
        page.heading("In the cloud afterwards").append(cloud_page::objects(&seen.world.objects));
    }
    page
}

pub fn output(seen: &Observation, length: Length) -> Page {
    let mut page = Page::default();
    for run in &seen.runs {
        page.gap().append(recorded(run.recording.as_deref())).add(typed(&run.line, Tone::Strong));
        if run.output.trim().is_empty() {
            let note = if run.verb == Verb::Validate { "(no errors)" } else { "(nothing is printed)" };
            page.add(Line::new(Tone::Faint, note).indented(2));
        }
        page.append(engine_text(&run.output, length));
    }
    page
}

pub fn what_decided(graded: &GradedStep) -> Page {
    let mut page = Page::default();
    page.heading("What decided it")
        .add(Line::new(
            Tone::Faint,
            "The marks come from these facts, mostly fields of the engine's JSON output.",
        ))
        .gap()
        .append(evidence(graded));
    page
}

pub fn evidence(graded: &GradedStep) -> Page {
    let mut page = Page::default();
    for verdict in &graded.verdicts {
        page.gap().add(Line::new(Tone::Plain, &verdict.question.caption));
        for evidence in &verdict.actual.evidence {
            let value = console::truncate_str(
                &evidence.value,
                if graded.is_long { LONGEST_EVIDENCE } else { usize::MAX },
                "…",
            );
            page.add(
                Line::new(Tone::Faint, format!("{}: ", evidence.field))
                    .then(Tone::Strong, value)
                    .indented(2)
                    .hanging(4),
            );
        }
    }
    page
}
