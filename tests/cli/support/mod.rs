//! A folder and a home for each test, a real engine, and a terminal.

pub mod class;
mod engine;
mod git;
pub mod guesser;
mod pictured;
mod planned;
mod sandbox;
pub mod survey;
mod teaching;
mod terminal;
pub mod work;

pub use engine::engine;
pub use planned::roots;
pub use sandbox::{Ran, Sandbox, repository};
pub use teaching::teaching_texts;
pub use terminal::Terminal;

/// A configuration with one resource, `terraform_data.web`.
pub fn web(arguments: &str) -> String {
    format!("resource \"terraform_data\" \"web\" {{\n  {arguments}\n}}\n")
}

/// The size of a long sweep. CI sets `PLANLAB_SWEEPS=full`, and a plain `cargo test` gets the short one.
pub fn sweep<T>(short: T, full: T) -> T {
    match std::env::var("PLANLAB_SWEEPS").unwrap_or_default().as_str() {
        "" => short,
        "full" => full,
        other => panic!("PLANLAB_SWEEPS is `{other}`. Set it to `full`, or leave it out"),
    }
}

/// The folders of `tests/cases`, checked a few at a time. `check` returns what is wrong with one.
///
/// A short sweep takes every sixth folder.
pub fn check_cases(check: impl Fn(&std::path::Path) -> Option<String> + Sync) {
    let folders = std::fs::read_dir(repository().join("tests/cases")).unwrap();
    let mut cases: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(cases.len() >= 90);
    cases.sort();
    let cases: Vec<_> = cases.into_iter().step_by(sweep(6, 1)).collect();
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
    let started = std::time::Instant::now();
    while started.elapsed().as_secs() < 90 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("gave up waiting for {what}");
}

/// What a module needs in order to use the practice cloud.
pub const CLOUD: &str = "terraform {\n  required_providers {\n    cloud = { source = \"planlab.localhost/practice/cloud\" }\n  }\n}\n";

/// The process groups that have a live member. A container may never reap an orphan's zombie.
pub fn live_groups() -> Vec<String> {
    let listing =
        std::process::Command::new("ps").args(["-A", "-o", "pgid=", "-o", "stat="]).output().unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    let rows = listing.lines().filter_map(|row| row.trim().split_once(' '));
    rows.filter(|(_, state)| !state.trim().starts_with('Z')).map(|(group, _)| group.to_owned()).collect()
}
