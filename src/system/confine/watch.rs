//! Measures a confined job from outside: all of its processes together, and all of its folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use duct::Expression;
use rustix::process::Pid;
use tempfile::TempDir;

use super::Cell;
use super::launcher::NOT_STARTED;
use crate::system::process::{Finished, Overrun};

const MEASURE_EVERY: Duration = Duration::from_millis(50);
/// Linux counts processor time in these.
const TICK: Duration = Duration::from_millis(10);
/// What an empty file or a folder counts as, so that their number is limited too.
const SMALLEST_FILE: u64 = 4096;
/// How Go and Rust begin their last words when the system refuses them memory.
const NO_MEMORY: [&str; 4] = [
    "fatal error: runtime: out of memory",
    "fatal error: out of memory",
    "fatal error: runtime: cannot allocate memory",
    "memory allocation of ",
];

pub struct Watch {
    cell: Cell,
    temporary: TempDir,
    measured: Mutex<Instant>,
}

impl Watch {
    /// Makes the job's temporary folder in `parent`.
    pub fn new(cell: Cell, parent: &Path) -> std::io::Result<Self> {
        Ok(Self {
            cell,
            temporary: TempDir::with_prefix_in("tmp-", parent)?,
            measured: Instant::now().into(),
        })
    }

    /// Tells the command of its temporary folder, which is also its home.
    pub fn equip(&self, command: &Expression) -> Expression {
        let folder = self.temporary.path().to_owned();
        command.before_spawn(move |command| {
            command.env("TMPDIR", &folder).env("HOME", &folder);
            Ok(())
        })
    }

    pub fn check(&self, leader: Pid) -> Result<(), Overrun> {
        let mut measured = self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        if measured.elapsed() < MEASURE_EVERY {
            return Ok(());
        }
        *measured = Instant::now();
        self.check_processes(leader)?;
        self.check_disk()
    }

    /// A job can meet a limit and end between two measurements.
    pub fn check_ending(&self, finished: &Finished) -> Result<()> {
        if finished.code == Some(NOT_STARTED.into()) && finished.stderr.starts_with("planlab could not") {
            bail!("{}", finished.stderr.trim());
        }
        let says_no_memory = |line: &str| NO_MEMORY.iter().any(|words| line.starts_with(words));
        if matches!(finished.code, None | Some(2)) && finished.stderr.lines().any(says_no_memory) {
            return Err(Overrun::MemoryMb(self.cell.limits.memory_mb).into());
        }
        Ok(self.check_disk()?)
    }

    /// Without `/proc`, this finds nothing.
    fn check_processes(&self, leader: Pid) -> Result<(), Overrun> {
        let limits = &self.cell.limits;
        let (mut unread, mut count, mut ticks, mut kilobytes) =
            (vec![leader.as_raw_nonzero().to_string()], 0, 0, 0);
        while let Some(id) = unread.pop() {
            count += 1;
            if count > limits.processes {
                return Err(Overrun::Processes(limits.processes));
            }
            let process = Path::new("/proc").join(id);
            ticks += ticks_in(&read(&process.join("stat")));
            kilobytes += kilobytes_in(&read(&process.join("status")));
            for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
                unread.extend(read(&thread.path().join("children")).split_whitespace().map(str::to_owned));
            }
        }
        if kilobytes > limits.memory_mb << 10 {
            return Err(Overrun::MemoryMb(limits.memory_mb));
        }
        if TICK * ticks > limits.processor_time {
            return Err(Overrun::Processor(limits.processor_time));
        }
        Ok(())
    }

    fn check_disk(&self) -> Result<(), Overrun> {
        let mut unread: Vec<PathBuf> = self.cell.folders.clone();
        unread.push(self.temporary.path().to_owned());
        let mut bytes = 0;
        while let Some(folder) = unread.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                // This does not follow a link.
                let Ok(about) = entry.metadata() else { continue };
                bytes += about.len().max(SMALLEST_FILE);
                if bytes > self.cell.limits.disk_mb << 20 {
                    return Err(Overrun::DiskMb(self.cell.limits.disk_mb));
                }
                unread.extend(about.is_dir().then(|| entry.path()));
            }
        }
        Ok(())
    }
}

/// A process can end at any moment, and its name need not be UTF-8.
fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The processor time of a process, and of its children that have ended.
fn ticks_in(stat: &str) -> u32 {
    let after_name = stat.rsplit_once(')').map_or("", |(_, rest)| rest);
    after_name.split_whitespace().skip(11).take(4).filter_map(|field| field.parse::<u32>().ok()).sum()
}

/// A process's own memory. The program's file is left out, since all who run it share that.
fn kilobytes_in(status: &str) -> u64 {
    let own = status.lines().filter_map(|line| line.split_once(':'));
    own.filter(|(name, _)| ["RssAnon", "RssShmem", "VmSwap"].contains(name))
        .filter_map(|(_, size)| size.split_whitespace().next()?.parse::<u64>().ok())
        .sum()
}
