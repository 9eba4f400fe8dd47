//! A pull request with a long plan, on a phone and on the projector.

use serde_json::{Value, json};

use crate::PHONE;
use crate::driver::{BACKSPACE, Browser, DOWN, Driver, ENTER};
use crate::support::Sandbox;

impl Browser<'_> {
    /// Whether a person could touch it without scrolling.
    pub fn has_in_view(&self, selector: &str) -> bool {
        let script = format!(
            "const wanted = document.querySelector({}), box = wanted.getBoundingClientRect();
             return wanted.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
            json!(selector)
        );
        self.script(&script) == true
    }
}

#[test]
fn a_learner_searches_a_long_plan_and_names_the_culprit_and_the_edit() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host_long_plan();
    let phone = driver.open(host.text("join"), PHONE);
    phone.join("Reader");
    host.go(0);
    phone.sees("Nothing is <b>replaced</b>").press("/image = \"stock").sees("The plan has 4");
    phone.click("#tab-plan").click("#previous-match").sees("4 of 4").click("#next-match").sees("1 of 4");
    assert!(phone.has_in_view(".current") && phone.has_in_view("#dock-toggle"));

    // Text that fits several addresses, or none, is kept and not sent.
    phone.click("#dock-toggle").click("[value=block]").click("[value=no-surprises]");
    phone
        .click("#q1")
        .press("cartx")
        .sees("Nothing matches")
        .press(BACKSPACE)
        .sees("4 matches")
        .click("#send");
    host.order(&json!({"do": "hints", "stop": 0, "count": 1}));
    assert!(phone.sees("Hint 1").sees("4 matches").has_in_view(".current"));
    assert!(phone.reload().sees("4 matches").snapshot("phone-long-plan").has_in_view(".current"));
    assert_eq!(host.events("answered").len(), 0);

    phone.tab_to("#q1").press(&DOWN.repeat(3)).press(ENTER);
    assert!(
        phone.sees(r#"Your choice: module.service["cart"].terraform_data.server[0]"#).has_in_view(".pointed")
    );
    phone.tab_to("#send").press(ENTER).sees("Your answer is sent");
    phone.click(".pick[data-value$='.main']").sees("not sent yet").click("#send").sees("Your answer is sent");
    host.order(&json!({"do": "reveal", "stop": 0}));
    phone.sees("3 of 3 right").sees("Where it is").click("#asked-summary").sees("will be updated in-place");

    host.go(1);
    phone.sees("Read the diff").click("#read-on").click(".pick").sees("Your choice: main.tf:2 prefix =");
    phone.snapshot("phone-edit").click("#send").sees("Your answer is sent");
    assert_eq!(phone.errors(), Vec::<Value>::new());

    host.order(&json!({"do": "projector_only", "on": true}));
    let wall = driver.open(host.text("control"), (1280, 720));
    assert!(!wall.sees("A show of hands").text().contains("main.tf:15"));
    wall.click(".sieve")
        .press("release")
        .press(ENTER)
        .press("7")
        .click("#count-hands")
        .sees("Correct the counts");
    wall.visit(host.text("projector")).sees("main.tf:15").press("p").sees("Plan, page 1 of");
    wall.press(DOWN).sees("Plan, page 2 of").snapshot("projector-long-plan");
    assert!(wall.has_in_view(".page .listing > :last-child"));
    assert_eq!(wall.errors(), Vec::<Value>::new());
}
