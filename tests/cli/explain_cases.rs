//! `explain` against the roots written down in `tests/cases/roots.toml`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Sandbox, check_cases, repository, roots};

type Written = BTreeMap<String, BTreeMap<String, Vec<String>>>;

fn expected(plan: &Value, written: Option<&BTreeMap<String, Vec<String>>>) -> BTreeMap<String, String> {
    let is_plain_no_op = |entry: &&Value| {
        entry["change"]["actions"] == json!(["no-op"])
            && entry["previous_address"].is_null()
            && entry["change"]["importing"].is_null()
    };
    let changes =
        plan["resource_changes"].as_array().into_iter().flatten().filter(|entry| !is_plain_no_op(entry));
    let names = changes.map(|entry| entry["address"].as_str().unwrap().replace("terraform_data.", ""));
    names
        .map(|name| {
            (
                name.clone(),
                written.and_then(|written| written.get(&name)).map_or(name, |roots| roots.join(" ")),
            )
        })
        .collect()
}

#[test]
fn roots_are_right_and_certain_with_hcl_and_never_wrong_and_certain_without() {
    let written: Written =
        toml::from_str(&std::fs::read_to_string(repository().join("tests/cases/roots.toml")).unwrap())
            .unwrap();
    check_cases(|case| {
        let sandbox = Sandbox::new();
        let name = case.file_name().unwrap().to_str().unwrap();
        if !sandbox.plan_case(case) {
            let was_observed =
                std::fs::read_to_string(case.join("observed.txt")).unwrap().contains("no plan file");
            return (!was_observed).then(|| format!("{name}: no plan was written"));
        }
        let expected =
            expected(&serde_json::from_str(&sandbox.read("plan.json")).unwrap(), written.get(name));
        let explain = |arguments| roots(&sandbox.run(&format!("explain --json {arguments}")).exits(0).json());
        for arguments in ["work/tfplan", "plan.json --config work"] {
            let actual = explain(arguments);
            if actual != expected {
                return Some(format!("{name}, {arguments}\n  expected {expected:?}\n  actual   {actual:?}"));
            }
        }
        let unaided = explain("plan.json");
        let is_sound = |(change, roots): (&String, &String)| {
            roots
                .split(' ')
                .all(|root| root.ends_with('?') || expected[change].split(' ').any(|right| right == root))
        };
        (!(unaided.keys().eq(expected.keys()) && unaided.iter().all(is_sound)))
            .then(|| format!("{name}, without HCL: {unaided:?}"))
    });
}
