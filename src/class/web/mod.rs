//! The HTTP server.

mod address;
mod connections;
mod limits;
mod routes;
mod stream;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::{Extension, Router};
use futures_util::future::select;
use http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

pub use address::{HostAddress, PublicUrl};

use super::Room;
use super::room::Role;
use connections::{Connection, Connections, Holder};

/// Leaves files for the journal and the learners' engines when every connection is taken.
const SPARE_FILES: u64 = 512;
const FEWEST_SPARE_FILES: u64 = 64;
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub struct Listener {
    runtime: Runtime,
    socket: TcpListener,
    pub address: HostAddress,
}

impl Listener {
    pub fn bind(ip: IpAddr, port: u16, public_url: Option<PublicUrl>) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let wanted = SocketAddr::new(ip, port);
        let listen = || {
            let socket = if ip.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // A host that was killed must get its port back at once.
            socket.set_reuseaddr(true)?;
            socket.bind(wanted)?;
            socket.listen(limits::MOST_CONNECTIONS.into())
        };
        let socket = runtime.block_on(async { listen() }).map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::AddrNotAvailable => "Give --bind one of this machine's addresses, or 0.0.0.0",
                ErrorKind::AddrInUse => "If that is another class, stop it. Otherwise choose another --port",
                _ => "Choose another --port, above 1023",
            };
            anyhow::anyhow!("cannot listen on {wanted}: {error}. {advice}")
        })?;
        let address = HostAddress { socket: socket.local_addr().context("the port was lost")?, public_url };
        Ok(Self { runtime, socket, address })
    }

    pub fn runtime(&self) -> tokio::runtime::Handle {
        self.runtime.handle().clone()
    }

    /// Serves until a signal ends planlab.
    pub fn serve(self, room: &Arc<Room>) -> ! {
        let router = routes::router(room.clone(), self.address.prefix());
        let places = Arc::new(Semaphore::new(connections_allowed()));
        let connections = Arc::new(Connections::default());
        self.runtime.block_on(async {
            loop {
                let Ok((socket, peer)) = self.socket.accept().await else {
                    tokio::time::sleep(AFTER_FAILED_ACCEPT).await;
                    continue;
                };
                if places.available_permits() == 0 {
                    connections.close_one();
                }
                let place = places.clone().acquire_owned().await;
                let (connection, router, room) = (connections.add(peer.ip()), router.clone(), room.clone());
                tokio::spawn(async move {
                    converse((socket, peer.ip()), &connection, router, &room).await;
                    drop((connection, place));
                });
            }
        })
    }
}

/// Answers one connection's requests until it ends, or has to make room.
async fn converse((socket, peer): (TcpStream, IpAddr), connection: &Connection, router: Router, room: &Room) {
    drop(socket.set_nodelay(true));
    let inner = TowerToHyperService::new(tower_layer::Layer::layer(&Extension(peer), router));
    let service = service_fn(|request: Request<Incoming>| {
        // Everyone in the room knows the projector's code, so that names nobody.
        let key = routes::key(request.headers());
        let member =
            [Role::Learner, Role::Control].into_iter().find_map(|role| room.identify(role, key).ok());
        let is_stream = member.is_some() && request.uri().path().ends_with("/events");
        connection.used_by(member.map_or(Holder::Stranger(peer), Holder::Member), is_stream);
        inner.call(request)
    });
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(limits::PATIENCE).max_buf_size(limits::LARGEST_HEAD);
    // A browser that hangs up is no news.
    select(pin!(connection.closed()), pin!(server.serve_connection(TokioIo::new(socket), service))).await;
}

/// Raises the limit on open files, which by default is less than a large room needs.
fn connections_allowed() -> usize {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let needed = (u64::from(limits::MOST_CONNECTIONS) + SPARE_FILES).min(maximum.unwrap_or(u64::MAX));
    let files = match current {
        Some(current) if current < needed => {
            setrlimit(Resource::Nofile, Rlimit { current: Some(needed), maximum })
                .map_or(current, |()| needed)
        }
        _ => needed,
    };
    let spare = (files / 4).clamp(FEWEST_SPARE_FILES, SPARE_FILES);
    usize::try_from(files.saturating_sub(spare).max(1)).unwrap_or(usize::MAX)
}
