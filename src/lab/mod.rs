//! The lab, pack and answers formats: loading them, and saying where they are wrong.

mod answers;
mod ask_entry;
mod built_in;
mod command;
mod fingerprint;
mod folders;
mod gate;
mod gate_entry;
mod lesson;
mod listed;
mod manifest;
mod minutes;
mod own_plan;
mod pack;
mod plan_flags;
mod recording;
mod review;
mod search;
mod setup_entry;
mod step;
mod step_entry;
mod task;
mod task_entry;
mod track;
mod variant;

use std::collections::BTreeMap;

pub use answers::Answers;
pub use built_in::embedded;
pub use command::{Command, Grammar};
pub use fingerprint::Fingerprint;
pub use folders::state_file;
pub use gate::{Gate, GateOutput, Policy, Program, SAMPLES};
pub use lesson::Prose;
pub use manifest::{PROVIDERS_FILE, cloud_declaration};
pub use pack::Pack;
pub use recording::Recording;
pub use review::Review;
pub use step::{Activity, Ask, Hidden, Prediction, Setup, SetupEvent, Step};
pub use step_entry::check_name;
pub use task::{SampleFix, Task, TaskKind, Trial};
pub use track::{Milestone, Track};

use anyhow::{Context, Result, bail};

use crate::grade::{Concept, Kind, Topic};
use crate::terraform::config::PRACTICE_FOLDER;
use crate::terraform::plan::{Object, Release, Requirement};
use crate::text::{Files, one_of};

/// A short story in steps. Built-in labs, packs and `try` all become one of these.
#[derive(Debug, Default)]
pub struct Lab {
    pub id: String,
    pub track: String,
    pub track_title: String,
    /// The story's name, which stands above the steps and so must give no answer away.
    pub title: String,
    /// What it teaches, in Markdown. It is for lists, and is never shown beside a question.
    pub topic: Option<String>,
    /// More words that it can be found by.
    pub keywords: Vec<String>,
    /// The tags of each step that has none of its own.
    pub concepts: Vec<Concept>,
    /// The files, and perhaps the state, that the story starts from.
    pub start: Files,
    pub steps: Vec<Step>,
    requires: Option<Requirement>,
    /// Named sets of releases for which the lesson or the solution differs.
    variants: BTreeMap<String, Requirement>,
    lesson: lesson::Lesson,
    /// By variant. The general solution is under `None`.
    solutions: BTreeMap<Option<String>, Answers>,
}

/// Starts the id of a generated lab. No folder can have such a name.
pub const GENERATED: &str = "drill/";

impl Lab {
    /// Loads a lab that has no solution, from the files of its folder.
    pub fn of_files(id: &str, folder: &Files) -> Result<Self> {
        manifest::load(id, folder, &Files::default())
    }

    /// In Markdown.
    pub fn topic_or_title(&self) -> &str {
        self.topic.as_deref().unwrap_or(&self.title)
    }

    pub fn step_index(&self, name: &str) -> Result<usize> {
        self.steps.iter().position(|step| step.name.eq_ignore_ascii_case(name)).with_context(|| {
            let names = one_of(self.steps.iter().map(|step| &step.name));
            format!("`{}` has no step `{name}`. Use {names}", self.id)
        })
    }

    /// The objects whose edit the next step asks for, if that step has the same plan as this one.
    pub fn edits_asked_after(&self, step: usize) -> Vec<Object> {
        let Some(next @ Step { activity: Activity::Predict(prediction), .. }) = self.steps.get(step + 1)
        else {
            return Vec::new();
        };
        let asked: Vec<Object> = prediction
            .topics()
            .filter(|topic| topic.kind() == Kind::Edit)
            .filter_map(Topic::object)
            .collect();
        let recorded = |step: &Step| step.recording().map(|recording| recording.text().text);
        let is_same_plan = || {
            !next.setup.iter().any(|setup| matches!(setup.event, SetupEvent::Files(_)))
                && recorded(&self.steps[step]) == recorded(next)
        };
        if asked.is_empty() || is_same_plan() { asked } else { Vec::new() }
    }

    /// The last fix step before this step, which is where its `own_fix` comes from.
    pub fn fix_before(&self, step: usize) -> Option<usize> {
        self.steps[..step].iter().rposition(|step| step.task().is_some_and(|task| task.kind == TaskKind::Fix))
    }

    /// Whether anything about this lab depends on which engine runs it.
    pub fn depends_on_release(&self) -> bool {
        self.requires.is_some() || !self.variants.is_empty()
    }

    /// Whether any answer or goal depends on what a command prints.
    pub fn asks_about_text(&self) -> bool {
        self.steps.iter().any(|step| match &step.activity {
            Activity::Predict(prediction) => prediction.topics().any(|topic| topic.kind() == Kind::Prints),
            Activity::HandsOn(task) => task
                .goals
                .iter()
                .flat_map(|goal| &goal.expectations)
                .any(|expected| expected.kind() == Kind::Prints),
        })
    }

    /// The kinds of step that it has, in the order in which they first come.
    pub fn kinds(&self) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        for kind in self.steps.iter().map(Step::kind) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds
    }

    /// The story of a lab with one step, such as a drill.
    pub fn first_story(&self) -> &str {
        self.prose(&self.steps[0], None).story
    }

    /// All that happens before a question, or before a goal is judged.
    fn events(&self) -> impl Iterator<Item = &SetupEvent> {
        let trials = self.steps.iter().filter_map(Step::task).flat_map(|task| &task.trials);
        let setups = self
            .steps
            .iter()
            .flat_map(|step| &step.setup)
            .chain(trials.clone().flat_map(|trial| &trial.setup));
        setups.map(|setup| &setup.event).chain(trials.filter_map(|trial| trial.base.as_ref()))
    }

    pub fn holds_a_lock(&self) -> bool {
        self.events().any(|event| matches!(event, SetupEvent::Hold(_)))
    }

    pub fn has_practice_backend(&self) -> bool {
        !self.start.folder(PRACTICE_FOLDER).is_empty()
    }

    /// Whether a `workspace` command comes before a question or a goal.
    pub fn uses_workspaces(&self) -> bool {
        let in_setup = self.events().filter_map(|event| match event {
            SetupEvent::Run { command, .. } => Some(command),
            _ => None,
        });
        let asked_about = self.steps.iter().flat_map(|step| match &step.activity {
            Activity::Predict(prediction) => &prediction.commands[..],
            Activity::HandsOn(_) => &[],
        });
        in_setup.chain(asked_about).any(|command| command.verb.is_about_workspaces())
    }

    /// Every set of files that an engine may be run on.
    pub fn configurations(&self) -> impl Iterator<Item = &Files> {
        let edits = self
            .events()
            .filter_map(|event| if let SetupEvent::Files(files) = event { Some(files) } else { None });
        std::iter::once(&self.start).chain(edits)
    }

    /// A task's solutions and wrong fixes. One written for a variant takes the place of its namesake.
    pub fn sample_fixes<'t>(&self, task: &'t Task, release: Option<&Release>) -> Vec<&'t SampleFix> {
        variant::choose(&task.sample_fixes, &self.variants_for(release), |fix| {
            (fix.variant.as_deref(), &fix.name)
        })
    }

    /// Why this lab cannot run on a release, if it cannot.
    pub fn obstacle(&self, release: &Release) -> Option<String> {
        let requires = self.requires.as_ref().filter(|requires| !requires.admits(release))?;
        Some(format!("needs {requires}, and the engine is {release}"))
    }

    pub fn ensure_runs_on(&self, release: &Release) -> Result<()> {
        match self.obstacle(release) {
            Some(obstacle) => bail!("`{}` {obstacle}. Choose another engine with --engine", self.id),
            None => Ok(()),
        }
    }

    /// The positions of its predict and review steps, which need no terminal.
    pub fn predictions(&self) -> Vec<usize> {
        (0..self.steps.len()).filter(|step| self.steps[*step].task().is_none()).collect()
    }

    pub fn ensure_predictions(&self) -> Result<Vec<usize>> {
        Some(self.predictions()).filter(|steps| !steps.is_empty()).with_context(|| {
            format!("`{}` has no questions, only hands-on steps. `planlab check {0}` judges those", self.id)
        })
    }

    pub fn prose(&self, step: &Step, release: Option<&Release>) -> Prose<'_> {
        self.lesson.prose(&step.name, &self.variants_for(release))
    }

    /// What the lesson leaves the learner with, in Markdown.
    pub fn recap(&self, release: &Release) -> &str {
        self.lesson.prose(lesson::RECAP, &self.variants_for(Some(release))).story
    }

    /// The answers that the lesson was written for. They never decide a verdict.
    pub fn solution(&self, release: Option<&Release>) -> Option<&Answers> {
        let variants = self.variants_for(release).into_iter().map(|name| Some(name.to_owned()));
        variants.chain([None]).find_map(|variant| self.solutions.get(&variant))
    }

    fn variants_for(&self, release: Option<&Release>) -> Vec<&str> {
        (self.variants.iter())
            .filter(|(_, releases)| release.is_some_and(|release| releases.admits(release)))
            .map(|(name, _)| name.as_str())
            .collect()
    }
}
