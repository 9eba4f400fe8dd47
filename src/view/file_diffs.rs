//! A pull request's diff by file, with line numbers, as a code review shows it.

use std::collections::BTreeSet;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::diff::{is_configuration, line_of, signed, text_of, texts_of, without_boilerplate};
use super::line::Anchor;
use super::{Line, Page, Tone, highlight};
use crate::text::Files;

const CONTEXT: usize = 2;

/// A page for each edited file.
pub fn by_file(before: &Files, after: &Files) -> Vec<Page> {
    let [before, after] = &without_boilerplate(before, after);
    let paths: BTreeSet<&str> = before.paths().chain(after.paths()).collect();
    let is_edited = |path: &&str| is_configuration(path) && before.get(path) != after.get(path);
    paths.into_iter().filter(is_edited).map(|path| file(path, before, after)).collect()
}

fn file(path: &str, before: &Files, after: &Files) -> Page {
    let is_binary =
        [before, after].iter().any(|files| files.get(path).is_some_and(|bytes| bytes.contains(&0)));
    let note = match (before.get(path), after.get(path)) {
        (None, _) => " (new)",
        (_, None) => " (deleted)",
        _ if is_binary => " (edited)",
        _ => "",
    };
    let heading = Line::new(Tone::Faint, "── ").then(Tone::Strong, path).then(Tone::Plain, note);
    let mut page: Page = heading.anchored(Anchor::File).into();
    if is_binary {
        return page;
    }
    let texts = [before, after].map(|files| text_of(files, path));
    let [before, after] = [&texts[0], &texts[1]].map(|text| highlight::source_lines(path, text));
    let [old, new] = [texts_of(&before), texts_of(&after)];
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&old, &new);
    let mut shown = 0;
    for hunk in diff.grouped_ops(CONTEXT) {
        let mut next = hunk[0].new_range().start;
        if next > shown {
            page.add(Line::new(Tone::Faint, format!("   ⋮  {}", block_around(&new[..next]))).hanging(8));
        }
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            // A deleted line has no number. An edit that only deletes is named by the line that follows it.
            let number = change.new_index().map(|index| (index + 1).to_string()).unwrap_or_default();
            let line = Line::new(Tone::Faint, format!("{number:>4} "))
                .followed_by(signed(change.tag(), line_of(&change, [&before, &after])));
            page.add(line.hanging(12).anchored(Anchor::Place(format!("{path}:{}", next + 1))));
            next += usize::from(change.tag() != ChangeTag::Delete);
        }
        shown = next;
    }
    page
}

/// The first line of the top-level block that is still open after these lines.
fn block_around<'t>(lines: &[&'t str]) -> &'t str {
    let outermost = lines.iter().rfind(|line| line.starts_with(|first: char| !first.is_whitespace()));
    outermost.filter(|line| line.ends_with(['{', '[', '('])).unwrap_or(&"")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::ansi;

    #[test]
    fn a_hunk_has_the_new_line_numbers_and_names_its_block() {
        let [before, after] = ["  d = 4\n  e = 5\n", "  e = 6\n"].map(|end| {
            let mut files = Files::default();
            files.insert(
                "app/main.tf",
                format!("locals {{\n  a = 1\n  b = 2\n  c = 3\n{end}}}\n").into_bytes(),
            );
            files.insert("same.tf", &b"locals {}"[..]);
            files
        });
        let drawn = "── app/main.tf\n   ⋮  locals {\n   3     b = 2\n   4     c = 3\n     -   d = 4\n     -   e = 5\n   5 +   e = 6\n   6   }";
        assert_eq!(ansi::plain(&Page::of_parts(by_file(&before, &after))), drawn);
    }
}
