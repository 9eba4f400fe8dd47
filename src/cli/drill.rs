use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::context::Context;
use crate::grade::Concept;
use crate::lab::Pack;
use crate::learning::Results;
use crate::learning::drill::{
    Difficulty, Drill, DrillOptions, Recipe, Selection, USUAL_DRILLS, USUAL_REVIEWS, fresh_seed, reviews,
};
use crate::learning::progress::{Knowledge, Log};
use crate::terminal::{self, Session};
use crate::text::counted;
use crate::view::{self, Line, Page, Tone, progress_page};
use crate::workspace::write_new;

const NOTHING_MISSED: &str = "You have no mistakes left to practise. `planlab drill` asks about what is due.";
const NOTHING_MET: &str = "Drills keep to what you have met in labs, so these are on the first idea only. `planlab placement` marks what you know already, and `planlab drill --all` asks about anything.";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  planlab drill                               five that are due, or that you are weakest at
  planlab drill --missed                      new variants of your own mistakes
  planlab drill --all                         also what no lab has taught you yet
  planlab drill --concept count,moved         these two ideas, apart and together
  planlab drill --review                      three pull requests of real size, to approve or block
  planlab drill --seed 7 --count 20 --emit d  twenty pairs of folders for `planlab try`")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Arguments {
    /// Practise these concepts, whatever is due. `planlab progress` lists them
    #[arg(long, value_name = "CONCEPT", value_delimiter = ',')]
    concept: Vec<Concept>,
    /// [default: by how well you know the concept]
    #[arg(long, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// Ask new variants of the questions that you still get wrong
    #[arg(long)]
    missed: bool,
    /// Also ask about concepts and actions that you have not met in a lab
    #[arg(long, conflicts_with_all = ["concept", "missed", "review"])]
    all: bool,
    /// Review generated pull requests, each on a stack of 30 objects or more
    #[arg(long, conflicts_with_all = ["concept", "difficulty", "missed", "emit"])]
    review: bool,
    /// How many drills [default: 5; with --review, 3]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: Option<u16>,
    /// Make the same drills every time, whatever your progress is
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// List the drills that would be asked, and play none
    #[arg(long)]
    list: bool,
    /// Write the drills as DIR/*/{before,after,flags}, and play none
    #[arg(long, value_name = "DIR", conflicts_with_all = ["missed", "list"])]
    emit: Option<PathBuf>,
}

#[derive(Serialize)]
struct DrillList<'a> {
    drills: Vec<DrillRow<'a>>,
    #[serde(flatten)]
    results: Option<Results>,
}

#[derive(Serialize)]
struct DrillRow<'a> {
    #[serde(flatten)]
    recipe: &'a Recipe,
    shape: &'a str,
    #[serde(flatten)]
    place: DrillPlace,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum DrillPlace {
    Lab(String),
    Folder(String),
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let options = DrillOptions {
        seed: arguments.seed.unwrap_or_else(fresh_seed),
        difficulty: arguments.difficulty,
        concepts: arguments.concept.clone(),
    };
    let count =
        arguments.count.map_or(if arguments.review { USUAL_REVIEWS } else { USUAL_DRILLS }, usize::from);
    if let Some(folder) = &arguments.emit {
        return emit(context, &options, count, folder);
    }
    let pack = Pack::built_in()?;
    let mut log = Log::open(&context.home, &pack.name)?;
    let selection = match (arguments.missed, arguments.seed) {
        (true, _) => Selection::Missed,
        (false, Some(_)) => Selection::Seeded,
        (false, None) if arguments.all => Selection::Everything,
        (false, None) => Selection::Due,
    };
    let knowledge = Knowledge::of(&pack, log.standing());
    let unmet: Vec<Concept> =
        options.concepts.iter().copied().filter(|named| !knowledge.met.has(*named)).collect();
    if selection == Selection::Due && knowledge.met.is_empty() && unmet.is_empty() && !arguments.review {
        view::tell(&format!("note: {NOTHING_MET}"));
    }
    let drills = if arguments.review {
        reviews(options.seed).take(count).map(Drill::generate).collect::<Result<_>>()?
    } else {
        options.choose(selection, count, &knowledge)?
    };
    if drills.is_empty() || arguments.list {
        let mut page: Page =
            drills.iter().map(|drill| Line::new(Tone::Plain, drill.recipe.to_string())).collect();
        if drills.is_empty() {
            page.add(Line::new(Tone::Plain, NOTHING_MISSED));
        }
        let listed = drills.iter().map(|drill| row(drill, DrillPlace::Lab(drill.lab.id.clone())));
        return context
            .print(&DrillList { drills: listed.collect(), results: Some(Results::default()) }, &page);
    }
    let otherwise = if arguments.review {
        "print each review's command with --list"
    } else {
        "write the drills to a folder with --emit DIR"
    };
    ensure!(
        terminal::is_interactive(),
        "there is no terminal to ask the questions on. Run this in one, or {otherwise}"
    );
    let engine = context.engine()?;
    if !unmet.is_empty() {
        log.chose(&unmet)?;
    }
    let mut session = Session::open(context.environment(&engine), Some(&mut log))?;
    session.play_drills(&drills)?;
    session.list_missed_drills();
    let results = session.close();
    let farewell = if arguments.review {
        progress_page::reviews_so_far(&log.review_tally()?)
    } else {
        Some(progress_page::whats_due(&Knowledge::of(&pack, log.standing())))
    };
    context.finish(&engine, &results, farewell)
}

fn emit(context: &Context, options: &DrillOptions, count: usize, folder: &Path) -> Result<()> {
    let (files, written) = options.as_folders(count)?;
    write_new(folder, &files)?;
    let [before, after, flags] = ["before", "after", "flags"].map(|name| {
        shell_words::quote(&folder.join(&written[0].0).join(name).to_string_lossy()).into_owned()
    });
    let (scenarios, seed) = (counted(count, "scenario"), options.seed);
    let mut page = Page::plain(format!(
        "Wrote {scenarios} to {}, from seed {seed}. To play the first:",
        folder.display()
    ));
    page.add(Line::new(Tone::Plain, format!("planlab try {before} {after} -- $(cat {flags})")).indented(2));
    let rows = written
        .iter()
        .map(|(name, drill)| row(drill, DrillPlace::Folder(folder.join(name).display().to_string())));
    context.print(&DrillList { drills: rows.collect(), results: None }, &page)
}

fn row(drill: &Drill, place: DrillPlace) -> DrillRow<'_> {
    DrillRow { recipe: &drill.recipe, shape: &drill.shape, place }
}
