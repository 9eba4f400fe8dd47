//! Decides which connection to close when all are taken, so that nobody can keep the others out.
//!
//! A whole room can share one address. So a connection counts for the person whose key it last carried,
//! and for its address only while it has carried no key.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::class::room::Viewer;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Stranger(IpAddr),
    Member(Viewer),
}

/// Orders one holder's connections: event streams are closed last, and otherwise the longest unused first.
type Rank = (bool, u64);

#[derive(Default)]
pub struct Connections(Mutex<Table>);

#[derive(Default)]
struct Table {
    held: HashMap<Holder, BTreeMap<Rank, Arc<Notify>>>,
    uses: u64,
}

/// One connection's entry, which goes when this is dropped.
pub struct Connection {
    all: Arc<Connections>,
    entry: Mutex<(Holder, Rank)>,
    closing: Arc<Notify>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Connections {
    pub fn add(self: &Arc<Self>, address: IpAddr) -> Connection {
        let closing = Arc::new(Notify::new());
        let entry = lock(&self.0).insert(Holder::Stranger(address), false, closing.clone());
        Connection { all: self.clone(), entry: entry.into(), closing }
    }

    /// Closes one connection of whoever holds the most.
    pub fn close_one(&self) {
        let mut table = lock(&self.0);
        let is_stranger = |holder: &Holder| matches!(holder, Holder::Stranger(_));
        let sizes = || table.held.iter().map(|(holder, held)| (*holder, held.len()));
        let all: usize = sizes().map(|(_, size)| size).sum();
        let strangers: usize = sizes().filter(|(holder, _)| is_stranger(holder)).map(|(_, size)| size).sum();
        // One computer can have many addresses, so strangers together keep no more than a quarter.
        let strangers_first = strangers * 4 > all;
        let largest = sizes().max_by_key(|(holder, size)| (strangers_first && is_stranger(holder), *size));
        let first = largest.and_then(|(holder, _)| Some((holder, *table.held[&holder].first_key_value()?.0)));
        if let Some(closing) = first.and_then(|entry| table.remove(entry)) {
            closing.notify_one();
        }
    }
}

impl Table {
    fn insert(&mut self, holder: Holder, is_stream: bool, closing: Arc<Notify>) -> (Holder, Rank) {
        self.uses += 1;
        let rank = (is_stream, self.uses);
        self.held.entry(holder).or_default().insert(rank, closing);
        (holder, rank)
    }

    fn remove(&mut self, (holder, rank): (Holder, Rank)) -> Option<Arc<Notify>> {
        let held = self.held.get_mut(&holder)?;
        let closing = held.remove(&rank);
        if held.is_empty() {
            self.held.remove(&holder);
        }
        closing
    }
}

impl Connection {
    /// Notes a request.
    pub fn used_by(&self, holder: Holder, is_stream: bool) {
        let (mut entry, mut table) = (lock(&self.entry), lock(&self.all.0));
        if let Some(closing) = table.remove(*entry) {
            *entry = table.insert(holder, is_stream, closing);
        }
    }

    /// Ends when this connection has to make room for another.
    pub async fn closed(&self) {
        self.closing.notified().await;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let entry = *lock(&self.entry);
        lock(&self.all.0).remove(entry);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn strangers_with_an_address_each_do_not_push_out_a_member_who_holds_more() {
        let all = Arc::new(Connections::default());
        let open: Vec<_> = (0..8).map(|last| all.add([192, 0, 2, last].into())).collect();
        for connection in &open[..3] {
            connection.used_by(Holder::Member(Viewer::Control), false);
        }
        (0..3).for_each(|_| all.close_one());
        let closed: Vec<_> = (0..8).filter(|index| open[*index].closed().now_or_never().is_some()).collect();
        assert!(closed.len() == 3 && closed[0] >= 3, "{closed:?}");
        drop(open);
        assert!(lock(&all.0).held.is_empty());
    }
}
