use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::plan_flags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Validate,
    Plan,
    Apply,
    Destroy,
    StateList,
}

impl Verb {
    pub fn name(self) -> &'static str {
        match self {
            Self::Validate => "validate",
            Self::Plan => "plan",
            Self::Apply => "apply",
            Self::Destroy => "destroy",
            Self::StateList => "state list",
        }
    }

    pub fn applies(self) -> bool {
        matches!(self, Self::Apply | Self::Destroy)
    }
}

/// An engine command that a lab may run, without the program's name.
#[derive(Clone, Debug)]
pub struct Command {
    pub verb: Verb,
    pub flags: Vec<String>,
    /// The file that `plan` saves, or that `apply` applies.
    pub plan_file: Option<String>,
}

impl Command {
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
        let (verb, arguments) = [Verb::Validate, Verb::Plan, Verb::Apply, Verb::Destroy, Verb::StateList]
            .into_iter()
            .find_map(|verb| {
                let (name, arguments) = words.split_at_checked(verb.name().split(' ').count())?;
                (name.join(" ") == verb.name()).then_some((verb, arguments))
            })
            .with_context(|| format!("`{text}` is not a command that a lab can run. Start it with validate, plan, apply, destroy or state list"))?;
        ensure!(
            arguments.is_empty() || verb == Verb::Plan || verb.applies(),
            "`{}` takes no arguments in a lab",
            verb.name()
        );

        let mut command = Self { verb, flags: Vec::new(), plan_file: None };
        let mut arguments = arguments.iter();
        while let Some(word) = arguments.next() {
            match (verb, plan_flags::split(word)) {
                (Verb::Plan, Some(("out", Some(file)))) => command.plan_file = Some(plan_file(file)?),
                (Verb::Apply, None) if command.plan_file.is_none() => {
                    command.plan_file = Some(plan_file(word)?);
                }
                (Verb::Plan, Some((name @ "detailed-exitcode", None)))
                | (Verb::Apply | Verb::Destroy, Some((name @ "auto-approve", None))) => {
                    command.flags.push(format!("-{name}"));
                }
                _ => command.flags.push(plan_flags::read(word, &mut arguments, plan_flags::inside)?),
            }
        }
        Ok(command)
    }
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
        f.write_str(self.verb.name())?;
        for flag in &self.flags {
            let is_plain = flag.chars().all(|char| char.is_alphanumeric() || "-_=./:,".contains(char));
            write!(f, " {}", if is_plain { flag.into() } else { shell_words::quote(flag) })?;
        }
        match (&self.plan_file, self.verb) {
            (Some(file), Verb::Plan) => write!(f, " -out={file}"),
            (Some(file), _) => write!(f, " {file}"),
            (None, _) => Ok(()),
        }
    }
}
