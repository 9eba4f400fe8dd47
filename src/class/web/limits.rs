//! How much one person, or one address, may ask of the host. The book states these.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::class::room::Viewer;

/// When all are taken, `connections` closes one for each that arrives.
pub const MOST_CONNECTIONS: u16 = 6000;
pub const LARGEST_BODY: usize = 16 << 10;
/// A company's proxy can add large cookies of its own.
pub const LARGEST_HEAD: usize = 64 << 10;
/// For a request to arrive, and for an idle connection to send the next.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// For each learner, wherever they are.
pub const PER_LEARNER: Rate = Rate { burst: 60.0, per_second: 5.0 };
/// For the projector's pages at one address.
pub const PER_PROJECTOR: Rate = Rate { burst: 200.0, per_second: 20.0 };
/// For joins and wrong keys from one address, which may be a whole room's.
pub const PER_ADDRESS: Rate = Rate { burst: 3000.0, per_second: 20.0 };

const MOST_BUCKETS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Rate {
    burst: f64,
    per_second: f64,
}

/// A token bucket for each key.
pub struct Buckets<K> {
    rate: Rate,
    levels: Mutex<HashMap<K, (f64, Instant)>>,
}

impl<K: Eq + Hash> Buckets<K> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, levels: Mutex::default() }
    }

    pub fn take(&self, key: K) -> bool {
        let (Rate { burst, per_second }, now) = (self.rate, Instant::now());
        let level = |(left, at): (f64, Instant)| (left + (now - at).as_secs_f64() * per_second).min(burst);
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        if levels.len() >= MOST_BUCKETS && !levels.contains_key(&key) {
            levels.retain(|_, bucket| level(*bucket) < burst);
            if levels.len() >= MOST_BUCKETS {
                return false;
            }
        }
        let bucket = levels.entry(key).or_insert((burst, now));
        let left = level(*bucket);
        *bucket = (if left >= 1.0 { left - 1.0 } else { left }, now);
        left >= 1.0
    }
}

/// Counts each viewer's open streams. A page that is refused one polls.
#[derive(Default)]
pub struct Streams(Mutex<HashMap<Viewer, Arc<()>>>);

impl Streams {
    /// The stream counts for as long as the result is kept.
    pub fn open(&self, viewer: Viewer) -> Option<Arc<()>> {
        let most = if let Viewer::Learner(_) = viewer { 3 } else { 20 };
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = counts.entry(viewer).or_default();
        (Arc::strong_count(count) <= most).then(|| count.clone())
    }
}
