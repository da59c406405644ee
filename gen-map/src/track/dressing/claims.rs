//! The ground that props have taken, so that none lands in another.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::DVec2;

use crate::track::footprint::Footprint;

/// The side of a cell in metres. A claim over more cells than the most is checked against everything instead.
const CELL: f64 = 16.0;
const MOST_CELLS: i64 = 256;

#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Claim {
    /// What it covers at the height of traffic.
    pub(in crate::track) base: Footprint,
    /// All that it covers, if it is taller than that. A lamp's arm may hang over a tyre stack, but not into a tree.
    pub(in crate::track) crown: Option<Footprint>,
}

impl Claim {
    pub(in crate::track) fn solid(area: Footprint) -> Self {
        Self { base: area, crown: Some(area) }
    }

    pub(super) fn placed(self, scale: f64, turn: DVec2, at: DVec2) -> Self {
        Self { base: self.base.placed(scale, turn, at), crown: self.crown.map(|crown| crown.placed(scale, turn, at)) }
    }

    pub(in crate::track) fn whole(&self) -> &Footprint {
        self.crown.as_ref().unwrap_or(&self.base)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (own, others) = self.crown.zip(other.crown).unwrap_or((self.base, other.base));
        own.overlaps(&others)
    }

    /// `None` if there are too many.
    fn cells(&self) -> Option<impl Iterator<Item = (i64, i64)> + use<>> {
        let reach = DVec2::new(self.whole().reach(DVec2::X), self.whole().reach(DVec2::Y));
        let [min, max] = [-reach, reach].map(|away| ((self.whole().centre + away) / CELL).floor().as_i64vec2());
        let cells = (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |y| (x, y)));
        ((max - min + 1).element_product() <= MOST_CELLS).then_some(cells)
    }
}

#[derive(Default)]
pub(super) struct Claims {
    claims: Vec<Claim>,
    cells: HashMap<(i64, i64), Vec<u32>, FixedState>,
    large: Vec<Claim>,
}

impl Claims {
    pub(super) fn is_free(&self, claim: &Claim) -> bool {
        let misses = |other: &Claim| !claim.overlaps(other);
        self.large.iter().all(misses)
            && match claim.cells() {
                Some(cells) => cells
                    .filter_map(|cell| self.cells.get(&cell))
                    .flatten()
                    .all(|&at| misses(&self.claims[at as usize])),
                None => self.claims.iter().all(misses),
            }
    }

    pub(super) fn take(&mut self, claim: Claim) {
        let Some(cells) = claim.cells() else { return self.large.push(claim) };
        cells.for_each(|cell| self.cells.entry(cell).or_default().push(self.claims.len() as u32));
        self.claims.push(claim);
    }
}
