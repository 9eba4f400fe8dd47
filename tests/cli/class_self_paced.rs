//! A class in which each learner goes at their own speed.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::class::words;

/// For any step of `first-plan`. A field that a step does not ask for is passed over.
fn server(action: &str) -> serde_json::Value {
    json!({"action terraform_data.server": action, "in_state terraform_data.server": "yes"})
}

#[test]
fn each_learner_gets_feedback_at_once_and_the_instructor_sees_who_needs_them() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--self-paced first-plan two-consumers");
    let [quick, lost, shy] = ["quick", "lost", "shy"].map(|name| host.join(name));
    quick.sees("Your first server 0 of 4").act(&json!({"do": "open", "stop": 1})).refused(409, "step before");
    quick.answer(1, 0, &server("create")).refused(409, "another step");
    quick.open(0).act(&json!({"do": "hints", "stop": 0, "count": 1})).ok();
    assert!(words(&quick.sees("Hint").answer(0, 0, &server("create")).ok().page()).contains("1 of 1 right"));
    quick.open(4).sees("Release day · step 1 of 5");

    assert!(!shy.open(0).page().contains("Plan: 1 to add"), "one learner's reveal is not another's");
    for (stop, action) in ["no-op", "no-op", "create"].into_iter().enumerate() {
        lost.open(stop).answer(stop, 0, &server(action)).ok();
    }
    lost.answer(2, 0, &server("no-op")).refused(409, "has been revealed");
    shy.act(&json!({"do": "hand", "up": true})).ok();
    (host.control().sees("shy asked for help").sees("lost is stuck: 3 steps in a row"))
        .sees("lost stuck ✗ ✗ ✗ · ····· quick ✓ ··· ▶···· shy help ▶···")
        .sees("1 of 2 right. Commonest wrong answer: no change (1) · Right answer: + create");
    host.order(&json!({"do": "helped", "learner": 2})).order(&json!({"do": "helped", "learner": 3}));
    assert!(!host.control().page().contains("Who needs you"));
    assert!(!host.projector().page().contains("lost"));
}

#[test]
fn someone_who_has_sat_on_a_step_is_stuck() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--self-paced first-plan");
    host.join("slow").open(0);
    let journal = host.text("journal").to_owned();
    host.kill();
    let text = sandbox.read(&journal);
    let (earlier, opened) = text.trim_end().rsplit_once('\n').unwrap();
    let mut opened: serde_json::Value = serde_json::from_str(opened).unwrap();
    opened["at"] = (opened["at"].as_u64().unwrap() - 360).into();
    sandbox.write(&journal, format!("{earlier}\n{opened}\n"));
    sandbox.host("--resume").control().sees("slow is stuck: 6");
}

#[test]
fn the_engine_runs_as_often_for_twenty_learners_as_for_one() {
    let calls = [1, 20].map(|learners| {
        let sandbox = Sandbox::new();
        sandbox.script("engine", "echo \"$1\" >>\"$HERE/calls\"; exec \"$REAL\" \"$@\"");
        let host = sandbox.host("--self-paced first-plan --engine ./engine");
        for learner in (0..learners).map(|number| host.join(&format!("learner {number}"))) {
            for stop in 0..4 {
                learner.open(stop).answer(stop, 0, &server("create")).ok();
            }
        }
        sandbox.read("calls").lines().filter(|call| *call == "plan").count()
    });
    assert!(calls[0] >= 4 && calls[0] == calls[1], "{calls:?}");
}
