//! The pages as they are first loaded, which hold nothing of any class, and their files.

use include_dir::{Dir, include_dir};
use maud::{DOCTYPE, Markup, html};

use crate::class::room::Role;
use crate::learning::report::LONGEST_NAME;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/class/assets");

/// A file's media type and contents.
pub fn asset(name: &str) -> Option<(&'static str, &'static [u8])> {
    let kind = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, ASSETS.get_file(name)?.contents()))
}

pub fn shell(role: Role) -> Markup {
    let (name, title) = match role {
        Role::Learner => ("learner", "planlab"),
        Role::Projector => ("projector", "planlab projector"),
        Role::Control => ("control", "planlab control (private)"),
    };
    html! {
        (DOCTYPE)
        html lang="en" data-role=(name) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="assets/icon.svg";
                link rel="stylesheet" href="assets/theme.css";
                link rel="stylesheet" href="assets/class.css";
                link rel="stylesheet" href="assets/reader.css";
                link rel="stylesheet" href="assets/graph.css";
                link rel="stylesheet" href={ "assets/" (name) ".css" };
                link rel="stylesheet" href="assets/work.css";
                script type="module" src="assets/main.js" {}
            }
            body {
                noscript { p.notice { "This page needs JavaScript. You can still follow the class on the projector." } }
                p #status .unseen role="status" {}
                main #view {}
                @if let Role::Learner = role { main.welcome { (join_form()) } }
                aside #notices aria-label="Notices" {
                    div #refused hidden { p #refusals role="alert" {} button #dismiss type="button" { "OK" } }
                    div #news {
                        div { p #trouble role="alert" {} p #outbox role="status" {} }
                        button #hide-news type="button" hidden { "Hide" }
                    }
                }
            }
        }
    }
}

fn join_form() -> Markup {
    html! {
        form #join .card hidden {
            p.brand { "planlab" }
            h1 { "Join the class" }
            label for="code" { "Code on the projector" }
            input #code name="code" required maxlength="16" autocomplete="off" autocapitalize="characters" spellcheck="false";
            label for="name" { "Your name" }
            input #name name="name" required maxlength=(LONGEST_NAME) autocomplete="given-name" aria-describedby="privacy";
            p #privacy .faint { "Only the instructor sees your name and your answers. The projector shows totals." }
            button.primary { "Join" }
        }
    }
}
