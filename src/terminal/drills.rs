//! Plays a round of generated questions.

use anyhow::Result;

use super::Next;
use super::session::{Session, header};
use crate::grade::Score;
use crate::learning::drill::Drill;
use crate::runner::{CheckedLab, Runner};

impl Session<'_> {
    /// Returns `Continue` if the round was played to its end.
    pub fn play_drills(&mut self, drills: &[Drill]) -> Result<Next> {
        let labs =
            drills.iter().map(|drill| CheckedLab::new(drill.lab.clone())).collect::<Result<Vec<_>>>()?;
        for (index, mut runner) in Runner::one_ahead(labs.clone(), self.environment.engine).enumerate() {
            let (drill, before) = (&drills[index], self.results.score.total);
            let sort = if drill.stands_for.is_empty() { "" } else { "new variant of a missed step, " };
            let header = header(&drill.lab, format!("{sort}{} of {}", index + 1, labs.len()));
            let next = self.play_step(&labs[index], 0, &mut runner, header)?;
            let score = Score::of(&self.results.marks_since(before));
            for miss in drill.stands_for.iter().filter(|_| score.total > 0) {
                self.record(|log| log.revisited(miss, score.is_perfect()))?;
            }
            self.missed_drills.extend((!score.is_perfect()).then(|| drill.recipe.clone()));
            if next == Next::Quit {
                return Ok(Next::Quit);
            }
        }
        Ok(Next::Continue)
    }

    /// Says afterwards how to see the drills that were missed again.
    pub fn list_missed_drills(&mut self) {
        let again = match &self.missed_drills[..] {
            [] => return,
            missed if missed.iter().all(|recipe| recipe.review) => "To see the ones that you missed again:",
            _ => "`planlab drill --missed` has new variants of what you missed. To see the same ones again:",
        };
        self.parting.push(again.to_owned());
        self.parting.extend(self.missed_drills.iter().map(|recipe| format!("  {recipe}")));
    }
}
