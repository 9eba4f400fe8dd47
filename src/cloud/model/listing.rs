//! An object's settings, as the console lists them.

use serde_json::Value;

use super::CloudObject;
use crate::terraform::plan::as_text;

impl CloudObject {
    /// As the console takes them: each tag and each nested block is a setting of its own.
    pub fn settings(&self) -> impl Iterator<Item = (String, String)> {
        let text = |value: &Value| as_text(value).into_owned();
        self.shown().into_iter().flat_map(move |(name, value)| match &value {
            Value::Object(tags) => {
                tags.iter().map(|(key, tag)| (format!("{name}.{key}"), text(tag))).collect()
            }
            Value::Array(blocks) if blocks.iter().all(Value::is_object) => {
                let parts = blocks.iter().filter_map(Value::as_object).map(|block| {
                    let given = block.iter().filter(|(_, part)| !part.is_null());
                    given.map(|(key, part)| format!("{key}={}", text(part))).collect::<Vec<_>>().join(",")
                });
                parts.map(|block| (name.clone(), block)).collect()
            }
            Value::Array(ids) => vec![(name, ids.iter().map(text).collect::<Vec<_>>().join(","))],
            _ => vec![(name, text(&value))],
        })
    }

    /// On one line, without the settings that only name it.
    pub fn summary(&self) -> String {
        let rest =
            self.settings().filter(|(name, _)| !matches!(name.as_str(), "id" | "name" | "url" | "host"));
        rest.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }
}
