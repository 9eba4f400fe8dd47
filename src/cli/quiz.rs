use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::context::{Context, ensure_terminal};
use super::quiz_json::{self, ExportDocument, QuizSettings, StudyDocument};
use crate::engine::Engine;
use crate::lab::Pack;
use crate::learning::drill::fresh_seed;
use crate::learning::progress::{Entered, Log};
use crate::learning::quiz::{
    self, Group, Level, Paper, PaperAnswers, QuizReport, QuizResponse, StudyRequest,
};
use crate::terminal::{self, Waiting, interview, quiz_screens};
use crate::text::Files;
use crate::view::{self, Length, Line, Page, Tone, markdown, quiz_page, quiz_paper, quiz_report};
use crate::workspace::{read_text, write_new};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab quiz                                     ten questions, at mid level
  planlab quiz --level senior --minutes 25         against the clock
  planlab quiz --seed 42 --markdown > report.md    the same paper for everyone
  planlab quiz --seed 42 --export interview        a paper and its key, to print
  planlab quiz --study                             the written questions, aloud
  planlab quiz --study --subject backend           only those on one subject")]
pub struct Arguments {
    /// [default: mid; with --study, all three]
    #[arg(long, ignore_case = true)]
    level: Option<Level>,
    /// How many questions, besides a senior's review of real size [default: 10; with --study, all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    count: Option<u16>,
    /// End the round after this long, such as 20, 0.5 or 90s
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with_all = ["answers", "export", "study"])]
    minutes: Option<Duration>,
    /// Set the same paper every time, with this version of planlab
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the answers from a TOML file, with no terminal. The steps are q1, q2 and so on
    #[arg(long, value_name = "FILE", requires = "seed")]
    answers: Option<PathBuf>,
    /// Print the report as Markdown
    #[arg(long, conflicts_with_all = ["json", "export", "study"])]
    markdown: bool,
    /// Write paper.md, key.md and a blank answers.toml into a folder, and ask nothing
    #[arg(long, value_name = "DIR", conflicts_with = "answers")]
    export: Option<PathBuf>,
    /// Answer the written questions aloud and rate yourself, starting with those that are due. This needs no engine
    #[arg(long, conflicts_with_all = ["answers", "export"])]
    study: bool,
    /// Study only one group of questions
    #[arg(long, requires = "study", ignore_case = true)]
    group: Option<Group>,
    /// Study only the questions that mention a word or phrase, such as modules, s3 or "lock file"
    #[arg(long, value_name = "WORDS", requires = "study")]
    subject: Option<String>,
}

fn duration(text: &str) -> Result<Duration> {
    let plain = text.trim().to_lowercase();
    let (number, unit) =
        plain.strip_suffix('s').map_or((plain.trim_end_matches('m'), 60.0), |number| (number, 1.0));
    let seconds = number.trim().parse::<f64>().ok().map(|number| number * unit);
    (seconds.filter(|seconds| (1.0..=86_400.0).contains(seconds)).map(Duration::from_secs_f64))
        .context("give minutes, like 20, or seconds, like 90s, between a second and a day")
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<ExitCode> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    if arguments.study {
        study(context, arguments, seed)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut paper = Paper::set(
        arguments.level.unwrap_or(Level::Mid),
        seed,
        arguments.count.map_or(Paper::USUAL_COUNT, usize::from),
    )?;
    if let Some(folder) = &arguments.export {
        return export(context, &paper, folder).map(|()| ExitCode::SUCCESS);
    }
    let answers = (arguments.answers.as_ref())
        .map(|file| PaperAnswers::parse(&read_text(file, "the answers file")?, &paper))
        .transpose()?;
    if let Some(answers) = &answers {
        answers.restore_questions(&mut paper);
        if answers.names_no_question() && !answers.ratings.is_empty() {
            view::tell(
                "note: the answers file has no `question` lines, so its ratings are for the written questions that this seed gave in earlier releases",
            );
        }
    }
    if paper.has_review() && answers.as_ref().is_some_and(|answers| !answers.has_review) {
        view::tell("note: the answers file has no [review] heading, so the review of real size is left out");
        paper.leave_review_out();
    }
    if answers.is_none() {
        ensure_terminal("planlab quiz --seed N --answers FILE")?;
    }
    let pack = Pack::built_in()?;
    let (mut log, engine) = (Log::open(&context.home, &pack.name)?, context.engine()?);

    let (responses, timed_out) = if let Some(answers) = &answers {
        let responses = mark(&paper, &engine, Some(answers))?;
        responses
            .iter()
            .try_for_each(|response| response.record(&mut log, &engine.release, Entered::FromAFile))?;
        (responses, false)
    } else {
        let Some(round) = interview::hold_alone(&paper, &engine, &mut log, arguments.minutes)? else {
            return Ok(ExitCode::SUCCESS);
        };
        round
    };
    let report = QuizReport::conclude(&paper, &responses, timed_out, (&pack, &mut log))?;
    if arguments.markdown {
        view::write_out(
            &(markdown::draw(&quiz_report::full_report(&report, &responses, &engine.release)) + "\n"),
        )?;
    } else if context.wants_json() {
        quiz_json::print(&paper, &report, &responses, &engine.release)?;
    } else if answers.is_some() {
        view::print(quiz_page::review(&responses).gap().append(quiz_report::report(&report, Length::Whole)))?;
    } else {
        view::print(&quiz_report::report(&report, Length::Brief))?;
    }
    Ok(super::exit_code(answers.is_none() || report.graded.is_perfect()))
}

fn mark(paper: &Paper, engine: &Engine, answers: Option<&PaperAnswers>) -> Result<Vec<QuizResponse>> {
    let _waiting = Waiting::new(&format!("Running {}", engine.release));
    quiz::mark(paper, engine, answers)
}

fn study(context: &Context, arguments: &Arguments, seed: u64) -> Result<()> {
    let request = StudyRequest {
        level: arguments.level,
        group: arguments.group,
        subject: arguments.subject.clone(),
        count: arguments.count.map(usize::from),
    };
    if terminal::is_interactive() && !context.wants_json() {
        let pack = Pack::built_in()?;
        let mut log = context.log(&pack)?;
        let questions = if arguments.seed.is_some() {
            request.shuffled(seed)?
        } else {
            request.scheduled(&pack, &log)?
        };
        return view::print(&quiz_report::study_report(&quiz_screens::study_alone(&questions, &mut log)?));
    }
    let questions = request.shuffled(seed)?;
    let mut page = Page::default();
    for question in &questions {
        page.heading(format!("── {} ──", question.heading())).gap().append(quiz_page::whole(question, ""));
    }
    context.print(&StudyDocument { questions }, &page)
}

fn export(context: &Context, paper: &Paper, folder: &Path) -> Result<()> {
    let engine = context.engine()?;
    let responses = mark(paper, &engine, None)?;
    let (mut files, mut page) = (Files::default(), Page::default());
    page.heading(paper.title());
    let quiz = QuizSettings::of(paper);
    let [paper, key, answers] = [
        ("paper.md", markdown::draw(&quiz_paper::paper(paper, &responses)) + "\n", "for the candidate"),
        (
            "key.md",
            markdown::draw(&quiz_paper::key(paper, &responses, &engine.release)) + "\n",
            "for the interviewer",
        ),
        ("answers.toml", quiz_paper::answers_form(paper, &responses), "to fill in, and have marked"),
    ]
    .map(|(name, text, purpose)| {
        let path = folder.join(name).display().to_string();
        files.insert(name, text.into_bytes());
        page.add(Line::new(Tone::Plain, &path).then(Tone::Faint, format!("  {purpose}")).indented(2));
        path
    });
    write_new(folder, &files)?;
    context.print(&ExportDocument { engine: &engine.release, quiz, paper, key, answers }, &page)
}
