//! The home screen. Everything starts from it, and returns to it.

use std::sync::Arc;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::home_practice::titled;
use super::pane::Pane;
use super::screen::{Expects, Header};
use super::session::{CheckLab, Session};
use super::what_if::show_any_error;
use super::{is_plain, search};
use crate::grade::Score;
use crate::lab::{Lab, Track};
use crate::learning::progress::Knowledge;
use crate::learning::{CourseMap, Route, TrackProgress};
use crate::text::counted;
use crate::view::{Line, Page, Tone, home_page};

const PRACTICE_KEYS: [(&str, &str); 6] =
    [("d", "drill"), ("r", "review"), ("z", "quiz"), ("w", "written"), ("s", "sandbox"), ("l", "placement")];

pub(super) struct Home<'h, 's, 'p> {
    pub session: &'h mut Session<'s>,
    pub map: &'h CourseMap<'p>,
    pub check: CheckLab<'h>,
    /// How the last activity went. It stays until the next key.
    pub notice: Option<String>,
}

impl Session<'_> {
    pub fn home(&mut self, map: &CourseMap, check: CheckLab) -> Result<()> {
        self.screen.set_way_out("home");
        Home { session: self, map, check, notice: None }.course()
    }
}

impl<'h, 'p> Home<'h, '_, 'p> {
    fn course(&mut self) -> Result<()> {
        let (map, mut chosen) = (self.map, 0_usize);
        loop {
            let standing = self.session.standing();
            let menu = home_page::course(map, &Knowledge::of(map.pack, standing));
            let header = header("planlab", TrackProgress::of(&map.order, standing));
            let key = loop {
                let track = chosen.checked_sub(1).map(|index| &map.tracks[index]);
                let enter = ("Enter", if track.is_some() { "open the track" } else { "continue" });
                let mut panel = self.panel(enter, &[("/", "search"), ("p", "progress"), ("q", "quit")]);
                if map.has_practice() {
                    panel.add(Line::of_keys(PRACTICE_KEYS, Tone::Plain));
                }
                let pane = &mut Pane::default();
                if let Some(key) =
                    self.session.screen.choose((&header, pane, &panel), &menu, &mut chosen, Expects::Menu)?
                {
                    break key;
                }
            };
            let has_labs_left = self.session.standing().next_lab(&map.order).is_some();
            match key {
                KeyCode::Char('q') => return Ok(()),
                KeyCode::Enter | KeyCode::Right if chosen > 0 => self.track(&map.tracks[chosen - 1])?,
                KeyCode::Enter if has_labs_left => self.play(Route::Course)?,
                KeyCode::Char('/') => self.search()?,
                KeyCode::Char('p') => self.attempt(Self::progress)?,
                _ if !map.has_practice() => {}
                KeyCode::Char('d') | KeyCode::Enter => self.attempt(Self::drill)?,
                KeyCode::Char('r') => self.attempt(Self::review)?,
                KeyCode::Char('z') => self.attempt(Self::quiz)?,
                KeyCode::Char('w') => self.attempt(Self::study)?,
                KeyCode::Char('s') => self.attempt(Self::sandbox)?,
                KeyCode::Char('l') => self.attempt(Self::placement)?,
                _ => {}
            }
        }
    }

    fn track(&mut self, track: &'h Track<'p>) -> Result<()> {
        let (labs, mut chosen) = (home_page::labs_of(track), 0_usize);
        loop {
            let lab = chosen.checked_sub(1).map(|index| labs[index]);
            let is_known = lab.is_some_and(|lab| self.session.standing().is_known(lab));
            let know = lab.map(|_| ("k", if is_known { "I do not know this" } else { "I know this" }));
            let keys: Vec<_> = know.into_iter().chain([("/", "search"), ("q", "home")]).collect();
            let panel = self.panel(("Enter", "play"), &keys);
            let standing = self.session.standing();
            let menu = home_page::track(track, standing, &self.session.environment.engine.release);
            let header = header(track.title, TrackProgress::of(&track.labs, standing));
            let frame = (&header, &mut Pane::default(), &panel);
            match (self.session.screen.choose(frame, &menu, &mut chosen, Expects::Menu)?, lab) {
                (Some(KeyCode::Enter), Some(lab)) => self.play_lab(track, lab)?,
                (Some(KeyCode::Enter), None) => return self.play(Route::through(track, standing)),
                (Some(KeyCode::Char('k')), Some(lab)) => {
                    self.attempt(|home| home.session.record(|log| log.mark_known(lab, !is_known)))?;
                }
                (Some(KeyCode::Char('/')), _) => return self.search(),
                (Some(KeyCode::Char('q') | KeyCode::Esc | KeyCode::Left | KeyCode::Backspace), _) => {
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    fn search(&mut self) -> Result<()> {
        let (map, mut typed, mut chosen) = (self.map, String::new(), 0);
        loop {
            let words: Vec<&str> = typed.split_whitespace().collect();
            let mut labs: Vec<&Arc<Lab>> = map.pack.labs().filter(|lab| lab.matches(&words)).collect();
            labs.sort_by_key(|lab| !lab.is_about(&typed));
            let menu = home_page::found(
                &labs,
                map,
                self.session.standing(),
                &self.session.environment.engine.release,
            );
            let header = Header { title: "Find a lab".to_owned(), position: counted(labs.len(), "lab") };
            let mut panel: Page =
                Line::new(Tone::Strong, "Search: ").then(Tone::Key, format!("{typed}_")).into();
            panel.append(self.panel(("Enter", "play"), &[("Esc", "home")]));
            match self.session.screen.choose(
                (&header, &mut Pane::default(), &panel),
                &menu,
                &mut chosen,
                Expects::Search,
            )? {
                Some(KeyCode::Esc) => return Ok(()),
                Some(KeyCode::Enter) if !labs.is_empty() => {
                    return self.play_lab(map.own_track(labs[chosen]), labs[chosen]);
                }
                // In plain lines a whole line arrives at once, so the next one starts afresh.
                Some(KeyCode::Enter) => {
                    self.notice = Some(format!("No lab matches “{typed}”."));
                    typed.clear();
                }
                Some(key @ (KeyCode::Char(_) | KeyCode::Backspace)) => {
                    search::edit(&mut typed, key);
                    chosen = 0;
                }
                _ => {}
            }
        }
    }

    fn panel(&mut self, enter: (&str, &str), others: &[(&str, &str)]) -> Page {
        let arrows = (!is_plain()).then_some(("↑↓", "choose"));
        let keys =
            Line::of_keys([enter].into_iter().chain(arrows).chain(others.iter().copied()), Tone::Plain);
        self.notice.take().map(|notice| Line::new(Tone::Strong, notice)).into_iter().chain([keys]).collect()
    }

    fn play_lab(&mut self, track: &'h Track<'p>, lab: &'p Arc<Lab>) -> Result<()> {
        match lab.ensure_runs_on(&self.session.environment.engine.release) {
            Ok(()) => self.play(Route::Lab(track, Some((lab, self.session.standing().resume_step(lab))))),
            Err(error) => self.attempt(|_| Err(error)),
        }
    }

    pub(super) fn play(&mut self, route: Route<'_, 'p>) -> Result<()> {
        self.attempt(|home| home.session.play_route(home.map, route, home.check))
    }

    /// An activity that fails is no reason to leave the home screen.
    fn attempt(&mut self, activity: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.session.results.score.total;
        let result = activity(self);
        self.session.screen.set_deadline(None);
        show_any_error(&self.session.screen, &titled("That did not work"), result)?;
        let score = Score::of(&self.session.results.marks_since(before));
        if self.notice.is_none() && score.total > 0 {
            self.notice = Some(format!("Just now: {score} answers right."));
        }
        Ok(())
    }
}

fn header(title: &str, progress: TrackProgress) -> Header {
    let position = format!("{} of {} finished", progress.finished, counted(progress.labs, "lab"));
    Header { title: title.to_owned(), position }
}
