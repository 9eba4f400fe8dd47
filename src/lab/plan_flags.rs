//! The planning flags that cannot lead out of the private copy.

use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};

const SWITCHES: &[&str] = &["destroy", "refresh-only", "refresh"];
const WITH_VALUE: &[&str] = &["replace", "target", "exclude", "var", "var-file"];

/// Splits `-name=value` or `--name`. Anything else is not a flag.
pub fn split(word: &str) -> Option<(&str, Option<&str>)> {
    let flag = word.strip_prefix("--").or_else(|| word.strip_prefix('-'))?;
    Some(flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
}

pub fn is_planning_flag(word: &str) -> bool {
    split(word).is_some_and(|(name, _)| SWITCHES.contains(&name) || WITH_VALUE.contains(&name))
}

/// Reads one planning flag, taking its value from `rest` if need be, as `-name` or `-name=value`.
///
/// `locate` turns the path given to `-var-file` into one relative to the configuration.
pub fn read<'a>(
    word: &'a str,
    rest: &mut impl Iterator<Item = &'a String>,
    locate: impl Fn(&str) -> Result<String>,
) -> Result<String> {
    let (name, value) = split(word).unwrap_or_default();
    if SWITCHES.contains(&name) {
        return Ok(value.map_or_else(|| format!("-{name}"), |value| format!("-{name}={value}")));
    }
    if !WITH_VALUE.contains(&name) {
        let allowed = [SWITCHES, WITH_VALUE].concat().join(", -");
        bail!("`{word}` is not a plan flag that planlab passes on. Use only -{allowed}");
    }
    let value = (value.or_else(|| rest.next().map(String::as_str)))
        .with_context(|| format!("`{word}` needs a value. Write it as `-{name}=VALUE`"))?;
    Ok(match name {
        "var-file" => format!("-{name}={}", locate(value)?),
        _ => format!("-{name}={value}"),
    })
}

/// Checks that a path cannot leave its folder, and writes it without any `./`.
pub fn inside(path: &str) -> Result<String> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::CurDir => {}
            _ => bail!("`{path}` leads outside the folder. Use a path inside it"),
        }
    }
    ensure!(!parts.is_empty(), "`{path}` names nothing inside the folder");
    Ok(parts.join("/"))
}
