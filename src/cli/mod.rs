//! The commands. Each file wires one of them to the modules that do the work.

#[cfg(feature = "book")]
mod book;
mod check;
mod cloud;
mod completions;
mod configurations;
mod context;
mod doctor;
mod drill;
mod engine;
mod explain;
mod explain_json;
mod hint;
mod host;
mod jq;
mod json;
mod know;
mod list;
mod new;
mod placement;
mod progress;
mod quiz;
mod quiz_json;
mod report;
mod reset;
mod resume;
mod run;
mod sandbox;
mod scripted;
mod shell;
mod solution;
mod try_folders;
mod verify;
mod verify_hosted;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::learning::place;
use context::{Context, Options};

/// Learn to read Terraform and OpenTofu plans: predict one, and let the real engine grade you.
///
/// With no command, planlab opens the map of the course, where Enter continues.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<TopCommand>,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "Examples:
  planlab                                 start, or continue
  planlab placement                       find where to start
  planlab run stale-plan                  play one lab
  planlab drill                           five minutes of new questions
  planlab quiz --level senior             sit an interview
  planlab try old/ new/ -- -var=size=xl   predict the plan between two folders
  planlab explain tfplan                  trace each change in your own plan to its cause
  planlab host --agenda 90-minutes        teach a room";

#[derive(Subcommand)]
enum TopCommand {
    /// List the labs, or find those on a subject
    List(list::Arguments),
    /// Play one lab, or one track
    Run(run::Arguments),
    /// Find where to start, from about ten questions
    Placement(placement::Arguments),
    /// Mark labs as "I know this", so that the course passes over them
    Know(know::Arguments),
    /// Show the next hint for a step
    #[command(after_help = "Example:\n  planlab hint rename --step mend")]
    Hint(place::Place),
    /// Print a lab's answers, and a solution to each hands-on step
    #[command(after_help = "Example:\n  planlab solution stale-plan > answers.toml")]
    Solution(place::Place),
    /// Open a shell in a hands-on step's workspace, or in a copy of any other step's folder
    #[command(after_help = "Example:\n  planlab shell rename --step mend")]
    Shell(place::Place),
    /// Check your work on a fix, operate or gate step
    #[command(after_help = "Example:\n  planlab check rename")]
    Check(place::Place),
    /// List, show, edit and delete objects in the practice cloud
    Cloud(cloud::Arguments),
    /// Practise on new, generated questions: what is due, and what you are weakest at
    Drill(drill::Arguments),
    /// Practise an interview, or prepare one for somebody else
    Quiz(quiz::Arguments),
    /// Show how far you are, what you know, and the mistakes that you repeat
    Progress(progress::Arguments),
    /// Start a lab again from its first step
    Reset(reset::Arguments),
    /// Predict the plan that leads from one folder to another, or a plan of your own
    Try(try_folders::Arguments),
    /// Edit a small configuration, and see the real plan on every save, with apply and undo
    #[command(after_help = "Example:\n  planlab sandbox")]
    Sandbox,
    /// Say why each resource in a real plan changes
    Explain(explain::Arguments),
    /// Run a jq filter, as a gate step does
    Jq(jq::Arguments),
    /// Run a class: a projector page, and a page for each learner's phone or laptop
    Host(host::Arguments),
    /// Add up a class, or a folder of exported progress, as CSV, JSON and HTML
    Report(report::Arguments),
    /// Start a pack of your own labs, or add a lab to one
    #[command(subcommand)]
    #[command(after_help = "Example:\n  planlab new pack our-labs")]
    New(new::NewCommand),
    /// Check that each lab's solution matches the real engine
    Verify(verify::Arguments),
    /// Check that each hands-on step can be solved as a class in the browser would do it
    #[command(hide = true)]
    VerifyHosted(verify_hosted::Arguments),
    /// Check the set-up, with a real plan
    #[command(after_help = "Example:\n  planlab doctor")]
    Doctor,
    /// Manage the engine in planlab's home
    #[command(subcommand)]
    #[command(after_help = "Example:\n  planlab engine install")]
    Engine(engine::EngineCommand),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
    #[cfg(feature = "book")]
    #[command(subcommand, hide = true)]
    Book(book::BookCommand),
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let context = &Context::new(self.options)?;
        let done = |result: Result<()>| result.map(|()| ExitCode::SUCCESS);
        match self.command {
            None => done(resume::run(context)),
            Some(TopCommand::List(arguments)) => done(list::run(context, &arguments)),
            Some(TopCommand::Run(arguments)) => run::run(context, &arguments),
            Some(TopCommand::Placement(arguments)) => done(placement::run(context, &arguments)),
            Some(TopCommand::Know(arguments)) => done(know::run(context, &arguments)),
            Some(TopCommand::Hint(place)) => done(hint::run(context, &place)),
            Some(TopCommand::Solution(place)) => done(solution::run(context, &place)),
            Some(TopCommand::Shell(place)) => done(shell::run(context, &place)),
            Some(TopCommand::Check(place)) => check::run(context, &place),
            Some(TopCommand::Cloud(arguments)) => done(cloud::run(context, &arguments)),
            Some(TopCommand::Drill(arguments)) => done(drill::run(context, &arguments)),
            Some(TopCommand::Quiz(arguments)) => quiz::run(context, &arguments),
            Some(TopCommand::Progress(arguments)) => done(progress::run(context, &arguments)),
            Some(TopCommand::Reset(arguments)) => done(reset::run(context, &arguments)),
            Some(TopCommand::Try(arguments)) => try_folders::run(context, &arguments),
            Some(TopCommand::Sandbox) => done(sandbox::run(context)),
            Some(TopCommand::Explain(arguments)) => done(explain::run(context, &arguments)),
            Some(TopCommand::Jq(arguments)) => jq::run(&arguments),
            Some(TopCommand::Host(arguments)) => done(host::run(context, &arguments)),
            Some(TopCommand::Report(arguments)) => done(report::run(context, &arguments)),
            Some(TopCommand::New(command)) => done(new::run(context, &command)),
            Some(TopCommand::Verify(arguments)) => verify::run(context, &arguments),
            Some(TopCommand::VerifyHosted(arguments)) => verify_hosted::run(context, &arguments),
            #[cfg(feature = "book")]
            Some(TopCommand::Book(command)) => book::run(context, &command),
            Some(TopCommand::Doctor) => done(doctor::run(context)),
            Some(TopCommand::Engine(command)) => done(engine::run(context, &command)),
            Some(TopCommand::Completions(arguments)) => done(completions::run(context, &arguments)),
        }
    }
}

fn exit_code(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}
