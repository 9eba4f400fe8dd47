//! Shells in which `terraform`, `tofu` and `planlab` mean this engine and this program, and
//! which have a `jq`.

use std::ffi::OsString;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use anyhow::{Context, Result};
use duct::Expression;
use tempfile::TempDir;

use super::Engine;
use crate::system::process::{self, Cancel, Consent, Finished};
use crate::text::cannot_write;

impl Engine {
    /// Runs the user's shell in `folder`. `settings` are for any planlab started from it.
    pub fn open_shell(&self, folder: &Path, settings: &[(&str, OsString)]) -> Result<()> {
        self.launcher.refuse_if_confined("open a shell")?;
        let shell =
            std::env::var_os("SHELL").filter(|shell| !shell.is_empty()).unwrap_or_else(|| "/bin/sh".into());
        let command =
            settings.iter().fold(duct::cmd!(&shell), |command, (name, value)| command.env(name, value));
        // Standard output is reserved for `--json`.
        let (command, _bin) = self.with_own_commands(&command.stdout_to_stderr().unchecked())?;
        let engine = self.serving(folder)?;
        process::in_foreground(|| engine.launcher.isolate(&command, folder).run())
            .with_context(|| format!("cannot start {}. Set SHELL to a shell that exists", shell.display()))?;
        Ok(())
    }

    /// Runs a script in `folder`, as a learner would type it. It stops at its first failure.
    pub fn run_script(&self, folder: &Path, script: &str, _: Consent, cancel: &Cancel) -> Result<Finished> {
        let (command, _bin) = self.with_own_commands(&duct::cmd!("/bin/sh", "-euc", script))?;
        self.serving(folder)?.launcher.script_job(&command, folder, cancel)?.run("")
    }

    /// The command works for as long as the folder is kept.
    pub(super) fn with_own_commands(&self, command: &Expression) -> Result<(Expression, TempDir)> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let bin = tempfile::tempdir_in(self.scratch()).with_context(|| cannot_write(self.scratch()))?;
        // The wrapper restores PATH, or a shim that looks for the engine there would find the wrapper.
        let script = format!(
            "#!/bin/sh\nPATH={} exec {} \"$@\"\n",
            shell_words::quote(&inherited.to_string_lossy()),
            shell_words::quote(&self.path().to_string_lossy()),
        );
        let write = |name: &str, script: String| {
            let path = bin.path().join(name);
            std::fs::write(&path, script)
                .and_then(|()| std::fs::set_permissions(&path, PermissionsExt::from_mode(0o700)))
        };
        let jq = format!(
            "#!/bin/sh\nexec {} jq \"$@\"\n",
            shell_words::quote(&process::own_path().to_string_lossy())
        );
        write("terraform", script)
            .and_then(|()| symlink("terraform", bin.path().join("tofu")))
            .and_then(|()| if which::which("jq").is_ok() { Ok(()) } else { write("jq", jq) })
            .and_then(|()| symlink(process::own_path(), bin.path().join("planlab")))
            .with_context(|| cannot_write(bin.path()))?;
        let path = std::env::join_paths(
            std::iter::once(bin.path().to_owned()).chain(std::env::split_paths(&inherited)),
        )
        .context("planlab's home cannot go on PATH. Set PLANLAB_HOME to a folder without `:` in its name")?;
        Ok((command.env("PATH", path).env("PLANLAB_ENGINE", self.path()), bin))
    }
}
