//! Judges a learner's workspace against a hands-on step's goals, always on copies.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Vetted;
use super::site::Site;
use crate::config::{self, CloudUse, Config};
use crate::engine::{Detail, Engine};
use crate::grade::{Mark, Observation};
use crate::lab::{Step, Task, TaskKind};
use crate::plan::{STATE_FILE, State};
use crate::process::{Cancel, or_panic};
use crate::source::Files;
use crate::workspace::{PrivateCopy, Snapshot, is_engines};
use crate::world::{CALLS_FILE, Version};

pub struct Judge {
    vetted: Vetted,
    step: usize,
    engine: Engine,
    /// How the workspace began.
    pub start: Snapshot,
    state_at_start: Arc<State>,
}

/// The part of a workspace that is judged.
pub struct Submission {
    pub snapshot: Snapshot,
    /// A fix step's workspace has a state of its own by now, which counts for nothing.
    ignored_state: bool,
}

pub struct Judgement {
    /// For each goal, what stands in its way, in Markdown. `None` if it is met.
    pub shortfalls: Vec<Option<String>>,
    /// Why nothing could be run, such as a file that does not parse.
    pub obstacle: Option<String>,
    /// For each trial, what happened, or why its setup failed.
    pub trials: Vec<Result<Observation, String>>,
    pub is_untouched: bool,
    pub ignored_state: bool,
}

impl Judgement {
    pub fn is_met(&self) -> bool {
        self.first_unmet().is_none()
    }

    pub fn first_unmet(&self) -> Option<usize> {
        self.shortfalls.iter().position(Option::is_some)
    }

    /// Everything that the engine, or the allow-list, said was wrong.
    pub fn diagnostics(&self) -> Vec<&str> {
        let of_trials = self.trials.iter().filter_map(|trial| match trial {
            Ok(seen) => seen.failure().map(|run| run.output.trim()),
            Err(error) => Some(error.as_str()),
        });
        let mut said: Vec<&str> = self.obstacle.as_deref().into_iter().chain(of_trials).collect();
        said.dedup();
        said
    }

    pub fn marks(&self, task: &Task) -> Vec<Mark> {
        (task.goals.iter().zip(&self.shortfalls))
            .map(|(goal, shortfall)| Mark::of_goal(&goal.name, shortfall.is_none()))
            .collect()
    }
}

impl Submission {
    pub fn is_same(&self, other: &Self) -> bool {
        self.snapshot.files.has_same_contents(&other.snapshot.files)
            && (self.snapshot.provider, self.ignored_state) == (other.snapshot.provider, other.ignored_state)
    }
}

impl Judge {
    pub fn new(vetted: &Vetted, step: usize, engine: &Engine, start: Snapshot) -> Result<Self> {
        let state =
            start.files.source(STATE_FILE).as_ref().map(State::parse).transpose()?.unwrap_or_default();
        Ok(Self { vetted: vetted.clone(), step, engine: engine.clone(), start, state_at_start: state.into() })
    }

    pub fn step(&self) -> &Step {
        &self.vetted.lab.steps[self.step]
    }

    pub fn task(&self) -> &Task {
        self.step().task().expect("a judge is made only for a hands-on step")
    }

    pub fn gather(&self, workspace: &Path) -> Result<Submission> {
        let mut snapshot = Snapshot::of(workspace)?;
        snapshot.files.retain(|path| !is_editors(path));
        if self.task().kind == TaskKind::Operate {
            snapshot.provider = snapshot.provider.or(self.start.provider);
            return Ok(Submission { snapshot, ignored_state: false });
        }
        let ignored_state = snapshot.files.get(STATE_FILE) != self.start.files.get(STATE_FILE);
        let mut pristine = self.start.files.clone();
        pristine.retain(is_engines);
        snapshot.files.retain(|path| !is_engines(path));
        snapshot.files.overlay(&pristine);
        Ok(Submission { snapshot: Snapshot { provider: self.start.provider, ..snapshot }, ignored_state })
    }

    pub fn judge(&self, submission: &Submission, cancel: &Cancel) -> Result<Judgement> {
        let task = self.task();
        let mut files = submission.snapshot.files.clone();
        files.remove(CALLS_FILE);
        let mut judgement = Judgement {
            is_untouched: files.has_same_contents(&self.start.files) && !submission.ignored_state,
            ignored_state: submission.ignored_state,
            ..self.refusal(None)
        };
        let (snapshot, config) = match self.vet(&submission.snapshot) {
            Ok(vetted) => vetted,
            Err(refusal) => {
                let said = self.syntax_errors(&files, cancel)?;
                return Ok(Judgement {
                    obstacle: Some(said.unwrap_or_else(|| format!("{refusal:#}"))),
                    ..judgement
                });
            }
        };
        judgement.trials = std::thread::scope(|scope| {
            let (snapshot, config) = (&snapshot, &config);
            let running: Vec<_> = (0..task.trials.len())
                .map(|trial| {
                    scope.spawn(move || self.run_trial(trial, snapshot, config, Detail::Json, cancel))
                })
                .collect();
            (running.into_iter().map(|trial| or_panic(trial.join()))).collect::<Result<_>>()
        })?;
        judgement.shortfalls = (task.goals.iter())
            .map(|goal| match &judgement.trials[goal.trial] {
                Ok(seen) => goal.shortfall(seen),
                Err(_) => Some("What has to happen first fails.".to_owned()),
            })
            .collect();
        Ok(judgement)
    }

    /// Whether a folder calls modules, all of which pass the allow-list.
    pub fn can_link_modules(&self, workspace: &Path) -> bool {
        self.gather(workspace)
            .and_then(|work| Config::check(&work.snapshot.files))
            .is_ok_and(|config| config.has_modules())
    }

    /// A judgement in which nothing was run, so no goal is met.
    pub fn refusal(&self, obstacle: Option<String>) -> Judgement {
        let shortfalls = vec![Some("It cannot be judged yet.".to_owned()); self.task().goals.len()];
        Judgement { shortfalls, obstacle, trials: Vec::new(), is_untouched: false, ignored_state: false }
    }

    /// One trial again, with the plan's text, which judging does not wait for.
    pub fn replay(&self, trial: usize, submission: &Submission) -> Result<Observation> {
        let (snapshot, config) = self.vet(&submission.snapshot)?;
        self.run_trial(trial, &snapshot, &config, Detail::Diagnostics, &Cancel::default())?
            .map_err(anyhow::Error::msg)
    }

    fn vet(&self, submitted: &Snapshot) -> Result<(Snapshot, Config)> {
        let config = Config::check_with_state(&submitted.files)?;
        if let Some(place) =
            config.provisioner().filter(|_| self.task().applies() && self.vetted.provisioner().is_none())
        {
            bail!(
                "{place}: this step's goals apply your files on every save, which would run this provisioner. Remove it"
            );
        }
        let provider = submitted.provider.or((config.cloud() != CloudUse::None).then_some(Version::First));
        Ok((Snapshot { files: submitted.files.clone(), provider, needs_init: false }, config))
    }

    fn syntax_errors(&self, files: &Files, cancel: &Cancel) -> Result<Option<String>> {
        let mut modules = files.clone();
        modules.retain(config::is_module_file);
        let copy = PrivateCopy::new(self.engine.scratch(), "syntax")?;
        copy.write(&modules)?;
        self.engine.syntax_errors(copy.path(), cancel)
    }

    fn run_trial(
        &self,
        index: usize,
        snapshot: &Snapshot,
        config: &Config,
        detail: Detail,
        cancel: &Cancel,
    ) -> Result<Result<Observation, String>> {
        let (task, mut site) = (self.task(), Site::new(&self.engine, cancel, snapshot, config)?);
        let trial = &task.trials[index];
        for setup in &trial.setup {
            if let Err(error) = site.happen(&setup.event) {
                return Ok(Err(format!("{error:#}")));
            }
        }
        let goals = || task.goals.iter().filter(|goal| goal.trial == index);
        let topics =
            || goals().flat_map(|goal| &goal.expectations).filter_map(|expected| expected.topic.as_ref());
        let reads_text = topics().any(|topic| topic.kind() == crate::grade::Kind::Prints);
        let (runs, mut calls) =
            site.run_all(&trial.commands, if reads_text { Detail::Diagnostics } else { detail })?;
        // With no command of its own, a goal is about what the learner did.
        if trial.commands.is_empty() {
            calls = site.cloud().calls()?;
        }
        site.observe((runs, calls), self.state_at_start.clone(), topics()).map(Ok)
    }
}

/// Swap files and backups, which change without a save.
fn is_editors(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with(['.', '#']) || name.ends_with('~')
}
