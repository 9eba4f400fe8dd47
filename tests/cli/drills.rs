//! The generator, and `drill`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::survey::{BY_NAME, Survey, concepts};
use crate::support::{Sandbox, engine};

fn listed(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    sandbox.run(&format!("drill --list --json {flags}")).exits(0).json()["drills"].as_array().unwrap().clone()
}

fn leads(drills: &[Value]) -> Vec<&str> {
    drills.iter().map(|drill| drill["concepts"][0].as_str().unwrap()).collect()
}

/// `.ci/run` plays more seeds with the `drills` benchmark, which also checks their variety and balance.
#[test]
fn a_sample_of_drills_is_fair() {
    let survey = Survey::take(&engine().path, 16, "");
    assert_eq!((survey.drills().len(), survey.problems()), (16, Vec::new()));
}

#[test]
fn drills_on_the_concepts_that_have_to_be_named_are_fair() {
    let survey = Survey::take(&engine().path, 16, &format!("--concept {BY_NAME}"));
    assert_eq!(survey.problems(), [""; 0]);
    let verdicts = survey.drills().iter().flat_map(|drill| drill["verdicts"].as_array().unwrap());
    let tags = verdicts.flat_map(|verdict| verdict["concepts"].as_array().unwrap());
    assert_eq!(tags.filter_map(Value::as_str).collect::<BTreeSet<_>>(), BY_NAME.split(',').collect());
}

#[test]
fn the_schedule_serves_a_concept_that_a_seed_alone_never_gives() {
    for concept in BY_NAME.split(',') {
        assert_eq!(leads(&listed(&with_history(&[(2, concept, false)]), "--count 1")), [concept]);
    }
    let first = listed(&Sandbox::without_engine(), "--all --count 31");
    assert!(leads(&first).iter().all(|lead| BY_NAME.split(',').all(|named| named != *lead)));
}

#[test]
fn every_concept_makes_scenarios_at_every_difficulty_with_no_engine() {
    let sandbox = Sandbox::without_engine();
    for concept in concepts() {
        let drills = listed(&sandbox, &format!("--seed 1 --count 24 --concept {concept}"));
        assert!(leads(&drills).iter().all(|lead| *lead == concept));
        assert_eq!(drills.iter().map(|drill| drill["difficulty"].as_str()).collect::<BTreeSet<_>>().len(), 3);
    }
}

#[test]
fn emitted_folders_are_the_same_every_time_and_try_accepts_them() {
    let sandbox = Sandbox::new();
    sandbox
        .run("drill --seed 7 --count 8 --emit one")
        .exits(0)
        .prints("planlab try one/001/before one/001/after");
    sandbox.run("drill --seed 7 --count 8 --emit two").exits(0);
    sandbox.run("drill --seed 8 --count 8 --emit three").exits(0);
    assert_eq!(sandbox.files("one"), sandbox.files("two"));
    assert_ne!(sandbox.files("one"), sandbox.files("three"));

    sandbox.write("none.toml", "");
    for folder in (1..=8).map(|number| format!("one/00{number}")) {
        let blocks: usize = sandbox
            .files(format!("{folder}/after"))
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes).matches("resource \"").count())
            .sum();
        assert!((2..=7).contains(&blocks), "{folder}: {blocks}");
        let flags = sandbox.read(&format!("{folder}/flags"));
        let tried = sandbox
            .run(&format!("try {folder}/before {folder}/after --json --answers none.toml -- {flags}"))
            .exits(1);
        assert!(tried.actuals()["exit_code"].is_number());
    }

    sandbox
        .write("one/003/after/main.tf", "# mine")
        .run("drill --seed 7 --count 9 --emit one")
        .refuses(&["003/after/main.tf", "nothing was written"]);
    assert!(sandbox.read("one/003/after/main.tf") == "# mine" && !sandbox.path("one/009").exists());
    sandbox.run("drill --concept drift --emit four").refuses(&["`drift`", "planlab drill --concept drift"]);
    sandbox.run("drill --concept cout").refuses(&["`cout` is not a concept", "count, for-each"]);
    sandbox.run("drill").refuses(&["no terminal", "--emit"]);
}

#[test]
fn a_miss_is_explained_comes_back_as_a_new_variant_and_leaves_the_course_where_it_was() {
    let sandbox = Sandbox::new();
    sandbox.terminal("run stale-plan").sees("step 1 of").sees("[1]").press("q").exits(0);
    sandbox.run("drill --missed").exits(0).prints("no mistakes");
    let flags = "--count 1 --seed 5 --difficulty easy --concept depends-on";
    let mut terminal = sandbox.terminal(&format!("drill {flags}"));
    terminal.sees("1 of 1").sees("1/2 What does").press("rr\r").sees("no change you said: -/+ replace");
    terminal.sees("It passes no value").press("\r").exits(0).sees(&format!("planlab drill {flags}"));
    assert_eq!(sandbox.run("progress --json").json()["next"]["lab"], "stale-plan");

    let variants = listed(&sandbox, "--missed --count 3");
    assert_eq!(leads(&variants), ["depends-on"; 3]);
    let seen = listed(&sandbox, flags);
    assert_eq!(
        variants.iter().chain(&seen).map(|drill| drill["shape"].as_str()).collect::<BTreeSet<_>>().len(),
        4
    );
    let mut terminal = sandbox.terminal("drill --missed --count 2");
    for number in 1..=2 {
        terminal
            .sees(&format!("{number} of 2"))
            .sees("1/2 What does")
            .press("rr\r")
            .sees("you said")
            .press("\r");
    }
    terminal.exits(0);
    sandbox
        .run("progress")
        .exits(0)
        .prints("You predicted replace for a resource that is connected only by `depends_on` 3 times in 3.")
        .prints("planlab run depends-on");
}

/// One answer in a generated lab of its own, some days ago.
fn answered(days_ago: u64, concept: &str, is_right: bool, number: usize) -> String {
    let now = std::time::SystemTime::now().duration_since(std::time::UNIX_EPOCH).unwrap().as_secs();
    let mark = json!({"kind": "action", "subject": "a.b", "given": if is_right { "update" } else { "replace" }, "actual": "update", "correct": is_right, "concepts": [concept], "cause": "unknown"});
    json!({
        "format": 1, "at": now - days_ago * 86_400, "pack": "planlab", "lab": format!("drill/{number}/0"), "event": "attempted",
        "step": "plan", "attempt": "first", "scripted": false, "engine": "Terraform 1.5.7", "verdicts": [mark],
    }).to_string() + "\n"
}

fn with_history(history: &[(u64, &str, bool)]) -> Sandbox {
    let sandbox = Sandbox::without_engine();
    let lines = history
        .iter()
        .enumerate()
        .map(|(number, (days_ago, concept, is_right))| answered(*days_ago, concept, *is_right, number));
    sandbox.write("home/progress.jsonl", lines.collect::<String>());
    sandbox
}

#[test]
fn what_is_due_and_weakest_comes_first_and_each_success_puts_a_concept_further_off() {
    let mut history =
        vec![(30, "moved", true), (27, "moved", true), (2, "count", false), (0, "target", false)];
    history.extend([30, 27, 17, 1].into_iter().flat_map(|days_ago| [(days_ago, "drift", true); 3]));
    history.push((1, "state", true));
    let sandbox = with_history(&history);
    assert_eq!(
        leads(&listed(&sandbox, "--all")),
        ["count", "moved", "target", "create-destroy", "update-replace"]
    );

    assert_eq!(leads(&listed(&sandbox, "")), ["count", "moved", "target", "state", "drift"]);

    let progress = sandbox.run("progress --json").exits(0).json();
    let of = |id: &str| {
        progress["concepts"].as_array().unwrap().iter().find(|concept| concept["id"] == id).unwrap().clone()
    };
    assert!(
        of("drift")["due_in_days"].as_i64() > Some(20)
            && (1..5).contains(&of("state")["due_in_days"].as_i64().unwrap())
    );
    assert_eq!(
        (&of("count")["due"], &of("target")["due_in_days"], &of("secrets")["due_in_days"]),
        (&json!(true), &json!(1), &json!(null))
    );
    assert!(of("drift")["mastery"].as_f64() > Some(0.95) && of("state")["mastery"].as_f64() < Some(0.25));

    assert_eq!(listed(&sandbox, "--concept drift --count 1")[0]["difficulty"], "hard");
    assert_eq!(listed(&sandbox, "--concept Count --count 1")[0]["difficulty"], "easy");
    assert_eq!(listed(&sandbox, "--concept drift --count 1 --difficulty EASY")[0]["difficulty"], "easy");
}

#[test]
fn a_mistake_recurs_until_it_is_mended() {
    let mut history = vec![
        (3, "cascades", false),
        (3, "cascades", true),
        (2, "cascades", false),
        (1, "cascades", false),
        (1, "cascades", false),
    ];
    let sandbox = with_history(&history);
    sandbox
        .run("progress")
        .exits(0)
        .prints("You predicted replace for an unknown value in `input` 4 times in 5.")
        .prints("planlab run two-consumers");
    history.extend([(0, "cascades", true); 3]);
    let sandbox = with_history(&history);
    assert_eq!(sandbox.run("progress --json").json()["mistakes"], json!([]));
    assert!(listed(&sandbox, "--missed").is_empty());
}

#[test]
fn every_question_has_concepts_and_every_concept_has_a_lab() {
    let sandbox = Sandbox::new();
    let labs = sandbox.run("list --json").exits(0).json()["labs"].as_array().unwrap().clone();
    assert!(labs.iter().all(|lab| lab["concepts"][0].is_string()));
    for concept in sandbox.run("progress --json").json()["concepts"].as_array().unwrap() {
        let lab = labs.iter().find(|lab| lab["id"] == concept["lab"]).unwrap();
        assert!(lab["concepts"].as_array().unwrap().contains(&concept["id"]), "{concept}");
    }

    let web = crate::support::web;
    sandbox.write("before/main.tf", web("input = 1")).write("after/main.tf", web("input = 2"));
    let tried = sandbox.try_with("", "").exits(1).json();
    let tags: Vec<&Value> =
        tried["verdicts"].as_array().unwrap().iter().map(|verdict| &verdict["concepts"][0]).collect();
    assert_eq!(tags, ["update-replace", "summary", "exit-codes"]);

    sandbox.pack_of("basics/destroy").edit("pack/labs/basics/destroy/lab.toml", "create-destroy", "destroys");
    sandbox.run("list --pack pack").refuses(&["lab.toml:4", "`destroys` is not a concept"]);
}
