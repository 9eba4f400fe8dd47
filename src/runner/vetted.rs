use std::sync::Arc;

use anyhow::Result;

use crate::config::{self, Config};
use crate::lab::{Lab, Setup};
use crate::plan::STATE_FILE;
use crate::source::Files;

/// A lab whose every configuration and state passed the allow-list. The runner takes nothing else.
#[derive(Clone)]
pub struct Vetted {
    pub lab: Arc<Lab>,
    /// One for the start, then one for each change of files, in order.
    configs: Arc<[Config]>,
}

impl Vetted {
    pub fn new(lab: Arc<Lab>) -> Result<Self> {
        let changes = lab.steps.iter().flat_map(|step| &step.setup).filter_map(|setup| match setup {
            Setup::Files { files, .. } => Some(files),
            _ => None,
        });
        let check = |files: &Files| {
            files.source(STATE_FILE).as_ref().map(config::check_state).transpose()?;
            Config::check(files)
        };
        let configs = std::iter::once(&lab.start).chain(changes).map(check).collect::<Result<_>>()?;
        Ok(Self { lab, configs })
    }

    /// `file:line` of a provisioner in any of the lab's configurations.
    pub fn provisioner(&self) -> Option<&str> {
        self.configs.iter().find_map(Config::provisioner)
    }

    pub(super) fn config(&self, changes_so_far: usize) -> &Config {
        &self.configs[changes_so_far]
    }
}
