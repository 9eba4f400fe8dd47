//! Reads an agenda from TOML.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use toml::Spanned;

use super::agenda::{Agenda, AgendaItem, Planner};
use crate::grade::Concept;
use crate::lab::{Lab, Pack};
use crate::learning::drill::{Difficulty, DrillOptions, reviews};
use crate::text::Source;

const FORMAT: u32 = 1;
const MOST_DRILLS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AgendaFile {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    item: Spanned<Vec<Spanned<ItemEntry>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemEntry {
    #[serde(default)]
    title: String,
    minutes: Option<u16>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    notes: String,
    #[serde(default)]
    debrief: String,
    lab: Option<Spanned<String>>,
    #[serde(default)]
    steps: Vec<Spanned<String>>,
    drills: Option<usize>,
    #[serde(default)]
    concepts: Vec<Concept>,
    difficulty: Option<Spanned<String>>,
    seed: Option<u64>,
    #[serde(default)]
    review: bool,
}

pub fn agenda_names(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.agendas.paths().filter_map(|path| path.strip_suffix(".toml")).filter(|name| !name.starts_with('.'))
}

pub fn pack_agenda(pack: &Pack, name: &str) -> Option<Result<Source>> {
    let name = agenda_names(pack).find(|own| own.eq_ignore_ascii_case(name))?;
    pack.agendas.source(&format!("{name}.toml")).transpose()
}

impl Planner<'_> {
    pub fn read(mut self, source: &Source) -> Result<Agenda> {
        source.check_format(FORMAT, "agendas")?;
        let file: AgendaFile = source.parse_toml()?;
        for entry in file.item.get_ref() {
            entry.get_ref().check().map_err(|error| source.error(entry.span(), error))?;
            self.add_entry(entry.get_ref(), source)?;
        }
        self.finish(file.title).map_err(|error| source.error(file.item.span(), error))
    }

    fn add_entry(&mut self, entry: &ItemEntry, source: &Source) -> Result<()> {
        let item = AgendaItem {
            title: entry.title.clone(),
            minutes: entry.minutes,
            text: entry.text.clone(),
            notes: entry.notes.clone(),
            debrief: entry.debrief.clone(),
        };
        if let Some(name) = &entry.lab {
            let (pack, lab) = source.at(name, |name| self.find(name))?;
            let mut steps = Vec::new();
            for step in &entry.steps {
                steps.push(source.at(step, |step| next_step(lab, step, steps.last(), self.is_hands_on))?);
            }
            source.at(name, |_| {
                if steps.is_empty() && !self.is_hands_on {
                    lab.ensure_predictions()?;
                }
                steps = self.choose_steps(lab, &steps)?;
                match steps.iter().find(|step| self.has(pack, lab, **step)) {
                    Some(step) => bail!(
                        "its step `{}` is on the agenda already. List the others under `steps`",
                        lab.steps[*step].name
                    ),
                    None => Ok(()),
                }
            })?;
            if !steps.is_empty() {
                self.add_lab(item, pack, lab, &steps);
            }
        } else if let Some(count) = entry.drills.filter(|_| entry.review) {
            self.add_drills(item, reviews(entry.seed.unwrap_or(self.seed())).take(count))?;
        } else if let Some(count) = entry.drills {
            let options = DrillOptions {
                seed: entry.seed.unwrap_or(self.seed()),
                difficulty: entry
                    .difficulty
                    .as_ref()
                    .map(|text| source.at(text, |text| difficulty(text)))
                    .transpose()?,
                concepts: entry.concepts.clone(),
            };
            self.add_drills(item, options.seeded().take(count))?;
        } else {
            self.add_slide(item);
        }
        Ok(())
    }
}

fn difficulty(text: &str) -> Result<Difficulty> {
    Difficulty::from_str(text, true)
        .or_else(|_| bail!("`{text}` is not a difficulty. Use easy, medium or hard"))
}

fn next_step(lab: &Lab, name: &str, previous: Option<&usize>, is_hands_on: bool) -> Result<usize> {
    let step = lab.step_index(name)?;
    ensure!(
        is_hands_on || lab.steps[step].task().is_none(),
        "this step is hands-on. Leave it out, or host the class with --hands-on"
    );
    ensure!(
        previous < Some(&step),
        "each step builds on those before it. List them once, in the lab's order"
    );
    Ok(step)
}

impl ItemEntry {
    fn check(&self) -> Result<()> {
        let is_slide = self.lab.is_none() && self.drills.is_none();
        let shapes_drills = !self.concepts.is_empty() || self.difficulty.is_some() || self.seed.is_some();
        ensure!(
            self.lab.is_none() || self.drills.is_none(),
            "an item has `lab` or `drills`. Make this two items"
        );
        ensure!(
            !is_slide || !self.title.is_empty(),
            "an item needs `lab`, `drills`, or a `title` for a slide"
        );
        ensure!(is_slide || self.text.is_empty(), "`text` is for a slide. Put it in an item of its own");
        ensure!(self.lab.is_some() || self.steps.is_empty(), "`steps` goes with `lab`");
        ensure!(
            self.drills.is_some() || !shapes_drills,
            "`concepts`, `difficulty` and `seed` go with `drills`"
        );
        ensure!(self.drills.is_some() || !self.review, "`review` goes with `drills`, which says how many");
        ensure!(
            !self.review || (self.concepts.is_empty() && self.difficulty.is_none()),
            "a review has no `concepts` or `difficulty`. Remove them, or remove `review`"
        );
        ensure!(
            self.drills.is_none_or(|count| (1..=MOST_DRILLS).contains(&count)),
            "`drills` is how many. Give 1 to {MOST_DRILLS}"
        );
        Ok(())
    }
}
