//! Delays of any fraction of a sample, and the resonance of a delay that feeds itself.

use wide::f32x4;

use crate::block::{BLOCK, Block, flush, ramp, samples, samples_mut};

/// The Catmull-Rom curve through four samples, `along` the way from the second to the third.
#[inline]
pub(crate) fn hermite([a, b, c, d]: [f32; 4], along: f32) -> f32 {
    let cubic = (d - a) + 3.0 * (b - c);
    b + 0.5 * along * ((c - a) + along * ((a - b) + (c - b) - cubic + along * cubic))
}

#[derive(Clone)]
pub(crate) struct DelayLine {
    /// Its length is a power of two.
    ring: Vec<f32>,
    next: usize,
}

impl DelayLine {
    pub(crate) fn new(longest: f32) -> Self {
        Self { ring: vec![0.0; (longest as usize + 4).next_power_of_two()], next: 0 }
    }

    /// Replaces each sample with the one `ages` samples before it.
    pub(crate) fn process(&mut self, block: &mut Block, ages: &Block) {
        let (ring, first) = (self.ring.as_mut_slice(), self.next);
        let mask = ring.len() - 1;
        for (at, (sample, age)) in samples_mut(block).iter_mut().zip(samples(ages)).enumerate() {
            let (now, whole) = (first.wrapping_add(at), *age as u32);
            ring[now & mask] = flush(*sample);
            let past = |age: u32| ring[now.wrapping_sub(age as usize) & mask];
            let around = [past(whole.saturating_sub(1)), past(whole), past(whole + 1), past(whole + 2)];
            *sample = hermite(around, age - whole as f32);
        }
        self.next = first.wrapping_add(BLOCK);
    }
}

/// A wave that runs to the end of a pipe and back, losing some treble on each trip.
#[derive(Clone)]
pub(crate) struct Resonator {
    /// A power of two of samples, and then the first [`OVERHANG`] of them again, so that no read has to wrap.
    ring: Vec<f32>,
    next: usize,
    /// The last four samples that came back, oldest first.
    echoes: [f32; 4],
    tuning: Option<[f32; 3]>,
}

const OVERHANG: usize = 8;
/// A dying ring settles on this offset, and so never reaches denormal numbers.
const FLOOR: f32 = 1e-18;

impl Resonator {
    pub(crate) fn new(longest_trip: f32) -> Self {
        let size = (longest_trip as usize + BLOCK + OVERHANG).next_power_of_two();
        Self { ring: vec![0.0; size + OVERHANG], next: 0, echoes: [0.0; 4], tuning: None }
    }

    /// `trip` is in samples, and `brightness` is the step of the one-pole low-pass in the loop.
    pub(crate) fn process(&mut self, block: &mut Block, trip: f32, feedback: f32, brightness: f32) {
        // That low-pass delays too, which would flatten every resonance.
        let tuning = [(trip - (1.0 - brightness) / brightness).max(1.0), feedback * brightness, 1.0 - brightness];
        let before = self.tuning.replace(tuning).unwrap_or(tuning);
        if before == tuning && tuning[0] >= 4.0 {
            self.run_steady(block, tuning);
        } else {
            self.run_gliding(block, before, tuning);
        }
        self.next = (self.next + BLOCK) & (self.ring.len() - OVERHANG - 1);
    }

    /// Four samples a step: each echo follows from the one four before it, and five samples of the ring.
    fn run_steady(&mut self, block: &mut Block, [age, gain, pole]: [f32; 3]) {
        let (ring, whole) = (self.ring.as_mut_slice(), age as usize);
        let (size, older) = (ring.len() - OVERHANG, gain * (age - whole as f32));
        let (newer, square) = (gain - older, pole * pole);
        let both = newer * pole + older;
        let taps = [older * square * pole, both * square, both * pole, both, newer];
        let mut echoes = f32x4::from_array(self.echoes);
        for (lanes, now) in bytemuck::cast_mut::<_, [f32x4; BLOCK / 4]>(block).iter_mut().zip((self.next..).step_by(4))
        {
            let past = &ring[now.wrapping_sub(whole + 4) & (size - 1)..][..OVERHANG];
            let tap = |at: usize| f32x4::from_array([past[at], past[at + 1], past[at + 2], past[at + 3]]) * taps[at];
            echoes = echoes * (square * square) + ((tap(0) + tap(1)) + (tap(2) + tap(3)) + tap(4));
            *lanes += echoes;
            let stored = (*lanes + FLOOR).to_array();
            ring[now..now + 4].copy_from_slice(&stored);
            if now < OVERHANG {
                ring[size + now..][..4].copy_from_slice(&stored);
            }
        }
        self.echoes = echoes.to_array();
    }

    fn run_gliding(&mut self, block: &mut Block, from: [f32; 3], to: [f32; 3]) {
        let (ring, mut echoes) = (self.ring.as_mut_slice(), self.echoes);
        let size = ring.len() - OVERHANG;
        let [ages, gains] = [0, 1].map(|index| ramp(from[index], to[index]));
        for (at, sample) in samples_mut(block).iter_mut().enumerate() {
            let (now, age) = (self.next + at, samples(&ages)[at].max(1.0));
            let past = |further: usize| ring[now.wrapping_sub(age as usize + further) & (size - 1)];
            let back = past(0) + (past(1) - past(0)) * (age - (age as usize) as f32);
            echoes = [echoes[1], echoes[2], echoes[3], echoes[3] * to[2] + back * samples(&gains)[at]];
            *sample += echoes[3];
            ring[now] = *sample + FLOOR;
        }
        ring.copy_within(..OVERHANG, size);
        self.echoes = echoes;
    }
}
