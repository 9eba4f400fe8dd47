use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::context::{Context, ensure_terminal};
use super::scripted;
use crate::engine::Engine;
use crate::lab::Pack;
use crate::learning::place::Place;
use crate::learning::progress::Log;
use crate::learning::{CourseMap, Route};
use crate::terminal::{Session, ask_for_trust};
use crate::view::{self, progress_page};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab run stale-plan                          from where you left it
  planlab run stale-plan --step 3                 from its third step
  planlab run stale-plan --answers answers.toml   with no terminal
  planlab run drift                               a track: each lab that you have not finished
  planlab run --track replacement                 the track, where a lab has the same id")]
pub struct Arguments {
    /// The id of a lab or a track, as `planlab list` shows it, or `essentials`
    #[arg(value_name = "LAB|TRACK")]
    lab: String,
    /// Play the track with this id, even if a lab has it too
    #[arg(long, conflicts_with_all = ["step", "answers"])]
    track: bool,
    /// Start at this step, by name or number [default: where you stopped]
    #[arg(long, value_name = "STEP", conflicts_with = "answers")]
    step: Option<String>,
    /// Take every step's answers from a TOML file, with no terminal
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    let place = Place::of(Some(&arguments.lab), arguments.step.as_ref());
    let pack = context.pack()?;
    let mut log = context.log(&pack)?;
    if arguments.track || pack.names_only_a_track(&arguments.lab) {
        return play_track(context, arguments, &pack, log).map(|()| ExitCode::SUCCESS);
    }
    let (lab, first) = context.find((&pack, &log), |course| place.resolve(course))?;
    let checked = context.check_lab(lab, &ask_for_trust)?;
    if let Some(file) = &arguments.answers {
        return scripted::play(context, &checked, file, Some(log));
    }

    ensure_terminal(&format!("planlab run {} --answers FILE", lab.id))?;
    let engine = context.engine()?;
    lab.ensure_runs_on(&engine.release)?;
    let map = CourseMap::new(&pack, Some(&engine.release));
    play(context, &engine, &map, Route::Lab(map.own_track(lab), Some((lab, first))), &mut log)?;
    if map.track(&arguments.lab).is_some() {
        view::tell(&format!("`planlab run --track {}` plays the track with the same id.", lab.id));
    }
    Ok(ExitCode::SUCCESS)
}

fn play_track(context: &Context, arguments: &Arguments, pack: &Pack, mut log: Log) -> Result<()> {
    let id = CourseMap::new(pack, None).require_track(&arguments.lab)?.id;
    ensure!(
        arguments.step.is_none() && arguments.answers.is_none(),
        "`{id}` is a track, and --step and --answers are for one lab. `planlab list` shows the labs of each track"
    );
    ensure_terminal("planlab run LAB --answers FILE")?;
    let engine = context.engine()?;
    let map = CourseMap::new(pack, Some(&engine.release));
    let track = map.require_track(id)?;
    ensure!(
        !track.labs.is_empty(),
        "`{id}` has only electives, or labs that {} cannot run. Name one of its labs, or choose another engine with --engine",
        engine.release
    );
    play(context, &engine, &map, Route::through(track, log.standing()), &mut log)
}

fn play<'p>(
    context: &Context,
    engine: &Engine,
    map: &CourseMap<'p>,
    route: Route<'_, 'p>,
    log: &mut Log,
) -> Result<()> {
    let mut session = Session::open(context.environment(engine), Some(log))?;
    session.play_route(map, route, &|lab, ask| context.check_lab(lab, ask))?;
    let results = session.close();
    context.finish(engine, &results, Some(progress_page::whats_next(log.standing(), &map.order)))
}
