//! `try` against what the engines were seen to do by hand, in `tests/cases`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Sandbox, check_cases, engine};

/// The lines recorded for the engine in use, or else for the nearest older release of it.
fn observed(case: &Path) -> Vec<String> {
    let version = |text: &str| text.parse::<semver::Version>().unwrap();
    let mut records: Vec<(Vec<semver::Version>, Vec<String>)> = Vec::new();
    for line in std::fs::read_to_string(case.join("observed.txt")).unwrap().lines() {
        if let Some(fact) = line.strip_prefix("  ") {
            records.last_mut().unwrap().1.push(fact.to_owned());
        } else {
            let ours =
                line.split(", ").filter_map(|release| release.strip_prefix(&format!("{}-", engine().name)));
            records.push((ours.map(version).collect(), Vec::new()));
        }
    }
    let ours = version(&engine().version);
    let releases =
        records.iter().flat_map(|(releases, facts)| releases.iter().map(move |release| (release, facts)));
    let (older, newer): (Vec<_>, Vec<_>) = releases.partition(|(release, _)| **release <= ours);
    older.into_iter().max().or(newer.into_iter().min()).unwrap().1.clone()
}

fn expected(facts: &[String]) -> Value {
    let mut expected = json!({});
    for fact in facts {
        let words: Vec<&str> = fact.split(' ').collect();
        let count = |noun: &str| {
            words[words.iter().position(|word| word.starts_with(noun)).unwrap() - 2].parse::<u32>().unwrap()
        };
        match words[..] {
            ["rc=1", ..] => return json!({"exit_code": 1}),
            [code @ ("rc=0" | "rc=2"), ..] => expected["exit_code"] = json!(code[3..].parse::<u8>().unwrap()),
            ["ui:", ..] => {
                expected["summary"] =
                    json!({"add": count("add"), "change": count("change"), "destroy": count("destroy")});
            }
            ["DRIFT" | "checks" | "outputs" | "no" | "applyable/complete/errored", ..] => {}
            [address, actions, ..] => {
                let address = match address.rsplit_once('.') {
                    _ if address.starts_with("data.") => address.to_owned(),
                    Some((module, name)) => format!("{module}.terraform_data.{name}"),
                    None => format!("terraform_data.{address}"),
                };
                expected[address] = json!(match actions {
                    r#"["delete","create"]"# => "replace",
                    r#"["create","delete"]"# => "replace-create-first",
                    one => one.trim_matches(['[', '"', ']']),
                });
            }
            _ => panic!("cannot read `{fact}`"),
        }
    }
    expected
}

fn disagreement(case: &Path) -> Option<String> {
    let sandbox = Sandbox::new()
        .env("TF_CLI_ARGS_plan", "-destroy")
        .env("TF_WORKSPACE", "elsewhere")
        .env("TF_VAR_size", "from-the-environment");
    for (name, bytes) in sandbox.files(case) {
        sandbox.write(&name, bytes);
    }
    let flags = std::fs::read_to_string(case.join("flags")).unwrap_or_default();
    let ran = sandbox.try_with("", &shell_words::join(flags.lines()));
    if case.ends_with("tainted") {
        ran.refuses(&["before/main.tf:2", "provisioner"]);
        return None;
    }
    if ran.code != Some(1) {
        return Some(format!("{}: {ran:?}", case.display()));
    }
    let mut actual = ran.actuals();
    actual.as_object_mut().unwrap().retain(|_, answer| answer != "absent");
    let expected = expected(&observed(case));
    (actual != expected).then(|| format!("{}\n  expected {expected}\n  actual   {actual}", case.display()))
}

#[test]
fn try_agrees_with_every_case_whatever_the_environment_says() {
    check_cases(disagreement);
}
