//! One line on a terminal that says how far a long run is.

use std::fmt::Arguments;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    /// None if standard error is no terminal.
    next: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { next: stderr().is_terminal().then(|| Instant::now() + QUIET_START), is_shown: false }
    }

    pub fn show(&mut self, state: Arguments) {
        if self.next.is_some_and(|next| next <= Instant::now()) {
            (self.next, self.is_shown) = (Some(Instant::now() + INTERVAL), true);
            let _ = write!(stderr(), "{CLEAR_LINE}{state}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = write!(stderr(), "{CLEAR_LINE}");
        }
    }
}
