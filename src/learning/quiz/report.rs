//! What a round adds up to. What the engine graded and what the candidate rated are never mixed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::{Paper, QuizResponse, Rating, Readiness, WrittenQuestion};
use crate::grade::{Concept, Score};
use crate::lab::Pack;
use crate::learning::placement::count_quiz;
use crate::learning::progress::{Log, Placement, Standing, Status, WeakSpot};
use crate::text::counted;

const NEXT_LABS: usize = 3;
/// How many concepts fit in two rows of a small screen.
const MOST_NAMED: usize = 4;

#[derive(Serialize)]
pub struct QuizReport {
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub graded: Score,
    pub written: SelfScore,
    pub timed_out: bool,
    /// The weakest first.
    pub concepts: Vec<ByConcept>,
    pub next_labs: Vec<NextLab>,
    pub readiness: Readiness,
    /// `None` if the round has not changed where the learner starts.
    pub placement: Option<Placement>,
    /// The written questions that have no lab, each with the name of its step.
    #[serde(skip)]
    pub not_run: Vec<(String, &'static WrittenQuestion)>,
}

/// Two points for each written question.
#[derive(Clone, Copy, Default, Serialize)]
pub struct SelfScore {
    points: usize,
    total: usize,
    unrated: usize,
}

#[derive(Serialize)]
pub struct ByConcept {
    #[serde(rename = "id")]
    concept: Concept,
    score: Score,
    written: SelfScore,
}

#[derive(Serialize)]
pub struct NextLab {
    pub id: String,
    /// Markdown.
    pub reason: String,
}

impl SelfScore {
    fn add(&mut self, rating: Option<Rating>) {
        match rating {
            Some(rating) => {
                (self.points, self.total) =
                    (self.points + rating.points(), self.total + Rating::All.points());
            }
            None => self.unrated += 1,
        }
    }
}

impl ByConcept {
    fn has_miss(&self) -> bool {
        !self.score.is_perfect() || self.written.points < self.written.total
    }

    pub fn cells(&self) -> [String; 3] {
        let of = |part, total| if total == 0 { String::new() } else { format!("{part} of {total}") };
        let written = if self.written.total == 0 && self.written.unrated > 0 {
            "not rated".to_owned()
        } else {
            of(self.written.points, self.written.total)
        };
        [self.concept.title().to_owned(), of(self.score.correct, self.score.total), written]
    }
}

impl QuizReport {
    pub const COLUMNS: [&str; 3] = ["concept", "graded by the engine", "rated by yourself"];

    /// Also counts the round as a placement.
    pub fn conclude(
        paper: &Paper,
        responses: &[QuizResponse],
        timed_out: bool,
        (pack, log): (&Pack, &mut Log),
    ) -> Result<Self> {
        let marks = responses.iter().filter_map(|response| match response {
            QuizResponse::Graded { graded, .. } => Some(graded.marks()),
            QuizResponse::Spoken { .. } => None,
        });
        let placement =
            count_quiz((pack, log), &marks.collect::<Vec<_>>(), |concept| paper.level.covers(concept))?;
        Ok(Self { placement, ..Self::new(paper, responses, timed_out, (pack, log.standing())) })
    }

    fn new(
        paper: &Paper,
        responses: &[QuizResponse],
        timed_out: bool,
        (pack, standing): (&Pack, &Standing),
    ) -> Self {
        let (mut graded, mut written) = (Score::default(), SelfScore::default());
        let mut by_concept: BTreeMap<Concept, (Score, SelfScore)> = BTreeMap::new();
        // Each miss: its lab, why, and its weight. A wrong answer says more than a missing one.
        let mut misses: Vec<(&str, String, usize)> = Vec::new();
        let mut not_run = Vec::new();
        for (index, response) in responses.iter().enumerate() {
            match response {
                QuizResponse::Graded { graded: step, .. } => {
                    for mark in step.marks() {
                        graded.add([&mark]);
                        if let Some(concept) = mark.main_concept() {
                            by_concept.entry(concept).or_default().0.add([&mark]);
                        }
                        if let Some(trouble) = WeakSpot::of(&mark).filter(|_| !mark.correct) {
                            misses.push((
                                trouble.lab(),
                                missed(trouble),
                                if mark.given().is_some() { 4 } else { 1 },
                            ));
                        }
                    }
                }
                QuizResponse::Spoken { question, rating, .. } => {
                    written.add(*rating);
                    if let Some(concept) = question.concepts.first() {
                        by_concept.entry(*concept).or_default().1.add(*rating);
                    }
                    let Some(lab) = &question.lab else {
                        not_run.push((response.step_name(index), *question));
                        continue;
                    };
                    if let Some(rating) = rating.filter(|rating| *rating != Rating::All) {
                        misses.push((lab, "for a written question".to_owned(), 4 - 2 * rating.points()));
                    }
                }
            }
        }
        let mut concepts: Vec<ByConcept> = by_concept
            .into_iter()
            .map(|(concept, (score, written))| ByConcept { concept, score, written })
            .collect();
        concepts.sort_by_key(|row| {
            ((100 * row.score.correct).checked_div(row.score.total).unwrap_or(101), Reverse(row.score.total))
        });
        Self {
            title: paper.title(),
            graded,
            written,
            timed_out,
            concepts,
            next_labs: next_labs(&misses, paper, pack, standing),
            readiness: Readiness::of(paper.level, responses),
            placement: None,
            not_run,
        }
    }

    /// The concepts with nothing missed, or else those with a right answer. `None` if there are neither.
    pub fn strengths(&self) -> Option<String> {
        let mut strong: Vec<&ByConcept> = self
            .concepts
            .iter()
            .filter(|row| !row.has_miss() && row.score.total + row.written.total > 0)
            .collect();
        strong.sort_by_key(|row| Reverse(row.score.correct));
        let named = strong.into_iter().map(|row| {
            let basis = if row.score.total == 0 { " (your own rating)" } else { "" };
            format!("{}{basis}", row.concept.title())
        });
        first_few(named).or_else(|| {
            let best = self.concepts.iter().rfind(|row| row.score.correct > 0)?;
            Some(format!("{} on {}", counted(best.score.correct, "right answer"), best.concept.title()))
        })
    }

    /// The concepts with something missed, the weakest first.
    pub fn misses(&self) -> Option<String> {
        first_few(self.concepts.iter().filter(|row| row.has_miss()).map(|row| row.concept.title().to_owned()))
    }

    pub fn totals(&self) -> Vec<String> {
        let SelfScore { points, total, unrated } = self.written;
        let sentences = [
            self.timed_out.then(|| "Time ran out.".to_owned()),
            Some(format!(
                "Graded by the engine: {} of {} answers right.",
                self.graded.correct, self.graded.total
            )),
            (total > 0).then(|| format!("Rated by yourself: {points} of {total} points.")),
            (unrated > 0).then(|| format!("Not rated: {}.", counted(unrated, "written question"))),
        ];
        sentences.into_iter().flatten().collect()
    }
}

/// A title can hold a comma, so semicolons keep them apart.
fn first_few(titles: impl Iterator<Item = String>) -> Option<String> {
    let mut titles: Vec<String> = titles.collect();
    if titles.len() > MOST_NAMED + 1 {
        let more = titles.split_off(MOST_NAMED).len();
        titles.push(format!("and {more} more"));
    }
    (!titles.is_empty()).then(|| titles.join("; "))
}

fn missed(trouble: WeakSpot) -> String {
    match trouble {
        WeakSpot::Pattern(pattern) => format!("for {}", pattern.words()),
        WeakSpot::Concept(concept) => format!("for `{concept}`"),
    }
}

/// After the labs for what was missed come those not yet done, from as far into the course as the level.
fn next_labs(
    misses: &[(&str, String, usize)],
    paper: &Paper,
    pack: &Pack,
    standing: &Standing,
) -> Vec<NextLab> {
    let weight = |lab: &str| misses.iter().filter(|miss| miss.0 == lab).map(|miss| miss.2).sum::<usize>();
    let mut ranked = misses.to_vec();
    ranked.sort_by_key(|(lab, ..)| Reverse(weight(lab)));
    let mut course = pack.course(None);
    course.retain(|lab| !lab.depends_on_release());
    let start = course.len() * paper.level as usize / 3;
    course.rotate_left(start);
    course.sort_by_key(|lab| standing.status(lab) == Status::Done || standing.is_known(lab));
    let onward = course.into_iter().map(|lab| (lab.id.as_str(), "to go further".to_owned(), 0));

    let mut next: Vec<NextLab> = Vec::new();
    for (id, reason, _) in ranked.into_iter().chain(onward) {
        if next.len() < NEXT_LABS && !next.iter().any(|held| held.id == id) {
            next.push(NextLab { id: id.to_owned(), reason });
        }
    }
    next
}
