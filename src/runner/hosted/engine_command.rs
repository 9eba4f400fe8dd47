//! The engine commands that a learner may type, and their flags.

use anyhow::{Context, Result, bail, ensure};

use super::file_names::{check_editable, check_plain, has_ending};
use crate::grade::Verb;
use crate::lab::{Command, Grammar, Task};
use crate::terraform::config::check_contained_value;
use crate::text::one_of;

/// `plan`, `apply` and `destroy` take the planning flags too.
#[rustfmt::skip]
const GRAMMAR: Grammar = &[
    (Verb::Init,                      INIT_FLAGS,                          0..=0),
    (Verb::Validate,                  &["json"],                           0..=0),
    (Verb::Plan,                      PLAN_FLAGS,                          0..=0),
    (Verb::Apply,                     APPLY_FLAGS,                         0..=1),
    (Verb::Destroy,                   APPLY_FLAGS,                         0..=0),
    (Verb::TEST,                      &["verbose"],                        0..=0),
    (Verb::Plain("fmt"),              &["check", "recursive"],             0..=0),
    (Verb::Plain("show"),             &["json"],                           0..=1),
    (Verb::Plain("output"),           &["json", "raw"],                    0..=1),
    (Verb::Plain("import"),           &["var", "var-file", "lock"],        2..=2),
    (Verb::Plain("refresh"),          &["var", "var-file", "target"],      0..=0),
    (Verb::Plain("taint"),            &[],                                 1..=1),
    (Verb::Plain("untaint"),          &[],                                 1..=1),
    (Verb::Plain("graph"),            &[],                                 0..=0),
    (Verb::Plain("providers"),        &[],                                 0..=0),
    (Verb::Plain("version"),          &[],                                 0..=0),
    (Verb::Plain("state list"),       &["id"],                             0..=10),
    (Verb::Plain("state show"),       &[],                                 1..=1),
    (Verb::Plain("state pull"),       &[],                                 0..=0),
    (Verb::Plain("state push"),       &["force"],                          1..=1),
    (Verb::Plain("state rm"),         &["dry-run"],                        1..=10),
    (Verb::Plain("state mv"),         &["dry-run"],                        2..=2),
    (Verb::Plain("workspace list"),   &[],                                 0..=0),
    (Verb::Plain("workspace show"),   &[],                                 0..=0),
    (Verb::Plain("workspace new"),    &[],                                 1..=1),
    (Verb::Plain("workspace select"), &["or-create"],                      1..=1),
    (Verb::Plain("workspace delete"), &["force"],                          1..=1),
];
const INIT_FLAGS: &[&str] = &["upgrade", "migrate-state", "reconfigure", "force-copy", "backend-config"];
const PLAN_FLAGS: &[&str] = &[
    "detailed-exitcode",
    "json",
    GENERATE,
    "compact-warnings",
    "invoke",
    "lock",
    "lock-timeout",
    "parallelism",
];
const APPLY_FLAGS: &[&str] =
    &["auto-approve", "compact-warnings", "invoke", "lock", "lock-timeout", "parallelism"];
const GENERATE: &str = "generate-config-out";
/// The engine would take the next word as the value of each of these.
const WITH_VALUE: &str = "backend-config exclude generate-config-out id invoke lock-timeout out parallelism replace target var var-file";
/// planlab gives these by itself.
const IMPLIED: [&str; 2] = ["-no-color", "-input=false"];
const LOG_LEVELS: [&str; 7] = ["trace", "debug", "info", "warn", "error", "json", "off"];

pub fn names() -> String {
    GRAMMAR.iter().map(|(verb, ..)| verb.name()).collect::<Vec<_>>().join(", ")
}

/// `settings` are the `NAME=VALUE` words before the program's name, and `words` are those after it.
pub fn parse(task: &Task, settings: &[String], words: &[String]) -> Result<Command> {
    let environment = settings.iter().map(|word| setting(word)).collect::<Result<_>>()?;
    let (mut joined, mut words) = (Vec::new(), words.iter().filter(|word| !IMPLIED.contains(&word.as_str())));
    while let Some(word) = words.next() {
        let name = word.trim_start_matches('-');
        if word.starts_with('-') && WITH_VALUE.split(' ').any(|known| known == name) {
            let value = words
                .next()
                .with_context(|| format!("`{word}` needs a value. Write it as `{word}=VALUE`"))?;
            joined.push(format!("{word}={value}"));
        } else {
            joined.push(word.clone());
        }
    }
    let command = Command { environment, ..Command::of_words(&joined.join(" "), &joined, GRAMMAR)? };
    for (name, value) in command.flags.iter().filter_map(|flag| flag.split_once('=')) {
        match name.trim_start_matches('-') {
            "var" => check_contained_value(value.split_once('=').map_or(value, |(_, value)| value))?,
            "var-file" => {
                check_plain(value.trim_start_matches("./"))?;
                ensure!(
                    has_ending(value, &[".tfvars", ".tfvars.json"]),
                    "`{value}` cannot hold variables here. Use a name that ends in .tfvars"
                );
            }
            GENERATE => check_editable(task, value)?,
            _ => {}
        }
    }
    let pushed = command.operands.first().filter(|_| command.verb.pushes_state());
    command.plan_file.iter().chain(pushed).try_for_each(|path| check_plain(path))?;
    Ok(command)
}

/// Any other variable could choose a backend, a plug-in or more flags.
fn setting(word: &str) -> Result<(String, String)> {
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let is_name = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match name {
        "TF_LOG" | "TF_LOG_CORE" | "TF_LOG_PROVIDER" => ensure!(
            LOG_LEVELS.contains(&value.to_lowercase().as_str()),
            "`{value}` is not a level of logging. Use {}",
            one_of(LOG_LEVELS)
        ),
        "TF_LOG_PATH" => {
            check_plain(value.trim_start_matches("./"))?;
            ensure!(
                has_ending(value, &[".log"]),
                "`{value}` cannot hold a log here. Use a name such as debug.log"
            );
        }
        _ if is_name && name.starts_with("TF_VAR_") => check_contained_value(value)?,
        _ => bail!("`{name}` cannot be set here. You can set only TF_VAR_ variables, TF_LOG and TF_LOG_PATH"),
    }
    Ok((name.to_owned(), value.to_owned()))
}
