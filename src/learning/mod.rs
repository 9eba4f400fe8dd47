//! What a learner does over time: the course, drills, quizzes, progress and reports.

mod course_map;
pub mod drill;
pub mod place;
pub mod placement;
pub mod progress;
pub mod quiz;
pub mod report;
mod results;

pub use course_map::{CourseMap, Route, TrackProgress};
pub use results::Results;
