use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::Deserialize;
use serde_json::Value;

use super::Address;
use super::traversal::{Cursor, Key, is_name_char};

/// The way into an object, such as `input.ports[0]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct AttributePath(Vec<Key>);

impl AttributePath {
    pub fn find<'v>(&self, value: &'v Value) -> Option<&'v Value> {
        self.0.iter().try_fold(value, descend)
    }

    /// The part of this path at which a mask such as `after_unknown` is `true`.
    pub fn marked_in(&self, mut mask: &Value) -> Option<Self> {
        for (depth, key) in self.0.iter().enumerate() {
            if mask == true {
                return Some(Self(self.0[..depth].to_vec()));
            }
            mask = descend(mask, key)?;
        }
        (mask == true).then(|| self.clone())
    }

    /// This path as it reads after `root`, such as `after.input[0]`.
    pub fn under(&self, root: impl Display) -> String {
        let steps = self.0.iter().map(|key| match key {
            Key::Name(name) if !name.is_empty() && name.chars().all(is_name_char) => {
                format!(".{name}")
            }
            key => key.to_string(),
        });
        std::iter::once(root.to_string()).chain(steps).collect()
    }

    /// This path as a JSON array, the way `replace_paths` writes it.
    pub fn to_json(&self) -> Value {
        let step = |key: &Key| match key {
            Key::Index(index) => Value::from(*index),
            Key::Name(name) => Value::from(name.as_str()),
        };
        self.0.iter().map(step).collect()
    }

    fn read(cursor: &mut Cursor) -> Option<Self> {
        let mut keys = Vec::new();
        while !cursor.is_done() {
            keys.push(match cursor.eat(".") {
                Some(()) => Key::Name(cursor.name()?.to_owned()),
                None => cursor.key()?,
            });
        }
        Some(Self(keys))
    }
}

fn descend<'v>(value: &'v Value, key: &Key) -> Option<&'v Value> {
    match key {
        Key::Index(index) => value.get(index),
        Key::Name(name) => value.get(name),
    }
}

impl Display for AttributePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.under("").trim_start_matches('.'))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Resource(Address),
    Output(String),
}

/// A value inside a resource or a root output, such as `terraform_data.web.input.size`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValuePath {
    pub owner: Owner,
    pub path: AttributePath,
}

impl ValuePath {
    fn read(cursor: &mut Cursor) -> Option<Self> {
        let owner = match cursor.eat("output.") {
            Some(()) => Owner::Output(cursor.name()?.to_owned()),
            None => Owner::Resource(Address::read(cursor).filter(|_| !cursor.is_done())?),
        };
        Some(Self { owner, path: AttributePath::read(cursor)? })
    }
}

impl FromStr for ValuePath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(&mut Cursor(text)).with_context(|| {
            format!("`{text}` does not name a value. Write one like `terraform_data.web.input.size` or `output.url`")
        })
    }
}

impl Display for ValuePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match &self.owner {
            Owner::Resource(address) => self.path.under(address),
            Owner::Output(name) => self.path.under(format_args!("output.{name}")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_print_in_one_form() {
        for (written, printed) in [
            (r#"t.n["k"].input["size"]"#, r#"t.n["k"].input.size"#),
            (r#"t.n.input["a.b"][0].c"#, r#"t.n.input["a.b"][0].c"#),
            ("output.url", "output.url"),
        ] {
            assert_eq!(written.parse::<ValuePath>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn a_bare_address_is_not_a_value() {
        assert!("terraform_data.web".parse::<ValuePath>().is_err());
    }
}
