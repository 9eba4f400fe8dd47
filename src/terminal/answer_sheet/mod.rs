//! Takes a step's predictions, one question at a time, with the scene in view.

mod panel;

use anyhow::Result;
use crossterm::event::KeyCode;

use self::panel::what_to_press;
use super::finder;
use super::pane::Pane;
use super::reader::Reader;
use super::screen::{Expects, Frame, Header, Screen};
use crate::grade::{Answer, Question, Topic};
use crate::runner::Scene;
use crate::terraform::plan::Counts;
use crate::view::pull_request::Part;
use crate::view::{Length, Line, Page, Tone, glossary, scene_page};

const NOT_SURE: (&str, &str) = ("[x]", "not sure");
/// More answers than this are reviewed on the page, not in the panel.
const MOST_IN_PANEL: usize = 5;

/// What the learner wants that the sheet cannot do by itself.
pub enum SheetRequest {
    Submit(Vec<Option<Answer>>),
    Hint,
    Shell,
    Quit,
}

#[expect(
    clippy::struct_excessive_bools,
    reason = "two describe the step, and three where the learner is in it"
)]
pub struct AnswerSheet<'a> {
    scene: &'a Scene,
    reader: Reader,
    has_hints: bool,
    /// In a quiz there is no shell, and no list.
    is_exam: bool,
    answers: Vec<Option<Answer>>,
    /// Once the first answers are submitted they are fixed, and the follow-up questions are shown.
    is_on_follow_ups: bool,
    /// The question in view. One past the last is the review.
    current: usize,
    /// The summary's numbers so far, and the digits of the next.
    numbers: Vec<u32>,
    digits: String,
    /// Keys go to the search for an answer, where each letter is text.
    is_finding: bool,
    has_been_shown: bool,
    /// What to press, after a key that did nothing. It is shown until the next key.
    notice: Option<&'static str>,
}

impl<'a> AnswerSheet<'a> {
    pub fn new(story: &str, scene: &'a Scene, has_hints: bool) -> Self {
        let first = scene.questions.iter().position(|question| !question.is_follow_up);
        Self {
            scene,
            reader: Reader::new(story, scene),
            has_hints,
            is_exam: false,
            answers: vec![None; scene.questions.len()],
            is_on_follow_ups: false,
            current: first.unwrap_or(0),
            numbers: Vec::new(),
            digits: String::new(),
            is_finding: false,
            has_been_shown: false,
            notice: None,
        }
    }

    pub fn for_exam(story: &str, scene: &'a Scene) -> Self {
        Self { is_exam: true, ..Self::new(story, scene, false) }
    }

    pub fn into_answers(self) -> Vec<Option<Answer>> {
        self.answers
    }

    pub fn add_hint(&mut self, text: &str, number: usize, of: usize) {
        self.reader.add_to_description(&scene_page::hint(text, number, of));
        self.has_hints = number < of;
    }

    pub fn fill(&mut self, screen: &Screen, header: &Header) -> Result<SheetRequest> {
        if !std::mem::replace(&mut self.has_been_shown, true) {
            screen.forget_early_keys()?;
        }
        loop {
            let question = self.scene.questions.get(self.current);
            let key = match (self.reader.unread(), question) {
                (Some(next), _) => match self.read_on(screen, header, next)? {
                    Some(key) => key,
                    None => continue,
                },
                (_, Some(question)) if self.is_finding => {
                    let prompt = self.prompt(question);
                    match finder::find((screen, header), &mut self.reader, question, &prompt)? {
                        Some(answer) => self.answer(answer),
                        None => self.is_finding = false,
                    }
                    continue;
                }
                (_, Some(question)) => {
                    let panel = self.question_panel(screen, question);
                    let expects = if self.digits.is_empty() { Expects::Command } else { Expects::Digits };
                    screen.read(&mut Frame { header, pane: self.reader.pane(), panel: &panel, expects })?
                }
                (_, None) => self.review(screen, header)?,
            };
            self.notice = None;
            if !super::is_plain() && !self.is_typing() && self.move_in_tabs(screen, header, key)? {
                continue;
            }
            match (key, question) {
                (KeyCode::Char('q'), _) => return Ok(SheetRequest::Quit),
                (KeyCode::Char('s'), _) if !self.is_exam => return Ok(SheetRequest::Shell),
                (KeyCode::Char('h'), _) if self.has_hints => return Ok(SheetRequest::Hint),
                (KeyCode::Enter, None) => match self.next_follow_up() {
                    Some(index) => (self.is_on_follow_ups, self.current) = (true, index),
                    None => return Ok(SheetRequest::Submit(self.answers.clone())),
                },
                (KeyCode::Char('?'), _) => screen.browse(header, glossary::page(question))?,
                (KeyCode::Char('v'), _) => screen.browse(header, scene_page::files(self.scene))?,
                (KeyCode::Char('p'), _) if self.scene.output.is_some() => {
                    screen.browse(header, scene_page::output(self.scene, Length::Whole))?;
                }
                (KeyCode::Backspace, _) if self.is_typing() => self.erase(),
                (KeyCode::Left, _) if self.position() == 0 && self.look_back_key(screen).is_some() => {
                    screen.look_back()?;
                }
                (KeyCode::Left | KeyCode::BackTab | KeyCode::Backspace, _) => {
                    let earlier = self.asked().into_iter().rfind(|index| *index < self.current);
                    self.notice = earlier.is_none().then(|| what_to_press(question));
                    self.go_to(earlier.unwrap_or(self.current));
                }
                (KeyCode::Enter, Some(question)) if question.is_searched() => self.is_finding = true,
                (KeyCode::Right | KeyCode::Tab | KeyCode::Enter, Some(_))
                    if self.answers[self.current].is_some() && !self.is_typing() =>
                {
                    self.go_to(
                        self.asked()
                            .into_iter()
                            .find(|index| *index > self.current)
                            .unwrap_or(self.answers.len()),
                    );
                }
                (KeyCode::Char('x'), Some(_)) => self.answer(Answer::NotSure),
                (key, Some(question)) if question.choices.is_empty() => self.type_count(key),
                (KeyCode::Enter, Some(question)) if self.has_list() => self.pick(screen, header, question)?,
                (KeyCode::Char(char), Some(asked)) => {
                    match asked.choices.iter().find(|choice| choice.is_picked_by(char)) {
                        Some(choice) => self.answer(choice.answer.clone()),
                        None => self.notice = Some(what_to_press(question)),
                    }
                }
                _ => self.notice = Some(what_to_press(question)),
            }
        }
    }

    /// Leads from the description to the plan. Returns only keys that cannot answer a question.
    fn read_on(&mut self, screen: &Screen, header: &Header, next: Part) -> Result<Option<KeyCode>> {
        let onward = if next == Part::Diff { "read the diff" } else { "read the plan" };
        let mut panel: Page = Line::of_keys([("Enter", onward)], Tone::Strong).into();
        panel.append(self.notice_line()).add(self.keys(screen, self.look_back_key(screen)));
        let key = screen.read_key(header, self.reader.pane(), &panel)?;
        if key == KeyCode::Enter {
            self.reader.open(next);
        }
        let is_command = match key {
            KeyCode::Left => self.look_back_key(screen).is_some(),
            KeyCode::Char('s') => !self.is_exam,
            KeyCode::Char('h') => self.has_hints,
            key => matches!(key, KeyCode::Char('q' | '?' | 'v')),
        };
        let has_moved = key == KeyCode::Enter || self.move_in_tabs(screen, header, key)?;
        self.notice = (!has_moved).then_some("The question comes with the plan. Press Enter to read on.");
        Ok((!has_moved && is_command).then_some(key))
    }

    /// Returns whether the key was one for moving about in what is shown.
    fn move_in_tabs(&mut self, screen: &Screen, header: &Header, key: KeyCode) -> Result<bool> {
        let has_tabs = self.reader.has_tabs();
        match key {
            KeyCode::Tab | KeyCode::BackTab if has_tabs => self.reader.turn(key == KeyCode::Tab),
            KeyCode::Char('p') if has_tabs && !self.reader.is_on(Part::Plan) => self.reader.open(Part::Plan),
            key => return screen.navigate(header, self.reader.pane(), key),
        }
        Ok(true)
    }

    /// An earlier verdict is no help that a quiz allows.
    fn look_back_key(&self, screen: &Screen) -> Option<(&'static str, &'static str)> {
        screen.look_back_key().filter(|_| !self.is_exam)
    }

    /// Plain lines have no arrow keys.
    fn has_list(&self) -> bool {
        !self.is_exam && !super::is_plain()
    }

    fn is_typing(&self) -> bool {
        !self.numbers.is_empty() || !self.digits.is_empty()
    }

    fn erase(&mut self) {
        if self.digits.pop().is_none() {
            self.numbers.pop();
        }
    }

    fn go_to(&mut self, question: usize) {
        self.current = question;
        // Someone who has just blocked knows the culprit. Any other question starts with reading, which needs the keys.
        self.is_finding = (self.scene.questions.get(question))
            .is_some_and(|asked| asked.is_searched() && asked.topic == Topic::Culprit);
        self.numbers.clear();
        self.digits.clear();
    }

    /// Moves on to the first question still open, so that changing one answer leads back to the review.
    fn answer(&mut self, answer: Answer) {
        self.answers[self.current] = Some(answer);
        let asked = self.asked();
        let given = self.answers.clone();
        for (question, answer) in self.scene.questions.iter().zip(&mut self.answers) {
            answer.take_if(|_| !question.is_asked(&given));
        }
        self.go_to(
            asked.into_iter().find(|index| self.answers[*index].is_none()).unwrap_or(self.answers.len()),
        );
    }

    /// The questions that can be answered now.
    fn asked(&self) -> Vec<usize> {
        let is_open = |question: &Question| {
            question.is_follow_up == self.is_on_follow_ups && question.is_asked(&self.answers)
        };
        (0..self.answers.len()).filter(|index| is_open(&self.scene.questions[*index])).collect()
    }

    fn next_follow_up(&self) -> Option<usize> {
        self.scene.questions.iter().position(|question| question.is_follow_up && !self.is_on_follow_ups)
    }

    /// How many of the open questions come before the one in view.
    fn position(&self) -> usize {
        self.asked().into_iter().filter(|index| *index < self.current).count()
    }

    fn takes_single_digits(&self) -> bool {
        self.scene.address_count < 10
    }

    fn type_count(&mut self, key: KeyCode) {
        let is_complete = match key {
            KeyCode::Char(digit @ '0'..='9') if self.digits.len() < 6 => {
                self.digits.push(digit);
                self.takes_single_digits()
            }
            key => matches!(key, KeyCode::Enter | KeyCode::Tab | KeyCode::Right | KeyCode::Char(',' | '/')),
        };
        let is_part_of_a_number =
            is_complete && !self.digits.is_empty() || matches!(key, KeyCode::Char('0'..='9' | ',' | '/'));
        if !is_part_of_a_number {
            self.notice = Some(what_to_press(self.scene.questions.get(self.current)));
        }
        if is_complete {
            self.numbers.extend(std::mem::take(&mut self.digits).parse::<u32>());
        }
        if let [add, change, destroy] = self.numbers[..] {
            self.answer(Answer::Counts(Counts { add, change, destroy }));
        }
    }

    fn pick(&mut self, screen: &Screen, header: &Header, question: &Question) -> Result<()> {
        let width = question.choices.iter().map(|choice| choice.label.len()).max().unwrap_or(0);
        let items = question
            .choices
            .iter()
            .map(|choice| format!("{:width$}  {}", choice.label, choice.meaning.replace('`', "")));
        let items: Vec<String> = items.chain([NOT_SURE.1.to_owned()]).collect();
        let mut prompt = self.prompt(question);
        prompt.add(Line::of_keys([("↓", "choose"), ("Enter", "pick it"), ("Esc", "back")], Tone::Faint));
        if let Some(index) = screen.pick(header, self.reader.pane(), &prompt, &items)? {
            self.answer(question.choices.get(index).map_or(Answer::NotSure, |choice| choice.answer.clone()));
        }
        Ok(())
    }

    fn review(&mut self, screen: &Screen, header: &Header) -> Result<KeyCode> {
        let asked = self.asked();
        let open = || asked.iter().map(|index| (&self.scene.questions[*index], &self.answers[*index]));
        let width = open().map(|(question, _)| question.caption.chars().count()).max().unwrap_or(0) + 3;
        let mut list = Page::default();
        for (question, answer) in open() {
            let Some(label) = answer.as_ref().map(|answer| question.label(answer)) else { continue };
            list.add(
                Line::default()
                    .column(Tone::Plain, &question.caption, width)
                    .then(Tone::Strong, label)
                    .indented(2)
                    .hanging(4),
            );
        }
        let keys = Line::of_keys(
            [("Enter", "submit"), ("←", "change an answer"), self.way_out(screen)],
            Tone::Plain,
        );
        let mut panel = self.notice_line();
        panel.add(keys);
        if asked.len() > MOST_IN_PANEL {
            let mut pane = Pane::new(list);
            pane.pinned = scene_page::asked_about(self.scene);
            return screen.read_key(header, &mut pane, &panel);
        }
        list.append(panel);
        screen.read_key(header, self.reader.pane(), &list)
    }
}
