//! The fixed vocabularies. Choices are always offered in this order, so order hints at nothing.

use crate::terraform::plan::Action;

pub struct Term {
    /// How answers files, JSON and the progress log spell it.
    pub word: &'static str,
    pub aliases: &'static [&'static str],
    /// The key that picks it. Without one it is numbered.
    pub key: Option<char>,
    pub label: &'static str,
    pub meaning: &'static str,
}

const fn term(
    word: &'static str,
    aliases: &'static [&'static str],
    key: Option<char>,
    label: &'static str,
    meaning: &'static str,
) -> Term {
    Term { word, aliases, key, label, meaning }
}

#[rustfmt::skip]
pub const ACTIONS: &[Term] = &[
    term("create", &["+", "add"], Some('c'), "+ create",
        "a new object is created, because there is none at this address"),
    term("update", &["~", "update-in-place"], Some('u'), "~ update in place",
        "the existing object is changed, and stays the same object"),
    term("replace", &["-/+"], Some('r'), "-/+ replace",
        "the object is destroyed, then a new one is created"),
    term("replace-create-first", &["+/-"], Some('f'), "+/- replace, create first",
        "a new object is created, then the old one is destroyed"),
    term("delete", &["-", "destroy"], Some('d'), "- destroy",
        "the object is destroyed, and no new one is created at this address"),
    term("read", &["<="], Some('e'), "<= read",
        "a data source is read during the apply, and not during the plan"),
    term("forget", &["."], Some('g'), ". forget",
        "the object is removed from state, but is not destroyed"),
    term("no-op", &["noop", "no-change"], Some('n'), "no change",
        "the plan checks the object, and lists it in the JSON as no-op"),
    term("absent", &[], Some('a'), "absent (not even in the JSON)",
        "the plan has no entry for this address, not even for no change"),
];

#[rustfmt::skip]
pub const KNOWLEDGE: &[Term] = &[
    term("known", &[], Some('k'), "known", "the plan already has the value"),
    term("unknown", &["known-after-apply"], Some('u'), "unknown",
        "the plan shows (known after apply)"),
    term("null", &[], Some('n'), "null", "the attribute exists, and the plan knows that it has no value"),
    term("absent", &[], Some('a'), "absent", "the planned object has no such attribute or key"),
];

#[rustfmt::skip]
pub const EXIT_CODES: &[Term] = &[
    term("0", &[], Some('0'), "0", "the command succeeds and, if it has -detailed-exitcode, finds no changes"),
    term("1", &[], Some('1'), "1", "the command fails"),
    term("2", &[], Some('2'), "2", "a plan with -detailed-exitcode succeeds and finds changes"),
];

#[rustfmt::skip]
pub const OUTCOMES: &[Term] = &[
    term("succeeds", &["success", "ok"], None, "succeeds", "the command finishes without an error"),
    term("stale", &["stale-plan"], None, "refused: stale",
        "state has been written since the plan was made"),
    term("wrong-lineage", &[], None, "refused: wrong state",
        "the plan was made from a state with another lineage"),
    term("lock-held", &["locked"], None, "refused: locked",
        "another run holds the lock on the state"),
    term("unreadable-plan", &[], None, "refused: unreadable",
        "the plan file is missing, damaged or from another engine version"),
    term("incomplete-plan", &[], None, "refused: incomplete",
        "the plan file comes from a plan that failed"),
    term("variables-refused", &[], None, "refused: variables differ",
        "the command gives variables that the saved plan does not accept"),
    term("fails", &["error"], None, "fails with an error", "the command stops with an error that no other choice describes"),
];

#[rustfmt::skip]
pub const STAGES: &[Term] = &[
    term("validate", &[], None, "validate", "the mistake can be seen in the configuration alone"),
    term("plan", &[], None, "plan", "the mistake can be seen only with the variables' values, state or a refresh"),
    term("apply", &[], None, "apply", "the mistake can be seen only while the changes are made"),
    term("none", &[], None, "none fails", "every command succeeds"),
];

pub const YES_NO: &[Term] =
    &[term("yes", &["true"], Some('y'), "yes", ""), term("no", &["false"], Some('n'), "no", "")];

#[rustfmt::skip]
pub const ID_FATES: &[Term] = &[
    term("kept", &["same", "survives"], Some('k'), "kept (the same id)", "it is still the same object"),
    term("new", &["changed"], Some('n'), "new (a different id)", "a different object now has this address"),
    term("gone", &[], Some('g'), "gone (no object)", "no object has this address any more"),
];

#[rustfmt::skip]
pub const DRIFTS: &[Term] = &[
    term("changed", &["update"], Some('c'), "changed", "the refresh finds that the real object differs from state"),
    term("deleted", &["delete", "gone"], Some('d'), "deleted", "the refresh finds that the object is gone"),
    term("none", &["no"], Some('n'), "no drift", "the refresh finds no difference, or there is no refresh"),
];

#[rustfmt::skip]
pub const DECISIONS: &[Term] = &[
    term("approve", &["approved"], Some('a'), "approve", "the plan and its command follow all of the review rules"),
    term("block", &["blocked", "reject"], Some('b'), "block", "the plan or its command breaks a review rule"),
];

/// An action as the choices of a question show it, such as "~ update in place".
pub fn action_label(action: &Action) -> &str {
    ACTIONS.iter().find(|term| term.word == action.word()).map_or(action.word(), |term| term.label)
}
