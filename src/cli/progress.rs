use anyhow::Result;
use serde_json::json;

use super::context::Context;
use super::resume::whats_next;
use crate::progress::Status;
use crate::source::counted;
use crate::terminal::{self, Line, Page, Tone};

pub fn run(context: &Context) -> Result<()> {
    let pack = context.pack()?;
    let log = context.log(&pack)?;
    let standing = log.standing();
    let release = context.release_for(&pack.labs);
    let course = pack.course(release.as_ref());
    let count = |status| pack.labs.iter().filter(|lab| standing.status(lab) == status).count();
    let done = count(Status::Done);

    let id_width = pack.labs.iter().map(|lab| lab.id.len()).max().unwrap_or(0) + 2;
    let row = |tone, cells: [&str; 5]| {
        let widths = [id_width, 13, 20, 9, 0];
        cells
            .into_iter()
            .zip(widths)
            .fold(Line::default(), |line, (cell, width)| line.column(tone, cell, width))
    };
    let (mut labs, mut rows) = (Vec::new(), Vec::new());
    for lab in &pack.labs {
        let (status, tally, passed) = (standing.status(lab), standing.tally(lab), standing.steps_passed(lab));
        labs.push(json!({
            "id": lab.id, "status": status, "steps": lab.steps.len(), "steps_passed": passed,
            "attempts": tally, "first_attempts": tally.first_score,
        }));
        if status != Status::New || tally.first + tally.assisted > 0 {
            let steps = format!("{passed} of {}", lab.steps.len());
            let first = format!("{} of {} answers", tally.first_score.correct, tally.first_score.total);
            rows.push(row(
                Tone::Plain,
                [&lab.id, &steps, &first, &tally.retry.to_string(), &tally.assisted.to_string()],
            ));
        }
    }

    let mut page = Page::default();
    page.heading(format!(
        "{} of {} played, {done} with every step right.",
        done + count(Status::Played),
        counted(pack.labs.len(), "lab")
    ));
    if !rows.is_empty() {
        page.gap().add(row(Tone::Faint, ["lab", "steps right", "first try, unaided", "retries", "assisted"]));
    }
    for line in rows {
        page.add(line);
    }
    page.gap().add(Line::new(Tone::Plain, whats_next(standing, &course)));
    if log.unreadable_lines() > 0 {
        let lines = counted(log.unreadable_lines(), "line");
        terminal::tell(&format!(
            "note: passed over {lines} of {}, cut short or written by a later planlab",
            log.path().display()
        ));
    }
    let next = standing
        .next_lab(&course)
        .map(|lab| json!({"lab": lab.id, "step": lab.steps[standing.resume_step(lab)].name}));
    context.print(json!({"done": done, "total": pack.labs.len(), "next": next, "labs": labs}), &page)
}
