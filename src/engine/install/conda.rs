use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{PROGRAM, Watcher};
use crate::system::process::{Cancel, Job};

const PACKAGE: &str = "opentofu=1.11.5";

/// Makes a throwaway environment. The program in it is self-contained, and is all that is kept.
pub fn install(staging: &Path, watcher: &dyn Watcher) -> Result<PathBuf> {
    let manager =
        (["micromamba", "mamba", "conda"].into_iter()).find_map(|name| which::which(name).ok()).context(
            "installing from conda-forge needs micromamba, mamba or conda on PATH. Install one of them",
        )?;
    watcher.begin("Installing OpenTofu from conda-forge", None);

    let prefix = staging.join("environment");
    let run = |arguments: &[&str]| {
        let common = ["--yes".as_ref(), "--quiet".as_ref(), "--prefix".as_ref(), prefix.as_os_str()];
        let command = duct::cmd(&manager, arguments.iter().map(OsStr::new).chain(common))
            // These keep the manager's caches out of the user's own folders.
            .env("CONDA_PKGS_DIRS", staging.join("packages"))
            .env("MAMBA_ROOT_PREFIX", staging.join("root"))
            .env("XDG_CACHE_HOME", staging.join("cache"));
        Job {
            command,
            time_limit: Duration::from_secs(1800),
            output_limit_mb: crate::system::process::OUTPUT_LIMIT_MB,
            cancel: &Cancel::default(),
            spool: staging,
            cell: None,
        }
        .run("")
    };
    let failure = || format!("{} could not install {PACKAGE}", manager.display());
    let finished =
        run(&["create", PACKAGE, "--override-channels", "--channel", "conda-forge"]).with_context(failure)?;
    ensure!(
        finished.code == Some(0),
        "{}: it {}\nCheck that it can reach conda-forge",
        failure(),
        finished.describe()
    );

    // A copy, because the manager may have linked the program to its cache.
    let program = staging.join(PROGRAM);
    std::fs::copy(prefix.join("bin").join(PROGRAM), &program).with_context(failure)?;
    // This only takes it off the user's list of environments, so a failure does no harm.
    drop(run(&["env", "remove"]));
    Ok(program)
}
