//! The lines of a class's journal. Released planlabs have written these: add to them, never change them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ballot::Ballot;
use super::receipts::Sender;
use super::work::{Check, Sample};
use super::{Agenda, HostAddress, keys};
use crate::grade::Mark;
use crate::learning::progress::now;

pub const FORMAT: u32 = 1;
pub const KIND: &str = "planlab-class";

pub type LearnerId = u32;

/// A form's values, by name.
pub type Fields = BTreeMap<String, String>;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Live,
    SelfPaced,
}

/// The first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct JournalHeader {
    pub format: u32,
    pub kind: String,
    /// Seconds since 1970, UTC.
    pub at: u64,
    pub mode: Mode,
    pub code: String,
    pub token: String,
    /// The same for classes that were asked for in the same way.
    pub request: String,
    pub pack_folder: Option<PathBuf>,
    pub agenda: Agenda,
}

impl JournalHeader {
    pub fn new(mode: Mode, agenda: Agenda, request: String, pack_folder: Option<PathBuf>) -> Result<Self> {
        let (code, token) = (keys::join_code()?, keys::token()?);
        Ok(Self {
            format: FORMAT,
            kind: KIND.to_owned(),
            at: now(),
            mode,
            code,
            token,
            request,
            pack_folder,
            agenda,
        })
    }

    /// Such as `2027-03-09-k7m2qx`.
    pub fn id(&self) -> String {
        let time = chrono::DateTime::from_timestamp(self.at.try_into().unwrap_or(0), 0).unwrap_or_default();
        format!("{}-{}", time.date_naive(), self.code.to_lowercase())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct JournalEntry {
    pub at: u64,
    /// Lets a resumed host recognise a request whose reply was lost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<String>,
    #[serde(flatten)]
    pub event: ClassEvent,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum ClassEvent {
    /// `key` is a digest, so that a copy of the journal lets nobody answer.
    Joined {
        learner: LearnerId,
        name: String,
        key: String,
    },
    Answered {
        learner: LearnerId,
        stop: usize,
        round: u32,
        ballot: Ballot,
    },
    /// With no stop, the list of labs.
    Opened {
        learner: LearnerId,
        stop: Option<usize>,
    },
    Hinted {
        learner: LearnerId,
        stop: usize,
    },
    Hand {
        learner: LearnerId,
        up: bool,
    },
    /// A save, a command or a reset, in a hands-on step.
    Worked {
        learner: LearnerId,
        stop: usize,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_command: bool,
    },
    Judged {
        learner: LearnerId,
        stop: usize,
        #[serde(flatten)]
        check: Check,
    },
    /// The learner left a hands-on step, with its goals as they were.
    Skipped {
        learner: LearnerId,
        stop: usize,
        #[serde(deserialize_with = "crate::grade::stored_marks")]
        marks: Arc<[Mark]>,
    },
    Ordered {
        order: InstructorAction,
    },
    /// The host started at an address that the class did not have before.
    Listening {
        address: HostAddress,
    },
}

impl ClassEvent {
    /// Whether it can change the page of a learner who did not ask for it.
    pub(super) fn is_for_all(&self) -> bool {
        matches!(self, Self::Ordered { order } if !matches!(order, InstructorAction::Turn { .. } | InstructorAction::Scroll { .. }))
    }

    pub(super) fn sender(&self) -> Sender {
        match *self {
            Self::Joined { learner, .. }
            | Self::Answered { learner, .. }
            | Self::Opened { learner, .. }
            | Self::Hinted { learner, .. }
            | Self::Worked { learner, .. }
            | Self::Judged { learner, .. }
            | Self::Skipped { learner, .. }
            | Self::Hand { learner, .. } => Some(learner),
            Self::Ordered { .. } | Self::Listening { .. } => None,
        }
    }
}

/// What the instructor asks for. Each names the state that it leads to, so a repeat changes nothing.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum InstructorAction {
    /// With no stop, the lobby.
    Go {
        stop: Option<usize>,
    },
    Close {
        stop: usize,
        round: u32,
    },
    Vote {
        stop: usize,
        round: u32,
    },
    Reveal {
        stop: usize,
    },
    Show {
        stop: usize,
        panel: Panel,
    },
    Hints {
        stop: usize,
        count: usize,
    },
    /// Puts the follow-up questions on the projector, for a room that votes by hand.
    FollowUp {
        stop: usize,
    },
    /// Puts a page of a long pull request on the projector. Page 0 is the question, or its result.
    Turn {
        stop: usize,
        page: usize,
    },
    /// Moves the projector by one screen. `to` counts the moves down, less the moves up, since its stage last changed.
    Scroll {
        to: i32,
    },
    /// A show of hands, which closes the round or corrects its counts. A field is named `QUESTION.CHOICE`, by position.
    Hands {
        stop: usize,
        round: u32,
        fields: Fields,
    },
    ProjectorOnly {
        on: bool,
        /// Whether `--projector-only` asked for it, and not the control page.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        by_flag: bool,
    },
    /// Puts a learner's work on the projector. The host adds the `sample`.
    Project {
        stop: usize,
        learner: LearnerId,
        sample: Option<Arc<Sample>>,
    },
    /// Takes that work off the projector.
    PutAway,
    Lock {
        on: bool,
    },
    End {
        on: bool,
    },
    Helped {
        learner: LearnerId,
    },
    /// The next to join under this learner's name takes their place.
    Release {
        learner: LearnerId,
    },
    Remove {
        learner: LearnerId,
    },
}

impl InstructorAction {
    /// Whether it puts something new on the projector, which a page of the plan must not hide.
    pub(super) fn changes_the_stage(&self) -> bool {
        !matches!(
            self,
            Self::ProjectorOnly { .. }
                | Self::Scroll { .. }
                | Self::Lock { .. }
                | Self::Helped { .. }
                | Self::Release { .. }
                | Self::Remove { .. }
        )
    }
}

/// What the projector shows of a step that has been revealed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Panel {
    #[default]
    Plan,
    Why,
    Question,
    Evidence,
    Recap,
}

/// What a learner asks for.
#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Act {
    Answer { stop: usize, round: u32, fields: Fields },
    Open { stop: Option<usize> },
    Hints { stop: usize, count: usize },
    Hand { up: bool },
    Skip { stop: usize },
}
