//! A fix in the browser's editor.

use serde_json::json;

use crate::driver::{Browser, Driver, ENTER, TAB};
use crate::support::Sandbox;
use crate::{LAPTOP, PHONE};

const ESCAPE: &str = "\u{e00c}";
const FIELD: &str = "document.querySelector('.editor:not([hidden]) textarea')";

impl Browser<'_> {
    fn typed(&self) -> String {
        self.script(&format!("return {FIELD}.value")).as_str().unwrap().to_owned()
    }

    fn go_to_the_end(&self) -> &Self {
        self.script(&format!("{FIELD}.focus(); {FIELD}.setSelectionRange(9999, 9999)"));
        self
    }
}

#[test]
fn typing_outlasts_a_redraw_a_reload_and_another_tab_and_is_judged_when_it_is_saved() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host_hands_on("rename");
    let learner = driver.open(host.go(1).text("join"), PHONE);
    learner.join("typist").sees("Nothing has changed yet").go_to_the_end();
    learner.press("moved {").press(ENTER).press("from = terraform_data.db").press(ENTER).press("to =");
    host.order(&json!({"do": "hints", "stop": 1, "count": 1}));
    learner.sees("Hint 1 of 3").press(TAB).press("terraform_data.orders").press(ENTER).press("}");
    let fix = "moved {\n  from = terraform_data.db\n  to =  terraform_data.orders\n}";
    assert!(learner.typed().ends_with(fix), "{}", learner.typed());
    learner.press(ESCAPE).press(TAB);
    assert_eq!(learner.script("return document.activeElement.id"), "save");
    assert!(learner.reload().sees("Not saved yet").typed().ends_with(fix));

    let key = learner
        .script("return Object.entries(localStorage).find(([name]) => name.startsWith('planlab:key:'))[1]");
    let other_tab = host.seat("learner", key.as_str().unwrap()).work(1);
    other_tab.save("main.tf", "# From another tab.\n").ok();
    assert!(learner.sees("has changed on the host").typed().ends_with(fix));
    learner.click("#keep-mine").sees("Every goal is met").snapshot("phone-hands-on");

    let control = driver.open(host.text("control"), LAPTOP);
    control.click("#read-1-1").sees("Changes from the start").snapshot("control-hands-on").click("#project");
    control.sees("is on the projector");
    host.projector().sees("moved");
    assert!(learner.errors().is_empty() && control.errors().is_empty());
}
