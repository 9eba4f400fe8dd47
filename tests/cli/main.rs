//! Tests of the `planlab` binary, on a real engine.

mod answers;
mod cases;
mod commands;
mod engines;
mod explain_cases;
mod explain_input;
mod explain_output;
mod explain_tracing;
mod install;
mod interactive;
mod packs;
mod progress;
mod questions;
mod safety;
mod support;
mod try_folders;
mod verify;
