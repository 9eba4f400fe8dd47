//! Plans a folder again whenever it changes, and applies and undoes those plans. Nothing here waits for the engine.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::background::Background;
use super::premise::Planned;
use super::{PlanDifference, Premise};
use crate::grade::Run;
use crate::text::Files;
use crate::workspace::{Checkpoint, ExperimentFolder, Home, folder_signature, read_configuration};

/// With more applies than this, the oldest are undone together with the next one.
const MOST_UNDOS: usize = 50;

pub struct Experiment {
    pub premise: Arc<Premise>,
    folder: ExperimentFolder,
    /// The start, and then one for each apply. It is empty until the start is set up.
    checkpoints: Vec<Checkpoint>,
    signature: Option<u64>,
    /// The learner's files, as they were last read.
    pub files: Files,
    /// Whether the files or the state have changed since the last plan was started.
    needs_plan: bool,
    job: Background<Finished>,
    work: Work,
    last_good: Option<Arc<Planned>>,
    since: Since,
    pub outcome: Option<Outcome>,
    /// The apply that led to this outcome, or why it was not run.
    pub last_apply: Option<Result<Run>>,
    /// Whether the state had to be made again, because its record could not be read.
    pub was_damaged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    SettingUp,
    Planning,
    Applying,
}

/// What lies between a plan and the one that it is compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Since {
    Save,
    /// One or more saves that gave no plan.
    Failure,
    Apply,
    Undo,
}

pub enum Outcome {
    /// The first plan has nothing to be compared with.
    Planned(Arc<Planned>, Option<(Since, PlanDifference)>),
    /// What the engine, or the allow-list, said was wrong.
    Failed(String),
}

enum Finished {
    SetUp(Result<Checkpoint>),
    Planned(Result<Box<Planned>>),
    Applied(Result<Box<(Run, Checkpoint)>>),
}

impl Experiment {
    /// It goes on from whatever was left in its folder.
    pub fn open(home: &Home, premise: Arc<Premise>) -> Result<Self> {
        let folder = ExperimentFolder::open(home, &premise.folder, premise.files.clone())?;
        let checkpoints = folder.checkpoints()?;
        let mut experiment = Self {
            was_damaged: checkpoints.is_none(),
            checkpoints: checkpoints.unwrap_or_default(),
            premise,
            folder,
            signature: None,
            files: Files::default(),
            needs_plan: true,
            job: Background::default(),
            work: Work::SettingUp,
            last_good: None,
            since: Since::Save,
            outcome: None,
            last_apply: None,
        };
        experiment.begin();
        Ok(experiment)
    }

    fn begin(&mut self) {
        if self.checkpoints.is_empty() {
            let premise = self.premise.clone();
            self.work = Work::SettingUp;
            self.job.start(move |cancel| Finished::SetUp(premise.set_up(cancel)));
        }
        self.plan_again();
    }

    /// The folder that the learner edits.
    pub fn path(&self) -> PathBuf {
        self.folder.files()
    }

    pub fn work(&self) -> Option<Work> {
        self.job.is_running().then_some(self.work)
    }

    /// How many applies can be undone.
    pub fn applies(&self) -> usize {
        self.checkpoints.len().saturating_sub(1)
    }

    pub fn has_edits(&self) -> bool {
        self.folder.has_edits()
    }

    /// Whether anything has changed. An error means that the experiment cannot go on.
    pub fn poll(&mut self) -> Result<bool> {
        let signature = Some(folder_signature(&self.path()));
        let mut is_news = std::mem::replace(&mut self.signature, signature) != signature && self.read();
        if let Some(finished) = self.job.take_result() {
            self.take(finished)?;
            is_news = true;
        }
        Ok(self.start_plan() || is_news)
    }

    /// Plans the folder, even if it has not changed.
    pub fn plan_again(&mut self) {
        self.needs_plan = true;
        self.signature = Some(folder_signature(&self.path()));
        self.read();
        self.start_plan();
    }

    /// Returns whether the files are other than they were.
    fn read(&mut self) -> bool {
        match read_configuration(&self.path()).map(|files| self.premise.own_part(&files)) {
            Ok(files) if files.has_same_contents(&self.files) && !self.has_failed() => return false,
            Ok(files) => (self.files, self.needs_plan) = (files, true),
            Err(error) => {
                if self.work() == Some(Work::Planning) {
                    self.job.cancel();
                }
                self.needs_plan = false;
                self.fail(format!("{error:#}"));
            }
        }
        true
    }

    fn has_failed(&self) -> bool {
        self.work().is_none() && matches!(self.outcome, Some(Outcome::Failed(_)))
    }

    /// A save cancels a plan, but it waits for an apply.
    fn start_plan(&mut self) -> bool {
        let can_start = self.needs_plan && self.work().is_none_or(|work| work == Work::Planning);
        let Some(from) = self.checkpoints.last().filter(|_| can_start).cloned() else { return false };
        let (premise, files) = (self.premise.clone(), self.files.clone());
        (self.work, self.needs_plan) = (Work::Planning, false);
        self.job.start(move |cancel| Finished::Planned(premise.plan(files, &from, cancel).map(Box::new)));
        true
    }

    fn take(&mut self, finished: Finished) -> Result<()> {
        match finished {
            Finished::SetUp(start) => self.record(vec![start?])?,
            Finished::Planned(planned) => {
                self.last_apply.take_if(|_| self.since != Since::Apply);
                match planned {
                    Ok(planned) if !planned.run.failed() => self.show(planned.into()),
                    Ok(planned) => self.fail(planned.run.output),
                    Err(error) => self.fail(format!("{error:#}")),
                }
            }
            Finished::Applied(applied) => {
                self.last_apply = Some(applied.and_then(|applied| {
                    let (run, checkpoint) = *applied;
                    let mut checkpoints = [&self.checkpoints[..], &[checkpoint]].concat();
                    if self.applies() == MOST_UNDOS {
                        checkpoints.remove(1);
                    }
                    self.record(checkpoints)?;
                    (self.since, self.needs_plan) = (Since::Apply, true);
                    Ok(run)
                }));
            }
        }
        Ok(())
    }

    fn show(&mut self, planned: Arc<Planned>) {
        let since = std::mem::replace(&mut self.since, Since::Save);
        let before = self.last_good.replace(planned.clone());
        let difference = before.map(|before| (since, PlanDifference::between(&before.run, &planned.run)));
        self.outcome = Some(Outcome::Planned(planned, difference));
    }

    fn fail(&mut self, said: String) {
        (self.outcome, self.since) = (Some(Outcome::Failed(said)), Since::Failure);
    }

    /// What is in memory changes only if the disk has.
    fn record(&mut self, checkpoints: Vec<Checkpoint>) -> Result<()> {
        self.folder.record(&checkpoints)?;
        self.checkpoints = checkpoints;
        Ok(())
    }

    /// Starts to apply the plan that is shown. An error is a sentence for the learner.
    pub fn apply(&mut self) -> Result<()> {
        ensure!(self.work().is_none(), "Nothing was applied. Wait for the plan, and read it first.");
        let (Some(Outcome::Planned(planned, _)), Some(from)) = (&self.outcome, self.checkpoints.last())
        else {
            bail!("There is no plan to apply. Fix the error first.");
        };
        ensure!(!planned.changes_nothing(), "This plan has no changes to apply.");
        let (premise, planned, from) = (self.premise.clone(), planned.clone(), from.clone());
        self.work = Work::Applying;
        self.job.start(move |cancel| Finished::Applied(premise.apply(&planned, &from, cancel).map(Box::new)));
        Ok(())
    }

    /// Puts state and the practice cloud back as they were before the last apply. The files stay.
    pub fn undo(&mut self) -> Result<()> {
        ensure!(self.work() != Some(Work::Applying), "Wait for the apply to end. Then you can undo it.");
        ensure!(self.applies() > 0, "There is no apply to undo.");
        self.record(self.checkpoints[..self.applies()].to_vec())?;
        (self.since, self.last_apply) = (Since::Undo, None);
        self.plan_again();
        Ok(())
    }

    /// Goes back to the first files and the first state. Returns where the learner's edits are kept.
    pub fn restart(&mut self) -> Result<Option<PathBuf>> {
        let kept = self.folder.restart()?;
        self.checkpoints.clear();
        (self.outcome, self.last_good, self.last_apply) = (None, None, None);
        self.begin();
        Ok(kept)
    }

    /// Returns whether the learner's folder stays. A step's folder stays only if it was edited.
    pub fn close(self) -> bool {
        let stays = self.premise.is_sandbox || self.has_edits();
        if !stays {
            self.folder.remove();
        }
        stays
    }
}
