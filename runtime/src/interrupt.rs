//! Ctrl-C and SIGTERM ask the game to end in its ordinary way, which saves, finishes its files and tells other players.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};
use std::time::Instant;

use signal_hook::{consts, low_level};

/// SIGHUP is not among them, as catching it would undo `nohup`.
const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(windows)]
    consts::SIGBREAK,
];

/// Milliseconds within which a second signal is the same request. `timeout` signals the process, and then its group.
const ECHO: u64 = 200;

/// The one that was caught, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// From now on a signal only sets [`is_asked`], and a second one ends the process where it is. It is called as soon as
/// there is something to lose. Before that, the first signal may as well end it.
pub(crate) fn catch() {
    static ONCE: Once = Once::new();
    static FIRST_AT: AtomicU64 = AtomicU64::new(u64::MAX);
    ONCE.call_once(|| {
        let start = Instant::now();
        for &signal in SIGNALS {
            let handler = move || {
                let now = start.elapsed().as_millis() as u64;
                if now.saturating_sub(FIRST_AT.fetch_min(now, Ordering::Relaxed)) > ECHO {
                    low_level::exit(status_of(signal).into());
                }
                CAUGHT.store(signal, Ordering::Relaxed);
            };
            // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, which are async-signal-safe.
            if let Err(cause) = unsafe { low_level::register(signal, handler) } {
                eprintln!("warning: signal {signal} will end the game without saving: {cause}");
            }
        }
    });
}

pub(crate) fn is_asked() -> bool {
    status().is_some()
}

/// The exit status of a run that was cut short, if this one was.
pub(crate) fn status() -> Option<u8> {
    Some(CAUGHT.load(Ordering::Relaxed)).filter(|signal| *signal != 0).map(status_of)
}

/// As a shell reports a process that the signal killed.
fn status_of(signal: c_int) -> u8 {
    128 + signal as u8
}
