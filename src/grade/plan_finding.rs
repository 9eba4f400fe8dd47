//! Answers that come from a plan's JSON.

use serde_json::{Value, json};

use super::Answer;
use super::finding::Finding;
use crate::plan::{
    Action, Address, AttributePath, Change, Knowledge, Object, Owner, Plan, ResourceChange, Summary,
    ValuePath,
};

pub fn action(plan: &Plan, object: &Object) -> Finding {
    let Some((index, entry)) = plan.change_of(object) else {
        return not_in_plan(plan, object);
    };
    let finding = Finding::new(Answer::word(entry.change.action.word()), describe(entry));
    cite_entry(finding, index, entry)
}

pub fn raw_actions(plan: &Plan, object: &Object) -> Finding {
    let mut finding = action(plan, object);
    if let Some((_, entry)) = plan.change_of(object) {
        finding.actual = Answer::word(json!(entry.change.action.verbs()).to_string());
    }
    finding
}

pub fn forced_by(plan: &Plan, address: &Address) -> Finding {
    let object = address.clone().into();
    let paths = plan.change_of(&object).map_or(&[][..], |(_, entry)| &entry.change.replace_paths);
    let paths: Vec<String> = paths.iter().map(AttributePath::to_string).collect();
    let actual = if paths.is_empty() { "nothing".to_owned() } else { paths.join(", ") };
    Finding { actual: Answer::Word(actual), ..action(plan, &object) }
}

fn not_in_plan(plan: &Plan, object: &Object) -> Finding {
    let moved =
        (plan.resource_changes.iter()).find(|entry| entry.previous_address.as_ref() == Some(&object.address));
    let fact = match moved {
        Some(entry) => format!("The object has moved, so the plan lists it as `{}`.", entry.address),
        None if object.address.is_data => "The plan lists a data source only when its read has to wait for the apply.".to_owned(),
        None => "The plan has no entry for this address. That is how it treats a block with no instances, and whatever `-target`, `-exclude`, `-destroy` or `-refresh-only` leaves out.".to_owned(),
    };
    Finding::new(Answer::word("absent"), fact).citing("resource_changes", format!("(no entry for {object})"))
}

fn cite_entry(finding: Finding, index: usize, entry: &ResourceChange) -> Finding {
    let field = |name: &str| format!("resource_changes[{index}].{name}");
    let mut finding = finding.citing(field("change.actions"), json!(entry.change.action.verbs()));
    if let Some(key) = &entry.deposed {
        finding = finding.citing(field("deposed"), json!(key));
    }
    if let Some(reason) = &entry.action_reason {
        finding = finding.citing(field("action_reason"), json!(reason));
    }
    if !entry.change.replace_paths.is_empty() {
        let paths: Value = entry.change.replace_paths.iter().map(AttributePath::to_json).collect();
        finding = finding.citing(field("change.replace_paths"), paths);
    }
    finding
}

fn describe(entry: &ResourceChange) -> String {
    let reason = entry.action_reason.as_deref().and_then(reason_in_words);
    let mut sentence = match (&entry.change.action, reason) {
        (Action::Forget, _) => "A `removed` block drops it from state without destroying it.".to_owned(),
        (_, Some(reason)) => reason.to_owned(),
        (action, None) if action.replaces() => describe_forcing(&entry.change),
        (Action::Create, None) => "The configuration declares it and state does not have it.".to_owned(),
        (Action::Update, None) => {
            "It differs from state, but in no argument that forces replacement.".to_owned()
        }
        (Action::Delete, None) if entry.deposed.is_some() => {
            "It is left over from a create-first replacement that did not finish.".to_owned()
        }
        (Action::Delete, None) => "State has it, and this plan is not meant to keep it.".to_owned(),
        (Action::NoOp, None) => "Nothing that the engine compares differs from state.".to_owned(),
        (action, None) => format!("The plan gives its action as `{}`.", action.word()),
    };
    if entry.change.action == Action::ReplaceCreateFirst {
        sentence +=
            " `create_before_destroy`, here or on something that depends on it, puts the create first.";
    }
    match &entry.previous_address {
        Some(previous) => format!("It has moved here from `{previous}`. {sentence}"),
        None => sentence,
    }
}

fn describe_forcing(change: &Change) -> String {
    let Some(path) = change.replace_paths.first() else {
        return "The plan replaces it and names no argument.".to_owned();
    };
    match change.knowledge(path) {
        Knowledge::Unknown(_) => {
            format!("`{path}` is unknown until the apply, and that argument forces replacement.")
        }
        _ => format!("`{path}` changes, and that argument forces replacement."),
    }
}

fn reason_in_words(reason: &str) -> Option<&'static str> {
    Some(match reason {
        "replace_because_tainted" => "It is tainted: an earlier apply did not finish creating it.",
        "replace_by_request" => "The `-replace` flag asks for it.",
        "replace_by_triggers" => "Something in its `replace_triggered_by` list changes.",
        "delete_because_no_resource_config" => "State has it, and no block declares it any more.",
        "delete_because_no_module" => "The module instance that held it is gone.",
        "delete_because_count_index" => "Its index is beyond the new `count`.",
        "delete_because_each_key" => "Its key is no longer in `for_each`.",
        "delete_because_wrong_repetition" => {
            "Its key no longer fits the block, which has gained or lost `count` or `for_each`."
        }
        "delete_because_no_move_target" => "No block declares the address that it moved to.",
        "read_because_config_unknown" => "One of its arguments is unknown, so the read waits for the apply.",
        "read_because_dependency_pending" => {
            "Something it depends on is changing, so the read waits for the apply."
        }
        "read_because_check_nested" => "It is inside a `check` block, so it is read again during the apply.",
        _ => return None,
    })
}

pub fn value(plan: &Plan, at: &ValuePath, word_for_known: fn(&Value) -> String) -> Finding {
    let located = match &at.owner {
        Owner::Resource(address) => (plan.change_of(&address.clone().into()))
            .map(|(index, entry)| (format!("resource_changes[{index}].change"), &entry.change)),
        Owner::Output(name) => {
            plan.output_changes.get(name).map(|change| (format!("output_changes.{name}"), change))
        }
    };
    let Some((root, change)) = located else {
        return Finding::new(Answer::word("absent"), "The plan has no entry for what would hold this value.")
            .citing(at.to_string(), "(no entry in resource_changes or output_changes)");
    };
    let knowledge = change.knowledge(&at.path);
    let (word, fact) = match &knowledge {
        Knowledge::Known(value) => (word_for_known(value), format!("The plan holds it: `{value}`.")),
        Knowledge::Unknown(from) if *from == at.path => {
            ("unknown".to_owned(), "The plan marks it as not known until the apply.".to_owned())
        }
        Knowledge::Unknown(from) => {
            let whole = ValuePath { owner: at.owner.clone(), path: from.clone() };
            (
                "unknown".to_owned(),
                format!("All of `{whole}` is unknown until the apply, and so is anything inside it."),
            )
        }
        Knowledge::Null => {
            ("null".to_owned(), "It is `null` in `after`, and `after_unknown` does not mark it.".to_owned())
        }
        Knowledge::Absent => {
            ("absent".to_owned(), "It is not in `after`, and `after_unknown` does not mark it.".to_owned())
        }
    };
    let mask_path = if let Knowledge::Unknown(from) = &knowledge { from } else { &at.path };
    Finding::new(Answer::Word(word), fact)
        .citing_if_present(at.path.under(format!("{root}.after")), at.path.find(&change.after))
        .citing_if_present(
            mask_path.under(format!("{root}.after_unknown")),
            mask_path.find(&change.after_unknown),
        )
}

pub fn summary(summary: &Summary) -> Finding {
    let counts = summary.counts;
    Finding::new(
        Answer::Counts(counts),
        "A create is one add, an update one change, and a destroy one destroy. A replacement is one add and one destroy. Nothing else counts.",
    )
    .citing("change_summary.changes", json!({"add": counts.add, "change": counts.change, "remove": counts.destroy}))
}

pub fn summary_line(of: &Summary) -> Finding {
    let line = of.line.trim_start_matches("Plan: ").trim_end_matches('.');
    Finding { actual: Answer::word(line), ..summary(of) }
}
