//! A class that reviews a plan with too many objects to list.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::class::{Host, Seat, words};

const DATABASE: &str = "module.database.terraform_data.main";

fn block(culprit: &str) -> Value {
    json!({"decision": "block", "culprit": culprit, "rule": "no-surprises"})
}

/// Without the places at which a long address may wrap.
fn text_of(seat: &Seat) -> String {
    words(&seat.page().replace("<wbr>", ""))
}

fn turn(host: &Host, page: usize) -> String {
    text_of(&host.order(&json!({"do": "turn", "stop": 0, "page": page})).projector())
}

fn the_instructor_pages_through_all_of_it(host: &Host) {
    let overview = text_of(host.projector().sees("no-surprises").sees("Diff (2 files) · Plan ("));
    assert!(!overview.contains("terraform_data"), "{overview}");
    let mut shown = String::new();
    for page in 1.. {
        shown += &turn(host, page);
        // The line is under every page, and at the end of the last.
        if shown.matches("Plan: 1 to add, 31 to change, 1 to destroy").count() > page {
            host.control()
                .act(&json!({"do": "turn", "stop": 0, "page": page + 1}))
                .refused(400, "no such page");
            break;
        }
    }
    assert!(shown.contains("Diff, page 1 of") && shown.contains("modules/service/main.tf"));
    assert_eq!(
        shown.matches(" resource &quot;terraform_data&quot; ").count(),
        32 + 1,
        "the diff has one too"
    );
}

#[test]
fn a_room_finds_the_culprit_and_then_the_edit() {
    let sandbox = Sandbox::new();
    let host = sandbox.host_long_plan();
    let learner = host.go(0).join("first");
    let page = learner.sees("Plan: 1 to add, 31 to change").sees("Nothing is &lt;b&gt;replaced").page();
    assert!(
        page.contains(&format!("data-answer=\"{DATABASE}\"")) && !page.contains("The path from the edit")
    );
    assert_eq!(page.matches("name=\"culprit\"").count(), 1, "it is one box, and no list");
    the_instructor_pages_through_all_of_it(&host);

    learner.answer(0, 0, &block("nowhere")).refused(400, "Nothing matches");
    learner.answer(0, 0, &block("cart")).refused(400, "has 4 matches");
    learner.answer(0, 0, &block("Database MAIN")).ok();
    assert_eq!(host.events("answered")[0]["ballot"]["given"]["culprit"], DATABASE);
    let others =
        ["stock queue", "stock queue", "backup", "backup", "cart alarm", "cart alarm", "command", "command"];
    for (number, culprit) in others.into_iter().chain(["not sure", "mail alarm"]).enumerate() {
        host.join(&format!("other {number}")).answer(0, 0, &block(culprit)).ok();
    }
    let votes = text_of(&host.order(&json!({"do": "close", "stop": 0, "round": 0})).projector());
    assert!(votes.contains("the command 2 3 other answers 3") && !votes.contains(DATABASE), "{votes}");
    let result = text_of(&host.order(&json!({"do": "reveal", "stop": 0})).projector());
    assert!(result.contains(&format!("✓ {DATABASE} 1 2 other answers 2")), "{result}");
    assert!(result.contains("must be replaced") && !result.contains("billing"), "{result}");
    for seat in [&host.projector(), learner.sees("3 of 3 right").sees("The whole plan")] {
        assert!(
            !seat.sees("Where it is: line").page().contains("The path from"),
            "the next step asks for it"
        );
    }

    host.go(1).order(&json!({"do": "hands", "stop": 1, "round": 0, "fields": {"0.1": "5"}}));
    assert!(!host.projector().sees("main.tf:15").page().contains("prefix ="));
    host.order(&json!({"do": "reveal", "stop": 1})).projector().sees("✓ main.tf:2 prefix =");
    for seat in [&host.projector(), &learner] {
        seat.sees("The path from the edit").sees("the edit at main.tf:2");
    }

    host.kill();
    sandbox.run("report --out results").exits(0);
    let report = sandbox.read("results/by-question.csv");
    assert!(
        report.lines().any(|row| row.contains(r#""culprit",11,1,"#) && row.contains(DATABASE)),
        "{report}"
    );
}
