//! The course as one engine can play it, and the ways through it.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;

use super::progress::Standing;
use crate::lab::{Lab, Pack, Track};
use crate::terraform::plan::Release;
use crate::text::one_of;

pub struct CourseMap<'p> {
    pub pack: &'p Pack,
    /// The order to learn in.
    pub order: Vec<&'p Arc<Lab>>,
    pub tracks: Vec<Track<'p>>,
}

/// It is part of the public JSON: add fields, never change one.
#[derive(Clone, Copy, Serialize)]
pub struct TrackProgress {
    pub labs: usize,
    /// Those that are played or known.
    pub finished: usize,
    pub minutes_left: usize,
}

impl TrackProgress {
    pub fn of(labs: &[&Arc<Lab>], standing: &Standing) -> Self {
        let left: Vec<_> = labs.iter().filter(|lab| !standing.is_finished(lab)).collect();
        let minutes_left = left.iter().map(|lab| lab.minutes()).sum();
        Self { labs: labs.len(), finished: labs.len() - left.len(), minutes_left }
    }

    pub fn is_finished(self) -> bool {
        self.labs > 0 && self.finished == self.labs
    }
}

impl<'p> CourseMap<'p> {
    pub fn new(pack: &'p Pack, release: Option<&Release>) -> Self {
        Self { pack, order: pack.course(release), tracks: pack.tracks(release) }
    }

    /// Drills, quizzes and the placement are about the built-in labs.
    pub fn has_practice(&self) -> bool {
        self.pack.name == Pack::BUILT_IN
    }

    pub fn track(&self, name: &str) -> Option<&Track<'p>> {
        self.tracks.iter().rfind(|track| track.id.eq_ignore_ascii_case(name.trim_end_matches('/')))
    }

    pub fn require_track(&self, name: &str) -> Result<&Track<'p>> {
        let ids = || one_of(self.tracks.iter().map(|track| track.id));
        self.track(name).with_context(|| format!("there is no track `{name}`. Use {}", ids()))
    }

    pub fn own_track(&self, lab: &Lab) -> &Track<'p> {
        self.track(&lab.track).expect("every lab of the pack is in a track")
    }

    /// The track that the course counts a lab in: the essentials, unless the learner was placed in its own.
    pub fn track_on_the_way(&self, lab: &Lab, standing: &Standing) -> &Track<'p> {
        if standing.placed_track(&self.order) == Some(&lab.track) || self.tracks[0].position_of(lab).is_none()
        {
            self.own_track(lab)
        } else {
            &self.tracks[0]
        }
    }

    pub fn finished_tracks(&self, standing: &Standing) -> impl Iterator<Item = &Track<'p>> {
        let is_finished =
            |track: &&Track| !track.labs.is_empty() && track.labs.iter().all(|lab| standing.is_finished(lab));
        self.tracks.iter().filter(is_finished)
    }
}

/// Which labs a sitting plays, one after another.
pub enum Route<'m, 'p> {
    /// Whatever the learner's progress says is next.
    Course,
    Track(&'m Track<'p>, VecDeque<&'p Arc<Lab>>),
    /// One lab from this step, and the track that it is counted in.
    Lab(&'m Track<'p>, Option<(&'p Arc<Lab>, usize)>),
}

impl<'m, 'p> Route<'m, 'p> {
    /// The labs that are not finished. If there are none, all of them again.
    pub fn through(track: &'m Track<'p>, standing: &Standing) -> Self {
        let left: VecDeque<_> = track.labs.iter().copied().filter(|lab| !standing.is_finished(lab)).collect();
        Self::Track(track, if left.is_empty() { track.labs.iter().copied().collect() } else { left })
    }

    /// The next lab, and the step to start it at.
    pub fn advance(&mut self, map: &CourseMap<'p>, standing: &Standing) -> Option<(&'p Arc<Lab>, usize)> {
        let lab = match self {
            Self::Course => standing.next_lab(&map.order),
            Self::Track(_, left) => left.pop_front(),
            Self::Lab(_, place) => return place.take(),
        };
        lab.map(|lab| (lab, standing.resume_step(lab)))
    }

    pub fn track_of(&self, lab: &Lab, map: &'m CourseMap<'p>, standing: &Standing) -> &'m Track<'p> {
        match self {
            Self::Course => map.track_on_the_way(lab, standing),
            Self::Track(track, _) | Self::Lab(track, _) => track,
        }
    }
}
