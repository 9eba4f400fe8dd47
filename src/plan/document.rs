use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::{self, Extent, or_default};
use super::{Address, Change, Configuration, Json, Object, ResourceChange};

/// The output of `show -json PLANFILE`, in any format from 0.1 to 1.x. Unknown fields are ignored.
#[derive(Debug, Deserialize)]
pub struct Plan {
    pub format_version: String,

    /// The engines leave this key out when there is nothing to list.
    #[serde(default, deserialize_with = "or_default")]
    pub resource_changes: Vec<ResourceChange>,
    #[serde(default, deserialize_with = "or_default")]
    pub resource_drift: Vec<ResourceChange>,
    #[serde(default, deserialize_with = "or_default")]
    pub output_changes: BTreeMap<String, Change>,
    #[serde(default, deserialize_with = "or_default")]
    pub variables: BTreeMap<String, Variable>,
    pub configuration: Option<Configuration>,
    pub errored: Option<bool>,
    pub complete: Option<bool>,
    #[serde(default, deserialize_with = "or_default")]
    pub deferred_changes: Vec<IgnoredAny>,
    #[serde(default, deserialize_with = "or_default")]
    pub action_invocations: Vec<IgnoredAny>,
    #[serde(default, deserialize_with = "or_default")]
    pub checks: Vec<Check>,
    prior_state: Option<PriorState<Mode>>,
    planned_values: Option<IgnoredAny>,
    /// Kept for `prior_dependencies`, which few plans need.
    #[serde(skip)]
    text: String,
}

#[derive(Debug, Deserialize)]
pub struct Variable {
    #[serde(default)]
    pub value: Json,
}

#[derive(Debug, Deserialize)]
pub struct Check {
    pub status: Option<String>,
    pub address: Option<CheckAddress>,
}

#[derive(Debug, Deserialize)]
pub struct CheckAddress {
    pub to_display: Option<String>,
}

#[derive(Debug, Deserialize)]
struct PriorState<R> {
    values: Option<PriorValues<R>>,
}

#[derive(Debug, Deserialize)]
struct PriorValues<R> {
    root_module: Option<PriorModule<R>>,
}

#[derive(Debug, Deserialize)]
struct PriorModule<R> {
    resources: Option<Vec<R>>,
    child_modules: Option<Vec<Self>>,
}

impl<R> PriorState<R> {
    fn resources(&self) -> Vec<&R> {
        let mut modules: Vec<_> = self.values.iter().flat_map(|values| &values.root_module).collect();
        let mut resources = Vec::new();
        while let Some(module) = modules.pop() {
            modules.extend(module.child_modules.iter().flatten());
            resources.extend(module.resources.iter().flatten());
        }
        resources
    }
}

#[derive(Debug, Deserialize)]
struct Mode {
    mode: Option<Box<str>>,
}

impl Plan {
    pub fn parse(text: String) -> Result<Self> {
        ensure!(json::extent(&text) != Extent::TooDeep, "it nests more than {} levels deep", json::MAX_DEPTH);

        let plan = Self::read(&text).context("it is not plan JSON")?;
        check_format(&plan.format_version)?;
        Ok(plan.with_text(text))
    }

    pub(super) fn read(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    pub(super) fn with_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    /// State has a `format_version` too, and would otherwise read as a plan with no changes.
    pub(super) fn is_plan(&self) -> bool {
        self.planned_values.is_some()
            || self.configuration.is_some()
            || self.errored.is_some()
            || self.prior_state.is_some()
            || !(self.resource_changes.is_empty()
                && self.resource_drift.is_empty()
                && self.output_changes.is_empty())
    }

    /// The entry for an object, and its position in `resource_changes`.
    pub fn change_of(&self, object: &Object) -> Option<(usize, &ResourceChange)> {
        (self.resource_changes.iter().enumerate())
            .find(|(_, entry)| entry.address == object.address && entry.deposed.is_some() == object.deposed)
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        (self.resource_changes.iter())
            .map(|entry| Object { address: entry.address.clone(), deposed: entry.deposed.is_some() })
    }

    /// How many managed objects state held when the plan was made.
    pub fn prior_object_count(&self) -> usize {
        let resources = self.prior_state.iter().flat_map(PriorState::resources);
        resources.filter(|resource| resource.mode.as_deref() == Some("managed")).count()
    }

    /// For each object in the prior state, every block that it depends on, however indirectly.
    pub fn prior_dependencies(&self) -> HashMap<Address, Vec<&str>> {
        #[derive(Deserialize)]
        struct Document<'a> {
            #[serde(borrow)]
            prior_state: Option<PriorState<Dependent<'a>>>,
        }
        #[derive(Deserialize)]
        struct Dependent<'a> {
            address: String,
            #[serde(borrow)]
            depends_on: Option<Vec<&'a str>>,
        }
        let state =
            serde_json::from_str::<Document>(&self.text).ok().and_then(|document| document.prior_state);
        (state.iter().flat_map(PriorState::resources))
            .filter_map(|resource| {
                Some((resource.address.parse().ok()?, resource.depends_on.clone().unwrap_or_default()))
            })
            .collect()
    }
}

pub(super) fn check_format(version: &str) -> Result<()> {
    ensure!(
        matches!(version.split('.').next(), Some("0" | "1")),
        "it is in plan format {version}, and this planlab reads formats 0.1 to 1.x. Upgrade planlab"
    );
    Ok(())
}
