//! From the valves to the air: a pipe for each bank, the muffler, and the tailpipe.

use std::f32::consts::TAU;

use paddock_formats::sound::EngineLayout;

use super::{HOT_SPEED_OF_SOUND, Running};
use crate::block::{BLOCK, Block, Glide, SILENCE, add, flush};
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
/// The most of the product in [`engine_harshness`] at which aliases measure under -70 dB with no oversampling.
const GENTLE: f32 = 0.04;

/// How hard an engine with these ports drives its saturation. Over 1, that is oversampled, which nearly doubles its cost.
pub fn engine_harshness(layout: &EngineLayout, muffler: f32, rasp: f32, sharpness: f32, rate: f32) -> f32 {
    let strongest = layout.cylinders.iter().fold(0.0_f32, |most, cylinder| most.max(cylinder.strength));
    // Blunt pulses are no gentler, and many are harder, since they overlap.
    let crowding = balance(layout).max(1.0 / balance(layout));
    let pulse = strongest * crowding * (sharpness.max(1.0) * 4.0 / f32::from(layout.strokes)).sqrt();
    // The muffler counts for more than the rest, as it sets how much treble there is to saturate.
    let treble = cutoff(muffler) / rate;
    treble * treble.sqrt() * drive(rasp) * pulse / GENTLE
}

fn cutoff(muffler: f32) -> f32 {
    MUFFLING[0] * libm::expf(-MUFFLING[1] * muffler)
}

fn drive(rasp: f32) -> f32 {
    0.6 + 1.8 * rasp
}

/// Evens out the level of engines of more or fewer cylinders.
fn balance(layout: &EngineLayout) -> f32 {
    (6.0 / layout.cylinders.len() as f32).sqrt().sqrt()
}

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
    level: Glide,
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
        let (muffler, rasp) = (wiring.control("muffler"), wiring.control("rasp"));
        let sharpness = wiring.control("sharpness").highest();
        let harshness = engine_harshness(layout, muffler.lowest(), rasp.highest(), sharpness, rate);
        // Whoever asks for a telephone's sample rate wants speed, as a match's first search does.
        let most_oversampling = if rate > 8000.0 { 8 } else { 1 };
        Self {
            saturator: Saturator::new((harshness.sqrt().ceil() as usize).next_power_of_two().min(most_oversampling)),
            banks: (0..=last_bank).map(bank).collect(),
            tailpipe: Resonator::new(2.0 * samples(tailpipe_length.highest())),
            length,
            bank_offset,
            tailpipe_length,
            resonance: wiring.control("resonance"),
            muffler,
            rasp,
            rate,
            balance: balance(layout),
            brightness: approach(1.0 / (TAU * REFLECTED), rate),
            hiss: White::new(dice, rate),
            hiss_level: Glide::default(),
            crack: 0.0,
            crack_level: Glide::default(),
            radiated_order: (0.75 * firing_order).min(RADIATED_ORDER),
            radiation: Svf::default(),
            muffling: Svf::default(),
            drive: Glide::default(),
            level: Glide::default(),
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
        let rate = self.rate;
        let samples = |metres: f32| metres * (rate / HOT_SPEED_OF_SOUND);
        let (length, offset) = (self.length.value(sources), self.bank_offset.value(sources));
        // A wave comes back from an open end upside down.
        let reflection = -0.85 * self.resonance.value(sources);
        // The band-pass is the pulse's leading edge, which a harder burn makes steeper.
        let edge = 0.5 + 0.5 * running.load;
        let shape = |corner: f32, edge: f32| Tuning { mix: [0.0, edge, 1.0], ..Tuning::lowpass(corner / rate, 0.5) };
        let hiss_level = self.hiss_level.ramp(1.6 * turbulence);

        match self.crack_level.ramp(self.crack) {
            level if level.is_flat_at(0.0) => *out = SILENCE,
            level => {
                self.hiss.fill(out);
                level.scale(out);
            }
        }
        self.crack = flush(self.crack * (1.0 - BLOCK as f32 / self.rate / CRACK).max(0.0));
        for (nth, bank) in self.banks.iter_mut().enumerate() {
            let mut flow = SILENCE;
            bank.valves.finish_block(&mut flow);
            bank.shape.process([running.sharpness, edge], shape, &mut flow);
            self.hiss.roughen(&mut flow, hiss_level);
            let extra = nth as f32 * offset;
            bank.pipe.process(&mut flow, 2.0 * samples(length + extra), reflection, self.brightness);
            add(out, &flow);
        }

        self.tailpipe.process(
            out,
            2.0 * samples(self.tailpipe_length.value(sources)),
            0.8 * reflection,
            self.brightness,
        );
        // The filter follows its knobs by ratios, so the muffler's has one added.
        let knobs = [running.heard.treble * (0.75 + 0.35 * running.load), 1.0 + self.muffler.value(sources)];
        self.muffling.process(knobs, |open, muffler| Tuning::lowpass(open * cutoff(muffler - 1.0) / rate, 0.6), out);
        self.level.ramp(running.heard.exhaust).scale(out);
        add(out, intake);
        let radiated = (self.radiated_order * running.rpm / 60.0).max(RADIATED);
        self.radiation.process([radiated / rate, 0.8], Tuning::highpass, out);
        // Eased on load, where the pulses are stronger, or the wave would be squared off.
        let drive = drive(self.rasp.value(sources)) * (1.0 - 0.45 * running.load);
        self.drive.ramp(self.balance * drive).scale(out);
        self.saturator.process(out);
    }
}
