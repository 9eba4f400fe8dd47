use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::read::read_state_records;
use super::write::write_files;
use super::{Home, read_configuration};
use crate::cloud::model::Version;
use crate::cloud::package;
use crate::system::process::own_path;
use crate::text::Files;

/// A folder at one moment: its configuration, state, saved plans and practice cloud.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(with = "in_base64")]
    pub files: Files,
    /// The version of the practice provider that it has locked, if it uses that.
    pub provider: Option<Version>,
    /// The provider is on offer, and waits for an `init`.
    pub needs_init: bool,
}

impl Snapshot {
    pub fn of(folder: &Path) -> Result<Self> {
        let mut files = read_configuration(folder)?;
        files.overlay(&read_state_records(folder));
        Ok(Self { files, provider: package::locked_version(folder), needs_init: false })
    }

    /// For a folder that goes when this planlab ends.
    pub fn lay_out(&self, folder: &Path) -> Result<()> {
        self.write(folder, || Ok(own_path().to_owned()))
    }

    /// For a folder that has to work after an upgrade.
    pub(super) fn lay_out_to_last(&self, folder: &Path, home: &Home) -> Result<()> {
        self.write(folder, || home.provider_link())
    }

    fn write(&self, folder: &Path, planlab: impl Fn() -> Result<std::path::PathBuf>) -> Result<()> {
        write_files(folder, &self.files)?;
        let Some(version) = self.provider else { return Ok(()) };
        package::offer(folder, version, &planlab()?)?;
        if self.needs_init { Ok(()) } else { package::install(folder, version) }
    }
}

/// A saved plan is not text.
mod in_base64 {
    use std::collections::BTreeMap;

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::text::Files;

    pub fn serialize<S: Serializer>(files: &Files, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(files.iter().map(|(path, bytes)| (path, STANDARD.encode(bytes))))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Files, D::Error> {
        let mut files = Files::default();
        for (path, text) in BTreeMap::<String, String>::deserialize(deserializer)? {
            files.insert(path, STANDARD.decode(text).map_err(D::Error::custom)?);
        }
        Ok(files)
    }
}
