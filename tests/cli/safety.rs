//! What `try` refuses. The engine here only notes that it was started, which it never should be.

use std::os::unix::fs::symlink;

use crate::support::{Sandbox, web};

fn guarded() -> Sandbox {
    let sandbox = Sandbox::new().env("PLANLAB_ENGINE", "./tripwire");
    sandbox.script("tripwire", "touch \"$HERE/started\"; exit 1");
    sandbox.write("before/main.tf", web("")).write("after/main.tf", web(""));
    sandbox
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, flags: &str, parts: &[&str]) {
    sandbox.try_with("", flags).refuses(parts);
    assert!(!sandbox.path("started").exists());
}

#[test]
fn the_tripwire_trips_on_a_harmless_folder() {
    let sandbox = guarded();
    sandbox.try_with("", "").exits(2);
    assert!(sandbox.path("started").exists());
}

#[test]
fn configurations_outside_the_allow_list_are_refused_with_file_and_line() {
    let remote = |body: &str| format!("data \"terraform_remote_state\" \"x\" {{\n  {body}\n}}");
    let cases = [
        ("x.tf", "\nresource \"aws_instance\" \"x\" {}", 2, "`aws`"),
        ("x.tofu", "\ndata \"external\" \"x\" {}", 2, "`external`"),
        ("x.tf", "\nephemeral \"random_password\" \"x\" {}", 2, "`random`"),
        ("x.tf", "\nprovider \"google\" {}", 2, "`google`"),
        ("x.tf", "resource \"terraform_data\" \"x\" {\n  provider = aws.west\n}", 2, "`aws`"),
        ("x.tf", "check \"x\" {\n  data \"http\" \"x\" {}\n}", 2, "`http`"),
        ("x.tf", "\nimport {\n  to = aws_instance.x\n  id = \"1\"\n}", 2, "`aws`"),
        (
            "x.tf",
            "terraform {\n required_providers {\n  terraform = { source = \"acme/x\" }\n }\n}",
            3,
            "`acme/x`",
        ),
        ("x.tf", "terraform {\n required_providers {\n  aws = \"~> 5\"\n }\n}", 3, "`aws`"),
        (
            "x.tf",
            "terraform {\n required_providers {\n  terraform = { (\"source\") = \"acme/x\" }\n }\n}",
            3,
            "computed key",
        ),
        ("x.tf", "terraform {\n  backend \"local\" {}\n}", 2, "`backend`"),
        ("x.tf", "terraform {\n  cloud {}\n}", 2, "`cloud`"),
        ("x.tofu", "terraform {\n  encryption {}\n}", 2, "`encryption`"),
        ("x.tf", "module \"x\" {\n  source = \"acme/vpc/aws\"\n}", 2, "inside this folder"),
        ("x.tf", "module \"x\" {\n  source = \"./a/../../b\"\n}", 2, "inside this folder"),
        ("x.tf", "module \"x\" {\n  source = \"./${var.x}\"\n}", 2, "literal path"),
        ("x.tf", "module \"x\" {\n  source = \"./\"\n}", 2, "call itself"),
        ("x.tf", "module \"x\" {\n  source = \"./missing\"\n}", 2, "no .tf file"),
        ("x.tf", &remote("backend = \"consul\""), 2, "backend = \"local\""),
        ("x.tf", &remote("backend = var.backend"), 2, "backend = \"local\""),
        ("x.tf", &remote("workspace = \"other\""), 2, "workspace = \"default\""),
        ("x.tf", "\nnovelty {}", 2, "`novelty`"),
        ("x.tf", "locals {\n  a = = 1\n}", 2, "does not parse"),
        ("x.tf.json", "{\n\"resource\": }", 2, "does not parse"),
        ("x.tf.json", "{\"resource\": {\"aws_instance\":\n{\"x\": {}}},\n\"resource\": {}}", 2, "`aws`"),
        ("x.tofu.json", "[{\"terraform\": [\n{\"backend\": {\"local\": {}}}]}]", 2, "`backend`"),
        (
            "x.tf.json",
            "{\"terraform\": {\"required_providers\": [{\"x\":\n{\"source\": \"acme/x\"}}]}}",
            2,
            "`acme/x`",
        ),
        ("x.tf.json", "{\"check\": {\"c\": {\"data\": {\"http\":\n{\"x\": {}}}}}}", 2, "`http`"),
    ];
    for (name, text, line, cause) in cases {
        for folder in ["before", "after"] {
            let sandbox = guarded();
            sandbox.write(&format!("{folder}/{name}"), text);
            assert_refused(&sandbox, "", &[&format!("{folder}/{name}:{line}:"), cause]);
        }
    }
}

#[test]
fn child_modules_are_checked_too() {
    let sandbox = guarded();
    sandbox
        .write("after/x.tf", "module \"a\" { source = \"./a\" }")
        .write("after/a/main.tf", "module \"b\" { source = \"../b\" }");
    sandbox.write("after/b/main.tf", "resource \"null_resource\" \"x\" {}");
    assert_refused(&sandbox, "", &["after/b/main.tf:1:", "`null`"]);
}

#[test]
fn a_provisioner_is_refused_where_it_would_run() {
    let sandbox = guarded();
    sandbox.write("before/x.tf", "module \"a\" { source = \"./a\" }");
    sandbox.write(
        "before/a/x.tf.json",
        r#"{"resource": {"terraform_data": {"x": {"provisioner": [{"local-exec": {"command": "true"}}]}}}}"#,
    );
    assert_refused(&sandbox, "", &["before/a/x.tf.json:1:", "provisioner"]);
}

#[test]
fn a_state_that_names_a_real_provider_is_refused() {
    let sandbox = guarded();
    let resource = r#"{"mode": "managed", "type": "aws_vpc", "name": "x", "provider": "provider[\"example.invalid/acme/aws\"]"}"#;
    sandbox.write("before/terraform.tfstate", format!("{{\"version\": 4, \"resources\": [\n{resource}]}}"));
    assert_refused(&sandbox, "", &["before/terraform.tfstate:2:", "acme/aws"]);
    sandbox.write("before/terraform.tfstate", "{\"version\": 3}");
    assert_refused(&sandbox, "", &["state format 3"]);
}

#[test]
fn flags_that_would_escape_the_copy_are_refused() {
    let sandbox = guarded();
    sandbox.write("outside.tfvars", "");
    for flag in ["-out=plan", "--state=x", "-generate-config-out=x.tf", "-chdir=/", "stray"] {
        assert_refused(&sandbox, flag, &[flag, "-destroy"]);
    }
    for flag in ["-var-file=../outside.tfvars", "-var-file outside.tfvars"] {
        assert_refused(&sandbox, flag, &["not a file inside after"]);
    }
    assert_refused(&sandbox, "-target", &["needs a value"]);
}

#[test]
fn links_that_leave_the_folder_or_loop_are_refused() {
    for (target, cause) in
        [("../before/main.tf", "leaves the folder"), (".", "holds it"), ("nowhere", "leads nowhere")]
    {
        let sandbox = guarded();
        symlink(target, sandbox.path("after/link")).unwrap();
        assert_refused(&sandbox, "", &["after/link", cause]);
    }
}

#[test]
fn what_the_engine_would_not_load_is_left_out_and_the_rest_runs() {
    let sandbox = Sandbox::new();
    let foreign = "resource \"aws_instance\" \"x\" {}";
    sandbox.write("before/main.tf", web("")).write("after/real/web.txt", web(""));
    symlink("real/web.txt", sandbox.path("after/main.tf")).unwrap();
    sandbox
        .write("after/examples/main.tf", foreign)
        .write("after/.terraform/environment", "elsewhere")
        .write("after/._main.tf", "\0");
    sandbox.write("after/x.tftest.hcl", "not HCL {").write("after/.terraform.lock.hcl", "not HCL {");
    sandbox.write("after/m.tf.json", r#"{"//": "a comment", "module": {"m": {"source": "./m"}}}"#);
    let renamed = "terraform {\n required_providers {\n  core = { source = \"terraform.io/builtin/terraform\" }\n }\n}\n";
    sandbox.write("after/m/main.tf", renamed.to_owned() + &web("provider = core"));
    let actuals = sandbox.try_with("", "").exits(1).actuals();
    assert_eq!(actuals["terraform_data.web"], "no-op");
    assert_eq!(actuals["module.m.terraform_data.web"], "create");
}

#[test]
fn the_engine_sees_none_of_the_users_terraform_settings_and_all_the_rest() {
    let sandbox = Sandbox::new()
        .env("PLANLAB_ENGINE", "./shim")
        .env("TF_LOG", "trace")
        .env("TF_CLI_CONFIG_FILE", "mine")
        .env("TFENV_X", "kept");
    sandbox.script(
        "shim",
        "env > \"$HERE/seen\"; cat \"$TF_CLI_CONFIG_FILE\" > \"$HERE/config\"; exec \"$REAL\" \"$@\"",
    );
    sandbox.run("doctor").exits(0).prints("TF_LOG");
    let seen = sandbox.read("seen");
    assert!(
        seen.contains("TFENV_X=kept") && !seen.contains("TF_LOG") && !seen.contains("FILE=mine"),
        "{seen}"
    );
    assert_eq!(sandbox.read("config"), "");
}
