//! A step's marks, as every front end shows them.

use crate::grade::{Answer, Topic, Verdict};
use crate::runner::GradedStep;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkList {
    pub rows: Vec<MarkRow>,
    /// The plan's summary line, unless a question was about it.
    pub summary: Option<String>,
    /// Says that some questions went ungraded.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkRow {
    pub caption: String,
    pub right_answer: String,
    /// `None` in an answer key.
    pub is_right: Option<bool>,
    /// What the learner said in its place.
    pub given: Given,
    /// A correction, or the reason for a right answer, in Markdown.
    pub remark: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    /// The answer was right, or the question was not asked.
    NothingToShow,
    NoAnswer,
    /// It scores no point, but it is not shown as a mistake.
    NotSure,
    Wrong(String),
}

impl MarkList {
    pub fn of(graded: &GradedStep) -> Self {
        let row = |(index, verdict): (usize, &Verdict)| MarkRow {
            is_right: Some(verdict.is_correct()),
            given: match &verdict.given {
                _ if verdict.is_correct() => Given::NothingToShow,
                Some(Answer::NotSure) => Given::NotSure,
                Some(given) => Given::Wrong(verdict.question.label(given)),
                None if verdict.question.topic.follows_a_block() => Given::NothingToShow,
                None => Given::NoAnswer,
            },
            remark: graded.remark(index).map(str::to_owned),
            ..MarkRow::of_key(verdict)
        };
        let asks_counts =
            |verdict: &Verdict| matches!(verdict.question.topic, Topic::Summary | Topic::SummaryLine);
        let summary = graded.observation.planned().and_then(|(run, _)| run.headline());
        Self {
            rows: graded.verdicts.iter().enumerate().map(row).collect(),
            summary: summary.filter(|_| !graded.verdicts.iter().any(asks_counts)),
            note: graded.ungraded_note(),
        }
    }

    /// The right answers alone.
    pub fn key<'v>(verdicts: impl IntoIterator<Item = &'v Verdict>) -> Self {
        Self { rows: verdicts.into_iter().map(MarkRow::of_key).collect(), ..Self::default() }
    }
}

impl MarkRow {
    fn of_key(verdict: &Verdict) -> Self {
        Self {
            caption: verdict.question.caption.clone(),
            right_answer: verdict.question.label(&verdict.actual.answer),
            is_right: None,
            given: Given::NothingToShow,
            remark: None,
        }
    }

    /// With a space after it, or nothing in an answer key.
    pub fn sign(&self) -> &'static str {
        match self.is_right {
            None => "",
            Some(true) => "✔ ",
            Some(false) if self.given == Given::NotSure => "? ",
            Some(false) => "✘ ",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::{Page, ansi, html, markdown, page::Section};

    #[test]
    fn every_form_shows_the_same_marks_and_keeps_an_answer_as_text() {
        let row = MarkRow {
            caption: "server".to_owned(),
            right_answer: "replace".to_owned(),
            is_right: Some(false),
            given: Given::Wrong("<b>".to_owned()),
            remark: Some("Its `image` changes.".to_owned()),
        };
        let page = Page::from(Section::Marks(MarkList { rows: vec![row], ..MarkList::default() }));
        assert_eq!(ansi::plain(&page), "  ✘ server   replace   you said: <b>\n\n✘ Its `image` changes.");
        assert_eq!(markdown::draw(&page), "- ✘ `server`: `replace`. You said `<b>`. Its `image` changes.");
        let html = html::draw(&page).into_string();
        assert!(html.contains("<strong>&lt;b&gt;</strong>") && html.contains("<code>image</code>"), "{html}");
    }
}
