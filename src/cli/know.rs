use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::learning::CourseMap;
use crate::text::counted;
use crate::view::{Page, progress_page};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab know rename stale-plan   two labs
  planlab know basics              every lab of a track
  planlab know rename --undo       put it back into your course")]
pub struct Arguments {
    /// The ids of labs or tracks
    #[arg(required = true, value_name = "LAB|TRACK")]
    names: Vec<String>,
    /// Take the mark away, whether you, a placement or a quiz made it
    #[arg(long)]
    undo: bool,
}

#[derive(Serialize)]
struct KnowDocument<'a> {
    labs: Vec<&'a str>,
    known: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let pack = context.pack()?;
    let mut log = context.log(&pack)?;
    let map = CourseMap::new(&pack, context.release_for(pack.labs()).as_ref());
    // Every name is checked first, so that a mistake in one changes nothing.
    let mut labs = Vec::new();
    for name in &arguments.names {
        match map.track(name).filter(|_| pack.names_only_a_track(name)) {
            Some(track) => labs.extend(&track.labs),
            None => labs.push(pack.lab(name)?),
        }
    }
    let mut seen = std::collections::HashSet::new();
    labs.retain(|lab| seen.insert(&lab.id));
    labs.iter().try_for_each(|lab| log.mark_known(lab, !arguments.undo))?;
    let count = counted(labs.len(), "lab");
    let mut page = Page::plain(if arguments.undo {
        format!("Took the mark away from {count}.")
    } else {
        format!("Marked {count} as known. The course passes over what you know, and drills can ask about it.")
    });
    page.append(Page::plain(progress_page::whats_next(log.standing(), &map.order)));
    context.print(
        &KnowDocument { labs: labs.iter().map(|lab| lab.id.as_str()).collect(), known: !arguments.undo },
        &page,
    )
}
