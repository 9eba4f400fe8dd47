use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Engine;
use crate::system::process::{Cancel, Job};

impl Engine {
    /// `show`, the one command that runs in the user's own folder and environment.
    ///
    /// It needs their providers' schemas, and perhaps their encryption keys. It writes nothing.
    pub fn show_saved_plan(&self, file: &Path, folder: &Path) -> Result<String> {
        self.show_in(folder, &["show", "-json", "-no-color"], file)
    }

    /// The same, for the text that people read.
    pub fn show_saved_text(&self, file: &Path, folder: &Path) -> Result<String> {
        self.show_in(folder, &["show", "-no-color"], file)
    }

    fn show_in(&self, folder: &Path, arguments: &[&str], file: &Path) -> Result<String> {
        self.launcher.refuse_if_confined("show a plan from another folder")?;
        let file = std::path::absolute(file)?;
        let command = duct::cmd(self.path(), arguments.iter().map(Path::new).chain([&*file]))
            .dir(folder)
            // Flags meant for `plan` would break `show`.
            .env_remove("TF_CLI_ARGS")
            .env("CHECKPOINT_DISABLE", "1");
        let job = Job {
            command,
            time_limit: self.launcher.time_limit.unwrap_or(super::DEFAULT_TIME_LIMIT),
            output_limit_mb: crate::system::process::OUTPUT_LIMIT_MB,
            cancel: &Cancel::default(),
            spool: self.scratch(),
            cell: None,
        };
        let failure =
            format!("it is a saved plan, and {} could not show it in {}", self.release, folder.display());
        let shown = job.run("").context(failure.clone())?;
        ensure!(
            shown.code == Some(0),
            "{failure}: it {}\nA saved plan needs the engine and version that made it (--engine), and the initialised folder that it was made in (--config DIR). Or run `terraform show -json PLAN > plan.json` there, and explain that",
            shown.describe()
        );
        Ok(shown.stdout)
    }
}
