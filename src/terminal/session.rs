//! A sitting at the terminal: it joins the runner, the screen and the log.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result};

use super::screen::{Header, Screen};
use super::{Environment, Next};
use crate::lab::{Lab, Prose};
use crate::learning::Results;
use crate::learning::drill::Recipe;
use crate::learning::progress::{Log, Standing};
use crate::runner::{CheckedLab, Runner, Scene};
use crate::view::{self, Line, Page, Tone};

/// A wait shorter than this passes with nothing shown.
const UNNOTICED: Duration = Duration::from_millis(30);

/// Checks a lab. It is given a way to ask whether the pack is trusted.
pub type CheckLab<'c> = &'c dyn Fn(&Arc<Lab>, &dyn Fn(&str) -> Result<bool>) -> Result<CheckedLab>;

pub struct Session<'a> {
    pub(super) environment: Environment<'a>,
    pub(super) screen: Screen,
    /// `try` keeps no progress.
    pub(super) log: Option<&'a mut Log>,
    pub(super) results: Results,
    pub(super) missed_drills: Vec<Recipe>,
    /// What to leave on the terminal afterwards.
    pub(super) parting: Vec<String>,
}

/// The step that the learner is on.
pub(super) struct CurrentStep<'a> {
    pub lab: &'a Lab,
    pub header: Header,
    pub prose: Prose<'a>,
    pub scene: Scene,
}

impl<'a> Session<'a> {
    pub fn open(environment: Environment<'a>, log: Option<&'a mut Log>) -> Result<Self> {
        Ok(Self {
            environment,
            screen: Screen::enter()?,
            log,
            results: Results::default(),
            missed_drills: Vec::new(),
            parting: Vec::new(),
        })
    }

    /// Plays a lab that is no part of a course, and has no recap.
    pub fn play_exercise(&mut self, lab: &CheckedLab) -> Result<()> {
        let (runner, count) = (self.start(lab, 0), lab.lab.steps.len());
        self.play_steps(lab, 0, runner, &|step| header(&lab.lab, format!("step {} of {count}", step + 1)))
            .map(drop)
    }

    /// Gives the terminal back, and says how it went.
    pub fn close(self) -> Results {
        drop(self.screen);
        if self.results.score.total > 0 {
            view::tell(&format!(
                "This time: {} answers right, on {}.",
                self.results.score, self.environment.engine.release
            ));
        }
        for message in &self.parting {
            view::tell(message);
        }
        self.results
    }

    pub(super) fn start(&self, lab: &CheckedLab, first: usize) -> Runner {
        let own = self.log.as_ref().map(|log| lab.played_by(self.environment.home, log.pack()));
        Runner::start(own.unwrap_or_else(|| lab.clone()), self.environment.engine, first)
    }

    /// Only `try` has no log, and it plays nothing that asks for one.
    pub(super) fn standing(&self) -> &Standing {
        self.log.as_deref().expect("a course keeps progress").standing()
    }

    pub(super) fn play_steps(
        &mut self,
        lab: &CheckedLab,
        first: usize,
        mut runner: Runner,
        header_of: &dyn Fn(usize) -> Header,
    ) -> Result<Next> {
        for index in first..lab.lab.steps.len() {
            if self.play_step(lab, index, &mut runner, header_of(index))? == Next::Quit {
                return Ok(Next::Quit);
            }
        }
        Ok(Next::Continue)
    }

    pub(super) fn play_step(
        &mut self,
        checked: &CheckedLab,
        index: usize,
        runner: &mut Runner,
        header: Header,
    ) -> Result<Next> {
        let (lab, step) = (&*checked.lab, &checked.lab.steps[index]);
        let prose = lab.prose(step, Some(&self.environment.engine.release));
        self.record(|log| log.opened(lab, step))?;
        self.wait_for(runner, &header, prose.story)?;
        let current = &CurrentStep { lab, header, prose, scene: runner.scene()? };
        if step.task().is_some() { self.work(checked, current) } else { self.predict(current, runner) }
    }

    /// A shell or an editor that will not start is no reason to end the lab.
    pub(super) fn show_error(&self, current: &CurrentStep, error: &Error) -> Result<()> {
        self.screen.browse(&current.header, Line::new(Tone::Bad, format!("{error:#}")).into())
    }

    pub(super) fn wait_for(&self, runner: &mut Runner, header: &Header, story: &str) -> Result<()> {
        if runner.is_ready_within(UNNOTICED) {
            return Ok(());
        }
        let activity = format!("Running {}", self.environment.engine.release);
        self.screen.show_until(header, Page::of_markdown(story), &activity, &mut || {
            runner.is_ready_within(UNNOTICED)
        })
    }

    pub(super) fn record(&mut self, write: impl FnOnce(&mut Log) -> Result<()>) -> Result<()> {
        self.log.as_deref_mut().map_or(Ok(()), write)
    }
}

pub(super) fn header(lab: &Lab, position: String) -> Header {
    Header { title: format!("{} · {}", lab.track_title, lab.title), position }
}
