use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const LOG: &str = "home/progress.jsonl";

fn with_answers() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("right.toml", std::fs::read(repository().join("solutions/saved-plan/answers.toml")).unwrap());
    sandbox.write(
        "wrong.toml",
        sandbox.read("right.toml").replacen("writes_state = \"no\"", "writes_state = \"yes\"", 1),
    );
    sandbox
}

#[test]
fn first_attempts_retries_and_assisted_attempts_are_told_apart() {
    let sandbox = with_answers();
    sandbox.run("hint saved-plan --step deploy").exits(0);
    sandbox.run("run saved-plan --answers wrong.toml").exits(1);
    assert_eq!(
        sandbox.progress("saved-plan"),
        json!({"id": "saved-plan", "status": "played", "known": false, "steps": 4, "steps_passed": 3,
               "attempts": {"first": 3, "retry": 0, "assisted": 1}, "first_attempts": {"correct": 3, "total": 4}})
    );
    sandbox.run("solution saved-plan --step review").exits(0);
    sandbox.run("run saved-plan --answers right.toml").exits(0);
    let progress = sandbox.progress("saved-plan");
    assert_eq!(progress["status"], "done");
    assert_eq!(progress["attempts"], json!({"first": 3, "retry": 3, "assisted": 2}));
}

#[test]
fn a_reset_starts_the_lab_again_and_only_adds_to_the_log() {
    let sandbox = with_answers();
    sandbox.run("run saved-plan --answers right.toml").exits(0);
    let before = sandbox.read(LOG);
    sandbox.run("reset saved-plan").exits(0);
    assert!(sandbox.read(LOG).starts_with(&before));
    assert_eq!(sandbox.progress("saved-plan")["status"], "new");
    sandbox.run("run saved-plan --answers right.toml").exits(0);
    assert_eq!(sandbox.progress("saved-plan")["attempts"], json!({"first": 4, "retry": 4, "assisted": 0}));
    sandbox.run("reset --all").exits(0);
    assert_eq!(sandbox.progress("saved-plan")["status"], "new");
}

#[test]
fn a_log_cut_off_anywhere_loses_only_its_torn_line() {
    let sandbox = with_answers();
    sandbox.run("run saved-plan --answers right.toml").exits(0);
    let whole = sandbox.read(LOG);
    for cut in (1..whole.len()).step_by(97).chain([whole.len() - 1]) {
        sandbox.write(LOG, &whole[..cut]);
        let intact = whole[..=cut].matches('\n').count();
        sandbox.run("hint first-plan").exits(0);
        assert!(sandbox.read(LOG).starts_with(&whole[..cut]));
        assert_eq!(sandbox.progress("saved-plan")["steps_passed"], intact, "cut at {cut}");
        assert_eq!(
            sandbox.run("hint first-plan --json").json()["hints"].as_array().unwrap().len(),
            2,
            "cut at {cut}"
        );
    }
}

#[test]
fn a_log_in_format_1_opens_whole_among_lines_that_planlab_does_not_know() {
    let sandbox = Sandbox::new();
    let fixture = std::fs::read_to_string(repository().join("tests/fixtures/progress-1.jsonl")).unwrap();
    let strangers = [
        r#"{"format":2,"at":1,"pack":"planlab","lab":"first-plan","event":"reset"}"#,
        r#"{"format":1,"at":1,"pack":"planlab","lab":"first-plan","event":"teleported"}"#,
        r#"{"format":1,"at":1,"pack":"planlab","lab":"retired-lab","event":"reset","novelty":true}"#,
        r#"{"format":1,"at":1,"pack":"planlab","lab":"destroy","event":"helped","step":"retired-step","with":"hint"}"#,
    ];
    sandbox.write(LOG, format!("\u{feff}{fixture}{}", strangers.join("\r\n")));
    let ran = sandbox.run("progress --json").exits(0);
    assert!(ran.stderr.contains("passed over 2 lines"), "{ran:?}");
    assert_eq!(ran.json()["next"], json!({"lab": "first-plan", "step": "apply"}));
    assert_eq!(sandbox.progress("first-plan")["attempts"], json!({"first": 1, "retry": 1, "assisted": 1}));
    assert_eq!(sandbox.progress("summary-line")["status"], "done");
}

#[test]
fn planlabs_running_at_once_lose_nothing_and_only_one_is_first() {
    let sandbox = with_answers();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| sandbox.run("run saved-plan --answers right.toml").exits(0));
        }
    });
    assert_eq!(sandbox.progress("saved-plan")["attempts"], json!({"first": 4, "retry": 12, "assisted": 0}));
    assert!(sandbox.read(LOG).lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
}

#[test]
fn a_kill_keeps_the_answer_and_the_next_start_clears_up() {
    let sandbox = Sandbox::new();
    sandbox.terminal("").sees("[c]").press("c\r").sees("✔ server").kill();
    let leftovers = || {
        std::fs::read_dir(sandbox.path("home/tmp"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect::<Vec<_>>()
    };
    let marker = std::fs::File::open(leftovers()[0].join("in-use")).unwrap();
    marker.set_modified(std::time::UNIX_EPOCH).unwrap();

    sandbox
        .terminal("")
        .sees("step 2 of 4")
        .press("\r")
        .sees("[c]")
        .press("q")
        .sees("Continue with")
        .press("q")
        .exits(0);
    // The killed planlab's engine may have been writing there while the first sweep ran.
    sandbox.run("doctor").exits(0);
    assert_eq!(leftovers(), [] as [std::path::PathBuf; 0]);
}

#[test]
fn a_home_that_cannot_be_written_is_named() {
    let sandbox = with_answers();
    sandbox.write("home", "a file, not a folder");
    sandbox.run("run saved-plan --answers right.toml").refuses(&["home", "PLANLAB_HOME"]);
}
