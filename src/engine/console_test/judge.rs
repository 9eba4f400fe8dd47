//! Asks a real engine for the values of many expressions at once.

use std::fmt::Write;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use semver::Version;
use serde_json::{Value as Json, json};

use super::{FAILED, UNKNOWN};
use crate::engine::Engine;
use crate::system::process::Cancel;
use crate::terraform::plan::{Product, Release};

pub struct Judge(Engine);

impl Judge {
    pub fn find() -> Self {
        Self(Engine::for_tests())
    }

    pub fn release(&self) -> &Release {
        &self.0.release
    }

    /// Whether it is from before one side could decide `&&` and `||` alone.
    pub fn is_old(&self) -> bool {
        let minor = if self.release().product == Product::OpenTofu { 10 } else { 12 };
        self.release().number() < Version::new(1, minor, 0)
    }

    fn write(&self, configuration: &str) {
        std::fs::write(self.0.scratch().join("main.tf"), configuration).unwrap();
    }

    fn run(&self, arguments: &[&str], input: &str) -> String {
        let finished = self.0.launcher.run(self.0.scratch(), arguments, input, &Cancel::default()).unwrap();
        assert_eq!(finished.code, Some(0), "{}", finished.stderr);
        finished.stdout
    }

    pub fn console(&self, expressions: &[String]) -> Vec<Json> {
        let tried: Vec<_> =
            expressions.iter().map(|expression| format!("try({expression}, {FAILED:?})")).collect();
        self.write(&format!("locals {{\nall = [\n{}\n]\n}}\n", tried.join(",\n")));
        // Base64 spares reading the console's own way to quote.
        let printed = self.run(&["console", "-no-color"], "base64encode(jsonencode(local.all))\n");
        let json = STANDARD.decode(printed.trim().trim_matches('"')).unwrap_or_else(|_| panic!("{printed}"));
        let results: Vec<Json> = serde_json::from_slice(&json).unwrap();
        assert_eq!(results.len(), expressions.len());
        results
    }

    pub fn plan(&self, expressions: &[String]) -> Vec<Json> {
        let mut outputs = String::new();
        for (number, expression) in expressions.iter().enumerate() {
            writeln!(outputs, "output \"case{number}\" {{\nvalue = [{expression}]\n}}").unwrap();
        }
        self.write(&outputs);
        self.run(&["plan", "-no-color", "-out=tfplan"], "");
        let plan: Json = serde_json::from_str(&self.run(&["show", "-json", "tfplan"], "")).unwrap();
        (0..expressions.len())
            .map(|number| &plan["output_changes"][format!("case{number}")])
            .map(|change| with_unknowns(&change["after"][0], &change["after_unknown"][0]))
            .collect()
    }
}

fn with_unknowns(after: &Json, unknown: &Json) -> Json {
    match (after, unknown) {
        (_, Json::Bool(true)) => json!(UNKNOWN),
        (Json::Array(items), _) => {
            items.iter().enumerate().map(|(place, item)| with_unknowns(item, &unknown[place])).collect()
        }
        (Json::Object(known), Json::Object(marks)) => known
            .keys()
            .chain(marks.keys())
            .map(|key| (key, with_unknowns(&after[key], &unknown[key])))
            .collect(),
        _ => after.clone(),
    }
}
