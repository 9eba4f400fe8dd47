//! The practice provider, as a plain engine and `try` meet it.

use serde_json::{Value, json};

use crate::support::{CLOUD, Sandbox};

const EVERYTHING: &str = r#"
resource "cloud_bucket" "photos" {
  name = "photos é"
  tags = { server = cloud_server.web.id, empty = "" }
}
resource "cloud_server" "web" {
  name = "web"
  tags = {}
}
resource "cloud_database" "orders" {
  name     = "orders"
  password = "hunter2"
}
resource "cloud_dns_record" "shop" {
  name   = "shop.test"
  target = cloud_server.web.ip
  ttl    = 1.5
}
data "cloud_bucket" "photos" { name = cloud_bucket.photos.name }
output "url" { value = data.cloud_bucket.photos.url }
"#;

/// A workspace with the provider installed, and `config` in place of the lab's.
fn workspace_with(config: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let folder = sandbox.workspace("by-hand", "first");
    sandbox.write(&format!("{folder}/main.tf"), config).by_hand(&folder, "init").exits(0);
    (sandbox, folder)
}

fn objects(sandbox: &Sandbox, folder: &str) -> Vec<Value> {
    sandbox.run_in(folder, "cloud list --json").exits(0).json()["objects"].as_array().unwrap().clone()
}

#[test]
fn every_kind_of_object_is_made_settles_and_is_destroyed() {
    let (sandbox, folder) = workspace_with(EVERYTHING);
    sandbox.by_hand(&folder, "apply -auto-approve -no-color").exits(0).prints("url = \"https://bkt-");
    sandbox.by_hand(&folder, "plan -detailed-exitcode").exits(0);

    let made = objects(&sandbox, &folder);
    assert_eq!(
        made.iter().map(|object| &object["kind"]).collect::<Vec<_>>(),
        ["bucket", "database", "dns_record", "server"]
    );
    assert_eq!(made[0]["fields"]["tags"]["server"], made[3]["id"]);
    assert_eq!(made[2]["fields"]["target"], made[3]["fields"]["ip"]);
    assert_eq!(made[1]["fields"]["password"], "(hidden)");

    sandbox.by_hand(&folder, "destroy -auto-approve").exits(0);
    assert_eq!(objects(&sandbox, &folder), [] as [Value; 0]);
}

#[test]
fn many_creates_at_once_are_all_recorded() {
    let (sandbox, folder) =
        workspace_with("resource \"cloud_server\" \"web\" {\n count = 40\n name = \"web\"\n}\n");
    sandbox.by_hand(&folder, "apply -auto-approve -parallelism=40").exits(0);
    let ids: std::collections::HashSet<String> =
        objects(&sandbox, &folder).iter().map(|object| object["id"].to_string()).collect();
    assert_eq!(ids.len(), 40);
    sandbox.by_hand(&folder, "plan -detailed-exitcode").exits(0);
    sandbox.run_in(&folder, "cloud delete server web").refuses(&["more than one", "Give its id"]);
}

#[test]
fn the_debug_log_has_the_calls_and_not_the_password() {
    let (sandbox, folder) = workspace_with(EVERYTHING);
    let mut apply = sandbox.engine_command(&folder);
    let log = apply.args(["apply", "-auto-approve"]).env("TF_LOG_PROVIDER", "debug").output().unwrap().stderr;
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("API response create database orders") && !log.contains("hunter2"), "{log}");
}

#[test]
fn an_unknown_id_cannot_be_imported_and_a_missing_object_cannot_be_looked_up() {
    let (sandbox, folder) = workspace_with("resource \"cloud_server\" \"web\" { name = \"web\" }\n");
    assert!(
        sandbox.by_hand(&folder, "import cloud_server.web srv-none").exits(1).stderr.contains("non-existent")
    );
    sandbox.write(&format!("{folder}/main.tf"), "data \"cloud_image\" \"shop\" { name = \"shop\" }\n");
    assert!(sandbox.by_hand(&folder, "plan").exits(1).stderr.contains("404 Not Found"));
}

#[test]
fn explain_names_real_drift_as_the_cause() {
    let (sandbox, folder) = workspace_with(EVERYTHING);
    sandbox.by_hand(&folder, "apply -auto-approve").exits(0);
    sandbox.run_in(&folder, "cloud delete server web").exits(0);
    sandbox.run_in(&folder, "cloud edit database orders size=large").exits(0);
    sandbox.by_hand(&folder, "plan -out=tfplan").exits(0);

    let explained = sandbox.run_in(&folder, "explain tfplan --json").exits(0).json();
    let roots = crate::support::roots(&explained);
    assert_eq!(roots["cloud_dns_record.shop"], "cloud_server.web");
    assert_eq!(roots["cloud_database.orders"], "cloud_database.orders");
    sandbox.run_in(&folder, "explain tfplan").exits(0).prints("outside Terraform");
}

#[test]
fn try_takes_the_practice_cloud_and_follows_a_version_constraint() {
    let sandbox = Sandbox::new();
    let config =
        |size| format!("resource \"cloud_database\" \"db\" {{\n name = \"db\"\n size = \"{size}\"\n}}\n");
    sandbox.write("before/main.tf", config("small")).write("before/providers.tf", CLOUD);
    sandbox.write("after/main.tf", config("large")).write("after/providers.tf", CLOUD);
    let action = || sandbox.try_with("", "").exits(1).actuals()["cloud_database.db"].clone();
    assert_eq!(action(), json!("update"));
    sandbox.edit("after/providers.tf", "cloud\" }", "cloud\", version = \"2.0.0\" }");
    assert_eq!(action(), json!("replace"));

    sandbox.write("after/providers.tf", "");
    sandbox.try_with("", "").refuses(&["after/main.tf:1", "planlab.localhost/practice/cloud"]);
}

#[test]
fn doctor_reports_a_provider_that_cannot_start() {
    let sandbox = Sandbox::new();
    let provider = |report: &Value| report["checks"][4].clone();
    assert_eq!(provider(&sandbox.run("doctor --json").exits(0).json())["name"], "provider");

    sandbox.script(
        "bin/engine",
        "rm -f .terraform/providers/*/*/*/*/*/terraform-provider-cloud\nexec \"$REAL\" \"$@\"",
    );
    let report = sandbox.run("doctor --json --engine bin/engine").exits(2).json();
    assert_eq!((&report["checks"][3]["ok"], &provider(&report)["ok"]), (&json!(true), &json!(false)));
}

/// The lab's backup was written by Terraform 1.5, which did not record the schema's sensitivity marks.
#[test]
fn an_older_state_is_not_mistaken_for_drift() {
    let sandbox = Sandbox::new();
    let solution = sandbox.run("solution state-backup").exits(0).stdout;
    let played =
        sandbox.write("answers.toml", solution).run("run state-backup --answers answers.toml").exits(0);
    assert!(
        played.stdout.contains("cloud_server.worker is created") && !played.stdout.contains("drifted"),
        "{}",
        played.stdout
    );
}

#[test]
fn try_starts_from_a_workspaces_own_state_and_cloud() {
    let sandbox = Sandbox::new();
    let (drifted, other) =
        (sandbox.workspace("accept-or-revert", "sort-out"), sandbox.workspace("overtaken", "recover"));
    sandbox
        .write(&format!("{other}/main.tf"), sandbox.read(&format!("{drifted}/main.tf")))
        .write("none.toml", "");
    let tried = sandbox.run(&format!("try {drifted} {other} --json --answers none.toml")).exits(1);
    assert_eq!(tried.actuals()["summary"], json!({"add": 0, "change": 2, "destroy": 0}));
}
