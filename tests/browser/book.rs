//! A small book, built as the real one is. It needs `--features book`, and `mdbook` on `PATH`.

use std::process::Command;

use crate::driver::{Browser, Driver, ENTER, RIGHT};
use crate::support::{Ran, Sandbox};

const BUILT: &str = "target/book";

fn small_book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack_of("unknowns/two-consumers");
    sandbox.copy_from("tests/stacks/long-pack/labs/long", "pack/labs/long");
    sandbox.copy_from("tests/stacks/long-pack/solutions", "pack/solutions");
    sandbox.write("pack/solutions/fleet/ship/solution.sh", "terraform apply -auto-approve\n");
    sandbox.write("pack/labs/pack.toml", "format = 1\nname = \"test\"\n").copy_from("book/play", "book/play");
    let planlab = format!("'{}' --pack ../pack", env!("CARGO_BIN_EXE_planlab"));
    let settings =
        include_str!("../../book/book.toml").replace("cargo run --quiet --features book --", &planlab);
    sandbox
        .write("book/book.toml", settings)
        .write("book/book.css", include_str!("../../book/book.css"))
        .write("book/theme.css", include_str!("../../book/theme.css"))
        .write(
            "book/src/SUMMARY.md",
            "[Start](introduction.md)\n\n- [Long](long.md)\n- [Unknowns](unknowns.md)\n",
        )
        .write("book/src/introduction.md", "# Start\n\n<div class=\"lab-place\"></div>\n")
        .write("book/src/long.md", "{{#labs long}}\n")
        .write("book/src/unknowns.md", "{{#labs unknowns}}\n");
    sandbox.run("book capture book --pack pack --trust").exits(0);
    let mut mdbook = Command::new("mdbook");
    mdbook.arg("build").arg(sandbox.path("book"));
    Ran::of(mdbook).exits(0);
    sandbox
}

impl Browser<'_> {
    /// Answers the questions from this position on, and submits them.
    fn play(&self, step: &str, first: usize, answers: &[&str]) -> &Self {
        for (position, answer) in (first..).zip(answers) {
            self.click(&format!("[name='{step}-{position}'][value='{answer}']"));
        }
        self.click(&format!("#{step} ~ .lab-step [type=submit]"))
    }

    #[track_caller]
    fn hides(&self, text: &str) -> &Self {
        assert!(!self.text().contains(text), "{text}");
        self
    }
}

#[test]
fn a_reader_plays_wrongly_finds_their_place_again_and_can_read_without_scripts() {
    let (sandbox, driver) = (small_book(), Driver::start());
    let url = |page: &str| format!("file://{}/{page}.html", sandbox.path(BUILT).display());
    let reader = driver.open(&url("labs/two-consumers"), crate::PHONE);
    reader.sees("Step 5").hides("Plan: ").hides("2026.11");
    // An arrow moves between the choices, and does not turn the page.
    reader.click("[name=label-0][value=create]").press(RIGHT);
    reader.play("label", 1, &["update", "not-sure"]).sees("1 of 3 right").sees("You said: ~ update in place");
    reader.sees("when this book was built").sees("Plan: 0 to add, 1 to change").snapshot("book-marks");
    reader
        .hides("root cause for")
        .play("release", 0, &["update", "replace", "replace"])
        .sees("root cause for");
    reader
        .hides("Plan: 2 to add")
        .reload()
        .play("release", 3, &["terraform_data.image"])
        .sees("4 of 4 right");

    // Only the first try counts.
    reader.click("#label + .lab-step .lab-again").hides("Plan: 0 to add, 1 to change");
    reader.play("label", 0, &["no-op", "update", "no-op"]).sees("3 of 3 right").sees("first try: 5 of 7");
    reader
        .visit(&url("index"))
        .sees("Continue where you stopped")
        .click(".lab-place a")
        .sees("which id does");
    assert_eq!(reader.script("return location.hash"), "#apply");

    reader.visit(&url("labs/fleet")).hides("Type part").click("[name=review-0][value=block]");
    reader.click("#review + .lab-step fieldset [type=search]").press("orders database").press(ENTER);
    reader.play("review", 2, &["whole"]).sees("2 of 3 right").sees("breaks the rule no-surprises");
    reader
        .snapshot("book-review")
        .visit(&url("index"))
        .click(".lab-place button")
        .click(".lab-place .lab-sure");
    reader.reload().sees("Start").hides("Continue where");

    for rubbish in ["{", r#"{"place":7,"steps":{"fleet/review":{"stage":"marked","given":{"decision":[]}}}}"#]
    {
        reader.script(&format!("localStorage.setItem('planlab-book', '{rubbish}')"));
        reader.visit(&url("labs/fleet")).play("review", 0, &["approve"]).sees("0 of 3 right");
    }
    assert_eq!(reader.errors(), [] as [serde_json::Value; 0]);

    let policy = "<head><meta http-equiv=\"Content-Security-Policy\" content=\"script-src 'none'\">";
    sandbox.edit(&format!("{BUILT}/labs/two-consumers.html"), "<head>", policy);
    reader.visit(&url("labs/two-consumers")).sees("What does the plan do to").sees("2026.12");
    reader.hides("Plan: 0 to add").hides("Submit").click(".lab-answer summary").sees("Plan: 0 to add");
}
