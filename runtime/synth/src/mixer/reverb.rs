//! Reverberation: a feedback delay network (Jot and Chaigne, 1991) behind Schroeder allpasses.

use serde::{Deserialize, Serialize};

use crate::block::{BLOCK, Block, Glide, flush, samples, samples_mut};
use crate::dsp::approach;

/// Seconds. They are paths of 8 to 27 m, and primes in tenths of a millisecond so that their echoes seldom coincide.
const LINES: [f32; 8] = [0.0233, 0.0293, 0.0367, 0.0431, 0.0509, 0.0599, 0.0683, 0.0787];
/// The allpasses, which smear a click before it goes round: their seconds, and their feedback.
const DIFFUSERS: [f32; 3] = [0.0047, 0.0079, 0.0127];
const DIFFUSION: f32 = 0.6;
/// In hertz. Above it, each echo is duller than the last.
const DAMPING: f32 = 5000.0;
/// Seconds in which it follows the listener into another place.
const SMOOTHING: f32 = 0.12;
/// The shortest and the longest decay, in seconds, and the highest level.
const DECAYS: (f32, f32) = (0.1, 10.0);
const LOUDEST: f32 = 2.0;
/// A level below this is none.
const FAINTEST: f32 = 1e-3;
/// One over the root of the number of lines, which makes their mixing lossless.
const UNITARY: f32 = 0.353_553_38;

/// How the place where a listener is reverberates. The default is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reverb {
    /// As a multiple of the direct sound's, up to 2.
    pub level: f32,
    /// The seconds in which it falls 60 dB, from 0.1 to 10.
    pub decay: f32,
}

struct Ring {
    samples: Vec<f32>,
    at: usize,
}

impl Ring {
    fn new(seconds: f32, rate: f32) -> Self {
        Self { samples: vec![0.0; ((seconds * rate) as usize).max(1)], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = flush(sample);
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

pub(super) struct Reverberator {
    diffusers: [Ring; DIFFUSERS.len()],
    lines: [Ring; LINES.len()],
    /// The state of each line's low-pass.
    dulled: [f32; LINES.len()],
    now: Reverb,
    send: Glide,
    /// Seconds until the last of the tail has died, after which it costs nothing.
    ringing: f32,
    rate: f32,
}

impl Reverberator {
    pub(super) fn new(rate: f32) -> Self {
        Self {
            diffusers: DIFFUSERS.map(|seconds| Ring::new(seconds, rate)),
            lines: LINES.map(|seconds| Ring::new(seconds, rate)),
            dulled: [0.0; LINES.len()],
            now: Reverb { level: 0.0, decay: DECAYS.0 },
            send: Glide::default(),
            ringing: 0.0,
            rate,
        }
    }

    /// Adds to `ears` the reverberation of what is in them.
    pub(super) fn process(&mut self, wanted: Reverb, ears: &mut [Block; 2]) {
        let held = |value: f32, least: f32, most: f32| if value > least { value.min(most) } else { least };
        let (now, share) = (&mut self.now, approach(SMOOTHING, self.rate / BLOCK as f32));
        now.level = flush(now.level + (held(wanted.level, 0.0, LOUDEST) - now.level) * share);
        now.decay += (held(wanted.decay, DECAYS.0, DECAYS.1) - now.decay) * share;
        let level = if now.level > FAINTEST { now.level } else { 0.0 };
        self.ringing = if level > 0.0 { 2.0 * now.decay } else { (self.ringing - BLOCK as f32 / self.rate).max(0.0) };
        if self.ringing == 0.0 {
            return;
        }
        let gains = LINES.map(|seconds| libm::exp10f(-3.0 * seconds / now.decay));
        // A long decay stores more energy, so it is fed less, and `level` means the same whatever the decay.
        let kept = gains.iter().map(|gain| gain * gain).sum::<f32>() / gains.len() as f32;
        let send = self.send.to(level * (1.0 - kept).sqrt());
        let dulling = approach(1.0 / (std::f32::consts::TAU * DAMPING), self.rate);

        let [left, right] = ears.each_mut().map(samples_mut);
        for ((left, right), send) in left.iter_mut().zip(right).zip(samples(&send)) {
            let mut fed = left.midpoint(*right) * send;
            for diffuser in &mut self.diffusers {
                let (late, stored) = (diffuser.oldest(), fed + DIFFUSION * diffuser.oldest());
                diffuser.push(stored);
                fed = late - DIFFUSION * stored;
            }
            let echoes = self.lines.each_ref().map(Ring::oldest);
            // The ears have different lines, so the reverberation comes from all round.
            *left += (echoes[0] - echoes[3] + echoes[4] - echoes[7]) * 0.5;
            *right += (echoes[1] - echoes[2] + echoes[5] - echoes[6]) * 0.5;
            for (dulled, echo) in self.dulled.iter_mut().zip(echoes) {
                *dulled = flush(*dulled + (echo - *dulled) * dulling);
            }
            let mixed = hadamard(std::array::from_fn(|line| self.dulled[line] * gains[line] * UNITARY));
            self.lines.iter_mut().zip(mixed).for_each(|(line, back)| line.push(back + fed));
        }
    }
}

fn hadamard(mut values: [f32; 8]) -> [f32; 8] {
    for span in [1, 2, 4] {
        let sign = |index: usize| if index & span == 0 { 1.0 } else { -1.0 };
        values = std::array::from_fn(|index| values[index ^ span] + values[index] * sign(index));
    }
    values
}
