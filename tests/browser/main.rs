//! Classes in a real browser: `cargo test --test browser`. A plain `cargo test` leaves these out.

mod accessibility;
mod axe;
#[cfg(feature = "book")]
mod book;
mod checks;
mod control;
mod driver;
mod forms;
mod hands_on;
mod launch;
mod learner;
mod long_plan;
mod outbox;
mod process;
mod projector;
mod proxy;
mod session;
#[allow(dead_code, unused_imports, reason = "the other tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::net::TcpListener;
use std::sync::atomic::Ordering;

use driver::{Browser, Driver, ENTER, RIGHT};
use serde_json::{Value, json};
use support::Sandbox;

const PHONE: (u32, u32) = (360, 740);
const LAPTOP: (u32, u32) = (1366, 768);
const PROJECTOR: (u32, u32) = (1920, 1080);
const NAME: &str = "<img src=x onerror=alert(1)>";

/// The right answers to each step of `two-consumers`, in the order of its questions.
const RELEASE_DAY: [&[&str]; 5] = [
    &["no-op", "update", "no-op"],
    &["update", "replace", "replace", "terraform_data.image"],
    &["kept", "new"],
    &["replace", "terraform_data.server"],
    &["update", "1", "2", "1"],
];

impl Browser<'_> {
    fn join(&self, name: &str) -> &Self {
        self.sees("Join the class").press(name).press(ENTER).sees("Ask for help")
    }

    fn choose(&self, answers: &[&str]) -> &Self {
        let mut counts = ["add", "change", "destroy"].into_iter();
        for (question, answer) in (1..).zip(answers) {
            match answer.parse::<u8>() {
                Ok(_) => self.click(&format!("[id$=-{}]", counts.next().unwrap())).press(answer),
                Err(_) => {
                    self.click(&format!(".answers fieldset:nth-of-type({question}) [value='{answer}']"))
                }
            };
        }
        self
    }

    /// With the keyboard alone, takes the first choice of each question.
    fn guess(&self, questions: usize) -> &Self {
        for question in 1..=questions {
            self.tab_to(&format!(".answers fieldset:nth-of-type({question}) input"));
            // Firefox lets a space into a box for a number, and then refuses the form.
            if self.script("return document.activeElement.type") == "radio" {
                self.press(" ");
            }
        }
        self.tab_to("#send").press(ENTER)
    }
}

#[test]
fn an_instructor_leads_two_learners_through_a_lab_and_a_kill() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let mut host = sandbox.host("two-consumers");
    let control = driver.open(host.text("control"), LAPTOP);
    let projector = driver.open(host.text("projector"), PROJECTOR);
    let phone = driver.open(host.text("join"), PHONE);
    phone.sees("Join the class").press(NAME).press(ENTER).sees("You have joined");
    projector.sees("1 joined").snapshot("projector-lobby");
    control.sees("1 joined").click("#next");
    assert_eq!(control.script("return location.hash"), "");

    let laptop = driver.open(host.text("join").split('#').next().unwrap(), LAPTOP);
    laptop
        .sees("Join the class")
        .press("wrong")
        .tab_to("#name")
        .press("Late")
        .press(ENTER)
        .sees("not this class's code");
    laptop
        .reload()
        .sees("Join the class")
        .press(&host.text("code").to_lowercase())
        .tab_to("#name")
        .press("Late")
        .press(ENTER);

    for (step, answers) in RELEASE_DAY.iter().enumerate() {
        let (heading, questions) =
            (format!("step {} of 5", step + 1), if step == 4 { 2 } else { answers.len() });
        // These two steps end with a question about the root cause, which is a follow-up.
        let (first, follow_ups) = answers.split_at(answers.len() - usize::from([1, 3].contains(&step)));
        phone.sees(&heading).sees("Send my answer").choose(first);
        laptop.sees(&heading).sees("Send my answer").guess(questions - follow_ups.len());
        if !follow_ups.is_empty() {
            laptop.sees("there is a follow-up question").guess(follow_ups.len());
        }
        laptop.sees("Your answer is sent");
        projector.sees("1 of 2 have answered");
        if step == 1 {
            phone.reload().sees("Send my answer");
            let port = host.port().to_owned();
            host.kill();
            laptop.sees("The connection to the host is lost");
            phone.click("#send").sees("Not sent yet");
            host = sandbox.host(&format!("two-consumers --port {port}"));
        } else {
            phone.click("#send");
        }
        if !follow_ups.is_empty() {
            assert!(!projector.text().contains("root cause"));
            phone.sees("root cause for").reload().sees("root cause for").snapshot("phone-follow-up");
            phone.choose(follow_ups).click("#send");
        }
        phone.sees("Your answer is sent").snapshot("phone-question");
        projector.sees("2 of 2 have answered").snapshot("projector-question");
        control.sees("2 of 2 have answered").snapshot("control").press(RIGHT);
        projector.sees("How the room voted");
        if step == 1 {
            control.sees("vote is closed").press("v");
            laptop.sees("Vote again").choose(answers).sees("not sent yet").click("#send");
            control.sees("1 of 2 have voted again").press(RIGHT);
        }
        assert!(
            ![&phone, &laptop, &projector, &control]
                .iter()
                .any(|page| page.text().contains("Run on the host"))
        );
        control.sees("vote is closed").press(RIGHT);
        phone.sees(&format!("{questions} of {questions} right")).snapshot("phone-verdict");
        laptop.sees(if step == 1 { "4 of 4 right" } else { "You said:" });
        projector.sees("Run on the host").snapshot("projector-reveal");
        if step == 1 {
            assert_eq!(projector.script("return document.querySelectorAll('.graph li li').length"), 2);
        }
        control
            .sees("Show why")
            .press(RIGHT)
            .sees(if step == 4 { "Show the recap" } else { "Next" })
            .press(RIGHT);
    }
    projector.sees("To remember");
    control.answers_dialogs(true);
    control.sees("End the class →").press(RIGHT).sees("planlab report").click("#people-summary").sees(NAME);
    phone.sees("13 of 13 answers right");
    assert!(!projector.text().contains(&host.control().key));
    for page in [&phone, &laptop, &projector, &control] {
        assert_eq!(
            (page.errors(), page.script("return document.images.length")),
            (Vec::<Value>::new(), json!(0))
        );
    }
}

#[test]
fn behind_a_proxy_that_holds_events_back_a_page_polls() {
    let (sandbox, driver, listener) =
        (Sandbox::new(), Driver::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let host =
        sandbox.host(&format!("two-consumers --public-url http://{}/labs", listener.local_addr().unwrap()));
    let has_held = proxy::buffer(listener, host.text("listening").to_owned());
    let phone = driver.open(host.text("join"), PHONE);
    phone.sees("Join the class").press("Far").press(ENTER).sees("You have joined");
    host.go(0);
    phone.sees("Send my answer").choose(RELEASE_DAY[0]).click("#send").sees("Your answer is sent");
    host.order(&json!({"do": "reveal", "stop": 0}));
    phone.sees("3 of 3 right");
    assert!(has_held.load(Ordering::SeqCst));
}

#[test]
fn a_learner_reviews_at_their_own_pace_and_asks_for_help() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("--self-paced review-checklist");
    let (control, phone) = (driver.open(host.text("control"), LAPTOP), driver.open(host.text("join"), PHONE));
    phone.sees("Join the class").press("Alone").press(ENTER).click("#lab-0").sees("Read the diff");
    assert!(!phone.text().contains("not sure"), "nothing is asked before the plan has been open");
    phone.click("#read-on").click("#read-on").sees("1 to change").click("#dock-toggle").choose(&["approve"]);
    assert!(!phone.text().contains("Which rule does it break?"));
    phone.click("#send").sees("1 of 1 right").click("#next").sees("step 2 of 5");
    phone
        .click("#tab-plan")
        .click("#dock-toggle")
        .choose(&["block", "the command", "not-sure"])
        .click("#send")
        .sees("1 of 3 right")
        .snapshot("phone-review");
    phone.click("#hand").sees("You asked for help");
    control
        .sees("Alone asked for help")
        .sees("✓✗···")
        .sees("the command (1)")
        .snapshot("control-self-paced")
        .click("#helped-1");
    phone.sees("Ask for help");
}
