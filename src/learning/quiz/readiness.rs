//! Which topics look ready for an interview, as far as one paper can show.

use serde::Serialize;

use super::{Level, QuizResponse, Rating};
use crate::grade::{Concept, Score};

/// Fewer right answers than this could well be guesses.
const FEWEST_RIGHT: usize = 3;
const RULE: &str = "A topic looks ready with three or more right answers, at most one in four wrong, and no written answer rated \"none\".";

/// Each topic's id, title and concepts. A paper asks too little about one concept to judge it alone.
#[rustfmt::skip]
const TOPICS: [(&str, &str, &[Concept]); 10] = {
    use Concept as C;
    [
        ("actions",      "Plan actions",            &[C::CreateDestroy, C::UpdateReplace, C::Summary]),
        ("values",       "Variables and secrets",   &[C::Variables, C::Precedence, C::Secrets]),
        ("dependencies", "Dependencies and unknown values", &[C::Unknowns, C::Cascades, C::DataSources, C::DependsOn, C::ApplyOrder]),
        ("lifecycle",    "Lifecycle",               &[C::CreateBeforeDestroy, C::ReplaceTriggeredBy, C::ReplaceFlag, C::IgnoreChanges, C::PreventDestroy]),
        ("instances",    "count and for_each",      &[C::Count, C::ForEach]),
        ("refactoring",  "Modules and refactoring", &[C::Modules, C::Moved, C::Import]),
        ("drift",        "Drift",                   &[C::Drift, C::Refresh]),
        ("state",        "State and backends",      &[C::State, C::Backends, C::Workspaces]),
        ("workflow",     "Workflow",                &[C::Phases, C::SavedPlans, C::FailedApplies, C::Target, C::ExitCodes, C::Providers]),
        ("reviews",      "Reviews and checks",      &[C::Review, C::PlanJson, C::Conditions]),
    ]
};

/// It is part of the public JSON: add fields, never change one.
#[derive(Serialize)]
pub struct Readiness {
    pub level: Level,
    pub rule: &'static str,
    /// Nobody has compared the rule with the results of real interviews.
    calibrated: bool,
    pub topics: Vec<TopicReadiness>,
}

#[derive(Serialize)]
pub struct TopicReadiness {
    id: &'static str,
    pub title: &'static str,
    concepts: &'static [Concept],
    pub status: TopicStatus,
    pub score: Score,
    /// One for each written question. It is `None` if that was not rated.
    pub ratings: Vec<Option<Rating>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TopicStatus {
    Ready,
    /// The engine graded too little, and the candidate says that they made every point.
    SelfRated,
    TooFewAnswers,
    NotYet,
    NotAsked,
}

impl Readiness {
    /// An answer counts once, under its first concept, as it does in the report's table.
    pub fn of(level: Level, responses: &[QuizResponse]) -> Self {
        let (mut marks, mut written) = (Vec::new(), Vec::new());
        for response in responses {
            match response {
                QuizResponse::Graded { graded, .. } => marks.extend(graded.marks()),
                QuizResponse::Spoken { question, rating, .. } => {
                    written.push((question.concepts.first().copied(), *rating));
                }
            }
        }
        let topics = TOPICS.map(|(id, title, concepts)| {
            let covers =
                |concept: Option<Concept>| concept.is_some_and(|concept| concepts.contains(&concept));
            let score = Score::of(marks.iter().filter(|mark| covers(mark.main_concept())));
            let ratings: Vec<Option<Rating>> =
                written.iter().filter(|(concept, _)| covers(*concept)).map(|(_, rating)| *rating).collect();
            TopicReadiness { id, title, concepts, status: TopicStatus::of(score, &ratings), score, ratings }
        });
        Self { level, rule: RULE, calibrated: false, topics: topics.into() }
    }
}

impl TopicStatus {
    /// A rating can hold a topic back, but only the engine's marks can make it ready.
    fn of(score: Score, ratings: &[Option<Rating>]) -> Self {
        match ratings.iter().flatten().min() {
            _ if score.total == 0 && ratings.is_empty() => Self::NotAsked,
            lowest if lowest == Some(&Rating::None) || score.wrong() * 4 > score.total => Self::NotYet,
            _ if score.correct >= FEWEST_RIGHT => Self::Ready,
            Some(Rating::All) => Self::SelfRated,
            Some(_) => Self::NotYet,
            None => Self::TooFewAnswers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_concept_is_in_one_topic() {
        let mut listed: Vec<Concept> = TOPICS.iter().flat_map(|topic| topic.2).copied().collect();
        listed.sort();
        assert_eq!(listed, Concept::all().collect::<Vec<_>>());
    }

    #[test]
    fn neither_a_guess_nor_a_rating_makes_a_topic_ready() {
        use TopicStatus as S;
        let [none, some, all] = [Rating::None, Rating::Some, Rating::All].map(Some);
        for (correct, total, ratings, expected) in [
            (0, 0, &[][..], S::NotAsked),
            (0, 0, &[None], S::TooFewAnswers),
            (2, 2, &[], S::TooFewAnswers),
            (3, 3, &[some], S::Ready),
            (3, 4, &[], S::Ready),
            (3, 5, &[all], S::NotYet),
            (4, 4, &[all, none], S::NotYet),
            (0, 0, &[all, some], S::NotYet),
            (1, 1, &[all], S::SelfRated),
        ] {
            assert_eq!(S::of(Score { correct, total }, ratings), expected, "{correct}/{total} {ratings:?}");
        }
    }
}
