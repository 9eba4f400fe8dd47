//! The one event loop. It draws a frame, and waits for a key, a resize, the clock or news.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui_core::buffer::Buffer;

use super::full_screen::FullScreen;
use super::history::History;
use super::pane::Pane;
use super::plain_lines::PlainLines;
use super::{Next, is_plain};
use crate::view::{Line, Page, Tone, tell};

/// How often the loop looks for news, such as a saved file.
const TICK: Duration = Duration::from_millis(40);
/// With no time at all, crossterm does not look for a key.
const GLANCE: Duration = Duration::from_millis(1);

pub struct Header {
    pub title: String,
    pub position: String,
}

/// All that is on the screen at one moment.
pub struct Frame<'a> {
    pub header: &'a Header,
    pub pane: &'a mut Pane,
    /// This stays in view under the pane.
    pub panel: &'a Page,
    pub expects: Expects<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expects<'a> {
    /// One key, in either letter case. Arrows and Space scroll.
    Command,
    /// The same, in the middle of a number that Enter will end.
    Digits,
    /// A line of text, in which a space and a capital letter are what they are.
    Text,
    /// Such a line, while ↑ and ↓ move among what it matches.
    Search,
    /// One key, while ↑ and ↓ move among the choices on the page.
    Menu,
    /// A move in this list, which is drawn under the panel with one item chosen, or none.
    Choice(&'a [String], Option<usize>),
    /// No key. Any that are pressed wait for the next frame.
    Nothing,
}

pub enum Input<News> {
    Key(KeyCode),
    News(News),
}

/// What a screen that draws itself is given.
pub enum RawInput {
    Key(KeyEvent),
    Paste(String),
    News,
}

/// What any wait for a key ends with, once the screen's deadline has passed.
#[derive(Debug)]
pub struct TimeUp;

impl std::fmt::Display for TimeUp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("time is up")
    }
}

impl std::error::Error for TimeUp {}

enum Display {
    Full(FullScreen),
    Plain(PlainLines),
}

pub struct Screen {
    /// `None` while something else has the terminal.
    display: RefCell<Option<Display>>,
    keys: RefCell<VecDeque<KeyCode>>,
    deadline: Cell<Option<Instant>>,
    way_out: Cell<&'static str>,
    pub(super) history: RefCell<History>,
    /// What to leave on the terminal afterwards.
    parting: RefCell<Vec<String>>,
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.display.take();
        self.parting.take().iter().for_each(|message| tell(message));
    }
}

impl Screen {
    pub fn enter() -> Result<Self> {
        let display = if is_plain() {
            Display::Plain(PlainLines::start())
        } else {
            Display::Full(FullScreen::enter()?)
        };
        Ok(Self {
            display: Some(display).into(),
            keys: RefCell::default(),
            deadline: Cell::default(),
            parting: RefCell::default(),
            way_out: Cell::new("quit"),
            history: RefCell::default(),
        })
    }

    /// Sets the word beside `q` in the keys of a step.
    pub fn set_way_out(&self, word: &'static str) {
        self.way_out.set(word);
    }

    pub fn way_out(&self) -> &'static str {
        self.way_out.get()
    }

    /// Forgets the keys that were typed before the next frame could be seen. A `q` alone still leaves.
    pub fn forget_early_keys(&self) -> Result<()> {
        let mut keys = self.keys.borrow_mut();
        while event::poll(Duration::from_millis(1))? {
            keys.extend(event::read()?.as_key_event().map(|key| key.code));
        }
        keys.retain(|key| *key != KeyCode::Enter);
        let is_leaving = keys.iter().all(|key| *key == KeyCode::Char('q'));
        keys.truncate(usize::from(is_leaving));
        Ok(())
    }

    /// Says this once, when the terminal is given back, even after an error.
    pub fn say_afterwards(&self, message: String) {
        let mut parting = self.parting.borrow_mut();
        if !parting.contains(&message) {
            parting.push(message);
        }
    }

    /// For a message that is no longer true.
    pub fn take_back(&self, message: &str) {
        self.parting.borrow_mut().retain(|said| said != message);
    }

    /// Until this is lifted, the header counts down to it.
    pub fn set_deadline(&self, deadline: Option<Instant>) {
        self.deadline.set(deadline);
    }

    /// Hands the terminal to something else for a while.
    pub fn suspended<T>(&self, run: impl FnOnce() -> T) -> Result<T> {
        self.display.take();
        let result = run();
        self.display.replace(Self::enter()?.display.take());
        Ok(result)
    }

    /// Shows the frame until there is news, or a key that does not scroll it.
    pub fn wait<News>(
        &self,
        frame: &mut Frame,
        news: &mut dyn FnMut() -> Option<News>,
    ) -> Result<Input<News>> {
        let (mut display, mut keys) = (self.display.borrow_mut(), self.keys.borrow_mut());
        let display = display.as_mut().expect("nothing waits on a screen that is suspended");
        let mut drawn_at = None;
        loop {
            let left = self.deadline.get().map(|end| end.saturating_duration_since(Instant::now()));
            let seconds_left = left.map(|left| left.as_millis().div_ceil(1000));
            // A resize before the first poll sends no event, so the size itself is compared.
            let now = (seconds_left, console::Term::stderr().size());
            if drawn_at.replace(now) != Some(now) {
                match display {
                    Display::Full(screen) => screen.draw(frame, seconds_left)?,
                    Display::Plain(lines) => lines.print(frame, seconds_left, &mut keys),
                }
            }
            if let Some(news) = news() {
                return Ok(Input::News(news));
            }
            if frame.expects == Expects::Nothing {
                continue;
            }
            if seconds_left == Some(0) {
                return Err(TimeUp.into());
            }
            if let Some(key) = keys.pop_front() {
                let unscrolled = match (frame.expects, key) {
                    (Expects::Choice(..), KeyCode::PageDown | KeyCode::PageUp) => frame.pane.scroll_by(key),
                    (Expects::Choice(..), _)
                    | (Expects::Text | Expects::Search, KeyCode::Char(_))
                    | (Expects::Search | Expects::Menu, KeyCode::Up | KeyCode::Down) => Some(key),
                    _ => frame.pane.scroll_by(key),
                };
                match unscrolled {
                    Some(key) => return Ok(Input::Key(key)),
                    None => drawn_at = None,
                }
            } else if event::poll(TICK)? {
                match event::read()? {
                    Event::Key(key)
                        if !key.modifiers.contains(KeyModifiers::CONTROL)
                            || key.code == KeyCode::Char('h') =>
                    {
                        // Esc and a quick second key arrive as that key with Alt, and some Backspace keys as Ctrl-H.
                        keys.extend(key.modifiers.contains(KeyModifiers::ALT).then_some(KeyCode::Esc));
                        let code = if key.modifiers.contains(KeyModifiers::CONTROL) {
                            KeyCode::Backspace
                        } else {
                            key.code
                        };
                        match display {
                            Display::Full(_) => keys.push_back(code),
                            Display::Plain(lines) => lines.take(code, frame.expects, &mut keys),
                        }
                    }
                    _ => {
                        if let Display::Full(screen) = display {
                            screen.forget_what_is_shown();
                        }
                        drawn_at = None;
                    }
                }
            }
        }
    }

    /// As `wait`, for a screen that draws itself and takes every key as it is. In plain lines it draws nothing.
    pub fn wait_raw(
        &self,
        fill: &mut dyn FnMut(&mut Buffer),
        has_news: &mut dyn FnMut() -> Result<bool>,
    ) -> Result<RawInput> {
        let mut drawn_at = None;
        loop {
            // Keys that are already waiting are taken first, so that fast typing is drawn once.
            if !event::poll(GLANCE)? {
                let size = Some(console::Term::stderr().size());
                if let Some(Display::Full(screen)) = &mut *self.display.borrow_mut()
                    && std::mem::replace(&mut drawn_at, size) != size
                {
                    screen.paint(fill)?;
                }
                if has_news()? {
                    return Ok(RawInput::News);
                }
                if !event::poll(TICK)? {
                    continue;
                }
            }
            match event::read()? {
                Event::Key(key) => return Ok(RawInput::Key(key)),
                Event::Paste(text) => return Ok(RawInput::Paste(text)),
                _ => {
                    if let Some(Display::Full(screen)) = &mut *self.display.borrow_mut() {
                        screen.forget_what_is_shown();
                    }
                    drawn_at = None;
                }
            }
        }
    }

    pub fn read(&self, frame: &mut Frame) -> Result<KeyCode> {
        let Input::Key(key) = self.wait(frame, &mut || None::<std::convert::Infallible>)?;
        Ok(key)
    }

    pub fn read_key(&self, header: &Header, pane: &mut Pane, panel: &Page) -> Result<KeyCode> {
        self.read(&mut Frame { header, pane, panel, expects: Expects::Command })
    }

    /// Shows a page while something else works. `is_done` is to wait for a moment before it says no.
    pub fn show_until(
        &self,
        header: &Header,
        page: Page,
        activity: &str,
        is_done: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let panel = &Line::new(Tone::Faint, format!("{activity}…")).into();
        let mut frame = Frame { header, pane: &mut Pane::new(page), panel, expects: Expects::Nothing };
        self.wait(&mut frame, &mut || is_done().then_some(()))?;
        self.forget_early_keys()
    }

    /// A page to read and come back from.
    pub fn browse(&self, header: &Header, page: Page) -> Result<()> {
        self.browse_in(header, &mut Pane::new(page))
    }

    pub fn browse_in(&self, header: &Header, pane: &mut Pane) -> Result<()> {
        let has_entries = pane.find(Line::starts_entry).len() > 1;
        let moves =
            [("↑↓", "scroll"), ("/", "search")].into_iter().chain(has_entries.then_some(("[ ]", "jump")));
        let keys =
            Line::of_keys([("Enter", "back")].into_iter().chain(moves.filter(|_| !is_plain())), Tone::Faint)
                .into();
        loop {
            let key = self.read_key(header, pane, &keys)?;
            if is_plain() || !self.navigate(header, pane, key)? {
                return Ok(());
            }
        }
    }

    /// A page with two ways on: Enter, and `q`.
    pub fn ask_next(&self, header: &Header, page: Page, [onward, quit]: [&str; 2]) -> Result<Next> {
        let keys = Line::of_keys([("Enter", onward), ("q", quit)], Tone::Plain).into();
        let body = &mut Pane::new(page);
        loop {
            match self.read_key(header, body, &keys)? {
                KeyCode::Enter => return Ok(Next::Continue),
                KeyCode::Char('q') => return Ok(Next::Quit),
                _ => {}
            }
        }
    }

    /// Lets the learner pick from a list, with arrow keys, under the pane.
    pub fn pick(
        &self,
        header: &Header,
        pane: &mut Pane,
        panel: &Page,
        items: &[String],
    ) -> Result<Option<usize>> {
        // With no default, a second Enter cannot answer by accident.
        let (mut chosen, last) = (None::<usize>, items.len().saturating_sub(1));
        let mut notice = None;
        loop {
            let mut panel = panel.clone();
            panel.append(notice.take().into_iter().collect());
            chosen = match self.read(&mut Frame {
                header,
                pane,
                panel: &panel,
                expects: Expects::Choice(items, chosen),
            })? {
                KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => {
                    Some(chosen.filter(|index| *index < last).map_or(0, |index| index + 1))
                }
                KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => {
                    Some(chosen.and_then(|index| index.checked_sub(1)).unwrap_or(last))
                }
                KeyCode::Enter | KeyCode::Char(' ') if chosen.is_some() => return Ok(chosen),
                KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
                _ => {
                    notice =
                        Some(Line::new(Tone::Caution, "Press ↓ to choose from the list, and then Enter."));
                    chosen
                }
            };
        }
    }
}

pub(super) fn clock(seconds_left: Option<u128>) -> String {
    seconds_left.map(|left| format!("  {}:{:02} left", left / 60, left % 60)).unwrap_or_default()
}
