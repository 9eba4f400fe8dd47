//! What loading and `verify` say about a hands-on lab that is wrong.

use crate::support::Sandbox;

const MANIFEST: &str = "pack/labs/refactoring/rename/lab.toml";
const ROUTES: &str = "pack/solutions/rename/mend";
const VERIFY: &str = "verify --pack pack --trust";

fn rename() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack_of("refactoring/rename");
    sandbox
}

#[test]
fn verify_catches_a_solution_that_fails_and_a_wrong_fix_that_passes() {
    let sandbox = rename();
    let solution = sandbox.read(&format!("{ROUTES}/solution/main.tf"));
    sandbox.write(&format!("{ROUTES}/wrong-undo/main.tf"), format!("# misses: kept\n{solution}"));
    sandbox.edit(&format!("{ROUTES}/solution/main.tf"), "pg15", "pg16");
    sandbox.edit(&format!("{ROUTES}/wrong-keep-both/main.tf"), "}", "");
    (sandbox.run(VERIFY).exits(1))
        .prints("step mend: solution: it misses the goal `kept`")
        .prints("step mend: wrong-undo: it was to miss the goal `kept`, and meets it")
        .prints("step mend: wrong-keep-both: it cannot be judged");
}

#[test]
fn verify_catches_a_starter_that_passes_and_a_goal_that_cannot_be_missed() {
    let sandbox = rename();
    std::fs::remove_dir_all(sandbox.path(ROUTES)).unwrap();
    sandbox.edit(MANIFEST, "kind = \"fix\"", "kind = \"fix\"\nsetup = [{ files = \"moved\" }]");
    sandbox.edit("pack/labs/refactoring/rename/lesson.md", "### Unmet quiet", "### Hint");
    (sandbox.run(VERIFY).exits(1))
        .prints("the starter already meets every goal")
        .prints("it has no solution")
        .prints("it has no wrong fix")
        .prints("nothing shows that the goal `kept` can be missed")
        .prints("Add `### Unmet quiet`");
}

#[test]
fn a_packs_scripts_run_only_with_trust_and_must_succeed() {
    let sandbox = rename();
    let script = format!("# misses: kept\ntouch '{}'\nfalse\n", sandbox.path("ran").display());
    sandbox.write(&format!("{ROUTES}/wrong-edit-state.sh"), script.replace('\n', "\r\n"));
    sandbox.run("verify --pack pack").refuses(&["wrong-edit-state.sh", "--trust"]);
    sandbox.run("check rename --pack pack").exits(1);
    assert!(!sandbox.path("ran").exists());
    sandbox.run(VERIFY).exits(1).prints("wrong-edit-state.sh exited with 1");
    assert!(sandbox.path("ran").exists());
}

#[test]
fn mistakes_in_the_manifest_are_named_with_their_line() {
    let setup = "{ files = \"renamed\" }";
    for (old, new, message) in [
        ("kind = \"fix\"", "", "Add kind = \"fix\""),
        ("name = \"quiet\"", "name = \"kept\"", "is taken"),
        ("\"action = no-op\"", "\"action no-op\"", "expects nothing"),
        ("\"action = no-op\"", "\"action = nothing\"", "not an answer"),
        ("\"action = no-op\"", "\"cloud_value server web colour = red\"", "no field `colour`"),
        ("run = [\"plan\"]\nexpect", "run = [\"validate\"]\nexpect", "Add a `plan` command"),
        (setup, "{ cloud = \"rename server web\" }", "not a console command"),
        (setup, "{ faults = [\"slow create\"] }", "needs a time"),
        (setup, "{ faults = [\"fail patch\"] }", "not a call"),
        (setup, "{ release = \"yes\" }", "must take turns"),
        (setup, "{ hold = \"apply\" }", "lock held"),
        (setup, "{ hold = \"plan\" }", "stops at its prompt"),
        (setup, "{ run = \"state rm -state=../x a.b\" }", "does not take `-state=../x`"),
        (setup, "{ run = \"init -from-module=x\" }", "does not take"),
        (setup, "{ run = \"show ../plan\" }", "cannot be a plan file"),
    ] {
        rename().edit(MANIFEST, old, new).run("list --pack pack").refuses(&["lab.toml:", message]);
    }
}

#[test]
fn mistakes_in_the_routes_are_named() {
    for (path, text, message) in [
        ("attempt/main.tf", "", "Start its name with"),
        ("wrong-silent.sh", "true", "# misses:"),
        ("wrong-typo.sh", "# misses: keep", "no goal `keep`"),
        ("solution.old/main.tf", "", "variant"),
    ] {
        rename()
            .write(&format!("{ROUTES}/{path}"), text)
            .run("list --pack pack")
            .refuses(&["rename/mend/", message]);
    }
}

#[test]
fn a_setup_that_does_not_go_as_written_is_reported() {
    for (event, message) in [
        ("{ run = \"plan\", fails = true }", "was meant to fail"),
        ("{ hold = \"apply\" }, { release = \"no\" }", "only if it has something to change"),
    ] {
        rename().edit(MANIFEST, "{ files = \"renamed\" }", event).run(VERIFY).exits(1).prints(message);
    }
}
