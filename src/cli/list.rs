use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::grade::Concept;
use crate::lab::Lab;
use crate::learning::progress::Status;
use crate::view::{Line, Page, Tone};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  planlab list\n  planlab list moved\n  planlab list \"data source\"")]
pub struct Arguments {
    /// Show only the labs that have all of these in their topic, keywords, concepts, title or id
    words: Vec<String>,
}

#[derive(Serialize)]
struct ListDocument<'a> {
    labs: Vec<ListedLab<'a>>,
}

#[derive(Serialize)]
struct ListedLab<'a> {
    id: &'a str,
    track: &'a str,
    title: &'a str,
    topic: Option<&'a str>,
    keywords: &'a [String],
    kinds: Vec<&'a str>,
    status: Status,
    known: bool,
    minutes: usize,
    essential: bool,
    elective: bool,
    unavailable: Option<String>,
    concepts: BTreeSet<&'a Concept>,
    steps: Vec<&'a str>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let pack = context.pack()?;
    let log = context.log(&pack)?;
    let found: Vec<_> = pack.load_labs()?.into_iter().filter(|lab| lab.matches(&arguments.words)).collect();
    let release = context.release_for(found.iter().copied());
    let id_width = found.iter().map(|lab| lab.id.len()).max().unwrap_or(0) + 2;
    let subject = |lab: &Lab| lab.topic_or_title().replace('`', "");
    let subject_width = found.iter().map(|lab| subject(lab).chars().count()).max().unwrap_or(0) + 2;

    let (mut labs, mut page) = (Vec::new(), Page::default());
    for track in found.chunk_by(|left, right| left.track == right.track) {
        let heading = Line::new(Tone::Strong, &track[0].track_title);
        page.gap().add(heading.then(Tone::Faint, format!(" ({})", track[0].track)));
        for lab in track {
            let status = log.standing().status(lab);
            let obstacle = release.as_ref().and_then(|release| lab.obstacle(release));
            let (tone, note) = match (&obstacle, status) {
                (Some(obstacle), _) => (Tone::Bad, obstacle.as_str()),
                (None, Status::Done) => (Tone::Good, "✔ done"),
                (None, _) if log.standing().is_known(lab) => (Tone::Good, "✔ known"),
                (None, Status::New) if pack.is_elective(lab) => (Tone::Faint, "elective"),
                (None, Status::New) => (Tone::Plain, ""),
                (None, Status::Started) => (Tone::Strong, "started"),
                (None, Status::Played) => (Tone::Plain, "played"),
            };
            let essential = if pack.is_essential(lab) { '*' } else { ' ' };
            let line =
                Line::new(Tone::Faint, format!("{essential}{} ", if is_hands_on(lab) { '+' } else { ' ' }));
            page.add(
                line.column(Tone::Key, &lab.id, id_width)
                    .column(Tone::Plain, subject(lab), subject_width)
                    .then(tone, note)
                    .hanging(4),
            );
            labs.push(ListedLab {
                id: &lab.id,
                track: &lab.track,
                title: &lab.title,
                topic: lab.topic.as_deref(),
                keywords: &lab.keywords,
                kinds: lab.kinds(),
                status,
                known: log.standing().is_known(lab),
                minutes: lab.minutes(),
                essential: pack.is_essential(lab),
                elective: pack.is_elective(lab),
                unavailable: obstacle,
                concepts: lab.steps.iter().flat_map(|step| &step.concepts).collect(),
                steps: lab.steps.iter().map(|step| step.name.as_str()).collect(),
            });
        }
    }
    let closing = if found.is_empty() {
        format!(
            "No lab matches “{}”. Try fewer words, or `planlab list` for all of them.",
            arguments.words.join(" ")
        )
    } else {
        let legend = [
            (labs.iter().any(|lab| lab.essential), "* the essentials, which `planlab` plays first. "),
            (found.iter().any(|lab| is_hands_on(lab)), "+ has a hands-on step. "),
            (
                labs.iter().any(|lab| lab.status == Status::Played),
                "A lab is played when every step is answered, and done when every step is right. ",
            ),
            (labs.iter().any(|lab| lab.elective), "An elective is played only when you name it. "),
            (true, "`planlab run ID` plays any lab or track."),
        ];
        legend.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
    };
    page.gap().add(Line::new(Tone::Faint, closing));
    context.print(&ListDocument { labs }, &page)
}

fn is_hands_on(lab: &Lab) -> bool {
    lab.steps.iter().any(|step| step.task().is_some())
}
