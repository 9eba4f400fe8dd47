//! What a learner keeps getting wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::evidence::{Answered, FirstAnswers};
use crate::grade::{Concept, Kind, Mark, MistakePattern};

/// How many of the latest answers in one pattern are looked at.
const RECENT: usize = 10;
/// This many right answers after it put a mistake behind the learner.
const MENDED_AFTER: usize = 3;

/// Where a question was missed, as narrowly as can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WeakSpot {
    Pattern(MistakePattern),
    Concept(Concept),
}

impl WeakSpot {
    pub fn of(mark: &Mark) -> Option<Self> {
        MistakePattern::of(mark).map(Self::Pattern).or_else(|| mark.concepts().next().map(Self::Concept))
    }

    pub fn concept(self) -> Concept {
        match self {
            Self::Pattern(pattern) => pattern.concept(),
            Self::Concept(concept) => concept,
        }
    }

    /// The built-in lab that mends it.
    pub fn lab(self) -> &'static str {
        match self {
            Self::Pattern(pattern) => pattern.lab(),
            Self::Concept(concept) => concept.lab(),
        }
    }
}

pub struct Mistake {
    pub trouble: WeakSpot,
    /// The wrong answer that keeps being given, if there is one, and the kind of question it is to.
    pub habit: Option<(Kind, String)>,
    /// How often it was that answer, or else any wrong one.
    pub times: usize,
    pub out_of: usize,
    /// Whether it was made in more than one step.
    pub recurs: bool,
}

impl Mistake {
    /// A sentence of Markdown.
    pub fn describe(&self) -> String {
        let often = format!("{} times in {}", self.times, self.out_of);
        match (self.trouble, &self.habit) {
            (WeakSpot::Pattern(pattern), Some((Kind::Decision, _))) => {
                format!("You approved {} {often}.", pattern.words())
            }
            (WeakSpot::Pattern(pattern), Some((_, answer))) => {
                format!("You predicted {answer} for {} {often}.", pattern.words())
            }
            (WeakSpot::Pattern(pattern), None) => {
                format!("You were wrong about {} {often}.", pattern.words())
            }
            (WeakSpot::Concept(concept), _) => format!("You missed a question on `{concept}` {often}."),
        }
    }
}

impl FirstAnswers<'_> {
    /// Those that are not yet mended, the commonest first, and then the latest.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut groups: BTreeMap<WeakSpot, Vec<&Answered>> = BTreeMap::new();
        for answered in self.0.iter().rev() {
            let Some(trouble) = WeakSpot::of(&answered.mark) else { continue };
            let latest = groups.entry(trouble).or_default();
            latest.extend((latest.len() < RECENT).then_some(answered));
        }
        let mut mistakes = Vec::new();
        for (trouble, latest) in groups {
            let last_miss = latest.iter().find(|answered| !answered.mark.correct).map(|miss| miss.attempt);
            if let Some(last_miss) = last_miss.filter(|miss| {
                latest.iter().filter(|answered| answered.attempt > *miss).count() < MENDED_AFTER
            }) {
                mistakes.push((sum_up(trouble, &latest), last_miss));
            }
        }
        mistakes.sort_by_key(|(mistake, last_miss)| Reverse((mistake.recurs, mistake.times, *last_miss)));
        mistakes.into_iter().map(|(mistake, _)| mistake).collect()
    }
}

fn sum_up(trouble: WeakSpot, latest: &[&Answered]) -> Mistake {
    let wrong: Vec<&Answered> = latest.iter().copied().filter(|answered| !answered.mark.correct).collect();
    let mut given: BTreeMap<String, usize> = BTreeMap::new();
    for answer in
        wrong.iter().filter_map(|answered| answered.mark.given()).filter(|answer| answer != "not-sure")
    {
        *given.entry(answer.into_owned()).or_default() += 1;
    }
    let commonest = (given.into_iter().max_by_key(|(_, times)| *times))
        .filter(|(_, times)| *times > 1 && matches!(trouble, WeakSpot::Pattern(_)));
    Mistake {
        trouble,
        times: commonest.as_ref().map_or(wrong.len(), |(_, times)| *times),
        habit: latest[0].mark.kind().zip(commonest.map(|(answer, _)| answer)),
        out_of: latest.len(),
        recurs: wrong.iter().any(|answered| answered.attempt != wrong[0].attempt),
    }
}
