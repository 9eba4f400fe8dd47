//! Finds labs by the words that a person would use for their subject.

use super::Lab;

impl Lab {
    /// Whether each of `phrases` is in its id, title, topic, keywords, concepts or track.
    pub fn matches(&self, phrases: &[impl AsRef<str>]) -> bool {
        let concepts = self.steps.iter().flat_map(|step| &step.concepts).map(|concept| concept.id());
        let texts = [&self.id, &self.title, &self.track].into_iter().chain(&self.topic).chain(&self.keywords);
        let texts: Vec<String> = texts.map(String::as_str).chain(concepts).map(words).collect();
        phrases.iter().all(|phrase| texts.iter().any(|text| has_phrase(text, phrase.as_ref())))
    }

    /// Whether the phrase is in its id or its topic, which makes it a better match than the others.
    pub fn is_about(&self, phrase: &str) -> bool {
        [&self.id, self.topic_or_title()].into_iter().any(|text| has_phrase(&words(text), phrase))
    }
}

/// In lower case, with one space before each word, so that `for_each` and `For each` are the same.
fn words(text: &str) -> String {
    let parts = text.split(|char: char| !char.is_alphanumeric()).filter(|word| !word.is_empty());
    parts.flat_map(|word| [" ", word]).collect::<String>().to_lowercase()
}

/// A phrase may end inside a word, but not start inside one: `taint` finds `tainted`, and `lock` misses `block`.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let phrase = words(phrase);
    let singular = phrase.strip_suffix('s').filter(|rest| rest.len() > 4).unwrap_or(&phrase);
    !singular.is_empty() && text.contains(singular)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_starts_at_a_word_and_forgives_case_signs_and_a_plural() {
        let text = words("A `moved` block for a tainted Data source, under for_each");
        for phrase in ["MOVED", "taint", "data sources", "for-each", "`for_each`"] {
            assert!(has_phrase(&text, phrase), "{phrase}");
        }
        for phrase in ["lock", "source data", "", "--"] {
            assert!(!has_phrase(&text, phrase), "{phrase}");
        }
    }
}
