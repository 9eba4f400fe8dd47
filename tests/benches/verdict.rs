//! Times the last key to the verdict, beside `plan -out` plus `show -json` in the same run.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use support::{Sandbox, engine, repository};

const ROUNDS: usize = 21;
const READING_TIME: Duration = Duration::from_secs(1);
/// 20 ms, on a machine where the two commands take 170 ms.
const TARGET: f64 = 20.0 / 170.0;

fn key_to_verdict() -> Duration {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run two-consumers");
    terminal.sees("[u]");
    std::thread::sleep(READING_TIME);
    terminal.press("rur").sees("submit");
    let pressed = Instant::now();
    terminal.press("\r").sees("Enter next");
    let elapsed = pressed.elapsed();
    terminal.press("q").exits(0);
    elapsed
}

fn by_hand() -> Duration {
    let sandbox = Sandbox::new();
    for folder in ["start", "label"] {
        for (name, bytes) in sandbox.files(repository().join("labs/unknowns/two-consumers").join(folder)) {
            sandbox.write(&name, bytes);
        }
    }
    let started = Instant::now();
    for arguments in [&["plan", "-out=tfplan"][..], &["show", "-json", "tfplan"]] {
        let mut command = Command::new(&engine().path);
        let output = command
            .args(arguments)
            .current_dir(sandbox.path(""))
            .env("CHECKPOINT_DISABLE", "1")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    started.elapsed()
}

fn main() -> ExitCode {
    let (mut verdicts, mut baselines): (Vec<_>, Vec<_>) =
        (0..ROUNDS).map(|_| (key_to_verdict(), by_hand())).unzip();
    verdicts.sort();
    baselines.sort();
    let (median, high, baseline) = (verdicts[ROUNDS / 2], verdicts[ROUNDS * 95 / 100], baselines[ROUNDS / 2]);
    let ratio = high.as_secs_f64() / baseline.as_secs_f64();
    println!("{} {}, {ROUNDS} rounds", engine().name, engine().version);
    println!("last key to verdict:   median {median:.1?}, 95th percentile {high:.1?}");
    println!("plan and show by hand: median {baseline:.1?}");
    println!("ratio {ratio:.3}, target at most {TARGET:.3}");
    ExitCode::from(u8::from(ratio > TARGET))
}
