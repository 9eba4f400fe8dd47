//! Interviews.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const PAPER: &str = "quiz --level junior --seed 3 --count 4";
const MARK: &str = "Not run by planlab. Checked against:";

/// The lab and the rating of each `rated` line in the log.
fn ratings(sandbox: &Sandbox) -> Vec<(String, String)> {
    let log = sandbox.read("home/progress.jsonl");
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    lines
        .filter(|line| line["event"] == "rated")
        .map(|line| (text(&line["lab"]), text(&line["rating"])))
        .collect()
}

/// Fills in the exported form with what the engine did.
fn perfect_answers(form: &str, marked: &Value) -> String {
    let mut verdicts = marked["verdicts"].as_array().unwrap().iter().peekable();
    let (mut step, mut lines) = ("", Vec::new());
    for line in form.lines() {
        if let Some(name) = line.strip_prefix('[') {
            step = name.trim_end_matches(']');
            lines.push(line.to_owned());
        } else if line.starts_with("question = ") {
            lines.push(line.to_owned());
        } else if line.starts_with("# rating") {
            lines.push("Rating = 'Some'".to_owned());
        } else if let Some((key, _)) = line.strip_prefix("# ").and_then(|line| line.split_once(" = ''"))
            && let Some(verdict) = verdicts.next_if(|verdict| verdict["step"] == step)
        {
            let actual = &verdict["actual"];
            let counts = actual
                .is_object()
                .then(|| json!(format!("{}/{}/{}", actual["add"], actual["change"], actual["destroy"])));
            lines.push(format!("{key} = {}", counts.as_ref().unwrap_or(actual)));
        }
    }
    lines.join("\r\n")
}

#[test]
fn an_exported_paper_is_the_same_for_everyone_holds_no_answer_and_can_be_marked() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    sandbox.run(&format!("{PAPER} --export set")).exits(0);
    other.run(&format!("{PAPER} --export set")).exits(0);
    let (paper, key) = (sandbox.read("set/paper.md"), sandbox.read("set/key.md"));
    assert_eq!(sandbox.read("set/answers.toml"), other.read("set/answers.toml"));
    assert_eq!(paper.split("## Question 3").next(), other.read("set/paper.md").split("## Question 3").next());
    assert!(
        paper.contains("## Question 4") && !paper.contains("expects these points") && !paper.contains("seed")
    );
    assert!(key.contains("An interviewer expects these points") && key.contains("**Follow-up:"));
    sandbox.run("quiz --seed 4 --export set").refuses(&["already exists"]);

    let blank = sandbox.run(&format!("{PAPER} --answers set/answers.toml --json")).exits(1).json();
    let kinds: Vec<&Value> =
        blank["questions"].as_array().unwrap().iter().map(|question| &question["kind"]).collect();
    assert_eq!(kinds, ["predict", "written", "review", "predict"]);
    assert_eq!(
        (&blank["score"]["correct"], &blank["verdicts"][0]["given"], &blank["written"]["unrated"]),
        (&json!(0), &json!(null), &json!(1))
    );
    assert!(!sandbox.path("home/progress.jsonl").exists());

    sandbox.write("right.toml", perfect_answers(&sandbox.read("set/answers.toml"), &blank));
    let marked = sandbox.run(&format!("{PAPER} --answers right.toml --json")).exits(0).json();
    assert_eq!(marked["score"]["correct"], blank["score"]["total"]);
    assert_eq!(marked["written"], json!({"points": 1, "total": 2, "unrated": 0}));
    for report in [&blank, &marked] {
        let labs: BTreeSet<&str> =
            report["next_labs"].as_array().unwrap().iter().map(|lab| lab["id"].as_str().unwrap()).collect();
        assert_eq!(labs.len(), 3);
        assert!(labs.iter().all(|lab| sandbox.progress(lab)["status"] == "new"));
    }
    let markdown = sandbox
        .run(&format!("{PAPER} --answers right.toml --markdown"))
        .exits(0)
        .prints("| concept | graded")
        .stdout;
    let (before, ending) = markdown.split_once("## Ready for a junior interview?").unwrap();
    assert!(before.trim_end().lines().last().unwrap().starts_with("3. `planlab run "));
    assert!(before.contains("Went well: ") && ending.contains("not calibrated on people"));

    let topics = |report: &Value, status: &str| -> Vec<Value> {
        let topics = report["readiness"]["topics"].as_array().unwrap().iter();
        topics.filter(|topic| topic["status"] == status).map(|topic| topic["score"].clone()).collect()
    };
    assert!(topics(&blank, "ready").is_empty() && !topics(&blank, "not_asked").is_empty());
    let ready = topics(&marked, "ready");
    assert!(!ready.is_empty() && ready.iter().all(|score| score["correct"].as_u64() >= Some(3)));
    assert_eq!(marked["readiness"]["calibrated"], false);
    assert_eq!(ratings(&sandbox)[0].1, "some");
}

#[test]
fn a_mistake_in_the_answers_is_named_and_nothing_is_recorded() {
    let sandbox = Sandbox::new();
    for (answers, parts) in [
        ("[q9]", ["bad.toml:1", "[q1] to [q4]"]),
        ("[q2]\nrating = \"great\"", ["bad.toml:2", "\"all\", \"some\" or \"none\""]),
        ("[q2]\nquestion = \"gone\"", ["bad.toml:2", "no written question with this id"]),
        ("[q2]\nquestion = 2", ["bad.toml:2", "as it was exported"]),
        ("[q3]\ndecision = \"approve\"\n[q4]\nactions.\"a.b\" = \"create\"", ["bad.toml:4", "is not asked"]),
    ] {
        sandbox.write("bad.toml", answers).run(&format!("{PAPER} --answers bad.toml")).refuses(&parts);
    }
    assert!(!sandbox.path("home/progress.jsonl").exists());
    sandbox.run("quiz").refuses(&["no terminal", "--answers"]);
    sandbox.run("quiz --minutes soon").refuses(&["like 20"]);
}

#[test]
fn a_round_gives_no_feedback_until_it_ends_and_then_reviews_every_answer() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("quiz --level junior --seed 3 --count 3");
    terminal
        .sees("3 questions, and no clock")
        .press("\r")
        .sees("1 of 3")
        .sees("[x]")
        .press("sxxxx")
        .sees("Enter submit")
        .press("\r");
    terminal.sees("2 of 3").sees("Answer aloud").press("Quite <b>sure").sees("> Quite <b>sure").press("\r");
    terminal
        .sees("3 of 3")
        .sees("read the diff")
        .press("p")
        .sees("[a] approve")
        .press("q")
        .sees("End the round now?")
        .press("\r")
        .sees("[a] approve");
    terminal.press("a\r").sees("That was the last question").press("\r");
    terminal.sees("Review · junior interview 1 of 3").sees("you said: not sure").press("\r");
    terminal.sees("Your notes: Quite <b>sure").sees("How many of the points").press("a");
    terminal.sees("Follow-up:").sees("Answer aloud").sees("show its answer");
    assert_eq!(ratings(&sandbox)[0].1, "all");
    terminal.press("\r").sees("Enter next").press("\r");
    terminal.sees("3 of 3").sees("decision").press("\r").exits(0);
    terminal.sees("Rated by yourself: 2 of 2 points").sees("Three labs to do next");
    terminal.sees("Ready for a junior interview?").sees("not calibrated on people");
    sandbox.run("drill --missed --list").exits(0).prints("planlab drill --count 1");
}

#[test]
fn the_clock_ends_the_round_with_no_key_pressed() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("quiz --level junior --seed 3 --count 3 --minutes 2s");
    terminal
        .sees("0:02 on the clock")
        .press("\r")
        .sees(" left")
        .sees("Time is up")
        .sees("written answers are not rated")
        .press("w")
        .sees("2 of 3")
        .sees("How many of the points")
        .press("q")
        .exits(0);
    terminal.sees("Time ran out").sees("Graded by the engine: 0 of");
}

#[test]
fn the_written_questions_are_whole_have_a_real_step_or_checked_pages_and_need_no_engine() {
    let sandbox = Sandbox::without_engine();
    let labs = sandbox.run("list --json").exits(0).json()["labs"].as_array().unwrap().clone();
    let questions =
        sandbox.run("quiz --study --json").exits(0).json()["questions"].as_array().unwrap().clone();
    let distinct =
        |key: &str| questions.iter().map(|question| question[key].as_str()).collect::<BTreeSet<_>>().len();
    assert!(questions.len() >= 100 && distinct("id") == questions.len());
    assert!(questions.iter().filter(|question| question["level"] == "senior").count() >= 35);
    assert_eq!((distinct("group"), distinct("level")), (3, 3));
    let checked = std::fs::read_to_string(repository().join("tests/checked-links.txt")).unwrap();
    for question in &questions {
        let docs = question["docs"].as_array().unwrap();
        assert_eq!(question["lab"].is_string(), docs.is_empty(), "give `lab` or `docs`: {question}");
        assert_eq!(question["not_run"], !docs.is_empty());
        assert!(question["points"][2].is_string(), "{question}");
        if !docs.is_empty() {
            assert!(question["step"].is_null(), "{question}");
            assert!(docs.iter().all(|url| checked.lines().any(|line| url == line)), "{question}");
            continue;
        }
        let lab =
            labs.iter().find(|lab| lab["id"] == question["lab"]).unwrap_or_else(|| panic!("{question}"));
        assert!(
            question["step"].is_null() || lab["steps"].as_array().unwrap().contains(&question["step"]),
            "{question}"
        );
    }

    let mut terminal = sandbox.terminal("quiz --study --group depth --level senior --count 2");
    terminal.sees("Technical depth · senior").sees("1 of 2").sees("Answer aloud");
    assert!(!terminal.words().contains("expects these points"));
    terminal
        .press("\r")
        .sees("An interviewer expects these points")
        .press("\r")
        .sees("Follow-up:")
        .press("\r\r")
        .sees("2 of 2")
        .press("q")
        .exits(0);
}

#[test]
fn study_starts_with_what_is_due_on_another_machine_and_says_when_it_comes_back() {
    let (first, sandbox) = (Sandbox::without_engine(), Sandbox::without_engine());
    let mut terminal = first.terminal("quiz --study --subject fmt");
    terminal.sees("1 of 1").press("\r").sees("How many of the points").press("n").sees("Follow-up:");
    assert!(!terminal.words().contains("Not necessarily"));
    terminal.press("\r").sees("Not necessarily").press("\r").exits(0);
    terminal.sees("You rated 1 written question").sees("none tomorrow");

    let mut old: Value = serde_json::from_str(&first.read("home/progress.jsonl")).unwrap();
    old["at"] = json!(old["at"].as_u64().unwrap() - 5 * 24 * 60 * 60);
    let gone = old.to_string().replace("written/formatting", "written/gone");
    first
        .write("home/progress.jsonl", format!("{old}\n{gone}\n"))
        .run("progress --export mine.json")
        .exits(0);
    let untouched = sandbox.run("progress --json").exits(0).json();
    sandbox.write("mine.json", first.read("mine.json")).run("progress --import mine.json").exits(0);
    let imported = sandbox.run("progress --json").exits(0);
    assert!(!imported.stderr.contains("passed over"));
    for part in ["labs", "concepts"] {
        assert!(untouched[part].is_array() && imported.json()[part] == untouched[part], "{part}");
    }

    let mut terminal = sandbox.terminal("quiz --study");
    terminal.sees("due again. Last time you made none").press("\r").sees("How many").press("a");
    terminal.sees("Follow-up:").press("q").exits(0).sees("So far you have rated 1 question,");
    assert_eq!(ratings(&sandbox)[2], ("written/formatting".to_owned(), "all".to_owned()));
}

#[test]
fn study_finds_a_subject_and_marks_both_answers_of_a_question_that_is_not_run() {
    let sandbox = Sandbox::without_engine();
    let found = |flags: &str| -> Vec<Value> {
        let document = sandbox.run(&format!("quiz --study --json {flags}")).exits(0).json();
        document["questions"].as_array().unwrap().iter().map(|question| question["id"].clone()).collect()
    };
    let on_locks = found("--subject LOCK");
    assert!(on_locks.contains(&json!("why-lock")) && on_locks.contains(&json!("dependency-lock-file")));
    assert!(!on_locks.contains(&json!("deleting-a-block")));
    let on_for_each = found("--subject for_each");
    assert!(on_for_each.contains(&json!("unknown-keys")) && !on_for_each.contains(&json!("hcp-runs")));
    assert_eq!(found("--subject hcp --level junior --group concepts"), ["hcp-workspaces"]);
    sandbox.run("quiz --study --subject zebra").refuses(&["no written question", "Policy as code"]);
    sandbox.run("quiz --study --subject fmt --level senior").refuses(&["another level"]);

    let page = "https://developer.hashicorp.com/terraform/cli/commands/fmt";
    sandbox.run("quiz --study --subject fmt").exits(0).prints(MARK).prints(page);
    let mut terminal = sandbox.terminal("quiz --study --subject fmt");
    terminal.sees("1 of 1").press("\r").sees("expects these points").sees(MARK).sees(page);
    terminal.press("\r\r").sees("Not necessarily").sees(MARK).sees(page).press("q").exits(0);
}

#[test]
fn a_question_that_is_not_run_is_marked_in_the_paper_the_key_and_each_report() {
    let sandbox = Sandbox::new();
    // Which seed asks such a question changes as the bank grows.
    let (paper, folder) = (0..40)
        .map(|seed| (format!("quiz --level junior --seed {seed} --count 2"), format!("set{seed}")))
        .find(|(paper, folder)| {
            sandbox.run(&format!("{paper} --export {folder}")).exits(0);
            sandbox.read(&format!("{folder}/key.md")).contains("Checked against: <https://")
        })
        .expect("some seed asks a question that is not run");
    let sheet = sandbox.read(&format!("{folder}/paper.md"));
    assert!(sheet.contains("Not run by planlab.") && !sheet.contains("https://"));

    sandbox.write("a.toml", sandbox.read(&format!("{folder}/answers.toml")) + "rating = 'none'");
    let mark = |flags: &str| sandbox.run(&format!("{paper} --answers a.toml {flags}")).exits(1);
    let marked = mark("--json").json();
    let row = &marked["questions"][1];
    assert_eq!((&row["not_run"], &row["rating"]), (&json!(true), &json!("none")));
    assert_eq!(marked["next_labs"].as_array().unwrap().len(), 3);
    mark("--markdown")
        .prints("**Not run by planlab.** Checked against:")
        .prints(row["docs"][0].as_str().unwrap());
    // It is under the answer, and again in the report.
    assert_eq!(mark("").stdout.matches("Checked").count(), 2);
}

#[test]
fn a_rating_is_for_the_question_that_the_file_names_or_that_the_seed_first_gave() {
    let sandbox = Sandbox::new();
    let rated = |answers: &str| {
        let ran = sandbox
            .write("a.toml", answers)
            .run("quiz --level junior --seed 3 --count 2 --answers a.toml --json")
            .exits(1);
        let row = ran.json()["questions"][1].clone();
        assert_eq!(row["rating"], "all");
        (row["id"].clone(), ran.stderr.contains("earlier releases"))
    };
    assert_eq!(rated("[q2]\nrating = 'all'"), (json!("emergency-resize"), true));
    assert_eq!(rated("[q2]\nquestion = 'Formatting'\nrating = 'all'"), (json!("formatting"), false));
}

#[test]
fn a_good_senior_paper_moves_the_start_and_a_later_poor_one_takes_nothing_away() {
    let (sandbox, paper) = (Sandbox::new(), "quiz --level senior --seed 42");
    sandbox.run(&format!("{paper} --export set")).exits(0);
    let form = sandbox.read("set/answers.toml");
    let form = form.split("[review]").next().unwrap();
    let blank = sandbox
        .write("blank.toml", form)
        .run(&format!("{paper} --answers blank.toml --json"))
        .exits(1)
        .json();
    assert_eq!(blank["placement"], Value::Null);

    sandbox.write("good.toml", perfect_answers(form, &blank));
    sandbox.run(&format!("{paper} --answers good.toml")).exits(0).prints("The course now passes over");
    let progress = sandbox.run("progress --json").json();
    let known = |lab: &str| sandbox.progress(lab)["known"] == true;
    assert!(known("first-plan") && known("rename") && !known("workspaces") && !known("incident-one-tag"));
    assert_eq!(progress["next"]["lab"], progress["placement"]["start"]);
    assert_eq!(
        sandbox.run("drill --list --json --concept summary").json()["drills"][0]["difficulty"],
        "hard"
    );

    let unsure =
        form.lines().map(|line| match line.strip_prefix("# ").and_then(|line| line.split_once(" = ''")) {
            Some((key, _)) if !["rating", "culprit", "rule"].contains(&key) => {
                format!("{key} = 'not-sure'\n")
            }
            _ => format!("{line}\n"),
        });
    sandbox
        .write("poor.toml", unsure.collect::<String>())
        .run(&format!("{paper} --answers poor.toml"))
        .exits(1);
    assert_eq!(sandbox.run("progress --json").json()["placement"], progress["placement"]);
}
