//! Shares the processor's cores between people, so that nobody's jobs keep the others waiting for long.
//!
//! - Each key runs one job at a time, and keys take turns.
//! - Keys that have used much time lately go last.
//! - A job that turns out to be slow gives up its worker's place, and runs on beside a new job.
//! - A job that runs far too long is cancelled.

use std::collections::{HashMap, VecDeque};
use std::fmt::{self, Display};
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Cancel;

const MOST_WAITING: usize = 3;
const SLOW: Duration = Duration::from_secs(5);
const LONGEST: Duration = Duration::from_secs(120);
/// Time that a key has used counts half as much after this long.
const HALF_LIFE: Duration = Duration::from_secs(60);
const CHECK_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Only the newest matters. It replaces the key's waiting one, which is dropped unrun, and cancels a running one.
    Judging,
    /// Each one runs, in the order given.
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Running,
    /// `ahead` other keys are waiting, and will go first.
    Waiting {
        ahead: usize,
    },
}

#[derive(Debug)]
pub struct QueueFull;

impl std::error::Error for QueueFull {}

impl Display for QueueFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "You already have {MOST_WAITING} commands waiting. Try again when one has finished.")
    }
}

/// Dropping it cancels the running jobs, and drops the waiting ones.
pub struct FairQueue<Key>(Arc<Shared<Key>>);

struct Shared<Key> {
    state: Mutex<State<Key>>,
    changed: Condvar,
}

struct State<Key> {
    lanes: HashMap<Key, Lane>,
    workers: usize,
    slow: Duration,
    longest: Duration,
    turns: u64,
    is_closed: bool,
}

type Task = Box<dyn FnOnce(&Cancel) + Send>;

/// One key's jobs.
#[derive(Default)]
struct Lane {
    waiting: VecDeque<(Work, Task)>,
    running: Option<(Work, Cancel, Instant)>,
    /// When it joined the back of the line.
    turn: u64,
    /// The time that it had used when its last job ended, and when that was.
    used: Option<(Duration, Instant)>,
    was_slow: bool,
}

impl<Key: Clone + Eq + Hash + Send + 'static> Default for FairQueue<Key> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Key: Clone + Eq + Hash + Send + 'static> FairQueue<Key> {
    /// With one worker for each core.
    pub fn new() -> Self {
        Self::with(std::thread::available_parallelism().map_or(2, usize::from), SLOW, LONGEST)
    }

    fn with(workers: usize, slow: Duration, longest: Duration) -> Self {
        let state = State { lanes: HashMap::new(), workers, slow, longest, turns: 0, is_closed: false };
        let shared = Arc::new(Shared { state: state.into(), changed: Condvar::new() });
        let dispatcher = shared.clone();
        std::thread::spawn(move || dispatcher.dispatch());
        Self(shared)
    }

    /// Only a `Work::Command` can be refused. `job` has to end soon after its `Cancel` is cancelled.
    pub fn submit(
        &self,
        key: Key,
        work: Work,
        job: impl FnOnce(&Cancel) + Send + 'static,
    ) -> Result<(), QueueFull> {
        let mut state = self.0.lock();
        let turn = state.next_turn();
        let lane = state.lanes.entry(key).or_default();
        if lane.waiting.is_empty() {
            lane.turn = turn;
        }
        let mut replaced = None;
        if work == Work::Judging {
            let older = lane.waiting.iter().position(|(work, _)| *work == Work::Judging);
            replaced = older.and_then(|index| lane.waiting.remove(index));
            if let Some((Work::Judging, cancel, _)) = &lane.running {
                cancel.cancel();
            }
        } else if lane.waiting.iter().filter(|(work, _)| *work == Work::Command).count() >= MOST_WAITING {
            return Err(QueueFull);
        }
        lane.waiting.push_back((work, Box::new(job)));
        // What a job holds may use the queue when it is dropped.
        drop(state);
        drop(replaced);
        self.0.changed.notify_one();
        Ok(())
    }

    /// Where the key's oldest job is. `None` if it has none.
    pub fn place(&self, key: &Key) -> Option<Place> {
        let state = self.0.lock();
        if state.lanes.get(key)?.running.is_some() {
            return Some(Place::Running);
        }
        state.line().iter().position(|(other, _)| *other == key).map(|ahead| Place::Waiting { ahead })
    }

    /// Drops the key's waiting jobs, and cancels its running one.
    pub fn cancel(&self, key: &Key) {
        let dropped = self.0.lock().lanes.get_mut(key).map(Lane::clear);
        drop(dropped);
    }
}

impl<Key> Drop for FairQueue<Key> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.is_closed = true;
        let dropped: Vec<_> = state.lanes.values_mut().map(Lane::clear).collect();
        drop(state);
        drop(dropped);
        self.0.changed.notify_one();
    }
}

impl<Key> Shared<Key> {
    fn lock(&self) -> MutexGuard<'_, State<Key>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Key: Clone + Eq + Hash + Send + 'static> Shared<Key> {
    fn dispatch(self: Arc<Self>) {
        let mut state = self.lock();
        while !state.is_closed {
            while let Some((key, task, cancel)) = state.start_next() {
                let shared = self.clone();
                std::thread::spawn(move || {
                    // A job that panics must not keep its place for ever.
                    let _ = catch_unwind(AssertUnwindSafe(|| task(&cancel)));
                    shared.lock().finish(&key);
                    shared.changed.notify_one();
                });
            }
            let running: Vec<_> = state.lanes.values().filter_map(|lane| lane.running.as_ref()).collect();
            for (_, cancel, _) in running.iter().filter(|(.., started)| started.elapsed() > state.longest) {
                cancel.cancel();
            }
            let pause = if running.is_empty() { LONGEST } else { CHECK_EVERY };
            state = self.changed.wait_timeout(state, pause).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl<Key: Clone + Eq + Hash> State<Key> {
    fn next_turn(&mut self) -> u64 {
        self.turns += 1;
        self.turns
    }

    /// The keys that wait for a worker, first to last. Small differences in time used do not change the order.
    fn line(&self) -> Vec<(&Key, &Lane)> {
        let is_waiting = |lane: &Lane| lane.running.is_none() && !lane.waiting.is_empty();
        let mut line: Vec<_> = self.lanes.iter().filter(|(_, lane)| is_waiting(lane)).collect();
        line.sort_by_cached_key(|(_, lane)| {
            (lane.used_lately().as_millis() / self.slow.as_millis(), lane.turn)
        });
        line
    }

    fn start_next(&mut self) -> Option<(Key, Task, Cancel)> {
        let (mut all, mut young, mut slow) = (0, 0, 0);
        for lane in self.lanes.values() {
            let Some((.., started)) = &lane.running else { continue };
            let is_young = started.elapsed() < self.slow;
            all += 1;
            young += usize::from(is_young);
            slow += usize::from(!is_young || lane.was_slow);
        }
        if young >= self.workers || all >= 2 * self.workers {
            return None;
        }
        // Keys that are known to be slow never fill the second half, which is kept for the others.
        let key = self.line().into_iter().find(|(_, lane)| !lane.was_slow || slow < self.workers)?.0.clone();
        let lane = self.lanes.get_mut(&key)?;
        let ((work, task), cancel) = (lane.waiting.pop_front()?, Cancel::default());
        lane.running = Some((work, cancel.clone(), Instant::now()));
        Some((key, task, cancel))
    }

    fn finish(&mut self, key: &Key) {
        let turn = self.next_turn();
        let Some(lane) = self.lanes.get_mut(key) else { return };
        let took = lane.running.take().map_or(Duration::ZERO, |(.., started)| started.elapsed());
        lane.used = Some((lane.used_lately() + took, Instant::now()));
        lane.was_slow = took >= self.slow;
        lane.turn = turn;
    }
}

impl Lane {
    fn used_lately(&self) -> Duration {
        self.used.map_or(Duration::ZERO, |(used, at)| {
            used.mul_f64(0.5_f64.powf(at.elapsed().div_duration_f64(HALF_LIFE)))
        })
    }

    /// Returns the waiting jobs, to be dropped once the queue is unlocked.
    fn clear(&mut self) -> VecDeque<(Work, Task)> {
        if let Some((_, cancel, _)) = &self.running {
            cancel.cancel();
        }
        std::mem::take(&mut self.waiting)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, Sender, channel};

    use super::*;

    const NEVER: Duration = Duration::from_secs(600);
    const SHORT: Duration = Duration::from_millis(300);

    /// A queue whose jobs say when they start. A job's key is the first letter of its name.
    struct Bench {
        queue: FairQueue<u8>,
        started: (Sender<&'static str>, Receiver<&'static str>),
    }

    impl Bench {
        fn new(slow: Duration, longest: Duration) -> Self {
            Self { queue: FairQueue::with(1, slow, longest), started: channel() }
        }

        fn add(&self, name: &'static str, work: Work, takes: Duration) -> Result<(), QueueFull> {
            let started = self.started.0.clone();
            self.queue.submit(name.as_bytes()[0], work, move |cancel| {
                let _ = started.send(name);
                cancel.sleep(takes);
            })
        }

        fn quick(&self, names: &[&'static str]) {
            for name in names {
                self.add(name, Work::Command, Duration::ZERO).unwrap();
            }
        }

        /// Starts a job that runs until it is cancelled.
        fn hold(&self, name: &'static str, work: Work) {
            self.add(name, work, NEVER).unwrap();
            self.starts(&[name]);
        }

        #[track_caller]
        fn starts(&self, names: &[&str]) {
            for name in names {
                assert_eq!(self.started.1.recv_timeout(Duration::from_secs(30)), Ok(*name));
            }
        }
    }

    #[test]
    fn keys_take_turns_and_each_has_only_a_few_jobs_waiting() {
        let bench = Bench::new(NEVER, NEVER);
        bench.hold("x", Work::Command);
        bench.quick(&["a1", "a2", "a3", "b1", "b2", "c1"]);
        assert!(bench.add("a4", Work::Command, Duration::ZERO).is_err());
        let waiting = |ahead| Some(Place::Waiting { ahead });
        assert_eq!(
            b"xacz".map(|key| bench.queue.place(&key)),
            [Some(Place::Running), waiting(0), waiting(2), None]
        );
        bench.queue.cancel(&b'x');
        bench.starts(&["a1", "b1", "c1", "a2", "b2", "a3"]);
    }

    #[test]
    fn newer_judging_cancels_or_replaces_the_older_and_keeps_its_place() {
        let bench = Bench::new(NEVER, NEVER);
        bench.hold("a1", Work::Judging);
        for name in ["b1", "c1", "b2", "a2"] {
            bench.add(name, Work::Judging, Duration::ZERO).unwrap();
        }
        bench.starts(&["b2", "c1", "a2"]);
    }

    #[test]
    fn a_slow_job_lets_others_pass_and_its_key_then_goes_last() {
        let bench = Bench::new(SHORT, NEVER);
        bench.hold("a1", Work::Command);
        bench.hold("b1", Work::Command);
        std::thread::sleep(SHORT * 2);
        bench.queue.cancel(&b'a');
        bench.quick(&["a2", "c1"]);
        bench.starts(&["c1"]);
        // The place that is left is kept for keys that are not slow.
        assert_eq!(bench.queue.place(&b'a'), Some(Place::Waiting { ahead: 0 }));
        bench.queue.cancel(&b'b');
        bench.starts(&["a2"]);
    }

    #[test]
    fn a_job_that_never_ends_or_that_panics_does_not_keep_its_worker() {
        let bench = Bench::new(NEVER, SHORT);
        bench.hold("a1", Work::Command);
        bench.queue.submit(b'a', Work::Command, |_| panic!("on purpose")).unwrap();
        bench.quick(&["a3"]);
        bench.starts(&["a3"]);
    }
}
