use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::lab::Lab;
use crate::system::process::Consent;
use crate::terraform::config::{Backend, CloudUse, Config};
use crate::text::Files;
use crate::workspace::{Home, Workspace, is_engines, is_saved_plan};

/// It carries a configuration, a backend and provisioners of its own.
pub(super) const SAVED_PLAN: &str = "a saved plan";

/// A lab whose every configuration and state passed the allow-list. The runner takes nothing else.
#[derive(Clone)]
pub struct CheckedLab {
    pub lab: Arc<Lab>,
    /// One for each of the lab's configurations, in their order.
    configs: Arc<[Config]>,
    consent: Option<Consent>,
    /// The home and the pack of the learner who plays it, whose fixes later steps go on from.
    learner: Option<(Home, String)>,
}

impl CheckedLab {
    pub fn new(lab: Arc<Lab>) -> Result<Self> {
        let configs: Arc<[Config]> =
            lab.configurations().map(Config::check_with_state).collect::<Result<_>>()?;
        for (backend, place) in configs.iter().filter_map(Config::backend) {
            ensure!(
                *backend != Backend::Practice || lab.has_practice_backend(),
                "{place}: the backend `http` needs a server. Add practice_backend = true to the lab's lab.toml"
            );
        }
        Ok(Self { lab, configs, consent: None, learner: None })
    }

    pub fn with_consent(self, consent: Option<Consent>) -> Self {
        Self { consent, ..self }
    }

    pub fn played_by(&self, home: &Home, pack: &str) -> Self {
        Self { learner: Some((home.clone(), pack.to_owned())), ..self.clone() }
    }

    /// One that lets no provisioner run.
    pub(super) fn blank() -> Result<Self> {
        Self::new(Arc::default())
    }

    pub(super) fn has_consent(&self) -> bool {
        self.consent.is_some()
    }

    pub(super) fn has_learner(&self) -> bool {
        self.learner.is_some()
    }

    /// The learner's files from the last fix step before `step`, if they met its goals and are safe to apply.
    pub(super) fn own_fix(&self, step: usize) -> Result<Option<(Files, Config)>> {
        let Some(((home, pack), source)) = self.learner.as_ref().zip(self.lab.fix_before(step)) else {
            return Ok(None);
        };
        let kept = Workspace::of(home, pack, &self.lab, source).kept_fix(&self.lab.fingerprint(source))?;
        Ok(kept.and_then(|files| {
            let files = files.filtered(|path, bytes| !is_engines(path, bytes));
            let config =
                Config::check_with_state(&files).ok().filter(|config| config.provisioner().is_none())?;
            Some((files, config))
        }))
    }

    /// For running `what`, which the lab has at `place`.
    pub(super) fn consent_for(&self, place: &str, what: &str) -> Result<Consent> {
        self.consent.with_context(|| Self::refusal(&Self::warning(place, what)))
    }

    pub fn warning(place: &str, what: &str) -> String {
        format!("{place}: this pack has {what}, which runs commands on your machine")
    }

    pub fn refusal(warning: &str) -> String {
        format!("{warning}. If you trust the pack, pass --trust")
    }

    /// What playing the lab would need consent for, and where that is, so that the user is asked first.
    pub fn needs_consent(&self) -> Option<(String, &'static str)> {
        let provisioner = self.provisioner().map(|place| (place.to_owned(), "a provisioner"));
        let script = || self.lab.steps.iter().find_map(|step| step.task()?.supplied_script(&self.lab));
        let plan = || {
            self.lab
                .configurations()
                .find_map(|files| Some(files.locate(files.iter().find(|(_, bytes)| is_saved_plan(bytes))?.0)))
        };
        (provisioner.or_else(|| Some((script()?, "a script")))).or_else(|| Some((plan()?, SAVED_PLAN)))
    }

    /// Where the lab itself has a file of this name.
    pub(super) fn supplies(&self, path: &str) -> Option<String> {
        let has_it = |files: &&Files| files.paths().any(|own| own.eq_ignore_ascii_case(path));
        self.lab.configurations().find(has_it).map(|files| files.locate(path))
    }

    /// `file:line` of a provisioner in any of the lab's configurations.
    pub fn provisioner(&self) -> Option<&str> {
        self.configs.iter().find_map(Config::provisioner)
    }

    pub(super) fn uses_cloud(&self) -> bool {
        self.configs.iter().any(|config| config.cloud() != CloudUse::None)
    }

    /// `files` must be the lab's own, and not a copy.
    pub(super) fn config(&self, files: &Files) -> &Config {
        let position = self.lab.configurations().position(|own| std::ptr::eq(own, files));
        &self.configs[position.expect("every configuration of a lab is vetted")]
    }
}
