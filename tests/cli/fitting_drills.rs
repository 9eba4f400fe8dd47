//! Drills keep to what the learner has met.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Sandbox, repository};

fn play(sandbox: &Sandbox, lab: &str) {
    sandbox.write(
        "answers.toml",
        std::fs::read(repository().join(format!("solutions/{lab}/answers.toml"))).unwrap(),
    );
    sandbox.run(&format!("run {lab} --answers answers.toml")).exits(0);
}

fn words<'v>(values: impl Iterator<Item = &'v Value>) -> BTreeSet<String> {
    values.map(|value| value.as_str().unwrap().to_owned()).collect()
}

/// Plays a round, and returns the right answers and the concepts of its questions, and whether `choice` was ever offered.
fn round(sandbox: &Sandbox, choice: &str) -> (String, String, bool) {
    let (known, mut is_offered) = (sandbox.read("home/progress.jsonl").lines().count(), false);
    let mut terminal = sandbox.terminal("drill --count 4");
    for number in 1..=4 {
        is_offered |= terminal.sees(&format!("{number} of 4")).sees("not sure").words().contains(choice);
        terminal.press("xxxx").sees("Enter submit").press("\r").sees("Enter next").press("\r");
    }
    terminal.exits(0);
    let log = sandbox.read("home/progress.jsonl");
    let lines: Vec<Value> = log.lines().skip(known).map(|line| serde_json::from_str(line).unwrap()).collect();
    let marks = || lines.iter().filter_map(|line| line["verdicts"].as_array()).flatten();
    let joined = |set: BTreeSet<String>| set.into_iter().collect::<Vec<_>>().join(" ");
    (
        joined(words(marks().map(|mark| &mark["actual"]))),
        joined(words(marks().map(|mark| &mark["concepts"][0]))),
        is_offered,
    )
}

#[test]
fn a_newcomer_is_drilled_only_on_the_actions_and_concepts_of_their_labs() {
    let sandbox = Sandbox::new();
    play(&sandbox, "first-plan");
    assert_eq!(round(&sandbox, "[u]"), ("create no-op".to_owned(), "create-destroy".to_owned(), false));
    play(&sandbox, "update-in-place");
    assert_eq!(
        round(&sandbox, "[r]"),
        ("create no-op update".to_owned(), "create-destroy update-replace".to_owned(), false)
    );
}

#[test]
fn at_each_of_the_essentials_every_met_concept_has_drills_and_no_other_has() {
    let sandbox = Sandbox::without_engine();
    let labs = sandbox.run("list --json").json()["labs"].as_array().unwrap().clone();
    let concepts_in = |flags: &str| {
        let listed = sandbox.run(&format!("drill --list --json {flags}")).exits(0).json();
        words(
            listed["drills"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|drill| drill["concepts"].as_array().unwrap()),
        )
    };
    for lab in labs.iter().filter(|lab| lab["essential"] == true) {
        sandbox.run(&format!("know {}", lab["id"])).exits(0);
        let progress = sandbox.run("progress --json").json();
        let met = progress["concepts"].as_array().unwrap().iter().filter(|concept| concept["met"] == true);
        let met = words(met.map(|concept| &concept["id"]));
        assert_eq!(concepts_in(&format!("--count {}", met.len())), met, "after {}", lab["id"]);
        assert!(!met.contains("state"));
    }
    assert!(concepts_in("--all --count 35").contains("state"));
}
