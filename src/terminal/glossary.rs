//! The page behind `?`.

use super::{Line, Page, Tone};
use crate::grade::Choice;

#[rustfmt::skip]
const TERMS: &[(&str, &str)] = &[
    ("resource", "one thing that Terraform manages, declared by a block in a .tf file"),
    ("terraform_data", "a built-in resource that exists only in state. Editing its input updates it; editing its triggers_replace replaces it; its output repeats its input after an apply"),
    ("argument", "a setting that you write in a block, such as input"),
    ("attribute", "any value that an object has: its arguments, and those it is given, such as id"),
    ("null", "no value. An argument that you leave out is null"),
    ("unknown", "not decided until the apply. A plan prints it as (known after apply)"),
    ("variable", "a named value, read as var.NAME and set by a default, a file or a flag"),
    ("lifecycle", "a block of rules about how a resource may be made and changed"),
    ("provider", "the plug-in that manages a kind of resource"),
    ("address", "a resource's type and name, such as terraform_data.server"),
    ("state", "Terraform's record of what it has made: terraform.tfstate"),
    ("plan", "a list of the actions that would make things match the files"),
    ("apply", "carries a plan out, and writes the result to state"),
    ("saved plan", "a plan written to a file with -out, to be applied later"),
    ("serial", "a number in state that goes up each time state changes"),
    ("lineage", "an id that a state gets when it is first written, and keeps"),
    ("engine", "the Terraform or OpenTofu program that grades your answers"),
];

const KEYS: &[(&str, &str)] = &[
    ("↑ ↓ Space", "scroll"),
    ("← →", "go to another question, to change its answer"),
    ("Enter", "pick from a list; on the last page, submit"),
    ("v", "view the files and state in full"),
    ("s", "open a shell in a copy of this step's folder"),
    ("h", "show the next hint"),
    ("q", "quit; the next start resumes at this step"),
];

pub fn page(choices: &[Choice]) -> Page {
    let mut page = Page::default();
    let explained = choices.iter().filter(|choice| !choice.meaning.is_empty());
    let explained: Vec<(&str, &str)> =
        explained.map(|choice| (choice.label.as_str(), choice.meaning)).collect();
    for (title, entries) in [("The choices", explained.as_slice()), ("Terms", TERMS), ("Keys", KEYS)] {
        let Some(width) = entries.iter().map(|(term, _)| term.chars().count() + 2).max() else {
            continue;
        };
        page.heading(title);
        for (term, meaning) in entries {
            page.add(
                Line::default()
                    .column(Tone::Key, term, width)
                    .then(Tone::Plain, meaning)
                    .indented(2)
                    .hanging(width),
            );
        }
    }
    page
}
