use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use duct::{Expression, Handle};
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

use super::Cleanup;

const OUTPUT_LIMIT_MB: u64 = 256;
const CHECK_EVERY: Duration = Duration::from_millis(25);
const GRACE: Duration = Duration::from_millis(500);

/// Lets one thread stop the jobs that another is running.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub struct Job<'a> {
    pub command: Expression,
    pub input: &'a str,
    pub time_limit: Duration,
    pub cancel: &'a Cancel,
    /// A folder for the nameless files that stand in for pipes.
    pub spool: &'a Path,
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
    pub fn run(self) -> Result<Finished> {
        // Unlike a pipe, a file cannot be held open by a stray grandchild, and shows if it was read.
        let spool = || {
            tempfile::tempfile_in(self.spool)
                .with_context(|| format!("cannot write in {}", self.spool.display()))
        };
        let (mut stdin, mut stdout, mut stderr) = (spool()?, spool()?, spool()?);
        stdin.write_all(self.input.as_bytes())?;
        stdin.rewind()?;
        let command = (self.command.unchecked())
            .stdin_file(stdin.try_clone()?)
            .stdout_file(stdout.try_clone()?)
            .stderr_file(stderr.try_clone()?)
            .before_spawn(|command| {
                command.process_group(0);
                Ok(())
            });
        let (child, group) = Cleanup::start(|| {
            let child = Arc::new(command.start().context("it did not start")?);
            Ok((child.clone(), move || stop_group(&child)))
        })?;

        let started = Instant::now();
        let code = loop {
            if let Some(output) = child.wait_timeout(CHECK_EVERY)? {
                break output.status.code();
            }
            ensure!(!self.cancel.is_cancelled(), "it was cancelled");
            ensure!(
                started.elapsed() < self.time_limit,
                "it was stopped after {} s",
                self.time_limit.as_secs()
            );
            let printed = stdout.metadata()?.len() + stderr.metadata()?.len();
            ensure!(printed < OUTPUT_LIMIT_MB << 20, "it was stopped after printing {OUTPUT_LIMIT_MB} MB");
        };
        drop(group);
        Ok(Finished {
            code,
            stdout: read_back(&mut stdout)?,
            stderr: read_back(&mut stderr)?,
            read_input: stdin.stream_position()? > 0,
        })
    }
}

fn read_back(file: &mut File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Asks whatever is left of the group to stop, then insists.
fn stop_group(child: &Handle) {
    let Some(group) = child.pids().first().and_then(|&pid| Pid::from_raw(pid.try_into().ok()?)) else {
        return;
    };
    if kill_process_group(group, Signal::INT).is_err() {
        return;
    }
    let deadline = Instant::now() + GRACE;
    while Instant::now() < deadline {
        // An unreaped leader would keep the group alive.
        let _ = child.try_wait();
        if test_kill_process_group(group).is_err() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.wait_timeout(GRACE);
}
