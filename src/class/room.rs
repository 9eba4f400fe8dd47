//! A class in progress: knows who is asking, takes their requests, and draws their views.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;

use super::event::{Act, LearnerId};
use super::pages::{ClassView, JoinLink, View};
use super::reach::Spot;
use super::receipts::Ticket;
use super::recorder::{Audience, Recorder};
use super::rules::Refusal;
use super::state::Phase;
use super::steps::Slot;
use super::work::Desks;
use super::{Class, InstructorAction, Journal, Listener, Steps, keys};
use crate::engine::Engine;
use crate::learning::progress::now;

/// Long enough for every page to try its waiting answer a few times.
const TIME_FOR_WAITING_ANSWERS: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Viewer {
    Learner(LearnerId),
    Projector,
    Control,
}

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Learner,
    Projector,
    Control,
}

pub struct Room {
    pub(super) recorder: Arc<Recorder>,
    pub(super) steps: Steps,
    pub(super) desks: Desks,
    door: JoinLink,
    /// With `revision`, lets a page tell a late view from a new one, across restarts too.
    run: String,
    revision: AtomicU64,
    /// The stop whose vote was open when the last host stopped.
    interrupted_vote: Option<usize>,
}

impl Room {
    pub fn new(class: Class, journal: Journal, steps: Steps, listener: &Listener) -> Result<Self> {
        let address = &listener.address;
        let step = class.place.filter(|stop| class.agenda().is_step(*stop) && !class.is_ended);
        if let Some(stop) = step {
            steps.run_next(stop);
        }
        let has_phones = !class.is_projector_only && !class.learners.is_empty();
        Ok(Self {
            door: JoinLink::new(&address.for_learners()[0], &class.opening.code, address.is_private())?,
            interrupted_vote: step.filter(|stop| {
                has_phones && !class.agenda().is_task(*stop) && class.polls[*stop].phase == Phase::Open
            }),
            desks: Desks::new(journal.path.with_file_name("work"), listener.runtime()),
            recorder: Recorder::new(class, journal),
            steps,
            run: keys::token()?,
            revision: AtomicU64::new(0),
        })
    }

    pub fn class(&self) -> MutexGuard<'_, Class> {
        self.recorder.class()
    }

    /// Blocks until every step has been run.
    pub fn run_steps(self: &Arc<Self>, engine: &Engine) {
        self.steps.run_all(engine, &|| {
            self.recorder.announce(Audience::Everyone);
            self.resume_checks();
        });
    }

    pub(super) fn identify(&self, role: Role, key: &str) -> Result<Viewer, Refusal> {
        let class = self.class();
        let (viewer, otherwise) = match role {
            Role::Learner => (
                class.seats.get(&keys::digest(key)).map(|id| Viewer::Learner(*id)),
                "Join the class to go on.",
            ),
            Role::Projector => (
                keys::matches_code(key, &class.opening.code).then_some(Viewer::Projector),
                "This is not the projector's link for this class. Open the one that planlab printed.",
            ),
            Role::Control => (
                keys::matches(key, &class.opening.token).then_some(Viewer::Control),
                "This page needs the private link that planlab printed when the class started.",
            ),
        };
        viewer.ok_or(Refusal::Unknown(otherwise))
    }

    pub(super) async fn join(&self, code: &str, name: &str, key: &str) -> Result<(), Refusal> {
        self.recorder
            .record(None, |class| {
                if !keys::matches_code(code, &class.opening.code) {
                    return Err(Refusal::Unknown(
                        "That is not this class's code. Check it on the projector.",
                    ));
                }
                class.admit(name, key)
            })
            .await
    }

    pub(super) async fn act(
        &self,
        learner: LearnerId,
        act: &Act,
        ticket: Option<&Ticket>,
    ) -> Result<(), Refusal> {
        self.recorder.record(ticket, |class| class.allow(learner, act, &self.steps)).await
    }

    pub(super) async fn order(
        self: &Arc<Self>,
        order: InstructorAction,
        ticket: Option<&Ticket>,
    ) -> Result<(), Refusal> {
        let order = self.with_sample(order).await?;
        let removed = if let InstructorAction::Remove { learner } = order { Some(learner) } else { None };
        let decide = |class: &Class| {
            // Only a sender that names its requests is known to send them again.
            let must_wait = ticket.is_some() && self.would_overtake_answers(class, &order);
            match class.permit(order, &self.steps)? {
                Some(_) if must_wait => {
                    Err(Refusal::NotYet("The host is first collecting the answers that were waiting."))
                }
                event => Ok(event),
            }
        };
        self.recorder.record(ticket, decide).await?;
        if let Some(learner) = removed {
            self.desks.dismiss(learner);
        }
        Ok(())
    }

    /// After a restart, an order that ends or leaves the vote races the answers that were sent before it.
    fn would_overtake_answers(&self, class: &Class, order: &InstructorAction) -> bool {
        let ends_vote = matches!(
            order,
            InstructorAction::Close { .. }
                | InstructorAction::Hands { .. }
                | InstructorAction::Reveal { .. }
                | InstructorAction::Go { .. }
                | InstructorAction::End { on: true }
        );
        let interrupted = self.interrupted_vote.filter(|stop| ends_vote && class.place == Some(*stop));
        interrupted.is_some_and(|stop| match self.steps.get(stop) {
            Slot::Waiting => true,
            Slot::Ready(played) => played.ready_at.elapsed() < TIME_FOR_WAITING_ANSWERS,
            Slot::Failed(_) => false,
        })
    }

    pub(super) fn changes(&self, viewer: Viewer) -> watch::Receiver<()> {
        self.recorder.changes(matches!(viewer, Viewer::Learner(_)))
    }

    /// Grows with each request of a learner's that is saved.
    pub(super) fn requests_of(&self, viewer: Viewer) -> usize {
        let Viewer::Learner(id) = viewer else { return 0 };
        self.class().learners.get(&id).map_or(0, |learner| learner.requests)
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        self.view_at(viewer, None)
    }

    /// A learner who has not reached `wanted` gets the present.
    pub(super) fn view_at(&self, viewer: Viewer, wanted: Option<Spot>) -> View {
        let class = self.class();
        let look = self.look(&class);
        let drawing = match viewer {
            Viewer::Learner(id) => look.learner(id, wanted),
            Viewer::Projector => look.projector(),
            Viewer::Control => look.control(),
        };
        let (run, revision) = self.stamp();
        View::new(drawing, run, revision)
    }

    pub(super) fn look<'a>(&'a self, class: &'a Class) -> ClassView<'a> {
        ClassView {
            class,
            steps: &self.steps,
            door: &self.door,
            now: now(),
            is_unsaved: self.recorder.is_failing(),
        }
    }

    /// The run and the revision of a view that is being drawn.
    pub(super) fn stamp(&self) -> (&str, u64) {
        (&self.run, self.revision.fetch_add(1, Ordering::Relaxed))
    }
}
