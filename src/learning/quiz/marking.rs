//! Marks a paper that nobody sits at the terminal, and logs what was answered.

use anyhow::Result;

use super::{Paper, PaperAnswers, PaperItem, QuizResponse};
use crate::engine::Engine;
use crate::learning::progress::{Entered, Log};
use crate::runner::{CheckedLab, GradedStep, Runner};
use crate::system::process::across_cores;
use crate::terraform::plan::Release;

/// With no answers, the responses are the paper's key.
pub fn mark(paper: &Paper, engine: &Engine, answers: Option<&PaperAnswers>) -> Result<Vec<QuizResponse>> {
    let numbered: Vec<(usize, &PaperItem)> = paper.items.iter().enumerate().collect();
    let respond = |&(index, item): &(usize, &PaperItem)| match item {
        PaperItem::Written(question) => {
            let rating = answers.and_then(|answers| answers.ratings.get(&index).copied());
            Ok(QuizResponse::Spoken { question, notes: String::new(), rating })
        }
        PaperItem::Generated(drill) => {
            let (scene, seen) = Runner::start(CheckedLab::new(drill.lab.clone())?, engine, 0).first_step()?;
            let given = match answers {
                Some(answers) => answers.predictions.line_up(index, &scene.questions)?,
                None => vec![None; scene.questions.len()],
            };
            let graded = GradedStep::judge(&drill.lab, &engine.release, &scene, &given, seen);
            Ok(QuizResponse::Graded { lab: drill.lab.clone(), scene: scene.into(), graded })
        }
    };
    across_cores(&numbered, respond).into_iter().collect()
}

impl QuizResponse {
    /// A question that was never answered or rated is no attempt.
    pub fn record(&self, log: &mut Log, release: &Release, entered: Entered) -> Result<()> {
        match self {
            Self::Graded { lab, graded, .. }
                if graded.verdicts.iter().any(|verdict| verdict.given.is_some()) =>
            {
                log.answered(lab, graded, release, entered)
            }
            Self::Spoken { question, rating: Some(rating), .. } => log.rated(&question.id, *rating),
            _ => Ok(()),
        }
    }
}
