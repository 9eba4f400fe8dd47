//! The questions that are answered in words, and that no engine can grade.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::grade::Concept;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    #[default]
    Concepts,
    Depth,
    Scenarios,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Concepts, Self::Depth, Self::Scenarios];

    pub fn title(self) -> &'static str {
        ["Concepts", "Technical depth", "Scenarios and design"][self as usize]
    }
}

/// The bank's first questions, in a file for each group. Every paper depends on their number, order
/// and levels, so a new question goes into one of the later files.
const FIRST_FILES: [(Group, &str); 3] = [
    (Group::Concepts, include_str!("../../../labs/interview/concepts.toml")),
    (Group::Depth, include_str!("../../../labs/interview/depth.toml")),
    (Group::Scenarios, include_str!("../../../labs/interview/scenarios.toml")),
];

/// Each question in these names its own group.
const LATER_FILES: [&str; 2] = [
    include_str!("../../../labs/interview/state-and-checks.toml"),
    include_str!("../../../labs/interview/not-run.toml"),
];

/// Its text is Markdown.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenQuestion {
    pub id: String,
    #[serde(default)]
    pub group: Group,
    pub level: Level,
    pub concepts: Vec<Concept>,
    /// The title to find it under. By default it is that of its first concept, or else of its group.
    #[serde(default)]
    pub subject: String,
    pub question: String,
    pub answer: String,
    pub points: Vec<String>,
    pub follow_up: String,
    pub follow_up_answer: String,
    /// The lab that proves the answer, and the step at which it does.
    pub lab: Option<String>,
    pub step: Option<String>,
    /// With no lab, the pages that the answer was checked against.
    #[serde(default)]
    pub docs: Vec<String>,
    #[serde(skip_deserializing)]
    pub not_run: bool,
    /// Whether it is from one of the first files.
    #[serde(skip)]
    pub(super) is_first: bool,
}

#[derive(Deserialize)]
struct Bank {
    question: Vec<WrittenQuestion>,
}

fn read(file: &str) -> impl Iterator<Item = WrittenQuestion> {
    let bank: Bank = toml::from_str(file).expect("the tests load the written questions");
    bank.question.into_iter()
}

impl WrittenQuestion {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<WrittenQuestion>> = LazyLock::new(|| {
            let first = FIRST_FILES.into_iter().flat_map(|(group, file)| {
                read(file).map(move |question| WrittenQuestion { group, is_first: true, ..question })
            });
            first.chain(LATER_FILES.into_iter().flat_map(read)).map(WrittenQuestion::completed).collect()
        });
        &ALL
    }

    fn completed(mut self) -> Self {
        if self.subject.is_empty() {
            let title = self.concepts.first().map_or(self.group.title(), |concept| concept.title());
            title.clone_into(&mut self.subject);
        }
        self.not_run = self.lab.is_none();
        self
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|question| question.id.eq_ignore_ascii_case(id))
    }

    /// Each subject's questions, in the alphabetical order of the subjects.
    pub fn by_subject() -> Vec<Vec<&'static Self>> {
        let mut questions: Vec<&Self> = Self::all().iter().collect();
        questions.sort_by_key(|question| (spaced(&question.subject), question.level));
        questions.chunk_by(|left, right| left.subject == right.subject).map(<[_]>::to_vec).collect()
    }

    /// A phrase may end inside a word, but not start inside one, so `lock` misses `block`.
    pub fn is_about(&self, phrase: &str) -> bool {
        let (phrase, concepts) = (spaced(phrase), self.concepts.iter().map(|concept| concept.id()));
        let texts = [&self.id, &self.subject, &self.question].into_iter().chain(&self.points);
        texts.map(String::as_str).chain(concepts).any(|text| spaced(text).contains(&phrase))
    }

    /// Whether the two are too close to be on one paper.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.subject == other.subject
            || self.concepts.first().is_some_and(|concept| other.concepts.first() == Some(concept))
            || self.lab.is_some() && self.lab == other.lab
    }

    pub fn heading(&self) -> String {
        format!("{} · {}", self.group.title(), self.level.name())
    }

    /// The command that plays its proof.
    pub fn command(&self) -> Option<String> {
        let step = self.step.as_ref().map(|step| format!(" --step {step}"));
        Some(format!("planlab run {}{}", self.lab.as_ref()?, step.unwrap_or_default()))
    }
}

/// Each word in lower case, after a space. `for_each` is one word, so that it misses "for each workspace".
fn spaced(text: &str) -> String {
    let words =
        text.split(|char: char| !char.is_alphanumeric() && char != '_').filter(|word| !word.is_empty());
    words.flat_map(|word| [" ", word]).collect::<String>().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_question_in_a_later_file_names_its_group() {
        for file in LATER_FILES {
            let bank: toml::Table = toml::from_str(file).unwrap();
            for question in bank["question"].as_array().unwrap() {
                assert!(question.get("group").is_some(), "{:?} has no group", question["id"]);
            }
        }
    }
}
