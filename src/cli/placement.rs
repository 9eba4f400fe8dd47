use anyhow::{Result, ensure};
use serde::Serialize;

use super::context::Context;
use super::json::GradedDocument;
use crate::lab::Pack;
use crate::learning::drill::fresh_seed;
use crate::learning::progress::{Log, Placement};
use crate::learning::{CourseMap, Route};
use crate::terminal::{self, Next, Session};
use crate::view::{Page, course_page, progress_page};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  planlab placement")]
pub struct Arguments {
    /// Ask the same questions every time, as long as the answers are the same
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct PlacementDocument<'a> {
    #[serde(flatten)]
    graded: GradedDocument<'a>,
    placement: Option<Placement>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    ensure!(
        terminal::is_interactive(),
        "there is no terminal to ask the questions on, and each depends on the answers before it. \
         Run this in one, or mark what you know with `planlab know LAB`"
    );
    let pack = Pack::built_in()?;
    let (mut log, engine) = (Log::open(&context.home, &pack.name)?, context.engine()?);
    let map = CourseMap::new(&pack, Some(&engine.release));
    let mut session = Session::open(context.environment(&engine), Some(&mut log))?;
    let onward = if context.wants_json() { "finish" } else { "start there" };
    let placed = session.place(&map, arguments.seed.unwrap_or_else(fresh_seed), onward)?;
    if matches!(placed, Some((_, Next::Continue))) && !context.wants_json() {
        session.play_route(&map, Route::Course, &|lab, ask| context.check_lab(lab, ask))?;
    }
    let results = session.close();
    let mut page =
        if placed.is_none() { Page::plain(course_page::UNFINISHED_PLACEMENT) } else { Page::default() };
    page.append(Page::plain(progress_page::whats_next(log.standing(), &map.order)));
    let graded = GradedDocument { engine: &engine.release, results: &results };
    context.print(&PlacementDocument { graded, placement: placed.map(|(placement, _)| placement) }, &page)
}
