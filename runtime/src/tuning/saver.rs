//! Hands edits to the program that runs the game, which knows where the recipes are.

use std::fmt;
use std::sync::Arc;
use std::thread::JoinHandle;

use paddock_files::edit::Edit;

type Save = dyn Fn(&str, &[Edit]) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Saver(pub(crate) Arc<Save>);

/// A save that runs beside the game. Dropping it waits for it, so that quitting cuts none short.
pub(crate) struct Saving(Option<JoinHandle<Result<String, String>>>);

impl Saver {
    pub(crate) fn start(&self, recipe: String, edits: Vec<Edit>) -> Saving {
        let save = self.0.clone();
        Saving(Some(std::thread::spawn(move || save(&recipe, &edits))))
    }
}

impl Saving {
    /// Once, when it has ended.
    pub(crate) fn outcome(&mut self) -> Option<Result<String, String>> {
        let ended = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(ended.unwrap_or_else(|_| Err("the save failed".to_owned())))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        if let Some(Ok(Ok(said) | Err(said))) = self.0.take().map(JoinHandle::join) {
            eprintln!("{said}");
        }
    }
}

impl fmt::Debug for Saver {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Saver")
    }
}
