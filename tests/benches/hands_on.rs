//! Thirty learners save a fix at once, beside the bare engine doing the same work: `cargo bench --bench hands_on`.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use support::Sandbox;
use support::work::{Work, rename_fix};

const LEARNERS: usize = 30;
const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 5 };
const TARGET: f64 = 1.3;

/// No two saves are the same, so no verdict can be used again.
fn fix(round: usize, learner: usize) -> String {
    format!("# Round {round}, learner {learner}.\n{}", rename_fix("solution"))
}

/// From the moment that all may save, until the last has read their verdict.
fn hosted(works: &[Work], round: usize) -> Duration {
    let barrier = &Barrier::new(works.len() + 1);
    std::thread::scope(|scope| {
        for (learner, work) in works.iter().enumerate() {
            let (text, base) = (fix(round, learner), work.file("main.tf")["version"].take());
            scope.spawn(move || {
                barrier.wait();
                work.save_over("main.tf", &text, &base).ok();
                assert_eq!(work.met(), [true, true]);
            });
        }
        let started = Instant::now();
        barrier.wait();
        started
    })
    .elapsed()
}

/// The two calls that a check of this step makes, in folders that are ready, with one engine for each core.
fn bare(sandbox: &Sandbox, round: usize) -> Duration {
    for learner in 0..LEARNERS {
        sandbox.write(&format!("bare/{learner}/main.tf"), fix(round, learner));
    }
    let (next, started) = (AtomicUsize::new(0), Instant::now());
    let work = || {
        while let learner @ ..LEARNERS = next.fetch_add(1, Ordering::Relaxed) {
            for arguments in ["plan -out=tfplan", "show -json tfplan"] {
                let mut engine = sandbox.engine_command(&format!("bare/{learner}"));
                // As a confined engine runs, so that neither setting counts for either side.
                engine.args(arguments.split(' ')).env("TF_DISABLE_PLUGIN_TLS", "1").env_remove("GOGC");
                assert!(engine.output().unwrap().status.success());
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    started.elapsed()
}

fn main() -> ExitCode {
    let sandbox = Sandbox::new();
    let state = sandbox.read(&format!("{}/terraform.tfstate", sandbox.workspace("rename", "mend")));
    for learner in 0..LEARNERS {
        sandbox.write(&format!("bare/{learner}/terraform.tfstate"), &state);
    }
    let host = sandbox.host_hands_on("rename");
    // As in a real class, the engine has finished the lab's other steps.
    host.go(3).go(1);
    let works: Vec<Work> =
        (0..LEARNERS).map(|number| host.join(&format!("learner {number}")).work(1)).collect();
    let _watching = [host.control().events(), host.projector().events()];

    let mut rounds: Vec<_> =
        (0..ROUNDS).map(|round| (hosted(&works, round), bare(&sandbox, round))).collect();
    let ratio = |(hosted, bare): &(Duration, Duration)| hosted.div_duration_f64(*bare);
    rounds.sort_by(|left, right| ratio(left).total_cmp(&ratio(right)));
    let median @ (hosted, bare) = rounds[ROUNDS / 2];
    println!("{LEARNERS} learners save at once, the median of {ROUNDS} rounds");
    println!("the bare engine: {bare:.2?}");
    println!(
        "save to the last verdict: {hosted:.2?}, {:.2} of the bare engine's; target {TARGET}",
        ratio(&median)
    );
    ExitCode::from(u8::from(ratio(&median) > TARGET))
}
