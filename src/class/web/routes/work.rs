//! The routes of hands-on steps. A learner's route names only the step: their key says whose work it is.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, RawQuery, Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use http::{HeaderMap, StatusCode};
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};

use super::{Envelope, Host, JsonBody, Peer, Shared};
use crate::class::event::LearnerId;
use crate::class::pages::View;
use crate::class::room::{Role, Viewer};
use crate::class::rules::Refusal;
use crate::class::work::{Desk, Edit, WorkRequest};

const LARGEST_SAVE: usize = 512 << 10;
/// Well within the time after which a page, or a proxy, gives a request up.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub fn routes() -> Router<Arc<Host>> {
    Router::new()
        .route("/api/learner/work/{stop}", get(view).post(act))
        .route("/api/learner/work/{stop}/save", post(save).layer(DefaultBodyLimit::max(LARGEST_SAVE)))
        .route("/api/control/work/{stop}/{learner}", get(read))
}

impl Host {
    async fn desk(
        &self,
        stop: usize,
        peer: std::net::IpAddr,
        headers: &HeaderMap,
    ) -> Result<Arc<Desk>, Refusal> {
        match self.admit(Role::Learner, peer, headers)? {
            Viewer::Learner(learner) => self.room.own_desk(learner, stop).await,
            _ => Err(Refusal::Unknown("Join the class to go on.")),
        }
    }

    /// A request has a task of its own, because it must not stop halfway when its browser hangs up.
    async fn complete(
        &self,
        desk: &Desk,
        request: impl Future<Output = Result<(), Refusal>> + Send + 'static,
    ) -> Result<Response, Refusal> {
        tokio::spawn(request).await.unwrap_or(Err(Refusal::NotSaved))?;
        Ok(Json(self.room.work_view(desk, "")).into_response())
    }
}

async fn view(
    State(host): Shared,
    Extension(peer): Peer,
    Path(stop): Path<usize>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let desk = host.desk(stop, peer, &headers).await?;
    let tag = query.as_deref().and_then(|query| query.strip_prefix("tag=")).unwrap_or_default();
    // A learner who has too many requests waiting is answered at once.
    let place = host.waits.open(Viewer::Learner(desk.learner));
    let (mut changes, until) = (host.room.changes(Viewer::Control), Instant::now() + LONGEST_WAIT);
    loop {
        if let Some(view) = host.room.work_view(&desk, tag) {
            return Ok(Json(view).into_response());
        }
        if place.is_none() || timeout_at(until, changes.changed()).await.is_err() {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
    }
}

#[derive(Deserialize)]
struct Saving {
    files: Vec<Edit>,
}

async fn save(
    State(host): Shared,
    Extension(peer): Peer,
    Path(stop): Path<usize>,
    headers: HeaderMap,
    request: Request,
) -> Result<Response, Refusal> {
    // The key comes first, so that a stranger cannot make the host hold a large body.
    let desk = host.desk(stop, peer, &headers).await?;
    let Json(Saving { files }) = Json::from_request(request, &()).await?;
    host.complete(&desk, host.room.clone().save(desk.clone(), files)).await
}

async fn act(
    State(host): Shared,
    Extension(peer): Peer,
    Path(stop): Path<usize>,
    headers: HeaderMap,
    body: JsonBody<Envelope<WorkRequest>>,
) -> Result<Response, Refusal> {
    let desk = host.desk(stop, peer, &headers).await?;
    let (request, ticket) = body?.0.open(Some(desk.learner))?;
    host.complete(&desk, host.room.clone().work(desk.clone(), request, ticket)).await
}

async fn read(
    State(host): Shared,
    Extension(peer): Peer,
    Path((stop, learner)): Path<(usize, LearnerId)>,
    headers: HeaderMap,
) -> Result<Json<View>, Refusal> {
    host.admit(Role::Control, peer, &headers)?;
    host.room.read_work(learner, stop).await.map(Json)
}
