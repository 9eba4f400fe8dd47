//! What a class goes through, in order. A journal holds one of these: add to it, never change it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::agenda_tasks::{LeftOut, MINUTES_FOR_A_TASK};
use super::keys;
use crate::lab::{Lab, Pack};
use crate::learning::drill::{Drill, Recipe};
use crate::learning::report::StepId;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Agenda {
    pub title: String,
    pub items: Vec<AgendaItem>,
    pub stops: Vec<Stop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

/// A lab, a run of drills, or a slide. Its words are Markdown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AgendaItem {
    pub title: String,
    pub minutes: Option<u16>,
    /// A slide's text.
    pub text: String,
    pub notes: String,
    /// Notes that give answers away, and so wait for the last reveal.
    pub debrief: String,
}

/// One screen of an item.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stop {
    pub item: usize,
    /// `None` for a slide.
    pub step: Option<Arc<StepId>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<Recipe>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hands_on: bool,
}

impl Agenda {
    pub fn item_of(&self, stop: usize) -> &AgendaItem {
        &self.items[self.stops[stop].item]
    }

    pub fn stops_of(&self, item: usize) -> Range<usize> {
        let before = |item| self.stops.partition_point(|stop| stop.item < item);
        before(item)..before(item + 1)
    }

    /// The stops of the item that this one is in.
    pub fn around(&self, stop: usize) -> Range<usize> {
        self.stops_of(self.stops[stop].item)
    }

    pub fn is_step(&self, stop: usize) -> bool {
        self.stops.get(stop).is_some_and(|stop| stop.step.is_some())
    }

    pub fn steps(&self) -> impl Iterator<Item = usize> {
        (0..self.stops.len()).filter(|stop| self.is_step(*stop))
    }

    /// The items that have questions, each with its stops.
    pub fn labs(&self) -> impl Iterator<Item = (&AgendaItem, Range<usize>)> {
        let all = self.items.iter().enumerate().map(|(index, item)| (item, self.stops_of(index)));
        all.filter(|(_, stops)| self.is_step(stops.start))
    }

    pub fn minutes_before(&self, item: usize) -> u64 {
        self.items[..item].iter().filter_map(|item| item.minutes).map(u64::from).sum()
    }

    /// The same for agendas that differ only in their words and timings.
    pub fn fingerprint(&self) -> String {
        keys::digest(&serde_json::to_string(&self.stops).unwrap_or_default())
    }

    /// Whether each item has stops, in the items' order. Only a damaged journal's can fail this.
    pub(super) fn is_sound(&self) -> bool {
        let runs = self.stops.chunk_by(|left, right| left.item == right.item);
        runs.map(|run| run[0].item).eq(0..self.items.len()) && !self.stops.is_empty()
    }
}

/// Builds an agenda from the labs of some packs, of which the first to have a name wins.
pub struct Planner<'a> {
    packs: &'a [Pack],
    /// For drills that were given no seed.
    seed: u64,
    pub(super) is_hands_on: bool,
    pub(super) agenda: Agenda,
}

impl<'a> Planner<'a> {
    pub fn new(packs: &'a [Pack], seed: u64) -> Self {
        Self { packs, seed, is_hands_on: false, agenda: Agenda::default() }
    }

    pub fn with_hands_on(self, is_hands_on: bool) -> Self {
        Self { is_hands_on, ..self }
    }

    pub fn finish(mut self, title: String) -> Result<Agenda> {
        // A lab can be on an agenda twice, with other steps each time.
        let Agenda { stops, left_out, .. } = &mut self.agenda;
        let ids = || stops.iter().filter_map(|stop| stop.step.as_ref());
        left_out.retain(|out| !ids().any(|id| id.lab == out.lab && id.step == out.step));
        if let Some(first) = left_out.first().filter(|_| ids().next().is_none()) {
            bail!("this leaves the class with nothing to do, because {first}. Add another lab");
        }
        ensure!(
            self.agenda.steps().next().is_some(),
            "this leaves the class with nothing to predict or review. Add a lab that has such steps, or drills"
        );
        Ok(Agenda { title, ..self.agenda })
    }

    pub fn find(&self, name: &str) -> Result<(&'a Pack, &'a Arc<Lab>)> {
        let found = self.packs.iter().find_map(|pack| Some((pack, pack.lab(name).ok()?)));
        found.map_or_else(|| self.packs[0].lab(name).map(|lab| (&self.packs[0], lab)), Ok)
    }

    /// A track's labs, or one lab. A lab wins a name that both have, unless it ends in a slash.
    pub fn find_all(&self, name: &str) -> Result<Vec<(&'a Pack, &'a Arc<Lab>)>> {
        let in_track = |pack: &'a Pack| {
            let labs = pack.track(name.trim_end_matches('/')).into_iter();
            Some(labs.map(|lab| (pack, lab)).collect::<Vec<_>>()).filter(|labs| !labs.is_empty())
        };
        match (self.packs.iter().find_map(in_track), self.find(name)) {
            (Some(track), lab) if lab.is_err() || name.ends_with('/') => Ok(track),
            (_, lab) => Ok(vec![lab?]),
        }
    }

    pub fn has(&self, pack: &Pack, lab: &Lab, step: usize) -> bool {
        let id = StepId::new(&pack.name, lab, step);
        self.agenda.stops.iter().any(|stop| stop.step.as_deref() == Some(&id))
    }

    pub fn add_slide(&mut self, item: AgendaItem) {
        self.add(item, [(None, None)]);
    }

    pub fn add_lab(&mut self, item: AgendaItem, pack: &Pack, lab: &Lab, steps: &[usize]) {
        let ids = steps.iter().map(|step| (Some(StepId::new(&pack.name, lab, *step)), None));
        self.add(item.or_titled(&lab.title), ids);
        let Agenda { stops, items, .. } = &mut self.agenda;
        for (stop, step) in stops.iter_mut().rev().zip(steps.iter().rev()) {
            stop.is_hands_on = lab.steps[*step].task().is_some();
            if let Some(minutes) = items[stop.item].minutes.as_mut().filter(|_| stop.is_hands_on) {
                *minutes = minutes.saturating_add(MINUTES_FOR_A_TASK);
            }
        }
    }

    pub fn add_drills(&mut self, item: AgendaItem, recipes: impl Iterator<Item = Recipe>) -> Result<()> {
        let drills = recipes.map(Drill::generate).collect::<Result<Vec<_>>>()?;
        let title = if drills.iter().all(|drill| drill.recipe.review) { "Reviews" } else { "Drills" };
        let stop = |drill: Drill| (Some(StepId::new(Pack::BUILT_IN, &drill.lab, 0)), Some(drill.recipe));
        self.add(item.or_titled(title), drills.into_iter().map(stop));
        Ok(())
    }

    /// Differs for each item, so that two runs of drills are not the same drills.
    pub fn seed(&self) -> u64 {
        self.seed.wrapping_add(self.agenda.items.len() as u64)
    }

    fn add(&mut self, item: AgendaItem, stops: impl IntoIterator<Item = (Option<StepId>, Option<Recipe>)>) {
        let index = self.agenda.items.len();
        self.agenda.items.push(item);
        let stop = |(step, drill): (Option<StepId>, _)| Stop {
            item: index,
            step: step.map(Arc::new),
            drill,
            is_hands_on: false,
        };
        self.agenda.stops.extend(stops.into_iter().map(stop));
    }
}

impl AgendaItem {
    fn or_titled(self, title: &str) -> Self {
        if self.title.is_empty() { Self { title: title.to_owned(), ..self } } else { self }
    }
}
