//! The home screen, tracks, and what comes between labs.

use serde_json::{Value, json};

use crate::support::{Sandbox, Terminal, repository};

const DOWN: &str = "\x1b[B";

fn next_lab(sandbox: &Sandbox) -> Value {
    sandbox.run("progress --json").exits(0).json()["next"]["lab"].clone()
}

/// Says "not sure" until the step can be submitted, and waits for its verdict.
fn give_up(terminal: &mut Terminal) -> &mut Terminal {
    terminal.sees("not sure").press("xxxx").sees("Enter submit").press("\r").sees("Enter next")
}

#[test]
fn the_first_launch_asks_a_question_and_later_ones_open_the_map() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("");
    terminal.sees("Essentials · Your first server lab 1 of 13, step 1 of 4").sees("[c]").press("c\r");
    terminal.sees("✔ server").press("q").exits(0).sees("planlab placement");

    let mut terminal = sandbox.terminal("");
    terminal.sees("> Continue with “Your first server” Essentials, lab 1 of 13, step 2 of 4");
    terminal.sees("Drift ············ 0 of 9").sees("l placement");
    assert!(!terminal.words().contains("more below"), "{}", terminal.rows());
    terminal.press("\r").sees("lab 1 of 13, step 2 of 4").sees("q home").press("q").sees("Continue with");

    terminal.press("/stale").sees("Search: stale_").sees("> When a saved plan becomes stale").press("\r");
    terminal
        .sees("lab 2 of 7, step 1 of 4")
        .sees("q home")
        .press("q")
        .sees("Continue with “The retry button”");
    terminal.press("/zzz").sees("No lab matches").press("\x1b").sees("Continue with");

    terminal.press(DOWN).press(DOWN).sees("> Basics").press("\r").sees("Play this track 11 labs left");
    terminal.press(DOWN).sees("k I know this").press("k").sees("✔ you know this").sees("10 labs left");
    terminal
        .press("q")
        .sees("1 of 11")
        .press("p")
        .sees("1 marked as known")
        .press("\r")
        .sees("Continue with");
    terminal.press("d").sees("Drill ·").sees("1 of 5").sees("q home").press("q").sees("Continue with");
    terminal
        .press("z")
        .sees("Which level?")
        .press("j")
        .sees("junior interview")
        .press("q")
        .sees("Continue with");
    terminal.press("w").sees("Answer aloud").press("q").sees("Continue with").press("q").exits(0);
    assert_eq!(sandbox.progress("first-plan")["known"], true);

    // A program that asks for JSON gets the questions, as it always has.
    sandbox
        .terminal("--json")
        .sees("The retry button")
        .sees("q quit")
        .press("q")
        .exits(0)
        .sees("\"verdicts\"");
}

#[test]
fn a_track_ends_with_a_variant_of_the_missed_step_and_what_the_learner_can_now_do() {
    let sandbox = Sandbox::new();
    sandbox.run("know UNKNOWNS basics").exits(0).prints("Marked 17 labs as known");
    sandbox.run("know two-consumers --undo").exits(0);
    let mut terminal = sandbox.terminal("run two-consumers --step 4");
    terminal.sees("[r]").press("r\r").sees("[3]").press("3\r").sees("✔ root cause").press("q").exits(0);
    let answers = std::fs::read_to_string(repository().join("solutions/two-consumers/answers.toml")).unwrap();
    sandbox.write("all.toml", answers.replacen("= \"update\"", "= \"replace\"", 1));
    sandbox.run("run two-consumers --answers all.toml").exits(1);
    sandbox.run("progress").exits(0).prints("1 missed step");
    sandbox.run("know deferred-read --undo").exits(0);

    let mut terminal = sandbox.terminal("run unknowns");
    let steps = sandbox.progress("deferred-read")["steps"].as_u64().unwrap();
    for step in 1..=steps {
        terminal.sees(&format!("lab 6 of 6, step {step} of"));
        if terminal.sees("q quit").words().contains("n skip") {
            terminal.press("n");
        } else {
            give_up(&mut terminal).press("\r");
        }
    }
    terminal.sees("lab 6 of 6, recap").sees("comes back now").sees("d drill this").press("\r");
    for number in 1..=2 {
        give_up(terminal.sees(&format!("new variant of a missed step, {number} of 2"))).press("\r");
    }
    terminal
        .sees("You have finished the track “Unknown values”")
        .sees("You can now")
        .sees("What to try next");
    terminal.press("\r").exits(0);
    assert_eq!(sandbox.read("home/progress.jsonl").matches("\"passed\":false").count().min(2), 2);
    assert_eq!(next_lab(&sandbox), "count-shift");
}

#[test]
fn a_track_is_told_from_a_lab_and_a_wrong_name_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal("run replacement")
        .sees("Basics ·")
        .sees("q quit")
        .press("q")
        .exits(0)
        .sees("--track replacement");
    sandbox
        .terminal("run --track replacement")
        .sees("lab 1 of 10, step 1")
        .sees("q quit")
        .press("q")
        .exits(0);
    sandbox.run("run drift --step 2").refuses(&["`drift` is a track"]);
    sandbox.run("run --track rename").refuses(&["no track `rename`", "refactoring"]);
    let before = sandbox.read("home/progress.jsonl");
    sandbox.run("know rename renam").refuses(&["no lab `renam`"]);
    assert_eq!(sandbox.read("home/progress.jsonl"), before);
}

#[test]
fn someone_who_knows_nothing_is_placed_at_the_start_and_is_not_drilled_on_what_they_were_asked() {
    let sandbox = Sandbox::new();
    sandbox.run("placement").refuses(&["no terminal", "planlab know"]);
    let mut terminal = sandbox.terminal("placement --seed 1");
    terminal.sees("About ten questions").press("\r");
    for number in 1.. {
        give_up(terminal.sees(&format!("question {number} of at most 12"))).press("\r");
        let next = format!("question {} of", number + 1);
        if terminal.sees_one_of(&[&next, "You start in"]) == 1 {
            break;
        }
    }
    terminal
        .sees("You start in “Basics”")
        .press("\r")
        .sees("lab 1 of 13, step 1")
        .sees("q quit")
        .press("q")
        .exits(0);
    let progress = sandbox.run("progress --json").json();
    assert_eq!(
        progress["placement"],
        json!({"start": "first-plan", "known_labs": [], "concepts": [], "difficulty": "easy"})
    );
    assert!(progress["concepts"].as_array().unwrap().iter().all(|concept| concept["met"] == false));
}

#[test]
fn progress_leads_with_what_is_learnt_and_its_words_agree_with_the_answers() {
    let sandbox = Sandbox::without_engine();
    let answers = [("moved", 3, 3), ("count", 3, 9), ("review", 1, 1)].map(|(concept, right, all)| {
        let marks: Vec<Value> = (0..all)
            .map(|number| json!({"kind": "action", "subject": "a.b", "given": "update", "actual": "update", "correct": number < right, "concepts": [concept]}))
            .collect();
        let line = json!({"format": 1, "at": 1, "pack": "planlab", "lab": format!("drill/{concept}/0"), "event": "attempted", "step": "plan", "attempt": "first", "scripted": false, "engine": "", "verdicts": marks});
        format!("{line}\n")
    });
    let ran = sandbox.write("home/progress.jsonl", answers.concat()).run("progress").exits(0);
    let words = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.starts_with(
            "What you have learnt Learnt Renames and moved blocks A good start Reviewing a plan"
        ),
        "{words}"
    );
    for row in
        ["✔✔✔ 3 of 3 right learnt", "✔ 1 of 1 right a good start", "✔✔✔✘✘✘✘✘✘ 3 of 9 right needs practice"]
    {
        assert!(words.contains(row) && !words.contains('%'), "{row}: {words}");
    }
}
