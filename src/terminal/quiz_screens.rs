//! The screens for written questions.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::Next;
use super::pane::Pane;
use super::screen::{Expects, Frame, Header, Screen};
use crate::learning::progress::{Log, now};
use crate::learning::quiz::{Rating, StudyReport, WrittenQuestion};
use crate::view::{Line, Page, Tone, quiz_page};

/// Notes are a few words to judge oneself by, and have to fit in the panel.
const LONGEST_NOTES: usize = 600;
const ALOUD: &str = "Answer aloud, as you would in an interview.";

/// `Quit` is for ending the round.
pub fn take_notes(
    screen: &Screen,
    header: &Header,
    question: &WrittenQuestion,
    notes: &mut String,
) -> Result<Next> {
    let pane = &mut Pane::new(quiz_page::question(question));
    loop {
        let mut panel =
            Page::of_markdown("**Answer aloud.** If you like, type your main points, to compare afterwards.");
        panel.add(Line::new(Tone::Key, "> ").then(Tone::Plain, &*notes).then(Tone::Key, "_").hanging(2));
        panel.add(Line::of_keys([("Enter", "next"), ("Esc", "end the round")], Tone::Faint));
        match screen.read(&mut Frame { header, pane, panel: &panel, expects: Expects::Text })? {
            KeyCode::Enter => return Ok(Next::Continue),
            KeyCode::Esc => return Ok(Next::Quit),
            KeyCode::Backspace => _ = notes.pop(),
            KeyCode::Char(char) if !char.is_control() && notes.len() < LONGEST_NOTES => notes.push(char),
            _ => {}
        }
    }
}

/// Shows the model answer and logs its rating, if it gets one. Then asks the follow-up, and shows that answer.
///
/// `leave` says where `q` leads.
pub fn go_over(
    screen: &Screen,
    header: &Header,
    (question, notes): (&WrittenQuestion, &str),
    log: &mut Log,
    leave: &str,
) -> Result<(Option<Rating>, Next)> {
    let mut pane = Pane::new(quiz_page::answered(question, notes));
    // The mark in the answer can be below the last row of a small window.
    let mark = if question.not_run { format!("{} ", quiz_page::NOT_RUN) } else { String::new() };
    let mut panel = Page::of_markdown(&format!("{mark}**How many of the points did you make?**"));
    let keys = [("[a]", "all"), ("[s]", "some"), ("[n]", "none"), ("Enter", "skip rating"), ("q", leave)];
    panel.add(Line::of_keys(keys, Tone::Plain).indented(2));
    let rating = loop {
        match screen.read_key(header, &mut pane, &panel)? {
            KeyCode::Char('a') => break Some(Rating::All),
            KeyCode::Char('s') => break Some(Rating::Some),
            KeyCode::Char('n') => break Some(Rating::None),
            KeyCode::Enter => break None,
            KeyCode::Left => screen.look_back()?,
            KeyCode::Char('q') => return Ok((None, Next::Quit)),
            _ => {}
        }
    };
    if let Some(rating) = rating {
        log.rated(&question.id, rating)?;
    }
    // A follow-up often makes sense only beside its question.
    let under_question = |page| Page::of_parts([Page::of_markdown(&question.question), page]);
    let asked = Page::of_parts([quiz_page::follow_up(question), Line::new(Tone::Faint, ALOUD).into()]);
    let mut next = screen.ask_next(header, under_question(asked), ["show its answer", leave])?;
    if next == Next::Continue {
        next =
            screen.ask_next(header, under_question(quiz_page::follow_up_alone(question)), ["next", leave])?;
    }
    Ok((rating, next))
}

/// Studies on a screen of its own.
pub fn study_alone(questions: &[&'static WrittenQuestion], log: &mut Log) -> Result<StudyReport> {
    study(&Screen::enter()?, questions, log)
}

/// Asks each question, and then goes over it.
pub fn study(screen: &Screen, questions: &[&'static WrittenQuestion], log: &mut Log) -> Result<StudyReport> {
    let mut rated = Vec::new();
    for (number, question) in (1..).zip(questions) {
        let mark = quiz_page::not_run_mark(question);
        let header =
            Header { title: question.heading() + mark, position: format!("{number} of {}", questions.len()) };
        let mut page = Page::of_parts([quiz_page::question(question), Line::new(Tone::Faint, ALOUD).into()]);
        if let Some(before) = log.standing().ratings.of(&question.id, now()) {
            let due = if before.is_due() { "This one is due again." } else { "This one is not due yet." };
            let last_time = format!("{due} Last time you made {} of the points.", before.latest.word());
            page.add(Line::new(Tone::Faint, last_time));
        }
        if screen.ask_next(&header, page, ["show a model answer", "stop"])? == Next::Quit {
            break;
        }
        let (rating, next) = go_over(screen, &header, (question, ""), log, "stop")?;
        rated.extend(rating.map(|_| *question));
        if next == Next::Quit {
            break;
        }
    }
    Ok(StudyReport::new(&rated, &log.standing().ratings, now()))
}
