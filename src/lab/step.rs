use super::{Command, Verb};
use crate::grade::{Answer, Choice, Kind, Question, Topic};
use crate::plan::Object;
use crate::source::Files;

/// One round of the loop: things happen, the learner predicts, commands run.
#[derive(Debug)]
pub struct Step {
    pub name: String,
    pub setup: Vec<Setup>,
    pub commands: Vec<Command>,
    pub asks: Vec<Ask>,
    /// The learner reads the commands' output, in place of the files.
    pub shows_output: bool,
}

/// Something that happens before the question. A quiet one is not shown.
#[derive(Debug)]
pub enum Setup {
    /// The configuration becomes these files. State stays, unless they bring their own.
    Files {
        files: Files,
        quiet: bool,
    },
    Run {
        command: Command,
        quiet: bool,
    },
    Remove {
        path: String,
        quiet: bool,
    },
    /// A line of narration among the commands.
    Note(String),
}

#[derive(Debug)]
pub enum Ask {
    One(Question),
    /// The same question about every address on offer.
    Each {
        topic: fn(Object) -> Topic,
        choices: Vec<Choice>,
    },
}

impl Step {
    pub fn plans(&self) -> bool {
        self.commands.iter().any(|command| command.verb == Verb::Plan)
    }

    pub fn asks_about(&self, kind: Kind) -> bool {
        self.asks.iter().any(|ask| matches!(ask, Ask::One(question) if question.topic.kind() == kind))
    }

    /// A question asked both by name and for every address is asked once.
    pub fn questions(&self, addresses: &[Object]) -> Vec<Question> {
        let mut questions = Vec::new();
        for ask in &self.asks {
            match ask {
                Ask::One(question) if question.topic.kind() == Kind::Root && question.choices.is_empty() => {
                    let answers = addresses.iter().map(|object| Answer::word(object.to_string()));
                    questions.push(Question { choices: Choice::numbered(answers), ..question.clone() });
                }
                Ask::One(question) => questions.push(question.clone()),
                Ask::Each { topic, choices } => {
                    let topics = addresses.iter().cloned().map(topic).filter(|topic| !self.names(topic));
                    questions.extend(topics.map(|topic| Question {
                        prompt: topic.prompt(),
                        topic,
                        choices: choices.clone(),
                    }));
                }
            }
        }
        questions
    }

    pub(super) fn names(&self, topic: &Topic) -> bool {
        self.asks.iter().any(|ask| matches!(ask, Ask::One(question) if question.topic == *topic))
    }
}
