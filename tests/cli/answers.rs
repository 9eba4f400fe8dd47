use serde_json::json;

use crate::support::{Sandbox, web};

fn replacement() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("before/main.tf", web("triggers_replace = 1"))
        .write("after/main.tf", web("triggers_replace = 2"));
    sandbox
}

#[test]
fn answers_are_read_however_they_were_saved_or_spelled() {
    let sandbox = replacement();
    let tidy = "[plan]\nexit_code = 2\nsummary = { add = 1, change = 0, destroy = 1 }\n[plan.actions]\n\"terraform_data.web\" = \"replace\"\n";
    for answers in [
        format!("\u{feff}{}", tidy.replace('\n', "\r\n")),
        tidy.to_uppercase(),
        tidy.replace("\"replace\"", "' -/+ '").replace("= 2", "= \"2\""),
        tidy.replace("\"terraform_data.web\"", "terraform_data.web"),
    ] {
        assert_eq!(
            sandbox.try_with(&answers, "").exits(0).json()["score"],
            json!({"correct": 3, "total": 3}),
            "{answers}"
        );
    }
}

#[test]
fn a_mistake_gets_file_line_and_the_valid_choices() {
    let sandbox = replacement();
    for (answers, line, advice) in [
        (
            "[plan.actions]\n\"terraform_data.web\" = \"recreate\"",
            2,
            "create, update, replace, replace-create-first",
        ),
        ("[plan]\n\nexit_code = 3", 3, "Use 0, 1 or 2"),
        ("[plan]\nsummary = { add = 1, replace = 1 }", 2, "add, change and destroy"),
        ("[plan]\nsummary = { add = -1, change = 0, destroy = 0 }", 2, "whole numbers"),
        ("[plan]\nexitcode = 2", 2, "exit_code"),
        ("[plan]\nactions = \"create\"", 2, "a line for each address"),
        ("\n[apply]\nexit_code = 2", 2, "Use plan"),
        ("exit_code = 2", 1, "[heading]"),
        ("[plan]\nexit_code = two", 2, "quoted"),
        ("[plan.actions]\nweb = \"create\"", 2, "terraform_data.web"),
        (
            "[plan.actions]\n\"terraform_data.wbe\" = \"create\"",
            2,
            "`action terraform_data.wbe` is not asked in this step. Remove it, or answer `action terraform_data.web`",
        ),
        ("[plan]\noutcome = \"stale\"", 2, "`outcome` is not asked"),
        ("[plan]\nexit_code = 2\nEXIT_CODE = 1", 3, "answered twice"),
    ] {
        sandbox.try_with(answers, "").refuses(&[&format!("answers.toml:{line}:"), advice]);
    }
}

#[test]
fn a_labs_own_choices_are_checked_and_a_bad_file_records_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("answers.toml", "[deploy.state_values]\n\"terraform_data.database.input\" = \"enormous\"");
    sandbox.run("run saved-plan --answers answers.toml").refuses(&["answers.toml:2:", "`large` or `medium`"]);
    assert_eq!(sandbox.progress("saved-plan")["status"], "new");
}

#[test]
fn not_sure_is_an_answer_and_a_wrong_one() {
    let document = replacement().try_with("[plan]\nexit_code = \"Not sure\"", "").exits(1).json();
    assert_eq!(document["verdicts"][2]["given"], "not-sure");
    assert_eq!(document["verdicts"][2]["correct"], false);
}

#[test]
fn no_terminal_and_no_answers_is_an_error() {
    let sandbox = replacement();
    for command in ["", "run first-plan", "try before after", "--json"] {
        sandbox.run(command).refuses(&["no terminal", "--answers FILE"]);
    }
    sandbox.run("shell").refuses(&["needs a terminal"]);
    sandbox.run("run first-plan --answers missing.toml").refuses(&["missing.toml"]);
}
