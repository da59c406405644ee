//! The different props of a level or a track: each is made once, and together they keep to a limit.
//!
//! Props at the limit fill gigabytes, so a recipe that is far past it cannot be found out by making them. The size of
//! a prop's remaining variants is forecast from those that have been made.

use std::collections::{HashMap, HashSet};

use paddock_pipeline::scene::Mesh;
use paddock_pipeline::{Diagnostic, Node, Result, Spanned};

use crate::model::Take;

/// Of all the different props together. A copy of one costs none.
const MOST_TRIANGLES: usize = 20_000_000;
/// A batch of one prop's variants ends at this many of them, or at this many triangles.
const BATCH_VARIANTS: usize = 100;
const BATCH_TRIANGLES: usize = 1_000_000;

pub(crate) struct Made {
    /// Among the caller's props.
    pub index: usize,
    /// None, if it came out the same as an earlier one.
    pub triangles: usize,
}

impl Made {
    pub(crate) fn of(index: usize, mesh: &Mesh) -> Self {
        Self { index, triangles: mesh.triangle_count() }
    }
}

/// A prop's name, and what its `with` means.
type Key = (String, String);

fn key(prop: &str, with: Option<&Node>) -> Option<Key> {
    Some((prop.to_owned(), with.map_or(Some(String::new()), Node::meaning)?))
}

/// The variants of one prop.
#[derive(Default)]
struct Variants {
    /// Those that are yet to be made.
    left: usize,
    in_batch: usize,
    triangles_in_batch: usize,
    /// The mean triangles of one in the last whole batch.
    last_mean: usize,
}

impl Variants {
    /// Counts one more, and gives the triangles that the rest are expected to have. That goes by the lighter of the
    /// last two batches, so a prop that has only a few shapes, whatever it is given, is expected to add none.
    fn add(&mut self, triangles: usize) -> usize {
        self.left = self.left.saturating_sub(1);
        self.in_batch += 1;
        self.triangles_in_batch += triangles;
        if self.in_batch < BATCH_VARIANTS && self.triangles_in_batch < BATCH_TRIANGLES {
            return 0;
        }
        let mean = std::mem::take(&mut self.triangles_in_batch) / std::mem::take(&mut self.in_batch);
        self.left * mean.min(std::mem::replace(&mut self.last_mean, mean))
    }
}

#[derive(Default)]
pub(crate) struct Prefabs {
    known: HashMap<(Key, Take), Result<usize>>,
    variants: HashMap<String, Variants>,
    triangles: usize,
    refusal: Option<Diagnostic>,
}

impl Prefabs {
    /// `uses` are the `use` and `with` of every placement to come.
    pub(crate) fn expecting<'a>(uses: impl Iterator<Item = (&'a Spanned<String>, Option<&'a Node>)>) -> Self {
        let (mut prefabs, mut seen) = (Self::default(), HashSet::new());
        for (prop, _) in uses.filter(|(prop, with)| key(prop, *with).is_none_or(|key| seen.insert(key))) {
            prefabs.variants.entry(prop.value.clone()).or_default().left += 1;
        }
        prefabs
    }

    /// The index that `make` gives, now or when it was called for the same prop and parameters.
    pub(crate) fn get(
        &mut self,
        prop: &Spanned<String>,
        (with, take): (Option<&Node>, Take),
        make: impl FnOnce() -> Result<Made>,
    ) -> Result<usize> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let key = key(prop, with).map(|key| (key, take));
        if let Some(known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return known.clone();
        }
        let index = make().and_then(|made| self.count(prop, made.triangles).map(|()| made.index));
        self.known.extend(key.map(|key| (key, index.clone())));
        index
    }

    fn count(&mut self, prop: &Spanned<String>, triangles: usize) -> Result<()> {
        self.triangles += triangles;
        let expected = self.triangles + self.variants.entry(prop.value.clone()).or_default().add(triangles);
        if expected <= MOST_TRIANGLES {
            return Ok(());
        }
        let (millions, limit) = (expected as f64 / 1e6, MOST_TRIANGLES / 1_000_000);
        let message = format!(
            "the different props come to about {millions:.1} million triangles, and the limit is {limit} million"
        );
        let hint = "copies with the same `with` share a mesh: give it fewer different values, or vary `scale` instead";
        Err(self.refusal.insert(Diagnostic::error(&prop.span, message).hint(hint)).clone().into())
    }
}

#[cfg(test)]
mod tests {
    use paddock_pipeline::{Named, Recipe};
    use serde::Deserialize;

    use super::*;

    /// How many props are made for `count` placements, and whether they are refused. `triangles` is given that number.
    fn place(count: usize, with: &str, triangles: fn(usize) -> usize) -> (usize, bool) {
        #[derive(Deserialize)]
        struct Placement {
            r#use: Spanned<String>,
            with: Node,
        }
        #[derive(Deserialize)]
        struct Level {
            props: Named<Placement>,
        }
        let text =
            format!("kind: level\nprops:\n  a: {{ repeat: {count}, let: {{ n: index }}, use: sign, with: {with} }}");
        let Level { props } = Recipe::parse("level", &text).unwrap().decode().unwrap();
        let uses = || props.values().map(|each| (&each.r#use, Some(&each.with)));
        let (mut prefabs, mut made) = (Prefabs::expecting(uses()), 0);
        let mut make = || {
            made += 1;
            Ok(Made { index: made, triangles: triangles(made) })
        };
        let refusals =
            uses().filter(|(prop, with)| prefabs.get(prop, (*with, Take::default()), &mut make).is_err()).count();
        (made, refusals > 0)
    }

    #[test]
    fn a_prop_is_made_once_for_each_meaning_of_its_parameters() {
        for (with, variants) in [
            ("{ text: Stop, width: 2 m }", 1),
            ("{ width: \"mod(index, 3) * 1 m\" }", 3),
            ("{ text: $n }", 12),
            ("{ at: { along: [0, floor(n / 2)] } }", 6),
            ("{ curve: { index * 1 m: 5 } }", 12),
            ("{ points: [{ repeat: { row: 2 }, along: row * n }] }", 12),
        ] {
            assert_eq!(place(12, with, |_| 1), (variants, false), "{with}");
        }
    }

    #[test]
    fn too_many_variants_are_refused_after_a_few_are_made() {
        assert_eq!(place(20_000, "{ width: index }", |_| 2000), (200, true));
        assert_eq!(place(100, "{ width: index }", |_| 500_000), (4, true));
    }

    #[test]
    fn what_keeps_to_the_limit_is_never_refused() {
        assert_eq!(place(10_000, "{ width: index }", |_| 2000), (10_000, false));
        assert_eq!(place(20_000, "{ width: \"mod(index, 500)\" }", |_| 2000), (500, false));
        assert_eq!(place(5000, "{ seed: index }", |made| if made <= 50 { 10_000 } else { 0 }), (5000, false));
    }
}
