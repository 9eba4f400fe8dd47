//! One shape for a configuration file, whether it was written in HCL or in JSON.

use std::ops::Range;

use anyhow::Result;
use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Body, Structure};

use super::{Expr, from_hcl, json};
use crate::source::Source;

/// The name given to an object's key that is an expression.
pub const COMPUTED_KEY: &str = "(computed)";

/// A block, an argument, or one key of an object.
#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub labels: Vec<String>,
    pub span: Range<usize>,
    pub content: Content,
    /// What an argument depends on. Blocks, and the keys inside an argument, have none.
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub enum Content {
    Items(Vec<Item>),
    /// A string with no template in it.
    Literal(String),
    /// Anything else, as it was written.
    Expression(String),
}

impl Item {
    pub fn items(&self) -> &[Item] {
        match &self.content {
            Content::Items(items) => items,
            _ => &[],
        }
    }

    /// JSON allows a key to repeat, so there may be several.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Item> {
        self.items().iter().filter(move |item| item.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub fn label(&self, index: usize) -> &str {
        self.labels.get(index).map_or("", String::as_str)
    }

    pub fn literal(&self) -> Option<&str> {
        match &self.content {
            Content::Literal(text) => Some(text),
            _ => None,
        }
    }

    /// A reference such as `aws.west`, which JSON has to write as a string.
    pub fn reference(&self) -> &str {
        match &self.content {
            Content::Literal(text) | Content::Expression(text) => text.trim(),
            Content::Items(_) => "",
        }
    }
}

pub fn parse(source: &Source) -> Result<Vec<Item>> {
    if source.path.rsplit('.').next() == Some("json") {
        return json::parse(source);
    }
    let body = hcl_edit::parser::parse_body(&source.text).map_err(|error| {
        let offset = error.location().offset();
        let message = format!(
            "this file does not parse: {}. planlab has to read it before going on, so mend it and try again",
            error.message()
        );
        source.error(offset..offset, message)
    })?;
    Ok(items_of(&body))
}

fn items_of(body: &Body) -> Vec<Item> {
    let item = |structure: &Structure| {
        let span = structure.span().unwrap_or_default();
        match structure {
            Structure::Attribute(attribute) => Item {
                value: Some(from_hcl::convert(&attribute.value)),
                ..argument(attribute.key.as_str(), span, &attribute.value)
            },
            Structure::Block(block) => Item {
                name: block.ident.as_str().to_owned(),
                labels: block.labels.iter().map(|label| label.as_str().to_owned()).collect(),
                span,
                content: Content::Items(items_of(&block.body)),
                value: None,
            },
        }
    };
    body.iter().map(item).collect()
}

fn argument(name: &str, span: Range<usize>, value: &Expression) -> Item {
    let content = match value {
        Expression::String(text) => Content::Literal(text.value().clone()),
        Expression::Object(object) => {
            let entries = object.iter().map(|(key, value)| {
                let name = match key {
                    ObjectKey::Ident(name) => name.as_str(),
                    ObjectKey::Expression(key) => key.as_str().unwrap_or(COMPUTED_KEY),
                };
                argument(name, key.span().unwrap_or_default(), value.expr())
            });
            Content::Items(entries.collect())
        }
        other => Content::Expression(other.to_string()),
    };
    Item { name: name.to_owned(), labels: Vec::new(), span, content, value: None }
}
