//! The append-only log of what a learner did, and where that leaves them.

mod evidence;
mod knowledge;
mod log;
mod mastery;
mod met;
mod missed;
mod mistakes;
mod ratings;
mod record;
mod reviews;
mod schedule;
mod standing;
mod transfer;

pub use knowledge::Knowledge;
pub use log::{Entered, Log};
pub use mastery::{Mastery, Stage};
pub use met::Met;
pub use missed::MissedStep;
pub use mistakes::{Mistake, WeakSpot};
pub use ratings::{Rated, Rating, Ratings};
use record::AttemptKind;
pub use record::{Help, now};
pub use reviews::{REAL_SIZE, ReviewTally};
pub use standing::{AttemptCounts, Placement, Standing, Status};
pub use transfer::{Export, RawRecord};
