//! One learner's work on one hosted step.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use super::record::Record;
use super::{Exchange, HostedFile, HostedTask, file_names, wall};
use crate::grade::Observation;
use crate::runner::judge::Submission;
use crate::runner::{Judge, Judgement};
use crate::system::process::{Cancel, NoRoom};
use crate::terraform::config::StatePlace;
use crate::text::Files;

const LARGEST_FILE_KB: usize = 64;
const MOST_NEW_FILES: usize = 30;

/// It holds nothing in memory, so any number of these, on any threads, can share a folder.
#[derive(Clone)]
pub struct HostedWork {
    pub(super) task: Arc<HostedTask>,
    pub(super) folder: PathBuf,
}

pub struct FileEdit {
    pub path: String,
    /// `None` deletes the file.
    pub text: Option<String>,
}

impl HostedWork {
    /// Nothing is made on disk before the first save or command.
    pub fn new(task: Arc<HostedTask>, folder: &Path) -> Self {
        Self { task, folder: folder.to_owned() }
    }

    pub fn files(&self) -> Result<Vec<HostedFile>> {
        Ok(self.task.shown(&self.record()?.now.files))
    }

    /// The latest commands, oldest first.
    pub fn history(&self) -> Result<Vec<Exchange>> {
        Ok(self.record()?.history)
    }

    /// Keeps each text, whatever it says, and leaves other files as they are. It starts no engine.
    ///
    /// Returns why any file was not saved, for the learner: its name, its size, or that there are too many.
    pub fn save(&self, edits: &[FileEdit]) -> Result<Vec<String>> {
        self.change(|record| {
            // Deleting comes first, so that a file can be renamed at the limit.
            let (deleted, written): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| edit.text.is_none());
            let edits = deleted.into_iter().chain(written);
            let refusals = edits.filter_map(|edit| self.edit(&mut record.now.files, edit).err());
            refusals.map(|refusal| format!("Not saved: {refusal:#}.")).collect()
        })
    }

    /// What the wall refuses, or a limit that the engine meets, is the judgement's obstacle.
    pub fn judge(&self, cancel: &Cancel) -> Result<Judgement> {
        let record = self.record()?;
        match self.admitted(record).and_then(|(judge, work)| judge.judge(&work, cancel)) {
            Err(error) if !is_hosts(&error, cancel) => {
                Ok(self.task.judge.refusal(Some(format!("{error:#}"))))
            }
            judged => judged,
        }
    }

    /// One trial again, with the whole text of its plan. A gate has its plans in its judgement.
    pub fn replay(&self, trial: usize, cancel: &Cancel) -> Result<Observation> {
        let task = self.task.task();
        ensure!(task.gate.is_none() && trial < task.trials.len(), "this step has no such plan to show");
        let (judge, work) = self.admitted(self.record()?)?;
        judge.replay(trial, &work, cancel)
    }

    /// What the judge would run, if that passes the wall.
    fn admitted(&self, Record { now, own_start, .. }: Record) -> Result<(Arc<Judge>, Submission)> {
        let shared = &self.task.judge;
        let judge = match own_start {
            Some(start) => Judge::new(&shared.checked, shared.step, &shared.engine, start)?.into(),
            None => shared.clone(),
        };
        let selected = StatePlace::of(&now.files)?.workspace;
        let work = judge.submission(now, selected)?;
        if judge.task().gate.is_some() {
            wall::admit_filter(judge.task(), &work.snapshot.files)?;
        } else {
            wall::admit(&work.snapshot)?;
        }
        Ok((judge, work))
    }

    /// Puts the files, the state and the cloud back as they began.
    pub fn reset(&self) -> Result<()> {
        self.change(|record| *record = Record { resets: record.resets + 1, ..self.task.first_record() })
    }

    fn edit(&self, files: &mut Files, FileEdit { path, text }: &FileEdit) -> Result<()> {
        let text = text.as_ref().map(|text| text.replace("\r\n", "\n"));
        if files.get(path) == text.as_ref().map(String::as_bytes) {
            return Ok(());
        }
        file_names::check_editable(self.task.task(), path)?;
        let Some(text) = text else {
            files.remove(path);
            return Ok(());
        };
        let at_start = self.task.start().get(path).map_or(0, <[u8]>::len);
        ensure!(
            text.len() <= (LARGEST_FILE_KB << 10).max(2 * at_start),
            "`{path}` is larger than {LARGEST_FILE_KB} KB. Make it shorter"
        );
        self.check_room(files, path)?;
        files.insert(path, text.into_bytes());
        Ok(())
    }

    pub(super) fn check_room(&self, files: &Files, path: &str) -> Result<()> {
        let is_new = |path: &&str| self.task.start().get(path).is_none() && self.task.is_editable(path);
        ensure!(
            files.get(path).is_some() || files.paths().filter(is_new).count() < MOST_NEW_FILES,
            "`{path}` is one file too many: you can add {MOST_NEW_FILES}. Delete one that you do not need"
        );
        file_names::check_free(files, path)
    }

    /// `None` if there is no work yet on the step as it now is.
    fn kept(&self) -> Result<Option<Record>> {
        let mut kept = Record::read(&self.folder)?.filter(|kept| kept.fingerprint == self.task.fingerprint);
        if let Some(record) = kept.as_mut().filter(|_| !self.task.takes_commands()) {
            self.task.renew(&mut record.now);
        }
        Ok(kept)
    }

    pub(super) fn record(&self) -> Result<Record> {
        Ok(self.kept()?.unwrap_or_else(|| self.task.first_record()))
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Record) -> T) -> Result<T> {
        let _turn = Record::take_turn(&self.folder)?;
        let kept = self.kept()?;
        if kept.is_none() {
            Record::set_aside(&self.folder)?;
        }
        let mut record = kept.unwrap_or_else(|| self.task.first_record());
        let result = change(&mut record);
        record.write(&self.folder).map(|()| result)
    }
}

/// Whether an error is for the host to deal with, and says nothing about the learner's work.
pub(super) fn is_hosts(error: &Error, cancel: &Cancel) -> bool {
    cancel.is_cancelled() || error.is::<NoRoom>()
}
