//! What the home screen starts besides labs.

use anyhow::{Context, Result};
use crossterm::event::KeyCode;

use super::home::Home;
use super::pane::Pane;
use super::screen::Header;
use super::{Next, Session, interview, quiz_screens, what_if};
use crate::learning::Route;
use crate::learning::drill::{
    Drill, DrillOptions, Selection, USUAL_DRILLS, USUAL_REVIEWS, fresh_seed, reviews,
};
use crate::learning::progress::{Knowledge, now};
use crate::learning::quiz::{Level, Paper, QuizReport, StudyRequest, WrittenTally};
use crate::view::{Length, Line, Page, Tone, course_page, progress_page, quiz_report};

const NO_LOG: &str = "this sitting keeps no progress";
/// If fewer are due, new ones make up the round.
const FEWEST_WRITTEN: usize = 5;
const LEVELS: &str = "**A quiz is a practice interview of ten questions. Which level?**

- **junior**: the actions of a plan, unknown values, saved plans, `count` and drift
- **mid**: also lifecycle arguments, refactoring, state and flags
- **senior**: also modules, providers, failed applies, and a review of real size";

impl Home<'_, '_, '_> {
    pub(super) fn drill(&mut self) -> Result<()> {
        let knowledge = Knowledge::of(self.map.pack, self.session.standing());
        let drills = DrillOptions::fresh().choose(Selection::Due, USUAL_DRILLS, &knowledge)?;
        self.session.play_drills(&drills).map(drop)
    }

    pub(super) fn review(&mut self) -> Result<()> {
        let drills =
            reviews(fresh_seed()).take(USUAL_REVIEWS).map(Drill::generate).collect::<Result<Vec<_>>>()?;
        self.session.play_drills(&drills).map(drop)
    }

    pub(super) fn placement(&mut self) -> Result<()> {
        match self.session.place(self.map, fresh_seed(), "start there")? {
            Some((_, Next::Continue)) => return self.play(Route::Course),
            Some((_, Next::Quit)) => {}
            None => {
                self.notice = Some(course_page::UNFINISHED_PLACEMENT.to_owned());
            }
        }
        Ok(())
    }

    pub(super) fn progress(&mut self) -> Result<()> {
        let log = self.session.log.as_deref().context(NO_LOG)?;
        let knowledge = Knowledge::of(self.map.pack, log.standing());
        let page =
            progress_page::whole(self.map, &knowledge, &knowledge.repeated_mistakes(), &log.review_tally()?);
        self.show("Your progress", page)
    }

    pub(super) fn quiz(&mut self) -> Result<()> {
        let Some(level) = self.ask_for_a_level()? else { return Ok(()) };
        let Session { screen, log, environment, .. } = &mut *self.session;
        let (paper, log) =
            (Paper::set(level, fresh_seed(), Paper::USUAL_COUNT)?, log.as_deref_mut().context(NO_LOG)?);
        let Some((responses, timed_out)) = interview::hold(screen, &paper, environment.engine, log, None)?
        else {
            return Ok(());
        };
        let report = QuizReport::conclude(&paper, &responses, timed_out, (self.map.pack, log))?;
        self.notice = Some(format!("Just now: {} answers right in the quiz.", report.graded));
        self.show("Quiz report", quiz_report::report(&report, Length::Brief))
    }

    fn ask_for_a_level(&self) -> Result<Option<Level>> {
        let (screen, pane) = (&self.session.screen, &mut Pane::new(Page::of_markdown(LEVELS)));
        let keys = [("[j]", "junior"), ("[m]", "mid"), ("[s]", "senior"), ("q", "home")];
        loop {
            return Ok(
                match screen.read_key(&titled("Quiz"), pane, &Line::of_keys(keys, Tone::Plain).into())? {
                    KeyCode::Char('j') => Some(Level::Junior),
                    KeyCode::Char('m') => Some(Level::Mid),
                    KeyCode::Char('s') => Some(Level::Senior),
                    KeyCode::Char('q') | KeyCode::Esc => None,
                    _ => continue,
                },
            );
        }
    }

    pub(super) fn study(&mut self) -> Result<()> {
        let log = self.session.log.as_deref_mut().context(NO_LOG)?;
        let count = WrittenTally::of(&log.standing().ratings, now()).due.max(FEWEST_WRITTEN);
        let questions =
            StudyRequest { count: Some(count), ..StudyRequest::default() }.scheduled(self.map.pack, log)?;
        let report = quiz_screens::study(&self.session.screen, &questions, log)?;
        if report.rated.is_empty() {
            Ok(())
        } else {
            self.show("Written questions", quiz_report::study_report(&report))
        }
    }

    fn show(&self, title: &str, page: Page) -> Result<()> {
        self.session.screen.browse(&titled(title), page)
    }

    pub(super) fn sandbox(&mut self) -> Result<()> {
        what_if::sandbox(&self.session.screen, self.session.environment)
    }
}

pub(super) fn titled(title: &str) -> Header {
    Header { title: title.to_owned(), position: String::new() }
}
