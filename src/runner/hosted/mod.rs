//! Hands-on steps that learners do in a browser, on the instructor's computer.
//!
//! This is the first wall: nothing that a learner types reaches a shell, and the engine gets only
//! commands and files that passed a list. It holds whether or not the engine is confined too.

mod command_line;
mod console;
mod engine_command;
mod file_commands;
mod file_names;
mod left_out;
mod line;
mod record;
mod session;
mod task;
#[cfg(test)]
mod tests;
mod wall;
mod work;

pub use left_out::left_out;
pub use record::Exchange;
pub use task::{HostedFile, HostedTask};
pub use work::{FileEdit, HostedWork};
