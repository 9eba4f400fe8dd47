//! The report as three CSV files.

use anyhow::Result;

use super::Report;
use crate::learning::report::Tally;
use crate::view::printable;

/// Without it, Excel reads the names in another encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const TALLY: [&str; 4] = ["answered", "right_first", "percent_right_first", "right_last"];

pub enum Cell {
    Text(String),
    Number(Option<usize>),
}

pub struct Table {
    pub id: &'static str,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

fn text(text: impl Into<String>) -> Cell {
    Cell::Text(text.into())
}

fn topic(markdown: Option<&str>) -> Cell {
    text(markdown.unwrap_or_default().replace('`', ""))
}

fn number(number: usize) -> Cell {
    Cell::Number(Some(number))
}

fn row<const B: usize, const A: usize>(before: [Cell; B], tally: Tally, after: [Cell; A]) -> Vec<Cell> {
    let counts = [
        number(tally.answered),
        number(tally.right_first),
        Cell::Number(tally.percent()),
        number(tally.right_last),
    ];
    before.into_iter().chain(counts).chain(after).collect()
}

impl Report {
    pub(super) fn tables(&self) -> [Table; 3] {
        let learners = self.learners.iter().map(|of| {
            let weakest: Vec<&str> = of.weakest.iter().map(|concept| concept.id()).collect();
            row(
                [text(&of.name), number(of.steps)],
                of.tally,
                [number(of.assisted_steps), text(weakest.join(", ")), text(&of.source)],
            )
        });
        let concepts = self.concepts.iter().map(|of| {
            row(
                [text(of.id.id()), text(of.title), number(of.learners)],
                of.tally,
                [text(of.lab), topic(of.topic.as_deref()), number(of.learners_who_missed)],
            )
        });
        let questions = self.questions.iter().map(|of| {
            let (step, wrong) = (&of.step, of.commonest_wrong.as_ref());
            let answers = [
                text(&of.right_answer),
                text(wrong.map_or("", |wrong| &wrong.answer)),
                Cell::Number(wrong.map(|wrong| wrong.count)),
                topic(of.topic.as_deref()),
                topic(Some(&of.words.asked)),
            ];
            row([text(&step.pack), text(&step.lab), text(&step.step), text(&of.question)], of.tally, answers)
        });
        let columns = |before: &[&'static str], after| [before, &TALLY, after].concat();
        [
            Table {
                id: "by-learner",
                columns: columns(&["name", "steps"], &["assisted_steps", "weakest", "source"]),
                rows: learners.collect(),
            },
            Table {
                id: "by-concept",
                columns: columns(&["concept", "title", "learners"], &["lab", "topic", "learners_who_missed"]),
                rows: concepts.collect(),
            },
            Table {
                id: "by-question",
                columns: columns(
                    &["pack", "lab", "step", "question"],
                    &["right_answer", "commonest_wrong", "given_by", "topic", "asked"],
                ),
                rows: questions.collect(),
            },
        ]
    }
}

impl Table {
    pub fn csv(&self) -> Result<Vec<u8>> {
        // Quoted text stays whole in a spreadsheet that splits on semicolons.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(&self.columns)?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => inert(text),
                Cell::Number(number) => number.map(|number| number.to_string()).unwrap_or_default(),
            }))?;
        }
        Ok(writer.into_inner()?)
    }
}

/// A spreadsheet takes a leading apostrophe to mean text, where it would see a formula, a number or a date.
fn inert(text: &str) -> String {
    let text = printable(text).replace('\n', " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Such as 00123, 3-4 or 1e5.
    let is_figures =
        text.len() > 1 && text.chars().all(|char| char.is_ascii_digit() || "-/.,:eE".contains(char));
    if is_formula || is_figures { format!("'{text}") } else { text }
}
