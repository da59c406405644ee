//! A part of a job that is cached by itself, by what it read. Only Paddock's own generators use it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Job;
use super::cache::Input;
use super::job::{Output, Trace, explained};
use crate::memo::{Keep, Key};
use crate::{Diagnostic, Recipe, Result};

/// What a step read, said and gave.
#[derive(Serialize, Deserialize)]
struct Done<T> {
    inputs: BTreeMap<Input, String>,
    warnings: Vec<Diagnostic>,
    /// Their bytes are in `out/`, or else the step is run again.
    outputs: BTreeMap<String, Output>,
    value: T,
}

#[doc(hidden)]
impl Job<'_> {
    /// What `work` gives, with its warnings and its files, as a job of its own for `recipe`. It is not run if an earlier
    /// result for this key and recipe `holds`, and all that it read through its job is as it was.
    ///
    /// So `work` may use nothing but its job and what is in `key`. It may use rayon only if no other job has this key.
    pub fn step<T: Serialize + DeserializeOwned>(
        &self,
        (key, recipe): (Key, &Recipe),
        holds: impl FnOnce(&T) -> bool,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> Result<T> {
        let is_in_out = |(name, output): (&String, &Output)| {
            self.folder.is_some_and(|folder| self.cache.is_in_out(&format!("{folder}/{name}"), &output.hash))
        };
        let is_current = |done: &Done<T>| {
            self.cache.all_hold(&done.inputs) && done.outputs.iter().all(is_in_out) && holds(&done.value)
        };
        let run = || {
            let (result, Trace { mut inputs, outputs, diagnostics }) = self.apart(recipe, work);
            inputs.extend(self.cache.quoted_by(&diagnostics));
            match result {
                Ok(value) if !diagnostics.has_errors() => {
                    Ok(Done { inputs, warnings: diagnostics.into_iter().collect(), outputs, value })
                }
                result => Err(Box::new((result, Trace { inputs, outputs, diagnostics }))),
            }
        };
        let key = key.with(self.cache.setup().as_bytes()).with(recipe.digest());
        let (result, trace) = match key.recall(Keep::Always, is_current, run) {
            Ok(Done { inputs, warnings, outputs, value }) => {
                (Ok(value), Trace { inputs, outputs, diagnostics: warnings.into_iter().collect() })
            }
            Err(failed) => *failed,
        };
        self.trace().append(trace);
        result
    }

    /// For work that the job of this recipe's own asset does too. Its warnings are dropped, and its errors are worded as
    /// that job's are, so each is shown once.
    pub fn quietly<T>(&self, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        let (result, trace) = self.apart(self.recipe(), work);
        let errors = trace.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        self.trace().append(Trace { diagnostics: explained(errors, self.recipe()), ..trace });
        result.map_err(|errors| explained(errors, self.recipe()))
    }
}
