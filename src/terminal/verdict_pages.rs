//! All that can be read at a verdict. It borrows nothing, so that it can be read again later.

use std::sync::Arc;

use anyhow::Result;
use crossterm::event::KeyCode;

use super::pane::Pane;
use super::screen::{Header, Screen};
use crate::runner::{GradedStep, Premise, Scene};
use crate::view::{Length, Page, Sides, glossary, objects_in_question, scene_page, sides, verdict_page};

pub struct VerdictPages {
    report: (Page, Sides),
    question: (Page, Option<Sides>),
    output: Page,
    output_name: &'static str,
    /// A long plan opens at this address, which was asked about.
    address: Option<String>,
    evidence: Page,
    /// What "What if?" starts from. A recording has none.
    premise: Option<Arc<Premise>>,
}

impl VerdictPages {
    pub fn new(graded: &GradedStep, scene: &Scene, story: &str) -> Self {
        Self {
            report: (verdict_page::report(graded, Length::Brief), sides::of_verdict(graded)),
            question: (scene_page::scene(story, scene), sides::of_scene(story, scene)),
            output: verdict_page::output(&graded.observation, Length::Whole),
            output_name: if graded.observation.planned().is_some() { "plan" } else { "output" },
            address: objects_in_question(graded).first().filter(|_| graded.is_long).map(ToString::to_string),
            evidence: verdict_page::what_decided(graded),
            premise: scene.premise.clone(),
        }
    }

    pub fn report(&self) -> Pane {
        let mut pane = Pane::divided(self.report.0.clone(), Some(self.report.1.clone()));
        pane.beside.iter_mut().for_each(|output| self.point_to_address(output));
        pane
    }

    pub fn keys(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let what_if = self.premise.is_some().then_some(("w", "what if"));
        what_if.into_iter().chain([("p", self.output_name), ("j", "JSON"), ("v", "question")])
    }

    /// Shows the page that the key stands for, or searches the report.
    pub fn show(&self, screen: &Screen, header: &Header, report: &mut Pane, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Char('p') => {
                let mut pane = Pane::new(self.output.clone());
                self.point_to_address(&mut pane);
                screen.browse_in(header, &mut pane)
            }
            KeyCode::Char('w') => super::what_if::from_step(screen, header, self.premise.as_ref()),
            KeyCode::Char('j') => screen.browse(header, self.evidence.clone()),
            KeyCode::Char('v') => {
                screen.browse_in(header, &mut Pane::divided(self.question.0.clone(), self.question.1.clone()))
            }
            KeyCode::Char('?') => screen.browse(header, glossary::page(None)),
            _ if super::is_plain() => Ok(()),
            key => screen.navigate(header, report, key).map(drop),
        }
    }

    fn point_to_address(&self, pane: &mut Pane) {
        if let Some(address) = &self.address {
            pane.point_to(pane.find(|line| line.answer() == Some(address)).pop());
        }
    }
}
