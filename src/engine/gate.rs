//! Runs a learner's filter or script, with the engine on its `PATH` and tight limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Engine, Launcher};
use crate::lab::Program;
use crate::system::confine;
use crate::system::process::{Cancel, Consent, Finished, Job};
use crate::text::Files;
use crate::workspace::PrivateCopy;

const TO_READ_A_PLAN: Duration = Duration::from_secs(5);
const TO_RUN_A_PIPELINE: Duration = Duration::from_secs(20);
const OUTPUT_LIMIT_MB: u64 = 1;
const PLAN: &str = "plan.json";

impl Engine {
    /// This engine, for other people's filters. They can read their plans, and no file or variable.
    pub fn with_sealed_jq(&self) -> Self {
        Self { seals_jq: true, ..self.clone() }
    }

    /// Gives the plans to a filter, under `jq_flags`, or to a script: as files, and on standard input.
    ///
    /// A filter can start no command, so only a script needs consent.
    pub fn run_gate(
        &self,
        (gate, consent): (&Program, Option<Consent>),
        jq_flags: &[&str],
        plans: &[String],
        cancel: &Cancel,
    ) -> Result<Finished> {
        ensure!(
            consent.is_some() || !gate.is_script(),
            "{} starts with #!, and has to be a jq filter",
            gate.source.path
        );
        let names: &[&str] = if plans.len() == 1 { &[PLAN] } else { &["base.json", PLAN] };
        let mut files = gate.neighbours.clone();
        names.iter().zip(plans).for_each(|(name, plan)| files.insert(*name, plan.as_bytes()));
        let folder = self.lay_out(gate, files)?;

        let mut words: Vec<OsString> = gate.interpreter().map_or_else(
            || {
                let flags = jq_flags.iter().chain((plans.len() > 1).then_some(&"-s")).chain(&["-f"]);
                self.jq().into_iter().chain(flags.map(OsString::from)).collect()
            },
            |interpreter| interpreter.into_iter().map(OsString::from).collect(),
        );
        words.push(format!("./{}", gate.source.path).into());
        words.extend(names.iter().map(OsString::from));
        if self.uses_own_jq() && !gate.is_script() {
            let launcher = Launcher { environment: Vec::new(), ..self.launcher.clone() };
            let job = launcher.job((Path::new(&words[0]), &words[1..]), folder.path(), cancel);
            return self.tighten(job, TO_READ_A_PLAN).run(&plans.concat());
        }
        self.run_limited(&words, folder.path(), &plans.concat(), TO_READ_A_PLAN, cancel)
    }

    /// Runs a pipeline script in `folder`. Anything that asks it for input is told no.
    pub fn run_pipeline(
        &self,
        (script, _): (&Program, Consent),
        arguments: &[String],
        folder: &Path,
        cancel: &Cancel,
    ) -> Result<Finished> {
        let own_folder = self.lay_out(script, script.neighbours.clone())?;
        let interpreter = script.interpreter().unwrap_or_else(|| vec!["/bin/sh"]);
        let mut words: Vec<OsString> = interpreter.into_iter().map(OsString::from).collect();
        words.push(own_folder.path().join(&script.source.path).into());
        words.extend(arguments.iter().map(OsString::from));
        let mut finished = self.run_limited(&words, folder, "no\n", TO_RUN_A_PIPELINE, cancel)?;
        // The shell's own errors name the script, and the learner knows it by its short name.
        finished.stderr = finished.stderr.replace(&format!("{}/", own_folder.path().display()), "");
        Ok(finished)
    }

    fn lay_out(&self, program: &Program, mut files: Files) -> Result<PrivateCopy> {
        files.insert(&program.source.path, program.source.text.as_bytes());
        let folder = PrivateCopy::new(self.scratch(), "gate")?;
        folder.write(&files)?;
        Ok(folder)
    }

    fn run_limited(
        &self,
        words: &[OsString],
        folder: &Path,
        input: &str,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Finished> {
        // Through `env`, a program that is missing is an exit code like any other, and is named.
        let (command, _bin) = self.with_own_commands(&duct::cmd("/usr/bin/env", words))?;
        self.tighten(self.launcher.script_job(&command, folder, cancel)?, time).run(input)
    }

    fn tighten<'a>(&self, job: Job<'a>, time: Duration) -> Job<'a> {
        Job { time_limit: self.launcher.time_limit.unwrap_or(time), output_limit_mb: OUTPUT_LIMIT_MB, ..job }
    }

    /// Another jq can import files, and may need some that a confined process cannot read.
    fn uses_own_jq(&self) -> bool {
        self.seals_jq || self.launcher.cell.is_some()
    }

    /// The embedded jaq runs as a process too, since a thread that never ends cannot be stopped.
    fn jq(&self) -> Vec<OsString> {
        match std::env::var_os("PLANLAB_JQ").filter(|jq| !jq.is_empty() && !self.uses_own_jq()) {
            // It runs in another folder, so a relative path would not do.
            Some(jq) => vec![
                which::which(&jq)
                    .ok()
                    .and_then(|path| std::path::absolute(path).ok())
                    .map_or(jq, OsString::from),
            ],
            None => vec![confine::planlab().into(), "jq".into()],
        }
    }
}
