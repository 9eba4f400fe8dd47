//! Landlock's part: files, TCP, signals and other programs' Unix sockets.

use std::path::{Path, PathBuf};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};

use super::{Cell, planlab};

/// The practice provider starts as a script of three lines, whose bytes are in released lock files.
const SHELL: &str = "/bin/sh";
const LOADERS: [&str; 4] = [
    "/lib64/ld-linux-x86-64.so.2",
    "/lib/ld-linux-aarch64.so.1",
    "/lib/ld-musl-x86_64.so.1",
    "/lib/ld-musl-aarch64.so.1",
];
const READABLE: [&str; 6] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom"];

/// The newest version that adds something which is used here, and which this kernel has. 0 if it has none.
pub fn landlock_version() -> i32 {
    let has = |version: &i32| ruleset(ABI::from(*version)).is_ok_and(|ruleset| ruleset.create().is_ok());
    [9, 6, 5, 4, 3, 2, 1].into_iter().find(has).unwrap_or(0)
}

/// Refuses all that `abi` can refuse, and fails on a kernel that has less.
fn ruleset(abi: ABI) -> Result<Ruleset> {
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V4 {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    Ok(ruleset)
}

pub fn restrict(cell: &Cell, program: &Path) -> Result<()> {
    let abi = ABI::from(cell.walls.landlock);
    // planlab reads these folders afterwards. A link could lead it outside, and a pipe could make it wait.
    let special = AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeChar | AccessFs::MakeBlock;
    let mut programs = vec![program.to_owned(), planlab(), SHELL.into()];
    programs.extend(LOADERS.map(PathBuf::from));
    ruleset(abi)?
        .create()?
        .add_rules(path_beneath_rules(&cell.folders, AccessFs::from_all(abi) & !special))?
        .add_rules(path_beneath_rules(programs, AccessFs::ReadFile | AccessFs::Execute))?
        .add_rules(path_beneath_rules(READABLE, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?
        .restrict_self()?;
    Ok(())
}
