//! A program that ends with the tests, however they end.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// A spare browser is in a static, which is never dropped. So a shell waits for its input to close. It then ends
/// its own process group, and removes the folder.
const KEEPER: &str = r#""$@" & read -r _; trap '' TERM; kill 0; wait; sleep 1; rm -rf "$0""#;

pub struct Process {
    keeper: Child,
    folder: PathBuf,
}

impl Process {
    /// `prepare` gets the program's own empty home folder, and adds its arguments.
    pub fn start(program: &str, prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let folder = tempfile::Builder::new().prefix("planlab-browser").tempdir().unwrap().keep();
        let log = std::fs::File::create(folder.join("log")).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", KEEPER]).arg(&folder).arg(program).process_group(0);
        command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log);
        for name in ["HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            command.env(name, &folder);
        }
        prepare(&mut command, &folder);
        Self { keeper: command.spawn().unwrap(), folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What it has printed so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder.join("log")).unwrap()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // This closes its input first.
        self.keeper.wait().unwrap();
    }
}
