//! A pack's labs as the learner chooses among them: the essentials, and then track by track.

use std::sync::Arc;

use serde::Deserialize;

use super::{Lab, Pack};
use crate::terraform::plan::Release;

/// What is said to someone who has finished a track, in Markdown.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// Each completes "You can now".
    #[serde(default)]
    pub can_do: Vec<String>,
    pub try_next: Option<String>,
}

pub struct Track<'p> {
    pub id: &'p str,
    pub title: &'p str,
    /// What it takes to finish it.
    pub labs: Vec<&'p Arc<Lab>>,
    /// Electives, and labs that the engine cannot run.
    pub extras: Vec<&'p Arc<Lab>>,
    pub milestone: Milestone,
}

impl Track<'_> {
    /// The id of the essentials, which are played like a track although their labs belong to others.
    pub const ESSENTIALS: &'static str = "essentials";

    pub fn position_of(&self, lab: &Lab) -> Option<usize> {
        self.labs.iter().position(|own| own.id == lab.id)
    }
}

impl Pack {
    /// The essentials come first, if the pack has any.
    pub fn tracks(&self, release: Option<&Release>) -> Vec<Track<'_>> {
        let counts = |lab: &&Arc<Lab>| {
            !self.is_elective(lab) && release.is_none_or(|release| lab.obstacle(release).is_none())
        };
        let (labs, extras): (Vec<_>, _) = self.essentials().into_iter().partition(counts);
        let essentials = (!labs.is_empty()).then(|| Track {
            id: Track::ESSENTIALS,
            title: "Essentials",
            labs,
            extras,
            milestone: self.after_essentials.clone(),
        });
        let all: Vec<&Arc<Lab>> = self.labs().collect();
        let others = all.chunk_by(|left, right| left.track == right.track).map(|own| {
            let (labs, extras) = own.iter().copied().partition(counts);
            let milestone = self.milestones.get(&own[0].track).cloned().unwrap_or_default();
            Track { id: &own[0].track, title: &own[0].track_title, labs, extras, milestone }
        });
        essentials.into_iter().chain(others).collect()
    }
}
