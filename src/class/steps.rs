//! Runs each of a class's steps once, ahead of the class.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Agenda;
use super::agenda::Stop;
use super::pages::{AnswerHtml, QuestionHtml};
use super::work::PreparedTask;
use crate::engine::Engine;
use crate::grade::Answer;
use crate::lab::{GENERATED, Lab, Pack};
use crate::learning::drill::Drill;
use crate::runner::{CheckedLab, GradedStep, Runner};
use crate::terraform::plan::Release;

/// A step that has been run. Until its reveal, pages are given only `question_html`.
pub struct PreparedStep {
    pub question_html: QuestionHtml,
    pub revealed: AnswerHtml,
    pub ready_at: Instant,
    lab: Arc<Lab>,
    release: Release,
}

impl PreparedStep {
    pub fn judge(&self, given: &[Option<Answer>]) -> GradedStep {
        GradedStep::judge(
            &self.lab,
            &self.release,
            &self.question_html.scene,
            given,
            self.revealed.key.observation.clone(),
        )
    }
}

pub enum Slot<'a> {
    Waiting,
    /// With the reason, which may name the host's files and so is for the instructor alone.
    Failed(&'a str),
    Ready(&'a PreparedStep),
}

/// A lab, and each of its steps that the agenda has, with that step's stop.
struct LabJob {
    checked: CheckedLab,
    steps: Vec<(usize, usize)>,
}

pub struct Steps {
    /// One for each stop.
    slots: Vec<OnceLock<Result<PreparedStep, String>>>,
    /// One for each stop. A hands-on step that is ready is here, and not in its slot.
    tasks: Vec<OnceLock<Arc<PreparedTask>>>,
    /// The engine for what learners write.
    confined: Option<Engine>,
    jobs: Vec<LabJob>,
    /// The stop that somebody last had to wait for. Its lab goes next.
    wanted: AtomicUsize,
}

impl Steps {
    /// A step that the packs no longer have fails alone, so that an old class still opens.
    pub fn new(
        agenda: &Agenda,
        packs: &[Pack],
        check_lab: impl Fn(&Arc<Lab>) -> Result<CheckedLab>,
    ) -> Result<Self> {
        let slots: Vec<_> = agenda.stops.iter().map(|_| OnceLock::new()).collect();
        let mut jobs: Vec<LabJob> = Vec::new();
        for stop in agenda.steps() {
            match locate(&agenda.stops[stop], packs) {
                Ok((lab, step)) => match jobs.iter_mut().find(|job| Arc::ptr_eq(&job.checked.lab, &lab)) {
                    Some(job) => job.steps.push((step, stop)),
                    None => jobs.push(LabJob { checked: check_lab(&lab)?, steps: vec![(step, stop)] }),
                },
                Err(error) => drop(slots[stop].set(Err(format!("{error:#}")))),
            }
        }
        let tasks = slots.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { slots, tasks, confined: None, jobs, wanted: AtomicUsize::new(0) })
    }

    pub fn with_confined_engine(self, confined: Option<Engine>) -> Self {
        Self { confined, ..self }
    }

    pub(super) fn task(&self, stop: usize) -> Option<&Arc<PreparedTask>> {
        self.tasks.get(stop)?.get()
    }

    pub(super) fn get(&self, stop: usize) -> Slot<'_> {
        match self.slots.get(stop).and_then(OnceLock::get) {
            Some(Ok(played)) => Slot::Ready(played),
            Some(Err(reason)) => Slot::Failed(reason),
            None if self.task(stop).is_some() => Slot::Waiting,
            None => {
                self.run_next(stop);
                Slot::Waiting
            }
        }
    }

    /// Puts this stop's lab ahead of the others that have not been run.
    pub(super) fn run_next(&self, stop: usize) {
        self.wanted.store(stop, Ordering::Relaxed);
    }

    pub(super) fn has_failed(&self, stop: usize) -> bool {
        self.slots[stop].get().is_some_and(Result::is_err)
    }

    /// Calls `on_change` after each step, and returns when there are none left.
    pub(super) fn run_all(&self, engine: &Engine, on_change: &dyn Fn()) {
        let mut left: Vec<&LabJob> = self.jobs.iter().collect();
        while !left.is_empty() {
            let wanted = self.wanted.load(Ordering::Relaxed);
            let is_wanted = |job: &&LabJob| job.steps.iter().any(|(_, stop)| *stop == wanted);
            let job = left.remove(left.iter().position(is_wanted).unwrap_or(0));
            if let Err(error) = self.run(job, engine, on_change) {
                for (_, stop) in job.steps.iter().filter(|(_, stop)| self.task(*stop).is_none()) {
                    drop(self.slots[*stop].set(Err(format!("{error:#}"))));
                }
                on_change();
            }
        }
    }

    fn run(&self, job: &LabJob, engine: &Engine, on_change: &dyn Fn()) -> Result<()> {
        let (lab, release) = (&job.checked.lab, &engine.release);
        lab.ensure_runs_on(release)?;
        let wanted = || job.steps.iter().map(|(step, _)| *step);
        let (first, last) = (wanted().min().unwrap_or(0), wanted().max().unwrap_or(0));
        let mut runner = Runner::start(job.checked.clone(), engine, first);
        for step in first..=last {
            let scene = runner.scene()?;
            let wanted = job.steps.iter().find(|(wanted, _)| *wanted == step);
            if lab.steps[step].task().is_some() {
                if let Some((_, stop)) = wanted {
                    let confined = self.confined.as_ref().context("this step needs --hands-on");
                    match confined.and_then(|confined| PreparedTask::new(&job.checked, &scene, confined)) {
                        Ok(task) => drop(self.tasks[*stop].set(task.into())),
                        Err(error) => drop(self.slots[*stop].set(Err(format!("{error:#}")))),
                    }
                    on_change();
                }
                continue;
            }
            let seen = Arc::new(runner.observation()?);
            if let Some((_, stop)) = wanted {
                let key = GradedStep::unanswered(lab, release, &scene, seen);
                let question_html = QuestionHtml::new(&lab.prose(&lab.steps[step], Some(release)), scene);
                let revealed = AnswerHtml::new(lab, release, key);
                drop(self.slots[*stop].set(Ok(PreparedStep {
                    question_html,
                    revealed,
                    ready_at: Instant::now(),
                    lab: lab.clone(),
                    release: release.clone(),
                })));
                on_change();
            }
        }
        Ok(())
    }
}

fn locate(stop: &Stop, packs: &[Pack]) -> Result<(Arc<Lab>, usize)> {
    let id = stop.step.as_ref().context("this is a slide")?;
    let lab = if let Some(recipe) = &stop.drill {
        let Drill { lab, shape, .. } = Drill::generate(recipe.clone())?;
        // The rest of the id changes with the drill's words, which a later planlab may improve.
        ensure!(
            id.lab.starts_with(&format!("{GENERATED}{shape}/")),
            "another version of planlab made this drill, and this one cannot make it again"
        );
        lab
    } else {
        let pack = packs.iter().find(|pack| pack.name == id.pack);
        pack.with_context(|| format!("this is from the pack `{}`. Start again with its --pack", id.pack))?
            .lab(&id.lab)?
            .clone()
    };
    let position = lab.step_index(&id.step)?;
    let is_task = lab.steps[position].task().is_some();
    ensure!(stop.is_hands_on || !is_task, "`{}` has become a hands-on step", id.step);
    ensure!(is_task || !stop.is_hands_on, "`{}` is no longer a hands-on step", id.step);
    Ok((lab, position))
}
