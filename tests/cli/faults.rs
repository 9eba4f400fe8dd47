//! A machine that is not as it should be. Each gets the right result or a clear error, and loses nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use expectrl::process::unix::{Signal, WaitStatus};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::leftovers::{is_running, watched};
use crate::support::{Ran, Sandbox, engine, eventually, repository, sweep};

const NOBODY: u32 = 65534;

fn solution(lab: &str) -> String {
    format!("run {lab} --answers answers.toml")
}

fn with_answers(sandbox: Sandbox, lab: &str) -> Sandbox {
    sandbox
        .write("answers.toml", fs::read(repository().join(format!("solutions/{lab}/answers.toml"))).unwrap());
    sandbox
}

#[test]
fn a_kill_or_ctrl_c_at_any_moment_of_a_lab_loses_no_verdict_and_leaves_nothing_running() {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for signal in [Signal::SIGKILL, Signal::SIGINT].into_iter().cycle().take(sweep(4, 16)) {
        let (sandbox, seen) = (watched(), dice.next_u32() % 3);
        let mut terminal = sandbox.terminal("run crud-calls");
        for step in 1..=seen {
            terminal
                .sees(&format!("step {step} of"))
                .sees("not sure")
                .press("xxxx\r")
                .sees("Enter next")
                .press("\r");
        }
        // Until planlab has drawn something, it may have inherited "ignore Ctrl-C" from whatever runs the tests.
        terminal.sees("Calls to the cloud").press("xxxx\r");
        // Short waits as often as long ones, since most happens early.
        std::thread::sleep(Duration::from_micros(
            u64::from(dice.next_u32() % 1000) << (dice.next_u32() % 11),
        ));
        let status = terminal.signal(signal).ends();
        assert!(
            matches!(status, WaitStatus::Exited(_, 130) | WaitStatus::Signaled(..)),
            "{status:?}: {}",
            terminal.words()
        );
        eventually("every engine to end", || !is_running(&sandbox));

        let first_attempts = sandbox.progress("crud-calls")["attempts"]["first"].as_u64().unwrap();
        assert!(
            (seen..=seen + 1).contains(&first_attempts.try_into().unwrap()),
            "{first_attempts} of {seen}"
        );
        sandbox
            .terminal("run crud-calls")
            .sees(&format!("step {} of", first_attempts + 1))
            .sees("not sure")
            .press("q")
            .exits(0);
    }
}

#[test]
fn a_kill_or_ctrl_c_while_an_edit_is_judged_keeps_the_edit() {
    let sandbox = watched();
    let file = format!("{}/main.tf", sandbox.workspace("rename", "mend"));
    for (round, signal) in (0..6).zip([Signal::SIGKILL, Signal::SIGINT].into_iter().cycle()) {
        let mut terminal = sandbox.terminal("run rename --step mend");
        terminal.sees("Each save is checked");
        let edited = format!("{}# round {round}\n", sandbox.read(&file));
        sandbox.write(&file, &edited);
        std::thread::sleep(Duration::from_millis(round * 30));
        terminal.signal(signal).ends();
        eventually("every engine to end", || !is_running(&sandbox));
        assert_eq!(sandbox.read(&file), edited);
    }
}

/// The home is a small disk of its own where the machine allows that. Elsewhere, files have a size limit.
#[test]
fn a_disk_that_fills_at_any_point_is_named_and_never_graded() {
    let namespace = ["unshare", "--user", "--map-root-user", "--mount"];
    let can_mount = Command::new(namespace[0])
        .args(&namespace[1..])
        .args(["mount", "-t", "tmpfs", "none", "/tmp"])
        .output();
    let can_mount = can_mount.is_ok_and(|output| output.status.success());
    let mut codes = Vec::new();
    for kilobytes in [4, 8, 24, 48, 64, 96, 160, 200, 4000] {
        let sandbox = with_answers(Sandbox::new(), "crud-calls");
        let (wrapper, fill) = if can_mount {
            (&namespace[..], format!("mkdir home && mount -t tmpfs -o size={kilobytes}k none home"))
        } else {
            (&[][..], format!("trap '' XFSZ && ulimit -f {}", kilobytes * 2))
        };
        let ran =
            Ran::of(sandbox.wrapped(wrapper, &format!("{fill} && exec \"$@\""), &solution("crud-calls")));
        codes.push(ran.code);
        if ran.code != Some(0) {
            ran.refuses(&["Make room"]);
        }
    }
    assert_eq!((codes[0], codes[codes.len() - 1]), (Some(2), Some(0)));
}

/// Root may write anywhere, so a test that runs as root hands planlab, and an engine, to another user.
fn run_unprivileged(sandbox: &Sandbox, arguments: &str) -> Ran {
    let planlab = sandbox.command(arguments);
    if !rustix::process::geteuid().is_root() {
        return Ran::of(planlab);
    }
    for (program, name) in [(env!("CARGO_BIN_EXE_planlab"), "planlab"), (&engine().path, "engine")] {
        let (program, own) = (fs::canonicalize(program).unwrap(), sandbox.path(name));
        // Copied by another process, so that no thread here can hold it open for writing when it is run.
        assert!(own.exists() || Command::new("install").arg(program).arg(own).status().unwrap().success());
    }
    fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o777)).unwrap();
    let mut command = Command::new(sandbox.path("planlab"));
    command
        .args(planlab.get_args())
        .envs(planlab.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.env("PLANLAB_ENGINE", "./engine").current_dir(sandbox.path("")).uid(NOBODY).gid(NOBODY);
    Ran::of(command)
}

#[test]
fn a_user_who_is_not_root_plays_and_is_told_of_a_home_that_is_read_only_or_missing() {
    let sandbox = with_answers(Sandbox::new(), "crud-calls");
    let locked = sandbox.small_gate_pack().write("locked/keep", "").path("locked");
    fs::set_permissions(&locked, Permissions::from_mode(0o555)).unwrap();
    let sandbox = sandbox.env("HOME", locked.join("missing").to_str().unwrap()).env("XDG_DATA_HOME", "");
    run_unprivileged(&sandbox, &solution("crud-calls")).exits(0);
    run_unprivileged(&sandbox, "verify rename").exits(0);
    run_unprivileged(&sandbox, "verify --pack pack --trust").exits(0);
    let log = sandbox.read("home/progress.jsonl");

    let set_mode = |mode| {
        assert!(
            Command::new("chmod").args(["-R", mode]).arg(sandbox.path("home")).status().unwrap().success()
        );
    };
    set_mode("a-w");
    for arguments in [&solution("crud-calls"), "check rename", "hint destroy", "reset --all", "host --port 0"]
    {
        run_unprivileged(&sandbox, arguments).refuses(&["home", "PLANLAB_HOME"]);
    }
    run_unprivileged(&sandbox, "progress").exits(0).prints("1 of ");
    run_unprivileged(&sandbox, "progress --export rescued.json").exits(0);
    set_mode("u+w");
    assert_eq!(sandbox.read("home/progress.jsonl"), log);

    let homeless = sandbox.env("PLANLAB_HOME", "");
    run_unprivileged(&homeless, &solution("crud-calls")).refuses(&["locked/missing", "PLANLAB_HOME"]);
    homeless.copy_from("tests/fixtures/plans/rtb", "rtb");
    run_unprivileged(&homeless, "explain rtb/plan.json").exits(0).prints("is replaced");
    run_unprivileged(&homeless, "list").exits(0);
    fs::set_permissions(&locked, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn an_awkward_home_and_a_long_or_missing_tmpdir_change_nothing() {
    for tmpdir in ["t".repeat(200), "missing".to_owned()] {
        let sandbox = Sandbox::new();
        let home = sandbox.path(&format!("it's \"$HOME\" `日本` {}", "h".repeat(120)));
        fs::create_dir(sandbox.path(&"t".repeat(200))).unwrap();
        let tmpdir = sandbox.path(&tmpdir);
        let sandbox =
            sandbox.env("PLANLAB_HOME", home.to_str().unwrap()).env("TMPDIR", tmpdir.to_str().unwrap());
        sandbox.run("doctor").exits(0);
        sandbox.run("verify by-hand into-a-module").exits(0).prints("2 passed");
        let workspace = sandbox.workspace("gate-exit-code", "three-ways");
        sandbox.copy_from("solutions/gate-exit-code/three-ways/solution", &workspace);
        sandbox.run("check gate-exit-code --step three-ways").exits(0);
    }
}

#[test]
fn two_planlabs_can_start_on_one_workspace_at_once() {
    let sandbox = Sandbox::new();
    let at_once = |code| {
        std::thread::scope(|scope| {
            let running = [(); 4]
                .map(|()| scope.spawn(|| sandbox.run("check provider-upgrade --json").exits(code).json()));
            running.map(|thread| thread.join().unwrap()["workspace"].as_str().unwrap().to_owned())
        })
    };
    let [folder, ..] = at_once(1);
    assert!(!sandbox.path("home/kept").exists(), "one laid the workspace out over another's");
    sandbox.copy_from("solutions/provider-upgrade/mend/solution", &folder);
    at_once(0);
    assert_eq!(sandbox.progress("provider-upgrade")["attempts"]["first"], 1);
    assert_eq!(sandbox.progress("provider-upgrade")["attempts"]["retry"], 0);
}

#[test]
fn a_closed_pipe_is_no_error_and_progress_is_still_saved() {
    let sandbox = with_answers(Sandbox::new(), "first-plan");
    sandbox.copy_from("tests/fixtures/plans/rtb", "rtb");
    for arguments in [
        &solution("first-plan"),
        "--help",
        "progress",
        "progress --json",
        "solution rename",
        "explain rtb/plan.json",
        "explain --markdown rtb/plan.json",
        "jq . rtb/plan.json",
        "verify first-plan",
        "doctor",
        "drill --list",
        "quiz --study --json",
        "completions bash",
        "report --list",
        "new pack p",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = sandbox
            .command(arguments)
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status();
        assert_eq!(status.unwrap().code(), Some(0), "{arguments}");
    }
    assert_eq!(sandbox.progress("first-plan")["status"], "done");
}

#[test]
fn a_dumb_terminal_is_sent_no_escape() {
    let sandbox = with_answers(Sandbox::new(), "first-plan").env("TERM", "dumb").env("NO_COLOR", "");
    for (arguments, code) in [(solution("first-plan").as_str(), 0), ("verify first-plan", 0), ("list", 0)] {
        assert!(!sandbox.terminal(arguments).exits(code).has_had_escape(), "{arguments}");
    }
    for (arguments, words) in [("drill", "not sure"), ("quiz", "Enter begin")] {
        assert!(
            !sandbox.terminal(arguments).sees(words).press("q\r").exits(0).has_had_escape(),
            "{arguments}"
        );
    }
}

#[test]
fn a_narrow_terminal_plays_and_a_tiny_one_does_no_harm() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("run two-consumers");
    terminal.sees("not sure").resize(32, 20).sees("[r]");
    terminal.press("nun").sees("submit").press("\r").sees("✔ dashboard").press("\r").sees("1/3");
    for (columns, rows) in [(12, 5), (3, 2), (1, 1), (0, 0)] {
        terminal.resize(columns, rows).draws().press("?\rv\r \rq").draws();
    }
    terminal.resize(80, 24).press("\x1a").sees("You do not edit the server").press("\x03").exits(130);
    assert_eq!(sandbox.progress("two-consumers")["steps_passed"], 1);
}
