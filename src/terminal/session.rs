//! A sitting at the terminal: it joins the runner, the screen and the log.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result};

use super::screen::{Header, Screen};
use super::{Environment, Next, ask_for_trust};
use crate::lab::{Lab, Prose};
use crate::learning::Results;
use crate::learning::drill::Drill;
use crate::learning::progress::{Log, Standing};
use crate::runner::{CheckedLab, Runner, Scene};
use crate::view::{self, Line, Page, Tone, verdict_page};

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
            parting: Vec::new(),
        })
    }

    /// Plays from step `first`. A lab that keeps progress ends with its recap.
    pub fn play_lab(&mut self, lab: &CheckedLab, first: usize) -> Result<()> {
        let runner = self.start(lab, first);
        if self.play_steps(lab, first, runner)? == Next::Continue && self.log.is_some() {
            self.recap(&lab.lab, None)?;
        }
        Ok(())
    }

    /// Plays one lab after another, from where the learner stopped.
    pub fn play_course(&mut self, course: &[&Arc<Lab>], check: CheckLab) -> Result<()> {
        let next =
            |standing: &Standing| standing.next_lab(course).map(|lab| (lab, standing.resume_step(lab)));
        let (mut place, mut head_start) = (self.standing().and_then(next), None);
        while let Some((lab, step)) = place {
            let checked = check(lab, &|warning| self.screen.suspended(|| ask_for_trust(warning))?)?;
            let runner = head_start.take().unwrap_or_else(|| self.start(&checked, step));
            if self.play_steps(&checked, step, runner)? == Next::Quit {
                break;
            }
            place = self.standing().and_then(next);
            // The next lab is set up while the recap is read, unless that would need consent.
            head_start =
                place.and_then(|(lab, step)| Some(self.start(&check(lab, &|_| Ok(false)).ok()?, step)));
            if self.recap(lab, place.map(|(lab, _)| &**lab))? == Next::Quit {
                break;
            }
        }
        Ok(())
    }

    pub fn play_drills(&mut self, drills: &[Drill]) -> Result<()> {
        let labs =
            drills.iter().map(|drill| CheckedLab::new(drill.lab.clone())).collect::<Result<Vec<_>>>()?;
        let mut missed = Vec::new();
        for (index, mut runner) in Runner::one_ahead(labs.clone(), self.environment.engine).enumerate() {
            let wrong_before = self.results.score.wrong();
            let next =
                self.play_step(&labs[index], 0, &mut runner, format!("{} of {}", index + 1, labs.len()))?;
            missed.extend(
                (self.results.score.wrong() > wrong_before).then(|| format!("  {}", drills[index].recipe)),
            );
            if next == Next::Quit {
                break;
            }
        }
        if !missed.is_empty() {
            let again = if drills.iter().all(|drill| drill.recipe.review) {
                "To see the ones that you missed again:"
            } else {
                "`planlab drill --missed` has new variants of what you missed. To see the same ones again:"
            };
            self.parting.extend([again.to_owned()].into_iter().chain(missed));
        }
        Ok(())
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

    fn start(&self, lab: &CheckedLab, first: usize) -> Runner {
        let own = self.log.as_ref().map(|log| lab.played_by(self.environment.home, log.pack()));
        Runner::start(own.unwrap_or_else(|| lab.clone()), self.environment.engine, first)
    }

    fn standing(&self) -> Option<&Standing> {
        self.log.as_deref().map(Log::standing)
    }

    fn play_steps(&mut self, lab: &CheckedLab, first: usize, mut runner: Runner) -> Result<Next> {
        let count = lab.lab.steps.len();
        for index in first..count {
            if self.play_step(lab, index, &mut runner, format!("step {} of {count}", index + 1))?
                == Next::Quit
            {
                return Ok(Next::Quit);
            }
        }
        Ok(Next::Continue)
    }

    fn play_step(
        &mut self,
        checked: &CheckedLab,
        index: usize,
        runner: &mut Runner,
        position: String,
    ) -> Result<Next> {
        let (lab, step) = (&*checked.lab, &checked.lab.steps[index]);
        let (header, prose) =
            (header(lab, position), lab.prose(step, Some(&self.environment.engine.release)));
        self.record(|log| log.opened(lab, step))?;
        self.wait_for(runner, &header, prose.story)?;
        let current = &CurrentStep { lab, header, prose, scene: runner.scene()? };
        if step.task().is_some() { self.work(checked, current) } else { self.predict(current, runner) }
    }

    fn recap(&self, lab: &Lab, next: Option<&Lab>) -> Result<Next> {
        let passed = self.standing().map_or(0, |standing| standing.steps_passed(lab));
        let page = verdict_page::recap(lab.recap(&self.environment.engine.release), passed, lab.steps.len());
        let onward = next.map_or_else(|| "finish".to_owned(), |next| format!("next lab: {}", next.title));
        self.screen.ask_next(&header(lab, "recap".to_owned()), page, [&onward, "quit"])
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

fn header(lab: &Lab, position: String) -> Header {
    Header { title: format!("{} · {}", lab.track_title, lab.title), position }
}
