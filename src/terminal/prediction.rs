//! A prediction or a review at the terminal: it joins the questions, the verdict and the log.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::Next;
use super::answer_sheet::{AnswerSheet, SheetRequest};
use super::session::{CurrentStep, Session};
use super::verdict_screen::{AfterVerdict, VerdictScreen};
use crate::grade::Answer;
use crate::learning::progress::{Entered, Help};
use crate::runner::{GradedStep, Runner};

impl Session<'_> {
    pub(super) fn predict(&mut self, current: &CurrentStep, runner: &mut Runner) -> Result<Next> {
        let CurrentStep { lab, header, prose, scene } = current;
        let (release, mut seen) = (&self.environment.engine.release, None);
        let mut asked_at = Instant::now();
        while let Some(given) = self.ask(current)? {
            let entered = Entered::AtTheTerminal(asked_at.elapsed());
            let is_retry = seen.is_some();
            let observation = seen.take().map_or_else(
                || {
                    self.wait_for(runner, header, prose.story)
                        .and_then(|()| runner.observation().map(Arc::new))
                },
                Ok,
            )?;
            let graded = GradedStep::judge(lab, release, scene, &given, seen.insert(observation).clone());
            self.record(|log| log.answered(lab, &graded, release, entered))?;
            if !is_retry {
                self.results.add(lab, scene.step, &graded.marks());
            }
            let verdict = VerdictScreen { graded: &graded, scene, story: prose.story, is_final: false };
            loop {
                match verdict.read(&self.screen, header)? {
                    AfterVerdict::Next => return Ok(Next::Continue),
                    AfterVerdict::Quit => return Ok(Next::Quit),
                    AfterVerdict::Retry => break,
                    AfterVerdict::Shell => self.shell(current)?,
                }
            }
            asked_at = Instant::now();
        }
        Ok(Next::Quit)
    }

    /// `None` if the learner quits.
    fn ask(&mut self, current: &CurrentStep) -> Result<Option<Vec<Option<Answer>>>> {
        let (lab, hints) = (current.lab, &current.prose.hints);
        let step = &lab.steps[current.scene.step];
        let mut sheet = AnswerSheet::new(current.prose.story, &current.scene, !hints.is_empty());
        let mut shown = 0;
        loop {
            match sheet.fill(&self.screen, &current.header)? {
                SheetRequest::Submit(given) => return Ok(Some(given)),
                SheetRequest::Quit => return Ok(None),
                SheetRequest::Shell => {
                    self.record(|log| log.helped(lab, step, Help::Shell))?;
                    self.shell(current)?;
                }
                SheetRequest::Hint => {
                    self.record(|log| log.helped(lab, step, Help::Hint))?;
                    sheet.add_hint(hints[shown], shown + 1, hints.len());
                    shown += 1;
                }
            }
        }
    }

    fn shell(&mut self, current: &CurrentStep) -> Result<()> {
        match self.screen.suspended(|| self.environment.scene_shell(current.lab, &current.scene))? {
            Ok(kept) => self.parting.extend(kept),
            Err(error) => self.show_error(current, &error)?,
        }
        Ok(())
    }
}
