use anyhow::{Context, Result, bail, ensure};

use super::change_facts::NO_EDIT;
use super::{Answer, Concept, Kind, Needs, Topic};
use crate::terraform::cause::{EditEffect, Phrase};
use crate::text::{Files, one_of};

pub const NUMBER_KEYS: usize = 9;

#[derive(Clone, Debug)]
pub struct Choice {
    pub answer: Answer,
    /// `None` where there are too many choices for one key each.
    pub key: Option<char>,
    pub label: String,
    /// Empty where the label says it all.
    pub meaning: String,
}

impl Choice {
    /// By its key, or by the plan symbol that its label starts with.
    pub fn is_picked_by(&self, key: char) -> bool {
        self.key == Some(key) || (key.is_ascii_punctuation() && self.label.starts_with(&format!("{key} ")))
    }

    /// Numbers, in order. A number key picks only the number that it is.
    fn of_numbers(answers: &[Answer]) -> Option<Vec<Self>> {
        let mut numbers: Vec<(u64, &Answer)> = answers
            .iter()
            .map(|answer| Some((answer.to_string().parse().ok()?, answer)))
            .collect::<Option<_>>()?;
        numbers.sort_by_key(|(number, _)| *number);
        let are_digits = numbers.iter().all(|(_, answer)| answer.to_string().len() == 1);
        let choice = |((_, answer), letter): ((u64, &Answer), char)| {
            let label = answer.to_string();
            Self {
                key: label.chars().next().filter(|_| are_digits).or(Some(letter)),
                label,
                answer: answer.clone(),
                meaning: String::new(),
            }
        };
        // Not `h`, which is for a hint.
        Some(numbers.into_iter().zip("abcdefgij".chars()).map(choice).collect())
    }

    pub fn of(answer: Answer) -> Self {
        Self { label: answer.to_string(), answer, key: None, meaning: String::new() }
    }

    /// Each answer under a number key, if there are enough keys for all of them.
    pub fn numbered(answers: impl IntoIterator<Item = Answer>) -> Vec<Self> {
        let mut choices: Vec<Self> = answers.into_iter().map(Self::of).collect();
        if choices.len() <= NUMBER_KEYS {
            choices.iter_mut().zip('1'..='9').for_each(|(choice, key)| choice.key = Some(key));
        }
        choices
    }

    /// One for each edited line, whether or not it changes anything, and one for no edit at all.
    pub fn of_edits(edits: &[EditEffect], files: &Files) -> Vec<Self> {
        let mut edits: Vec<&EditEffect> = edits.iter().collect();
        // They come with the most harmful first, which would give the answer away.
        edits.sort_by_key(|edit| (&edit.file, edit.line));
        edits.dedup_by_key(|edit| edit.place());
        let described = edits.iter().map(|edit| {
            // People search for what they have read in the diff.
            let source = files.source(&edit.file).ok().flatten().filter(|_| !edit.is_removal);
            let line = source.as_ref().and_then(|source| source.text.lines().nth(edit.line.checked_sub(1)?));
            let words = match line {
                Some(line) => Phrase::quoting(line.split_whitespace().collect::<Vec<_>>().join(" ")),
                None => edit.in_words(),
            };
            (edit.place(), words.to_string())
        });
        (described.chain([(NO_EDIT.to_owned(), "no edit causes it".to_owned())]))
            .map(|(place, meaning)| Self { meaning, ..Self::of(Answer::Word(place)) })
            .collect()
    }

    /// The choices for a kind: all of its vocabulary, the part named in `only`, or the lab's own.
    pub fn list(kind: Kind, only: Option<&[String]>) -> Result<Vec<Self>> {
        if kind == Kind::Summary {
            ensure!(
                only.is_none(),
                "`summary` is answered with three numbers. For choices, ask `summary_line`"
            );
            return Ok(Vec::new());
        }
        // These are the addresses on offer or the edits, which only the runner knows.
        if matches!(kind, Kind::Root | Kind::Edit) && only.is_none() {
            return Ok(Vec::new());
        }
        let only = only
            .map(|words| words.iter().map(|word| Answer::parse(kind, word)).collect::<Result<Vec<_>>>())
            .transpose()?;
        let mut choices: Vec<Self> = if kind.terms().is_empty() {
            let mut answers = only.with_context(|| {
                format!("`{kind}` needs choices. Write it as {{ question = \"{kind} …\", choices = [\"…\", \"…\"] }}")
            })?;
            // Sorted, so that an author's habit of listing the right one first gives nothing away.
            answers.sort_by_key(Answer::to_string);
            answers.dedup();
            ensure!(answers.len() <= NUMBER_KEYS, "there are only nine number keys. Offer fewer choices");
            Self::of_numbers(&answers).unwrap_or_else(|| Self::numbered(answers))
        } else {
            (kind.terms().iter())
                .filter(|term| only.as_ref().is_none_or(|only| only.contains(&Answer::of_term(term.word))))
                .zip('1'..='9')
                .map(|(term, number)| Self {
                    answer: Answer::of_term(term.word),
                    key: term.key.or(Some(number)),
                    label: term.label.to_owned(),
                    meaning: term.meaning.to_owned(),
                })
                .collect()
        };
        // A refusal is an error too, so beside one, "fails" has to say more.
        if let [_, _, .., fails] = &mut choices[..]
            && kind == Kind::Outcome
            && fails.answer == Answer::word("fails")
        {
            "fails with another error".clone_into(&mut fails.label);
        }
        ensure!(choices.len() >= 2, "a question needs at least two choices");
        Ok(choices)
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub topic: Topic,
    /// Markdown.
    pub prompt: String,
    /// A few words that stand for it in a list of answers.
    pub caption: String,
    /// Empty for the summary, which is answered with three numbers.
    pub choices: Vec<Choice>,
    /// Empty where the author gave none. Its mark then has the one that its kind implies.
    pub concepts: Vec<Concept>,
    /// Whether it is shown only after the other answers are submitted, because asking it would give one away.
    pub is_follow_up: bool,
}

impl Question {
    pub fn new(topic: Topic, choices: Vec<Choice>) -> Self {
        Self {
            prompt: topic.prompt(),
            caption: topic.caption(),
            topic,
            choices,
            concepts: Vec::new(),
            is_follow_up: false,
        }
    }

    /// Whether this question makes sense for only some of the answers to `other`.
    pub fn gives_away(&self, other: &Self) -> bool {
        match (self.topic.kind(), other.topic.kind()) {
            // A question about a plan's contents says that there is a plan.
            (kind, Kind::Outcome | Kind::FirstFailure) => kind.needs() == Needs::Plan,
            // A question about why an object changes says that it changes.
            (Kind::Root | Kind::ForcedBy | Kind::Reason | Kind::Edit, Kind::Action | Kind::RawActions) => {
                self.topic.object() == other.topic.object()
            }
            _ => false,
        }
    }

    /// `given` holds the step's answers so far. A reviewer who approves has nothing to blame.
    pub fn is_asked(&self, given: &[Option<Answer>]) -> bool {
        !self.topic.follows_a_block() || given.contains(&Some(Answer::word("block")))
    }

    pub fn offers(&self, answer: &Answer) -> bool {
        matches!(answer, Answer::Counts(_)) || self.choices.iter().any(|choice| choice.answer == *answer)
    }

    /// Whether its answer is found by typing or by pointing, and not chosen from a list.
    pub fn is_searched(&self) -> bool {
        self.choices.iter().any(|choice| choice.key.is_none())
    }

    /// The choices that have every word of this text in them, in any letter case and with or without quotes.
    pub fn matching(&self, text: &str) -> Vec<&Choice> {
        let plain = |text: &str| text.to_lowercase().replace(['"', '`'], "");
        let wanted = plain(text);
        let has_it = |choice: &&Choice| {
            let own = plain(&format!("{} {}", choice.label, choice.meaning));
            wanted.split_whitespace().all(|word| own.contains(word))
        };
        self.choices.iter().filter(has_it).collect()
    }

    /// Takes part of a choice, if it is part of only one.
    fn complete(&self, written: &Answer) -> Result<Answer> {
        const MOST_NAMED: usize = 5;
        match &self.matching(&written.to_string())[..] {
            [only] => Ok(only.answer.clone()),
            [] if self.topic.kind() == Kind::Edit => {
                let places = one_of(self.choices.iter().map(|choice| format!("`{}`", choice.label)));
                bail!("`{written}` is not an edit of this pull request. Use {places}")
            }
            [] => bail!("no address has `{written}` in it. Copy the address from the plan"),
            several => {
                let some =
                    one_of(several.iter().take(MOST_NAMED).map(|choice| format!("`{}`", choice.label)));
                bail!("`{written}` matches {} choices, such as {some}. Write more of it", several.len())
            }
        }
    }

    /// Matches a written answer to one of the lab's own choices, forgiving case and spacing.
    pub fn recognise(&self, written: &Answer) -> Result<Answer> {
        let is_free_text = matches!(written, Answer::Word(_)) && self.topic.kind().terms().is_empty();
        if !is_free_text || self.offers(written) {
            return Ok(written.clone());
        }
        let loose = |answer: &Answer| answer.to_string().to_lowercase().replace(' ', "");
        let answers = || self.choices.iter().map(|choice| &choice.answer);
        let same = answers().find(|answer| loose(answer) == loose(written)).cloned();
        if same.is_none() && self.is_searched() {
            return self.complete(written);
        }
        same.with_context(|| {
            let choices = one_of(answers().map(|answer| format!("`{answer}`")));
            format!("`{written}` is not a choice for `{}`. Use {choices}", self.topic)
        })
    }

    /// The label for an answer as a mark stores it. Text that is no answer to this question stays as it is.
    pub fn label_of_stored(&self, text: &str) -> String {
        Answer::parse(self.topic.kind(), text).map_or_else(|_| text.to_owned(), |answer| self.label(&answer))
    }

    /// How an answer reads on screen, whether or not it was offered.
    pub fn label(&self, answer: &Answer) -> String {
        let offered = self.choices.iter().find(|choice| choice.answer == *answer);
        offered.map_or_else(|| self.topic.kind().label(answer), |choice| choice.label.clone())
    }
}
