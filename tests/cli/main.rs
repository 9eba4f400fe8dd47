//! Tests of the `planlab` binary, on a real engine.

mod answers;
mod cases;
mod cloud;
mod commands;
mod console;
mod engines;
mod explain_cases;
mod explain_input;
mod explain_output;
mod explain_tracing;
mod hands_on;
mod hands_on_format;
mod install;
mod interactive;
mod leftovers;
mod packs;
mod progress;
mod questions;
mod safety;
mod support;
mod try_folders;
mod verify;
mod workspaces;
