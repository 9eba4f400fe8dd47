//! A configuration, in just enough detail to edit it and write it out.

use std::collections::BTreeMap;

pub const INPUT: &str = "input";
pub const TRIGGERS: &str = "triggers_replace";

#[derive(Clone, Default)]
pub struct Stack {
    /// A block has the same position in the stacks before and after a change.
    pub blocks: Vec<DrillBlock>,
    /// HCL that goes above the blocks, and below them.
    pub above: Vec<String>,
    pub below: Vec<String>,
    pub other_files: BTreeMap<&'static str, String>,
}

#[derive(Clone)]
pub struct DrillBlock {
    /// Its type, after `data.` for a data source.
    pub kind: &'static str,
    pub name: &'static str,
    pub is_declared: bool,
    /// The block that its module is named after, if it is in one.
    pub module: Option<usize>,
    /// It is written just above this block, and not last.
    pub precedes: Option<usize>,
    pub items: Vec<ArgumentPart>,
    pub depends_on: Vec<DrillExpr>,
    pub triggered_by: Vec<DrillExpr>,
    /// The other lines of its `lifecycle` block.
    pub lifecycle: Vec<String>,
}

/// Part of an argument. Several items in one argument make an object, with these keys.
#[derive(Clone)]
pub struct ArgumentPart {
    pub argument: &'static str,
    pub key: &'static str,
    pub value: DrillExpr,
    pub comment: &'static str,
}

#[derive(Clone, PartialEq)]
pub enum DrillExpr {
    Hcl(String),
    /// A block, and what follows its address, such as `.id`.
    Read(usize, &'static str),
}

impl DrillExpr {
    pub fn literal(text: &str) -> Self {
        Self::Hcl(literal(text))
    }

    pub fn reads(&self, block: usize) -> bool {
        matches!(self, Self::Read(read, _) if *read == block)
    }
}

pub fn literal(text: &str) -> String {
    let is_bare = text.parse::<u32>().is_ok() || text.parse::<bool>().is_ok();
    if is_bare { text.to_owned() } else { format!("\"{text}\"") }
}

impl DrillBlock {
    pub fn new(kind: &'static str, name: &'static str) -> Self {
        Self {
            kind,
            name,
            is_declared: true,
            module: None,
            precedes: None,
            items: Vec::new(),
            depends_on: Vec::new(),
            triggered_by: Vec::new(),
            lifecycle: Vec::new(),
        }
    }

    /// Sets an argument that has only one part.
    pub fn with(mut self, argument: &'static str, value: DrillExpr) -> Self {
        self.set(argument, argument, value);
        self
    }

    pub fn set(&mut self, argument: &'static str, key: &'static str, value: DrillExpr) -> &mut ArgumentPart {
        let position = self.position(argument, key).unwrap_or_else(|| {
            self.items.push(ArgumentPart { argument, key, value: value.clone(), comment: "" });
            self.items.len() - 1
        });
        self.items[position].value = value;
        &mut self.items[position]
    }

    pub fn position(&self, argument: &str, key: &str) -> Option<usize> {
        self.items.iter().position(|item| item.argument == argument && item.key == key)
    }

    pub fn items_in<'b>(&'b self, argument: &'b str) -> impl Iterator<Item = &'b ArgumentPart> {
        self.items.iter().filter(move |item| item.argument == argument)
    }

    pub fn is_object(&self, argument: &str) -> bool {
        argument == "tags" || self.items_in(argument).count() > 1
    }

    pub fn is_data(&self) -> bool {
        self.kind.starts_with("data.")
    }

    pub fn reads(&self, block: usize) -> bool {
        let values = self.items.iter().map(|item| &item.value);
        values.chain(&self.depends_on).chain(&self.triggered_by).any(|value| value.reads(block))
    }
}

impl Stack {
    pub fn address(&self, block: usize) -> String {
        let module = self.blocks[block].module.map(|owner| format!("module.{}.", self.blocks[owner].name));
        module.unwrap_or_default() + &self.address_in_module(block)
    }

    pub fn address_in_module(&self, block: usize) -> String {
        let DrillBlock { kind, name, module, .. } = &self.blocks[block];
        format!("{kind}.{}", if *module == Some(block) { "this" } else { name })
    }
}
