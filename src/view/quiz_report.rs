//! How a quiz ends, and how a sitting of study does.

use super::page::Section;
use super::quiz_page::{numbered, sources, whole};
use super::{Length, Line, Page, Tone, scene_page, verdict_page};
use crate::learning::quiz::{
    QuizReport, QuizResponse, Rating, Readiness, StudyReport, TopicReadiness, TopicStatus, WrittenTally,
};
use crate::terraform::plan::Release;
use crate::text::counted;

const NEXT_LABS: &str = "Three labs to do next";
const NOT_CALIBRATED: &str = "This is not calibrated on people: it cannot predict a real interview.";
/// More rows than this would push the start of a study report off a small screen.
const MOST_ROWS: usize = 12;

/// A brief one is for a small screen. It names the concepts, and has no table and no links.
pub fn report(report: &QuizReport, length: Length) -> Page {
    let mut page = Page::default();
    page.heading(&report.title);
    if let Some(strengths) = report.strengths() {
        page.add(Line::new(Tone::Good, "Went well: ").then(Tone::Plain, strengths).hanging(2));
    }
    page.add(Line::new(Tone::Plain, report.totals().join(" ")));
    if matches!(length, Length::Brief) {
        if let Some(misses) = report.misses() {
            page.add(Line::new(Tone::Plain, format!("To practise: {misses}")).hanging(2));
        }
        if !report.not_run.is_empty() {
            let subjects: Vec<&str> = report.not_run.iter().map(|(_, asked)| &*asked.subject).collect();
            let mark = format!("Not run by planlab: the model answer on {}", subjects.join("; "));
            page.add(Line::new(Tone::Faint, mark).hanging(2));
        }
    } else {
        page.gap().append(concepts(report));
        for (step, question) in &report.not_run {
            page.gap().markdown(&format!("{step}, {}. {}", question.subject, sources(question)), 0);
        }
    }
    if let Some(placed) = &report.placement {
        let (labs, start) = (counted(placed.known_labs.len(), "lab"), &placed.start);
        page.markdown(
            &format!("The course now passes over {labs} that you seem to know, and starts at `{start}`."),
            0,
        );
    }
    page.heading(NEXT_LABS).markdown(&next_labs(report), 0);
    page.heading(readiness_title(&report.readiness));
    for (tone, label, topics) in topics_by_status(&report.readiness) {
        page.add(Line::new(tone, format!("{label}: ")).then(Tone::Plain, topics).hanging(2));
    }
    page.add(Line::new(Tone::Faint, format!("{} {NOT_CALIBRATED}", report.readiness.rule)));
    page
}

/// The report with every question and answer, to keep or to hand in.
pub fn full_report(report: &QuizReport, responses: &[QuizResponse], release: &Release) -> Page {
    let strengths = report.strengths().map(|strengths| format!("Went well: {strengths}\n\n"));
    let head = format!(
        "# {}\n\n{}{} The engine was {release}.",
        report.title,
        strengths.unwrap_or_default(),
        report.totals().join(" ")
    );
    let mut page = numbered(&head, responses, |response| match response {
        QuizResponse::Graded { lab, scene, graded } => {
            let scenario = scene_page::scene(lab.first_story(), scene);
            Page::of_parts([scenario, verdict_page::marks(graded), verdict_page::why(graded)])
        }
        QuizResponse::Spoken { question, notes, rating } => {
            let rating = rating.map_or_else(
                || "Not rated.".to_owned(),
                |rating| format!("By your own rating, you made {} of the points.", rating.word()),
            );
            Page::of_parts([whole(question, notes), Page::of_markdown(&rating)])
        }
    });
    page.markdown("## By concept", 0).append(concepts(report));
    page.markdown(&format!("## {NEXT_LABS}\n\n{}", next_labs(report)), 0);
    let topics: Vec<String> = topics_by_status(&report.readiness)
        .map(|(_, label, topics)| format!("- **{label}:** {topics}"))
        .collect();
    let (title, rule) = (readiness_title(&report.readiness), report.readiness.rule);
    page.markdown(&format!("## {title}\n\n{}\n\n{rule} {NOT_CALIBRATED}", topics.join("\n")), 0);
    page
}

fn concepts(report: &QuizReport) -> Page {
    let rows = report.concepts.iter().map(|concept| concept.cells().into());
    Section::Table([QuizReport::COLUMNS.map(str::to_owned).into()].into_iter().chain(rows).collect()).into()
}

/// In Markdown.
fn next_labs(report: &QuizReport) -> String {
    let labs = (1..)
        .zip(&report.next_labs)
        .map(|(number, lab)| format!("{number}. `planlab run {}`, {}", lab.id, lab.reason));
    labs.collect::<Vec<_>>().join("\n")
}

fn readiness_title(readiness: &Readiness) -> String {
    format!("Ready for a {} interview?", readiness.level.name())
}

/// Each status that some topic has: its tone, its label and those topics.
fn topics_by_status(readiness: &Readiness) -> impl Iterator<Item = (Tone, &'static str, String)> {
    let statuses = [
        (TopicStatus::Ready, Tone::Good, "Looks ready"),
        (TopicStatus::SelfRated, Tone::Key, "Ready by your own rating only"),
        (TopicStatus::TooFewAnswers, Tone::Key, "Too few answers to tell"),
        (TopicStatus::NotYet, Tone::Bad, "Not yet"),
        (TopicStatus::NotAsked, Tone::Faint, "Not asked"),
    ];
    statuses.into_iter().filter_map(|(status, tone, label)| {
        let topics = readiness.topics.iter().filter(|topic| topic.status == status);
        let topics: Vec<String> = topics.map(with_evidence).collect();
        if topics.is_empty() {
            (status == TopicStatus::Ready).then(|| (Tone::Plain, label, "no topic, on this paper".to_owned()))
        } else {
            Some((tone, label, topics.join(", ")))
        }
    })
}

fn with_evidence(topic: &TopicReadiness) -> String {
    let written = match topic.ratings.iter().flatten().min() {
        Some(Rating::All) => None,
        Some(lowest) => Some(format!("rated \"{}\"", lowest.word())),
        None => (topic.score.total == 0 && !topic.ratings.is_empty()).then(|| "not rated".to_owned()),
    };
    let graded = (topic.score.total > 0).then(|| topic.score.to_string());
    let evidence: Vec<String> = graded.into_iter().chain(written).collect();
    if evidence.is_empty() {
        topic.title.to_owned()
    } else {
        format!("{} ({})", topic.title, evidence.join(", "))
    }
}

/// What was rated, and when it comes back.
pub fn study_report(report: &StudyReport) -> Page {
    let mut page = Page::default();
    if report.rated.is_empty() {
        page.heading("You rated no question this time.");
    } else {
        let headings = ["subject", "points made", "comes back"].map(str::to_owned).into();
        let mut rated: Vec<_> = report.rated.iter().collect();
        rated.sort_by_key(|(_, rated)| rated.due_in_days);
        let rows = rated.iter().take(MOST_ROWS).map(|(question, rated)| {
            vec![question.subject.clone(), rated.latest.word().to_owned(), in_days(rated.due_in_days)]
        });
        page.heading(format!("You rated {}.", counted(rated.len(), "written question")));
        page.gap().push(Section::Table([headings].into_iter().chain(rows).collect()));
        if let Some(rest @ [.., (_, last)]) = rated.get(MOST_ROWS..) {
            let more = format!("and {} more, the last of them {}", rest.len(), in_days(last.due_in_days));
            page.add(Line::new(Tone::Plain, more));
        }
    }
    Page::of_parts([page, so_far(report.tally)])
}

/// It is empty if nothing was ever rated.
pub(super) fn so_far(tally: WrittenTally) -> Page {
    let Some(days) = tally.next_due_in_days else { return Page::default() };
    let next = match tally.due {
        0 => format!("The next is due {}.", in_days(days)),
        due => format!("Still due today: {due}."),
    };
    Page::of_markdown(&format!(
        "So far you have rated {}, and made all the points in {}. {next} \
         `planlab quiz --study` starts with those that are due.",
        counted(tally.rated(), "question"),
        tally.all
    ))
}

fn in_days(days: i64) -> String {
    match days {
        ..=0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        _ => format!("in {days} days"),
    }
}
