//! A class that the instructor leads.

use serde_json::json;

use crate::support::Sandbox;
use crate::support::class::{release_day, words};

#[test]
fn a_room_votes_discusses_votes_again_and_each_sees_their_own_verdict() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("two-consumers");
    let [first, second, absent] = ["first", "second", "absent"].map(|name| host.join(name));
    let (projector, mut events) = (host.projector(), first.events());
    projector.sees("3 joined").sees(host.text("code"));
    host.go(1);
    events.event_with("you release a new version");

    first.answer(1, 0, &release_day("no-op")).ok();
    first.answer(1, 0, &release_day("replace")).ok();
    second.answer(1, 0, &release_day("replace")).ok();
    projector.sees("2 of 3 have answered");
    assert!(!projector.page().contains("spread\""), "the spread waits for the vote to close");
    host.order(&json!({"do": "close", "stop": 1, "round": 0}));
    projector.sees("dashboard -/+ replace 2 image");
    absent.answer(1, 0, &release_day("update")).refused(409, "had closed");

    host.order(&json!({"do": "vote", "stop": 1, "round": 1}));
    first.sees("vote again").answer(1, 1, &release_day("update")).ok();
    projector.sees("1 of 3 have voted again");
    host.order(&json!({"do": "reveal", "stop": 1}));
    events.event_with("4 of 4 right");
    first.sees("Your first vote had 3 of 4 right");
    second
        .sees("3 of 4 right")
        .sees("An unknown value forces replacement only in an argument that cannot change in place");
    absent.sees("You did not answer this one").sees("dashboard: ~ update in place");
    host.join("late").sees("Plan: 2 to add, 1 to change, 2 to destroy.");
    projector
        .sees("id unknown → input ~ dashboard is updated in place")
        .sees("~ update in place 1 of 2 right");
    host.order(&json!({"do": "show", "stop": 1, "panel": "why"}));
    projector
        .sees("✓ ~ update in place 1 was 0 ✗ -/+ replace 1 was 2")
        .sees("If you said “-/+ replace” for dashboard");

    host.go(2).order(&json!({"do": "end", "on": true}));
    second.sees("3 of 4 answers right").sees("planlab run two-consumers");
}

/// Two packs that differ only in what the engine does with a file that no page shows.
#[test]
fn before_the_reveal_every_page_is_the_same_whatever_the_right_answer_is() {
    let pages = ["small", "large"].map(|size| {
        let sandbox = Sandbox::new();
        let resource = |input: &str| format!("resource \"terraform_data\" \"web\" {{ input = {input} }}");
        (sandbox.write("pack/labs/pack.toml", "format = 1\nname = \"p\""))
            .write("pack/labs/t/giveaway/start/main.tf", resource("file(\"size.txt\")"))
            .write("pack/labs/t/giveaway/start/size.txt", size)
            .write(
                "pack/labs/t/giveaway/start/terraform.tfstate",
                include_str!("../fixtures/small-web.tfstate"),
            )
            .write(
                "pack/labs/t/giveaway/lab.toml",
                "title = \"T\"\n[[step]]\nname = \"s\"\nrun = [\"plan\"]\nask = [\"action\"]",
            )
            .write(
                "pack/labs/t/giveaway/lesson.md",
                "## s\nStory.\n### Why\nSECRET-WHY\n## recap\nSECRET-RECAP",
            )
            .write(
                "agenda.toml",
                "format = 1\ntitle = \"A\"\n[[item]]\nlab = \"giveaway\"\ndebrief = \"SECRET-DEBRIEF\"",
            );
        let host = sandbox.host("--pack pack --agenda agenda.toml");
        let learner = host.join("one");
        let look = || {
            let all = [&learner, &host.projector(), &host.control()]
                .map(crate::support::class::Seat::page)
                .concat();
            words(&all)
                .replace(host.text("code"), "")
                .replace(host.port(), "")
                .replace(host.text("class"), "")
        };
        host.go(0);
        let mut before = vec![look()];
        before
            .push(words(&learner.answer(0, 0, &json!({"action terraform_data.web": "update"})).ok().page()));
        for order in [
            json!({"do": "close", "stop": 0, "round": 0}),
            json!({"do": "show", "stop": 0, "panel": "why"}),
            json!({"do": "end", "on": true}),
        ] {
            host.order(&order);
            before.push(look().replace(&host.text("code").to_lowercase(), ""));
        }
        host.go(0).order(&json!({"do": "reveal", "stop": 0}));
        assert!(!before.concat().contains("SECRET") && !before.concat().contains("giveaway"));
        assert!(
            ["SECRET-WHY", "SECRET-RECAP", "SECRET-DEBRIEF"].iter().all(|secret| look().contains(secret))
        );
        (before, words(&learner.page()))
    });
    assert_eq!(pages[0].0, pages[1].0);
    assert!(pages[0].1.contains("0 of 1 right") && pages[1].1.contains("1 of 1 right"));
}

#[test]
fn a_summary_and_a_review_are_answered_and_marked() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("summary-line review-checklist");
    let learner = host.join("one");
    host.go(0);
    learner.answer(0, 0, &json!({"summary": "1/1"})).refused(400, "all three numbers");
    learner.answer(0, 0, &json!({"summary": "1/1/0"})).ok();
    host.order(&json!({"do": "reveal", "stop": 0}));
    learner.sees("You said: 1 to add, 1 to change, 0 to destroy");

    host.go(4);
    learner
        .sees("The team's review rules")
        .answer(4, 0, &json!({"decision": "block"}))
        .refused(400, "what to block");
    learner.answer(4, 0, &json!({"decision": "approve", "culprit": "the command"})).ok();
    host.order(&json!({"do": "reveal", "stop": 4}));
    learner.sees("1 of 1 right");
    host.go(5);
    learner.answer(5, 0, &json!({"decision": "approve"})).ok();
    host.order(&json!({"do": "reveal", "stop": 5}));
    learner.sees("0 of 3 right").sees("Right answer: no-surprises");
}

#[test]
fn a_class_runs_on_the_projector_alone() {
    let sandbox = Sandbox::new();
    let host =
        sandbox.host("--projector-only --drills 1 --seed 42 --concept update-replace --difficulty easy");
    assert!(!host.projector().page().contains(host.text("code")));
    host.go(0).control().sees("A show of hands");
    let hands = |count: &str| json!({"do": "hands", "stop": 0, "round": 0, "fields": {"0.0": count, "0.1": "", "0.2": "3"}});
    host.control().act(&hands("many")).refused(400, "whole numbers");
    host.order(&hands("12")).projector().sees("+ create 12 -/+ replace 3");
    host.order(&json!({"do": "reveal", "stop": 0})).projector().sees(" of 15").sees("Run on the host");
}

#[test]
fn hands_replace_the_phone_votes_on_a_question_and_can_be_corrected() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("two-consumers");
    let learners = ["one", "two"].map(|name| host.join(name));
    host.go(1);
    for learner in &learners {
        learner.answer(1, 0, &release_day("replace")).ok();
    }
    host.order(&json!({"do": "projector_only", "on": true})).control().sees("nobody is counted twice");
    let hands = |round: u32, update: &str, replace: &str| json!({"do": "hands", "stop": 1, "round": round, "fields": {"0.1": update, "0.2": replace}});
    let projector = host.projector();
    host.order(&hands(0, "50", "3"));
    projector.sees("dashboard ~ update in place 50 -/+ replace 3 image -/+ replace 2");
    host.order(&hands(0, "", ""));
    projector.sees("dashboard -/+ replace 2 image");
    host.order(&hands(0, "5", "3")).order(&json!({"do": "vote", "stop": 1, "round": 1}));
    host.order(&hands(1, "6", "1"));
    projector.sees("~ update in place 6 was 5 -/+ replace 1 was 3");
    host.order(&json!({"do": "reveal", "stop": 1})).order(&hands(1, "7", "1"));
    projector.sees("What really happened").sees("7 of 8 right");
    learners[0].sees("3 of 4 right");
    host.kill();
    sandbox.host("--resume").go(1).projector().sees("7 of 8 right");
}

#[test]
fn the_instructor_can_close_joining_let_someone_rejoin_and_remove_them() {
    let sandbox = Sandbox::new();
    let (host, code) =
        (sandbox.host("two-consumers"), |host: &crate::support::class::Host| host.text("code").to_owned());
    let phone = host.join("Same Name");
    host.go(1).order(&json!({"do": "lock", "on": true}));
    phone.answer(1, 0, &release_day("update")).ok();
    let laptop = host.learner("another browser");
    laptop.join(&code(&host), " same   name ").refused(409, "Somebody has that name");
    laptop.join(&code(&host), "other").refused(409, "Joining is closed");

    host.order(&json!({"do": "release", "learner": 1}));
    laptop.join(&code(&host).to_lowercase(), "same name").ok();
    laptop.sees("Your answer is sent");
    phone.view().refused(403, "Join the class");
    host.order(&json!({"do": "remove", "learner": 1})).projector().sees("0 of 0 have answered");
    laptop.view().refused(403, "Join the class");
}

#[test]
fn a_step_that_cannot_be_run_is_explained_to_the_instructor_alone() {
    let sandbox = Sandbox::new();
    sandbox.pack_of("unknowns/two-consumers").edit(
        "pack/labs/unknowns/two-consumers/label/main.tf",
        "terraform_data.image.id",
        "var.nowhere",
    );
    let host = sandbox.host("--pack pack two-consumers first-plan");
    let learner = host.join("one");
    host.go(1).control().sees("could not be run").sees("undeclared");
    assert!(!learner.sees("could not run this step").page().contains("undeclared"));
    host.go(5).projector().sees("Your first server");
}
