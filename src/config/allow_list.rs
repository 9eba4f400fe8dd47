//! What a configuration may contain. Anything else could reach real infrastructure.

use anyhow::Result;

use super::syntax::{COMPUTED_KEY, Item};
use crate::plan::{Address, State};
use crate::source::Source;
use crate::world::PROVIDER_SOURCE;

const BUILT_IN_SOURCE: &str = "terraform.io/builtin/terraform";
const BUILT_IN_NAME: &str = "terraform";

/// The item at fault, and why.
pub type Refusal<'a> = (&'a Item, String);

/// Checks one top-level block. `providers` are the local names that its module declares.
pub fn check_block<'a>(block: &'a Item, providers: &[&str]) -> Result<(), Refusal<'a>> {
    match block.name.as_str() {
        "terraform" => check_settings(block),
        "provider" => check_provider_name(block, block.label(0), providers),
        "resource" | "data" | "ephemeral" | "action" => check_resource(block, providers),
        "check" => block.named("data").try_for_each(|data| check_resource(data, providers)),
        "import" => check_import(block, providers),
        "module" | "variable" | "locals" | "output" | "moved" | "removed" => Ok(()),
        other => Err((
            block,
            format!(
                "planlab does not know what `{other}` does here, so it will not run it. Check its spelling, or remove it"
            ),
        )),
    }
}

fn check_settings(settings: &Item) -> Result<(), Refusal<'_>> {
    for item in settings.items() {
        match item.name.as_str() {
            "required_version" => {}
            "required_providers" => item.items().iter().try_for_each(check_requirement)?,
            other => {
                return Err((
                    item,
                    format!(
                        "`{other}` is not allowed inside `terraform {{}}`: planlab runs on local state, and accepts only required_version and required_providers there. Remove it from a copy of the folder"
                    ),
                ));
            }
        }
    }
    Ok(())
}

fn check_requirement(requirement: &Item) -> Result<(), Refusal<'_>> {
    if let Some(key) = requirement.named(COMPUTED_KEY).next() {
        return Err((key, "a computed key could hide a provider's source. Write the key plainly".to_owned()));
    }
    if !requirement.has("source") {
        return check_provider_name(requirement, &requirement.name, &[]);
    }
    for source in requirement.named("source") {
        if !source.literal().is_some_and(is_allowed) {
            return Err((source, foreign_provider(source.reference())));
        }
    }
    Ok(())
}

fn is_allowed(source: &str) -> bool {
    [BUILT_IN_SOURCE, PROVIDER_SOURCE].iter().any(|allowed| source.eq_ignore_ascii_case(allowed))
}

fn check_resource<'a>(resource: &'a Item, providers: &[&str]) -> Result<(), Refusal<'a>> {
    check_provider_choice(resource, resource.label(0), providers)?;
    if resource.label(0) != "terraform_remote_state" {
        return Ok(());
    }
    // Reading another workspace makes the local backend create a folder for it, at any path.
    for (argument, only) in [("backend", "local"), ("workspace", "default")] {
        if let Some(item) = resource.named(argument).find(|item| item.literal() != Some(only)) {
            return Err((
                item,
                format!(
                    "remote state is only allowed with the literal `{argument} = \"{only}\"`. Save that state to a file in the folder and read it from there"
                ),
            ));
        }
    }
    Ok(())
}

fn check_import<'a>(import: &'a Item, providers: &[&str]) -> Result<(), Refusal<'a>> {
    // A target with a computed key does not parse here, but its resource block is checked too.
    let target = import.named("to").find_map(|to| to.reference().parse::<Address>().ok());
    let resource_type = target.as_ref().map_or(BUILT_IN_NAME, |address| &address.resource_type);
    check_provider_choice(import, resource_type, providers)
}

/// A block uses the provider that it names, or else the one that its type begins with.
fn check_provider_choice<'a>(
    block: &'a Item,
    resource_type: &str,
    providers: &[&str],
) -> Result<(), Refusal<'a>> {
    if !block.has("provider") {
        let implied = resource_type.split('_').next().unwrap_or_default();
        return check_provider_name(block, implied, providers);
    }
    block.named("provider").try_for_each(|choice| {
        let name = choice.reference().split(['.', '[', ' ']).next().unwrap_or_default();
        check_provider_name(choice, name, providers)
    })
}

fn check_provider_name<'a>(item: &'a Item, name: &str, declared: &[&str]) -> Result<(), Refusal<'a>> {
    // `check_requirement` holds every declared name to an allowed source.
    if name == BUILT_IN_NAME || declared.contains(&name) {
        return Ok(());
    }
    Err((item, foreign_provider(name)))
}

/// Refuses a state that a plan would refresh through a real provider.
///
/// Returns whether it names the practice cloud.
pub fn check_state(source: &Source) -> Result<bool> {
    let providers = State::parse(source)?.providers;
    for configuration in &providers {
        let provider =
            configuration.rfind("provider[").map_or(configuration.as_str(), |at| &configuration[at..]);
        let name = provider.split('"').nth(1).unwrap_or(provider);
        if !(provider.starts_with("provider[\"") && is_allowed(name)) {
            let start = source.text.find(name).unwrap_or(0);
            return Err(source.error(start..start + name.len(), foreign_provider(name)));
        }
    }
    Ok(providers.iter().any(|provider| provider.contains(PROVIDER_SOURCE)))
}

fn foreign_provider(name: &str) -> String {
    if name == "cloud" {
        return format!(
            "this module does not say where the provider `cloud` comes from. Give each module a `required_providers` entry with source = \"{PROVIDER_SOURCE}\", as in a lab's providers.tf"
        );
    }
    format!(
        "the provider `{name}` is not allowed: it could reach real infrastructure. planlab runs only the built-in provider and its practice cloud, so model this with `terraform_data`"
    )
}
