//! Puts a stored mark back into the words that the learner saw.

use serde::Serialize;

use super::StepId;
use crate::grade::{Mark, Question, Topic};
use crate::lab::{Activity, Ask, GENERATED, Pack, Step};

/// It is part of the report's JSON: add fields, never change one.
#[derive(Serialize)]
pub struct QuestionWords {
    /// The lab's title and the step's number.
    pub place: String,
    /// The question or the goal, in Markdown.
    pub asked: String,
    pub right_answer: String,
    pub commonest_wrong: Option<String>,
}

impl QuestionWords {
    /// Without the lab, a question has the usual words for its kind, and a goal has only its name.
    pub fn of(id: &StepId, mark: &Mark, wrong: Option<&str>, packs: &[Pack]) -> Self {
        let lab = packs.iter().find(|pack| pack.name == id.pack).and_then(|pack| pack.with_id(&id.lab));
        let found = lab.and_then(|lab| Some((lab, lab.step_index(&id.step).ok()?)));
        let place = match found {
            Some((lab, step)) => format!("“{}”, step {}", lab.title, step + 1),
            None if id.lab.starts_with(GENERATED) => "a drill".to_owned(),
            None => format!("{}, {}", id.lab, id.step),
        };
        let step = found.map(|(lab, step)| &lab.steps[step]);
        let question = mark.question().parse().ok().map(|topic| question_on(topic, step));
        let mut goals = step.and_then(Step::task).into_iter().flat_map(|task| &task.goals);
        let goal = goals.find(|goal| mark.question() == format!("goal {}", goal.name));
        let label = |text: &str| {
            question.as_ref().map_or_else(|| text.to_owned(), |asked| asked.label_of_stored(text))
        };
        match (&question, goal) {
            (Some(asked), _) => Self {
                place,
                asked: asked.prompt.clone(),
                right_answer: label(&mark.actual()),
                commonest_wrong: wrong.map(label),
            },
            // A goal's stored answer is what one learner reached, and not what was wanted.
            (None, goal) if mark.question().starts_with("goal") => Self {
                place,
                asked: goal.map_or_else(|| mark.question(), |goal| format!("Goal: {}", goal.text)),
                right_answer: "the goal is met".to_owned(),
                commonest_wrong: None,
            },
            (None, _) => Self {
                place,
                asked: mark.question(),
                right_answer: label(&mark.actual()),
                commonest_wrong: wrong.map(label),
            },
        }
    }
}

fn question_on(topic: Topic, step: Option<&Step>) -> Question {
    let asks = match step.map(|step| &step.activity) {
        Some(Activity::Predict(prediction)) => &prediction.asks[..],
        _ => &[],
    };
    let own = asks.iter().find_map(|ask| match ask {
        Ask::One(question) if question.topic == topic => Some(question.clone()),
        _ => None,
    });
    own.unwrap_or_else(|| Question::new(topic, Vec::new()))
}
