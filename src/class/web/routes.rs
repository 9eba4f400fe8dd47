//! Each route, and who may use it.

mod work;

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, RawQuery, Request, State};
use axum::middleware::{Next, from_fn};
use axum::response::{Html, IntoResponse, Redirect, Response, Sse};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use serde::Deserialize;
use serde_json::json;

use super::limits::{self, Buckets, Streams};
use super::stream;
use crate::class::event::{Act, LearnerId};
use crate::class::pages::{self, View};
use crate::class::reach::Spot;
use crate::class::receipts::{Sender, Ticket};
use crate::class::room::{Role, Viewer};
use crate::class::rules::Refusal;
use crate::class::{InstructorAction, Room};

/// Not `Authorization`, which a proxy may want for itself. No other site's page can set it.
const KEY_HEADER: &str = "planlab-key";
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store, no-transform"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-accel-buffering", "no"),
];

struct Host {
    room: Arc<Room>,
    learners: Buckets<LearnerId>,
    projectors: Buckets<IpAddr>,
    strangers: Buckets<IpAddr>,
    streams: Streams,
    /// Requests that wait for news of a learner's work.
    waits: Streams,
}

type Shared = State<Arc<Host>>;
type Peer = Extension<IpAddr>;
type JsonBody<T> = Result<Json<T>, JsonRejection>;

pub fn router(room: Arc<Room>, prefix: &str) -> Router {
    let host = Host {
        room,
        learners: Buckets::new(limits::PER_LEARNER),
        projectors: Buckets::new(limits::PER_PROJECTOR),
        strangers: Buckets::new(limits::PER_ADDRESS),
        streams: Streams::default(),
        waits: Streams::default(),
    };
    let page = |role| get(move || async move { Html(pages::shell(role).into_string()) });
    let lab_dir = Router::new()
        .route("/", page(Role::Learner))
        .route("/projector", page(Role::Projector))
        .route("/control", page(Role::Control))
        .route("/assets/{name}", get(asset))
        .route("/api/join", post(join))
        .route("/api/{role}/view", get(view))
        .route("/api/{role}/events", get(events))
        .route("/api/learner/act", post(act))
        .route("/api/control/act", post(order))
        .merge(work::routes())
        .fallback(async || {
            (StatusCode::NOT_FOUND, "There is no such page. Check the address on the projector.")
        })
        .with_state(Arc::new(host));
    let router = if prefix == "/" {
        lab_dir
    } else {
        // Pages link to each other by relative paths, which need the slash.
        let with_slash = Redirect::temporary(prefix);
        (Router::new().route(prefix.trim_end_matches('/'), get(async || with_slash)))
            .nest_service(prefix, lab_dir.clone())
            .fallback_service(lab_dir)
    };
    router.layer(DefaultBodyLimit::max(limits::LARGEST_BODY)).layer(from_fn(guard))
}

async fn guard(request: Request, next: Next) -> Response {
    let response = tokio::time::timeout(limits::PATIENCE, next.run(request)).await;
    let mut response = response.unwrap_or_else(|_| StatusCode::REQUEST_TIMEOUT.into_response());
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (kind, bytes) = pages::asset(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, kind)], bytes))
}

#[derive(Deserialize)]
struct Joining {
    code: String,
    name: String,
}

async fn join(
    State(host): Shared,
    Extension(peer): Peer,
    headers: HeaderMap,
    body: JsonBody<Joining>,
) -> Result<Json<View>, Refusal> {
    within(host.strangers.take(peer))?;
    let (Json(joining), key) = (body?, key(&headers));
    host.room.join(&joining.code, &joining.name, key).await?;
    Ok(Json(host.room.view(host.room.identify(Role::Learner, key)?)))
}

async fn view(
    State(host): Shared,
    Extension(peer): Peer,
    Path(role): Path<Role>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let wanted = query.as_deref().and_then(|query| Spot::parse(query.strip_prefix("at=")?));
    let view = host.room.view_at(host.admit(role, peer, &headers)?, wanted);
    Ok(if query == Some(format!("tag={}", view.tag)) {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(view).into_response()
    })
}

async fn events(
    State(host): Shared,
    Extension(peer): Peer,
    Path(role): Path<Role>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let viewer = host.admit(role, peer, &headers)?;
    let place = host.streams.open(viewer).ok_or(Refusal::TooFast)?;
    Ok(Sse::new(stream::follow(host.room.clone(), (viewer, role, key(&headers).to_owned()), place)))
}

/// A request, and the optional fields that let the host recognise it when it comes again.
#[derive(Deserialize)]
struct Envelope<T> {
    request_id: Option<String>,
    #[serde(default)]
    replaces: Vec<String>,
    #[serde(flatten)]
    request: T,
}

impl<T> Envelope<T> {
    fn open(self, sender: Sender) -> Result<(T, Option<Ticket>), Refusal> {
        let ticket = self.request_id.map(|id| Ticket::new(sender, id, self.replaces)).transpose()?;
        Ok((self.request, ticket))
    }
}

async fn act(
    State(host): Shared,
    Extension(peer): Peer,
    headers: HeaderMap,
    body: JsonBody<Envelope<Act>>,
) -> Result<Json<View>, Refusal> {
    let viewer = host.admit(Role::Learner, peer, &headers)?;
    if let Viewer::Learner(learner) = viewer {
        let (act, ticket) = body?.0.open(Some(learner))?;
        host.room.act(learner, &act, ticket.as_ref()).await?;
    }
    Ok(Json(host.room.view(viewer)))
}

async fn order(
    State(host): Shared,
    Extension(peer): Peer,
    headers: HeaderMap,
    body: JsonBody<Envelope<InstructorAction>>,
) -> Result<Json<View>, Refusal> {
    let viewer = host.admit(Role::Control, peer, &headers)?;
    let (order, ticket) = body?.0.open(None)?;
    host.room.order(order, ticket.as_ref()).await?;
    Ok(Json(host.room.view(viewer)))
}

impl Host {
    /// Someone who has joined has a limit of their own, so a neighbour cannot use it up.
    fn admit(&self, role: Role, peer: IpAddr, headers: &HeaderMap) -> Result<Viewer, Refusal> {
        let viewer = self.room.identify(role, key(headers));
        within(match (role, &viewer) {
            (_, Ok(Viewer::Learner(id))) => self.learners.take(*id),
            (_, Ok(Viewer::Control)) => true,
            // The code is short, so a guess that is right must be slowed like one that is wrong.
            (Role::Projector, _) => self.projectors.take(peer),
            _ => self.strangers.take(peer),
        })?;
        viewer
    }
}

pub(super) fn key(headers: &HeaderMap) -> &str {
    headers.get(KEY_HEADER).and_then(|key| key.to_str().ok()).unwrap_or_default()
}

fn within(limit: bool) -> Result<(), Refusal> {
    limit.then_some(()).ok_or(Refusal::TooFast)
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
            Self::TooLarge
        } else {
            Self::Invalid("The host could not read that request. Reload the page.".to_owned())
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, words) = match &self {
            Self::Unknown(words) => (StatusCode::FORBIDDEN, *words),
            Self::Invalid(words) => (StatusCode::BAD_REQUEST, words.as_str()),
            Self::Untimely(words) => (StatusCode::CONFLICT, words.as_str()),
            Self::NotYet(words) => (StatusCode::CONFLICT, *words),
            Self::TooLarge => {
                (StatusCode::PAYLOAD_TOO_LARGE, "That is more than the host accepts. Send less.")
            }
            Self::TooFast => (StatusCode::TOO_MANY_REQUESTS, "Too many requests. Wait a few seconds."),
            Self::NotSaved => {
                (StatusCode::SERVICE_UNAVAILABLE, "The host could not save that. Tell the instructor.")
            }
        };
        let retry = matches!(self, Self::NotYet(_) | Self::TooFast | Self::NotSaved);
        (status, Json(json!({"error": words, "retry": retry}))).into_response()
    }
}
