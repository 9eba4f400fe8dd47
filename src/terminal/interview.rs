//! A quiz at the terminal: every question with no feedback, and then a review of every answer.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::KeyCode;

use super::answer_sheet::{AnswerSheet, SheetRequest};
use super::pane::Pane;
use super::screen::{Header, Screen, TimeUp};
use super::verdict_screen::{AfterVerdict, VerdictScreen};
use super::{Next, quiz_screens};
use crate::engine::Engine;
use crate::learning::progress::{Entered, Log};
use crate::learning::quiz::{Paper, PaperItem, QuizResponse};
use crate::runner::{CheckedLab, GradedStep, Runner};
use crate::text::counted;
use crate::view::{Line, Page, Tone, quiz_page};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    Open,
    Ended,
    TimedOut,
}

/// Which answers the candidate goes through after the round.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Review {
    Everything,
    Written,
    Nothing,
}

/// Holds a quiz on a screen of its own.
pub fn hold_alone(
    paper: &Paper,
    engine: &Engine,
    log: &mut Log,
    limit: Option<Duration>,
) -> Result<Option<(Vec<QuizResponse>, bool)>> {
    hold(&Screen::enter()?, paper, engine, log, limit)
}

/// Returns the responses and whether time ran out, or `None` if the round was never begun.
pub fn hold(
    screen: &Screen,
    paper: &Paper,
    engine: &Engine,
    log: &mut Log,
    limit: Option<Duration>,
) -> Result<Option<(Vec<QuizResponse>, bool)>> {
    let generated = paper.items.iter().filter_map(|item| {
        if let PaperItem::Generated(drill) = item { Some(CheckedLab::new(drill.lab.clone())) } else { None }
    });
    let mut runners = Runner::one_ahead(generated.collect::<Result<_>>()?, engine).peekable();
    runners.peek();
    let header = |stage: &str, position: String| Header {
        title: format!("{stage} · {} interview", paper.level.name()),
        position,
    };
    let position = |index: usize| format!("{} of {}", index + 1, paper.items.len());
    if screen.ask_next(
        &header("Quiz", String::new()),
        quiz_page::briefing(paper, limit),
        ["begin", "quit"],
    )? == Next::Quit
    {
        return Ok(None);
    }

    screen.set_deadline(limit.map(|limit| Instant::now() + limit));
    let (mut round, mut responses) = (Round::Open, Vec::new());
    for (index, item) in paper.items.iter().enumerate() {
        let header = &header("Quiz", position(index));
        let mut asked_at = Instant::now();
        let response = match item {
            PaperItem::Written(question) => {
                let mut notes = String::new();
                round = round.after(screen, header, || {
                    quiz_screens::take_notes(screen, header, question, &mut notes)
                })?;
                QuizResponse::Spoken { question, notes, rating: None }
            }
            PaperItem::Generated(drill) => {
                let (scene, seen) = runners.next().context("a question has no runner")?.first_step()?;
                asked_at = Instant::now();
                let mut sheet = AnswerSheet::for_exam(drill.lab.first_story(), &scene);
                round = round.after(screen, header, || {
                    Ok(if let SheetRequest::Submit(_) = sheet.fill(screen, header)? {
                        Next::Continue
                    } else {
                        Next::Quit
                    })
                })?;
                let graded =
                    GradedStep::judge(&drill.lab, &engine.release, &scene, &sheet.into_answers(), seen);
                QuizResponse::Graded { lab: drill.lab.clone(), scene: scene.into(), graded }
            }
        };
        response.record(log, &engine.release, Entered::AtTheTerminal(asked_at.elapsed()))?;
        responses.push(response);
        if round != Round::Open {
            screen.set_deadline(None);
            screen.show_until(header, Page::of_markdown(round.ending()), "Marking", &mut || true)?;
        }
    }
    screen.set_deadline(None);

    let is_written = |response: &QuizResponse| matches!(response, QuizResponse::Spoken { .. });
    let written = responses.iter().filter(|response| is_written(response)).count();
    let wanted = choose_review(screen, &header("Quiz", String::new()), round, written)?;
    for (index, response) in responses.iter_mut().enumerate() {
        let is_wanted = wanted == Review::Everything || (wanted == Review::Written && is_written(response));
        if is_wanted && review(screen, &header("Review", position(index)), response, log)? == Next::Quit {
            break;
        }
    }
    Ok(Some((responses, round == Round::TimedOut)))
}

impl Round {
    /// Puts one question, if the round is still open.
    fn after(self, screen: &Screen, header: &Header, mut ask: impl FnMut() -> Result<Next>) -> Result<Self> {
        let mut put = || {
            while self == Self::Open && ask()? == Next::Quit {
                let page =
                    Page::of_markdown("End the round now? What you have not answered counts as wrong.");
                if screen.ask_next(header, page, ["go back to the question", "end the round"])? == Next::Quit
                {
                    return Ok(Self::Ended);
                }
            }
            Ok(self)
        };
        put().or_else(|error: anyhow::Error| error.downcast::<TimeUp>().map(|_| Self::TimedOut))
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Open => "**That was the last question.**",
            Self::Ended => "**The round is over.**",
            Self::TimedOut => "**Time is up.** What you had answered is kept, and the rest counts as wrong.",
        }
    }
}

fn choose_review(screen: &Screen, header: &Header, round: Round, written: usize) -> Result<Review> {
    let mut page = Page::of_markdown(round.ending());
    let mut keys = vec![("Enter", "review every answer"), ("q", "go straight to the report")];
    if written > 0 {
        keys.insert(1, ("w", "only the written"));
        let warning = format!(
            "You have {} to rate in the review. If you go straight to the report, written answers are not \
             rated: they do not count in it, and are not scheduled to come back.",
            counted(written, "written answer")
        );
        page.gap().markdown(&warning, 0);
    }
    let (mut body, panel) = (Pane::new(page), Line::of_keys(keys, Tone::Plain).into());
    loop {
        match screen.read_key(header, &mut body, &panel)? {
            KeyCode::Enter => return Ok(Review::Everything),
            KeyCode::Char('w') if written > 0 => return Ok(Review::Written),
            KeyCode::Char('q') => return Ok(Review::Nothing),
            _ => {}
        }
    }
}

fn review(screen: &Screen, header: &Header, response: &mut QuizResponse, log: &mut Log) -> Result<Next> {
    match response {
        QuizResponse::Graded { lab, scene, graded } => {
            let verdict = VerdictScreen { graded, scene, story: lab.first_story(), is_final: true };
            let goes_on = matches!(verdict.read(screen, header)?, AfterVerdict::Next);
            Ok(if goes_on { Next::Continue } else { Next::Quit })
        }
        QuizResponse::Spoken { question, notes, rating } => {
            let (given, next) = quiz_screens::go_over(screen, header, (question, notes), log, "report")?;
            *rating = given;
            Ok(next)
        }
    }
}
