use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::grade::{Concept, Score};
use crate::lab::Pack;
use crate::learning::progress::{
    AttemptCounts, Export, Knowledge, Log, Placement, ReviewTally, Stage, Status, now,
};
use crate::learning::quiz::WrittenTally;
use crate::learning::report::tidy_name;
use crate::learning::{CourseMap, TrackProgress};
use crate::text::counted;
use crate::view::{self, Line, Page, Tone, progress_page};
use crate::workspace::read_text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab progress                      what you have learnt, and your mistakes
  planlab progress --export mine.json   to take to another machine
  planlab progress --import mine.json   once you are there")]
pub struct Arguments {
    /// Write all of your progress to a file, to take to another machine
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Put your name in the export, to hand it to an instructor
    #[arg(long, requires = "export", value_parser = tidy_name)]
    name: Option<String>,
    /// Add the progress in an exported file to this machine's
    #[arg(long, value_name = "FILE", conflicts_with = "export")]
    import: Option<PathBuf>,
}

#[derive(Serialize)]
struct ProgressDocument<'a> {
    done: usize,
    total: usize,
    next: Option<NextStep<'a>>,
    labs: Vec<LabRow<'a>>,
    concepts: Vec<MasteryRow>,
    mistakes: Vec<MistakeRow>,
    reviews: ReviewTally,
    written: WrittenTally,
    tracks: Vec<TrackRow<'a>>,
    placement: Option<&'a Placement>,
}

#[derive(Serialize)]
struct TrackRow<'a> {
    id: &'a str,
    #[serde(flatten)]
    progress: TrackProgress,
}

#[derive(Serialize)]
struct NextStep<'a> {
    lab: &'a str,
    step: &'a str,
}

#[derive(Serialize)]
struct LabRow<'a> {
    id: &'a str,
    status: Status,
    known: bool,
    steps: usize,
    steps_passed: usize,
    attempts: AttemptCounts,
    first_attempts: Score,
}

#[derive(Serialize)]
struct MasteryRow {
    id: Concept,
    title: &'static str,
    lab: &'static str,
    recent: Score,
    stage: Stage,
    /// Whether drills ask about it without being told to.
    met: bool,
    mastery: f64,
    due: bool,
    due_in_days: Option<i64>,
}

#[derive(Serialize)]
struct MistakeRow {
    text: String,
    concept: Concept,
    lab: &'static str,
    given: Option<String>,
    times: usize,
    out_of: usize,
}

#[derive(Serialize)]
struct TransferDocument<'a> {
    records: usize,
    damaged_lines: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    added: Option<usize>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let pack = context.pack()?;
    let mut log = context.log(&pack)?;
    match (&arguments.export, &arguments.import) {
        (Some(file), _) => export(context, &log, file, arguments.name.clone()),
        (_, Some(file)) => import(context, &mut log, file),
        _ => show(context, &pack, &log),
    }
}

fn export(context: &Context, log: &Log, file: &Path, name: Option<String>) -> Result<()> {
    let export = log.export_to(file, name)?;
    note_damage(&export, log.path());
    let said = format!(
        "Wrote {} to {}. `planlab progress --import` adds them on another machine.",
        counted(export.len(), "record"),
        file.display()
    );
    context.print(
        &TransferDocument {
            records: export.len(),
            damaged_lines: &export.damaged_lines,
            file: Some(file.display().to_string()),
            added: None,
        },
        &Line::new(Tone::Plain, said).into(),
    )
}

fn note_damage(export: &Export, log: &Path) {
    if let Some(note) = export.damage_note(log) {
        view::tell(&format!("note: {note}"));
    }
}

fn import(context: &Context, log: &mut Log, file: &Path) -> Result<()> {
    let export = Export::parse(&read_text(file, "the export")?)?;
    let added = log.import(&export)?;
    note_damage(&export, file);
    let said = format!("Added {}. {} were here already.", counted(added, "record"), export.len() - added);
    context.print(
        &TransferDocument {
            records: export.len(),
            damaged_lines: &export.damaged_lines,
            file: None,
            added: Some(added),
        },
        &Line::new(Tone::Plain, said).into(),
    )
}

fn show(context: &Context, pack: &Pack, log: &Log) -> Result<()> {
    let standing = log.standing();
    pack.load_labs()?;
    let release = context.release_for(pack.labs());
    let map = CourseMap::new(pack, release.as_ref());
    let knowledge = Knowledge::of(pack, standing);
    let mistakes = knowledge.repeated_mistakes();
    if let count @ 1.. = log.unreadable_lines() {
        let (lines, file) = (counted(count, "line"), log.path().display());
        view::tell(&format!("note: passed over {lines} of {file}, cut short or written by a later planlab"));
    }
    let reviews = log.review_tally()?;
    let mut page = progress_page::whole(&map, &knowledge, &mistakes, &reviews);
    page.gap()
        .append(Page::plain(progress_page::whats_next(standing, &map.order)))
        .append(Page::plain(progress_page::whats_due(&knowledge)));

    let labs = pack.labs().map(|lab| LabRow {
        id: &lab.id,
        status: standing.status(lab),
        known: standing.is_known(lab),
        steps: lab.steps.len(),
        steps_passed: standing.steps_passed(lab),
        attempts: standing.tally(lab),
        first_attempts: standing.tally(lab).first_score,
    });
    let concepts = knowledge.mastery.iter().map(|of| MasteryRow {
        id: of.concept,
        title: of.concept.title(),
        lab: of.concept.lab(),
        recent: of.recent,
        stage: of.stage(),
        met: knowledge.met.has(of.concept),
        mastery: (of.level * 100.0).round() / 100.0,
        due: of.is_due(),
        due_in_days: of.due_in_days,
    });
    let mistakes = mistakes.iter().map(|mistake| MistakeRow {
        text: mistake.describe(),
        concept: mistake.trouble.concept(),
        lab: mistake.trouble.lab(),
        given: mistake.habit.as_ref().map(|(_, answer)| answer.clone()),
        times: mistake.times,
        out_of: mistake.out_of,
    });
    let document = ProgressDocument {
        done: labs.clone().filter(|lab| lab.status == Status::Done).count(),
        total: pack.labs().len(),
        next: standing
            .next_lab(&map.order)
            .map(|lab| NextStep { lab: &lab.id, step: &lab.steps[standing.resume_step(lab)].name }),
        labs: labs.collect(),
        concepts: concepts.collect(),
        mistakes: mistakes.collect(),
        reviews,
        written: WrittenTally::of(&standing.ratings, now()),
        tracks: (map.tracks.iter())
            .map(|track| TrackRow { id: track.id, progress: TrackProgress::of(&track.labs, standing) })
            .collect(),
        placement: standing.placement(),
    };
    context.print(&document, &page)
}
