//! The sounds that a surface names.

use paddock_formats::palette::SurfaceSounds;
use paddock_pipeline::Spanned;

use super::spec::SurfaceSoundsSpec;

/// In place of a name, it takes away a sound that would be inherited.
const NONE: &str = "none";

/// In the order of [`SurfaceSoundsSpec::keys`].
fn slots(sounds: &mut SurfaceSounds) -> [&mut Option<String>; 5] {
    let SurfaceSounds { rolling, sliding, wet, scrape, landing } = sounds;
    [rolling, sliding, wet, scrape, landing]
}

/// Drops those that are not among `built`.
pub(super) fn keep_built(sounds: &mut SurfaceSounds, built: &[String]) {
    slots(sounds).into_iter().for_each(|slot| drop(slot.take_if(|name| !built.contains(name))));
}

impl SurfaceSoundsSpec {
    fn keys(&self) -> [&Option<Spanned<String>>; 5] {
        [&self.rolling, &self.sliding, &self.wet, &self.scrape, &self.landing]
    }

    /// The sounds that it names.
    pub(super) fn names(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.keys().into_iter().flatten().filter(|name| name.as_str() != NONE)
    }

    /// Without the keys that `other` gives.
    pub(super) fn except(&self, other: &Self) -> Self {
        let (own, other) = (self.keys(), other.keys());
        let [rolling, sliding, wet, scrape, landing] =
            std::array::from_fn(|key| own[key].clone().filter(|_| other[key].is_none()));
        Self { rolling, sliding, wet, scrape, landing }
    }

    /// `usual`, with each key that this gives in place of its own.
    pub(super) fn over(&self, usual: &SurfaceSounds) -> SurfaceSounds {
        let mut sounds = usual.clone();
        for (slot, given) in slots(&mut sounds).into_iter().zip(self.keys()) {
            if let Some(name) = given {
                *slot = (name.as_str() != NONE).then(|| name.trim_start_matches("builtin:").to_owned());
            }
        }
        sounds
    }
}
