//! Chooses drills for one learner, from their log.

use std::collections::HashSet;

use anyhow::Result;

use super::{Dice, Difficulty, Drill, DrillOptions, Recipe, twists};
use crate::grade::{Concept, Kind, MistakePattern};
use crate::lab::{Activity, GENERATED, Lab};
use crate::learning::progress::{Knowledge, Mastery, Met, MissedStep, Mistake, WeakSpot};

/// How many scenarios are looked at, in search of one that fits and that the learner has not seen.
const MOST_LOOKS: usize = 60;
/// Few scenarios fit someone who has played two labs, and below easy there is nothing to fall back on.
const MOST_LOOKS_FOR_A_FIT: usize = 600;
/// After this many answers on a concept, they set the difficulty, and the placement no longer does.
const ENOUGH_ANSWERS: usize = 5;

pub struct DrillChooser<'a> {
    options: &'a DrillOptions,
    knowledge: &'a Knowledge<'a>,
    /// What the drills keep to. `None` if the learner has asked for more.
    limit: Option<Met>,
    dice: Dice,
    /// Generated labs' ids, and their shapes.
    seen: HashSet<String>,
}

/// What one drill should be about.
#[derive(Clone, Copy)]
struct Aim {
    lead: Concept,
    pattern: Option<MistakePattern>,
    /// A drill that asks this kind of question is preferred.
    kind: Option<Kind>,
    hardest: Difficulty,
}

impl Aim {
    fn at(lead: Concept) -> Self {
        Self { lead, pattern: None, kind: None, hardest: Difficulty::Hard }
    }

    fn at_spot(spot: WeakSpot) -> Self {
        match spot {
            // With more ideas in it, another might hide the one that was missed.
            WeakSpot::Pattern(pattern) => {
                Self { pattern: Some(pattern), hardest: Difficulty::Easy, ..Self::at(pattern.concept()) }
            }
            WeakSpot::Concept(concept) => Self { hardest: Difficulty::Medium, ..Self::at(concept) },
        }
    }
}

impl<'a> DrillChooser<'a> {
    pub fn new(options: &'a DrillOptions, knowledge: &'a Knowledge<'a>) -> Self {
        let both =
            |id: &str| Some([id.to_owned(), id.strip_prefix(GENERATED)?.split('/').next()?.to_owned()]);
        // Someone who has met nothing gets what the first lab starts with.
        let met = if knowledge.met.is_empty() {
            Met::only([Concept::CreateDestroy])
        } else {
            knowledge.met.clone()
        };
        Self {
            options,
            knowledge,
            limit: options.concepts.is_empty().then_some(met),
            dice: Dice::new(options.seed),
            seen: knowledge.standing.labs_seen().filter_map(both).flatten().collect(),
        }
    }

    pub fn without_limit(self) -> Self {
        Self { limit: None, ..self }
    }

    /// Variants of missed steps, for up to half of them. Then what is due, weakest first; then what is
    /// shaky; then what has never been asked; and then the rest.
    pub fn scheduled(mut self, count: usize) -> Result<Vec<Drill>> {
        if !self.options.concepts.is_empty() {
            return self.in_turn(self.options.concepts.iter().copied().map(Aim::at).collect(), count);
        }
        let urgency = |of: &Mastery| {
            [of.is_due(), of.is_shaky(), of.due_in_days.is_none(), true].iter().position(|is| *is)
        };
        let mut needed: Vec<&Mastery> =
            self.knowledge.mastery.iter().filter(|of| self.allows(of.concept)).collect();
        needed.sort_by(|left, right| {
            urgency(left).cmp(&urgency(right)).then(left.level.total_cmp(&right.level))
        });
        let mut drills = self.variants(count.div_ceil(2))?;
        drills.extend(
            self.in_turn(needed.iter().map(|of| Aim::at(of.concept)).collect(), count - drills.len())?,
        );
        Ok(drills)
    }

    pub fn mending(&mut self, mistakes: &[Mistake], count: usize) -> Result<Vec<Drill>> {
        let fair = mistakes.iter().filter(|mistake| self.allows(mistake.trouble.concept()));
        self.in_turn(fair.map(|mistake| Aim::at_spot(mistake.trouble)).collect(), count)
    }

    pub fn on_lab(mut self, lab: &Lab, count: usize) -> Result<Vec<Drill>> {
        let aims = lab.concepts.iter().copied().filter(|concept| self.allows(*concept)).map(Aim::at);
        self.in_turn(aims.collect(), count)
    }

    /// New variants of the latest missed steps. Steps that were missed for the same reason share one.
    pub fn variants(&mut self, most: usize) -> Result<Vec<Drill>> {
        let mut drills: Vec<Drill> = Vec::new();
        for miss in self.knowledge.missed_steps() {
            if let Some(drill) = drills.iter_mut().find(|drill| drill.stands_for[0].spot == miss.spot) {
                drill.stands_for.push(miss.clone());
            } else if drills.len() < most {
                drills.extend(
                    self.variant(miss)?.map(|drill| Drill { stands_for: vec![miss.clone()], ..drill }),
                );
            }
        }
        Ok(drills)
    }

    fn variant(&mut self, miss: &MissedStep) -> Result<Option<Drill>> {
        let closest = miss.spot.filter(|spot| self.allows(spot.concept())).map(Aim::at_spot);
        for aim in closest.into_iter().chain(self.knowledge.concepts_behind(miss).into_iter().map(Aim::at)) {
            if let Some(drill) =
                self.unseen(Aim { kind: Some(miss.kind), hardest: Difficulty::Easy, ..aim })?
            {
                return Ok(Some(drill));
            }
        }
        Ok(None)
    }

    fn allows(&self, concept: Concept) -> bool {
        self.limit.as_ref().is_none_or(|met| met.has(concept))
    }

    /// An aim that makes no drill within the limit gives its turns to the others.
    fn in_turn(&mut self, aims: Vec<Aim>, count: usize) -> Result<Vec<Drill>> {
        let (mut aims, mut drills) = (std::collections::VecDeque::from(aims), Vec::new());
        while let Some(aim) = aims.pop_front().filter(|_| drills.len() < count) {
            if let Some(drill) = self.unseen(aim)? {
                drills.push(drill);
                aims.push_back(aim);
            }
        }
        Ok(drills)
    }

    /// A harder drill needs more concepts, so an easier one is taken if it does not fit.
    fn unseen(&mut self, aim: Aim) -> Result<Option<Drill>> {
        let wanted = self.options.difficulty.unwrap_or(self.earned(aim.lead).min(aim.hardest));
        for difficulty in Difficulty::ALL.into_iter().rev().filter(|difficulty| *difficulty <= wanted) {
            if let Some(drill) = self.least_familiar(aim, difficulty)? {
                self.seen.extend([drill.shape.clone(), drill.lab.id.clone()]);
                return Ok(Some(drill));
            }
        }
        Ok(None)
    }

    fn earned(&self, concept: Concept) -> Difficulty {
        let mastery = &self.knowledge.mastery[concept as usize];
        let by_answers = match mastery.level {
            ..0.35 => Difficulty::Easy,
            ..0.75 => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        let placed = self.knowledge.standing.placement().filter(|placed| {
            placed.concepts.contains(&concept) && mastery.recent.total < ENOUGH_ANSWERS && !mastery.is_shaky()
        });
        placed.map_or(by_answers, |placed| placed.difficulty.max(by_answers))
    }

    fn least_familiar(&mut self, aim: Aim, difficulty: Difficulty) -> Result<Option<Drill>> {
        let mut best: Option<(usize, Drill)> = None;
        for look in 0..if difficulty == Difficulty::Easy { MOST_LOOKS_FOR_A_FIT } else { MOST_LOOKS } {
            if look >= MOST_LOOKS && best.is_some() {
                break;
            }
            let recipe = self.recipe(aim, difficulty);
            let drill = match self.limit.as_ref().filter(|met| !met.is_own_choice(aim.lead)) {
                Some(met) => Drill::generate_within(recipe, met)?,
                None => Some(Drill::generate(recipe)?),
            };
            let Some(drill) = drill else { continue };
            let is_of_another_kind = aim.kind.is_some_and(|kind| !asks(&drill.lab, kind));
            let faults = usize::from(self.seen.contains(&drill.shape))
                + 2 * usize::from(is_of_another_kind)
                + 4 * usize::from(self.seen.contains(&drill.lab.id));
            if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
                best = Some((faults, drill));
            }
            if faults == 0 {
                break;
            }
        }
        Ok(best.map(|(_, drill)| drill))
    }

    /// Only ideas that were asked for, or else that the learner has met, join the lead.
    fn recipe(&mut self, Aim { lead, pattern, .. }: Aim, difficulty: Difficulty) -> Recipe {
        let met = Concept::all().filter(|concept| self.knowledge.met.has(*concept)).collect();
        let others: Vec<Concept> =
            if self.options.concepts.is_empty() { met } else { self.options.concepts.clone() };
        let others =
            self.dice.shuffled(others.into_iter().filter(|other| *other != lead && twists::can_join(*other)));
        let concepts = [lead].into_iter().chain(others.into_iter().take(difficulty as usize)).collect();
        let mut recipe = Recipe { seed: self.dice.seed(), difficulty, concepts, review: false };
        while pattern.is_some() && twists::lead(&recipe, &mut Dice::new(recipe.seed)).aim != pattern {
            recipe.seed = self.dice.seed();
        }
        recipe
    }
}

fn asks(lab: &Lab, kind: Kind) -> bool {
    matches!(&lab.steps[0].activity, Activity::Predict(asked) if asked.topics().any(|topic| topic.kind() == kind))
}
