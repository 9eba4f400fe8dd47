//! Gives HCL its tones. It reads line by line and needs no valid syntax, since people save half-typed files.

use std::ops::Deref;

use super::{Line, Tone};

const ENDINGS: [&str; 6] = [".tf", ".tofu", ".tfvars", ".hcl", ".tfbackend", ".tfvars.example"];
const KEYWORDS: [&str; 6] = ["for", "in", "if", "else", "endif", "endfor"];
const CONSTANTS: [&str; 3] = ["true", "false", "null"];

/// One line of a file. It knows what it starts inside, so a diff can show it without the lines above it.
#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'t> {
    pub text: &'t str,
    inside: Inside<'t>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Inside<'t> {
    Code,
    Comment,
    /// A heredoc that this word ends.
    Heredoc(&'t str),
    /// A file that is not HCL.
    OtherLanguage,
}

/// A line for each line of the text.
pub fn hcl(text: &str) -> Vec<Line> {
    scan(text).map(|line| line.highlighted()).collect()
}

/// The lines of a file. Its name says whether they are HCL.
pub fn source_lines<'t>(path: &str, text: &'t str) -> Vec<SourceLine<'t>> {
    if ENDINGS.iter().any(|ending| path.ends_with(ending)) {
        return scan(text).collect();
    }
    text.lines().map(|text| SourceLine { text, inside: Inside::OtherLanguage }).collect()
}

/// Whether a Markdown code block with this label holds HCL.
pub(super) fn is_hcl_label(label: &str) -> bool {
    matches!(label, "hcl" | "terraform" | "tf")
}

fn scan(text: &str) -> impl Iterator<Item = SourceLine<'_>> {
    text.lines().scan(Inside::Code, |inside, text| {
        let line = SourceLine { text, inside: *inside };
        *inside = Lexer::read(line).inside;
        Some(line)
    })
}

impl SourceLine<'_> {
    pub fn highlighted(&self) -> Line {
        self.toned(|tone| tone)
    }

    /// Only its values keep their tones, so that the line still reads as green.
    pub(super) fn as_added(&self) -> Line {
        self.toned(|tone| match tone {
            Tone::Quoted | Tone::Number | Tone::Reference => tone,
            _ => Tone::Good,
        })
    }

    fn toned(&self, change: impl Fn(Tone) -> Tone) -> Line {
        let (mut line, mut start) = (Line::default(), 0);
        for run in Lexer::read(*self).ends.chunk_by(|left, right| change(left.0) == change(right.0)) {
            let (tone, end) = run[run.len() - 1];
            line = line.then(change(tone), &self.text[start..end]);
            start = end;
        }
        // An empty line of a file is not a gap in a page.
        if line.is_blank() { Line::new(Tone::Plain, "") } else { line }
    }
}

impl Deref for SourceLine<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// What is open within one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Quote,
    HeredocText,
    Brace,
}

struct Lexer<'t> {
    text: &'t str,
    rest: &'t str,
    inside: Inside<'t>,
    open: Vec<Open>,
    /// Each token's tone, and where it ends.
    ends: Vec<(Tone, usize)>,
}

impl<'t> Lexer<'t> {
    fn read(SourceLine { text, inside }: SourceLine<'t>) -> Self {
        let mut lexer = Self { text, rest: text, inside, open: Vec::new(), ends: Vec::new() };
        match inside {
            Inside::OtherLanguage => lexer.take(Tone::Plain, text.len()),
            Inside::Heredoc(end) if text.trim() == end => {
                lexer.take(Tone::Keyword, text.len());
                lexer.inside = Inside::Code;
            }
            Inside::Heredoc(_) => lexer.open.push(Open::HeredocText),
            Inside::Comment => lexer.comment(0),
            Inside::Code => lexer.block_heading(),
        }
        while let Some(first) = lexer.rest.chars().next() {
            match lexer.open.last() {
                Some(Open::Quote | Open::HeredocText) => lexer.template(first),
                _ => lexer.code(first),
            }
        }
        lexer
    }

    fn take(&mut self, tone: Tone, length: usize) {
        self.rest = &self.rest[length..];
        if length > 0 {
            self.ends.push((tone, self.text.len() - self.rest.len()));
        }
    }

    fn length_of(&self, is_part: impl Fn(char) -> bool) -> usize {
        self.rest.find(|char| !is_part(char)).unwrap_or(self.rest.len())
    }

    /// Such as `resource "a" "b"` or `lifecycle`, up to the brace.
    fn block_heading(&mut self) {
        self.take(Tone::Plain, self.length_of(char::is_whitespace));
        let (word, after) = self.rest.split_at(self.length_of(is_in_name));
        let labels = after.split('{').next().unwrap_or_default();
        let are_labels = labels.chars().all(|char| is_in_name(char) || matches!(char, ' ' | '"'));
        let is_heading = labels.len() < after.len() || labels.trim_start().starts_with('"');
        if word.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&word) && are_labels && is_heading {
            self.take(Tone::Keyword, word.len());
            self.take(Tone::Label, labels.trim_end().len());
        }
    }

    fn comment(&mut self, opening: usize) {
        let end = self.rest[opening..].find("*/");
        self.take(Tone::Comment, end.map_or(self.rest.len(), |end| opening + end + 2));
        self.inside = if end.is_some() { Inside::Code } else { Inside::Comment };
    }

    fn template(&mut self, first: char) {
        let is_quoted = self.open.last() == Some(&Open::Quote);
        if self.rest.starts_with("$${") || self.rest.starts_with("%%{") {
            self.take(Tone::Quoted, 3);
        } else if self.rest.starts_with("${") || self.rest.starts_with("%{") {
            self.open.push(Open::Brace);
            self.take(Tone::Keyword, 2);
        } else if first == '\\' && is_quoted {
            self.take(Tone::Quoted, self.rest.chars().take(2).map(char::len_utf8).sum());
        } else {
            self.open.pop_if(|_| first == '"' && is_quoted);
            self.take(Tone::Quoted, first.len_utf8());
        }
    }

    fn code(&mut self, first: char) {
        let rest = self.rest;
        match first {
            '#' => self.take(Tone::Comment, rest.len()),
            '/' if rest.starts_with("//") => self.take(Tone::Comment, rest.len()),
            '/' if rest.starts_with("/*") && self.inside == Inside::Code => self.comment(2),
            '"' => {
                self.open.push(Open::Quote);
                self.take(Tone::Quoted, 1);
            }
            '{' => {
                self.open.push(Open::Brace);
                self.take(Tone::Plain, 1);
            }
            '}' => {
                self.open.pop();
                let ends_template = matches!(self.open.last(), Some(Open::Quote | Open::HeredocText));
                self.take(if ends_template { Tone::Keyword } else { Tone::Plain }, 1);
            }
            '<' if rest.starts_with("<<") => {
                let end = rest[2..].trim_start_matches('-').trim_end();
                if !end.is_empty() && end.chars().all(is_in_name) {
                    self.inside = Inside::Heredoc(end);
                    self.take(Tone::Keyword, rest.len());
                } else {
                    self.take(Tone::Plain, 2);
                }
            }
            '0'..='9' => self.take(Tone::Number, self.length_of(|char| char.is_ascii_digit() || char == '.')),
            _ if first.is_alphabetic() || first == '_' => self.name(),
            _ => self.take(Tone::Plain, first.len_utf8()),
        }
    }

    fn name(&mut self) {
        let follows_dot = self.text[..self.text.len() - self.rest.len()].ends_with('.');
        let (name, after) = self.rest.split_at(self.length_of(|char| is_in_name(char) || char == '.'));
        let is_argument = after.trim_start().starts_with('=') && !after.trim_start().starts_with("==");
        let tone = match name {
            _ if follows_dot || name.contains('.') => Tone::Reference,
            _ if is_argument => Tone::Plain,
            _ if KEYWORDS.contains(&name) => Tone::Keyword,
            _ if CONSTANTS.contains(&name) => Tone::Number,
            _ => Tone::Plain,
        };
        self.take(tone, name.len());
    }
}

fn is_in_name(char: char) -> bool {
    char.is_alphanumeric() || matches!(char, '_' | '-')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn toned(text: &str, wanted: Tone) -> Vec<String> {
        let spans = hcl(text).into_iter().flat_map(|line| line.spans);
        spans.filter(|(tone, _)| *tone == wanted).map(|(_, text)| text.trim().to_owned()).collect()
    }

    #[test]
    fn each_kind_of_token_has_its_tone() {
        let text = "resource \"a\" \"b\" { # why\n  count = 2\n  name = \"x#${var.y[0].z}\\\"\"\n}";
        assert_eq!(toned(text, Tone::Keyword), ["resource", "${", "}"]);
        assert_eq!(toned(text, Tone::Label), ["\"a\" \"b\""]);
        assert_eq!(toned(text, Tone::Comment), ["# why"]);
        assert_eq!(toned(text, Tone::Number), ["2", "0"]);
        assert_eq!(toned(text, Tone::Reference), ["var.y", "z"]);
        assert_eq!(toned(text, Tone::Quoted), ["\"x#", "\\\"\""]);
    }

    #[test]
    fn heredocs_and_comments_span_lines_but_an_open_quote_does_not() {
        let text = "a = <<-EOT\n  # \"text\n  EOT\n/* one\ntwo */ b = \"open\nc = 1";
        assert_eq!(toned(text, Tone::Quoted), ["# \"text", "\"open"]);
        assert_eq!(toned(text, Tone::Comment), ["/* one", "two */"]);
        assert_eq!(toned(text, Tone::Number), ["1"]);
    }

    proptest! {
        #[test]
        fn broken_hcl_keeps_its_text(text in r#"([a-bé1 ."{}$%\\#/*=\n-]|<<|<<a\n){0,40}"#) {
            let lines: Vec<String> = hcl(&text).iter().map(Line::text).collect();
            prop_assert_eq!(lines, text.lines().collect::<Vec<_>>());
        }
    }
}
