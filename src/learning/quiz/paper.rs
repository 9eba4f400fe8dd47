//! Sets a paper. It depends on the level, the seed and planlab's version, and on nothing else.

use std::collections::HashSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{WrittenQuestion, draw};
use crate::grade::Concept;
use crate::learning::drill::Difficulty::{self, Easy, Hard, Medium};
use crate::learning::drill::{Dice, Drill, Recipe};

/// How often a scenario is made again because the paper has one like it.
const MOST_RETRIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Junior,
    Mid,
    Senior,
}

#[derive(Clone, Copy)]
enum PaperSlot {
    Prediction(Difficulty),
    Review(Difficulty),
    Written,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["junior", "mid", "senior"][self as usize]
    }

    /// A longer paper repeats these. The first three are one of each sort, so a short one is mixed too.
    #[rustfmt::skip]
    fn slots(self) -> [PaperSlot; 10] {
        use PaperSlot::{Prediction as P, Review as R, Written as W};
        match self {
            Self::Junior => [P(Easy),   W, R(Easy),   P(Easy),   P(Easy),   W,         P(Medium), P(Easy),   W,       P(Medium)],
            Self::Mid =>    [P(Easy),   W, R(Medium), P(Medium), P(Medium), W,         P(Medium), R(Medium), W,       P(Hard)],
            Self::Senior => [P(Medium), W, R(Hard),   P(Hard),   W,         P(Hard),   W,         R(Hard),   P(Hard), W],
        }
    }

    /// Whether a good paper at this level shows that the concept is known. Each level takes the ones below for granted.
    pub(super) fn covers(self, concept: Concept) -> bool {
        self.asks_about(concept) || Self::Junior.asks_about(concept) || concept == Concept::Review
    }

    fn asks_about(self, concept: Concept) -> bool {
        use Concept as C;
        let first_asked_of = match concept {
            // One more concept in the syllabus would change the scenarios of every seed.
            C::Review | C::Workspaces | C::Backends | C::Precedence | C::Conditions => return false,
            C::CreateDestroy | C::UpdateReplace | C::Variables | C::Summary => return self < Self::Senior,
            C::Unknowns | C::Cascades | C::SavedPlans | C::Phases | C::Count | C::Drift => Self::Junior,
            C::Providers | C::ApplyOrder | C::FailedApplies | C::PlanJson | C::Modules => Self::Senior,
            _ => Self::Mid,
        };
        self >= first_asked_of
    }
}

pub enum PaperItem {
    Generated(Box<Drill>),
    Written(&'static WrittenQuestion),
}

pub struct Paper {
    pub level: Level,
    pub seed: u64,
    /// How many of the items have a number. A senior paper's review of real size follows those.
    pub count: usize,
    pub items: Vec<PaperItem>,
}

/// Names the review of real size. It has no number, so each number means what it meant before papers had one.
pub const REVIEW_STEP: &str = "review";

/// How answers files and reports name an item that has a number.
pub fn step_name(index: usize) -> String {
    format!("q{}", index + 1)
}

impl Paper {
    pub const USUAL_COUNT: usize = 10;

    /// A longer paper starts with the shorter one.
    pub fn set(level: Level, seed: u64, count: usize) -> Result<Self> {
        let mut dice = Dice::new(seed);
        // A seed's scenarios depend on this use of the dice, and on when these questions run out.
        let places = draw::from_first_bank(level, &mut dice).len();
        let mut written = draw::from_whole_bank(level, seed).into_iter().take(places);
        let syllabus = dice.shuffled(Concept::all().filter(|concept| level.asks_about(*concept)));
        let mut leads = syllabus.iter().copied().cycle();
        let (mut items, mut shapes) = (Vec::new(), HashSet::new());
        for slot in level.slots().into_iter().cycle().take(count) {
            let (lead, difficulty) = match slot {
                PaperSlot::Review(difficulty) => (Some(Concept::Review), difficulty),
                PaperSlot::Prediction(difficulty) => (leads.next(), difficulty),
                PaperSlot::Written => match written.next() {
                    Some(question) => {
                        items.push(PaperItem::Written(question));
                        continue;
                    }
                    None => (leads.next(), Medium),
                },
            };
            let concepts: Vec<Concept> = lead.into_iter().chain(syllabus.iter().copied()).collect();
            let mut generate = || {
                Drill::generate(Recipe {
                    seed: dice.seed(),
                    difficulty,
                    concepts: concepts.clone(),
                    review: false,
                })
            };
            let mut drill = generate()?;
            for _ in 0..MOST_RETRIES {
                if shapes.insert(drill.shape.clone()) {
                    break;
                }
                drill = generate()?;
            }
            items.push(PaperItem::Generated(drill.into()));
        }
        if level == Level::Senior {
            // It has dice of its own, so that it is the same on a paper of any length.
            let recipe = Recipe::of_review(Dice::new(!seed).seed());
            items.push(PaperItem::Generated(Drill::generate(recipe)?.into()));
        }
        Ok(Self { level, seed, count, items })
    }

    /// Puts back the written questions that this seed gave before answers files named them.
    pub fn ask_first_questions(&mut self) {
        let first = draw::from_first_bank(self.level, &mut Dice::new(self.seed));
        let places = self.items.iter_mut().filter(|item| matches!(item, PaperItem::Written(_)));
        for (item, question) in places.zip(first) {
            *item = PaperItem::Written(question);
        }
    }

    pub fn has_review(&self) -> bool {
        self.items.len() > self.count
    }

    pub fn leave_review_out(&mut self) {
        self.items.truncate(self.count);
    }

    pub fn title(&self) -> String {
        format!(
            "A {} interview: seed {}, planlab {}",
            self.level.name(),
            self.seed,
            env!("CARGO_PKG_VERSION")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{hex, sha256};

    /// A scenario's id is its shape and then a digest of its files.
    fn ids(paper: &Paper) -> Vec<&str> {
        let ids = paper.items.iter().map(|item| match item {
            PaperItem::Generated(drill) => drill.lab.id.as_str(),
            PaperItem::Written(question) => &question.id,
        });
        ids.collect()
    }

    fn as_first_released(level: Level, seed: u64, count: usize) -> Paper {
        let mut paper = Paper::set(level, seed, count).unwrap();
        paper.ask_first_questions();
        paper
    }

    #[test]
    fn a_seed_keeps_its_scenarios_and_remembers_its_first_written_questions() {
        #[rustfmt::skip]
        let released = [
            (Level::Junior, 3, "ff5d2b97d8d2 emergency-resize 76e2353ec990 fba1f6f9adfe d92685f9934e update-or-replace 9b2d57464c3c c4886f9df40a replace-or-taint 273af8945c2d"),
            (Level::Junior, 42, "fba1f6f9adfe emergency-resize ffc119b01414 8981f0cbfc6d 1c199dbee8fa replace-or-taint f4b3e94da546 061ebe07c611 the-symbols f3e685c63f04"),
            (Level::Mid, 3, "fba1f6f9adfe adopt-a-bucket 5ed0813df723 bd28c76866e1 95e60b5fbefc what-depends-on-does 97e7585e3030 d9eed50dc794 unknown-cascade bef655e7e6f4"),
            (Level::Mid, 42, "caf796191980 two-pull-requests c3fb9736d7be c9ff4568dcce abd36c415dcf edit-after-plan 224ef5c6f0ed eb16dca14c22 lifecycle-rules 9d6ad4b3f812"),
            (Level::Senior, 3, "df4083751ab4 module-depends-on 8eded1eea9b2 e1703f0eb129 what-a-plan-promises 8a944f0db1c2 lineage-and-serial 54429faeaecf a232dba2d235 no-destroy-gate 09661dd312b0"),
            (Level::Senior, 42, "c8f9f4d108c3 no-destroy-gate 863fe9cf8002 7ff40ec5e1f8 replace-triggered-by 7e804b2e9be4 what-a-plan-promises 04f268d70bcb 549a0535d170 timed-out-create 8ad37552c4f4"),
        ];
        for (level, seed, expected) in released {
            let paper = as_first_released(level, seed, 10);
            let shapes: Vec<&str> = (paper.items.iter())
                .map(|item| match item {
                    PaperItem::Generated(drill) => drill.shape.as_str(),
                    PaperItem::Written(question) => &question.id,
                })
                .collect();
            assert_eq!(shapes.join(" "), expected, "{level:?}, seed {seed}");
        }
    }

    #[test]
    fn a_paper_that_uses_up_the_first_questions_keeps_its_scenarios_too() {
        let paper = as_first_released(Level::Junior, 7, 200);
        assert_eq!(
            hex(&sha256(ids(&paper).join(" "))),
            "d60e7a60f21ec529ece165ac3ab6eb2c2b5e40a5b39f727e766c0bf2b24c60e6"
        );
    }

    #[test]
    fn a_longer_paper_starts_with_the_shorter_one() {
        let [short, long] = [6, 20].map(|count| Paper::set(Level::Mid, 5, count).unwrap());
        assert_eq!(ids(&short), ids(&long)[..6]);
    }
}
