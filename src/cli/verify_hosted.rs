use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use crate::authoring::hosted_routes::{HostedStep, try_lab};
use crate::runner::CheckedLab;
use crate::system::confine::Confinement;
use crate::system::process::across_cores;
use crate::terminal::ask_for_trust;
use crate::view::{Line, Page, Tone};

#[derive(clap::Args)]
pub struct Arguments {
    /// The labs' ids [default: all that this engine can run]
    #[arg(value_name = "LAB")]
    labs: Vec<String>,
    /// Confine the engine too, as a class does
    #[arg(long)]
    confined: bool,
}

#[derive(Serialize)]
struct HostedDocument<'a> {
    steps: &'a [HostedStep],
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    let (pack, engine) = (context.pack()?, context.engine()?);
    let named = arguments.labs.iter().map(|name| pack.lab(name)).collect::<Result<Vec<_>>>()?;
    named.iter().try_for_each(|lab| lab.ensure_runs_on(&engine.release))?;
    let labs = if named.is_empty() { pack.load_labs()? } else { named };
    let labs = labs.into_iter().filter(|lab| lab.obstacle(&engine.release).is_none());
    // Earlier steps of a lab may have provisioners.
    let labs = labs.map(|lab| context.check_lab(lab, &ask_for_trust));
    let labs: Vec<CheckedLab> = labs.collect::<Result<_>>()?;
    let learners = if arguments.confined { engine.confined(&Confinement::probe()) } else { engine.clone() };
    let steps: Vec<HostedStep> =
        across_cores(&labs, |lab| try_lab(lab, &engine, &learners)).into_iter().flatten().collect();

    let mut page = Page::default();
    for step in &steps {
        let (tone, result) = match (&step.left_out, &step.problems[..]) {
            (Some(reason), _) => (Tone::Faint, format!("left out: {reason}")),
            (None, []) => (Tone::Good, format!("solved by {}", step.solved_by.join(", "))),
            (None, problems) => (Tone::Bad, problems.join("\n")),
        };
        for line in format!("{}, step {}: {result}", step.lab, step.step).lines() {
            page.add(Line::new(tone, line));
        }
    }
    context.print(&HostedDocument { steps: &steps }, &page)?;
    Ok(super::exit_code(steps.iter().all(|step| step.problems.is_empty())))
}
