//! Loads one lab from its folder: `lab.toml`, the files it names, its lesson and its solutions.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::command::plan_file;
use super::lesson::{Lesson, RECAP};
use super::{Answers, Ask, Command, Lab, Setup, Step, plan_flags};
use crate::grade::{Choice, Kind, Needs, Question, Topic};
use crate::plan::STATE_FILE;
use crate::source::{Files, Source, one_of};

pub const MANIFEST: &str = "lab.toml";
const LESSON: &str = "lesson.md";
const START: &str = "start";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: String,
    requires: Option<Spanned<String>>,
    #[serde(default)]
    variants: BTreeMap<String, Spanned<String>>,
    /// The actions on offer, where the learner has not met them all.
    actions: Option<Spanned<Vec<String>>>,
    step: Spanned<Vec<StepEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepEntry {
    name: Spanned<String>,
    #[serde(default)]
    setup: Vec<Spanned<SetupEntry>>,
    run: Vec<Spanned<String>>,
    ask: Vec<Spanned<Value>>,
    #[serde(default)]
    show_output: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetupEntry {
    files: Option<String>,
    run: Option<String>,
    remove: Option<String>,
    note: Option<String>,
    #[serde(default)]
    quiet: bool,
}

#[derive(Default, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a question such as \"summary\", or { question = \"…\", choices = […] }"
)]
struct AskEntry {
    question: String,
    choices: Option<Vec<String>>,
    prompt: Option<String>,
}

/// `folder` is the lab's own, and `solutions` is its folder under `solutions/`.
pub fn load(id: &str, folder: &Files, solutions: &Files) -> Result<Lab> {
    let required = |name| {
        folder
            .source(name)
            .with_context(|| format!("{} is missing. Every lab needs one", folder.locate(name)))
    };
    let source = required(MANIFEST)?;
    let manifest: Manifest = source.parse_toml()?;
    let loader = Loader {
        source: &source,
        folder,
        actions: manifest.actions.as_ref().map(|words| words.get_ref().as_slice()),
    };
    if let Some(actions) = &manifest.actions {
        loader.at(actions, |words| Choice::list(Kind::Action, Some(words)))?;
    }

    let mut lab = Lab {
        id: id.to_owned(),
        title: manifest.title.clone(),
        start: folder.folder(START),
        requires: manifest.requires.as_ref().map(|text| loader.parse(text)).transpose()?,
        ..Lab::default()
    };
    ensure!(
        !lab.start.is_empty(),
        "{} is missing. Put the lab's first .tf files there",
        folder.locate(START)
    );
    for (name, releases) in &manifest.variants {
        lab.variants.insert(name.clone(), loader.parse(releases)?);
    }
    for entry in manifest.step.get_ref() {
        loader.at(&entry.name, |name| check_step_name(name, &lab))?;
        lab.steps.push(loader.step(entry)?);
    }
    if lab.steps.is_empty() {
        return Err(source.error(manifest.step.span(), "a lab needs at least one [[step]]"));
    }
    lab.lesson = Lesson::parse(&required(LESSON)?, &lab)?;

    for variant in lab.variants.keys().map(Some).chain([None]) {
        let name =
            variant.map_or_else(|| "answers.toml".to_owned(), |variant| format!("answers.{variant}.toml"));
        if let Some(source) = solutions.source(&name) {
            lab.solutions.insert(variant.cloned(), Answers::parse(source, &lab)?);
        }
    }
    Ok(lab)
}

fn check_step_name(name: &str, lab: &Lab) -> Result<()> {
    let is_plain = name.chars().all(|char| char.is_ascii_alphanumeric() || matches!(char, '-' | '_'));
    ensure!(
        is_plain && !name.is_empty(),
        "a step's name is a key in answers files. Use only letters, digits, - and _"
    );
    ensure!(
        lab.step_index(name).is_err() && !name.eq_ignore_ascii_case(RECAP),
        "the name `{name}` is taken. Choose another"
    );
    Ok(())
}

struct Loader<'a> {
    source: &'a Source,
    folder: &'a Files,
    actions: Option<&'a [String]>,
}

impl Loader<'_> {
    /// Reads a value, and blames its line for any error.
    fn at<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        read(value.get_ref()).map_err(|error| self.source.error(value.span(), error))
    }

    fn parse<T: FromStr<Err = Error>>(&self, text: &Spanned<String>) -> Result<T> {
        self.at(text, |text| text.parse())
    }

    fn step(&self, entry: &StepEntry) -> Result<Step> {
        let mut step = Step {
            name: entry.name.get_ref().clone(),
            setup: entry
                .setup
                .iter()
                .map(|setup| self.at(setup, |setup| self.setup(setup)))
                .collect::<Result<_>>()?,
            commands: entry.run.iter().map(|text| self.parse::<Command>(text)).collect::<Result<_>>()?,
            asks: Vec::new(),
            shows_output: entry.show_output,
        };
        if entry.run.is_empty() || entry.ask.is_empty() {
            return Err(self
                .source
                .error(entry.name.span(), "a step needs a command in `run` and a question in `ask`"));
        }
        for value in &entry.ask {
            let ask = self.at(value, |value| self.ask(value, &step))?;
            step.asks.push(ask);
        }
        Ok(step)
    }

    fn setup(&self, entry: &SetupEntry) -> Result<Setup> {
        let quiet = entry.quiet;
        Ok(match (&entry.files, &entry.run, &entry.remove, &entry.note) {
            (Some(name), None, None, None) => {
                let files = self.folder.folder(&plan_flags::inside(name)?);
                ensure!(
                    !files.is_empty(),
                    "this lab has no folder `{name}`. Use {}",
                    one_of(self.folder.folder_names())
                );
                Setup::Files { files, quiet }
            }
            (None, Some(command), None, None) => Setup::Run { command: command.parse()?, quiet },
            (None, None, None, Some(text)) => Setup::Note(text.clone()),
            (None, None, Some(path), None) => {
                ensure!(
                    path == STATE_FILE || plan_file(path).is_ok(),
                    "only {STATE_FILE} or a plan file can be removed. To remove configuration, switch to `files` without it"
                );
                Setup::Remove { path: path.clone(), quiet }
            }
            _ => bail!("each setup entry needs exactly one of files, run, remove or note"),
        })
    }

    fn ask(&self, value: &Value, step: &Step) -> Result<Ask> {
        let entry = match value {
            Value::String(question) => AskEntry { question: question.clone(), ..AskEntry::default() },
            table => {
                table.clone().try_into().map_err(|error: toml::de::Error| anyhow!("{}", error.message()))?
            }
        };
        let kind: Kind = entry.question.split_whitespace().next().unwrap_or_default().parse()?;
        ensure!(
            kind.needs() != Needs::Plan || step.plans(),
            "`{kind}` is read from a plan. Add a `plan` command to this step's `run`"
        );
        let rival = match kind {
            Kind::Approval => Some(Kind::Outcome),
            Kind::Outcome => Some(Kind::Approval),
            _ => None,
        };
        ensure!(
            !rival.is_some_and(|rival| step.asks_about(rival)),
            "`outcome` is read from -json output, under which the engine never asks for approval. Ask `outcome` and `approval` in separate steps"
        );

        let offered = entry.choices.as_deref().or(self.actions.filter(|_| kind == Kind::Action));
        let choices = Choice::list(kind, offered)?;
        let is_bare = entry.question.split_whitespace().count() == 1;
        let each = match kind {
            Kind::Action if is_bare => Topic::Action,
            Kind::InState if is_bare => Topic::InState,
            _ => {
                let topic: Topic = entry.question.parse()?;
                ensure!(!step.names(&topic), "`{topic}` is asked twice in this step. Remove one");
                return Ok(Ask::One(Question {
                    prompt: entry.prompt.unwrap_or_else(|| topic.prompt()),
                    topic,
                    choices,
                }));
            }
        };
        ensure!(
            entry.prompt.is_none(),
            "one prompt cannot serve every address. Name an address, or remove the prompt"
        );
        Ok(Ask::Each { topic: each, choices })
    }
}
