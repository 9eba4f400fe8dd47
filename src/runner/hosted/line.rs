//! Splits a typed line into a command and the few things around it that planlab does in place of a shell.

use anyhow::{Context, Result, bail, ensure};

const LONGEST: usize = 1000;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub words: Vec<String>,
    /// The words after `| grep`.
    pub grep: Option<Vec<String>>,
    pub output_to: Option<Target>,
    pub errors_to: Option<Target>,
    /// `2>&1`.
    pub joins_errors: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    pub path: String,
    pub appends: bool,
}

/// A longer one comes before any that it starts with.
const OPERATORS: [&str; 6] = ["2>&1", "2>>", "2>", ">>", ">", "|"];

impl Line {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= LONGEST, "this line is longer than {LONGEST} characters. Make it shorter");
        ensure!(
            !text.contains(|letter: char| letter.is_control() && letter != '\t'),
            "this is more than one line, or has a control character. Type one command at a time"
        );
        let mut line = Self::default();
        for (operator, part) in parts(text)? {
            let words = shell_words::split(part).ok().context("a quote is never closed. Close it")?;
            match (operator, &words[..]) {
                ("", _) => line.words = words,
                ("2>&1", []) => line.joins_errors = true,
                ("|", [program, rest @ ..]) if program == "grep" && line.grep.is_none() => {
                    line.grep = Some(rest.to_vec());
                }
                ("|", _) => bail!(
                    "this is not a shell, and the only pipe that it has is one `| grep TEXT`. Run the command without the pipe. If it asks a question, type the answer as your next line"
                ),
                (_, [path]) if operator != "2>&1" => {
                    let stream =
                        if operator.starts_with('2') { &mut line.errors_to } else { &mut line.output_to };
                    *stream = Some(Target { path: path.clone(), appends: operator.ends_with(">>") });
                }
                _ => bail!(
                    "planlab cannot read what follows `{operator}`. Write it last, as in `terraform show > plan.txt`"
                ),
            }
        }
        Ok(line)
    }
}

/// The text between the operators that are outside quotes, each with the operator before it.
fn parts(text: &str) -> Result<Vec<(&str, &str)>> {
    let (mut parts, mut operator, mut start) = (Vec::new(), "", 0);
    let (mut quote, mut letters) = (None, text.char_indices());
    while let Some((at, letter)) = letters.next() {
        let (rest, starts_word) = (&text[at..], at == start || text[..at].ends_with([' ', '\t']));
        match (letter, quote) {
            (_, Some(open)) if letter == open => quote = None,
            (_, Some('\'')) => {}
            ('\\', _) => drop(letters.next()),
            ('$' | '`', _) => bail!(
                "this is not a shell, so `{letter}` cannot run a command or read a variable. Type the value itself, or put it in single quotes"
            ),
            (_, Some(_)) => {}
            ('\'' | '"', None) => quote = Some(letter),
            ('#', None) if starts_word => return Ok([parts, vec![(operator, &text[start..at])]].concat()),
            _ if rest.starts_with([';', '&']) || rest.starts_with("||") => {
                bail!(
                    "this is not a shell, so `&&`, `||`, `;` and `&` do not work. Type one command at a time"
                )
            }
            ('<' | '(' | ')', None) => {
                bail!(
                    "this is not a shell, so `{letter}` does not work. If it is part of a value, put the value in single quotes"
                )
            }
            _ => {
                let found = OPERATORS
                    .iter()
                    .find(|known| rest.starts_with(**known) && (letter != '2' || starts_word));
                if let Some(found) = found {
                    parts.push((operator, &text[start..at]));
                    (operator, start) = (found, at + found.len());
                    letters.by_ref().take(found.len() - 1).for_each(drop);
                }
            }
        }
    }
    parts.push((operator, &text[start..]));
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operator_counts_only_outside_quotes() {
        let line =
            Line::parse(r#"terraform show 'a|b' v2>"x y" 2>>log | grep -e '#.*;' -e '->' # note $"#).unwrap();
        assert_eq!(line.words, ["terraform", "show", "a|b", "v2"]);
        assert_eq!(line.output_to, Some(Target { path: "x y".to_owned(), appends: false }));
        assert_eq!(line.errors_to, Some(Target { path: "log".to_owned(), appends: true }));
        assert_eq!(line.grep.unwrap(), ["-e", "#.*;", "-e", "->"]);
        assert!(Line::parse("terraform plan 2>&1").unwrap().joins_errors);
    }
}
