//! A long pull request's diff and plan, cut into pages that a room can read.

use maud::{Markup, html};

use crate::runner::Scene;
use crate::text::columns;
use crate::view::html::{draw, draw_narrow};
use crate::view::pull_request::{Part, Tab};
use crate::view::{Length, Line, ansi, scene_page};

/// What a 16:9 screen holds at the size that `fit.js` gives a page.
const ROWS: usize = 20;
const COLUMNS: usize = 96;

/// Page 0 is whatever else the projector would show, so the first of `pages` is page 1.
pub struct Pager {
    /// The description, the rules, and how long the rest is.
    pub overview: Markup,
    pub pages: Vec<ProjectedPage>,
    /// The plan's `Plan:` line, which stays under every page.
    pub summary: Markup,
}

pub struct ProjectedPage {
    pub part: Part,
    /// Such as `Plan, page 2 of 30`.
    pub title: String,
    /// The first line of the file or the resource that it goes on with.
    pub continues: Option<String>,
    /// The first line of each file or resource that starts on it.
    pub entries: Vec<String>,
    pub listing: Markup,
}

impl Pager {
    pub fn new(tabs: &[Tab], scene: &Scene) -> Self {
        let (description, listings) = tabs.split_at(1);
        // Nobody can skim on a projector, so the legend is left out and runs of computed values are folded.
        let plan = scene_page::output(scene, Length::Brief);
        let pages_of =
            |tab: &Tab| pages(tab.part, &ansi::lines(if tab.part == Part::Plan { &plan } else { &tab.page }));
        let summary =
            ansi::lines(&plan).into_iter().rfind(|line| line.text().trim_start().starts_with("Plan: "));
        Self {
            summary: draw(&summary.into_iter().collect()),
            overview: html! {
                (draw(&description[0].page))
                p.faint { (listings.iter().map(|tab| tab.title.as_str()).collect::<Vec<_>>().join(" · ")) }
            },
            pages: listings.iter().flat_map(pages_of).collect(),
        }
    }

    pub fn page(&self, number: usize) -> Option<&ProjectedPage> {
        self.pages.get(number.checked_sub(1)?)
    }

    pub fn first_of(&self, part: Part) -> Option<usize> {
        self.pages.iter().position(|page| page.part == part).map(|index| index + 1)
    }
}

fn pages(part: Part, lines: &[Line]) -> Vec<ProjectedPage> {
    let (cuts, name) = (cut(lines), if part == Part::Plan { "Plan" } else { "Diff" });
    let mut pages = Vec::new();
    let mut last_entry: Option<String> = None;
    for (number, lines) in (1..).zip(&cuts) {
        let headings = lines.iter().filter(|line| line.starts_entry());
        let entries: Vec<String> =
            headings.map(|line| line.text().trim_start_matches([' ', '#', '─']).to_owned()).collect();
        let is_inside = !lines[0].starts_entry() && lines[0].text().starts_with(' ');
        let continues = last_entry.clone().filter(|_| is_inside);
        last_entry = entries.last().cloned().or(continues.clone());
        pages.push(ProjectedPage {
            part,
            title: format!("{name}, page {number} of {}", cuts.len()),
            continues,
            entries,
            listing: draw_narrow(&lines.iter().copied().cloned().collect()),
        });
    }
    pages
}

/// An entry that would be cut near its start goes on the next page. No page is empty, or starts with a blank line.
fn cut(lines: &[Line]) -> Vec<Vec<&Line>> {
    let height = |line: &Line| if line.is_blank() { 0 } else { columns(&line.text()).div_ceil(COLUMNS) };
    let mut pages: Vec<Vec<&Line>> = Vec::new();
    let mut room = 0;
    for entry in lines.chunk_by(|_, next| !next.starts_entry()) {
        let needed: usize = entry.iter().map(height).sum();
        if needed > room && room < ROWS / 3 {
            room = 0;
        }
        for line in entry {
            if height(line) > room {
                pages.push(Vec::new());
                room = ROWS;
            }
            if let Some(page) = pages.last_mut() {
                page.push(line);
            }
            room = room.saturating_sub(height(line).max(1));
        }
    }
    pages
}
