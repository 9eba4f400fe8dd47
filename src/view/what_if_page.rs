//! The result of a save: what changed since the last one, the causes, and the engine's own plan.

use std::path::Path;

use super::engine_text::{Length, engine_text};
use super::explanation::cause_tree;
use super::scene_page::typed;
use super::{GLUE, Line, Page, Tone};
use crate::grade::{Run, action_label};
use crate::runner::{Entry, EntryChange, Experiment, Outcome, PlanDifference, Premise, Since};
use crate::terraform::plan::Action;

/// More changes than this are counted, so that the causes stay near.
const MOST_ENTRIES: usize = 20;
/// A shorter line of the engine's prose ends where it was meant to.
const FULL_ROW: usize = 60;

const UNDONE: &str = "**The apply is undone.** State and the practice cloud are as they were before it. \
Your files did not change. Real Terraform has no undo: a destroyed object and its data are gone.";

pub fn result(experiment: &Experiment) -> Page {
    let apply = match &experiment.last_apply {
        Some(Ok(run)) => applied(run),
        Some(Err(error)) => failure("Nothing was applied.", &format!("{error:#}")),
        None => Page::default(),
    };
    let outcome = match &experiment.outcome {
        None => premise(&experiment.premise),
        Some(Outcome::Failed(said)) => failure("There is no plan. Fix this, and save again.", said),
        Some(Outcome::Planned(planned, difference)) => {
            let first = match difference {
                Some((since, difference)) => what_changed(*since, difference),
                None => premise(&experiment.premise),
            };
            Page::of_parts([first, causes(&planned.run), plan(&planned.run)])
        }
    };
    Page::of_parts([apply, outcome])
}

fn premise(premise: &Premise) -> Page {
    if premise.is_sandbox {
        return Page::of_markdown("Edit, and save. Each save shows the real plan. No real cloud is used.");
    }
    let mut text = "This is a copy of the step. Edit, and save. The lab does not change.".to_owned();
    if let Some(line) = premise.replaced_line() {
        text = format!("{text} The step ran `{line}`. Here you plan on the folder as it was before that.");
    }
    for line in premise.setup_lines() {
        text = format!("{text} `{line}` has run first, as in the step.");
    }
    if premise.was_locked {
        text.push_str(" Nobody holds the lock on this copy.");
    }
    Page::of_markdown(&text)
}

fn failure(headline: &str, said: &str) -> Page {
    Page::of_parts([Line::new(Tone::Bad, headline).into(), engine_text(said, Length::Whole)])
}

fn applied(run: &Run) -> Page {
    if run.failed() {
        return failure("The apply failed. Any change that it made stays, until you undo it.", &run.output);
    }
    let summary = run.output.lines().rfind(|line| line.contains(" complete! "));
    Line::new(Tone::Good, summary.unwrap_or("The plan is applied.")).into()
}

fn what_changed(since: Since, difference: &PlanDifference) -> Page {
    let mut page = Page::of_markdown(if since == Since::Undo { UNDONE } else { "" });
    let heading = match since {
        Since::Save => "Since the last save",
        Since::Failure => "Since the last good plan",
        Since::Apply => "Since the plan that you applied",
        Since::Undo => "Since the plan before the undo",
    };
    let [was, now] =
        difference.summaries.each_ref().map(|line| line.trim_start_matches("Plan: ").trim_end_matches('.'));
    if difference.entries.is_empty() && was == now {
        let words = if difference.is_same_text {
            "the plan is the same."
        } else {
            "the changes are the same, but other text in the plan is different."
        };
        page.heading(format!("{heading}: {words}"));
        return page;
    }
    page.heading(heading);
    for (address, change) in difference.entries.iter().take(MOST_ENTRIES) {
        page.add(entry_change(address, change).indented(2).hanging(2));
    }
    if let Some(more @ 1..) = difference.entries.len().checked_sub(MOST_ENTRIES) {
        page.add(Line::new(Tone::Faint, format!("and {more} more")).indented(2));
    }
    let summary =
        |words: &str, tone, counts| Line::new(Tone::Plain, words).then(tone, counts).indented(2).hanging(10);
    if was == now {
        page.add(summary("Plan: still ", Tone::Plain, now));
    } else {
        page.add(summary("Plan: was ", Tone::Plain, was)).add(summary("      now ", Tone::Strong, now));
    }
    page
}

fn entry_change(address: &str, change: &EntryChange) -> Line {
    let line = Line::new(Tone::Strong, address);
    match change {
        EntryChange::Action([was, now]) => {
            let tone = match now.as_ref().map(|entry| &entry.action) {
                Some(action) if action.destroys() => Tone::Bad,
                Some(Action::Create) => Tone::Good,
                _ => Tone::Strong,
            };
            line.then(Tone::Plain, format!(": was{GLUE}{}, now{GLUE}", label(was.as_ref())))
                .then(tone, label(now.as_ref()))
        }
        EntryChange::Values(entry, names) => {
            let line =
                line.then(Tone::Plain, format!(": still{GLUE}{}, with a different ", label(Some(entry))));
            if names.is_empty() {
                return line.then(Tone::Plain, "value");
            }
            line.inline(&format!("`{}`", names.join("`, `")))
        }
    }
}

fn label(entry: Option<&Entry>) -> String {
    let Some(entry) = entry else { return "not in the plan".replace(' ', GLUE) };
    let action = match (&entry.action, entry.is_output) {
        (Action::Create, true) => "+ add",
        (Action::Update, true) => "~ change",
        (Action::Delete, true) => "- remove",
        (action, _) => action_label(action),
    };
    let moved = entry.moved_from.as_ref().map(|from| format!(" (moved from {from})")).unwrap_or_default();
    format!("{}{moved}{}", action.replace(' ', GLUE), if entry.is_imported { " (imported)" } else { "" })
}

fn causes(run: &Run) -> Page {
    let (tree, mut page): (Page, _) = (cause_tree(&run.explanation).collect(), Page::default());
    if !tree.is_empty() {
        page.heading("Why").append(tree);
    }
    page
}

fn plan(run: &Run) -> Page {
    let mut page = Page::from(typed(&run.line, Tone::Strong));
    page.append(engine_text(&unwrapped(&run.output), Length::Whole));
    page
}

/// The engine breaks its paragraphs for 78 columns, which would leave ragged rows in a narrower pane.
fn unwrapped(output: &str) -> String {
    let is_prose = |line: &str| line.starts_with(char::is_alphabetic);
    let lines: Vec<&str> = output.lines().collect();
    let paragraphs = lines.chunk_by(|line, next| is_prose(line) && line.len() > FULL_ROW && is_prose(next));
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n")
}

/// For those who edit in another window.
pub fn folder(path: &Path) -> Line {
    Line::new(Tone::Faint, "Saves from any editor are planned too. The files are in ")
        .then(Tone::Plain, path.display().to_string())
}
