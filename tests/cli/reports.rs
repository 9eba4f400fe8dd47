//! `report`, on a class and on handed-in exports.

use serde_json::json;

use crate::support::class::release_day;
use crate::support::{Sandbox, repository};

#[test]
fn a_class_becomes_csv_json_and_a_page_in_which_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.run("report").refuses(&["no class has been hosted"]);
    let host = sandbox.host("two-consumers");
    host.go(1);
    for (name, dashboard) in
        [("=1+1", "replace"), ("<b>x</b>, \"y\"", "replace"), ("00123", "no-op"), ("right", "update")]
    {
        host.join(name).answer(1, 0, &release_day(dashboard)).ok();
    }
    let document = sandbox.run("report --out out --json").exits(0).json();
    let topic = "How one replacement causes other changes";
    assert!(
        ["by-question.csv", "report.html"]
            .iter()
            .all(|file| sandbox.read(&format!("out/{file}")).contains(topic))
    );
    assert_eq!(
        document["questions"][0],
        json!({"pack": "planlab", "lab": "two-consumers", "step": "release", "question": "action terraform_data.dashboard", "topic": topic,
               "answered": 4, "right_first": 1, "right_last": 1, "right_answer": "update", "commonest_wrong": {"answer": "replace", "count": 2},
               "concept": "cascades",
               "words": {"place": "“Release day”, step 2", "asked": "What does the plan do to `terraform_data.dashboard`?", "right_answer": "~ update in place", "commonest_wrong": "-/+ replace"}})
    );
    assert_eq!(
        document["concepts"],
        json!([{"id": "cascades", "title": "Changes through references", "lab": "two-consumers", "topic": topic, "learners": 4, "learners_who_missed": 3, "answered": 16, "right_first": 13, "right_last": 13}])
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&sandbox.read("out/report.json")).unwrap(),
        document
    );
    let learners = sandbox.read("out/by-learner.csv");
    for row in [
        "\"'=1+1\",1,4,3,75,3,0,\"cascades\"",
        "\"'00123\",1",
        "\"<b>x</b>, \"\"y\"\"\",1",
        "\"right\",1,4,4,100,4,0,\"\"",
    ] {
        assert!(learners.contains(&format!("\n{row}")), "no {row} in {learners}");
    }
    let page = sandbox.read("out/report.html");
    assert!(
        page.contains("&lt;b&gt;x")
            && !["<b>", "<script", "src=", "<link"].iter().any(|live| page.contains(live))
    );

    host.join("later");
    sandbox.run(&format!("report {} --out out", host.text("code"))).refuses(&["already exists", "--replace"]);
    sandbox.run(&format!("report {} --out out --replace", host.text("class"))).exits(0).prints("5 learners");
    assert_eq!(sandbox.run("report --list --json").json()["classes"][0]["learners"], 5);
}

#[test]
fn a_folder_of_exports_counts_each_learner_once_and_names_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    let solution = std::fs::read_to_string(repository().join("solutions/first-plan/answers.toml")).unwrap();
    sandbox
        .write("wrong.toml", solution.replacen("\"create\"", "\"no-op\"", 1))
        .write("right.toml", solution);
    sandbox.run("run first-plan --answers wrong.toml").exits(1);
    sandbox.run("progress --export in/monday.json --name 'Learner One'").exits(0);
    sandbox.run("run first-plan --answers right.toml").exits(0);
    sandbox.run("progress --export in/tuesday.json --name 'learner one'").exits(0);
    let export = sandbox.read("in/tuesday.json");
    (sandbox.write("in/cut.json", &export[..200]).write("in/.DS_Store", "x")).write(
        "in/old log.jsonl",
        std::fs::read(repository().join("tests/fixtures/progress-1.jsonl")).unwrap(),
    );

    let ran = sandbox.run("report in --json").exits(0);
    let (document, learner) = (ran.json(), &ran.json()["learners"][0]);
    assert_eq!(document["learners"].as_array().unwrap().len(), 2);
    assert_eq!((&learner["source"], &learner["steps"]), (&json!("tuesday.json"), &json!(4)));
    assert_eq!(learner["right_first"].as_u64().unwrap() + 1, learner["right_last"].as_u64().unwrap());
    assert_eq!(document["learners"][1]["name"], "old log");
    assert!(
        ran.stderr.contains("cut.json is an export that is cut short")
            && ran.stderr.contains("all of in/monday.json is in")
    );
    assert_eq!(document["notes"].as_array().unwrap().len(), 2);

    sandbox.run("report in/cut.json").refuses(&["cut short"]);
    sandbox.write("other/notes.txt", "hello").run("report other").refuses(&["holds no export", "--export"]);
    sandbox.run("report nowhere").refuses(&["not a file, a folder or a class"]);
}

#[test]
fn exports_with_one_file_name_are_told_apart_by_folder() {
    let sandbox = Sandbox::new();
    for (file, times) in [
        ("one/mine.json", &[1, 2][..]),
        ("two/mine.json", &[2, 3]),
        ("same-as-two/mine.json", &[2, 3]),
        ("nothing-yet/mine.json", &[]),
        ("week-1/third.json", &[7]),
        ("week-2/third.json", &[7, 8]),
    ] {
        let record =
            |at| json!({"format": 1, "at": at, "pack": "planlab", "lab": "destroy", "event": "reset"});
        let records: Vec<_> = times.iter().map(record).collect();
        let export = json!({"format": 1, "kind": "planlab-progress", "records": records});
        sandbox.write(&format!("in/{file}"), export.to_string());
    }
    let column = |document: &serde_json::Value, key: &str| -> serde_json::Value {
        document["learners"].as_array().unwrap().iter().map(|learner| learner[key].clone()).collect()
    };

    let all = sandbox.run("report in --json").exits(0).json();
    assert_eq!(
        column(&all, "name"),
        json!(["nothing-yet/mine", "one/mine", "same-as-two/mine", "third", "two/mine"])
    );
    assert_eq!(all["notes"], json!(["left out: all of in/week-1/third.json is in in/week-2/third.json"]));
    let two = sandbox.run_in("in/one", "report mine.json ../two/mine.json ../one/mine.json --json").exits(0);
    assert_eq!(column(&two.json(), "source"), json!(["one/mine.json", "two/mine.json"]));
}

/// A lab, a step, and for each answer its concept and whether it was right.
type Attempt<'a> = (&'a str, &'a str, &'a [(&'a str, bool)]);

fn export(name: &str, steps: &[Attempt]) -> String {
    let record = |(lab, step, answers): &Attempt| {
        let mark = |(number, (concept, correct)): (usize, &(&str, bool))| json!({"kind": "action", "subject": format!("terraform_data.r{number}"), "given": if *correct { "no-op" } else { "update" }, "actual": "no-op", "correct": correct, "concepts": [concept]});
        let marks: Vec<_> = answers.iter().enumerate().map(mark).collect();
        json!({"format": 1, "at": 1, "pack": "planlab", "lab": lab, "event": "attempted", "step": step, "attempt": "first", "scripted": false, "engine": "", "verdicts": marks})
    };
    json!({"format": 1, "kind": "planlab-progress", "name": name, "records": steps.iter().map(record).collect::<Vec<_>>()}).to_string()
}

#[test]
fn it_opens_with_what_most_people_missed_in_words_and_not_with_a_stray_answer() {
    let sandbox = Sandbox::without_engine();
    for number in 0..14 {
        let shared = [
            ("moved", false),
            ("moved", true),
            ("moved", true),
            ("moved", true),
            ("count", number > 4),
            ("drift", true),
        ];
        let stray: &[_] =
            if number == 0 { &[("state", false), ("target", false), ("target", false)] } else { &[] };
        sandbox.write(
            &format!("in/{number}.json"),
            export(&format!("L{number}"), &[("drill/a/b", "plan", &shared), ("drill/c/d", "plan", stray)]),
        );
    }
    assert_eq!(sandbox.run("report in --json").json()["teach_again"], json!(["moved", "count", "target"]));
    let summary =
        sandbox.run("report in --out out").exits(0).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    let opening = "Three things to teach again 1. Renames and moved blocks planlab host rename \
        0 of 14 learners had it all right. 42 of 56 answers right. a drill: What does the plan do to `terraform_data.r0`? \
        0 of 14 right. The right answer: no change. 14 said: ~ update in place.";
    assert!(summary.contains(opening), "{summary}");
    let page = sandbox.read("out/report.html");
    assert!(
        page.find("Three things to teach again") < page.find("<table")
            && !page.contains("action terraform_data")
    );
}

#[test]
fn someone_who_attends_and_hands_in_counts_once_and_a_note_says_so() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("two-consumers");
    host.go(1);
    host.join("Zo\u{eb}").answer(1, 0, &release_day("replace")).ok();
    let steps =
        [("two-consumers", "release", &[("cascades", true)][..]), ("rename", "rename", &[("moved", true)])];
    sandbox.write("in/a.json", export("ZOE\u{308}", &steps)).write("in/b.json", export("Absent", &steps));
    let report = sandbox.run(&format!("report {} in --json", host.text("code"))).exits(0).json();
    let [absent, both] = &report["learners"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (&absent["name"], &both["steps"], &both["answered"], &both["right_first"]),
        (&json!("Absent"), &json!(2), &json!(5), &json!(4))
    );
    let notes = report["notes"].to_string();
    assert!(
        notes.contains("counted once") && notes.contains("Zo\u{eb}") && notes.contains("in no class"),
        "{notes}"
    );
}
