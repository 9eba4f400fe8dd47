//! Plans with too many objects to list: reading them, naming a culprit or an edit, and going on from one's own fix.

use crate::support::Sandbox;

const DATABASE: &str = r#"module.app["orders"].terraform_data.database"#;
const SOLUTION: &str = "pack/solutions/fleet/answers.toml";
const DOWN: &str = "\x1b[B";

fn with_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_from("tests/stacks/long-pack", "pack");
    sandbox
}

#[test]
fn a_reviewer_searches_the_plan_points_to_the_culprit_and_is_shown_the_path_from_the_edit() {
    let sandbox = with_pack();
    let mut terminal = sandbox.terminal("run fleet --pack pack");
    // Nothing is asked, and no key answers, before the plan has been in view.
    terminal.sees("[Description] Diff (1 file)").sees("Enter read the diff").press("a\r");
    terminal
        .sees("3 + orders_engine = \"pg16\"")
        .press("\r")
        .sees("Do you approve")
        .sees("following symbols");
    assert!(!terminal.words().contains("must be replaced"));
    terminal.press("/MUST BE").sees("1 of 1 line").sees(&format!("# {DATABASE} must be replaced"));
    terminal.press("x").sees("not found").press("\x7f\x1b").sees("Do you approve");

    terminal
        .press("b")
        .sees("Type part of its address")
        .press("\r")
        .press(DOWN)
        .sees(&format!("> {DATABASE}"));
    terminal.press("queue").sees("Nothing matches").press(&"\x7f".repeat(5));
    terminal
        .press("cart serv\r1")
        .sees("what to block module.app[\"cart\"].terraform_data.server")
        .press("\r");
    terminal.sees(&format!("✘ what to block {DATABASE}")).press(" ").sees("Where it is: line");
    // The next step asks for the edit, so this verdict does not name it.
    terminal.press("\x1b[F").sees("In the next step, you trace this change");
    assert!(!terminal.words().contains("locals.tf"));
    terminal.press("p").sees("must be replaced").sees("Enter back").press("\r\r");

    terminal
        .sees("A record changes too")
        .sees("read the diff")
        .press("p")
        .sees("Which edit causes")
        .press("\r")
        .sees("[Diff (1 file)]");
    terminal.press("\x1b").sees("[x] not sure").press("\rengine").sees("> locals.tf:3").press("\r\r");
    terminal
        .sees("✔ edit behind module.app[\"orders\"].terraform_data.record locals.tf:3")
        .press(" ")
        .sees("the edit at `locals.tf:3`")
        .press("q")
        .exits(0);
}

#[test]
fn plain_lines_list_the_matches_until_there_is_only_one() {
    let sandbox = with_pack().env("PLANLAB_PLAIN", "1");
    let mut terminal = sandbox.terminal("run fleet --pack pack");
    terminal.sees("Do you approve").press("b\r").sees("Type part of its address");
    terminal.press("database\r").sees("module.app[\"search\"].terraform_data.database");
    terminal.press("orders database\r").sees("3/3").press("1\r").sees(&format!("what to block {DATABASE}"));
    assert!(!terminal.press("q\r").exits(0).has_had_escape());
}

#[test]
fn an_answers_file_takes_part_of_an_address_only_if_it_matches_one() {
    let sandbox = with_pack();
    let run = |old: &str, new: &str| {
        sandbox.write("answers.toml", sandbox.read(SOLUTION).replacen(old, new, 1));
        sandbox.run("run fleet --pack pack --answers answers.toml")
    };
    run(DATABASE, "ORDERS data.database").exits(0).prints("The path from the edit");
    run(DATABASE, "data.database").refuses(&["answers.toml:3:", "matches 6 choices"]);
    run("locals.tf:3", "locals.tf:9").refuses(&["not an edit", "`locals.tf:2`, `locals.tf:3` or `none`"]);
    run("locals.tf:3", "locals.tf:2").exits(1).prints("you said: locals.tf:2");
}

#[test]
fn the_next_steps_go_on_from_the_last_fix_that_met_the_goals() {
    let sandbox = with_pack();
    let check = |step: &str| sandbox.run(&format!("check fleet --pack pack --step {step} --json"));
    let locals = |step: &str| format!("{}/locals.tf", check(step).json()["workspace"].as_str().unwrap());
    let (own, shipped) = (locals("fix"), locals("ship"));
    assert!(sandbox.read(&shipped).contains("\"new\""));

    let mut terminal = sandbox.terminal("run fleet --pack pack --step fix");
    terminal.sees("Nothing is replaced");
    sandbox.write(&own, sandbox.read(&own).replace("pg16", "pg15").replace("\"new\"", "\"mine\""));
    terminal.sees("Every goal is met").press("\r").sees("You plan again").sees("not sure").press("1\r");
    terminal.sees("✔").sees("mine").sees("Your fix gives another result").press("q").exits(0);

    // A later edit that breaks the fix is not carried on, and an untouched workspace follows the fix.
    sandbox.edit(&own, "pg15", "pg17");
    check("fix").exits(1);
    check("ship").exits(1);
    assert_eq!(sandbox.read(&shipped), sandbox.read(&own).replace("pg17", "pg15"));
    sandbox.run(&format!("run fleet --pack pack --answers {SOLUTION}")).exits(0);

    sandbox.run("reset fleet --pack pack").exits(0);
    sandbox
        .terminal("run fleet --pack pack --step prove")
        .sees("not sure")
        .press("\x1b[F")
        .sees("goes on from the lesson's fix");
}

#[test]
fn mistakes_with_layers_own_fixes_and_edits_name_their_line() {
    for (old, new, advice) in [
        ("[\"start\", \"pull-request\"]", "[]", "at least one folder"),
        ("[\"start\", \"pull-request\"]", "[\"start\", \"typo\"]", "no folder `typo`"),
        ("\"pull-request\"] }", "\"pull-request\"], own_fix = true }", "earlier step with kind = \"fix\""),
        ("\"apply\", quiet", "\"apply\", own_fix = true, quiet", "goes with `files`"),
        ("show_output = true\n", "", "show_output = true"),
    ] {
        let sandbox = with_pack();
        sandbox.edit("pack/labs/long/fleet/lab.toml", old, new);
        sandbox.run("list --pack pack").refuses(&["lab.toml:", advice]);
    }
}

#[test]
fn a_read_only_folder_cannot_be_part_of_a_fix() {
    let sandbox = with_pack();
    sandbox.edit("pack/labs/long/fleet/lab.toml", "edit = \"locals.tf\"", "read_only = [\"modules/app\"]");
    let check = || sandbox.run("check fleet --pack pack --step fix");
    let folder = sandbox.run("check fleet --pack pack --step fix --json").json()["workspace"].take();
    let path = |name: &str| format!("{}/{name}", folder.as_str().unwrap());
    sandbox.edit(&path("locals.tf"), "pg16", "pg15");
    sandbox.write(
        &path("modules/app/main.tf"),
        sandbox.read(&path("modules/app/main.tf")).replace('\n', "\r\n"),
    );
    check().exits(0);
    sandbox.write(&path("modules/app/more.tf"), "locals {}\n");
    check().exits(1).prints("you have changed modules/app/more.tf");
}
