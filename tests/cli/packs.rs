//! Loading labs from a folder.

use crate::support::Sandbox;

const LAB: &str = "pack/labs/basics/replacement";

fn replacement() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack_of("basics/replacement");
    sandbox
}

#[test]
fn lab_files_saved_with_a_bom_and_crlf_work() {
    let sandbox = replacement();
    for (name, bytes) in sandbox.files("pack") {
        sandbox.write(
            &format!("pack/{name}"),
            format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n")),
        );
    }
    sandbox.run("verify --pack pack").exits(0).prints("1 passed");
}

#[test]
fn a_mistake_in_a_lab_gets_file_line_and_the_valid_choices() {
    for (file, old, new, advice) in [
        ("lab.toml", "title", "titel", "expected one of `title`"),
        ("lab.toml", "\"no-op\"", "\"nope\"", "create, update, replace"),
        ("lab.toml", "[\"action\"]", "[\"actoin\"]", "action, raw_actions, forced_by"),
        ("lab.toml", "id terraform_data.server", "id server", "not a resource address"),
        ("lab.toml", "id terraform_data.server", "summary", "Add a `plan` command"),
        ("lab.toml", "id terraform_data.server", "state_value terraform_data.server.input", "needs choices"),
        ("lab.toml", "\"id terraform_data.server\"", "\"outcome\", \"approval\"", "separate steps"),
        ("lab.toml", "files = \"upgrade\"", "files = \"upgarde\"", "start, two-edits or upgrade"),
        ("lab.toml", "files = \"upgrade\"", "files = \"../destroy\"", "outside the folder"),
        ("lab.toml", "files = \"upgrade\"", "remove = \"main.tf\"", "only terraform.tfstate or a plan file"),
        ("lab.toml", "run = [\"plan\"]", "run = [\"login\"]", "validate, plan, apply"),
        ("lab.toml", "run = [\"plan\"]", "run = [\"plan -out=../tfplan\"]", "plain name"),
        ("lab.toml", "name = \"apply\"", "name = \"UPGRADE\"", "is taken"),
        ("lesson.md", "## apply", "## aply", "upgrade, apply, two-edits or never-again"),
        ("lesson.md", "### Why", "### Because", "`### Hint`, `### Why`"),
        ("lesson.md", "### Why", "### Why (on old)", "no variant `old`"),
        ("lesson.md", "server = kept", "server = kpet", "kept, new or gone"),
    ] {
        let sandbox = replacement();
        let path = format!("{LAB}/{file}");
        let line = sandbox.read(&path).lines().position(|line| line.contains(old)).unwrap() + 1;
        sandbox.edit(&path, old, new).run("list --pack pack").refuses(&[&format!("{path}:{line}:"), advice]);
    }
}

#[test]
fn a_mistake_in_a_pack_is_named() {
    let sandbox = replacement();
    sandbox.run("list --pack elsewhere").refuses(&["elsewhere is not a pack"]);
    sandbox.write("pack/labs/pack.toml", "format = 2\nnovelty = true");
    sandbox.run("list --pack pack").refuses(&["pack.toml:1:", "Upgrade planlab"]);
    sandbox.write("pack/labs/pack.toml", "format = 1\nname = \"x\"\nessentials = [\"typo\"]");
    sandbox.run("list --pack pack").refuses(&["pack.toml:3:", "Use replacement"]);
}

#[test]
fn a_pack_is_held_to_the_allow_list() {
    let sandbox = replacement();
    sandbox.write(&format!("{LAB}/never-again/extra.tf"), "provider \"aws\" {}");
    sandbox.run("verify --pack pack --trust").refuses(&["never-again/extra.tf:1:", "`aws`"]);
}

#[test]
fn a_packs_provisioner_runs_only_with_consent() {
    let sandbox = replacement();
    let command = format!("touch '{}'", sandbox.path("ran").display());
    sandbox.edit(
        &format!("{LAB}/upgrade/main.tf"),
        "}",
        &format!("  provisioner \"local-exec\" {{ command = \"{command}\" }}\n}}"),
    );
    sandbox.run("verify --pack pack").refuses(&["upgrade/main.tf:4:", "--trust"]);
    sandbox.terminal("verify --pack pack").sees("Do you trust this pack?").press("\r").exits(2);
    assert!(!sandbox.path("ran").exists());

    sandbox.terminal("verify --pack pack").sees("Do you trust this pack?").press("y\r").exits(0);
    std::fs::remove_file(sandbox.path("ran")).unwrap();
    sandbox.run("verify --pack pack --trust").exits(0);
    assert!(sandbox.path("ran").exists());
}

#[test]
fn a_packs_progress_is_its_own() {
    let sandbox = replacement();
    sandbox.run("run replacement --pack pack --answers pack/solutions/replacement/answers.toml").exits(0);
    assert_eq!(sandbox.run("list --pack pack --json").json()["labs"][0]["status"], "done");
    assert_eq!(sandbox.progress("replacement")["status"], "new");
}
