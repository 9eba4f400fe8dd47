//! Times a save to its verdict in a fix step, beside the engine calls that it needs, in the same run.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use support::{Sandbox, engine, repository};

const ROUNDS: usize = 21;
const TARGET: f64 = 1.3;

/// Each lab, and the flags of each plan that its goals need.
const LABS: &[(&str, &[&str])] =
    &[("rename", &[""]), ("legible-plans", &["", "-var=env=prod"]), ("provider-upgrade", &["", ""])];

fn medians(lab: &str, plans: &[&str]) -> (Duration, Duration) {
    let (sandbox, bare) = (Sandbox::new(), Sandbox::new());
    let (file, folder) = (format!("{}/main.tf", sandbox.workspace(lab, "mend")), bare.workspace(lab, "mend"));
    let unsolved = sandbox.read(&file);
    let solution =
        std::fs::read(repository().join(format!("solutions/{lab}/mend/solution/main.tf"))).unwrap();
    bare.write(&format!("{folder}/main.tf"), &solution);
    let mut terminal = sandbox.terminal(&format!("run {lab} --step mend"));

    let round = |_| {
        sandbox.write(&file, &unsolved);
        terminal.sees("Each save is checked");
        let started = Instant::now();
        for flag in plans {
            for arguments in [format!("plan -out=tfplan {flag}"), "show -json tfplan".to_owned()] {
                // As planlab runs it, so that skipping TLS does not count in planlab's favour.
                let mut command = bare.engine_command(&folder);
                let output =
                    command.args(arguments.split_whitespace()).env("TF_DISABLE_PLUGIN_TLS", "1").output();
                assert!(output.unwrap().status.success());
            }
        }
        let by_hand = started.elapsed();

        let saved = Instant::now();
        sandbox.write(&file, &solution);
        terminal.sees("Every goal is met");
        (saved.elapsed(), by_hand)
    };
    let (mut saves, mut baselines): (Vec<_>, Vec<_>) = (0..ROUNDS).map(round).unzip();
    terminal.press("q").exits(0);
    saves.sort();
    baselines.sort();
    (saves[ROUNDS / 2], baselines[ROUNDS / 2])
}

fn main() -> ExitCode {
    println!("{} {}, medians of {ROUNDS}, target at most {TARGET}", engine().name, engine().version);
    let mut is_slow = false;
    for (lab, plans) in LABS {
        let (save, baseline) = medians(lab, plans);
        let ratio = save.as_secs_f64() / baseline.as_secs_f64();
        println!("{lab:18} save to verdict {save:.0?}, by hand {baseline:.0?}, ratio {ratio:.2}");
        is_slow |= ratio > TARGET;
    }
    ExitCode::from(u8::from(is_slow))
}
