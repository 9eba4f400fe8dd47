//! The append-only log of what a learner did, and where that leaves them.

mod log;
mod record;
mod standing;

pub use log::Log;
use record::Attempt;
pub use record::Help;
pub use standing::{Standing, Status};
