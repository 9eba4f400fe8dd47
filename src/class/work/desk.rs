//! What the host holds in memory of one learner's work on one step, so that drawing a page reads no disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use maud::Markup;
use serde::Serialize;
use tokio::runtime::Handle;

use super::{PreparedTask, Sample};
use crate::class::event::LearnerId;
use crate::class::keys;
use crate::class::pages::verdict_html;
use crate::grade::Mark;
use crate::runner::Judgement;
use crate::runner::hosted::{Exchange, HostedFile, HostedTask, HostedWork};
use crate::system::process::{FairQueue, Place};

const NOT_TEXT: &str = "(This file is not text, so it cannot be shown.)";

pub struct Desks {
    /// Beside the journal.
    folder: PathBuf,
    open: Mutex<HashMap<(LearnerId, usize), Arc<Desk>>>,
    pub(super) queue: FairQueue<LearnerId>,
    /// The server's, for jobs that end with a line in the journal.
    pub(super) runtime: Handle,
}

pub struct Desk {
    pub learner: LearnerId,
    pub stop: usize,
    pub task: Arc<PreparedTask>,
    pub(super) work: HostedWork,
    /// Held from reading the work on disk until `state` has it. Pages never wait for this one.
    turn: Mutex<()>,
    state: Mutex<DeskState>,
}

pub struct DeskState {
    pub files: Arc<[SavedFile]>,
    pub history: Arc<[Exchange]>,
    /// Commands that have not finished, each with the number of its change.
    pub typed: Vec<(usize, String)>,
    pub verdict: Arc<Verdict>,
    /// The plan that the learner asked to see, or why there is no verdict.
    pub extra: Option<Markup>,
    pub(super) wants_plan: bool,
    /// Grows whenever a page would look different.
    pub revision: u64,
    /// Grows with the files and the transcript.
    pub contents: u64,
    /// The journal's number for the last change that is complete.
    pub(super) change: usize,
    /// Counts the checks that were asked for. The next two say which of them last ended, and was last shown.
    pub(super) asked: u64,
    pub(super) ended: u64,
    pub(super) shown: u64,
    pub(super) has_failed: bool,
    /// What the instructor last read, which is what they mean to project.
    pub(super) read: Option<Sample>,
}

#[derive(Serialize)]
pub struct SavedFile {
    pub path: String,
    pub text: String,
    /// A save names the version that it replaces.
    pub version: String,
    pub is_read_only: bool,
}

pub struct Verdict {
    pub judgement: Judgement,
    pub marks: Arc<[Mark]>,
    pub html: Markup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Waiting {
        ahead: usize,
    },
    Running,
    Checking,
    /// The last check gave no verdict.
    Failed,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn saved(files: Vec<HostedFile>) -> Arc<[SavedFile]> {
    let saved = |HostedFile { path, text, is_editable }| {
        let text = text.unwrap_or_else(|| NOT_TEXT.to_owned());
        SavedFile { path, version: keys::digest(&text), text, is_read_only: !is_editable }
    };
    files.into_iter().map(saved).collect()
}

impl Verdict {
    pub(super) fn new(task: &HostedTask, judgement: Judgement) -> Self {
        Self { marks: judgement.marks(task.step()).into(), html: verdict_html(task, &judgement), judgement }
    }
}

impl Desks {
    pub fn new(folder: PathBuf, runtime: Handle) -> Self {
        Self { folder, open: Mutex::default(), queue: FairQueue::new(), runtime }
    }

    pub(super) fn get(&self, learner: LearnerId, stop: usize) -> Option<Arc<Desk>> {
        locked(&self.open).get(&(learner, stop)).cloned()
    }

    pub(super) fn of(&self, learner: LearnerId) -> Vec<Arc<Desk>> {
        locked(&self.open).values().filter(|desk| desk.learner == learner).cloned().collect()
    }

    /// Stops the runs of someone who has been removed from the class.
    pub fn dismiss(&self, learner: LearnerId) {
        self.queue.cancel(&learner);
        locked(&self.open).retain(|(owner, _), _| *owner != learner);
    }

    /// Reads the disk. `change` is the last that the journal has.
    pub(super) fn load(
        &self,
        (learner, stop): (LearnerId, usize),
        task: Arc<PreparedTask>,
        change: usize,
    ) -> Result<Arc<Desk>> {
        let work = HostedWork::new(task.hosted.clone(), &self.folder.join(format!("{learner}/{stop}")));
        let (files, history) = (work.files()?, work.history()?);
        let has_work = change > 0 || !history.is_empty() || files != task.hosted.files();
        let state = DeskState {
            files: saved(files),
            history: history.into(),
            typed: Vec::new(),
            verdict: task.at_start.clone(),
            extra: None,
            wants_plan: false,
            revision: 0,
            contents: 0,
            change,
            asked: has_work.into(),
            ended: 0,
            shown: 0,
            has_failed: false,
            read: None,
        };
        let desk = Desk { learner, stop, task, work, turn: Mutex::default(), state: state.into() };
        Ok(locked(&self.open).entry((learner, stop)).or_insert_with(|| desk.into()).clone())
    }

    pub fn activity(&self, learner: LearnerId, state: &DeskState) -> Activity {
        let is_running = !state.typed.is_empty() || state.wants_plan;
        if !is_running && state.shown == state.asked {
            return if state.has_failed { Activity::Failed } else { Activity::Idle };
        }
        match self.queue.place(&learner) {
            _ if !is_running && state.ended == state.asked => Activity::Checking,
            Some(Place::Waiting { ahead }) => Activity::Waiting { ahead },
            Some(Place::Running) if is_running => Activity::Running,
            Some(Place::Running) => Activity::Checking,
            None => Activity::Failed,
        }
    }
}

impl Desk {
    pub fn state(&self) -> MutexGuard<'_, DeskState> {
        locked(&self.state)
    }

    /// For a change that pages must show.
    pub(super) fn update(&self) -> MutexGuard<'_, DeskState> {
        let mut state = self.state();
        state.revision += 1;
        state
    }

    pub(super) fn take_turn(&self) -> MutexGuard<'_, ()> {
        locked(&self.turn)
    }

    /// In the caller's turn, after the work on disk has changed.
    pub(super) fn reread(&self) -> Result<MutexGuard<'_, DeskState>> {
        let files = saved(self.work.files()?);
        let history = if self.task.hosted.takes_commands() { self.work.history()? } else { Vec::new() };
        let mut state = self.update();
        (state.files, state.history) = (files, history.into());
        state.contents += 1;
        Ok(state)
    }

    pub(super) fn sample(&self, met: Vec<bool>) -> Sample {
        let (state, start) = (self.state(), self.task.hosted.files());
        let own = || state.files.iter().filter(|file| !file.is_read_only);
        let is_edited = |file: &&SavedFile| {
            !start.iter().any(|old| old.path == file.path && old.text.as_ref() == Some(&file.text))
        };
        let deleted = start.iter().filter(|old| old.is_editable && own().all(|file| file.path != old.path));
        Sample {
            files: (own().filter(is_edited).map(|file| (file.path.clone(), Some(file.text.clone()))))
                .chain(deleted.map(|old| (old.path.clone(), None)))
                .collect(),
            commands: state.history.iter().map(|exchange| exchange.line.clone()).collect(),
            met,
        }
    }
}
