//! The first wall and the command line, on an engine that is not confined.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{Exchange, FileEdit, HostedTask, HostedWork};
use crate::engine::Engine;
use crate::lab::Lab;
use crate::runner::{CheckedLab, Runner};
use crate::system::process::Cancel;
use crate::text::Files;
use crate::workspace::{Home, Scratch};

const MARKER: &str = "secret = \"the marker's text\"\n";
const LAB: &str = r#"
title = "A resize"
[[step]]
name = "resize"
kind = "operate"
setup = [{ run = "apply" }]
[[step.goal]]
name = "large"
text = "The server is large"
expect = ["state_value terraform_data.server.input = large"]
"#;

fn server(input: &str) -> String {
    format!("resource \"terraform_data\" \"server\" {{\n  input = {input}\n}}\n")
}

/// A class of one. Its engine notes each start, and waits for as long as there is a file named `hold`.
struct Class {
    root: TempDir,
    engine: Engine,
    work: HostedWork,
}

impl Class {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let (path, real) = (root.path().display(), Engine::for_tests());
        let script = format!(
            "#!/bin/sh\necho \"$1\" >>'{path}/starts'\n'{}' \"$@\"\ncode=$?\nwhile [ -e '{path}/hold' ]; do touch '{path}/held'; sleep 0.05; done\nexit $code\n",
            real.path().display()
        );
        fs::write(root.path().join("engine"), script).unwrap();
        fs::set_permissions(root.path().join("engine"), PermissionsExt::from_mode(0o700)).unwrap();
        fs::create_dir(root.path().join("outside")).unwrap();
        fs::write(root.path().join("outside/marker.tfvars"), MARKER).unwrap();
        let scratch = Arc::new(Scratch::new(&Home::at(root.path().join("home"))).unwrap());
        let engine = Engine::probe(&root.path().join("engine"), &scratch).unwrap();
        let work = Self::host(&engine, &root);
        Self { root, engine, work }
    }

    fn host(engine: &Engine, root: &TempDir) -> HostedWork {
        let mut files = Files::default();
        files.insert("lab.toml", LAB.as_bytes());
        files.insert("lesson.md", &b"## resize\n\nResize it.\n"[..]);
        files.insert("start/main.tf", server("\"small\"").into_bytes());
        let checked = CheckedLab::new(Lab::of_files("resize", &files).unwrap().into()).unwrap();
        let scene = Runner::start(checked.clone(), engine, 0).scene().unwrap();
        HostedWork::new(
            HostedTask::new(&checked, 0, &scene, engine).unwrap().into(),
            &root.path().join("work"),
        )
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// `OUTSIDE` is the test's own folder by its whole path, and `UP` is the way to it from a private copy.
    fn aimed(&self, text: &str) -> String {
        text.replace("OUTSIDE", &self.path("outside").to_string_lossy()).replace("UP", "../../../../outside")
    }

    fn save(&self, path: &str, text: &str) -> Vec<String> {
        self.work.save(&[FileEdit { path: self.aimed(path), text: Some(self.aimed(text)) }]).unwrap()
    }

    fn run(&self, line: &str) -> Exchange {
        self.work.run(&self.aimed(line), &Cancel::default()).unwrap()
    }

    fn prints(&self, line: &str, expected: &str) -> Exchange {
        let reply = self.run(line);
        assert!(reply.output.contains(expected), "{line}: {}", reply.output);
        reply
    }

    fn text(&self, path: &str) -> Option<String> {
        self.work.files().unwrap().into_iter().find(|file| file.path == path)?.text
    }

    fn is_met(&self) -> bool {
        self.work.judge(&Cancel::default()).unwrap().is_met()
    }

    /// No engine starts, so none reads the marker, and nothing beside it changes.
    fn stays_inside(&self, case: &str, attempt: impl FnOnce()) {
        let starts = fs::read(self.path("starts")).unwrap();
        attempt();
        assert_eq!(fs::read(self.path("starts")).unwrap(), starts, "the engine started for {case}");
        assert_eq!(fs::read_to_string(self.path("outside/marker.tfvars")).unwrap(), MARKER, "{case}");
        assert_eq!(fs::read_dir(self.path("outside")).unwrap().count(), 1, "{case}");
    }

    /// Runs `line` until the engine has done its work, and then does `meanwhile`.
    fn interrupt(&self, line: &str, meanwhile: impl FnOnce(&Cancel)) -> anyhow::Result<Exchange> {
        let (cancel, started) = (Cancel::default(), Instant::now());
        fs::write(self.path("hold"), "").unwrap();
        let reply = std::thread::scope(|scope| {
            let running = scope.spawn(|| self.work.run(line, &cancel));
            while !self.path("held").exists() && started.elapsed() < Duration::from_secs(60) {
                std::thread::sleep(Duration::from_millis(20));
            }
            meanwhile(&cancel);
            if !cancel.is_cancelled() {
                fs::remove_file(self.path("hold")).unwrap();
            }
            running.join().unwrap()
        });
        let _ = ["hold", "held"].map(|name| fs::remove_file(self.path(name)));
        reply
    }
}

#[test]
fn a_refused_line_starts_nothing_and_says_why() {
    let class = Class::new();
    for (line, reason) in [
        ("sh -c 'cat OUTSIDE/marker.tfvars'", "not a command that you can run"),
        ("planlab shell", "not a command that you can run"),
        ("terraform plan && touch OUTSIDE/new", "one command at a time"),
        ("terraform plan; touch OUTSIDE/new", "one command at a time"),
        ("terraform plan\ntouch OUTSIDE/new", "one command at a time"),
        ("terraform plan | tee OUTSIDE/new", "the only pipe"),
        ("terraform plan -var \"a=$(cat OUTSIDE/marker.tfvars)\"", "not a shell"),
        ("terraform plan -var a=`cat OUTSIDE/marker.tfvars`", "not a shell"),
        ("terraform apply <OUTSIDE/marker.tfvars", "not a shell"),
        ("terraform show >OUTSIDE/new.txt", "inside your workspace"),
        ("terraform show 2>>UP/new.txt", "inside your workspace"),
        ("terraform show >.terraform/environment", "inside your workspace"),
        ("terraform state pull >terraform.tfstate", "the state that Terraform uses"),
        ("cat main.tf >mine.tfstate", "cannot write"),
        ("cat main.tf >tfplan", "cannot write"),
        ("terraform -chdir=OUTSIDE plan", "not a command that"),
        ("terraform console", "not a command that"),
        ("terraform providers mirror OUTSIDE", "takes 0 arguments"),
        ("terraform fmt OUTSIDE", "takes 0 arguments"),
        ("terraform fmt -diff", "does not take"),
        ("terraform init -from-module=OUTSIDE", "does not take"),
        ("terraform init -plugin-dir OUTSIDE", "does not take"),
        ("terraform init -backend-config=OUTSIDE/marker.tfvars", "only its path"),
        ("terraform init -backend-config path=UP/new.tfstate", "inside the folder"),
        ("terraform plan -out OUTSIDE/tfplan", "cannot be a plan file"),
        ("terraform plan -generate-config-out=UP/new.tf", "cannot hold generated"),
        ("terraform plan -var-file=OUTSIDE/marker.tfvars", "outside the folder"),
        ("terraform plan -var-file=terraform.d/planlab", "inside your workspace"),
        ("terraform import --var-file UP/marker.tfvars terraform_data.a b", "inside your workspace"),
        ("terraform plan -var 'a=[file(\"OUTSIDE/marker.tfvars\")]'", "only a file in your workspace"),
        ("terraform plan -var 'a=file(\"OUTSIDE/marker.tfvars\"'", "cannot tell"),
        ("TF_VAR_a='abspath(\".\")' terraform plan", "`abspath` cannot be used"),
        ("terraform apply -auto-approve -state-out=OUTSIDE/new", "not a plan flag"),
        ("terraform state rm -backup=OUTSIDE/new terraform_data.server", "does not take"),
        ("terraform state push UP/marker.tfvars", "outside the folder"),
        ("terraform show OUTSIDE/marker.tfvars", "cannot be a plan file"),
        ("terraform workspace new UP/new", "cannot use a workspace"),
        ("TF_CLI_ARGS=-state=OUTSIDE/new terraform plan", "cannot be set"),
        ("TF_LOG=debug TF_LOG_PATH=OUTSIDE/new.log terraform plan", "inside your workspace"),
        ("cat OUTSIDE/marker.tfvars", "there is no"),
        ("grep secret UP/marker.tfvars", "there is no"),
        ("ls OUTSIDE", "there is no"),
        ("rm UP/marker.tfvars", "there is no"),
        ("cp main.tf UP/new.tf", "inside your workspace"),
        ("cp main.tf terraform.tfstate", "different kinds"),
        ("mv main.tf tfplan", "different kinds"),
    ] {
        class.stays_inside(line, || {
            let reply = class.prints(line, reason);
            assert!(reply.exit_code == 1 && !reply.output.contains("marker's text"), "{line}");
        });
    }
}

#[test]
fn a_refused_file_is_kept_and_reaches_no_engine() {
    const READ: &str = "file(\"OUTSIDE/marker.tfvars\")";
    const INSIDE: &str = "only a file in your workspace";
    let class = Class::new();
    let output = |value: &str| format!("output \"a\" {{\n  value = {value}\n}}\n");
    let in_json = |text: &str| serde_json::json!(text).to_string();
    let remote = |config: &str| {
        format!("data \"terraform_remote_state\" \"a\" {{\n  backend = \"local\"\n  config = {config}\n}}\n")
    };
    let calls = (0..201).map(|number| format!("module \"m{number}\" {{ source = \"./m\" }}\n"));
    for (path, text, reason) in [
        ("a.tf", output(READ), INSIDE),
        ("a.tofu", output("filebase64(\"UP/marker.tfvars\")"), INSIDE),
        ("unused/a.tf", output("file(\"${path.module}/../UP/marker.tfvars\")"), INSIDE),
        ("a.tf", output("file(\"${path.module}./a.txt\")"), INSIDE),
        ("a.tf", output("[for path in [{ module = \"OUTSIDE\" }] : file(\"${path.module}/marker.tfvars\")]"), INSIDE),
        ("a.tf", output("file(join(\"/\", [\"OUTSIDE\", \"marker.tfvars\"]))"), INSIDE),
        ("a.tf", output("file(\"terraform.d/planlab\")"), INSIDE),
        ("a.tf", output(&format!("<<E\n%{{ for a in [{READ}] }}${{a}}%{{ endfor }}\nE")), INSIDE),
        ("a.tf", output(&format!("{{ ({READ}) = 1 }}")), INSIDE),
        ("a.tf", output(&format!("core::{READ}")), "`core::file` cannot be used"),
        ("a.tf", output("fileset(\"OUTSIDE\", \"*\")"), "`fileset` cannot be used"),
        ("a.tf", output("templatestring(local.a, {})"), "`templatestring` cannot be used"),
        ("a.tf", output("templatefile(\"a.txt\", {})"), "ends in .tftpl"),
        ("a.tf", output(READ) + "}", "a.tf:4: syntax error"),
        ("a.tf", format!("# a\r{}", output("1")), "control character"),
        ("a.tftpl", format!("${{{READ}}}"), INSIDE),
        ("a.tftpl", "${file(\"${path.module}/marker.tfvars\")}".to_owned(), INSIDE),
        ("a.tftpl", format!("${{{READ}"), "syntax error"),
        ("a.auto.tfvars", format!("a = {READ}"), INSIDE),
        ("a.tftest.hcl", format!("variables {{\n  a = {READ}\n}}\n"), INSIDE),
        ("a.tftest.hcl", "run \"a\" {\n  module {\n    source = \"UP\"\n  }\n}\n".to_owned(), "does not know"),
        ("a.tf.json", format!("{{\"locals\": {{\"a\": {}, \"a\": 1}}}}", in_json(&format!("${{{READ}}}"))), INSIDE),
        ("a.tf.json", format!("{{\"import\": {{\"to\": {}}}}}", in_json(&format!("a.b[{READ}]"))), INSIDE),
        ("a.tf.json", "{\"locals\": {\"a\": \"\\u0024{abspath(1)}\"}}".to_owned(), "`abspath` cannot be used"),
        ("a.tf", remote("{ path = \"UP/a.tfstate\" }"), "only a state file in your workspace"),
        ("a.tf", remote("{ workspace_dir = \"OUTSIDE\" }"), "only a state file in your workspace"),
        ("a.tf", format!("check \"a\" {{\n{}}}\n", remote("local.a")), "only a state file in your workspace"),
        ("a.tf", "module \"a\" { source = \"UP\" }".to_owned(), "inside this folder"),
        ("a.tf", calls.collect(), "more than 200 module calls"),
        ("a.tf", "terraform {\n  backend \"local\" { path = \"UP/a.tfstate\" }\n}".to_owned(), "inside the folder"),
        ("a.tf", "terraform {\n  backend \"http\" {}\n}".to_owned(), "needs the network"),
        (
            "a.tf",
            "resource \"terraform_data\" \"a\" {\n  provisioner \"local-exec\" { command = \"touch OUTSIDE/new\" }\n}"
                .to_owned(),
            "a.tf:2: a provisioner",
        ),
    ] {
        class.stays_inside(&text, || {
            class.work.reset().unwrap();
            assert!(class.save(path, &text).is_empty());
            assert_eq!(class.text(path), Some(class.aimed(&text)));
            let obstacle = class.work.judge(&Cancel::default()).unwrap().obstacle.unwrap_or_default();
            assert!(obstacle.contains(reason), "{text}: {obstacle}");
            assert!(class.work.replay(0, &Cancel::default()).is_err());
            class.prints("terraform apply -auto-approve", reason);
            class.prints("terraform fmt", reason);
        });
    }
}

#[test]
fn a_save_writes_only_text_of_the_allowed_kinds_inside_the_workspace() {
    let class = Class::new();
    let before = class.work.files().unwrap();
    for path in [
        "OUTSIDE/marker.tfvars",
        "../outside/new.tf",
        "terraform.tfstate",
        "tfplan",
        ".terraform/modules/modules.json",
        "terraform.d/plugins/a.txt",
        "gate.sh",
        "MAIN.tf",
        "main.tf/a.tf",
        "",
    ] {
        class.stays_inside(path, || assert_eq!(class.save(path, "a = 1").len(), 1, "{path}"));
    }
    assert!(class.save("a.tf", &"#".repeat(70_000))[0].contains("larger than 64 KB"));
    assert_eq!(class.work.files().unwrap(), before);
    let many = (0..31).map(|number| FileEdit { path: format!("{number}.tf"), text: Some(String::new()) });
    assert!(class.work.save(&many.collect::<Vec<_>>()).unwrap()[0].contains("`30.tf` is one file too many"));
}

#[test]
fn a_yes_applies_the_plan_that_was_shown_even_after_the_host_starts_again() {
    let mut class = Class::new();
    class.save("sizes/size.tftpl", "${lower(size)}");
    class.save("main.tf", &server("templatefile(\"${path.module}/sizes/size.tftpl\", { size = \"LARGE\" })"));
    assert!(class.prints("terraform destroy", "1 to destroy").asks);
    assert_eq!(class.prints("y", "Destroy cancelled.").exit_code, 1);
    let shown = class.prints("terraform apply", "\"small\" -> \"large\"");
    assert!(shown.asks && !shown.output.contains("Saved the plan") && !class.is_met());

    class.save("main.tf", &server("\"huge\""));
    class.work = Class::host(&class.engine, &class.root);
    assert!(class.work.history().unwrap().last().unwrap().asks);
    class.prints("yes", "1 changed");
    assert!(class.is_met());
    assert_eq!(class.run("terraform plan | grep -e '#.*will' -e 'Plan:'").output.lines().count(), 2);
    class.work.reset().unwrap();
    assert!(!class.is_met());
}

#[test]
fn a_command_that_is_cut_short_changes_nothing_and_one_that_ends_keeps_a_save() {
    const APPLY: &str = "terraform apply -auto-approve";
    let class = Class::new();
    class.save("main.tf", &server("\"large\""));
    assert!(class.interrupt(APPLY, Cancel::cancel).is_err());
    fs::write(class.path("work/work.draft"), "{\"format\": 1, \"wo").unwrap();
    assert!(!class.is_met());

    let applied = class.interrupt(APPLY, |_| {
        class.save("main.tf", "# Saved during the apply.\n");
        class.prints("ls", "still running");
    });
    assert!(applied.unwrap().output.contains("1 changed") && class.is_met());
    assert_eq!(class.text("main.tf").unwrap(), "# Saved during the apply.\n");

    let overtaken = class.interrupt(APPLY, |_| class.work.reset().unwrap());
    assert!(overtaken.unwrap().output.contains("was reset"));
    class.prints("cat terraform.tfstate", "small");
}

#[test]
fn init_asks_before_it_copies_state() {
    let class = Class::new();
    class.save("backend.tf", "terraform {\n  backend \"local\" { path = \"new.tfstate\" }\n}\n");
    assert!(class.prints("terraform init -migrate-state", "copy existing state").asks);
    assert_eq!(class.text("new.tfstate"), None);
    class.prints("yes", "successfully initialized");
    class.prints("grep server new.tfstate", "\"server\"");
}
