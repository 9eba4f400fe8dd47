//! Estimates how long a lab takes, from what there is to read and to do. Nobody was timed for it.

use super::{Activity, Lab, Step};

/// Slow enough for technical text in a second language.
const WORDS_A_MINUTE: usize = 150;
const SECONDS_FOR_A_SCENE: usize = 15;
const SECONDS_FOR_A_QUESTION: usize = 10;
const SECONDS_FOR_A_REVIEW: usize = 120;
const SECONDS_FOR_A_TASK: usize = 180;

impl Lab {
    pub fn minutes(&self) -> usize {
        self.steps.iter().map(|step| self.seconds(step)).sum::<usize>().div_ceil(60)
    }

    fn seconds(&self, step: &Step) -> usize {
        let prose = self.prose(step, None);
        let words = prose.story.split_whitespace().count() + prose.why.split_whitespace().count();
        let work = match &step.activity {
            Activity::HandsOn(_) => SECONDS_FOR_A_TASK,
            Activity::Predict(prediction) if prediction.review.is_some() => SECONDS_FOR_A_REVIEW,
            Activity::Predict(prediction) => {
                SECONDS_FOR_A_SCENE + SECONDS_FOR_A_QUESTION * prediction.asks.len()
            }
        };
        words * 60 / WORDS_A_MINUTE + work
    }
}
