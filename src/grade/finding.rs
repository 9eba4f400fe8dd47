//! Reads the true answer to a question out of an observation.

use std::fmt::Display;

use serde_json::Value;

use super::{Answer, Observation, Topic, outcome, plan_finding, state_finding};

/// A field of the engine's output that decided an answer.
#[derive(Debug)]
pub struct Evidence {
    pub field: String,
    pub value: String,
}

#[derive(Debug)]
pub struct Finding {
    pub actual: Answer,
    /// What happened, as a sentence or two of Markdown.
    pub fact: String,
    pub evidence: Vec<Evidence>,
}

impl Finding {
    pub(super) fn new(actual: Answer, fact: impl Into<String>) -> Self {
        Self { actual, fact: fact.into(), evidence: Vec::new() }
    }

    pub(super) fn citing(mut self, field: impl Into<String>, value: impl Display) -> Self {
        self.evidence.push(Evidence { field: field.into(), value: value.to_string() });
        self
    }

    pub(super) fn citing_if_present(self, field: impl Into<String>, value: Option<&Value>) -> Self {
        match value {
            Some(value) => self.citing(field, value),
            None => self.citing(field, "(not there)"),
        }
    }
}

/// `None` when the question is about a plan and the plan failed.
pub fn find(topic: &Topic, seen: &Observation) -> Option<Finding> {
    let plan = seen.planned().map(|(_, plan)| plan);
    let summary = seen.planned().and_then(|(run, _)| run.events.summary.as_ref());
    Some(match topic {
        Topic::Action(object) => plan_finding::action(plan?, object),
        Topic::RawActions(object) => plan_finding::raw_actions(plan?, object),
        Topic::ForcedBy(address) => plan_finding::forced_by(plan?, address),
        Topic::Value(at) => plan_finding::value(plan?, at, |_| "known".to_owned()),
        Topic::PlannedValue(at) => plan_finding::value(plan?, at, as_text),
        Topic::Summary => plan_finding::summary(summary?),
        Topic::SummaryLine => plan_finding::summary_line(summary?),
        Topic::ExitCode => outcome::exit_code(seen.runs.last()?),
        Topic::Outcome => outcome::ending(seen.runs.last()?),
        Topic::FirstFailure => outcome::first_failure(&seen.runs),
        Topic::Approval => outcome::approval(&seen.runs),
        Topic::WritesState => state_finding::written(seen),
        Topic::Id(address) => state_finding::id(seen, address),
        Topic::InState(object) => state_finding::presence(&seen.after, object),
        Topic::StateValue(at) => state_finding::value(&seen.after, at),
    })
}

/// A value as a choice spells it: a string without its quotes, anything else as JSON.
pub(super) fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
