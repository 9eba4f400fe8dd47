//! Plays a lab's steps in a private copy, ahead of the learner.

mod addresses;
mod background;
mod cases;
mod checked_lab;
mod clearance;
mod correction;
mod experiment;
mod gate_judge;
mod graded_step;
mod history;
pub mod hosted;
mod judge;
mod judgement;
mod lab_dir;
mod lock_watch;
mod open_task;
pub mod own_plan;
mod own_recording;
mod pipeline;
mod plan_difference;
mod premise;
mod replay;
mod scene;
pub mod self_check;
mod step_player;
mod surprises;
mod watch;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, bail};

pub use cases::{CaseResult, GateResult, jq_flags};
pub use checked_lab::CheckedLab;
pub use experiment::{Experiment, Outcome, Since, Work};
pub use graded_step::{GradedStep, InStep};
pub use judge::Judge;
pub use judgement::{Judgement, TrialError};
pub use open_task::{OpenTask, kept_in};
pub use plan_difference::{Entry, EntryChange, PlanDifference};
pub use premise::Premise;
pub use scene::{Scene, SetupShown};
pub use watch::{Watch, WatchEvent};

use crate::engine::Engine;
use crate::grade::Observation;
use crate::system::process::Cancel;

/// For each step the stage sends a scene, and then, for a prediction, an observation.
enum RunnerMessage {
    Scene(Box<Scene>),
    Observation(Box<Observation>),
    /// The stage waits until this is dropped, which is when the learner has finished the steps before it.
    Pause(Sender<()>),
}

pub struct Runner {
    deliveries: Receiver<Result<RunnerMessage>>,
    /// Taken from the channel by `is_ready_within`, and not yet handed over.
    waiting: Option<Result<RunnerMessage>>,
    cancel: Cancel,
    stage: Option<JoinHandle<()>>,
}

impl Runner {
    /// Steps before `first` are played too, unobserved, since each builds on the last.
    pub fn start(lab: CheckedLab, engine: &Engine, first: usize) -> Self {
        let (sender, deliveries) = channel();
        let cancel = Cancel::default();
        let (engine, stage_cancel) = (engine.clone(), cancel.clone());
        let stage = std::thread::spawn(move || {
            // Nobody is listening once the learner has quit, and that is no error.
            let deliver = |delivery| drop(sender.send(Ok(delivery)));
            if let Err(error) = step_player::play(&lab, &engine, &stage_cancel, first, &deliver) {
                drop(sender.send(Err(error)));
            }
        });
        Self { deliveries, waiting: None, cancel, stage: Some(stage) }
    }

    /// A runner for each lab. Taking one starts the next, so that it is planned by the time it is wanted.
    pub fn one_ahead(labs: Vec<CheckedLab>, engine: &Engine) -> impl Iterator<Item = Self> {
        let mut runners = labs.into_iter().map(|lab| Self::start(lab, engine, 0)).peekable();
        std::iter::from_fn(move || runners.next().inspect(|_| _ = runners.peek()))
    }

    /// All that there is to a lab of one prediction.
    pub fn first_step(mut self) -> Result<(Scene, Arc<Observation>)> {
        Ok((self.scene()?, Arc::new(self.observation()?)))
    }

    /// Whether the next `scene` or `observation` would return without waiting.
    pub fn is_ready_within(&mut self, patience: Duration) -> bool {
        if self.waiting.is_none() {
            match self.deliveries.recv_timeout(patience) {
                Ok(Ok(RunnerMessage::Pause(_))) => return false,
                Ok(delivery) => self.waiting = Some(delivery),
                Err(error) => return error == RecvTimeoutError::Disconnected,
            }
        }
        true
    }

    pub fn scene(&mut self) -> Result<Scene> {
        match self.next()? {
            RunnerMessage::Scene(scene) => Ok(*scene),
            RunnerMessage::Pause(pause) => {
                drop(pause);
                self.scene()
            }
            RunnerMessage::Observation(_) => {
                bail!("the runner was asked for a scene before the last one was observed")
            }
        }
    }

    pub fn observation(&mut self) -> Result<Observation> {
        match self.next()? {
            RunnerMessage::Observation(observation) => Ok(*observation),
            _ => bail!("the runner was asked for an observation before its scene"),
        }
    }

    fn next(&mut self) -> Result<RunnerMessage> {
        match self.waiting.take().or_else(|| self.deliveries.recv().ok()) {
            Some(delivery) => delivery,
            None => bail!("the runner stopped before the end of the lab"),
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel.cancel();
        // This drops any pause that the stage is waiting on.
        self.deliveries = channel().1;
        if let Some(stage) = self.stage.take() {
            drop(stage.join());
        }
    }
}
