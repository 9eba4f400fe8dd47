use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::{Engine, install};
use crate::plan::Product;
use crate::workspace::{Home, Scratch};

pub struct Search {
    pub found: Option<Engine>,
    /// Why each engine ahead of it was passed over.
    pub rejected: Vec<String>,
}

/// Finds the engine that `choice` names or, without one, the first default that works.
pub fn search(choice: Option<&str>, home: &Home, scratch: &Arc<Scratch>) -> Result<Search> {
    let installed = Some(install::location(home)).filter(|path| path.exists());
    if let Some(choice) = choice {
        let engine = Engine::probe(&chosen(choice, installed)?, scratch).map_err(|error| {
            anyhow!("{error:#}\nPoint --engine or PLANLAB_ENGINE at another engine, or leave both out and run `planlab engine install`")
        })?;
        return Ok(Search { found: Some(engine), rejected: Vec::new() });
    }

    let on_path = ["terraform", "tofu"].into_iter().filter_map(|name| which::which(name).ok());
    let mut rejected = Vec::new();
    for candidate in on_path.chain(installed) {
        match Engine::probe(&candidate, scratch) {
            Ok(engine) => {
                return Ok(Search { found: Some(engine), rejected });
            }
            Err(error) => rejected.push(format!("{error:#}")),
        }
    }
    Ok(Search { found: None, rejected })
}

fn chosen(choice: &str, installed: Option<PathBuf>) -> Result<PathBuf> {
    let product = choice.parse::<Product>().ok();
    which::which(product.map_or(choice, |product| product.program()))
        .ok()
        .or(installed.filter(|_| product == Some(Product::OpenTofu)))
        .with_context(|| {
            format!("the engine `{choice}` is neither a program on PATH nor the path of one. Correct --engine or PLANLAB_ENGINE, or leave both out and run `planlab engine install`")
        })
}
