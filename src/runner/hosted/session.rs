//! Carries out one typed line, on a copy of a learner's work that is held in memory.

use anyhow::{Context, Result, bail, ensure};
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::line::{Line, Target};
use super::record::Question;
use super::{HostedWork, console, engine_command, file_commands, wall};
use crate::cloud::package;
use crate::engine::Engine;
use crate::grade::Verb;
use crate::lab::Command;
use crate::runner::lab_dir::LabDir;
use crate::system::process::Cancel;
use crate::terraform::plan::Product;
use crate::workspace::{PrivateCopy, Snapshot};

/// The plan that waits for a yes. No copy of a folder takes a file with such a name.
const SHOWN_PLAN: &str = ".#shown-plan";
const HAS_CHANGES: i32 = 2;

pub struct Session<'a> {
    pub work: &'a HostedWork,
    pub now: Snapshot,
    /// What the next line will answer.
    pub question: Option<Question>,
    pub cancel: &'a Cancel,
}

#[derive(Default)]
pub struct Printed {
    pub output: String,
    pub errors: String,
    pub exit_code: i32,
    /// It is shown even if the output goes to a file.
    pub prompt: String,
}

impl Printed {
    fn of(output: String) -> Self {
        Self { output, ..Self::default() }
    }
}

impl Session<'_> {
    pub fn take(&mut self, typed: &str) -> Result<Printed> {
        let asked = self.question.take();
        let text = asked.as_ref().map_or(typed, |question| &question.line);
        let line = Line::parse(text)?;
        let count = line.words.iter().take_while(|word| word.contains('=')).count();
        let (settings, words) = line.words.split_at(count);
        let Some((program, words)) = words.split_first() else {
            ensure!(
                settings.is_empty(),
                "a variable lasts for only one command here. Write it before the command, on the same line"
            );
            return Ok(Printed::default());
        };
        let is_engine = program.parse::<Product>().is_ok();
        let wants_help = program == "help"
            || (is_engine && words.is_empty())
            || words.iter().any(|word| matches!(word.as_str(), "-help" | "--help" | "-h"));
        if wants_help {
            return Ok(Printed::of(help(self.work.task.product())));
        }
        let command = is_engine.then(|| self.engine_command(settings, words)).transpose()?;
        let prints_state = matches!(command, Some(Command { verb: Verb::Plain("state pull" | "show"), .. }));
        // All of the line is checked before any of it is done.
        for (target, prints_state) in [(&line.output_to, prints_state), (&line.errors_to, false)] {
            target
                .iter()
                .try_for_each(|to| self.work.check_target(&self.now.files, &to.path, prints_state))?;
        }
        line.grep
            .iter()
            .try_for_each(|words| file_commands::grep(words, &self.now.files, Some("")).map(drop))?;
        let printed = match (command, &asked) {
            (Some(command), Some(question)) => self.answer(&command, question, typed.trim() == "yes")?,
            (Some(command), None) => self.start(&command, text)?,
            (None, _) => self.own_command(program, words)?,
        };
        self.deliver(printed, &line, asked.is_some())
    }

    fn engine_command(&self, settings: &[String], words: &[String]) -> Result<Command> {
        let expand = |word: &String| file_commands::expand(&self.now.files, word);
        let words: Vec<String> = words.iter().flat_map(expand).collect();
        engine_command::parse(self.work.task.task(), settings, &words)
    }

    fn own_command(&mut self, program: &str, words: &[String]) -> Result<Printed> {
        match (program, words) {
            ("planlab", [cloud, words @ ..]) if cloud == "cloud" => {
                ensure!(
                    self.now.provider.is_some(),
                    "this step has no practice cloud. Use `terraform state list`"
                );
                let copy = PrivateCopy::new(self.work.task.judge.engine.scratch(), "cloud")?;
                copy.write(&self.now.files)?;
                let output = console::run(copy.path(), words)?;
                self.now.files = Snapshot::of(copy.path())?.files;
                Ok(Printed::of(output))
            }
            _ if file_commands::NAMES.contains(&program) => {
                let output = self.work.file_command(&mut self.now.files, program, words)?;
                Ok(Printed {
                    exit_code: (program == "grep" && output.is_empty()).into(),
                    ..Printed::of(output)
                })
            }
            ("yes" | "no", []) => bail!("no command is waiting for an answer. Run the command again"),
            _ => bail!(
                "`{program}` is not a command that you can run here. Start with `{}` or `planlab cloud`, or type `help`",
                self.work.task.product().program()
            ),
        }
    }

    fn start(&mut self, command: &Command, line: &str) -> Result<Printed> {
        if command.is_unapproved() {
            return self.show_plan(command, line);
        }
        let before = self.now.clone();
        let (printed, _) = self.run(command, "")?;
        match Engine::question_in(&printed.output).filter(|_| command.verb == Verb::Init) {
            // It will run again from the start, with the answer.
            Some((prompt, _)) => {
                (self.now, self.question) = (before, Some(Question { line: line.to_owned(), plan: None }));
                Ok(Printed { prompt: prompt.to_owned(), ..Printed::default() })
            }
            None => Ok(printed),
        }
    }

    /// No process waits for the answer. The plan is saved, and a yes applies that file.
    fn show_plan(&mut self, command: &Command, line: &str) -> Result<Printed> {
        let mut plan =
            Command { verb: Verb::Plan, plan_file: Some(SHOWN_PLAN.to_owned()), ..command.clone() };
        plan.flags.push("-detailed-exitcode".to_owned());
        plan.flags.extend((command.verb == Verb::Destroy).then(|| "-destroy".to_owned()));
        let (mut printed, saved) = self.run(&plan, "")?;
        // The engine ends by saying how to apply the file, under a line across the screen.
        if let Some(end) = printed.output.rfind(&format!("Saved the plan to: {SHOWN_PLAN}")) {
            let shown = printed.output[..end].trim_end_matches(['─', '\n']);
            printed.output = format!("{shown}\n");
        }
        let question = Question { line: line.to_owned(), plan: saved.map(|bytes| STANDARD.encode(bytes)) };
        match printed.exit_code {
            0 => {
                let applied = self.answer(command, &question, true)?;
                Ok(Printed {
                    output: printed.output + &applied.output,
                    errors: printed.errors + &applied.errors,
                    ..applied
                })
            }
            HAS_CHANGES => {
                let asked = match command.verb {
                    Verb::Destroy => "Do you really want to destroy all resources?",
                    _ => "Do you want to perform these actions?",
                };
                self.question = Some(question);
                let prompt =
                    format!("\n{asked}\n  Only 'yes' will be accepted to approve.\n\n  Enter a value: ");
                Ok(Printed { prompt, exit_code: 0, ..printed })
            }
            _ => Ok(printed),
        }
    }

    fn answer(&mut self, command: &Command, question: &Question, is_yes: bool) -> Result<Printed> {
        if command.verb == Verb::Init {
            let (printed, _) = self.run(command, if is_yes { "yes\n" } else { "no\n" })?;
            let rest = Engine::question_in(&printed.output).map_or(&*printed.output, |(_, rest)| rest);
            return Ok(Printed { output: rest.to_owned(), ..printed });
        }
        if !is_yes {
            let what = if command.verb == Verb::Destroy { "Destroy" } else { "Apply" };
            return Ok(Printed { exit_code: 1, ..Printed::of(format!("{what} cancelled.\n")) });
        }
        // A saved plan does not hold the value of an ephemeral variable, so that has to be given again.
        let has_ephemeral = self.now.files.iter().any(|(path, bytes)| {
            crate::terraform::config::is_module_file(path)
                && String::from_utf8_lossy(bytes).contains("ephemeral")
        });
        let still_counts =
            |flag: &&String| flag.starts_with("-parallelism") || (has_ephemeral && flag.starts_with("-var"));
        let apply = Command {
            verb: Verb::Apply,
            flags: command.flags.iter().filter(still_counts).cloned().collect(),
            plan_file: Some(SHOWN_PLAN.to_owned()),
            ..command.clone()
        };
        let plan = question.plan.as_ref().context("the engine saved no plan. Run the command again")?;
        self.now.files.insert(SHOWN_PLAN, STANDARD.decode(plan)?);
        self.run(&apply, "").map(|(printed, _)| printed)
    }

    /// Returns any `SHOWN_PLAN` too.
    fn run(&mut self, command: &Command, answer: &str) -> Result<(Printed, Option<Vec<u8>>)> {
        let judge = &self.work.task.judge;
        let (start, config) = wall::admit(&self.now)?;
        let mut lab_dir = LabDir::new(&judge.checked, &judge.engine, self.cancel, &start, &config)?;
        let finished = lab_dir.run_typed(command, answer)?;
        let exit_code = (finished.code).context(
            "the engine was stopped, perhaps at its limit of memory or disk. Make the configuration smaller",
        )?;
        let folder = lab_dir.copy.path();
        self.now = Snapshot {
            needs_init: start.needs_init && !package::is_installed(folder),
            ..Snapshot::of(folder)?
        };
        let [output, errors] =
            [finished.stdout, finished.stderr].map(|text| text.replace(&*folder.to_string_lossy(), "."));
        Ok((Printed { output, errors, exit_code, prompt: String::new() }, lab_dir.copy.read(SHOWN_PLAN)))
    }

    /// `goes_on` is for the rest of a command that had asked a question.
    fn deliver(&mut self, mut printed: Printed, line: &Line, goes_on: bool) -> Result<Printed> {
        if line.joins_errors {
            printed.output += &std::mem::take(&mut printed.errors);
        }
        if let Some(words) = &line.grep {
            printed.output = file_commands::grep(words, &self.now.files, Some(&printed.output))?;
            printed.exit_code = printed.output.is_empty().into();
        }
        for (target, text) in [(&line.output_to, &mut printed.output), (&line.errors_to, &mut printed.errors)]
        {
            if let Some(Target { path, appends }) = target {
                let target = Target { path: path.clone(), appends: *appends || goes_on };
                self.work.redirect(&mut self.now.files, &target, &std::mem::take(text))?;
            }
        }
        Ok(printed)
    }
}

fn help(product: Product) -> String {
    format!(
        "This is not a shell. It takes one of these at a time:

  {program} COMMAND    {}
  planlab cloud COMMAND    list, show, create, edit, delete, calls
  {}    on the files of your workspace

Before a command, you can write TF_VAR_name=VALUE or TF_LOG=debug.
After it, you can write | grep TEXT, > FILE or 2> FILE.
To change a file, use the editor.
",
        engine_command::names(),
        file_commands::NAMES.join(", "),
        program = product.program(),
    )
}
