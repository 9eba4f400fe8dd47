//! Hands-on steps in a class, on the real engine.

use serde_json::{Value, json};

use crate::support::class::{Host, words};
use crate::support::work::rename_fix;
use crate::support::{Sandbox, eventually};

/// Each learner's name, and their counts: answered, right at first, right at last, and steps with help.
fn report(sandbox: &Sandbox) -> Value {
    let rows = sandbox.run("report --json").exits(0).json()["learners"].take();
    let counts =
        |row: &Value| ["answered", "right_first", "right_last", "assisted_steps"].map(|key| row[key].clone());
    let named = |row: &Value| (row["name"].as_str().unwrap().to_owned(), json!(counts(row)));
    Value::Object(rows.as_array().unwrap().iter().map(named).collect())
}

fn projected(host: &Host) -> String {
    words(&host.projector().page())
}

#[test]
fn a_room_fixes_a_configuration_and_the_instructor_shows_one_fix_without_its_name() {
    let sandbox = Sandbox::new();
    let host = sandbox.host_hands_on("rename");
    let [quick, lost, idle] = ["quickest", "lostest", "idlest"].map(|name| host.join(name).work(1));
    host.go(1).go(0);
    quick.seat.get(&quick.route).refused(409, "another step");
    host.go(1);
    quick.seat.sees("add a moved block").answer(1, 0, &json!({})).refused(409, "hands-on");
    let start = quick.file("main.tf");

    for _ in 0..2 {
        quick.save_over("main.tf", &rename_fix("solution"), &start["version"]).ok();
    }
    assert_eq!(quick.sees("processes moved blocks").met(), [true, true]);
    assert_eq!(host.events("worked").len(), 1, "a save that is sent twice counts once");
    quick.save_over("main.tf", "# An older tab.", &start["version"]).refused(409, "has changed on the host");
    assert_eq!(idle.file("main.tf"), start, "each learner has files of their own");

    host.order(&json!({"do": "hints", "stop": 1, "count": 1}));
    lost.save("main.tf", &format!("# <b>mine</b>\n{}", start["text"].as_str().unwrap())).ok();
    assert_eq!(lost.sees("Keep one database block").sees("Hint 1 of 3").met(), [false, false]);
    assert!(!lost.view().to_string().contains("processes"), "the explanation waits for the reveal");
    lost.act(&json!({"do": "plan"})).ok();
    lost.sees("2 to destroy");
    host.control().sees("2 of 3 have begun, and 1 met every goal").sees("lostest ✗ ✗").sees("quickest ✓ ✓");

    let read = "/api/control/work/1/2";
    lost.seat.get(read).refused(403, "private link");
    host.projector().get(&lost.route).refused(403, "Join");
    assert!(host.control().get(read).ok().page().contains("&lt;b&gt;mine"));
    lost.save("later.tf", "# typed afterwards\n").ok();
    host.order(&json!({"do": "project", "stop": 1, "learner": 2}));
    let wall = projected(&host);
    assert!(wall.contains("mine") && !wall.contains("lostest") && !wall.contains("afterwards"), "{wall}");

    host.order(&json!({"do": "reveal", "stop": 1}));
    lost.sees("processes moved blocks").sees("1 of 2 met it");
    assert!(!host.projector().sees("1 of 2 met it").page().contains("mine"));
    lost.save("main.tf", &rename_fix("solution")).ok();
    assert_eq!(lost.met(), [true, true]);
    assert_eq!(
        report(&sandbox),
        json!({"quickest": [2, 2, 2, 0], "lostest": [2, 0, 2, 1], "idlest": [0, 0, 0, 0]})
    );
}

#[test]
fn commands_and_files_outlast_a_killed_host_and_a_reset_undoes_them() {
    let sandbox = Sandbox::new();
    let host = sandbox.host_hands_on("--self-paced by-hand");
    let work = host.join("operator").open(0).work(0);
    work.seat.act(&json!({"do": "hints", "stop": 0, "count": 1})).ok();
    work.seat.act(&json!({"do": "open", "stop": 1})).refused(409, "step before");
    work.run("touch made");
    assert_ne!(work.view()["transcript"][0]["exit_code"], 0);
    let init = json!({"do": "run", "line": "terraform init", "request_id": "once"});
    for _ in 0..2 {
        work.act(&init).ok();
    }
    assert_eq!(work.met(), [false, false]);
    work.save("notes.tf", "# kept\n").ok();
    host.kill();

    let host = sandbox.host_hands_on("--self-paced by-hand");
    eventually("the save to be checked with no page open", || {
        host.events("judged").last().is_some_and(|line| line["change"] == 3)
    });
    let work = host.learner("operator").work(0);
    work.act(&init).ok();
    assert_eq!(work.view()["transcript"].as_array().unwrap().len(), 2);
    assert_eq!(work.file("notes.tf")["text"], "# kept\n");
    assert!(work.run("terraform apply -auto-approve").contains("1 added"));
    assert!(work.run("planlab cloud list").contains("web"));
    assert_eq!(work.sees("Next step").met(), [true, true]);
    work.act(&json!({"do": "reset"})).ok();
    assert_eq!((work.met(), work.file("notes.tf")), (vec![false, false], Value::Null));

    work.seat.open(1).act(&json!({"do": "skip", "stop": 1})).ok();
    work.seat.sees("step 3 of 3");
    assert_eq!(report(&sandbox), json!({"operator": [4, 3, 3, 1]}));
}

#[test]
fn a_gate_is_judged_and_what_cannot_be_taken_is_refused() {
    let sandbox = Sandbox::new();
    let host = sandbox.copy_from("tests/stacks/gate-pack", "pack").host_hands_on("--pack pack small-gate");
    let work = host.go(0).join("keeper").work(0);
    for round in 0..5 {
        work.save("gate.jq", &format!("true # {round}")).ok();
        assert_eq!(work.met(), [true, false]);
    }
    work.sees("The plan that it got wrong");
    host.control().sees("keeper is stuck");
    work.save("gate.jq", &sandbox.read("pack/solutions/small-gate/destroys/solution/gate.jq")).ok();
    assert_eq!(work.met(), [true, true]);

    work.save("../outside.tf", "").refused(400, "Not saved");
    work.save("gate.jq", &"#".repeat(100_000)).refused(400, "larger than");
    work.act(&json!({"do": "run", "line": "#".repeat(20_000)})).refused(413, "Send less");
    work.act(&json!({"do": "run", "line": "terraform plan"})).refused(400, "no command line");
    work.seat.get("/api/learner/work/7").refused(400, "not a hands-on step");
    host.order(&json!({"do": "end", "on": true}));
    work.save("gate.jq", "false").refused(409, "has ended");
    assert_eq!(report(&sandbox), json!({"keeper": [2, 2, 2, 0]}));
}

#[test]
fn the_flag_adds_steps_to_an_agenda_and_names_those_that_it_cannot() {
    let sandbox = Sandbox::new();
    let items = "[[item]]\nlab = \"rename\"\nsteps = [\"tidy\"]\nminutes = 4\n[[item]]\nlab = \"tainted\"";
    sandbox.write("a.toml", format!("format = 1\ntitle = \"T\"\n{items}"));
    let plain = sandbox.host("--agenda a.toml");
    let host = sandbox.host_hands_on("--agenda a.toml");
    assert_eq!([&plain.started["steps"], &host.started["steps"]], [4, 5]);
    assert_eq!(host.started["left_out"][0]["step"], "rescue");
    host.control().sees("rescue of tainted is left out: it needs a provisioner");
    let said = host.kill();
    assert!(
        said.contains("`rescue` of `tainted` is left out") && said.contains("about 10 minutes"),
        "{said}"
    );
    sandbox.run("host --port 0 --hands-on --allow-unconfined gate-approval").refuses(&["it needs a script"]);
}

/// The kernel's answer is the fault: this thread and its children are told that Landlock does not exist.
#[cfg(target_os = "linux")]
#[test]
fn a_system_that_cannot_confine_says_so_and_asks_first() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, apply_filter};
    let sandbox = Sandbox::new();
    let on_an_old_system = || {
        let (calls, missing) =
            ([(libc::SYS_landlock_create_ruleset, Vec::new())], libc::ENOSYS.unsigned_abs());
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter =
            SeccompFilter::new(calls.into(), SeccompAction::Allow, SeccompAction::Errno(missing), processor);
        apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let command = "host --port 0 --hands-on rename";
        sandbox.run(command).refuses(&["read and change all of your files", "--allow-unconfined"]);
        sandbox.terminal(command).sees("Run learners' work on this computer?").press("\r").exits(2);
        assert_eq!(sandbox.run("report --list --json").json()["classes"], json!([]));
        sandbox.terminal(command).sees("on this computer?").press("y\r").sees("/projector").kill();
    };
    std::thread::scope(|scope| scope.spawn(on_an_old_system).join().unwrap());
}
