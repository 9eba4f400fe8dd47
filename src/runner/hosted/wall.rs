//! What a learner's files must pass before any process sees them.

use anyhow::{Result, bail, ensure};

use crate::lab::{Program, Task};
use crate::runner::clearance;
use crate::terraform::config::{Backend, Config, StatePlace, check_contained};
use crate::text::Files;
use crate::workspace::Snapshot;

/// For a folder that the engine will run in.
pub fn admit(work: &Snapshot) -> Result<(Snapshot, Config)> {
    check_contained(&work.files)?;
    let (snapshot, config) = clearance::admit(work)?;
    if let Some(place) = config.provisioner() {
        bail!("{place}: a provisioner would run commands on the instructor's computer. Remove it");
    }
    if let Some((Backend::Practice, place)) = config.backend() {
        bail!(
            "{place}: the backend `http` needs the network, which a class does not have. Remove the `backend` block"
        );
    }
    ensure!(
        StatePlace::of(&work.files)?.backend != Backend::Practice,
        "this folder uses the backend `http`, which needs the network. Reset the step"
    );
    Ok((Snapshot { needs_init: work.needs_init, ..snapshot }, config))
}

/// For a gate. Only planlab's own jq reads the filter, in a process of its own.
pub fn admit_filter(task: &Task, files: &Files) -> Result<()> {
    let gate = Program::find(files, &task.edit)?;
    ensure!(
        !task.runs_as_script(&gate),
        "{} starts with #!, and a class cannot run a script. Write the gate as a jq filter",
        gate.source.path
    );
    Ok(())
}
