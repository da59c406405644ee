//! From the valves to the air: a pipe for each bank, the muffler, and the tailpipe.

use std::f32::consts::TAU;

use paddock_formats::sound::EngineLayout;

use super::{HOT_SPEED_OF_SOUND, Running};
use crate::block::{BLOCK, Block, Glide, SILENCE, flush, is_silent, mix, multiply};
use crate::dsp::{Dice, Edges, Resonator, Saturator, Svf, Tuning, White, approach};
use crate::wiring::{Control, Sources, Wiring};

/// The cutoff in hertz with no muffler, and the logarithm of how far the most lowers it: to a tenth.
const MUFFLING: [f32; 2] = [7000.0, std::f32::consts::LN_10];
/// An open end sends back what is below this many hertz, and lets the rest out.
const REFLECTED: f32 = 2500.0;
/// A pipe's mouth is too small to radiate what is below this many hertz.
const RADIATED: f32 = 55.0;
/// What is heard is the change in the flow, not the flow, so the orders below this one are weak too.
const RADIATED_ORDER: f32 = 2.8;
/// The time constant of a pop's crack, in seconds.
const CRACK: f32 = 0.012;

#[derive(Clone)]
struct Bank {
    valves: Edges,
    shape: Svf,
    pipe: Resonator,
}

#[derive(Clone)]
pub(super) struct Exhaust {
    banks: Vec<Bank>,
    length: Control,
    bank_offset: Control,
    tailpipe_length: Control,
    resonance: Control,
    muffler: Control,
    rasp: Control,
    rate: f32,
    /// Evens out the level of engines of more or fewer cylinders.
    balance: f32,
    brightness: f32,
    hiss: White,
    hiss_level: Glide,
    crack: f32,
    crack_level: Glide,
    tailpipe: Resonator,
    /// The order of the crank below which the mouth radiates little.
    radiated_order: f32,
    radiation: Svf,
    muffling: Svf,
    drive: Glide,
    saturator: Saturator,
}

impl Exhaust {
    pub(super) fn new(wiring: &mut Wiring, layout: &EngineLayout, dice: &mut Dice) -> Self {
        let (length, bank_offset) = (wiring.control("exhaust_length"), wiring.control("bank_offset"));
        let (tailpipe_length, rate) = (wiring.control("tailpipe_length"), wiring.rate);
        let samples = |metres: f32| metres / HOT_SPEED_OF_SOUND * rate;
        let firing_order = layout.cylinders.len() as f32 * 2.0 / f32::from(layout.strokes);
        let last_bank = layout.cylinders.iter().map(|cylinder| cylinder.bank).max().unwrap_or_default();
        let bank = |nth: usize| Bank {
            valves: Edges::new(),
            shape: Svf::default(),
            pipe: Resonator::new(2.0 * samples(length.highest() + nth as f32 * bank_offset.highest())),
        };
        Self {
            banks: (0..=last_bank).map(bank).collect(),
            tailpipe: Resonator::new(2.0 * samples(tailpipe_length.highest())),
            length,
            bank_offset,
            tailpipe_length,
            resonance: wiring.control("resonance"),
            muffler: wiring.control("muffler"),
            rasp: wiring.control("rasp"),
            rate,
            balance: (6.0 / layout.cylinders.len() as f32).sqrt().sqrt(),
            brightness: approach(1.0 / (TAU * REFLECTED), rate),
            hiss: White::new(dice, rate),
            hiss_level: Glide::default(),
            crack: 0.0,
            crack_level: Glide::default(),
            radiated_order: (0.75 * firing_order).min(RADIATED_ORDER),
            radiation: Svf::default(),
            muffling: Svf::default(),
            drive: Glide::default(),
            saturator: Saturator::default(),
        }
    }

    /// How much further each bank is from the junction than the one before, in samples.
    pub(super) fn detour(&self, sources: &Sources) -> f32 {
        self.bank_offset.value(sources) / HOT_SPEED_OF_SOUND * self.rate
    }

    pub(super) fn pulse(&mut self, bank: usize, (at, fraction): (usize, f32), area: f32) {
        self.banks[bank].valves.add_impulse(at, fraction, area);
    }

    /// The burst of noise as fuel lights in the pipe.
    pub(super) fn crack(&mut self, size: f32) {
        self.crack = self.crack.max(8.0 * size);
    }

    /// `intake` joins before the saturation, which stands for the steepening of loud waves.
    pub(super) fn process(
        &mut self,
        sources: &Sources,
        running: &Running,
        turbulence: f32,
        intake: &Block,
        out: &mut Block,
    ) {
        let samples = |metres: f32| metres / HOT_SPEED_OF_SOUND * self.rate;
        let (length, offset) = (self.length.value(sources), self.bank_offset.value(sources));
        // A wave comes back from an open end upside down.
        let reflection = -0.85 * self.resonance.value(sources);
        // The band-pass is the pulse's leading edge, which a harder burn makes steeper.
        let edge = 0.5 + 0.5 * running.load;
        let shape = Tuning { mix: [0.0, edge, 1.0], ..Tuning::lowpass(running.sharpness / self.rate, 0.5) };
        let hiss_level = self.hiss_level.to(1.6 * turbulence);

        *out = self.crack_level.to(self.crack);
        if !is_silent(out) {
            multiply(out, &self.hiss.block());
        }
        self.crack = flush(self.crack * (1.0 - BLOCK as f32 / self.rate / CRACK).max(0.0));
        for (nth, bank) in self.banks.iter_mut().enumerate() {
            let mut flow = SILENCE;
            bank.valves.finish_block(&mut flow);
            bank.shape.process(shape, &mut flow);
            let mut hiss = self.hiss.block();
            multiply(&mut hiss, &flow);
            mix(&mut flow, &hiss, &hiss_level);
            let extra = nth as f32 * offset;
            bank.pipe.process(&mut flow, 2.0 * samples(length + extra), reflection, self.brightness);
            out.iter_mut().zip(flow).for_each(|(sum, flow)| *sum += flow);
        }

        self.tailpipe.process(
            out,
            2.0 * samples(self.tailpipe_length.value(sources)),
            0.8 * reflection,
            self.brightness,
        );
        let open = MUFFLING[0] * libm::expf(-MUFFLING[1] * self.muffler.value(sources));
        self.muffling.process(Tuning::lowpass(open * (0.75 + 0.35 * running.load) / self.rate, 0.6), out);
        out.iter_mut().zip(intake).for_each(|(sum, intake)| *sum += *intake);
        let radiated = (self.radiated_order * running.rpm / 60.0).max(RADIATED);
        self.radiation.process(Tuning::highpass(radiated / self.rate, 0.8), out);
        // Eased on load, where the pulses are stronger, or the wave would be squared off.
        let drive = (0.6 + 1.8 * self.rasp.value(sources)) * (1.0 - 0.45 * running.load);
        multiply(out, &self.drive.to(self.balance * drive));
        self.saturator.process(out);
    }
}
