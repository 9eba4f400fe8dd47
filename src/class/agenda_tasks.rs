//! Chooses the hands-on steps that join an agenda, and says why the others cannot.

use std::fmt::{self, Display};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Agenda, Planner};
use crate::lab::Lab;
use crate::runner::CheckedLab;
use crate::runner::hosted::left_out;
use crate::text::counted;

/// What a hands-on step adds to an item's time, with its reveal.
pub const MINUTES_FOR_A_TASK: u16 = 6;

/// A hands-on step of one of the agenda's labs, which the class does not have.
#[derive(Clone, Serialize, Deserialize)]
pub struct LeftOut {
    pub lab: String,
    pub step: String,
    pub reason: String,
}

impl Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the step `{}` of `{}` is left out: {}", self.step, self.lab, self.reason)
    }
}

impl Agenda {
    pub fn is_task(&self, stop: usize) -> bool {
        self.stops.get(stop).is_some_and(|stop| stop.is_hands_on)
    }

    pub fn has_tasks(&self) -> bool {
        self.stops.iter().any(|stop| stop.is_hands_on)
    }

    /// What the instructor is told of the hands-on steps, each time that the host starts.
    pub fn task_notes(&self) -> Vec<String> {
        let timed = self.steps().filter(|stop| self.is_task(*stop) && self.item_of(*stop).minutes.is_some());
        let time = Some(timed.count()).filter(|count| *count > 0).map(|count| {
            let (steps, minutes) = (counted(count, "hands-on step"), self.minutes_before(self.items.len()));
            format!("with its {steps}, this agenda takes about {minutes} minutes")
        });
        self.left_out.iter().map(ToString::to_string).chain(time).collect()
    }
}

impl Planner<'_> {
    /// The steps of a lab that a class has. `listed` are those that the agenda names, if it names any.
    ///
    /// A hands-on step goes with the question before it, since its story goes on from there.
    pub(super) fn choose_steps(&mut self, lab: &Arc<Lab>, listed: &[usize]) -> Result<Vec<usize>> {
        let is_task = |step: &usize| lab.steps[*step].task().is_some();
        if !self.is_hands_on || lab.predictions().len() == lab.steps.len() {
            return Ok(if listed.is_empty() { lab.predictions() } else { listed.to_vec() });
        }
        let (checked, questions) = (CheckedLab::new(lab.clone())?, lab.predictions());
        let names_tasks = listed.iter().any(is_task);
        let mut chosen = Vec::new();
        for step in 0..lab.steps.len() {
            let question = questions.iter().rfind(|own| **own < step).or(questions.first());
            let follows = is_task(&step) && !names_tasks && question.is_some_and(|own| listed.contains(own));
            let reason = if listed.is_empty() || listed.contains(&step) || follows {
                left_out(&checked, step)
            } else if names_tasks {
                Some("the agenda does not list it".to_owned())
            } else {
                Some("the agenda leaves out the question that it goes with".to_owned())
            };
            let name = &lab.steps[step].name;
            let is_named =
                self.agenda.left_out.iter().any(|other| other.lab == lab.id && other.step == *name);
            match reason {
                None => chosen.push(step),
                Some(reason) if is_task(&step) && !is_named => {
                    self.agenda.left_out.push(LeftOut { lab: lab.id.clone(), step: name.clone(), reason });
                }
                Some(_) => {}
            }
        }
        Ok(chosen)
    }
}
