//! Runs a lab's commands, and turns what they print into a `Run`.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};

use super::{Engine, PROMPT};
use crate::cloud::package::MIRROR;
use crate::grade::{Run, Verb};
use crate::lab::Command;
use crate::system::process::{Cancel, Finished, or_panic};
use crate::terraform::plan::{Events, Plan};
use crate::text::cannot_write;

/// How closely a command is watched. An apply prints JSON or text, never both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only its effect and its headline matter.
    Effect,
    /// Only JSON matters: a plan's, and an apply's events.
    Json,
    /// A plan's JSON and text matter, and an apply's events.
    Diagnostics,
    /// An apply runs as it would for a person: it prints text, and may ask for approval.
    Transcript,
}

impl Engine {
    pub fn line(&self, command: &Command) -> String {
        command.line(self.release.product)
    }

    /// Links local modules. Unlike `init`, `get` never looks for a provider or a backend.
    pub fn link_modules(&self, folder: &Path, cancel: &Cancel) -> Result<()> {
        // If this fails, so does the plan, and its diagnostics are the ones to show.
        self.launcher.run(folder, &["get", "-no-color"], "", cancel).map(drop)
    }

    /// What the engine says of files that do not parse. `fmt` loads nothing, so it is safe on any folder.
    pub fn syntax_errors(&self, folder: &Path, cancel: &Cancel) -> Result<Option<String>> {
        let checked = self.launcher.run(
            folder,
            &["fmt", "-no-color", "-recursive", "-write=false", "-list=false"],
            "",
            cancel,
        )?;
        Ok((checked.code != Some(0))
            .then(|| checked.stderr.trim().to_owned())
            .filter(|said| !said.is_empty()))
    }

    pub fn run(&self, folder: &Path, command: &Command, detail: Detail, cancel: &Cancel) -> Result<Run> {
        let call =
            Invocation { engine: &self.with_environment(&command.environment), folder, command, cancel };
        match command.verb {
            Verb::Plan => call.plan(detail),
            Verb::Validate => call.validate(),
            // With a folder of plug-ins named, `init` looks nowhere else.
            Verb::Init => call.transcript(&call.arguments(&["-no-color", &format!("-plugin-dir={MIRROR}")])),
            Verb::Gate => bail!("`{command}` runs a learner's pipeline. Use it only in a gate step's goals"),
            Verb::Plain(_) => call.transcript(&call.arguments(&["-no-color"])),
            Verb::Apply | Verb::Destroy if detail == Detail::Transcript => {
                call.transcript(&call.arguments(&["-no-color"]))
            }
            Verb::Apply | Verb::Destroy => call.apply(),
        }
    }
}

struct Invocation<'a> {
    engine: &'a Engine,
    folder: &'a Path,
    command: &'a Command,
    cancel: &'a Cancel,
}

impl Invocation<'_> {
    fn plan(&self, detail: Detail) -> Result<Run> {
        // A failed plan can leave an older file in place, so each goes to a path that is new.
        let fresh = tempfile::tempdir_in(self.engine.scratch())
            .with_context(|| cannot_write(self.engine.scratch()))?;
        Invocation { engine: &self.engine.with_folder(fresh.path()), ..*self }.plan_into(fresh.path(), detail)
    }

    fn plan_into(&self, fresh: &Path, detail: Detail) -> Result<Run> {
        let file = fresh.join("tfplan");
        let path = file
            .to_str()
            .context("planlab's home has a name that is not UTF-8. Set PLANLAB_HOME to another folder")?;
        let mut run = self.streamed(&self.arguments(&["-json", "-input=false", &format!("-out={path}")]))?;

        if let Some(name) = self.command.plan_file.as_ref().filter(|_| file.exists()) {
            std::fs::copy(&file, self.folder.join(name))
                .with_context(|| cannot_write(&self.folder.join(name)))?;
        }
        if detail == Detail::Effect {
            return Ok(run);
        }
        if run.failed() {
            // A partial plan is only a source of instance keys, so it is no loss if it cannot be shown.
            run.plan = file.exists().then(|| self.show_json(path).ok()).flatten().map(|(plan, _)| plan);
            return Ok(run);
        }
        if detail == Detail::Json || !self.engine.shows_plans {
            let (plan, json) = self.show_json(path)?;
            return Ok(Run { plan: Some(plan), json, ..run });
        }
        let (plan, text) = std::thread::scope(|scope| {
            let text = scope.spawn(|| self.show(&["show", "-no-color", path]));
            (self.show_json(path), or_panic(text.join()))
        });
        (run.plan, run.json) = plan.map(|(plan, json)| (Some(plan), json))?;
        run.output = format!("{}\n\n{}", text?.trim_matches('\n'), run.output);
        Ok(run)
    }

    fn show_json(&self, path: &str) -> Result<(Plan, String)> {
        let json = self.show(&["show", "-json", path])?;
        // A wrapper script may print lines of its own around the document.
        let document = json.lines().find(|line| line.starts_with('{')).unwrap_or(&json);
        Plan::parse(document.to_owned())
            .map(|plan| (plan, document.to_owned()))
            .map_err(|error| self.fault(&format!("wrote a plan that planlab cannot read: {error:#}")))
    }

    fn show(&self, arguments: &[&str]) -> Result<String> {
        let shown = self.start(arguments, "")?;
        match shown.code {
            Some(0) => Ok(shown.stdout),
            _ => Err(self.fault(&format!("made a plan, but `show` {}", shown.describe()))),
        }
    }

    fn apply(&self) -> Result<Run> {
        let mut flags = vec!["-json", "-input=false"];
        if self.command.is_unapproved() {
            flags.push("-auto-approve");
        }
        let mut run = self.streamed(&self.arguments(&flags))?;
        let summary = run.events.summary.iter().filter(|_| !run.failed()).map(|summary| &summary.line);
        let lines: Vec<&str> = run.events.progress.iter().chain(summary).map(String::as_str).collect();
        run.output = format!("{}\n\n{}", lines.join("\n"), run.output);
        Ok(run)
    }

    fn validate(&self) -> Result<Run> {
        let finished = self.start(&["validate", "-json"], "")?;
        let events =
            Events::parse_validation(&finished.stdout).ok_or_else(|| self.fault(&finished.describe()))?;
        self.conclude(&finished, events)
    }

    fn streamed(&self, arguments: &[&str]) -> Result<Run> {
        let finished = self.start(arguments, "")?;
        let run = self.conclude(&finished, Events::parse(&finished.stdout))?;
        // An exit code with nothing to back it up is a broken engine, not an outcome to grade.
        let is_explained =
            if run.failed() { run.events.first_error().is_some() } else { run.events.summary.is_some() };
        if is_explained { Ok(run) } else { Err(self.fault(&finished.describe())) }
    }

    fn transcript(&self, arguments: &[&str]) -> Result<Run> {
        let finished = self.start(arguments, "yes\n")?;
        Ok(Run {
            // A terminal would have echoed it.
            output: finished.stdout.replacen(PROMPT, &format!("{PROMPT}yes\n"), 1) + &finished.stderr,
            asked_approval: finished.read_input,
            ..self.conclude(&finished, Events::default())?
        })
    }

    fn conclude(&self, finished: &Finished, events: Events) -> Result<Run> {
        let is_detailed = self.command.flags.iter().any(|flag| flag == "-detailed-exitcode");
        let exit_code = (finished.code)
            .filter(|code| matches!(code, 0 | 1) || (*code == 2 && is_detailed))
            .ok_or_else(|| self.fault(&finished.describe()))?;
        // The events come in any order. In its text, the engine prints warnings before errors.
        let mut diagnostics: Vec<_> = events.diagnostics.iter().collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.is_error());
        Ok(Run {
            verb: self.command.verb,
            line: self.engine.line(self.command),
            exit_code,
            output: diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
            events,
            ..Run::default()
        })
    }

    /// The command's own arguments, with planlab's added before any plan file to apply.
    fn arguments<'s>(&'s self, added: &[&'s str]) -> Vec<&'s str> {
        let mut arguments: Vec<&str> = self.command.verb.name().split(' ').collect();
        arguments.extend(added);
        arguments.extend(self.command.flags.iter().chain(&self.command.operands).map(String::as_str));
        arguments.extend(self.command.plan_file.as_deref().filter(|_| self.command.verb != Verb::Plan));
        arguments
    }

    fn start(&self, arguments: &[&str], input: &str) -> Result<Finished> {
        self.engine.launcher.run(self.folder, arguments, input, self.cancel)
    }

    fn fault(&self, what: &str) -> Error {
        anyhow!(
            "`{}` {what}\nThat is a fault in {}, not an outcome to predict. Run `planlab doctor`, or choose another engine with --engine",
            self.engine.line(self.command),
            self.engine.path().display()
        )
    }
}
