//! What the sheet shows under the scene: the question, its choices and the keys.

use super::{AnswerSheet, NOT_SURE};
use crate::grade::{Choice, Kind, Question, Topic};
use crate::terminal::is_plain;
use crate::terminal::screen::Screen;
use crate::view::{Line, Page, Tone, scene_page};

impl AnswerSheet<'_> {
    pub(super) fn prompt(&self, question: &Question) -> Page {
        let number = match self.asked().len() {
            1 => String::new(),
            count => format!("{}/{count} ", self.position() + 1),
        };
        let earlier = (self.answers[self.current].as_ref())
            .map(|answer| format!(" (You said `{}`; → keeps it.)", question.label(answer)))
            .unwrap_or_default();
        let mut page: Page = self
            .is_on_follow_ups
            .then(|| Line::new(Tone::Faint, scene_page::FOLLOW_UP))
            .into_iter()
            .collect();
        page.markdown(&format!("{number}**{}**{earlier}", question.prompt), 0);
        page
    }

    pub(super) fn question_panel(&self, screen: &Screen, question: &Question) -> Page {
        let mut panel = self.prompt(question);
        if question.choices.is_empty() {
            panel.add(self.count_line());
        } else if question.is_searched() {
            let how = if question.topic.kind() == Kind::Edit {
                "choose a line of the diff"
            } else {
                "choose it in the plan"
            };
            panel.add(Line::of_keys([("[Enter]", how), NOT_SURE], Tone::Plain).indented(2));
        } else if question.topic == Topic::Rule {
            // The rules themselves have scrolled out of view by now.
            for choice in &question.choices {
                let line = Line::new(Tone::Key, format!("{} ", key_of(choice)))
                    .then(Tone::Strong, format!("{}: ", choice.label));
                panel.add(line.inline(&choice.meaning).indented(2).hanging(4));
            }
            panel.add(Line::of_keys([NOT_SURE], Tone::Plain).indented(2));
        } else {
            let keys: Vec<String> = question.choices.iter().map(key_of).collect();
            let choices =
                keys.iter().zip(&question.choices).map(|(key, choice)| (key.as_str(), choice.label.as_str()));
            panel.add(Line::of_keys(choices.chain([NOT_SURE]), Tone::Plain).indented(2));
        }
        let back = if self.position() > 0 { Some(("←", "back")) } else { self.look_back_key(screen) };
        let is_open = self.answers[self.current].is_none();
        let has_options = is_open && !question.choices.is_empty() && !question.is_searched();
        let list =
            (has_options && self.has_list() && !self.reader.has_tabs()).then_some(("Enter", "options"));
        panel.append(self.notice_line()).add(self.keys(screen, back.into_iter().chain(list)));
        panel
    }

    /// These, and then the keys that work throughout the step.
    pub(super) fn keys(
        &self,
        screen: &Screen,
        first: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> Line {
        let has_tabs = self.reader.has_tabs();
        let keys = (first.into_iter())
            .chain(
                (self.scene.output.is_some() && self.scene.is_long() && !is_plain() || has_tabs)
                    .then_some(("/", "search")),
            )
            .chain(has_tabs.then_some(("[ ]", "jump")))
            .chain([("?", "terms")])
            .chain(self.has_hints.then_some(("h", "hint")))
            .chain((!self.scene.policy.is_empty() && !has_tabs).then_some(("p", "plan")))
            .chain([("v", "files")])
            .chain((!self.is_exam && !has_tabs).then_some(("s", "shell")))
            .chain([self.way_out(screen)]);
        Line::of_keys(keys, Tone::Faint)
    }

    /// In a quiz, `q` leads to the end of the round.
    pub(super) fn way_out(&self, screen: &Screen) -> (&'static str, &'static str) {
        ("q", if self.is_exam { "quit" } else { screen.way_out() })
    }

    pub(super) fn notice_line(&self) -> Page {
        self.notice.into_iter().map(|notice| Line::new(Tone::Caution, notice)).collect()
    }

    fn count_line(&self) -> Line {
        let mut line = Line::new(Tone::Plain, "Plan: ").indented(2);
        for (index, words) in [" to add, ", " to change, ", " to destroy.  "].into_iter().enumerate() {
            line = match self.numbers.get(index) {
                Some(number) => line.then(Tone::Strong, number.to_string()),
                None if index == self.numbers.len() => line.then(Tone::Key, format!("[{}_]", self.digits)),
                None => line.then(Tone::Faint, "_"),
            };
            line = line.then(Tone::Plain, words);
        }
        let how = if self.takes_single_digits() { "type 3 digits; " } else { "Enter after each; " };
        line.then(Tone::Faint, how).then(Tone::Key, NOT_SURE.0).then(Tone::Plain, " not\u{a0}sure")
    }
}

/// `None` stands for the list of answers, after the last question.
pub(super) fn what_to_press(question: Option<&Question>) -> &'static str {
    match question {
        None => "Press Enter to submit these answers.",
        Some(question) if question.choices.is_empty() => {
            "Type the next number, or press x if you are not sure."
        }
        Some(question) if question.is_searched() => "Press Enter to choose, or x if you are not sure.",
        Some(_) => "To answer, press one of the keys in [brackets].",
    }
}

fn key_of(choice: &Choice) -> String {
    choice.key.map(|key| format!("[{key}]")).unwrap_or_default()
}
