//! Which files of a hosted workspace a learner may see, and which they may write.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::lab::{Task, TaskKind};
use crate::text::Files;
use crate::workspace::is_left_out;

/// The engine reads these by itself, or through `templatefile`, so the wall checks what they hold.
const CONFIGURATION: &[&str] = &[".tf", ".tofu", ".tfvars", ".tftest.hcl", ".tofutest.hcl", ".tftpl"];
const DATA: &[&str] = &[".json", ".txt", ".md", ".csv", ".yaml", ".yml"];
const LONGEST_NAME: usize = 120;

/// Whether it is a path inside the workspace, and not in a folder of the engine's or the cloud's.
pub fn is_plain(path: &str) -> bool {
    let is_plain_part = |name: &str| {
        name.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
            && !is_left_out(name)
    };
    path.len() <= LONGEST_NAME && path.split('/').all(is_plain_part)
}

pub fn check_plain(path: &str) -> Result<()> {
    ensure!(
        is_plain(path),
        "`{path}` cannot be used here. Use a name inside your workspace that starts with a letter, and has only letters, digits, `-`, `_`, `.` and `/`"
    );
    Ok(())
}

pub fn is_shown(path: &str) -> bool {
    !path.split('/').any(|name| name.starts_with('.'))
}

pub fn has_ending(path: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.ends_with(ending))
}

pub fn is_state(path: &str) -> bool {
    path.ends_with(".tfstate") || (path.contains(".tfstate.") && path.ends_with(".backup"))
}

pub fn check_editable(task: &Task, path: &str) -> Result<()> {
    check_plain(path)?;
    if task.kind == TaskKind::Gate {
        ensure!(path == task.edit, "`{path}` cannot be changed in this step. Edit {}", task.edit);
        return Ok(());
    }
    if let Some(place) = task.read_only.iter().find(|place| Path::new(path).starts_with(place)) {
        bail!("this step does not let you change {place}. Make your change in another file");
    }
    ensure!(
        !is_state(path),
        "`{path}` is a state file, which you cannot edit here. Use a `terraform` command"
    );
    ensure!(
        has_ending(path, CONFIGURATION) || has_ending(path, DATA),
        "`{path}` is not a kind of file that you can write here. Use a name that ends in {}",
        crate::text::one_of([CONFIGURATION, DATA].concat())
    );
    Ok(())
}

/// Some disks ignore letter case, and none lets a file and a folder share a name.
pub fn check_free(files: &Files, path: &str) -> Result<()> {
    let clashes = |other: &&str| {
        let mut parts = path.split('/').zip(other.split('/'));
        parts
            .find(|(own, other)| own != other)
            .map_or(path != *other, |(own, other)| own.eq_ignore_ascii_case(other))
    };
    if let Some(other) = files.paths().find(clashes) {
        bail!("`{path}` is too much like `{other}`, which is there already. Choose another name");
    }
    Ok(())
}
