//! Finds a real engine for the unit tests that need one.

use std::fs::File;
use std::sync::Arc;

use clap::ValueEnum;

use super::install::{InstallRequest, Origin, Watcher, install};
use super::{Engine, search};
use crate::workspace::{Home, Scratch};

struct Unwatched;

impl Watcher for Unwatched {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
    fn note(&self, _: &str) {}
}

impl Engine {
    /// The engine that planlab itself would pick. With none, it installs one where the other tests look for it.
    pub fn for_tests() -> Self {
        let program = std::env::current_exe().unwrap();
        let home = Home::at(program.ancestors().nth(3).unwrap().join("tmp/engine-home"));
        let scratch = Arc::new(Scratch::new(&home).unwrap());
        let turn = File::create(home.path().join("turn")).unwrap();
        turn.lock().unwrap();
        let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let found = search(setting("PLANLAB_ENGINE").as_deref(), &home, &scratch).unwrap().found;
        found.unwrap_or_else(|| {
            let origin = setting("PLANLAB_ENGINE_SOURCE").map(|name| Origin::from_str(&name, true).unwrap());
            let mirror = setting("PLANLAB_ENGINE_MIRROR");
            let request = InstallRequest {
                origin: origin.unwrap_or_default(),
                mirror: mirror.as_deref(),
                archive: None,
                sha256: None,
            };
            install(&request, &home, &scratch, &Unwatched).expect("the tests need an engine")
        })
    }
}
