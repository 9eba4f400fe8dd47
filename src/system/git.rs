//! Asks git about a repository. Every command here only reads.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::process::{Cancel, Finished, Job};

const TIME_LIMIT: Duration = Duration::from_secs(120);
const OUTPUT_LIMIT_MB: u64 = 64;

#[derive(Clone)]
pub struct Repository {
    /// The top of the work tree.
    pub top: PathBuf,
    spool: PathBuf,
}

/// One line of `git ls-tree`.
pub struct TreeEntry {
    pub name: String,
    pub kind: EntryKind,
    pub id: String,
}

pub enum EntryKind {
    File,
    Link,
    Folder,
    Submodule,
}

impl Repository {
    /// The repository that holds a folder. `spool` is a folder for git's output.
    pub fn around(folder: &Path, spool: &Path) -> Result<Self> {
        let here = Self { top: folder.to_owned(), spool: spool.to_owned() };
        let found = here.run(&["rev-parse", "--show-toplevel"], "")?;
        if found.stderr.contains("not a git repository") {
            bail!(
                "{} is not in a git repository. Name the configuration's folder with --config DIR, or give the old configuration with --before DIR",
                folder.display()
            );
        }
        let top = PathBuf::from(output("rev-parse", found)?.trim_end_matches('\n'));
        Ok(Self { top: top.canonicalize().unwrap_or(top), ..here })
    }

    pub fn submodule(&self, top: PathBuf) -> Self {
        Self { top, spool: self.spool.clone() }
    }

    /// The commit that a name stands for. The name is sent as input, so git cannot take it for an option.
    pub fn commit(&self, name: &str) -> Result<Option<String>> {
        if name.is_empty() || name.contains(char::is_control) {
            return Ok(None);
        }
        let found = self.run(&["cat-file", "--batch-check"], &format!("{name}^{{commit}}\n"))?;
        Ok(match found.stdout.split_whitespace().collect::<Vec<_>>()[..] {
            [id, "commit", size] if size.parse::<u64>().is_ok() => Some(id.to_owned()),
            _ => None,
        })
    }

    /// The last commit that both this one and `HEAD` have in their history.
    pub fn merge_base(&self, commit: &str) -> Result<Option<String>> {
        let found = self.run(&["merge-base", commit, "HEAD"], "")?;
        Ok((found.code == Some(0)).then(|| found.stdout.trim().to_owned()))
    }

    pub fn is_shallow(&self) -> Result<bool> {
        Ok(self.ask(&["rev-parse", "--is-shallow-repository"])?.trim() == "true")
    }

    /// `id` is that of a commit or of a folder in one.
    pub fn tree(&self, id: &str) -> Result<Vec<TreeEntry>> {
        let entry = |line: &str| {
            let (details, name) = line.split_once('\t')?;
            let kind = match details.split(' ').next()? {
                "040000" => EntryKind::Folder,
                "120000" => EntryKind::Link,
                "160000" => EntryKind::Submodule,
                _ => EntryKind::File,
            };
            Some(TreeEntry { name: name.to_owned(), kind, id: details.rsplit(' ').next()?.to_owned() })
        };
        Ok(self.ask(&["ls-tree", "-z", "--full-tree", id])?.split('\0').filter_map(entry).collect())
    }

    /// A file as it was committed. Bytes that are not UTF-8 come back as U+FFFD.
    pub fn text(&self, id: &str) -> Result<String> {
        self.ask(&["cat-file", "blob", id])
    }

    /// Those of these absolute paths that git ignores.
    pub fn ignored(&self, paths: &[PathBuf]) -> Result<HashSet<PathBuf>> {
        let input: String = paths.iter().flat_map(|path| [path.to_string_lossy(), "\0".into()]).collect();
        let found = self.run(&["check-ignore", "-z", "--stdin"], &input)?;
        Ok(found.stdout.split_terminator('\0').map(PathBuf::from).collect())
    }

    pub fn tracks(&self, path: &Path) -> Result<bool> {
        Ok(!self.ask(&["--literal-pathspecs", "ls-files", "--", &path.to_string_lossy()])?.is_empty())
    }

    /// Whether a file may have other line ends in the work tree than in a commit.
    pub fn converts_line_ends(&self, path: &Path) -> Result<bool> {
        let attributes = self.ask(&["check-attr", "-z", "text", "eol", "--", &path.to_string_lossy()])?;
        let values: Vec<&str> = attributes.split('\0').skip(2).step_by(3).collect();
        Ok(match values[..] {
            ["unset", _] => false,
            ["unspecified", "unspecified"] => {
                let setting = self.run(&["config", "core.autocrlf"], "")?.stdout.to_lowercase();
                !matches!(setting.trim(), "" | "false" | "no" | "off" | "0")
            }
            _ => true,
        })
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        output(arguments[0], self.run(arguments, "")?)
    }

    fn run(&self, arguments: &[&str], input: &str) -> Result<Finished> {
        let mut command = duct::cmd("git", [&["-c", "core.fsmonitor=false"], arguments].concat())
            .dir(&self.top)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_TERMINAL_PROMPT", "0")
            .env("LC_ALL", "C");
        // A hook has these set, with paths that are right only in the hook's own folder.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command = command.env_remove(name);
        }
        let job = Job {
            command,
            time_limit: TIME_LIMIT,
            output_limit_mb: OUTPUT_LIMIT_MB,
            cancel: &Cancel::default(),
            spool: &self.spool,
            cell: None,
        };
        job.run(input).map_err(|error| match error.downcast_ref::<std::io::Error>() {
            Some(cause) if cause.kind() == ErrorKind::NotFound => {
                anyhow!("git was not found. Install it, or give the old configuration with --before DIR")
            }
            _ => error.context("git did not finish"),
        })
    }
}

fn output(verb: &str, finished: Finished) -> Result<String> {
    ensure!(
        finished.code == Some(0),
        "`git {verb}` {}\nFix that, or give the old configuration with --before DIR",
        finished.describe()
    );
    Ok(finished.stdout)
}
