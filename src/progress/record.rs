//! One line of the log. Released planlabs have written these: add to the format, never change it.

use serde::{Deserialize, Serialize};

use crate::grade::Mark;

pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// Seconds since 1970, UTC.
    pub at: u64,
    pub pack: String,
    pub lab: String,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Opened { step: String },
    Helped { step: String, with: Help },
    Attempted { step: String, attempt: Attempt, scripted: bool, engine: String, verdicts: Vec<Mark> },
    Reset,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Help {
    Hint,
    Solution,
    /// A shell can run the very command that is being asked about.
    Shell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    First,
    Retry,
    Assisted,
}
