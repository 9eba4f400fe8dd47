//! Lays the provider out in a folder, as `init` would, so that a plain `terraform plan` finds it.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::cloud::model::{Version, WORLD_FOLDER};
use crate::terraform::config::PROVIDER_SOURCE;
use crate::text::{cannot_write, hex, sha256};

pub const MIRROR: &str = "terraform.d/plugins";
const INSTALLED: &str = ".terraform/providers";
const LOCK_FILE: &str = ".terraform.lock.hcl";
const PROGRAM: &str = "terraform-provider-cloud";
/// The script looks for planlab here.
const LINK: &str = "terraform.d/planlab";
/// What an offer adds to a folder.
pub const PATHS: [&str; 3] = [MIRROR, LINK, LOCK_FILE];

/// An Intel engine also runs on an Arm Mac.
const PLATFORMS: &[&str] = match (cfg!(target_os = "macos"), cfg!(target_arch = "aarch64")) {
    (true, _) => &["darwin_amd64", "darwin_arm64"],
    (false, true) => &["linux_arm64"],
    (false, false) => &["linux_amd64"],
};

/// Lock files and saved plans hold a hash of these bytes, so no release may change them.
fn script(version: Version) -> String {
    format!(
        "#!/bin/sh\nplanlab=./{LINK}\n[ -x \"$planlab\" ] || planlab=planlab\nexec \"$planlab\" {}\n",
        version.number()
    )
}

/// Offers every version to `init`, and locks one. `planlab` is the program that serves them.
pub fn offer(folder: &Path, version: Version, planlab: &Path) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder.join(WORLD_FOLDER))?;
        Version::ALL.into_iter().try_for_each(|version| write_package(&folder.join(MIRROR), version))?;
        relink(&folder.join(LINK), planlab)?;
        fs::write(folder.join(LOCK_FILE), lock(version))
    };
    write().with_context(|| cannot_write(folder))
}

/// What `init` would add to an offer.
pub fn install(folder: &Path, version: Version) -> Result<()> {
    write_package(&folder.join(INSTALLED), version).with_context(|| cannot_write(folder))
}

pub fn is_installed(folder: &Path) -> bool {
    folder.join(INSTALLED).join(PROVIDER_SOURCE).exists()
}

/// Mends a folder that has moved, or whose home has.
pub fn reconnect(folder: &Path, planlab: &Path) {
    // Without the link, the script falls back on PATH.
    let _ = relink(&folder.join(LINK), planlab);
}

pub fn locked_version(folder: &Path) -> Option<Version> {
    let lock = fs::read_to_string(folder.join(LOCK_FILE)).ok()?;
    let line = lock.split_once(PROVIDER_SOURCE)?.1.lines().find(|line| line.trim().starts_with("version"))?;
    line.split('"').nth(1)?.parse().ok()
}

/// Points `link` at `target` in one step, since an engine may be about to follow it.
pub fn relink(link: &Path, target: &Path) -> io::Result<()> {
    match fs::read_link(link) {
        Ok(current) if current == target => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => symlink(target, link),
        _ => {
            let fresh = link.with_extension(std::process::id().to_string());
            symlink(target, &fresh).and_then(|()| fs::rename(&fresh, link))
        }
    }
}

fn write_package(root: &Path, version: Version) -> io::Result<()> {
    for platform in PLATFORMS {
        let folder = root.join(PROVIDER_SOURCE).join(version.number()).join(platform);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(PROGRAM), script(version))?;
        fs::set_permissions(folder.join(PROGRAM), PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

/// An `h1` hash is that of the list of a package's files, as `sha256sum` would print it.
fn lock(version: Version) -> String {
    let hash = STANDARD.encode(sha256(format!("{}  {PROGRAM}\n", hex(&sha256(script(version))))));
    format!(
        "provider \"{PROVIDER_SOURCE}\" {{\n  version = \"{}\"\n  hashes = [\n    \"h1:{hash}\",\n  ]\n}}\n",
        version.number()
    )
}
