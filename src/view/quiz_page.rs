//! A quiz's written questions, and its briefing.

use std::time::Duration;

use super::{Length, Line, Page, Tone, verdict_page};
use crate::learning::quiz::{Paper, QuizResponse, WrittenQuestion};
use crate::text::counted;

pub const NOT_RUN: &str = "Not run by planlab.";

/// What follows a question's level in a heading. It is empty if a lab proves the answer.
pub fn not_run_mark(question: &WrittenQuestion) -> &'static str {
    if question.not_run { " · not run by planlab" } else { "" }
}

pub fn briefing(paper: &Paper, limit: Option<Duration>) -> Page {
    let clock = match limit.map(|limit| limit.as_secs()) {
        Some(seconds) => {
            format!("{}:{:02} on the clock, which starts when you begin", seconds / 60, seconds % 60)
        }
        None => "no clock".to_owned(),
    };
    let review = if paper.has_review() { ", then a pull request of real size" } else { "" };
    Page::of_markdown(&format!(
        "**{}{review}, and {clock}.**

- You predict what a command does, or review a pull request. The real engine grades those.
- You answer the written questions aloud, and rate yourself afterwards.
- There is no feedback until the end, and no going back to a question.

Most scenarios use `terraform_data`. `input` changes in place, and a change to `triggers_replace` forces \
replacement. `?` explains the other terms.",
        counted(paper.count, "question")
    ))
}

pub fn question(question: &WrittenQuestion) -> Page {
    Page::of_markdown(&format!("**{}**", question.question))
}

/// `lab` points at the question's lab, in Markdown. By default it is the command that plays it.
pub fn model_answer(question: &WrittenQuestion, lab: Option<&str>) -> Page {
    let points: Vec<String> = question.points.iter().map(|point| format!("- {point}")).collect();
    let lab = lab.map(str::to_owned).or_else(|| question.command().map(|command| format!("`{command}`")));
    let mut page = Page::of_markdown(&question.answer);
    page.gap().markdown("**An interviewer expects these points**", 0).markdown(&points.join("\n"), 0);
    page.gap().markdown(&lab.map_or_else(|| sources(question), |lab| format!("To see it happen: {lab}")), 0);
    page
}

/// For a question with no lab, in Markdown.
pub(super) fn sources(question: &WrittenQuestion) -> String {
    let links: Vec<String> = question.docs.iter().map(|url| format!("<{url}>")).collect();
    format!("**{NOT_RUN}** Checked against: {}", links.join(", "))
}

/// For a screen that shows the answer to the follow-up without the model answer.
pub fn follow_up_alone(question: &WrittenQuestion) -> Page {
    let sources = question.not_run.then(|| Page::of_markdown(&sources(question)));
    Page::of_parts([answered_follow_up(question), sources.unwrap_or_default()])
}

pub fn follow_up(question: &WrittenQuestion) -> Page {
    Page::of_markdown(&format!("**Follow-up: {}**", question.follow_up))
}

pub fn answered_follow_up(question: &WrittenQuestion) -> Page {
    Page::of_parts([follow_up(question), Page::of_markdown(&question.follow_up_answer)])
}

/// The question, the candidate's notes if they made any, and the model answer.
pub fn answered(written: &WrittenQuestion, notes: &str) -> Page {
    let notes = Some(notes.trim()).filter(|notes| !notes.is_empty());
    let notes =
        notes.map(|notes| Line::new(Tone::Faint, "Your notes: ").then(Tone::Plain, notes).hanging(2).into());
    Page::of_parts([question(written), notes.unwrap_or_default(), model_answer(written, None)])
}

/// The same with the follow-up and its answer, for paper.
pub fn whole(written: &WrittenQuestion, notes: &str) -> Page {
    Page::of_parts([answered(written, notes), answered_follow_up(written)])
}

/// Every answer, for someone who was not at the screen.
pub fn review(responses: &[QuizResponse]) -> Page {
    let mut page = Page::default();
    for (index, response) in responses.iter().enumerate() {
        page.heading(format!("── {} ──", response.step_name(index))).gap().append(match response {
            QuizResponse::Graded { graded, .. } => verdict_page::report(graded, Length::Brief),
            QuizResponse::Spoken { question, notes, .. } => whole(question, notes),
        });
    }
    page
}

/// `head`, and a section for each question.
pub(super) fn numbered(
    head: &str,
    responses: &[QuizResponse],
    section: impl Fn(&QuizResponse) -> Page,
) -> Page {
    let mut page = Page::of_markdown(head);
    for (number, response) in (1..).zip(responses) {
        let title =
            if response.is_real_size_review() { "Review".to_owned() } else { format!("Question {number}") };
        page.markdown(&format!("## {title}"), 0).append(section(response));
    }
    page
}
