//! Server-sent events: a page's view whenever it changes, and a beat in between.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::Event;
use futures_util::Stream;
use futures_util::stream::unfold;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout_at};

use crate::class::Room;
use crate::class::room::{Role, Viewer};

/// A page that misses this knows that something is holding its events back.
const BEAT: Duration = Duration::from_secs(3);
/// A room answering at once redraws the projector and the control page only this often.
const STAFF_PAUSE: Duration = Duration::from_millis(150);

struct Follower {
    room: Arc<Room>,
    role: Role,
    key: String,
    changes: watch::Receiver<()>,
    /// The tag of the view last sent.
    sent: Option<String>,
    /// How many requests the learner had made by then.
    requests: usize,
    _place: Arc<()>,
}

pub fn follow(
    room: Arc<Room>,
    (viewer, role, key): (Viewer, Role, String),
    place: Arc<()>,
) -> impl Stream<Item = Result<Event, Infallible>> {
    let follower =
        Follower { changes: room.changes(viewer), room, role, key, sent: None, requests: 0, _place: place };
    unfold(follower, |mut follower| async { Some((Ok(follower.next().await?), follower)) })
}

impl Follower {
    /// `None` once the key is no longer good.
    async fn next(&mut self) -> Option<Event> {
        let beat_at = Instant::now() + BEAT;
        loop {
            let is_learner = matches!(self.role, Role::Learner);
            if self.sent.is_some() && !is_learner {
                sleep(STAFF_PAUSE).await;
            }
            let has_news = self.sent.is_none() || timeout_at(beat_at, self.changes.changed()).await.is_ok();
            let viewer = self.room.identify(self.role, &self.key).ok()?;
            // The control page has clocks in it, so it is looked at on every beat.
            // A learner's own request wakes no stream, so their other tabs hear of it on the next beat.
            let requests = self.room.requests_of(viewer);
            if has_news || viewer == Viewer::Control || requests != self.requests {
                self.requests = requests;
                let view = self.room.view(viewer);
                // A learner's page also changes by their own requests, so the last tag says nothing about it.
                if is_learner || self.sent.as_ref() != Some(&view.tag) {
                    let event = Event::default().json_data(&view).ok();
                    self.sent = Some(view.tag);
                    return event;
                }
            }
            if Instant::now() >= beat_at {
                return Some(Event::default().comment(""));
            }
        }
    }
}
