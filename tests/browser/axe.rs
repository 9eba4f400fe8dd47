//! Checks a page with axe-core, which `.ci/browsers` fetches.

use std::path::PathBuf;

use crate::session::Session;
use crate::support::repository;

/// A colour that is still fading in would be measured halfway, so this first ends what can be ended.
const RUN: &str = r#"
    for (const animation of document.getAnimations()) {
        if (animation instanceof CSSTransition) animation.finish();
    }
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];
    return window.axe.run({ runOnly, resultTypes: ["violations"], preload: false }).then(({ violations }) =>
        violations.map(({ id, nodes }) => {
            const places = nodes.slice(0, 4).map(({ target }) => target).join(", ");
            return `${id}, ${nodes.length} of it, at ${places}. ${nodes[0].failureSummary.replace(/\s+/g, " ")}`;
        }));
"#;

pub fn source() -> String {
    let path = std::env::var_os("PLANLAB_AXE")
        .map_or_else(|| repository().join("target/ci/axe.min.js"), PathBuf::from);
    std::fs::read_to_string(&path).unwrap_or_else(|error| {
        panic!(
            "cannot read axe-core at {}: {error}. Run `.ci/browsers` once to fetch it, or set PLANLAB_AXE to the \
             axe.min.js of the npm package axe-core",
            path.display()
        )
    })
}

/// One line for each rule that the page breaks, which starts with the rule's id.
pub fn violations(session: &Session, source: &str) -> Vec<String> {
    if session.script("return !window.axe") == true {
        session.script(source);
    }
    let run = || serde_json::from_value::<Vec<String>>(session.script(RUN)).unwrap();
    // The host can redraw a part while axe-core reads it. A real fault is still there the second time.
    let found = run();
    if found.is_empty() { found } else { run() }
}
