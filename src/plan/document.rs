use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Change, Object, ResourceChange};

/// The output of `show -json PLANFILE`.
#[derive(Debug, Deserialize)]
pub struct Plan {
    format_version: String,
    /// The engines leave this key out when there is nothing to list.
    #[serde(default)]
    pub resource_changes: Vec<ResourceChange>,
    #[serde(default)]
    pub output_changes: BTreeMap<String, Change>,
}

impl Plan {
    pub fn parse(json: &str) -> Result<Self> {
        let plan: Self = serde_json::from_str(json).context("it is not plan JSON")?;
        ensure!(
            matches!(plan.format_version.split('.').next(), Some("0" | "1")),
            "its plan format {} is newer than this planlab reads. Upgrade planlab",
            plan.format_version
        );
        Ok(plan)
    }

    /// The entry for an object, and its position in `resource_changes`.
    pub fn change_of(&self, object: &Object) -> Option<(usize, &ResourceChange)> {
        self.resource_changes
            .iter()
            .enumerate()
            .find(|(_, entry)| entry.address == object.address && entry.deposed.is_some() == object.deposed)
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.resource_changes
            .iter()
            .map(|entry| Object { address: entry.address.clone(), deposed: entry.deposed.is_some() })
    }
}
