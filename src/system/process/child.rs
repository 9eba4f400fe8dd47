use std::fmt::{self, Display};
use std::fs::File;
use std::io::{Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use duct::{Expression, Handle};
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

use super::{Cleanup, CleanupTask};
use crate::system::confine::{Cell, Watch};
use crate::text::cannot_write;

/// For an engine, whose plans can be large.
pub const OUTPUT_LIMIT_MB: u64 = 256;
/// More than a lab's state, plan or output takes.
const SPARE_BYTES: usize = 128 << 10;
const CHECK_EVERY: Duration = Duration::from_millis(10);
const GRACE: Duration = Duration::from_millis(500);

/// Lets one thread stop the jobs that another is running.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Ends early when cancelled.
    pub fn sleep(&self, time: Duration) {
        let started = Instant::now();
        while started.elapsed() < time && !self.is_cancelled() {
            std::thread::sleep(CHECK_EVERY);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub struct Job<'a> {
    pub command: Expression,
    pub time_limit: Duration,
    pub output_limit_mb: u64,
    pub cancel: &'a Cancel,
    /// A folder for the nameless files that stand in for pipes.
    pub spool: &'a Path,
    /// The cell that `command` came from, if it is confined.
    pub cell: Option<Cell>,
}

/// The limit at which a job was stopped.
#[derive(Clone, Copy, Debug)]
pub enum Overrun {
    Time(Duration),
    OutputMb(u64),
    Processor(Duration),
    MemoryMb(u64),
    DiskMb(u64),
    Processes(usize),
}

impl std::error::Error for Overrun {}

impl Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(limit) => write!(f, "it was stopped after {} s", limit.as_secs()),
            Self::OutputMb(limit) => write!(f, "it was stopped after printing {limit} MB"),
            Self::Processor(limit) => {
                write!(f, "it was stopped after {} s of processor time", limit.as_secs())
            }
            Self::MemoryMb(limit) => {
                write!(f, "it was stopped because it needed more than {limit} MB of memory")
            }
            Self::DiskMb(limit) => write!(f, "it was stopped because its files took more than {limit} MB"),
            Self::Processes(limit) => {
                write!(f, "it was stopped because it started more than {limit} processes")
            }
        }
    }
}

pub struct Finished {
    /// `None` when a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub read_input: bool,
}

impl Finished {
    /// How it ended and its last words, for an error message.
    pub fn describe(&self) -> String {
        let ending = self.code.map_or_else(|| "was killed".to_owned(), |code| format!("exited with {code}"));
        let said = if self.stderr.trim().is_empty() { &self.stdout } else { &self.stderr };
        let lines: Vec<String> = (said.lines().filter(|line| !line.trim().is_empty()))
            .map(|line| format!("\n  {}", line.chars().take(200).collect::<String>()))
            .collect();
        match lines[lines.len().saturating_sub(12)..].concat() {
            tail if tail.is_empty() => format!("{ending} and printed nothing"),
            tail => format!("{ending} and printed:{tail}"),
        }
    }
}

impl Job<'_> {
    pub fn run(self, input: &str) -> Result<Finished> {
        // Unlike a pipe, a file shows whether it was read.
        let (mut stdin, spool) = (spool_file(self.spool, input.as_bytes())?, self.spool);
        stdin.rewind()?;
        let finished = self.start(stdin.try_clone()?.into())?.finish()?;
        // On a full disk an engine fails, or its output is cut short, and that must not be graded.
        spool_file(spool, &vec![0; SPARE_BYTES])?;
        Ok(Finished { read_input: stdin.stream_position()? > 0, ..finished })
    }

    pub fn start(self, stdin: OwnedFd) -> Result<Running> {
        // Unlike a pipe, a file cannot be held open by a stray grandchild.
        let (stdout, stderr) = (spool_file(self.spool, b"")?, spool_file(self.spool, b"")?);
        let watch = self.cell.map(|cell| Watch::new(cell, self.spool)).transpose();
        let watch = watch.context(NoRoom(self.spool.to_owned()))?;
        let command = watch.as_ref().map_or_else(|| self.command.clone(), |watch| watch.equip(&self.command));
        let command = (command.unchecked())
            .stdin_file(stdin)
            .stdout_file(stdout.try_clone()?)
            .stderr_file(stderr.try_clone()?)
            .before_spawn(|command| {
                command.process_group(0);
                Ok(())
            });
        ensure!(!self.cancel.is_cancelled(), "it was cancelled");
        let (child, group) = Cleanup::start(|| {
            let child = Arc::new(command.start().context("it did not start")?);
            let (cancel, duty) = (self.cancel.clone(), group_of(&child).map(CleanupTask::stop));
            Ok((child.clone(), move || {
                stop(&child, !cancel.is_cancelled());
                drop(duty);
            }))
        })?;
        Ok(Running {
            child,
            group,
            watch,
            stdout,
            stderr,
            time_limit: self.time_limit,
            output_limit_mb: self.output_limit_mb,
            cancel: self.cancel.clone(),
        })
    }
}

fn spool_file(folder: &Path, bytes: &[u8]) -> Result<File> {
    let written = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(bytes).map(|()| file));
    written.context(NoRoom(folder.to_owned()))
}

/// The folder in which a job's files could not be written.
#[derive(Debug)]
pub struct NoRoom(PathBuf);

impl Display for NoRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&cannot_write(&self.0))
    }
}

/// A job under way. Dropping it stops its whole group.
pub struct Running {
    child: Arc<Handle>,
    group: Cleanup,
    watch: Option<Watch>,
    stdout: File,
    stderr: File,
    time_limit: Duration,
    output_limit_mb: u64,
    cancel: Cancel,
}

impl Running {
    /// Returns `false` if the job ends without printing it.
    pub fn wait_for_output(&self, text: &str) -> Result<bool> {
        self.wait(|| Ok(read_back(&self.stdout)?.contains(text)))?;
        Ok(self.child.try_wait()?.is_none())
    }

    /// Ends the whole group with no warning, as a machine that loses power would.
    pub fn kill(self) -> Result<()> {
        if let Some(group) = group_of(&self.child) {
            kill_process_group(group, Signal::KILL).context("it could not be killed")?;
        }
        self.finish().map(drop)
    }

    pub fn finish(self) -> Result<Finished> {
        self.wait(|| Ok(false))?;
        let code = self.child.wait()?.status.code();
        drop(self.group);
        let (stdout, stderr) = (read_back(&self.stdout)?, read_back(&self.stderr)?);
        let finished = Finished { code, stdout, stderr, read_input: false };
        self.watch.map(|watch| watch.check_ending(&finished)).transpose()?;
        Ok(finished)
    }

    fn wait(&self, is_enough: impl Fn() -> Result<bool>) -> Result<()> {
        let started = Instant::now();
        while self.child.wait_timeout(CHECK_EVERY)?.is_none() && !is_enough()? {
            ensure!(!self.cancel.is_cancelled(), "it was cancelled");
            if started.elapsed() >= self.time_limit {
                return Err(Overrun::Time(self.time_limit).into());
            }
            self.check_output()?;
            self.check_cell()?;
        }
        self.check_output()
    }

    fn check_cell(&self) -> Result<(), Overrun> {
        let (Some(watch), Some(leader)) = (&self.watch, group_of(&self.child)) else { return Ok(()) };
        watch.check(leader).inspect_err(|_| stop(&self.child, false))
    }

    fn check_output(&self) -> Result<()> {
        let printed = self.stdout.metadata()?.len() + self.stderr.metadata()?.len();
        if printed < self.output_limit_mb << 20 {
            return Ok(());
        }
        // Asked politely, it could fill the disk before it stopped.
        stop(&self.child, false);
        Err(Overrun::OutputMb(self.output_limit_mb).into())
    }
}

/// The child shares the file's position, so this leaves it alone.
fn read_back(file: &File) -> Result<String> {
    let mut bytes = vec![0; file.metadata()?.len().try_into()?];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn group_of(child: &Handle) -> Option<Pid> {
    Pid::from_raw((*child.pids().first()?).try_into().ok()?)
}

fn stop(child: &Handle, asks_first: bool) {
    if let Some(group) = group_of(child) {
        // An unreaped leader would keep the group alive.
        stop_group(group, asks_first, &|| drop(child.try_wait()));
        let _ = child.wait_timeout(GRACE);
    }
}

/// Asks whatever is left of the group to stop, then insists. Cancelled work is not worth the wait.
pub(super) fn stop_group(group: Pid, asks_first: bool, reap: &dyn Fn()) {
    if kill_process_group(group, Signal::INT).is_err() {
        return;
    }
    let deadline = Instant::now() + GRACE;
    while asks_first && Instant::now() < deadline {
        reap();
        if test_kill_process_group(group).is_err() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = kill_process_group(group, Signal::KILL);
}
