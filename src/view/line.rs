//! A line of styled text, which does not yet know how wide the screen is.

use std::borrow::Cow;

use super::draw::prose;

/// A space that a row is never broken at.
pub const GLUE: &str = "\u{a0}";

/// Only colours that can be read on both light and dark backgrounds, and none carries meaning alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Code,
    Good,
    Bad,
    Key,
    /// An update in a plan, or a warning.
    Caution,
    Replace,
    /// What a plan leaves until the apply.
    Unknown,
    /// This and the rest are for HCL.
    Keyword,
    Label,
    Quoted,
    /// Also `true`, `false` and `null`.
    Number,
    Reference,
    Comment,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub(super) spans: Vec<(Tone, String)>,
    pub(super) indent: usize,
    /// The further indent of the rows that this line wraps onto.
    pub(super) hang: usize,
    /// What is drawn to the left of the first row, and of the others.
    pub(super) gutters: [String; 2],
    /// It is written as one row at any width, because people copy it.
    pub(super) is_unbroken: bool,
    pub(super) anchor: Option<Anchor>,
}

/// What a line stands for, so that a learner can jump to it or give it as an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    /// It starts a file's diff.
    File,
    /// It starts the plan's entry for this address.
    Entry(String),
    /// It is at this place in a file, such as `main.tf:12`.
    Place(String),
    /// It is a command that the questions are about.
    Command,
}

impl Line {
    pub fn new(tone: Tone, text: impl AsRef<str>) -> Self {
        Self::default().then(tone, text)
    }

    pub fn then(mut self, tone: Tone, text: impl AsRef<str>) -> Self {
        let text = printable(text.as_ref());
        self.spans
            .push((tone, if text.contains('\n') { text.replace('\n', " ") } else { text.into_owned() }));
        self
    }

    /// Adds a column: the text, padded to `width`.
    pub fn column(self, tone: Tone, text: impl AsRef<str>, width: usize) -> Self {
        let padding = width.saturating_sub(console::measure_text_width(text.as_ref()));
        self.then(tone, text).then(Tone::Plain, " ".repeat(padding))
    }

    /// Continues the line with a phrase of Markdown.
    pub fn inline(mut self, text: &str) -> Self {
        self.spans.extend(prose::lines(text, 0).into_iter().flat_map(|line| line.spans));
        self
    }

    pub fn followed_by(mut self, other: Self) -> Self {
        self.spans.extend(other.spans);
        self
    }

    pub fn is_blank(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.replace(GLUE, " ")).collect()
    }

    pub(super) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Whether it starts a resource in a plan, or a file in a diff.
    pub fn starts_entry(&self) -> bool {
        matches!(self.anchor, Some(Anchor::File | Anchor::Entry(_)))
    }

    /// Whether it is a command that the questions are about.
    pub fn is_command(&self) -> bool {
        self.anchor == Some(Anchor::Command)
    }

    /// The answer that someone gives by pointing to it.
    pub fn answer(&self) -> Option<&str> {
        match self.anchor.as_ref()? {
            Anchor::Entry(answer) | Anchor::Place(answer) => Some(answer),
            Anchor::File | Anchor::Command => None,
        }
    }

    pub fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    pub fn hanging(self, hang: usize) -> Self {
        Self { hang, ..self }
    }

    pub fn unbroken(self) -> Self {
        Self { is_unbroken: true, ..self }
    }

    pub fn beside(self, first: String, others: String) -> Self {
        Self { gutters: [first, others], ..self }
    }

    /// Keys and what they do. A row never breaks inside a pair.
    pub fn of_keys<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>, tone: Tone) -> Self {
        pairs.into_iter().fold(Self::default(), |line, (key, action)| {
            let pair = format!(" {action}").replace(' ', GLUE);
            line.then(Tone::Key, key).then(tone, pair).then(Tone::Plain, "   ")
        })
    }
}

pub(super) fn is_unsafe(char: char) -> bool {
    let reorders_text = matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (char.is_control() && char != '\n') || reorders_text
}

pub(super) fn has_unsafe(text: &str) -> bool {
    // Most text is plain ASCII, which can be checked many bytes at a time.
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (0x20..0x7f).contains(&byte));
    !is_plain && text.contains(is_unsafe)
}

/// Text from a file or an engine, with nothing left in it that could steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if has_unsafe(text) {
        text.replace('\t', "  ").replace(is_unsafe, "\u{fffd}").into()
    } else {
        text.into()
    }
}
