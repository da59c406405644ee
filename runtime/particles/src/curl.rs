//! A swirling flow with no divergence, so smoke neither bunches up nor thins out.
//!
//! Curl noise (Bridson, Hourihan and Nordenstam, 2007) is the curl of a noise field. Here that field is a sum of plane
//! waves, whose curl needs no differences: each wave pushes at right angles to its own direction.

use glam::Vec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Wavelengths in eddy sizes. Their ratios are irrational enough that the pattern does not repeat.
const WAVELENGTHS: [f32; 6] = [2.9, 2.3, 1.9, 1.37, 1.13, 0.83];

#[derive(Clone, Copy)]
struct Wave {
    /// Turns a metre.
    direction: Vec3,
    push: Vec3,
    /// Turns, and turns a second.
    phase: f32,
    rate: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Curl([Wave; WAVELENGTHS.len()]);

impl Curl {
    /// `speed` is the flow's root mean square.
    pub(crate) fn new(speed: f32, size: f32, rate: f32, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        // The wave in `at` peaks at 1/8, and its mean square is 8/15 of its peak's.
        let strength = 8.0 * speed / (WAVELENGTHS.len() as f32 * 8.0 / 15.0).sqrt();
        Self(std::array::from_fn(|index| {
            // Each wave leans towards one axis and pushes near the next, so that no direction is left still.
            let mut near = |axis: usize| Vec3::AXES[axis % 3] + (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * 1.1;
            let direction = near(index).normalize();
            let push = near(index + 1 + index / 3).reject_from_normalized(direction).normalize_or_zero();
            Wave {
                direction: direction / (size * WAVELENGTHS[index]),
                push: push * strength,
                phase: random.random(),
                rate: rate * random.random_range(0.6..1.4) * if index % 2 == 0 { 1.0 } else { -1.0 },
            }
        }))
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        for wave in &mut self.0 {
            wave.phase = (wave.phase + wave.rate * dt).fract();
        }
    }

    /// The flow's velocity. It has no branch, so that a loop over many points is done several at once.
    #[inline(always)]
    pub(crate) fn at(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        // Adding and taking away 1.5 * 2^23 rounds to a whole number, which SSE2 has no instruction for.
        const ROUNDER: f32 = 12_582_912.0;
        let mut flow = [0.0; 3];
        for Wave { direction, push, phase, .. } in &self.0 {
            let turns = x * direction.x + y * direction.y + z * direction.z + phase;
            let within = turns - ((turns + ROUNDER) - ROUNDER);
            // Two parabolas in place of a sine. Any shape of wave has no divergence.
            let wave = within * (1.0 - within.abs() * 2.0);
            flow = [flow[0] + wave * push.x, flow[1] + wave * push.y, flow[2] + wave * push.z];
        }
        flow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flow_has_its_stated_speed_and_no_divergence() {
        const STEP: f32 = 0.004;
        let curl = Curl::new(1.5, 2.0, 0.0, 7);
        let flow = |at: Vec3| Vec3::from(curl.at(at.to_array()));
        let mut random = Pcg32::seed_from_u64(1);
        let (mut divergence, mut gradient, mut energy) = (0.0, 0.0, 0.0);
        for _ in 0..4000 {
            let at = (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * 30.0;
            let slopes =
                Vec3::AXES.map(|axis| (flow(at + axis * STEP) - flow(at - axis * STEP)).dot(axis) / (2.0 * STEP));
            divergence += slopes.iter().sum::<f32>().abs();
            gradient += slopes.iter().map(|slope| slope.abs()).sum::<f32>();
            energy += flow(at).length_squared() / 4000.0;
        }
        println!("divergence is {:.5} of the terms that make it up", divergence / gradient);
        assert!(divergence < gradient * 1e-3, "{divergence} against {gradient}");
        assert!((energy.sqrt() - 1.5).abs() < 0.08, "{}", energy.sqrt());
    }
}
