//! What has to hold before the engine is given a command that can run or reach something.

use anyhow::{Context, Result, anyhow, bail};

use super::CheckedLab;
use super::checked_lab::SAVED_PLAN;
use super::judgement::TrialError;
use crate::cloud::model::Version;
use crate::engine::Engine;
use crate::grade::Verb;
use crate::lab::Command;
use crate::system::process::Cancel;
use crate::terraform::config::{self, CloudUse, Config, StatePlace};
use crate::text::{Files, Source};
use crate::workspace::{PrivateCopy, Snapshot, backend_in_saved_plan, hcl_in_saved_plan};

/// Holds a learner's folder to the allow-list, and gives it the practice provider if it needs that.
pub fn admit(submitted: &Snapshot) -> Result<(Snapshot, Config)> {
    let config = Config::check_with_state(&submitted.files)?;
    StatePlace::of(&submitted.files)?;
    let provider = submitted.provider.or((config.cloud() != CloudUse::None).then_some(Version::First));
    Ok((Snapshot { files: submitted.files.clone(), provider, needs_init: false }, config))
}

/// The engine's own words for files that were not admitted, if the reason is that they do not parse.
pub fn syntax_errors(engine: &Engine, files: &Files, cancel: &Cancel) -> Result<Option<String>> {
    let mut modules = files.clone();
    modules.retain(config::is_module_file);
    let copy = PrivateCopy::new(engine.scratch(), "syntax")?;
    copy.write(&modules)?;
    engine.syntax_errors(copy.path(), cancel)
}

/// `files` are what `copy` holds now, and `config` is theirs. Returns where the command will find state.
pub fn check(
    checked: &CheckedLab,
    (files, config): (&Files, &Config),
    copy: &PrivateCopy,
    command: &Command,
) -> Result<StatePlace> {
    let refuse = |error: anyhow::Error| trial_error(command, &error);
    let read = |name: &String| Some((name.clone(), copy.read(name)?));
    let check_state = |(name, bytes): (String, Vec<u8>)| {
        Source::decode_utf8(name, &bytes).and_then(|source| config::check_state(&source)).map_err(refuse)
    };
    let mut place = copy.state_place().map_err(refuse)?;
    if command.verb == Verb::TEST {
        let mut tests = files.paths().filter(|path| config::is_test_file(path));
        tests.try_for_each(|path| config::check_test_file(files, path)).map_err(refuse)?;
    }
    command
        .operands
        .first()
        .filter(|_| command.verb.pushes_state())
        .and_then(read)
        .map(check_state)
        .transpose()?;
    if let Some((name, bytes)) =
        command.plan_file.as_ref().filter(|_| command.verb != Verb::Plan).and_then(read)
    {
        if let Some(place) = checked.supplies(&name) {
            checked.consent_for(&place, SAVED_PLAN)?;
        }
        if command.verb.applies() {
            if has_provisioner(&bytes).map_err(refuse)? {
                check_provisioner(checked, &name, command)?;
            }
            place.backend = backend_in_saved_plan(&bytes).map_err(refuse)?;
        }
    } else if let Some(place) =
        config.provisioner().filter(|_| command.verb.may_provision() || command.verb == Verb::Gate)
    {
        check_provisioner(checked, place, command)?;
    }
    // The usual state file was checked with the configuration.
    if place != StatePlace::default() {
        read(&place.path()).map(check_state).transpose()?;
    }
    Ok(place)
}

/// A saved plan applies its own copy of the configuration, whatever the folder holds.
fn has_provisioner(saved_plan: &[u8]) -> Result<bool> {
    let hcl = hcl_in_saved_plan(saved_plan)?;
    hcl.context("planlab cannot read this saved plan. Make it again with `terraform plan -out`")?.check()
}

fn check_provisioner(checked: &CheckedLab, place: &str, command: &Command) -> Result<()> {
    if checked.provisioner().is_none() {
        bail!(trial_error(command, &anyhow!("{place}: applying this would run a provisioner. Remove it")));
    }
    checked.consent_for(place, "a provisioner").map(drop)
}

fn trial_error(command: &Command, error: &anyhow::Error) -> TrialError {
    TrialError { headline: format!("planlab will not run `{command}`."), said: Some(format!("{error:#}")) }
}
