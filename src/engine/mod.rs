//! The only code that starts Terraform or OpenTofu.

mod commands;
mod confined;
#[cfg(all(test, target_os = "linux"))]
mod confined_test;
#[cfg(test)]
mod console_test;
#[cfg(test)]
mod for_tests;
mod gate;
pub mod install;
mod locate;
mod saved_plan;
mod shell;
mod teammate;
mod typed;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use duct::Expression;
use semver::Version;

pub use commands::Detail;
pub use confined::LimitReached;
pub use locate::{Search, search};
pub use teammate::Teammate;

use crate::cloud::backend::Server;
use crate::lab::Lab;
use crate::system::confine::Cell;
use crate::system::process::{Cancel, Finished, Job, NoRoom, OUTPUT_LIMIT_MB, Overrun};
use crate::terraform::plan::Release;
use crate::text::cannot_write;
use crate::workspace::Scratch;

const OLDEST: Version = Version::new(1, 5, 0);
/// No event marks an apply's prompt, since an engine never prompts under `-json`.
const PROMPT: &str = "Enter a value: ";
const PLAIN_PLUGINS: &str = "TF_DISABLE_PLUGIN_TLS";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(120);

/// An engine that has answered `version` and is new enough.
#[derive(Clone)]
pub struct Engine {
    pub release: Release,
    launcher: Launcher,
    shows_plans: bool,
    /// Whether a filter runs on planlab's own jq, with no environment.
    seals_jq: bool,
    /// The practice backend that its environment names, which runs for as long as this is kept.
    backend: Option<Arc<Server>>,
}

impl Engine {
    pub fn probe(program: &Path, scratch: &Arc<Scratch>) -> Result<Self> {
        let launcher = Launcher::new(program, scratch)?;
        let banner = launcher.run(scratch.path(), &["version"], "", &Cancel::default())?;
        let release =
            Release::from_banner(&banner.stdout).filter(|_| banner.code == Some(0)).with_context(|| {
                format!(
                    "{} does not work as Terraform or OpenTofu: asked for its version, it {}",
                    program.display(),
                    banner.describe()
                )
            })?;
        ensure!(
            release.number() >= OLDEST,
            "{} is {release}, which is too old: the labs need Terraform 1.5 or later, or OpenTofu",
            program.display()
        );
        Ok(Self { release, launcher, shows_plans: true, seals_jq: false, backend: None })
    }

    /// This engine, talking to providers over TLS as it does outside planlab.
    pub fn with_plugin_tls(&self) -> Self {
        let mut engine = self.clone();
        engine.launcher.environment.retain(|(name, _)| name != PLAIN_PLUGINS);
        engine
    }

    /// This engine, with the practice backend of `folder` running, if it has one.
    pub fn serving(&self, folder: &Path) -> Result<Self> {
        let Some(server) = Server::start(folder)? else { return Ok(self.clone()) };
        self.launcher.refuse_if_confined("reach the practice backend")?;
        let mut engine = self.with_environment(&server.settings());
        engine.backend = Some(server.into());
        Ok(engine)
    }

    fn with_environment(&self, variables: &[(String, String)]) -> Self {
        let mut engine = self.clone();
        engine.launcher.environment.extend(variables.iter().map(|(name, value)| (name.into(), value.into())));
        engine
    }

    /// This engine, for a lab that nobody watches. It is started once less for each plan, unless a mark needs the text.
    pub fn for_marking(&self, lab: &Lab) -> Self {
        Self { shows_plans: lab.asks_about_text(), ..self.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.launcher.program
    }

    pub fn scratch(&self) -> &Path {
        self.launcher.scratch.path()
    }
}

/// Starts a program cut off from the user's own Terraform settings.
#[derive(Clone)]
struct Launcher {
    program: PathBuf,
    scratch: Arc<Scratch>,
    environment: Vec<(OsString, OsString)>,
    /// The user's own, which then holds for everything.
    time_limit: Option<Duration>,
    /// Set if every process is confined. Each job adds its own folder.
    cell: Option<Cell>,
}

impl Launcher {
    fn new(program: &Path, scratch: &Arc<Scratch>) -> Result<Self> {
        let empty_config = scratch.path().join("empty.tfrc");
        std::fs::write(&empty_config, "").with_context(|| cannot_write(&empty_config))?;
        // Everything else stays, so that version managers' shims still find their engine.
        let mut environment: Vec<_> =
            std::env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"TF_")).collect();
        environment.push(("TF_CLI_CONFIG_FILE".into(), empty_config.into()));
        environment.push(("CHECKPOINT_DISABLE".into(), "1".into()));
        // Making keys for each start of the practice provider would double the time of a plan.
        environment.push((PLAIN_PLUGINS.into(), "1".into()));
        Ok(Self {
            program: std::path::absolute(program)?,
            scratch: scratch.clone(),
            environment,
            time_limit: time_limit()?,
            cell: None,
        })
    }

    fn isolate(&self, command: &Expression, folder: &Path) -> Expression {
        command.dir(folder).full_env(self.environment.iter().cloned())
    }

    /// Runs one program, with no shell. It is confined to `folder` if this launcher confines.
    fn job<'a>(
        &'a self,
        (program, arguments): (&Path, &[impl AsRef<OsStr>]),
        folder: &Path,
        cancel: &'a Cancel,
    ) -> Job<'a> {
        let Some(cell) = &self.cell else {
            return self.free_job(&duct::cmd(program, arguments.iter().map(AsRef::as_ref)), folder, cancel);
        };
        let mut cell = cell.with_folder(folder);
        // `init` copies the provider, and has to make the copy executable.
        cell.sets_permissions = arguments.first().is_some_and(|verb| verb.as_ref() == "init");
        Job {
            time_limit: self.time_limit.unwrap_or(cell.limits.time),
            output_limit_mb: cell.limits.output_mb,
            cell: Some(cell.clone()),
            ..self.free_job(&cell.command(program, arguments), folder, cancel)
        }
    }

    /// Runs a script or a shell, which is never confined.
    fn script_job<'a>(&'a self, command: &Expression, folder: &Path, cancel: &'a Cancel) -> Result<Job<'a>> {
        self.refuse_if_confined("run a script")?;
        Ok(self.free_job(command, folder, cancel))
    }

    fn free_job<'a>(&'a self, command: &Expression, folder: &Path, cancel: &'a Cancel) -> Job<'a> {
        Job {
            command: self.isolate(command, folder),
            time_limit: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            output_limit_mb: OUTPUT_LIMIT_MB,
            cancel,
            spool: self.scratch.path(),
            cell: None,
        }
    }

    fn run(&self, folder: &Path, arguments: &[&str], input: &str, cancel: &Cancel) -> Result<Finished> {
        self.job((&self.program, arguments), folder, cancel).run(input).map_err(|error| {
            if error.is::<NoRoom>() {
                return error;
            }
            let verb = arguments.first().unwrap_or(&"");
            if self.cell.is_some() {
                return match error.downcast::<Overrun>() {
                    Ok(overrun) => LimitReached { verb: (*verb).to_owned(), overrun }.into(),
                    Err(error) => error.context(format!("`{verb}` did not finish")),
                };
            }
            anyhow::anyhow!("`{} {verb}` did not finish: {error:#}. Run `planlab doctor`; if the engine is only slow, raise PLANLAB_TIMEOUT", self.program.display())
        })
    }
}

fn time_limit() -> Result<Option<Duration>> {
    let Some(seconds) = std::env::var("PLANLAB_TIMEOUT").ok().filter(|seconds| !seconds.is_empty()) else {
        return Ok(None);
    };
    let parsed = seconds.trim().parse().ok().filter(|seconds| *seconds > 0);
    parsed.map(Duration::from_secs).map(Some).with_context(|| {
        format!("PLANLAB_TIMEOUT is `{seconds}`. Set it to a whole number of seconds, such as 300")
    })
}
