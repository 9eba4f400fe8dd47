//! What a class keeps, and what it forgets, between one run of the host and the next.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::class::Host;

/// Stops the host, and makes all that has happened older by this much.
fn wait_minutes(sandbox: &Sandbox, host: Host, minutes: u64) -> Host {
    let journal = host.text("journal").to_owned();
    host.kill();
    let older = |line: &str| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        line["at"] = (line["at"].as_u64().unwrap() - minutes * 60).into();
        line.to_string() + "\n"
    };
    let text = sandbox.read(&journal);
    sandbox.write(&journal, text.lines().filter(|line| !line.is_empty()).map(older).collect::<String>());
    sandbox.host("--resume")
}

#[test]
fn nobody_is_stuck_because_of_a_break() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--self-paced first-plan");
    host.join("slow").open(0);
    let host = wait_minutes(&sandbox, host, 1026);
    assert!(!host.control().page().contains("stuck"));
    host.join("early");
    wait_minutes(&sandbox, host, 6).control().sees("slow is stuck: 6 minutes");
}

#[test]
fn the_agenda_clock_leaves_out_the_night() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("first-plan");
    host.go(0);
    let host = wait_minutes(&sandbox, host, 70);
    host.go(1);
    let host = wait_minutes(&sandbox, host, 1026);
    host.control().sees("1:10 in");
    host.go(0).control().sees("1:10 in");
}

#[test]
fn projector_only_lasts_for_the_run_that_asked_for_it() {
    let sandbox = Sandbox::new();
    let rehearsal = sandbox.host("--projector-only first-plan");
    let rehearsed = rehearsal.go(0).text("class").to_owned();
    assert!(!rehearsal.kill().contains("this is a new class"));
    let real = sandbox.host("first-plan");
    let code = real.text("code").to_owned();
    real.join("one");
    real.projector().sees("Scan the code").sees("1 joined");
    assert!(real.kill().contains(&format!("--resume {rehearsed}")));

    // The network fails, and comes back.
    let by_hands = sandbox.host("--projector-only first-plan");
    by_hands.projector().sees("You need no phone");
    by_hands.kill();
    let real = sandbox.host("first-plan");
    real.projector().sees(&code).sees("1 joined");

    // What the control page chose outlasts a restart.
    real.order(&json!({"do": "projector_only", "on": true}));
    real.kill();
    sandbox.host("first-plan").projector().sees("You need no phone");
}
