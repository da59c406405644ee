//! Ctrl-C and SIGTERM, for a command that has a file to finish or to clear away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use paddock_pipeline::{Diagnostic, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// From now on those signals do not end the program. The result says whether one has come.
pub(crate) fn catch() -> Result<impl Fn() -> bool> {
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let caught = signal_hook::flag::register(signal, has_come.clone());
        caught.map_err(|cause| Diagnostic::failure(format!("cannot catch Ctrl-C: {cause}")))?;
    }
    Ok(move || has_come.load(Ordering::Relaxed))
}
