//! The corners of question kinds that no built-in lab reaches.

use serde_json::{Value, json};

use crate::support::{Sandbox, web};

/// Plays a one-step lab with no answers, and returns the real ones. `after/` is at hand for `setup`.
fn actuals(start: &str, after: &str, step: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("pack/labs/pack.toml", "format = 1\nname = \"test\"").write("none.toml", "");
    sandbox.write("pack/labs/t/lab/start/main.tf", start).write("pack/labs/t/lab/after/main.tf", after);
    sandbox.write("pack/labs/t/lab/lab.toml", format!("title = \"T\"\n[[step]]\nname = \"s\"\n{step}"));
    sandbox.write("pack/labs/t/lab/lesson.md", "## s\n\nA story.");
    sandbox.run("run lab --pack pack --json --answers none.toml").exits(1).actuals()
}

#[test]
fn values_are_found_in_outputs_and_under_awkward_keys() {
    let config = web("for_each = toset([\"a.b\"])\n  input = { \"x.y\" = [{ z = null }] }")
        + "output \"url\" { value = { host = \"h\", id = terraform_data.web[\"a.b\"].id } }";
    let nested = r#"terraform_data.web["a.b"].input["x.y"][0].z"#;
    let step = format!(
        "run = ['plan']\nask = ['value {nested}', 'value output.url.host', 'value output.url.id', 'value output.none']"
    );
    assert_eq!(
        actuals(&config, "", &step),
        json!({nested: "null", "output.url.host": "known", "output.url.id": "unknown", "output.none": "absent"})
    );
}

#[test]
fn an_apply_with_nothing_to_do_does_not_ask() {
    let step = "setup = [{ run = 'apply' }]\nrun = ['apply']\nask = ['approval', 'exit_code']";
    assert_eq!(actuals(&web(""), "", step), json!({"approval": "no", "exit_code": 0}));
}

#[test]
fn a_destroyed_object_leaves_no_id_and_no_values() {
    let step = "setup = [{ run = 'apply' }]\nrun = ['destroy']\nask = ['id terraform_data.web', { question = 'state_value terraform_data.web.input', choices = ['1', 'absent'] }]";
    assert_eq!(
        actuals(&web("input = 1"), "", step),
        json!({"terraform_data.web": "gone", "terraform_data.web.input": "absent"})
    );
}

#[test]
fn a_replacement_by_flag_is_forced_by_nothing() {
    let step = "setup = [{ run = 'apply' }]\nrun = ['plan -replace=terraform_data.web']\nask = [{ question = 'forced_by terraform_data.web', choices = ['input', 'nothing'] }]";
    assert_eq!(actuals(&web(""), "", step), json!({"terraform_data.web": "nothing"}));
}

#[test]
fn a_missing_plan_file_is_unreadable() {
    assert_eq!(
        actuals(&web(""), "", "run = ['apply tfplan']\nask = ['outcome']"),
        json!({"outcome": "unreadable-plan"})
    );
}

#[test]
fn a_failed_plan_is_never_answered_from_an_older_or_partial_file() {
    let step = "setup = [{ run = 'plan -out=tfplan' }, { files = 'after' }]\nrun = ['plan -out=tfplan']\nask = ['action terraform_data.web']";
    let leaves_old_file = web("input = terraform_data.typo.id");
    let writes_partial_file =
        web("") + "resource \"terraform_data\" \"x\" { count = length(terraform_data.web.id) }";
    for after in [leaves_old_file, writes_partial_file] {
        assert_eq!(actuals(&web(""), &after, step), json!({"terraform_data.web": "plan-failed"}));
    }
}
