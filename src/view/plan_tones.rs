//! Gives the lines of a plan their tones. They only help the eye: no verdict depends on them.

use super::{GLUE, Line, Tone};

pub const UNKNOWN: &str = "(known after apply)";
/// Lessons tell the learner to look for the first two, so a row never breaks inside one.
const PHRASES: [(&str, Tone); 2] = [(UNKNOWN, Tone::Unknown), ("# forces replacement", Tone::Replace)];
/// The first of these that an entry's heading holds gives its tone.
const ACTIONS: [(&str, Tone); 8] = [
    (" replaced", Tone::Replace),
    (" be created", Tone::Good),
    (" be destroyed", Tone::Bad),
    (" been deleted", Tone::Bad),
    (" be updated", Tone::Caution),
    (" has changed", Tone::Caution),
    (" be read", Tone::Unknown),
    (" be imported", Tone::Unknown),
];

/// Such as `# a.b will be created`.
pub fn heading(line: &str) -> Line {
    let verbs = [" will ", " must ", " has ", " is tainted"];
    // A key in the address can hold any words.
    let key_end = line.rfind("\"]").filter(|_| !line.contains(" has moved to ")).unwrap_or(0);
    let start = verbs.iter().filter_map(|verb| line[key_end..].find(verb)).min();
    let (address, action) = line.split_at(start.map_or(line.len(), |start| key_end + start));
    let tone = ACTIONS.iter().find(|(words, _)| action.contains(words)).map_or(Tone::Strong, |found| found.1);
    Line::new(Tone::Strong, address).then(tone, action)
}

/// Any other line that an engine prints.
pub fn line(line: &str) -> Line {
    let text = line.trim_start();
    let of_action = match text.split(' ').next().unwrap_or_default() {
        "+" => Tone::Good,
        "-" => Tone::Bad,
        "~" => Tone::Caution,
        "-/+" | "+/-" => Tone::Replace,
        "<=" => Tone::Unknown,
        "Plan:" => return summary(line),
        "Error:" => return with_phrases(Line::default(), Tone::Bad, line),
        "Warning:" => return with_phrases(Line::default(), Tone::Caution, line),
        "⋮" => return Line::new(Tone::Faint, line),
        "#" if text.ends_with(" hidden)") => return Line::new(Tone::Faint, line),
        _ if ["No changes.", "Apply complete!", "Destroy complete!"]
            .iter()
            .any(|end| text.starts_with(end)) =>
        {
            return Line::new(Tone::Strong, line);
        }
        _ => return with_phrases(Line::default(), Tone::Plain, line),
    };
    let (name, value) = line.split_at(line.find(" = ").unwrap_or(line.len()));
    with_phrases(with_phrases(Line::default(), of_action, name), Tone::Plain, value)
}

/// Only the counts that are not zero have a colour.
fn summary(line: &str) -> Line {
    let (label, counts) = line.split_at(line.find(':').map_or(0, |colon| colon + 1));
    counts.split_inclusive(',').fold(Line::new(Tone::Strong, label), |line, count| {
        let tone = match count.trim_end_matches([',', '.']).rsplit(' ').next() {
            _ if count.starts_with(" 0 ") => Tone::Strong,
            Some("add") => Tone::Good,
            Some("change") => Tone::Caution,
            Some("destroy") => Tone::Bad,
            _ => Tone::Strong,
        };
        line.then(tone, count)
    })
}

fn with_phrases(mut line: Line, tone: Tone, mut text: &str) -> Line {
    while !text.is_empty() {
        let found = PHRASES.iter().filter_map(|(phrase, tone)| Some((text.find(phrase)?, *phrase, *tone)));
        let Some((start, phrase, own_tone)) = found.min_by_key(|found| found.0) else {
            return line.then(tone, text);
        };
        line = line.then(tone, &text[..start]).then(own_tone, phrase.replace(' ', GLUE));
        text = &text[start + phrase.len()..];
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tones(line: &Line) -> Vec<Tone> {
        line.spans.iter().map(|(tone, _)| *tone).filter(|tone| *tone != Tone::Plain).collect()
    }

    #[test]
    fn a_heading_has_the_tone_of_its_action() {
        for (text, tone) in [
            (r#"  # a.b["x will be destroyed"] will be created"#, Tone::Good),
            ("  # a.b is tainted, so must be replaced", Tone::Replace),
            ("  # a.b will be updated in-place", Tone::Caution),
            ("  # a.b (deposed object 1f) will be destroyed", Tone::Bad),
            ("  # data.a.b will be read during apply", Tone::Unknown),
        ] {
            assert_eq!(
                (heading(text).text().as_str(), tones(&heading(text))),
                (text, vec![Tone::Strong, tone])
            );
        }
    }

    #[test]
    fn symbols_phrases_and_counts_stand_out_and_the_text_stays() {
        use Tone::{Bad, Caution, Good, Replace, Strong, Unknown};
        for (text, expected) in [
            (
                r#"      ~ a = "x" -> (known after apply) # forces replacement"#,
                &[Caution, Unknown, Replace][..],
            ),
            ("Plan: 1 to add, 0 to change, 10 to destroy.", &[Strong, Good, Strong, Bad]),
            ("Warning: Deprecated", &[Caution]),
        ] {
            assert_eq!((line(text).text().as_str(), &tones(&line(text))[..]), (text, expected));
        }
    }
}
