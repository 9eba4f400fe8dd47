//! The open files of one folder. It keeps them in step with the disk, and loses no typing.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use super::open_file::OpenFile;
use crate::system::process::Cleanup;
use crate::text::Files;
use crate::workspace::write_whole;

pub struct EditorPane {
    folder: PathBuf,
    /// There is always at least one.
    pub files: Vec<OpenFile>,
    pub current: usize,
    /// The folder as it was last read. A save that came later must not be undone by it.
    followed: Files,
    /// What is typed and not saved, by path. It is written if a signal or an error ends the editing.
    unsaved: Arc<Mutex<Vec<(PathBuf, String)>>>,
    _rescue: Cleanup,
}

impl EditorPane {
    pub fn open(folder: PathBuf, on_disk: &Files, (path, line): (String, usize)) -> Result<Self> {
        let unsaved = Arc::<Mutex<Vec<(PathBuf, String)>>>::default();
        let shared = unsaved.clone();
        let ((), rescue) = Cleanup::start(|| {
            Ok(((), move || {
                for (path, text) in &*shared.lock().unwrap_or_else(PoisonError::into_inner) {
                    let _ = write_whole(path, text.as_bytes());
                }
            }))
        })?;
        let mut editor = Self {
            folder,
            files: Vec::new(),
            current: 0,
            followed: Files::default(),
            unsaved,
            _rescue: rescue,
        };
        editor.follow(on_disk)?;
        editor.current = editor.position(&path);
        editor.file().go_to((line, 0));
        Ok(editor)
    }

    pub fn file(&mut self) -> &mut OpenFile {
        &mut self.files[self.current]
    }

    fn position(&self, path: &str) -> usize {
        self.files.iter().position(|file| file.path == path).unwrap_or(0)
    }

    pub fn switch_file(&mut self, is_forward: bool) {
        let count = self.files.len();
        self.current = (self.current + if is_forward { 1 } else { count - 1 }) % count;
    }

    pub fn is_unsaved(&self) -> bool {
        self.files.iter().any(OpenFile::is_unsaved)
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut OpenFile)) {
        change(self.file());
        self.note_unsaved();
    }

    fn note_unsaved(&self) {
        let unsaved = self.files.iter().filter(|file| file.is_unsaved());
        let unsaved = unsaved.map(|file| (self.folder.join(&file.path), file.text())).collect();
        *self.unsaved.lock().unwrap_or_else(PoisonError::into_inner) = unsaved;
    }

    pub fn save(&mut self) -> Result<()> {
        for file in self.files.iter_mut().filter(|file| file.is_unsaved()) {
            let text = file.text();
            write_whole(&self.folder.join(&file.path), text.as_bytes())?;
            file.on_disk = text;
        }
        self.note_unsaved();
        Ok(())
    }

    /// Takes what another editor has saved. Returns a notice, if that met typing that was not saved.
    pub fn follow(&mut self, on_disk: &Files) -> Result<Option<String>> {
        if !self.files.is_empty() && on_disk.has_same_contents(&self.followed) {
            return Ok(None);
        }
        let (current, mut notice) = (self.files.get(self.current).map(|file| file.path.clone()), None);
        self.files.retain(|file| file.is_unsaved() || on_disk.get(&file.path).is_some());
        for (path, text) in
            on_disk.iter().filter_map(|(path, bytes)| Some((path, str::from_utf8(bytes).ok()?)))
        {
            match self.files.iter_mut().find(|file| file.path == path) {
                None => self.files.push(OpenFile::new(path, text)),
                Some(file) if file.on_disk == text => {}
                Some(file) => {
                    if file.is_unsaved() {
                        let names = (1..=u32::MAX).map(|number| format!("{path}.unsaved-{number}"));
                        let name =
                            names.into_iter().find(|name| on_disk.get(name).is_none()).unwrap_or_default();
                        write_whole(&self.folder.join(&name), file.text().as_bytes())?;
                        notice = Some(format!(
                            "Another editor saved {path}. What you had typed here is in {name}."
                        ));
                    }
                    file.reload(text);
                }
            }
        }
        if self.files.is_empty() {
            self.files.push(OpenFile::new("main.tf", ""));
        }
        self.files.sort_by_key(|file| (file.path.contains('/'), file.path.clone()));
        self.current = current.map_or(0, |path| self.position(&path));
        self.followed = on_disk.clone();
        self.note_unsaved();
        Ok(notice)
    }
}
