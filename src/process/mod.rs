//! Child processes, each with its own group and limits, and what happens on Ctrl-C.

mod child;
mod interrupt;

pub use child::{Cancel, Finished, Job};
pub use interrupt::{Cleanup, in_foreground, settle, watch_signals};
