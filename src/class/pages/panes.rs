//! The projector's layout: one or two columns, which `fit.js` sizes and cuts into screens.

use maud::{Markup, html};

/// Under it is a place for the sign of more, and for a `Plan:` line that is on another screen.
pub fn pane(inside: &Markup) -> Markup {
    frame(inside, false)
}

/// The question, its votes or its answers. It stays in view while the rest of its column scrolls.
pub fn card(inside: &Markup) -> Markup {
    frame(inside, true)
}

fn frame(inside: &Markup, is_card: bool) -> Markup {
    html! {
        @if !inside.0.is_empty() { div.frame.pinned[is_card] { section.pane tabindex="0" { (inside) } div.edge {} } }
    }
}

pub fn columns(columns: &[&Markup]) -> Markup {
    html! { div.panes { @for column in columns.iter().filter(|column| !column.0.is_empty()) { div.column { (column) } } } }
}

pub fn panes(first: &Markup, second: Option<&Markup>) -> Markup {
    columns(&[&pane(first), &second.map(pane).unwrap_or_default()])
}
