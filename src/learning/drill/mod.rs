//! Makes up labs from a seed. Nothing here knows what a plan will do: the engine answers, as ever.

mod chooser;
mod compose;
mod dice;
mod draft;
mod fit;
mod folder;
mod hcl;
mod questions;
mod recipe;
mod review;
mod round;
mod script;
mod serve;
mod shape;
mod stack;
mod story;
mod themes;
mod twists;

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;

pub use chooser::DrillChooser;
pub use dice::{Dice, fresh_seed};
pub use recipe::{Difficulty, Recipe};
pub use round::{DrillOptions, reviews};
pub use serve::{Selection, USUAL_DRILLS, USUAL_REVIEWS};

use crate::lab::{GENERATED, Lab};
use crate::learning::progress::{Met, MissedStep};
use crate::text::Files;

pub struct Drill {
    pub recipe: Recipe,
    pub lab: Arc<Lab>,
    /// The same for scenarios that differ only in names and literals.
    pub shape: String,
    /// How the errors start that it is about.
    pub errors: Vec<&'static str>,
    /// `Some` if it is one edit and one plan, with the built-in provider.
    pub folders: Option<DrillFolders>,
    /// The missed steps that it is a new variant of.
    pub stands_for: Vec<MissedStep>,
}

pub struct DrillFolders {
    pub before: Files,
    pub after: Files,
    pub flags: Vec<String>,
}

impl Drill {
    pub fn generate(recipe: Recipe) -> Result<Self> {
        if recipe.review {
            return Self::of_review(recipe);
        }
        let mut draft = compose::compose(&recipe)
            .with_context(|| format!("`{recipe}` makes no scenario. Try another seed"))?;
        let asks = questions::choose(&mut draft);
        Self::of_draft(recipe, draft, &asks)
    }

    /// `None` if the recipe makes a scenario with a concept or an action that the learner has not met.
    pub fn generate_within(recipe: Recipe, met: &Met) -> Result<Option<Self>> {
        let Some(mut draft) = compose::compose(&recipe) else { return Ok(None) };
        let mut asks = questions::choose(&mut draft);
        if !fit::fits(&draft, &asks, met) {
            return Ok(None);
        }
        fit::trim_choices(&mut asks, met);
        Self::of_draft(recipe, draft, &asks).map(Some)
    }

    fn of_draft(recipe: Recipe, draft: draft::Draft, asks: &[Value]) -> Result<Self> {
        let [before, after] = draft.files();
        let folder = folder::write(&draft, [&before, &after], asks);

        let script = &draft.script;
        let events = script.history.iter().chain(&script.sequel).filter_map(|entry| {
            ["run", "cloud", "hold", "remove"].iter().find_map(|key| entry[key].as_str())
        });
        let commands: Vec<&str> =
            events.chain(script.plan_flags.iter().chain(&script.commands).map(String::as_str)).collect();
        let shape = shape::of(&[text_of(&before), text_of(&after), commands.join("\n")]);
        let lab = load(&recipe, &shape, &folder)?;

        let is_plain = !draft.is_in_cloud()
            && !script.starts_empty
            && script.announced.is_none()
            && commands.len() == script.plan_flags.len();
        // `try` adds that flag itself.
        let flags = script.plan_flags.iter().filter(|flag| *flag != "-detailed-exitcode").cloned().collect();
        let folders = is_plain.then_some(DrillFolders { before, after, flags });
        Ok(Self { recipe, lab, shape, errors: draft.script.errors, folders, stands_for: Vec::new() })
    }

    fn of_review(recipe: Recipe) -> Result<Self> {
        let review = review::generate(recipe.seed)
            .with_context(|| format!("`{recipe}` makes no pull request. Try another seed"))?;
        let shape = shape::digest(&review.outline);
        let lab = load(&recipe, &shape, &review.folder)?;
        Ok(Self { recipe, lab, shape, errors: Vec::new(), folders: None, stands_for: Vec::new() })
    }
}

/// Whether a generated lab is a pull request of real size.
pub fn is_real_size_review(lab: &Lab) -> bool {
    lab.steps[0].name == review::STEP
}

fn load(recipe: &Recipe, shape: &str, folder: &Files) -> Result<Arc<Lab>> {
    let id = format!("{GENERATED}{shape}/{}", shape::digest(&text_of(folder)));
    let mut lab = Lab::of_files(&id, folder).with_context(|| format!("`{recipe}` makes a broken lab"))?;
    "Drill".clone_into(&mut lab.track_title);
    Ok(Arc::new(lab))
}

/// The root module comes first, whatever the others are called.
fn text_of(files: &Files) -> String {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|(path, _)| *path != "main.tf");
    files.into_iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grade::Concept;

    #[test]
    fn any_seed_makes_a_lab_that_loads() {
        let options = DrillOptions { seed: 1, difficulty: None, concepts: Vec::new() };
        for recipe in options.seeded().take(2000) {
            let drill = Drill::generate(recipe).unwrap();
            assert!(drill.folders.iter().flat_map(|folders| &folders.flags).all(|flag| !flag.contains(' ')));
        }
    }

    #[test]
    fn a_concept_that_has_to_be_named_makes_varied_labs_and_joins_no_other() {
        for concept in Concept::all().filter(|concept| twists::is_only_by_name(*concept)) {
            let generate = |seed, concepts| {
                Drill::generate(Recipe { seed, difficulty: Difficulty::Hard, concepts, review: false })
                    .unwrap()
            };
            let shapes: HashSet<String> = (0..100).map(|seed| generate(seed, vec![concept]).shape).collect();
            assert!(shapes.len() >= 15, "{concept}: {}", shapes.len());
            for seed in 0..10 {
                let [alone, joined] = [vec![Concept::Count], vec![Concept::Count, concept]];
                assert_eq!(generate(seed, alone).lab.id, generate(seed, joined).lab.id);
            }
        }
    }

    #[test]
    fn any_seed_makes_a_review_that_loads() {
        let drills = reviews(1).take(200).map(|recipe| Drill::generate(recipe).unwrap());
        let shapes: Vec<String> =
            drills.filter(|drill| is_real_size_review(&drill.lab)).map(|drill| drill.shape).collect();
        assert!(shapes.iter().collect::<HashSet<_>>().len() >= 195);
    }
}
