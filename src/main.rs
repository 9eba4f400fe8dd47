//! planlab teaches people to read Terraform and OpenTofu plans.
//!
//! Each folder imports only from those below it in the list in `audit.rs`.

#[cfg(test)]
mod audit;
mod authoring;
mod class;
mod cli;
mod cloud;
mod engine;
#[cfg(test)]
mod fuzz;
mod grade;
mod lab;
mod learning;
mod runner;
mod system;
mod terminal;
mod terraform;
mod text;
mod view;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::system::process;

const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let result = if system::confine::launcher::is_wanted() {
        Ok(system::confine::launcher::launch())
    } else if cloud::provider::is_wanted() {
        cloud::provider::serve().map(|()| ExitCode::SUCCESS)
    } else if process::guard::is_wanted() {
        process::guard::stand();
        Ok(ExitCode::SUCCESS)
    } else {
        let arguments = cli::Arguments::parse();
        process::watch_signals().and_then(|()| arguments.run())
    };
    process::settle();
    result.unwrap_or_else(|error| {
        if terminal::is_interruption(&error) {
            return INTERRUPTED.into();
        }
        view::tell(&format!("error: {error:#}"));
        BAD_INPUT.into()
    })
}
