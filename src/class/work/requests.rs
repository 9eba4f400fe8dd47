//! What a learner asks of their work, and what the instructor asks to see of it.

use std::sync::Arc;

use serde::Deserialize;

use super::{Desk, Sample};
use crate::class::event::{ClassEvent, LearnerId};
use crate::class::pages::{View, WorkView};
use crate::class::receipts::Ticket;
use crate::class::recorder::Audience;
use crate::class::rules::{Refusal, untimely};
use crate::class::{Class, InstructorAction, Room};
use crate::runner::hosted::FileEdit;
use crate::view;

const LONGEST_LINE: usize = 2000;

#[derive(Deserialize)]
pub struct Edit {
    path: String,
    /// `None` deletes the file.
    text: Option<String>,
    /// The version that this replaces, or `None` for a new file.
    base: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum WorkRequest {
    Run { line: String },
    Reset,
    Plan,
}

/// The reason can name the host's files, so only the host's terminal gets it.
fn not_saved(error: &anyhow::Error) -> Refusal {
    view::tell(&format!("error: {error:#}"));
    Refusal::NotSaved
}

/// The server has one thread, which must not wait for the disk.
async fn on_disk<T: Send + 'static>(
    task: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(task).await.unwrap_or(Err(Refusal::NotSaved))
}

impl Desk {
    /// Returns whether any file changed, and why any was not saved.
    fn save(&self, edits: Vec<Edit>) -> Result<(bool, Vec<String>), Refusal> {
        let _turn = self.take_turn();
        let before = self.state().files.clone();
        let mut wanted = Vec::new();
        for Edit { path, text, base } in edits {
            let saved = before.iter().find(|file| file.path == path);
            if saved.map(|file| &file.text) == text.as_ref().map(|text| text.replace("\r\n", "\n")).as_ref() {
                continue;
            }
            if saved.map(|file| &file.version) != base.as_ref() {
                return untimely(&format!(
                    "{path} has changed on the host since you began to edit it, so nothing was saved."
                ));
            }
            wanted.push(FileEdit { path, text });
        }
        if wanted.is_empty() {
            return Ok((false, Vec::new()));
        }
        let refusals = self.work.save(&wanted).map_err(|error| not_saved(&error))?;
        drop(self.reread().map_err(|error| not_saved(&error))?);
        Ok((refusals.len() < wanted.len(), refusals))
    }

    fn reset(&self) -> anyhow::Result<()> {
        let _turn = self.take_turn();
        self.state().typed.clear();
        self.work.reset()?;
        self.reread().map(drop)
    }
}

impl Room {
    /// Every page that waits for news of its work listens with the staff.
    pub(super) fn tell_of_work(&self) {
        self.recorder.announce(Audience::Staff);
    }

    pub(super) async fn desk(
        self: &Arc<Self>,
        learner: LearnerId,
        stop: usize,
    ) -> Result<Arc<Desk>, Refusal> {
        if let Some(desk) = self.desks.get(learner, stop) {
            return Ok(desk);
        }
        let (task, change) = {
            let class = self.class();
            (
                class.task(stop, &self.steps)?.clone(),
                class.progress(stop, learner).map_or(0, |own| own.changes),
            )
        };
        let room = self.clone();
        on_disk(move || {
            let desk = room.desks.load((learner, stop), task, change).map_err(|error| not_saved(&error))?;
            if desk.state().asked > 0 {
                room.queue_checks(learner);
            }
            Ok(desk)
        })
        .await
    }

    pub(in crate::class) async fn own_desk(
        self: &Arc<Self>,
        learner: LearnerId,
        stop: usize,
    ) -> Result<Arc<Desk>, Refusal> {
        self.class().may_see_task(learner, stop, &self.steps)?;
        self.desk(learner, stop).await
    }

    /// `None` if the page that has `tag` is up to date.
    pub(in crate::class) fn work_view(&self, desk: &Desk, tag: &str) -> Option<WorkView> {
        let (class, state) = (self.class(), desk.state());
        let activity = self.desks.activity(desk.learner, &state);
        self.look(&class).work(desk, &state, activity, (self.stamp(), tag))
    }

    /// Returns the change's number, or `None` for a request that has been met already.
    async fn record_change(
        &self,
        desk: &Desk,
        ticket: Option<&Ticket>,
        is_command: bool,
    ) -> Result<Option<usize>, Refusal> {
        let mut number = None;
        let decide = |class: &Class| {
            number = Some(class.progress(desk.stop, desk.learner).map_or(0, |own| own.changes) + 1);
            class.allow_change(desk.learner, desk.stop, &self.steps)?;
            Ok(Some(ClassEvent::Worked { learner: desk.learner, stop: desk.stop, is_command }))
        };
        self.recorder.record(ticket, decide).await?;
        Ok(number)
    }

    /// Returns once the files are on the disk. Their check comes later.
    pub(in crate::class) async fn save(
        self: Arc<Self>,
        desk: Arc<Desk>,
        edits: Vec<Edit>,
    ) -> Result<(), Refusal> {
        self.class().allow_change(desk.learner, desk.stop, &self.steps)?;
        let own = desk.clone();
        let (has_changed, refusals) = on_disk(move || own.save(edits)).await?;
        let has_failed = self.desks.activity(desk.learner, &desk.state()) == super::Activity::Failed;
        if has_changed || has_failed {
            let recorded = self.record_change(&desk, None, false).await;
            // The files are saved even if the journal fails, so the verdict on the earlier ones must go.
            let change = recorded.as_ref().ok().copied().flatten().unwrap_or(0);
            self.ask_for_check(&desk, &mut desk.update(), change);
            recorded?;
        }
        if refusals.is_empty() { Ok(()) } else { Err(Refusal::Invalid(refusals.join(" "))) }
    }

    pub(in crate::class) async fn work(
        self: Arc<Self>,
        desk: Arc<Desk>,
        request: WorkRequest,
        ticket: Option<Ticket>,
    ) -> Result<(), Refusal> {
        if ticket.as_ref().is_some_and(|ticket| self.class().receipts.has(ticket)) {
            return Ok(());
        }
        self.class().allow_change(desk.learner, desk.stop, &self.steps)?;
        match request {
            WorkRequest::Plan => self.queue_plan(&desk),
            WorkRequest::Reset => {
                let own = desk.clone();
                on_disk(move || own.reset().map_err(|error| not_saved(&error))).await?;
                let change = self.record_change(&desk, ticket.as_ref(), false).await?;
                self.ask_for_check(&desk, &mut desk.update(), change.unwrap_or(0));
                Ok(())
            }
            WorkRequest::Run { .. } if !desk.task.hosted.takes_commands() => {
                Err(Refusal::Invalid("This step has no command line. Edit the files, and save.".to_owned()))
            }
            WorkRequest::Run { line } if line.trim().is_empty() || line.len() > LONGEST_LINE => {
                Err(Refusal::Invalid(format!("Type one command, of up to {LONGEST_LINE} characters.")))
            }
            // The journal comes first, so that a command which is sent twice runs only once.
            WorkRequest::Run { line } => match self.record_change(&desk, ticket.as_ref(), true).await? {
                Some(change) => self.queue_command(&desk, change, line),
                None => Ok(()),
            },
        }
    }

    async fn sample(
        self: &Arc<Self>,
        learner: LearnerId,
        stop: usize,
    ) -> Result<(Arc<Desk>, Sample), Refusal> {
        if !self.class().learners.contains_key(&learner) {
            return untimely("That learner is not in this class.");
        }
        let desk = self.desk(learner, stop).await?;
        let check = self.class().progress(stop, learner).and_then(|progress| progress.check.clone());
        let marks = check.map_or_else(|| desk.task.at_start.marks.clone(), |check| check.marks);
        let sample = desk.sample(marks.iter().map(|mark| mark.correct).collect());
        Ok((desk, sample))
    }

    /// For the instructor.
    pub(in crate::class) async fn read_work(
        self: &Arc<Self>,
        learner: LearnerId,
        stop: usize,
    ) -> Result<View, Refusal> {
        let (desk, sample) = self.sample(learner, stop).await?;
        let class = self.class();
        let mut state = desk.state();
        let drawing = self.look(&class).work_in_full(&desk, &state, &sample);
        state.read = Some(sample);
        let (run, revision) = self.stamp();
        Ok(View::new(drawing, run, revision))
    }

    /// An order to project takes the work with it, so that the room sees nothing that is typed afterwards.
    pub(in crate::class) async fn with_sample(
        self: &Arc<Self>,
        order: InstructorAction,
    ) -> Result<InstructorAction, Refusal> {
        let InstructorAction::Project { stop, learner, .. } = order else { return Ok(order) };
        let (desk, latest) = self.sample(learner, stop).await?;
        let sample = desk.state().read.clone().unwrap_or(latest);
        Ok(InstructorAction::Project { stop, learner, sample: Some(sample.into()) })
    }
}
