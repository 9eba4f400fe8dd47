//! Tests of the `planlab` binary, on a real engine.

mod answers;
mod cases;
mod commands;
mod engines;
mod install;
mod interactive;
mod packs;
mod progress;
mod questions;
mod safety;
mod support;
mod try_folders;
mod verify;
