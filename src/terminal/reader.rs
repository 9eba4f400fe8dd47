//! What is in view while a question is answered: one page, or the tabs of a pull request.

use super::pane::{Arrangement, Pane};
use crate::runner::Scene;
use crate::view::pull_request::{self, Part};
use crate::view::{GLUE, Line, Page, Tone, scene_page, sides};

pub struct Reader {
    tabs: Vec<(Part, Pane)>,
    current: usize,
    has_shown_plan: bool,
    commands: Page,
}

impl Reader {
    /// Plain lines print everything once, so they need no tabs.
    pub fn new(story: &str, scene: &Scene) -> Self {
        let commands = scene_page::asked_about(scene);
        if !scene.is_pull_request || super::is_plain() {
            let mut pane = Pane::divided(scene_page::scene(story, scene), sides::of_scene(story, scene));
            (pane.arrangement, pane.pinned) = (Arrangement::LeftWithPanel, commands.clone());
            return Self {
                tabs: vec![(Part::Description, pane)],
                current: 0,
                has_shown_plan: true,
                commands,
            };
        }
        let tabs = pull_request::tabs(story, scene);
        let titles: Vec<String> = tabs.iter().map(|tab| tab.title.replace(' ', GLUE)).collect();
        let panes = tabs.into_iter().enumerate().map(|(index, tab)| {
            let mut pane = Pane::new(tab.page);
            pane.tab_bar = Some(tab_bar(&titles, index));
            (tab.part, pane)
        });
        let mut reader = Self { tabs: panes.collect(), current: 0, has_shown_plan: false, commands };
        reader.open(Part::Description);
        reader
    }

    pub fn pane(&mut self) -> &mut Pane {
        &mut self.tabs[self.current].1
    }

    pub fn has_tabs(&self) -> bool {
        self.tabs.len() > 1
    }

    pub fn is_on(&self, part: Part) -> bool {
        self.tabs[self.current].0 == part
    }

    /// The part after this one, for as long as the plan has not been in view. Nothing is asked until then.
    pub fn unread(&self) -> Option<Part> {
        self.tabs.get(self.current + 1).filter(|_| !self.has_shown_plan).map(|(part, _)| *part)
    }

    /// The open tab borrows its neighbour's pane, so each keeps its place whichever side it is on.
    pub fn open(&mut self, part: Part) {
        if !self.has_tabs() {
            return;
        }
        self.pane().pinned = Page::default();
        if let Some(borrowed) = self.pane().beside.take() {
            let neighbour = self.neighbour();
            self.tabs[neighbour].1 = *borrowed;
        }
        self.current = self.tabs.iter().position(|(own, _)| *own == part).unwrap_or(self.current);
        self.has_shown_plan |= self.is_on(Part::Plan);
        let neighbour = self.neighbour();
        let borrowed = std::mem::take(&mut self.tabs[neighbour].1);
        let pane = &mut self.tabs[self.current].1;
        pane.beside = Some(Box::new(borrowed));
        pane.arrangement = if neighbour < self.current { Arrangement::Right } else { Arrangement::Left };
        if self.has_shown_plan {
            pane.pinned = self.commands.clone();
        }
    }

    /// The tab that a wide screen shows beside the open one.
    fn neighbour(&self) -> usize {
        if self.current + 1 < self.tabs.len() { self.current + 1 } else { self.current - 1 }
    }

    pub fn turn(&mut self, is_forward: bool) {
        let count = self.tabs.len();
        self.open(self.tabs[(self.current + if is_forward { 1 } else { count - 1 }) % count].0);
    }

    pub fn add_to_description(&mut self, addition: &Page) {
        self.open(Part::Description);
        self.pane().append(addition);
    }

    /// The answers that the open part shows, such as the addresses in the plan, each with its line.
    pub fn answers(&mut self) -> Vec<(String, usize)> {
        let lines = crate::view::ansi::lines(&self.pane().page).into_iter().enumerate();
        lines.filter_map(|(at, line)| Some((line.answer()?.to_owned(), at))).collect()
    }
}

/// Brackets mark the open tab, since colour may be off.
fn tab_bar(titles: &[String], open: usize) -> Line {
    let bar = titles.iter().enumerate().fold(Line::default(), |bar, (index, title)| {
        if index == open {
            bar.then(Tone::Key, format!("[{title}] "))
        } else {
            bar.then(Tone::Faint, format!(" {title}  "))
        }
    });
    bar.then(Tone::Plain, "  ").followed_by(Line::of_keys([("Tab", "switches")], Tone::Faint))
}
