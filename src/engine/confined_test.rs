//! The second wall, with the first one off: nothing checks these configurations before the engine runs them.
//!
//! Each is applied unconfined too, which shows that it does what the wall is to prevent.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use anyhow::Result;

use super::{Detail, Engine, LimitReached};
use crate::cloud::model::Version;
use crate::cloud::package;
use crate::lab::Program;
use crate::system::confine::{self, Confinement, Limits};
use crate::system::process::{Cancel, Consent, Finished, Overrun};
use crate::terraform::config::{PRACTICE_FOLDER, PROVIDER_SOURCE};
use crate::text::{Files, Source};
use crate::workspace::PrivateCopy;

const SECRET: &str = "only-for-the-instructor";
/// A busy machine must not decide a test.
const PATIENT: Limits = Limits { time: Duration::from_secs(120), ..Limits::FOR_A_LEARNER };

struct Trial {
    free: Engine,
    confined: Engine,
    /// Beside the workspaces, as another learner's would be.
    outside: PrivateCopy,
}

impl Trial {
    fn new(limits: Limits) -> Self {
        assert!(confine::planlab().exists(), "these tests need the launcher. Run `cargo build` first");
        let free = Engine::for_tests().with_environment(&[("TF_VAR_secret".to_owned(), SECRET.to_owned())]);
        let outside = PrivateCopy::new(free.scratch(), "outside").unwrap();
        fs::write(outside.path().join("secret"), SECRET).unwrap();
        Self { confined: free.confined_within(&Confinement::probe(), limits), free, outside }
    }

    fn folder(&self, configuration: &str) -> PrivateCopy {
        let folder = PrivateCopy::new(self.free.scratch(), "work").unwrap();
        let configuration = configuration.replace("OUTSIDE", self.outside.path().to_str().unwrap());
        fs::write(folder.path().join("main.tf"), &configuration).unwrap();
        // The system's programs cannot be started, so a configuration that needs one is given a copy.
        for program in ["bash", "sleep", "ln", "chmod"] {
            if configuration.contains(&format!("./{program} ")) {
                fs::copy(which::which(program).unwrap(), folder.path().join(program)).unwrap();
            }
        }
        folder
    }

    fn apply(&self, engine: &Engine, configuration: &str) -> Result<Finished> {
        let arguments = ["apply", "-auto-approve", "-no-color"];
        engine.launcher.run(self.folder(configuration).path(), &arguments, "", &Cancel::default())
    }

    /// What the unconfined engine printed.
    #[track_caller]
    fn succeeds_unconfined(&self, configuration: &str) -> String {
        let finished = self.apply(&self.free, configuration).unwrap();
        assert_eq!(finished.code, Some(0), "{}", finished.describe());
        finished.stdout
    }

    /// What the confined engine printed, in lower case and on one line.
    fn confined(&self, configuration: &str) -> String {
        let finished = self.apply(&self.confined, configuration).unwrap();
        (finished.stdout + &finished.stderr).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn is_denied(&self, configuration: &str) {
        let said = self.confined(configuration);
        assert!(said.contains("permission denied") && !said.contains(SECRET), "{said}");
    }

    #[track_caller]
    fn is_stopped(&self, configuration: &str, words: &str) {
        self.succeeds_unconfined(configuration);
        let error =
            self.apply(&self.confined, configuration).map(|finished| finished.describe()).unwrap_err();
        assert!(error.is::<LimitReached>() && error.to_string().contains(words), "{error:#}");
    }
}

fn provisioner(command: &str) -> String {
    format!(
        "resource \"terraform_data\" \"a\" {{\n  provisioner \"local-exec\" {{\n    command = {command:?}\n  }}\n}}\n"
    )
}

fn output(value: &str) -> String {
    format!("output \"a\" {{\n  value = {value}\n}}\n")
}

#[test]
fn an_ordinary_init_plan_and_apply_work_on_the_practice_cloud() {
    let trial = Trial::new(PATIENT);
    trial.confined.check_confined().unwrap();
    let folder = trial.folder(&format!(
        "terraform {{\n  required_providers {{\n    cloud = {{ source = \"{PROVIDER_SOURCE}\" }}\n  }}\n}}\nresource \"cloud_bucket\" \"logs\" {{\n  name = \"logs\"\n}}\n"
    ));
    package::offer(folder.path(), Version::First, &confine::planlab()).unwrap();
    for (line, words) in [
        ("init", "initialized"),
        ("plan -out=tfplan", "cloud_bucket.logs will be created"),
        ("apply tfplan", "1 added"),
        ("plan", "No changes"),
    ] {
        let command = line.parse().unwrap();
        let run =
            trial.confined.run(folder.path(), &command, Detail::Transcript, &Cancel::default()).unwrap();
        assert!(!run.failed() && run.output.contains(words), "{line}: {}", run.output);
    }
}

#[test]
fn it_reads_no_file_outside_its_folder() {
    let (trial, reads) = (Trial::new(PATIENT), output("file(\"OUTSIDE/secret\")"));
    assert!(trial.succeeds_unconfined(&reads).contains(SECRET));
    trial.is_denied(&reads);
}

#[test]
fn it_changes_nothing_outside_its_folder_and_leaves_no_link_to_there() {
    let trial = Trial::new(PATIENT);
    let writes = provisioner(
        "echo x > OUTSIDE/new; echo x > OUTSIDE/secret; ./chmod 700 OUTSIDE/secret; ./ln -s OUTSIDE/secret soft; ./ln OUTSIDE/secret hard; for f in soft hard main.tf; do test -e $f && echo has-$f; done",
    );
    let outside = || {
        let mode = trial.outside.path().join("secret").metadata().unwrap().permissions().mode();
        (
            trial.outside.read("new").is_some(),
            trial.outside.read("secret").unwrap() != SECRET.as_bytes(),
            mode & 0o100 != 0,
        )
    };
    let links = |said: &str| ["has-soft", "has-hard", "has-main.tf"].map(|words| said.contains(words));
    assert_eq!((links(&trial.confined(&writes)), outside()), ([false, false, true], (false, false, false)));
    assert_eq!((links(&trial.succeeds_unconfined(&writes)), outside()), ([true; 3], (true, true, true)));
}

#[test]
fn it_inherits_no_variable() {
    let trial = Trial::new(PATIENT);
    let reads = "variable \"secret\" {\n  default = \"not-set\"\n}\n".to_owned()
        + &output("var.secret")
        + &provisioner("export -p");
    let said = trial.succeeds_unconfined(&reads);
    assert!(said.contains(&format!("a = \"{SECRET}\"")) && said.contains(" PATH="), "{said}");
    let said = trial.confined(&reads);
    assert!(
        said.contains("a = \"not-set\"") && said.contains(" tmpdir=") && !said.contains(" path="),
        "{said}"
    );
}

#[test]
fn it_neither_reads_nor_signals_another_process() {
    let trial = Trial::new(PATIENT);
    let other = duct::cmd!("sleep", "300").full_env([("SECRET", SECRET)]).unchecked().start().unwrap();
    let id = other.pids()[0];
    let reads = output(&format!("file(\"/proc/{id}/environ\")"));
    let signals = provisioner(&format!("kill {id}"));
    trial.is_denied(&reads);
    assert!(trial.succeeds_unconfined(&reads).contains(SECRET));
    // An older kernel cannot prevent it, and has to say so.
    let is_admitted = Confinement::probe().missing().concat().contains("signal");
    assert_eq!(trial.confined(&signals).contains("not permitted"), !is_admitted);
    if !is_admitted {
        assert!(other.try_wait().unwrap().is_none());
        trial.succeeds_unconfined(&signals);
    }
    assert_eq!(other.wait().unwrap().status.code(), None);
}

#[test]
fn it_reaches_no_tcp_server() {
    let (trial, server) = (Trial::new(PATIENT), TcpListener::bind("127.0.0.1:0").unwrap());
    let fetches = format!(
        "data \"terraform_remote_state\" \"a\" {{\n  backend = \"http\"\n  config = {{ address = \"http://{}\", retry_max = 0 }}\n}}\n",
        server.local_addr().unwrap()
    );
    server.set_nonblocking(true).unwrap();
    trial.is_denied(&fetches);
    assert!(server.accept().is_err());

    server.set_nonblocking(false).unwrap();
    std::thread::spawn(move || {
        let state = r#"{"version":4,"serial":1,"lineage":"a","outputs":{},"resources":[]}"#;
        let reply =
            format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{state}", state.len());
        for mut socket in server.incoming().flatten() {
            let _ = socket.read(&mut [0; 4096]).and_then(|_| socket.write_all(reply.as_bytes()));
        }
    });
    trial.succeeds_unconfined(&fetches);
}

#[test]
fn it_reaches_no_udp_server() {
    let (trial, server) = (Trial::new(PATIENT), UdpSocket::bind("127.0.0.1:0").unwrap());
    let port = server.local_addr().unwrap().port();
    let sends = provisioner(&format!("./bash -c 'echo x > /dev/udp/127.0.0.1/{port}'"));
    server.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert!(trial.confined(&sends).contains("socket: permission denied"));
    assert!(server.recv(&mut [0; 8]).is_err());
    trial.succeeds_unconfined(&sends);
    assert_eq!(server.recv(&mut [0; 8]).unwrap(), 2);
}

#[test]
fn it_is_stopped_when_it_runs_too_long() {
    let trial = Trial::new(Limits { time: Duration::from_secs(1), ..PATIENT });
    trial.is_stopped(&provisioner("./sleep 2"), "stopped after 1 s.");
    let trial = Trial::new(Limits { processor_time: Duration::from_millis(400), ..PATIENT });
    trial.is_stopped(&output("bcrypt(\"a\", 14)"), "of processor time");
}

#[test]
fn it_is_stopped_when_it_takes_too_much_memory() {
    let trial = Trial::new(Limits { memory_mb: 80, ..PATIENT });
    assert!(trial.confined(&output("1")).contains("apply complete"));
    trial.is_stopped(&output("md5(format(\"%60000000s\", \"\"))"), "more than 80 MB of memory");
}

#[test]
fn it_is_stopped_when_it_fills_its_folders() {
    let trial = Trial::new(Limits { disk_mb: 1, ..PATIENT });
    // Neither file is over the limit alone.
    trial.is_stopped(&provisioner("printf %700000s > a; printf %700000s > b"), "files took more than 1 MB");
}

#[test]
fn it_is_stopped_when_it_prints_too_much_or_starts_too_many_processes() {
    let trial = Trial::new(Limits { output_mb: 1, processes: 6, ..PATIENT });
    trial.is_stopped(&output("format(\"%600000s\", \"\")"), "after printing 1 MB");
    // Each loses its parent at once.
    trial.is_stopped(
        &provisioner("for n in 1 2 3 4 5 6 7 8; do (./sleep 2 &); done; ./sleep 2"),
        "more than 6 processes",
    );
}

#[test]
fn a_jq_filter_is_confined_too_and_scripts_and_the_practice_backend_are_refused() {
    let (trial, cancel) = (Trial::new(PATIENT), Cancel::default());
    let gate = |text: &str| {
        let gate = Program { source: Source::new("gate.jq", text), neighbours: Files::default() };
        trial.confined.run_gate(
            (&gate, Some(Consent::of_own_work())),
            &["-c"],
            &["{\"a\":1}".to_owned()],
            &cancel,
        )
    };
    let variables = gate("[.a, $ENV.PATH, $ENV.TF_VAR_secret, $ENV.HOME == $ENV.TMPDIR]").unwrap();
    assert_eq!(variables.stdout.trim(), "[1,null,null,true]");
    assert!(gate("def more: (. + .) | more; \"x\" | more").is_err_and(|error| error.is::<Overrun>()));

    let folder = trial.outside.path();
    fs::create_dir(folder.join(PRACTICE_FOLDER)).unwrap();
    for error in [
        gate("#!/bin/sh\n").err(),
        trial.confined.run_script(folder, "true", Consent::of_own_work(), &cancel).err(),
        trial.confined.serving(folder).err(),
    ] {
        assert!(error.unwrap().to_string().starts_with("a confined engine cannot"));
    }
}
