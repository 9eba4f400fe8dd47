//! Plays a lab from an answers file, for `run` and `try`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result};

use super::context::{Context, ensure_runnable};
use super::json::Results;
use crate::lab::Answers;
use crate::progress::Log;
use crate::runner::{Runner, Vetted};
use crate::source::Source;
use crate::terminal::{self, Length, Page, Waiting};

pub fn play(context: &Context, vetted: &Vetted, file: &Path, mut log: Option<Log>) -> Result<ExitCode> {
    let lab = &vetted.lab;
    let bytes = std::fs::read(file)
        .with_context(|| format!("cannot read the answers file {}. Check the path", file.display()))?;
    let answers = Answers::parse(Source::decode(file.to_string_lossy(), &bytes), lab)?;
    let engine = context.engine()?;
    ensure_runnable(lab, &engine)?;

    let waiting = Waiting::new(&format!("Running {}", engine.release));
    // Nothing is logged until the whole file has proved valid: a typo must not use up a first attempt.
    let outcomes = Runner::start(vetted.clone(), &engine, 0).play_all(lab, &engine.release, &answers)?;
    drop(waiting);

    let (mut results, mut page) = (Results::default(), Page::default());
    for outcome in &outcomes {
        let step = &lab.steps[outcome.step];
        if let Some(log) = &mut log {
            log.attempted(lab, step, &outcome.verdicts, &engine.release, true)?;
        }
        results.add(lab, outcome);
        page.heading(format!("── {} · {} ──", lab.title, step.name))
            .gap()
            .append(terminal::report(outcome, Length::Whole));
        if outcome.lesson_is_dated && context.wants_json() {
            terminal::tell(&format!(
                "note: in step {}, the engine did not do what the lesson expected, so the lesson text may be dated",
                step.name
            ));
        }
    }
    page.heading(format!(
        "{} of {} right, on {}.",
        results.score.correct, results.score.total, engine.release
    ));
    context.print(results.document(&engine.release), &page)?;
    Ok(super::exit_code(results.score.is_perfect()))
}
