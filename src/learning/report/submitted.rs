//! The exports that learners handed in: which of them count, and what each is called.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{LearnerAnswers, name_key, tidy_name};
use crate::lab::Pack;
use crate::learning::progress::{Export, RawRecord};
use crate::text::counted;
use crate::workspace::read_text;

pub struct SubmittedExport {
    path: PathBuf,
    /// The real path of the folder that it is in.
    folder: PathBuf,
    /// The name that the learner gave with `--name`.
    name: Option<String>,
    export: Export,
}

impl SubmittedExport {
    pub fn read(path: &Path) -> Result<Self> {
        let export = Export::parse(&read_text(path, "the export")?)?;
        let name = export.name.as_deref().and_then(|name| tidy_name(name).ok());
        let folder = std::path::absolute(path)?.with_file_name("").canonicalize()?;
        Ok(Self { path: path.to_owned(), folder, name, export })
    }

    fn file_name(&self) -> &Path {
        self.path.file_name().unwrap_or_default().as_ref()
    }

    /// Only exports with the same key can be one learner's.
    fn key(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        name_key(self.name.as_deref().unwrap_or(&stem))
    }

    /// A file name alone says little. In another folder, the records have to show one learner's growth.
    fn replaces(&self, other: &Self) -> bool {
        let is_same_learner = other.name.is_some()
            || self.folder == other.folder
            || (1..self.export.len()).contains(&other.export.len());
        is_same_learner && self.export.includes(&other.export)
    }
}

/// One sheet for each learner. `notes` gains what was passed over.
pub fn sheets(
    mut hand_ins: Vec<SubmittedExport>,
    packs: &[Pack],
    notes: &mut Vec<String>,
) -> Vec<LearnerAnswers> {
    hand_ins.sort_by_key(|hand_in| Reverse(hand_in.export.len()));
    let kept = without_repeats(&hand_ins, notes);
    let mut folders: HashMap<String, Vec<&Path>> = HashMap::new();
    for hand_in in &kept {
        folders.entry(hand_in.key()).or_default().push(&hand_in.folder);
    }
    let shared: HashMap<String, &Path> =
        folders.into_iter().map(|(key, folders)| (key, shared_folder(&folders))).collect();

    let sheet = |hand_in: &SubmittedExport| {
        let SubmittedExport { path, folder, name, export } = hand_in;
        notes.extend(export.damage_note(path));
        if let unreadable @ 1.. = export.unreadable_records() {
            notes.push(format!(
                "passed over {} of {}, damaged or written by a later planlab",
                counted(unreadable, "record"),
                path.display()
            ));
        }
        let source = folder.strip_prefix(shared[&hand_in.key()]).unwrap_or(folder).join(hand_in.file_name());
        let name = name.clone().unwrap_or_else(|| source.with_extension("").to_string_lossy().into_owned());
        LearnerAnswers::of_export(name, source.to_string_lossy().into_owned(), export, packs)
    };
    kept.into_iter().map(sheet).collect()
}

/// Someone who hands in twice is counted once, by the file that has the most. That file comes first.
fn without_repeats<'h>(hand_ins: &'h [SubmittedExport], notes: &mut Vec<String>) -> Vec<&'h SubmittedExport> {
    #[derive(Default)]
    struct Namesakes<'h> {
        all: Vec<&'h SubmittedExport>,
        holding: HashMap<&'h RawRecord, Vec<&'h SubmittedExport>>,
    }
    let (mut kept, mut by_key) = (Vec::new(), HashMap::<String, Namesakes>::new());
    for hand_in in hand_ins {
        let namesakes = by_key.entry(hand_in.key()).or_default();
        // A fuller export holds every record, so only those that hold the rarest one are compared.
        let holders = |record| namesakes.holding.get(record).map_or(&[][..], Vec::as_slice);
        let candidates = hand_in.export.records().iter().map(holders).min_by_key(|holders| holders.len());
        if let Some(fuller) =
            candidates.unwrap_or(&namesakes.all).iter().find(|other| other.replaces(hand_in))
        {
            notes.push(format!(
                "left out: all of {} is in {}",
                hand_in.path.display(),
                fuller.path.display()
            ));
            continue;
        }
        for record in hand_in.export.records() {
            let holders = namesakes.holding.entry(record).or_default();
            if holders.last().is_none_or(|last| !std::ptr::eq(*last, hand_in)) {
                holders.push(hand_in);
            }
        }
        namesakes.all.push(hand_in);
        kept.push(hand_in);
    }
    kept
}

/// The deepest folder that holds all of these.
fn shared_folder<'p>(folders: &[&'p Path]) -> &'p Path {
    let holds_all = |above: &&Path| folders.iter().all(|folder| folder.starts_with(above));
    folders[0].ancestors().find(holds_all).unwrap_or(Path::new(""))
}
