//! Waiting for another program to let go of a file.
//!
//! Windows will not rename over a file, or delete one, while an editor, a virus scanner or the search indexer has it
//! open. They let go within moments.

use std::io;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_EVERY: Duration = Duration::from_millis(20);

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and `ERROR_USER_MAPPED_FILE`.
const IN_USE: [i32; 4] = [5, 32, 33, 1224];

/// Calls `change`, which renames or deletes a file, until that file is no longer in use.
pub fn patiently<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match change() {
            Err(error) if cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE.contains(&code)) => {
                if start.elapsed() > PATIENCE {
                    return Err(io::Error::new(error.kind(), format!("{error}. Does another program have it open?")));
                }
                std::thread::sleep(RETRY_EVERY);
            }
            done => return done,
        }
    }
}
