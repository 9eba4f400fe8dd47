//! Which stops a learner has reached, and so may go back to.

use super::Class;
use super::event::LearnerId;

/// What a learner's page is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// The lobby, or the list of labs.
    Start,
    Stop(usize),
    End,
}

impl Spot {
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "start" => Some(Self::Start),
            "end" => Some(Self::End),
            number => number.parse().ok().map(Self::Stop),
        }
    }

    pub fn stop(self) -> Option<usize> {
        if let Self::Stop(stop) = self { Some(stop) } else { None }
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Start => f.write_str("start"),
            Self::Stop(stop) => stop.fmt(f),
            Self::End => f.write_str("end"),
        }
    }
}

impl Class {
    /// Where the journal has this learner.
    pub(super) fn present(&self, id: LearnerId) -> Spot {
        let stop = if self.is_live() { self.place } else { self.learners[&id].place.map(|(stop, _)| stop) };
        if self.is_ended { Spot::End } else { stop.map_or(Spot::Start, Spot::Stop) }
    }

    /// Whether a learner moves by opening steps. Otherwise they can only look, which the journal does not record.
    pub(super) fn is_led_by_learners(&self) -> bool {
        !self.is_live() && !self.is_ended
    }

    /// A step that the instructor opened by mistake and left is not reached, since its story can spoil the ones before it.
    pub(super) fn has_reached(&self, id: LearnerId, stop: usize) -> bool {
        let Some(poll) = self.polls.get(stop) else { return false };
        let is_behind = if self.is_live() {
            poll.was_shown && self.place >= Some(stop)
        } else {
            !self.is_ended && self.learners[&id].working_on == Some(stop)
        };
        is_behind || self.is_revealed_to(id, stop)
    }

    /// The spots that Previous and Next lead to.
    pub(super) fn neighbours(&self, id: LearnerId, spot: Spot) -> [Option<Spot>; 2] {
        let mut reached = (0..self.polls.len()).filter(|stop| self.has_reached(id, *stop));
        match spot {
            Spot::Start if self.is_led_by_learners() => [None, None],
            Spot::Start => [None, reached.next().map(Spot::Stop)],
            Spot::End => [reached.next_back().map(Spot::Stop), None],
            Spot::Stop(here) => [
                reached.clone().rfind(|stop| *stop < here).map(Spot::Stop),
                reached.find(|stop| *stop > here).map(Spot::Stop).or(self.is_ended.then_some(Spot::End)),
            ],
        }
    }
}
