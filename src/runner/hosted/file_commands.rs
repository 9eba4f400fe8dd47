//! Small stand-ins for `ls`, `cat`, `grep`, `cp`, `mv`, `rm` and `>`.
//!
//! They work on the workspace's files in memory, so no path can lead anywhere else.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use regex_bites::RegexBuilder;

use super::HostedWork;
use super::file_names::{check_editable, check_plain, has_ending, is_shown, is_state};
use super::line::Target;
use crate::terraform::config::StatePlace;
use crate::text::Files;
use crate::workspace::is_saved_plan;

pub const NAMES: [&str; 6] = ["ls", "cat", "grep", "cp", "mv", "rm"];

/// A file keeps its kind, so that no text of a learner's becomes a state or a saved plan.
#[derive(PartialEq, Eq)]
enum FileKind {
    Text,
    State,
    Plan,
}

impl HostedWork {
    /// Returns what it prints. `name` is one of `NAMES`.
    pub(super) fn file_command(&self, files: &mut Files, name: &str, words: &[String]) -> Result<String> {
        if name == "grep" {
            return grep(words, files, None);
        }
        let mut words: Vec<String> = words.iter().flat_map(|word| expand(files, word)).collect();
        // Each file counts once, so that the output is never larger than the workspace.
        let mut named = BTreeSet::new();
        words.retain(|word| named.insert(word.trim_start_matches("./").to_owned()));
        let (flags, paths): (Vec<&str>, Vec<&str>) =
            words.iter().map(|word| word.trim_start_matches("./")).partition(|word| word.starts_with('-'));
        if let Some(flag) = flags.first().filter(|_| name != "ls") {
            bail!("`{name}` takes no flags here. Remove `{flag}`");
        }
        match (name, &paths[..]) {
            ("ls", [] | ["." | ""]) => list(files, ""),
            ("ls", _) => paths.iter().map(|path| list(files, path)).collect(),
            ("cat", [_, ..]) => paths.iter().map(|path| text(files, path)).collect(),
            ("rm", [_, ..]) => {
                paths.iter().try_for_each(|path| self.remove(files, path)).map(|()| String::new())
            }
            ("cp" | "mv", [from, to]) => {
                let bytes = find(files, from)?.to_vec();
                ensure!(
                    self.kind(from)? == self.kind(to)?,
                    "`{from}` and `{to}` are different kinds of file. Give the new name the same ending"
                );
                if name == "mv" {
                    files.remove(from);
                }
                self.put(files, to, bytes).map(|()| String::new())
            }
            ("cp" | "mv", _) => bail!("`{name}` takes two files. Write `{name} FROM TO`"),
            _ => bail!("`{name}` needs a file. Write `{name} FILE`"),
        }
    }

    /// `prints_state` is for a command whose output may be kept under the name of a state file.
    pub(super) fn check_target(&self, files: &Files, path: &str, prints_state: bool) -> Result<()> {
        check_plain(path)?;
        ensure!(
            has_ending(path, &[".txt", ".log", ".json"]) || (prints_state && path.ends_with(".tfstate")),
            "`>` cannot write `{path}` here. Use a name that ends in .txt, .log or .json, or in .tfstate for `terraform state pull`"
        );
        ensure!(
            path != StatePlace::of(files)?.path(),
            "`{path}` is the state that Terraform uses. Choose another name, such as backup.tfstate"
        );
        self.kind(path)?;
        self.check_room(files, path)
    }

    pub(super) fn redirect(&self, files: &mut Files, target: &Target, printed: &str) -> Result<()> {
        let earlier = files.get(&target.path).filter(|_| target.appends).unwrap_or_default();
        let bytes = [earlier, printed.as_bytes()].concat();
        self.put(files, &target.path, bytes)
    }

    fn put(&self, files: &mut Files, path: &str, bytes: Vec<u8>) -> Result<()> {
        self.check_room(files, path)?;
        files.insert(path, bytes);
        Ok(())
    }

    fn remove(&self, files: &mut Files, path: &str) -> Result<()> {
        find(files, path)?;
        self.kind(path)?;
        files.remove(path);
        Ok(())
    }

    /// Refuses a file that no command may change.
    fn kind(&self, path: &str) -> Result<FileKind> {
        check_plain(path)?;
        Ok(match path {
            _ if is_state(path) => FileKind::State,
            _ if path.ends_with("plan") => FileKind::Plan,
            _ if has_ending(path, &[".log"]) => FileKind::Text,
            _ => check_editable(self.task.task(), path).map(|()| FileKind::Text)?,
        })
    }
}

/// The files that a word with one `*` matches. Any other word stays as it is.
pub fn expand(files: &Files, word: &str) -> Vec<String> {
    let matches = |path: &&str| {
        let middle =
            word.split_once('*').and_then(|(start, end)| path.strip_prefix(start)?.strip_suffix(end));
        is_shown(path) && middle.is_some_and(|middle| !middle.contains('/'))
    };
    let found: Vec<String> = files.paths().filter(matches).map(str::to_owned).collect();
    if found.is_empty() { vec![word.to_owned()] } else { found }
}

fn missing(path: &str) -> String {
    format!("there is no `{path}` in your workspace. `ls` lists your files")
}

fn find<'f>(files: &'f Files, path: &str) -> Result<&'f [u8]> {
    files.get(path).filter(|_| is_shown(path)).with_context(|| missing(path))
}

fn text<'f>(files: &'f Files, path: &str) -> Result<&'f str> {
    let bytes = find(files, path)?;
    let text = str::from_utf8(bytes).ok().filter(|_| !is_saved_plan(bytes));
    text.with_context(|| format!("`{path}` is not text. To read a saved plan, run `terraform show {path}`"))
}

fn list(files: &Files, place: &str) -> Result<String> {
    let place = place.trim_end_matches('/');
    let inside = files.paths().filter(|path| is_shown(path) && std::path::Path::new(path).starts_with(place));
    let listed: String = inside.flat_map(|path| [path, "\n"]).collect();
    ensure!(!listed.is_empty() || place.is_empty(), missing(place));
    Ok(listed)
}

/// Searches the files that `words` name, or else `piped`.
pub fn grep(words: &[String], files: &Files, piped: Option<&str>) -> Result<String> {
    let (mut patterns, mut paths, mut flags, mut context) = (Vec::new(), Vec::new(), String::new(), [0, 0]);
    let mut words = words.iter();
    while let Some(word) = words.next() {
        match word.split_at_checked(2).unwrap_or((word, "")) {
            ("-e", "") => patterns.extend(words.next().cloned()),
            (flag @ ("-A" | "-B" | "-C"), count) => {
                let count = if count.is_empty() { words.next().map_or("", String::as_str) } else { count };
                let count: u16 = count
                    .parse()
                    .ok()
                    .with_context(|| format!("`{flag}` needs a number. Write `{flag} 3`"))?;
                context = [
                    if flag == "-A" { context[0] } else { count },
                    if flag == "-B" { context[1] } else { count },
                ];
            }
            _ => match word.strip_prefix('-') {
                Some(letters) if letters.chars().all(|letter| "EFinv".contains(letter)) => flags += letters,
                Some(_) => {
                    bail!("`grep` does not take `{word}` here. Use -e, -E, -F, -i, -n, -v, -A, -B or -C")
                }
                None => paths.push(word.clone()),
            },
        }
    }
    if patterns.is_empty() && !paths.is_empty() {
        patterns.push(paths.remove(0));
    }
    ensure!(
        !patterns.is_empty() && paths.is_empty() == piped.is_some(),
        "`grep` needs one thing to search. Write `grep TEXT FILE`, or `COMMAND | grep TEXT`"
    );
    let patterns: Vec<String> = patterns.iter().map(|pattern| as_regex(pattern, &flags)).collect();
    let pattern = (RegexBuilder::new(&patterns.join("|")).case_insensitive(flags.contains('i')))
        .size_limit(16 << 10)
        .build()
        .ok()
        .context("`grep` cannot read this pattern. Add -F to search for plain text")?;
    let search = |(label, text): (String, &str)| {
        let lines: Vec<&str> = text.lines().collect();
        let (mut found, mut next) = (Vec::new(), 0);
        for hit in (0..lines.len()).filter(|index| pattern.is_match(lines[*index]) != flags.contains('v')) {
            let end = lines.len().min(hit + usize::from(context[1]) + 1);
            for (index, line) in
                lines.iter().enumerate().take(end).skip(next.max(hit.saturating_sub(context[0].into())))
            {
                let number = if flags.contains('n') { format!("{}:", index + 1) } else { String::new() };
                found.push(format!("{label}{number}{line}\n"));
            }
            next = end;
        }
        found.concat()
    };
    let paths: BTreeSet<String> = paths.iter().flat_map(|path| expand(files, path)).collect();
    let label = |path| if paths.len() > 1 { format!("{path}:") } else { String::new() };
    let texts = paths.iter().map(|path| Ok((label(path), text(files, path)?)));
    texts.chain(piped.map(|text| Ok((String::new(), text)))).map(|text| text.map(search)).collect()
}

/// Without -E, grep gives these characters their meaning only after a backslash.
fn as_regex(pattern: &str, flags: &str) -> String {
    if flags.contains('F') {
        return regex_bites::escape(pattern);
    }
    let mut regex = String::new();
    for letter in pattern.chars() {
        if !flags.contains('E') && "+?(){}|".contains(letter) {
            match regex.strip_suffix('\\') {
                Some(before) => regex.truncate(before.len()),
                None => regex.push('\\'),
            }
        }
        regex.push(letter);
    }
    regex
}
