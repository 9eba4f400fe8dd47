//! One line of the log. Released planlabs have written these: add to the format, never change it.

use std::borrow::Cow;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::Rating;
use crate::grade::Mark;
use crate::learning::drill::Difficulty;
use crate::text::decode;

pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(try_from = "StoredLine")]
pub struct LogRecord {
    pub format: u32,
    /// Seconds since 1970, UTC.
    pub at: u64,
    pub pack: String,
    pub lab: String,
    /// When it was brought here from another log, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported: Option<u64>,
    #[serde(flatten)]
    pub event: ProgressEvent,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum ProgressEvent {
    /// Of a written question, by the learner.
    Rated {
        rating: Rating,
    },
    Opened {
        step: String,
    },
    Helped {
        step: String,
        with: Help,
    },
    Attempted {
        step: String,
        attempt: AttemptKind,
        scripted: bool,
        engine: String,
        verdicts: Vec<Mark>,
        /// For a review: the size of its stack.
        #[serde(skip_serializing_if = "Option::is_none")]
        objects: Option<usize>,
        /// For a review at the terminal: how long the learner took.
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds: Option<u64>,
    },
    Reset,
    /// The learner said "I know this" of the lab, or took that back.
    Known {
        known: bool,
    },
    /// A placement or a quiz says where to start. The record's lab is that start.
    Placed {
        known_labs: Vec<String>,
        concepts: Vec<String>,
        difficulty: Difficulty,
    },
    /// A missed step was asked again as a new variant.
    Revisited {
        step: String,
        passed: bool,
    },
    /// The learner asked for drills on concepts that no lab had taught them.
    Chose {
        concepts: Vec<String>,
    },
}

/// Every field that a line can have. serde reads this three times as fast as a flattened enum.
#[derive(Deserialize)]
struct StoredLine {
    format: u32,
    at: u64,
    pack: String,
    lab: String,
    imported: Option<u64>,
    event: String,
    step: Option<String>,
    with: Option<Help>,
    rating: Option<Rating>,
    attempt: Option<AttemptKind>,
    scripted: Option<bool>,
    engine: Option<String>,
    #[serde(default, deserialize_with = "crate::grade::stored_marks")]
    verdicts: Option<Vec<Mark>>,
    objects: Option<usize>,
    seconds: Option<u64>,
    known: Option<bool>,
    known_labs: Option<Vec<String>>,
    concepts: Option<Vec<String>>,
    difficulty: Option<Difficulty>,
    passed: Option<bool>,
}

impl TryFrom<StoredLine> for LogRecord {
    type Error = &'static str;

    fn try_from(line: StoredLine) -> Result<Self, Self::Error> {
        let event = || {
            Some(match line.event.as_str() {
                "rated" => ProgressEvent::Rated { rating: line.rating? },
                "opened" => ProgressEvent::Opened { step: line.step? },
                "helped" => ProgressEvent::Helped { step: line.step?, with: line.with? },
                "attempted" => ProgressEvent::Attempted {
                    step: line.step?,
                    attempt: line.attempt?,
                    scripted: line.scripted?,
                    engine: line.engine?,
                    verdicts: line.verdicts?,
                    objects: line.objects,
                    seconds: line.seconds,
                },
                "reset" => ProgressEvent::Reset,
                "known" => ProgressEvent::Known { known: line.known? },
                "placed" => ProgressEvent::Placed {
                    known_labs: line.known_labs?,
                    concepts: line.concepts?,
                    difficulty: line.difficulty?,
                },
                "revisited" => ProgressEvent::Revisited { step: line.step?, passed: line.passed? },
                "chose" => ProgressEvent::Chose { concepts: line.concepts? },
                _ => return None,
            })
        };
        let event = event().ok_or("its event is unknown, or lacks a field")?;
        Ok(Self {
            format: line.format,
            at: line.at,
            pack: line.pack,
            lab: line.lab,
            imported: line.imported,
            event,
        })
    }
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
pub enum AttemptKind {
    First,
    Retry,
    Assisted,
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// The lines of a log that are not blank, with their numbers.
///
/// Each is decoded alone, since a kill can tear one inside a character.
pub fn lines(log: &[u8]) -> impl Iterator<Item = (Option<Cow<'_, str>>, usize)> {
    let lines = log.split(|byte| *byte == b'\n').zip(1..).filter(|(line, _)| !line.trim_ascii().is_empty());
    lines.map(|(line, number)| (decode("the log", line).ok(), number))
}

/// One pack's records, oldest first, and the number of lines that are torn or from a later planlab.
pub fn read_all(bytes: &[u8], pack: &str) -> (Vec<LogRecord>, usize) {
    let (mut records, mut unreadable) = (Vec::new(), 0);
    for (line, _) in lines(bytes) {
        match line.and_then(|line| serde_json::from_str::<LogRecord>(&line).ok()) {
            Some(record) if record.format == FORMAT => {
                records.extend((record.pack == pack).then_some(record));
            }
            _ => unreadable += 1,
        }
    }
    if records.iter().any(|record| record.imported.is_some()) {
        // Neither machine's clock may reorder what happened here, or put an import after it.
        let mut latest = 0;
        let mut timed: Vec<(u64, LogRecord)> = Vec::new();
        for record in records {
            latest = record.imported.map_or(latest.max(record.at), |_| latest);
            timed.push((record.imported.map_or(latest, |imported| imported.min(record.at)), record));
        }
        timed.sort_by_key(|(time, _)| *time);
        records = timed.into_iter().map(|(_, record)| record).collect();
    }
    (records, unreadable)
}
