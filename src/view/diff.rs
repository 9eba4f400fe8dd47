//! Draws a configuration, with what was just edited in it marked.

use std::collections::BTreeSet;
use std::time::Duration;

use similar::{Change, ChangeTag, DiffOp, TextDiff};

use super::highlight::{self, SourceLine};
use super::{Line, Page, Tone};
use crate::cloud::model::WORLD_FOLDER;
use crate::lab::{PROVIDERS_FILE, cloud_declaration};
use crate::terraform::config::{PRACTICE_FOLDER, PROVIDER_SOURCE, is_input_file, is_test_file};
use crate::terraform::plan::STATE_FILE;
use crate::text::{Files, counted};

/// Up to this many lines, a configuration is shown whole. Beyond it, only what surrounds an edit.
const SMALL: usize = 60;
/// More unchanged files than this are counted.
const MOST_NAMED: usize = 5;
/// Any other file is drawn only up to this size.
const SMALL_FILE_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiffExtent {
    Whole,
    AroundEdits,
    EditedBlocks,
    /// For a configuration of real size: each edit, its nearest lines, and the blocks that it is in.
    EditedLines,
}

/// Every file in full.
pub fn listing(files: &Files) -> Page {
    draw(files, files, DiffExtent::Whole)
}

/// A learner's files in full, with their edits marked.
pub fn work(start: &Files, now: &Files, edit: &str) -> Page {
    let texts = [start, now].map(|files| text_of(files, edit));
    let [start, now] = without_boilerplate(start, now).map(|mut files| {
        files.retain(is_hcl);
        files
    });
    let mut page = Page::default();
    if !is_hcl(edit) {
        page.add(Line::new(Tone::Faint, format!("# {edit}")).indented(2));
        draw_file(&mut page, edit, &texts[0], &texts[1], DiffExtent::Whole);
    }
    page.gap().append(draw(&start, &now, DiffExtent::Whole));
    page
}

/// Only what surrounds each edit.
#[cfg(any(test, feature = "book"))]
pub fn edits(before: &Files, after: &Files) -> Page {
    changes(before, after, DiffExtent::AroundEdits)
}

pub fn changes(before: &Files, after: &Files, extent: DiffExtent) -> Page {
    let [before, after] = &without_boilerplate(before, after);
    draw(
        before,
        after,
        if !is_small(after) && extent == DiffExtent::Whole { DiffExtent::AroundEdits } else { extent },
    )
}

pub(super) fn is_small(files: &Files) -> bool {
    let inputs = files.iter().filter(|(path, _)| is_input_file(path));
    inputs.map(|(_, bytes)| String::from_utf8_lossy(bytes).lines().count()).sum::<usize>() <= SMALL
}

/// Without any `providers.tf` that declares the practice cloud and has nothing new in it.
pub(super) fn without_boilerplate(before: &Files, after: &Files) -> [Files; 2] {
    let declaration = cloud_declaration();
    let is_boilerplate = |path: &str| {
        let text = |files: &'_ Files| files.get(path).unwrap_or(declaration.as_bytes()).to_vec();
        path.ends_with(PROVIDERS_FILE)
            && text(before) == text(after)
            && String::from_utf8_lossy(&text(after)).contains(PROVIDER_SOURCE)
            && !String::from_utf8_lossy(&text(after)).contains("provider \"")
    };
    [before, after].map(|files| {
        let mut files = files.clone();
        files.retain(|path| !is_boilerplate(path));
        files
    })
}

/// These are drawn even when they have no edit.
fn is_hcl(path: &str) -> bool {
    is_input_file(path) || is_test_file(path)
}

pub(super) fn is_configuration(path: &str) -> bool {
    ![STATE_FILE, WORLD_FOLDER, PRACTICE_FOLDER].iter().any(|start| path.starts_with(start))
}

fn draw(before: &Files, after: &Files, extent: DiffExtent) -> Page {
    let is_edited = |path: &str| before.get(path) != after.get(path);
    let is_drawn = |path: &&str| is_configuration(path) && (is_hcl(path) || is_edited(path));
    let paths: BTreeSet<&str> = before.paths().chain(after.paths()).filter(is_drawn).collect();
    let needs_names = !paths.iter().eq(&["main.tf"]);
    let (mut drawn, folded): (Vec<&str>, Vec<&str>) =
        paths.into_iter().partition(|path| extent == DiffExtent::Whole || is_edited(path));
    // What has to be scrolled to should not be the edit.
    drawn.sort_by_key(|path| !is_edited(path));

    let mut page = Page::default();
    for path in drawn {
        let note = match (before.get(path), after.get(path)) {
            (None, _) => " (new)",
            (_, None) => " (deleted)",
            _ if !is_hcl(path) => " (edited)",
            _ => "",
        };
        if needs_names || !note.is_empty() {
            page.add(Line::new(Tone::Faint, format!("# {path}{note}")).indented(2));
        }
        let is_small_text = |files: &Files| {
            let fits = |bytes: &[u8]| bytes.len() <= SMALL_FILE_BYTES || extent == DiffExtent::EditedLines;
            files.get(path).is_none_or(|bytes| fits(bytes) && !bytes.contains(&0))
        };
        if is_input_file(path) || (is_small_text(before) && is_small_text(after)) {
            draw_file(&mut page, path, &text_of(before, path), &text_of(after, path), extent);
        }
    }
    if !folded.is_empty() && extent != DiffExtent::EditedLines {
        let names =
            if folded.len() > MOST_NAMED { counted(folded.len(), "other file") } else { folded.join(", ") };
        page.add(Line::new(Tone::Faint, format!("# unchanged: {names}")).indented(2).hanging(2));
    }
    page
}

/// A file that cannot be decoded is drawn as a line that says so.
pub(super) fn text_of(files: &Files, path: &str) -> String {
    match files.source(path) {
        Ok(source) => source.map(|source| source.text).unwrap_or_default(),
        Err(_) => format!("# {path} is not UTF-8 text, so it is not shown"),
    }
}

fn draw_file(page: &mut Page, path: &str, before: &str, after: &str, extent: DiffExtent) {
    // Blank lines are left out: the whole change has to fit above the question.
    let [before, after] = [before, after].map(|text| {
        let mut lines = highlight::source_lines(path, text);
        lines.retain(|line| !line.trim().is_empty());
        lines
    });
    let [old, new] = [texts_of(&before), texts_of(&after)];
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&old, &new);
    let changes = |ops: &[DiffOp]| {
        let lines = ops.iter().flat_map(|op| diff.iter_changes(op));
        with_whole_blocks(lines.map(|change| (change.tag(), line_of(&change, [&before, &after]))).collect())
    };
    let hunks = match extent {
        DiffExtent::Whole => vec![changes(diff.ops())],
        DiffExtent::AroundEdits => diff.grouped_ops(4).iter().map(|hunk| changes(hunk)).collect(),
        DiffExtent::EditedLines => near_edits(&changes(diff.ops())),
        DiffExtent::EditedBlocks => {
            let lines = changes(diff.ops());
            let blocks = lines.split_inclusive(|(_, line)| line.ends_with('}') && !line.starts_with(' '));
            let edited = blocks.filter(|block| block.iter().any(|(tag, _)| *tag != ChangeTag::Equal));
            vec![edited.flatten().copied().collect()]
        }
    };
    for (index, hunk) in hunks.iter().enumerate() {
        if index > 0 {
            page.add(Line::new(Tone::Faint, "…").indented(2));
        }
        for (tag, line) in hunk {
            page.add(signed(*tag, *line).hanging(8));
        }
    }
}

/// A removed line is all red, and an added one is green but for its values.
pub(super) fn signed(tag: ChangeTag, line: SourceLine) -> Line {
    match tag {
        ChangeTag::Equal => Line::new(Tone::Plain, "  ").followed_by(line.highlighted()),
        ChangeTag::Delete => Line::new(Tone::Bad, format!("- {}", line.text)),
        ChangeTag::Insert => Line::new(Tone::Good, "+ ").followed_by(line.as_added()),
    }
}

/// The line of the new file, or of the old one if it was removed.
pub(super) fn line_of<'t>(change: &Change<&str>, [before, after]: [&[SourceLine<'t>]; 2]) -> SourceLine<'t> {
    change.new_index().map_or_else(|| before[change.old_index().unwrap_or_default()], |index| after[index])
}

pub(super) fn texts_of<'t>(lines: &[SourceLine<'t>]) -> Vec<&'t str> {
    lines.iter().map(|line| line.text).collect()
}

/// The runs of lines that are edited, are next to an edit, or open a block that holds one.
fn near_edits<'t>(lines: &[(ChangeTag, SourceLine<'t>)]) -> Vec<Vec<(ChangeTag, SourceLine<'t>)>> {
    let depth = |at: usize| lines[at].1.len() - lines[at].1.trim_start().len();
    let (mut is_shown, mut around) = (vec![false; lines.len()], Vec::new());
    for at in 0..lines.len() {
        around.retain(|outer| depth(*outer) < depth(at));
        if lines[at].0 != ChangeTag::Equal {
            let near =
                (at.saturating_sub(1)..lines.len().min(at + 2)).filter(|near| depth(*near) >= depth(at));
            near.chain(around.iter().copied()).for_each(|shown| is_shown[shown] = true);
        }
        around.push(at);
    }
    // The mark for what is left out takes a row too.
    for at in 1..lines.len().saturating_sub(1) {
        is_shown[at] |= is_shown[at - 1] && is_shown[at + 1];
    }
    let marked: Vec<_> = lines.iter().copied().zip(is_shown).collect();
    let runs = marked.split(|(_, is_shown)| !is_shown).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().map(|(line, _)| *line).collect()).collect()
}

/// A block that is added or deleted just below an edit keeps its own closing brace, not its neighbour's.
fn with_whole_blocks(mut lines: Vec<(ChangeTag, SourceLine<'_>)>) -> Vec<(ChangeTag, SourceLine<'_>)> {
    for end in 0..lines.len() {
        let start =
            lines[..end].iter().rposition(|(tag, _)| *tag == ChangeTag::Equal).map_or(0, |equal| equal + 1);
        let braces: Vec<usize> = (start..end).filter(|at| lines[*at].1.text == "}").collect();
        let Some(&first) =
            braces.first().filter(|_| (lines[end].0, lines[end].1.text) == (ChangeTag::Equal, "}"))
        else {
            continue;
        };
        let tag = lines[first].0;
        if braces.iter().all(|at| lines[*at].0 == tag) {
            let others = lines[first..end].iter().filter(|line| line.0 != tag).count();
            lines[first..end].rotate_right(others);
            (lines[first + others].0, lines[end].0) = (ChangeTag::Equal, tag);
        }
    }
    lines
}
