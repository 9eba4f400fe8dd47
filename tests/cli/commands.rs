//! The commands that need no engine.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn list_shows_every_lab_by_track() {
    let sandbox = Sandbox::without_engine();
    let document = sandbox.run("list --json").exits(0).json();
    assert_eq!(
        document["labs"][0],
        json!({"id": "first-plan", "track": "basics", "title": "Your first server", "kinds": ["predict"], "status": "new", "known": false, "minutes": 4,
               "concepts": ["create-destroy", "state"], "essential": true, "elective": false,
               "topic": "Plan, apply and state", "keywords": ["create", "configuration", "resource", "tfstate", "terraform_data"], "unavailable": null, "steps": ["first", "again", "apply", "accident"]})
    );
    sandbox.run("list").exits(0).prints("Saved plans").prints("Plan, apply and state");
}

#[test]
fn a_lab_is_found_in_any_case_and_a_typo_gets_a_suggestion() {
    let sandbox = Sandbox::without_engine();
    sandbox.run("hint Saved-Plans/Stale-Plan").exits(0).prints("The retry button");
    sandbox.run("hint stale-plan --step 3").exits(0).prints("step 3 of 4");
    sandbox.run("hint stale-pln").refuses(&["Did you mean stale-plan"]);
    sandbox.run("hint stale-plan --step nine").refuses(&["deploy, retry"]);
}

#[test]
fn hints_come_one_layer_at_a_time_until_a_reset() {
    let sandbox = Sandbox::without_engine();
    let ask = || {
        let document = sandbox.run("hint --json").exits(0).json();
        (document["hints"].as_array().unwrap().len(), document["remaining"].as_u64().unwrap())
    };
    assert_eq!([ask(), ask(), ask()], [(1, 1), (2, 0), (2, 0)]);
    sandbox.run("reset").exits(0);
    assert_eq!(ask(), (1, 1));
}

#[test]
fn a_solution_spoils_one_step_unless_a_lab_is_named_and_then_it_can_be_played() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("solution").exits(0).stdout,
        "# Your first server, step 1 of 4\n[first]\n[first.actions]\n\"terraform_data.server\" = \"create\"\n"
    );
    sandbox.write("answers.toml", sandbox.run("solution create-before-destroy").exits(0).stdout);
    sandbox.run("run create-before-destroy --answers answers.toml").exits(0).prints("7 of 7 right");
}

#[test]
fn completions_know_the_commands_and_the_labs() {
    Sandbox::without_engine().run("completions zsh").exits(0).prints("doctor").prints("two-consumers");
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::without_engine().command("list").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
