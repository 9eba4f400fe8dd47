use std::borrow::Cow;
use std::fs;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::is_left_out;
use crate::config;
use crate::plan::{STATE_FILE, State};
use crate::source::{Files, Source};

/// A folder for an engine to run in. It is removed when dropped.
pub struct PrivateCopy(TempDir);

impl PrivateCopy {
    pub fn new(parent: &Path, name: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix(&format!("{name}-")).tempdir_in(parent);
        folder.map(Self).with_context(|| cannot_write(parent))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn keep(self) -> PathBuf {
        self.0.keep()
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        for (name, bytes) in files.iter() {
            if name.split('/').any(is_left_out) || config::is_test_file(name) {
                continue;
            }
            // The engines refuse UTF-16, and a byte order mark in JSON.
            let is_read_by_engine = config::is_input_file(name) || name == STATE_FILE;
            let text = is_read_by_engine.then(|| encoding_rs::UTF_8.decode(bytes).0);
            let bytes = text.as_ref().map_or(bytes, |text: &Cow<str>| text.as_bytes());
            let path = self.path().join(name);
            write_file(&path, bytes).with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }

    /// Removes every file and folder at the top level whose name `is_unwanted`.
    pub fn remove(&self, is_unwanted: impl Fn(&str) -> bool) -> Result<()> {
        let remove = || {
            for entry in fs::read_dir(self.path())? {
                let entry = entry?;
                if is_unwanted(&entry.file_name().to_string_lossy()) {
                    if entry.file_type()?.is_dir() {
                        fs::remove_dir_all(entry.path())
                    } else {
                        fs::remove_file(entry.path())
                    }?;
                }
            }
            std::io::Result::Ok(())
        };
        remove().with_context(|| cannot_write(self.path()))
    }

    pub fn state(&self) -> Result<State> {
        let path = self.path().join(STATE_FILE);
        match fs::read(&path) {
            Ok(bytes) => State::parse(&Source::decode(STATE_FILE, &bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(State::default()),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Files held in memory have no permissions, so a script is known by its first line.
    let mode = if bytes.starts_with(b"#!") { 0o700 } else { 0o600 };
    fs::File::options().write(true).create(true).truncate(true).mode(mode).open(path)?.write_all(bytes)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}. Make room on that disk, or set PLANLAB_HOME to another folder", path.display())
}
