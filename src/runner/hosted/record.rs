//! All of one learner's work on one step, as a single file that is replaced whole.
//!
//! No engine runs where it is kept. So a host that is killed leaves the work as it was before a save or a
//! command, or as it is after, and leaves no lock.

use std::fs::{self, DirBuilder, File};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::text::cannot_write;
use crate::workspace::Snapshot;

const FORMAT: u32 = 1;
const RECORD: &str = "work.json";
const DRAFT: &str = "work.draft";
/// How much of the earlier commands' output is kept.
const HISTORY_BYTES: usize = 256 << 10;
const HISTORY_LENGTH: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub fingerprint: String,
    pub now: Snapshot,
    /// How an operate step began for this learner.
    pub own_start: Option<Snapshot>,
    /// Tells a command that was running that its work has been reset.
    pub resets: u64,
    pub history: Vec<Exchange>,
    pub question: Option<Question>,
}

/// A command that waits for `yes`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    pub line: String,
    /// The plan that was shown, in Base64.
    pub plan: Option<String>,
}

/// A line that a learner typed, and what came of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exchange {
    pub line: String,
    pub output: String,
    pub exit_code: i32,
    /// Whether the output ends in a question, which the next line answers.
    pub asks: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    work: T,
}

impl Record {
    /// While this is held, nobody else changes the record.
    pub fn take_turn(folder: &Path) -> Result<File> {
        // State holds secrets.
        (DirBuilder::new().recursive(true).mode(0o700).create(folder))
            .and_then(|()| File::open(folder))
            .and_then(|turn| turn.lock().map(|()| turn))
            .with_context(|| cannot_write(folder))
    }

    /// `None` if there is none, or if it is damaged.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECORD);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}. Check its permissions", path.display()))?,
        };
        if let Ok(Stored { format: FORMAT, work }) = serde_json::from_slice(&bytes) {
            return Ok(Some(work));
        }
        let stored = serde_json::from_slice::<Stored<serde::de::IgnoredAny>>(&bytes);
        ensure!(
            !stored.is_ok_and(|stored| stored.format > FORMAT),
            "{} was made by a later planlab. Upgrade planlab to use it",
            path.display()
        );
        Ok(None)
    }

    /// Keeps a record that cannot be used, if there is one, under another name.
    pub fn set_aside(folder: &Path) -> Result<()> {
        let mut names = (1..=u32::MAX).map(|number| folder.join(format!("earlier-{number}.json")));
        match names.find(|path| !path.exists()).map(|kept| fs::rename(folder.join(RECORD), kept)) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                Err(error).context(cannot_write(folder))
            }
            _ => Ok(()),
        }
    }

    /// In the caller's turn. It is on the disk when this returns.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let bytes = serde_json::to_vec(&Stored { format: FORMAT, work: self })?;
        let write = || {
            let mut draft = File::create(folder.join(DRAFT))?;
            draft.write_all(&bytes)?;
            draft.sync_all()?;
            fs::rename(folder.join(DRAFT), folder.join(RECORD))?;
            File::open(folder)?.sync_all()
        };
        write().with_context(|| cannot_write(folder))
    }

    pub fn remember(&mut self, exchange: Exchange) {
        self.history.push(exchange);
        let size = |history: &[Exchange]| history.iter().map(|past| past.output.len()).sum::<usize>();
        while self.history.len() > HISTORY_LENGTH
            || (self.history.len() > 1 && size(&self.history) > HISTORY_BYTES)
        {
            self.history.remove(0);
        }
    }
}
