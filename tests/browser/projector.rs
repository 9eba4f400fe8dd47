//! The room can read everything on the projector, and the control page moves it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::LAPTOP;
use crate::driver::{Browser, DOWN, Driver};
use crate::support::class::{Host, release_day};
use crate::support::{Sandbox, eventually};

const WALL: (u32, u32) = (1280, 720);
const UP: &str = "\u{e013}";
/// Between them, these have graphs, reviews, and a plan that needs more than one screen.
const SOME_LABS: &str = "two-consumers review-checklist";

impl Browser<'_> {
    /// Fails on text that no screen shows, that is too small, or that should stay in view and does not.
    #[track_caller]
    fn is_readable(&self, name: &str) -> &Self {
        assert_eq!(self.script(include_str!("measure.js"))["faults"], json!([]), "{name}");
        self.snapshot(name)
    }

    /// Waits for the page to draw what the host has now.
    fn catches_up(&self, host: &Host) -> &Self {
        let script = format!(
            "const wanted = new DOMParser().parseFromString({}, 'text/html');
             const words = (page) => [...page.querySelectorAll('h1, .pane, #turnout')].map((part) => part.textContent).join();
             return words(wanted) === words(document)",
            json!(host.projector().page())
        );
        eventually("the projector to catch up", || self.script(&script) == true);
        self
    }
}

fn every_lab(sandbox: &Sandbox) -> String {
    let list: Value =
        serde_json::from_slice(&sandbox.command("list --json").output().unwrap().stdout).unwrap();
    let is_taught = |lab: &&Value| {
        lab["unavailable"].is_null()
            && lab["kinds"].as_array().unwrap().iter().any(|kind| kind == "predict" || kind == "review")
    };
    let labs = list["labs"].as_array().unwrap().iter().filter(is_taught);
    labs.map(|lab| lab["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// `PLANLAB_SWEEP` is `all`, or names labs. With `--nocapture`, this prints what it measured.
#[test]
fn every_question_and_reveal_can_be_read() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host(&match std::env::var("PLANLAB_SWEEP") {
        Ok(labs) if labs == "all" => every_lab(&sandbox),
        labs => labs.unwrap_or_else(|_| SOME_LABS.to_owned()),
    });
    let wall = driver.open(host.text("projector"), WALL);
    let (mut faults, mut paged, mut smallest) = (Vec::new(), BTreeMap::<&str, usize>::new(), f64::MAX);
    let steps = usize::try_from(host.started["steps"].as_u64().unwrap()).unwrap();
    for stop in 0..steps {
        // The first two answers to each question get hands, so that the tallies have their numbers.
        let fields: BTreeMap<_, _> = (0..20).map(|at| (format!("{}.{}", at / 2, at % 2), "12")).collect();
        host.go(stop);
        for (stage, orders) in [
            ("question", vec![]),
            (
                "reveal",
                vec![
                    json!({"do": "hands", "stop": stop, "round": 0, "fields": fields}),
                    json!({"do": "reveal", "stop": stop}),
                ],
            ),
            ("why", vec![json!({"do": "show", "stop": stop, "panel": "why"})]),
        ] {
            for order in &orders {
                host.order(order);
            }
            let measured = wall.catches_up(&host).script(include_str!("measure.js"));
            *paged.entry(stage).or_default() += usize::from(measured["screens"] != 1);
            smallest = smallest.min(measured["smallest"].as_f64().unwrap());
            if measured["faults"] != json!([]) {
                wall.snapshot(&format!("sweep-{stop}-{stage}"));
                faults.push(format!("sweep-{stop}-{stage}.png: {}", measured["faults"]));
            }
        }
    }
    println!("{steps} steps. More than one screen: {paged:?}. Smallest text: {smallest} px.");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn another_computer_scrolls_the_projector_and_ends_the_class() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let story = format!("{}You apply the label.", "This makes the story long.\n\n".repeat(14));
    sandbox.pack_of("unknowns/two-consumers");
    sandbox.edit("pack/labs/unknowns/two-consumers/lesson.md", "You apply the label.", &story);
    let host = sandbox.host("--pack pack two-consumers");
    let (control, wall) =
        (driver.open(host.text("control"), LAPTOP), driver.open(host.text("projector"), WALL));
    let learners = ["Right", "Wrong", "Silent"].map(|name| host.join(name));
    wall.sees("3 joined").is_readable("wall-lobby");
    host.go(1);
    learners[0].answer(1, 0, &release_day("update")).ok();
    learners[1].answer(1, 0, &release_day("replace")).ok();
    control
        .sees("2 of 3 have answered")
        .answers_dialogs(false)
        .press("r")
        .was_asked("1 of 3 have not answered");

    wall.sees("More below · 1 of 2").is_readable("wall-long-story");
    let move_by = |key: &str, to: i32| {
        control.press(key);
        let is_ready = format!(
            "return JSON.parse(document.getElementById('scroll-down').dataset.send).to === {}",
            to + 1
        );
        eventually("the move to be taken", || control.script(&is_ready) == true);
    };
    move_by(DOWN, 1);
    wall.sees("More above · 2 of 2").reload().sees("More above · 2 of 2").snapshot("wall-scrolled");
    // Moves past the end do not have to be taken back.
    move_by(DOWN, 2);
    eventually("the projector to hear", || {
        wall.script("return document.querySelector('footer').dataset.scroll") == "2"
    });
    move_by(UP, 1);
    wall.sees("More below · 1 of 2");
    control.answers_dialogs(true).press("r").sees("revealed");

    control.answers_dialogs(false).click("#end").was_asked("End the class for everyone?");
    control.click("#people-summary").click("#remove-2").was_asked("Remove Wrong, and all their answers");
    control.answers_dialogs(true).click("#end").sees("The class has ended").sees("3 learners");
    wall.sees("7 of 8 answers were right").sees("What went best").sees("Changes through references");
    assert!(!wall.is_readable("wall-result").text().contains("Wrong"));
    assert_eq!(host.events("ordered").iter().filter(|line| line["order"]["do"] == "end").count(), 1);
    assert_eq!((wall.errors(), control.errors()), (vec![], vec![]));
}

#[test]
fn a_page_of_a_long_plan_keeps_the_question_and_the_summary() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host_long_plan();
    let wall = driver.open(host.go(0).text("projector"), WALL);
    wall.catches_up(&host).is_readable("wall-overview");
    for page in [1, 4] {
        wall.catches_up(host.order(&json!({"do": "turn", "stop": 0, "page": page})));
        wall.sees("Plan: 1 to add, 31 to change").is_readable("wall-page");
        assert_eq!(wall.script("return document.querySelectorAll('.reminder .prompt, .more').length"), 1);
    }
}
