//! What happens in a scenario besides its edit, what is said about it, and what is asked.

use serde_json::{Value, json};

use super::story::Story;
use crate::grade::{Concept, Kind};

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are choices that have nothing to do with each other")]
pub struct Script {
    pub story: Story,
    /// The general rules that are in play. They are the hints, and are repeated under the verdict.
    pub rules: Vec<&'static str>,
    /// Whether the first stack is left unapplied.
    pub starts_empty: bool,
    /// Setup entries that come before the edit, and after it.
    pub history: Vec<Value>,
    pub sequel: Vec<Value>,
    pub plan_flags: Vec<String>,
    /// In place of one plan.
    pub commands: Vec<String>,
    pub asks: Vec<DrillAsk>,
    /// Whether the twist's questions are all that can fairly be asked.
    pub is_closed: bool,
    pub hides_state: bool,
    /// Whether only the second stack is shown, because the first is another project.
    pub hides_edit: bool,
    /// In a review, the addresses that the description mentions.
    pub announced: Option<Vec<String>>,
    /// How the errors start that the scenario is about. Any other is an accident.
    pub errors: Vec<&'static str>,
    /// The concept of each twist so far.
    pub concepts: Vec<Concept>,
    /// The concept of the twist in hand, and how many questions it has asked.
    turn: Option<(Concept, usize)>,
}

#[derive(Clone)]
pub struct DrillAsk {
    pub kind: Kind,
    pub subject: AskSubject,
    /// Empty for the usual ones.
    pub choices: Vec<String>,
    pub prompt: Option<String>,
    pub caption: Option<&'static str>,
    pub concept: Option<Concept>,
    /// Each twist's first question is kept before any twist's second.
    pub rank: usize,
}

/// Blocks are named by position, since a later twist may change their addresses.
#[derive(Clone, PartialEq)]
pub enum AskSubject {
    /// A block, and what follows its address.
    Block(usize, String),
    /// A block, an argument, and the key of an item in it.
    Item(usize, &'static str, &'static str),
    Text(String),
}

impl DrillAsk {
    pub fn new(kind: Kind, subject: AskSubject, concept: Option<Concept>) -> Self {
        Self { kind, subject, choices: Vec::new(), prompt: None, caption: None, concept, rank: 0 }
    }

    pub fn among<T: ToString>(&mut self, choices: impl IntoIterator<Item = T>) -> &mut Self {
        self.choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        self
    }
}

impl Script {
    pub fn begin(&mut self, concept: Concept) {
        self.concepts.push(concept);
        self.turn = Some((concept, 0));
    }

    pub fn rule(&mut self, rule: &'static str) {
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
    }

    pub fn ask(&mut self, kind: Kind, subject: AskSubject) -> &mut DrillAsk {
        let rank = self.turn.as_mut().map_or(0, |(_, asked)| std::mem::replace(asked, *asked + 1));
        let concept = self.turn.map(|(concept, _)| concept);
        self.asks.push(DrillAsk { rank, ..DrillAsk::new(kind, subject, concept) });
        self.asks.last_mut().expect("one was just added")
    }

    pub fn ask_of(&mut self, kind: Kind, block: usize) -> &mut DrillAsk {
        self.ask(kind, AskSubject::Block(block, String::new()))
    }

    pub fn ask_about(&mut self, kind: Kind, subject: impl Into<String>) -> &mut DrillAsk {
        self.ask(kind, AskSubject::Text(subject.into()))
    }

    pub fn ask_action(&mut self, block: usize) -> &mut DrillAsk {
        self.ask_of(Kind::Action, block)
    }

    /// Asks about the edit that sets a twist off, which is a matter of another concept.
    pub fn ask_aside(&mut self, block: usize) {
        self.ask_action(block).concept = None;
    }

    /// Drops the questions so far, and lets no others be added to the twist's own.
    pub fn close(&mut self) {
        self.asks.clear();
        self.is_closed = true;
    }

    /// For a flag that changes the answer to every question so far.
    pub fn take_over(&mut self) {
        for ask in &mut self.asks {
            ask.concept = self.turn.map(|(concept, _)| concept);
            ask.rank += 2;
        }
    }

    /// Those that are asked about.
    pub fn commands(&self) -> Vec<String> {
        let plan = ["plan"].into_iter().chain(self.plan_flags.iter().map(String::as_str));
        if self.commands.is_empty() {
            vec![plan.collect::<Vec<_>>().join(" ")]
        } else {
            self.commands.clone()
        }
    }

    pub fn run_instead<T: ToString>(&mut self, commands: impl IntoIterator<Item = T>) {
        self.commands = commands.into_iter().map(|command| command.to_string()).collect();
        self.close();
    }
}

pub fn run(command: impl Into<String>) -> Value {
    json!({"run": command.into()})
}

pub fn quietly(command: &str) -> Value {
    json!({"run": command, "quiet": true})
}

pub fn note(text: impl Into<String>) -> Value {
    json!({"note": text.into()})
}
