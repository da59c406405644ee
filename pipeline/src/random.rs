//! Random numbers that are the same on every platform.

use rand::SeedableRng;

pub type Random = rand_pcg::Pcg64Mcg;

/// A stream that depends on `name` alone, so that adding one thing moves no other.
pub fn seeded(name: &str) -> Random {
    let hash = blake3::hash(name.as_bytes());
    Random::from_seed(std::array::from_fn(|index| hash.as_bytes()[index]))
}
