//! A step depends on the entries of the palette that it asked for, and on no others.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use paddock_pipeline::memo::Key;
use paddock_pipeline::{Job, Recipe, Result, Spanned};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Palette;
use super::sheet::{Entry, Origin};

/// The names that have been looked up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Asked {
    materials: BTreeSet<String>,
    colours: BTreeSet<String>,
}

impl Asked {
    pub(super) fn material(&mut self, name: &str) {
        if !self.materials.contains(name) {
            self.materials.insert(name.to_owned());
        }
    }

    pub(super) fn colour(&mut self, text: &str) {
        self.colours.insert(text.to_owned());
    }
}

impl Entry {
    fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| {
            let key = Key::new("material").with_value(&(&self.material, &self.surface));
            let key = match self.texture.as_ref().map(|texture| &texture.origin) {
                None => key,
                Some(Origin::Grain(grain)) => key.with_debug(grain),
                Some(Origin::File { bytes, tile }) => key.with(bytes).with_value(tile),
            };
            key.digest()
        })
    }
}

impl Palette {
    /// As [`Job::step`], for work that uses this palette.
    pub(crate) fn step<T: Serialize + DeserializeOwned>(
        &self,
        job: &Job,
        (key, recipe): (Key, &Recipe),
        work: impl FnOnce(&Job, &Self) -> Result<T>,
    ) -> Result<T> {
        let holds = |(asked, answers, _): &(Asked, [u8; 32], T)| self.answers(asked) == *answers;
        let (asked, _, value) = job.step((key.with(self.name.as_bytes()), recipe), holds, |job| {
            let palette = self.unasked();
            let value = work(job, &palette)?;
            let asked = palette.asked().clone();
            let answers = self.answers(&asked);
            Ok((asked, answers, value))
        })?;
        self.asked().materials.extend(asked.materials);
        self.asked().colours.extend(asked.colours);
        Ok(value)
    }

    pub(super) fn asked(&self) -> MutexGuard<'_, Asked> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unasked(&self) -> Self {
        Self { asked: Mutex::default().into(), ..self.clone() }
    }

    fn answers(&self, asked: &Asked) -> [u8; 32] {
        let palette = self.unasked();
        let materials: Vec<_> = asked.materials.iter().map(|name| palette.entry(name).map(Entry::digest)).collect();
        let colour = |text: &String| palette.colour(&Spanned::argument("the cache", text)).ok();
        let colours: Vec<_> = asked.colours.iter().map(colour).collect();
        Key::new("answers").with_value(&(materials, colours, &self.sheets[0].surface)).digest()
    }
}
