//! Runs a learner's line, and keeps what it did only if it came to its end.

use std::fs::{File, TryLockError};

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::record::Record;
use super::session::{Printed, Session};
use super::work::is_hosts;
use super::{Exchange, HostedWork};
use crate::system::process::Cancel;
use crate::text::{Files, cannot_write};

/// A command holds a lock on this file. The system frees it if the host is killed.
const RUNNING: &str = "running";
const LARGEST_WORKSPACE_MB: usize = 4;
const MOST_FILES: usize = 300;
/// How much of each end of a long output is shown.
const SHOWN_BYTES: usize = 48 << 10;
const SHOWN_LINE: usize = 1000;

struct Running(File);

impl Drop for Running {
    /// Closing is not enough: a process that another thread is starting shares the file for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl HostedWork {
    /// Carries out one line of an operate step. A refusal is output like any other, with an exit code.
    ///
    /// A command that is cancelled is an error, and changes nothing. Files can be saved while one runs.
    pub fn run(&self, line: &str, cancel: &Cancel) -> Result<Exchange> {
        if !self.task.takes_commands() {
            return Ok(refusal(
                line,
                &anyhow!("this step has no command line. Edit the files, and save them"),
            ));
        }
        let Some(_running) = self.start_running()? else {
            return Ok(refusal(line, &anyhow!("your last command is still running. Wait until it ends")));
        };
        let Record { now: before, question, resets, .. } = self.record()?;
        let mut session = Session { work: self, now: before.clone(), question, cancel };
        let (exchange, is_done) =
            match session.take(line).and_then(|printed| check_size(&session.now.files).map(|()| printed)) {
                Ok(printed) => (exchange(line, &printed, session.question.is_some()), true),
                Err(error) if is_hosts(&error, cancel) => return Err(error),
                Err(error) => (refusal(line, &error), false),
            };
        self.change(|record| {
            if record.resets != resets {
                return refusal(line, &anyhow!("the step was reset while this ran, so it changed nothing"));
            }
            record.question = session.question.filter(|_| is_done);
            if is_done {
                merge(&mut record.now.files, &before.files, &session.now.files);
                (record.now.provider, record.now.needs_init) = (session.now.provider, session.now.needs_init);
            }
            record.remember(exchange.clone());
            exchange
        })
    }

    /// `None` if another command is running.
    fn start_running(&self) -> Result<Option<Running>> {
        drop(Record::take_turn(&self.folder)?);
        let running = File::create(self.folder.join(RUNNING)).with_context(|| cannot_write(&self.folder))?;
        match running.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            locked => locked.map(|()| Some(Running(running))).with_context(|| cannot_write(&self.folder)),
        }
    }
}

fn check_size(files: &Files) -> Result<()> {
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    ensure!(
        size <= LARGEST_WORKSPACE_MB << 20 && files.paths().count() <= MOST_FILES,
        "this would leave more than {LARGEST_WORKSPACE_MB} MB or {MOST_FILES} files in your workspace, so it was undone. Remove logs, plans or backups with `rm`, or reset the step"
    );
    Ok(())
}

/// Makes the command's changes to `kept`. A file that was saved in the meantime stays as it was saved.
fn merge(kept: &mut Files, before: &Files, after: &Files) {
    for path in before.paths().chain(after.paths()) {
        if kept.get(path) == before.get(path) {
            match after.get(path) {
                Some(bytes) => kept.insert(path, bytes),
                None => kept.remove(path),
            }
        }
    }
}

fn refusal(line: &str, error: &Error) -> Exchange {
    let errors = format!("planlab: {error:#}\n");
    exchange(line, &Printed { errors, exit_code: 1, ..Printed::default() }, false)
}

fn exchange(line: &str, Printed { output, errors, exit_code, prompt }: &Printed, asks: bool) -> Exchange {
    let whole = [output.as_str(), errors, prompt].concat();
    let boundary = |at: usize| (0..=at).rfind(|at| whole.is_char_boundary(*at)).unwrap_or(0);
    let output = match whole.len().checked_sub(SHOWN_BYTES).filter(|tail| *tail > SHOWN_BYTES) {
        Some(tail) => format!(
            "{}\n\n[The middle is left out. To search all of it, add `> out.txt`, and use `grep`.]\n\n{}",
            &whole[..boundary(SHOWN_BYTES)],
            &whole[boundary(tail)..]
        ),
        None => whole,
    };
    Exchange { line: line.chars().take(SHOWN_LINE).collect(), output, exit_code: *exit_code, asks }
}
