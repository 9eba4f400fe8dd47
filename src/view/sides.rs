//! How a step's pages are divided between the two sides of a wide screen.

use super::diff::{self, DiffExtent};
use super::engine_text::Length;
use super::{Line, Page, Tone, pull_request, scene_page, verdict_page};
use crate::lab::Hidden;
use crate::runner::{GradedStep, Scene, SetupShown};

#[derive(Clone)]
pub struct Sides {
    pub left: Page,
    pub right: Page,
}

/// The story, what happened and the commands, beside the configuration or the output that is to be read.
pub fn of_scene(story: &str, scene: &Scene) -> Option<Sides> {
    if scene.needs_line_numbers() {
        let mut pages: Vec<Page> = pull_request::tabs(story, scene).into_iter().map(|tab| tab.page).collect();
        return Some(Sides { right: pages.pop()?, left: Page::of_parts(pages) });
    }
    let mut left = Page::of_parts([Page::of_markdown(story), scene_page::rules(&scene.policy)]);
    if scene.output.is_some() || !scene.policy.is_empty() || scene.recording.is_some() {
        left.gap().append(scene_page::setting(scene));
        let right = scene_page::output(scene, Length::Brief);
        return (!right.is_empty()).then_some(Sides { left, right });
    }
    let is_edit = |happening: &&SetupShown| matches!(happening, SetupShown::Edited { .. });
    let edits = scene.happenings.iter().filter(is_edit).count();
    let (mut right, mut number) = (Page::default(), 0);
    // The edit comes first even in a long file, and the rest follows it.
    let is_brief = scene.hidden.contains(&Hidden::UnchangedFiles) || !diff::is_small(&scene.files);
    let extent = if is_brief { DiffExtent::AroundEdits } else { DiffExtent::Whole };
    left.gap();
    for happening in &scene.happenings {
        let shown = scene_page::happenings([happening], extent);
        if is_edit(&happening) {
            number += 1;
            let name = if edits == 1 { "the edit".to_owned() } else { format!("edit {number}") };
            left.add(Line::new(Tone::Faint, format!("# {name} is made (see the right side)")));
            right.heading(format!("The configuration, with {name}"));
            right.append(shown);
        } else {
            left.append(shown);
        }
    }
    let [_, files] = diff::without_boilerplate(&scene.files, &scene.files);
    let listing = diff::listing(&files);
    if (edits == 0 || is_brief) && !listing.is_empty() {
        right.heading(if edits == 0 { "The configuration" } else { "All of the configuration now" });
        right.append(listing);
    }
    left.append(scene_page::state_and_commands(scene));
    (!right.is_empty()).then_some(Sides { left, right })
}

/// The marks and the explanation, beside what the engine printed.
pub fn of_verdict(graded: &GradedStep) -> Sides {
    Sides {
        left: Page::of_parts([verdict_page::explained(graded), verdict_page::what_decided(graded)]),
        right: verdict_page::output(&graded.observation, Length::Brief),
    }
}
