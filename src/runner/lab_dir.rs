//! One private copy, and everything that a lab can make happen in it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::history::History;
use super::judgement::TrialError;
use super::lock_watch::{LOCK_INFO, LockWatch};
use super::pipeline::Pipeline;
use super::{CheckedLab, SetupShown, clearance};
use crate::cloud::model::{Call, WORLD_FOLDER};
use crate::cloud::{Store, backend, package};
use crate::engine::{Detail, Engine, Teammate};
use crate::grade::{Observation, Run, Topic, Verb};
use crate::lab::{Command, SetupEvent};
use crate::system::process::{Cancel, Finished, or_panic};
use crate::terraform::cause;
use crate::terraform::config::{
    Backend, Config, Dialect, Hcl, PRACTICE_FOLDER, SELECTED_WORKSPACE, StatePlace,
};
use crate::terraform::plan::{STATE_FILE, State};
use crate::text::Files;
use crate::workspace::{PrivateCopy, Snapshot, is_left_out, is_state_backup, read_configuration, unzipped};

/// In a command, this stands for the id of the lock that the teammate holds.
const LOCK_ID: &str = "LOCK_ID";

pub struct LabDir<'a> {
    checked: &'a CheckedLab,
    cancel: &'a Cancel,
    /// What a `gate` command runs.
    pub pipeline: Option<Pipeline<'a>>,
    teammate: Option<Teammate>,
    /// Dropped after the teammate, who needs its practice backend to unlock.
    engine: Engine,
    /// The teammate's answer, and how long after the next commands start it comes.
    late_answer: Option<(bool, Duration)>,
    pub copy: PrivateCopy,
    pub files: &'a Files,
    /// Proof that `files` passed the allow-list.
    pub config: &'a Config,
    modules_linked: bool,
    history: History<'a>,
}

impl<'a> LabDir<'a> {
    pub fn new(
        checked: &'a CheckedLab,
        engine: &Engine,
        cancel: &'a Cancel,
        start: &'a Snapshot,
        config: &'a Config,
    ) -> Result<Self> {
        let copy = PrivateCopy::new(engine.scratch(), "lab")?;
        start.lay_out(copy.path())?;
        Ok(Self {
            checked,
            pipeline: None,
            engine: engine.serving(copy.path())?,
            cancel,
            teammate: None,
            late_answer: None,
            copy,
            files: &start.files,
            config,
            modules_linked: false,
            history: History::new(&start.files),
        })
    }

    pub fn cloud(&self) -> Store {
        Store::at(self.copy.path())
    }

    /// What edits are measured against.
    pub fn before_edits(&self) -> Option<&'a Files> {
        self.history.before_edits(&self.copy.state_place().ok()?, self.files)
    }

    /// For a copy whose state was made from other files than those that it starts with.
    pub fn measure_edits_from(&mut self, applied: Option<&'a Files>) -> Result<()> {
        self.history.note_applied(&self.copy.state_place()?, applied);
        Ok(())
    }

    /// The plan that has this command's flags and variables. For a saved plan, it has those that made it too.
    pub fn plan_like(&self, command: &Command) -> Command {
        let saved = command.plan_file.as_ref().filter(|_| command.verb != Verb::Plan);
        let maker = saved.and_then(|file| self.history.command_behind(file));
        let (mut plan, own) = (maker.map(Command::as_plan).unwrap_or_default(), command.as_plan());
        plan.flags.retain(|flag| !own.flags.contains(flag));
        plan.flags.extend(own.flags);
        plan.environment.extend(own.environment);
        plan
    }

    /// Whether a teammate holds a lock that a copy of this folder would not have.
    pub fn is_locked(&self) -> bool {
        self.teammate.is_some()
            && self.copy.state_place().is_ok_and(|place| place.backend != Backend::Practice)
    }

    pub fn swap_files(&mut self, files: &'a Files, config: &'a Config) -> Result<SetupShown> {
        let stays = |name: &str| {
            is_left_out(name)
                || name == WORLD_FOLDER
                || name == PRACTICE_FOLDER
                || name == STATE_FILE
                || is_state_backup(name)
                || self.history.is_saved_plan(name)
                || self.pipeline.as_ref().is_some_and(|pipeline| pipeline.has_made(name))
        };
        // A backend can keep its state in a folder that also holds configuration.
        let mut states = Files::default();
        for path in self.history.state_files().filter(|path| !path.split('/').next().is_some_and(stays)) {
            self.copy.read(path).into_iter().for_each(|bytes| states.insert(path, bytes));
        }
        self.copy.remove(|name| !stays(name))?;
        self.copy.write(&states)?;
        self.copy.write(files)?;
        self.config = config;
        self.modules_linked = false;
        Ok(SetupShown::Edited {
            before: std::mem::replace(&mut self.files, files).clone(),
            after: files.clone(),
        })
    }

    pub fn happen(&mut self, event: &'a SetupEvent) -> Result<Option<SetupShown>> {
        Ok(Some(match event {
            SetupEvent::Files(files) => self.swap_files(files, self.checked.config(files))?,
            SetupEvent::Run { command, must_fail } => self.prepare(command, *must_fail)?,
            SetupEvent::Note(text) => SetupShown::Note(text.clone()),
            SetupEvent::Remove(path) => {
                self.copy.remove(|name| name == path)?;
                SetupShown::Ran { line: format!("rm {path}"), headline: None }
            }
            SetupEvent::Console(order) => {
                self.cloud().change(|world| order.carry_out(world))?;
                SetupShown::Ran { line: format!("planlab cloud {order}"), headline: None }
            }
            SetupEvent::Faults(faults) => {
                self.cloud().change(|world| {
                    world.faults.clone_from(faults);
                    Ok(())
                })?;
                return Ok(None);
            }
            SetupEvent::Hold(command) => {
                self.clear(command)?;
                self.teammate = Some(self.engine.start_teammate(self.copy.path(), command, self.cancel)?);
                let headline = Some("(in another terminal, and still waiting for a yes)".to_owned());
                SetupShown::Ran { line: self.engine.line(command), headline }
            }
            SetupEvent::Release { approves, after } => {
                match after {
                    Some(delay) => self.late_answer = Some((*approves, *delay)),
                    None => self.teammate.take().context("nobody holds the lock")?.answer(*approves)?,
                }
                return Ok(None);
            }
            SetupEvent::Crash { after_text } => {
                self.teammate.take().context("nobody holds the lock")?.crash(after_text.as_deref())?;
                return Ok(None);
            }
        }))
    }

    fn prepare(&mut self, command: &Command, must_fail: bool) -> Result<SetupShown> {
        let run = self.run(command, Detail::Effect)?;
        if command.verb == Verb::Gate && run.failed() && !must_fail {
            return Err(
                TrialError { headline: format!("`{}` fails.", run.line), said: Some(run.output) }.into()
            );
        }
        ensure!(run.failed() || !must_fail, "`{}` was meant to fail, and did not. Remove `fails`", run.line);
        ensure!(
            !run.failed() || must_fail,
            "`{}` failed on a copy of {}, so planlab cannot continue. Fix that folder; a variable with no default needs a terraform.tfvars in it.\n\n{}",
            run.line,
            self.files.origin(),
            run.output.trim()
        );
        let is_about_provider = command.verb == Verb::Init && self.config.backend().is_none();
        let installed = is_about_provider.then(|| package::locked_version(self.copy.path())).flatten();
        let installed =
            installed.map(|version| format!("(version {} of the provider is in use)", version.number()));
        Ok(SetupShown::Ran { headline: installed.or_else(|| run.headline()), line: run.line })
    }

    /// Runs commands as `&&` would, and returns them with the calls that they made.
    pub fn run_all(&mut self, commands: &[Command], detail: Detail) -> Result<(Vec<Run>, Vec<Call>)> {
        let earlier_calls = self.cloud().calls()?.len();
        let late = self.late_answer.take().and_then(|answer| Some((answer, self.teammate.take()?)));
        // For a script, the delay starts when its engine meets the lock, so sleeping first gains nothing.
        let is_script = commands.iter().any(|command| command.verb == Verb::Gate);
        let watch = (late.is_some() && is_script).then(|| LockWatch::start(self.copy.path())).transpose()?;
        let ended = &Cancel::default();
        let runs = std::thread::scope(|scope| {
            let answering = late.map(|((approves, delay), teammate)| {
                scope.spawn(move || {
                    watch.map_or(Ok(()), |watch| watch.wait_for_refusal(ended))?;
                    ended.sleep(delay);
                    teammate.answer(approves)
                })
            });
            let runs = self.run_until_failure(commands, detail);
            ended.cancel();
            let answered = answering.map(|thread| or_panic(thread.join())).transpose();
            runs.and_then(|runs| answered.map(|_| runs))
        })?;
        Ok((runs, self.cloud().calls()?.into_iter().skip(earlier_calls).collect()))
    }

    /// `topics` say which files are worth reading.
    pub fn observe<'t>(
        &self,
        (runs, calls): (Vec<Run>, Vec<Call>),
        before: Arc<State>,
        topics: impl Iterator<Item = &'t Topic>,
    ) -> Result<Observation> {
        let mut files = Files::default();
        for topic in topics {
            if let Topic::Holds(wanted) = topic
                && let Some(bytes) = self.copy.read(&wanted.file)
            {
                files.insert(&wanted.file, unzipped(bytes));
            }
        }
        Ok(Observation {
            runs,
            before,
            after: self.copy.state()?,
            world: self.cloud().world()?,
            calls,
            files,
            breaches: Vec::new(),
        })
    }

    fn run_until_failure(&mut self, commands: &[Command], detail: Detail) -> Result<Vec<Run>> {
        let mut runs: Vec<Run> = Vec::new();
        for command in commands {
            if runs.last().is_some_and(Run::failed) {
                break;
            }
            let applied = self.before_edits();
            let mut run = self.run(command, detail)?;
            if let Some(plan) = run.plan.as_ref().filter(|_| !run.failed()) {
                let read = |files: &Files| {
                    // The tracer needs this to work out `terraform.workspace`.
                    let mut files = files.clone();
                    if let Some(name) = self.copy.read(SELECTED_WORKSPACE) {
                        files.insert(SELECTED_WORKSPACE, name);
                    }
                    Hcl::of_files(&files, Dialect::of(&self.engine.release))
                };
                let mut hcl = read(self.files)?;
                if let Some(before) = applied.filter(|before| !std::ptr::eq(*before, self.files)) {
                    hcl = hcl.since(read(before)?);
                }
                run.explanation = cause::explain(plan, Some(&hcl));
            }
            runs.push(run);
        }
        Ok(runs)
    }

    fn with_lock_id(&self, command: &Command) -> Command {
        let mut command = command.clone();
        for operand in command.operands.iter_mut().filter(|operand| *operand == LOCK_ID) {
            let info = self.copy.read(backend::LOCK_FILE).or_else(|| self.copy.read(LOCK_INFO));
            if let Some(id) = info.as_deref().and_then(backend::lock_id) {
                *operand = id;
            }
        }
        command
    }

    /// Makes the copy ready for a command that passes the checks. Returns where it will find state.
    fn clear(&mut self, command: &Command) -> Result<StatePlace> {
        let place = clearance::check(self.checked, (self.files, self.config), &self.copy, command)?;
        self.history.note_use(&place);
        if self.config.has_modules() && !std::mem::replace(&mut self.modules_linked, true) {
            self.engine.link_modules(self.copy.path(), self.cancel)?;
        }
        Ok(place)
    }

    /// For a command that a learner typed, which is only shown.
    pub fn run_typed(&mut self, command: &Command, answer: &str) -> Result<Finished> {
        self.clear(command)?;
        self.engine.run_typed(self.copy.path(), command, answer, self.cancel)
    }

    fn run(&mut self, command: &Command, detail: Detail) -> Result<Run> {
        let place = self.clear(command)?;
        if let Some(pipeline) = self.pipeline.as_mut().filter(|_| command.verb == Verb::Gate) {
            return pipeline.run(&self.engine, command, (self.copy.path(), self.files), self.cancel);
        }
        let needs_stamps = command.verb == Verb::Apply || command.plan_file.is_some();
        let stamp = || needs_stamps.then(|| self.copy.state_at(&place).ok()?.stamp).flatten();
        let before = stamp();
        let mut run = self.engine.run(self.copy.path(), &self.with_lock_id(command), detail, self.cancel)?;
        let stamps = [before, if command.verb == Verb::Apply { stamp() } else { None }];
        self.history.record((command, &mut run), (self.files, &place), stamps);
        if command.verb == Verb::Init {
            self.history.note_use(&self.copy.state_place()?);
        }
        // Later commands will load the file that the engine has just written.
        if command.generates_configuration() {
            Config::check(&read_configuration(self.copy.path())?)?;
        }
        Ok(run)
    }
}
