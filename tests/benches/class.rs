//! Five hundred learners answer at once, on loopback: `cargo bench --bench class`.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../cli/support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::ExitCode;
use std::sync::Barrier;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};
use support::Sandbox;
use support::class::{Connection, Host, Seat, release_day};

const LEARNERS: usize = 500;
const CLASSES: usize = 5;
const SLOWEST: Duration = Duration::from_millis(200);
const MOST_MB: u64 = 100;
/// Where `half-day` has `two-consumers`' second step. The first class finds it in its journal.
static STOP: OnceLock<usize> = OnceLock::new();
const GUESSES: [&str; 4] = ["update", "replace", "no-op", "not-sure"];

fn answer(learner: usize) -> String {
    json!({"do": "answer", "stop": STOP.get(), "round": 0, "fields": release_day(GUESSES[learner % GUESSES.len()])})
        .to_string()
}

/// Gives each learner a thread, and lets them all go at once, with `meanwhile`.
fn at_once<T: Send, R: Send>(
    each: &mut [T],
    work: impl Fn(usize, &mut T) -> R + Sync,
    meanwhile: impl FnOnce(),
) -> (Instant, Vec<R>) {
    let (barrier, work) = (&Barrier::new(each.len() + 1), &work);
    std::thread::scope(|scope| {
        let spawn = |(index, own)| scope.spawn(move || (barrier.wait(), work(index, own)).1);
        let threads: Vec<_> = each.iter_mut().enumerate().map(spawn).collect();
        std::thread::sleep(Duration::from_millis(200));
        let started = Instant::now();
        barrier.wait();
        meanwhile();
        (started, threads.into_iter().map(|thread| thread.join().unwrap()).collect())
    })
}

/// Timed from when the first could start, so time spent waiting for a core counts.
fn acknowledgements(seats: &[Seat]) -> Vec<Duration> {
    let mut connections: Vec<Connection> = seats.iter().map(Seat::connect).collect();
    let send = |index, connection: &mut Connection| {
        (connection.ask("POST", "/api/learner/act", &answer(index)).ok(), Instant::now()).1
    };
    let (started, ends) = at_once(&mut connections, send, || ());
    ends.into_iter().map(|end| end - started).collect()
}

/// The least that any durable server could do: append each request, flush it, and reply.
fn bare_server(sandbox: &Sandbox) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, path) = (listener.local_addr().unwrap().to_string(), sandbox.path("bare.jsonl"));
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let mut file = std::fs::File::options().create(true).append(true).open(&path).unwrap();
            std::thread::spawn(move || {
                let mut request = Vec::new();
                BufReader::new(&socket).read_until(b'}', &mut request).unwrap();
                file.write_all(&request).and_then(|()| file.sync_data()).unwrap();
                socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            });
        }
    });
    address
}

fn peak_megabytes(host: &Host) -> u64 {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", host.child.id())).expect("this needs Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<u64>().unwrap().div_ceil(1000)
}

#[derive(Default)]
struct Measured {
    acknowledged: Vec<Duration>,
    bare: Vec<Duration>,
    revealed: Vec<Duration>,
    megabytes: u64,
    lost: usize,
}

fn hold_class(measured: &mut Measured) {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--agenda half-day");
    // As in a real class, the engine has finished while people were joining.
    let steps = usize::try_from(host.started["steps"].as_u64().unwrap()).unwrap();
    let stop = *STOP.get_or_init(|| {
        let journal = std::fs::read_to_string(host.text("journal")).unwrap();
        let header: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
        let wanted = json!({"pack": "planlab", "lab": "two-consumers", "step": "release"});
        header["agenda"]["stops"].as_array().unwrap().iter().position(|stop| stop["step"] == wanted).unwrap()
    });
    (0..steps).chain([stop]).for_each(|stop| _ = host.go(stop));
    let seats: Vec<Seat> = (0..LEARNERS).map(|number| host.join(&format!("learner {number}"))).collect();
    let mut streams: Vec<Connection> = seats.iter().map(Seat::events).collect();
    for stream in &mut streams {
        stream.event_with("you release a new version");
    }
    let _watching = [host.control().events(), host.projector().events()];

    measured.acknowledged.extend(acknowledgements(&seats));
    let own_verdict = |index: usize, stream: &mut Connection| {
        stream.event_with(if index.is_multiple_of(GUESSES.len()) { "4 of 4 right" } else { "3 of 4 right" });
        Instant::now()
    };
    let (started, ends) =
        at_once(&mut streams, own_verdict, || _ = host.order(&json!({"do": "reveal", "stop": stop})));
    measured.revealed.extend(ends.into_iter().map(|end| end - started));
    measured.megabytes = measured.megabytes.max(peak_megabytes(&host));

    host.kill();
    let report = sandbox.run("report --json").exits(0).json();
    measured.lost +=
        LEARNERS - report["learners"].as_array().unwrap().iter().filter(|row| row["answered"] == 4).count();
    let address = bare_server(&sandbox);
    let seats: Vec<Seat> = seats.into_iter().map(|seat| Seat { address: address.clone(), ..seat }).collect();
    measured.bare.extend(acknowledgements(&seats));
}

fn main() -> ExitCode {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).unwrap();
    let mut measured = Measured::default();
    (0..CLASSES).for_each(|_| hold_class(&mut measured));

    let [acknowledged, revealed, bare] =
        [measured.acknowledged, measured.revealed, measured.bare].map(|mut times| {
            times.sort();
            times[times.len() * 99 / 100]
        });
    println!("{CLASSES} classes of {LEARNERS} learners, 99th percentiles");
    println!("a bare server that flushes each request: {bare:.0?}");
    for (what, time) in [("answer to acknowledgement", acknowledged), ("reveal to own verdict", revealed)] {
        println!(
            "{what}: {time:.0?}, {:.2} of the bare server's; target under {SLOWEST:?}",
            time.div_duration_f64(bare)
        );
    }
    println!("peak memory: {} MB; target under {MOST_MB}", measured.megabytes);
    println!("answers lost after a kill: {}", measured.lost);
    ExitCode::from(u8::from(
        acknowledged.max(revealed) >= SLOWEST || measured.megabytes >= MOST_MB || measured.lost > 0,
    ))
}
