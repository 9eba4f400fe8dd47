//! An mdBook preprocessor. It fills in `{{#labs TRACK}}`, `{{#capture …}}` and the like, each on a line of its own.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};

use super::Captures;
use super::code_blocks::highlighted;
use super::lab_page::lab_page;
use crate::grade::Concept;
use crate::lab::{Lab, Pack};
use crate::learning::quiz::{Group, WrittenQuestion};
use crate::view::{Page, markdown, quiz_page};

/// `input` is what mdBook sends: its context, and then the book, which this returns.
pub fn preprocess(pack: &Pack, input: &str) -> Result<Value> {
    let (context, mut book): (Value, Value) =
        serde_json::from_str(input).context("this is not what mdBook sends. Run `mdbook build book`")?;
    let captures = Captures::read(Path::new(context["root"].as_str().unwrap_or(".")))?;
    let mut placed = Vec::new();
    fill_all(&mut book["items"], pack, &captures, &mut placed)?;
    if let Some(lab) = pack.labs().find(|lab| !placed.contains(&lab.track)) {
        bail!("no chapter has the track `{0}`. Add one, with the line {{{{#labs {0}}}}}", lab.track);
    }
    Ok(book)
}

fn fill_all(items: &mut Value, pack: &Pack, captures: &Captures, placed: &mut Vec<String>) -> Result<()> {
    for chapter in items.as_array_mut().into_iter().flatten().filter_map(|item| item.get_mut("Chapter")) {
        fill_all(&mut chapter["sub_items"], pack, captures, placed)?;
        let path = chapter["path"].as_str().unwrap_or_default().to_owned();
        fill(chapter, pack, captures, placed).context(path)?;
    }
    Ok(())
}

fn fill(chapter: &mut Value, pack: &Pack, captures: &Captures, placed: &mut Vec<String>) -> Result<()> {
    let (content, mut lines) = (chapter["content"].as_str().unwrap_or_default().to_owned(), Vec::new());
    refuse_typed_output(&content)?;
    for line in content.lines() {
        let directive = line.strip_prefix("{{#").and_then(|line| line.strip_suffix("}}")).unwrap_or_default();
        lines.push(match directive.split(' ').collect::<Vec<_>>()[..] {
            ["capture", example] => captures.example(example)?,
            ["capture", lab, step, part] => captures
                .part(lab, step, part)?
                .with_context(|| format!("{line} names nothing that is captured"))?,
            ["capture", ..] => bail!("{line} needs an example's name, or a lab, a step and a part"),
            ["labs", track] => {
                let labs: Vec<&Lab> =
                    pack.labs().map(|lab| &**lab).filter(|lab| lab.track == track).collect();
                ensure!(!labs.is_empty(), "there is no track `{track}`");
                placed.push(track.to_owned());
                let pages =
                    (1..).zip(&labs).map(|(number, lab)| sub_chapter(chapter, number, pack, lab, captures));
                chapter["sub_items"] = pages.collect::<Result<_>>()?;
                contents(pack, &labs)
            }
            ["concepts"] => concepts(pack)?,
            ["interview", "subjects"] => interview_subjects(),
            ["interview", group] => {
                interview(pack, Group::from_str(group, false).map_err(anyhow::Error::msg)?)?
            }
            _ => line.to_owned(),
        });
    }
    chapter["content"] = json!(highlighted(&lines.join("\n")));
    Ok(())
}

fn sub_chapter(parent: &Value, number: u32, pack: &Pack, lab: &Lab, captures: &Captures) -> Result<Value> {
    let number = parent["number"].as_array().map(|above| [above.as_slice(), &[json!(number)]].concat());
    let content =
        lab_page(lab, next_lab(pack, lab), captures).with_context(|| format!("in the lab `{}`", lab.id))?;
    Ok(json!({"Chapter": {
        "name": lab.topic_or_title(), "content": highlighted(&content), "number": number, "sub_items": [],
        "path": format!("labs/{}.md", lab.id), "source_path": null, "parent_names": [parent["name"]],
    }}))
}

/// One essential lab leads to the next, as in planlab. Any other lab leads to the next page.
fn next_lab<'p>(pack: &'p Pack, lab: &Lab) -> Option<&'p Lab> {
    let after = |labs: Vec<&'p Arc<Lab>>| labs.into_iter().skip_while(|other| other.id != lab.id).nth(1);
    let essential = after(pack.course(None)).filter(|next| pack.is_essential(next));
    essential.or_else(|| after(pack.labs().collect())).map(|next| &**next)
}

fn contents(pack: &Pack, labs: &[&Lab]) -> String {
    let rows = labs.iter().map(|lab| {
        let star = if pack.is_essential(lab) { " <span title=\"an essential lab\">★</span>" } else { "" };
        let elective = if pack.is_elective(lab) { " (an elective)" } else { "" };
        format!(
            "| [{}](labs/{id}.md){star}{elective} | `{id}` | {} |",
            lab.topic_or_title(),
            lab.kinds().join(", "),
            id = lab.id
        )
    });
    ["| Lab | Its id | You |\n|---|---|---|".to_owned()]
        .into_iter()
        .chain(rows)
        .collect::<Vec<_>>()
        .join("\n")
}

fn concepts(pack: &Pack) -> Result<String> {
    let row = |concept: Concept| {
        let lab = pack.lab(concept.lab())?;
        Ok(format!(
            "| `{concept}` | {} | [{}](labs/{}.md) |\n",
            concept.title(),
            lab.topic_or_title(),
            lab.id
        ))
    };
    [Ok("| Concept | Is about | Start with |\n|---|---|---|\n".to_owned())]
        .into_iter()
        .chain(Concept::all().map(row))
        .collect()
}

fn interview_subjects() -> String {
    let link = |question: &&WrittenQuestion| format!("[{}](#{})", question.id.replace('-', " "), question.id);
    let rows = WrittenQuestion::by_subject().into_iter().map(|questions| {
        format!(
            "| {} | {} |\n",
            questions[0].subject,
            questions.iter().map(link).collect::<Vec<_>>().join(" · ")
        )
    });
    ["| Subject | Questions, the easiest first |\n|---|---|\n".to_owned()].into_iter().chain(rows).collect()
}

fn interview(pack: &Pack, group: Group) -> Result<String> {
    let section = |question: &WrittenQuestion| {
        let lab = question.lab.as_ref().map(|lab| pack.lab(lab)).transpose()?;
        let step = question.step.as_ref().map(|step| format!("#{step}")).unwrap_or_default();
        let link = lab.map(|lab| format!("[{}](labs/{}.md{step})", lab.topic_or_title(), lab.id));
        let answer = quiz_page::model_answer(question, link.as_deref());
        let mark = quiz_page::not_run_mark(question);
        let answer = markdown::draw(&Page::of_parts([answer, quiz_page::answered_follow_up(question)]));
        let (id, level) = (&question.id, question.level.name());
        Ok(format!(
            "<p id=\"{id}\"></p>\n\n**{}** <small>{level}{mark}</small>\n\n<details>\n<summary>A model answer</summary>\n\n{answer}\n\n</details>\n\n",
            question.question
        ))
    };
    WrittenQuestion::all().iter().filter(|question| question.group == group).map(section).collect()
}

/// Output that is typed into a page goes out of date unseen.
fn refuse_typed_output(content: &str) -> Result<()> {
    let mut events = Parser::new(content);
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event
            && let Some(Event::Text(code)) = events.next()
            && !code.starts_with("{{#")
        {
            let is_output = language.starts_with("json")
                || ["Plan: ", "Error: ", "(known after apply)", " is replaced"]
                    .iter()
                    .any(|sign| code.contains(sign));
            let start = code.lines().next().unwrap_or_default();
            ensure!(
                !is_output,
                "the block that starts `{start}` is typed output. Capture it from a lab or an example"
            );
        }
    }
    Ok(())
}
