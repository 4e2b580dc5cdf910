//! How the reading thread ends searches early.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// How long searches may go on after `END`, so that a script which ends in it gets sound moves.
const END_GRACE: Duration = Duration::from_millis(100);

/// Requests are numbered as they are read, and a stop names the ones before it. So it reaches a
/// search that has not begun yet, and there is no flag to reset that could reach a later one.
#[derive(Default)]
pub struct Interrupts {
    stopped_below: AtomicU64,
    deadline: OnceLock<Instant>,
}

impl Interrupts {
    /// Stops the search of every request with a number below `number`.
    pub fn stop_below(&self, number: u64) {
        self.stopped_below.store(number, Ordering::Relaxed);
    }

    /// Stops every search, after a moment's grace.
    pub fn end(&self) {
        self.deadline.get_or_init(|| Instant::now() + END_GRACE);
    }

    /// Whether the search of request `number` must end now.
    pub fn stops(&self, number: u64) -> bool {
        number < self.stopped_below.load(Ordering::Relaxed)
            || self.deadline.get().is_some_and(|&deadline| Instant::now() >= deadline)
    }
}
