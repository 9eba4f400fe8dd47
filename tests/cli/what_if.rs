//! "What if?" from a verdict, and the sandbox.

use expectrl::process::unix::Signal;

use crate::support::{Sandbox, Terminal, web};

const SAVE: &str = "\x13";
const UNDO_TYPING: &str = "\x1a";
const DELETE_LINE: &str = "\x0b";
const TOP: &str = "\x1b[1;5H";
const ESC: &str = "\x1b";
const MAIN: &str = "home/sandbox/files/main.tf";

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Plays `try` up to its verdict, whatever the marks are.
fn verdict_of_try(sandbox: &Sandbox, flags: &str) -> Terminal {
    let mut terminal = sandbox.terminal(&format!("try before after {flags}"));
    terminal.sees("[u]").press("u0102\r").sees("w what if");
    terminal
}

#[test]
fn each_save_is_compared_with_the_last_good_plan_and_the_edits_are_kept() {
    let sandbox = Sandbox::new();
    let file = |input: &str| {
        let text = format!(
            "variable \"size\" {{ default = \"s\" }}\n# \x1b[2J\nresource \"terraform_data\" \"web\" {{\n  input = {input}\n}}\n"
        );
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    };
    sandbox.write("before/main.tf", file("\"s\"")).write("after/main.tf", file("var.size"));
    let mut terminal = verdict_of_try(&sandbox, "-- -var=size=xl");
    terminal.press("w").sees("plan -detailed-exitcode -var=size=xl").sees("is updated in place").sees("[2J");

    // The cursor starts on the line that the step edited.
    terminal.press("  triggers_replace = 1\r").sees("Not saved yet").press(SAVE);
    terminal.sees("terraform_data.web: was ~ update in place, now -/+ replace");
    terminal.sees("Plan: was 0 to add, 1 to change, 0 to destroy now 1 to add, 0 to change, 1 to destroy");
    terminal.press("=").press(SAVE).sees("Error: Argument or block definition required");
    terminal.press(UNDO_TYPING).press(SAVE).sees("Since the last good plan: the plan is the same.");

    terminal.resize(140, 40).sees("+ triggers_replace = 1").sees("Plan: 1 to add").sees("Esc back");
    assert!(
        terminal.rows().lines().any(|row| row.contains("variable \"size\"") && row.contains("│ Since the"))
    );
    terminal.press(ESC).sees("w what if").press("w").sees("This is your earlier work").sees("is replaced");
    terminal.press(ESC).sees("w what if").press("q").exits(0).sees("are kept in");

    let kept = sandbox.files("home/what-if");
    let (_, text) = kept.iter().find(|(path, _)| path.ends_with("files/main.tf")).unwrap();
    assert_eq!(
        String::from_utf8_lossy(text),
        file("var.size").replace("  input", "  triggers_replace = 1\r\n    input")
    );
    assert_eq!(sandbox.read("after/main.tf"), file("var.size"));
}

#[test]
fn other_providers_are_refused_and_a_provisioner_is_not_applied() {
    let sandbox = Sandbox::new();
    sandbox.write("before/main.tf", web("input = 1")).write("after/main.tf", web("input = 2"));
    let mut terminal = verdict_of_try(&sandbox, "");
    terminal.resize(140, 40).press("w").sees("This is a copy").sees("Why").press(TOP);
    terminal.press(&DELETE_LINE.repeat(9)).press(&paste("resource \"null_resource\" \"a\" {}")).press(SAVE);
    terminal.sees("planlab does not run this").sees("main.tf:1");

    let marker = sandbox.path("ran");
    let block = format!(
        "resource \"terraform_data\" \"a\" {{\rprovisioner \"local-exec\" {{\rcommand = \"touch '{}'\"\r}}\r}}",
        marker.display()
    );
    terminal.press(DELETE_LINE).press(&paste(&block)).press(SAVE).sees("now + create");
    terminal.press("\ta").sees("Nothing was applied").sees("provisioner.");
    terminal.press("ry").sees("You are back at the start").press("q").sees("w what if").press("q").exits(0);
    assert!(!marker.exists() && sandbox.files("home/what-if").is_empty());
    assert!(
        sandbox
            .files("home/kept")
            .values()
            .any(|text| text.starts_with(b"resource \"terraform_data\" \"a\""))
    );
}

#[test]
fn the_sandbox_applies_survives_a_kill_and_undoes_state_and_cloud_together() {
    let sandbox = Sandbox::new();
    sandbox.run("sandbox").refuses(&["no terminal"]);
    let mut terminal = sandbox.terminal("sandbox");
    terminal.sees("No changes.").press("\tu").sees("There is no apply to undo");
    sandbox.terminal("sandbox").exits(2).sees("is open in another planlab");

    sandbox.edit(MAIN, "= \"small\"", "= \"large\"");
    terminal
        .sees("cloud_server.web: was no change, now ~ update in place")
        .press("a")
        .sees("0 added, 1 changed");
    sandbox.edit(MAIN, "= \"shop-v1\"", "= \"shop-v2\"");
    terminal
        .sees("smoke_test: was no change, now -/+ replace")
        .press("a")
        .sees("2 added, 1 changed, 2 destroyed");
    terminal.kill();

    let mut terminal = sandbox.terminal("sandbox");
    terminal.resize(140, 100).sees("No changes.").press("\t").sees("undo apply (2)").press("u");
    terminal.sees("Real Terraform has no undo").sees("cloud_server.web: was no change, now -/+ replace");
    terminal
        .press("u")
        .sees("still -/+ replace")
        .sees("\"small\" -> \"large\"")
        .sees("Plan: 2 to add, 1 to change");
    // A cloud that had not gone back would show as drift.
    assert!(!terminal.words().contains("drift"));

    terminal.press("\t# typed").sees("# typed# A").signal(Signal::SIGTERM).exits(143);
    assert!(sandbox.read(MAIN).starts_with("# typed# A small"));
}

#[test]
fn plain_lines_use_the_learners_editor_and_leave_the_progress_alone() {
    let sandbox = Sandbox::new().env("PLANLAB_PLAIN", "1");
    sandbox.script("bin/edit", "echo 'resource \"terraform_data\" \"extra\" {}' >> \"$1\"");
    let editor = format!("'{}'", sandbox.path("bin/edit").display());
    let sandbox = sandbox.env("EDITOR", &editor);
    let mut terminal = sandbox.terminal("run two-consumers");
    terminal
        .resize(100, 200)
        .sees("1/3")
        .press("n\ru\rn\r")
        .sees("Enter submit")
        .press("\r")
        .sees("w what if");
    let progress = sandbox.progress("two-consumers");
    terminal.press("w\r").sees("e edit main.tf").press("e\r");
    terminal.sees("terraform_data.extra: was not in the plan, now + create").press("q\rq\r").exits(0);
    assert!(!terminal.sees("are kept in").has_had_escape());
    assert_eq!(sandbox.progress("two-consumers"), progress);
}

#[test]
fn a_recorded_step_says_why_it_has_no_what_if() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run review-azure");
    terminal
        .sees("Renames the account")
        .press("\r")
        .sees("[Diff (1 file)]")
        .press("\r")
        .sees("Do you approve");
    terminal.press("a").sees("Enter submit").press("\r").sees("Enter next");
    assert!(!terminal.words().contains("what if"));
    terminal.press("w").sees("This plan is a recording").press("\r").sees("Enter next").press("q").exits(0);
}
