//! A plan's cascade, as a tree of boxes. It is text, so in a narrow place it wraps and does not shrink.

use maud::{Markup, html};

use crate::grade::shortened;
use crate::terraform::cause::{Cause, CauseKind, Explanation, Node};
use crate::view::html::action_of;

const MOST_BOXES: usize = 12;

/// A change's position in the explanation, and its depth in the tree.
type Row = (usize, usize);

/// Nothing, for a plan with no changes.
pub fn cascade(explanation: &Explanation) -> Markup {
    let outline = explanation.outline();
    let mut rows: Vec<Row> =
        outline.iter().filter(|row| !row.is_repeat).map(|row| (row.node, row.depth)).collect();
    let count = rows.len();
    rows.truncate(MOST_BOXES);
    html! {
        @if count > 0 {
            figure.graph aria-label="Each change, under the change that causes it" {
                (branches(&explanation.nodes, &rows, None))
                @if rows.len() < count { figcaption.faint { "The first " (rows.len()) " of " (count) " changes." } }
            }
        }
    }
}

fn branches(nodes: &[Node], rows: &[Row], parent: Option<usize>) -> Markup {
    html! {
        @if let Some((_, depth)) = rows.first() {
            ul {
                @for branch in rows.chunk_by(|_, (_, next)| next > depth) {
                    @let (index, _) = branch[0];
                    @let link = parent.and_then(|parent| link_from(parent, &nodes[index]));
                    li.guess[link.is_some_and(|link| !link.is_certain())] {
                        @if let Some(words) = link.map(Cause::link_words).or_else(|| edit(&nodes[index])) { p.cause { (words) } }
                        (change(nodes, index, parent))
                        (branches(nodes, &branch[1..], Some(index)))
                    }
                }
            }
        }
    }
}

/// It wraps after a dot.
fn name(node: &Node) -> Markup {
    html! { @for piece in shortened(&node.name()).split_inclusive('.') { (piece) wbr; } }
}

fn link_from(source: usize, node: &Node) -> Option<&Cause> {
    node.causes.iter().find(|cause| cause.from == Some(source))
}

fn edit(node: &Node) -> Option<String> {
    let cause = node.causes.iter().find(|cause| cause.kind == CauseKind::Edited)?;
    cause.argument.as_ref().map(|argument| format!("{argument} edited"))
}

/// A change hangs from one of its causes, and its box names the others.
fn change(nodes: &[Node], index: usize, parent: Option<usize>) -> Markup {
    let node = &nodes[index];
    let others = (0..nodes.len()).filter(|source| Some(*source) != parent);
    let colour = action_of(&format!("{} ", node.action.symbol())).unwrap_or_default();
    html! {
        p class={ "change " (colour) } {
            strong { (node.action.symbol()) " " (name(node)) } " " span.fate { (node.fate()) }
            @for (source, link) in others.filter_map(|source| Some((source, link_from(source, node)?))) {
                " " span.also { "also from " (name(&nodes[source])) ": " (link.link_words()) }
            }
        }
    }
}
