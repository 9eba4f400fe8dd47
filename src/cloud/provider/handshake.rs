//! Tells the engine where to connect, and waits until it has.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::getppid;
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use tempfile::TempDir;

const PARENT_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

/// An engine connects once, so the socket's file is gone by the time that this returns.
pub fn meet_engine() -> Result<(UnixStream, Option<Arc<ServerConfig>>)> {
    let engine = getppid();
    let tls = std::env::var_os("PLUGIN_CLIENT_CERT").map(|_| self_signed()).transpose()?;
    // The engine shares this working folder, and a relative path is never too long for a socket.
    // Some disks cannot hold one at all.
    let (listener, path, _folder) = (listen(Path::new(".terraform")).or_else(|_| listen(Path::new("/tmp"))))
        .context("cannot make a socket in .terraform or /tmp. Check their permissions")?;
    let certificate = tls.as_ref().map_or("", |(_, certificate)| certificate);
    std::io::Write::write_all(
        &mut std::io::stdout(),
        format!("1|6|unix|{}|grpc|{certificate}\n", path.display()).as_bytes(),
    )?;
    while !matches!(poll(&mut [PollFd::new(&listener, PollFlags::IN)], Some(&PARENT_CHECK)), Ok(1..)) {
        ensure!(getppid() == engine, "the engine ended before it connected");
    }
    Ok((listener.accept()?.0, tls.map(|(config, _)| config)))
}

/// Only this user can enter the folder, which is why the engine's certificate goes unchecked.
fn listen(parent: &Path) -> Result<(UnixListener, PathBuf, TempDir)> {
    let folder = (tempfile::Builder::new().prefix("planlab-").permissions(PermissionsExt::from_mode(0o700)))
        .tempdir_in(parent)?;
    let path = parent.join(folder.path().file_name().unwrap_or_default()).join("socket");
    Ok((UnixListener::bind(&path)?, path, folder))
}

/// The server's settings, and its certificate as the handshake spells it.
fn self_signed() -> Result<(Arc<ServerConfig>, String)> {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[allow(
        deprecated,
        reason = "ring lacks only post-quantum key exchange, which a private socket can do without"
    )]
    let mut config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into())?;
    // Newer engines refuse a server that does not offer this.
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok((config.into(), STANDARD_NO_PAD.encode(made.cert.der())))
}
