//! Judges a learner's workspace against a hands-on step's goals, always on copies.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};

use super::cases::Case;
use super::judgement::TrialError;
use super::lab_dir::LabDir;
use super::pipeline::Pipeline;
use super::{CheckedLab, Judgement, clearance};
use crate::cloud::model::CALLS_FILE;
use crate::engine::{Detail, Engine};
use crate::grade::Observation;
use crate::lab::{Lab, Program, SampleFix, Step, Task, TaskKind};
use crate::system::process::{Cancel, Consent, side_by_side};
use crate::terraform::config::{Config, StatePlace};
use crate::terraform::plan::State;
use crate::text::Files;
use crate::workspace::{
    PrivateCopy, Snapshot, is_editors, is_engines, selected_workspace, write_module_list,
};

pub struct Judge {
    pub(super) checked: CheckedLab,
    pub(super) step: usize,
    pub engine: Engine,
    /// How the workspace began.
    pub start: Snapshot,
    state_at_start: Arc<State>,
    /// A gate's plans, once they have been made.
    pub(super) cases: Mutex<Vec<Arc<Case>>>,
}

/// What a trial starts from: a folder, the proof that it passed the allow-list, and any pipeline.
type TrialStart<'a> = (&'a Snapshot, &'a Config, Option<(&'a Program, Consent)>);

/// The part of a workspace that is judged.
pub struct Submission {
    pub snapshot: Snapshot,
    /// A fix step's workspace has a state of its own by now, which counts for nothing.
    ignored_state: bool,
    /// The Terraform workspace that is selected in an operate step's folder, in a lab that has only `default`.
    selected: Option<String>,
    /// It is one of the lab's own solutions or wrong fixes, and no learner wrote it.
    pub(super) is_from_pack: bool,
}

impl Submission {
    pub fn is_same(&self, other: &Self) -> bool {
        self.snapshot.files.has_same_contents(&other.snapshot.files)
            && (self.snapshot.provider, self.ignored_state) == (other.snapshot.provider, other.ignored_state)
            && self.selected == other.selected
    }
}

impl Judge {
    pub fn new(checked: &CheckedLab, step: usize, engine: &Engine, start: Snapshot) -> Result<Self> {
        let state = StatePlace::of(&start.files)?.state(&start.files)?;
        Ok(Self {
            checked: checked.clone(),
            step,
            engine: engine.clone(),
            start,
            state_at_start: state.into(),
            cases: Mutex::default(),
        })
    }

    pub fn lab(&self) -> &Lab {
        &self.checked.lab
    }

    pub fn step(&self) -> &Step {
        &self.checked.lab.steps[self.step]
    }

    pub fn task(&self) -> &Task {
        self.step().task().expect("a judge is made only for a hands-on step")
    }

    pub fn gather(&self, workspace: &Path) -> Result<Submission> {
        self.submission(Snapshot::of(workspace)?, selected_workspace(workspace))
    }

    /// `selected` is the folder's Terraform workspace, unless that is `default`.
    pub(super) fn submission(&self, mut snapshot: Snapshot, selected: Option<String>) -> Result<Submission> {
        snapshot.files.retain(|path| !is_editors(path));
        if self.task().kind == TaskKind::Operate {
            snapshot.provider = snapshot.provider.or(self.start.provider);
            let selected = selected.filter(|_| !self.lab().uses_workspaces());
            return Ok(Submission { snapshot, ignored_state: false, selected, is_from_pack: false });
        }
        let state_file = StatePlace::of(&self.start.files)?.path();
        let is_given = |path: &str, bytes: &[u8]| is_engines(path, bytes) || path == state_file;
        let ignored_state = snapshot.files.get(&state_file) != self.start.files.get(&state_file);
        snapshot.files = snapshot.files.filtered(|path, bytes| !is_given(path, bytes));
        snapshot.files.overlay(&self.start.files.filtered(is_given));
        snapshot.provider = self.start.provider;
        Ok(Submission { snapshot, ignored_state, selected: None, is_from_pack: false })
    }

    /// Does to a fresh workspace what a learner on this sample fix would, and judges the result.
    pub fn follow(&self, fix: Option<&SampleFix>) -> Result<Judgement> {
        let engine = &self.engine;
        let (workspace, cancel) = (PrivateCopy::new(engine.scratch(), "route")?, Cancel::default());
        self.start.lay_out(workspace.path())?;
        if let Some(fix) = fix {
            workspace.write(&fix.files)?;
            if let Some(script) = &fix.script {
                self.link_modules(workspace.path())?;
                let consent = self.checked.consent_for(&script.path, "a script")?;
                let finished = engine.run_script(workspace.path(), &script.text, consent, &cancel)?;
                ensure!(finished.code == Some(0), "{} {}", script.path, finished.describe());
            }
        }
        let mut work = self.gather(workspace.path())?;
        work.is_from_pack = true;
        self.judge(&work, &cancel)
    }

    pub fn judge(&self, submission: &Submission, cancel: &Cancel) -> Result<Judgement> {
        let task = self.task();
        if let Some(gate) = &task.gate {
            return self.judge_gate(gate, submission, cancel);
        }
        if let Some(name) = &submission.selected {
            return Ok(self.refusal(Some(format!(
                "The Terraform workspace `{name}` is selected, and this step is judged on the state of `default`. Run `terraform workspace select default`."
            ))));
        }
        if let Some((place, path)) = self.edited_read_only(&submission.snapshot.files) {
            return Ok(self.refusal(Some(format!(
                "This step does not let you change {place}, and you have changed {path}. Undo that change, or restart the step."
            ))));
        }
        let mut files = submission.snapshot.files.clone();
        files.remove(CALLS_FILE);
        let judgement = Judgement {
            is_untouched: files.has_same_contents(&self.start.files) && !submission.ignored_state,
            ignored_state: submission.ignored_state,
            ..self.refusal(None)
        };
        let (snapshot, config) = match self.check_lab(&submission.snapshot) {
            Ok(checked) => checked,
            Err(refusal) => {
                let said = clearance::syntax_errors(&self.engine, &files, cancel)?;
                return Ok(Judgement {
                    obstacle: Some(said.unwrap_or_else(|| format!("{refusal:#}"))),
                    ..judgement
                });
            }
        };
        Ok(judgement.of_trials(task, self.run_trials((&snapshot, &config, None), cancel)?))
    }

    /// A place that is read-only, and a file there that was edited, added or deleted.
    fn edited_read_only<'f>(&'f self, files: &'f Files) -> Option<(&'f str, &'f str)> {
        // An editor may change the line ends of a file that it only opened and saved.
        let lines = |files: &Files, path| {
            let text = files.source(path).ok()??.text;
            Some(text.lines().map(str::to_owned).collect::<Vec<_>>())
        };
        let paths = files.paths().chain(self.start.files.paths());
        let mut edited = paths.filter(|path| files.get(path) != self.start.files.get(path));
        edited.find_map(|path| {
            let place = self.task().read_only.iter().find(|place| Path::new(path).starts_with(place))?;
            (lines(files, path) != lines(&self.start.files, path)).then_some((place.as_str(), path))
        })
    }

    pub(super) fn run_trials(
        &self,
        ground: TrialStart,
        cancel: &Cancel,
    ) -> Result<Vec<Result<Observation, TrialError>>> {
        let trials: Vec<usize> = (0..self.task().trials.len()).collect();
        side_by_side(&trials, |trial| self.run_trial(*trial, ground, Detail::Json, cancel))
            .into_iter()
            .collect()
    }

    /// Does what `terraform get` would, if the workspace's modules pass the allow-list.
    ///
    /// The engine runs on a copy, since the workspace may also hold files that went unchecked.
    pub fn link_modules(&self, workspace: &Path) -> Result<()> {
        let has_modules = |files: &Files| Config::check(files).is_ok_and(|config| config.has_modules());
        let Some(work) = self.gather(workspace).ok().filter(|work| has_modules(&work.snapshot.files)) else {
            return Ok(());
        };
        let copy = PrivateCopy::new(self.engine.scratch(), "modules")?;
        copy.write(&work.snapshot.files)?;
        self.engine.link_modules(copy.path(), &Cancel::default())?;
        write_module_list(&copy, workspace)
    }

    /// A judgement in which nothing was run, so no goal is met.
    pub fn refusal(&self, obstacle: Option<String>) -> Judgement {
        let shortfalls = vec![Some("It cannot be checked yet.".to_owned()); self.task().goals.len()];
        Judgement { shortfalls, obstacle, ..Judgement::default() }
    }

    /// One trial again, with the plan's text, which judging does not wait for.
    pub fn replay(&self, trial: usize, submission: &Submission, cancel: &Cancel) -> Result<Observation> {
        let (snapshot, config) = self.check_lab(&submission.snapshot)?;
        self.run_trial(trial, (&snapshot, &config, None), Detail::Diagnostics, cancel)?.map_err(Into::into)
    }

    pub(super) fn check_lab(&self, submitted: &Snapshot) -> Result<(Snapshot, Config)> {
        let (snapshot, config) = clearance::admit(submitted)?;
        if let Some(place) =
            config.provisioner().filter(|_| self.task().applies() && self.checked.provisioner().is_none())
        {
            bail!(
                "{place}: this step's goals apply your files on every save, which would run this provisioner. Remove it"
            );
        }
        Ok((snapshot, config))
    }

    fn run_trial(
        &self,
        index: usize,
        (snapshot, config, pipeline): TrialStart,
        detail: Detail,
        cancel: &Cancel,
    ) -> Result<Result<Observation, TrialError>> {
        let (task, trial) = (self.task(), &self.task().trials[index]);
        let with_change =
            |change| Snapshot { files: snapshot.files.clone().under(change), ..snapshot.clone() };
        let changed = trial.change.as_ref().map(|change| self.check_lab(&with_change(change))).transpose()?;
        let (snapshot, config) =
            changed.as_ref().map_or((snapshot, config), |(snapshot, config)| (snapshot, config));
        let mut lab_dir = LabDir::new(&self.checked, &self.engine, cancel, snapshot, config)?;
        lab_dir.pipeline = pipeline.map(Pipeline::new);
        for setup in &trial.setup {
            if let Err(error) = lab_dir.happen(&setup.event) {
                let headline = "A command that has to run first fails.".to_owned();
                return Ok(Err(error
                    .downcast()
                    .unwrap_or_else(|error| TrialError { headline, said: Some(format!("{error:#}")) })));
            }
        }
        let goals = || task.goals.iter().filter(|goal| goal.trial == index);
        let topics =
            || goals().flat_map(|goal| &goal.expectations).filter_map(|expected| expected.topic.as_ref());
        let reads_text = topics().any(|topic| topic.kind() == crate::grade::Kind::Prints);
        let (runs, mut calls) =
            match lab_dir.run_all(&trial.commands, if reads_text { Detail::Diagnostics } else { detail }) {
                Ok(ran) => ran,
                Err(error) => return error.downcast().map(Err),
            };
        // With no command of its own, a goal is about what the learner did.
        if trial.commands.is_empty() {
            calls = lab_dir.cloud().calls()?;
        }
        lab_dir.observe((runs, calls), self.state_at_start.clone(), topics()).map(Ok)
    }
}
