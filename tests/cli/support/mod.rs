//! A folder and a home for each test, a real engine, and a terminal.

mod engine;
mod planned;
mod sandbox;
mod terminal;

pub use engine::engine;
pub use planned::roots;
pub use sandbox::{Sandbox, repository};
pub use terminal::Terminal;

/// A configuration with one resource, `terraform_data.web`.
pub fn web(arguments: &str) -> String {
    format!("resource \"terraform_data\" \"web\" {{\n  {arguments}\n}}\n")
}

/// Every folder of `tests/cases`, checked a few at a time. `check` returns what is wrong with one.
pub fn check_cases(check: impl Fn(&std::path::Path) -> Option<String> + Sync) {
    let folders = std::fs::read_dir(repository().join("tests/cases")).unwrap();
    let cases: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(cases.len() >= 90);
    let problems: Vec<String> = std::thread::scope(|scope| {
        let shares = cases.chunks(cases.len().div_ceil(3));
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(|| share.iter().filter_map(|case| check(case)).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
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
