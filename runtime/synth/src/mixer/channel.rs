//! One voice on its way to the listener's ears.

use super::space::{Hearing, Listener, Place};
use crate::Voice;
use crate::block::{BLOCK, Block, Glide, SILENCE, mix, samples, samples_mut};
use crate::dsp::{Svf, Tuning, approach, hermite};

/// Places arrive once a frame. Two lags in a row, each of this many seconds, join them up.
const SMOOTHING: f32 = 0.015;

pub(super) struct Channel {
    pub(super) id: super::VoiceId,
    pub(super) voice: Voice,
    pub(super) place: Place,
    pub(super) volume: f32,
    radius: f32,
    rate: f32,
    hearing: Option<[Hearing; 2]>,
    /// Three samples from before, then a block of the voice.
    recent: [f32; BLOCK + 3],
    /// Within `recent`.
    position: f32,
    pitch: Glide,
    muffling: Svf,
    gains: [Glide; 2],
}

impl Channel {
    pub(super) fn new(id: super::VoiceId, voice: Voice, place: Place, radius: f32, rate: u32) -> Self {
        Self {
            id,
            voice,
            place,
            volume: 1.0,
            radius,
            rate: rate as f32,
            hearing: None,
            recent: [0.0; BLOCK + 3],
            position: BLOCK as f32,
            pitch: Glide::default(),
            muffling: Svf::default(),
            gains: Default::default(),
        }
    }

    pub(super) fn add_to(&mut self, listener: &Listener, ears: &mut [Block; 2]) {
        let target = Hearing::new(listener, &self.place, self.radius, self.volume);
        let [between, hearing] = self.hearing.get_or_insert([target; 2]);
        let share = approach(SMOOTHING, self.rate / BLOCK as f32);
        between.follow(&target, share);
        hearing.follow(between, share);

        // The Doppler shift: the voice is played faster or slower.
        let mut block = SILENCE;
        for (sample, pitch) in samples_mut(&mut block).iter_mut().zip(samples(&self.pitch.to(hearing.pitch))) {
            if self.position >= BLOCK as f32 {
                self.position -= BLOCK as f32;
                self.recent.copy_within(BLOCK.., 0);
                self.voice.render(&mut self.recent[3..]);
            }
            let at = self.position as usize;
            *sample = hermite(std::array::from_fn(|tap| self.recent[at + tap]), self.position - at as f32);
            self.position += pitch;
        }
        self.muffling.process([hearing.cutoff / self.rate, 0.6], Tuning::lowpass, &mut block);
        for ((ear, glide), gain) in ears.iter_mut().zip(&mut self.gains).zip(hearing.gains) {
            mix(ear, &block, &glide.to(gain));
        }
    }
}
