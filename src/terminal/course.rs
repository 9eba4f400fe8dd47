//! Plays labs one after another, with what comes between them: a recap, a finished track, a missed step.

use anyhow::Result;
use crossterm::event::KeyCode;

use super::pane::Pane;
use super::screen::Header;
use super::session::{CheckLab, Session};
use super::{Next, ask_for_trust};
use crate::lab::{Lab, Track};
use crate::learning::drill::{Drill, DrillChooser, DrillOptions};
use crate::learning::progress::Knowledge;
use crate::learning::{CourseMap, Route};
use crate::view::course_page::{self, Comeback};
use crate::view::{Line, Tone, home_page};

/// More than this between two labs would feel like a punishment.
const MOST_VARIANTS: usize = 2;
const DRILLS_AFTER_A_LAB: usize = 3;

impl Session<'_> {
    pub fn play_route<'p>(
        &mut self,
        map: &CourseMap<'p>,
        mut route: Route<'_, 'p>,
        check: CheckLab,
    ) -> Result<()> {
        let (mut place, mut head_start) = (route.advance(map, self.standing()), None);
        while let Some((lab, step)) = place {
            let track = route.track_of(lab, map, self.standing());
            let header = |step| Header {
                title: format!("{} · {}", track.title, lab.title),
                position: home_page::position(track, lab, step),
            };
            let finished_before: Vec<&str> =
                map.finished_tracks(self.standing()).map(|track| track.id).collect();
            let checked = check(lab, &|warning| self.screen.suspended(|| ask_for_trust(warning))?)?;
            let runner = head_start.take().unwrap_or_else(|| self.start(&checked, step));
            if self.play_steps(&checked, step, runner, &|step| header(Some(step)))? == Next::Quit {
                return Ok(());
            }
            place = route.advance(map, self.standing());
            // The next lab is set up while the recap is read, unless that would need consent.
            head_start =
                place.and_then(|(lab, step)| Some(self.start(&check(lab, &|_| Ok(false)).ok()?, step)));
            let is_new = |track: &&Track| !finished_before.contains(&track.id);
            let milestones: Vec<&Track> = map.finished_tracks(self.standing()).filter(is_new).collect();
            let onward =
                place.map_or_else(|| "finish".to_owned(), |(next, _)| format!("next lab: {}", next.title));

            let after_recap = if milestones.is_empty() { &onward } else { "next" };
            if self.recap(map, lab, &header(None), after_recap, !matches!(route, Route::Lab(..)))?
                == Next::Quit
            {
                // Nobody should miss the end of a track because they stop there.
                self.parting
                    .extend(milestones.iter().map(|track| format!("✔ You have finished “{}”.", track.title)));
                return Ok(());
            }
            for (index, track) in milestones.iter().enumerate() {
                let header = Header { title: track.title.to_owned(), position: "finished".to_owned() };
                let ways =
                    [if index + 1 == milestones.len() { &onward } else { "next" }, self.screen.way_out()];
                if self.screen.ask_next(&header, course_page::milestone(track, map, self.standing()), ways)?
                    == Next::Quit
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Missed steps come back on the way to the next lab. After a lab that was played alone, they lead the drill.
    fn recap(
        &mut self,
        map: &CourseMap,
        lab: &Lab,
        header: &Header,
        onward: &str,
        is_on_the_way: bool,
    ) -> Result<Next> {
        loop {
            let options = DrillOptions::fresh();
            let knowledge = Knowledge::of(map.pack, self.standing());
            let mut chooser = DrillChooser::new(&options, &knowledge);
            let variants = if map.has_practice() { chooser.variants(MOST_VARIANTS)? } else { Vec::new() };
            let fresh = DRILLS_AFTER_A_LAB - variants.len();
            let more: Vec<Drill> = if map.has_practice() { chooser.on_lab(lab, fresh)? } else { Vec::new() };
            let (comeback, onward) = match (variants.is_empty(), is_on_the_way) {
                (true, _) => (Comeback::Later, onward),
                (false, true) => (Comeback::Now, "a new variant of what you missed"),
                (false, false) => (Comeback::InADrill, onward),
            };
            let text = lab.recap(&self.environment.engine.release);
            let pane = &mut Pane::new(course_page::recap(text, lab, self.standing(), comeback));
            let has_drill = !variants.is_empty() || !more.is_empty();
            let keys = [("Enter", onward)].into_iter().chain(has_drill.then_some(("d", "drill this")));
            let keys = Line::of_keys(
                keys.chain(self.screen.look_back_key()).chain([("q", self.screen.way_out())]),
                Tone::Plain,
            )
            .into();
            loop {
                match self.screen.read_key(header, pane, &keys)? {
                    KeyCode::Enter if is_on_the_way => return self.play_drills(&variants),
                    KeyCode::Enter => return Ok(Next::Continue),
                    KeyCode::Char('q') => return Ok(Next::Quit),
                    KeyCode::Left => self.screen.look_back()?,
                    KeyCode::Char('d') if has_drill => break,
                    _ => {}
                }
            }
            if self.play_drills(&variants.into_iter().chain(more).collect::<Vec<_>>())? == Next::Quit {
                return Ok(Next::Quit);
            }
        }
    }
}
