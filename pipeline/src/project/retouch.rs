//! The short way for a job whose palette alone has changed: to alter its last files rather than make them again.
//! Only `gen-map` uses it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::Job;
use super::cache::Input;
use super::job::{Output, Trace};

/// What a job wants its next run to know.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<BTreeSet<String>>>);

impl Notes {
    pub fn add(&self, note: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(note);
    }

    pub(super) fn take(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[doc(hidden)]
impl Job<'_> {
    pub fn notes(&self) -> Notes {
        self.trace().notes.clone()
    }

    /// If all that differs from this job's last run is the text of palettes, gives `alter` that run's notes and files,
    /// by name. If that returns `Some`, the files are this run's, and must be just what a whole run would write.
    pub fn retouch(&self, alter: impl FnOnce(&BTreeSet<String>, &mut BTreeMap<String, Vec<u8>>) -> Option<()>) -> bool {
        self.try_retouch(alter).is_some()
    }

    fn try_retouch(
        &self,
        alter: impl FnOnce(&BTreeSet<String>, &mut BTreeMap<String, Vec<u8>>) -> Option<()>,
    ) -> Option<()> {
        let last = self.last_run.filter(|last| !last.notes.is_empty())?;
        let mut inputs = Vec::new();
        for (input, before) in &last.inputs {
            let now = self.cache.fingerprint(input);
            if now != *before {
                let is_palette = matches!(input, Input::Recipe(_))
                    && [&now, before].iter().all(|print| print.starts_with("palette "));
                let path = input.path(self.project).filter(|_| is_palette).map(|path| super::shown(&path))?;
                // Its lines may have moved.
                if last.warnings.iter().any(|warning| warning.is_in(&path)) {
                    return None;
                }
            }
            inputs.push((input.clone(), now));
        }
        let name_of = |path: &str| Some(path.split_once('/')?.1.to_owned());
        let stored = last.outputs.iter().map(|(path, entry)| Some((name_of(path)?, self.cache.stored(path, entry)?)));
        let mut files = stored.collect::<Option<_>>()?;
        let before = self.trace().inputs.clone();
        if alter(&last.notes, &mut files).is_none() {
            *self.trace() = Trace { inputs: before, ..Trace::default() };
            return None;
        }
        let mut trace = self.trace();
        for (path, entry) in &last.outputs {
            let (name, bytes) = files.remove_entry(&name_of(path)?)?;
            trace.outputs.insert(name, Output { bytes, format: entry.format.clone() });
        }
        trace.inputs.extend(inputs);
        trace.kept_warnings = last.warnings.clone();
        Some(())
    }
}
