//! One learner's answers, from a class or from an export.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::grade::Mark;
use crate::lab::{Lab, Pack};
use crate::learning::progress::Export;

pub const LONGEST_NAME: usize = 40;

pub struct LearnerAnswers {
    pub name: String,
    /// A class's id, or a file's name.
    pub source: String,
    pub attempts: Vec<StepAttempts>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StepId {
    pub pack: String,
    pub lab: String,
    pub step: String,
}

pub struct StepAttempts {
    pub step: Arc<StepId>,
    /// The first vote or try, which says what they knew.
    pub first: Arc<[Mark]>,
    /// After any discussion or retries.
    pub last: Arc<[Mark]>,
    /// Whether a hint, a solution or a shell came before the first.
    pub is_assisted: bool,
}

impl StepId {
    pub fn new(pack: &str, lab: &Lab, step: usize) -> Self {
        Self { pack: pack.to_owned(), lab: lab.id.clone(), step: lab.steps[step].name.clone() }
    }
}

impl LearnerAnswers {
    /// `packs` tag the answers of a planlab that had no tags.
    pub fn of_export(name: String, source: String, export: &Export, packs: &[Pack]) -> Self {
        let (mut attempts, mut positions): (Vec<StepAttempts>, HashMap<StepId, usize>) = Default::default();
        for graded in export.graded() {
            let pack = packs.iter().find(|pack| pack.name == graded.pack);
            let tags = pack.map_or(&[][..], |pack| pack.tags(&graded.lab, &graded.step));
            let marks: Arc<[Mark]> = graded.marks.into_iter().map(|mark| mark.or_tagged(tags)).collect();
            let step = StepId { pack: graded.pack, lab: graded.lab, step: graded.step };
            if let Some(position) = positions.get(&step) {
                attempts[*position].last = marks;
            } else {
                positions.insert(step.clone(), attempts.len());
                attempts.push(StepAttempts {
                    step: step.into(),
                    first: marks.clone(),
                    last: marks,
                    is_assisted: graded.is_assisted,
                });
            }
        }
        Self { name, source, attempts }
    }
}

/// A name on one line, with nothing in it that hides, or that steers the text around it.
pub fn tidy_name(typed: &str) -> Result<String> {
    let is_hidden = |char: &char| {
        (char.is_control() && !char.is_whitespace())
            || matches!(char, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let shown: String = typed.chars().filter(|char| !is_hidden(char)).nfc().collect();
    let name = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(name.contains(char::is_alphanumeric), "a name needs a letter or a digit");
    ensure!(name.chars().count() <= LONGEST_NAME, "a name has at most {LONGEST_NAME} characters");
    Ok(name)
}

/// The same for names that differ only in case, or in how Unicode spells their letters.
pub fn name_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfkc().collect::<String>().to_lowercase() }
}
