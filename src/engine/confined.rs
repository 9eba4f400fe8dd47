//! An engine for other people's text: the system keeps each of its processes in the folder where it runs.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Engine, Launcher, PLAIN_PLUGINS};
use crate::system::confine::{Cell, Confinement, Limits};
use crate::system::process::{Cancel, Overrun};
use crate::workspace::PrivateCopy;

impl Engine {
    /// This engine, with every process confined to the folder that it runs in. That includes a gate's jq filter.
    ///
    /// It runs no script, and has no practice backend. A run that meets a limit fails with [`LimitReached`].
    /// What `confinement` lists as missing is not enforced, so ask the user before using such an engine.
    pub fn confined(&self, confinement: &Confinement) -> Self {
        self.confined_within(confinement, Limits::FOR_A_LEARNER)
    }

    pub(super) fn confined_within(&self, confinement: &Confinement, limits: Limits) -> Self {
        let mut engine = Self { backend: None, ..self.clone() };
        let settings = [
            ("TF_CLI_CONFIG_FILE", "/dev/null"),
            ("CHECKPOINT_DISABLE", "1"),
            (PLAIN_PLUGINS, "1"),
            // A state lock names its holder.
            ("USER", "learner"),
        ];
        engine.launcher.environment = settings.map(|(name, value)| (name.into(), value.into())).into();
        engine.launcher.cell = Some(Cell::new(confinement, limits));
        engine
    }

    /// Starts a confined engine once, so that one which cannot work that way is found before a class begins.
    pub fn check_confined(&self) -> Result<()> {
        let folder = PrivateCopy::new(self.scratch(), "check")?;
        let ran = self.launcher.run(folder.path(), &["version"], "", &Cancel::default());
        ran.and_then(|ran| {
            ensure!(ran.code == Some(0), "it {}", ran.describe());
            Ok(())
        })
        .with_context(|| {
            format!(
                "{} does not work when it is confined. If it is a wrapper, such as a version manager's, name the engine's own program with --engine",
                self.path().display()
            )
        })
    }

    /// This engine, which may also use `folder` if it is confined.
    pub(super) fn with_folder(&self, folder: &Path) -> Self {
        let mut engine = self.clone();
        engine.launcher.cell = self.launcher.cell.as_ref().map(|cell| cell.with_folder(folder));
        engine
    }
}

impl Launcher {
    pub(super) fn refuse_if_confined(&self, action: &str) -> Result<()> {
        ensure!(self.cell.is_none(), "a confined engine cannot {action}");
        Ok(())
    }
}

/// A confined engine was stopped at a limit. The message is for the learner.
#[derive(Debug)]
pub struct LimitReached {
    pub(super) verb: String,
    pub(super) overrun: Overrun,
}

impl std::error::Error for LimitReached {}

impl Display for LimitReached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self.overrun {
            Overrun::DiskMb(_) => "Make the large values smaller. If that does not help, reset the step",
            Overrun::Time(_) => {
                "Look for a long wait, a very large `count` or a very large value, and try again"
            }
            _ => "Look for a very large `count`, `for_each` or value, and try again",
        };
        write!(
            f,
            "`{}` did not finish: {}. The whole class shares this computer. {advice}",
            self.verb, self.overrun
        )
    }
}
