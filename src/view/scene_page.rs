//! What the learner reads before answering.

use super::diff::{self, DiffExtent};
use super::engine_text::{Length, engine_text};
use super::line::Anchor;
use super::page::Section;
use super::{Line, Page, Tone, cloud_page, pull_request};
use crate::grade::{Kind, Question, Rule, shortened};
use crate::lab::Hidden;
use crate::runner::{Scene, SetupShown};

/// More objects than this are counted, and listed on the files page.
const MOST_LISTED: usize = 8;
/// Said above the questions that were held back until the others were submitted.
pub const FOLLOW_UP: &str = "What you submitted is final. Now there is a follow-up question.";

pub fn scene(story: &str, scene: &Scene) -> Page {
    if scene.needs_line_numbers() {
        return Page::of_parts(pull_request::tabs(story, scene).into_iter().map(|tab| tab.page));
    }
    Page::of_parts([
        Page::of_markdown(story),
        rules(&scene.policy),
        setting(scene),
        output(scene, Length::Brief),
    ])
}

/// Questions that have the same choices, one after another, list them once.
pub fn questions<'q>(questions: impl IntoIterator<Item = &'q Question>) -> Page {
    let labels = |question: &Question| match &question.choices[..] {
        [] => vec!["? to add, ? to change, ? to destroy".to_owned()],
        _ if question.is_searched() => vec![any_of(question).to_owned()],
        choices => choices.iter().map(|choice| choice.label.clone()).collect(),
    };
    let (after_a_block, asked): (Vec<&Question>, Vec<&Question>) =
        questions.into_iter().partition(|question| question.topic.follows_a_block());
    let mut page = Page::default();
    for alike in asked.chunk_by(|left, right| labels(left) == labels(right)) {
        page.push(Section::Questions(
            alike.iter().map(|question| question.prompt.clone()).collect(),
            labels(alike[0]),
        ));
    }
    if !after_a_block.is_empty() {
        page.markdown("If you block it, say what breaks a rule, and which rule.", 0);
    }
    page
}

/// Stands for choices that are too many to list.
pub fn any_of(question: &Question) -> &'static str {
    match question.topic.kind() {
        Kind::Edit => "an edited line of the diff, as FILE:LINE, or none",
        Kind::Culprit => "an address in the plan, or the command",
        _ => "an address in the plan",
    }
}

pub fn hint(text: &str, number: usize, of: usize) -> Page {
    Section::Notice(format!("Hint {number} of {of}"), text.to_owned()).into()
}

/// The files and what has happened, down to the commands, unless those come with their output.
pub fn setting(scene: &Scene) -> Page {
    let mut page = Page::default();
    if !scene.policy.is_empty() || scene.recording.is_some() {
        let is_brief = scene.hidden.contains(&Hidden::UnchangedFiles);
        let extent = if is_brief { DiffExtent::EditedLines } else { DiffExtent::EditedBlocks };
        page.append(happenings(&scene.happenings, extent));
        if scene.output.is_none() {
            page.append(commands(scene));
        }
        return page;
    }
    if scene.output.is_some() {
        return page;
    }
    // A configuration of real size would push what has happened off the screen. It is on the files page.
    if scene.edited().is_none() && (diff::is_small(&scene.files) || !scene.is_long()) {
        page.append(diff::changes(&scene.files, &scene.files, DiffExtent::Whole)).gap();
    }
    let extent = if scene.hidden.contains(&Hidden::UnchangedFiles) {
        DiffExtent::AroundEdits
    } else {
        DiffExtent::Whole
    };
    page.append(happenings(&scene.happenings, extent));
    page.append(state_and_commands(scene));
    page
}

pub(super) fn state_and_commands(scene: &Scene) -> Page {
    let mut page = Page::default();
    let objects = match scene.state.objects.len() {
        0 => "nothing".to_owned(),
        count if count > MOST_LISTED => format!("{count} objects"),
        _ => scene
            .state
            .objects
            .keys()
            .map(|object| shortened(&object.to_string()))
            .collect::<Vec<_>>()
            .join(", "),
    };
    if !scene.hidden.contains(&Hidden::State) {
        page.add(Line::new(Tone::Faint, format!("# in state now{}: {objects}", place(scene))).hanging(2));
    }
    page.append(commands(scene));
    page
}

/// Says which state is meant, where there can be more than one.
fn place(scene: &Scene) -> String {
    scene.state_place.label().map(|label| format!(" ({label})")).unwrap_or_default()
}

pub fn happenings<'h>(happenings: impl IntoIterator<Item = &'h SetupShown>, extent: DiffExtent) -> Page {
    let mut page = Page::default();
    for happening in happenings {
        match happening {
            SetupShown::Edited { before, after } => {
                page.gap().append(diff::changes(before, after, extent)).gap()
            }
            SetupShown::Ran { line, headline: None } => page.add(typed(line, Tone::Plain)),
            SetupShown::Ran { line, headline: Some(headline) } => {
                page.add(typed(line, Tone::Plain)).add(Line::new(Tone::Faint, headline).indented(2))
            }
            SetupShown::Note(text) => page.add(note(text)),
        };
    }
    page
}

/// The whole configuration and all of state, as the commands will find them.
pub fn files(scene: &Scene) -> Page {
    let mut page = Page::default();
    page.heading("Files").append(diff::listing(&scene.files)).heading(format!("State{}", place(scene)));
    let stamp = (scene.state.stamp.as_ref()).map_or_else(
        || "There is no state file.".to_owned(),
        |stamp| format!("lineage {}, serial {}", stamp.lineage, stamp.serial),
    );
    page.add(Line::new(Tone::Faint, stamp).indented(2));
    for (object, attributes) in &scene.state.objects {
        page.add(Line::new(Tone::Plain, object.to_string()).indented(2));
        // All of it is hidden, since `output` repeats a sensitive `input` without the mark.
        if object.address.is_data || scene.state.sensitive.contains(object) {
            page.add(Line::new(Tone::Faint, "(values hidden)").indented(4));
            continue;
        }
        for (name, value) in attributes.as_object().into_iter().flatten() {
            page.add(
                Line::new(Tone::Faint, format!("{name} = "))
                    .then(Tone::Plain, value.to_string())
                    .indented(4)
                    .hanging(2),
            );
        }
    }
    if let Some(world) = &scene.world {
        page.heading("The practice cloud").append(cloud_page::objects(&world.objects));
    }
    page
}

fn commands(scene: &Scene) -> Page {
    let mut page = recorded(scene.recording.as_deref());
    page.append(asked_about(scene));
    page
}

/// The commands that the questions are about.
pub fn asked_about(scene: &Scene) -> Page {
    scene.commands.iter().map(|line| typed(line, Tone::Strong).anchored(Anchor::Command)).collect()
}

/// The commands and what they printed, in a step that is about reading that. Otherwise nothing.
pub fn output(scene: &Scene, length: Length) -> Page {
    let Some(printed) = &scene.output else { return Page::default() };
    let mut page = commands(scene);
    page.append(engine_text(printed.trim_start_matches('\n'), length));
    page
}

/// Nothing, outside a review.
pub fn rules(rules: &[Rule]) -> Page {
    let mut page = Page::default();
    if !rules.is_empty() {
        let terms = rules.iter().map(|rule| (rule.name.clone(), rule.text.clone()));
        page.markdown("The team's review rules:", 0).push(Section::Terms(terms.collect()));
    }
    page
}

pub fn recorded(label: Option<&str>) -> Page {
    label
        .into_iter()
        .flat_map(str::lines)
        .map(|line| Line::new(Tone::Faint, format!("# {line}")).hanging(2))
        .collect()
}

pub fn note(text: &str) -> Line {
    Line::new(Tone::Strong, format!("# {text}")).hanging(2)
}

pub fn typed(line: &str, tone: Tone) -> Line {
    Line::new(Tone::Faint, "$ ").then(tone, line).hanging(4)
}
