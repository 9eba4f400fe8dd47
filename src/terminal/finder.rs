//! Takes an answer from too many to list: the learner points to it in the plan or the diff, or types part of it.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::reader::Reader;
use super::screen::{Expects, Frame, Header, Screen};
use super::{is_plain, search};
use crate::grade::{Answer, Choice, Kind, Question};
use crate::view::pull_request::Part;
use crate::view::{Line, Page, Tone, tell_page};

const NOT_SURE: &str = "not sure";
/// How many candidates are listed under the plan, which needs the rest of the screen.
const LISTED: usize = 3;
const LISTED_IN_PLAIN_LINES: usize = 20;

struct Finder<'q> {
    question: &'q Question,
    /// The part of the pull request that shows the answers, and the line of each.
    part: Part,
    lines: Vec<(String, usize)>,
    not_sure: Choice,
    typed: String,
    /// With nothing typed, nothing is chosen at first, so that a second Enter cannot answer by accident.
    chosen: Option<usize>,
}

/// `None` if the learner leaves with Esc.
pub fn find(
    (screen, header): (&Screen, &Header),
    reader: &mut Reader,
    question: &Question,
    prompt: &Page,
) -> Result<Option<Answer>> {
    let part = if question.topic.kind() == Kind::Edit { Part::Diff } else { Part::Plan };
    let not_sure = Choice { label: NOT_SURE.to_owned(), ..Choice::of(Answer::NotSure) };
    reader.open(part);
    let lines = if reader.is_on(part) { reader.answers() } else { Vec::new() };
    let mut finder = Finder { question, part, lines, not_sure, typed: String::new(), chosen: None };
    let mut notice = None;
    loop {
        let mut panel = prompt.clone();
        panel.append(finder.panel()).append(notice.take().into_iter().collect());
        let key = screen.read(&mut Frame {
            header,
            pane: reader.pane(),
            panel: &panel,
            expects: Expects::Search,
        })?;
        let count = finder.candidates().len();
        match key {
            KeyCode::Esc => return Ok(None),
            KeyCode::Tab | KeyCode::BackTab => {
                reader.turn(key == KeyCode::Tab);
                continue;
            }
            KeyCode::Enter => match finder.answer() {
                Some(answer) => return Ok(Some(answer)),
                // A line of plain text cannot be edited, so the next one starts again.
                None if is_plain() => {
                    tell_page(&finder.list(LISTED_IN_PLAIN_LINES));
                    finder.typed.clear();
                }
                None => {
                    notice = Some(Line::new(
                        Tone::Caution,
                        "Nothing is chosen yet. Type a few letters, or press ↓.",
                    ));
                    continue;
                }
            },
            KeyCode::Down | KeyCode::Up if count > 0 => {
                let step = if key == KeyCode::Down { 1 } else { count - 1 };
                finder.chosen =
                    Some(finder.chosen.map_or_else(|| finder.nearest(reader), |at| (at + step) % count));
            }
            KeyCode::Backspace | KeyCode::Char(_) => {
                search::edit(&mut finder.typed, key);
                finder.chosen = (!finder.typed.trim().is_empty()).then_some(0);
            }
            _ => continue,
        }
        reader.open(part);
        reader.pane().point_to(finder.choice().and_then(|choice| finder.line_of(choice)));
    }
}

impl Finder<'_> {
    /// An object that has drifted is listed twice, and its planned change comes second.
    fn line_of(&self, choice: &Choice) -> Option<usize> {
        let mut lines =
            self.lines.iter().filter(|(answer, _)| *answer == choice.label).map(|(_, line)| *line);
        if self.part == Part::Plan { lines.next_back() } else { lines.next() }
    }

    /// In the order of the plan. An object that the plan does not show is offered only to someone who types it.
    fn candidates(&self) -> Vec<&Choice> {
        let is_browsing = self.typed.trim().is_empty() && !self.lines.is_empty() && self.part == Part::Plan;
        let mut found = self.question.matching(&self.typed);
        found.retain(|choice| !is_browsing || self.line_of(choice).is_some() || !choice.label.contains('.'));
        found.sort_by_cached_key(|choice| {
            (choice.label != self.typed, self.line_of(choice).unwrap_or(usize::MAX))
        });
        found.extend(NOT_SURE.starts_with(&self.typed.to_lowercase()).then_some(&self.not_sure));
        found
    }

    fn choice(&self) -> Option<&Choice> {
        self.candidates().get(self.chosen?).copied()
    }

    /// Plain lines show no chosen candidate, so there the text has to fit only one.
    fn answer(&self) -> Option<Answer> {
        let is_clear =
            |choice: &&Choice| !is_plain() || self.candidates().len() == 1 || choice.label == self.typed;
        self.choice().filter(is_clear).map(|choice| choice.answer.clone())
    }

    /// The first candidate that is in view, or below what is.
    fn nearest(&self, reader: &mut Reader) -> usize {
        let top = if reader.is_on(self.part) { reader.pane().first_in_view() } else { 0 };
        let is_below = |choice: &&Choice| self.line_of(choice).is_some_and(|line| line >= top);
        self.candidates().iter().position(is_below).unwrap_or(0)
    }

    fn panel(&self) -> Page {
        let (what, place) =
            if self.part == Part::Diff { ("the edit", "diff") } else { ("its address", "plan") };
        if is_plain() {
            let how = format!(
                "Type part of {what}, or `{NOT_SURE}`. An empty line lists the choices, and `esc` has more keys."
            );
            return Page::of_markdown(&how);
        }
        let count = self.candidates().len();
        let position = self.chosen.filter(|_| count > 0).map(|at| format!("   {} of {count}", at + 1));
        let input = Line::new(Tone::Plain, format!("Type part of {what}: "))
            .then(Tone::Key, format!("{}_", self.typed));
        let mut panel: Page = input.then(Tone::Faint, position.unwrap_or_default()).indented(2).into();
        if self.chosen.is_some() {
            panel.append(self.list(LISTED));
        }
        let arrows = format!("or choose in the {place}");
        panel.add(Line::of_keys(
            [("↑↓", arrows.as_str()), ("Enter", "pick it"), ("Esc", "hint, files, back")],
            Tone::Faint,
        ));
        panel
    }

    fn list(&self, most: usize) -> Page {
        let candidates = self.candidates();
        if candidates.is_empty() {
            return Line::new(Tone::Bad, "Nothing matches that. Try fewer letters.").indented(4).into();
        }
        let first =
            self.chosen.unwrap_or(0).saturating_sub(most / 2).min(candidates.len().saturating_sub(most));
        let rows = candidates.iter().enumerate().skip(first).take(most).map(|(at, choice)| {
            let is_chosen = self.chosen == Some(at) && !is_plain();
            let (sign, tone) = if is_chosen { ("> ", Tone::Strong) } else { ("  ", Tone::Plain) };
            let line = Line::new(Tone::Key, sign).then(tone, &choice.label).then(Tone::Plain, "  ");
            line.inline(&choice.meaning).indented(2).hanging(4)
        });
        let more =
            (is_plain() && candidates.len() > most).then(|| format!("and {} more", candidates.len() - most));
        rows.chain(more.map(|more| Line::new(Tone::Faint, more).indented(4))).collect()
    }
}
