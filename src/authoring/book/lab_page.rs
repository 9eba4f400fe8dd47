//! One lab as a page of Markdown: its lesson, its captures, and its answers behind a fold.
//!
//! The scripts in `book/play` find their way by the classes given here, and make the page playable.

use anyhow::{Context, Result};
use maud::{PreEscaped, html};

use super::Captures;
use super::marking::Marking;
use crate::grade::Rule;
use crate::lab::{Activity, Lab, Prose, Step, Task};
use crate::terraform::plan::Release;
use crate::text::{Files, one_of};

const LONGEST_UNFOLDED: usize = 100;
const INSTALLING: &str = "[Install planlab](../installing.md) to play the labs on your own engine. You can then also do \
    the hands-on steps, edit any configuration to see its real plan, and practise with new questions on what you got wrong.";

pub fn lab_page(lab: &Lab, next: Option<&Lab>, captures: &Captures) -> Result<String> {
    let release = captures.release(&lab.id)?;
    let mut blocks =
        vec![format!("# {}", lab.title), format!("To play it on your own engine: `planlab run {}`", lab.id)];
    if lab.depends_on_release() {
        blocks.push(format!(
            "These answers are those of {release}. [Other engines differ](../terraform-and-opentofu.md)."
        ));
    }
    if let Some(rules) = lab.steps.iter().find_map(policy) {
        let rules = rules.iter().map(|rule| format!("- `{}`: {}.\n", rule.name, rule.text));
        blocks.push(format!("The team's review rules:\n\n{}", rules.collect::<String>()));
    }
    for (number, step) in (1..).zip(&lab.steps) {
        let page =
            StepPage { lab, step, captures, prose: lab.prose(step, Some(&release)), release: &release };
        let mut body = vec![page.prose.story.to_owned()];
        body.extend(step.task().map_or_else(|| page.prediction(), |task| page.hands_on(task))?);
        blocks.extend([format!("## Step {number} {{#{}}}", step.name), marked("lab-step", &body)]);
    }
    blocks.extend(["## To remember".to_owned(), marked("lab-recap", &[lab.recap(&release).to_owned()])]);
    let next = next.map(|next| format!("[Next lab: {}]({}.md)", next.topic_or_title(), next.id));
    blocks.push(marked("lab-end", &[marked("lab-next", next.as_slice()), INSTALLING.to_owned()]));
    Ok(joined(&blocks) + "\n")
}

fn policy(step: &Step) -> Option<&[Rule]> {
    let Activity::Predict(prediction) = &step.activity else { return None };
    Some(&prediction.review.as_ref()?.policy)
}

struct StepPage<'a> {
    lab: &'a Lab,
    step: &'a Step,
    captures: &'a Captures,
    prose: Prose<'a>,
    release: &'a Release,
}

impl StepPage<'_> {
    fn prediction(&self) -> Result<Vec<String>> {
        let corrections = self.prose.corrections.iter().map(|correction| {
            let answers = correction
                .answers
                .iter()
                .map(|answer| format!("`{}`", correction.topic.kind().label(answer)));
            format!("**{}: not {}.** {}", correction.topic.caption(), one_of(answers), correction.text)
        });
        let explanation = [self.prose.why.to_owned(), self.code("causes", "plan")?, self.output("output")?];
        let answer = [
            self.required("answers")?,
            marked("lab-reveal", &[marked("lab-source", &[self.source()]), joined(&explanation)]),
            fold("If you answered otherwise", &corrections.collect::<Vec<_>>()),
            marked("lab-reveal", &[fold("What decided it", &[self.code("evidence", "text")?])]),
        ];
        let questions = marked("lab-questions", &[self.required("questions")?]);
        let scene = [self.code("scene", "diff")?, self.output("shown")?, questions];
        // A fold of their own, beside the answer's, would show that the step has follow-up questions.
        let answer = match self.part("follow-ups")?.filter(|questions| !questions.is_empty()) {
            Some(questions) => vec![
                "Before the answer, there is a follow-up question.".to_owned(),
                questions,
                fold("All the answers", &answer),
            ],
            None => answer.into(),
        };
        let marks = Marking::of_capture(&self.required("marks")?)?.into_page_data()?;
        let marks = html! { script type="application/json" { (PreEscaped(marks)) } };
        let answer = marked("lab-answer", &[fold("Answer", &answer)]);
        Ok(scene.into_iter().chain([self.hints(), answer, marks.into_string()]).collect())
    }

    fn source(&self) -> String {
        if self.step.is_recorded() {
            return "This result comes from a recorded plan, which was marked when this book was built. \
                The first line above the plan names its engine. No engine runs in your browser."
                .to_owned();
        }
        format!(
            "This result comes from a run of {} that was made when this book was built. No engine runs in your browser.",
            self.release
        )
    }

    fn hands_on(&self, task: &Task) -> Result<Vec<String>> {
        let rulings = self.part("rulings")?.unwrap_or_default();
        let rulings =
            rulings.lines().map(|ruling| format!(": *{ruling}*")).chain(std::iter::repeat(String::new()));
        let goals = task.goals.iter().zip(rulings).map(|(goal, ruling)| format!("- {}{ruling}\n", goal.text));
        let lead = if task.policy().is_some() { "How it does so far:" } else { "Your goals:" };

        let sample_fixes = self.lab.sample_fixes(task, Some(self.release));
        let solution = sample_fixes.iter().find(|fix| fix.is_solution()).context("it has no solution")?;
        let (start, files) = match &task.gate {
            Some(gate) => (listing(&gate.starter)?, listing(&solution.files)?),
            None => (self.code("scene", "diff")?, self.code("edits", "diff")?),
        };
        let script = solution.script.iter().map(|script| {
            let lines: Vec<&str> = script.text.lines().filter(|line| !line.starts_with("#!")).collect();
            fenced("sh", &lines.join("\n"))
        });
        let answer: Vec<String> =
            [files].into_iter().chain(script).chain([self.prose.why.to_owned()]).collect();
        let needs = format!(
            "**This step is hands-on, so it needs [planlab](../installing.md):** `planlab run {} --step {}`. \
             Here you can think of a solution, and compare it with the one below.",
            self.lab.id, self.step.name
        );
        Ok(vec![
            marked("lab-notice", &[needs]),
            start,
            format!("**{lead}**"),
            goals.collect(),
            fold("Those plans, in brief", &[self.code("plans", "text")?]),
            self.hints(),
            fold("One solution", &answer),
        ])
    }

    fn hints(&self) -> String {
        fold("Hint", &self.prose.hints.iter().map(ToString::to_string).collect::<Vec<_>>())
    }

    fn part(&self, part: &str) -> Result<Option<String>> {
        self.captures.part(&self.lab.id, &self.step.name, part)
    }

    fn required(&self, part: &str) -> Result<String> {
        self.part(part)?.with_context(|| {
            format!("the step `{}` has not been captured. Capture the book again", self.step.name)
        })
    }

    /// A plan of real size is folded, so that the question stays close to the story.
    fn output(&self, part: &str) -> Result<String> {
        let text = self.code(part, "plan")?;
        let is_long = text.lines().count() > LONGEST_UNFOLDED;
        Ok(if is_long { marked("lab-long", &[fold("The whole output", &[text])]) } else { text })
    }

    fn code(&self, part: &str, language: &str) -> Result<String> {
        Ok(self.part(part)?.map(|text| fenced(language, &text)).unwrap_or_default())
    }
}

fn listing(files: &Files) -> Result<String> {
    let block = |(path, text): (&str, String)| fenced(path.rsplit('.').next().unwrap_or_default(), &text);
    Ok(joined(&files.texts()?.into_iter().map(block).collect::<Vec<_>>()))
}

fn fenced(language: &str, text: &str) -> String {
    format!("````{language}\n{}\n````", text.trim_matches('\n'))
}

fn fold(title: &str, blocks: &[String]) -> String {
    match joined(blocks) {
        inside if inside.is_empty() => inside,
        inside => format!("<details>\n<summary>{title}</summary>\n\n{inside}\n\n</details>"),
    }
}

fn marked(class: &str, blocks: &[String]) -> String {
    format!("<div class=\"{class}\">\n\n{}\n\n</div>", joined(blocks))
}

fn joined(blocks: &[String]) -> String {
    blocks
        .iter()
        .map(|block| block.trim_end())
        .filter(|block| !block.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}
