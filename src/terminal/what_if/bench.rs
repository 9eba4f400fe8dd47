//! What the full screen and plain lines share: the experiment, and the keys that act on it.

use anyhow::{Context, Result};

use crate::runner::{Experiment, Work, kept_in};
use crate::system::process::Editor;
use crate::terminal::screen::{Header, Screen};
use crate::terraform::config::is_module_file;
use crate::view::{Line, Tone};

const SURE: &str =
    "Go back to the first files and state? planlab keeps a copy of your files. Press y for yes.";
const DAMAGED: &str =
    "The stored state could not be read, so it is back at the start. Your files are as you left them.";

pub struct Bench<'a> {
    pub screen: &'a Screen,
    pub header: &'a Header,
    pub experiment: Experiment,
    /// A message from planlab, shown until the next key.
    pub notice: Option<String>,
    own_editor: Option<Editor>,
}

impl<'a> Bench<'a> {
    pub fn new(screen: &'a Screen, header: &'a Header, experiment: Experiment) -> Self {
        let notice = if experiment.was_damaged {
            Some(DAMAGED)
        } else {
            (experiment.has_edits() || experiment.applies() > 0).then_some("This is your earlier work.")
        };
        Self { screen, header, experiment, notice: notice.map(str::to_owned), own_editor: Editor::find() }
    }

    /// Clears the notice, as each key does. Returns whether it asked about a restart.
    pub fn take_question(&mut self) -> bool {
        self.notice.take().is_some_and(|notice| notice == SURE)
    }

    /// Applies, undoes or restarts, if that is what the key is for.
    pub fn act(&mut self, key: char, was_asked: bool) {
        let done = match key {
            'a' => self.experiment.apply(),
            'u' => self.experiment.undo(),
            'r' => {
                self.notice = Some(SURE.to_owned());
                Ok(())
            }
            'y' if was_asked => self.restart(),
            _ => Ok(()),
        };
        self.report(done);
    }

    fn restart(&mut self) -> Result<()> {
        let kept = self.experiment.restart()?.map(|path| kept_in(&path));
        if let Some(kept) = &kept {
            self.screen.say_afterwards(kept.clone());
        }
        self.notice = Some(format!("You are back at the start. {}", kept.unwrap_or_default()));
        Ok(())
    }

    /// Returns whether it went well.
    pub fn report(&mut self, result: Result<()>) -> bool {
        result.map_err(|error| self.notice = Some(format!("{error:#}"))).is_ok()
    }

    pub fn open_own_editor(&mut self, file: &str) -> Result<()> {
        let folder = self.experiment.path();
        let editor = self.own_editor.as_ref().with_context(|| {
            format!(
                "planlab found no editor. Set EDITOR, or open {} in any editor.",
                folder.join(file).display()
            )
        });
        let opened = match editor {
            Ok(editor) => self.screen.suspended(|| editor.open(&folder, file))?,
            Err(error) => Err(error),
        };
        self.report(opened);
        Ok(())
    }

    /// How to leave an editor that the learner did not choose.
    pub fn own_editors_keys(&self) -> Option<Line> {
        Some(Line::new(Tone::Faint, self.own_editor.as_ref()?.keys?))
    }

    /// The file to start in, and the line: where the step's edit is, if it has one.
    pub fn first_place(&self) -> (String, usize) {
        let (files, before) = (&self.experiment.files, self.experiment.premise.before_edits());
        let edited = before.and_then(|before| {
            let (path, now) = files.iter().find(|(path, bytes)| before.get(path) != Some(bytes))?;
            let [old, new] = [before.get(path).unwrap_or_default(), now].map(String::from_utf8_lossy);
            Some((path, old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count()))
        });
        let any = || {
            files
                .paths()
                .filter(|path| is_module_file(path))
                .min_by_key(|path| (*path != "main.tf", path.contains('/')))
        };
        let (path, line) = edited.unwrap_or_else(|| (any().unwrap_or("main.tf"), 0));
        (path.to_owned(), line)
    }

    pub fn activity(&self) -> Option<&'static str> {
        self.experiment.work().map(|work| match work {
            Work::SettingUp => "Setting up…",
            Work::Planning => "Planning…",
            Work::Applying => "Applying…",
        })
    }

    pub fn way_out(&self) -> &'static str {
        if self.experiment.premise.is_sandbox { "leave" } else { "back" }
    }

    /// What `u` does, and how many times it can.
    pub fn undo_label(&self) -> Option<String> {
        Some(self.experiment.applies())
            .filter(|count| *count > 0)
            .map(|count| format!("undo apply ({count})"))
    }
}
