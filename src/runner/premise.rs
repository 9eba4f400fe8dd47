//! What an experiment starts from, and how its plans and applies are run: each on a private copy.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use regex_bites::Regex;

use super::lab_dir::LabDir;
use super::{CheckedLab, Scene, clearance};
use crate::cloud::backend;
use crate::cloud::model::CALLS_FILE;
use crate::engine::{Detail, Engine};
use crate::grade::{Run, Verb};
use crate::lab::{Command, PROVIDERS_FILE, Prediction, cloud_declaration};
use crate::system::process::Cancel;
use crate::system::secret;
use crate::terraform::config::StatePlace;
use crate::terraform::plan::{Action, Change};
use crate::text::{Files, hex};
use crate::workspace::{Checkpoint, Snapshot, is_editors, is_engines, is_state_backup};

const STARTER: &str = include_str!("starter/main.tf");
/// Every plan is saved, so that an apply carries out exactly the plan that was shown.
const PLAN_FILE: &str = "what-if.tfplan";

static EPHEMERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bephemeral\s*=\s*true").expect("the pattern is valid"));

pub struct Premise {
    /// It says whether a provisioner may run.
    checked: CheckedLab,
    engine: Engine,
    /// Where it is kept, inside planlab's home.
    pub(super) folder: String,
    /// The files that the learner starts with.
    pub files: Files,
    start: Checkpoint,
    /// The file that holds state.
    state_file: String,
    /// These run once, before the first plan.
    setup: Vec<Command>,
    plan: Command,
    /// The step's command, if none of its commands is a plan.
    in_place_of: Option<Command>,
    pub is_sandbox: bool,
    /// Whether the step had a lock on its state, which this copy does not have.
    pub was_locked: bool,
}

/// A plan, and what it takes to apply it.
pub struct Planned {
    pub run: Run,
    files: Files,
    saved: Option<Vec<u8>>,
}

impl Planned {
    pub(super) fn changes_nothing(&self) -> bool {
        self.run.plan.as_ref().is_some_and(|plan| {
            let is_idle = |change: &Change| change.action == Action::NoOp && change.importing.is_none();
            plan.resource_changes
                .iter()
                .all(|entry| is_idle(&entry.change) && entry.previous_address.is_none())
                && plan.output_changes.values().all(is_idle)
                && plan.resource_drift.is_empty()
                && plan.action_invocations.is_empty()
        })
    }
}

impl Premise {
    pub fn sandbox(engine: &Engine) -> Result<Self> {
        let mut files = Files::default();
        files.insert("main.tf", STARTER.as_bytes());
        files.insert(PROVIDERS_FILE, cloud_declaration().into_bytes());
        Ok(Self {
            checked: CheckedLab::blank()?,
            engine: engine.clone(),
            folder: "sandbox".to_owned(),
            files,
            start: Checkpoint::default(),
            state_file: StatePlace::default().path(),
            setup: vec!["apply -auto-approve".parse()?],
            plan: Command::default(),
            in_place_of: None,
            is_sandbox: true,
            was_locked: false,
        })
    }

    /// `copy` is where the step's commands are about to run.
    pub(super) fn of_step(
        checked: &CheckedLab,
        engine: &Engine,
        (scene, step): (&Scene, &Prediction),
        copy: &LabDir,
    ) -> Result<Self> {
        let plan_at = step.commands.iter().rposition(|command| command.verb == Verb::Plan);
        let has_flags = |command: &Command| command.verb.applies() || command.plan_file.is_some();
        let model = plan_at.or_else(|| step.commands.iter().position(has_flags));
        let state_file = scene.state_place.path();
        let is_given = |path: &str, bytes: &[u8]| is_given(&state_file, path, bytes);
        let mut given = scene.snapshot.files.filtered(is_given);
        // Nobody could release this lock, so every plan would fail.
        let was_locked = scene.is_locked || given.get(backend::LOCK_FILE).is_some();
        given.remove(backend::LOCK_FILE);
        // If the next step asks for an edit, the causes here must not name it.
        let applied =
            copy.before_edits().filter(|_| checked.lab.edits_asked_after(scene.step).is_empty()).cloned();
        Ok(Self {
            // With no consent to rest on, a provisioner is refused as in a lab that has none.
            checked: if checked.has_consent() { checked.clone() } else { CheckedLab::blank()? },
            engine: engine.clone(),
            folder: format!("what-if/step-{}", hex(&secret::random::<4>()?)),
            files: scene.snapshot.files.filtered(|path, bytes| !is_given(path, bytes)),
            start: Checkpoint { given, provider: scene.snapshot.provider, applied },
            setup: (step.commands[..plan_at.unwrap_or(0)].iter())
                .filter(|command| !command.only_reads())
                .cloned()
                .collect(),
            plan: model.map(|at| copy.plan_like(&step.commands[at])).unwrap_or_default(),
            in_place_of: step.commands.first().filter(|_| plan_at.is_none()).cloned(),
            state_file,
            is_sandbox: false,
            was_locked,
        })
    }

    /// The command that each save runs, as a person would type it.
    pub fn plan_line(&self) -> String {
        self.engine.line(&self.plan)
    }

    pub fn setup_lines(&self) -> Vec<String> {
        self.setup.iter().map(|command| self.engine.line(command)).collect()
    }

    pub fn replaced_line(&self) -> Option<String> {
        self.in_place_of.as_ref().map(|command| self.engine.line(command))
    }

    /// The configuration before the step's edits, if that is known.
    pub fn before_edits(&self) -> Option<&Files> {
        self.start.applied.as_ref()
    }

    /// The part of a folder that is the learner's. A state file that they put there counts for nothing.
    pub(super) fn own_part(&self, folder: &Files) -> Files {
        // With no origin, an error names a file as the editor does.
        let mut own = Files::default();
        own.overlay(&folder.filtered(|path, bytes| !is_given(&self.state_file, path, bytes)));
        own
    }

    pub(super) fn set_up(&self, cancel: &Cancel) -> Result<Checkpoint> {
        if self.setup.is_empty() {
            return Ok(self.start.clone());
        }
        self.in_copy(&self.files, &self.start, cancel, |copy| {
            let (runs, _) = copy.run_all(&self.setup, Detail::Effect)?;
            // In a step, a command that fails is a part of the story.
            match runs.iter().find(|run| run.failed() && self.is_sandbox) {
                Some(run) => {
                    Err(anyhow!("`{}` failed. Run `planlab doctor`\n\n{}", run.line, run.output.trim()))
                }
                None => self.checkpoint(copy, copy.before_edits().cloned()),
            }
        })
    }

    pub(super) fn plan(&self, files: Files, from: &Checkpoint, cancel: &Cancel) -> Result<Planned> {
        let command = Command { plan_file: Some(PLAN_FILE.to_owned()), ..self.plan.clone() };
        let (run, saved) = self.in_copy(&files, from, cancel, |copy| {
            let run = run_one(copy, command, Detail::Diagnostics)?;
            let saved = copy.copy.read(PLAN_FILE).filter(|_| !run.failed());
            Ok((Run { line: self.plan_line(), ..run }, saved))
        })?;
        Ok(Planned { run, files, saved })
    }

    /// An apply that fails may still have changed something, so it gives a checkpoint too.
    pub(super) fn apply(
        &self,
        planned: &Planned,
        from: &Checkpoint,
        cancel: &Cancel,
    ) -> Result<(Run, Checkpoint)> {
        let mut files = planned.files.clone();
        files.insert(PLAN_FILE, planned.saved.clone().context("there is no plan to apply")?);
        // A saved plan holds no ephemeral variable. Engines too old to have those refuse a -var here.
        let has_ephemeral =
            planned.files.iter().any(|(_, bytes)| EPHEMERAL.is_match(&String::from_utf8_lossy(bytes)));
        let is_given_again = |flag: &&String| has_ephemeral && flag.starts_with("-var");
        let command = Command {
            verb: Verb::Apply,
            plan_file: Some(PLAN_FILE.to_owned()),
            environment: self.plan.environment.clone(),
            flags: self.plan.flags.iter().filter(is_given_again).cloned().collect(),
            ..Command::default()
        };
        self.in_copy(&files, from, cancel, |copy| {
            let run = run_one(copy, command, Detail::Transcript)?;
            let is_whole = !run.failed() && !self.plan.is_partial();
            let applied = if is_whole { Some(planned.files.clone()) } else { from.applied.clone() };
            Ok((run, self.checkpoint(copy, applied)?))
        })
    }

    fn in_copy<T>(
        &self,
        files: &Files,
        from: &Checkpoint,
        cancel: &Cancel,
        work: impl FnOnce(&mut LabDir) -> Result<T>,
    ) -> Result<T> {
        let mut whole = Files::default();
        whole.overlay(&from.given);
        whole.overlay(files);
        let folder = Snapshot { files: whole, provider: from.provider, needs_init: false };
        let (folder, config) = match clearance::admit(&folder) {
            Ok(admitted) => admitted,
            Err(refusal) => {
                let said = clearance::syntax_errors(&self.engine, files, cancel)?;
                return Err(said.map_or_else(
                    || anyhow!("planlab does not run this.\n\n{refusal:#}"),
                    |said| anyhow!(said),
                ));
            }
        };
        let mut copy = LabDir::new(&self.checked, &self.engine, cancel, &folder, &config)?;
        copy.measure_edits_from(from.applied.as_ref())?;
        work(&mut copy)
    }

    fn checkpoint(&self, copy: &LabDir, applied: Option<Files>) -> Result<Checkpoint> {
        let Snapshot { files, provider, .. } = Snapshot::of(copy.copy.path())?;
        // A command such as `init` can have moved the state.
        let state_file = copy.copy.state_place()?.path();
        let mut given = files.filtered(|path, bytes| is_given(&state_file, path, bytes));
        given.retain(|path| ![CALLS_FILE, PLAN_FILE].contains(&path) && !is_state_backup(path));
        Ok(Checkpoint { given, provider, applied: applied.map(|files| self.own_part(&files)) })
    }
}

fn is_given(state_file: &str, path: &str, bytes: &[u8]) -> bool {
    path == state_file || is_engines(path, bytes) || is_editors(path)
}

fn run_one(copy: &mut LabDir, command: Command, detail: Detail) -> Result<Run> {
    copy.run_all(&[command], detail)?.0.pop().context("the engine was not run")
}
