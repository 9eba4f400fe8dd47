//! The one scoring rule: each mark of a step is one point, and a step has the same marks for everyone.
//!
//! So a review that should be blocked is three points, also for someone who approves it and is never
//! asked what is at fault. In a table by concept, each mark counts once, under its main concept.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Kind, Mark};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    pub correct: usize,
    pub total: usize,
}

impl Score {
    pub fn of<'m>(marks: impl IntoIterator<Item = &'m Mark>) -> Self {
        let mut score = Self::default();
        score.add(marks);
        score
    }

    pub fn add<'m>(&mut self, marks: impl IntoIterator<Item = &'m Mark>) {
        for mark in marks {
            self.correct += usize::from(mark.correct);
            self.total += 1;
        }
    }

    pub fn wrong(self) -> usize {
        self.total - self.correct
    }

    pub fn is_perfect(self) -> bool {
        self.correct == self.total
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.correct += other.correct;
        self.total += other.total;
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.correct, self.total)
    }
}

/// Reads a stored attempt. Format 1 journals and quiz logs leave out the marks that a reviewer was not asked for.
pub fn stored_marks<'de, D: Deserializer<'de>, Marks: From<Vec<Mark>>>(stored: D) -> Result<Marks, D::Error> {
    let mut marks = Vec::<Mark>::deserialize(stored)?;
    let to_block = |mark: &&Mark| mark.kind() == Some(Kind::Decision) && mark.actual() == "block";
    if let Some(decision) = marks.iter().find(to_block).cloned() {
        for kind in [Kind::Culprit, Kind::Rule] {
            if marks.iter().all(|mark| mark.kind() != Some(kind)) {
                marks.push(decision.left_out(kind));
            }
        }
    }
    Ok(marks.into())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn score(marks: &[(&str, Value, &str)]) -> String {
        let mark = |(kind, given, actual): &(&str, Value, &str)| json!({"kind": kind, "subject": kind, "given": given, "actual": actual, "correct": given == actual});
        let stored: Vec<Mark> = stored_marks(marks.iter().map(mark).collect::<Value>()).unwrap();
        Score::of(&stored).to_string()
    }

    #[test]
    fn a_review_has_one_total_however_it_was_answered_or_stored() {
        let approval = ("decision", json!("approve"), "block");
        assert_eq!(score(std::slice::from_ref(&approval)), "0 of 3");
        assert_eq!(score(&[approval, ("culprit", Value::Null, "a.b"), ("rule", Value::Null, "r")]), "0 of 3");
        let block = ("decision", json!("block"), "block");
        assert_eq!(score(&[block, ("culprit", json!("a.b"), "a.b"), ("rule", json!("x"), "r")]), "2 of 3");
    }

    #[test]
    fn a_review_with_nothing_at_fault_is_one_point() {
        assert_eq!(score(&[("decision", json!("block"), "approve")]), "0 of 1");
    }
}
