//! Boxes for a show of hands on a summary, which has no choices to list.

use maud::{Markup, html};

use crate::class::event::Fields;
use crate::class::vote_counts::{MOST_SPOKEN, spoken_field};

/// The rows start empty, because a list of likely summaries would give the answer away.
pub fn summary_rows(question: usize, counted: Option<&Fields>) -> Markup {
    const BOXES: [(&str, &str); 4] =
        [("add", "to add"), ("change", "to change"), ("destroy", "to destroy"), ("hands", "hands")];
    html! {
        p.faint { "Ask everyone to write their three numbers down, and then to say them. Type each answer in a row, with the hands for it." }
        table.spoken {
            thead { tr { @for (_, label) in BOXES { th scope="col" { (label) } } } }
            @for row in 0..MOST_SPOKEN {
                tr {
                    @for (part, label) in BOXES {
                        @let name = spoken_field(question, row, part);
                        td {
                            input type="number" inputmode="numeric" min="0" max="9999" id={ "hands-" (name) } name=(name)
                                aria-label={ "Answer " (row + 1) ": " (label) } value=[counted.and_then(|fields| fields.get(&name))];
                        }
                    }
                }
            }
        }
    }
}
