//! Decides which class to serve: a new one, or one that was left unfinished.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{
    AddressFlags, AgendaRequest, Archive, Class, ClassEvent, HostAddress, InstructorAction, Journal,
    JournalHeader, Listener, Mode, Room, Steps,
};
use crate::engine::Engine;
use crate::lab::{Lab, Pack};
use crate::learning::drill::fresh_seed;
use crate::learning::progress::now;
use crate::runner::CheckedLab;
use crate::terraform::plan::Release;
use crate::text::counted;
use crate::view;

/// After this long, the same command is more likely meant for new people.
const RESUMES_WITHIN_SECONDS: u64 = 24 * 60 * 60;

/// Checks a lab against the allow-list, and gets any consent that it needs.
pub type LabChecker<'c> = &'c dyn Fn(&Arc<Lab>) -> Result<CheckedLab>;

/// A class that has its journal and its socket.
pub struct OpenClass {
    journal: Journal,
    pub class: Class,
    pub listener: Listener,
}

/// What `host` was asked for, when it was not asked to resume.
pub struct NewClass<'a> {
    pub request: &'a AgendaRequest,
    pub mode: Mode,
    pub is_hands_on: bool,
    /// Whether an unfinished class on the same steps is to be left alone.
    pub is_forced: bool,
    pub is_projector_only: bool,
    pub pack_folder: Option<PathBuf>,
}

impl OpenClass {
    /// `name` is an id or a code. With none, this is the last class.
    pub fn resume(archive: &Archive, name: &str, flags: &AddressFlags) -> Result<Self> {
        let missing = || format!("there is no class `{name}`. `planlab report --list` shows them all");
        Self::reopen(
            &if name.is_empty() { archive.latest() } else { archive.find(name).with_context(missing) }?,
            flags,
        )
    }

    pub fn start(
        archive: &Archive,
        new: NewClass,
        (packs, release): (&[Pack], &Release),
        flags: &AddressFlags,
        check: LabChecker,
    ) -> Result<(Self, Steps)> {
        let (agenda, notes) = new.request.plan(packs, release, fresh_seed(), new.is_hands_on)?;
        for note in notes {
            view::tell(&format!("note: {note}"));
        }
        // With a fixed seed, so that drills chosen by chance do not make the same command look new.
        let request = new.request.plan(packs, release, 0, new.is_hands_on)?.0.fingerprint();
        let is_same = |opening: &JournalHeader| opening.request == request && opening.mode == new.mode;
        let earlier = if new.is_forced { None } else { archive.latest_like(is_same) };
        if let Some((path, last)) = earlier.filter(|(_, last)| !last.is_ended) {
            // The flag is for one run. If nobody joined that run either, it was most likely a rehearsal.
            let drops_flag = last.is_projector_only_by_flag && !new.is_projector_only;
            let was_rehearsal = drops_flag && last.learners.is_empty();
            if !was_rehearsal && now().saturating_sub(last.last_at) < RESUMES_WITHIN_SECONDS {
                let mut open = Self::reopen(&path, flags)?;
                if drops_flag {
                    open.set_projector_only(false)?;
                }
                let kept = &mut open.class.opening.agenda;
                (kept.title, kept.items, kept.left_out) = (agenda.title, agenda.items, agenda.left_out);
                let steps = Steps::new(open.class.agenda(), packs, check)?;
                return Ok((open, steps));
            }
            let id = last.opening.id();
            view::tell(&format!(
                "note: this is a new class. To continue the last one, run `planlab host --resume {id}`"
            ));
        }
        let (listener, steps) = (flags.listen(None)?, Steps::new(&agenda, packs, check)?);
        let opening = JournalHeader::new(
            new.mode,
            agenda,
            request,
            new.pack_folder.filter(|folder| folder.to_str().is_some()),
        )?;
        Ok((Self { journal: archive.create(&opening)?, class: Class::new(opening), listener }, steps))
    }

    fn reopen(path: &Path, flags: &AddressFlags) -> Result<Self> {
        let (journal, (class, unreadable)) = Journal::reopen(path)?;
        view::tell(&format!(
            "Resuming class {}, with {}. For a new one, add --new.",
            class.opening.id(),
            counted(class.learners.len(), "learner")
        ));
        if unreadable > 0 {
            let lines = counted(unreadable, "line");
            view::tell(&format!(
                "note: passed over {lines} of its journal, cut short or written by a later planlab"
            ));
        }
        let listener = flags.listen(class.address.as_ref())?;
        Ok(Self { journal, class, listener })
    }

    pub fn journal_path(&self) -> &Path {
        &self.journal.path
    }

    pub fn use_projector_only(&mut self) -> Result<()> {
        if self.class.is_projector_only { Ok(()) } else { self.set_projector_only(true) }
    }

    fn set_projector_only(&mut self, on: bool) -> Result<()> {
        let order = InstructorAction::ProjectorOnly { on, by_flag: true };
        self.journal.record(&mut self.class, ClassEvent::Ordered { order })
    }

    /// Calls `announce` once nothing more can go wrong, and then serves until planlab is stopped.
    pub fn serve(
        self,
        steps: Steps,
        engine: Engine,
        announce: impl FnOnce(&Class, &HostAddress) -> Result<()>,
    ) -> Result<()> {
        let Self { journal, mut class, listener } = self;
        if class.address.as_ref() != Some(&listener.address) {
            journal.record(&mut class, ClassEvent::Listening { address: listener.address.clone() })?;
        }
        let room = Arc::new(Room::new(class, journal, steps, &listener)?);
        announce(&room.class(), &listener.address)?;
        let stage = room.clone();
        std::thread::spawn(move || stage.run_steps(&engine));
        listener.serve(&room)
    }
}
