//! Hands-on steps in a class. The journal has the goals that each learner has met, and a folder beside it has their work.

mod checks;
mod desk;
mod prepared;
mod progress;
mod requests;
mod rules;

pub use desk::{Activity, Desk, DeskState, Desks, SavedFile, Verdict};
pub use prepared::PreparedTask;
pub use progress::{Check, Progress, Sample};
pub use requests::{Edit, WorkRequest};
