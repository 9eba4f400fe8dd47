//! A plan's cascade, as a tree of boxes. It is text, so in a narrow place it wraps and does not shrink.

use maud::{Markup, html};

use super::breakable;
use crate::grade::shortened;
use crate::terraform::cause::{Cause, CauseKind, Explanation, Node};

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
    html! {
        p class={ "change " (colour(node.action.symbol())) } {
            strong { (node.action.symbol()) " " (breakable(&shortened(&node.name()))) } " " span.fate { (node.fate()) }
            @for (source, link) in others.filter_map(|source| Some((source, link_from(source, node)?))) {
                " " span.also { "also from " (breakable(&shortened(&nodes[source].name()))) ": " (link.link_words()) }
            }
        }
    }
}

/// The theme's class for the action whose symbol starts this text, or nothing.
pub fn colour(text: &str) -> &'static str {
    match text.split(' ').next().unwrap_or_default() {
        "+" => "action-create",
        "~" => "action-update",
        "-/+" | "+/-" | "+/." | "./+" => "action-replace",
        "-" => "action-destroy",
        "<=" => "action-read",
        _ => "",
    }
}
