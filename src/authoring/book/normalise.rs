//! Takes out of a capture whatever differs between two runs of one lab.

use std::collections::HashMap;

use regex_bites::{Captures, Regex, Replacer};

const TIME: (&str, &str) =
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z| \+0000 UTC)", "2026-01-01T09:00:00Z");

/// A correction has a lesson's words in it, so only the facts of the run are rewritten.
const IN_WORDS: &[(&str, &str)] = &[TIME, (r"(The cloud rejected) [1-9]\d* calls?", "$1 some calls")];

#[rustfmt::skip]
const REWRITES: &[(&str, &str)] = &[
    // Work that runs side by side reports its progress in any order.
    (r"(?m)^\S.*: (Refreshing state|Creating|Modifying|Destroying|Reading|Importing|Still \w+|Provisioning|\w+ complete|\w+ errored)\b.*\n?", ""),
    (r"(?m)^\S+ \(local-exec\): .*\n?", ""),
    TIME,
    // A time that is planned differs from the one in state, and should look it.
    (r#"((?:->|\.after\.\S+) "2026-01-0)1"#, "${1}2"),
    (r"(?m)^(  apply_complete of .*): at [\d.]+ s$", "$1"),
    (r"(429 Too Many Requests): [1-9]\d*", "$1: some"),
    (r"(?m)^(\s*Who:\s+).*", "${1}you@laptop"),
    // Around its operation, a lock has a random id and the user's name.
    (r#"(?m)^(  in `\S+/lock\.json`: …).*("Operation":"\w+").*$"#, "$1$2…"),
    // An excerpt can start in the middle of an id.
    (r"…[0-9a-f-]*-[0-9a-f]{12}", "…"),
    (r"(?m) +$", ""),
    (r"\n{3,}", "\n\n"),
];

const CYCLE: &str = r#"Cycle: ([^"”\n]+)"#;
const ID: &str = r#"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(deposed(?: object |: "|":"))[0-9a-f]{8}\b"#;
const SERIAL: &str = r#"("lineage":"[^"]*","serial":)(\d+)"#;

/// Ids and serials are numbered as they appear, so that a reader can still see which are the same.
#[derive(Default)]
pub struct Normaliser {
    ids: Vec<String>,
    /// By lineage. A serial counts writes, and work that finishes together is written once.
    serials: HashMap<String, Vec<String>>,
}

impl Normaliser {
    pub fn normalise(&mut self, text: &str) -> String {
        self.rewrite(text, REWRITES)
    }

    pub fn normalise_words(&mut self, text: &str) -> String {
        self.rewrite(text, IN_WORDS)
    }

    fn rewrite(&mut self, text: &str, rewrites: &[(&str, &str)]) -> String {
        let text = rewrites.iter().fold(text.to_owned(), |text, (from, to)| replace(&text, from, *to));
        // The engine starts a cycle at any of its members.
        let text = replace(&text, CYCLE, |found: &Captures| {
            let mut members: Vec<&str> = found[1].split(", ").collect();
            members.sort_unstable();
            format!("Cycle: {}", members.join(", "))
        });
        let text = replace(&text, ID, |found: &Captures| {
            let lead = found.get(1).map_or("", |lead| lead.as_str());
            format!("{lead}<id {}>", number(&mut self.ids, &found[0][lead.len()..]))
        });
        let text = replace(&text, SERIAL, |found: &Captures| {
            format!(
                "{}{}",
                &found[1],
                number(self.serials.entry(found[1].to_owned()).or_default(), &found[2])
            )
        });
        text.trim_matches('\n').to_owned()
    }
}

fn number(seen: &mut Vec<String>, item: &str) -> usize {
    let earlier = seen.iter().take_while(|other| *other != item).count();
    seen.extend((earlier == seen.len()).then(|| item.to_owned()));
    earlier + 1
}

fn replace(text: &str, pattern: &str, with: impl Replacer) -> String {
    Regex::new(pattern).expect("the patterns are valid").replace_all(text, with).into_owned()
}
