//! From starting planlab to its first question or its home screen, beside the engine's `version`.

use std::io::Write;

use crate::support::{Sandbox, repository};
use crate::{ROUNDS, Row, medians, time};

const TARGET: f64 = 2.0;
const ATTEMPTS: usize = 10_000;

fn measure(
    what: &str,
    arguments: &str,
    target: Option<f64>,
    sandbox: &dyn Fn() -> std::rc::Rc<Sandbox>,
) -> Row {
    let (launch, version) = medians(ROUNDS, || {
        let (sandbox, mut terminal) = (sandbox(), None);
        let launch = time(|| _ = terminal.insert(sandbox.terminal(arguments)).sees("q quit"));
        terminal.unwrap().press("q").exits(0);
        (
            launch,
            time(|| assert!(sandbox.engine_command("").arg("version").output().unwrap().status.success())),
        )
    });
    Row::timed(what, launch, version, target)
}

/// A real attempt, again and again as if at as many different drills.
fn with_long_log() -> Sandbox {
    let sandbox = Sandbox::new();
    let log = std::fs::read_to_string(repository().join("tests/fixtures/progress-1-drills.jsonl")).unwrap();
    let attempt =
        log.lines().find(|line| line.contains("\"drill/") && line.contains("\"attempted\"")).unwrap();
    let mut file = std::io::BufWriter::new(
        std::fs::File::create(sandbox.write("home/progress.jsonl", "").path("home/progress.jsonl")).unwrap(),
    );
    for number in 0..ATTEMPTS {
        writeln!(file, "{}", attempt.replace("\"drill/", &format!("\"drill/{number}"))).unwrap();
    }
    file.into_inner().unwrap().sync_all().unwrap();
    sandbox
}

pub fn rows() -> Vec<Row> {
    let (fresh, long) = (|| Sandbox::new().into(), std::rc::Rc::new(with_long_log()));
    let usual = std::rc::Rc::new(Sandbox::new());
    usual.write(
        "home/progress.jsonl",
        std::fs::read(repository().join("tests/fixtures/progress-1-drills.jsonl")).unwrap(),
    );
    vec![
        measure("launch, for the first time", "", Some(TARGET), &fresh),
        measure("launch to the home screen", "", Some(TARGET), &|| usual.clone()),
        measure("the same, 10,000 attempts logged", "", Some(TARGET), &|| long.clone()),
        measure("  launch at a step that follows an apply", "run two-consumers --step release", None, &fresh),
    ]
}
