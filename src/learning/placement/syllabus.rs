//! The concepts in the order in which the tracks teach them, and the labs that a known concept stands for.

use std::sync::Arc;

use crate::grade::Concept;
use crate::lab::{Lab, Pack};
use crate::learning::drill::Difficulty;
use crate::learning::progress::Placement;

pub struct Syllabus<'p> {
    pack: &'p Pack,
    /// Each concept, with the lab that introduces it.
    rows: Vec<(Concept, &'p Arc<Lab>)>,
}

impl<'p> Syllabus<'p> {
    pub fn of(pack: &'p Pack) -> Self {
        let mut rows: Vec<(Concept, &Arc<Lab>)> = Vec::new();
        for lab in pack.labs() {
            for concept in &lab.concepts {
                let is_at_home =
                    pack.with_id(concept.lab()).is_some_and(|teacher| teacher.track == lab.track);
                if is_at_home && rows.iter().all(|(earlier, _)| earlier != concept) {
                    rows.push((*concept, lab));
                }
            }
        }
        Self { pack, rows }
    }

    pub fn concepts(&self) -> impl ExactSizeIterator<Item = Concept> + Clone {
        self.rows.iter().map(|row| row.0)
    }

    /// The track of the concept at this position. After the last concept there is none.
    pub(super) fn track_at(&self, position: usize) -> Option<&'p str> {
        self.rows.get(position).map(|(_, lab)| lab.track.as_str())
    }

    /// For someone who knows `besides`, and every concept before position `frontier` except for `gaps`.
    pub fn place(&self, frontier: usize, besides: &[Concept], gaps: &[Concept]) -> Placement {
        let is_known = |&(position, concept): &(usize, Concept)| {
            position < frontier && !gaps.contains(&concept) || besides.contains(&concept)
        };
        let concepts: Vec<Concept> = self.concepts().enumerate().filter(is_known).map(|row| row.1).collect();
        let is_gap = |concept: &Concept| gaps.contains(concept) && !concepts.contains(concept);
        let first_unknown = |from: usize| {
            self.rows.iter().skip(from).find(|(concept, _)| !concepts.contains(concept)).map(|row| row.1)
        };
        let labs = || self.pack.labs().filter(|lab| !self.pack.is_elective(lab));

        let (mut known_labs, mut is_before, end) = (Vec::new(), true, first_unknown(frontier));
        for lab in labs() {
            is_before &= end.is_none_or(|end| end.id != lab.id);
            let mut of_its_track = self.rows.iter().filter(|(_, first)| first.track == lab.track).peekable();
            // A track that introduces no concept is practice at real size, which no short question tests.
            let is_known = if is_before {
                of_its_track.peek().is_some() && !lab.concepts.iter().any(is_gap)
            } else {
                of_its_track.any(|(concept, _)| lab.concepts.contains(concept))
                    && lab.concepts.iter().all(|concept| concepts.contains(concept))
            };
            known_labs.extend(is_known.then(|| lab.id.clone()));
        }
        let start = first_unknown(0).or_else(|| labs().find(|lab| !known_labs.contains(&lab.id)));
        let difficulty = match concepts.len() * 4 / self.rows.len().max(1) {
            0 => Difficulty::Easy,
            1 => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        Placement {
            start: start.map(|lab| lab.id.clone()).unwrap_or_default(),
            known_labs,
            concepts,
            difficulty,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_starts_at_the_lab_that_introduces_their_first_gap() {
        let pack = Pack::built_in().unwrap();
        let syllabus = Syllabus::of(&pack);
        assert_eq!(syllabus.concepts().len(), Concept::all().count());
        let knows = |placed: &Placement, lab: &str| placed.known_labs.iter().any(|id| id == lab);

        let newcomer = syllabus.place(0, &[], &[]);
        assert_eq!((&*newcomer.start, newcomer.known_labs.len()), ("first-plan", 0));
        let at_count = syllabus.concepts().position(|concept| concept == Concept::Count).unwrap();
        let midway = syllabus.place(at_count, &[Concept::Target], &[]);
        assert_eq!((&*midway.start, midway.difficulty), ("count-shift", Difficulty::Medium));
        assert!(knows(&midway, "data-loss") && knows(&midway, "target") && !knows(&midway, "read-only-role"));
        let expert = syllabus.place(usize::MAX, &[], &[]);
        assert_eq!((&*expert.start, expert.difficulty), ("left-out-arguments", Difficulty::Hard));
        assert!(!knows(&expert, "incident-one-tag"));
    }
}
