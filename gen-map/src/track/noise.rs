//! Random values that depend only on a seed and a place.

use glam::DVec2;
use paddock_pipeline::random;
use rand::RngCore;

use super::series::{mix, smoothstep};

/// Turns and shrinks each octave, so that their lattices do not line up.
pub(super) const OCTAVE: DVec2 = DVec2::new(1.7, 1.2);

#[derive(Clone, Copy, Debug)]
pub(super) struct Noise(pub(super) u64);

impl Noise {
    pub(super) fn named(name: &str) -> Self {
        Self(random::seeded(name).next_u64())
    }

    /// Another, unrelated, for each pair of numbers. They are mixed by SplitMix64's finaliser.
    pub(super) fn fork(self, x: i64, y: i64) -> Self {
        let mut bits = self.0.wrapping_add((x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            ^ (y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f).rotate_left(23);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// Two numbers from 0 to 1.
    pub(super) fn pair(self) -> DVec2 {
        DVec2::new((self.0 >> 32) as f64, f64::from(self.0 as u32)) / (1_u64 << 32) as f64
    }

    /// A number from 0 to 1 that has nothing to do with that of a place a thousandth away.
    pub(super) fn lot(self, point: DVec2) -> f64 {
        let cell = (point * 1024.0).round().as_i64vec2();
        self.fork(cell.x, cell.y).pair().x
    }

    /// Perlin's gradient noise, from about -1 to 1, with features about one unit across.
    pub(super) fn at(self, point: DVec2) -> f64 {
        // The noise is zero at each lattice point, and recipes favour round numbers.
        let point = point * 0.7 + DVec2::new(0.37, 0.61);
        let cell = point.floor();
        let (within, cell) = (point - cell, cell.as_i64vec2());
        let corner = |x: i64, y: i64| {
            (self.fork(cell.x + x, cell.y + y).pair() - 0.5).dot(within - DVec2::new(x as f64, y as f64))
        };
        let row = |y: i64| mix(corner(0, y), corner(1, y), smoothstep(within.x));
        4.0 * mix(row(0), row(1), smoothstep(within.y))
    }

    /// Three octaves of it.
    pub(super) fn rough(self, point: DVec2) -> f64 {
        let finer = OCTAVE.rotate(point);
        (self.at(point) + 0.45 * self.at(finer) + 0.2 * self.at(OCTAVE.rotate(finer))) / 1.11
    }

    /// The value of [`Self::at`] or [`Self::rough`] that about `share` of all places are above.
    pub(super) fn level_under(share: f64) -> f64 {
        // The logistic curve that is nearest to their spread, whose deviation is about a third.
        let share = share.clamp(1e-6, 1.0 - 1e-6);
        0.21 * libm::log((1.0 - share) / share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_cover_the_share_that_is_asked_for() {
        let places = || (0..40_000).map(|nth| DVec2::new(f64::from(nth % 200), f64::from(nth / 200)) * 0.77);
        for share in [0.1, 0.3, 0.5, 0.8] {
            let covered = places().filter(|at| Noise(7).rough(*at) > Noise::level_under(share)).count() as f64 / 40e3;
            assert!((covered - share).abs() < 0.04, "{covered} for {share}");
        }
    }
}
