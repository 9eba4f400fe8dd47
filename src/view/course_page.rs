//! The pages between labs: a recap, a finished track, and the start and result of a placement.

use super::{Line, Page, Tone};
use crate::lab::{Lab, Track};
use crate::learning::progress::{Placement, Standing};
use crate::learning::{CourseMap, TrackProgress};
use crate::text::counted;

pub const UNFINISHED_PLACEMENT: &str = "The placement was not finished, so your start is unchanged.";
/// A longer list of concepts is counted, so that the result fits on a small screen.
const MOST_NAMED: usize = 12;

/// How the steps that were missed come back.
#[derive(Clone, Copy)]
pub enum Comeback {
    /// As new variants, before the next lab.
    Now,
    InADrill,
    /// As they are, after the rest of the course.
    Later,
}

pub fn recap(recap: &str, lab: &Lab, standing: &Standing, comeback: Comeback) -> Page {
    let (passed, steps) = (standing.steps_passed(lab), lab.steps.len());
    let mut page = Page::default();
    page.heading("To remember").gap().markdown(recap, 0);
    page.heading(format!("You have passed {passed} of {steps} steps."));
    match comeback {
        Comeback::Now => {
            page.markdown("What you missed comes back now, as a new question on the same idea.", 0)
        }
        Comeback::InADrill => page.markdown("The drill starts with a new question on what you missed.", 0),
        Comeback::Later if passed < steps => page.markdown(
            "You pass a step when all of it is right. The others come back after the remaining labs.",
            0,
        ),
        Comeback::Later => &mut page,
    };
    page
}

pub fn milestone(track: &Track, map: &CourseMap, standing: &Standing) -> Page {
    let name = if track.id == Track::ESSENTIALS {
        "the essentials".to_owned()
    } else {
        format!("the track “{}”", track.title)
    };
    let mut page: Page =
        Line::new(Tone::Good, "✔ ").then(Tone::Strong, format!("You have finished {name}.")).into();
    let whole = TrackProgress::of(&map.order, standing);
    page.add(Line::new(
        Tone::Plain,
        format!("That makes {} of {} in the course.", whole.finished, counted(whole.labs, "lab")),
    ));
    if track.milestone.can_do.is_empty() {
        let topics: Vec<&str> = track.labs.iter().map(|lab| lab.topic_or_title()).collect();
        page.heading("What you have practised").markdown(&list(&topics), 0);
    } else {
        page.heading("You can now").markdown(&list(&track.milestone.can_do), 0);
    }
    let onward = standing.next_lab(&map.order).map(|lab| {
        let (track, topic) = (map.track_on_the_way(lab, standing).title, lab.topic_or_title());
        format!("The course continues in “{track}”, with this topic: {topic}.")
    });
    let ideas: Vec<String> = track.milestone.try_next.iter().cloned().chain(onward).collect();
    if !ideas.is_empty() {
        page.heading("What to try next").markdown(&list(&ideas), 0);
    }
    page
}

fn list(items: &[impl AsRef<str>]) -> String {
    items.iter().map(|item| format!("- {}", item.as_ref())).collect::<Vec<_>>().join("\n")
}

pub fn placement_briefing() -> Page {
    Page::of_markdown(
        "**About ten questions find where you should start.**

- You predict what a command does, and the real engine grades you.
- Each answer decides what is asked next, so some questions will be on things that are new to you.
- Do not guess. If you do not know, press `x` for “not sure”. A hint or the shell counts as “not sure” too.

Most scenarios use `terraform_data`, a built-in resource that creates nothing real. Its `input` changes in \
place, and a change to its `triggers_replace` forces replacement. `?` explains the other terms.",
    )
}

/// `source` is what it was found from, such as "9 questions".
pub fn placement(placed: &Placement, source: &str, map: &CourseMap, standing: &Standing) -> Page {
    let mut page = Page::default();
    if let Some(lab) = standing.next_lab(&map.order) {
        page.heading(format!("You start in “{}”.", lab.track_title));
        page.markdown(&format!("Your next lab is `{}`: {}.", lab.id, lab.topic_or_title()), 0);
    }
    let concepts = match &placed.concepts[..] {
        [] => {
            page.gap().markdown("The course assumes nothing, and its first lab takes a few minutes.", 0);
            return page;
        }
        few if few.len() <= MOST_NAMED => {
            few.iter().map(|concept| concept.title()).collect::<Vec<_>>().join("; ")
        }
        many => format!("{} concepts, which `planlab progress` lists", many.len()),
    };
    let findings = [
        format!("You seem to know: {concepts}."),
        format!(
            "The course passes over {}. You can still play any of them.",
            counted(placed.known_labs.len(), "lab")
        ),
        format!("Drills on what you know start at the difficulty `{}`.", placed.difficulty.name()),
    ];
    page.gap().markdown(&list(&findings), 0).gap().markdown(
        &format!("This is an estimate from {source}. To mark or unmark a lab yourself, open its track on the home screen and press `k`."),
        0,
    );
    page
}
