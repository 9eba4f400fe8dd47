//! All that the log says about what a learner knows, worked out once.

use super::evidence::FirstAnswers;
use super::{Mastery, Met, MissedStep, Mistake, Standing, now};
use crate::grade::Concept;
use crate::lab::Pack;

pub struct Knowledge<'a> {
    pub pack: &'a Pack,
    pub standing: &'a Standing,
    /// Every concept, in the order of learning.
    pub mastery: Vec<Mastery>,
    pub met: Met,
    evidence: FirstAnswers<'a>,
}

impl<'a> Knowledge<'a> {
    pub fn of(pack: &'a Pack, standing: &'a Standing) -> Self {
        let evidence = standing.evidence(pack);
        let mastery = evidence.mastery(now());
        Self { pack, standing, met: Met::of(pack, standing, &evidence, &mastery), mastery, evidence }
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        self.evidence.mistakes()
    }

    pub fn repeated_mistakes(&self) -> Vec<Mistake> {
        self.mistakes().into_iter().filter(|mistake| mistake.recurs).collect()
    }

    /// The concepts that drills schedule.
    pub fn scheduled(&self) -> impl Iterator<Item = &Mastery> + Clone {
        self.mastery.iter().filter(|of| self.met.has(of.concept))
    }

    pub fn due(&self) -> impl Iterator<Item = &Mastery> {
        self.scheduled().filter(|of| of.is_due())
    }

    /// The missed steps that a drill can stand for, the latest first.
    pub fn missed_steps(&self) -> impl Iterator<Item = &'a MissedStep> {
        self.standing.missed_steps().iter().rev().filter(|miss| !self.concepts_behind(miss).is_empty())
    }

    /// What a variant of a missed step could be about, the closest first.
    pub fn concepts_behind(&self, miss: &MissedStep) -> Vec<Concept> {
        let Some(lab) = self.pack.with_id(&miss.lab).filter(|lab| !self.standing.is_known(lab)) else {
            return Vec::new();
        };
        let tags = self.pack.tags(&lab.id, &miss.step).iter().chain(&lab.concepts).copied();
        let spot = miss.spot.map(super::WeakSpot::concept);
        spot.into_iter().chain(tags).filter(|concept| self.met.has(*concept)).collect()
    }
}
