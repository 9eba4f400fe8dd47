use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// The one folder that planlab writes to.
#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn locate() -> Result<Self> {
        let path = match std::env::var_os("PLANLAB_HOME").filter(|path| !path.is_empty()) {
            Some(path) => {
                std::path::absolute(path).context("cannot resolve PLANLAB_HOME. Set it to a full path")?
            }
            None => etcetera::base_strategy::choose_native_strategy()
                .context("cannot find your home folder. Set PLANLAB_HOME to a folder for planlab's files")?
                .data_dir()
                .join("planlab"),
        };
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A folder inside the home, created if need be.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.0.join(name);
        std::fs::create_dir_all(&path).with_context(|| self.unwritable())?;
        Ok(path)
    }

    pub fn unwritable(&self) -> String {
        format!(
            "cannot write in {}. Make room or fix its permissions, or set PLANLAB_HOME to another folder",
            self.0.display()
        )
    }
}
