//! Turns a lesson's Markdown into lines: paragraphs, lists, quotations, code and emphasis.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};

use crate::view::{Line, Tone, highlight};

pub fn lines(text: &str, indent: usize) -> Vec<Line> {
    let mut writer = Writer {
        lines: Vec::new(),
        line: None,
        indent,
        tone: Tone::Plain,
        lists: Vec::new(),
        code: None,
        in_quote: false,
    };
    for event in TextMergeStream::new(Parser::new(text)) {
        let starts_block = matches!(
            event,
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::List(_))
        );
        if starts_block && writer.lists.is_empty() && !writer.lines.is_empty() {
            writer.lines.push(Line::default());
        }
        writer.handle(event);
    }
    writer.end_line();
    writer.lines
}

struct Writer {
    lines: Vec<Line>,
    line: Option<Line>,
    indent: usize,
    tone: Tone,
    /// For each open list, its next number, if it is numbered.
    lists: Vec<Option<u64>>,
    /// The label of the code block that is open.
    code: Option<String>,
    in_quote: bool,
}

impl Writer {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Text(code) if self.code.is_some() => {
                let lines = if self.code.as_deref().is_some_and(highlight::is_hcl_label) {
                    highlight::hcl(&code)
                } else {
                    code.lines().map(|line| Line::new(Tone::Plain, line)).collect()
                };
                self.lines.extend(lines.into_iter().map(|line| line.indented(self.indent + 2).hanging(4)));
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write(self.tone, &text),
            Event::Code(code) => self.write(Tone::Code, &code),
            Event::SoftBreak => self.write(self.tone, " "),
            Event::Start(Tag::Strong | Tag::Emphasis | Tag::Heading { .. }) => self.tone = Tone::Strong,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => self.tone = Tone::Plain,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => self.code = Some(label.to_string()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => self.code = Some(String::new()),
            Event::End(TagEnd::CodeBlock) => self.code = None,
            Event::Start(Tag::BlockQuote(_)) => self.in_quote = true,
            Event::End(TagEnd::BlockQuote(_)) => self.in_quote = false,
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => self.start_item(),
            Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)) => {
                self.tone = Tone::Plain;
                self.end_line();
            }
            _ => {}
        }
    }

    fn start_item(&mut self) {
        self.end_line();
        let marker = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
            _ => "• ".to_owned(),
        };
        let indent = self.indent + 2 * self.lists.len().saturating_sub(1);
        self.line = Some(Line::new(Tone::Faint, &marker).indented(indent).hanging(marker.chars().count()));
    }

    fn write(&mut self, tone: Tone, text: &str) {
        let line = self.line.take().unwrap_or_else(|| Line::default().indented(self.indent));
        self.line = Some(line.then(tone, text));
    }

    fn end_line(&mut self) {
        if let Some(line) = self.line.take() {
            self.lines.push(if self.in_quote {
                line.beside("│ ".to_owned(), "│ ".to_owned())
            } else {
                line
            });
        }
    }
}
