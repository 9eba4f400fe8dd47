//! How one plan differs from the one before it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::grade::Run;
use crate::terraform::plan::{Action, Change, Object};

pub struct PlanDifference {
    /// By address. An output is `output.NAME`.
    pub entries: Vec<(String, EntryChange)>,
    /// The engine's `Plan:` line, before and now.
    pub summaries: [String; 2],
    /// Whether the engine printed the same, which also covers warnings and drift.
    pub is_same_text: bool,
}

pub enum EntryChange {
    /// What it was and what it is now. `None` if that plan has no entry for it.
    Action([Option<Entry>; 2]),
    /// The action is the same. These attributes have other values, or none are named for an output.
    Values(Entry, Vec<String>),
}

/// What a plan does to one object or output.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub action: Action,
    pub moved_from: Option<String>,
    pub is_imported: bool,
    pub is_output: bool,
}

impl PlanDifference {
    pub(super) fn between(before: &Run, now: &Run) -> Self {
        let (old, new) = (entries(before), entries(now));
        let addresses: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        let compare = |address: &String| match [old.get(address), new.get(address)] {
            [Some((was, old)), Some((is, new))] if was == is => {
                let (old, new) = (values(old), values(new));
                let names = if is.is_output { Vec::new() } else { differing_attributes(&old, &new) };
                (old != new && is.action != Action::NoOp).then(|| EntryChange::Values(is.clone(), names))
            }
            sides => Some(EntryChange::Action(sides.map(|side| side.map(|(entry, _)| entry.clone())))),
        };
        let summary = |run: &Run| run.events.summary.as_ref().map(|summary| summary.line.clone());
        Self {
            entries: addresses.into_iter().filter_map(|at| Some((at.clone(), compare(at)?))).collect(),
            summaries: [before, now].map(|run| summary(run).unwrap_or_default()),
            is_same_text: before.output == now.output,
        }
    }
}

fn entries(run: &Run) -> BTreeMap<String, (Entry, &Change)> {
    let Some(plan) = &run.plan else { return BTreeMap::new() };
    let entry = |change: &Change, moved_from, is_output| Entry {
        action: change.action.clone(),
        moved_from,
        is_imported: change.importing.is_some(),
        is_output,
    };
    let resources = plan.resource_changes.iter().filter(|resource| !resource.address.is_ephemeral());
    let resources = resources.map(|resource| {
        let object = Object { address: resource.address.clone(), deposed: resource.deposed.is_some() };
        let moved_from = resource.previous_address.as_ref().map(ToString::to_string);
        (object.to_string(), (entry(&resource.change, moved_from, false), &resource.change))
    });
    let outputs = (plan.output_changes.iter())
        .map(|(name, change)| (format!("output.{name}"), (entry(change, None, true), change)));
    resources.chain(outputs).collect()
}

fn values(change: &Change) -> [Value; 3] {
    [change.before.value(), change.after.value(), change.after_unknown.value()]
}

/// Only their names, since a value may be sensitive.
fn differing_attributes(old: &[Value; 3], new: &[Value; 3]) -> Vec<String> {
    let names: BTreeSet<&String> =
        old.iter().chain(new).filter_map(Value::as_object).flat_map(|map| map.keys()).collect();
    let differs = |name: &&String| old.iter().zip(new).any(|(old, new)| old.get(name) != new.get(name));
    names.into_iter().filter(differs).cloned().collect()
}
