//! Line-mode prompts, and the guard that puts the terminal back as it was.

use anyhow::{Context, Result};
use console::Term;
use rustix::termios::{
    InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

use super::is_plain;
use crate::system::process::{Cleanup, CleanupTask};
use crate::view::{printable, tell};

/// What turns a special key off.
const NO_KEY: u8 = if cfg!(target_os = "linux") { 0 } else { 0xff };

/// Stops echo and line editing and writes `enter`. However planlab ends, `leave` is written and both return.
pub fn take_terminal(enter: &'static str, leave: &'static str) -> Result<Cleanup> {
    change_terminal(enter, leave, |keys| {
        keys.local_modes.remove(LocalModes::ECHO | LocalModes::ICANON);
        // Ctrl-Z would leave the shell on this screen, with no cursor.
        keys.special_codes[SpecialCodeIndex::VSUSP] = NO_KEY;
        // Ctrl-S saves in the editor. On any screen, it would otherwise stop all output.
        keys.input_modes.remove(InputModes::IXON);
    })
}

/// For an editor: a paste arrives whole and as it is, and Ctrl-C is a key.
pub fn take_every_key() -> Result<Cleanup> {
    change_terminal("\x1b[?2004h", "\x1b[?2004l", |keys| {
        keys.input_modes.remove(InputModes::ICRNL);
        keys.local_modes.remove(LocalModes::ISIG | LocalModes::IEXTEN);
    })
}

fn change_terminal(enter: &'static str, leave: &'static str, change: fn(&mut Termios)) -> Result<Cleanup> {
    let ((), cleanup) = Cleanup::start(|| {
        let original = tcgetattr(std::io::stdin()).context("cannot read the terminal's settings")?;
        let mut keys = original.clone();
        change(&mut keys);
        tcsetattr(std::io::stdin(), OptionalActions::Now, &keys)
            .context("cannot change the terminal's settings")?;
        // After a kill, the shell puts the settings back, but not the screen or the cursor.
        let duty = CleanupTask::write(leave);
        let _ = Term::stderr().write_str(enter);
        Ok(((), move || {
            let _ = Term::stderr().write_str(leave);
            drop(duty);
            let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &original);
        }))
    })?;
    Ok(cleanup)
}

pub fn confirm(question: &str, default: bool) -> Result<bool> {
    if is_plain() {
        tell(&format!("{question} {}", if default { "[Y/n]" } else { "[y/N]" }));
        let answer = std::io::stdin().lines().next().transpose()?.map(|line| line.trim().to_lowercase());
        return Ok(
            answer.is_some_and(|answer| if answer.is_empty() { default } else { answer.starts_with('y') })
        );
    }
    let _terminal = take_terminal("", "\x1b[?25h")?;
    let prompt = dialoguer::Confirm::new()
        .with_prompt(printable(question).into_owned())
        .default(default)
        .wait_for_newline(true);
    Ok(prompt.interact_opt().map_err(std::io::Error::from)?.unwrap_or(false))
}

pub fn ask_for_trust(warning: &str) -> Result<bool> {
    tell(&format!("{warning}."));
    confirm("Do you trust this pack?", false)
}
