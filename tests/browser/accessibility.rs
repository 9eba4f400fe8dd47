//! Each kind of page passes axe-core, in light and in dark.

use serde_json::json;

use crate::driver::{Browser, Driver};
use crate::support::Sandbox;
use crate::{LAPTOP, PHONE, RELEASE_DAY};

/// One person's page, in both colour schemes.
struct Pair<'a>([(Browser<'a>, &'static str); 2]);

impl<'a> Pair<'a> {
    fn open(driver: &'a Driver, url: &str, size: (u32, u32)) -> Self {
        let pair = [(driver.open(url, size), "light"), (driver.open_dark(url, size), "dark")];
        for (page, scheme) in &pair {
            assert_eq!(
                page.script(&format!("return matchMedia('(prefers-color-scheme: {scheme})').matches")),
                true
            );
        }
        Self(pair)
    }

    /// Brings both to the same state, and checks it.
    fn check(&self, name: &str, reach: impl Fn(&Browser<'a>, &str)) {
        for (page, scheme) in &self.0 {
            reach(page, scheme);
            page.snapshot(&format!("{name}-{scheme}"));
        }
    }

    fn check_at(&self, name: &str, text: &str) {
        self.check(name, |page, _| {
            page.sees(text);
        });
    }
}

#[test]
fn a_class_and_its_report_are_accessible() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host("two-consumers");
    let phones = Pair::open(&driver, host.text("join"), PHONE);
    let walls = Pair::open(&driver, host.text("projector"), (1280, 720));
    let controls = Pair::open(&driver, host.text("control"), LAPTOP);
    phones.check_at("join", "Join the class");
    phones.check("lobby", |page, name| {
        page.join(name);
    });
    host.go(0);
    phones.check_at("question", "Send my answer");
    phones.check("answered", |page, _| {
        page.choose(&[RELEASE_DAY[0][0], "replace", "replace"]).click("#send").sees("Your answer is sent");
    });
    walls.check_at("projector-question", "2 of 2 have answered");
    controls.check_at("control-question", "2 of 2 have answered");
    host.order(&json!({"do": "reveal", "stop": 0}));
    phones.check_at("verdict", "1 of 3 right");
    walls.check_at("projector-reveal", "Run on the host");
    controls.check_at("control-reveal", "Show why");

    sandbox.run("report --out results").exits(0);
    let report = format!("file://{}", sandbox.path("results/report.html").display());
    controls.check("report", |page, _| {
        page.visit(&report).sees("2 learners");
    });
}

#[test]
fn a_review_of_a_long_pull_request_is_accessible() {
    let (sandbox, driver) = (Sandbox::new(), Driver::start());
    let host = sandbox.host_long_plan();
    let phones = Pair::open(&driver, host.text("join"), PHONE);
    host.go(0);
    phones.check("review", |page, name| {
        page.join(name).sees("Nothing is <b>replaced</b>");
    });
    phones.check("review-diff", |page, _| {
        page.click("#tab-diff");
    });
    phones.check("review-long-plan", |page, _| {
        page.click("#tab-plan").click("#dock-toggle").click("[value=block]").click("[value=no-surprises]");
        page.click("#q1").press("cart").sees("4 matches");
    });
}
