//! Whether a scenario keeps to what a learner has met. It is decided before any engine runs.

use serde_json::Value;

use super::draft::Draft;
use super::stack::TRIGGERS;
use super::text_of;
use crate::grade::Concept as C;
use crate::learning::progress::Met;

/// Text in a configuration or a command that brings a concept in, whatever the scenario is about.
const SIGNS: &[(&str, C)] = &[
    (" count ", C::Count),
    (" for_each ", C::ForEach),
    ("moved {", C::Moved),
    ("state mv", C::Moved),
    ("import {", C::Import),
    ("state rm", C::Import),
    ("module \"", C::Modules),
    ("\ndata \"", C::DataSources),
    ("create_before_destroy", C::CreateBeforeDestroy),
    ("replace_triggered_by", C::ReplaceTriggeredBy),
    ("ignore_changes", C::IgnoreChanges),
    ("prevent_destroy", C::PreventDestroy),
    ("depends_on", C::DependsOn),
    ("sensitive", C::Secrets),
    (" -replace", C::ReplaceFlag),
    ("taint ", C::ReplaceFlag),
    (" -target", C::Target),
    (" -refresh", C::Refresh),
    (" -detailed-exitcode", C::ExitCodes),
    (" -var", C::Variables),
];

/// The setup entries that bring a concept in.
const EVENTS: [(&str, C); 2] = [("hold", C::State), ("cloud", C::Drift)];

/// `asks` are the questions as `lab.toml` has them.
pub fn fits(draft: &Draft, asks: &[Value], met: &Met) -> bool {
    let script = &draft.script;
    let events = || script.history.iter().chain(&script.sequel);
    let commands =
        events().filter_map(|entry| entry["run"].as_str().map(str::to_owned)).chain(script.commands());
    let text: String =
        draft.files().iter().map(text_of).chain(commands).flat_map(|text| ["\n".to_owned(), text]).collect();
    let tags = asks.iter().filter_map(|ask| C::with_id(ask["concepts"][0].as_str()?));
    let asks_for_the_summary =
        asks.iter().any(|ask| ask["question"].as_str().is_some_and(|text| text.starts_with("summary")));
    let mut concepts =
        (script.concepts.iter().copied().chain(tags).chain(asks_for_the_summary.then_some(C::Summary)))
            .chain(SIGNS.iter().filter(|(sign, _)| text.contains(sign)).map(|row| row.1))
            .chain(
                EVENTS.iter().filter(|(key, _)| events().any(|entry| !entry[key].is_null())).map(|row| row.1),
            );
    concepts.all(|concept| met.has(concept)) && possible_actions(draft).all(|action| met.has_action(action))
}

/// It errs towards more, and only tells apart what the first labs introduce.
fn possible_actions(draft: &Draft) -> impl Iterator<Item = &'static str> {
    let pairs = || draft.before.blocks.iter().zip(&draft.after.blocks);
    let only_adds_and_removes = draft.script.concepts.iter().all(|concept| *concept == C::CreateDestroy);
    // Even a trigger that does not change is a word that only the labs on replacement explain.
    let has_a_trigger =
        pairs().any(|(old, new)| old.items_in(TRIGGERS).chain(new.items_in(TRIGGERS)).count() > 0);
    let destroys = pairs().any(|(old, new)| old.is_declared && !new.is_declared)
        || draft.script.commands().iter().any(|command| command.contains("destroy"));
    let actions = [("update", !only_adds_and_removes), ("replace", has_a_trigger), ("delete", destroys)];
    actions.into_iter().filter_map(|(action, is_possible)| is_possible.then_some(action))
}

/// Takes the actions that nobody has explained yet out of the choices.
pub fn trim_choices(asks: &mut [Value], met: &Met) {
    let is_about_an_action =
        |ask: &&mut Value| ask["question"].as_str().is_some_and(|text| text.starts_with("action "));
    for choices in asks.iter_mut().filter(is_about_an_action).filter_map(|ask| ask["choices"].as_array_mut())
    {
        choices.retain(|choice| choice.as_str().is_some_and(|action| met.has_action(action)));
    }
}
