//! Questions, the answers given to them, and verdicts drawn from what the engine did.

mod actual_answer;
mod answer;
mod change_facts;
mod cloud_facts;
mod concept;
mod goal;
mod kind;
mod mark;
mod mistake;
mod mistake_pattern;
mod observation;
mod order_facts;
mod outcome;
mod plan_facts;
mod policy;
mod principle;
mod question;
mod score;
mod state_facts;
mod subject;
mod terms;
mod text_facts;
mod topic;
mod verb;
mod verdict;

pub use answer::Answer;
pub use concept::Concept;
pub use goal::{Expectation, Goal};
pub use kind::{Kind, Needs};
pub use mark::Mark;
pub use mistake_pattern::MistakePattern;
pub use observation::{Observation, Run};
#[cfg(test)]
pub use policy::Assertion;
pub use policy::{Breach, Rule, RuleScope, THE_COMMAND};
pub use question::{Choice, NUMBER_KEYS, Question};
pub use score::{Score, stored_marks};
pub use terms::action_label;
pub use topic::{Topic, shortened};
pub use verb::Verb;
pub use verdict::{Verdict, grade};
