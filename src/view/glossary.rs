//! The page behind `?`.

use super::Page;
use super::page::Section;
use crate::grade::Question;

#[rustfmt::skip]
const TERMS: &[(&str, &str)] = &[
    ("configuration", "all the .tf files in a folder. They declare what should exist"),
    ("resource", "a block that declares something for Terraform to manage, such as a server"),
    ("object", "the real thing that a resource stands for"),
    ("terraform_data", "a built-in resource that exists only in state. A change to its input updates it. A change to its triggers_replace replaces it. After an apply, its output is a copy of its input"),
    ("argument", "a setting that you write in a block, such as input"),
    ("attribute", "any value of an object: its arguments, and values that the provider sets, such as id"),
    ("meta-argument", "an argument that Terraform handles itself, in any resource: count, for_each, depends_on, lifecycle"),
    ("reference", "an expression that uses another block's value, such as terraform_data.server.id"),
    ("null", "no value. An argument that you do not set is null, unless the provider gives it a value"),
    ("unknown", "not known until the apply. A plan prints it as (known after apply)"),
    ("variable", "a named value, used as var.NAME. A default, a file, an environment variable or a flag sets it"),
    ("lifecycle", "a block of meta-arguments that change how a resource is created, updated and destroyed"),
    ("provider", "the plug-in that manages a kind of resource, such as the AWS provider"),
    ("address", "a resource's type and name, with any module and instance key, such as terraform_data.server"),
    ("state", "Terraform's record of the objects that it manages. Here it is the file terraform.tfstate"),
    ("backend", "the place where state is stored, such as a local file or an S3 bucket"),
    ("plan", "a list of the changes that would make the real objects match your configuration"),
    ("apply", "makes the changes in a plan, and writes the result to state"),
    ("saved plan", "a plan that is written to a file with -out, to be applied later"),
    ("serial", "a number in state that increases each time state changes"),
    ("lineage", "an id that a state gets when it is first written, and then keeps"),
    ("refresh", "the part of a plan in which the provider reads each object that is in state"),
    ("drift", "a difference between a real object and its record in state"),
    ("data source", "a data block. It reads information, and does not manage an object"),
    ("console", "the place where people change a cloud by hand, without Terraform"),
    ("practice cloud", "planlab's small simulated cloud, for the cloud_ resources. `planlab cloud` is its console"),
    ("pipeline", "a CI job that runs Terraform automatically"),
    ("gate", "a check in a pipeline that reads a plan, and passes or blocks it"),
    ("engine", "the Terraform or OpenTofu program that grades your answers"),
];

const KEYS: &[(&str, &str)] = &[
    ("↑ ↓ Space", "scroll"),
    ("← →", "go to another question, to change its answer"),
    ("Enter", "pick from a list; on the last page, submit"),
    ("v", "view the files and state in full"),
    ("Tab", "in a pull request, switch between its description, its diff and its plan"),
    ("/", "search the pull request"),
    ("[ ]", "jump to the previous or the next resource in the plan, or file in the diff"),
    ("p", "in a pull request, go to the plan. There, view it with nothing left out"),
    ("s", "open a shell in a copy of this step's folder"),
    ("w", "after your answer: what if? Edit a copy of the step, and see the real plan on every save"),
    ("h", "show the next hint"),
    ("q", "quit; the next start resumes at this step"),
];

const TASK_KEYS: &[(&str, &str)] = &[
    ("e", "open the file in $EDITOR, or else in nano or vi"),
    ("s", "open a shell in your folder"),
    ("v", "view your files, with your edits marked; or each plan that a gate is tested with"),
    ("p", "view the whole output of the run that checked them, or the plan that a gate got wrong"),
    ("h", "show the next hint"),
    ("r", "restart the step; planlab keeps a copy of your work"),
    ("n", "skip this step; it comes back later"),
    ("q", "quit; your work stays"),
];

const EDITOR_KEYS: &[(&str, &str)] = &[
    ("Ctrl-S", "save every file, and make a new plan"),
    ("Tab", "go from the editor to the plan, and back"),
    ("Page Up, Down", "scroll the plan"),
    ("Ctrl-N, Ctrl-P", "show the next or the previous file"),
    ("Ctrl-O", "open this file in your own editor"),
    ("Ctrl-K", "delete the line"),
    ("Ctrl-Z, Ctrl-Y", "undo and redo your typing"),
    ("Ctrl-← →", "move by one word"),
    ("Ctrl-↑ ↓", "move to the previous or the next empty line"),
    ("Esc", "save, and leave"),
];

const PLAN_KEYS: &[(&str, &str)] = &[
    ("↑ ↓ Space", "scroll"),
    ("a", "apply exactly the plan that is shown"),
    (
        "u",
        "undo the last apply. State and the practice cloud go back, and your files stay. Real Terraform has no undo",
    ),
    ("r", "go back to the first files and state; planlab keeps a copy of your files"),
];

pub fn what_if_page() -> Page {
    Page::of_parts([
        section("Keys", EDITOR_KEYS),
        section("Keys in the plan", PLAN_KEYS),
        section("Terms", TERMS),
    ])
}

pub fn task_page() -> Page {
    Page::of_parts([section("Keys", TASK_KEYS), section("Terms", TERMS)])
}

pub fn page(question: Option<&Question>) -> Page {
    Page::of_parts([terms(question), section("Keys", KEYS)])
}

/// What the questions' choices mean, and then Terraform's own terms.
pub fn terms<'q>(questions: impl IntoIterator<Item = &'q Question>) -> Page {
    let mut choices: Vec<(&str, &str)> = Vec::new();
    for choice in questions.into_iter().flat_map(|question| &question.choices) {
        let term = (choice.label.as_str(), choice.meaning.as_str());
        choices.extend(Some(term).filter(|term| !term.1.is_empty() && !choices.contains(term)));
    }
    Page::of_parts([section("The choices", &choices), section("Terms", TERMS)])
}

fn section(title: &str, terms: &[(&str, &str)]) -> Page {
    let mut page = Page::default();
    if !terms.is_empty() {
        let terms = terms.iter().map(|(term, meaning)| ((*term).to_owned(), (*meaning).to_owned()));
        page.markdown(&format!("**{title}**"), 0).push(Section::Terms(terms.collect()));
    }
    page
}
