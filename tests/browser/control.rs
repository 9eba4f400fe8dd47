//! The control page, with a full room.

use serde_json::json;

use crate::driver::{Browser, Driver, ENTER};
use crate::support::Sandbox;
use crate::{LAPTOP, PHONE};

impl Browser<'_> {
    /// Keeps the words of each `confirm`, and gives it this answer.
    pub fn answers_dialogs(&self, answer: bool) -> &Self {
        self.script(&format!("window.confirm = (words) => {{ window.asked = words; return {answer}; }}"));
        self
    }

    #[track_caller]
    pub fn was_asked(&self, words: &str) -> &Self {
        let asked = self.script("return window.asked");
        assert!(asked.as_str().is_some_and(|asked| asked.contains(words)), "{asked}");
        self
    }
}

#[test]
fn the_grid_is_on_the_first_screen_keeps_its_headings_and_marks_who_needs_help() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("--self-paced basics/ replacement/");
    let learners: Vec<_> = (1..=40).map(|number| host.join(&format!("Learner {number:02}"))).collect();
    for learner in &learners[..12] {
        learner.act(&json!({"do": "hand", "up": true})).ok();
    }
    for (size, latecomer) in [(LAPTOP, 39), (PHONE, 40)] {
        let control = driver.open(host.text("control"), size);
        control.sees("Learner 01 help").snapshot(&format!("control-grid-{}", size.0));
        assert!(control.has_in_view("#row-1 .flag") && control.has_in_view("#row-10 th"));
        control.script("document.getElementById('grid-window').scrollTo(9999, 9999)");
        learners[latecomer - 1].act(&json!({"do": "hand", "up": true})).ok();
        control.sees(&format!("Learner {latecomer} help"));
        assert!(control.has_in_view("#row-36 th") && control.has_in_view("#grid thead th:last-child"));
        assert!(!control.has_in_view("#row-1 th"), "a redraw keeps the grid where it was");
    }
}

#[test]
fn hands_are_counted_for_a_summary() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("--projector-only summary-line");
    let control = driver.open(host.go(0).text("control"), PHONE);
    control.click("[name='0.0.add']").press(&["7", "8", "9", "12", "1", "0", "0", "3"].join(ENTER));
    control.snapshot("control-summary-hands").click("#count-hands").sees("Correct the counts");
    host.projector().sees("7 to add, 8 to change, 9 to destroy 12 1 to add, 0 to change, 0 to destroy 3");
    host.order(&json!({"do": "reveal", "stop": 0})).order(&json!({"do": "end", "on": true}));
    host.projector().sees(" of 15 answers were right").sees("What to look at again");
}
