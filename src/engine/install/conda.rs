use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{PROGRAM, Watcher};
use crate::process::{Cancel, Job};

const PACKAGE: &str = "opentofu=1.11.5";

/// Makes a throwaway environment. The program in it is self-contained, and is all that is kept.
pub fn install(staging: &Path, watcher: &dyn Watcher) -> Result<PathBuf> {
    let manager =
        (["micromamba", "mamba", "conda"].into_iter()).find_map(|name| which::which(name).ok()).context(
            "installing from conda-forge needs micromamba, mamba or conda on PATH. Install one of them",
        )?;
    watcher.begin("Installing OpenTofu from conda-forge", None);

    let prefix = staging.join("environment");
    let command = duct::cmd!(
        &manager,
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        &prefix,
        "--override-channels",
        "--channel",
        "conda-forge",
        PACKAGE
    )
    // These keep the manager's cache and its list of environments out of the user's own folders.
    .env("CONDA_PKGS_DIRS", staging.join("packages"))
    .env("MAMBA_ROOT_PREFIX", staging.join("root"))
    .env("XDG_CACHE_HOME", staging.join("cache"))
    .env("CONDA_REGISTER_ENVS", "false")
    .env("MAMBA_REGISTER_ENVS", "false");
    let job = Job {
        command,
        input: "",
        time_limit: Duration::from_secs(1800),
        cancel: &Cancel::default(),
        spool: staging,
    };
    let failure = || format!("{} could not install {PACKAGE}", manager.display());
    let finished = job.run().with_context(failure)?;
    ensure!(
        finished.code == Some(0),
        "{}: it {}\nCheck that it can reach conda-forge",
        failure(),
        finished.describe()
    );

    // A copy, because the manager may have linked the program to its cache.
    let program = staging.join(PROGRAM);
    std::fs::copy(prefix.join("bin").join(PROGRAM), &program).with_context(failure)?;
    Ok(program)
}
