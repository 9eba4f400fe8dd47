//! What has been planned and applied in one copy, so that a plan can be compared with what came before it.

use std::collections::HashMap;

use crate::grade::{Run, Verb};
use crate::lab::Command;
use crate::terraform::config::StatePlace;
use crate::terraform::plan::Stamp;
use crate::text::Files;

#[derive(Default)]
pub struct History<'a> {
    /// Each plan file, and the state it was made from.
    saved_plans: HashMap<String, Option<Stamp>>,
    /// The configuration that each plan file was made from, if the plan covers all of it.
    planned_files: HashMap<String, Option<&'a Files>>,
    /// The command that made each plan file.
    plan_commands: HashMap<String, Command>,
    /// Each state file that a command has used, by its path.
    states: HashMap<String, Applied<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Applied<'a> {
    /// The configuration that the state was last made from, which is what edits are measured against.
    whole: Option<&'a Files>,
    /// The configuration of a later apply that failed after it had changed something.
    partly: Option<&'a Files>,
}

impl<'a> History<'a> {
    /// A state that comes with the first files is taken to have been made from them.
    pub fn new(start: &'a Files) -> Self {
        let path = StatePlace::of(start).unwrap_or_default().path();
        let applied = Applied { whole: start.get(&path).map(|_| start), partly: None };
        Self { states: HashMap::from([(path, applied)]), ..Self::default() }
    }

    /// Says which configuration the state at `place` was made from, if that is known.
    pub fn note_applied(&mut self, place: &StatePlace, whole: Option<&'a Files>) {
        self.states.insert(place.path(), Applied { whole, partly: None });
    }

    pub fn is_saved_plan(&self, name: &str) -> bool {
        self.saved_plans.contains_key(name)
    }

    pub fn command_behind(&self, plan_file: &str) -> Option<&Command> {
        self.plan_commands.get(plan_file)
    }

    pub fn state_files(&self) -> impl Iterator<Item = &String> {
        self.states.keys()
    }

    pub fn note_use(&mut self, place: &StatePlace) {
        self.states.entry(place.path()).or_default();
    }

    /// What edits are measured against. After a failed apply, a retry still has that apply's edits, and a new edit starts from them.
    pub fn before_edits(&self, place: &StatePlace, now: &Files) -> Option<&'a Files> {
        let applied = self.states.get(&place.path())?;
        applied.partly.filter(|files| !std::ptr::eq(*files, now)).or(applied.whole)
    }

    /// `command` ran on `files` and on the state at `place`, which had these stamps before and after.
    pub fn record(
        &mut self,
        (command, run): (&Command, &mut Run),
        (files, place): (&'a Files, &StatePlace),
        [before, after]: [Option<Stamp>; 2],
    ) {
        let whole = Some(files).filter(|_| !command.is_partial());
        let planned =
            command.plan_file.as_ref().map_or(whole, |file| self.planned_files.get(file).copied().flatten());
        let applied = self.states.entry(place.path()).or_default();
        match command.verb {
            Verb::Apply if planned.is_some() && !run.failed() => {
                *applied = Applied { whole: planned, partly: None }
            }
            Verb::Apply if planned.is_some() && before != after => applied.partly = planned,
            _ => {}
        }

        let Some(file) = &command.plan_file else { return };
        if command.verb != Verb::Plan {
            run.stamps = self.saved_plans.get(file).map(|planned| [planned.clone(), before]);
            return;
        }
        if !run.failed() {
            self.planned_files.insert(file.clone(), whole);
            self.plan_commands.insert(file.clone(), command.clone());
        }
        if !run.failed() || run.plan.is_some() || !self.is_saved_plan(file) {
            self.saved_plans.insert(file.clone(), before);
        }
    }
}
