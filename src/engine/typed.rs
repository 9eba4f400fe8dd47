//! Runs a command as a person would at a terminal, for its text.

use std::path::Path;

use anyhow::Result;

use super::{Engine, PROMPT};
use crate::cloud::package::MIRROR;
use crate::grade::Verb;
use crate::lab::Command;
use crate::system::process::{Cancel, Finished};

impl Engine {
    /// Only `init` can ask a question. With no `answer`, it then fails, and `question_in` finds what it asked.
    pub fn run_typed(
        &self,
        folder: &Path,
        command: &Command,
        answer: &str,
        cancel: &Cancel,
    ) -> Result<Finished> {
        let mut words: Vec<String> = command.verb.name().split(' ').map(str::to_owned).collect();
        words.push("-no-color".to_owned());
        match command.verb {
            // With a folder of plug-ins named, `init` looks nowhere else.
            Verb::Init => words.push(format!("-plugin-dir={MIRROR}")),
            Verb::Plan | Verb::Apply | Verb::Destroy | Verb::Plain("import" | "refresh") => {
                words.push("-input=false".to_owned());
            }
            _ => {}
        }
        words.extend(command.flags.iter().chain(&command.operands).cloned());
        let prefix = if command.verb == Verb::Plan { "-out=" } else { "" };
        words.extend(command.plan_file.iter().map(|file| format!("{prefix}{file}")));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        self.with_environment(&command.environment).launcher.run(folder, &words, answer, cancel)
    }

    /// What a command printed up to its first prompt, and what it printed after that.
    pub fn question_in(printed: &str) -> Option<(&str, &str)> {
        printed.find(PROMPT).map(|at| printed.split_at(at + PROMPT.len()))
    }
}
