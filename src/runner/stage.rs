//! Carries out a lab's steps, one after another, on one site.

use std::sync::Arc;

use anyhow::Result;

use super::site::Site;
use super::{Delivery, Happening, Scene, Vetted, addresses};
use crate::engine::{Detail, Engine};
use crate::grade::{Kind, Run, Topic};
use crate::lab::{Activity, Event, Prediction, Step};
use crate::process::Cancel;
use crate::workspace::Snapshot;
use crate::world::{CALLS_FILE, Version};

pub fn play(
    vetted: &Vetted,
    engine: &Engine,
    cancel: &Cancel,
    first: usize,
    deliver: &dyn Fn(Delivery),
) -> Result<()> {
    let provider = vetted.uses_cloud().then_some(Version::First);
    let start = Snapshot { files: vetted.lab.start.clone(), provider, needs_init: false };
    let mut stage =
        Stage { vetted, engine, site: Site::new(engine, cancel, &start, vetted.config(0))?, changes: 0 };
    for (index, step) in vetted.lab.steps.iter().enumerate() {
        let happenings = stage.set_up(step)?;
        match &step.activity {
            Activity::Predict(prediction) if index < first => {
                stage.site.run_all(&prediction.commands, Detail::Effect)?;
            }
            Activity::Predict(prediction) => {
                stage.observe(stage.scene(index, happenings)?, prediction, deliver)?;
            }
            Activity::HandsOn(_) if index < first => {}
            // The learner works in a folder of their own, so the story goes on from here as it was.
            Activity::HandsOn(task) => {
                let mut scene = stage.scene(index, happenings)?;
                scene.snapshot.needs_init = task.needs_init;
                deliver(Delivery::Scene(scene.into()));
            }
        }
    }
    Ok(())
}

struct Stage<'a> {
    vetted: &'a Vetted,
    engine: &'a Engine,
    site: Site<'a>,
    /// How many times the files have been swapped.
    changes: usize,
}

impl<'a> Stage<'a> {
    fn set_up(&mut self, step: &'a Step) -> Result<Vec<Happening>> {
        let mut happenings = Vec::new();
        for setup in &step.setup {
            let happening = if let Event::Files(files) = &setup.event {
                self.changes += 1;
                Some(self.site.swap_files(files, self.vetted.config(self.changes))?)
            } else {
                self.site.happen(&setup.event)?
            };
            happenings.extend(happening.filter(|_| setup.is_shown));
        }
        Ok(happenings)
    }

    /// The site as it stands, with nothing asked yet.
    fn scene(&self, step: usize, happenings: Vec<Happening>) -> Result<Scene> {
        let mut snapshot = Snapshot::of(self.site.copy.path())?;
        snapshot.files.remove(CALLS_FILE);
        Ok(Scene {
            step,
            happenings,
            files: self.site.files.clone(),
            state: Arc::new(self.site.copy.state()?),
            world: snapshot.provider.map(|_| self.site.cloud().world()).transpose()?,
            snapshot,
            has_modules: self.site.config.has_modules(),
            is_locked: self.site.is_locked(),
            ..Scene::default()
        })
    }

    fn observe(&mut self, scene: Scene, step: &Prediction, deliver: &dyn Fn(Delivery)) -> Result<()> {
        let before = scene.state.clone();
        let needs_events = step.topics().map(Topic::kind).any(Kind::needs_events);
        let detail = if needs_events { Detail::Diagnostics } else { Detail::Transcript };

        // Most scenes go out before the commands run, so the learner reads while the engine works.
        let needs_runs = step.shows_output || (step.plans() && self.site.config.has_computed_addresses());
        let early = needs_runs.then(|| self.site.run_all(&step.commands, detail)).transpose()?;
        deliver(Delivery::Scene(self.pose(scene, step, early.as_ref().map_or(&[], |(runs, _)| runs)).into()));
        let ran = early.map_or_else(|| self.site.run_all(&step.commands, detail), Ok)?;
        deliver(Delivery::Observation(self.site.observe(ran, before, step.topics())?.into()));
        Ok(())
    }

    fn pose(&self, scene: Scene, step: &Prediction, runs: &[Run]) -> Scene {
        let plan = runs.iter().rev().find_map(|run| run.plan.as_ref());
        let addresses = addresses::on_offer(&scene.state, self.site.config, plan);
        Scene {
            commands: step.commands.iter().map(|command| self.engine.line(command)).collect(),
            output: step.shows_output.then(|| runs.iter().map(|run| run.output.as_str()).collect()),
            hidden: step.hidden.clone(),
            address_count: addresses.len(),
            questions: step.questions(&addresses),
            ..scene
        }
    }
}
