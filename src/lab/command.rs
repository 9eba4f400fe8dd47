use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::plan_flags;
use crate::grade::Verb;
use crate::terraform::config::{check_workspace_name, is_module_file, state_path};
use crate::terraform::plan::Product;
use crate::text::one_of;

/// Each verb, the flags that it takes besides any planning flags, and how many other arguments.
pub type Grammar = &'static [(Verb, &'static [&'static str], RangeInclusive<usize>)];

#[rustfmt::skip]
const GRAMMAR: Grammar = &[
    (Verb::Init,                      INIT_FLAGS,       0..=0),
    (Verb::Validate,                  &[],              0..=0),
    (Verb::Plan,                      PLAN_FLAGS,       0..=0),
    (Verb::Apply,                     APPLY_FLAGS,      0..=1),
    (Verb::Destroy,                   DESTROY_FLAGS,    0..=0),
    (Verb::Gate,                      &[],              0..=1),
    (Verb::TEST,                      &[],              0..=0),
    (Verb::Plain("refresh"),          &[],              0..=0),
    (Verb::Plain("import"),           &[],              2..=2),
    (Verb::Plain("taint"),            &[],              1..=1),
    (Verb::Plain("untaint"),          &[],              1..=1),
    (Verb::Plain("show"),             &["json"],        0..=1),
    (Verb::Plain("output"),           &["json", "raw"], 0..=1),
    (Verb::Plain("force-unlock"),     &["force"],       1..=1),
    (Verb::Plain("state list"),       &[],              0..=0),
    (Verb::Plain("state show"),       &[],              1..=1),
    (Verb::Plain("state pull"),       &[],              0..=0),
    (Verb::Plain("state push"),       &["force"],       1..=1),
    (Verb::Plain("state rm"),         &[],              1..=1),
    (Verb::Plain("state mv"),         &[],              2..=2),
    (Verb::Plain("workspace list"),   &[],              0..=0),
    (Verb::Plain("workspace show"),   &[],              0..=0),
    (Verb::Plain("workspace new"),    &[],              1..=1),
    (Verb::Plain("workspace select"), &[],              1..=1),
    (Verb::Plain("workspace delete"), &["force"],       1..=1),
];
const INIT_FLAGS: &[&str] = &["upgrade", "migrate-state", "reconfigure", "force-copy", BACKEND_CONFIG];
const PLAN_FLAGS: &[&str] = &["detailed-exitcode", "invoke", "lock", "lock-timeout", "parallelism", GENERATE];
const APPLY_FLAGS: &[&str] = &["auto-approve", "invoke", "lock", "lock-timeout", "parallelism"];
const DESTROY_FLAGS: &[&str] = &["auto-approve", "lock", "lock-timeout", "parallelism"];
const BACKEND_CONFIG: &str = "backend-config";
const GENERATE: &str = "generate-config-out";
/// No other variable may be set, since others can choose a backend, a plug-in or more flags.
const VARIABLE_PREFIX: &str = "TF_VAR_";

/// An engine command that a lab may run, without the program's name.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The `TF_VAR_` variables that are set for it.
    pub environment: Vec<(String, String)>,
    pub verb: Verb,
    pub flags: Vec<String>,
    /// The file that `plan` saves, or that `apply` or `show` reads.
    pub plan_file: Option<String>,
    /// Addresses, ids and names.
    pub operands: Vec<String>,
}

impl Command {
    /// As a person would type it.
    pub fn line(&self, product: Product) -> String {
        let bare = Self { environment: Vec::new(), ..self.clone() };
        format!("{}{} {bare}", self.settings(), product.program())
    }

    /// Its environment variables as they are typed, each with a space after it.
    fn settings(&self) -> String {
        self.environment
            .iter()
            .flat_map(|(name, value)| [name, "=", &typed(value), " "].map(str::to_owned))
            .collect()
    }

    pub fn generates_configuration(&self) -> bool {
        self.flags.iter().filter_map(|flag| plan_flags::split(flag)).any(|(name, _)| name == GENERATE)
    }

    /// Whether its plan leaves some of the configuration out.
    pub fn is_partial(&self) -> bool {
        let starts = ["-target", "-exclude", "-refresh-only"];
        self.flags.iter().any(|flag| starts.iter().any(|start| flag.starts_with(start)))
    }

    /// The `plan` that has this command's variables and planning flags, and saves no file.
    pub fn as_plan(&self) -> Self {
        let is_kept = |flag: &&String| self.verb == Verb::Plan || plan_flags::is_planning_flag(flag);
        let mut flags: Vec<String> = self.flags.iter().filter(is_kept).cloned().collect();
        flags.extend((self.verb == Verb::Destroy).then(|| "-destroy".to_owned()));
        Self { environment: self.environment.clone(), verb: Verb::Plan, flags, ..Self::default() }
    }

    /// Whether it leaves the folder as it was, so that it need not run unless someone is watching.
    pub fn only_reads(&self) -> bool {
        match self.verb {
            Verb::Plan => self.plan_file.is_none() && !self.generates_configuration(),
            Verb::Validate
            | Verb::Plain(
                "show" | "output" | "state list" | "state show" | "state pull" | "workspace list"
                | "workspace show",
            ) => true,
            _ => false,
        }
    }

    /// Whether this is an apply that makes its own plan and has not been approved in advance.
    pub fn is_unapproved(&self) -> bool {
        self.verb.applies()
            && self.plan_file.is_none()
            && !self.flags.iter().any(|flag| flag == "-auto-approve")
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = shell_words::split(text).ok().context("a quote in this command is never closed")?;
        let environment: Vec<_> = words.iter().map_while(|word| variable(word)).collect();
        let words = &words[environment.len()..];
        if let Some(program) = words.first().filter(|word| word.parse::<Product>().is_ok()) {
            bail!("a lab runs on either engine, so leave `{program}` out");
        }
        let command = Self { environment, ..Self::of_words(text, words, GRAMMAR)? };
        ensure!(
            command.verb != Verb::Gate || command.environment.is_empty(),
            "`gate` takes no variables. Give the script an argument"
        );
        Ok(command)
    }
}

impl Command {
    /// `words` come after the program's name, and `text` is how they were written.
    pub fn of_words(text: &str, words: &[String], grammar: Grammar) -> Result<Self> {
        let starts_with = |verb: Verb| {
            let (name, arguments) = words.split_at_checked(verb.name().split(' ').count())?;
            (name.join(" ") == verb.name()).then_some(arguments)
        };
        let ((verb, own_flags, arity), arguments) =
            grammar.iter().find_map(|row| Some((row, starts_with(row.0)?))).with_context(|| {
                let verbs = one_of(grammar.iter().map(|(verb, ..)| verb.name()));
                format!("`{text}` is not a command that a lab can run. Start it with {verbs}")
            })?;

        let mut command = Self { verb: *verb, ..Self::default() };
        let mut arguments = arguments.iter();
        while let Some(word) = arguments.next() {
            match plan_flags::split(word) {
                None => command.operands.push(word.clone()),
                Some(("out", Some(file))) if *verb == Verb::Plan => {
                    command.plan_file = Some(plan_file(file)?);
                }
                Some((name, value)) if own_flags.contains(&name) => {
                    check_path_flag(name, value.unwrap_or_default())?;
                    command.flags.push(format!("-{}", word.trim_start_matches('-')));
                }
                Some(_) if *verb == Verb::Plan || verb.applies() => {
                    command.flags.push(plan_flags::read(word, &mut arguments, plan_flags::inside)?);
                }
                Some(_) => bail!("`{}` does not take `{word}` in a lab. Remove it", verb.name()),
            }
        }
        ensure!(
            arity.contains(&command.operands.len()),
            "`{}` takes {} here, besides flags",
            verb.name(),
            crate::text::counted(*arity.end(), "argument")
        );
        if verb.pushes_state() {
            command.operands[0] = plan_flags::inside(&command.operands[0])?;
        }
        if verb.is_about_workspaces() {
            command.operands.iter().try_for_each(|name| check_workspace_name(name))?;
        }
        if matches!(verb, Verb::Apply | Verb::Plain("show")) {
            command.plan_file = command.operands.pop().as_deref().map(plan_file).transpose()?;
        }
        Ok(command)
    }
}

/// Reads `TF_VAR_name=value`.
fn variable(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    (name.starts_with(VARIABLE_PREFIX) && is_plain).then(|| (name.to_owned(), value.to_owned()))
}

/// These two flags name a file that the engine writes.
fn check_path_flag(name: &str, value: &str) -> Result<()> {
    match name {
        BACKEND_CONFIG => {
            let path = value
                .strip_prefix("path=")
                .context("a lab can give a backend only its path. Write -backend-config=path=NAME.tfstate")?;
            state_path(path).map(drop)
        }
        GENERATE if value.contains('/') || !is_module_file(value) => {
            bail!("`{value}` cannot hold generated configuration here. Write -{GENERATE}=generated.tf")
        }
        _ => Ok(()),
    }
}

/// With quotes, if a shell would need them.
fn typed(word: &str) -> Cow<'_, str> {
    let is_plain = word.chars().all(|char| char.is_alphanumeric() || "-_=./:,".contains(char));
    if is_plain { word.into() } else { shell_words::quote(word) }
}

/// The ending keeps a plan from overwriting, or being read as, configuration or state.
pub fn plan_file(name: &str) -> Result<String> {
    if name.starts_with(['.', '-']) || name.contains('/') || !name.ends_with("plan") {
        bail!(
            "`{name}` cannot be a plan file here. Use a plain name that ends in `plan`, such as tfplan or monday.tfplan"
        );
    }
    Ok(name.to_owned())
}

/// As a person would type it into a shell.
impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.settings(), self.verb.name())?;
        for word in self.flags.iter().chain(&self.operands) {
            write!(f, " {}", typed(word))?;
        }
        match (&self.plan_file, self.verb) {
            (Some(file), Verb::Plan) => write!(f, " -out={file}"),
            (Some(file), _) => write!(f, " {file}"),
            (None, _) => Ok(()),
        }
    }
}
