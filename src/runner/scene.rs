use std::sync::Arc;

use super::Premise;
use crate::cloud::model::World;
use crate::grade::{NUMBER_KEYS, Question, Rule};
use crate::lab::Hidden;
use crate::terraform::config::StatePlace;
use crate::terraform::plan::State;
use crate::text::Files;
use crate::workspace::Snapshot;

/// What the learner may see before answering. It holds no answer.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are facts that have nothing to do with each other")]
pub struct Scene {
    /// The step's position in its lab.
    pub step: usize,
    pub happenings: Vec<SetupShown>,
    /// The configuration that the commands will see.
    pub files: Files,
    pub state: Arc<State>,
    pub state_place: StatePlace,
    /// The commands asked about, as a person would type them.
    pub commands: Vec<String>,
    /// What they printed, in a step that is about reading it.
    pub output: Option<String>,
    /// How many addresses are in play, which no count in the summary can exceed.
    pub address_count: usize,
    pub questions: Vec<Question>,
    pub hidden: Vec<Hidden>,
    /// The whole folder, with state and saved plans, just before the commands.
    pub snapshot: Snapshot,
    pub has_modules: bool,
    /// The practice cloud, in a lab that uses it.
    pub world: Option<World>,
    /// Whether a teammate holds the state lock.
    pub is_locked: bool,
    /// The team's rules, in a review.
    pub policy: Arc<[Rule]>,
    /// Says how the plan was recorded, if it was.
    pub recording: Option<String>,
    /// Whether it is read as a description, a diff and a plan.
    pub is_pull_request: bool,
    /// Whether the configuration is the learner's own fix from an earlier step.
    pub is_on_own_fix: bool,
    /// Where "What if?" starts from. A recording has none.
    pub premise: Option<Arc<Premise>>,
}

impl Scene {
    /// Whether it has too many objects to list as choices, or to take in at a glance.
    pub fn is_long(&self) -> bool {
        self.address_count > NUMBER_KEYS
    }

    /// Whether its diff has to be read by file and line, because it is long or a question points into it.
    pub fn needs_line_numbers(&self) -> bool {
        self.is_pull_request && (self.is_long() || self.questions.iter().any(Question::is_searched))
    }

    /// The configuration before the first edit that is shown, and after the last.
    pub fn edited(&self) -> Option<[&Files; 2]> {
        let mut edits = self.happenings.iter().filter_map(|happening| match happening {
            SetupShown::Edited { before, after } => Some([before, after]),
            _ => None,
        });
        let first = edits.next()?;
        Some([first[0], edits.next_back().unwrap_or(first)[1]])
    }
}

/// Something that the learner is told happened first.
pub enum SetupShown {
    Edited { before: Files, after: Files },
    Ran { line: String, headline: Option<String> },
    Note(String),
}
