use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Home, PrivateCopy, Snapshot, is_engines, read_folder};
use crate::source::Files;

/// A copy for the learner to work in. It lies outside the scratch folder, so a kill cannot lose edits.
pub struct ShellCopy {
    copy: PrivateCopy,
    as_written: Files,
}

impl ShellCopy {
    pub fn new(home: &Home, name: &str, snapshot: &Snapshot) -> Result<Self> {
        let copy = PrivateCopy::new(&home.folder("shell")?, name)?;
        snapshot.lay_out_to_last(copy.path(), home)?;
        Ok(Self { as_written: read_folder(copy.path())?, copy })
    }

    pub fn path(&self) -> &Path {
        self.copy.path()
    }

    /// Removes the copy, unless it holds a file that the learner wrote.
    pub fn finish(self) -> Option<PathBuf> {
        let is_untouched = read_folder(self.path()).is_ok_and(|now| {
            now.iter().all(|(path, bytes)| is_engines(path) || self.as_written.get(path) == Some(bytes))
        });
        (!is_untouched).then(|| self.copy.keep())
    }
}
