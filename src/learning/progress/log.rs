use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::record::{FORMAT, LogRecord, ProgressEvent, now, read_all};
use super::{Help, MissedStep, Placement, Standing};
use crate::grade::{Concept, Mark};
use crate::lab::{GENERATED, Lab, Step};
use crate::runner::GradedStep;
use crate::terraform::plan::Release;
use crate::workspace::Home;

/// `progress.jsonl`, as it concerns one pack. Lines are only ever added.
pub struct Log {
    home: Home,
    path: PathBuf,
    pack: String,
    reading: Reading,
}

/// How an attempt's answers were given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entered {
    /// With the time that the learner took.
    AtTheTerminal(Duration),
    FromAFile,
}

/// How far the file has been read, and with what result.
#[derive(Default)]
struct Reading {
    standing: Standing,
    length: u64,
    ends_mid_line: bool,
    unreadable: usize,
}

impl Log {
    pub fn open(home: &Home, pack: &str) -> Result<Self> {
        let path = home.path().join("progress.jsonl");
        let mut log = Self { home: home.clone(), path, pack: pack.to_owned(), reading: Reading::default() };
        log.refresh()?;
        Ok(log)
    }

    fn refresh(&mut self) -> Result<()> {
        let Some(mut file) = self.open_to_read()? else { return Ok(()) };
        self.catch_up(&mut file).with_context(|| self.cannot_read())
    }

    fn open_to_read(&self) -> Result<Option<File>> {
        match File::open(&self.path).and_then(|file| file.lock_shared().map(|()| file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => file.map(Some).with_context(|| self.cannot_read()),
        }
    }

    fn cannot_read(&self) -> String {
        format!(
            "cannot read {}. Fix its permissions, or set PLANLAB_HOME to another folder",
            self.path.display()
        )
    }

    /// The whole file, with every pack's lines.
    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(mut file) = self.open_to_read()? {
            file.read_to_end(&mut bytes).with_context(|| self.cannot_read())?;
        }
        Ok(bytes)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn pack(&self) -> &str {
        &self.pack
    }

    pub fn standing(&self) -> &Standing {
        &self.reading.standing
    }

    /// Lines that are torn, or from a later planlab. They stay in the file.
    pub fn unreadable_lines(&self) -> usize {
        self.reading.unreadable
    }

    pub fn opened(&mut self, lab: &Lab, step: &Step) -> Result<()> {
        self.append(lab, |_| ProgressEvent::Opened { step: step.name.clone() })
    }

    pub fn helped(&mut self, lab: &Lab, step: &Step, with: Help) -> Result<()> {
        self.append(lab, |_| ProgressEvent::Helped { step: step.name.clone(), with })
    }

    pub fn reset(&mut self, lab: &Lab) -> Result<()> {
        self.append(lab, |_| ProgressEvent::Reset)
    }

    pub fn mark_known(&mut self, lab: &Lab, known: bool) -> Result<()> {
        self.append(lab, |_| ProgressEvent::Known { known })
    }

    pub fn placed(&mut self, placement: &Placement) -> Result<()> {
        self.append_under(&placement.start, |_| ProgressEvent::Placed {
            known_labs: placement.known_labs.clone(),
            concepts: placement.concepts.iter().map(Concept::to_string).collect(),
            difficulty: placement.difficulty,
        })
    }

    pub fn revisited(&mut self, miss: &MissedStep, passed: bool) -> Result<()> {
        self.append_under(&miss.lab, |_| ProgressEvent::Revisited { step: miss.step.clone(), passed })
    }

    pub fn chose(&mut self, concepts: &[Concept]) -> Result<()> {
        let concepts = concepts.iter().map(Concept::to_string).collect();
        self.append_under(GENERATED, |_| ProgressEvent::Chose { concepts })
    }

    /// Records the answers to a prediction or a review.
    pub fn answered(
        &mut self,
        lab: &Lab,
        graded: &GradedStep,
        engine: &Release,
        entered: Entered,
    ) -> Result<()> {
        let (step, seen) = (&lab.steps[graded.step], &graded.observation);
        let in_plan = seen.planned().map_or(0, |(_, plan)| plan.resource_changes.len());
        let objects = (step.kind() == "review").then(|| seen.before.objects.len().max(in_plan));
        let seconds = match entered {
            Entered::AtTheTerminal(taken) if objects.is_some() => Some(taken.as_secs()),
            _ => None,
        };
        self.append(lab, |standing| ProgressEvent::Attempted {
            step: step.name.clone(),
            attempt: standing.next_attempt(lab, step),
            scripted: entered == Entered::FromAFile,
            engine: engine.to_string(),
            verdicts: graded.marks(),
            objects,
            seconds,
        })
    }

    /// Records the goals of a hands-on step.
    pub fn attempted(&mut self, lab: &Lab, step: &Step, verdicts: Vec<Mark>, engine: &Release) -> Result<()> {
        self.append(lab, |standing| ProgressEvent::Attempted {
            step: step.name.clone(),
            attempt: standing.next_attempt(lab, step),
            scripted: false,
            engine: engine.to_string(),
            verdicts,
            objects: None,
            seconds: None,
        })
    }

    /// Records that a hands-on step's goals are met, unless this or another planlab already has.
    pub fn solved(&mut self, lab: &Lab, step: &Step, marks: Vec<Mark>, engine: &Release) -> Result<()> {
        self.refresh()?;
        if self.standing().has_passed(lab, step) && !self.standing().is_open(lab, step) {
            Ok(())
        } else {
            self.attempted(lab, step, marks, engine)
        }
    }

    fn append(&mut self, lab: &Lab, event: impl FnOnce(&Standing) -> ProgressEvent) -> Result<()> {
        self.append_under(&lab.id, event)
    }

    pub(super) fn append_under(
        &mut self,
        lab: &str,
        event: impl FnOnce(&Standing) -> ProgressEvent,
    ) -> Result<()> {
        self.add_lines(|log, _| {
            let (pack, event) = (log.pack.clone(), event(log.standing()));
            let record =
                LogRecord { format: FORMAT, at: now(), pack, lab: lab.to_owned(), imported: None, event };
            Ok(serde_json::to_string(&record)? + "\n")
        })
    }

    /// `lines` sees what other planlabs have added, and none can add more until they are written.
    pub(super) fn add_lines(
        &mut self,
        lines: impl FnOnce(&Self, &mut File) -> std::io::Result<String>,
    ) -> Result<()> {
        self.home.folder("")?;
        let append = || -> std::io::Result<()> {
            let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
            file.lock()?;
            self.catch_up(&mut file)?;
            // A torn line is closed off, so that it cannot spoil the next.
            let text =
                format!("{}{}", if self.reading.ends_mid_line { "\n" } else { "" }, lines(self, &mut file)?);
            file.write_all(text.as_bytes())?;
            self.catch_up(&mut file)?;
            file.unlock()?;
            // The write already survives a kill. Surviving a power cut need not hold up the verdict.
            std::thread::spawn(move || file.sync_data());
            Ok(())
        };
        let appended = append();
        appended.with_context(|| format!("progress was not saved: {}", self.home.unwritable()))
    }

    fn catch_up(&mut self, file: &mut File) -> std::io::Result<()> {
        let (reading, mut bytes) = (&mut self.reading, Vec::new());
        file.seek(SeekFrom::Start(reading.length))?;
        file.read_to_end(&mut bytes)?;
        let (records, unreadable) = read_all(&bytes, &self.pack);
        // Someone has replaced the file since it was last read, or imported what happened before.
        let has_import = records.iter().any(|record| record.imported.is_some());
        if reading.length > 0 && (has_import || file.metadata()?.len() < reading.length) {
            self.reading = Reading::default();
            return self.catch_up(file);
        }
        reading.length += bytes.len() as u64;
        reading.unreadable += unreadable;
        if let Some(last) = bytes.last() {
            reading.ends_mid_line = *last != b'\n';
        }
        for record in records {
            reading.standing.apply(record);
        }
        Ok(())
    }
}
