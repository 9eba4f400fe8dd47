//! A placement at the terminal: each answer decides what is asked next.

use std::collections::HashMap;

use anyhow::Result;

use super::Next;
use super::screen::Header;
use super::session::Session;
use crate::learning::CourseMap;
use crate::learning::drill::Dice;
use crate::learning::placement::{Belief, MOST_QUESTIONS, Syllabus, question_on};
use crate::learning::progress::Placement;
use crate::runner::{CheckedLab, Runner};
use crate::text::counted;
use crate::view::course_page;

impl Session<'_> {
    /// Returns the placement, and what the learner wants after seeing it. `None` if they stop before its end.
    pub fn place(&mut self, map: &CourseMap, seed: u64, onward: &str) -> Result<Option<(Placement, Next)>> {
        let (syllabus, engine) = (Syllabus::of(map.pack), self.environment.engine);
        let (mut belief, mut ready) = (Belief::new(&syllabus), HashMap::new());
        // Each question has its own dice, so that planning ahead does not change what a seed asks.
        let prepare = |concept, number: usize| {
            let dice = &mut Dice::new(seed ^ ((number as u64 + 1) << 40) ^ ((concept as u64) << 50));
            let lab = CheckedLab::new(question_on(concept, &syllabus, dice)?.lab)?;
            anyhow::Ok((Runner::start(lab.clone(), engine, 0), lab))
        };
        let header = |position: String| Header { title: "Placement".to_owned(), position };
        if let Some(first) = belief.next_concept() {
            ready.insert(first, prepare(first, 0)?);
        }
        let ways = ["begin", self.screen.way_out()];
        if self.screen.ask_next(&header(String::new()), course_page::placement_briefing(), ways)?
            == Next::Quit
        {
            return Ok(None);
        }
        while let Some(concept) = belief.next_concept() {
            let number = belief.questions_asked();
            let (mut runner, lab) = ready.remove(&concept).map_or_else(|| prepare(concept, number), Ok)?;
            // The two likely next questions are planned while this one is read.
            ready = (belief.likely_after(concept).map(|next| Ok((next, prepare(next, number + 1)?))))
                .collect::<Result<_>>()?;
            let (total, assisted) = (self.results.score.total, self.standing().tally(&lab.lab).assisted);
            let position = format!("question {} of at most {MOST_QUESTIONS}", number + 1);
            let next = self.play_step(&lab, 0, &mut runner, header(position))?;
            let marks = self.results.marks_since(total);
            belief.answered(concept, &marks, self.standing().tally(&lab.lab).assisted > assisted);
            if next == Next::Quit && (marks.is_empty() || belief.next_concept().is_some()) {
                return Ok(None);
            }
        }
        drop(ready);
        let placement = belief.placement();
        self.record(|log| log.placed(&placement))?;
        let source = counted(belief.questions_asked(), "question");
        let page = course_page::placement(&placement, &source, map, self.standing());
        let next =
            self.screen.ask_next(&header("result".to_owned()), page, [onward, self.screen.way_out()])?;
        Ok(Some((placement, next)))
    }
}
