//! A mode of planlab that restricts itself, and then becomes the program to confine.
//!
//! Doing that between `fork` and `exec` would need `unsafe`.

use std::convert::Infallible;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Cell, Limits};

pub(super) const ARGUMENT: &str = "--confine";
pub(super) const END_OF_FOLDERS: &str = "--";
/// Neither an engine nor jq exits with this by itself.
pub(super) const NOT_STARTED: u8 = 125;
const OPEN_FILES: u64 = 256;

pub fn is_wanted() -> bool {
    std::env::args_os().nth(1).is_some_and(|word| word == ARGUMENT)
}

/// Returns only if the program was not started.
pub fn launch() -> ExitCode {
    let Err(error) = restrict_and_start();
    let _ = writeln!(std::io::stderr(), "planlab could not start it confined: {error:#}");
    NOT_STARTED.into()
}

fn restrict_and_start() -> Result<Infallible> {
    let mut words = std::env::args_os().skip(2);
    let mut cell: Cell = serde_json::from_slice(words.next().unwrap_or_default().as_encoded_bytes())?;
    cell.folders = words.by_ref().take_while(|word| word != END_OF_FOLDERS).map(PathBuf::from).collect();
    cell.folders.push(std::env::var_os("TMPDIR").context("it has no temporary folder")?.into());
    let program = PathBuf::from(words.next().context("no program is named")?);

    set_limits(&cell.limits)?;
    #[cfg(target_os = "linux")]
    {
        // Orphans then stay below this process, where the watch counts them.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        if cell.walls.landlock > 0 {
            super::files::restrict(&cell, &program).context("Landlock failed")?;
        }
        if cell.walls.seccomp {
            super::system_calls::restrict(&cell).context("seccomp failed")?;
        }
    }
    Err(Command::new(&program).args(words).exec())
        .with_context(|| format!("cannot run {}", program.display()))
}

/// These hold for each process alone, and even if planlab is killed. Each is a little above the watch's
/// limit, so that the watch can say which was met.
fn set_limits(limits: &Limits) -> Result<()> {
    let wanted = [
        (Resource::Cpu, limits.processor_time.as_secs() + 2),
        (Resource::Fsize, (limits.disk_mb.max(limits.output_mb) + 1) << 20),
        (Resource::Nofile, OPEN_FILES),
        (Resource::Core, 0),
        // Go reserves far more address space than it uses, so only writable memory can be limited.
        #[cfg(target_os = "linux")]
        (Resource::Data, (limits.memory_mb * 2 + 512) << 20),
    ];
    for (resource, limit) in wanted {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })
            .with_context(|| format!("cannot set the limit {resource:?}"))?;
    }
    Ok(())
}
