//! Swaps a page's blocks of HCL, edits and plans for HTML in planlab's own tones.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::view::{captured, html};

pub fn highlighted(markdown: &str) -> String {
    let (mut page, mut copied) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, place)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event else { continue };
        let text = |(event, _)| if let Event::Text(text) = event { Some(text.into_string()) } else { None };
        let code: String = events.by_ref().map_while(text).collect();
        if let Some(block) = as_html(&language, &code) {
            // On one line, it stays inside a list's item. A blank line has to end it.
            page.extend([&markdown[copied..place.start], &block.trim_end().replace('\n', "&#10;"), "\n"]);
            copied = place.end;
        }
    }
    page + &markdown[copied..]
}

fn as_html(language: &str, code: &str) -> Option<String> {
    let is_plan = || code.lines().any(|line| line.starts_with("Plan: ") || line.ends_with(" be replaced"));
    let page = match language {
        // mdBook has yet to fill this in.
        _ if code.starts_with("{{#include") => return None,
        // It stays a `pre`, which mdBook gives a button to copy it.
        "hcl" | "tf" | "tfvars" => {
            let block = html::prose(&format!("~~~~~~hcl\n{code}~~~~~~")).into_string();
            return Some(block.replacen("language-hcl", "nohighlight", 1));
        }
        "diff" => captured::scene(code),
        "plan" => captured::output(code),
        "text" if is_plan() => captured::output(code),
        _ => return None,
    };
    Some(html::draw(&page).into_string())
}
