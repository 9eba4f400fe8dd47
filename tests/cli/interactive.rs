//! Playing in an 80x24 terminal.

use serde_json::json;

use crate::support::{Sandbox, web};

const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";

#[test]
fn a_newcomer_gets_two_consumers_wrong_learns_why_quits_and_resumes() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run two-consumers");
    terminal
        .sees("Release day lab 2 of 6, step 1 of 5")
        .sees("[u]")
        .press("nun\r")
        .sees("✔ image")
        .press("\r");
    terminal.sees("step 2 of 5").sees("+ triggers_replace = \"2026.11\"").sees("1/3 What does the plan do");
    assert!(!terminal.words().contains("two-consumers"));
    terminal
        .press("rrr\r")
        .sees("[2] terraform_data.image")
        .press("2\r")
        .sees("✘ dashboard ~ update in place you said: -/+ replace");
    terminal.sees("An unknown value forces replacement only in an argument that cannot change in place");
    terminal.press(" ").sees("`terraform_data.image.id` is unknown → `input`");
    terminal.press("p").sees("# terraform_data.dashboard will be updated in-place");
    terminal.press("\rj").sees(r#"resource_changes[0].change.actions: ["update"]"#);
    terminal.press("\rq").exits(0).sees("continues “Release day” at step 3 of 5");

    let mut terminal = sandbox.terminal("");
    terminal
        .sees("Continue with “Release day”")
        .press("\r")
        .sees("lab 8 of 13, step 3 of 5")
        .sees("[k]")
        .press("kn\r")
        .sees("✔ id of server new")
        .press("\r");
    terminal.sees("step 4 of 5").sees("[r]").press("r\r3\r").sees("✔ root cause of server").press("\r");
    terminal
        .sees("step 5 of 5")
        .sees("[u]")
        .press("u121\r")
        .sees("✔ summary 1 to add, 2 to change, 1 to destroy")
        .press("\r");
    terminal
        .sees("Enter a new variant of what you missed")
        .press("\r")
        .sees("new variant of a missed step, 1 of 1");
    terminal.sees("not sure").press("xxxx").sees("Enter submit").press("\r").sees("Enter next").press("\r");
    terminal.sees("Your first server lab 1 of 13, step 1 of 4").sees("q home").press("q");
    terminal.sees("Due: 1 missed step").press("q").exits(0);
    assert_eq!(sandbox.progress("two-consumers")["status"], "played");
    sandbox.terminal("run two-consumers").sees("step 2 of 5").press("q").exits(0);
}

#[test]
fn a_newcomer_gets_stale_plan_wrong_retries_is_interrupted_and_resumes() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run stale-plan");
    terminal.sees("[1] succeeds").press("1y\r").sees("✔ outcome succeeds").press("\r");
    terminal.sees("step 2 of 4").sees("[1]").press("1\r").sees("✘ outcome refused: stale you said: succeeds");
    terminal.sees("A saved plan is not calculated again").sees("Error: Saved plan is stale");
    terminal.press("r").sees("[2]").press("2\r").sees("✔ outcome refused: stale").press("\r");
    terminal.sees("step 3 of 4").sees("[1]").press("\x03").exits(130);

    let mut terminal = sandbox.terminal("");
    terminal
        .sees("Continue with “The retry button”")
        .press("\r")
        .sees("step 3 of 4")
        .sees("[1]")
        .press("h")
        .sees("Hint 1 of");
    terminal.press("1\r").sees("✔ outcome").press("q").sees("Continue with").press("q").exits(0);
    assert_eq!(sandbox.progress("stale-plan")["attempts"], json!({"first": 2, "retry": 1, "assisted": 1}));
}

#[test]
fn answers_can_be_picked_from_a_list_and_revised_until_they_are_submitted() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run update-in-place");
    terminal.sees("[x] not sure").press("?").sees("The choices").press("\r").sees("1/2");
    terminal.press("v").sees("input = \"small\" output").press("\r").sees("1/2").press("x").sees("2/2");
    terminal
        .press("\r")
        .sees("Esc back")
        .press("\r")
        .press(DOWN)
        .sees("> + create")
        .press(DOWN)
        .sees("> ~ update")
        .press("\r")
        .sees("database not sure server ~ update in place");
    terminal
        .press(LEFT)
        .sees("2/2")
        .press(LEFT)
        .sees("You said `not sure`")
        .press("n")
        .sees("database no change");
    assert_eq!(sandbox.progress("update-in-place")["attempts"]["first"], 0);
    terminal.press("\r").sees("✔ database no change ✔ server").press("q").exits(0);
}

#[test]
fn try_asks_about_many_addresses_and_takes_long_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("before/main.tf", "").write("after/main.tf", web("count = 11"));
    let mut terminal = sandbox.terminal("try before after");
    terminal.sees("1/13 What does the plan do to `terraform_data.web[0]`?").press(&"+".repeat(11));
    terminal.sees("Enter after each").press("12\x7f1\r0\r0\r2").sees("summary 11 to add").press("\r");
    terminal.sees("✔ exit code 2").press("\r").exits(0).sees("13 of 13 answers right");
}

#[test]
fn a_shell_opens_in_a_copy_and_only_a_copy_with_edits_is_kept() {
    let sandbox =
        Sandbox::new().env("SHELL", "/bin/sh").env("PS1", "ready> ").env("TF_CLI_ARGS_apply", "-nonsense");
    let apply = format!("{} apply -no-color tfplan\r", crate::support::engine().name);
    let mut terminal = sandbox.terminal("run stale-plan");
    terminal.sees("[1]").press("s").sees("ready>").press(&apply).sees("Apply complete!").press("exit\r");
    terminal.sees("[1]").press("1y\r").sees("✔ outcome succeeds").press("q").exits(0);
    assert_eq!(sandbox.files("home/shell"), [].into());
    assert_eq!(sandbox.progress("stale-plan")["attempts"]["assisted"], 1);

    let mut terminal = sandbox.terminal("shell");
    terminal.sees("ready>").press(&apply).sees("Saved plan is stale").press("echo mine > notes.txt; exit\r");
    terminal.exits(0).sees("are kept in");
    assert!(sandbox.files("home/shell").keys().any(|path| path.ends_with("notes.txt")));
}

#[test]
fn the_files_page_hides_what_state_marks_as_sensitive() {
    let sandbox = Sandbox::new();
    let config = web("input = sensitive(upper(\"hunter2\"))");
    sandbox.write("before/main.tf", &config).write("after/main.tf", &config);
    let mut terminal = sandbox.terminal("try before after");
    terminal.sees("[c]").press("v").sees("(values hidden)").sees("Enter back");
    assert!(!terminal.words().contains("HUNTER2"));
}

#[test]
fn a_number_key_picks_only_the_number_that_it_is() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run refresh-cost");
    terminal.sees("[1] 1 [2] 2 [8] 8").press("8010\r").sees("✔ read calls 8").press("q").exits(0);
    let mut terminal = sandbox.terminal("run refresh-cost --step apply");
    terminal.sees("[a] 8 [b] 9 [c] 16").press("8c\r").sees("✔ read calls 16").press("q").exits(0);
}

#[test]
fn the_readme_s_picture_shows_a_verdict_as_it_is_drawn() {
    let sandbox = Sandbox::in_colour();
    let mut terminal = sandbox.pictured_verdict();
    let picture = include_str!("../../book/src/pictures/verdict.svg").split("</text>");
    let shown: String = picture.filter_map(|element| element.rsplit('>').next()).collect();
    // The plan is on the right, and its ids are new each time.
    for left in terminal.rows().lines().filter_map(|row| Some(row.split_once('│')?.0.replace(' ', ""))) {
        let left = maud::html! { (left) }.into_string();
        assert!(shown.contains(&left), "the picture lacks `{left}`. Run book/pictures.sh");
    }
    assert!(terminal.rows().matches('│').count() > 20);
    terminal.press("q").exits(0);
}

#[test]
fn the_list_of_choices_works_in_a_terminal_of_any_height() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run two-consumers");
    terminal.sees("not sure").press("\r").sees("pick it");
    terminal.resize(80, 2).press("\x1b[A").sees("> not sure");
    terminal.resize(80, 1).press("\x1b[B").sees("> + create");
    terminal.resize(80, 24).press("\x1b[A").sees("> not sure").press("\r").sees("2/").press("q").exits(0);
}
