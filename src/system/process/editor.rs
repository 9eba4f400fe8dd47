use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::in_foreground;

/// What the shell exits with when it cannot find or run a command.
const NOT_RUN: [i32; 2] = [126, 127];

/// Editors that most machines have, the easiest first, with what a newcomer needs to know to leave them.
const COMMON: [(&str, &str); 6] = [
    ("nano", "In nano, Ctrl+O and then Enter saves, and Ctrl+X closes."),
    ("micro", "In micro, Ctrl+S saves, and Ctrl+Q closes."),
    ("vi", "In vi, press i to type. Esc, then :wq and Enter, saves and closes."),
    ("vim", "In vim, press i to type. Esc, then :wq and Enter, saves and closes."),
    ("nvim", "In nvim, press i to type. Esc, then :wq and Enter, saves and closes."),
    ("emacs", "In emacs, Ctrl+X and then Ctrl+S saves. Ctrl+X and then Ctrl+C closes."),
];

pub struct Editor {
    /// A shell command.
    command: String,
    /// Its keys, if the user did not choose it.
    pub keys: Option<&'static str>,
}

impl Editor {
    pub fn find() -> Option<Self> {
        let mut commands = ["EDITOR", "VISUAL"].into_iter().filter_map(|name| std::env::var(name).ok());
        if let Some(command) = commands.find(|command| !command.trim().is_empty()) {
            return Some(Self { command, keys: None });
        }
        let (program, keys) = COMMON.into_iter().find(|(program, _)| which::which(program).is_ok())?;
        Some(Self { command: program.to_owned(), keys: Some(keys) })
    }

    /// What to say when `find` finds nothing.
    pub fn none_found(file: &Path) -> String {
        format!(
            "No editor was found: EDITOR is not set, and nano and vi are not installed. Open {} in any editor, and save it.",
            file.display()
        )
    }

    pub fn open(&self, folder: &Path, file: &str) -> Result<()> {
        // The setting may have flags, as in `code --wait`. The path stays an argument, and is never code.
        let command =
            duct::cmd!("/bin/sh", "-c", format!("{} \"$1\"", self.command), "sh", folder.join(file));
        let before = std::fs::read(folder.join(file)).ok();
        let finished = in_foreground(|| command.dir(folder).stdout_to_stderr().unchecked().run())
            .context("cannot start /bin/sh to run your editor")?;
        ensure!(
            !finished.status.code().is_some_and(|code| NOT_RUN.contains(&code)),
            "your editor, `{}`, did not start. Correct EDITOR or VISUAL, or open {} in any editor",
            self.command,
            folder.join(file).display()
        );
        // Some editors report a failure after any mistyped command, though they have saved the file.
        ensure!(
            finished.status.success() || std::fs::read(folder.join(file)).ok() != before,
            "your editor, `{}`, failed ({}) and saved nothing. Try again, or open {} in any editor",
            self.command,
            finished.status,
            folder.join(file).display()
        );
        Ok(())
    }
}
