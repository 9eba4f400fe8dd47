use serde_json::json;

use crate::support::{Ran, Sandbox};

const CHECKLIST: &str = "pack/labs/pipelines/review-checklist";

fn answer(sandbox: &Sandbox, lab: &str, answers: &str) -> Ran {
    sandbox.write("answers.toml", answers).run(&format!("run {lab} --answers answers.toml --json"))
}

/// `[given, actual, correct]` for each verdict of one step.
fn marks(ran: &Ran, step: &str) -> serde_json::Value {
    let document = ran.json();
    let verdicts = document["verdicts"].as_array().unwrap().iter().filter(|verdict| verdict["step"] == step);
    verdicts.map(|verdict| json!([verdict["given"], verdict["actual"], verdict["correct"]])).collect()
}

#[test]
fn the_plan_the_command_and_the_rules_decide_and_the_solution_does_not() {
    let sandbox = Sandbox::new();
    sandbox
        .pack_of("pipelines/review-checklist")
        .edit(&format!("{CHECKLIST}/resize/main.tf"), "\"north\"", "\"west\"")
        .edit(&format!("{CHECKLIST}/lab.toml"), "plan -refresh=false", "plan -refresh=true")
        .edit(&format!("{CHECKLIST}/lab.toml"), "announces = [\"cloud_server.web\"]", "");
    let solution = sandbox.read("pack/solutions/review-checklist/answers.toml");
    let ran = answer(&sandbox, "review-checklist --pack pack", &solution).exits(1);

    assert_eq!(
        marks(&ran, "resize"),
        json!([
            ["approve", "block", false],
            [null, "cloud_database.orders", false],
            [null, "no-surprises", false]
        ])
    );
    assert_eq!(marks(&ran, "rebuild")[0], json!(["approve", "block", false]));
    assert_eq!(marks(&ran, "quick"), json!([["block", "approve", false]]));
    assert!(ran.stderr.contains("may be out of date"));
}

#[test]
fn any_real_breach_will_do_and_a_mismatched_pair_will_not() {
    let sandbox = Sandbox::new();
    let tag = |culprit: &str, rule: &str| {
        let answers = format!("[tag]\ndecision = \"Block\"\nculprit = \"{culprit}\"\nrule = \"{rule}\"\n");
        let ran = answer(&sandbox, "review-aws-cascades", &answers).exits(1);
        assert_eq!(ran.stderr, "");
        let marks = marks(&ran, "tag");
        [1, 2].map(|index| marks[index][2] == true)
    };
    assert_eq!(tag("aws_ebs_volume.recipes", "data"), [true, true]);
    assert_eq!(tag("aws_ebs_volume.recipes", "NO-SURPRISES"), [true, true]);
    assert_eq!(tag("aws_volume_attachment.recipes", "no-surprises"), [true, true]);
    assert_eq!(tag("aws_volume_attachment.recipes", "data"), [true, false]);
    assert_eq!(tag("aws_subnet.workshop", "data"), [false, true]);
    assert_eq!(tag("the command", "not-sure"), [false, false]);
}

#[test]
fn an_approval_has_nothing_to_blame() {
    answer(&Sandbox::new(), "review-aws", "[tag]\ndecision = \"approve\"\nrule = \"as-promised\"\n")
        .refuses(&["answers.toml:3", "asked only after decision = \"block\""]);
}

#[test]
fn a_recording_says_so_and_no_engine_sees_it() {
    let sandbox = Sandbox::new().env("PLANLAB_ENGINE", "./engine");
    sandbox.script("engine", "echo \"$1\" >>\"$HERE/calls\"\nexec \"$REAL\" \"$@\"");
    let ran = answer(&sandbox, "review-google", "").exits(1);
    assert!(ran.json()["verdicts"].as_array().unwrap().iter().all(|verdict| verdict["recorded"] == true));
    assert_eq!(sandbox.read("calls"), "version\n");
    (sandbox.run("run review-google --answers answers.toml"))
        .prints("A recording (google 7.33.0, Terraform 1.15.5)")
        .prints("no real account behind it")
        .prints("$ terraform plan -refresh=false");

    let mut shell = sandbox.terminal("shell review-google");
    shell
        .sees("as recorded from")
        .press("echo has $(ls) only; exit\n")
        .sees("has plan.json plan.txt only")
        .exits(0);
}

#[test]
fn a_reviewer_is_asked_what_and_why_only_after_a_block() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run review-azure");
    terminal
        .sees("Renames the account")
        .sees("no-surprises The description mentions every destroy")
        .press("\r")
        .sees("[Diff (1 file)]")
        .press("\r")
        .sees("must be replaced")
        .sees("Do you approve");
    terminal.press("\x1b[F").sees("more values that are known after apply");
    terminal.press("p").sees("A recording (azurerm 4.74.0").press("\r").sees("Do you approve");
    terminal.press("b").sees("2/3 What breaks a rule?").press("2").sees("3/3 Which rule").press("2");
    // A change of mind takes the culprit and the rule back too.
    terminal
        .sees("what to block the command")
        .press("\x1b[D\x1b[D\x1b[Da")
        .sees("decision approve Enter submit");
    terminal.press("\r").sees("✘ decision block you said: approve").sees("Review rules that are broken");
    terminal
        .press("r")
        .sees("read the diff")
        .press("p")
        .sees("Do you approve")
        .press("b11\r")
        .sees("✔ rule broken no-surprises");
    terminal
        .press("\r")
        .sees("step 2 of 4")
        .sees("read the diff")
        .press("pa\r")
        .sees("✔ decision approve")
        .press("q")
        .exits(0);
    assert_eq!(sandbox.progress("review-azure")["steps_passed"], 2);
}

#[test]
fn mistakes_in_a_review_name_their_line() {
    let mistakes = [
        ("action != delete | replace | replace-create-first", "exit_code = 0", "name what breaks a rule"),
        ("name = \"as-promised\"", "name = \"no-surprises\"", "is taken"),
        ("recording = \"s3-tags\"", "recording = \"s3-tag\"", "s3-region-argument or s3-tags"),
        ("recorded = ", "# recorded = ", "say how this lab's recordings were made"),
        ("kind = \"review\"", "ask = [\"decision\"]", "only a review asks"),
        ("kind = \"review\"", "ask = [\"exit_code\"]", "a recording has only the plan's JSON"),
        ("kind = \"review\"", "kind = \"review\"\nask = [\"action\"]", "Remove `ask`"),
        ("[\"aws_s3_bucket.invoices\"]", "[\"invoices\"]", "not a resource address"),
    ];
    for (right, wrong, message) in mistakes {
        let sandbox = Sandbox::new();
        sandbox.pack_of("pipelines/review-aws").edit("pack/labs/pipelines/review-aws/lab.toml", right, wrong);
        sandbox.run("list --pack pack").refuses(&["review-aws/lab.toml:", message]);
    }
}
