//! A folder and a home for each test, a real engine, and a terminal.

mod engine;
mod sandbox;
mod terminal;

pub use engine::engine;
pub use sandbox::{Sandbox, repository};
pub use terminal::Terminal;

/// A configuration with one resource, `terraform_data.web`.
pub fn web(arguments: &str) -> String {
    format!("resource \"terraform_data\" \"web\" {{\n  {arguments}\n}}\n")
}

/// Waits for something that another process is about to do.
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("gave up waiting for {what}");
}
