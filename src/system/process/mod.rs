//! Child processes, each with its own group and limits, and what happens on Ctrl-C.

mod child;
mod consent;
mod editor;
mod fair_queue;
pub mod guard;
mod interrupt;
mod parallel;

pub use child::{Cancel, Finished, Job, NoRoom, OUTPUT_LIMIT_MB, Overrun, Running};
pub use consent::Consent;
pub use editor::Editor;
pub use fair_queue::{FairQueue, Place, QueueFull, Work};
pub use guard::CleanupTask;
pub use interrupt::{Cleanup, in_foreground, settle, watch_signals};
pub use parallel::{across_cores, side_by_side};

/// This program. It is looked up once, since an upgrade may replace the file while planlab runs.
pub fn own_path() -> &'static std::path::Path {
    static PATH: std::sync::OnceLock<std::path::PathBuf> = std::sync::OnceLock::new();
    PATH.get_or_init(|| std::env::current_exe().unwrap_or_else(|_| "planlab".into()))
}

/// A joined thread's result. If that thread panicked, so does this one.
pub fn or_panic<T>(joined: std::thread::Result<T>) -> T {
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
