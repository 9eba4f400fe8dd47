//! Tools for people who write labs: drafting them, verifying them, and building the book.

#[cfg(feature = "book")]
pub mod book;
pub mod drill_check;
pub mod hosted_routes;
pub mod junit;
mod lesson_lint;
mod sample_fixes;
pub mod scaffold;
pub mod verify;
