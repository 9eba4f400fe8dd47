//! Hands-on steps, done as a learner in a browser does them, on an engine that is not confined.

use serde_json::Value;

use crate::support::{Sandbox, sweep};

fn steps(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.run(&format!("verify-hosted --json {arguments}")).exits(0).json()["steps"]
        .as_array()
        .unwrap()
        .clone()
}

/// Between them, these need each thing that the command line does in place of a shell.
#[test]
fn a_sample_of_steps_is_solved_by_their_own_solutions() {
    let labs =
        sweep("by-hand first-edit", "by-hand first-edit state-backup normalised-value plan-carries-backend");
    for step in steps(&Sandbox::new(), labs) {
        assert!(step["left_out"].is_null() && step["solved_by"][0].is_string(), "{step}");
    }
}

#[test]
fn a_step_that_cannot_be_hosted_says_what_it_needs() {
    let steps = steps(&Sandbox::new(), "gate-exit-code backend-migration tainted");
    let needs = ["a script", "a script", "the network", "the network", "a provisioner"];
    assert_eq!(steps.len(), needs.len());
    for (step, needs) in steps.iter().zip(needs) {
        assert!(step["left_out"].as_str().unwrap().contains(needs), "{step}");
    }
}

#[test]
fn a_learners_filter_has_no_environment_no_imports_and_no_shell() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack/labs/pack.toml",
        "format = 1\nname = \"ours\"\n\n[[track]]\nid = \"gates\"\ntitle = \"Gates\"\nlabs = [\"one\"]\n",
    );
    sandbox.write(
        "pack/labs/gates/one/lab.toml",
        "title = \"One\"\n[[step]]\nname = \"pass\"\nkind = \"gate\"\ndecides = \"policy.jq\"\n[[step.case]]\nname = \"any\"\ntext = \"any plan\"\n",
    );
    sandbox.write("pack/labs/gates/one/lesson.md", "## pass\n\nPass it.\n");
    sandbox.write("pack/labs/gates/one/policy.jq", "true\n");
    sandbox.write("pack/labs/gates/one/pass/gate.jq", "false\n");
    sandbox.write("pack/labs/gates/one/start/main.tf", "resource \"terraform_data\" \"a\" {}\n");
    let solution = "pack/solutions/one/pass/solution/gate.jq";
    sandbox.write(solution, "env == {} and $ENV == {}\n");
    assert_eq!(steps(&sandbox, "--pack pack")[0]["solved_by"][0], "solution");

    sandbox.write("marker.json", "true\n");
    let outside = sandbox.path("marker");
    for (filter, reason) in [
        (format!("import \"{}\" as $marker; $marker[0]\n", outside.display()), "is not a filter"),
        (format!("#!/bin/sh\ntouch '{}'\n", outside.display()), "cannot run a script"),
    ] {
        sandbox.write(solution, &filter);
        sandbox.run("verify-hosted --pack pack").exits(1).prints(reason);
        assert!(!outside.exists());
    }
}
