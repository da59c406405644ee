//! The cuts that recipes ask for. Each is remembered by its solids, so models that share a shape cut it once.
//!
//! Only solids are remembered, never carvings: Manifold orders a result's faces by when its operands were made, which
//! would then depend on the order of the jobs.

use std::cell::OnceCell;

use paddock_pipeline::memo::Key;

use super::carve::Carving;
use super::{Fault, Solid, overlap, require};

fn with_all<'a>(key: Key, solids: impl IntoIterator<Item = &'a Solid>) -> Key {
    solids.into_iter().fold(key, |key, solid| solid.added_to(key)).with(b"end")
}

fn union(solids: &[Solid]) -> Result<Carving, Fault> {
    Ok(Carving::united(&solids.iter().map(Carving::new).collect::<Result<Vec<_>, _>>()?))
}

/// What there is of `solid` inside one of each group of `within`, and outside all of `without`.
pub(crate) fn trimmed(solid: &Solid, within: &[Vec<Solid>], without: &[Solid]) -> Result<Solid, Fault> {
    let key = with_all(within.iter().fold(solid.added_to(Key::new("cut")), with_all), without);
    key.try_remember(|| {
        let inside = within.iter().try_fold(Carving::new(solid)?, |left, group| Ok(left.within(&union(group)?)))?;
        Ok(without.iter().try_fold(inside, |left, cutter| Ok(left.without(&Carving::new(cutter)?)))?.solid())
    })
}

/// A solid that pieces are taken out of, one after another. A cut costs as much as the whole solid has faces, so the
/// holes are all made at the end, and until then a piece loses only what the holes near it had taken.
pub(crate) struct Quarry {
    key: Key,
    whole: Solid,
    carving: OnceCell<Result<Carving, Fault>>,
    holes: Vec<Solid>,
}

impl Quarry {
    pub(crate) fn new(solid: &Solid) -> Self {
        Self {
            key: solid.added_to(Key::new("quarry")),
            whole: solid.clone(),
            carving: OnceCell::new(),
            holes: Vec::new(),
        }
    }

    fn carving(&self) -> Result<&Carving, Fault> {
        self.carving.get_or_init(|| Carving::new(&self.whole)).as_ref().map_err(Fault::clone)
    }

    /// What is left inside `knife`, if anything. The hole is wider all round by `gap`.
    pub(crate) fn take(&mut self, knife: Solid, gap: Option<f32>) -> Result<Option<Solid>, Fault> {
        let reach = knife.bounds();
        let near: Vec<&Solid> = self.holes.iter().filter(|hole| overlap(hole.bounds(), reach)).collect();
        let key = with_all(knife.added_to(self.key.clone().with(b"piece")), near.iter().copied());
        let piece = key.try_remember(|| {
            let inside = self.carving()?.within(&Carving::new(&knife)?);
            Ok(near.iter().try_fold(inside, |left, hole| Ok(left.without(&Carving::new(hole)?)))?.solid())
        })?;
        if piece.faces.is_empty() {
            return Ok(None);
        }
        self.holes.push(match gap {
            Some(gap) => knife.grown(gap)?,
            None => knife,
        });
        Ok(Some(piece))
    }

    pub(crate) fn rest(&self) -> Result<Solid, Fault> {
        let rest = with_all(self.key.clone(), &self.holes)
            .try_remember(|| Ok(self.carving()?.without(&union(&self.holes)?).solid()))?;
        require(!rest.faces.is_empty(), || "the parts that are `out_of` it take all of it".to_owned()).map(|()| rest)
    }
}
