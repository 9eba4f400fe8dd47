//! What the home screen starts besides labs. Each is what its command does with no options.

use anyhow::{Context, Result};

use super::Next;
use super::home::Home;
use super::screen::Header;
use crate::learning::Route;
use crate::learning::drill::{Drill, DrillOptions, Selection, USUAL_DRILLS, USUAL_REVIEWS, fresh_seed, reviews};
use crate::learning::progress::Knowledge;
use crate::view::progress_page;

impl Home<'_, '_, '_> {
    pub(super) fn drill(&mut self) -> Result<()> {
        let knowledge = Knowledge::of(self.map.pack, self.session.standing());
        let drills = DrillOptions::fresh().choose(Selection::Due, USUAL_DRILLS, &knowledge)?;
        self.session.play_drills(&drills).map(drop)
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let drills = reviews(fresh_seed()).take(USUAL_REVIEWS).map(Drill::generate).collect::<Result<Vec<_>>>()?;
        self.session.play_drills(&drills).map(drop)
    }

    pub(super) fn placement(&mut self) -> Result<()> {
        match self.session.place(self.map, fresh_seed(), "start there")? {
            Some((_, Next::Continue)) => return self.play(Route::Course),
            Some((_, Next::Quit)) => {}
            None => self.notice = Some("The placement was not finished, so your start is unchanged.".to_owned()),
        }
        Ok(())
    }

    pub(super) fn progress(&mut self) -> Result<()> {
        let log = self.session.log.as_deref().context("there is no progress to show")?;
        let knowledge = Knowledge::of(self.map.pack, log.standing());
        let page = progress_page::whole(self.map, &knowledge, &knowledge.repeated_mistakes(), &log.review_tally()?);
        self.session.screen.browse(&Header { title: "Your progress".to_owned(), position: String::new() }, page)
    }

    pub(super) fn quiz(&mut self) -> Result<()> { todo!() }
    pub(super) fn study(&mut self) -> Result<()> { todo!() }
    pub(super) fn sandbox(&mut self) -> Result<()> { todo!() }
}
