//! What the grader says of every answer that a reader can give to a step. A page only looks its marks up in this.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::normalise::Normaliser;
use crate::grade::{Answer, Kind, Needs, Question};
use crate::lab::Prose;
use crate::runner::GradedStep;
use crate::view::html::{phrase, prose};

type Given = Vec<Option<Answer>>;

#[derive(Serialize)]
pub struct Marking {
    questions: Vec<Asked>,
    /// Says that some questions have no mark.
    note: Option<String>,
}

/// A capture has one of these on each line, so that a change to it can be read in a diff.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    Question(Asked),
    Outcome(Outcome),
    Note(String),
}

#[derive(Serialize, Deserialize)]
struct Asked {
    id: String,
    prompt: String,
    caption: String,
    /// Empty for the summary.
    choices: Vec<Offered>,
    stage: Stage,
    /// The positions of the questions whose answers decide its mark.
    decided_by: Vec<usize>,
    /// Empty if the run gives it no answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    outcomes: Vec<Outcome>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    First,
    AfterBlock,
    FollowUp,
}

#[derive(Serialize, Deserialize)]
struct Offered {
    value: String,
    label: String,
    /// What a choice that is searched for stands for, such as the text of an edited line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    meaning: String,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    /// The deciding answers that lead to it. One outcome has none, and is for all other answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    when: Vec<Vec<Option<String>>>,
    is_right: bool,
    answer: String,
    remark: String,
}

impl Marking {
    pub fn new(
        questions: &[Question],
        lesson: &Prose,
        judge: &dyn Fn(&[Option<Answer>]) -> GradedStep,
        normaliser: &mut Normaliser,
    ) -> Self {
        let key = judge(&vec![None; questions.len()]);
        let review: Vec<usize> =
            (0..questions.len()).filter(|at| questions[*at].topic.kind().needs() == Needs::Policy).collect();
        let mut asked: Vec<Asked> = (questions.iter().enumerate())
            .map(|(at, question)| {
                // A reviewer is held to the breach that is nearest to the culprit and the rule together.
                Asked::new(question, if review.contains(&at) { review.clone() } else { vec![at] })
            })
            .collect();
        for first in 0..questions.len() {
            let together = asked[first].decided_by.clone();
            if together[0] != first {
                continue;
            }
            for given in combinations(questions, &together, lesson, &key) {
                let graded = judge(&given);
                for at in &together {
                    asked[*at].add(&questions[*at], &given, &graded);
                }
            }
        }
        for (asked, question) in asked.iter_mut().zip(questions) {
            asked.choose_default(question);
            for outcome in &mut asked.outcomes {
                outcome.remark = normaliser.normalise_words(&outcome.remark);
            }
        }
        Self { questions: asked, note: key.ungraded_note() }
    }

    pub fn into_capture(self) -> Result<String> {
        let mut lines = Vec::new();
        for mut asked in self.questions {
            let outcomes = std::mem::take(&mut asked.outcomes);
            lines.push(Stored::Question(asked));
            lines.extend(outcomes.into_iter().map(Stored::Outcome));
        }
        lines.extend(self.note.map(Stored::Note));
        Ok(lines.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join("\n"))
    }

    pub fn of_capture(text: &str) -> Result<Self> {
        let mut marking = Self { questions: Vec::new(), note: None };
        for line in text.lines() {
            match serde_json::from_str(line).context("its marks cannot be read. Capture the book again")? {
                Stored::Question(asked) => marking.questions.push(asked),
                Stored::Outcome(outcome) => {
                    marking.questions.last_mut().context("a mark has no question")?.outcomes.push(outcome);
                }
                Stored::Note(note) => marking.note = Some(note),
            }
        }
        Ok(marking)
    }

    /// JSON with HTML in place of its Markdown. Nothing in it can end the element that holds it.
    pub fn into_page_data(mut self) -> Result<String> {
        for asked in &mut self.questions {
            asked.prompt = phrase(&asked.prompt).into_string();
            for choice in &mut asked.choices {
                choice.meaning = phrase(&choice.meaning).into_string();
            }
            for outcome in &mut asked.outcomes {
                outcome.remark = prose(&outcome.remark).into_string();
            }
        }
        Ok(serde_json::to_string(&self)?.replace('<', "\\u003c"))
    }
}

impl Asked {
    fn new(question: &Question, decided_by: Vec<usize>) -> Self {
        let choices = question.choices.iter().map(|choice| Offered {
            value: choice.answer.written(),
            label: choice.label.clone(),
            meaning: if question.is_searched() { choice.meaning.clone() } else { String::new() },
        });
        let stage = match (question.topic.follows_a_block(), question.is_follow_up) {
            (true, _) => Stage::AfterBlock,
            (_, true) => Stage::FollowUp,
            _ => Stage::First,
        };
        Self {
            id: question.topic.to_string(),
            prompt: question.prompt.clone(),
            caption: question.caption.clone(),
            choices: choices.collect(),
            stage,
            decided_by,
            outcomes: Vec::new(),
        }
    }

    fn add(&mut self, question: &Question, given: &Given, graded: &GradedStep) {
        let Some(index) = graded.verdicts.iter().position(|verdict| verdict.question.topic == question.topic)
        else {
            return;
        };
        let verdict = &graded.verdicts[index];
        let (is_right, answer) = (verdict.is_correct(), question.label(&verdict.actual.answer));
        let remark = graded.remark(index).unwrap_or_default().to_owned();
        let when = self.decided_by.iter().map(|at| given[*at].as_ref().map(Answer::written)).collect();
        let is_same = |known: &&mut Outcome| {
            known.is_right == is_right && known.answer == answer && known.remark == remark
        };
        match self.outcomes.iter_mut().find(is_same) {
            Some(known) => known.when.push(when),
            None => self.outcomes.push(Outcome { when: vec![when], is_right, answer, remark }),
        }
    }

    /// The commonest wrong outcome needs no list of answers, which keeps the page of a long plan small.
    /// For a summary it is the first, which was graded with no numbers.
    fn choose_default(&mut self, question: &Question) {
        let mut wrong = self.outcomes.iter_mut().filter(|outcome| !outcome.is_right);
        let default = if question.topic.kind() == Kind::Summary {
            wrong.next()
        } else {
            wrong.max_by_key(|outcome| outcome.when.len())
        };
        if let Some(default) = default {
            default.when.clear();
        }
    }
}

/// Every way to answer the questions at these positions, with the others left out.
fn combinations(questions: &[Question], positions: &[usize], lesson: &Prose, key: &GradedStep) -> Vec<Given> {
    let mut all: Vec<Given> = vec![vec![None; questions.len()]];
    for at in positions {
        let (question, mut longer) = (&questions[*at], Vec::new());
        let answers = possible_answers(question, lesson, key);
        for given in all {
            for answer in if question.is_asked(&given) { &answers[..] } else { &[None] } {
                let mut given = given.clone();
                given[*at].clone_from(answer);
                longer.push(given);
            }
        }
        all = longer;
    }
    all
}

fn possible_answers(question: &Question, lesson: &Prose, key: &GradedStep) -> Vec<Option<Answer>> {
    let mut answers: Vec<_> = question.choices.iter().map(|choice| Some(choice.answer.clone())).collect();
    if question.topic.kind() == Kind::Summary {
        // Numbers have no end. With none, the grader gives the correction that holds for all of them.
        answers.push(None);
        let verdicts = key.verdicts.iter().filter(|verdict| verdict.question.topic == question.topic);
        answers.extend(verdicts.map(|verdict| Some(verdict.actual.answer.clone())));
        let corrected = lesson.corrections.iter().filter(|correction| *correction.topic == question.topic);
        answers.extend(corrected.flat_map(|correction| correction.answers).cloned().map(Some));
    }
    answers.push(Some(Answer::NotSure));
    answers
}
