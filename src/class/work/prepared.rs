//! A hands-on step that is ready for a class.

use std::sync::Arc;

use anyhow::Result;

use super::Verdict;
use crate::class::pages::TaskHtml;
use crate::engine::Engine;
use crate::runner::hosted::{HostedTask, HostedWork};
use crate::runner::{CheckedLab, Scene};
use crate::system::process::Cancel;
use crate::workspace::PrivateCopy;

pub struct PreparedTask {
    pub hosted: Arc<HostedTask>,
    pub html: TaskHtml,
    /// On the work as it begins, which is the same for everybody.
    pub at_start: Arc<Verdict>,
}

impl PreparedTask {
    pub fn new(checked: &CheckedLab, scene: &Scene, confined: &Engine) -> Result<Self> {
        let hosted = Arc::new(HostedTask::new(checked, scene.step, scene, confined)?);
        let nobodys = PrivateCopy::new(confined.scratch(), "start")?;
        let judgement = HostedWork::new(hosted.clone(), nobodys.path()).judge(&Cancel::default())?;
        Ok(Self {
            html: TaskHtml::new(&hosted, scene, &judgement, &confined.release),
            at_start: Verdict::new(&hosted, judgement).into(),
            hosted,
        })
    }
}
