//! Counts someone who attended a class and also handed in an export as one learner.

use std::collections::BTreeMap;

use super::{LearnerAnswers, name_key};
use crate::text::counted;

/// A name is all that links the two, so they are joined only where it leaves no doubt. `notes` says what was done.
pub fn join(
    attended: Vec<LearnerAnswers>,
    handed_in: Vec<LearnerAnswers>,
    notes: &mut Vec<String>,
) -> Vec<LearnerAnswers> {
    let has_class = !attended.is_empty();
    let mut by_name: BTreeMap<String, [Vec<LearnerAnswers>; 2]> = BTreeMap::new();
    for (side, sheets) in [attended, handed_in].into_iter().enumerate() {
        for sheet in sheets {
            by_name.entry(name_key(&sheet.name)).or_default()[side].push(sheet);
        }
    }
    let (mut all, mut joined, mut doubtful, mut strangers) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for [mut attended, mut handed_in] in by_name.into_values() {
        match (attended.len(), handed_in.len()) {
            (1, 1) => {
                joined.push(attended[0].name.clone());
                attended[0].absorb(handed_in.remove(0));
            }
            (0, _) => {
                strangers.extend(handed_in.first().filter(|_| has_class).map(|sheet| sheet.name.clone()));
            }
            (1, 0) => {}
            _ => doubtful.push(attended[0].name.clone()),
        }
        all.extend(attended.into_iter().chain(handed_in));
    }
    for (names, what) in [
        (
            joined,
            "in a class and on an export, and counted once. The first answer to a step is the one from the class",
        ),
        (
            doubtful,
            "in more than one class or on more than one export, and counted apart each time, because they may be different people",
        ),
        (
            strangers,
            "on an export and in no class, and counted as well. If they attended under another name, they count twice",
        ),
    ] {
        notes.extend(
            (!names.is_empty())
                .then(|| format!("{} {what}: {}", counted(names.len(), "name"), names.join(", "))),
        );
    }
    all
}

impl LearnerAnswers {
    fn absorb(&mut self, export: Self) {
        self.source = format!("{}, {}", self.source, export.source);
        for attempt in export.attempts {
            match self.attempts.iter_mut().find(|own| own.step == attempt.step) {
                Some(own) => own.last = attempt.last,
                None => self.attempts.push(attempt),
            }
        }
    }
}
