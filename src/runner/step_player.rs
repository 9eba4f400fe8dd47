//! Carries out a lab's steps, one after another, on one site.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::mpsc::channel;

use anyhow::Result;

use super::lab_dir::LabDir;
use super::replay::replay;
use super::{CheckedLab, Premise, RunnerMessage, Scene, SetupShown, addresses};
use crate::cloud::model::{CALLS_FILE, Version};
use crate::engine::{Detail, Engine};
use crate::grade::{Choice, Kind, NUMBER_KEYS, Observation, Run, Topic};
use crate::lab::{Activity, Prediction, Step};
use crate::system::process::Cancel;
use crate::terraform::config::{Config, Dialect};
use crate::text::Files;
use crate::workspace::Snapshot;

const FROM_OWN_FIX: &str = "This step goes on from your own fix.";
const FROM_LESSONS_FIX: &str = "This step goes on from the lesson's fix.";

pub fn play(
    checked: &CheckedLab,
    engine: &Engine,
    cancel: &Cancel,
    first: usize,
    deliver: &dyn Fn(RunnerMessage),
) -> Result<()> {
    let provider = checked.uses_cloud().then_some(Version::First);
    let start = Snapshot { files: checked.lab.start.clone(), provider, needs_init: false };
    let own_fixes: Vec<OnceCell<(Files, Config)>> =
        checked.lab.steps.iter().map(|_| OnceCell::new()).collect();
    let mut stage = StepPlayer {
        engine,
        is_on_own_fix: false,
        lab_dir: LabDir::new(checked, engine, cancel, &start, checked.config(&checked.lab.start))?,
    };
    for (index, step) in checked.lab.steps.iter().enumerate() {
        let mut own_fix = None;
        if step.takes_own_fix() && checked.has_learner() {
            let (pause, ended) = channel();
            deliver(RunnerMessage::Pause(pause));
            // Nothing is ever sent, so this returns when the pause is dropped.
            let _ = ended.recv();
            own_fix = checked.own_fix(index)?.map(|fix| own_fixes[index].get_or_init(|| fix));
        }
        let happenings = stage.set_up(step, own_fix, index >= first)?;
        match &step.activity {
            Activity::Predict(prediction @ Prediction { recording: Some(recording), .. }) => {
                if index >= first {
                    let (scene, seen) = replay(recording, &prediction.commands[0], index)?;
                    let scene = Scene {
                        commands: vec![seen.runs[0].line.clone()],
                        ..pose(scene, prediction, None, &seen.runs)
                    };
                    deliver(RunnerMessage::Scene(scene.into()));
                    deliver(reviewed(seen, prediction));
                }
            }
            Activity::Predict(prediction) if index < first => {
                let commands = if prediction.only_reads() { &[][..] } else { &prediction.commands };
                stage.lab_dir.run_all(commands, Detail::Effect)?;
            }
            Activity::Predict(prediction) => {
                let mut scene = stage.scene(index, happenings)?;
                scene.premise =
                    Some(Premise::of_step(checked, engine, (&scene, prediction), &stage.lab_dir)?.into());
                stage.observe(scene, prediction, deliver)?;
            }
            Activity::HandsOn(_) if index < first => {}
            // The learner works in a folder of their own, so the story goes on from here as it was.
            Activity::HandsOn(task) => {
                let mut scene = stage.scene(index, happenings)?;
                scene.snapshot.needs_init = task.needs_init;
                task.gate.iter().for_each(|gate| scene.snapshot.files.overlay(&gate.starter));
                deliver(RunnerMessage::Scene(scene.into()));
            }
        }
    }
    Ok(())
}

struct StepPlayer<'a> {
    engine: &'a Engine,
    lab_dir: LabDir<'a>,
    is_on_own_fix: bool,
}

impl<'a> StepPlayer<'a> {
    fn set_up(
        &mut self,
        step: &'a Step,
        own_fix: Option<&'a (Files, Config)>,
        is_watched: bool,
    ) -> Result<Vec<SetupShown>> {
        let mut happenings = Vec::new();
        for setup in step.setup.iter().filter(|setup| is_watched || !setup.event.only_reads()) {
            let own_fix = own_fix.filter(|_| setup.takes_own_fix);
            let shown = match own_fix {
                Some((files, config)) => Some(self.lab_dir.swap_files(files, config)?),
                None => self.lab_dir.happen(&setup.event)?,
            };
            if matches!(shown, Some(SetupShown::Edited { .. })) {
                self.is_on_own_fix = own_fix.is_some();
            }
            let source = if own_fix.is_some() { FROM_OWN_FIX } else { FROM_LESSONS_FIX };
            happenings.extend(setup.takes_own_fix.then(|| SetupShown::Note(source.to_owned())));
            happenings.extend(shown.filter(|_| setup.is_shown));
        }
        Ok(happenings)
    }

    /// The site as it stands, with nothing asked yet.
    fn scene(&self, step: usize, happenings: Vec<SetupShown>) -> Result<Scene> {
        let mut snapshot = Snapshot::of(self.lab_dir.copy.path())?;
        snapshot.files.remove(CALLS_FILE);
        Ok(Scene {
            step,
            happenings,
            files: self.lab_dir.files.clone(),
            state: Arc::new(self.lab_dir.copy.state()?),
            state_place: self.lab_dir.copy.state_place()?,
            world: snapshot.provider.map(|_| self.lab_dir.cloud().world()).transpose()?,
            snapshot,
            has_modules: self.lab_dir.config.has_modules(),
            is_locked: self.lab_dir.is_locked(),
            is_on_own_fix: self.is_on_own_fix,
            ..Scene::default()
        })
    }

    fn observe(&mut self, scene: Scene, step: &Prediction, deliver: &dyn Fn(RunnerMessage)) -> Result<()> {
        let (before, applied) = (scene.state.clone(), self.lab_dir.before_edits());
        let needs_events = step.topics().map(Topic::kind).any(Kind::needs_events);
        let detail = if needs_events { Detail::Diagnostics } else { Detail::Transcript };

        // Most scenes go out before the commands run, so the learner reads while the engine works.
        let early = is_posed_by_runs(step, self.lab_dir.config)
            .then(|| self.lab_dir.run_all(&step.commands, detail))
            .transpose()?;
        let commands = step.commands.iter().map(|command| self.engine.line(command)).collect();
        let runs = early.as_ref().map_or(&[][..], |(runs, _)| runs);
        let config = (self.lab_dir.config, Dialect::of(&self.engine.release));
        let mut scene = pose(Scene { commands, ..scene }, step, Some(config), runs);
        // A step that goes on with an earlier step's pull request still has its diff, and every edit on offer is in it.
        let needs_whole_diff = step.asks_for_an_edit() || (scene.is_pull_request && scene.edited().is_none());
        if let Some(applied) = applied.filter(|_| needs_whole_diff) {
            scene.happenings.retain(|happening| !matches!(happening, SetupShown::Edited { .. }));
            scene.happenings.push(SetupShown::Edited { before: applied.clone(), after: scene.files.clone() });
        }
        deliver(RunnerMessage::Scene(scene.into()));
        let ran = early.map_or_else(|| self.lab_dir.run_all(&step.commands, detail), Ok)?;
        deliver(reviewed(self.lab_dir.observe(ran, before, step.topics())?, step));
        Ok(())
    }
}

fn is_posed_by_runs(step: &Prediction, config: &Config) -> bool {
    step.shows_output || (step.plans() && config.has_computed_addresses())
}

fn pose(scene: Scene, step: &Prediction, config: Option<(&Config, Dialect)>, runs: &[Run]) -> Scene {
    let plan = runs.iter().rev().find_map(|run| run.plan.as_ref());
    let addresses = addresses::on_offer(&scene.state, config, plan);
    let edits = runs.iter().rev().find_map(|run| run.explanation.edits.as_deref());
    let is_long_plan = step.shows_output && step.plans() && addresses.len() > NUMBER_KEYS;
    Scene {
        is_pull_request: step.review.is_some() || step.asks_for_an_edit() || is_long_plan,
        output: step.shows_output.then(|| runs.iter().map(|run| run.output.as_str()).collect()),
        hidden: step.hidden.clone(),
        address_count: addresses.len(),
        questions: step.questions(
            &addresses,
            &Choice::of_edits(edits.filter(|_| step.asks_for_an_edit()).unwrap_or_default(), &scene.files),
        ),
        policy: step.review.as_ref().map(|review| review.policy.clone()).unwrap_or_default(),
        ..scene
    }
}

fn reviewed(seen: Observation, step: &Prediction) -> RunnerMessage {
    let breaches = step.review.iter().flat_map(|review| review.breaches(&seen)).collect();
    RunnerMessage::Observation(Observation { breaches, ..seen }.into())
}
