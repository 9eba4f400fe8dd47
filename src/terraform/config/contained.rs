//! What a stranger's files may contain, on top of the allow-list: nothing that reads outside their folder.
//!
//! Each file is checked alone, by its kind, whether or not anything loads it. So the result still holds
//! when a lab lays files of its own over them.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::calls::{self, Setting};
use super::hcl::{self, Expression, Statement, StatementKind, SyntaxError};
use super::syntax::{self, Content, Item};
use super::{check_test_file, is_input_file, is_module_file, is_test_file, resolve, state_path};
use crate::text::{Files, Source};

/// A few modules that each call the next one twice would otherwise take for ever to check.
const MOST_MODULE_CALLS: usize = 200;

pub fn check_contained(files: &Files) -> Result<()> {
    let mut children: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (path, bytes) in files.iter() {
        let is_template = path.ends_with(calls::TEMPLATE);
        if !(is_template || is_input_file(path) || is_test_file(path)) {
            continue;
        }
        let source = Source::decode_utf8(path, bytes)?;
        if let Some(at) = source.text.find(|letter: char| letter.is_control() && !"\n\t".contains(letter)) {
            return Err(
                source.error(at..at, "this line has an invisible control character. Type the line again")
            );
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let setting = Setting { module: is_module_file(path).then_some(folder) };
        if is_template {
            let template = hcl::parse_template(&source.text).map_err(|error| unreadable(&source, &error))?;
            check_expression(&source, &template, setting)?;
        } else if syntax::is_json(path) {
            check_json(&source, setting)?;
        } else {
            let body = hcl::parse_body(&source.text).map_err(|error| unreadable(&source, &error))?;
            check_body(&source, &body, setting)?;
        }
        if is_test_file(path) {
            check_test_file(files, path)?;
        } else if is_module_file(path) {
            let blocks = syntax::parse(&source)?;
            check_blocks(&source, &blocks)?;
            let modules = blocks.iter().filter(|block| block.name == "module");
            let sources = modules.flat_map(|block| block.named("source")).filter_map(Item::literal);
            children.entry(folder).or_default().extend(sources.map(|source| resolve(folder, source)));
        }
    }
    count_calls(&children, &mut vec![""], &mut 0)
}

/// For the value of a variable on a command line, which the engine may read as text or as an expression.
pub fn check_contained_value(text: &str) -> Result<()> {
    match hcl::parse_expression(text) {
        Ok(value) => calls::check(&value, Setting { module: None }).or_else(|(_, reason)| bail!(reason)),
        Err(_) if text.contains('(') => {
            bail!(
                "planlab cannot tell whether `{text}` calls a function. Set this variable in a .tfvars file"
            )
        }
        Err(_) => Ok(()),
    }
}

fn unreadable(source: &Source, error: &SyntaxError) -> anyhow::Error {
    source.error(error.offset..error.offset, format!("syntax error: {}", error.message))
}

fn check_expression(source: &Source, expression: &Expression, setting: Setting) -> Result<()> {
    calls::check(expression, setting).map_err(|(span, reason)| source.error(span, reason))
}

fn check_body(source: &Source, body: &[Statement], setting: Setting) -> Result<()> {
    body.iter().try_for_each(|statement| match &statement.kind {
        StatementKind::Argument(value) => check_expression(source, value, setting),
        StatementKind::Block { body, .. } => check_body(source, body, setting),
    })
}

/// Where a string stands decides whether the engine reads it as a template or as an expression. So every
/// string, keys too, has to be safe as both.
fn check_json(source: &Source, setting: Setting) -> Result<()> {
    serde_json::from_str::<serde_json::Value>(&source.text)
        .map_err(|error| source.json_error(&error, "syntax error"))?;
    let mut at = 0;
    while let Some(start) = source.text[at..].find('"').map(|quote| at + quote) {
        let mut strings = serde_json::Deserializer::from_str(&source.text[start..]).into_iter::<String>();
        let text = strings.next().transpose()?.unwrap_or_default();
        at = start + strings.byte_offset();
        check_string(&text, setting).map_err(|reason| source.error(start..at, reason))?;
    }
    Ok(())
}

fn check_string(text: &str, setting: Setting) -> Result<(), String> {
    let check = |expression| calls::check(&expression, setting).map_err(|(_, reason)| reason);
    check(
        hcl::parse_template(text)
            .map_err(|error| format!("syntax error in this string: {}", error.message))?,
    )?;
    // An address, as in an `import` block, can call a function in its index.
    let may_be_address =
        text.split_once('[').is_some_and(|(name, key)| !name.contains("${") && key.contains('('));
    match hcl::parse_expression(text) {
        Ok(expression) => check(expression),
        Err(_) if may_be_address => {
            Err("planlab cannot tell whether this string calls a function. Write it in a .tf file".to_owned())
        }
        Err(_) => Ok(()),
    }
}

fn check_blocks(source: &Source, blocks: &[Item]) -> Result<()> {
    let in_checks = blocks.iter().filter(|block| block.name == "check").flat_map(Item::items);
    let remote_states =
        blocks.iter().chain(in_checks).filter(|block| block.label(0) == "terraform_remote_state");
    let is_inside =
        |key: &Item| key.name == "path" && key.literal().is_some_and(|path| state_path(path).is_ok());
    for config in remote_states.flat_map(|block| block.named("config")) {
        if !matches!(&config.content, Content::Items(keys) if keys.iter().all(is_inside)) {
            let reason = "remote state can read only a state file in your workspace. Write its name in quotes, as in config = { path = \"db.tfstate\" }";
            return Err(source.error(config.span.clone(), reason));
        }
    }
    Ok(())
}

/// `open` runs from the root module to the one whose calls are counted.
fn count_calls<'a>(
    children: &'a BTreeMap<&str, Vec<String>>,
    open: &mut Vec<&'a str>,
    count: &mut usize,
) -> Result<()> {
    for child in open.last().and_then(|folder| children.get(folder)).into_iter().flatten() {
        *count += 1;
        ensure!(
            *count <= MOST_MODULE_CALLS,
            "this configuration has more than {MOST_MODULE_CALLS} module calls. Remove some"
        );
        // The allow-list refuses a module that calls itself, and says where.
        if !open.contains(&child.as_str()) {
            open.push(child);
            count_calls(children, open, count)?;
            open.pop();
        }
    }
    Ok(())
}
