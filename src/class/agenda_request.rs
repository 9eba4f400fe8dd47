//! Turns what `host` was asked to teach into an agenda.

use std::path::Path;

use anyhow::{Result, bail};

use super::{Agenda, AgendaItem, Planner, agenda_names, pack_agenda};
use crate::grade::Concept;
use crate::lab::Pack;
use crate::learning::drill::{Difficulty, DrillOptions};
use crate::terraform::plan::Release;
use crate::text::{Source, one_of};
use crate::workspace::read_text;

#[derive(clap::Args)]
#[group(id = "what")]
pub struct AgendaRequest {
    /// The labs and tracks to teach, in order [default: the essentials]
    #[arg(value_name = "LAB|TRACK")]
    labs: Vec<String>,
    /// Follow an agenda: 90-minutes, half-day, full-day, one of the pack's, or a file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["labs", "drills"])]
    agenda: Option<String>,
    /// End with this many generated drills
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=100))]
    drills: Option<u16>,
    /// The concepts of those drills
    #[arg(long, value_name = "CONCEPT", value_delimiter = ',', requires = "drills")]
    concept: Vec<Concept>,
    /// The difficulty of those drills [default: mixed]
    #[arg(long, ignore_case = true, requires = "drills")]
    difficulty: Option<Difficulty>,
    /// Make the same drills every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl AgendaRequest {
    /// Returns the agenda, and notes on what it leaves out. `seed` is for drills that were given none.
    pub fn plan(
        &self,
        packs: &[Pack],
        release: &Release,
        seed: u64,
        is_hands_on: bool,
    ) -> Result<(Agenda, Vec<String>)> {
        let mut planner = Planner::new(packs, self.seed.unwrap_or(seed)).with_hands_on(is_hands_on);
        if let Some(name) = &self.agenda {
            return Ok((planner.read(&agenda_source(packs, name)?)?, Vec::new()));
        }
        let mut labs = Vec::new();
        for name in &self.labs {
            let found = planner.find_all(name)?;
            if let [(_, lab)] = found[..] {
                lab.ensure_runs_on(release)?;
                if !is_hands_on {
                    lab.ensure_predictions()?;
                }
            }
            labs.extend(found);
        }
        if labs.is_empty() && self.drills.is_none() {
            let (pack, course) = (&packs[0], packs[0].course(None));
            let has_essentials = course.iter().any(|lab| pack.is_essential(lab));
            // A lab that is mostly hands-on makes a poor start for a room.
            let suits = |lab: &&std::sync::Arc<crate::lab::Lab>| {
                pack.is_essential(lab) && (is_hands_on || lab.predictions().len() * 2 > lab.steps.len())
            };
            labs.extend(
                course.into_iter().filter(|lab| !has_essentials || suits(lab)).map(|lab| (pack, lab)),
            );
        }

        let (mut notes, mut hands_on) = (Vec::new(), Vec::new());
        for (pack, lab) in labs {
            if let Some(obstacle) = lab.obstacle(release) {
                notes.push(format!("`{}` is left out: it {obstacle}", lab.id));
                continue;
            }
            let steps = planner.choose_steps(lab, &[])?;
            if !steps.iter().any(|step| planner.has(pack, lab, *step)) {
                hands_on.extend((!is_hands_on && steps.len() < lab.steps.len()).then_some(lab.id.as_str()));
                if !steps.is_empty() {
                    planner.add_lab(AgendaItem::default(), pack, lab, &steps);
                }
            }
        }
        if !hands_on.is_empty() {
            notes.push(format!(
                "hands-on steps take a terminal, so those of {} are left out. To do them in the browser, add --hands-on",
                hands_on.join(", ")
            ));
        }
        if let Some(count) = self.drills {
            let options = DrillOptions {
                seed: self.seed.unwrap_or(seed),
                difficulty: self.difficulty,
                concepts: self.concept.clone(),
            };
            planner.add_drills(AgendaItem::default(), options.seeded().take(count.into()))?;
        }
        Ok((planner.finish("Reading plans".to_owned())?, notes))
    }
}

fn agenda_source(packs: &[Pack], name: &str) -> Result<Source> {
    match packs.iter().find_map(|pack| pack_agenda(pack, name)) {
        Some(source) => source,
        None if Path::new(name).exists() => read_text(Path::new(name), "the agenda"),
        None => bail!(
            "there is no agenda or file `{name}`. Give a file, or {}",
            one_of(packs.iter().flat_map(agenda_names))
        ),
    }
}
