//! What has been learnt, how each concept and lab has gone, the mistakes that recur, and what to do next.

use std::sync::Arc;

use super::page::Section;
use super::{Line, Page, Tone, home_page, quiz_report};
use crate::lab::{Lab, Pack};
use crate::learning::CourseMap;
use crate::learning::progress::{Knowledge, Mastery, Mistake, ReviewTally, Stage, Standing, Status, now};
use crate::learning::quiz::WrittenTally;
use crate::text::counted;

const MOST_MISTAKES: usize = 5;
const MOST_TOPICS: usize = 3;

/// It comes first, and names only what has gone well.
fn learnt(map: &CourseMap, knowledge: &Knowledge) -> Page {
    let standing = knowledge.standing;
    let count = |is_wanted: &dyn Fn(&Lab) -> bool| map.pack.labs().filter(|lab| is_wanted(lab)).count();
    let is_played = |lab: &Lab| matches!(standing.status(lab), Status::Played | Status::Done);
    let (played, known) = (count(&is_played), count(&|lab| standing.is_known(lab) && !is_played(lab)));
    let titles = |is_wanted: &dyn Fn(&Mastery) -> bool| {
        knowledge
            .mastery
            .iter()
            .filter(|of| is_wanted(of))
            .map(|of| of.concept.title())
            .collect::<Vec<_>>()
            .join("; ")
    };
    let is_taken_as_known = |of: &Mastery| {
        of.stage() == Stage::NotAsked
            && standing.placement().is_some_and(|placed| placed.concepts.contains(&of.concept))
    };
    let labs = [(played, "played"), (known, "marked as known")].into_iter().filter(|(count, _)| *count > 0);
    let topics: Vec<String> = map
        .order
        .iter()
        .filter(|lab| is_played(lab))
        .map(|lab| lab.topic_or_title().replace('`', ""))
        .collect();
    let rows = [
        ("Learnt", titles(&|of| of.stage() == Stage::Learnt)),
        ("A good start", titles(&|of| of.stage() == Stage::GoodStart)),
        ("On the way", titles(&|of| of.stage() == Stage::Learning)),
        ("Known already", titles(&is_taken_as_known)),
        ("Finished", map.finished_tracks(standing).map(|track| track.title).collect::<Vec<_>>().join("; ")),
        ("Latest topics", topics[topics.len().saturating_sub(MOST_TOPICS)..].join("; ")),
        ("Labs", labs.map(|(count, how)| format!("{count} {how}")).collect::<Vec<_>>().join(", ")),
    ];
    let mut page = Page::default();
    for (label, text) in rows.into_iter().filter(|(_, text)| !text.is_empty()) {
        if page.is_empty() {
            page.heading("What you have learnt");
        }
        page.add(
            Line::default().column(Tone::Good, label, 15).then(Tone::Plain, text).indented(2).hanging(15),
        );
    }
    page.heading("The course")
        .append(home_page::track_lines(&map.tracks, standing).map(|line| line.indented(2)).collect());
    page
}

/// A row for each lab that the learner has begun.
fn labs(pack: &Pack, standing: &Standing) -> Page {
    let mut rows =
        vec![["lab", "steps right", "first try, no help", "retries", "with help"].map(str::to_owned).into()];
    for lab in pack.labs() {
        let tally = standing.tally(lab);
        if standing.status(lab) != Status::New || tally.first + tally.assisted > 0 {
            let steps = format!("{} of {}", standing.steps_passed(lab), lab.steps.len());
            let first = format!("{} answers", tally.first_score);
            rows.push(vec![
                lab.id.clone(),
                steps,
                first,
                tally.retry.to_string(),
                tally.assisted.to_string(),
            ]);
        }
    }
    if rows.len() > 1 { Section::Table(rows).into() } else { Page::default() }
}

/// Every figure in a row comes from the same answers, which the row shows.
fn concepts(knowledge: &Knowledge) -> Page {
    let (mut asked, rest): (Vec<&Mastery>, Vec<&Mastery>) =
        knowledge.mastery.iter().partition(|of| of.recent.total > 0);
    asked.sort_by_key(|of| of.stage());
    let mut page = Page::default();
    if !asked.is_empty() {
        let heading =
            Line::default().column(Tone::Faint, "concept", 23).column(Tone::Faint, "latest answers", 27);
        page.add(heading.column(Tone::Faint, "so far", 16).then(Tone::Faint, "next drill"));
    }
    for of in asked {
        let sign = |line: Line, is_right: &bool| {
            if *is_right { line.then(Tone::Good, "✔") } else { line.then(Tone::Faint, "✘") }
        };
        let line = of.latest.iter().fold(Line::default().column(Tone::Key, of.concept.id(), 23), sign);
        let count = format!(" {} right", of.recent);
        let stage = ["learnt", "a good start", "on the way", "needs practice", ""][of.stage() as usize];
        let (tone, next) = match of.due_in_days.filter(|_| knowledge.met.has(of.concept)) {
            Some(days) => (if of.is_due() { Tone::Strong } else { Tone::Plain }, when(days)),
            None => (Tone::Faint, "after its lab".to_owned()),
        };
        page.add(
            line.column(Tone::Plain, count, 27 - of.latest.len())
                .column(Tone::Plain, stage, 16)
                .then(tone, next),
        );
    }
    if !rest.is_empty() {
        let ids: Vec<&str> = rest.iter().map(|of| of.concept.id()).collect();
        page.gap().add(
            Line::new(Tone::Faint, format!("Concepts with no answer yet: {}.", ids.join(", "))).hanging(2),
        );
    }
    page
}

fn mistakes(mistakes: &[Mistake]) -> Page {
    let mut page = Page::default();
    if !mistakes.is_empty() {
        page.heading("Mistakes that you repeat");
    }
    for mistake in mistakes.iter().take(MOST_MISTAKES) {
        page.add(Line::default().inline(&mistake.describe()).indented(2));
        page.add(
            Line::new(Tone::Faint, "To practise it: ")
                .then(Tone::Plain, format!("planlab run {}", mistake.trouble.lab()))
                .indented(4),
        );
    }
    page
}

/// Nothing, until the learner has done one.
fn reviews(tally: &ReviewTally) -> Page {
    let ReviewTally { dangerous, dangerous_caught, culprits_named, safe, safe_blocked, .. } = tally;
    let mut page = Page::default();
    if dangerous + safe == 0 {
        return page;
    }
    let named = (*dangerous_caught > 0).then(|| format!(", and you named the culprit in {culprits_named}"));
    let time = tally.median_seconds.map(|median| match tally.timed {
        1 => duration(median),
        _ => format!("{} for a typical review, {} in all", duration(median), duration(tally.total_seconds)),
    });
    let rows = [
        (
            "dangerous changes caught",
            Some(format!("{dangerous_caught} of {dangerous}{}", named.unwrap_or_default())),
        ),
        ("safe changes blocked", Some(format!("{safe_blocked} of {safe}"))),
        ("time taken", time),
    ];
    page.heading("Reviews of real size");
    for (label, figures) in rows.into_iter().filter_map(|(label, figures)| Some((label, figures?))) {
        page.add(Line::default().column(Tone::Faint, label, 26).then(Tone::Plain, figures).indented(2));
    }
    page
}

/// A sentence to end a round of reviews with.
pub fn reviews_so_far(tally: &ReviewTally) -> Option<String> {
    let ReviewTally { dangerous, dangerous_caught, safe, safe_blocked, .. } = tally;
    (dangerous + safe > 0).then(|| {
        format!("So far: {dangerous_caught} of {dangerous} dangerous changes caught, {safe_blocked} of {safe} safe ones blocked.")
    })
}

fn duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    }
}

/// A sentence on when to drill next.
pub fn whats_due(knowledge: &Knowledge) -> String {
    match (what_to_drill(knowledge), knowledge.scheduled().filter_map(|of| of.due_in_days).min()) {
        (Some(due), _) => format!("`planlab drill` has {due} due."),
        (None, Some(days)) => format!("Nothing is due now. The next `planlab drill` is due {}.", when(days)),
        (None, None) => "`planlab drill` generates new questions, five at a time.".to_owned(),
    }
}

/// Such as "1 missed step and 2 concepts", if anything is due.
pub(super) fn what_to_drill(knowledge: &Knowledge) -> Option<String> {
    let counts = [(knowledge.missed_steps().count(), "missed step"), (knowledge.due().count(), "concept")];
    let due = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    due.reduce(|missed, concepts| format!("{missed} and {concepts}"))
}

/// All that `planlab progress` shows. `repeated` are the mistakes that recur.
pub fn whole(map: &CourseMap, knowledge: &Knowledge, repeated: &[Mistake], tally: &ReviewTally) -> Page {
    Page::of_parts([
        learnt(map, knowledge),
        concepts(knowledge),
        mistakes(repeated),
        reviews(tally),
        quiz_report::so_far(WrittenTally::of(&knowledge.standing.ratings, now())),
        labs(map.pack, knowledge.standing),
    ])
}

pub(super) fn when(days: i64) -> String {
    match days {
        ..=0 => "now".to_owned(),
        1 => "tomorrow".to_owned(),
        _ => format!("in {days} days"),
    }
}

/// What Enter would do on the home screen.
pub fn whats_next(standing: &Standing, course: &[&Arc<Lab>]) -> String {
    let Some(lab) = standing.next_lab(course) else {
        return "You have finished every lab. `planlab drill` gives you more practice, and `planlab try` makes an exercise from your own configuration.".to_owned();
    };
    let verb = match standing.status(lab) {
        Status::New => "starts",
        Status::Played => "returns to",
        Status::Started | Status::Done => "continues",
    };
    format!(
        "`planlab` {verb} “{}” at step {} of {}.",
        lab.title,
        standing.resume_step(lab) + 1,
        lab.steps.len()
    )
}
