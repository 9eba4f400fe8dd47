//! How a step uses the screen: what stays in view, the two sides, going back, and keys that are not answers.

use crate::support::{Sandbox, Terminal, sweep, web};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
/// No screen has a use for this key, so each replies with one of these.
const NO_ANSWER: &str = "&";
const QUESTION: [&str; 3] = ["To answer, press", "Type the next number", "Press Enter to choose"];
const SUBMIT: &str = "Press Enter to submit";
const UNREAD: &str = "The question comes with the plan";
const TASK: [&str; 2] = ["A goal is not met yet", "Press Enter to go on"];
const VERDICT: &str = "j JSON";

/// Waits for a screen that takes keys, and returns the words that tell which it is.
fn next_screen(terminal: &mut Terminal) -> &'static str {
    let signs = || QUESTION.into_iter().chain(TASK).chain([SUBMIT, UNREAD, VERDICT]);
    terminal
        .repeats(NO_ANSWER, |words| signs().find(|sign| words.contains(sign) && words.ends_with("q quit")))
}

/// The commands that are asked about, from a screen that is tall enough for everything.
fn commands(rows: &str) -> Vec<String> {
    let after_state = rows.split_once("# in state now").map(|(_, rest)| rest);
    let typed = after_state.unwrap_or(rows).lines().filter_map(|row| {
        let command = row.trim_start_matches([' ', '─']).strip_prefix("$ ")?.split(" ─").next()?;
        Some(format!("$ {}", command.split_whitespace().collect::<Vec<_>>().join(" ")))
    });
    let mut typed: Vec<String> = typed.collect();
    assert!(!typed.is_empty(), "no command in:\n{rows}");
    typed.split_off(if after_state.is_some() { 0 } else { typed.len() - 1 })
}

/// Answers "not sure" throughout. The panel is drawn whole unless the header is lost, so the header proves it.
fn check_steps(terminal: &mut Terminal, steps: usize) {
    for step in 1..=steps {
        let position = format!("{step} of {steps}");
        terminal.resize(80, 200).sees(&position);
        let mut asked_about = Vec::new();
        loop {
            let sign = next_screen(terminal);
            if asked_about.is_empty() && QUESTION.contains(&sign) {
                asked_about = commands(&terminal.rows());
                terminal.resize(80, 24).sees(sign).sees("q quit");
            }
            if QUESTION.contains(&sign) || sign == SUBMIT {
                for text in asked_about.iter().chain([&position]) {
                    terminal.sees(text);
                }
            }
            let key = match sign {
                _ if QUESTION.contains(&sign) => "x",
                _ if sign == TASK[0] => "n",
                _ => "\r",
            };
            terminal.press(key);
            if sign == VERDICT || TASK.contains(&sign) {
                break;
            }
            terminal.loses(sign);
        }
        terminal.loses(&position);
    }
}

#[test]
fn every_question_of_hard_drills_has_its_commands_in_view() {
    let (sandbox, count) = (Sandbox::new(), sweep(10, 40));
    let mut terminal = sandbox.terminal(&format!("drill --difficulty hard --seed 3 --count {count}"));
    check_steps(&mut terminal, count);
}

#[test]
fn every_question_of_a_lab_has_its_commands_in_view() {
    let listed = Sandbox::new().run("list --json").json();
    let labs = listed["labs"].as_array().unwrap().iter().filter(|lab| lab["unavailable"].is_null());
    for lab in labs.step_by(sweep(30, 1)) {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.terminal(&format!("run {}", lab["id"].as_str().unwrap()));
        check_steps(&mut terminal, lab["steps"].as_array().unwrap().len());
        terminal.sees("To remember").press("q").ends();
    }
}

/// What is to the left of the divider, and what is to its right.
fn sides(terminal: &Terminal) -> [String; 2] {
    let rows = terminal.rows();
    let halves = || rows.lines().filter_map(|row| row.split_once(" │"));
    [halves().map(|half| half.0).collect(), halves().map(|half| half.1).collect()]
}

#[test]
fn a_wide_screen_has_two_sides_that_scroll_and_are_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("before/main.tf", "").write("after/main.tf", web("count = 3"));
    let mut terminal = sandbox.terminal("try before after");
    terminal.sees("q quit").resize(120, 14).sees("The configuration, with").sees("s shell");
    let [left, right] = sides(&terminal);
    assert!(left.contains("What does the plan do") && right.contains("count = 3"), "{}", terminal.rows());

    terminal.press("ccc3002").sees("Enter submit").press("\r").sees("more below: Tab").sees(VERDICT);
    let [left, right] = sides(&terminal);
    assert!(left.contains('✔') && right.contains("will be created"), "{}", terminal.rows());
    terminal.press("\t\x1b[F").sees("Plan: 3 to add").sees("✔ web[0]");
    terminal.press("/[1] will").sees("1 of 1 line").sees("web[1] will be created").press("\x1b");
    terminal.sees(VERDICT).resize(119, 24).loses("│").sees("✔ web[0]").press("q").exits(0);
}

#[test]
fn earlier_verdicts_can_be_read_again_and_nothing_is_recorded_or_lost() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run two-consumers");
    assert!(!terminal.sees("q quit").words().contains("← earlier"));
    terminal.press("nun\r").sees("✔ image").press("\r").sees("step 2 of 5").sees("← earlier");
    terminal.press("r").sees("2/3").press(LEFT).sees("You said").press(LEFT).sees("Earlier verdict 1 of 1");
    terminal.sees("step 1 of 5").press("p").sees("Enter back").press("\r").sees("Enter return").press("\r");
    terminal.sees("You said `-/+ replace`").press(RIGHT).press("rr\r2\r").sees("✘ dashboard").press("\r");
    terminal.sees("step 3 of 5").sees("[k]").press(LEFT).sees("Earlier verdict 2 of 2").sees("✘ dashboard");
    terminal.press(LEFT).sees("Earlier verdict 1 of 2").press(RIGHT).sees("Earlier verdict 2 of 2");
    terminal.press("\x1b").sees("step 3 of 5").press("q").exits(0);
    assert_eq!(sandbox.progress("two-consumers")["attempts"]["first"], 2);
    assert_eq!(sandbox.progress("two-consumers")["attempts"]["retry"], 0);
}

#[test]
fn enter_says_what_to_press_and_keys_typed_during_a_run_answer_nothing() {
    let sandbox = Sandbox::new().env("PLANLAB_ENGINE", "bin/engine");
    let wait = r#"[ "$1" = version ] || while [ ! -e "$HERE/go" ]; do sleep 0.05; done"#;
    sandbox.script("bin/engine", &format!("{wait}\nexec \"$REAL\" \"$@\""));
    sandbox.write("before/main.tf", web("input = 1")).write("after/main.tf", web("input = 2"));
    let mut terminal = sandbox.terminal("try before after");
    terminal.sees("Running").press("n");
    sandbox.write("go", "");
    terminal.sees("q quit").press(NO_ANSWER).sees(QUESTION[0]).press("u").sees("Plan: [_] to add");
    terminal.press("\r").sees(QUESTION[1]).press("q").exits(0);
}

#[test]
fn the_edit_key_says_what_is_wrong_when_no_editor_opens() {
    let sandbox = Sandbox::new();
    let bin = sandbox.path("bin");
    let sandbox = sandbox.env("PATH", bin.to_str().unwrap());
    let mut terminal = sandbox.terminal("run rename --step mend");
    terminal.resize(200, 30).sees("Each save is checked").sees("Your files").press("\r").sees(TASK[0]);
    terminal.press("e").sees("No editor was found").sees("mend/main.tf in any editor").press("q").exits(0);

    let sandbox = sandbox.env("EDITOR", "exit 3;");
    let mut terminal = sandbox.terminal("run rename --step mend");
    terminal
        .sees("Press e")
        .press("e")
        .sees("and saved nothing")
        .press("\r")
        .sees("Press e")
        .press("q")
        .exits(0);
}
