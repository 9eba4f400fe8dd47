//! Draws each root cause with its cascade under it.

use std::borrow::Cow;

use super::{DEEPEST, details};
use crate::terraform::cause::{Explanation, Node, OutlineRow, Phrase};
use crate::terraform::plan::Action;
use crate::text::counted;
use crate::view::{Line, Tone};

const MOST_REASONS_IN_PATH: usize = 4;

pub fn cause_tree(explanation: &Explanation) -> impl Iterator<Item = Line> {
    let rows = explanation.outline();
    // For each level down to the current row, whether its branch goes on below.
    let mut continues: Vec<bool> = Vec::new();
    let tree = (0..rows.len()).flat_map(move |index| {
        let (row, next) = (&rows[index], rows.get(index + 1));
        let depth = row.depth.min(DEEPEST);
        continues.truncate(depth.saturating_sub(1));
        let above: String = continues.iter().map(|goes_on| if *goes_on { "│  " } else { "   " }).collect();
        let goes_on =
            if depth == DEEPEST { next.is_some_and(|next| next.depth >= DEEPEST) } else { !row.is_last };
        let (branch, under) = match (depth, goes_on) {
            (0, _) => ("", ""),
            (_, true) => ("├─ ", "│  "),
            (_, false) => ("└─ ", "   "),
        };
        continues.extend((depth > 0).then_some(goes_on));
        let gutter =
            [above.as_str(), under, if row.has_children && depth < DEEPEST { "│  " } else { "   " }].concat();

        let node = &explanation.nodes[row.node];
        let mut lines = vec![heading(node, row).beside(above + branch, gutter.clone())];
        lines.extend(details(explanation, node).into_iter().filter(|_| !row.is_repeat).map(
            |(tone, text)| {
                Line::default().phrase(tone, &text).hanging(2).beside(gutter.clone(), gutter.clone())
            },
        ));
        // Roots with nothing under them stay close together.
        lines.extend(
            next.filter(|next| next.depth == 0 && (depth > 0 || next.has_children)).map(|_| Line::default()),
        );
        lines
    });
    notes(explanation).chain(tree)
}

/// One chain of causes, from where it starts down to this change.
pub fn path_to(explanation: &Explanation, end: &Node) -> Vec<Line> {
    let upstream = |node: &&Node| {
        let links = node.causes.iter().filter(|cause| cause.from.is_some());
        let surest = links.rev().max_by_key(|cause| cause.is_certain())?;
        explanation.source_of(surest).map(|from| &explanation.nodes[from])
    };
    let chain: Vec<&Node> =
        std::iter::successors(Some(end), upstream).take(explanation.nodes.len()).collect();
    let mut lines = Vec::new();
    for (index, node) in chain.iter().enumerate().rev() {
        let heading =
            symbol(node).then(Tone::Strong, node.name()).then(Tone::Plain, format!(" {}", node.fate()));
        lines.push(heading.indented(2).hanging(3));
        let mut reasons = reasons_in_path(explanation, node);
        // A note can be the clue, such as the address that an object moves from.
        reasons
            .extend(node.notes.iter().filter(|_| index == 0).map(|note| (Tone::Faint, Cow::Borrowed(note))));
        let gutter = if index == 0 { "     " } else { "  ↓  " };
        lines.extend(reasons.iter().map(|(tone, text)| {
            Line::default().phrase(*tone, text).hanging(2).beside(gutter.to_owned(), gutter.to_owned())
        }));
    }
    lines
}

/// The edits that act on a change, any local that they pass through, and its first few causes.
fn reasons_in_path<'n>(explanation: &Explanation, node: &'n Node) -> Vec<(Tone, Cow<'n, Phrase>)> {
    let edits = explanation.edits_of(node.causes.iter().flat_map(|cause| &cause.edits));
    let steps = edits.iter().filter_map(|(edit, _)| edit.step.as_ref());
    let steps = steps.map(|step| (Tone::Plain, Cow::Owned(Phrase::new("→ ").join(step))));
    let causes =
        node.causes.iter().take(MOST_REASONS_IN_PATH).map(|cause| (Tone::Plain, Cow::Borrowed(&cause.text)));
    let more = node.causes.len().saturating_sub(MOST_REASONS_IN_PATH);
    let more = (more > 0)
        .then(|| (Tone::Faint, Cow::Owned(Phrase::new(&format!("and {}", counted(more, "more reason"))))));
    details(explanation, node).into_iter().take(edits.len()).chain(steps).chain(causes).chain(more).collect()
}

pub fn notes(explanation: &Explanation) -> impl Iterator<Item = Line> {
    let note = |caveat| Line::new(Tone::Strong, "Note: ").phrase(Tone::Plain, caveat).hanging(6);
    let gap = (!explanation.caveats.is_empty() && !explanation.nodes.is_empty()).then(Line::default);
    explanation.caveats.iter().map(note).chain(gap)
}

pub fn symbol(node: &Node) -> Line {
    let tone = match node.action {
        Action::Create => Tone::Good,
        Action::Update => Tone::Caution,
        Action::Delete if node.destroys() => Tone::Bad,
        _ if node.destroys() => Tone::Replace,
        _ => Tone::Strong,
    };
    Line::new(tone, format!("{} ", node.action.symbol()))
}

fn heading(node: &Node, row: &OutlineRow) -> Line {
    let line = symbol(node).then(Tone::Strong, node.name());
    line.then(Tone::Plain, format!(" {}", node.fate())).then(Tone::Faint, row.remark())
}

impl Line {
    pub(super) fn phrase(self, tone: Tone, phrase: &Phrase) -> Self {
        phrase
            .parts()
            .fold(self, |line, (is_code, part)| line.then(if is_code { Tone::Code } else { tone }, part))
    }
}
