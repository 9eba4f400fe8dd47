//! What the engines write, as types: plans, state, events and diagnostics.

mod action;
mod address;
mod change;
mod document;
mod events;
mod path;
mod release;
mod state;
mod traversal;

pub use action::Action;
pub use address::{Address, ModuleStep, Object};
pub use change::{Change, Knowledge, ResourceChange};
pub use document::Plan;
pub use events::{Counts, Events, Summary};
pub use path::{AttributePath, Owner, ValuePath};
pub use release::{Product, Release, Requirement};
pub use state::{STATE_FILE, Stamp, State};
