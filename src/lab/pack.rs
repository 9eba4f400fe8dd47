//! A set of labs: `labs/pack.toml`, `labs/TRACK/LAB/` and `solutions/LAB/`.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::listed::ListedLab;
use super::{Lab, Milestone, Track, manifest};
use crate::grade::Concept;
use crate::terraform::config::is_input_file;
use crate::terraform::plan::{Release, STATE_FILE};
use crate::text::{Files, one_of};

const INDEX: &str = "pack.toml";
const FORMAT: u32 = 1;
const MOST_SUGGESTIONS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Index {
    #[serde(rename = "format")]
    _format: u32,
    name: String,
    #[serde(default)]
    strict: bool,
    #[serde(default)]
    essentials: Vec<Spanned<String>>,
    #[serde(default)]
    electives: Vec<Spanned<String>>,
    #[serde(default)]
    after_essentials: Milestone,
    #[serde(default)]
    track: Vec<TrackEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrackEntry {
    id: String,
    title: String,
    #[serde(default)]
    labs: Vec<Spanned<String>>,
    #[serde(default)]
    can_do: Vec<String>,
    try_next: Option<String>,
}

pub struct Pack {
    /// Keeps this pack's progress apart from that of others.
    pub name: String,
    /// Whether `verify` also holds the lessons to the built-in standard.
    pub strict: bool,
    /// Track by track.
    labs: Vec<ListedLab>,
    /// The files of `labs/agendas`, which are read only when a class or `verify` wants them.
    pub agendas: Files,
    essentials: Vec<String>,
    electives: Vec<String>,
    pub(super) after_essentials: Milestone,
    /// By the id of the track.
    pub(super) milestones: HashMap<String, Milestone>,
}

/// A pack is lesson material, so it plays alike whatever editor saved it. A learner's files are never changed.
pub(super) fn tidy(files: &mut Files) {
    files.use_unix_line_ends();
    // The engines refuse UTF-16, and a byte order mark in JSON.
    files.use_plain_utf8(|path, bytes| {
        let is_json = path.rsplit('.').next() == Some("json");
        path.ends_with(STATE_FILE) || (is_input_file(path) && (is_json || str::from_utf8(bytes).is_err()))
    });
}

impl Pack {
    /// Reads every lab, so that a mistake in any of them is an error.
    pub fn load(labs: &Files, solutions: &Files) -> Result<Self> {
        let pack = Self::open(labs, solutions)?;
        pack.load_labs()?;
        Ok(pack)
    }

    /// Reads only the index and the names of the folders.
    pub(super) fn open(labs: &Files, solutions: &Files) -> Result<Self> {
        let source = labs.source(INDEX)?.with_context(|| {
            format!(
                "{} is missing. Create it with the lines `format = {FORMAT}` and `name = \"my-pack\"`",
                labs.locate(INDEX)
            )
        })?;
        source.check_format(FORMAT, "packs")?;
        let index: Index = source.parse_toml()?;

        let mut found = list_tracks(labs, solutions, &index.track)?;
        let listed: Vec<&Spanned<String>> = index.track.iter().flat_map(|track| &track.labs).collect();
        for id in listed.iter().copied().chain(&index.essentials).chain(&index.electives) {
            if !found.iter().any(|lab| lab.id == *id.get_ref()) {
                let ids = one_of(found.iter().map(|lab| &lab.id));
                return Err(source.error(id.span(), format!("there is no lab `{}`. Use {ids}", id.get_ref())));
            }
        }
        // What the index does not list keeps its alphabetical order, after what it does.
        found.sort_by_cached_key(|lab| {
            let track = index.track.iter().position(|track| track.id == lab.track);
            (
                track.unwrap_or(usize::MAX),
                lab.track.clone(),
                listed.iter().position(|id| *id.get_ref() == lab.id).unwrap_or(usize::MAX),
            )
        });
        Ok(Self {
            name: index.name,
            strict: index.strict,
            agendas: labs.folder("agendas"),
            labs: found,
            essentials: index.essentials.into_iter().map(Spanned::into_inner).collect(),
            electives: index.electives.into_iter().map(Spanned::into_inner).collect(),
            after_essentials: index.after_essentials,
            milestones: (index.track.into_iter())
                .map(|TrackEntry { id, can_do, try_next, .. }| (id, Milestone { can_do, try_next }))
                .collect(),
        })
    }

    /// Track by track.
    pub fn labs(&self) -> impl DoubleEndedIterator<Item = &Arc<Lab>> + ExactSizeIterator + Clone {
        self.labs.iter().map(ListedLab::get)
    }

    /// As `labs`, for the commands that must report a mistake in a built-in lab.
    pub fn load_labs(&self) -> Result<Vec<&Arc<Lab>>> {
        self.labs.iter().map(ListedLab::load).collect()
    }

    /// The labs of one track, named in any case.
    pub fn track(&self, name: &str) -> Vec<&Arc<Lab>> {
        self.labs.iter().filter(|lab| lab.track.eq_ignore_ascii_case(name)).map(ListedLab::get).collect()
    }

    /// Where a lab and a track have the same id, the id means the lab.
    pub fn names_only_a_track(&self, name: &str) -> bool {
        let is_named = |id: &str| id.eq_ignore_ascii_case(name.trim_end_matches('/'));
        let is_essentials = is_named(Track::ESSENTIALS) && !self.essentials.is_empty();
        (is_essentials || self.labs.iter().any(|lab| is_named(&lab.track)))
            && !self.labs.iter().any(|lab| is_named(&lab.id))
    }

    /// The lab with exactly this id.
    pub fn with_id(&self, id: &str) -> Option<&Arc<Lab>> {
        self.labs.iter().find(|lab| lab.id == id).map(ListedLab::get)
    }

    /// Finds a lab by `ID` or `TRACK/ID`, in any case.
    pub fn lab(&self, name: &str) -> Result<&Arc<Lab>> {
        let id = name.trim_end_matches('/').rsplit('/').next().unwrap_or(name).to_lowercase();
        if let Some(lab) = self.labs.iter().find(|lab| lab.id.to_lowercase() == id) {
            return lab.load();
        }
        let suggested = self.suggestions(&id);
        ensure!(!suggested.is_empty(), "there is no lab `{name}`. `planlab list` shows them all");
        let topics =
            suggested.iter().filter_map(|lab| Some(["\n  ", &lab.id, ": ", lab.topic.as_ref()?].concat()));
        bail!(
            "there is no lab `{name}`. Did you mean {}? `planlab list` shows them all{}",
            one_of(suggested.iter().map(|lab| &lab.id)),
            topics.collect::<String>()
        )
    }

    /// The labs on that subject. If there are none, those whose ids are spelt almost like it.
    fn suggestions(&self, name: &str) -> Vec<&Arc<Lab>> {
        let mut found: Vec<_> = self.labs().filter(|lab| lab.matches(&[name])).collect();
        found.sort_by_key(|lab| !lab.is_about(name));
        found.truncate(MOST_SUGGESTIONS);
        if found.is_empty() {
            let ids: Vec<&str> = self.labs.iter().map(|lab| lab.id.as_str()).collect();
            let close = similar::get_close_matches(name, &ids, 3, 0.6);
            found.extend(close.into_iter().filter_map(|id| self.with_id(id)));
        }
        found
    }

    /// A step's concepts, or none if this pack no longer has it.
    pub fn tags(&self, lab: &str, step: &str) -> &[Concept] {
        let lab = self.with_id(lab);
        lab.and_then(|lab| Some(&lab.steps[lab.step_index(step).ok()?].concepts[..])).unwrap_or_default()
    }

    pub fn is_essential(&self, lab: &Lab) -> bool {
        self.essentials.contains(&lab.id)
    }

    pub(super) fn essentials(&self) -> Vec<&Arc<Lab>> {
        self.essentials.iter().filter_map(|id| self.with_id(id)).collect()
    }

    /// Whether it is played only by someone who names it.
    pub fn is_elective(&self, lab: &Lab) -> bool {
        self.electives.contains(&lab.id)
    }

    /// The order to learn in: the essentials, then the rest. It has no electives, and only what `release` can run.
    pub fn course(&self, release: Option<&Release>) -> Vec<&Arc<Lab>> {
        let can_run = |lab: &&Arc<Lab>| release.is_none_or(|release| lab.obstacle(release).is_none());
        let mut course: Vec<&Arc<Lab>> =
            self.labs().filter(can_run).filter(|lab| !self.is_elective(lab)).collect();
        course.sort_by_key(|lab| self.essentials.iter().position(|id| *id == lab.id).unwrap_or(usize::MAX));
        course
    }
}

fn list_tracks(labs: &Files, solutions: &Files, tracks: &[TrackEntry]) -> Result<Vec<ListedLab>> {
    let is_visible = |name: &&str| !name.starts_with('.');
    let mut found: Vec<ListedLab> = Vec::new();
    for track in labs.folder_names().into_iter().filter(is_visible) {
        let folder = labs.folder(track);
        ensure!(
            folder.get(manifest::MANIFEST).is_none(),
            "{} is a lab outside any track. Move it to labs/TRACK/{track}",
            folder.origin()
        );
        let title = tracks.iter().find(|listed| listed.id == track).map_or(track, |listed| &listed.title);
        for id in folder.folder_names().into_iter().filter(is_visible) {
            if let Some(twin) = found.iter().find(|lab| lab.id.eq_ignore_ascii_case(id)) {
                bail!(
                    "{}: the track `{}` has a lab with this id too. Rename one of them",
                    folder.locate(id),
                    twin.track
                );
            }
            found.push(ListedLab {
                id: id.to_owned(),
                track: track.to_owned(),
                track_title: title.to_owned(),
                files: folder.folder(id),
                solutions: solutions.folder(id),
                loaded: OnceLock::new(),
            });
        }
    }
    ensure!(!found.is_empty(), "{} has no labs. Add one as TRACK/LAB/lab.toml", labs.origin());
    Ok(found)
}
