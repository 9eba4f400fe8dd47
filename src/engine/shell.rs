use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};

use super::Engine;
use crate::process;

impl Engine {
    /// Runs the user's shell in `folder`, where this engine's usual name starts this engine.
    pub fn open_shell(&self, folder: &Path) -> Result<()> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let bin =
            tempfile::tempdir_in(self.scratch()).context("cannot make a folder for the shell's PATH")?;
        let wrapper = bin.path().join(self.release.product.program());
        // The wrapper restores PATH, or a shim that looks for the engine there would find the wrapper.
        let script = format!(
            "#!/bin/sh\nPATH={} exec {} \"$@\"\n",
            shell_words::quote(&inherited.to_string_lossy()),
            shell_words::quote(&self.path().to_string_lossy()),
        );
        std::fs::write(&wrapper, script)
            .and_then(|()| std::fs::set_permissions(&wrapper, PermissionsExt::from_mode(0o700)))
            .with_context(|| format!("cannot write {}", wrapper.display()))?;
        let path = std::env::join_paths(
            std::iter::once(bin.path().to_owned()).chain(std::env::split_paths(&inherited)),
        )
        .context("planlab's home cannot go on PATH. Set PLANLAB_HOME to a folder without `:` in its name")?;

        let shell =
            std::env::var_os("SHELL").filter(|shell| !shell.is_empty()).unwrap_or_else(|| "/bin/sh".into());
        // Standard output is reserved for `--json`.
        let command = duct::cmd!(&shell).env("PATH", path).stdout_to_stderr().unchecked();
        process::in_foreground(|| self.launcher.isolate(&command, folder).run())
            .with_context(|| format!("cannot start {}. Set SHELL to a shell that exists", shell.display()))?;
        Ok(())
    }
}
