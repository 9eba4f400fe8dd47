//! `planlab cloud`.

use serde_json::json;

use crate::support::Sandbox;

fn with_a_server() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let folder = sandbox.workspace("by-hand", "second");
    sandbox.write(&format!("{folder}/main.tf"), "resource \"cloud_server\" \"web\" { name = \"web\" }\n");
    (sandbox, folder)
}

#[test]
fn an_edit_is_drift_and_undoing_it_is_not() {
    let (sandbox, folder) = with_a_server();
    let edited = sandbox
        .run_in(&folder, "cloud edit Servers WEB size=large 'tags.on call=a=b' --json")
        .exits(0)
        .json();
    assert_eq!(edited["object"]["fields"]["tags"], json!({"on call": "a=b"}));
    sandbox.by_hand(&folder, "plan -detailed-exitcode -no-color").exits(2).prints("\"large\" -> \"small\"");

    let id = edited["object"]["id"].as_str().unwrap();
    sandbox
        .run(&format!("cloud --lab by-hand --step 2 edit cloud_server {id} size= 'tags.on call='"))
        .exits(0);
    sandbox.by_hand(&folder, "plan -refresh-only -detailed-exitcode").exits(0);

    let read = json!({"call": "read", "kind": "server", "name": "web", "reply": "ok"});
    assert_eq!(sandbox.run_in(&folder, "cloud calls --json").exits(0).json()["calls"], json!([read, read]));
}

#[test]
fn a_bad_order_changes_nothing_and_says_what_to_do() {
    let (sandbox, folder) = with_a_server();
    sandbox.run_in(&folder, "cloud create bucket logs").exits(0);
    let before = sandbox.files(format!("{folder}/.practice-cloud"));
    for (order, parts) in [
        ("show vm web", &["no `vm`", "bucket, server"][..]),
        ("delete server wbe", &["no server wbe", "cloud list"]),
        ("edit server web", &["FIELD=VALUE"]),
        ("edit server web large", &["FIELD=VALUE"]),
        ("edit server web size=large colour=red", &["no field `colour`", "size"]),
        ("edit server web id=1", &["the cloud chooses"]),
        ("edit server web image=new", &["is fixed"]),
        ("edit server web tags=x", &["tags.KEY=VALUE"]),
        ("edit bucket logs versioning=maybe", &["true or false"]),
        ("create bucket logs", &["Already Taken"]),
        ("create dns_record shop.test", &["target=VALUE"]),
    ] {
        sandbox.run_in(&folder, &format!("cloud {order}")).refuses(parts);
    }
    assert_eq!(sandbox.files(format!("{folder}/.practice-cloud")), before);
}

#[test]
fn outside_a_workspace_it_says_how_to_get_one() {
    let sandbox = Sandbox::new();
    sandbox.run("cloud list").refuses(&["no practice cloud in this folder", "--lab"]);
    sandbox.run("cloud list --lab import").refuses(&["planlab check import --step mend"]);
    sandbox.workspace("rename", "mend");
    sandbox.run("cloud list --lab rename").refuses(&["does not use the practice cloud"]);
}

#[test]
fn names_stay_text_and_a_damaged_world_is_named() {
    let (sandbox, folder) = with_a_server();
    let listed = sandbox.run_in(&folder, "cloud create bucket '\x1b[2Jx'").exits(0);
    assert!(listed.stdout.contains("[2Jx") && !listed.stdout.contains('\x1b'));

    let world = format!("{folder}/.practice-cloud/world.json");
    sandbox.write(&world, format!("\u{feff}{}", sandbox.read(&world).replace('\n', "\r\n")));
    sandbox.run_in(&folder, "cloud show server web").exits(0).prints("srv-");
    sandbox
        .edit(&world, "\"server\"", "\"vm\"")
        .run_in(&folder, "cloud list")
        .refuses(&["`vm web`", "unknown kind"]);
    sandbox.write(&world, "{ oops").run_in(&folder, "cloud list").refuses(&["world.json:1", "planlab reset"]);
    assert!(sandbox.by_hand(&folder, "plan").exits(1).stderr.contains("damaged"));
}
