//! Draws what the engine printed.

use std::sync::LazyLock;

use regex_bites::Regex;

use super::line::Anchor;
use super::{Page, plan_tones};

/// A real provider's replacement lists dozens of attributes that the new object has yet to be given.
const SHORTEST_FOLD: usize = 5;
/// A longer line, with a wider column of names, loses the spaces that align it, which saves wrapping it.
const WIDEST_ALIGNED: (usize, usize) = (78, 30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Whole,
    /// Without the refresh lines, the legend and long runs of computed attributes, which would push
    /// the changes off a small screen.
    Brief,
}

pub fn engine_text(output: &str, length: Length) -> Page {
    let mut lines: Vec<&str> = output.lines().collect();
    if length == Length::Brief {
        let find = |words| lines.iter().position(|line| line.contains(words));
        if let (Some(first), Some(last)) =
            (find(" used the selected providers"), find(" will perform the following actions:"))
            && first <= last
        {
            lines.drain(first..=last);
        }
        lines.retain(|line| line.starts_with(' ') || !line.contains(": Refreshing state..."));
    }

    let lines: Vec<String> =
        if length == Length::Brief { folded(&lines) } else { lines.into_iter().map(str::to_owned).collect() };

    let mut page = Page::default();
    for line in &lines {
        let text = line.trim_start();
        if text.is_empty() {
            page.gap();
            continue;
        }
        let depth = line.len() - text.len();
        page.add(match entry_of(line) {
            Some(address) => plan_tones::heading(line).hanging(4).anchored(Anchor::Entry(address)),
            None => plan_tones::line(line).hanging(if depth == 0 { 0 } else { depth + 4 }),
        });
    }
    page
}

/// The object that this line of a plan introduces. It is only for finding one's way: no verdict depends on it.
pub fn entry_of(line: &str) -> Option<String> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let address = r#"(?:[^ "(]|"(?:[^"\\]|\\.)*")+"#;
        Regex::new(&format!(r"^ ? # ({address}) (?:has moved to ({address})|(\(deposed )?)"))
            .expect("the pattern is valid")
    });
    let found = HEADING.captures(line)?;
    let address = found.get(2).or(found.get(1))?.as_str();
    Some(if found.get(3).is_some() { format!("{address} (deposed)") } else { address.to_owned() })
}

fn folded(lines: &[&str]) -> Vec<String> {
    // A `~` line with an old value stays, since something that people rely on may be about to change.
    let is_computed = |line: &str| {
        (line.starts_with("      + ")
            || (line.starts_with("      ~ ") && !line.contains(" -> ") && !line.contains(" = ")))
            && (line.ends_with(plan_tones::UNKNOWN) || line.ends_with("(sensitive value)"))
    };
    let mut kept = Vec::new();
    for run in lines.chunk_by(|line, next| {
        (is_computed(line) || line.is_empty()) && (is_computed(next) || next.is_empty())
    }) {
        match run.iter().filter(|line| is_computed(line)).count() {
            count @ SHORTEST_FOLD.. => {
                kept.push(format!("      ⋮ {count} more values that are known after apply"));
            }
            _ => kept.extend(run.iter().map(|line| match line.split_once(" = ") {
                Some((name, value)) if line.len() > WIDEST_ALIGNED.0 && name.len() > WIDEST_ALIGNED.1 => {
                    format!("{} = {value}", name.trim_end())
                }
                _ => (*line).to_owned(),
            })),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entrys_heading_gives_its_address() {
        for (line, address) in [
            ("  # a.b will be created", Some("a.b")),
            (r#"  # module.m["x y"].a.b[0] must be replaced"#, Some(r#"module.m["x y"].a.b[0]"#)),
            ("  # a.old has moved to a.new", Some("a.new")),
            ("  # a.b (deposed object 1f2e) will be destroyed", Some("a.b (deposed)")),
            (" # a.b will no longer be managed by Terraform", Some("a.b")),
            ("  # (because a.b is not in configuration)", None),
            ("        # (3 unchanged attributes hidden)", None),
        ] {
            assert_eq!(entry_of(line).as_deref(), address, "{line}");
        }
    }
}
