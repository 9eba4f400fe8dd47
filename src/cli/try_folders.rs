use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::context::{Context, ensure_terminal};
use super::scripted;
use super::session::Session;
use crate::lab::Lab;
use crate::runner::Vetted;
use crate::workspace::read_folder;

#[derive(clap::Args)]
pub struct Arguments {
    /// The configuration as it was. A copy is applied, unless it has a terraform.tfstate
    before: PathBuf,
    /// The configuration as it is now. It is only planned
    after: PathBuf,
    /// Take the answers from a TOML file, with no terminal. The step is named "plan"
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// -destroy, -refresh-only, -refresh, -replace, -target, -exclude, -var, or -var-file inside AFTER
    #[arg(last = true, value_name = "PLAN_FLAGS")]
    flags: Vec<String>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    let (before, after) = (read_folder(&arguments.before)?, read_folder(&arguments.after)?);
    let lab = Lab::from_folders(before, after, &arguments.flags, |path| std::fs::canonicalize(path).ok())?;
    let vetted = Vetted::new(Arc::new(lab))?;
    if let Some(file) = &arguments.answers {
        return scripted::play(context, &vetted, file, None);
    }

    ensure_terminal("planlab try BEFORE AFTER --answers FILE")?;
    let engine = context.engine()?;
    let mut session = Session::open(context, &engine, None)?;
    session.play(&vetted, 0)?;
    session.close("")?;
    Ok(ExitCode::SUCCESS)
}
