use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

const LAB: &str = "pack/labs/basics/replacement";

fn captured() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack_of("basics/replacement").write("book/examples/greeting.sh", "ls \"$ROOT/pack\"\n");
    sandbox.run("book capture book --pack pack --trust").exits(0);
    sandbox
}

fn build(sandbox: &Sandbox, page: &str) -> Ran {
    let chapter =
        json!({"name": "Basics", "content": page, "number": [1], "sub_items": [], "path": "basics.md"});
    let input = json!([{"root": sandbox.path("book")}, {"items": [{"Chapter": chapter}, "Separator"]}]);
    let mut command = assert_cmd::Command::from_std(sandbox.command("book preprocess --pack pack"));
    let output = command.write_stdin(input.to_string()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn a_capture_is_the_same_each_time_until_the_run_differs() {
    let sandbox = captured();
    let check = || sandbox.run("book capture book --check --pack pack --trust");
    assert!(sandbox.read("book/captures/labs/replacement.txt").contains("\"<id 1>\" -> (known after apply)"));
    sandbox.edit(&format!("{LAB}/lesson.md"), "### Why\n", "### Why\n\nNew words.\n");
    check().exits(0);

    sandbox.edit("book/captures/labs/replacement.txt", "must be replaced", "will be replaced");
    sandbox.write("book/examples/greeting.sh", "echo changed\n");
    let said = check().exits(1).stderr;
    for part in ["must be replaced", "+changed", "out of date"] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(sandbox.read("book/captures/greeting.txt"), "labs\nsolutions\n");
}

#[test]
fn a_labs_page_is_its_lesson_with_the_answers_folded() {
    let sandbox = captured();
    sandbox.edit(&format!("{LAB}/lesson.md"), "### Why\n", "### Why\n\nNew words.\n");
    let book: Value =
        serde_json::from_str(&build(&sandbox, "{{#labs basics}}\n{{#capture greeting}}").exits(0).stdout)
            .unwrap();
    let chapter = &book["items"][0]["Chapter"];
    assert!(
        chapter["content"]
            .as_str()
            .unwrap()
            .contains("(labs/replacement.md) | `replacement` | predict |\nlabs\n")
    );

    let page = chapter["sub_items"][0]["Chapter"]["content"].as_str().unwrap();
    let (question, answer) = page.split_once("<summary>Answer</summary>").unwrap();
    for part in ["New words.", "must be replaced", "replace_paths"] {
        assert!(answer.contains(part) && !question.contains(part), "{part}");
    }
    assert!(question.contains("What does the plan do to"));
}

#[test]
fn hcl_edits_and_plans_get_planlabs_tones_and_other_blocks_stay() {
    let page = "{{#labs basics}}\n\n```hcl\na = \"<b>\"\n\nb = 1\n```\n\n```sh\nls\n```\n\n\
        ```diff\n── a.tf\n   5 +   e = \"x\"\n```\n\n```plan\n  + a = 1\n```\nEnd";
    let book: Value = serde_json::from_str(&build(&captured(), page).exits(0).stdout).unwrap();
    let page = book["items"][0]["Chapter"]["content"].as_str().unwrap();
    for part in [
        "&quot;&lt;b&gt;&quot;</span>&#10;&#10;b",
        "```sh\nls\n```",
        ">&quot;x&quot;</span>",
        "+ a</span>",
        "\n\nEnd",
    ] {
        assert!(page.contains(part), "{part}\n{page}");
    }
}

#[test]
fn a_page_cannot_type_its_output_or_cite_what_was_not_captured() {
    let sandbox = captured();
    let pages = [
        ("{{#labs basics}}\n```text\nPlan: 1 to add\n```", "typed output"),
        ("{{#labs basics}}\n```json\n{}\n```", "typed output"),
        ("{{#capture replacement nowhere output}}", "names nothing"),
        ("{{#capture farewell}}", "farewell.txt is missing"),
        ("# Basics", "no chapter has the track `basics`"),
    ];
    for (page, message) in pages {
        build(&sandbox, page).refuses(&[message]);
    }
}

/// Only the letters and digits, since Markdown and a terminal punctuate and wrap the same words differently.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

#[test]
fn the_stored_mark_and_correction_for_each_choice_are_the_terminals() {
    let sandbox = captured();
    let capture = sandbox.read("book/captures/labs/replacement.txt");
    let marks = capture.split("=== upgrade marks\n").nth(1).unwrap().split("\n===").next().unwrap();
    let lines: Vec<Value> = marks.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let question = &lines[0]["question"];
    assert_eq!(question["id"], "action terraform_data.server");
    let outcomes: Vec<&Value> = lines[1..].iter().map_while(|line| line.get("outcome")).collect();

    let choices =
        question["choices"].as_array().unwrap().iter().map(|choice| choice["value"].as_str().unwrap());
    for answer in choices.chain(["not-sure"]) {
        let is_for_it = |outcome: &&&Value| {
            outcome["when"].as_array().is_some_and(|when| when.contains(&json!([answer])))
        };
        let otherwise = outcomes.iter().find(|outcome| outcome["when"].is_null());
        let stored = outcomes.iter().find(is_for_it).or(otherwise).unwrap();
        let remark = stored["remark"].as_str().unwrap();

        sandbox
            .write("answers.toml", format!("[upgrade.actions]\n\"terraform_data.server\" = \"{answer}\"\n"));
        let printed = sandbox.run("run replacement --answers answers.toml --pack pack").stdout;
        let printed = printed.split("── ").nth(1).unwrap();
        assert_eq!(stored["is_right"], printed.contains("✔ server"), "{answer}\n{printed}");
        assert_eq!(stored["is_right"], remark.is_empty(), "{answer}");
        assert!(letters(printed).contains(&letters(remark)), "{answer}: {remark}\n{printed}");
    }
}
