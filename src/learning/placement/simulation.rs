//! The benchmark of the placement: simulated learners, who each know a given set of concepts, answer its real scenarios.
//!
//! No engine runs, because a simulated learner needs only each question's concept and its number of choices.
//! `PLANLAB_SWEEPS=full cargo test --bin planlab simulation -- --nocapture` prints the table.

use serde_json::json;

use super::{Belief, Syllabus, question_on};
use crate::grade::{Concept, Mark, Question};
use crate::lab::{Activity, Ask, Pack};
use crate::learning::drill::Dice;

const TARGET_PERCENT: usize = 85;
/// For each track: in a plain test run, and in a whole sweep.
const LEARNERS: [usize; 2] = [10, 40];
const SCENARIOS_FOR_EACH_CONCEPT: usize = 8;
/// Stands for the three numbers of a summary.
const LIKELY_SUMMARIES: usize = 8;

/// Each chance is in percent.
struct Group {
    name: &'static str,
    /// Of knowing each concept that comes after the first one that they do not know.
    beyond: usize,
    /// Of getting a question wrong although they know its concept.
    slip: usize,
    /// Of guessing, and not saying "not sure".
    guess: usize,
    has_target: bool,
}

#[rustfmt::skip]
const GROUPS: [Group; 5] = [
    Group { name: "learnt in order",               beyond: 0,  slip: 5,  guess: 50,  has_target: true },
    Group { name: "and a fifth of the rest",       beyond: 20, slip: 5,  guess: 50,  has_target: false },
    Group { name: "and half of the rest",          beyond: 50, slip: 5,  guess: 50,  has_target: false },
    Group { name: "in order, and always guesses",  beyond: 0,  slip: 5,  guess: 100, has_target: true },
    Group { name: "in order, careless, guesses",   beyond: 0,  slip: 15, guess: 100, has_target: false },
];

/// Each question's kind, concept and number of choices.
type Scenario = Vec<(&'static str, Concept, usize)>;

fn scenario(concept: Concept, syllabus: &Syllabus, dice: &mut Dice) -> Scenario {
    let lab = question_on(concept, syllabus, dice).unwrap().lab;
    let Activity::Predict(prediction) = &lab.steps[0].activity else { panic!("a drill is a prediction") };
    if prediction.review.is_some() {
        return vec![("decision", Concept::Review, 2)];
    }
    let row = |ask: &Ask| {
        let Ask::One(Question { topic, concepts, choices, .. }) = ask else {
            panic!("a drill names each question")
        };
        let choices = if choices.is_empty() { LIKELY_SUMMARIES } else { choices.len() };
        // A question with no tag is on the edit that sets the scenario off.
        (topic.kind().name(), concepts.first().copied().unwrap_or(Concept::UpdateReplace), choices)
    };
    prediction.asks.iter().map(row).collect()
}

fn answer(scenario: &Scenario, known: &[Concept], group: &Group, dice: &mut Dice) -> Vec<Mark> {
    let mark = |(kind, concept, choices): &(&str, Concept, usize)| {
        let is_known = known.contains(concept);
        let given = if is_known || dice.chance(group.guess) { "a choice" } else { "not-sure" };
        let correct = if is_known {
            !dice.chance(group.slip)
        } else {
            given != "not-sure" && dice.below(*choices) == 0
        };
        let mark = json!({"kind": kind, "subject": "", "given": given, "actual": "", "correct": correct, "concepts": [concept]});
        serde_json::from_value(mark).unwrap()
    };
    scenario.iter().map(mark).collect()
}

#[test]
fn simulated_learners_start_in_the_track_of_the_first_concept_that_they_do_not_know() {
    let (pack, mut dice) = (Pack::built_in().unwrap(), Dice::new(1));
    let syllabus = Syllabus::of(&pack);
    let concepts: Vec<Concept> = syllabus.concepts().collect();
    let scenarios: Vec<Vec<Scenario>> = Concept::all()
        .map(|concept| {
            (0..SCENARIOS_FOR_EACH_CONCEPT).map(|_| scenario(concept, &syllabus, &mut dice)).collect()
        })
        .collect();
    let frontiers: Vec<usize> = (0..=concepts.len()).collect();
    let tracks: Vec<&[usize]> =
        frontiers.chunk_by(|left, right| syllabus.track_at(*left) == syllabus.track_at(*right)).collect();
    let track_of = |known: &[Concept]| {
        let gap = concepts.iter().take_while(|concept| known.contains(concept)).count();
        tracks.iter().position(|track| track.contains(&gap)).unwrap()
    };

    println!("{:30} learners  right track  too early  too late  questions", "");
    let is_whole = std::env::var("PLANLAB_SWEEPS").is_ok_and(|size| size == "full");
    let (mut all_right, learners) = (0, tracks.len() * LEARNERS[usize::from(is_whole)]);
    for group in &GROUPS {
        let (mut outcomes, mut questions) = ([0; 3], 0);
        for track in tracks.iter().cycle().take(learners) {
            let frontier = track[dice.below(track.len())];
            let later = concepts.iter().skip(frontier + 1).filter(|_| dice.chance(group.beyond));
            let known: Vec<Concept> = concepts[..frontier].iter().chain(later).copied().collect();
            let mut belief = Belief::new(&syllabus);
            while let Some(concept) = belief.next_concept() {
                let scenario = &scenarios[concept as usize][dice.below(SCENARIOS_FOR_EACH_CONCEPT)];
                belief.answered(concept, &answer(scenario, &known, group, &mut dice), false);
            }
            let (placed, right) = (track_of(&belief.placement().concepts), track_of(&known));
            outcomes[usize::from(placed != right) + usize::from(placed > right)] += 1;
            questions += belief.questions_asked();
        }
        let [right, early, late] = outcomes.map(|count| (100 * count + learners / 2) / learners);
        let tenths = 10 * questions / learners;
        println!(
            "{:30} {learners:8} {right:11}% {early:9}% {late:8}% {:8}.{}",
            group.name,
            tenths / 10,
            tenths % 10
        );
        assert!(!group.has_target || right >= TARGET_PERCENT, "{}: {right}%", group.name);
        all_right += outcomes[0];
    }
    println!(
        "all: {}% of {}",
        (100 * all_right + learners * GROUPS.len() / 2) / (learners * GROUPS.len()),
        learners * GROUPS.len()
    );
}
