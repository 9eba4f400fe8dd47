//! What a screen shows, as data.

use super::marks::MarkList;
use super::{Line, Tone};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page(Vec<Section>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Section {
    /// One line of a listing, such as a file or an engine's output. A blank one only keeps things apart.
    Line(Line),
    /// Markdown, and how far a terminal indents it.
    Prose(String, usize),
    /// A title, and Markdown that must not be missed.
    Notice(String, String),
    /// Names, each with its meaning in Markdown.
    Terms(Vec<(String, String)>),
    /// The first row holds the headings.
    Table(Vec<Vec<String>>),
    /// Prompts in Markdown, and the choices that they share.
    Questions(Vec<String>, Vec<String>),
    Marks(MarkList),
}

impl Page {
    pub fn add(&mut self, line: Line) -> &mut Self {
        self.push(Section::Line(line))
    }

    pub(super) fn push(&mut self, section: Section) -> &mut Self {
        self.0.push(section);
        self
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        self.0.extend(other.0);
        self
    }

    /// One blank line, unless the page is empty or already ends with one.
    pub fn gap(&mut self) -> &mut Self {
        if self.0.last().is_some_and(|last| !last.is_blank()) {
            self.add(Line::default());
        }
        self
    }

    /// A heading inside a listing.
    pub fn heading(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.gap().add(Line::new(Tone::Strong, text))
    }

    pub fn markdown(&mut self, text: &str, indent: usize) -> &mut Self {
        if text.trim().is_empty() { self } else { self.push(Section::Prose(text.to_owned(), indent)) }
    }

    pub fn of_markdown(text: &str) -> Self {
        let mut page = Self::default();
        page.markdown(text, 0);
        page
    }

    pub fn plain(text: impl AsRef<str>) -> Self {
        Line::new(Tone::Plain, text).into()
    }

    /// Each of `parts`, with a gap between them.
    pub fn of_parts(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut page = Self::default();
        for part in parts {
            page.gap().append(part);
        }
        page
    }

    pub fn is_empty(&self) -> bool {
        self.sections().is_empty()
    }

    /// Without any blank lines at the end.
    pub(super) fn sections(&self) -> &[Section] {
        &self.0[..self.0.iter().rposition(|section| !section.is_blank()).map_or(0, |last| last + 1)]
    }

    /// Lines that follow one another are one listing. Every other section stands alone.
    pub(super) fn groups(&self) -> impl Iterator<Item = &[Section]> {
        let groups =
            self.0.chunk_by(|left, right| matches!((left, right), (Section::Line(_), Section::Line(_))));
        groups.filter_map(|group| {
            let is_shown = |section: &Section| !section.is_blank();
            Some(&group[group.iter().position(is_shown)?..=group.iter().rposition(is_shown)?])
        })
    }
}

impl Section {
    fn is_blank(&self) -> bool {
        self.line().is_some_and(Line::is_blank)
    }

    pub(super) fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

impl FromIterator<Line> for Page {
    fn from_iter<T: IntoIterator<Item = Line>>(lines: T) -> Self {
        Self(lines.into_iter().map(Section::Line).collect())
    }
}

impl From<Line> for Page {
    fn from(line: Line) -> Self {
        Section::Line(line).into()
    }
}

impl From<Section> for Page {
    fn from(section: Section) -> Self {
        Self(vec![section])
    }
}
