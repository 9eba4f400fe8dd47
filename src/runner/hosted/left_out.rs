//! Which hands-on steps a class cannot do in the browser.

use super::file_names;
use crate::lab::{SetupEvent, Task, TaskKind};
use crate::runner::CheckedLab;
use crate::terraform::config::check_contained;
use crate::text::Files;
use crate::workspace::is_saved_plan;

/// Why a hands-on step cannot be hosted, such as "it needs a provisioner". `None` for any other step.
pub fn left_out(checked: &CheckedLab, step: usize) -> Option<String> {
    let (lab, task) = (&checked.lab, checked.lab.steps[step].task()?);
    let before = || lab.steps[..=step].iter().flat_map(|step| &step.setup).map(|setup| &setup.event);
    let in_trials = || {
        let trials = task.trials.iter();
        trials.flat_map(|trial| trial.setup.iter().map(|setup| &setup.event).chain(&trial.base))
    };
    let start = before().filter_map(files_of).next_back().unwrap_or(&lab.start);
    let configurations = || std::iter::once(start).chain(in_trials().filter_map(files_of));
    let last_of_lock = before().rfind(|event| {
        matches!(event, SetupEvent::Hold(_) | SetupEvent::Release { .. } | SetupEvent::Crash { .. })
    });
    let needs = if needs_script(task, checked) {
        "a script, which would run commands on this computer"
    } else if lab.has_practice_backend() {
        "the network, to reach the practice backend"
    } else if last_of_lock.into_iter().chain(in_trials()).any(|event| matches!(event, SetupEvent::Hold(_))) {
        "a teammate who holds the state lock"
    } else if configurations().any(|files| checked.config(files).provisioner().is_some()) {
        "a provisioner, which would run commands on this computer"
    } else if configurations().flat_map(Files::iter).any(|(_, bytes)| is_saved_plan(bytes)) {
        "a saved plan from the pack, which could hold a provisioner"
    } else if task.kind != TaskKind::Operate && file_names::check_editable(task, &task.edit).is_err() {
        "an edit to a kind of file that learners cannot write here"
    } else {
        let changes = task.trials.iter().filter_map(|trial| trial.change.as_ref());
        let refusal = configurations().chain(changes).find_map(|files| check_contained(files).err())?;
        return Some(format!("its files are refused in a class: {}", refusal.to_string().lines().next()?));
    };
    Some(format!("it needs {needs}"))
}

fn files_of(event: &SetupEvent) -> Option<&Files> {
    if let SetupEvent::Files(files) = event { Some(files) } else { None }
}

fn needs_script(task: &Task, checked: &CheckedLab) -> bool {
    task.gate.is_some() && (task.policy().is_none() || task.supplied_script(&checked.lab).is_some())
}
