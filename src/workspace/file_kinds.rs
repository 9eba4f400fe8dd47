//! Tells a person's files from those that the engine, the cloud and other tools write.

use super::is_saved_plan;
use crate::cloud::model::WORLD_FOLDER;
use crate::terraform::config::{PRACTICE_FOLDER, WORKSPACES_FOLDER, is_state_record};
use crate::terraform::plan::STATE_FILE;

/// With one of these in a copy, a version manager's shim would run another engine than the one that was checked.
const VERSION_FILES: &[&str] = &[
    ".tool-versions",
    ".opentofu-version",
    ".tfswitchrc",
    ".tfswitch.toml",
    ".rtx.toml",
    "mise.toml",
    ".mise.toml",
    "mise.local.toml",
    ".mise.local.toml",
    ".mise",
];

/// Those, version control, and what an earlier `init` or `workspace select` left behind.
pub fn is_left_out(name: &str) -> bool {
    // On a disk that ignores letter case, the tools would find these under any spelling.
    let name = name.to_lowercase();
    name.starts_with(".terraform")
        || matches!(name.as_str(), ".git" | "terraform.d" | "terraform.tfstate.d")
        || VERSION_FILES.contains(&name.as_str())
}

/// What the engine and the cloud write, as against what a person does. A saved plan can have any name.
pub fn is_engines(path: &str, bytes: &[u8]) -> bool {
    path == STATE_FILE
        || is_state_backup(path)
        || path
            .split_once('/')
            .is_some_and(|(folder, _)| [WORLD_FOLDER, PRACTICE_FOLDER, WORKSPACES_FOLDER].contains(&folder))
        || is_state_record(path)
        || is_saved_plan(bytes)
}

/// `terraform.tfstate.backup`, or a `state` command's `terraform.tfstate.1700000000.backup`.
pub fn is_state_backup(path: &str) -> bool {
    let time = path.strip_prefix(STATE_FILE).and_then(|rest| rest.strip_suffix(".backup"));
    time.is_some_and(|time| time.chars().all(|letter| letter == '.' || letter.is_ascii_digit()))
}

/// Swap files and backups, which change without a save.
pub fn is_editors(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with('.') || name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'))
}
