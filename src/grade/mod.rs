//! Questions, the answers given to them, and verdicts drawn from what the engine did.

mod answer;
mod change_finding;
mod finding;
mod kind;
mod mistake;
mod observation;
mod outcome;
mod plan_finding;
mod question;
mod state_finding;
mod terms;
mod topic;
mod verdict;

pub use answer::Answer;
pub use kind::{Kind, Needs};
pub use observation::{Observation, Run};
pub use question::{Choice, Question};
pub use topic::Topic;
pub use verdict::{Mark, Score, Verdict, grade};
