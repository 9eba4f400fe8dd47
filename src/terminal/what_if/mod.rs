//! "What if?" and the sandbox: the learner edits, and every save shows the real plan.

mod bench;
mod editor;
mod in_lines;
mod layout;
mod on_screen;
mod open_file;

use std::sync::Arc;

use anyhow::Result;

use super::screen::{Header, Screen};
use super::{Environment, is_interruption, is_plain};
use crate::runner::{Experiment, Premise, Work};
use crate::view::{Line, Page, Tone};
use crate::workspace::Home;
use bench::Bench;

const RECORDED: &str = "**\"What if?\" is not available in this step.**\n\n\
This plan is a recording. planlab does not run its configuration, so it cannot make a new plan from your edits.\n\n\
To try your own edits on the practice cloud, run `planlab sandbox`.";

/// Returns to the verdict, whatever goes wrong.
pub(super) fn from_step(screen: &Screen, header: &Header, premise: Option<&Arc<Premise>>) -> Result<()> {
    let Some(premise) = premise else { return screen.browse(header, Page::of_markdown(RECORDED)) };
    let header =
        &Header { title: format!("What if? · {}", header.title), position: header.position.clone() };
    let played = Home::locate()
        .and_then(|home| Experiment::open(&home, premise.clone()))
        .and_then(|experiment| play(screen, header, experiment));
    show_any_error(screen, header, played)
}

/// The sandbox, on a screen that is already open. It is an error if another planlab has it open.
pub(super) fn sandbox(screen: &Screen, environment: Environment) -> Result<()> {
    let header = Header { title: "Sandbox".to_owned(), position: environment.engine.release.to_string() };
    play(screen, &header, Experiment::open(environment.home, Premise::sandbox(environment.engine)?.into())?)
}

/// The sandbox, on a screen of its own.
pub fn sandbox_alone(environment: Environment) -> Result<()> {
    sandbox(&Screen::enter()?, environment)
}

fn play(screen: &Screen, header: &Header, experiment: Experiment) -> Result<()> {
    let mut bench = Bench::new(screen, header, experiment);
    let played = if is_plain() { in_lines::play(&mut bench) } else { on_screen::play(&mut bench) };
    let is_sandbox = bench.experiment.premise.is_sandbox;
    if bench.experiment.work() == Some(Work::Applying) {
        screen.say_afterwards("You left during an apply, so none of it was kept.".to_owned());
    }
    let path = bench.experiment.path();
    let message = if is_sandbox {
        format!("`planlab sandbox` continues from here. Your files are in {}", path.display())
    } else {
        format!("Your edits from \"What if?\" are kept in {}", path.display())
    };
    if bench.experiment.close() {
        screen.say_afterwards(message);
    } else {
        screen.take_back(&message);
    }
    played
}

/// Shows an error as a page to come back from. Only Ctrl-C goes further.
pub(super) fn show_any_error(screen: &Screen, header: &Header, result: Result<()>) -> Result<()> {
    match result {
        Err(error) if !is_interruption(&error) => screen
            .browse(header, format!("{error:#}").lines().map(|line| Line::new(Tone::Bad, line)).collect()),
        result => result,
    }
}
