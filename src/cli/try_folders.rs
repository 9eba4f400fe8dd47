use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::configurations::Configurations;
use super::context::{Context, ensure_terminal};
use super::scripted;
use crate::lab::Lab;
use crate::runner::CheckedLab;
use crate::terminal::Session;
use crate::view;
use crate::workspace::{read_configuration, use_selected_state};

#[derive(clap::Args)]
#[command(override_usage = "planlab try [OPTIONS] <BEFORE> <AFTER> [-- <PLAN_FLAGS>...]
       planlab try [OPTIONS] --plan <PLAN> <--since <REF>|--before <DIR>>")]
#[command(after_help = "Examples:
  planlab try old/ new/ -- -var=size=xl     plan two folders, in a private copy
  planlab try --plan tfplan --since main    ask about a plan that you have made")]
pub struct Arguments {
    #[command(flatten)]
    change: Change,
    /// Take the answers from a TOML file, with no terminal. The step is named "plan"
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

/// Two folders, or a plan and the configuration before it.
#[derive(clap::Args)]
pub struct Change {
    /// The configuration as it was. A copy is applied, unless it has a terraform.tfstate
    #[arg(value_name = "BEFORE", required_unless_present_any = FOR_A_PLAN, conflicts_with_all = FOR_A_PLAN)]
    old: Option<PathBuf>,
    /// The configuration as it is now. It is only planned
    #[arg(value_name = "AFTER", required_unless_present_any = FOR_A_PLAN)]
    new: Option<PathBuf>,
    /// -destroy, -refresh-only, -refresh, -replace, -target, -exclude, -var, or -var-file inside AFTER
    #[arg(last = true, value_name = "PLAN_FLAGS", conflicts_with = "plan")]
    flags: Vec<String>,
    /// A saved plan or its `show -json` output, in place of two folders. It needs --since or --before
    #[arg(long)]
    plan: Option<PathBuf>,
    #[command(flatten)]
    configurations: Configurations,
}

const FOR_A_PLAN: [&str; 4] = ["plan", "config", "before", "since"];

impl Change {
    pub fn lab(&self, context: &Context) -> Result<Lab> {
        let (Some(old), Some(new)) = (&self.old, &self.new) else {
            let plan = self.plan.as_ref().context(
                "--config, --before and --since go with a plan. Add --plan PLAN, or give two folders and none of these options",
            )?;
            return self.configurations.with_plan(plan, context)?.lab();
        };
        let (mut before, after) = (read_configuration(old)?, read_configuration(new)?);
        if let Some(note) = use_selected_state(old, &mut before, &after)? {
            view::tell(&format!("note: {note}"));
        }
        Lab::from_folders(before, after, &self.flags, |path| std::fs::canonicalize(path).ok())
    }
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    let checked = CheckedLab::new(Arc::new(arguments.change.lab(context)?))?;
    if let Some(file) = &arguments.answers {
        return scripted::play(context, &checked, file, None);
    }

    let given = if arguments.change.plan.is_some() { "--plan PLAN --since REF" } else { "BEFORE AFTER" };
    ensure_terminal(&format!("planlab try {given} --answers FILE"))?;
    let engine = context.engine()?;
    let mut session = Session::open(context.environment(&engine), None)?;
    session.play_exercise(&checked)?;
    context.finish(&engine, &session.close(), None).map(|()| ExitCode::SUCCESS)
}
