use anyhow::{Context as _, Result};
use serde_json::json;

use super::context::{Context, Place};
use crate::progress::Help;
use crate::terminal;

pub fn run(context: &Context, place: &Place) -> Result<()> {
    let pack = context.pack()?;
    let mut log = context.log(&pack)?;
    let (lab, current) = place.resolve(&pack, &log)?;
    let solution = (lab.solution(context.release_for([lab]).as_ref())).with_context(|| {
        format!("`{}` has no solution. Play it with `planlab run {0}`: the engine has the answers", lab.id)
    })?;
    // Someone stuck on one step should not have the rest spoiled.
    let steps =
        if place.lab.is_some() && place.step.is_none() { 0..lab.steps.len() } else { current..current + 1 };

    let (mut answers, mut tables) = (Vec::new(), Vec::new());
    for index in steps {
        let step = &lab.steps[index];
        log.helped(lab, step, Help::Solution)?;
        let title = lab.title.replace('\n', " ");
        tables.push(format!(
            "# {title}, step {} of {}\n{}",
            index + 1,
            lab.steps.len(),
            solution.to_toml(index, &step.name)
        ));
        answers.extend(solution.of_step(index).map(|(topic, answer)| {
            json!({"step": step.name, "kind": topic.kind().name(), "subject": topic.subject(), "answer": answer})
        }));
    }
    if context.wants_json() {
        super::json::print(json!({"lab": lab.id, "answers": answers}))
    } else {
        terminal::write_out(&terminal::printable(&tables.join("\n")))
    }
}
