use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Error, Result, ensure};

use super::Kind;
use crate::plan::{Address, Object, ValuePath};

/// What a question is about. Its text, such as `action terraform_data.web`, is the question's id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Action(Object),
    RawActions(Object),
    ForcedBy(Address),
    Root(Object),
    Value(ValuePath),
    PlannedValue(ValuePath),
    Summary,
    SummaryLine,
    ExitCode,
    Outcome,
    FirstFailure,
    Approval,
    WritesState,
    Id(Address),
    InState(Object),
    StateValue(ValuePath),
}

impl Topic {
    pub fn new(kind: Kind, subject: &str) -> Result<Self> {
        ensure!(
            kind.has_subject() || subject.is_empty(),
            "`{kind}` is about the whole step. Remove `{subject}`"
        );
        ensure!(!kind.has_subject() || !subject.is_empty(), "`{kind}` needs an address after it");
        Ok(match kind {
            Kind::Action => Self::Action(subject.parse()?),
            Kind::RawActions => Self::RawActions(subject.parse()?),
            Kind::ForcedBy => Self::ForcedBy(subject.parse()?),
            Kind::Root => Self::Root(subject.parse()?),
            Kind::Value => Self::Value(subject.parse()?),
            Kind::PlannedValue => Self::PlannedValue(subject.parse()?),
            Kind::Summary => Self::Summary,
            Kind::SummaryLine => Self::SummaryLine,
            Kind::ExitCode => Self::ExitCode,
            Kind::Outcome => Self::Outcome,
            Kind::FirstFailure => Self::FirstFailure,
            Kind::Approval => Self::Approval,
            Kind::WritesState => Self::WritesState,
            Kind::Id => Self::Id(subject.parse()?),
            Kind::InState => Self::InState(subject.parse()?),
            Kind::StateValue => Self::StateValue(subject.parse()?),
        })
    }

    fn parts(&self) -> (Kind, Option<&dyn Display>) {
        match self {
            Self::Action(object) => (Kind::Action, Some(object)),
            Self::RawActions(object) => (Kind::RawActions, Some(object)),
            Self::ForcedBy(address) => (Kind::ForcedBy, Some(address)),
            Self::Root(object) => (Kind::Root, Some(object)),
            Self::Value(path) => (Kind::Value, Some(path)),
            Self::PlannedValue(path) => (Kind::PlannedValue, Some(path)),
            Self::Summary => (Kind::Summary, None),
            Self::SummaryLine => (Kind::SummaryLine, None),
            Self::ExitCode => (Kind::ExitCode, None),
            Self::Outcome => (Kind::Outcome, None),
            Self::FirstFailure => (Kind::FirstFailure, None),
            Self::Approval => (Kind::Approval, None),
            Self::WritesState => (Kind::WritesState, None),
            Self::Id(address) => (Kind::Id, Some(address)),
            Self::InState(object) => (Kind::InState, Some(object)),
            Self::StateValue(path) => (Kind::StateValue, Some(path)),
        }
    }

    pub fn kind(&self) -> Kind {
        self.parts().0
    }

    /// The address or path asked about, or else the kind's name.
    pub fn subject(&self) -> String {
        let (kind, subject) = self.parts();
        subject.unwrap_or(&kind).to_string()
    }

    /// The question as a sentence, in Markdown.
    pub fn prompt(&self) -> String {
        match self {
            Self::Action(object) => format!("What does the plan do to `{object}`?"),
            Self::RawActions(object) => {
                format!("In the plan's JSON, what are the `actions` of `{object}`?")
            }
            Self::ForcedBy(address) => format!("Which argument forces `{address}` to be replaced?"),
            Self::Root(object) => format!("If `{object}` changes, where does that cascade start?"),
            Self::Value(path) => format!("In the plan, what is `{path}`?"),
            Self::PlannedValue(path) => format!("What value does the plan give `{path}`?"),
            Self::Summary => "What does the plan's summary line count?".to_owned(),
            Self::SummaryLine => "Which summary line does the plan print?".to_owned(),
            Self::ExitCode => "What is the exit code?".to_owned(),
            Self::Outcome => "How does the command end?".to_owned(),
            Self::FirstFailure => "Which command is the first to fail?".to_owned(),
            Self::Approval => "Does it stop and ask for approval?".to_owned(),
            Self::WritesState => "Does this change the state file?".to_owned(),
            Self::Id(address) => format!("Afterwards, which id does `{address}` have?"),
            Self::InState(object) => format!("Afterwards, is `{object}` in state?"),
            Self::StateValue(path) => format!("Afterwards, what is `{path}` in state?"),
        }
    }

    /// A few words that stand for the question in a list of answers.
    pub fn caption(&self) -> String {
        // Nearly every address has this type, and 80 columns are few.
        let subject = self.subject();
        let subject = subject.strip_prefix("terraform_data.").unwrap_or(&subject);
        match self.kind() {
            Kind::Action | Kind::Value | Kind::PlannedValue => subject.to_owned(),
            Kind::RawActions => format!("{subject} in JSON"),
            Kind::Root => format!("root cause of {subject}"),
            Kind::ForcedBy => format!("{subject} forced by"),
            Kind::Summary | Kind::SummaryLine => "summary".to_owned(),
            Kind::ExitCode => "exit code".to_owned(),
            Kind::Outcome => "outcome".to_owned(),
            Kind::FirstFailure => "first to fail".to_owned(),
            Kind::Approval => "asks approval".to_owned(),
            Kind::WritesState => "state changes".to_owned(),
            Kind::Id => format!("id of {subject}"),
            Kind::InState | Kind::StateValue => format!("{subject} in state"),
        }
    }
}

impl FromStr for Topic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, subject) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        Self::new(kind.parse()?, subject.trim())
    }
}

impl Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (kind, Some(subject)) => write!(f, "{kind} {subject}"),
            (kind, None) => kind.fmt(f),
        }
    }
}
