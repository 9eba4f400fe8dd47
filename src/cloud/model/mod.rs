//! What the practice cloud holds and how it answers calls. `cloud` keeps it on disk and serves it.

mod call;
mod catalog;
mod console;
mod fault;
mod listing;
mod objects;
mod rules;
mod service;
mod setting;

pub use call::{Call, Operation, Refusal, Reply};
pub use catalog::{DEFAULT_REGION, POLICY_DOCUMENT, PROVIDER_SETTINGS, STOP_CLUSTER};
pub use console::ConsoleCommand;
pub use fault::{Fault, FaultEffect};
pub use objects::{CloudObject, Selector, World};
pub use service::{Field, FieldRole, STOPPED, Service, Shape, Version};

/// The folder, beside the configuration, that holds the world and its log of calls.
pub const WORLD_FOLDER: &str = ".practice-cloud";
pub const WORLD_FILE: &str = ".practice-cloud/world.json";
pub const CALLS_FILE: &str = ".practice-cloud/calls.jsonl";
