//! Where "What if?" and the sandbox keep things: the learner's files in `files/`, and beside them `applies.json`.
//!
//! State and the practice cloud are only in that record, which is replaced whole. So they always
//! belong together, wherever planlab is killed. Add to its format, never change it.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::work::holds_work;
use super::write::write_files;
use super::{Home, write_whole};
use crate::cloud::model::Version;
use crate::text::{Files, cannot_write};

const FORMAT: u32 = 1;
const FILES: &str = "files";
const RECORD: &str = "applies.json";

/// All that an apply changes, and that an undo puts back.
#[derive(Clone, Default)]
pub struct Checkpoint {
    /// State, the practice cloud, and whatever else is not the learner's to edit.
    pub given: Files,
    pub provider: Option<Version>,
    /// The configuration that the state was made from, if that is known.
    pub applied: Option<Files>,
}

/// While this is held, no other planlab uses the folder.
pub struct ExperimentFolder {
    home: Home,
    path: PathBuf,
    start: Files,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    checkpoints: Vec<StoredCheckpoint>,
}

/// Each file is in Base64, since a saved plan is not text.
#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    given: BTreeMap<String, String>,
    provider: Option<Version>,
    applied: Option<BTreeMap<String, String>>,
}

impl ExperimentFolder {
    /// `name` is a path inside the home. A folder that has no files yet gets those of `start`.
    pub fn open(home: &Home, name: &str, start: Files) -> Result<Self> {
        let path = home.path().join(name);
        // State holds secrets.
        let lock = (DirBuilder::new().recursive(true).mode(0o700).create(&path))
            .and_then(|()| File::open(&path))
            .with_context(|| cannot_write(&path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!("{} is open in another planlab. Use that one, or close it first", path.display())
            }
            Err(TryLockError::Error(error)) => return Err(error).with_context(|| cannot_write(&path)),
        }
        let folder = Self { home: home.clone(), path, start, _lock: lock };
        if !folder.files().exists() {
            folder.lay_out()?;
        }
        Ok(folder)
    }

    /// The folder that the learner edits.
    pub fn files(&self) -> PathBuf {
        self.path.join(FILES)
    }

    /// The files appear all at once, so that half of them is never taken for the learner's work.
    fn lay_out(&self) -> Result<()> {
        let draft = self.path.join("draft");
        let _ = fs::remove_dir_all(&draft);
        fs::create_dir(&draft).with_context(|| cannot_write(&draft))?;
        write_files(&draft, &self.start)?;
        fs::rename(&draft, self.files()).with_context(|| cannot_write(&self.path))
    }

    pub fn has_edits(&self) -> bool {
        let files = self.files();
        holds_work(&files, &self.start, &|_, _| false)
            || self.start.paths().any(|path| !files.join(path).exists())
    }

    /// The start comes first. `None` if the record is there, and damaged.
    pub fn checkpoints(&self) -> Result<Option<Vec<Checkpoint>>> {
        let path = self.path.join(RECORD);
        if !path.exists() {
            return Ok(Some(Vec::new()));
        }
        let bytes = fs::read(&path)
            .with_context(|| format!("cannot read {}. Check its permissions", path.display()))?;
        let record: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        ensure!(
            record["format"].as_u64().is_none_or(|format| format <= FORMAT.into()),
            "{} was made by a later planlab. Upgrade planlab to use it",
            self.path.display()
        );
        let record = serde_json::from_value::<Record>(record).ok();
        Ok(record.and_then(|record| record.checkpoints.iter().map(StoredCheckpoint::decode).collect()))
    }

    pub fn record(&self, checkpoints: &[Checkpoint]) -> Result<()> {
        let record =
            Record { format: FORMAT, checkpoints: checkpoints.iter().map(StoredCheckpoint::of).collect() };
        write_whole(&self.path.join(RECORD), &serde_json::to_vec(&record)?)
    }

    /// Puts the first files back, and forgets every apply. Returns where the learner's edits went.
    pub fn restart(&self) -> Result<Option<PathBuf>> {
        let kept = self.has_edits().then(|| self.set_files_aside()).transpose()?;
        self.record(&[])?;
        if kept.is_some() {
            self.lay_out()?;
        }
        Ok(kept)
    }

    fn set_files_aside(&self) -> Result<PathBuf> {
        let (parent, name) = (self.home.folder("kept")?, self.path.file_name().map(Path::new));
        let name = name.unwrap_or(Path::new(FILES)).display();
        let kept =
            (1..=u32::MAX).map(|number| parent.join(format!("{name}-{number}"))).find(|path| !path.exists());
        let kept = kept.unwrap_or(parent);
        // A folder that the learner has deleted is made again, so that there is something to move.
        fs::create_dir_all(self.files())
            .and_then(|()| fs::rename(self.files(), &kept))
            .with_context(|| cannot_write(&kept))?;
        Ok(kept)
    }

    pub fn remove(&self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

impl StoredCheckpoint {
    fn of(checkpoint: &Checkpoint) -> Self {
        let encode = |files: &Files| {
            files.iter().map(|(path, bytes)| (path.to_owned(), STANDARD.encode(bytes))).collect()
        };
        Self {
            given: encode(&checkpoint.given),
            provider: checkpoint.provider,
            applied: checkpoint.applied.as_ref().map(encode),
        }
    }

    fn decode(&self) -> Option<Checkpoint> {
        let decode = |stored: &BTreeMap<String, String>| {
            let mut files = Files::default();
            for (path, text) in stored {
                files.insert(path, STANDARD.decode(text).ok()?);
            }
            Some(files)
        };
        let applied = match &self.applied {
            Some(stored) => Some(decode(stored)?),
            None => None,
        };
        Some(Checkpoint { given: decode(&self.given)?, provider: self.provider, applied })
    }
}
