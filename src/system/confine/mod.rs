//! Keeps a process in its own folders, off the network, and within limits.
//!
//! A [`Cell`] says what the process may use. The launcher has the system enforce that, and a [`Watch`]
//! stops it at the limits that the system cannot apply to several processes together.

#[cfg(target_os = "linux")]
mod files;
pub mod launcher;
#[cfg(target_os = "linux")]
mod system_calls;
mod watch;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use duct::Expression;
use serde::{Deserialize, Serialize};

pub use watch::Watch;

use super::process::own_path;

/// How well this system can confine a process.
#[derive(Clone, Debug)]
pub struct Confinement {
    walls: Walls,
}

/// What the system has. The launcher refuses to start a process with less.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Walls {
    /// The version of Landlock, or 0.
    landlock: i32,
    seccomp: bool,
}

impl Confinement {
    pub fn probe() -> Self {
        #[cfg(target_os = "linux")]
        let walls = Walls { landlock: files::landlock_version(), seccomp: system_calls::can_filter() };
        #[cfg(not(target_os = "linux"))]
        let walls = Walls { landlock: 0, seccomp: false };
        Self { walls }
    }

    pub fn is_complete(&self) -> bool {
        self.missing().is_empty()
    }

    /// A sentence for each thing that this system cannot prevent.
    pub fn missing(&self) -> Vec<&'static str> {
        if !cfg!(target_os = "linux") {
            return vec![
                "The engine can read and change all of your files, and use the network. Only Linux can prevent that.",
                "The engine's memory is not limited.",
            ];
        }
        let Walls { landlock, seccomp } = self.walls;
        let gaps = [
            (
                landlock < 1,
                "The engine can read and change all of your files. Preventing that needs Linux 5.13 or later, with Landlock switched on.",
            ),
            (
                !seccomp,
                "The engine can use the network. Preventing that needs seccomp, on an x86-64 or ARM64 processor.",
            ),
            (
                landlock < 6,
                "The engine can stop your other programs with a signal. Preventing that needs Landlock in Linux 6.12 or later.",
            ),
            (
                landlock < 9,
                "The engine can connect to the Unix sockets of your other programs, such as Docker. Preventing that needs Landlock in Linux 7.1 or later.",
            ),
            (
                (1..3).contains(&landlock),
                "The engine can empty a file that it can read. Preventing that needs Landlock in Linux 6.2 or later.",
            ),
        ];
        gaps.into_iter().filter_map(|(is_missing, gap)| is_missing.then_some(gap)).collect()
    }
}

/// For one run of a program, with all the processes that it starts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub processor_time: Duration,
    pub memory_mb: u64,
    /// For all of its folders together.
    pub disk_mb: u64,
    pub output_mb: u64,
    pub processes: usize,
}

impl Limits {
    /// A lab's run takes a small part of each.
    pub const FOR_A_LEARNER: Self = Self {
        time: Duration::from_secs(30),
        processor_time: Duration::from_secs(10),
        memory_mb: 512,
        disk_mb: 32,
        output_mb: 8,
        processes: 32,
    };
}

/// What one confined process may use.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    walls: Walls,
    pub limits: Limits,
    /// Landlock cannot keep `chmod` inside a folder, so it is refused unless this is set.
    pub sets_permissions: bool,
    /// The launcher gets these as arguments, since a path need not be UTF-8.
    #[serde(skip)]
    folders: Vec<PathBuf>,
}

impl Cell {
    pub fn new(confinement: &Confinement, limits: Limits) -> Self {
        Self { walls: confinement.walls, limits, sets_permissions: false, folders: Vec::new() }
    }

    /// This cell, with one more folder to read and write.
    pub fn with_folder(&self, folder: &Path) -> Self {
        let mut cell = self.clone();
        cell.folders.push(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()));
        cell
    }

    /// Starts `program` through the launcher. Run it as a `Job` that has this cell.
    pub fn command(&self, program: &Path, arguments: &[impl AsRef<OsStr>]) -> Expression {
        // The launcher refuses a cell that it cannot read.
        let mut words: Vec<OsString> =
            vec![launcher::ARGUMENT.into(), serde_json::to_string(self).unwrap_or_default().into()];
        words.extend(self.folders.iter().map(OsString::from));
        words.extend([launcher::END_OF_FOLDERS.into(), program.into()]);
        words.extend(arguments.iter().map(OsString::from));
        duct::cmd(planlab(), words)
    }
}

/// The program that is the launcher. For unit tests, that is the planlab which `cargo test` builds beside them.
pub fn planlab() -> PathBuf {
    match own_path().ancestors().nth(2) {
        Some(built) if cfg!(test) => built.join("planlab"),
        _ => own_path().to_owned(),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn each_older_system_is_told_what_it_lacks() {
        let missing =
            |landlock, seccomp| Confinement { walls: Walls { landlock, seccomp } }.missing().join(" ");
        assert_eq!(missing(9, true), "");
        assert!(missing(6, true).contains("Unix sockets") && !missing(6, true).contains("signal"));
        assert!(missing(4, true).contains("signal") && !missing(4, true).contains("your files"));
        assert!(missing(0, true).contains("all of your files") && !missing(0, true).contains("network"));
        assert!(missing(9, false).contains("network"));
    }
}
