//! What a journal adds up to.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::ballot::Ballot;
use super::event::{ClassEvent, Fields, JournalEntry, LearnerId, Panel};
use super::receipts::Receipts;
use super::work::{Progress, Sample};
use super::{Agenda, HostAddress, InstructorAction, JournalHeader, Mode};
use crate::grade::Question;
use crate::learning::report::{LearnerAnswers, StepAttempts};

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they are facts that have nothing to do with each other")]
pub struct Class {
    pub opening: JournalHeader,
    pub learners: BTreeMap<LearnerId, Learner>,
    pub(super) next_id: LearnerId,
    /// By the digest of a learner's key.
    pub(super) seats: HashMap<String, LearnerId>,
    /// One for each stop.
    pub(super) polls: Vec<Poll>,
    /// The instructor's stop. `None` is the lobby.
    pub(super) place: Option<usize>,
    /// The page of a long pull request that is on the projector, or 0.
    pub(super) page: usize,
    /// The last `InstructorAction::Scroll`. Only the projector knows how many screens it has.
    pub(super) scroll: i32,
    /// When the instructor left the lobby for the first time, moved later by each night since.
    pub(super) began_at: Option<u64>,
    pub last_at: u64,
    pub is_ended: bool,
    pub(super) is_locked: bool,
    pub is_projector_only: bool,
    pub(super) is_projector_only_by_flag: bool,
    /// Where it was last hosted. An older journal does not say.
    pub address: Option<HostAddress>,
    pub(super) receipts: Receipts,
    /// The work that is on the projector, with its stop and its learner.
    pub(super) projected: Option<(usize, LearnerId, Arc<Sample>)>,
}

#[derive(Clone, Default)]
pub struct Learner {
    pub(super) name: String,
    pub(super) is_released: bool,
    /// When their hand went up.
    pub(super) hand: Option<u64>,
    /// Their own stop in a self-paced class, and when they opened it.
    pub(super) place: Option<(usize, u64)>,
    /// The last stop that they opened before they had answered it.
    pub(super) working_on: Option<usize>,
    /// How many of the journal's lines are theirs.
    pub(super) requests: usize,
    /// How many they have taken, by stop.
    pub(super) hints: HashMap<usize, usize>,
    /// Steps in a row with a wrong answer, since they were last helped.
    pub(super) misses: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Open,
    Closed,
    Revealed,
}

#[derive(Clone, Default)]
pub struct Poll {
    pub phase: Phase,
    /// Whether the instructor has ever led the class here.
    pub was_shown: bool,
    /// From 0.
    pub round: u32,
    pub panel: Panel,
    pub hints: usize,
    /// Whether the instructor has put the follow-up questions on the projector.
    pub shows_follow_ups: bool,
    pub votes: HashMap<LearnerId, Votes>,
    /// In a hands-on step.
    pub works: HashMap<LearnerId, Progress>,
    /// By round.
    pub hands: BTreeMap<u32, Fields>,
    /// A room gives few different sets of answers, so each is held once.
    ballots: HashSet<Arc<Ballot>>,
}

#[derive(Clone)]
pub struct Votes {
    /// As it stood at the end of the first round in which they voted.
    pub first: (u32, Arc<Ballot>),
    pub last: (u32, Arc<Ballot>),
    pub changes: usize,
    /// The answers that they submitted before they saw the follow-up questions, and the round.
    fixed: Option<(u32, Arc<Ballot>)>,
    is_assisted: bool,
}

impl Class {
    pub fn new(opening: JournalHeader) -> Self {
        Self {
            learners: BTreeMap::new(),
            next_id: 1,
            seats: HashMap::new(),
            polls: opening.agenda.stops.iter().map(|_| Poll::default()).collect(),
            place: None,
            page: 0,
            scroll: 0,
            began_at: None,
            last_at: opening.at,
            is_ended: false,
            is_locked: false,
            is_projector_only: false,
            is_projector_only_by_flag: false,
            address: None,
            receipts: Receipts::default(),
            projected: None,
            opening,
        }
    }

    pub fn agenda(&self) -> &Agenda {
        &self.opening.agenda
    }

    pub fn is_live(&self) -> bool {
        self.opening.mode == Mode::Live
    }

    pub(super) fn votes(&self, stop: usize, learner: LearnerId) -> Option<&Votes> {
        self.polls[stop].votes.get(&learner)
    }

    /// Whether this learner has answered all of a step, with its follow-up questions.
    pub(super) fn has_answered(&self, stop: usize, learner: LearnerId) -> bool {
        self.votes(stop, learner).is_some_and(|votes| !votes.last.1.is_partial)
    }

    /// Whether this learner may know a step's answers.
    pub(super) fn is_revealed_to(&self, learner: LearnerId, stop: usize) -> bool {
        if self.is_live() {
            self.polls[stop].phase == Phase::Revealed
        } else {
            self.has_answered(stop, learner)
        }
    }

    /// `None` if the entry names a stop or a learner that the class does not have.
    pub(super) fn apply(&mut self, JournalEntry { at, request_id, event }: JournalEntry) -> Option<()> {
        self.pass_time(at);
        if let Some(id) = request_id {
            self.receipts.add(event.sender(), id);
        }
        if let Some(learner) = event.sender().and_then(|id| self.learners.get_mut(&id)) {
            learner.requests += 1;
        }
        match event {
            ClassEvent::Joined { learner: id, name, key } => {
                let learner = self.learners.entry(id).or_default();
                (learner.name, learner.is_released) = (name, false);
                self.seats.insert(key, id);
                self.next_id = self.next_id.max(id.saturating_add(1));
            }
            ClassEvent::Answered { learner: id, stop, round, ballot } => {
                let (learner, poll) = (self.learners.get_mut(&id)?, self.polls.get_mut(stop)?);
                if !ballot.is_partial {
                    learner.misses = if ballot.score().is_perfect() { 0 } else { learner.misses + 1 };
                }
                poll.vote(id, round, ballot, poll.hints > 0 || learner.hints.contains_key(&stop));
            }
            ClassEvent::Opened { learner, stop } => {
                let stop = stop.filter(|stop| *stop < self.polls.len());
                let unanswered = stop.filter(|stop| !self.has_answered(*stop, learner));
                let learner = self.learners.get_mut(&learner)?;
                learner.place = stop.map(|stop| (stop, at));
                learner.working_on = unanswered.or(learner.working_on);
            }
            ClassEvent::Hinted { learner, stop } => {
                *self.learners.get_mut(&learner)?.hints.entry(stop).or_default() += 1;
            }
            ClassEvent::Hand { learner, up } => self.learners.get_mut(&learner)?.hand = up.then_some(at),
            ClassEvent::Worked { learner, stop, is_command } => {
                self.note_change(stop, learner, is_command)?;
            }
            ClassEvent::Judged { learner, stop, check } => self.note_check(stop, learner, &check)?,
            ClassEvent::Skipped { learner, stop, marks } => self.note_skip((stop, learner), marks, at)?,
            ClassEvent::Ordered { order } => self.obey(order, at)?,
            ClassEvent::Listening { address } => self.address = Some(address),
        }
        Some(())
    }

    fn obey(&mut self, order: InstructorAction, at: u64) -> Option<()> {
        self.obey_at_tasks(&order);
        if order.changes_the_stage() {
            (self.page, self.scroll) = (0, 0);
        }
        match order {
            InstructorAction::Turn { page, .. } => self.page = page,
            InstructorAction::Go { stop } => {
                self.place = stop.filter(|stop| *stop < self.polls.len());
                if let Some(stop) = self.place {
                    self.polls[stop].was_shown = true;
                }
                self.began_at = self.began_at.or(stop.map(|_| at));
                self.is_ended = false;
            }
            InstructorAction::Close { stop, .. } => self.polls.get_mut(stop)?.phase = Phase::Closed,
            InstructorAction::Vote { stop, round } => {
                let poll = self.polls.get_mut(stop)?;
                (poll.phase, poll.round) = (Phase::Open, round);
            }
            InstructorAction::Reveal { stop } => self.polls.get_mut(stop)?.phase = Phase::Revealed,
            InstructorAction::Show { stop, panel } => self.polls.get_mut(stop)?.panel = panel,
            InstructorAction::Hints { stop, count } => self.polls.get_mut(stop)?.hints = count,
            InstructorAction::FollowUp { stop } => self.polls.get_mut(stop)?.shows_follow_ups = true,
            InstructorAction::Hands { stop, round, fields } => {
                let poll = self.polls.get_mut(stop)?;
                poll.hands.insert(round, fields);
                if poll.is_open_in(round) {
                    poll.phase = Phase::Closed;
                }
            }
            InstructorAction::Scroll { to } => self.scroll = to,
            InstructorAction::ProjectorOnly { on, by_flag } => {
                (self.is_projector_only, self.is_projector_only_by_flag) = (on, on && by_flag);
            }
            InstructorAction::Project { .. } | InstructorAction::PutAway => {}
            InstructorAction::Lock { on } => self.is_locked = on,
            InstructorAction::End { on } => self.is_ended = on,
            InstructorAction::Helped { learner } => {
                let learner = self.learners.get_mut(&learner)?;
                (learner.hand, learner.misses) = (None, 0);
                learner.place = learner.place.map(|(stop, _)| (stop, at));
            }
            InstructorAction::Release { learner } => {
                self.learners.get_mut(&learner)?.is_released = true;
                self.seats.retain(|_, id| *id != learner);
            }
            InstructorAction::Remove { learner } => {
                self.learners.remove(&learner)?;
                self.seats.retain(|_, id| *id != learner);
                self.polls.iter_mut().for_each(|poll| drop(poll.votes.remove(&learner)));
            }
        }
        Some(())
    }

    /// A learner's answers to the steps that `is_wanted`.
    pub(super) fn sheet(&self, id: LearnerId, is_wanted: impl Fn(usize) -> bool) -> LearnerAnswers {
        let attempt = |stop: usize| {
            let votes = self.votes(stop, id)?;
            Some(StepAttempts {
                step: self.agenda().stops[stop].step.clone()?,
                first: votes.first.1.marks.clone(),
                last: votes.last.1.marks.clone(),
                is_assisted: votes.is_assisted,
            })
        };
        LearnerAnswers {
            name: self.learners[&id].name.clone(),
            source: self.opening.id(),
            attempts: (0..self.polls.len()).filter(|stop| is_wanted(*stop)).filter_map(attempt).collect(),
        }
    }

    pub fn sheets(&self) -> Vec<LearnerAnswers> {
        self.learners.keys().map(|id| self.sheet(*id, |_| true)).collect()
    }
}

impl Votes {
    /// The answers that can no longer change in this round.
    pub fn fixed_in(&self, round: u32) -> Option<&Ballot> {
        self.fixed.as_ref().filter(|(fixed_in, _)| *fixed_in == round).map(|(_, ballot)| &**ballot)
    }
}

impl Poll {
    pub(super) fn vote(&mut self, learner: LearnerId, round: u32, ballot: Ballot, is_assisted: bool) {
        let ballot = self.ballots.get(&ballot).cloned().unwrap_or_else(|| Arc::new(ballot));
        self.ballots.insert(ballot.clone());
        let vote = (round, ballot);
        let fresh =
            || Votes { first: vote.clone(), last: vote.clone(), changes: 0, fixed: None, is_assisted };
        let votes = self.votes.entry(learner).or_insert_with(fresh);
        if votes.first.0 == round {
            (votes.first, votes.is_assisted) = (vote.clone(), is_assisted);
        }
        if vote.1.is_partial {
            votes.fixed = Some(vote.clone());
        }
        (votes.last, votes.changes) = (vote, votes.changes + 1);
    }

    /// The questions that the whole room may see. In a second round, everyone has seen them all.
    pub fn shown<'q>(&self, questions: &'q [Question]) -> impl Iterator<Item = &'q Question> {
        let shows_all = self.shows_follow_ups || !self.is_open_in(0);
        questions.iter().filter(move |question| shows_all || !question.is_follow_up)
    }

    pub fn is_open_in(&self, round: u32) -> bool {
        self.phase == Phase::Open && self.round == round
    }

    /// How many have voted in this round.
    pub fn turnout(&self) -> usize {
        self.votes.values().filter(|votes| votes.last.0 == self.round && !votes.last.1.is_partial).count()
    }
}
