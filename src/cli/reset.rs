use anyhow::Result;
use serde_json::json;

use super::context::{Context, Place};
use crate::terminal::{Line, Tone};

#[derive(clap::Args)]
pub struct Arguments {
    /// The lab's id [default: the one you are on]
    lab: Option<String>,
    /// Reset every lab
    #[arg(long, conflicts_with = "lab")]
    all: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let pack = context.pack()?;
    let mut log = context.log(&pack)?;
    let labs = if arguments.all {
        pack.labs.iter().collect()
    } else {
        vec![Place { lab: arguments.lab.clone(), step: None }.resolve(&pack, &log)?.0]
    };
    for lab in &labs {
        log.reset(lab)?;
    }
    let subject = match labs.as_slice() {
        [lab] => format!("“{}”", lab.title),
        _ => "Every lab".to_owned(),
    };
    let message =
        format!("{subject} starts again from its first step. Your earlier attempts stay in the log.");
    context.print(
        json!({"reset": labs.iter().map(|lab| &lab.id).collect::<Vec<_>>()}),
        &Line::new(Tone::Plain, message).into(),
    )
}
