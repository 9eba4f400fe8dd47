//! A bare `planlab`: the first lab on the first launch, and after that the home screen.

use anyhow::Result;

use super::context::{Context, ensure_terminal};
use super::json::GradedDocument;
use crate::learning::{CourseMap, Results, Route};
use crate::terminal::Session;
use crate::view::{Page, progress_page};

const AFTER_THE_FIRST_LAUNCH: &str = "If you know some Terraform, `planlab placement` finds where to start.";

pub fn run(context: &Context) -> Result<()> {
    ensure_terminal("planlab run LAB --answers FILE")?;
    let (pack, mut log, engine) = context.pack_log_and_engine()?;
    let map = CourseMap::new(&pack, Some(&engine.release));
    let is_first = log.standing().is_new();
    // A program that asks for JSON expects the questions, and no menu.
    let has_home = !is_first && !context.wants_json();
    if !has_home && log.standing().next_lab(&map.order).is_none() {
        let document = GradedDocument { engine: &engine.release, results: &Results::default() };
        return context.print(&document, &Page::plain(progress_page::whats_next(log.standing(), &map.order)));
    }
    let mut session = Session::open(context.environment(&engine), Some(&mut log))?;
    if has_home {
        session.home(&map, &|lab, ask| context.check_lab(lab, ask))?;
    } else {
        session.play_route(&map, Route::Course, &|lab, ask| context.check_lab(lab, ask))?;
    }
    let results = session.close();
    let mut farewell = progress_page::whats_next(log.standing(), &map.order);
    if is_first && map.has_practice() {
        farewell = format!("{farewell}\n{AFTER_THE_FIRST_LAUNCH}");
    }
    context.finish(&engine, &results, Some(farewell))
}
