//! Carries out a lab's steps, one after another, in one private copy.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::{Delivery, Happening, Scene, Vetted, addresses};
use crate::cause;
use crate::config::{Config, Hcl};
use crate::engine::{Detail, Engine};
use crate::grade::{Kind, Observation, Run};
use crate::lab::{Command, Setup, Step, Verb};
use crate::plan::{STATE_FILE, Stamp, State};
use crate::process::Cancel;
use crate::source::Files;
use crate::workspace::{PrivateCopy, read_folder};

pub fn play(
    vetted: &Vetted,
    engine: &Engine,
    cancel: &Cancel,
    first: usize,
    deliver: &dyn Fn(Delivery),
) -> Result<()> {
    let mut stage = Stage {
        vetted,
        engine,
        cancel,
        copy: PrivateCopy::new(engine.scratch(), "lab")?,
        files: &vetted.lab.start,
        changes: 0,
        modules_linked: false,
        saved_plans: HashMap::new(),
    };
    stage.copy.write(stage.files)?;
    for (index, step) in vetted.lab.steps.iter().enumerate() {
        let happenings = stage.set_up(step)?;
        if index < first {
            stage.run_all(step, Detail::Effect)?;
        } else {
            stage.observe(index, happenings, deliver)?;
        }
    }
    Ok(())
}

struct Stage<'a> {
    vetted: &'a Vetted,
    engine: &'a Engine,
    cancel: &'a Cancel,
    copy: PrivateCopy,
    files: &'a Files,
    /// How many times the files have been swapped.
    changes: usize,
    modules_linked: bool,
    /// Each plan file, and the state it was made from.
    saved_plans: HashMap<String, Option<Stamp>>,
}

impl<'a> Stage<'a> {
    fn config(&self) -> &'a Config {
        self.vetted.config(self.changes)
    }

    fn set_up(&mut self, step: &'a Step) -> Result<Vec<Happening>> {
        let mut happenings = Vec::new();
        for setup in &step.setup {
            let (happening, quiet) = match setup {
                Setup::Files { files, quiet } => (self.swap_files(files)?, quiet),
                Setup::Run { command, quiet } => (self.prepare(command)?, quiet),
                Setup::Note(text) => (Happening::Note(text.clone()), &false),
                Setup::Remove { path, quiet } => {
                    self.copy.remove(|name| name == path)?;
                    (Happening::Removed(path.clone()), quiet)
                }
            };
            happenings.extend((!quiet).then_some(happening));
        }
        Ok(happenings)
    }

    fn swap_files(&mut self, files: &'a Files) -> Result<Happening> {
        self.copy.remove(|name| name != STATE_FILE && !self.saved_plans.contains_key(name))?;
        self.copy.write(files)?;
        self.changes += 1;
        self.modules_linked = false;
        Ok(Happening::Edited {
            before: std::mem::replace(&mut self.files, files).clone(),
            after: files.clone(),
        })
    }

    fn prepare(&mut self, command: &Command) -> Result<Happening> {
        let run = self.run(command, Detail::Effect)?;
        if run.failed() {
            bail!(
                "`{}` failed on a copy of {}, so there is nothing to predict from. Mend that folder; a variable with no default needs a terraform.tfvars in it.\n\n{}",
                run.line,
                self.files.origin(),
                run.output.trim()
            );
        }
        Ok(Happening::Ran { headline: run.headline(), line: run.line })
    }

    fn observe(
        &mut self,
        index: usize,
        happenings: Vec<Happening>,
        deliver: &dyn Fn(Delivery),
    ) -> Result<()> {
        let step = &self.vetted.lab.steps[index];
        let before = Arc::new(self.copy.state()?);
        let snapshot = read_folder(self.copy.path())?;
        let wants_diagnostics = step.asks_about(Kind::Outcome) || step.asks_about(Kind::FirstFailure);
        let detail = if wants_diagnostics && !step.asks_about(Kind::Approval) {
            Detail::Diagnostics
        } else {
            Detail::Transcript
        };

        // Most scenes go out before the commands run, so the learner reads while the engine works.
        let needs_runs = step.shows_output || (step.plans() && self.config().has_computed_addresses());
        let early_runs = needs_runs.then(|| self.run_all(step, detail)).transpose()?;
        deliver(Delivery::Scene(self.scene(
            index,
            happenings,
            &before,
            snapshot,
            early_runs.as_deref().unwrap_or_default(),
        )));
        let runs = early_runs.map_or_else(|| self.run_all(step, detail), Ok)?;
        deliver(Delivery::Observation(Observation { runs, before, after: self.copy.state()? }));
        Ok(())
    }

    fn scene(
        &self,
        index: usize,
        happenings: Vec<Happening>,
        state: &Arc<State>,
        snapshot: Files,
        runs: &[Run],
    ) -> Scene {
        let step = &self.vetted.lab.steps[index];
        let addresses =
            addresses::on_offer(state, self.config(), runs.iter().rev().find_map(|run| run.plan.as_ref()));
        Scene {
            step: index,
            happenings,
            files: self.files.clone(),
            state: state.clone(),
            commands: step.commands.iter().map(|command| self.engine.line(command)).collect(),
            output: step.shows_output.then(|| runs.iter().map(|run| run.output.as_str()).collect()),
            address_count: addresses.len(),
            questions: step.questions(&addresses),
            snapshot,
            has_modules: self.config().has_modules(),
        }
    }

    /// Runs a step's commands as `&&` would.
    fn run_all(&mut self, step: &Step, detail: Detail) -> Result<Vec<Run>> {
        let mut runs: Vec<Run> = Vec::new();
        for command in &step.commands {
            if runs.last().is_some_and(Run::failed) {
                break;
            }
            let mut run = self.run(command, detail)?;
            if let Some(plan) = run.plan.as_ref().filter(|_| !run.failed()) {
                run.explanation = cause::explain(plan, Some(&Hcl::of_files(self.files)?));
            }
            runs.push(run);
        }
        Ok(runs)
    }

    fn run(&mut self, command: &Command, detail: Detail) -> Result<Run> {
        if self.config().has_modules() && !std::mem::replace(&mut self.modules_linked, true) {
            self.engine.link_modules(self.copy.path(), self.cancel)?;
        }
        let Some(file) = &command.plan_file else {
            return self.engine.run(self.copy.path(), command, detail, self.cancel);
        };
        let stamp = self.copy.state()?.stamp;
        let mut run = self.engine.run(self.copy.path(), command, detail, self.cancel)?;
        if command.verb != Verb::Plan {
            run.stamps = self.saved_plans.get(file).map(|planned| [planned.clone(), stamp]);
        } else if !run.failed() || run.plan.is_some() || !self.saved_plans.contains_key(file) {
            self.saved_plans.insert(file.clone(), stamp);
        }
        Ok(run)
    }
}
