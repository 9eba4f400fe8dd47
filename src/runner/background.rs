//! Work on a thread of its own, of which only the newest counts.

use std::thread::JoinHandle;

use crate::system::process::{Cancel, or_panic};

pub struct Background<T> {
    running: Option<(Cancel, JoinHandle<T>)>,
    /// Runs that newer work has cancelled, and that are still clearing up.
    cancelled: Vec<JoinHandle<T>>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self { running: None, cancelled: Vec::new() }
    }
}

impl<T: Send + 'static> Background<T> {
    /// Cancels what is running.
    pub fn start(&mut self, work: impl FnOnce(&Cancel) -> T + Send + 'static) {
        self.cancel();
        let cancel = Cancel::default();
        self.running = Some((cancel.clone(), std::thread::spawn(move || work(&cancel))));
    }
}

impl<T> Background<T> {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Never waits.
    pub fn take_result(&mut self) -> Option<T> {
        let (_, finished) = self.running.take_if(|(_, thread)| thread.is_finished())?;
        Some(or_panic(finished.join()))
    }

    pub fn cancel(&mut self) {
        self.cancelled.retain(|thread| !thread.is_finished());
        if let Some((cancel, thread)) = self.running.take() {
            cancel.cancel();
            self.cancelled.push(thread);
        }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.cancel();
        self.cancelled.drain(..).for_each(|thread| drop(thread.join()));
    }
}
