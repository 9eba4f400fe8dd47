//! Gathers journals and handed-in exports for a report.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Journal;
use super::journal::JOURNAL;
use crate::lab::Pack;
use crate::learning::report::submitted::{self, SubmittedExport};
use crate::learning::report::{LearnerAnswers, Report, join};
use crate::text::counted;

/// What has been read so far.
#[derive(Default)]
pub struct ReportSources {
    titles: Vec<String>,
    class_ids: Vec<String>,
    sheets: Vec<LearnerAnswers>,
    exports: Vec<SubmittedExport>,
    notes: Vec<String>,
}

impl ReportSources {
    /// One bad file among thirty is named, and does not hold up the rest.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let mut paths = Vec::new();
        for path in entries(folder)? {
            // A folder inside it is a class's, or holds what one learner handed in.
            match entries(&path) {
                _ if path.join(JOURNAL).is_file() => paths.push(path.join(JOURNAL)),
                Ok(inner) if !inner.is_empty() => paths.extend(inner),
                _ => paths.push(path),
            }
        }
        let mut read = 0;
        for file in paths {
            let added = if file.is_file() {
                self.add_file(&file)
            } else {
                Err(anyhow::anyhow!("{} is not a file", file.display()))
            };
            match added {
                Ok(()) => read += 1,
                Err(error) => self.notes.push(format!("left out: {error:#}")),
            }
        }
        ensure!(
            read > 0,
            "{} holds no export and no journal. Learners make an export with `planlab progress --export FILE --name NAME`{}",
            folder.display(),
            self.notes.iter().flat_map(|note| ["\n  ", note]).collect::<String>()
        );
        Ok(())
    }

    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        if !Journal::is_one(path) {
            self.exports.push(SubmittedExport::read(path)?);
            return Ok(());
        }
        let (class, unreadable) = Journal::read(path)?;
        let id = class.opening.id();
        if unreadable > 0 {
            self.notes.push(format!(
                "passed over {} of class {id}, cut short or written by a later planlab",
                counted(unreadable, "line")
            ));
        }
        if !self.class_ids.contains(&id) {
            self.titles.push(format!("{} ({id})", class.agenda().title));
            self.sheets.extend(class.sheets());
            self.class_ids.push(id);
        }
        Ok(())
    }

    pub fn into_report(mut self, packs: &[Pack]) -> Report {
        let sheets = submitted::sheets(self.exports, packs, &mut self.notes);
        self.titles.extend((!sheets.is_empty()).then(|| counted(sheets.len(), "export")));
        let sheets = join(self.sheets, sheets, &mut self.notes);
        Report::new(self.titles.join(", "), &sheets, packs, self.notes)
    }
}

/// In order of name, without the hidden ones.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder)
        .with_context(|| format!("cannot read {}. Check its permissions", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Ok(paths)
}
