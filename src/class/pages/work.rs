//! A hands-on step on a learner's page: a frame that never changes, and the view that `work.js` puts in it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::{ClassView, button, request};
use crate::class::event::Act;
use crate::class::keys;
use crate::class::state::Phase;
use crate::class::work::{Activity, Desk, DeskState, PreparedTask, SavedFile};
use crate::grade::Score;
use crate::terraform::plan::Product;

#[derive(Serialize)]
pub struct WorkView {
    run: String,
    revision: u64,
    /// The same for views that look the same. After its dot, it names the files and the transcript.
    tag: String,
    activity: &'static str,
    ahead: Option<usize>,
    status: String,
    is_open: bool,
    goals: Vec<Value>,
    /// By the id of their place in the frame.
    parts: BTreeMap<&'static str, String>,
    /// These two are left out for a page that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<std::sync::Arc<[SavedFile]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<Vec<Value>>,
}

fn keyed(id: &str, label: &str, key: &str) -> Markup {
    html! { button type="button" id=(id) aria-keyshortcuts=(key) { (label) " " kbd aria-hidden="true" { (key) } } }
}

pub(super) fn frame(stop: usize, task: &PreparedTask) -> Markup {
    let (html, edit) = (&task.html, &task.hosted.task().edit);
    html! {
        div #work data-stop=(stop) data-edit=(edit) {
            section #task-pane aria-label="The task" tabindex="0" {
                (html.story) (html.setting)
                @for id in ["work-result", "work-plan", "work-help", "work-why", "work-onward"] { div id=(id) tabindex="-1" {} }
            }
            section #desk aria-label="Your work" {
                div.file-bar {
                    div #file-tabs role="group" aria-label="Files" {}
                    @if task.hosted.task().gate.is_none() { button #new-file type="button" { "New file" } }
                    button #delete-file type="button" hidden { "Delete" }
                }
                p #read-only hidden { "You can read this file, but you cannot edit it." }
                div #conflict role="alert" hidden {
                    p { code #conflict-path {} " has changed on the host since you began to edit it, in another tab or by a command." }
                    details { summary { "The saved text" } pre #conflict-text tabindex="0" {} }
                    p.work-choices {
                        button #keep-saved type="button" { "Use the saved text" }
                        button #keep-mine type="button" { "Save my text over it" }
                    }
                }
                div #editors {}
                p #work-refusal role="alert" {}
                div.work-bar {
                    button #save .primary type="button" aria-keyshortcuts="Control+S Meta+S" { "Save and check" }
                    @if html.has_plan { (keyed("show-plan", "Plan", "p")) }
                    (keyed("reset", "Reset", "r"))
                    p #work-status role="status" { "Opening your work…" }
                }
                p #editor-keys .faint { "Ctrl-S saves. Tab indents. To leave the editor, press Escape and then Tab." }
                @if task.hosted.takes_commands() { (command_line(task.hosted.product())) }
            }
        }
    }
}

fn command_line(product: Product) -> Markup {
    let engine = product.program();
    let advice = format!(
        "Run {engine} and planlab cloud commands here. This is not a full shell. Your files are saved before each command, and ↑ brings back an earlier one."
    );
    html! {
        div #transcript role="log" aria-label="Commands and their output" tabindex="0" translate="no" data-empty=(advice) {}
        form.work-bar {
            label for="command" { "Command" }
            input #command autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"
                enterkeyhint="go" placeholder={ (engine) " plan" };
            button #run { "Run" }
        }
    }
}

fn status(activity: Activity, state: &DeskState) -> (&'static str, String) {
    let score = Score::of(&*state.verdict.marks);
    let idle = match &state.verdict.judgement {
        _ if state.history.last().is_some_and(|last| last.asks) => {
            "The command is waiting for your answer.".to_owned()
        }
        judged if judged.is_met() => "✓ Every goal is met.".to_owned(),
        judged if judged.obstacle.is_some() => "Saved, but it has an error. Read it under Goals.".to_owned(),
        judged if judged.is_untouched => "Nothing has changed yet.".to_owned(),
        _ => format!("Saved. {score} goals met."),
    };
    match activity {
        Activity::Idle => ("idle", idle),
        Activity::Waiting { ahead } => ("waiting", format!("Saved. Waiting ({ahead} ahead)…")),
        Activity::Running => ("running", "Running…".to_owned()),
        Activity::Checking => ("checking", "Saved. Checking…".to_owned()),
        Activity::Failed => ("failed", "Saved, but the check did not finish. Save to try again.".to_owned()),
    }
}

fn transcript(state: &DeskState) -> Vec<Value> {
    let done = (state.history.iter())
        .map(|past| json!({"line": past.line, "output": past.output, "exit_code": past.exit_code}));
    done.chain(state.typed.iter().map(|(_, line)| json!({"line": line, "output": null, "exit_code": null})))
        .collect()
}

impl ClassView<'_> {
    /// `None` if the page that has the tag `known` is up to date.
    pub fn work(
        &self,
        desk: &Desk,
        state: &DeskState,
        activity: Activity,
        ((run, revision), known): ((&str, u64), &str),
    ) -> Option<WorkView> {
        let (class, html, Desk { learner, stop, .. }) = (self.class, &desk.task.html, desk);
        let (hints, is_revealed) =
            (class.hints_shown(*stop, *learner), class.polls[*stop].phase == Phase::Revealed);
        let tally = is_revealed.then(|| self.goal_counts(*stop, &desk.task));
        let is_done = class.has_answered(*stop, *learner);
        let looks = format!("{} {activity:?} {hints} {tally:?} {is_done} {}", state.revision, class.is_ended);
        let contents = format!(".{}-{}", &run[..8], state.contents);
        let tag = format!("{}{contents}", &keys::digest(&looks)[..16]);
        if tag == known {
            return None;
        }
        let is_explained = is_revealed || state.verdict.judgement.is_met();
        let why = html! {
            @if is_explained && !html.why.0.is_empty() { h2 { "Why" } (html.why) }
            @if is_revealed { h2 { "How the room did" } (self.goal_tally(*stop, &desk.task)) }
            @if let Some(recap) = html.recap.as_ref().filter(|_| is_explained) { h2 { "To remember" } (recap) }
        };
        let parts = [
            ("work-result", state.verdict.html.clone()),
            ("work-plan", state.extra.clone().unwrap_or_default()),
            ("work-help", html! { @for hint in html.hints.iter().take(hints) { (hint) } }),
            ("work-why", why),
            ("work-onward", self.work_buttons(desk, state, hints)),
        ];
        let goals = desk.task.hosted.task().goals.iter().zip(&*state.verdict.marks);
        let ((name, status), has_contents) = (status(activity, state), known.ends_with(&contents));
        Some(WorkView {
            run: run.to_owned(),
            revision,
            tag,
            activity: name,
            ahead: if let Activity::Waiting { ahead } = activity { Some(ahead) } else { None },
            status: if class.is_ended { "The class has ended.".to_owned() } else { status },
            is_open: !class.is_ended,
            goals: goals.map(|(goal, mark)| json!({"name": goal.name, "met": mark.correct})).collect(),
            parts: parts.into_iter().map(|(id, part)| (id, part.into_string())).collect(),
            files: (!has_contents).then(|| state.files.clone()),
            transcript: (!has_contents).then(|| transcript(state)),
        })
    }

    fn work_buttons(
        &self,
        &Desk { learner, stop, ref task, .. }: &Desk,
        state: &DeskState,
        hints: usize,
    ) -> Markup {
        let class = self.class;
        if class.is_live() || class.is_ended || !class.learners.contains_key(&learner) {
            return html! {};
        }
        html! {
            @if hints < task.html.hints.len() && !state.verdict.judgement.is_met() {
                (button("hint", "Show a hint", &Act::Hints { stop, count: hints + 1 }))
            }
            @if class.has_answered(stop, learner) { (self.onward(learner, stop)) }
            @else {
                button #skip type="button" data-send=(request(&Act::Skip { stop }))
                    data-confirm="Skip this step? Its goals count as they are now. You can come back and finish it." { "Skip this step" }
            }
        }
    }
}
