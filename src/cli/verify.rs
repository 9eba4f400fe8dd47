use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::authoring::drill_check::{DrillCheck, survey};
use crate::authoring::junit;
use crate::authoring::verify::{LabReport, VerifyStatus, verify_all};
use crate::class::{Planner, agenda_names, pack_agenda};
use crate::grade::{Concept, MistakePattern};
use crate::learning::drill::{Drill, DrillOptions, Recipe};
use crate::system::process::across_cores;
use crate::terminal::{Waiting, ask_for_trust};
use crate::terraform::plan::Release;
use crate::text::counted;
use crate::view::{Line, Page, Tone};
use crate::workspace::write_whole;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab verify                                    every built-in lab, on your engine
  planlab verify --pack our-labs --junit labs.xml   your own, for CI")]
pub struct Arguments {
    /// The labs' ids [default: all]
    #[arg(value_name = "LAB")]
    labs: Vec<String>,
    /// Fail if a lab cannot run on this engine
    #[arg(long)]
    no_skips: bool,
    /// A lab that --no-skips lets pass unrun
    #[arg(long, value_name = "LAB", requires = "no_skips")]
    may_skip: Vec<String>,
    /// In place of the labs, check the drills that the seeds from 1 to N make
    #[arg(long, value_name = "N", conflicts_with_all = ["labs", "no_skips"])]
    drills: Option<u16>,
    /// Make those drills the pull requests of `drill --review`
    #[arg(long, requires = "drills")]
    review: bool,
    /// Make those drills about these concepts, in turn
    #[arg(
        long,
        value_name = "CONCEPT",
        value_delimiter = ',',
        requires = "drills",
        conflicts_with = "review"
    )]
    concept: Vec<Concept>,
    /// Also write the results to a file, as JUnit XML
    #[arg(long, value_name = "FILE", conflicts_with = "drills")]
    junit: Option<PathBuf>,
}

#[derive(Serialize)]
struct VerifyDocument<'a> {
    engine: &'a Release,
    passed: usize,
    failed: usize,
    skipped: usize,
    labs: &'a [LabReport],
}

#[derive(Serialize)]
struct DrillCheckDocument<'a> {
    engine: &'a Release,
    passed: usize,
    failed: usize,
    unmet_situations: Vec<&'a str>,
    drills: &'a [DrillCheck],
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    if let Some(count) = arguments.drills {
        return verify_drills(context, count, arguments);
    }
    let verified = verify_labs(context, arguments);
    if let Some(file) = &arguments.junit {
        let xml = match &verified {
            Ok((pack, release, reports)) => junit::of_reports(pack, &release.to_string(), reports),
            Err(error) => junit::of_error(error),
        };
        write_whole(file, xml.as_bytes())?;
    }
    let (_, release, reports) = verified?;
    summarise(context, &release, &reports)
}

/// Returns the pack's name too.
fn verify_labs(context: &Context, arguments: &Arguments) -> Result<(String, Release, Vec<LabReport>)> {
    let packs = context.packs()?;
    let pack = &packs[0];
    for source in
        agenda_names(pack).filter_map(|name| pack_agenda(pack, name)).filter(|_| arguments.labs.is_empty())
    {
        Planner::new(&packs, 0).with_hands_on(true).read(&source?)?;
    }
    let find = |names: &[String]| names.iter().map(|name| pack.lab(name)).collect::<Result<Vec<_>>>();
    let labs = if arguments.labs.is_empty() { pack.load_labs()? } else { find(&arguments.labs)? };
    let may_skip = find(&arguments.may_skip)?;
    if let Some(script) = labs.iter().flat_map(|lab| &lab.steps).find_map(|step| step.task()?.script()) {
        context.ensure_trusted(&script, "a script", &ask_for_trust)?;
    }
    let labs =
        labs.into_iter().map(|lab| context.check_lab(lab, &ask_for_trust)).collect::<Result<Vec<_>>>()?;
    let engine = context.engine()?;

    let waiting = Waiting::new("Verifying");
    waiting.count("Verifying", labs.len());
    let mut reports = verify_all(&labs, &engine, pack.strict, &|| waiting.advance(1));
    drop(waiting);
    let must_run =
        |report: &&mut LabReport| arguments.no_skips && !may_skip.iter().any(|lab| lab.id == report.id);
    reports.iter_mut().filter(must_run).for_each(LabReport::fail_if_skipped);
    Ok((pack.name.clone(), engine.release, reports))
}

fn summarise(context: &Context, release: &Release, reports: &[LabReport]) -> Result<ExitCode> {
    let count = |status| reports.iter().filter(|report| report.status == status).count();
    let (passed, failed, skipped) =
        (count(VerifyStatus::Passed), count(VerifyStatus::Failed), count(VerifyStatus::Skipped));
    let mut page = Page::default();
    page.heading(release.to_string());
    for report in reports {
        describe(report, &mut page);
    }
    page.heading(format!("{passed} passed, {failed} failed, {skipped} skipped"));
    let document = VerifyDocument { engine: release, passed, failed, skipped, labs: reports };
    context.print(&document, &page)?;
    Ok(super::exit_code(failed == 0))
}

fn verify_drills(context: &Context, count: u16, arguments: &Arguments) -> Result<ExitCode> {
    let are_reviews = arguments.review;
    let mut leads = arguments.concept.iter().copied().cycle();
    let first_of = |seed| {
        if are_reviews {
            return Drill::generate(Recipe::of_review(seed));
        }
        Drill::generate(
            DrillOptions { seed, difficulty: None, concepts: Vec::from_iter(leads.next()) }
                .seeded()
                .next()
                .expect("the series has no end"),
        )
    };
    let drills = (1..=count.into()).map(first_of).collect::<Result<Vec<_>>>()?;
    let engine = context.engine()?;
    let waiting = Waiting::new("Verifying");
    waiting.count("Verifying", drills.len());
    let surveyed = across_cores(&drills, |drill| {
        let surveyed = survey(drill, &engine);
        waiting.advance(1);
        surveyed
    });
    drop(waiting);

    let mut page = Page::default();
    page.heading(engine.release.to_string());
    let faulty: Vec<_> = surveyed.iter().filter(|drill| !drill.problems.is_empty()).collect();
    for drill in &faulty {
        page.add(Line::new(Tone::Bad, "✘ ").then(Tone::Plain, drill.recipe.to_string()));
        page.append(
            drill
                .problems
                .iter()
                .map(|problem| Line::new(Tone::Plain, problem).indented(4).hanging(2))
                .collect(),
        );
    }
    let is_unmet =
        |words: &&str| !are_reviews && !surveyed.iter().any(|drill| drill.patterns.contains(words));
    let unmet: Vec<&str> = MistakePattern::all().map(MistakePattern::words).filter(is_unmet).collect();
    let (passed, failed) = (surveyed.len() - faulty.len(), faulty.len());
    page.heading(format!("{passed} passed, {failed} failed"));
    let document = DrillCheckDocument {
        engine: &engine.release,
        passed,
        failed,
        unmet_situations: unmet,
        drills: &surveyed,
    };
    context.print(&document, &page)?;
    Ok(super::exit_code(failed == 0))
}

fn describe(report: &LabReport, page: &mut Page) {
    let (mark, note) = match (report.status, &report.reason) {
        (VerifyStatus::Failed, _) => (Line::new(Tone::Bad, "✘ "), String::new()),
        (_, Some(reason)) => (Line::new(Tone::Faint, "- "), format!("skipped: it {reason}")),
        _ => {
            let routes = (report.routes > 0).then(|| {
                format!(", {} sample {}", report.routes, if report.routes == 1 { "fix" } else { "fixes" })
            });
            (Line::new(Tone::Good, "✔ "), counted(report.questions, "question") + &routes.unwrap_or_default())
        }
    };
    page.add(mark.column(Tone::Plain, format!("{} ", report.id), 24).then(Tone::Faint, note));
    for problem in &report.problems {
        for line in problem.describe(&report.id).lines() {
            page.add(Line::new(Tone::Plain, line).indented(4).hanging(2));
        }
    }
}
