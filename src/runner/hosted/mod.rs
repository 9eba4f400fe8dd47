//! Hands-on steps that learners do in a browser, on the instructor's computer.
//!
//! This is the first wall: nothing that a learner types reaches a shell, and the engine gets only
//! commands and files that passed a list. It holds whether or not the engine is confined too.

mod file_names;
mod left_out;
mod record;
mod task;
mod work;

pub use left_out::left_out;
pub use record::Exchange;
pub use task::{HostedFile, HostedTask};
pub use work::{FileEdit, HostedWork};
