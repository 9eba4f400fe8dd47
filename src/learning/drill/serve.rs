//! Serves drills: to play, or as folders for `planlab try`.

use anyhow::{Result, bail};

use super::{Drill, DrillChooser, DrillOptions};
use crate::learning::progress::Knowledge;
use crate::text::Files;

pub const USUAL_DRILLS: usize = 5;
pub const USUAL_REVIEWS: usize = 3;
/// A concept that makes no pair of folders from this many seeds makes none.
const FOLDER_SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    /// Whatever the seed makes, whoever the learner is.
    Seeded,
    Due,
    /// As `Due`, but also on what the learner has not met.
    Everything,
    Missed,
}

impl DrillOptions {
    pub fn choose(&self, selection: Selection, count: usize, knowledge: &Knowledge) -> Result<Vec<Drill>> {
        let mut chooser = DrillChooser::new(self, knowledge);
        match selection {
            Selection::Seeded => self.seeded().take(count).map(Drill::generate).collect(),
            Selection::Due => chooser.scheduled(count),
            Selection::Everything => chooser.without_limit().scheduled(count),
            Selection::Missed => {
                let mut mistakes = knowledge.mistakes();
                mistakes.retain(|mistake| {
                    self.concepts.is_empty() || self.concepts.contains(&mistake.trouble.concept())
                });
                let mut drills = chooser.mending(&mistakes, count)?;
                if drills.is_empty() && !mistakes.is_empty() {
                    drills = chooser.variants(count)?;
                }
                // To ask for one's mistakes is to ask for more, if none of them is on what one has met.
                if drills.is_empty() { chooser.without_limit().mending(&mistakes, count) } else { Ok(drills) }
            }
        }
    }

    /// The files of `count` numbered folders, and each folder's name with its drill.
    pub fn as_folders(&self, count: usize) -> Result<(Files, Vec<(String, Drill)>)> {
        let is_kept = |drill: &Result<Drill>| drill.as_ref().map_or(true, |drill| drill.folders.is_some());
        for concept in &self.concepts {
            let alone = DrillOptions { concepts: vec![*concept], ..*self };
            if !alone.seeded().take(FOLDER_SAMPLE).map(Drill::generate).any(|drill| is_kept(&drill)) {
                bail!(
                    "a drill on `{concept}` is more than two folders and a plan, so it cannot be written out. Play one with `planlab drill --concept {concept}`"
                );
            }
        }
        let (mut files, mut written) = (Files::default(), Vec::new());
        for (number, drill) in (1..=count).zip(self.seeded().map(Drill::generate).filter(is_kept)) {
            let (drill, name) = (drill?, format!("{number:0width$}", width = count.to_string().len().max(3)));
            let Some(folders) = &drill.folders else { continue };
            for (side, contents) in [("before", &folders.before), ("after", &folders.after)] {
                contents
                    .iter()
                    .for_each(|(path, bytes)| files.insert(format!("{name}/{side}/{path}"), bytes));
            }
            let flags: String = folders.flags.iter().flat_map(|flag| [flag, "\n"]).collect();
            files.insert(format!("{name}/flags"), flags.into_bytes());
            written.push((name, drill));
        }
        Ok((files, written))
    }
}
