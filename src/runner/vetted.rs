use std::sync::Arc;

use anyhow::Result;

use crate::config::{CloudUse, Config};
use crate::lab::{Event, Lab};

/// A lab whose every configuration and state passed the allow-list. The runner takes nothing else.
#[derive(Clone)]
pub struct Vetted {
    pub lab: Arc<Lab>,
    /// One for the start, then one for each change of files, in order.
    configs: Arc<[Config]>,
}

impl Vetted {
    pub fn new(lab: Arc<Lab>) -> Result<Self> {
        let changes = lab.steps.iter().flat_map(|step| &step.setup).filter_map(|setup| match &setup.event {
            Event::Files(files) => Some(files),
            _ => None,
        });
        let configs = std::iter::once(&lab.start)
            .chain(changes)
            .map(Config::check_with_state)
            .collect::<Result<_>>()?;
        Ok(Self { lab, configs })
    }

    /// `file:line` of a provisioner in any of the lab's configurations.
    pub fn provisioner(&self) -> Option<&str> {
        self.configs.iter().find_map(Config::provisioner)
    }

    pub(super) fn uses_cloud(&self) -> bool {
        self.configs.iter().any(|config| config.cloud() != CloudUse::None)
    }

    pub(super) fn config(&self, changes_so_far: usize) -> &Config {
        &self.configs[changes_so_far]
    }
}
