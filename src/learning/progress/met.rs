//! What a learner has been taught, and so what a drill may fairly ask.

use std::collections::BTreeSet;

use super::evidence::FirstAnswers;
use super::{Mastery, Stage, Standing};
use crate::grade::{Concept, Kind};
use crate::lab::{Lab, Pack};

/// The actions that the first labs introduce one by one, each with a lab that does so.
const FIRST_ACTIONS: [(&str, &str); 3] =
    [("update", "update-in-place"), ("replace", "replacement"), ("delete", "destroy")];
/// Someone who has met any other concept is past the labs that introduce the actions.
const FIRST_CONCEPTS: [Concept; 2] = [Concept::CreateDestroy, Concept::UpdateReplace];

#[derive(Clone, Debug, Default)]
pub struct Met {
    concepts: BTreeSet<Concept>,
    /// Of `FIRST_ACTIONS`.
    actions: Vec<&'static str>,
    /// Concepts that the learner named, or has answered well with no lab. Any drill on them is fair.
    own_choice: BTreeSet<Concept>,
}

impl Met {
    pub(super) fn of(pack: &Pack, standing: &Standing, evidence: &FirstAnswers, mastery: &[Mastery]) -> Self {
        let mut tracks: Vec<&str> = pack.labs().map(|lab| lab.track.as_str()).collect();
        tracks.dedup();
        let track_of = |lab: &Lab| tracks.iter().position(|track| *track == lab.track);
        let homes: Vec<_> =
            Concept::all().map(|concept| pack.with_id(concept.lab()).and_then(|lab| track_of(lab))).collect();
        let mut concepts: BTreeSet<Concept> =
            standing.placement().into_iter().flat_map(|placed| placed.concepts.clone()).collect();
        for lab in pack.labs() {
            let (is_known, track) = (standing.is_known(lab), track_of(lab));
            // An early lab touches ideas that only a later track teaches, as the first one touches state.
            let teaches = |concept: &&Concept| {
                let home = homes[**concept as usize];
                home == track || home < track && lab.concepts.contains(concept)
            };
            let steps = lab.steps.iter().filter(|step| is_known || standing.has_attempted(lab, step));
            concepts.extend(steps.flat_map(|step| &step.concepts).filter(teaches));
        }
        // Someone who has used only drills has been taught by their verdicts, and by nothing else.
        let has_only_drilled =
            standing.placement().is_none() && evidence.0.iter().all(|given| given.is_generated);
        let mut is_drilled = vec![false; mastery.len()];
        for concept in
            evidence.0.iter().filter(|given| given.is_generated).filter_map(|given| given.mark.main_concept())
        {
            is_drilled[concept as usize] = true;
        }
        let is_from_drills = |of: &&Mastery| {
            (has_only_drilled || of.stage() == Stage::Learnt)
                && !concepts.contains(&of.concept)
                && is_drilled[of.concept as usize]
        };
        let chosen = standing.chosen.iter().copied().filter(|concept| !concepts.contains(concept));
        let own_choice = mastery.iter().filter(is_from_drills).map(|of| of.concept).chain(chosen).collect();

        let in_labs = || evidence.0.iter().filter(|given| !given.is_generated).map(|given| &given.mark);
        let is_met = |(action, lab): &(&str, &str)| {
            pack.with_id(lab).is_some_and(|lab| standing.is_finished(lab))
                || in_labs().any(|mark| mark.kind() == Some(Kind::Action) && mark.actual() == *action)
        };
        Self {
            concepts,
            own_choice,
            actions: FIRST_ACTIONS.into_iter().filter(is_met).map(|row| row.0).collect(),
        }
    }

    /// For someone who has been taught exactly these.
    pub fn only(concepts: impl IntoIterator<Item = Concept>) -> Self {
        Self { concepts: concepts.into_iter().collect(), ..Self::default() }
    }

    pub fn with_first_actions(self) -> Self {
        Self { actions: FIRST_ACTIONS.map(|row| row.0).into(), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.concepts.is_empty() && self.own_choice.is_empty()
    }

    pub fn has(&self, concept: Concept) -> bool {
        self.concepts.contains(&concept) || self.is_own_choice(concept)
    }

    pub fn is_own_choice(&self, concept: Concept) -> bool {
        self.own_choice.contains(&concept)
    }

    /// `action` is an answer to the question of what happens to an object.
    pub fn has_action(&self, action: &str) -> bool {
        let is_past_the_first_labs = self.concepts.iter().any(|concept| !FIRST_CONCEPTS.contains(concept));
        match action {
            "create" | "no-op" => true,
            "replace-create-first" => self.has(Concept::CreateBeforeDestroy),
            _ => is_past_the_first_labs || self.actions.contains(&action),
        }
    }
}
