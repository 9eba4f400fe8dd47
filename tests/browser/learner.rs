//! A learner can go back, and no notice or redraw gets in anybody's way.

use serde_json::{Value, json};

use crate::driver::{Browser, Driver, ENTER};
use crate::support::{Sandbox, eventually};
use crate::{LAPTOP, PHONE, RELEASE_DAY};

impl Browser<'_> {
    fn forward(&self) -> &Self {
        self.script("history.forward()");
        self
    }

    fn stops_seeing(&self, text: &str) -> &Self {
        eventually(text, || !self.text().contains(text));
        self
    }

    #[track_caller]
    fn holds(&self, condition: &str) -> &Self {
        assert_eq!(self.script(&format!("return Boolean({condition})")), true, "{condition}");
        self
    }
}

#[test]
fn back_and_forward_move_through_a_live_class() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("two-consumers");
    let phone = driver.open(host.text("join"), PHONE);
    phone.join("Curious");
    host.go(0);
    phone.sees("Send my answer").choose(RELEASE_DAY[0]).click("#send").sees("Your answer is sent");
    host.order(&json!({"do": "reveal", "stop": 0})).go(1);
    phone.sees("step 2 of 5").choose(&["update"]);
    phone.back().sees("3 of 3 right").sees("A question is open now").snapshot("phone-looking-back");
    phone.reload().sees("3 of 3 right").forward().sees("Send my answer");
    phone.holds("document.querySelector(':checked').value === 'update'");

    phone.click("#earlier").sees("3 of 3 right");
    host.go(2);
    phone.click("#later").sees("has not been revealed").click("#present").sees("step 3 of 5");
    phone.back().sees("has not been revealed").click("#later").sees("Send my answer");
    assert_eq!(phone.errors(), Vec::<Value>::new());
}

#[test]
fn at_their_own_pace_a_learner_goes_back_and_keeps_the_class_that_an_old_link_led_to() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("--self-paced two-consumers");
    let old_link = host.text("join").replace(host.text("code"), "AAAAAA");
    let phone = driver.open(&old_link, PHONE);
    phone.sees("Join the class").script("document.getElementById('code').value = ''");
    phone.press("Alone").click("#code").press(host.text("code")).press(ENTER).sees("0 of 5 steps");
    phone.reload().sees("0 of 5 steps").visit("about:blank").visit(&old_link).sees("0 of 5 steps");

    phone.click("#lab-0").choose(RELEASE_DAY[0]).click("#send").click("#next").sees("step 2 of 5");
    phone.back().sees("3 of 3 right").back().sees("1 of 5 steps").forward().sees("3 of 3 right");
    phone.click("#present").sees("step 2 of 5").click("#earlier").sees("3 of 3 right");
    assert_eq!(phone.errors(), Vec::<Value>::new());
}

#[test]
fn a_leading_zero_is_sent_and_no_notice_or_name_crowds_the_call_for_help() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("summary-line");
    let phone = driver.open(host.text("join"), PHONE);
    phone.join(&"Long name ".repeat(4));
    host.go(0);
    phone.sees("Send my answer").choose(&["1", "2", "3"]).click("#send").sees("Your answer is sent");
    phone.click("#q0-add").script("document.getElementById('q0-add').select()");
    phone.press("9").sees("not sent yet");
    phone.script("document.getElementById('q0-add').select()");
    phone.press("01").click("#send").sees("Your answer is sent").stops_seeing("not sent yet");

    phone.click("#hand").sees("You asked for help").snapshot("phone-help");
    phone.holds("document.querySelector('.who').offsetHeight < 30");
    host.kill();
    phone.sees("The connection to the host is lost").script("scrollTo(0, 9999)");
    phone.holds(
        "(box => document.elementFromPoint(box.x + 9, box.y + 9).id === 'hand')(document.getElementById('hand').getBoundingClientRect())",
    );
    phone.click("#hide-news").stops_seeing("The connection to the host is lost");
}

#[test]
fn a_redraw_keeps_what_the_instructor_is_doing_and_waits_for_a_click() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("two-consumers");
    let control = driver.open(host.text("control"), LAPTOP);
    host.join("first");
    control.sees("1 joined").click("#people-summary").script(
        "window.kept = document.getElementById('remove-1');
         kept.focus();
         getSelection().selectAllChildren(document.querySelector('#people bdi'));
         window.scrolled = scrollY",
    );
    host.join("another");
    control.sees("another").holds("document.activeElement === kept && String(getSelection()) === 'first'");
    control.holds("document.getElementById('people').open && (scrolled === 0) === (scrollY === 0)");

    // The button was "Begin" when it was pressed, so it must not close the vote that opens before its release.
    control.script(
        "window.pressed = document.getElementById('next');
         pressed.dispatchEvent(new PointerEvent('pointerdown', {bubbles: true}))",
    );
    host.order(&json!({"do": "go", "stop": 1}));
    std::thread::sleep(std::time::Duration::from_secs(1));
    control.script("pressed.dispatchEvent(new PointerEvent('pointerup', {bubbles: true})); pressed.click()");
    eventually("the click to count", || host.events("ordered").len() == 2);
    assert_eq!(host.events("ordered")[1]["order"], json!({"do": "go", "stop": 0}));
    control.sees("step 1 of 5");
}
