//! One person cannot use up a host's connections, though the whole room has one address.

use std::io::Read;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::support::Sandbox;
use crate::support::class::Host;

/// It has room for 36 connections.
fn small_host(sandbox: &Sandbox) -> Host {
    Host::spawn(sandbox.wrapped(&[], "ulimit -n 100; exec \"$@\"", "host --json --port 0 two-consumers"))
}

#[test]
fn silent_connections_make_room_for_the_class() {
    let sandbox = Sandbox::new();
    let host = small_host(&sandbox);
    let learner = host.join("one");
    let (mut stream, mut idle) = (learner.events(), learner.connect());
    idle.ask("GET", "/api/learner/view", "").ok();

    let silent: Vec<_> = (0..150).map(|_| TcpStream::connect(&learner.address).unwrap()).collect();
    // This is sooner than the host would give up on it by itself.
    silent[0].set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    assert_eq!((&silent[0]).read(&mut [0]).unwrap(), 0);

    host.join("two");
    idle.ask("GET", "/api/learner/view", "").ok();
    host.order(&json!({"do": "go", "stop": 1}));
    stream.event_with("dashboard");
}

#[test]
fn a_learner_who_holds_the_most_connections_loses_their_own() {
    let sandbox = Sandbox::new();
    let host = small_host(&sandbox);
    let [modest, greedy] = ["one", "two"].map(|name| host.join(name));
    let open = |seat: &crate::support::class::Seat| {
        let mut connection = seat.connect();
        connection.ask("GET", "/", "").ok();
        connection
    };
    let mut kept = [open(&modest), open(&host.control())];
    let _held: Vec<_> = (0..150).map(|_| open(&greedy)).collect();

    host.join("three");
    for connection in &mut kept {
        connection.ask("GET", "/", "").ok();
    }
}
