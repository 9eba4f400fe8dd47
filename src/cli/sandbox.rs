use anyhow::{Result, ensure};

use super::context::Context;
use crate::terminal;

pub fn run(context: &Context) -> Result<()> {
    ensure!(
        terminal::is_interactive(),
        "there is no terminal to show the sandbox on. Run this in one. To plan two folders from a script, use `planlab try BEFORE AFTER --answers FILE`"
    );
    ensure!(!context.wants_json(), "the sandbox has no JSON to print. Leave --json out");
    terminal::what_if::sandbox_alone(context.environment(&context.engine()?))
}
