//! Plays every lab and runs every example, and keeps what the book shows of them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Captures;
use super::marking::Marking;
use super::normalise::Normaliser;
use crate::engine::Engine;
use crate::grade::Answer;
use crate::lab::Task;
use crate::runner::{CheckedLab, GradedStep, Judge, Runner, Scene};
use crate::system::process::{Cancel, Consent, across_cores};
use crate::text::Files;
use crate::view::ansi::plain;
use crate::view::{Length, diff, markdown, pull_request, scene_page, verdict_page};
use crate::workspace::{PrivateCopy, read_folder};

pub fn capture_all(
    labs: &[CheckedLab],
    book: &Path,
    (engine, second): (&Engine, Option<&Engine>),
    consent: &dyn Fn(&str) -> Result<Consent>,
) -> Result<Captures> {
    let mut captures = Captures::new(&engine.release);
    let engine_for = |checked: &CheckedLab| {
        second.filter(|_| checked.lab.obstacle(&engine.release).is_some()).unwrap_or(engine)
    };
    for (checked, parts) in
        labs.iter().zip(across_cores(labs, |checked| capture_lab(checked, engine_for(checked))))
    {
        let parts = parts.with_context(|| format!("cannot capture `{}`", checked.lab.id))?;
        captures.add_lab(&checked.lab.id, &engine_for(checked).release, &parts);
    }
    let folder = book.join("examples");
    let examples = if folder.exists() { read_folder(&folder)? } else { Files::default() };
    let root = std::path::absolute(book.join(".."))?;
    for name in
        examples.paths().filter(|path| !path.contains('/')).filter_map(|path| path.strip_suffix(".sh"))
    {
        let script = examples.source(&format!("{name}.sh"))?.context("it has gone")?;
        let copy = PrivateCopy::new(engine.scratch(), "example")?;
        let text = format!("ROOT={}\n{}", shell_words::quote(&root.to_string_lossy()), script.text);
        let finished = engine.run_script(copy.path(), &text, consent(&script.path)?, &Cancel::default())?;
        ensure!(finished.code == Some(0), "{} {}", script.path, finished.describe());
        captures.add_example(name, &Normaliser::default().normalise(&finished.stdout));
    }
    Ok(captures)
}

fn capture_lab(checked: &CheckedLab, engine: &Engine) -> Result<Vec<(String, String)>> {
    checked.lab.ensure_runs_on(&engine.release)?;
    let (lab, mut runner) = (&checked.lab, Runner::start(checked.clone(), engine, 0));
    let (mut parts, mut normaliser) = (Vec::new(), Normaliser::default());
    for step in &lab.steps {
        let scene = runner.scene()?;
        let mut keep = |of_step: Vec<(&str, String)>| {
            let named =
                |(part, text): &(&str, String)| (format!("{} {part}", step.name), normaliser.normalise(text));
            parts.extend(of_step.iter().map(named));
        };
        if let Some(task) = step.task() {
            keep(hands_on(checked, engine, task, &scene)?);
            continue;
        }
        let seen = Arc::new(runner.observation()?);
        let judge =
            |given: &[Option<Answer>]| GradedStep::judge(lab, &engine.release, &scene, given, seen.clone());
        // Of several right answers to a review, the page then shows the one that the lesson speaks of.
        let solution = lab.solution(Some(&engine.release)).context("it has no solution")?;
        keep(prediction(&scene, &judge(&solution.line_up(scene.step, &scene.questions)?)));
        let lesson = lab.prose(step, Some(&engine.release));
        let marking = Marking::new(&scene.questions, &lesson, &judge, &mut normaliser);
        parts.push((format!("{} marks", step.name), marking.into_capture()?));
    }
    Ok(parts)
}

fn prediction(scene: &Scene, graded: &GradedStep) -> Vec<(&'static str, String)> {
    let output = if scene.output.is_some() { "shown" } else { "output" };
    let questions = |is_follow_up| {
        let chosen = scene.questions.iter().filter(|question| question.is_follow_up == is_follow_up);
        markdown::draw(&scene_page::questions(chosen))
    };
    let is_long = scene.is_pull_request && scene.is_long();
    let setting =
        if scene.needs_line_numbers() { pull_request::changes(scene) } else { scene_page::setting(scene) };
    vec![
        ("scene", plain(&setting)),
        ("questions", questions(false)),
        ("follow-ups", questions(true)),
        ("answers", markdown::draw(&verdict_page::right_answers(&graded.verdicts))),
        (output, plain(&verdict_page::output(&graded.observation, Length::Brief))),
        ("causes", if is_long { plain(&verdict_page::causes(graded)) } else { String::new() }),
        ("evidence", plain(&verdict_page::evidence(graded))),
    ]
}

fn hands_on(
    checked: &CheckedLab,
    engine: &Engine,
    task: &Task,
    scene: &Scene,
) -> Result<Vec<(&'static str, String)>> {
    if task.policy().is_some() {
        let judged = Judge::new(checked, scene.step, engine, scene.snapshot.clone())?.follow(None)?;
        let rulings = judged.rulings.iter().map(|ruling| ruling.label() + "\n");
        let plans = task
            .goals
            .iter()
            .zip(&judged.rulings)
            .map(|(case, ruling)| ["# ", &case.text, "\n", &ruling.case.digest, "\n"].concat());
        return Ok(vec![("rulings", rulings.collect()), ("plans", plans.collect())]);
    }
    if task.gate.is_some() {
        return Ok(Vec::new());
    }
    let mut solved = scene.files.clone();
    let sample_fixes = checked.lab.sample_fixes(task, Some(&engine.release));
    sample_fixes.iter().find(|fix| fix.is_solution()).iter().for_each(|fix| solved.overlay(&fix.files));
    let edits = (!solved.has_same_contents(&scene.files)).then(|| plain(&diff::edits(&scene.files, &solved)));
    Ok(vec![("scene", plain(&scene_page::setting(scene))), ("edits", edits.unwrap_or_default())])
}
