//! Makes the pictures of the README and the book, from a real run. `book/pictures.sh` starts it.

#[allow(dead_code, unused_imports, reason = "the other tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::fmt::Write;

use support::{Sandbox, Terminal, repository};
use vt100::{Cell, Color};

/// The size of one character, and the margin, in pixels.
const CELL: [usize; 2] = [9, 19];
const MARGIN: usize = 14;
const BACKGROUND: &str = "#161b22";
const TEXT: &str = "#d7dde4";
/// The terminal's first eight colours.
const COLOURS: [&str; 8] =
    [BACKGROUND, "#ff7b72", "#56d364", "#e3b341", "#79a8ff", "#d2a8ff", "#56c8d8", TEXT];

fn attributes(cell: &Cell) -> String {
    let colour = match cell.fgcolor() {
        _ if cell.inverse() => BACKGROUND.to_owned(),
        Color::Idx(index @ 0..16) => COLOURS[usize::from(index % 8)].to_owned(),
        Color::Idx(index @ 16..232) => {
            let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
            let [red, green, blue] = [36, 6, 1].map(|place| level((index - 16) / place % 6));
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        Color::Default => TEXT.to_owned(),
        other => panic!("the picture has no colour for {other:?}"),
    };
    let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
    let opacity = if cell.dim() { r#" opacity=".62""# } else { "" };
    format!(r#"fill="{colour}"{weight}{opacity}"#)
}

/// Each run of cells is given its width, so that the columns line up in any font.
fn save(terminal: &Terminal, name: &str) {
    let (screen, [wide, high]) = (terminal.screen(), CELL);
    let (rows, columns) = screen.size();
    let [width, height] =
        [usize::from(columns.get()) * wide, usize::from(rows.get()) * high].map(|inner| inner + 2 * MARGIN);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15">
<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>
"#
    );
    for row in 0..rows.get() {
        let cells: Vec<&Cell> = (0..columns.get()).filter_map(|column| screen.cell(row, column)).collect();
        let (mut x, y) = (MARGIN, MARGIN + usize::from(row) * high);
        let is_blank = |cell: &Cell| cell.contents().trim().is_empty();
        for run in cells.chunk_by(|left, right| {
            is_blank(left) == is_blank(right) && attributes(left) == attributes(right)
        }) {
            let (text, length): (String, _) =
                (run.iter().map(|cell| cell.contents()).collect(), run.len() * wide);
            if run[0].inverse() {
                writeln!(svg, r#"<rect x="{x}" y="{y}" width="{length}" height="{high}" fill="{TEXT}" shape-rendering="crispEdges"/>"#).unwrap();
            }
            if !is_blank(run[0]) {
                let (text, style) = (maud::html! { (text) }.into_string(), attributes(run[0]));
                writeln!(svg, r#"<text x="{x}" y="{}" textLength="{length}" {style}>{text}</text>"#, y + 14)
                    .unwrap();
            }
            x += length;
        }
    }
    std::fs::write(repository().join("book/src/pictures").join(name), svg + "</svg>\n").unwrap();
}

#[test]
fn a_learner_plays_six_labs_and_gets_one_answer_of_the_next_wrong() {
    let sandbox = Sandbox::in_colour();
    for lab in
        ["first-plan", "update-in-place", "forces-replacement", "replacement", "destroy", "known-after-apply"]
    {
        sandbox
            .copy_from(&format!("solutions/{lab}"), lab)
            .run(&format!("run {lab} --answers {lab}/answers.toml"))
            .exits(0);
    }
    let mut terminal = sandbox.pictured_verdict();
    save(&terminal, "verdict.svg");
    terminal.press("q").exits(0);
    let mut terminal = sandbox.terminal("");
    save(terminal.sees("l placement"), "home.svg");
    terminal.press("q").exits(0);
}
