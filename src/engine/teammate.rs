use std::io::{PipeWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Engine, PROMPT};
use crate::lab::Command;
use crate::system::process::{Cancel, Running};

/// A real apply that is waiting at its prompt, and so holds the state lock.
pub struct Teammate {
    // Dropped first: the end of its input makes the engine give up, and unlock, by itself.
    keyboard: PipeWriter,
    running: Running,
}

impl Engine {
    pub fn start_teammate(&self, folder: &Path, command: &Command, cancel: &Cancel) -> Result<Teammate> {
        let arguments: Vec<&str> = [command.verb.name(), "-no-color"]
            .into_iter()
            .chain(command.flags.iter().map(String::as_str))
            .collect();
        let (input, keyboard) = std::io::pipe().context("cannot make a pipe")?;
        let engine = self.with_environment(&command.environment);
        let running = engine.launcher.job((self.path(), &arguments), folder, cancel).start(input.into())?;
        if !running.wait_for_output(PROMPT)? {
            bail!(
                "`{}` was to wait at its prompt, but it {}\nAn apply holds the lock only if it has something to change",
                self.line(command),
                running.finish()?.describe()
            );
        }
        Ok(Teammate { keyboard, running })
    }
}

impl Teammate {
    /// Kills the apply, so that it can neither save state nor unlock. With `after_text`, it gets a yes first.
    pub fn crash(mut self, after_text: Option<&str>) -> Result<()> {
        if let Some(text) = after_text {
            writeln!(self.keyboard, "yes").context("the apply that held the lock has gone")?;
            if !self.running.wait_for_output(text)? {
                bail!(
                    "the apply was to crash when it printed `{text}`, but it {}\nIt needs a slow call that is still under way then",
                    self.running.finish()?.describe()
                );
            }
        }
        self.running.kill()
    }

    /// Answers the prompt, and waits for the apply to end.
    pub fn answer(mut self, approves: bool) -> Result<()> {
        writeln!(self.keyboard, "{}", if approves { "yes" } else { "no" })
            .context("the apply that held the lock has gone")?;
        let finished = self.running.finish()?;
        if approves && finished.code != Some(0) {
            bail!("the apply that held the lock {}", finished.describe());
        }
        Ok(())
    }
}
