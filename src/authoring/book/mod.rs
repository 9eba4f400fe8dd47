//! Builds the book's lab pages from the lessons, and keeps what the engine printed for them.

mod capture;
mod code_blocks;
mod lab_page;
mod marking;
mod normalise;
mod preprocess;
mod store;

pub use capture::capture_all;
pub use preprocess::preprocess;
pub use store::Captures;
