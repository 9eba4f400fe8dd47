//! planlab teaches people to read Terraform and OpenTofu plans.
//!
//! Each module imports only from those listed after it in the book's architecture page.

mod cause;
mod cli;
mod config;
mod engine;
mod grade;
mod lab;
mod plan;
mod process;
mod progress;
mod pull_request;
mod runner;
mod source;
mod terminal;
mod workspace;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

/// Tracing a large plan is mostly small allocations, which the system allocator makes slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let arguments = cli::Arguments::parse();
    let result = process::watch_signals().and_then(|()| arguments.run());
    process::settle();
    result.unwrap_or_else(|error| {
        // At a prompt, Ctrl-C arrives as a key.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::Interrupted) {
            return INTERRUPTED.into();
        }
        terminal::tell(&format!("error: {error:#}"));
        BAD_INPUT.into()
    })
}
