//! What the learner reads before answering.

use super::{Line, Page, Tone, diff};
use crate::runner::{Happening, Scene};

/// More objects than this are counted, and listed on the files page.
const MOST_LISTED: usize = 8;

pub fn story(text: &str) -> Page {
    let mut page = Page::default();
    page.markdown(text, 0);
    page
}

pub fn scene(text: &str, scene: &Scene) -> Page {
    let mut page = story(text);
    page.gap();
    if let Some(output) = &scene.output {
        page.append(commands(scene)).append(engine_text(output));
        return page;
    }
    if !scene.happenings.iter().any(|happening| matches!(happening, Happening::Edited { .. })) {
        page.append(diff::changes(&scene.files, &scene.files)).gap();
    }
    for happening in &scene.happenings {
        match happening {
            Happening::Edited { before, after } => page.gap().append(diff::changes(before, after)).gap(),
            Happening::Ran { line, headline: None } => page.add(typed(line, Tone::Plain)),
            Happening::Ran { line, headline: Some(headline) } => {
                page.add(typed(line, Tone::Plain)).add(Line::new(Tone::Faint, headline).indented(2))
            }
            Happening::Removed(path) => page.add(typed(&format!("rm {path}"), Tone::Plain)),
        };
    }
    let objects = match scene.state.len() {
        0 => "nothing".to_owned(),
        count if count > MOST_LISTED => format!("{count} objects"),
        _ => scene
            .state
            .iter()
            .map(|object| object.to_string().replacen("terraform_data.", "", 1))
            .collect::<Vec<_>>()
            .join(", "),
    };
    page.add(Line::new(Tone::Faint, format!("# in state: {objects}")).hanging(2)).append(commands(scene));
    page
}

/// The whole configuration and all of state, as the commands will find them.
pub fn files(scene: &Scene) -> Page {
    let mut page = Page::default();
    page.heading("Files").append(diff::listing(&scene.files)).heading("State");
    let stamp = (scene.stamp.as_ref()).map_or_else(
        || "There is no state file.".to_owned(),
        |stamp| format!("lineage {}, serial {}", stamp.lineage, stamp.serial),
    );
    page.add(Line::new(Tone::Faint, stamp).indented(2));
    for object in &scene.state {
        page.add(Line::new(Tone::Plain, object.to_string()).indented(2));
    }
    page
}

fn commands(scene: &Scene) -> Page {
    let mut page = Page::default();
    for line in &scene.commands {
        page.add(typed(line, Tone::Strong));
    }
    page
}

pub fn typed(line: &str, tone: Tone) -> Line {
    Line::new(Tone::Faint, "$ ").then(tone, line).hanging(4)
}

/// What the engine printed, word for word.
pub fn engine_text(output: &str) -> Page {
    let mut page = Page::default();
    for line in output.trim_matches('\n').lines() {
        let text = line.trim_start();
        if text.is_empty() {
            page.gap();
            continue;
        }
        let tone = match text.split(' ').next() {
            Some("+") => Tone::Good,
            Some("-" | "Error:") => Tone::Bad,
            Some("Plan:" | "-/+" | "+/-" | "Warning:") => Tone::Strong,
            _ => Tone::Plain,
        };
        let depth = line.len() - text.len();
        page.add(Line::new(tone, line).hanging(if depth == 0 { 0 } else { depth + 4 }));
    }
    page
}
