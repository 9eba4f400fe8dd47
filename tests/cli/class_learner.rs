//! What a learner's page says of their own steps, and who counts as one learner.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::class::{Seat, release_day, words};

fn looks_at(seat: &Seat, spot: &str) -> String {
    words(&seat.get(&format!("/api/learner/view?at={spot}")).ok().page())
}

#[test]
fn a_learner_looks_back_only_at_what_the_class_has_reached_and_revealed() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("two-consumers");
    let learner = host.join("one");
    host.go(1);
    learner.answer(1, 0, &release_day("replace")).ok();
    host.go(4).go(2);

    let left = looks_at(&learner, "1");
    assert!(left.contains("has not been revealed") && left.contains("A question is open now"), "{left}");
    assert!(!["Right answer", "✗", "Run on the host"].iter().any(|secret| left.contains(secret)), "{left}");
    assert!(!learner.page().contains("partly right"));
    // The class skipped the first of these, and was on the third only by mistake.
    for spot in ["0", "3", "4", "99", "end", "-1"] {
        assert_eq!(looks_at(&learner, spot), words(&learner.page()), "{spot}");
    }

    host.go(1).order(&json!({"do": "reveal", "stop": 1})).go(2);
    let verdict = "dashboard ✗ You said: -/+ replace Right answer: ~ update in place";
    assert!(looks_at(&learner, "1").contains(verdict), "{}", looks_at(&learner, "1"));
    host.order(&json!({"do": "end", "on": true}));
    assert!(looks_at(&learner, "1").contains(verdict));
    assert!(looks_at(&host.learner("one"), "2").contains("has not been revealed"));
}

#[test]
fn wrong_answers_earn_no_tick_and_another_tab_hears_of_them() {
    let sandbox = Sandbox::new();
    let agenda =
        "format = 1\ntitle = 'Days'\n[[item]]\nlab = 'summary-line'\nsteps = ['monday', 'wednesday']";
    let host = sandbox.write("days.toml", agenda).host("--self-paced --agenda days.toml");
    let learner = host.join("one");
    for stop in 0..2 {
        learner.open(stop).answer(stop, 0, &json!({"summary": "9/9/9"})).ok();
    }
    let menu = learner.act(&json!({"do": "open", "stop": null})).ok().page();
    assert!(words(&menu).contains("2 of 2 steps answered · 0 of 2 answers right"), "{menu}");
    assert!(!menu.contains('✓') && menu.matches("none right\" title").count() == 2, "{menu}");

    // Every step has been run by now, so nothing but the answer itself can wake this stream.
    let late = host.join("two");
    let mut other_tab = late.open(0).events();
    other_tab.event_with("Check my answer");
    late.answer(0, 0, &json!({"summary": "9/9/9"})).ok();
    other_tab.event_with("0 of 1 right");
}

#[test]
fn two_spellings_of_a_name_are_one_learner_and_an_older_journal_keeps_both() {
    let (composed, decomposed) = ("Zo\u{eb}", "Zoe\u{308}");
    let sandbox = Sandbox::new();
    let host = sandbox.host("summary-line");
    host.join(decomposed).sees(composed);
    for name in [composed, "ZOE\u{308}", "\u{ff3a}o\u{eb}"] {
        host.learner(name).join(host.text("code"), name).refused(409, "Somebody has that name");
    }

    host.join("second");
    let journal = host.text("journal").to_owned();
    host.kill();
    let older =
        std::fs::read_to_string(&journal).unwrap().replace("\"second\"", &format!("\"{decomposed}\""));
    std::fs::write(journal, older).unwrap();
    let host = sandbox.host("--resume");
    host.learner(decomposed).sees(composed);
    host.learner("second").sees(decomposed);
    host.order(&json!({"do": "release", "learner": 2}));
    host.learner("new browser").join(host.text("code"), composed).ok();
    assert_eq!(host.events("joined").pop().unwrap()["learner"], 2);
}
