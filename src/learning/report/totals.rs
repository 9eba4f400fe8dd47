//! The sums. These rows are the report's JSON: add fields, never change one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;

use super::wording::QuestionWords;
use super::{LearnerAnswers, StepAttempts, StepId};
use crate::grade::{Concept, Mark};
use crate::lab::Pack;

const MOST_WEAK: usize = 3;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub answered: usize,
    pub right_first: usize,
    pub right_last: usize,
}

impl Tally {
    fn add(&mut self, mark: &Mark, attempt: &StepAttempts) {
        self.answered += 1;
        self.right_first += usize::from(mark.correct);
        self.right_last +=
            usize::from(attempt.last.iter().any(|last| last.correct && last.is_on_same_question(mark)));
    }

    /// One learner's share of wrong answers, in thousandths. One more right answer is assumed, so that
    /// a single miss counts for half as much as a long run of them.
    fn need(self) -> usize {
        1000 * (self.answered - self.right_first) / (self.answered + 1)
    }

    /// Right at first, of a hundred.
    pub fn percent(self) -> Option<usize> {
        (self.right_first * 100 + self.answered / 2).checked_div(self.answered)
    }
}

#[derive(Serialize)]
pub struct LearnerRow {
    pub name: String,
    pub source: String,
    pub steps: usize,
    pub assisted_steps: usize,
    #[serde(flatten)]
    pub tally: Tally,
    pub weakest: Vec<Concept>,
}

#[derive(Serialize)]
pub struct ConceptRow {
    pub id: Concept,
    pub title: &'static str,
    /// The built-in lab that teaches it.
    pub lab: &'static str,
    /// That lab's topic.
    pub topic: Option<String>,
    pub learners: usize,
    /// Those of them with at least one wrong first answer.
    pub learners_who_missed: usize,
    #[serde(flatten)]
    pub tally: Tally,
    /// How much teaching it needs, as `need` adds it up.
    #[serde(skip)]
    need: usize,
}

#[derive(Serialize)]
pub struct QuestionRow {
    #[serde(flatten)]
    pub step: Arc<StepId>,
    pub question: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub right_answer: String,
    pub commonest_wrong: Option<WrongAnswer>,
    /// The topic of its lab, if that is in a pack at hand and has one.
    pub topic: Option<String>,
    pub concept: Option<Concept>,
    /// The same as the learner saw it.
    pub words: QuestionWords,
}

#[derive(Serialize)]
pub struct WrongAnswer {
    pub answer: String,
    pub count: usize,
}

fn first_marks(sheet: &LearnerAnswers) -> impl Iterator<Item = (&Mark, &StepAttempts)> {
    sheet.attempts.iter().flat_map(|attempt| attempt.first.iter().map(move |mark| (mark, attempt)))
}

fn topic_of(packs: &[Pack], pack: &str, lab: &str) -> Option<String> {
    packs.iter().find(|own| own.name == pack)?.with_id(lab)?.topic.clone()
}

/// By name.
pub fn by_learner(sheets: &[LearnerAnswers]) -> Vec<LearnerRow> {
    let row = |sheet: &LearnerAnswers| {
        let mut tally = Tally::default();
        first_marks(sheet).for_each(|(mark, attempt)| tally.add(mark, attempt));
        let concepts = by_concept(std::slice::from_ref(sheet), &[]).into_iter();
        LearnerRow {
            name: sheet.name.clone(),
            source: sheet.source.clone(),
            steps: sheet.attempts.len(),
            assisted_steps: sheet.attempts.iter().filter(|attempt| attempt.is_assisted).count(),
            tally,
            weakest: concepts
                .filter(|row| row.tally.right_first < row.tally.answered)
                .take(MOST_WEAK)
                .map(|row| row.id)
                .collect(),
        }
    };
    let mut rows: Vec<LearnerRow> = sheets.iter().map(row).collect();
    rows.sort_by_cached_key(|row| row.name.to_lowercase());
    rows
}

/// The weakest first. Each learner adds their own share of misses, so one stray answer cannot lead.
pub fn by_concept(sheets: &[LearnerAnswers], packs: &[Pack]) -> Vec<ConceptRow> {
    let empty = |id: Concept| ConceptRow {
        id,
        title: id.title(),
        lab: id.lab(),
        topic: topic_of(packs, Pack::BUILT_IN, id.lab()),
        learners: 0,
        learners_who_missed: 0,
        need: 0,
        tally: Tally::default(),
    };
    let mut rows: Vec<ConceptRow> = Concept::all().map(empty).collect();
    for sheet in sheets {
        let mut own = vec![Tally::default(); rows.len()];
        for (mark, attempt) in first_marks(sheet) {
            if let Some(concept) = mark.main_concept() {
                rows[concept as usize].tally.add(mark, attempt);
                own[concept as usize].add(mark, attempt);
            }
        }
        for (row, own) in rows.iter_mut().zip(own) {
            row.learners += usize::from(own.answered > 0);
            row.learners_who_missed += usize::from(own.right_first < own.answered);
            row.need += own.need();
        }
    }
    rows.retain(|row| row.learners > 0);
    rows.sort_by_key(|row| (Reverse(row.need), Reverse(row.tally.answered)));
    rows
}

/// Those that most people missed first.
pub fn by_question(sheets: &[LearnerAnswers], packs: &[Pack]) -> Vec<QuestionRow> {
    struct Count<'a> {
        step: &'a Arc<StepId>,
        example: &'a Mark,
        tally: Tally,
        wrong: BTreeMap<String, usize>,
    }
    let (mut counts, mut of_step): (Vec<Count>, HashMap<&StepId, Vec<usize>>) = Default::default();
    for attempt in sheets.iter().flat_map(|sheet| &sheet.attempts) {
        let known = of_step.entry(&attempt.step).or_default();
        for mark in &*attempt.first {
            let found = known.iter().copied().find(|at| counts[*at].example.is_on_same_question(mark));
            let at = found.unwrap_or_else(|| {
                known.push(counts.len());
                counts.push(Count {
                    step: &attempt.step,
                    example: mark,
                    tally: Tally::default(),
                    wrong: BTreeMap::new(),
                });
                counts.len() - 1
            });
            counts[at].tally.add(mark, attempt);
            if !counts[at].example.has_right_answer() {
                counts[at].example = mark;
            }
            if let Some(given) = mark.given().filter(|_| !mark.correct) {
                *counts[at].wrong.entry(given.into_owned()).or_default() += 1;
            }
        }
    }
    let row = |count: Count| {
        let commonest_wrong = (count.wrong.into_iter().min_by_key(|(_, count)| Reverse(*count)))
            .map(|(answer, count)| WrongAnswer { answer, count });
        let wrong = commonest_wrong.as_ref().map(|wrong| wrong.answer.as_str());
        QuestionRow {
            step: count.step.clone(),
            topic: topic_of(packs, &count.step.pack, &count.step.lab),
            concept: count.example.main_concept(),
            question: count.example.question(),
            tally: count.tally,
            right_answer: count.example.actual().into_owned(),
            words: QuestionWords::of(count.step, count.example, wrong, packs),
            commonest_wrong,
        }
    };
    let mut rows: Vec<QuestionRow> = counts.into_iter().map(row).collect();
    rows.sort_by_key(|row| (Reverse(row.tally.answered - row.tally.right_first), row.tally.percent()));
    rows
}
