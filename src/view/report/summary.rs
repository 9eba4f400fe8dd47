//! The report in brief, for a terminal.

use super::{Report, words};
use crate::learning::report::QuestionRow;
use crate::view::{Line, Page, Tone};

const MOST_QUESTIONS: usize = 3;

impl Report {
    pub fn summary(&self) -> Page {
        let mut page = Page::default();
        page.heading(&self.title)
            .add(Line::new(Tone::Plain, words::totals(self)))
            .heading(words::teach_again_title(self));
        let mut shown = Vec::new();
        for (number, (row, question)) in (1..).zip(self.to_teach_again()) {
            let title = Line::new(Tone::Key, format!("{number}. {}", row.title));
            page.add(title.then(Tone::Faint, format!("   planlab host {}", row.lab)).indented(2));
            page.add(Line::new(Tone::Plain, words::weakness(row)).indented(5));
            page.append(question.into_iter().flat_map(in_words).collect());
            shown.extend(question);
        }
        if self.teach_again.is_empty() {
            page.add(Line::new(Tone::Plain, words::NOTHING_TO_TEACH).indented(2));
        }
        let is_left = |row: &&QuestionRow| {
            row.tally.right_first < row.tally.answered
                && !shown.iter().any(|other| std::ptr::eq(*other, *row))
        };
        for (index, row) in self.questions.iter().filter(is_left).take(MOST_QUESTIONS).enumerate() {
            if index == 0 {
                page.heading("Other questions that were missed");
            }
            page.add(Line::default().inline(words::subject(row)).indented(2))
                .append(in_words(row).into_iter().collect());
        }
        page
    }
}

fn in_words(row: &QuestionRow) -> [Line; 2] {
    let result = format!("{}. {}", words::right(row.tally), words::answers(row));
    [
        Line::new(Tone::Plain, format!("{}: ", row.words.place)).inline(&row.words.asked),
        Line::new(Tone::Faint, result),
    ]
    .map(|line| line.indented(5))
}
