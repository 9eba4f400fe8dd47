//! Does each hands-on step of a lab as a learner in a browser would, with the step's own solutions.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::engine::Engine;
use crate::lab::SampleFix;
use crate::runner::hosted::{FileEdit, HostedTask, HostedWork, left_out};
use crate::runner::{CheckedLab, Runner};
use crate::system::process::Cancel;
use crate::workspace::PrivateCopy;

#[derive(Default, Serialize)]
pub struct HostedStep {
    pub lab: String,
    pub step: String,
    pub left_out: Option<String>,
    /// The solutions that met every goal.
    pub solved_by: Vec<String>,
    /// Those with a line that only a shell can run.
    pub need_a_shell: Vec<String>,
    pub problems: Vec<String>,
}

/// `engine` plays the lab, and `learners_engine` runs the learner's work.
pub fn try_lab(checked: &CheckedLab, engine: &Engine, learners_engine: &Engine) -> Vec<HostedStep> {
    let lab = &checked.lab;
    let try_one = |index: usize| {
        let (step, left_out) = (lab.steps[index].name.clone(), left_out(checked, index));
        let mut report = HostedStep { lab: lab.id.clone(), step, left_out, ..HostedStep::default() };
        if report.left_out.is_none() {
            let scene = Runner::start(checked.clone(), engine, index).scene();
            let task = scene.and_then(|scene| HostedTask::new(checked, index, &scene, learners_engine));
            let tried = task.and_then(|task| try_task(&task.into(), engine, &mut report));
            report.problems.extend(tried.err().map(|error| format!("{error:#}")));
        }
        report
    };
    (0..lab.steps.len()).filter(|index| lab.steps[*index].task().is_some()).map(try_one).collect()
}

fn try_task(task: &Arc<HostedTask>, engine: &Engine, report: &mut HostedStep) -> Result<()> {
    let (folder, cancel) = (PrivateCopy::new(engine.scratch(), "hosted")?, Cancel::default());
    let work = HostedWork::new(task.clone(), folder.path());
    let start = work.judge(&cancel)?;
    ensure!(start.obstacle.is_none(), "its starting files are refused: {}", start.diagnostics().join("\n"));
    ensure!(!start.is_met() && start.is_untouched, "it does not start as an unsolved step");
    let fixes = task.lab().sample_fixes(task.task(), Some(&engine.release));
    for fix in fixes.into_iter().filter(|fix| fix.is_solution()) {
        let is_script = task.task().gate.is_some() && fix.files.get(&task.task().edit).is_none();
        if is_script || fix.script.as_ref().is_some_and(|script| script.text.contains("$(")) {
            report.need_a_shell.push(fix.name.clone());
            continue;
        }
        work.reset()?;
        follow(&work, fix).with_context(|| fix.name.clone())?;
        let judgement = work.judge(&cancel)?;
        let shortfalls: Vec<&str> = judgement.shortfalls.iter().flatten().map(String::as_str).collect();
        ensure!(
            judgement.is_met(),
            "{}: {} {}",
            fix.name,
            shortfalls.join(" "),
            judgement.diagnostics().join("\n")
        );
        report.solved_by.push(fix.name.clone());
    }
    ensure!(!report.solved_by.is_empty(), "none of its solutions can be followed in a browser");
    Ok(())
}

fn follow(work: &HostedWork, fix: &SampleFix) -> Result<()> {
    let save = |path: &str, text: String| {
        let refusals = work.save(&[FileEdit { path: path.to_owned(), text: Some(text) }])?;
        ensure!(refusals.is_empty(), refusals.join(" "));
        Ok(())
    };
    fix.files.texts()?.into_iter().try_for_each(|(path, text)| save(path, text))?;
    for line in fix.script.iter().flat_map(|script| script.text.lines()) {
        // A script uses `sed` where a learner would use the editor, and may write to a file named `edited`.
        let words = shell_words::split(&line.replace('>', " "))?;
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["mv", "edited", _] => {}
            ["sed", change, from, to] => {
                let ["s", old, new, ""] = change.split('/').collect::<Vec<_>>()[..] else {
                    anyhow::bail!("`{line}` is not a plain replacement")
                };
                let text =
                    work.files()?.into_iter().find(|file| file.path == from).and_then(|file| file.text);
                let text = text.with_context(|| format!("there is no {from}"))?;
                save(if to == "edited" { from } else { to }, text.replace(old, new))?;
            }
            _ => {
                // A learner reads the plan, and then answers.
                let mut reply = work.run(&line.replace(" -auto-approve", ""), &Cancel::default())?;
                if reply.asks {
                    reply = work.run("yes", &Cancel::default())?;
                }
                ensure!(reply.exit_code == 0, "`{line}` failed:\n{}", reply.output);
            }
        }
    }
    Ok(())
}
