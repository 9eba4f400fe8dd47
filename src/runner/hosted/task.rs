//! One hands-on step, as a whole class shares it.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::record::Record;
use super::{file_names, left_out};
use crate::engine::Engine;
use crate::lab::{Lab, Prose, Step, Task, TaskKind};
use crate::runner::{CheckedLab, Judge, Scene};
use crate::terraform::plan::Product;
use crate::text::Files;
use crate::workspace::{Snapshot, is_saved_plan};

pub struct HostedTask {
    pub(super) judge: Arc<Judge>,
    /// A copy of each case's plan, in a gate step.
    samples: Files,
    pub(super) fingerprint: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostedFile {
    pub path: String,
    /// `None` for a file that is not text, such as a saved plan.
    pub text: Option<String>,
    pub is_editable: bool,
}

impl HostedTask {
    /// `engine` runs everything that a learner writes. A gate's cases are planned here, once.
    pub fn new(checked: &CheckedLab, step: usize, scene: &Scene, engine: &Engine) -> Result<Self> {
        let name = &checked.lab.steps[step].name;
        checked.lab.steps[step].task().with_context(|| format!("`{name}` is not a hands-on step"))?;
        if let Some(reason) = left_out(checked, step) {
            bail!("`{name}` cannot be done in a browser: {reason}");
        }
        // The instructor's trust in the pack does not extend to what learners write.
        let checked = checked.clone().with_consent(None);
        // Errors then name a file as the learner knows it.
        let start = Snapshot {
            files: scene.snapshot.files.clone().under(&Files::default()),
            ..scene.snapshot.clone()
        };
        let judge = Judge::new(&checked, step, &engine.with_sealed_jq(), start)?;
        let (samples, fingerprint) = (judge.samples()?, checked.lab.fingerprint(step).to_string());
        Ok(Self { judge: judge.into(), samples, fingerprint })
    }

    pub fn lab(&self) -> &Lab {
        self.judge.lab()
    }

    pub fn step(&self) -> &Step {
        self.judge.step()
    }

    /// Its kind, its goals, and the file to open first.
    pub fn task(&self) -> &Task {
        self.judge.task()
    }

    /// Its story, hints and explanation.
    pub fn prose(&self) -> Prose<'_> {
        self.lab().prose(self.step(), Some(&self.judge.engine.release))
    }

    pub fn product(&self) -> Product {
        self.judge.engine.release.product
    }

    /// The whole folder at the start, with its state.
    pub fn start(&self) -> &Files {
        &self.judge.start.files
    }

    /// What a learner sees before their first save.
    pub fn files(&self) -> Vec<HostedFile> {
        self.shown(self.start())
    }

    pub fn takes_commands(&self) -> bool {
        self.task().kind == TaskKind::Operate
    }

    pub(super) fn is_editable(&self, path: &str) -> bool {
        file_names::check_editable(self.task(), path).is_ok()
    }

    /// The file to open comes first, and then the others that can be edited.
    pub(super) fn shown(&self, files: &Files) -> Vec<HostedFile> {
        let all = files.iter().chain(self.samples.iter()).filter(|(path, _)| file_names::is_shown(path));
        let mut shown: Vec<HostedFile> = all
            .map(|(path, bytes)| {
                let is_editable = self.is_editable(path);
                let text = str::from_utf8(bytes).ok().filter(|_| is_editable || !is_saved_plan(bytes));
                let is_editable = is_editable && text.is_some();
                HostedFile { path: path.to_owned(), text: text.map(str::to_owned), is_editable }
            })
            .collect();
        shown.sort_by_key(|file| (file.path != self.task().edit, !file.is_editable));
        shown
    }

    pub(super) fn first_record(&self) -> Record {
        let start = &self.judge.start;
        // A host that starts again plays the lab again, and gets other ids. State that commands change must
        // still be compared with the state that it came from.
        let own_start = self.takes_commands().then(|| start.clone());
        Record { fingerprint: self.fingerprint.clone(), now: start.clone(), own_start, ..Record::default() }
    }

    /// Where no command is run, only the files that can be edited are the learner's.
    pub(super) fn renew(&self, kept: &mut Snapshot) {
        let own = kept.files.filtered(|path, _| self.is_editable(path));
        *kept = self.judge.start.clone();
        kept.files = own.under(&kept.files.filtered(|path, _| !self.is_editable(path)));
    }
}
