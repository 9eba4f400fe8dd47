//! The map of the course: where to continue, what is due, the tracks, and their labs.

use std::sync::Arc;

use super::progress_page::{what_to_drill, when};
use super::{Line, Page, Tone};
use crate::lab::{Lab, Track};
use crate::learning::progress::{Knowledge, Standing, Status, now};
use crate::learning::quiz::WrittenTally;
use crate::learning::{CourseMap, TrackProgress};
use crate::terraform::plan::Release;
use crate::text::{columns, counted};

const BAR_CELLS: usize = 12;
/// Longer titles and topics, which only another pack has, push the rest of their row along.
const WIDEST_TITLE: usize = 46;

/// Lines, some of which can be chosen.
#[derive(Default)]
pub struct Menu {
    lines: Vec<Line>,
    /// The position of each line that can be chosen.
    choices: Vec<usize>,
}

impl Menu {
    fn choice(&mut self, line: Line) {
        self.choices.push(self.lines.len());
        self.lines.push(line);
    }

    pub fn choice_count(&self) -> usize {
        self.choices.len()
    }

    pub fn line_of(&self, chosen: usize) -> Option<usize> {
        self.choices.get(chosen).copied()
    }

    /// A sign marks the chosen line, since colour may be off.
    pub fn page(&self, chosen: Option<usize>) -> Page {
        let marked = chosen.and_then(|chosen| self.line_of(chosen));
        let signed = self.lines.iter().enumerate().map(|(at, line)| match line {
            line if line.is_blank() => line.clone(),
            line => Line::new(Tone::Key, if marked == Some(at) { "> " } else { "  " })
                .followed_by(line.clone())
                .hanging(4),
        });
        signed.collect()
    }
}

/// The first choice continues the course, and each of the others is a track.
pub fn course(map: &CourseMap, knowledge: &Knowledge) -> Menu {
    let (mut menu, standing) = (Menu::default(), knowledge.standing);
    if let Some(lab) = standing.next_lab(&map.order) {
        let verb = if standing.status(lab) == Status::Played { "Return to" } else { "Continue with" };
        menu.choice(Line::new(Tone::Strong, format!("{verb} “{}”", lab.title)));
        let track = map.track_on_the_way(lab, standing);
        let place = format!("{}, {}", track.title, position(track, lab, Some(standing.resume_step(lab))));
        menu.lines
            .push(Line::new(Tone::Faint, format!("{place}. The lab takes about {} min.", lab.minutes())));
    } else {
        let onward = if map.has_practice() { " Continue with a drill." } else { "" };
        menu.choice(Line::new(Tone::Strong, format!("You have finished every lab.{onward}")));
    }
    menu.lines.extend(map.has_practice().then(|| due(knowledge)));
    menu.lines.push(Line::default());
    track_lines(&map.tracks, standing).for_each(|line| menu.choice(line));
    menu
}

pub(super) fn track_lines<'a>(tracks: &'a [Track], standing: &'a Standing) -> impl Iterator<Item = Line> {
    let width = column_width(tracks.iter().map(|track| track.title));
    tracks.iter().map(move |track| {
        let progress = TrackProgress::of(&track.labs, standing);
        // Any progress shows, and only a finished track has a full bar.
        let cells = (progress.finished * BAR_CELLS / progress.labs.max(1)).max(progress.finished.min(1));
        let line = Line::default()
            .column(Tone::Plain, track.title, width)
            .then(Tone::Good, "█".repeat(cells))
            .then(Tone::Faint, "·".repeat(BAR_CELLS - cells))
            .column(Tone::Plain, format!(" {:2} of {}", progress.finished, progress.labs), 11);
        match progress.labs {
            0 => line.then(Tone::Faint, "nothing to do"),
            _ if progress.is_finished() => line.then(Tone::Good, "✔ finished"),
            _ => line.then(Tone::Faint, format!("{:3} min left", progress.minutes_left)),
        }
    })
}

fn due(knowledge: &Knowledge) -> Line {
    let standing = knowledge.standing;
    let written = Some(WrittenTally::of(&standing.ratings, now()).due).filter(|due| *due > 0);
    let written = written.map(|due| format!("{} (`w`)", counted(due, "written question")));
    let parts: Vec<String> =
        what_to_drill(knowledge).map(|due| format!("{due} (press `d`)")).into_iter().chain(written).collect();
    if !parts.is_empty() {
        return Line::new(Tone::Strong, "Due: ").inline(&parts.join(", "));
    }
    if standing.placement().is_none() && knowledge.scheduled().count() < 2 {
        return Line::default()
            .inline("Do you know some Terraform already? Press `l` to find where to start.");
    }
    let next = knowledge.scheduled().filter_map(|of| of.due_in_days).min();
    let next = next.map(|days| format!(" The next drill is due {}.", when(days)));
    Line::new(Tone::Faint, format!("Nothing is due.{}", next.unwrap_or_default()))
}

/// Such as "lab 3 of 14, step 2 of 4". An elective has no number.
pub fn position(track: &Track, lab: &Lab, step: Option<usize>) -> String {
    let among_labs = track.position_of(lab).map(|at| format!("lab {} of {}", at + 1, track.labs.len()));
    let in_lab =
        step.map_or_else(|| "recap".to_owned(), |step| format!("step {} of {}", step + 1, lab.steps.len()));
    among_labs.into_iter().chain([in_lab]).collect::<Vec<_>>().join(", ")
}

/// The first choice plays the track, and each of the others is one of `labs_of` it.
pub fn track(track: &Track, standing: &Standing, release: &Release) -> Menu {
    let progress = TrackProgress::of(&track.labs, standing);
    let mut menu = Menu::default();
    menu.choice(match progress.labs - progress.finished {
        _ if progress.labs == 0 => {
            Line::new(Tone::Faint, "This track has only electives, or labs for another engine.")
        }
        0 => Line::new(Tone::Strong, "Play this track again"),
        left => Line::new(Tone::Strong, "Play this track").then(
            Tone::Faint,
            format!("   {} left, about {} min", counted(left, "lab"), progress.minutes_left),
        ),
    });
    menu.lines.push(Line::default());
    add_labs(&mut menu, &labs_of(track), standing, release, |lab| track.position_of(lab).is_none());
    menu
}

pub fn labs_of<'p>(track: &Track<'p>) -> Vec<&'p Arc<Lab>> {
    [&track.labs[..], &track.extras].concat()
}

pub fn found(labs: &[&Arc<Lab>], map: &CourseMap, standing: &Standing, release: &Release) -> Menu {
    let mut menu = Menu::default();
    add_labs(&mut menu, labs, standing, release, |lab| map.pack.is_elective(lab));
    if labs.is_empty() {
        menu.lines.push(Line::new(Tone::Plain, "No lab matches. Try fewer words, or another word."));
    }
    menu
}

fn add_labs(
    menu: &mut Menu,
    labs: &[&Arc<Lab>],
    standing: &Standing,
    release: &Release,
    is_elective: impl Fn(&Lab) -> bool,
) {
    let topics: Vec<String> = labs.iter().map(|lab| lab.topic_or_title().replace('`', "")).collect();
    let width = column_width(topics.iter().map(String::as_str));
    for (lab, topic) in labs.iter().zip(&topics) {
        let steps = lab.steps.len();
        let (tone, note) = match standing.status(lab) {
            _ if lab.obstacle(release).is_some() => (Tone::Faint, "needs another engine".to_owned()),
            Status::Done => (Tone::Good, "✔ done".to_owned()),
            _ if standing.is_known(lab) => (Tone::Good, "✔ you know this".to_owned()),
            Status::Played => {
                (Tone::Plain, format!("played, {} of {steps} right", standing.steps_passed(lab)))
            }
            Status::Started => {
                (Tone::Strong, format!("at step {} of {steps}", standing.resume_step(lab) + 1))
            }
            Status::New if is_elective(lab) => (Tone::Faint, "elective".to_owned()),
            Status::New => (Tone::Plain, String::new()),
        };
        let line = Line::default().column(Tone::Plain, topic, width);
        menu.choice(line.then(Tone::Faint, format!("{:2} min  ", lab.minutes())).then(tone, note));
    }
}

fn column_width<'t>(texts: impl Iterator<Item = &'t str>) -> usize {
    texts.map(columns).max().unwrap_or(0).min(WIDEST_TITLE) + 2
}
